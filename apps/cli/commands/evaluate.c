// sprig evaluate: fits each model to a part of the ratings, and measures its lists against the
// rest. A model is given only the first part, so it cannot learn from the test, nor choose by it.
#include <inttypes.h>

#include "apps/cli/commands.h"
#include "apps/cli/output/svg.h"
#include "apps/cli/output/table.h"
#include "apps/cli/recommending/plot.h"
#include "apps/cli/recommending/test_rows.h"

enum { DEFAULT_TOP = 20 };

typedef struct {
  sp_run *run;
  sp_evaluation models[SP_MODELS];
  int count;
  GrB_Matrix train, test;
  sp_test_rows test_rows;
  int64_t top, measured_top; // The second is at most the number of items.
} evaluate_job;

static bool has_model(const evaluate_job *job, sprig_model model) {
  for (int m = 0; m < job->count; m++)
    if (job->models[m].options.model == model) return true;
  return false;
}

static sprig_status add_model(evaluate_job *job, sprig_model model) {
  if (has_model(job, model)) return GrB_SUCCESS;
  if (job->count > 1 && sp_has_model_settings(&job->run->options))
    return SP_FAIL(SP_BAD_USAGE, "settings are those of one model, so --model can name only one");
  return sp_settle_model(&job->models[job->count++].options, &job->run->options, model);
}

static sprig_status list_models(evaluate_job *job) {
  const sp_options *options = &job->run->options;
  const sprig_fit_options *given = &options->model.fit;
  job->models[job->count++].options = (sprig_fit_options){.model = SPRIG_MODEL_POPULAR,
                                                          .min_rating = given->min_rating,
                                                          .has_min_rating = given->has_min_rating};
  if (!options->model.names) return add_model(job, sp_implied_model(options));
  for (sp_span rest = sp_span_of(options->model.names); !sp_is_empty(rest);) {
    sprig_model model;
    SP_TRY(sp_find_model(&model, sp_trim(sp_take_line(&rest, ','))));
    SP_TRY(add_model(job, model));
  }
  // If only popular is to run, this refuses any setting, since that model takes none.
  return job->count > 1 ? GrB_SUCCESS
                        : sp_settle_model(&job->models->options, options, SPRIG_MODEL_POPULAR);
}

static sprig_status check_options(const sp_run *run) {
  const sp_options *options = &run->options;
  SP_TRY(sp_require_plain_table(run, "the measures"));
  SP_TRY(sp_check_plot_name(options->plot));
  if (options->test && options->split)
    return SP_FAIL(SP_BAD_USAGE, "--test and --split cannot both be meant");
  if (options->graph.read.time_column && (options->test || options->split == SP_SPLIT_AT_RANDOM))
    return SP_FAIL(SP_BAD_USAGE, "--time-column is only for a split by time");
  return GrB_SUCCESS;
}

static sprig_status split(evaluate_job *job, GrB_Matrix ratings) {
  sp_run *run = job->run;
  sprig_split_options how = {.seed = run->options.model.fit.seed};
  sprig_reading reading;
  SP_TRY(sprig_graph_times(&how.times, run->graph));
  SP_TRY(sprig_graph_reading(&reading, run->graph));
  if (!how.times && (run->options.split == SP_SPLIT_BY_TIME || run->options.graph.read.time_column))
    return SP_FAIL(SPRIG_BAD_FILE,
                   "%s: no times were read, which only delimited text has; name their column "
                   "with --time-column, or give --split random",
                   run->options.input);
  sp_enter_phase(run, SP_COMPUTE);
  SP_TRY(sprig_split_ratings(&job->train, &job->test, ratings, &how));
  GrB_Index held;
  SP_TRY(GrB_Matrix_nvals(&held, job->test));
  sp_report_text(run, "split", how.times ? "time" : "random");
  sp_report_count(run, "test_rows", held);
  sp_note("Held out %" PRIu64 " rating%s, %s fifth of each user's%s%s.", held,
          sp_plural((int64_t)held), how.times ? "the latest" : "a random",
          how.times            ? " by "
          : run->options.split ? ""
                               : ", since no times were read",
          how.times ? reading.time_column : "");
  return GrB_SUCCESS;
}

static sprig_status read_test_file(evaluate_job *job, GrB_Matrix ratings) {
  sp_run *run = job->run;
  sp_test_rows *rows = &job->test_rows;
  bool has_minimum = run->options.model.fit.has_min_rating;
  SP_TRY(sp_read_test_rows(rows, run, has_minimum));
  if (has_minimum) SP_TRY(sp_require_ratings(rows->graph, rows->listed.count));
  sp_report_text(run, "split", "file");
  GrB_BinaryOp merge;
  SP_TRY(sprig_repeat_operator(&merge, run->options.graph.repeat));
  SP_TRY(GrB_Matrix_new(&job->test, GrB_FP64, rows->user_count, rows->item_count));
  SP_TRY(GrB_Matrix_build_FP64(job->test, rows->users, rows->items, rows->listed.values,
                               rows->listed.count, merge));
  return GrB_Matrix_dup(&job->train, ratings);
}

static sprig_status prepare(evaluate_job *job) {
  sp_run *run = job->run;
  sp_options *options = &run->options;
  SP_TRY(check_options(run));
  SP_TRY(list_models(job));
  options->graph.read.with_times = !options->test && options->split != SP_SPLIT_AT_RANDOM;
  GrB_Matrix ratings;
  bool predicts = has_model(job, SPRIG_MODEL_FACTORS);
  SP_TRY(sp_read_ratings(&ratings, run, predicts));
  if (predicts) SP_TRY(sp_refuse_equal_ratings(ratings));
  job->top = options->top ? (int64_t)options->top : DEFAULT_TOP;
  SP_TRY(options->test ? read_test_file(job, ratings) : split(job, ratings));
  GrB_Index items;
  SP_TRY(GrB_Matrix_ncols(&items, job->test));
  job->measured_top = sp_min(job->top, sp_max((int64_t)items, 1));
  return GrB_SUCCESS;
}

static sprig_status measure(sp_evaluation *result, sprig_recommender *model, evaluate_job *job) {
  result->quality = sp_malloc(job->measured_top, sizeof *result->quality);
  if (!result->quality) return GrB_OUT_OF_MEMORY;
  double start = sp_seconds();
  SP_TRY(sp_fit_model(model, job->run, job->train, &result->options));
  sp_follow_progress("Measuring");
  SP_TRY(sprig_recommender_evaluate(result->quality, *model, job->test, job->measured_top));
  result->seconds = sp_seconds() - start;
  if (result->quality->users > 0) return GrB_SUCCESS;
  return SP_FAIL(SPRIG_BAD_FILE, "there is nothing to test with, since %s%s",
                 job->run->options.test ? "every test row is also among the ratings"
                                        : "no user has two ratings",
                 result->options.has_min_rating ? ", or is left with one of --min-rating" : "");
}

static const char *const columns[] = {"model",    "recall",  "ndcg", "precision",
                                      "coverage", "seconds", NULL};

static void add_result(sp_short_table *table, sp_json report, const sp_evaluation *result,
                       const evaluate_job *job) {
  const sprig_quality *q = &result->quality[job->measured_top - 1];
  double precision = q->precision * (double)job->measured_top / (double)job->top;
  const double values[] = {q->recall, q->ndcg, precision, q->coverage, result->seconds};
  sp_add_text(table, sp_model_names[result->options.model]);
  sp_json_text(report, "name", sp_model_names[result->options.model]);
  for (size_t v = 0; v < SP_LENGTH(values); v++) {
    sp_add_number(table, v + 1 < SP_LENGTH(values) ? "%.6g" : "%.3f", values[v]);
    sp_json_real(report, columns[v + 1], values[v]);
  }
}

static sprig_status evaluate(evaluate_job *job, sp_short_table *table) {
  sp_run *run = job->run;
  SP_TRY(prepare(job));
  sp_json reports = sp_json_array(run->report.root, "models");
  for (sp_evaluation *result = job->models; result < job->models + job->count; result++) {
    sprig_recommender model = NULL;
    sp_json report = sp_json_object(reports, NULL);
    sprig_status status = measure(result, &model, job);
    if (status == GrB_SUCCESS)
      status = sp_tell_model(report, result->options.model ? "Fitted" : "Chose", model);
    sprig_recommender_free(&model);
    SP_TRY(status);
    add_result(table, report, result, job);
  }
  uint64_t users = job->models->quality->users;
  sp_note("Measured lists of %" PRId64 " for %" PRIu64 " user%s.", job->top, users,
          sp_plural((int64_t)users));
  sp_report_count(run, "top", job->top);
  sp_report_count(run, "test_users", users);
  SP_TRY(sp_send_short_table(run, table, columns));
  if (!run->options.plot) return GrB_SUCCESS;
  sp_bytes svg = {0};
  sp_plot_recall(&svg, job->models, job->count, job->measured_top, run->options.input);
  return sp_output_send(&run->files.plot, &svg);
}

sprig_status sp_evaluate_command(sp_run *run) {
  evaluate_job job = {.run = run};
  sp_short_table table = {0};
  sprig_status status = evaluate(&job, &table);
  sp_bytes_free(&table.cells);
  for (int m = 0; m < job.count; m++) sp_free(job.models[m].quality);
  GrB_free(&job.train);
  GrB_free(&job.test);
  sp_test_rows_free(&job.test_rows);
  return status;
}
