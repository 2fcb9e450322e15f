// A minimum spanning forest by Boruvka's method. In each round every tree takes the lightest edge
// that leaves it, which at least halves the trees that have one. Ties go by the edges' ends, so all
// trees agree on one order and no cycle can form. Once few edges are left, small_forest.c finishes.
//
// Nesetril, Milkova and Nesetrilova, "Otakar Boruvka on minimum spanning tree problem", Discrete
// Mathematics 2001.
#include "apps/algorithms/forest.h"

#include "apps/algorithms/serial.h"

// is_best = whether each entry of x is the least in its tree, where P has the trees' members
static sprig_status compare_in_trees(GrB_Vector is_best, GrB_Vector x, GrB_Matrix P, GrB_Index n,
                                     bool is_real) {
  LOCAL_VECTOR(best, is_real ? GrB_FP64 : GrB_INT64, n);
  SPRIG_TRY(GrB_vxm(best, NULL, NULL,
                    is_real ? GrB_MIN_FIRST_SEMIRING_FP64 : GrB_MIN_FIRST_SEMIRING_INT64, x, P,
                    NULL));
  SPRIG_TRY(GrB_mxv(best, NULL, NULL,
                    is_real ? GrB_MIN_SECOND_SEMIRING_FP64 : GrB_MIN_SECOND_SEMIRING_INT64, P, best,
                    NULL));
  return GrB_eWiseMult(is_best, NULL, NULL, is_real ? GrB_EQ_FP64 : GrB_EQ_INT64, x, best, NULL);
}

// keys(i) = n low + high, for the edge from i to ends(i)
static sprig_status order_edges(GrB_Vector keys, GrB_Vector ends, GrB_Index n) {
  LOCAL_VECTOR(own, GrB_INT64, n);
  SPRIG_TRY(GrB_apply(own, NULL, NULL, GrB_ROWINDEX_INT64, ends, (int64_t)0, NULL));
  SPRIG_TRY(GrB_eWiseMult(keys, NULL, NULL, GrB_MIN_INT64, own, ends, NULL));
  SPRIG_TRY(GrB_apply(keys, NULL, NULL, GrB_TIMES_INT64, keys, (int64_t)n, NULL));
  return GrB_eWiseMult(keys, NULL, GrB_PLUS_INT64, GrB_MAX_INT64, own, ends, NULL);
}

// Makes the matrix of each tree's lightest edge in R. Each vertex offers its own lightest.
static sprig_status choose_edges(GrB_Matrix *chosen, GrB_Matrix R, GrB_Vector trees, GrB_Index n) {
  OWNED_MATRIX P = NULL;
  LOCAL_VECTOR(weights, GrB_FP64, n);
  LOCAL_VECTOR(ends, GrB_INT64, n);
  LOCAL_VECTOR(keys, GrB_INT64, n);
  LOCAL_VECTOR(is_best, GrB_BOOL, n);
  SPRIG_TRY(GrB_reduce(weights, NULL, NULL, GrB_MIN_MONOID_FP64, R, NULL));
  SPRIG_TRY(sprig_argmin(ends, NULL, NULL, R, SPRIG_EACH_ROW, NULL));
  SPRIG_TRY(sprig_membership(&P, trees, false));
  SPRIG_TRY(compare_in_trees(is_best, weights, P, n, true));
  SPRIG_TRY(GrB_apply(ends, is_best, NULL, GrB_IDENTITY_INT64, ends, GrB_DESC_R));
  SPRIG_TRY(order_edges(keys, ends, n));
  SPRIG_TRY(compare_in_trees(is_best, keys, P, n, false));
  SPRIG_TRY(GrB_apply(ends, is_best, NULL, GrB_IDENTITY_INT64, ends, GrB_DESC_R));

  // chosen(i, ends(i)) = weights(i)
  SPRIG_TRY(sprig_membership(chosen, ends, false));
  return sprig_broadcast(*chosen, NULL, NULL, GrB_SECOND_FP64, *chosen, weights, SPRIG_EACH_ROW,
                         NULL);
}

// Moves edges from R to the forest F, each in one direction or both, until R has none that joins
// two trees.
static sprig_status grow(GrB_Matrix F, GrB_Matrix R, GrB_Index n) {
  bool is_last = false;
  uint64_t round = 0;
  for (; !is_last; round++) {
    SPRIG_TRY(sprig_report_progress("joining trees", round, 0));
    OWNED_VECTOR trees = NULL;
    OWNED_MATRIX chosen = NULL;
    GrB_Index left;
    SPRIG_TRY(sprig_union_find(&trees, F));
    if (round > 0) SPRIG_TRY(sprig_select_by_ends(R, R, GrB_NE_INT64, trees));
    SPRIG_TRY(GrB_Matrix_nvals(&left, R));
    if (left == 0) break;
    SPRIG_TRY(sp_suits_serial(&is_last, R, 1));
    SPRIG_TRY((is_last ? sp_finish_forest : choose_edges)(&chosen, R, trees, n));
    SPRIG_TRY(GrB_eWiseAdd(F, NULL, NULL, GrB_FIRST_FP64, F, chosen, NULL));
  }
  if (is_last && round == 1)
    return GrB_SUCCESS; // The serial finish chose every edge, lower end first.
  SPRIG_TRY(GrB_eWiseAdd(F, NULL, NULL, GrB_FIRST_FP64, F, F, GrB_DESC_T1));
  return GrB_select(F, NULL, NULL, GrB_TRIU, F, (int64_t)1, NULL);
}

sprig_status sprig_forest(GrB_Matrix *forest, sprig_graph graph,
                          const sprig_forest_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(forest);
  bool maximum = options && options->maximum;
  OWNED_MATRIX R = NULL;
  GrB_Index n;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_undirected_weights(&R, &n, graph, maximum ? SPRIG_USES_WEIGHTS : SPRIG_USES_LENGTHS,
                                  maximum ? GrB_MAX_FP64 : GrB_MIN_FP64, -INFINITY, INFINITY));
  LOCAL_MATRIX(F, GrB_FP64, n, n);
  if (maximum) SPRIG_TRY(GrB_apply(R, NULL, NULL, GrB_AINV_FP64, R, NULL));
  SPRIG_TRY(grow(F, R, n));
  if (maximum) SPRIG_TRY(GrB_apply(F, NULL, NULL, GrB_AINV_FP64, F, NULL));
  return HAND_OVER(forest, F);
}
