// sprig bfs and sprig sssp.
#include <inttypes.h>

#include "apps/cli/commands.h"
#include "apps/cli/commands/source_command.h"

static sprig_status find_end(GrB_Index *vertex, const sp_run *run, const char *option,
                             const char *id) {
  sprig_status status = sprig_graph_find_vertex(vertex, run->graph, id);
  if (status != GrB_SUCCESS) sp_explain("%s: %s", option, sprig_last_error());
  return status;
}

static sprig_status find_target(GrB_Index *target, bool *has_target, const sp_run *run) {
  *has_target = run->options.target != NULL;
  return *has_target ? find_end(target, run, "--target", run->options.target) : GrB_SUCCESS;
}

static sprig_status tell_reach(sp_run *run, GrB_Vector distances) {
  GrB_Index vertices, reached;
  double farthest;
  SP_TRY(GrB_Vector_size(&vertices, distances));
  SP_TRY(GrB_Vector_nvals(&reached, distances));
  SP_TRY(GrB_Vector_reduce_FP64(&farthest, NULL, GrB_MAX_MONOID_FP64, distances, NULL));
  sp_report_count(run, "reached", reached);
  sp_report_real(run, "farthest", farthest);
  sp_note("Reached %" PRIu64 " of %" PRIu64 " %s, the farthest at %.15g.", reached, vertices,
          sp_vertices_word((int64_t)vertices), farthest);
  return GrB_SUCCESS;
}

static sprig_status tell_distance(sp_run *run, GrB_Vector distances) {
  GrB_Index target;
  double distance;
  SP_TRY(find_end(&target, run, "--target", run->options.target));
  sprig_status status = GrB_Vector_extractElement_FP64(&distance, distances, target);
  if (status == GrB_NO_VALUE) {
    bool is_limited = run->options.bfs.has_max_depth || run->options.sssp.has_max_distance;
    sp_warn("no path%s leads to the target", is_limited ? " within the limit" : "");
    return GrB_SUCCESS;
  }
  SP_TRY(status);
  sp_report_real(run, "distance", distance);
  sp_note("Reached the target at %.15g.", distance);
  return GrB_SUCCESS;
}

// Follows the parents back from the target, if it was reached, and turns that list round.
static sprig_status trace_path(sp_rows *path, sp_run *run, const GrB_Vector *columns) {
  GrB_Index vertex, parent, reached;
  SP_TRY(find_end(&parent, run, "--target", run->options.target));
  SP_TRY(GrB_Vector_nvals(&reached, columns[1]));
  path->vertices = sp_malloc(reached, sizeof *path->vertices);
  if (!path->vertices) return GrB_OUT_OF_MEMORY;
  do {
    vertex = parent;
    sprig_status status = GrB_Vector_extractElement_UINT64(&parent, columns[1], vertex);
    if (status != GrB_SUCCESS) return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
    path->vertices[reached - ++path->count] = vertex;
  } while (parent != vertex);
  memmove(path->vertices, path->vertices + reached - path->count, path->count * sizeof vertex);
  return GrB_SUCCESS;
}

static sprig_status run_search(sp_run *run, const char *name, sp_vertex_command each,
                               sprig_status (*from_many)(sp_source_batch *, sp_run *)) {
  const sp_options *options = &run->options;
  if (options->source && options->vertex_file)
    return SP_FAIL(SP_BAD_USAGE, "--source and --sources cannot both be meant");
  if (!options->source && !options->vertex_file)
    return SP_FAIL(SP_BAD_USAGE, "%s needs a vertex to start from: --source ID, or --sources FILE",
                   name);
  each.activity = "Searching";
  each.summarise = options->target ? tell_distance : tell_reach;
  each.choose = options->target ? trace_path : NULL;
  if (options->source) return sp_run_vertex_command(run, &each);
  return sp_run_source_command(run, &(sp_source_command){&each, "--sources", .compute = from_many});
}

static sprig_status search(GrB_Vector *columns, sp_run *run) {
  GrB_Index source;
  sprig_bfs_options asked = run->options.bfs;
  SP_TRY(find_end(&source, run, "--source", run->options.source));
  SP_TRY(find_target(&asked.target, &asked.has_target, run));
  return sprig_bfs(&columns[0], &columns[1], run->graph, source, &asked);
}

static sprig_status search_many(sp_source_batch *batch, sp_run *run) {
  sprig_bfs_options asked = run->options.bfs;
  SP_TRY(find_target(&asked.target, &asked.has_target, run));
  return sprig_bfs_many(batch->columns[0], batch->columns[1], run->graph,
                        batch->seeds->vertices + batch->first, batch->count, &asked);
}

sprig_status sp_bfs_command(sp_run *run) {
  const sp_vertex_command command = {
      .uses = SPRIG_USES_DIRECTION,
      .columns = {{.name = "level"}, {"parent", .holds_vertices = true}},
      .compute = search,
  };
  return run_search(run, "bfs", command, search_many);
}

static bool needs_parents(const sp_options *options) {
  return options->parents || options->target;
}

static sprig_status measure(GrB_Vector *columns, sp_run *run) {
  GrB_Index source;
  sprig_sssp_options asked = run->options.sssp;
  SP_TRY(find_end(&source, run, "--source", run->options.source));
  SP_TRY(find_target(&asked.target, &asked.has_target, run));
  if (!needs_parents(&run->options)) return sprig_sssp(&columns[0], run->graph, source, &asked);
  return sprig_sssp_tree(&columns[0], &columns[1], run->graph, source, &asked);
}

static sprig_status measure_many(sp_source_batch *batch, sp_run *run) {
  sprig_sssp_options asked = run->options.sssp;
  SP_TRY(find_target(&asked.target, &asked.has_target, run));
  return sprig_sssp_many(batch->columns[0], needs_parents(&run->options) ? batch->columns[1] : NULL,
                         run->graph, batch->seeds->vertices + batch->first, batch->count, &asked);
}

sprig_status sp_check_sssp_options(const sp_options *options) {
  double most = options->sssp.max_distance;
  if (most >= 0) return GrB_SUCCESS;
  return SP_FAIL(SP_BAD_USAGE, "--max-distance must be at least 0, not %g", most);
}

sprig_status sp_sssp_command(sp_run *run) {
  const sp_options *options = &run->options;
  SP_TRY(sp_check_sssp_options(options));
  if (needs_parents(options) && run->ranks.comm)
    return SP_FAIL(SP_BAD_USAGE, "sssp cannot divide the work of --parents or --target among "
                                 "ranks; run it on one, with --gpus 1");
  const sp_vertex_command command = {
      .weights = SPRIG_WEIGHTS_NONNEGATIVE,
      .uses = SPRIG_USES_DIRECTION | SPRIG_USES_LENGTHS,
      .columns = {{.name = "distance"},
                  {options->parents ? "parent" : NULL, .holds_vertices = true}},
      .compute = measure,
  };
  return run_search(run, "sssp", command, measure_many);
}
