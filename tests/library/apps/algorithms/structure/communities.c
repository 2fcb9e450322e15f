// The Louvain and Leiden methods, against a serial Louvain and against planted communities.
#include "tests/library/apps/algorithms/structure/small_graphs.h"

static const char *const method_names[] = {"leiden", "louvain"};

static int64_t *communities_of(sprig_graph graph, sprig_communities_options options) {
  GrB_Vector communities;
  OK(sprig_communities(&communities, graph, &options));
  return labels_of(communities);
}

// The communities are the components of their own edges, and are named as components are.
static void expect_connected(model_graph model, const int64_t *labels) {
  model_graph inside = model_undirected(model, fmax);
  for (int u = 0; u < model.n; u++)
    for (int v = 0; v < model.n; v++)
      if (labels[u] != labels[v]) WEIGHT(inside, u, v) = NAN;
  assert_memory_equal(labels, model_strong_components(inside), model.n * sizeof *labels);
}

// Both are heuristics, and on a graph this small one vertex may count for a few hundredths.
static void check_quality(model_graph model, sprig_graph graph) {
  for (int method = SPRIG_LEIDEN; method <= SPRIG_LOUVAIN; method++) {
    sprig_communities_options options = {.method = method,
                                         .weighted = random_chance(0.5),
                                         .resolution = RANDOM_ITEM(((double[]){0.5, 1, 2})),
                                         .seed = random_bits()};
    const int64_t *labels = communities_of(graph, options);
    const int64_t *serial = model_louvain(model, options.weighted, options.resolution);
    double found = model_modularity(model, labels, options.weighted, options.resolution);
    double expected = model_modularity(model, serial, options.weighted, options.resolution);
    EXPECT(found > expected - 0.05, "%s reaches %g, not %g", method_names[method], found, expected);
    expect_connected(model, labels);
  }
}

TEST_EACH(communities_are_good_and_connected, edge_kind kind, edge_kind_names) {
  for_small_graphs(kind, check_quality);
}

// The ends of a barbell may first follow its heavy bar, and must then leave it together.
TEST(a_part_moves_out_to_be_alone) {
  static const int ends[][2] = {{1, 0}, {2, 0}, {2, 1}, {3, 2}, {4, 3}, {5, 3}, {5, 4}};
  model_graph barbell = model_edgeless(6);
  for (int e = 0; e < LENGTH(ends); e++) WEIGHT(barbell, ends[e][0], ends[e][1]) = e == 3 ? 30 : 1;
  sprig_graph graph = graph_of_model(barbell, DIRECTED);
  for (uint64_t seed = 0; seed < (uint64_t)by_effort(50, 3); seed++) {
    sprig_communities_options options = {.weighted = true, .seed = seed};
    const int64_t *labels = communities_of(graph, options);
    for (int v = 0; v < 6; v++) assert_int_equal(labels[v], v - v % 2);
  }
}

TEST_EACH(planted_communities_are_found, int method, method_names) {
  enum { VERTICES = 120, ISLANDS = 6 };
  sprig_graph graph =
      graph_of_model(random_islands(VERTICES, ISLANDS, 0.7, 0.01, UNDIRECTED), UNDIRECTED);
  const int64_t *labels = communities_of(graph, (sprig_communities_options){.method = method});
  for (int v = 0; v < VERTICES; v++) assert_int_equal(labels[v], v % ISLANDS);
}

TEST_EACH(weights_of_any_size_decide_communities, int method, method_names) {
  static const double scales[] = {1, 1e307, 1e-310};
  enum { VERTICES = 12 };
  for (int s = 0; s < by_effort(LENGTH(scales), 1); s++) {
    model_graph clique = model_edgeless(VERTICES);
    for (int u = 0; u < VERTICES; u++)
      for (int v = 0; v < u; v++) WEIGHT(clique, u, v) = scales[s] * (u % 2 == v % 2 ? 9 : 1);
    sprig_graph graph = graph_of_model(clique, DIRECTED);
    const int64_t *halves =
        communities_of(graph, (sprig_communities_options){.method = method, .weighted = true});
    const int64_t *whole = communities_of(graph, (sprig_communities_options){.method = method});
    for (int v = 0; v < VERTICES; v++) EXPECT(halves[v] == v % 2 && !whole[v], "vertex %d", v);
  }
}

TEST_EACH(extreme_resolutions_give_components_or_vertices, int method, method_names) {
  model_graph model = random_islands(30, 3, 0.5, 0, UNDIRECTED);
  sprig_graph graph = graph_of_model(model, UNDIRECTED);
  sprig_communities_options options = {.method = method, .resolution = 1e-300};
  assert_memory_equal(communities_of(graph, options), model_strong_components(model),
                      model.n * sizeof(int64_t));
  options.resolution = 1e300;
  const int64_t *alone = communities_of(graph, options);
  for (int v = 0; v < model.n; v++) assert_int_equal(alone[v], v);
}

TEST(a_seed_gives_one_result_on_any_threads) {
  edge_list list = random_edges(SHAPE_skewed);
  sprig_graph graph = graph_of(list, UNDIRECTED);
  size_t bytes = list.vertices * sizeof(int64_t);
  sprig_communities_options options = {.weighted = true, .seed = 5};
  const int64_t *first = communities_of(graph, options);
  OK(sprig_set_threads(1));
  assert_memory_equal(first, communities_of(graph, options), bytes);
  options.seed = 6;
  assert_memory_not_equal(first, communities_of(graph, options), bytes);
  OK(sprig_set_threads(0));
}

// In a large clique, a single vertex gains almost nothing by joining another.
TEST_EACH(a_clique_is_one_community, int method, method_names) {
  enum { N = 400 };
  model_graph model = model_edgeless(N);
  for (int u = 0; u < N; u++)
    for (int v = 0; v < u; v++) WEIGHT(model, u, v) = 1;
  const int64_t *labels = communities_of(graph_of_model(model, UNDIRECTED),
                                         (sprig_communities_options){.method = method});
  for (int v = 0; v < N; v++) assert_int_equal(labels[v], 0);
}
