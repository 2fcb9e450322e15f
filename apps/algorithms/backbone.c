// The disparity filter. If a vertex's weight were cut at random among its d edges, one would get a
// share of x or more with the chance p = (1 - x)^(d - 1). The backbone is the edges whose share is
// unlikely at either end, so it keeps what matters to small vertices as well as to large ones.
//
// Serrano, Boguna and Vespignani, "Extracting the multiscale backbone of complex weighted
// networks", PNAS 2009.
#include "apps/algorithms/edges.h"

#define DEFAULT_ALPHA 0.05

// P(i, j) = the chance of the edge's share at i. A vertex whose weights are all zero has no row.
static sprig_status find_chances(GrB_Matrix P, GrB_Matrix S, GrB_Index n) {
  LOCAL_VECTOR(others, GrB_FP64, n);
  LOCAL_VECTOR(totals, GrB_FP64, n);
  SPRIG_TRY(GrB_apply(P, NULL, NULL, GxB_ONE_FP64, S, NULL));
  SPRIG_TRY(GrB_reduce(others, NULL, NULL, GrB_PLUS_MONOID_FP64, P, NULL));
  SPRIG_TRY(GrB_apply(others, NULL, NULL, GrB_MINUS_FP64, others, 1.0, NULL));

  // Each row is first scaled by its heaviest entry, so that its sum cannot overflow.
  SPRIG_TRY(GrB_reduce(totals, NULL, NULL, GrB_MAX_MONOID_FP64, S, NULL));
  SPRIG_TRY(GrB_select(totals, NULL, NULL, GrB_VALUEGT_FP64, totals, 0.0, NULL));
  SPRIG_TRY(sprig_broadcast(P, NULL, NULL, GrB_DIV_FP64, S, totals, SPRIG_EACH_ROW, NULL));
  SPRIG_TRY(GrB_reduce(totals, NULL, NULL, GrB_PLUS_MONOID_FP64, P, NULL));

  // P = (1 - P / totals)^others
  SPRIG_TRY(sprig_broadcast(P, NULL, NULL, GrB_DIV_FP64, P, totals, SPRIG_EACH_ROW, NULL));
  SPRIG_TRY(GrB_apply(P, NULL, NULL, GrB_MINUS_FP64, 1.0, P, NULL));
  return sprig_broadcast(P, NULL, NULL, GxB_POW_FP64, P, others, SPRIG_EACH_ROW, NULL);
}

sprig_status sprig_backbone(GrB_Matrix *weights, GrB_Matrix *p, sprig_graph graph,
                            const sprig_backbone_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(weights);
  double alpha = options && options->alpha != 0 ? options->alpha : DEFAULT_ALPHA;
  if (!(alpha > 0 && alpha <= 1))
    return SPRIG_FAIL(GrB_INVALID_VALUE, "alpha must be above 0 and at most 1, not %g", alpha);
  OWNED_MATRIX S = NULL;
  GrB_Index n;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_undirected_shares(&S, &n, graph, true));
  SPRIG_TRY(sprig_report_progress("filtering", 0, 2));
  LOCAL_MATRIX(P, GrB_FP64, n, n);
  SPRIG_TRY(find_chances(P, S, n));
  SPRIG_TRY(sprig_report_progress("filtering", 1, 2));

  // P = triu(min(P, P')), where that is below alpha
  SPRIG_TRY(GrB_select(P, NULL, NULL, GrB_VALUELT_FP64, P, alpha, NULL));
  SPRIG_TRY(GrB_eWiseAdd(P, NULL, NULL, GrB_MIN_FP64, P, P, GrB_DESC_T1));
  SPRIG_TRY(GrB_select(P, NULL, NULL, GrB_TRIU, P, (int64_t)1, NULL));
  SPRIG_TRY(GrB_eWiseMult(S, NULL, NULL, GrB_FIRST_FP64, S, P, NULL));
  if (p) (void)HAND_OVER(p, P);
  return HAND_OVER(weights, S);
}
