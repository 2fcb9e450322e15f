// Paths, meshes and stars, on which the plain forms of these algorithms take a round for every few
// vertices. Each round reports its progress, so the reports count them.
#include "tests/library/apps/algorithms/structure/small_graphs.h"
#include "tests/library/harness/watcher.h"

static edge_list chain(int vertices, int reach) {
  edge_list list = {vertices, 0, scratch((size_t)reach * vertices + 1, sizeof(edge))};
  for (int v = 0; v < vertices; v++)
    for (int u = v + 1; u <= v + reach && u < vertices; u++)
      list.edges[list.count++] = (edge){v, u};
  return list;
}

static int64_t *all_equal(int count, int64_t value) {
  int64_t *values = scratch(count, sizeof *values);
  for (int i = 0; i < count; i++) values[i] = value;
  return values;
}

TEST(cores_of_a_path_take_few_rounds) {
  static watcher w;
  edge_list path = chain(by_effort(30000, 3000), 1);
  sprig_graph graph = graph_of(path, UNDIRECTED);
  GrB_Vector cores;
  start_watching(&w, NEVER);
  OK(sprig_cores(&cores, graph, NULL));
  stop_watching();
  expect_at_vertices(cores, all_equal(path.vertices, 1), path.vertices);
  assert_in_range(w.reports, 1, path.vertices / 10);
}

TEST_EACH(strong_components_of_a_path_and_a_cycle, way chosen, way_names) {
  choose_way(chosen);
  edge_list list = chain(by_effort(20000, 300), 1);
  GrB_Vector components;
  OK(sprig_strong_components(&components, graph_of(list, DIRECTED), NULL));
  const int64_t *labels = labels_of(components);
  for (int v = 0; v < list.vertices; v++) assert_int_equal(labels[v], v);
  list.edges[list.count++] = (edge){list.vertices - 1, 0};
  OK(sprig_strong_components(&components, graph_of(list, DIRECTED), NULL));
  expect_at_vertices(components, all_equal(list.vertices, 0), list.vertices);
}

TEST(a_band_is_one_truss) {
  edge_list band = chain(by_effort(5000, 300), 3);
  GrB_Matrix truss;
  OK(sprig_truss(&truss, graph_of(band, DIRECTED), &(sprig_truss_options){.k = 4}));
  assert_int_equal(entries_of(KEEP(truss)), band.count);
  assert_int_equal(real_sum_of(truss), 4 * band.count);
}

TEST(a_clique_is_one_truss) {
  edge_list clique = chain(by_effort(180, 20), by_effort(180, 20));
  GrB_Matrix truss;
  OK(sprig_truss(&truss, graph_of(clique, UNDIRECTED), NULL));
  assert_int_equal(real_sum_of(KEEP(truss)), clique.vertices * clique.count);
}

TEST_EACH(a_path_is_its_own_forest, way chosen, way_names) {
  static watcher w;
  choose_way(chosen);
  edge_list path = random_edges(SHAPE_shuffled_path);
  sprig_graph graph = graph_of(path, DIRECTED);
  GrB_Matrix forest;
  start_watching(&w, NEVER);
  OK(sprig_forest(&forest, graph, NULL));
  stop_watching();
  assert_int_equal(entries_of(KEEP(forest)), path.count);
  assert_in_range(w.reports, 1, (int)log2(path.vertices) + 2);
}

// The best cuts a path of n into sqrt(n) pieces, for a modularity of 1 - 2 / sqrt(n).
TEST_EACH(communities_of_a_path_and_a_star, way chosen, way_names) {
  choose_way(chosen);
  edge_list list = chain(by_effort(10000, 400), 1);
  sprig_graph graph = graph_of(list, UNDIRECTED);
  GrB_Vector communities;
  double modularity;
  OK(sprig_communities(&communities, graph, NULL));
  OK(sprig_modularity(&modularity, graph, KEEP(communities), NULL));
  EXPECT(modularity > 1 - 2.1 / sqrt(list.vertices), "the modularity is %g", modularity);
  for (int e = 0; e < list.count; e++) list.edges[e].from = 0;
  OK(sprig_communities(&communities, graph_of(list, UNDIRECTED), NULL));
  expect_at_vertices(communities, all_equal(list.vertices, 0), list.vertices);
}
