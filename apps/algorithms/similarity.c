// How alike the neighbours of two vertices are. The shared ones are counted by the product S S',
// under a mask of the pairs.
//
// Liben-Nowell and Kleinberg, "The link-prediction problem for social networks", JASIST 2007.
#include "apps/algorithms/edges.h"

// Each pair once, with the vertex of higher degree first. The product holds the first's row and
// reads the second's, so a hub costs its many neighbours little.
static sprig_status order_pairs(GrB_Matrix M, GrB_Matrix pairs, GrB_Vector degrees, GrB_Index n) {
  // rank(i) = degree(i) n + i
  LOCAL_VECTOR(ranks, GrB_INT64, n);
  SPRIG_TRY(GrB_apply(ranks, NULL, NULL, GrB_TIMES_INT64, degrees, (int64_t)n, NULL));
  SPRIG_TRY(GrB_apply(ranks, NULL, GrB_PLUS_INT64, GrB_ROWINDEX_INT64, degrees, (int64_t)0, NULL));
  return sprig_select_by_ends(M, pairs, GrB_GE_INT64, ranks);
}

// C<M> = (S diag(1 / ln(degrees))) PLUS.FIRST S'
static sprig_status sum_rarities(GrB_Matrix C, GrB_Matrix M, GrB_Matrix S, GrB_Vector degrees,
                                 GrB_Index n) {
  LOCAL_VECTOR(logs, GrB_FP64, n);
  LOCAL_MATRIX(R, GrB_FP64, n, n);
  SPRIG_TRY(GrB_select(logs, NULL, NULL, GrB_VALUEGT_FP64, degrees, 1.0, NULL));
  SPRIG_TRY(GrB_apply(logs, NULL, NULL, GxB_LOG_FP64, logs, NULL));
  SPRIG_TRY(sprig_broadcast(R, NULL, NULL, GrB_DIV_FP64, S, logs, SPRIG_EACH_COLUMN, NULL));
  return GrB_mxm(C, M, NULL, GxB_PLUS_FIRST_FP64, R, S, GrB_DESC_ST1);
}

// C = C ./ (the measure's function of the two degrees)
static sprig_status normalise(GrB_Matrix C, sprig_similarity_measure measure, GrB_Vector degrees,
                              GrB_Index n) {
  GrB_BinaryOp combine = measure == SPRIG_SIMILARITY_JACCARD   ? GrB_PLUS_FP64
                         : measure == SPRIG_SIMILARITY_OVERLAP ? GrB_MIN_FP64
                                                               : GrB_TIMES_FP64;
  LOCAL_MATRIX(D, GrB_FP64, n, n);
  SPRIG_TRY(sprig_broadcast(D, NULL, NULL, GrB_SECOND_FP64, C, degrees, SPRIG_EACH_ROW, NULL));
  SPRIG_TRY(sprig_broadcast(D, NULL, NULL, combine, D, degrees, SPRIG_EACH_COLUMN, NULL));
  if (measure == SPRIG_SIMILARITY_JACCARD)
    SPRIG_TRY(GrB_eWiseMult(D, NULL, NULL, GrB_MINUS_FP64, D, C, NULL));
  if (measure == SPRIG_SIMILARITY_COSINE)
    SPRIG_TRY(GrB_apply(D, NULL, NULL, GxB_SQRT_FP64, D, NULL));
  return GrB_eWiseMult(C, NULL, NULL, GrB_DIV_FP64, C, D, NULL);
}

// C = the measure, one way round, of the symmetric pairs that share a neighbour
static sprig_status compare(GrB_Matrix C, GrB_Matrix pairs, GrB_Matrix S, GrB_Index n,
                            sprig_similarity_measure measure) {
  LOCAL_VECTOR(degrees, GrB_FP64, n);
  LOCAL_MATRIX(M, GrB_BOOL, n, n);
  SPRIG_TRY(GrB_reduce(degrees, NULL, NULL, GrB_PLUS_MONOID_INT32, S, NULL));
  SPRIG_TRY(order_pairs(M, pairs, degrees, n));
  if (measure == SPRIG_SIMILARITY_ADAMIC_ADAR) return sum_rarities(C, M, S, degrees, n);
  SPRIG_TRY(GrB_mxm(C, M, NULL, GxB_PLUS_PAIR_INT32, S, S, GrB_DESC_ST1));
  return measure == SPRIG_SIMILARITY_COUNT ? GrB_SUCCESS : normalise(C, measure, degrees, n);
}

sprig_status sprig_similarity(GrB_Matrix *similarity, sprig_graph graph,
                              const sprig_similarity_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(similarity);
  sprig_similarity_options asked = options ? *options : (sprig_similarity_options){0};
  if ((unsigned)asked.measure > SPRIG_SIMILARITY_ADAMIC_ADAR)
    return SPRIG_FAIL(GrB_INVALID_VALUE, "there is no measure of similarity %d", asked.measure);
  OWNED_MATRIX S = NULL;
  GrB_Index n;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_undirected_pattern(&S, &n, graph));
  LOCAL_MATRIX(W, GrB_FP64, n, n);
  LOCAL_MATRIX(both_ways, GrB_BOOL, n, n);
  if (asked.pairs) {
    SPRIG_TRY(GrB_apply(W, NULL, NULL, GrB_SECOND_FP64, asked.pairs, 0.0, NULL));
    SPRIG_TRY(GrB_eWiseAdd(both_ways, NULL, NULL, GrB_ONEB_BOOL, W, W, GrB_DESC_T1));
  } else {
    SPRIG_TRY(GrB_select(W, NULL, NULL, GrB_TRIU, S, (int64_t)1, NULL));
    SPRIG_TRY(GrB_apply(W, NULL, NULL, GrB_SECOND_FP64, W, 0.0, NULL));
  }

  // W<W> += C + C', where W is zero at each pair
  LOCAL_MATRIX(C, GrB_FP64, n, n);
  SPRIG_TRY(sprig_report_progress("comparing", 0, 0));
  SPRIG_TRY(compare(C, asked.pairs ? both_ways : S, S, n, asked.measure));
  SPRIG_TRY(GrB_eWiseAdd(W, W, GrB_PLUS_FP64, GrB_FIRST_FP64, C, C, GrB_DESC_ST1));
  return HAND_OVER(similarity, W);
}
