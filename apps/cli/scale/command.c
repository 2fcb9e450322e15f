// sprig scale: runs a study of sprig/study.h on each input, or draws the reports of earlier ones.
#include <errno.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <unistd.h>

#include "apps/cli/commands.h"
#include "apps/cli/output/svg.h"
#include "apps/cli/output/table.h"
#include "apps/cli/scale/apps.h"
#include "apps/cli/scale/chart.h"
#include "util/unicode.h"

enum { PARTITIONS = SPRIG_PARTITION_GRID + 1 };

typedef struct {
  int count;
  sprig_study_partition list[PARTITIONS];
} partitions;

static sprig_status parse_partitions(partitions *chosen, const char *text) {
  if (!text) text = sprig_study_partition_name(SPRIG_PARTITION_WORK);
  bool seen[PARTITIONS] = {0};
  chosen->count = 0;
  for (sp_span rest = sp_span_of(text); !sp_is_empty(rest);) {
    sp_span word = sp_take_line(&rest, ',');
    int p = 0;
    while (p < PARTITIONS && !sp_equal(word, sp_span_of(sprig_study_partition_name(p)))) p++;
    if (p == PARTITIONS)
      return SP_FAIL(SP_BAD_USAGE, "--partition takes work, rows, grid or a list of them; not '%s'",
                     sp_excerpt_of(word).text);
    if (!seen[p]) chosen->list[chosen->count++] = (sprig_study_partition)p;
    seen[p] = true;
  }
  return GrB_SUCCESS;
}

// A file that is missing is better found before the studies of those that come before it.
static sprig_status check_input(const char *input, bool weak) {
  if (sp_starts_with(sp_span_of(input), SPRIG_WORKLOAD_PREFIX)) return GrB_SUCCESS;
  if (weak)
    return SP_FAIL(SP_BAD_USAGE, "--weak grows a workload such as gen:kron-20, and not a file");
  if (strcmp(input, "-") == 0 || access(input, R_OK) == 0) return GrB_SUCCESS;
  return SP_FAIL(SPRIG_BAD_FILE, "%s: %s", input, strerror(errno));
}

static sprig_status check_options(const sp_run *run, const sp_scaled_app *app, int curves) {
  const sp_options *options = &run->options;
  SP_TRY(sp_require_plain_table(run, "a scaling study"));
  SP_TRY(sp_check_plot_name(options->plot));
  if (options->plot && curves > SP_MOST_CURVES)
    return SP_FAIL(SP_BAD_USAGE, "a plot has room for %d curves, not %d", SP_MOST_CURVES, curves);
  if (options->vertex_file || options->target)
    return SP_FAIL(SP_BAD_USAGE,
                   "scale times one whole search or ranking, so it takes no --sources, "
                   "--target or --personalize-each");
  if (options->titles || options->has_only || options->top)
    sp_warn("scale prints none of the app's rows, so it ignores options that only shape those");
  if (app->check_options) SP_TRY(app->check_options(options));
  for (int i = 0; i < options->input_count; i++)
    SP_TRY(check_input(options->inputs[i], options->scale.weak));
  return GrB_SUCCESS;
}

static sp_scaled_app app_of(const sp_run *run) {
  sp_scaled_app app = {0};
  sp_find_scaled_app(&app, run->options.command_line[2], &run->options);
  return app;
}

static sprig_status grow(sprig_graph *grown, const char *name, int ranks, void *context) {
  (void)ranks; // The name of a workload says how far it has grown.
  sp_run *run = context;
  sp_scaled_app app = app_of(run);
  sprig_graph_options asked = sp_read_options(run, app.purpose, app.weights, app.uses);
  sp_enter_phase(run, SP_READ);
  SP_TRY(sprig_graph_read(grown, name, &asked));
  sp_enter_phase(run, SP_COMPUTE);
  return GrB_SUCCESS;
}

static int show_progress(const char *activity, uint64_t done, uint64_t total, void *run) {
  (void)activity, (void)run;
  sp_show_progress("Timing", (double)done / (double)total);
  return 0;
}

static sprig_status make_study(sprig_study *study, sp_run *run) {
  const sp_options *options = &run->options;
  const sp_scale_options *given = &options->scale;
  sp_scaled_app app = app_of(run);
  sp_rank_counts counts;
  partitions chosen;
  SP_TRY(sp_parse_rank_counts(&counts, options));
  SP_TRY(parse_partitions(&chosen, given->partitions));
  if (!sp_follows(&run->ranks))
    SP_TRY(check_options(run, &app, options->input_count * chosen.count));

  sprig_study_options asked = app.study;
  asked.context = run;
  asked.ranks = counts.ranks;
  asked.rank_count = (uint64_t)counts.count;
  asked.partitions = chosen.list;
  asked.partition_count = (uint64_t)chosen.count;
  asked.repeats = given->repeats;
  asked.bandwidth = given->bandwidth;
  asked.has_bandwidth = given->has_bandwidth;
  asked.latency = given->latency;
  asked.has_latency = given->has_latency;
  asked.comm = run->ranks.comm;
  asked.grow = given->weak ? grow : NULL;
  asked.progress = show_progress;
  return sp_as_usage(sprig_study_new(study, app.name, app.function, &asked));
}

// What the report says of an input goes to its top for the first, and for several into `inputs`.
static sprig_status read_input(sp_run *run, int index, sp_json *inputs) {
  sp_scaled_app app = app_of(run);
  sp_json root = run->report.root;
  if (run->options.input_count > 1) {
    if (index == 0) *inputs = sp_json_array(root, "inputs");
    run->report.root = sp_json_object(*inputs, NULL);
  }
  sprig_graph_free(&run->graph);
  run->options.input = run->options.inputs[index];
  sprig_status status = sp_read_input(run, app.purpose, app.weights, app.uses);
  if (index == 0 && run->options.input_count > 1) sp_json_merge(root, run->report.root.value);
  run->report.root = root;
  sp_enter_phase(run, SP_COMPUTE);
  sp_show_progress("Timing", -1);
  return status;
}

static void tell_outcome(const sp_scale_options *given, sprig_study study) {
  const char *modelled_on = NULL, *unconverged = "";
  sprig_study_row row;
  for (uint64_t i = 0; sprig_study_get_row(&row, study, i) == GrB_SUCCESS; i++) {
    if (!row.measured) modelled_on = row.device;
    if (!row.agrees)
      sp_warn("the result on %d ranks differs from that on one, for %s", row.ranks, row.dataset);
    if (!row.gave_up || strcmp(row.dataset, unconverged) == 0) continue;
    unconverged = row.dataset;
    sp_warn("not converged after %" PRIu64 " iteration%s, which is what is timed on %s; raise "
            "--max-iterations or --tolerance",
            row.iterations, sp_plural((int64_t)row.iterations), row.dataset);
  }
  if (modelled_on)
    sp_note("Modelled rows are no measurements of several GPUs. Each rank's work was timed on %s, "
            "and the exchange is reckoned at %g GB/s a rank and %g us a collective.",
            modelled_on, given->has_bandwidth ? given->bandwidth : SPRIG_STUDY_BANDWIDTH,
            given->has_latency ? given->latency : SPRIG_STUDY_LATENCY);
}

static sprig_status report_study(sp_run *run, sprig_study study) {
  sp_json command = sp_json_array(run->report.root, "command");
  for (char *const *word = run->options.command_line; *word; word++)
    sp_json_text(command, NULL, *word);
  char *text;
  SP_TRY(sprig_study_report(&text, study));
  json_object *fields = json_tokener_parse(text);
  sprig_free(text);
  sp_json_merge(run->report.root, fields);
  bool is_whole = fields && !run->report.is_incomplete;
  json_object_put(fields);
  return is_whole ? GrB_SUCCESS : SP_FAIL(GrB_OUT_OF_MEMORY, "out of host memory for the report");
}

// Draws the files of --from, or else the report of this run.
static sprig_status plot(sp_run *run) {
  const sp_options *options = &run->options;
  sp_chart *chart = sp_calloc(1, sizeof *chart);
  if (!chart) return GrB_OUT_OF_MEMORY;
  bool redraws = options->scale.from;
  sprig_status status = redraws ? GrB_SUCCESS : sp_chart_add(chart, run->report.root.value, "");
  for (int i = 0; redraws && i < options->input_count && status == GrB_SUCCESS; i++)
    status = sp_chart_load(chart, options->inputs[i]);
  sp_bytes svg = {0};
  if (status == GrB_SUCCESS) sp_draw_chart(&svg, chart);
  if (status == GrB_SUCCESS) status = sp_output_send(&run->files.plot, &svg);
  sp_free(chart);
  return status;
}

static sprig_status run_study(sp_run *run, sprig_study study) {
  const sp_options *options = &run->options;
  bool follows = sp_follows(&run->ranks);
  sp_json inputs = {0};
  for (int i = 0; i < options->input_count; i++) {
    if (!follows) SP_TRY(read_input(run, i, &inputs));
    sprig_status status = sprig_study_run(study, run->graph, options->inputs[i]);
    if (status < 0 && options->input_count > 1)
      sp_explain("%s: %s", options->inputs[i], sp_last_error());
    SP_TRY(status);
  }
  if (follows) return GrB_SUCCESS;
  tell_outcome(&options->scale, study);
  if (options->report || options->plot) SP_TRY(report_study(run, study));
  if (options->plot) SP_TRY(plot(run));
  sp_begin_writing(run);
  return sprig_write_study(run->files.results, study);
}

static sprig_status redraw(sp_run *run) {
  const sp_options *options = &run->options;
  if (!options->plot)
    return SP_FAIL(SP_BAD_USAGE, "--from draws reports, so it needs --plot FILE.svg");
  if (strcmp(options->output, "-") != 0 || options->write.format)
    return SP_FAIL(SP_BAD_USAGE, "--from prints no table, so it takes no -o or --format");
  SP_TRY(sp_check_plot_name(options->plot));
  SP_TRY(plot(run));
  return sprig_writer_end(run->files.results);
}

sprig_status sp_scale_command(sp_run *run) {
  if (run->options.scale.from) return redraw(run);
  sprig_study study = NULL;
  SP_TRY(make_study(&study, run));
  sprig_status status = run_study(run, study);
  sprig_study_free(&study);
  return status;
}
