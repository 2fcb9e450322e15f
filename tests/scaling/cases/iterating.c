// Long power iterations, whose exchanges travel with their agreements and overlap their products.
#include "tests/library/apps/algorithms/traversal/checks.h"
#include "tests/scaling/cases/shares.h"

enum { VERTICES_A_RANK = 400, STEPS = 8 };

// Edges join near vertices, so few of a rank's rows read another's values.
static test_graph divided_band(sprig_layout layout, sprig_comm comm) {
  int vertices = VERTICES_A_RANK * size_of(comm);
  model_sparse *edges = sparse_new(TYPE_FP32, vertices, vertices);
  for (int v = 0; v < vertices; v++)
    for (int w = v - 2; w <= v + 2; w++)
      if (w >= 0 && w < vertices && v % 50 != 7 && w % 70 != 9)
        sparse_add(edges, v, w, 1 + random_below(9));
  test_graph band = graph_of("band", edges, (graph_style){DIRECTED, WHOLE});
  sprig_divide_options how = {.layout = layout};
  OK(sprig_graph_divide(&band.graph, rank_of(comm) == 0 ? band.graph : NULL, &how, comm));
  keep_graph(band.graph);
  return band;
}

static void expect_pagerank(const test_graph *graph, sprig_pagerank_options options) {
  GrB_Vector scores;
  sprig_convergence convergence;
  options.iterations = STEPS;
  OK(sprig_pagerank(&scores, &convergence, graph->graph, &options));
  expect_scores(KEEP(scores), convergence, graph, &options);
}

RANK_CASE(iterates_long_on_a_graph_with_locality) {
  test_graph band = divided_band(SPRIG_LAYOUT_ROWS, comm);
  expect_pagerank(&band, (sprig_pagerank_options){.weighted = true});
  if (crowded()) return;
  expect_pagerank(&band, (sprig_pagerank_options){.single_precision = true});
  band = divided_band(SPRIG_LAYOUT_GRID, comm);
  expect_pagerank(&band, (sprig_pagerank_options){0});
}

// The last rank gives no norms at the last step.
static sprig_status step_until_a_mistake(GrB_Matrix A, sprig_comm comm) {
  sprig_power power;
  sprig_power_norms norms;
  sprig_status status = sprig_power_new(&power, &norms, A, NULL);
  assert_int_equal(status, GrB_SUCCESS);
  for (int step = 1; step <= STEPS && status == GrB_SUCCESS; step++) {
    bool errs = step == STEPS && rank_of(comm) == size_of(comm) - 1;
    status = sprig_power_step(errs ? NULL : &norms, power, 0.1, 1);
  }
  sprig_power_free(&power);
  return status;
}

RANK_CASE(a_rank_that_fails_in_a_long_iteration_stops_all) {
  if (crowded()) return;
  for (sprig_layout layout = SPRIG_LAYOUT_ROWS; layout <= SPRIG_LAYOUT_GRID; layout++) {
    test_graph band = divided_band(layout, comm);
    GrB_Matrix A;
    OK(sprig_graph_adjacency(&A, band.graph, 0));
    EXPECT_STATUS(GrB_NULL_POINTER, step_until_a_mistake(A, comm));
    OK(sprig_comm_begin(comm));
    EXPECT_STATUS(GrB_NULL_POINTER, sprig_comm_end(comm, step_until_a_mistake(A, comm)));
    expect_pagerank(&band, (sprig_pagerank_options){0});
  }
}

RANK_CASE(ranks_that_step_differently_fail) {
  if (size_of(comm) != 2) return;
  test_graph band = divided_band(SPRIG_LAYOUT_ROWS, comm);
  GrB_Matrix A;
  sprig_power powers[3];
  sprig_power_norms norms;
  OK(sprig_graph_adjacency(&A, band.graph, 0));
  for (int p = 0; p < LENGTH(powers); p++) OK(sprig_power_new(&powers[p], &norms, A, NULL));
  for (int step = 0; step < STEPS; step++) OK(sprig_power_step(&norms, powers[0], 0.1, 1));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_power_step(&norms, powers[0], 0.1 * rank_of(comm), 1));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_power_step(&norms, powers[1 + rank_of(comm)], 0.1, 1));
  for (int p = 0; p < LENGTH(powers); p++) OK(sprig_power_free(&powers[p]));
}
