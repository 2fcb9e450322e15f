#include "tests/bench/job.h"

#include <stdio.h>
#include <string.h>

#include "tests/bench/peers/peers.h"
#include "tests/bench/report.h"
#include "tests/bench/workload.h"

static const job *const lists[] = {product_jobs,
                                   neighbour_jobs,
                                   entrywise_jobs,
                                   structure_jobs,
                                   vector_product_jobs,
                                   pagerank_jobs,
                                   path_jobs,
                                   many_source_jobs,
                                   dense_product_jobs,
                                   small_jobs,
                                   reading_jobs,
                                   semiring_jobs,
                                   semiring_product_jobs,
                                   standard_call_jobs,
                                   recommending_jobs,
                                   training_jobs,
                                   shaped_product_jobs,
                                   rearranging_jobs,
                                   batched_search_jobs,
                                   cpu_jobs,
                                   NULL};

const job *job_at(int index) {
  for (const job *const *list = lists; *list; list++)
    for (const job *task = *list; task->name; task++)
      if (index-- == 0) return task;
  return NULL;
}

const char *workload_of(const job *task, const settings *chosen) {
  return chosen->workload ? chosen->workload : task->workload;
}

// The copy is timed once in a process.
static sprig_status find_floor(outcome *found, int runs) {
  enum { COPIED_BYTES = 1 << 30 }; // Far more than any cache.
  static timing copy;
  sprig_status status = copy.median_ms ? GrB_SUCCESS : time_device_copy(&copy, COPIED_BYTES, runs);
  if (status) return status == PEER_MISSING ? GrB_SUCCESS : status;
  double bytes_per_ms = 2.0 * COPIED_BYTES / copy.median_ms;
  found->floor_ms = found->least_bytes / bytes_per_ms;
  report("Floor", "%9.3f ms for %.3f GB, at a copy's %.2f TB/s", found->floor_ms,
         found->least_bytes / 1e9, bytes_per_ms / 1e9);
  return GrB_SUCCESS;
}

verdict run_job(outcome *found, const job *task, const settings *chosen) {
  const char *workload = workload_of(task, chosen);
  printf("\n%s: %s, on %s%s\n", task->name, task->title,
         workload_is_file(workload) ? "" : "synthetic ", workload);

  GrB_Matrix input = NULL;
  *found = (outcome){0};
  sprig_status status =
      task->opens_workloads ? GrB_SUCCESS : workload_open(&input, workload, chosen->seed);
  settings for_job = *chosen;
  for_job.job = task->name;
  for_job.variant = task->variant;
  if (!status) status = task->run(found, &input, &for_job);
  if (!status && chosen->on_gpu && found->least_bytes > 0) status = find_floor(found, chosen->runs);
  if (status) report_failure("Sprig", status);
  GrB_Matrix_free(&input);
  if (status) return JOB_FAILED;

  bool has_its_hardware = chosen->on_gpu || task->required.times_suitesparse > 0;
  found->judged = has_its_hardware && !found->skipped && strcmp(workload, task->workload) == 0;
  bool missed = found->judged && !report_targets(task, found, time_allowance());
  return found->peer_failed ? JOB_FAILED : missed ? JOB_MISSED_REQUIRED : JOB_PASSED;
}
