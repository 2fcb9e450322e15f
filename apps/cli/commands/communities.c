// sprig communities and modularity.
#include <inttypes.h>

#include "apps/cli/commands.h"
#include "apps/cli/commands/vertex_command.h"
#include "apps/cli/commands/vertex_file.h"
#include "apps/cli/output/svg.h"
#include "apps/cli/output/table.h"
#include "apps/cli/picture/picture.h"

static sprig_status check_resolution(const sp_community_options *options) {
  if (!options->has_resolution || options->modularity.resolution > 0) return GrB_SUCCESS;
  return SP_FAIL(SP_BAD_USAGE, "--resolution must be above 0, not %g",
                 options->modularity.resolution);
}

static sprig_status check_method(const sp_community_options *options) {
  if (options->method != SP_PROPAGATION && options->propagation.iterations)
    return SP_FAIL(SP_BAD_USAGE, "--iterations needs --method propagation");
  bool is_tuned = options->modularity.weighted || options->has_resolution || options->has_seed;
  if (options->method == SP_PROPAGATION && is_tuned)
    return SP_FAIL(SP_BAD_USAGE,
                   "--method propagation takes no --weighted, --resolution or --seed");
  return check_resolution(options);
}

static sprig_status score(double *modularity, sp_run *run, GrB_Vector labels) {
  SP_TRY(sprig_modularity(modularity, run->graph, labels, &run->options.communities.modularity));
  sp_report_real(run, "modularity", *modularity);
  return GrB_SUCCESS;
}

// The other ranks do not summarise, so they take part in scoring here.
static sprig_status propagate(GrB_Vector *communities, sp_run *run) {
  const sp_community_options *options = &run->options.communities;
  SP_TRY(sprig_propagate_labels(communities, run->graph, &options->propagation));
  if (!sp_follows(&run->ranks)) return GrB_SUCCESS;
  return sprig_modularity(&(double){0}, run->graph, *communities, &options->modularity);
}

static sprig_status find_communities(GrB_Vector *communities, sp_run *run) {
  const sp_community_options *options = &run->options.communities;
  if (options->method == SP_PROPAGATION) return propagate(communities, run);
  sp_tell_weights(run, options->modularity.weighted);
  sprig_communities_options asked = {.method = options->method == SP_LOUVAIN ? SPRIG_LOUVAIN
                                                                             : SPRIG_LEIDEN,
                                     .weighted = options->modularity.weighted,
                                     .resolution = options->modularity.resolution,
                                     .seed = options->seed};
  return sprig_communities(communities, run->graph, &asked);
}

static sprig_status summarise(sp_run *run, GrB_Vector communities) {
  double modularity;
  SP_TRY(score(&modularity, run, communities));
  SP_TRY(sp_tell_groups(run, communities, "community", "communities"));
  sp_note("  The modularity is %.4f.", modularity);
  if (run->options.plot) SP_TRY(sp_plot_communities(run, communities, modularity));
  return GrB_SUCCESS;
}

sprig_status sp_communities_command(sp_run *run) {
  const sp_community_options *options = &run->options.communities;
  bool weighted = options->modularity.weighted;
  SP_TRY(check_method(options));
  SP_TRY(sp_check_plot_name(run->options.plot));
  if (run->ranks.comm && (options->method != SP_PROPAGATION || run->options.plot))
    return SP_FAIL(SP_BAD_USAGE, "only --method propagation, without --plot, can divide its work "
                                 "among ranks; run it on one, with --gpus 1");
  const sp_vertex_command command = {
      .activity = "Grouping",
      .weights = weighted ? SPRIG_WEIGHTS_FINITE_NONNEGATIVE : SPRIG_WEIGHTS_ANY,
      .uses = (weighted ? SPRIG_USES_WEIGHTS : 0) |
              (options->method == SP_PROPAGATION ? SPRIG_USES_DIRECTION : 0),
      .columns = {{"community", .holds_vertices = true}},
      .compute = find_communities,
      .summarise = summarise,
  };
  return sp_run_vertex_command(run, &command);
}

static sprig_status refuse_label(const sp_run *run, GrB_Index vertex, const char *fault) {
  char id[SPRIG_ID_CAPACITY];
  SP_TRY(sprig_graph_vertex_id(id, sizeof id, run->graph, vertex));
  return SP_FAIL(SPRIG_BAD_FILE, "--labels: the vertex '%s' has %s", id, fault);
}

static sprig_status read_labels(GrB_Vector *labels, sprig_entries *rows, sp_run *run) {
  GrB_Index vertices = sp_shape_of(run->graph).vertices, label;
  SP_TRY(sp_read_vertex_file(rows, run, "--labels", false));
  SP_TRY(GrB_Vector_new(labels, GrB_UINT64, vertices));
  SP_TRY(GrB_Vector_build(*labels, rows->rows, rows->columns, rows->count, GrB_FIRST_UINT64));
  for (uint64_t r = 0; r < rows->count; r++) {
    SP_TRY(GrB_Vector_extractElement(&label, *labels, rows->rows[r]));
    if (label != rows->columns[r]) return refuse_label(run, rows->rows[r], "two labels");
  }
  for (GrB_Index v = 0; v < vertices; v++)
    if (GrB_Vector_extractElement(&label, *labels, v) == GrB_NO_VALUE)
      return refuse_label(run, v, "no label");
  return GrB_SUCCESS;
}

static sprig_status score_file(GrB_Vector *labels, sprig_entries *rows, sp_run *run) {
  bool weighted = run->options.communities.modularity.weighted;
  double modularity;
  SP_TRY(sp_read_input(run, SPRIG_AS_GRAPH,
                       weighted ? SPRIG_WEIGHTS_FINITE_NONNEGATIVE : SPRIG_WEIGHTS_ANY,
                       weighted ? SPRIG_USES_WEIGHTS : 0));
  sp_tell_weights(run, weighted);
  SP_TRY(read_labels(labels, rows, run));
  SP_TRY(score(&modularity, run, *labels));
  return sp_send_real(run, "modularity", modularity);
}

sprig_status sp_modularity_command(sp_run *run) {
  if (!run->options.vertex_file)
    return SP_FAIL(SP_BAD_USAGE, "modularity needs a table of vertex and label: --labels FILE");
  SP_TRY(check_resolution(&run->options.communities));
  SP_TRY(sp_require_plain_table(run, "a modularity"));
  GrB_Vector labels = NULL;
  sprig_entries rows = {0};
  sprig_status status = score_file(&labels, &rows, run);
  GrB_free(&labels);
  sprig_entries_free(&rows);
  return status;
}
