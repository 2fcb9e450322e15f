#include "apps/algorithms/edges.h"

#include <float.h>

sprig_status sp_refuse_divided(sprig_graph graph) {
  GrB_Matrix A;
  OWNED_MATRIX copy = NULL;
  SPRIG_TRY(sprig_graph_adjacency(&A, graph, 0));
  return GrB_Matrix_dup(&copy, A); // Shares the arrays, and fails if they are divided.
}

static sprig_status drop_loops(GrB_Matrix S, GrB_Matrix A) {
  return GrB_select(S, NULL, NULL, GrB_OFFDIAG, A, (int64_t)0, NULL);
}

// S = merge(S, S')
static sprig_status drop_directions(GrB_Matrix S, GrB_BinaryOp merge) {
  return GrB_eWiseAdd(S, NULL, NULL, merge, S, S, GrB_DESC_T1);
}

static sprig_status merge_patterns(GrB_Matrix *S, GrB_Index *n, sprig_graph graph, unsigned uses,
                                   GrB_Type type, GrB_BinaryOp merge) {
  GrB_Matrix A;
  bool symmetric;
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph));
  SPRIG_TRY(sprig_graph_adjacency(&A, graph, uses));
  SPRIG_TRY(GrB_Matrix_nrows(n, A));
  LOCAL_MATRIX(ones, type, *n, *n);
  SPRIG_TRY(GrB_apply(ones, NULL, NULL, GrB_ONEB_BOOL, A, true, NULL));
  SPRIG_TRY(drop_loops(ones, ones));
  if (!symmetric) SPRIG_TRY(drop_directions(ones, merge));
  return HAND_OVER(S, ones);
}

sprig_status sp_undirected_pattern(GrB_Matrix *S, GrB_Index *n, sprig_graph graph) {
  return merge_patterns(S, n, graph, 0, GrB_BOOL, GrB_ONEB_BOOL);
}

sprig_status sp_count_directions(GrB_Matrix *S, GrB_Index *n, sprig_graph graph) {
  return merge_patterns(S, n, graph, SPRIG_USES_DIRECTION, GrB_INT32, GrB_PLUS_INT32);
}

// MIN and MAX pass over NaN. A sum does not, but is also NaN if it meets both infinities.
sprig_status sp_check_weight_range(GrB_Matrix A, double least, double largest) {
  double lightest, greatest, sum;
  bool are_numbers = true;
  SPRIG_TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
  SPRIG_TRY(GrB_reduce(&greatest, NULL, GrB_MAX_MONOID_FP64, A, NULL));
  SPRIG_TRY(GrB_reduce(&lightest, NULL, GrB_MIN_MONOID_FP64, A, NULL));
  if (isnan(sum)) {
    GrB_Index nrows, ncols;
    SPRIG_TRY(GrB_Matrix_nrows(&nrows, A));
    SPRIG_TRY(GrB_Matrix_ncols(&ncols, A));
    LOCAL_MATRIX(is_number, GrB_BOOL, nrows, ncols);
    SPRIG_TRY(GrB_apply(is_number, NULL, NULL, GrB_LE_FP64, A, (double)INFINITY, NULL));
    SPRIG_TRY(GrB_reduce(&are_numbers, NULL, GrB_LAND_MONOID_BOOL, is_number, NULL));
  }
  if (!are_numbers) return SPRIG_FAIL(GrB_INVALID_VALUE, "a weight is NaN");
  if (fmax(greatest, -lightest) > largest)
    return SPRIG_FAIL(GrB_INVALID_VALUE, "a weight is infinite");
  if (lightest < least)
    return SPRIG_FAIL(GrB_INVALID_VALUE, "a weight is %g, which is below %g", lightest, least);
  return GrB_SUCCESS;
}

sprig_status sp_undirected_weights(GrB_Matrix *S, GrB_Index *n, sprig_graph graph, unsigned uses,
                                   GrB_BinaryOp merge, double least, double largest) {
  GrB_Matrix A;
  bool symmetric;
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph));
  SPRIG_TRY(sprig_graph_adjacency(&A, graph, uses));
  SPRIG_TRY(GrB_Matrix_nrows(n, A));
  LOCAL_MATRIX(weights, GrB_FP64, *n, *n);
  SPRIG_TRY(drop_loops(weights, A));
  SPRIG_TRY(sp_check_weight_range(weights, least, largest));
  if (!symmetric) SPRIG_TRY(drop_directions(weights, merge));
  return HAND_OVER(S, weights);
}

sprig_status sp_undirected_shares(GrB_Matrix *S, GrB_Index *n, sprig_graph graph, bool weighted) {
  if (!weighted) return merge_patterns(S, n, graph, 0, GrB_FP64, GrB_ONEB_FP64);
  return sp_undirected_weights(S, n, graph, SPRIG_USES_WEIGHTS, GrB_MAX_FP64, 0, DBL_MAX);
}

sprig_status sp_scale_to_one(GrB_Matrix S) {
  double heaviest;
  SPRIG_TRY(GrB_reduce(&heaviest, NULL, GrB_MAX_MONOID_FP64, S, NULL));
  return heaviest > 0 ? GrB_apply(S, NULL, NULL, GrB_DIV_FP64, S, heaviest, NULL) : GrB_SUCCESS;
}

sprig_status sp_label_apart(GrB_Vector labels, GrB_Index n) {
  SPRIG_TRY(GrB_assign(labels, NULL, NULL, 0, GrB_ALL, n, NULL));
  return GrB_apply(labels, NULL, NULL, GrB_ROWINDEX_INT32, labels, 0, NULL);
}

sprig_status sp_row_sums(double *sums, GrB_Matrix A) {
  GrB_Index n;
  SPRIG_TRY(GrB_Matrix_nrows(&n, A));
  LOCAL_VECTOR(all, GrB_FP64, n);
  SPRIG_TRY(GrB_assign(all, NULL, NULL, 0.0, GrB_ALL, n, NULL));
  SPRIG_TRY(GrB_reduce(all, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, A, NULL));
  return GrB_Vector_extractTuples_FP64(NULL, sums, &n, all);
}
