// Matrices, vectors and graphs that are divided among ranks.
//
// Each rank holds a *share* of a divided matrix: an ordinary GrB_Matrix of consecutive rows, which
// may be none. Stacked in the order of the ranks, the shares are the whole. A divided vector is cut
// likewise. So whatever goes entry by entry, or row by row, is the ordinary call on each share.
//
// The calls here are collective, and their options, operators and descriptors must be the same on
// every rank. If one fails on any rank, say for a bad argument or for want of memory, it fails on
// all with that cause, and the communicator stays usable. Values must have a built-in type.
//
// Shares that differ in width fail with GrB_DIMENSION_MISMATCH, and in type with
// GrB_DOMAIN_MISMATCH. Any call may fail with SPRIG_RANK_LOST. Each costs the ordinary work on its
// share, a few small exchanges, and what it is said to send.
#ifndef SPRIG_DIVIDED_H
#define SPRIG_DIVIDED_H

#include "comm.h"
#include "graph.h"
#include "spmm.h"

#ifdef __cplusplus
extern "C" {
#endif

// What counts as work. Rows are cut so that the busiest rank has as little as it can, or of very
// many rows nearly so.
typedef enum {
  SPRIG_BY_ENTRIES = 0,
  SPRIG_BY_ROWS = 1,
  SPRIG_BY_PRODUCTS = 2, // The terms of the matrix times a right factor.
} sprig_balance;

// Which rank multiplies by which of a graph's edges, in PageRank, searches and the like. Each rank
// has its share either way.
typedef enum {
  SPRIG_LAYOUT_AUTO = 0, // Whichever an estimate of their traffic says is faster.
  SPRIG_LAYOUT_ROWS = 1, // The owner of the edge's target.
  // The ranks form the squarest grid that their number allows. An edge goes to the grid row of its
  // target's owner, and to the grid column of its source's. This holds the edges a second time.
  SPRIG_LAYOUT_GRID = 2,
} sprig_layout;

typedef struct {
  sprig_balance by;
  GrB_Matrix right_factor; // A share of it, for SPRIG_BY_PRODUCTS. Default: the matrix itself.
  sprig_layout layout;     // Only a graph can be laid on a grid.
  bool only_in_parts;      // For sprig_graph_read_divided.
  uint64_t reserved[7];
} sprig_divide_options;

// Where a share lies in the whole, and its work.
typedef struct {
  GrB_Index first_row, rows;
  uint64_t work;
  uint64_t reserved[5];
} sprig_share;

// The next three make a share, which the caller frees, and describe it unless `where` is NULL.
// Besides shares, a rank needs a few numbers for each row of the whole. Each entry is sent to its
// new owner.

// Divides the divided matrix A anew. NULL stands for no rows, so a matrix that one rank has whole
// is given by that rank alone. If it is only on the host, it need not fit the GPU.
sprig_status sprig_divide(GrB_Matrix *share, sprig_share *where, GrB_Matrix A,
                          const sprig_divide_options *options, sprig_comm comm);

// Divides the union of the ranks' parts. A part has the shape of the whole, and whatever entries
// its rank has, from GrB_Matrix_build say. `repeat` folds those that share a place, in the order of
// the ranks; if it is NULL the last stands. They count as work as often as they are given.
sprig_status sprig_assemble(GrB_Matrix *share, sprig_share *where, GrB_Matrix part,
                            GrB_BinaryOp repeat, const sprig_divide_options *options,
                            sprig_comm comm);

// Divides the transpose of the divided matrix A.
sprig_status sprig_divided_transpose(GrB_Matrix *share, sprig_share *where, GrB_Matrix A,
                                     const sprig_divide_options *options, sprig_comm comm);

enum { SPRIG_EVERY_RANK = -1 };

// These send every share, and the caller frees the result. The first makes the whole matrix on the
// rank `root`, or on every rank; any other gets one of no rows. A root that does not exist is
// GrB_INVALID_VALUE.
sprig_status sprig_gather_matrix(GrB_Matrix *whole, GrB_Matrix share, int root, sprig_comm comm);
// Makes the whole vector on every rank.
sprig_status sprig_gather_vector(GrB_Vector *whole, GrB_Vector share, sprig_comm comm);

// GrB_mxv and GrB_vxm on shares. The vector that runs along the stored rows of A, be it w or u, is
// divided as they are, the other in any way, and the mask as w. They fail with GrB_NOT_IMPLEMENTED
// for a positional operator that would give the number of a row of A. If the sums run along the
// stored rows, all of u is sent to every rank, and otherwise partial sums to their owners.
sprig_status sprig_divided_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                               GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                               GrB_Descriptor desc, sprig_comm comm);
sprig_status sprig_divided_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                               GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                               GrB_Descriptor desc, sprig_comm comm);

// GrB_mxm, sprig_spmm and sprig_sddmm on shares. C, the mask and a row bias are divided as A is,
// and a column bias is whole. B is divided in any way. A rank fetches the rows of B that the
// columns of its A name or, if B is transposed, those of its mask. It gets all of B if some rank
// would send about as much otherwise, if a transposed B has no mask or a complemented one, or if
// mxm transposes a full B or numbers it by SECONDI. They fail with GrB_NOT_IMPLEMENTED if A is to
// be transposed, or its rows numbered by FIRSTI.
sprig_status sprig_divided_mxm(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum,
                               GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                               GrB_Descriptor desc, sprig_comm comm);
sprig_status sprig_divided_spmm(GrB_Matrix C, GrB_Matrix A, GrB_Matrix B,
                                const sprig_spmm_options *options, sprig_comm comm);
sprig_status sprig_divided_sddmm(GrB_Matrix C, GrB_Matrix Mask, GrB_Matrix A, GrB_Matrix B,
                                 const sprig_sddmm_options *options, sprig_comm comm);

// Folds each column of A into w, which is divided in any way, by sending partial sums to their
// owners. GrB_reduce folds the rows.
sprig_status sprig_divided_reduce_columns(GrB_Vector w, GrB_Monoid monoid, GrB_Matrix A,
                                          sprig_comm comm);
// These fold all entries into s, which is the same on every rank, and empty if there are none. Each
// rank sends one value.
sprig_status sprig_divided_reduce_matrix(GrB_Scalar s, GrB_Monoid monoid, GrB_Matrix A,
                                         sprig_comm comm);
sprig_status sprig_divided_reduce_vector(GrB_Scalar s, GrB_Monoid monoid, GrB_Vector u,
                                         sprig_comm comm);

// These two enclose a sequence of collective calls and of a rank's own work, such as an algorithm.
// After any failure a rank goes straight to the second, with its status, and that gives every rank
// the failure of the first that has one. Until then a call may succeed, and write its output,
// though it has failed on another rank, which saves each call an exchange. Pairs may be nested.
// With a NULL communicator they do nothing, and the second gives `status` back.
sprig_status sprig_comm_begin(sprig_comm comm);
sprig_status sprig_comm_end(sprig_comm comm, sprig_status status);

// Of a divided graph, each rank has all ids, and the edges that lead to its own vertices. That is a
// share of the transposed adjacency matrix, and is what sprig_graph_matrix lends. PageRank, BFS,
// shortest paths and components are collective on it, and give every rank the whole result. The
// caller frees it with sprig_graph_free, before the communicator.
//
// sprig_graph_adjacency lends a *divided matrix* instead: a handle with the shape of the whole,
// which knows where its entries are. The calls that docs/divided.md lists take it as they take any
// matrix, and are then collective, with vectors that are whole on every rank.
// Its size, type and number of entries can be asked for. Other calls fail with
// GrB_INVALID_VALUE.

// Divides the graph that rank 0 gives, which may then be freed. The others' `whole` is not read.
// Ratings are not divided but copied to every rank, as sprig_project wants them. It sends all ids
// to every rank, and each edge once, or twice if it is directed. Fails with GrB_INVALID_VALUE for a
// graph that is already divided.
sprig_status sprig_graph_divide(sprig_graph *graph, sprig_graph whole,
                                const sprig_divide_options *options, sprig_comm comm);

// Gives the result of sprig_graph_read on rank 0 and then sprig_graph_divide, and fails as they do.
// Only rank 0's `input` and `reading` count, and it keeps the titles. The deadline does not run
// while the input is read.
//
// Each rank generates a part of a workload, or reads its own rows of an uncompressed .sprig file
// that all find at that path, so none holds all the edges. Rank 0 reads the whole of any other
// input, and of one that is to be another kind of graph than it is. With `only_in_parts` the call
// fails instead, with GrB_NOT_IMPLEMENTED and the reason.
sprig_status sprig_graph_read_divided(sprig_graph *graph, const char *input,
                                      const sprig_graph_options *reading,
                                      const sprig_divide_options *options, sprig_comm comm);

// sprig_graph_from_matrix for a divided adjacency matrix, which is divided anew by entries. No rank
// need ever hold the whole. NULL stands for no rows. Edges are sent as above.
sprig_status sprig_graph_from_shares(sprig_graph *graph, GrB_Matrix share,
                                     const sprig_matrix_options *options, sprig_comm comm);

// This rank's vertices, with their entries as the work, of any graph. It is not collective, and
// takes constant time.
sprig_status sprig_graph_share(sprig_share *share, sprig_graph graph);

#ifdef __cplusplus
}
#endif

#endif
