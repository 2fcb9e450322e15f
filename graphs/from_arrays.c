// Makes a graph, or ratings, of the caller's arrays of ids. They are numbered as a file's are.
#include "graphs/edges.h"
#include "graphs/id_array.h"
#include "graphs/ids/numbering.h"
#include "graphs/io/entry_list.h"
#include "primitives/interchange/from_edges.h"
#include "primitives/interchange/wrap.h"

typedef struct {
  sp_id_array ends[SP_ID_ROLES];
  const double *weights;
  uint64_t count;
} edge_arrays;

// Points the arrays at copies on the host, which last as long as the scope.
static sprig_status fetch_from_device(edge_arrays *given, sp_scope *host) {
  int64_t count = (int64_t)given->count;
  for (sp_id_array *end = given->ends; end < given->ends + SP_ID_ROLES; end++) {
    sp_values ids = {(void *)end->numbers, sp_built_in(SP_UINT64), false};
    SP_TRY(sp_hold_callers_array(host, &ids, count, true, end->name));
    end->numbers = ids.data;
  }
  sp_values weights = {(void *)given->weights, sp_built_in(SP_FP64), false};
  if (weights.data) SP_TRY(sp_hold_callers_array(host, &weights, count, true, "weights"));
  given->weights = weights.data;
  return GrB_SUCCESS;
}

// Says whether the weights were kept exactly.
static bool copy_edges(const sp_triples *edges, const edge_arrays *given) {
  const uint64_t *sources = given->ends[SP_ROW].numbers, *targets = given->ends[SP_COLUMN].numbers;
  const double *weights = given->weights;
  int64_t rounded = 0;
#pragma omp parallel for num_threads(sp_threads_for(edges->count)) reduction(+ : rounded)
  for (int64_t i = 0; i < (int64_t)given->count; i++)
    rounded += !sp_triples_set(edges, i, sources[i], targets[i], weights ? weights[i] : 1);
  return rounded == 0;
}

static sprig_status copy_exactly(sp_triples *edges, const edge_arrays *given) {
  edges->count = (int64_t)given->count;
  SP_TRY(sp_triples_reserve(edges, edges->count));
  if (copy_edges(edges, given)) return GrB_SUCCESS;
  SP_TRY(sp_triples_widen(edges, edges->count));
  copy_edges(edges, given);
  return GrB_SUCCESS;
}

static sprig_status take_numbers(sprig_graph graph, sp_triples *edges, edge_arrays given,
                                 bool on_device) {
  sp_scope host = {.space = SP_HOST};
  sprig_status status =
      on_device && given.count > 0 ? fetch_from_device(&given, &host) : GrB_SUCCESS;
  if (status == GrB_SUCCESS) status = copy_exactly(edges, &given);
  sp_scope_close(&host);
  SP_TRY(status);

  graph->ids[SP_ROW].kind = graph->ids[SP_COLUMN].kind = SP_IDS_UNSIGNED;
  SP_TRY(sp_number_keys(&graph->ids[SP_ROW], edges->rows, edges->count));
  SP_TRY(sp_number_keys(&graph->ids[SP_COLUMN], edges->columns, edges->count));
  edges->row_count = graph->ids[SP_ROW].count;
  edges->column_count = graph->ids[SP_COLUMN].count;
  return sp_has_two_sides(graph) ? GrB_SUCCESS : sp_unite_sides(graph, edges, &(sp_ids){0});
}

static sprig_status take_texts(sprig_graph graph, sp_triples *edges, edge_arrays given,
                               bool on_device) {
  if (on_device) return SP_FAIL(GrB_INVALID_VALUE, "ids of text must be on the host");
  for (int end = 0; end < SP_ID_ROLES; end++)
    SP_TRY(sp_check_new_ids(given.ends[end], (int64_t)given.count));
  sp_entry_list list = {.triples = edges};
  sprig_status status = GrB_SUCCESS;
  for (uint64_t i = 0; i < given.count && status == GrB_SUCCESS; i++)
    status = sp_entry_list_add(&list, sp_span_of(given.ends[SP_ROW].texts[i]),
                               sp_span_of(given.ends[SP_COLUMN].texts[i]),
                               given.weights ? given.weights[i] : 1);
  sp_request request = {.options.purpose =
                            sp_has_two_sides(graph) ? SPRIG_AS_RATINGS : SPRIG_AS_GRAPH};
  if (status == GrB_SUCCESS) status = sp_entry_list_finish(&list, graph, &request);
  sp_entry_list_free(&list);
  return status;
}

// Leaves the graph without a matrix unless the ids are small enough for the back end to number.
static sprig_status build_on_back_end(sprig_graph graph, edge_arrays given,
                                      const sprig_graph_options *options) {
  sp_edge_list edges = {.ends = {given.ends[SP_ROW].numbers, given.ends[SP_COLUMN].numbers},
                        .names = {given.ends[SP_ROW].name, given.ends[SP_COLUMN].name},
                        .weights = given.weights,
                        .count = given.count,
                        .on_device = options->on_device,
                        .two_sides = sp_has_two_sides(graph),
                        .mirrored = sp_is_mirrored(graph),
                        .narrow_merge = sp_repeat_merger(options->repeat, false),
                        .wide_merge = sp_repeat_merger(options->repeat, true)};
  sp_numbered_matrix made = {0};
  sprig_status status = sp_matrix_from_edges(&made, &edges);
  graph->matrix = made.matrix;
  for (int side = 0; side < SP_ID_ROLES; side++)
    if (made.ids[side])
      graph->ids[side] =
          (sp_ids){.kind = SP_IDS_UNSIGNED, .count = made.id_counts[side], .keys = made.ids[side]};
  if (status != GrB_SUCCESS || !made.matrix) return status;
  return sp_describe_built(graph, (int64_t)given.count, (GrB_Index)made.loops);
}

static sprig_status build_by_way_of_host(sprig_graph graph, edge_arrays given,
                                         const sprig_graph_options *options) {
  sp_triples edges = {0};
  sprig_status status = given.ends[SP_ROW].texts
                            ? take_texts(graph, &edges, given, options->on_device)
                            : take_numbers(graph, &edges, given, options->on_device);
  if (status == GrB_SUCCESS) status = sp_build_graph(graph, &edges, options->repeat);
  sp_triples_free(&edges);
  return status;
}

static sprig_status make(sprig_graph *graph, sp_graph_kind kind, edge_arrays given,
                         const sprig_graph_options *options) {
  SP_REQUIRE(graph);
  SP_TRY(sp_check_id_array(given.ends[SP_ROW], given.count));
  SP_TRY(sp_check_id_array(given.ends[SP_COLUMN], given.count));
  SP_TRY(sp_check_graph_options(options));
  sprig_graph made;
  SP_TRY(sp_graph_new(&made));
  made->kind = kind;
  sprig_status status =
      given.ends[SP_ROW].texts ? GrB_SUCCESS : build_on_back_end(made, given, options);
  if (status == GrB_SUCCESS && !made->matrix) status = build_by_way_of_host(made, given, options);
  return sp_graph_publish(graph, made, status);
}

static sprig_status make_graph(sprig_graph *graph, edge_arrays given,
                               const sprig_graph_options *options) {
  static const sprig_graph_options defaults;
  if (!options) options = &defaults;
  sp_graph_kind kind = options->sides == SPRIG_SIDES_TWO ? SP_BIPARTITE
                       : options->undirected             ? SP_UNDIRECTED
                                                         : SP_DIRECTED;
  return make(graph, kind, given, options);
}

static sprig_status make_ratings(sprig_graph *graph, edge_arrays given,
                                 const sprig_ratings_options *options) {
  sprig_ratings_options asked = options ? *options : (sprig_ratings_options){0};
  SP_TRY(sp_check_reserved(asked.reserved, SP_LENGTH(asked.reserved)));
  sprig_graph_options as_graph = {.repeat = asked.repeat, .on_device = asked.on_device};
  return make(graph, SP_RATINGS, given, &as_graph);
}

sprig_status sprig_graph_from_edges(sprig_graph *graph, const uint64_t *sources,
                                    const uint64_t *targets, const double *weights, uint64_t count,
                                    const sprig_graph_options *options) {
  edge_arrays given = {{SP_NUMBERS(sources), SP_NUMBERS(targets)}, weights, count};
  return make_graph(graph, given, options);
}

sprig_status sprig_graph_from_text_edges(sprig_graph *graph, const char *const *sources,
                                         const char *const *targets, const double *weights,
                                         uint64_t count, const sprig_graph_options *options) {
  edge_arrays given = {{SP_TEXTS(sources), SP_TEXTS(targets)}, weights, count};
  return make_graph(graph, given, options);
}

sprig_status sprig_graph_from_ratings(sprig_graph *graph, const uint64_t *users,
                                      const uint64_t *items, const double *ratings, uint64_t count,
                                      const sprig_ratings_options *options) {
  edge_arrays given = {{SP_NUMBERS(users), SP_NUMBERS(items)}, ratings, count};
  return make_ratings(graph, given, options);
}

sprig_status sprig_graph_from_text_ratings(sprig_graph *graph, const char *const *users,
                                           const char *const *items, const double *ratings,
                                           uint64_t count, const sprig_ratings_options *options) {
  edge_arrays given = {{SP_TEXTS(users), SP_TEXTS(items)}, ratings, count};
  return make_ratings(graph, given, options);
}
