// A study as JSON. docs/scale.md lists the fields.
#include "util/json.h"

#include <math.h>
#include <unistd.h>

#include "graphs/study/study.h"

static void add_phases(sp_json phases, const sp_trial *t) {
  // compute_ms sums the slowest rank's time for each step between collectives. Real ranks can be in
  // different steps at once, so that sum can exceed the total time.
  double compute_ms = fmin(t->compute_ms, t->row.time_ms);
  sp_json_measure(phases, "divide", t->divide_ms);
  sp_json_measure(phases, "first_run", t->first_ms);
  sp_json_measure(phases, "compute", compute_ms);
  sp_json_measure(phases, "exchange", t->row.time_ms - compute_ms);
}

static void add_rank(sp_json json, int rank, const sp_rank_figures *figures) {
  sp_json_count(json, "rank", rank);
  sp_json_count(json, "rows", figures->rows);
  sp_json_count(json, "work", figures->work);
  sp_json_measure(json, "time_ms", figures->ms);
  sp_json_count(json, "peak_bytes", figures->peak_bytes);
}

static void add_trial(sp_json json, const sp_trial *t, const sp_studied_input *input,
                      sprig_study study) {
  const sprig_study_row *row = &t->row;
  sp_json_count(json, "gpus", row->ranks);
  sp_json_text(json, "mode", sp_mode_of(row));
  sp_json_text(json, "dataset", row->dataset);
  sp_json_text(json, "input", input->baseline.dataset);
  sp_json_text(json, "partition", sprig_study_partition_name(row->partition));
  sp_json_flag(json, "agrees", row->agrees);
  sp_json_measure(json, "time_ms", row->time_ms);
  sp_json_measure(json, "min_ms", row->min_ms);
  sp_json_measure(json, "max_ms", row->max_ms);
  sp_json_measure(json, "speedup", row->speedup);
  sp_json_measure(json, "efficiency", row->efficiency);
  sp_json_measure(json, "imbalance", row->imbalance);
  sp_json_count(json, "edges", row->edges);
  sp_json_measure(json, "edges_per_second", row->edges_per_second);
  add_phases(sp_json_object(json, "phases_ms"), t);
  sp_json_count(json, "collectives", row->collectives);
  sp_json_count(json, "bytes_sent", row->bytes_sent);
  sp_json_count(json, "peak_bytes", row->peak_bytes);
  if (row->iterations) sp_json_count(json, "iterations", row->iterations);
  sp_json runs = sp_json_array(json, "runs_ms"), ranks = sp_json_array(json, "ranks");
  for (uint64_t i = 0; i < study->options.repeats; i++) sp_json_measure(runs, NULL, t->runs[i].ms);
  for (int i = 0; i < row->ranks; i++) add_rank(sp_json_object(ranks, NULL), i, &t->by_rank[i]);
}

static sprig_status add_hardware(sp_json json, sprig_study study) {
  sp_json_text(json, "device", study->device);
  sp_json_count(json, "cpus", sysconf(_SC_NPROCESSORS_ONLN));
  sp_json_count(json, "host_bytes", sp_host_memory());
  if (study->space == SP_HOST) return GrB_SUCCESS;
  int gpus, nccl;
  sprig_device gpu;
  SP_TRY(sprig_count_devices(&gpus));
  SP_TRY(sprig_get_device(&gpu, 0));
  sp_json_count(json, "gpus_here", gpus);
  sp_json_count(json, "gpu_bytes", gpu.memory_bytes);
  sp_json_count(json, "driver", gpu.driver_version);
  sp_json_count(json, "runtime", gpu.runtime_version);
  if (sprig_get_nccl_version(&nccl) == GrB_SUCCESS) sp_json_count(json, "nccl", nccl);
  return GrB_SUCCESS;
}

static sprig_status add_study(sp_json root, sprig_study study) {
  const sprig_study_options *options = &study->options;
  sp_json_text(root, "version", sprig_version());
  SP_TRY(add_hardware(sp_json_object(root, "hardware"), study));
  sp_json_text(root, "primitive", study->name);
  sp_json_text(root, "scaling", options->grow ? "weak" : "strong");
  sp_json_text(root, "work", study->work);
  sp_json_count(root, "repeats", options->repeats);
  sp_json model = sp_json_object(root, "model");
  sp_json_real(model, "gigabytes_per_second", options->bandwidth);
  sp_json_real(model, "latency_us", options->latency);

  const sp_studied_input *first = study->inputs, *end = first + study->input_count;
  add_trial(sp_json_object(root, "baseline"), &first->baseline, first, study);
  sp_json counts = sp_json_array(root, "counts");
  for (const sp_studied_input *input = first; input < end; input++)
    for (uint64_t i = 0; i < sp_trials_of_an_input(study); i++)
      add_trial(sp_json_object(counts, NULL), &input->trials[i], input, study);
  if (study->input_count == 1) return GrB_SUCCESS;
  sp_json baselines = sp_json_array(root, "baselines");
  for (const sp_studied_input *input = first; input < end; input++)
    add_trial(sp_json_object(baselines, NULL), &input->baseline, input, study);
  return GrB_SUCCESS;
}

// The caller frees the text either way.
static sprig_status print_study(sp_bytes *text, sprig_study study) {
  SP_REQUIRE(study);
  if (study->input_count == 0) return SP_FAIL(GrB_INVALID_VALUE, "the study has no rows to report");
  sp_report report;
  sp_report_init(&report);
  sprig_status status = add_study(report.root, study);
  if (status == GrB_SUCCESS) status = sp_print_report(text, &report);
  sp_report_free(&report);
  return status;
}

sprig_status sprig_study_report(char **json, sprig_study study) {
  SP_REQUIRE(json);
  sp_bytes text = {0};
  sprig_status status = print_study(&text, study);
  if (status == GrB_SUCCESS)
    *json = text.data;
  else
    sp_bytes_free(&text);
  return status;
}

sprig_status sprig_study_save(sprig_study study, const char *path) {
  SP_REQUIRE(path);
  sp_bytes text = {0};
  sp_output_file file = {0};
  sprig_status status = print_study(&text, study);
  if (status == GrB_SUCCESS) status = sp_output_open(&file, path);
  if (status == GrB_SUCCESS) status = sp_output_write(&file, sp_bytes_span(&text));
  if (status == GrB_SUCCESS) status = sp_output_commit(&file);
  sp_output_close(&file);
  sp_bytes_free(&text);
  return status;
}
