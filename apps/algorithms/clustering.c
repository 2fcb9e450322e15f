// Local clustering coefficients: the edges among each vertex's neighbours, over those there could
// be. Each such edge is the far side of a triangle, so this is triangles.c with weights.
//
// Iosup et al., "LDBC Graphalytics: a benchmark for large-scale graph analysis on parallel and
// distributed platforms", VLDB 2016.
#include "apps/algorithms/edges.h"
#include "apps/algorithms/serial.h"

// About how many times counting reads each entry of a small real graph, for sp_suits_serial.
enum { VISITS = 8 };

// links = 2 (the triangles at each vertex), since every edge runs both ways
static sprig_status count_undirected(GrB_Vector links, sprig_graph graph) {
  uint64_t total;
  OWNED_VECTOR triangles = NULL;
  SPRIG_TRY(sprig_triangles(&total, &triangles, graph, NULL));
  return GrB_apply(links, NULL, NULL, GrB_TIMES_FP64, triangles, 2.0, NULL);
}

// In U a triangle is i -> k -> j beside i -> j. Each corner gets the value of the side opposite.
static sprig_status count_directed(GrB_Vector links, GrB_Matrix directions, GrB_Index n) {
  const struct {
    GrB_Semiring semiring;
    GrB_Descriptor product, sum;
  } corners[] = {
      {GxB_PLUS_SECOND_INT64, GrB_DESC_RS, NULL},         // U(k, j) to (i, j), and on to i
      {GxB_PLUS_FIRST_INT64, GrB_DESC_RS, GrB_DESC_T0},   // U(i, k) to (i, j), and on to j
      {GxB_PLUS_FIRST_INT64, GrB_DESC_RST1, GrB_DESC_T0}, // U(i, j) to (i, k), and on to k
  };
  OWNED_MATRIX U = NULL;
  LOCAL_MATRIX(C, GrB_INT64, n, n);
  SPRIG_TRY(sprig_orient_by_degree(&U, directions));
  SPRIG_TRY(GrB_assign(links, NULL, NULL, 0.0, GrB_ALL, n, NULL));
  for (size_t c = 0; c < LENGTH(corners); c++) {
    SPRIG_TRY(GrB_mxm(C, U, NULL, corners[c].semiring, U, U, corners[c].product));
    SPRIG_TRY(GrB_reduce(links, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_INT64, C, corners[c].sum));
  }
  return GrB_SUCCESS;
}

// The same count on one thread. Row i is scattered into `from_i`, which is zero where i has no
// edge, so a path that closes no triangle adds zero and needs no branch.
static sprig_status count_serially(GrB_Vector links, GrB_Matrix directions, GrB_Index n,
                                   bool symmetric) {
  OWNED_MATRIX oriented = NULL;
  OWNED_VECTOR view = NULL;
  OWNED_CSR U = {0};
  LOCAL_ARRAY(from_i, uint8_t, n);
  LOCAL_ARRAY(sums, int64_t, n);
  SPRIG_TRY(sprig_orient_by_degree(&oriented, directions));
  SPRIG_TRY(sp_export_csr(&U, oriented, true));
  for (GrB_Index i = 0; i < n; i++) {
    GrB_Index first = U.offsets[i], end = U.offsets[i + 1];
    for (GrB_Index ij = first; ij < end; ij++) from_i[U.columns[ij]] = (uint8_t)U.weights[ij];
    for (GrB_Index ik = first; ik < end; ik++) {
      GrB_Index k = U.columns[ik];
      int64_t at_i = 0, at_k = 0, side = (int64_t)U.weights[ik];
      for (GrB_Index kj = U.offsets[k]; kj < U.offsets[k + 1]; kj++) {
        int64_t closing = from_i[U.columns[kj]], closes = -(int64_t)(closing != 0);
        at_i += closes & (int64_t)U.weights[kj];
        at_k += closing;
        sums[U.columns[kj]] += closes & side;
      }
      sums[i] += at_i;
      sums[k] += at_k;
    }
    for (GrB_Index ij = first; ij < end; ij++) from_i[U.columns[ij]] = 0;
  }
  SPRIG_TRY(sprig_wrap_vector(&view, GrB_INT64, n, sums, NULL));
  return GrB_apply(links, NULL, NULL, GrB_TIMES_FP64, view, symmetric ? 2.0 : 1.0, NULL);
}

sprig_status sprig_clustering(GrB_Vector *clustering, sprig_graph graph,
                              const sprig_clustering_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(clustering);
  OWNED_MATRIX S = NULL;
  GrB_Index n;
  bool symmetric, is_small;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_count_directions(&S, &n, graph));
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph));
  SPRIG_TRY(sprig_report_progress("counting links", 0, 0));
  LOCAL_VECTOR(links, GrB_FP64, n);
  SPRIG_TRY(sp_suits_serial(&is_small, S, VISITS));
  SPRIG_TRY(is_small    ? count_serially(links, S, n, symmetric)
            : symmetric ? count_undirected(links, graph)
                        : count_directed(links, S, n));

  // possible = d (d - 1), where the degree d is 2 or more
  LOCAL_VECTOR(degrees, GrB_FP64, n);
  LOCAL_VECTOR(possible, GrB_FP64, n);
  SPRIG_TRY(GrB_apply(S, NULL, NULL, GxB_ONE_INT32, S, NULL));
  SPRIG_TRY(GrB_reduce(degrees, NULL, NULL, GrB_PLUS_MONOID_INT32, S, NULL));
  SPRIG_TRY(GrB_select(possible, NULL, NULL, GrB_VALUEGE_FP64, degrees, 2.0, NULL));
  SPRIG_TRY(GrB_apply(possible, possible, GrB_TIMES_FP64, GrB_MINUS_FP64, degrees, 1.0, NULL));

  // links /= possible, which leaves the other vertices their zero
  SPRIG_TRY(GrB_assign(links, NULL, GrB_DIV_FP64, possible, GrB_ALL, n, NULL));
  return HAND_OVER(clustering, links);
}
