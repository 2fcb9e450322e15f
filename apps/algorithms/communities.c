// Communities by the Louvain and Leiden methods. Both move nodes between communities while that
// raises the modularity, merge them, and repeat on the smaller graph. Louvain merges each whole
// community. Leiden merges only connected parts of one, so that a part can still move out at the
// next level, and then starts over from what it has found.
//
// Weights are whole numbers, so every sum is exact and a seed gives one result on any back end.
//
// Blondel et al., "Fast unfolding of communities in large networks", J. Stat. Mech. 2008.
// Traag, Waltman and van Eck, "From Louvain to Leiden", Scientific Reports 2019.
#include "apps/algorithms/edges.h"

enum { LEIDEN_PASSES = 2 };
// A level has stalled if it merges fewer than one node in this many. Only a crowd can stall.
enum { NODES_PER_MERGE = 8, FEWEST_STALLED_NODES = 64 };

// A sweep that gains less modularity than this is the last.
#define LEAST_GAIN 1e-4
// The resolution is clamped to this range. Beyond it no move would change, and scores could
// overflow.
#define LOWEST_RESOLUTION 1e-100
#define HIGHEST_RESOLUTION 1e100

// Scales the weights to sum to about 2^50, and rounds them down to whole numbers.
static sprig_status quantize(GrB_Matrix S) {
  double total;
  SPRIG_TRY(sp_scale_to_one(S));
  SPRIG_TRY(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_FP64, S, NULL));
  if (total == 0) return GrB_SUCCESS;
  SPRIG_TRY(GrB_apply(S, NULL, NULL, GrB_TIMES_FP64, S, ldexp(1, 50 - ilogb(total)), NULL));
  return GrB_apply(S, NULL, NULL, GrB_IDENTITY_INT64, S, NULL);
}

// Moves nodes as a level's graph A draws them. If `within` is given, it instead grows connected
// parts of those communities.
static sprig_status move(GrB_Vector labels, GrB_Matrix A, GrB_Vector strengths, GrB_Vector within,
                         sprig_moving_options *rule) {
  rule->sizes = strengths;
  rule->within = within;
  rule->seed = rule->seed * 6364136223846793005U + 1; // Knuth's generator.
  return sprig_move_labels(labels, A, rule);
}

// P = the membership of the nodes that have edges. The others would only be carried along.
static sprig_status group(GrB_Matrix *P, GrB_Vector labels, GrB_Vector strengths, GrB_Index n) {
  LOCAL_VECTOR(linked, GrB_INT32, n);
  SPRIG_TRY(GrB_eWiseMult(linked, NULL, NULL, GrB_FIRST_INT32, labels, strengths, NULL));
  return sprig_membership(P, linked, true);
}

// labels(i) = of_groups(the group of i), if it has one
static sprig_status inherit(GrB_Vector labels, GrB_Matrix P, GrB_Vector of_groups) {
  return GrB_mxv(labels, NULL, GrB_SECOND_INT32, GrB_MIN_SECOND_SEMIRING_INT32, P, of_groups, NULL);
}

// Improves the nodes' communities, and makes the membership P of the groups that are to merge.
static sprig_status regroup(GrB_Matrix *P, GrB_Vector communities, GrB_Matrix A,
                            GrB_Vector strengths, GrB_Index n, sprig_moving_options *rule,
                            bool refines) {
  GrB_Index count, part_count;
  OWNED_MATRIX C = NULL;
  SPRIG_TRY(move(communities, A, strengths, NULL, rule));
  SPRIG_TRY(group(&C, communities, strengths, n));
  SPRIG_TRY(GrB_Matrix_ncols(&count, C));
  if (!refines || count == n) return HAND_OVER(P, C);

  LOCAL_VECTOR(parts, GrB_INT32, n);
  SPRIG_TRY(sp_label_apart(parts, n));
  SPRIG_TRY(move(parts, A, strengths, communities, rule));
  SPRIG_TRY(group(P, parts, strengths, n));
  SPRIG_TRY(GrB_Matrix_ncols(&part_count, *P));

  // A community takes the number of its first part. That leaves the others theirs, to move out to.
  LOCAL_VECTOR(numbers, GrB_INT32, part_count);
  LOCAL_VECTOR(firsts, GrB_INT32, count);
  SPRIG_TRY(sp_label_apart(numbers, part_count));
  SPRIG_TRY(inherit(parts, *P, numbers));
  SPRIG_TRY(GrB_vxm(firsts, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, parts, C, NULL));
  return inherit(communities, C, firsts);
}

// A = P' A P. Its loops keep the weight within each node, so a row still sums to the strength.
static sprig_status merge(GrB_Matrix *A, GrB_Matrix P, GrB_Index n, GrB_Index count) {
  LOCAL_MATRIX(to_groups, GrB_FP64, n, count);
  SPRIG_TRY(GrB_mxm(to_groups, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, *A, P, NULL));
  SPRIG_TRY(GrB_free(A));
  SPRIG_TRY(GrB_Matrix_new(A, GrB_FP64, count, count));
  return GrB_mxm(*A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, P, to_groups, GrB_DESC_T0);
}

// The modularity, times the total weight.
static sprig_status score(double *quality, GrB_Vector labels, GrB_Matrix A, GrB_Vector strengths,
                          GrB_Index n, double cost) {
  double inside, squares;
  OWNED_MATRIX P = NULL;
  LOCAL_MATRIX(within, GrB_FP64, n, n);
  LOCAL_VECTOR(totals, GrB_FP64, n);
  SPRIG_TRY(sprig_select_by_ends(within, A, GrB_EQ_INT64, labels));
  SPRIG_TRY(GrB_reduce(&inside, NULL, GrB_PLUS_MONOID_FP64, within, NULL));
  SPRIG_TRY(sprig_membership(&P, labels, false));
  SPRIG_TRY(GrB_vxm(totals, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, strengths, P, NULL));
  // Whole numbers are summed exactly, in any order.
  SPRIG_TRY(GrB_eWiseMult(totals, NULL, NULL, GrB_TIMES_FP64, totals, totals, NULL));
  SPRIG_TRY(GrB_apply(totals, NULL, NULL, GrB_TIMES_FP64, totals, cost, NULL));
  SPRIG_TRY(GrB_apply(totals, NULL, NULL, GrB_IDENTITY_INT64, totals, NULL));
  SPRIG_TRY(GrB_reduce(&squares, NULL, GrB_PLUS_MONOID_FP64, totals, NULL));
  *quality = inside - squares;
  return GrB_SUCCESS;
}

// Where nearly all nodes are linked alike, as in a clique, each would gain so little by a move that
// it waits for the others. So this merges along all edges that gain, at once, unless that scores
// worse.
static sprig_status try_merging_all(bool *has_merged, GrB_Vector communities, GrB_Matrix A,
                                    GrB_Vector strengths, GrB_Index n, double cost) {
  // gaining = where A(i, j) / strengths(i) / strengths(j) > cost
  LOCAL_MATRIX(gaining, GrB_FP64, n, n);
  SPRIG_TRY(sprig_broadcast(gaining, NULL, NULL, GrB_DIV_FP64, A, strengths, SPRIG_EACH_ROW, NULL));
  SPRIG_TRY(sprig_broadcast(gaining, NULL, NULL, GrB_DIV_FP64, gaining, strengths,
                            SPRIG_EACH_COLUMN, NULL));
  SPRIG_TRY(GrB_select(gaining, NULL, NULL, GrB_VALUEGT_FP64, gaining, cost, NULL));
  OWNED_VECTOR merged = NULL;
  double before, after;
  SPRIG_TRY(sprig_union_find(&merged, gaining));
  SPRIG_TRY(score(&before, communities, A, strengths, n, cost));
  SPRIG_TRY(score(&after, merged, A, strengths, n, cost));
  *has_merged = after >= before;
  return *has_merged ? GrB_assign(communities, NULL, NULL, merged, GrB_ALL, n, NULL) : GrB_SUCCESS;
}

// Improves the communities through ever smaller graphs, which replace A, until no nodes merge.
// NOLINTNEXTLINE(misc-no-recursion): each level has a fraction of the nodes of the one before.
static sprig_status climb(GrB_Vector communities, GrB_Matrix *A, GrB_Index n,
                          sprig_moving_options *rule, bool refines) {
  GrB_Index count;
  OWNED_MATRIX P = NULL;
  LOCAL_VECTOR(strengths, GrB_FP64, n);
  SPRIG_TRY(GrB_reduce(strengths, NULL, NULL, GrB_PLUS_MONOID_FP64, *A, NULL));
  SPRIG_TRY(regroup(&P, communities, *A, strengths, n, rule, refines));
  SPRIG_TRY(GrB_Matrix_ncols(&count, P));
  bool is_done = false;
  if (n >= FEWEST_STALLED_NODES && n - count < n / NODES_PER_MERGE)
    SPRIG_TRY(try_merging_all(&is_done, communities, *A, strengths, n, rule->cost));
  if (is_done || count == n) return GrB_SUCCESS;
  LOCAL_VECTOR(coarse, GrB_INT32, count);
  SPRIG_TRY(merge(A, P, n, count));
  SPRIG_TRY(refines
                ? GrB_vxm(coarse, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, communities, P, NULL)
                : sp_label_apart(coarse, count));
  SPRIG_TRY(climb(coarse, A, count, rule, refines));
  return inherit(communities, P, coarse);
}

sprig_status sprig_communities(GrB_Vector *communities, sprig_graph graph,
                               const sprig_communities_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(communities);
  sprig_communities_options asked = options ? *options : (sprig_communities_options){0};
  SPRIG_TRY(sp_check_resolution(&asked.resolution));
  if ((unsigned)asked.method > SPRIG_LOUVAIN)
    return SPRIG_FAIL(GrB_INVALID_VALUE, "there is no method %d for communities", asked.method);
  OWNED_MATRIX S = NULL;
  GrB_Index n;
  double total;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_undirected_shares(&S, &n, graph, asked.weighted));
  if (asked.weighted) SPRIG_TRY(quantize(S));
  SPRIG_TRY(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_FP64, S, NULL));

  // A move that gains g in weight raises the modularity by 2 g / total.
  double resolution = fmin(fmax(asked.resolution, LOWEST_RESOLUTION), HIGHEST_RESOLUTION);
  sprig_moving_options rule = {.cost = resolution / fmax(total, 1),
                               .least_gain = LEAST_GAIN * total / 2,
                               .seed = asked.seed};
  bool is_leiden = asked.method == SPRIG_LEIDEN;
  LOCAL_VECTOR(labels, GrB_INT32, n);
  SPRIG_TRY(sp_label_apart(labels, n));
  for (int pass = 0; pass < (is_leiden ? LEIDEN_PASSES : 1); pass++) {
    OWNED_MATRIX level = NULL;
    SPRIG_TRY(GrB_Matrix_dup(&level, S));
    SPRIG_TRY(climb(labels, &level, n, &rule, is_leiden));
  }
  // Splitting a community that is not connected can only raise the modularity.
  SPRIG_TRY(sprig_select_by_ends(S, S, GrB_EQ_INT64, labels));
  return sprig_union_find(communities, S);
}
