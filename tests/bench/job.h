// A job is one call on one workload, with its targets. To add a kind of job, write a file in jobs/
// that defines a list of them, and name the list here and in job.c.
#ifndef SPRIG_TESTS_BENCH_JOB_H
#define SPRIG_TESTS_BENCH_JOB_H

#include "tests/bench/measure.h"

typedef struct {
  const char *workload; // Replaces the job's own, to which alone its targets apply.
  uint64_t seed;
  int runs;
  bool on_gpu, with_peers;
  const char *job; // The running one's name, which run_job sets.
  int variant;     // Likewise.
} settings;

// For an H200. Zero sets no limit.
typedef struct {
  double times_cusparse, ms, gigabytes;
  double times_copy;           // At most, of a device copy of the operands and the result.
  double times_suitesparse;    // On the CPU, whichever that is.
  double times_twin;           // At most, of the like call that the job times beside its own.
  double interpreter_slowdown; // At most, where kernels cannot be compiled.
  double each_times_cusparse;  // In the worst of the job's cases.
  double modularity;           // At least.
  double first_ms;             // Which may include compiling.
} target;

// The time of a peer stays zero unless it ran and was right.
typedef struct {
  timing sprig, cusparse, copy, suitesparse, twin, interpreted;
  double least_bytes; // That the GPU must move: the inputs read once, and the result written once.
  double floor_ms;    // Those at the speed of a plain copy.
  double worst_times_cusparse, modularity;
  bool peer_failed;
  bool skipped; // For want of the peer that checks it.
  bool judged;  // By the job's targets.
} outcome;

typedef struct {
  const char *name, *title, *workload;
  // Times, checks and reports. It may replace *input, the workload, which the caller frees.
  sprig_status (*run)(outcome *found, GrB_Matrix *input, const settings *chosen);
  target required, goal;
  bool opens_workloads;        // It has several, and gets no input.
  double recorded_cusparse_ms; // On an H200, as a guide for runs without peers.
  int variant;                 // Tells apart the jobs that share `run`.
} job;

// An H100 is allowed this many times the milliseconds of an H200.
#define H100_ALLOWANCE 1.4
#define MS_ON_H100(required_ms, goal_ms)                                                           \
  .required = {.ms = (required_ms) / H100_ALLOWANCE}, .goal = {.ms = (goal_ms) / H100_ALLOWANCE}

// So many times as fast as cuGraph 26.10, whose time was recorded on an H200.
#define BESIDE_CUGRAPH(its_ms, required_ratio, goal_ratio)                                         \
  .required.ms = (double)(its_ms) / (required_ratio), .goal.ms = (double)(its_ms) / (goal_ratio)

// Each list ends with a job that has no name.
extern const job product_jobs[], neighbour_jobs[], entrywise_jobs[], structure_jobs[];
extern const job vector_product_jobs[], pagerank_jobs[], path_jobs[], dense_product_jobs[];
extern const job semiring_jobs[], semiring_product_jobs[], standard_call_jobs[];
extern const job small_jobs[], reading_jobs[], recommending_jobs[], training_jobs[], cpu_jobs[],
    many_source_jobs[];
extern const job shaped_product_jobs[], rearranging_jobs[], batched_search_jobs[];

// All jobs in order, and NULL after the last.
const job *job_at(int index);

const char *workload_of(const job *task, const settings *chosen);

typedef enum { JOB_PASSED, JOB_FAILED, JOB_MISSED_REQUIRED, JOB_VERDICTS } verdict;

// Runs a job on the back end in use, and prints all that there is to say of it.
verdict run_job(outcome *found, const job *task, const settings *chosen);

typedef struct {
  const job *task;
  outcome found;
  verdict result;
} job_record;

#endif
