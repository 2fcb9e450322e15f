// Each allocation of each collective call fails in turn, on whichever rank makes it. Ranks take
// turns as threads here, so the order of the allocations is the same in every attempt. On
// the GPU only some fail.
#include "tests/library/harness/faults.h"
#include "lib/comm/simulated_transport.h"
#include "primitives/distributed/collective.h"
#include "tests/library/apps/algorithms/traversal/graphs.h"
#include "tests/library/harness/samples.h"

enum { RANKS = 2, ROWS = 40, VERTICES = RANKS * ROWS };

// clang-format off
#define FOR_CALLS(X)                                                                               \
  X(divide) X(assemble) X(transpose) X(gather) X(mxv) X(vxm) X(mxm) X(spmm) X(sddmm) X(reduce)    \
  X(graph) X(project) X(blocks) X(pagerank) X(bfs) X(sssp) X(components) \
  X(labels) X(selected)
// clang-format on
#define AS_CODE(name) CALL_##name,
#define AS_TEXT(name) #name,
typedef enum { FOR_CALLS(AS_CODE) } call;
static const char *const call_names[] = {FOR_CALLS(AS_TEXT)};

typedef struct {
  GrB_Matrix part, share, dense, C, narrow;
  GrB_Vector u, w;
  GrB_Scalar total;
  sprig_status status;
} rank_state;

typedef struct {
  call which;
  sprig_graph whole;
  GrB_Matrix ratings;
  rank_state ranks[RANKS];
} attempt;

// What a call makes, of which nothing may be set after a failure.
typedef struct {
  GrB_Matrix matrix, second;
  GrB_Vector vector, parents;
  sprig_graph graph;
} outputs;

static sprig_status take_block(outputs *made, GrB_Matrix ratings, sprig_project_options options) {
  sprig_projection projection = NULL;
  GrB_Index first_row;
  uint64_t pairs;
  sprig_status status = sprig_projection_new(&projection, ratings, &options);
  if (status == GrB_SUCCESS) status = sprig_projection_count(&pairs, projection);
  if (status == GrB_SUCCESS)
    status = sprig_projection_next(&made->matrix, &made->second, &first_row, projection);
  sprig_projection_free(&projection);
  return status;
}

// The selection gets its halos only when the components need them.
static sprig_status join_selected(GrB_Vector *labels, sprig_graph graph) {
  GrB_Matrix A, lower = NULL;
  GrB_Vector found = NULL;
  SP_TRY(sprig_algorithm_begin(graph));
  sprig_status status = sprig_graph_adjacency(&A, graph, 0);
  if (status == GrB_SUCCESS) status = GrB_Matrix_new(&lower, GrB_FP64, VERTICES, VERTICES);
  if (status == GrB_SUCCESS) status = GrB_select(lower, NULL, NULL, GrB_TRIL, A, 5, NULL);
  if (status == GrB_SUCCESS) status = sprig_union_find(&found, lower);
  GrB_free(&lower);
  return sp_hand_over(labels, found, sprig_algorithm_end(graph, status));
}

static sprig_status make_call(outputs *made, const attempt *a, sprig_graph graph, sprig_comm comm) {
  static const GrB_Index chosen[] = {3, VERTICES - 1};
  const rank_state *own = &a->ranks[sp_comm_rank(comm)];
  GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_FP64;
  sprig_divide_options by_products = {.by = SPRIG_BY_PRODUCTS};
  sprig_project_options cosine = {.weight = SPRIG_WEIGHT_COSINE, .comm = comm};
  sprig_pagerank_options walk = {
      .weighted = true, .iterations = 1, .personalize = chosen, .personalize_count = 2};
  switch (a->which) {
  case CALL_divide: return sprig_divide(&made->matrix, NULL, own->share, &by_products, comm);
  case CALL_assemble:
    return sprig_assemble(&made->matrix, NULL, own->part, GrB_PLUS_FP64, &by_products, comm);
  case CALL_transpose: return sprig_divided_transpose(&made->matrix, NULL, own->share, NULL, comm);
  case CALL_gather: return sprig_gather_vector(&made->vector, own->u, comm);
  case CALL_mxv:
    return sprig_divided_mxv(own->w, NULL, GrB_PLUS_FP64, semiring, own->share, own->u, NULL, comm);
  case CALL_vxm:
    return sprig_divided_vxm(own->w, own->u, NULL, semiring, own->u, own->share, NULL, comm);
  case CALL_mxm:
    return sprig_divided_mxm(own->C, NULL, NULL, semiring, own->share, own->share, NULL, comm);
  case CALL_spmm: return sprig_divided_spmm(own->narrow, own->share, own->dense, NULL, comm);
  case CALL_sddmm:
    return sprig_divided_sddmm(own->C, own->share, own->dense, own->dense,
                               &(sprig_sddmm_options){.transpose_b = true}, comm);
  case CALL_reduce:
    return sprig_divided_reduce_matrix(own->total, GrB_MAX_MONOID_FP64, own->share, comm);
  case CALL_graph: return sprig_graph_divide(&made->graph, a->whole, NULL, comm);
  case CALL_project: return sprig_project(&made->matrix, &made->second, a->ratings, &cosine);
  case CALL_blocks: return take_block(made, a->ratings, cosine);
  case CALL_pagerank: return sprig_pagerank(&made->vector, NULL, graph, &walk);
  case CALL_bfs: return sprig_bfs(&made->vector, &made->parents, graph, 0, NULL);
  case CALL_sssp: return sprig_sssp(&made->vector, graph, 0, NULL);
  case CALL_labels:
    return sprig_propagate_labels(&made->vector, graph,
                                  &(sprig_propagation_options){.iterations = 1});
  case CALL_selected: return join_selected(&made->vector, graph);
  default: return sprig_components(&made->vector, graph, NULL);
  }
}

static sp_status play(sprig_comm comm, void *context) {
  attempt *a = context;
  sprig_graph graph = NULL;
  outputs made = {0};
  if (a->which >= CALL_pagerank) SP_TRY(sprig_graph_divide(&graph, a->whole, NULL, comm));
  SP_TRY(sp_agree(comm, SP_OK, NULL, NULL, 0));
  if (sp_comm_rank(comm) == 0) set_fault();
  sprig_status status = a->ranks[sp_comm_rank(comm)].status = make_call(&made, a, graph, comm);
  if (status != GrB_SUCCESS && memcmp(&made, &(outputs){0}, sizeof made) != 0)
    status = SP_FAIL(GrB_PANIC, "a failure set an output");
  GrB_free(&made.matrix);
  GrB_free(&made.second);
  GrB_free(&made.vector);
  GrB_free(&made.parents);
  sprig_graph_free(&made.graph);
  sprig_graph_free(&graph);
  SP_TRY(sp_agree(comm, SP_OK, NULL, NULL, 0)); // The communicator must still work.
  return status;
}

static void attempt_call(int which) {
  describe_case("%s", call_names[which]);
  model_sparse *edges = sparse_new(TYPE_FP64, VERTICES, VERTICES);
  for (int v = 1; v < VERTICES; v++) sparse_add(edges, v % 7 ? 0 : 1, v, 0x1p50 * v);
  attempt a = {.which = which,
               .whole = graph_of("two stars", edges, (graph_style){DIRECTED, VARIED}).graph,
               .ratings = upload(random_matrix(TYPE_FP32, 12, 9, 0.4)).matrix};
  model_matrix *old = fill(model_new_vector(TYPE_FP64, ROWS), 0.8, SMALL);
  for (rank_state *r = a.ranks; r < a.ranks + RANKS; r++)
    *r = (rank_state){.part = upload(random_matrix(TYPE_FP64, 9, 9, 0.3)).matrix,
                      .share = upload(random_matrix(TYPE_FP64, ROWS, VERTICES, 0.05)).matrix,
                      .dense = upload(random_matrix(TYPE_FP64, ROWS, 3, 1)).matrix,
                      .narrow = new_matrix(GrB_FP64, ROWS, 3),
                      .C = new_matrix(GrB_FP64, ROWS, VERTICES),
                      .u = upload(old).vector,
                      .w = upload(old).vector,
                      .total = new_scalar(GrB_FP64)};
  if (!ran_out(sp_simulate_ranks(RANKS, play, &a))) return;
  for (const rank_state *r = a.ranks; r < a.ranks + RANKS; r++) {
    EXPECT_STATUS(GrB_OUT_OF_MEMORY, r->status);
    expect_vector(r->w, old);
    EXPECT(entries_of(r->C) + entries_of(r->narrow) == 0, "a failure wrote the product");
    expect_empty_scalar(r->total);
  }
}

TEST_EACH(no_memory_on_one_rank_fails_all, int which, call_names) {
  // An attempt waits for the GPU hundreds of times, which is slow where suites share it.
  fail_allocations_apart(attempt_call, which, testing_cuda() ? 11 : 1);
}

enum { GRID_RANKS = 4 };
typedef enum { GRID_DIVIDE, GRID_PAGERANK, GRID_BFS, GRID_SSSP, LOCAL_BFS, LOCAL_SSSP } layout_call;
static const char *const layout_call_names[] = {"grid_divide", "grid_pagerank", "grid_bfs",
                                                "grid_sssp",   "local_bfs",     "local_sssp"};

typedef struct {
  layout_call which;
  sprig_graph whole;
  sprig_status statuses[GRID_RANKS];
} layout_attempt;

static sp_status play_on_layout(sprig_comm comm, void *context) {
  layout_attempt *a = context;
  sprig_divide_options how = {.layout =
                                  a->which < LOCAL_BFS ? SPRIG_LAYOUT_GRID : SPRIG_LAYOUT_ROWS};
  sprig_pagerank_options walk = {.weighted = true, .iterations = 1};
  sprig_graph graph = NULL;
  GrB_Vector result = NULL;
  if (a->which != GRID_DIVIDE) SP_TRY(sprig_graph_divide(&graph, a->whole, &how, comm));
  SP_TRY(sp_agree(comm, SP_OK, NULL, NULL, 0));
  if (sp_comm_rank(comm) == 0) set_fault();
  sprig_status status = a->statuses[sp_comm_rank(comm)] =
      a->which == GRID_DIVIDE     ? sprig_graph_divide(&graph, a->whole, &how, comm)
      : a->which == GRID_PAGERANK ? sprig_pagerank(&result, NULL, graph, &walk)
      : a->which == GRID_BFS || a->which == LOCAL_BFS ? sprig_bfs(&result, NULL, graph, 0, NULL)
                                                      : sprig_sssp(&result, graph, 0, NULL);
  GrB_free(&result);
  sprig_graph_free(&graph);
  SP_TRY(sp_agree(comm, SP_OK, NULL, NULL, 0));
  return status;
}

static void attempt_on_layout(int which) {
  describe_case("%s", layout_call_names[which]);
  graph_style style = {UNDIRECTED, VARIED};
  layout_attempt a = {
      .which = which,
      .whole = (which < LOCAL_BFS ? star_graph(12, style) : path_graph(40, style)).graph};
  if (!ran_out(sp_simulate_ranks(GRID_RANKS, play_on_layout, &a))) return;
  for (int r = 0; r < GRID_RANKS; r++) EXPECT_STATUS(GrB_OUT_OF_MEMORY, a.statuses[r]);
}

TEST_EACH(no_memory_on_a_grid_or_in_a_local_search_fails_all, int which, layout_call_names) {
  fail_allocations_apart(attempt_on_layout, which, testing_cuda() ? 97 : 3);
}
