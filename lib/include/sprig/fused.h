// Fused operations. Each does the work of several GraphBLAS calls, which its comment lists, in one
// or two passes over the data. Sprig's own algorithms are written on these and on GraphBLAS alone,
// so an algorithm of the caller's can be as fast.
//
// Operands have built-in types. What a call makes is the caller's to free.
//
// A call that says so also takes a *divided matrix*, which sprig_graph_adjacency lends of a graph
// that is divided among ranks. The call is then collective, its other arguments must be alike on
// every rank, and its vectors are whole on each. With `keep_divided`, a rank gets only its own part
// of a result: the vertices of its sprig_graph_share, numbered from zero. See sprig/divided.h.
#ifndef SPRIG_FUSED_H
#define SPRIG_FUSED_H

#include "divided.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- A product repeated to its fixed point ------------------------------------------------------

typedef struct {
  uint64_t max_steps; // Applies if it is not zero, or if the flag is set.
  bool has_max_steps;

  // These leave out what lies further than the bound, or than the target if that is reached. Each
  // applies if it is not zero, or if its flag is set. Both are for MIN.PLUS, and a target also for
  // a semiring that adds by ANY, where further means in more steps.
  double bound;
  GrB_Index target;
  bool has_bound, has_target;
  bool keep_divided;

  uint64_t reserved[5];
} sprig_fixpoint_options;

// Spreads a value from one vertex along the edges of a square matrix, which may be divided:
//
//   x(source) = q(source) = start, and steps(source) = 0
//   for step = 1, 2, ... while q has entries:
//     q = q A                                GrB_vxm over the semiring
//     keep the entries of q that improve x   GrB_eWiseMult, GrB_select
//     x<q> = q, and steps<q> = step          GrB_assign
//
// The semiring adds by MIN, MAX, LOR, LAND or ANY. An entry improves x if adding it would change x,
// where an absent entry counts as the identity. Under ANY it does wherever x has no entry. x has
// the semiring's type, and `steps`, which may be NULL, is INT32. A step costs the edges that it
// follows.
//
// On a whole matrix, two cases run all their steps in one kernel:
//   GxB_ANY_SECONDI_INT32, with start = source, is a direction-optimising breadth-first search.
//   GrB_MIN_PLUS_SEMIRING_FP64, with start = 0 and with no `steps` or limit, is delta-stepping.
// With a bound or a target they take single steps, which can stop early, and turn to that kernel
// only once those have cost a good part of it. On a divided matrix whose edges mostly stay on one
// rank, those two cases go on alone for as long as they can between exchanges.
//
// Reports its progress as "searching". Fails with GrB_INVALID_INDEX if there is no such source or
// target, and with GrB_DOMAIN_MISMATCH if the semiring does not suit. Fails with GrB_INVALID_VALUE
// for a bound below the start, if MIN.PLUS meets a negative or NaN entry anywhere in A, or if there
// is no limit and a cycle improves x for ever.
sprig_status sprig_vxm_fixpoint(GrB_Vector *x, GrB_Vector *steps, GrB_Semiring semiring,
                                GrB_Matrix A, GrB_Index source, double start,
                                const sprig_fixpoint_options *options);

// ---- Power iteration ----------------------------------------------------------------------------

// The state of the iteration x = alpha x P + beta b, on which PageRank and Katz centrality
// rest. One thread at a time may use it.
typedef struct sprig_power_opaque *sprig_power;

typedef struct {
  bool structure;  // Every entry of A counts as 1.
  bool stochastic; // P is A with each row divided by its sum. By default it is A.
  bool single_precision;
  bool keep_divided;

  // Absent entries count as zero. Each is 1 / n everywhere by default.
  GrB_Vector start, b;

  uint64_t reserved[8];
} sprig_power_options;

typedef struct {
  double change;   // The 1-norm of x less the x before it.
  double norm;     // The 2-norm of x.
  double dangling; // If P is stochastic, the sum of x over the rows of A that sum to zero.
  uint64_t reserved[5];
} sprig_power_norms;

// Starts an iteration on a square matrix, which may be divided, and which must stay as it is until
// the iteration is freed. Gives the norms of the first x, as if the one before had been zero.
//
// Fails with GrB_INVALID_VALUE if P is to be stochastic and an entry is negative or not finite.
sprig_status sprig_power_new(sprig_power *power, sprig_power_norms *norms, GrB_Matrix A,
                             const sprig_power_options *options);

// Takes one step, in a product and a single pass over the vectors:
//
//   y = x ./ (A 1), if P is stochastic   GrB_eWiseMult
//   x = alpha y A + beta b               GrB_vxm, GrB_apply, GrB_eWiseAdd
//   norms                                GrB_eWiseAdd, GrB_apply, GrB_reduce
//
// After a failure the iteration can only be freed.
sprig_status sprig_power_step(sprig_power_norms *norms, sprig_power power, double alpha,
                              double beta);

// Makes a copy of x, which is full, and FP64 or else FP32. The iteration may go on.
sprig_status sprig_power_vector(GrB_Vector *x, sprig_power power);

// Frees an iteration and sets the handle to NULL, which it ignores.
sprig_status sprig_power_free(sprig_power *power);

// ---- Entries as edges ---------------------------------------------------------------------------

// Makes the full INT32 vector that gives each vertex the lowest one that it is joined to, by the
// entries of a square matrix, which may be divided, in either direction. That is the fixed point of
//
//   f = min(f, (A + A') MIN.SECOND f), from f(i) = i   GrB_mxv
//
// but union-find reaches it in one pass over the entries, however long the paths are.
sprig_status sprig_union_find(GrB_Vector *lowest, GrB_Matrix A);

// Makes the matrix of those entries of the square matrix A that lead to a vertex of higher degree:
//
//   d = the number of entries in each row of A                 GrB_reduce
//   U = A(i, j) where d(j) > d(i), or d(j) = d(i) and j > i    GrB_mxm by diag(d), GrB_select
//
// Of a symmetric A that is each edge once, with no loop or cycle, and with no row longer than the
// square root of A's entries. So products of U are cheap even if A has hubs.
sprig_status sprig_orient_by_degree(GrB_Matrix *U, GrB_Matrix A);

// Makes the INT32 vector of the levels at which vertices are peeled away. Each has a support, which
// is cast to INT32, and is usually its degree. One without, or with one below 0, takes no part.
//
//   while supports has entries:
//     k = max(k, min(supports))                           GrB_reduce
//     q = those that are at most k, and levels<q> = k     GrB_select, GrB_assign
//     supports<!q> -= q PLUS.PAIR A                       GrB_vxm
//
// A is square. Unless `max_rounds` is 0, the call may stop when one level has taken more rounds
// than that. The vertices that remain then have no entry. Reports its progress as "peeling".
sprig_status sprig_peel_vertices(GrB_Vector *levels, GrB_Vector supports, GrB_Matrix A,
                                 uint64_t max_rounds);

// Makes the INT32 matrix of the levels at which edges are peeled away. The edges are the entries of
// the square matrix U above its diagonal. Each has a support, which is its value as an INT32, and
// is usually its number of triangles. With S as the edges that are left, in both directions:
//
//   while S has entries:
//     k = max(k, min(U))                                  GrB_reduce
//     levels<U <= k> = k, and take those edges from S     GrB_select, GrB_assign
//     U -= the triangles that each has lost, by S S       GrB_mxm, GrB_eWiseAdd
//
// An edge costs a search for each entry in the shorter row of its ends, and memory follows the
// edges. Reports its progress as "peeling". Fails with GrB_INVALID_VALUE for 2^31 edges or more.
sprig_status sprig_peel_triangles(GrB_Matrix *levels, GrB_Matrix U);

// ---- Vertices with labels -----------------------------------------------------------------------

// Replaces C, which may be A, by those entries of a square matrix whose ends both have a label, and
// whose labels pass one of the six comparisons of INT64, unless that is NULL. A may be divided.
//
//   C<compare(diag(labels) A, A diag(labels))> = A   GrB_mxm, GrB_eWiseMult, GrB_assign
sprig_status sprig_select_by_ends(GrB_Matrix C, GrB_Matrix A, GrB_BinaryOp compare,
                                  GrB_Vector labels);

// Makes the square FP64 matrix with P(i, labels(i)) = 1 for each entry of the vector, as
// GrB_Vector_extractTuples and GrB_Matrix_build would. So x P sums a vector by label, P y gives
// each vertex its label's value, and P' A P merges vertices. If `compact`, P has a column only for
// each label that is used, in their order.
//
// Labels are integers of 32 or 64 bits. Fails with GrB_INVALID_VALUE unless each is at least 0 and
// less than the vector's size.
sprig_status sprig_membership(GrB_Matrix *P, GrB_Vector labels, bool compact);

typedef struct {
  GrB_Vector sizes; // Whole numbers from 0 up, where an absent one is 0. Default: all 1.
  double cost;      // Finite, and from 0 up.

  // If given, a vertex moves only while nothing else of any size has its label, and counts only the
  // neighbours that are alike in this full vector. Groups that start as single vertices then stay
  // connected.
  GrB_Vector within;

  double least_gain;   // A sweep whose proposed moves would gain less than this in all is the last.
  uint64_t max_sweeps; // Default: 24.
  uint64_t seed;
  uint64_t reserved[8];
} sprig_moving_options;

// Moves vertices to their neighbours' labels, or to their own index if that is free, so as to raise
//
//   the sum of A(i, j) - cost sizes(i) sizes(j), over the pairs that have the same label
//
// With the rows' sums as sizes that is modularity, and with sizes of 1 the constant Potts model.
// With no cost it is label propagation. A sweep deals the vertices into four random batches, and
// for each in turn:
//
//   P = membership(labels), and totals = sizes P     GrB_vxm
//   scores = A(batch, :) P - cost sizes totals       GrB_mxm, GrB_apply, GrB_eWiseAdd
//   labels<batch> = the best column, if that gains   a sort, GrB_assign
//
// A move waits for the next sweep if the others of its batch are likely to take away its gain.
// Later sweeps visit only those vertices, and the neighbours of any that wanted to move.
//
// A is symmetric. Its loops are ignored, and its values are cut to whole numbers, whose magnitudes
// must sum to less than 2^53, as must the sizes. `labels` and `within` are full, and their values
// are as for sprig_membership. A seed gives the same result on every run and back end, and a vertex
// of size 0 or with an empty row stays. Reports its progress as "moving vertices".
sprig_status sprig_move_labels(GrB_Vector labels, GrB_Matrix A,
                               const sprig_moving_options *options);

// ---- A masked product, reduced ------------------------------------------------------------------

// Folds all entries of a product into s, which is empty if there are none:
//
//   C<Mask> = A B   GrB_mxm, with the descriptor, into a new C of the semiring's type
//   s = fold(C)     GrB_reduce
//
// C is never stored if both the monoid and the semiring are PLUS in INT64 or UINT64, the semiring
// multiplies by PAIR, and the mask is structural and not complemented.
sprig_status sprig_mxm_reduce(GrB_Scalar s, GrB_Monoid monoid, GrB_Matrix Mask,
                              GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                              GrB_Descriptor desc);

// ---- The best k of each row ---------------------------------------------------------------------

#define SPRIG_NO_COLUMN UINT64_MAX

// Lists the k greatest entries of each row of A in two arrays on the host:
//
//   C<!Excluded> = A   GrB_apply, under a structural mask, which may be NULL
//   sort each row      GrB_Matrix_extractTuples, and a sort by falling value and then by column
//
// The list of row i starts at index i k. Values are compared as doubles, and NaN is passed over. A
// list that runs short is filled with SPRIG_NO_COLUMN and NaN. Time follows the entries and the
// lists. On a GPU a k above 256 sorts whole rows.
sprig_status sprig_topk_rows(GrB_Index *columns, double *values, GrB_Matrix A, GrB_Matrix Excluded,
                             GrB_Index k);

// ---- A product that keeps each row's best k -----------------------------------------------------

// For an entry (i, j) of A B that has c terms, where row i of A has a entries and column j of B has
// b. Only the last two read the values of A and B, which must then be finite.
typedef enum {
  SPRIG_SCORE_COUNT = 0,       // c
  SPRIG_SCORE_JACCARD = 1,     // c / (a + b - c)
  SPRIG_SCORE_OVERLAP = 2,     // c / min(a, b)
  SPRIG_SCORE_COSINE = 3,      // c / sqrt(a b)
  SPRIG_SCORE_RECIPROCALS = 4, // The sum over the terms k of 1 / divisors(k).
  SPRIG_SCORE_DOT = 5,         // The sum over the terms k of A(i, k) B(k, j).
  SPRIG_SCORE_DOT_COSINE = 6,  // That sum over the 2-norms of the row and the column, or else 0.
} sprig_score;

typedef enum {
  SPRIG_ALL_ENTRIES = 0,
  SPRIG_OFF_DIAGONAL = 1,
  SPRIG_ABOVE_DIAGONAL = 2,
} sprig_region;

typedef struct {
  // Giving one matrix twice, with one of these set, saves half of the preparation.
  bool transpose_a, transpose_b;
  sprig_score score;
  // For SPRIG_SCORE_RECIPROCALS: finite values from 1/2 up. An index that it lacks gives no term.
  GrB_Vector divisors;

  sprig_region region;
  uint64_t min_terms;
  double min_score; // Applies if it is not zero, or if the flag is set.
  bool has_min_score;
  uint64_t top; // The most entries in a row, lower columns winning ties. Default: all.

  // The most entries in a block of sprig_blocks_next, unless one row has more. Default: 2^24.
  // Blocks get smaller once one has not fitted in memory.
  uint64_t block_entries;

  // Divides the rows among these ranks, by their terms. Each gives the same, whole operands, and
  // gets its share of each result. The calls that take options or compute entries are collective.
  sprig_comm comm;

  const char *activity; // A constant, for the progress callback. Default: "multiplying".
  uint64_t reserved[8];
} sprig_topk_options;

// Makes the FP64 matrix of the scores that are kept and, unless `terms` is NULL, the INT32 matrix
// of their numbers of terms. What is dropped is never stored.
//
//   terms = A PLUS.PAIR B, and sums = A PLUS.TIMES B    GrB_mxm
//   scores = the formula                                GrB_reduce, GrB_apply, GrB_eWiseMult
//   keep the region, min_terms and min_score            GrB_select
//   keep the best `top` of each row                     a sort
//
// The result has the same bits on every run, back end and rank count. Whatever the range of the
// values, a sum is within 2^-48 of the sum of its terms' magnitudes. Time follows the terms, except
// that an entry whose terms are all many orders of magnitude below the greatest values of its row
// and column costs a pass over those too.
//
// If memory runs short it works a block of rows at a time, and the result needs room only on the
// host, as does that of a long call with a progress callback. Fails with GrB_INVALID_VALUE for a
// value that breaks a rule above, or for a score that is too large or too small for a double.
sprig_status sprig_mxm_topk(GrB_Matrix *scores, GrB_Matrix *terms, GrB_Matrix A, GrB_Matrix B,
                            const sprig_topk_options *options);

// The same product, computed a block of rows at a time, so that it need not fit in memory.
typedef struct sprig_blocks_opaque *sprig_blocks;

// Prepares the product, in time that follows the entries of A and B, which may then be changed or
// freed. It fails as sprig_mxm_topk does.
sprig_status sprig_blocks_new(sprig_blocks *blocks, GrB_Matrix A, GrB_Matrix B,
                              const sprig_topk_options *options);

// Gives an upper bound on the entries of all blocks, at once.
sprig_status sprig_blocks_bound(uint64_t *nvals, sprig_blocks blocks);

// Counts the entries of all blocks. It takes about as long as computing them, but stores none.
sprig_status sprig_blocks_count(uint64_t *nvals, sprig_blocks blocks);

// The rows that sprig_mxm_topk gives this rank, with their terms as the work. It is not collective.
sprig_status sprig_blocks_share(sprig_share *share, sprig_blocks blocks);

// Computes the next block: the rows from *first_row on, renumbered from zero. `terms` may be NULL.
// Returns GrB_NO_VALUE after the last block. A call that fails does not advance. Among ranks, each
// gets a share of the block, and the first row of that share.
sprig_status sprig_blocks_next(GrB_Matrix *scores, GrB_Matrix *terms, GrB_Index *first_row,
                               sprig_blocks blocks);

// Frees the product and sets the handle to NULL, which it ignores.
sprig_status sprig_blocks_free(sprig_blocks *blocks);

#ifdef __cplusplus
}
#endif

#endif
