#include "graphs/edges.h"

#include <inttypes.h>

#include "graphs/counts.h"
#include "graphs/ids/numbering.h"
#include "primitives/fused/hints.h"

sprig_status sp_check_graph_options(const sprig_graph_options *options) {
  if ((unsigned)options->sides > SPRIG_SIDES_TWO)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_sides", (int)options->sides);
  SP_TRY(sp_check_repeat(options->repeat));
  if (options->directed && options->undirected)
    return SP_FAIL(GrB_INVALID_VALUE, "a graph cannot be both --directed and --undirected");
  if (options->directed && options->sides == SPRIG_SIDES_TWO)
    return SP_FAIL(GrB_INVALID_VALUE,
                   "a graph cannot be --directed and --bipartite, whose edges run both ways");
  return sp_check_reserved(options->reserved, SP_LENGTH(options->reserved));
}

sprig_status sp_unite_sides(sprig_graph graph, sp_triples *edges, const sp_ids *more) {
  sp_ids sources = graph->ids[SP_ROW], targets = graph->ids[SP_COLUMN];
  const sp_numbered_ids sets[] = {{&sources, edges->rows, edges->count},
                                  {&targets, edges->columns, edges->count},
                                  {.ids = more}};
  graph->ids[SP_COLUMN] = (sp_ids){0};
  sprig_status status = sp_unite_ids(&graph->ids[SP_ROW], sets, SP_LENGTH(sets));
  sp_ids_free(&sources);
  sp_ids_free(&targets);
  return status;
}

sprig_status sp_count_from_both_ends(sprig_graph graph, sp_triples *edges) {
  const sp_numbered_ids vertices = {.ids = &graph->ids[SP_ROW]};
  graph->ids[SP_COLUMN] = graph->ids[SP_ROW]; // A range owns no memory, so this copies it.
  if (!sp_is_range(vertices.ids)) SP_TRY(sp_unite_ids(&graph->ids[SP_COLUMN], &vertices, 1));
  edges->row_count = edges->column_count = graph->ids[SP_ROW].count;
  graph->reading.lacks_mirrors = true;
  return GrB_SUCCESS;
}

// Stores each edge twice, from its lower end and then from its higher, so that of repeated edges
// the same one wins in both directions. `offset` is first added to the targets.
static sprig_status run_both_ways(sp_triples *edges, bool *has_loops, GrB_Index offset,
                                  sprig_repeat repeat) {
  int64_t count = edges->count, loops = 0;
  SP_TRY(sp_triples_reserve(edges, 2 * count));
#pragma omp parallel for num_threads(sp_threads_for(count)) reduction(+ : loops)
  for (int64_t i = 0; i < count; i++) {
    int64_t u = (int64_t)edges->rows[i], v = (int64_t)(edges->columns[i] + offset);
    double weight = sp_triples_value(edges, i);
    bool counts_twice = u == v && repeat == SPRIG_REPEAT_SUM; // Both copies of a loop coincide.
    sp_triples_set(edges, i, sp_min(u, v), sp_max(u, v), weight);
    sp_triples_set(edges, count + i, sp_max(u, v), sp_min(u, v), counts_twice ? 0 : weight);
    loops += u == v;
  }
  edges->count = 2 * count;
  *has_loops = loops > 0;
  return GrB_SUCCESS;
}

static sprig_status make_square(sprig_graph graph, sp_triples *edges) {
  sp_ids *ids = graph->ids;
  if (graph->kind != SP_BIPARTITE) {
    ids[SP_ROW].count = sp_max(ids[SP_ROW].count, ids[SP_COLUMN].count);
    ids[SP_COLUMN].count = 0;
  }
  edges->row_count = edges->column_count = sp_vertex_count(graph);
  if (edges->row_count <= GrB_INDEX_MAX + 1) return GrB_SUCCESS;
  return SP_FAIL(SPRIG_BAD_FILE, "expected at most %" PRIu64 " users and items together",
                 GrB_INDEX_MAX + 1);
}

sprig_status sp_build_graph(sprig_graph graph, sp_triples *edges, sprig_repeat repeat) {
  bool bipartite = graph->kind == SP_BIPARTITE, symmetric = sp_is_mirrored(graph);
  if (bipartite && graph->reading.lacks_mirrors) SP_TRY(sp_triples_mirror(edges, 1));
  int64_t listed = edges->count, first_item = graph->ids[SP_ROW].count;
  bool has_loops = false;
  if (graph->kind != SP_RATINGS) SP_TRY(make_square(graph, edges));
  if (symmetric) SP_TRY(run_both_ways(edges, &has_loops, bipartite ? first_item : 0, repeat));
  SP_TRY(sp_triples_build(&graph->matrix, edges, repeat));

  GrB_Index loops = 0;
  if (has_loops) SP_TRY(sp_count_placed(&loops, graph, GrB_DIAG));
  return sp_describe_built(graph, listed, loops);
}

sprig_status sp_describe_built(sprig_graph graph, int64_t listed, GrB_Index loops) {
  bool symmetric = sp_is_mirrored(graph);
  GrB_Index entries;
  SP_TRY(GrB_Matrix_nvals(&entries, graph->matrix));
  graph->edges = (int64_t)(symmetric ? (entries + loops) / 2 : entries);
  graph->reading.tally.repeats = listed - graph->edges;
  if (graph->kind == SP_RATINGS) graph->edges = (int64_t)entries;
  if (!symmetric || graph->kind == SP_RATINGS) return GrB_SUCCESS;
  SP_TRY(sp_declare_symmetric(graph->matrix));
  if (loops == 0) sp_declare_loopless(graph->matrix);
  return GrB_SUCCESS;
}
