// The checks of the graph algorithms meet wrong results, and sources are chosen as they should be.
#include "tests/bench/certificates.h"
#include "tests/bench/edge_certificates.h"
#include "tests/bench/sources.h"
#include "tests/bench/vertex_certificates.h"
#include "tests/support/check.h"

#define UNUSED __attribute__((unused))
#define NONE UNREACHED

// The edges 0-1 (1), 0-2 (5), 1-2 (1), 2-3 (2) and 4-5 (1), and vertex 6 alone.
static const csr graph = {7,
                          7,
                          10,
                          (int64_t[]){0, 2, 4, 7, 8, 9, 10, 10},
                          (int32_t[]){1, 2, 0, 2, 0, 1, 3, 2, 5, 4},
                          (float[]){1, 5, 1, 1, 5, 1, 2, 2, 1, 1}};

static const double levels[] = {0, 1, 1, 2, NONE, NONE, NONE};
static const double parents[] = {0, 0, 0, 2, NONE, NONE, NONE};

static void notices_a_wrong_search(void **state UNUSED) {
  OK(verify_bfs(&(paths){&graph, 0, levels, parents}));
  const paths wrong[] = {
      {&graph, 1, levels, parents},
      {&graph, 0, levels, (double[]){1, 0, 0, 2, NONE, NONE, NONE}}, // The source has a parent.
      {&graph, 0, levels, (double[]){0, 0, 0, 1, NONE, NONE, NONE}}, // No such edge.
      {&graph, 0, levels, (double[]){0, 0, 1, 2, NONE, NONE, NONE}}, // On the same level.
      {&graph, 0, levels, (double[]){0, 0, 0, 2, 5, NONE, NONE}},    // Of an unreached vertex.
      // A tree that is not the shallowest, and one that stops short.
      {&graph, 0, (double[]){0, 1, 2, 3, NONE, NONE, NONE},
       (double[]){0, 0, 1, 2, NONE, NONE, NONE}},
      {&graph, 0, (double[]){0, 1, 1, NONE, NONE, NONE, NONE},
       (double[]){0, 0, 0, NONE, NONE, NONE, NONE}},
  };
  for (int i = 0; i < LENGTH(wrong); i++)
    EXPECT(verify_bfs(&wrong[i]) == WRONG_RESULT, "wrong search %d passes", i);
}

static void notices_one_wrong_search_of_many(void **state UNUSED) {
  batch_levels all[LENGTH(levels)];
  batch found = {&graph, (int64_t[BATCH]){0}, all};
  for (int v = 0; v < LENGTH(levels); v++)
    for (int k = 0; k < BATCH; k++) all[v].in[k] = (uint16_t)fmin(levels[v], UINT16_MAX);
  OK(verify_batch(&found));
  all[3].in[BATCH - 1] = UINT16_MAX;
  EXPECT_STATUS(WRONG_RESULT, verify_batch(&found));
}

static void notices_wrong_distances(void **state UNUSED) {
  OK(verify_sssp(&(paths){&graph, 0, (double[]){0, 1, 2, 4, NONE, NONE, NONE}, NULL}));
  const double wrong[][7] = {{0, 1, 5, 7, NONE, NONE, NONE},   {0, 1, 2, 3, NONE, NONE, NONE},
                             {1, 2, 3, 5, NONE, NONE, NONE},   {0, 1, 2, NONE, NONE, NONE, NONE},
                             {0, 1, 2, NAN, NONE, NONE, NONE}, {0, 1, 2, 4, 8, 9, NONE}};
  for (int i = 0; i < LENGTH(wrong); i++)
    EXPECT(verify_sssp(&(paths){&graph, 0, wrong[i], NULL}) == WRONG_RESULT,
           "wrong distances %d pass", i);
}

static void notices_a_wrong_iteration(void **state UNUSED) {
  const double before[] = {0, 0, 0.6, 0, 0, 0, 0.4};
  const double after[] = {0.2, 0.2, 0.1, 0.2, 0.1, 0.1, 0.1};
  const double sink_lost[] = {0.171, 0.171, 0.071, 0.171, 0.071, 0.071, 0.071};
  const csr pattern = csr_pattern(&graph);
  OK(verify_pagerank_step(&pattern, 0.5, before, after));
  EXPECT_STATUS(WRONG_RESULT, verify_pagerank_step(&pattern, 0.5, before, sink_lost));
  EXPECT_STATUS(WRONG_RESULT, verify_pagerank_step(&pattern, 0.85, before, after));

  const double weighted[] = {0.2875, 0.1375, 0.1, 0.175, 0.1, 0.1, 0.1};
  OK(verify_pagerank_step(&graph, 0.5, before, weighted));
  EXPECT_STATUS(WRONG_RESULT, verify_pagerank_step(&graph, 0.5, before, after));
}

#define OF_VERTICES(A, ...) (&(vertex_values){A, (double[]){__VA_ARGS__}})

static void gives_the_modularity(void **state UNUSED) {
  double modularity;
  OK(verify_communities(&modularity, OF_VERTICES(&graph, 0, 0, 0, 0, 4, 4, 6)));
  assert_true(fabs(modularity - 0.32) < 1e-12);
  EXPECT_STATUS(WRONG_RESULT,
                verify_communities(&modularity, OF_VERTICES(&graph, 0, 0, 1, 0, 4, 4, 6)));
}

static void notices_wrong_cores(void **state UNUSED) {
  OK(verify_cores(OF_VERTICES(&graph, 2, 2, 2, 1, 1, 1, 0)));
  EXPECT_STATUS(WRONG_RESULT, verify_cores(OF_VERTICES(&graph, 2, 2, 2, 2, 1, 1, 0)));
  EXPECT_STATUS(WRONG_RESULT, verify_cores(OF_VERTICES(&graph, 1, 1, 1, 1, 1, 1, 0)));
}

static void notices_wrong_strong_components(void **state UNUSED) {
  // 0 -> 3 -> 1 -> 2 -> 3, and 4 -> 0.
  const csr arcs = {5, 5, 5, (int64_t[]){0, 1, 2, 3, 4, 5}, (int32_t[]){3, 2, 3, 1, 0}, NULL};
  OK(verify_strong_components(OF_VERTICES(&arcs, 0, 1, 1, 1, 4)));
  EXPECT_STATUS(WRONG_RESULT, verify_strong_components(OF_VERTICES(&arcs, 0, 0, 0, 0, 4)));
  EXPECT_STATUS(WRONG_RESULT, verify_strong_components(OF_VERTICES(&arcs, 0, 1, 2, 1, 4)));
}

static void notices_wrong_triangles(void **state UNUSED) {
  OK(verify_triangles(OF_VERTICES(&graph, 1, 1, 1, 0, 0, 0, 0), 1, 1));
  EXPECT_STATUS(WRONG_RESULT, verify_triangles(OF_VERTICES(&graph, 1, 1, 0, 1, 0, 0, 0), 1, 1));
  EXPECT_STATUS(WRONG_RESULT, verify_triangles(OF_VERTICES(&graph, 1, 2, 1, 0, 0, 0, 0), 1, 2));
}

// The edges of a graph above its diagonal, with these values, but for any that are NONE.
static const edge_values *of_edges(const csr *A, const float *values) {
  static int64_t offsets[8];
  static int32_t indices[10];
  static float kept[10];
  static csr edges;
  static edge_values found;
  edges = (csr){A->rows, A->rows, 0, offsets, indices, kept};
  for (int64_t u = 0; u < A->rows; offsets[++u] = edges.entries)
    for (int64_t p = A->offsets[u]; p < A->offsets[u + 1]; p++) {
      if (A->indices[p] < u || *values++ == NONE) continue;
      indices[edges.entries] = A->indices[p];
      kept[edges.entries++] = values[-1];
    }
  found = (edge_values){A, &edges};
  return &found;
}
#define OF_EDGES(A, ...) of_edges(A, (float[10]){__VA_ARGS__})

static void notices_a_wrong_similarity(void **state UNUSED) {
  OK(verify_jaccard(OF_EDGES(&graph, 1 / 3.f, 0.25f, 0.25f, 0, 0), 1));
  EXPECT_STATUS(WRONG_RESULT, verify_jaccard(OF_EDGES(&graph, 0.33f, 0.25f, 0.25f, 0, 0), 1));
  EXPECT_STATUS(WRONG_RESULT, verify_jaccard(OF_EDGES(&graph, 1 / 3.f, 0.25f, 0.25f, NONE, 0), 1));
}

static void notices_a_wrong_truss(void **state UNUSED) {
  const csr clique = {5,
                      5,
                      20,
                      (int64_t[]){0, 4, 8, 12, 16, 20},
                      (int32_t[]){1, 2, 3, 4, 0, 2, 3, 4, 0, 1, 3, 4, 0, 1, 2, 4, 0, 1, 2, 3},
                      NULL};
  const float numbers[] = {5, 4, 6, NONE};
  for (int i = 0; i < LENGTH(numbers); i++) {
    float all[10];
    for (int e = 0; e < LENGTH(all); e++) all[e] = numbers[i];
    EXPECT_STATUS(i ? WRONG_RESULT : GrB_SUCCESS, verify_truss(of_edges(&clique, all), 1));
  }
  OK(verify_truss(OF_EDGES(&graph, NONE, NONE, NONE, NONE, NONE), 1));
}

static void notices_a_wrong_forest(void **state UNUSED) {
  OK(verify_forest(OF_EDGES(&graph, 1, NONE, 1, 2, 1)));
  const float wrong[][5] = {
      {1, 5, NONE, 2, 1}, {1, 5, 1, 2, 1}, {1, NONE, 1, 2, NONE}, {1, NONE, 1, 1, 1}};
  for (int i = 0; i < LENGTH(wrong); i++)
    EXPECT(verify_forest(of_edges(&graph, wrong[i])) == WRONG_RESULT, "wrong forest %d passes", i);
}

static void sources_have_four_edges_and_the_largest_component(void **state UNUSED) {
  // Stars of four leaves around 0, and of five around 5.
  const csr stars = {11,
                     11,
                     18,
                     (int64_t[]){0, 4, 5, 6, 7, 8, 13, 14, 15, 16, 17, 18},
                     (int32_t[]){1, 2, 3, 4, 0, 0, 0, 0, 6, 7, 8, 9, 10, 5, 5, 5, 5, 5},
                     NULL};
  int64_t sources[8];
  OK(choose_sources(sources, LENGTH(sources), &stars, 1));
  for (int s = 0; s < LENGTH(sources); s++) assert_int_equal(sources[s], 5);
  EXPECT_STATUS(GrB_INVALID_VALUE, choose_sources(sources, 1, &graph, 1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(notices_a_wrong_search),
      cmocka_unit_test(notices_one_wrong_search_of_many),
      cmocka_unit_test(notices_wrong_distances),
      cmocka_unit_test(notices_a_wrong_iteration),
      cmocka_unit_test(gives_the_modularity),
      cmocka_unit_test(notices_wrong_cores),
      cmocka_unit_test(notices_wrong_strong_components),
      cmocka_unit_test(notices_wrong_triangles),
      cmocka_unit_test(notices_a_wrong_similarity),
      cmocka_unit_test(notices_a_wrong_truss),
      cmocka_unit_test(notices_a_wrong_forest),
      cmocka_unit_test(sources_have_four_edges_and_the_largest_component),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
