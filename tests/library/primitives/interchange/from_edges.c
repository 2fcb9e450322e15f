// Small ids are numbered by the back end, and large ones on the host. Both give the same graph.
#include <math.h>

#include "graphs/graph.h"
#include "kernels/runtime/device.h"
#include "lib/objects/container.h"
#include "tests/library/harness/faults.h"
#include "tests/library/harness/objects.h"
#include "tests/library/harness/suite.h"

enum { DIRECTED, UNDIRECTED, BIPARTITE, RATINGS };
static const char *const kinds[] = {"directed", "undirected", "bipartite", "ratings"};
static const char *const spaces[] = {"host", "device"};

enum { MOST_EDGES = 3000 };
static const uint64_t LARGE = UINT64_C(1) << 63;

typedef struct {
  uint64_t ends[2][MOST_EDGES];
  double weights[MOST_EDGES];
} arrays;

typedef struct {
  int kind, count;
  bool weighted, on_device;
  sprig_repeat repeat;
} recipe;

static sprig_status make(sprig_graph *graph, const arrays *edges, recipe r) {
  const double *weights = r.weighted ? edges->weights : NULL;
  if (r.kind == RATINGS)
    return sprig_graph_from_ratings(
        graph, edges->ends[0], edges->ends[1], weights, r.count,
        &(sprig_ratings_options){.repeat = r.repeat, .on_device = r.on_device});
  sprig_graph_options options = {.undirected = r.kind == UNDIRECTED,
                                 .sides = r.kind == BIPARTITE ? SPRIG_SIDES_TWO : SPRIG_SIDES_ONE,
                                 .repeat = r.repeat,
                                 .on_device = r.on_device};
  return sprig_graph_from_edges(graph, edges->ends[0], edges->ends[1], weights, r.count, &options);
}

static void free_on_device(void *memory) {
  sp_deallocate(memory, SP_DEVICE, sizeof(arrays));
}

static sprig_graph graph_of(const arrays *edges, recipe r) {
  if (r.on_device) {
    void *copy;
    OK(sp_device_start());
    OK(sp_allocate(&copy, SP_DEVICE, sizeof *edges));
    clean_up_later(free_on_device, copy);
    OK(sp_device_copy(copy, SP_DEVICE, edges, sizeof *edges));
    edges = copy;
  }
  sprig_graph graph;
  OK(make(&graph, edges, r));
  return keep_graph(graph);
}

// The ids may leave gaps or none, and at most one weight is too fine or too large for FP32.
static arrays *random_edges(int count) {
  static const int ranges[] = {1, 3, 20, 1000};
  static const double odd_weights[] = {1, 0.1, 0.7, 1e300, 1e-300, NAN, INFINITY};
  arrays *edges = scratch(1, sizeof *edges);
  for (int end = 0; end < 2; end++) {
    int range = RANDOM_ITEM(ranges), first = random_below(2);
    for (int i = 0; i < count; i++) edges->ends[end][i] = first + random_below(range);
  }
  int spread = random_below(4) ? 40 : 1;
  for (int i = 0; i < count; i++) edges->weights[i] = 1 - (double)random_below(spread) / 4;
  for (int i = 0; i < 2; i++)
    edges->weights[random_below(count)] = i ? RANDOM_ITEM(odd_weights) : random_below(4) ? 1 : NAN;
  return edges;
}

static void expect_same_matrix(GrB_Matrix A, GrB_Matrix B) {
  const sp_container *a = &A->container, *b = &B->container;
  assert_int_equal(a->type.code, b->type.code);
  assert_int_equal(a->nrows, b->nrows);
  assert_int_equal(a->ncols, b->ncols);
  assert_int_equal(a->symmetric, b->symmetric);
  assert_int_equal(a->loopless, b->loopless);
  assert_int_equal(a->bipartite, b->bipartite);
  GrB_Index count = entries_of(B);
  assert_int_equal(entries_of(A), count);
  GrB_Index *places[2];
  double *values[2];
  for (int m = 0; m < 2; m++) {
    places[m] = scratch(2 * count, sizeof(GrB_Index));
    values[m] = scratch(count, sizeof(double));
    OK(GrB_Matrix_extractTuples_FP64(places[m], places[m] + count, values[m], &count, m ? B : A));
  }
  assert_memory_equal(places[0], places[1], 2 * count * sizeof(GrB_Index));
  assert_memory_equal(values[0], values[1], count * sizeof(double));
}

TEST_EACH_PAIR(small_and_large_ids_give_the_same_graph, int kind, kinds, int on_device, spaces) {
  static const int counts[] = {1, 2, 30, 400, MOST_EDGES};
  if (on_device) skip_without_gpu();
  REPEAT (round, 100) {
    describe_case("round %d", round);
    recipe r = {kind, RANDOM_ITEM(counts), random_below(4) > 0, on_device,
                (sprig_repeat)random_below(SPRIG_REPEAT_HEAVIEST + 1)};
    arrays *edges = random_edges(r.count);
    sprig_graph small = graph_of(edges, r);
    for (int i = 0; i < r.count; i++) edges->ends[0][i] += LARGE, edges->ends[1][i] += LARGE;
    sprig_graph large = graph_of(edges, r);

    expect_same_matrix(small->matrix, large->matrix);
    assert_int_equal(small->edges, large->edges);
    assert_int_equal(small->reading.tally.repeats, large->reading.tally.repeats);
    for (int side = 0; side < SP_ID_ROLES; side++) {
      const sp_ids *ids = &small->ids[side], *expected = &large->ids[side];
      assert_int_equal(ids->kind, expected->kind);
      assert_int_equal(ids->count, expected->count);
      for (int64_t i = 0; i < ids->count; i++)
        assert_int_equal(ids->keys[i] + LARGE, expected->keys[i]);
    }
  }
}

static void attempt(int kind) {
  static const arrays edges = {{{7, 2, 9, 9}, {2, 7, 9, 4}}, {1, 0.1, 2, 3}};
  sprig_graph graph = NULL;
  if (RUNS_OUT(make(&graph, &edges, (recipe){.kind = kind, .count = 4, .weighted = true})))
    assert_null(graph);
  else
    assert_int_equal(graph->edges, kind == UNDIRECTED ? 3 : 4);
  OK(sprig_graph_free(&graph));
}

TEST_EACH(small_ids_that_run_out_of_memory_make_no_graph, int kind, kinds) {
  fail_each_allocation(attempt, kind);
}

// What apply makes of a graph without loops is known to have none, until it changes.
TEST(a_loop_that_comes_later_is_still_dropped) {
  sprig_graph graph;
  GrB_Matrix A, C = new_matrix(GrB_FP64, 3, 3), kept = new_matrix(GrB_FP64, 3, 3);
  OK(sprig_graph_from_edges(&graph, (uint64_t[]){0, 1}, (uint64_t[]){1, 2}, NULL, 2,
                            &(sprig_graph_options){.undirected = true}));
  OK(sprig_graph_matrix(&A, keep_graph(graph)));
  for (int accumulates = 0; accumulates < 2; accumulates++) {
    OK(GrB_apply(C, NULL, NULL, GrB_AINV_FP64, A, NULL));
    assert_true(C->container.loopless);
    OK(GrB_Matrix_setElement(C, 5.0, 1, 1));
    if (accumulates) OK(GrB_apply(C, NULL, GrB_PLUS_FP64, GrB_AINV_FP64, A, NULL));
    OK(GrB_select(kept, NULL, NULL, GrB_OFFDIAG, C, (int64_t)0, NULL));
    assert_int_equal(entries_of(kept), 4);
  }
}
