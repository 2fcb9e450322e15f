// Strong components, in the three stages of Slota, Rajamanickam and Madduri, "BFS and
// coloring-based parallel algorithms for strongly connected components and related problems", IPDPS
// 2014.
//
// 1. Most graphs have one giant component. It is what a hub both reaches and is reached from.
// 2. Rounds then search from all vertices at once. Each gets a random priority, and learns the
//    least among those that reach it, and the least among those that it reaches. If both are one
//    pivot's, it is in that pivot's component. An edge whose ends learn different things is in no
//    component, and is dropped. Random priorities cut even a long chain of components into pieces
//    as quicksort would, so the rounds are few. See Blelloch, Gu, Shun and Sun, "Parallelism in
//    randomized incremental algorithms", SPAA 2016.
// 3. Once few edges are left, which may be from the start, a depth-first search finishes.
#include "apps/algorithms/edges.h"
#include "apps/algorithms/serial.h"
#include "apps/algorithms/tarjan.h"

// After each stage or round. Most of what a giant leaves goes in two.
enum { TRIMS = 2 };

// hub = the first vertex with the greatest product of in-degree and out-degree
static sprig_status find_hub(GrB_Index *hub, sprig_graph graph) {
  OWNED_VECTOR in = NULL;
  OWNED_VECTOR out = NULL;
  int64_t most;
  SPRIG_TRY(sprig_graph_degrees(&in, graph, SPRIG_IN));
  SPRIG_TRY(sprig_graph_degrees(&out, graph, SPRIG_OUT));
  SPRIG_TRY(GrB_eWiseMult(in, NULL, NULL, GrB_TIMES_INT64, in, out, NULL));
  SPRIG_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_INT64, in, NULL));
  SPRIG_TRY(GrB_select(in, NULL, NULL, GrB_VALUEEQ_INT64, in, most, NULL));
  SPRIG_TRY(GrB_apply(in, NULL, NULL, GrB_ROWINDEX_INT64, in, (int64_t)0, NULL));
  return GrB_reduce(hub, NULL, GrB_MIN_MONOID_UINT64, in, NULL);
}

// Makes the hub the pivot of its component, and takes that out of `open` and R.
static sprig_status take_giant(GrB_Vector pivots, GrB_Vector open, GrB_Matrix R, sprig_graph graph,
                               GrB_Index n) {
  OWNED_MATRIX T = NULL;
  OWNED_MATRIX D = NULL;
  OWNED_VECTOR giant = NULL;
  OWNED_VECTOR reaching = NULL;
  GrB_Index hub;
  SPRIG_TRY(sprig_graph_transpose(&T, graph, 0));
  SPRIG_TRY(find_hub(&hub, graph));
  SPRIG_TRY(sprig_bfs(NULL, &giant, graph, hub, NULL));
  SPRIG_TRY(sprig_vxm_fixpoint(&reaching, NULL, GxB_ANY_SECONDI_INT32, T, hub, (double)hub, NULL));
  SPRIG_TRY(GrB_eWiseMult(giant, NULL, NULL, GrB_FIRST_INT32, giant, reaching, NULL));
  SPRIG_TRY(GrB_assign(pivots, giant, NULL, hub, GrB_ALL, n, GrB_DESC_S));
  SPRIG_TRY(GrB_apply(open, giant, NULL, GrB_IDENTITY_INT64, open, GrB_DESC_RSC));

  // R = R(open, open). The product passes over the giant's rows without reading them.
  SPRIG_TRY(GrB_Matrix_diag(&D, open, 0));
  SPRIG_TRY(GrB_mxm(R, NULL, NULL, GxB_ANY_SECOND_FP64, D, R, NULL));
  return sprig_select_by_ends(R, R, NULL, open);
}

// Takes out of `open` and R the vertices that no edge enters, or none leaves. Each is a component.
static sprig_status trim(GrB_Vector open, GrB_Matrix R, GrB_Index n) {
  LOCAL_VECTOR(passed, GrB_BOOL, n);
  SPRIG_TRY(GrB_reduce(passed, NULL, NULL, GrB_LOR_MONOID_BOOL, R, NULL));
  SPRIG_TRY(GrB_reduce(passed, passed, NULL, GrB_LOR_MONOID_BOOL, R, GrB_DESC_RST0));
  SPRIG_TRY(GrB_apply(open, passed, NULL, GrB_IDENTITY_INT64, open, GrB_DESC_RS));
  return sprig_select_by_ends(R, R, NULL, open);
}

// A priority is random bits above the vertex's own, so that no two are equal. It fits a double.
enum { VERTEX_BITS = 31, RANDOM_BITS = 21 };

static sprig_status draw_priorities(GrB_Vector priorities, GrB_Vector open, uint64_t seed) {
  sprig_random_options random = {.seed = seed, .high = 1 << RANDOM_BITS};
  int64_t shift = (int64_t)1 << VERTEX_BITS;
  SPRIG_TRY(sprig_random_vector(priorities, open, NULL, &random, GrB_DESC_RS));
  SPRIG_TRY(GrB_apply(priorities, NULL, NULL, GrB_TIMES_INT64, priorities, shift, NULL));
  return GrB_apply(priorities, NULL, GrB_PLUS_INT64, GrB_ROWINDEX_INT64, priorities, (int64_t)0,
                   NULL);
}

// least(v) = the least priority among v and the vertices that reach it. The edges of R have length
// zero, so that is v's distance from one more vertex, with edges as long as the priorities.
static sprig_status spread(GrB_Vector least, GrB_Matrix R, GrB_Vector priorities, GrB_Index n) {
  OWNED_MATRIX extended = NULL;
  OWNED_VECTOR lengths = NULL;
  OWNED_VECTOR distances = NULL;
  SPRIG_TRY(GrB_Matrix_dup(&extended, R));
  SPRIG_TRY(GrB_Vector_dup(&lengths, priorities));
  SPRIG_TRY(GrB_Matrix_resize(extended, n + 1, n + 1));
  SPRIG_TRY(GrB_Vector_resize(lengths, n + 1));
  SPRIG_TRY(GrB_Row_assign(extended, NULL, NULL, lengths, n, GrB_ALL, n + 1, NULL));
  SPRIG_TRY(sprig_vxm_fixpoint(&distances, NULL, GrB_MIN_PLUS_SEMIRING_FP64, extended, n, 0, NULL));
  SPRIG_TRY(GrB_Vector_resize(distances, n));
  return GrB_apply(least, NULL, NULL, GrB_IDENTITY_INT64, distances, NULL);
}

// Gives some of the open vertices their pivots, and takes them out of `open` and R. It leaves R
// transposed, which has the same components.
static sprig_status take_round(GrB_Vector pivots, GrB_Vector open, GrB_Matrix R, GrB_Index n,
                               uint64_t round) {
  LOCAL_VECTOR(priorities, GrB_INT64, n);
  LOCAL_VECTOR(ancestor, GrB_INT64, n);
  LOCAL_VECTOR(found, GrB_BOOL, n);
  SPRIG_TRY(draw_priorities(priorities, open, round));
  SPRIG_TRY(spread(ancestor, R, priorities, n));
  SPRIG_TRY(sprig_select_by_ends(R, R, GrB_EQ_INT64, ancestor));
  SPRIG_TRY(GrB_transpose(R, NULL, NULL, R, NULL));
  SPRIG_TRY(spread(open, R, priorities, n));

  // pivots<found> = the vertex whose priority came from both sides
  int64_t vertex_mask = ((int64_t)1 << VERTEX_BITS) - 1;
  SPRIG_TRY(GrB_eWiseMult(found, NULL, NULL, GrB_EQ_INT64, ancestor, open, NULL));
  SPRIG_TRY(GrB_apply(pivots, found, NULL, GrB_BAND_INT64, ancestor, vertex_mask, NULL));
  SPRIG_TRY(GrB_apply(open, found, NULL, GrB_IDENTITY_INT64, open, GrB_DESC_RC));
  return sprig_select_by_ends(R, R, GrB_EQ_INT64, open);
}

static sprig_status take_rest(GrB_Vector pivots, GrB_Vector open, GrB_Matrix R, GrB_Index n) {
  OWNED_CSR rows = {0};
  OWNED_VECTOR found = NULL;
  LOCAL_ARRAY(roots, int32_t, n);
  SPRIG_TRY(sp_export_csr(&rows, R, false));
  SPRIG_TRY(sp_tarjan(roots, &rows, n));
  SPRIG_TRY(sprig_wrap_vector(&found, GrB_INT32, n, roots, NULL));
  SPRIG_TRY(GrB_assign(pivots, open, NULL, found, GrB_ALL, n, GrB_DESC_S));
  return GrB_Vector_clear(open);
}

sprig_status sprig_strong_components(GrB_Vector *components, sprig_graph graph,
                                     const sprig_components_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(components);
  GrB_Matrix A;
  GrB_Index n;
  bool symmetric;
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph));
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sprig_graph_adjacency(&A, graph, SPRIG_USES_DIRECTION));
  SPRIG_TRY(GrB_Matrix_nrows(&n, A));
  LOCAL_MATRIX(R, GrB_FP64, n, n);
  SPRIG_TRY(GrB_apply(R, NULL, NULL, GrB_SECOND_FP64, A, 0.0, NULL));
  if (symmetric) return sprig_union_find(components, R);

  LOCAL_VECTOR(pivots, GrB_INT32, n);
  LOCAL_VECTOR(open, GrB_INT64, n);
  SPRIG_TRY(sp_label_apart(pivots, n));
  SPRIG_TRY(GrB_assign(open, NULL, NULL, (int64_t)0, GrB_ALL, n, NULL));
  for (GrB_Index round = 0, left = n; left > 0; round++) {
    SPRIG_TRY(sprig_report_progress("separating", n - left, n));
    bool is_small;
    SPRIG_TRY(sp_suits_serial(&is_small, R, 1));
    SPRIG_TRY(is_small     ? take_rest(pivots, open, R, n)
              : round == 0 ? take_giant(pivots, open, R, graph, n)
                           : take_round(pivots, open, R, n, round));
    for (int pass = 0; pass < TRIMS && !is_small; pass++) SPRIG_TRY(trim(open, R, n));
    SPRIG_TRY(GrB_Vector_nvals(&left, open));
  }
  // Joining each vertex to its pivot names the components by their lowest vertices.
  OWNED_MATRIX to_pivots = NULL;
  SPRIG_TRY(sprig_membership(&to_pivots, pivots, false));
  return sprig_union_find(components, to_pivots);
}
