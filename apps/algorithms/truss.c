// Truss numbers, by peeling the edges that are in fewest triangles. An edge that goes when k
// triangles are the fewest is in the (k + 2)-truss, and in no higher one.
//
// Wang and Cheng, "Truss decomposition in massive networks", VLDB 2012.
#include "apps/algorithms/edges.h"

sprig_status sprig_truss(GrB_Matrix *truss, sprig_graph graph, const sprig_truss_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(truss);
  uint64_t k = options ? options->k : 0;
  OWNED_MATRIX S = NULL;
  OWNED_MATRIX levels = NULL;
  GrB_Index n;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_undirected_pattern(&S, &n, graph));
  LOCAL_MATRIX(T, GrB_INT32, n, n);
  LOCAL_MATRIX(triangles, GrB_INT32, n, n);

  // triangles<T> = S PLUS.PAIR S', where T = triu(S). Edges that have none take no further part.
  SPRIG_TRY(GrB_select(T, NULL, NULL, GrB_TRIU, S, (int64_t)1, NULL));
  SPRIG_TRY(GrB_mxm(triangles, T, NULL, GxB_PLUS_PAIR_INT32, S, S, GrB_DESC_ST1));
  SPRIG_TRY(GrB_free(&S));
  SPRIG_TRY(sprig_peel_triangles(&levels, triangles));

  // T = 2 + levels, where that is at least k
  SPRIG_TRY(GrB_apply(T, NULL, NULL, GrB_SECOND_INT32, T, 2, NULL));
  SPRIG_TRY(GrB_eWiseAdd(T, NULL, NULL, GrB_PLUS_INT32, T, levels, NULL));
  SPRIG_TRY(GrB_select(T, NULL, NULL, GrB_VALUEGE_UINT64, T, k, NULL));
  return HAND_OVER(truss, T);
}
