// What the algorithms of sprig/structure.h and sprig/communities.h do with bad arguments, when they
// are cancelled, and when memory runs out.
#include "apps/algorithms/serial.h"
#include "tests/library/apps/algorithms/structure/small_graphs.h"
#include "tests/library/harness/faults.h"
#include "tests/library/harness/watcher.h"

// clang-format off
#define FOR_CALLS(X)                                                                               \
  X(cores) X(truss) X(clustering) X(similarity) X(strong_components) X(propagation) X(forest)      \
  X(backbone) X(leiden)
// clang-format on
#define CALL_CODE(name) CALL_##name,
#define CALL_NAME(name) #name,
typedef enum { FOR_CALLS(CALL_CODE) } call;
static const char *const call_names[] = {FOR_CALLS(CALL_NAME)};

static sprig_status make(call which, GrB_Vector *v, GrB_Matrix *A, sprig_graph graph) {
  switch (which) {
  case CALL_cores: return sprig_cores(v, graph, NULL);
  case CALL_truss: return sprig_truss(A, graph, NULL);
  case CALL_clustering: return sprig_clustering(v, graph, NULL);
  case CALL_similarity: return sprig_similarity(A, graph, NULL);
  case CALL_strong_components: return sprig_strong_components(v, graph, NULL);
  case CALL_propagation: return sprig_propagate_labels(v, graph, NULL);
  case CALL_forest: return sprig_forest(A, graph, NULL);
  case CALL_backbone: return sprig_backbone(A, NULL, graph, NULL);
  default: return sprig_communities(v, graph, &(sprig_communities_options){.weighted = true});
  }
}

// Checks that there is a result just if the call succeeds, and frees it.
static sprig_status attempt(call which, sprig_graph graph) {
  GrB_Vector v = NULL;
  GrB_Matrix A = NULL;
  sprig_status status = make(which, &v, &A, graph);
  EXPECT((status == GrB_SUCCESS) == (v || A), "the status %d does not match the result", status);
  GrB_free(&v);
  GrB_free(&A);
  return status;
}

// A triangle with a tail, whose edge has this weight.
static sprig_graph kite(double weight) {
  model_graph model = model_edgeless(4);
  WEIGHT(model, 0, 1) = WEIGHT(model, 1, 2) = WEIGHT(model, 2, 0) = 1;
  GrB_Matrix A = matrix_of_model(model);
  OK(GrB_Matrix_setElement(A, weight, 2, 3));
  sprig_graph graph;
  OK(sprig_graph_from_matrix(&graph, A, NULL));
  return keep_graph(graph);
}

TEST_EACH(bad_graphs_are_refused, call which, call_names) {
  EXPECT_STATUS(GrB_NULL_POINTER, attempt(which, NULL));
  EXPECT_STATUS(GrB_NULL_POINTER, make(which, NULL, NULL, kite(1)));
  EXPECT_STATUS(GrB_INVALID_VALUE, attempt(which, ratings_graph()));
  EXPECT_STATUS(which >= CALL_forest ? GrB_INVALID_VALUE : 0, attempt(which, kite(NAN)));
  EXPECT_STATUS(which > CALL_forest ? GrB_INVALID_VALUE : 0, attempt(which, kite(-1)));
  EXPECT_STATUS(which > CALL_forest ? GrB_INVALID_VALUE : 0, attempt(which, kite(INFINITY)));
}

TEST_EACH(the_weight_of_a_loop_is_not_read, call which, call_names) {
  sprig_graph graph;
  GrB_Matrix A = new_matrix(GrB_FP64, 2, 2);
  OK(GrB_Matrix_setElement(A, 1.0, 0, 1));
  OK(GrB_Matrix_setElement(A, -INFINITY, 1, 1));
  OK(sprig_graph_from_matrix(&graph, A, NULL));
  OK(attempt(which, keep_graph(graph)));
}

TEST(only_cuda_keeps_a_small_graph_in_rounds) {
  sprig_backend backend;
  bool is_serial;
  OK(sprig_get_backend(&backend));
  assert_int_equal(backend, backend_under_test());
  OK(sp_suits_serial(&is_serial, new_matrix(GrB_BOOL, 4, 4), 1));
  assert_int_equal(is_serial, backend != SPRIG_BACKEND_CUDA);
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_get_backend(NULL));
}

TEST(bad_options_are_refused) {
  sprig_graph graph = kite(1);
  GrB_Vector v;
  GrB_Matrix A;
  double modularity;
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_backbone(&A, NULL, graph, &(sprig_backbone_options){.alpha = 1.5}));
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_communities(&v, graph, &(sprig_communities_options){.resolution = NAN}));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_cores(&v, graph, &(sprig_cores_options){.reserved = {1}}));
  sprig_similarity_options misshapen = {.pairs = new_matrix(GrB_BOOL, 4, 3)};
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_similarity(&A, graph, &misshapen));
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH,
                sprig_modularity(&modularity, graph, new_vector(GrB_INT32, 3), NULL));
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_modularity(&modularity, graph, new_vector(GrB_INT32, 4), NULL));
}

TEST_EACH_PAIR(any_report_can_cancel, call which, call_names, way chosen, way_names) {
  static watcher w;
  choose_way(chosen);
  sprig_graph graph = kite(1);
  start_watching(&w, NEVER);
  OK(attempt(which, graph));
  int reports = w.reports;
  EXPECT(reports > 0 && w.overshoots == 0, "%d reports, %d too far", reports, w.overshoots);
  for (int at = 0; at < reports; at += by_effort(1, reports)) {
    start_watching(&w, at);
    EXPECT_STATUS(SPRIG_CANCELLED, attempt(which, graph));
  }
  stop_watching();
}

static void attempt_without_memory(int which) {
  sprig_graph graph = kite(1);
  (void)RUNS_OUT(attempt(which, graph));
}

TEST_EACH_PAIR(running_out_leaks_nothing, call which, call_names, way chosen, way_names) {
  skip_at_low_effort();
  choose_way(chosen);
  fail_allocations_apart(attempt_without_memory, which,
                         chosen == ALL_SERIAL   ? 1
                         : which == CALL_leiden ? 11
                                                : 3);
}
