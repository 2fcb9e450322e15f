// What the algorithms send, by the communicator's own count.
#include <inttypes.h>

#include "lib/comm/laps.h"
#include "lib/comm/simulated_transport.h"
#include "tests/library/apps/algorithms/traversal/checks.h"

typedef struct {
  int ranks;
  sprig_graph whole;
  sprig_layout layout;
  sprig_status (*run)(GrB_Vector *result, sprig_graph graph, uint64_t steps);
  sp_lap laps[2];    // Of one step, and of two.
  GrB_Vector result; // Rank 0's, of the last.
} measurement;

static sprig_status take_steps(GrB_Vector *levels, sprig_graph graph, uint64_t steps) {
  sprig_bfs_options options = {.max_depth = steps, .keep_divided = true};
  return sprig_bfs(levels, NULL, graph, 0, &options);
}

static sprig_status iterate(GrB_Vector *scores, sprig_graph graph, uint64_t steps) {
  sprig_pagerank_options options = {.single_precision = true, .iterations = steps};
  return sprig_pagerank(scores, NULL, graph, &options);
}

static sprig_status iterate_long(GrB_Vector *scores, sprig_graph graph, uint64_t steps) {
  return iterate(scores, graph, 10 + steps);
}

static sprig_status search(GrB_Vector *result, sprig_graph graph, uint64_t steps) {
  return steps == 1 ? sprig_bfs(result, NULL, graph, 0, NULL) : sprig_sssp(result, graph, 0, NULL);
}

static sp_status take_laps(measurement *m, sprig_graph graph, sprig_comm comm) {
  for (int lap = 0; lap < LENGTH(m->laps); lap++) {
    GrB_Vector result;
    SP_TRY(sp_lap_begin(comm));
    SP_TRY(m->run(&result, graph, lap + 1));
    if (sp_comm_rank(comm) == 0 && lap == 1)
      m->result = result;
    else
      GrB_free(&result);
    SP_TRY(sp_lap_end(&m->laps[lap], comm));
  }
  return SP_OK;
}

static sp_status play(sprig_comm comm, void *context) {
  measurement *m = context;
  sprig_divide_options how = {.by = SPRIG_BY_ROWS, .layout = m->layout};
  sprig_graph graph;
  SP_TRY(sprig_graph_divide(&graph, m->whole, &how, comm));
  sp_status status = sp_comm_stats_start(comm);
  if (status == SP_OK) status = take_laps(m, graph, comm);
  sp_comm_stats_stop(comm);
  sprig_graph_free(&graph);
  return status;
}

static measurement measure(measurement m) {
  OK(sp_simulate_ranks(m.ranks, play, &m));
  KEEP(m.result);
  return m;
}

static void expect_second_step(measurement asked, uint64_t bytes, uint64_t collectives) {
  measurement m = measure(asked);
  uint64_t sent = m.laps[1].bytes_sent - m.laps[0].bytes_sent;
  uint64_t agreements = (uint64_t)512 * m.ranks * m.ranks;
  EXPECT(sent >= bytes && sent <= bytes + agreements, "%" PRIu64 " bytes were sent, not %" PRIu64,
         sent, bytes);
  assert_int_equal(m.laps[1].collectives - m.laps[0].collectives, collectives);
}

// Every vertex leads to the first of each rank's.
static sprig_graph hubs(int vertices, int ranks) {
  model_sparse *edges = sparse_new(TYPE_FP32, vertices, vertices);
  for (int v = 0; v < vertices; v++)
    for (int r = 0; r < ranks; r++) sparse_add(edges, v, r * (vertices / ranks), 1);
  return graph_of("hubs", edges, (graph_style){DIRECTED, ONES}).graph;
}

TEST(an_iteration_sends_only_the_values_that_other_ranks_touch) {
  enum { RANKS = 2, VERTICES = 1 << 16 };
  sprig_graph path = path_graph(VERTICES, (graph_style){UNDIRECTED, ONES}).graph;
  expect_second_step((measurement){RANKS, path, .run = iterate}, 2 * sizeof(float), 2);
  expect_second_step((measurement){RANKS, hubs(VERTICES, RANKS), .run = iterate},
                     VERTICES * sizeof(float), 2);
}

TEST(a_long_iteration_sends_its_agreements_with_its_values) {
  enum { RANKS = 4, VERTICES = 1 << 14 };
  sprig_graph graph = hubs(VERTICES, RANKS);
  expect_second_step((measurement){RANKS, graph, SPRIG_LAYOUT_ROWS, .run = iterate_long},
                     3 * sizeof(float) * VERTICES, 1);
  expect_second_step((measurement){RANKS, graph, SPRIG_LAYOUT_GRID, .run = iterate_long},
                     sizeof(float) * VERTICES, 2);
}

// A value goes to the 3 other ranks of a grid column, and not to 15.
TEST(a_grid_sends_less_and_is_chosen_where_that_pays) {
  enum { RANKS = 16, FEW = 1 << 14, MANY = 1 << 18 };
  sprig_graph few = hubs(FEW, RANKS);
  expect_second_step((measurement){RANKS, few, SPRIG_LAYOUT_GRID, .run = iterate_long},
                     3 * sizeof(float) * FEW, 2);
  expect_second_step((measurement){RANKS, few, SPRIG_LAYOUT_AUTO, .run = iterate_long},
                     15 * sizeof(float) * FEW, 1);
  if (testing_cuda() || low_effort()) return; // GPUs need ten times the graph.
  expect_second_step(
      (measurement){RANKS, hubs(MANY, RANKS), SPRIG_LAYOUT_AUTO, .run = iterate_long},
      3 * sizeof(float) * MANY, 2);
}

// Vertex 0 leads to every `stride`-th of rank 0's, and each of those to one of rank 1's.
TEST(a_level_sends_only_its_own_vertices) {
  enum { RANKS = 2, HALF = 1 << 15 };
  for (int stride = 2; stride <= 32; stride *= 16) {
    model_sparse *edges = sparse_new(TYPE_FP32, 2 * HALF, 2 * HALF);
    for (int v = 1; v < HALF; v += stride) sparse_add(edges, 0, v, 1);
    for (int v = 1; v < HALF; v++) sparse_add(edges, v, HALF + v, 1);
    sprig_graph graph = graph_of("comb", edges, (graph_style){DIRECTED, ONES}).graph;
    expect_second_step((measurement){RANKS, graph, .run = take_steps},
                       HALF / stride * sizeof(int32_t), 2);
  }
}

TEST(a_search_of_a_long_path_exchanges_only_where_it_changes_ranks) {
  enum { RANKS = 4, VERTICES = 4000, MOST_COLLECTIVES = 10 * RANKS };
  test_graph path = path_graph(VERTICES, (graph_style){UNDIRECTED, WHOLE});
  measurement m = measure((measurement){RANKS, path.graph, .run = search});
  EXPECT(m.laps[0].collectives < MOST_COLLECTIVES && m.laps[1].collectives < MOST_COLLECTIVES,
         "they take %" PRIu64 " and %" PRIu64 " collectives", m.laps[0].collectives,
         m.laps[1].collectives);
  expect_shortest_paths(m.result, NULL, &path, 0, &(sprig_sssp_options){0});
}

// The path stays on a rank for RUN vertices at a time.
TEST(a_search_goes_by_levels_if_its_path_changes_ranks_too_often) {
  enum { RANKS = 2, RUN = 8, HALF = 800 };
  model_sparse *edges = sparse_new(TYPE_FP32, 2 * HALF, 2 * HALF);
  for (int v = 0; v + 1 < 2 * HALF; v++) {
    int run_begin = v - (RUN - 1), next_run = v < HALF ? run_begin + HALF : v + 1 - HALF;
    sparse_add(edges, v, (v + 1) % RUN ? v + 1 : next_run, 1);
  }
  test_graph path = graph_of("zigzag", edges, (graph_style){DIRECTED, ONES});
  measurement m = measure((measurement){RANKS, path.graph, .run = search});
  EXPECT(m.laps[0].collectives > (uint64_t)2 * HALF, "it takes %" PRIu64 " collectives",
         m.laps[0].collectives);
  expect_shortest_paths(m.result, NULL, &path, 0, &(sprig_sssp_options){0});
}

// Above 64 ranks, their counts for each other take an exchange of their own.
TEST(many_ranks_find_the_shortest_paths) {
  test_graph graph = random_graph(400, 6, (graph_style){DIRECTED, WHOLE});
  for (sprig_layout layout = SPRIG_LAYOUT_ROWS; layout <= SPRIG_LAYOUT_GRID; layout++) {
    measurement m = measure((measurement){66, graph.graph, layout, .run = search});
    expect_shortest_paths(m.result, NULL, &graph, 0, &(sprig_sssp_options){0});
    if (testing_cuda()) break; // Each of the ranks' turns waits for the GPU.
  }
}
