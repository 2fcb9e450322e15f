// Creates a study and checks its options, returns its rows, and frees it.
#include "graphs/study/study.h"

#include <math.h>
#include <stdio.h>

#include "lib/comm/job.h"
#include "lib/execution/context.h"

enum { DEFAULT_REPEATS = 7 };

static sprig_status settle_counts(sprig_study study) {
  static const int usual[] = {1, 2, 4, 8};
  sprig_study_options *options = &study->options;
  if (options->rank_count == 0) {
    options->ranks = usual;
    options->rank_count = SP_LENGTH(usual);
  }
  SP_REQUIRE(options->ranks);
  bool chosen[SPRIG_MOST_STUDY_RANKS + 1] = {0};
  for (uint64_t i = 0; i < options->rank_count; i++) {
    int ranks = options->ranks[i];
    if (ranks < 1 || ranks > SPRIG_MOST_STUDY_RANKS)
      return SP_FAIL(GrB_INVALID_VALUE, "a count of ranks must be from 1 to %d, not %d",
                     SPRIG_MOST_STUDY_RANKS, ranks);
    chosen[ranks] = true;
  }
  options->ranks = study->ranks;
  options->rank_count = 0;
  for (int ranks = 1; ranks <= SPRIG_MOST_STUDY_RANKS; ranks++)
    if (chosen[ranks]) study->ranks[options->rank_count++] = ranks;
  return GrB_SUCCESS;
}

const char *sprig_study_partition_name(sprig_study_partition partition) {
  static const char *const names[SP_STUDY_PARTITIONS] = {"work", "rows", "grid"};
  return (unsigned)partition < SP_STUDY_PARTITIONS ? names[partition] : NULL;
}

static sprig_status settle_partitions(sprig_study study) {
  sprig_study_options *options = &study->options;
  if (options->partition_count) SP_REQUIRE(options->partitions);
  bool chosen[SP_STUDY_PARTITIONS] = {0};
  int count = 0;
  for (uint64_t i = 0; i < options->partition_count; i++) {
    sprig_study_partition partition = options->partitions[i];
    if (!sprig_study_partition_name(partition))
      return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_study_partition", (int)partition);
    if (!chosen[partition]) study->partitions[count++] = partition;
    chosen[partition] = true;
  }
  if (count == 0) study->partitions[count++] = SPRIG_PARTITION_WORK;
  options->partitions = study->partitions;
  options->partition_count = (uint64_t)count;
  return GrB_SUCCESS;
}

static sprig_status settle_numbers(sprig_study_options *options) {
  if (options->repeats == 0) options->repeats = DEFAULT_REPEATS;
  if (options->bandwidth == 0 && !options->has_bandwidth)
    options->bandwidth = SPRIG_STUDY_BANDWIDTH;
  if (options->latency == 0 && !options->has_latency) options->latency = SPRIG_STUDY_LATENCY;
  if (options->repeats > SPRIG_MOST_STUDY_REPEATS)
    return SP_FAIL(GrB_INVALID_VALUE, "a study has at most %d repeats", SPRIG_MOST_STUDY_REPEATS);
  if (!(options->tolerance >= 0))
    return SP_FAIL(GrB_INVALID_VALUE, "the tolerance must be at least 0");
  // Beyond these a modelled time could overflow.
  if (options->bandwidth < 1e-9 || !isfinite(options->bandwidth))
    return SP_FAIL(GrB_INVALID_VALUE, "the bandwidth must be finite and at least 1e-9 GB/s");
  if (!(options->latency >= 0 && options->latency <= 1e12))
    return SP_FAIL(GrB_INVALID_VALUE, "the latency must be from 0 to 1e12 microseconds");
  return sp_check_reserved(options->reserved, SP_LENGTH(options->reserved));
}

static sprig_status copy_text(char **copy, const char *text) {
  *copy = sp_malloc(strlen(text) + 1, 1);
  if (!*copy) return GrB_OUT_OF_MEMORY;
  memcpy(*copy, text, strlen(text) + 1);
  return GrB_SUCCESS;
}

sprig_status sp_pin_backend(sprig_study study) {
  return sprig_set_backend(study->space == SP_DEVICE ? SPRIG_BACKEND_CUDA : SPRIG_BACKEND_CPU);
}

static sprig_status choose_device(sprig_study study) {
  SP_TRY(sp_memory_space_of_ranks(&study->space));
  if (study->space == SP_HOST) {
    int threads = sp_max_threads();
    (void)snprintf(study->device, sizeof study->device, "CPU (%d thread%s)", threads,
                   threads == 1 ? "" : "s");
  } else {
    sprig_device gpu;
    SP_TRY(sprig_get_device(&gpu, 0));
    (void)snprintf(study->device, sizeof study->device, "%s", gpu.name);
  }
  return sp_pin_backend(study);
}

static sprig_status set_up(sprig_study study, const char *name) {
  sprig_study_options *options = &study->options;
  SP_TRY(settle_counts(study));
  SP_TRY(settle_partitions(study));
  SP_TRY(settle_numbers(options));
  SP_TRY(copy_text(&study->name, name));
  SP_TRY(copy_text(&study->work, options->work ? options->work : "entries"));
  options->work = study->work;
  if (options->comm && sp_comm_size(options->comm) == 1) options->comm = NULL;
  return choose_device(study);
}

sprig_status sprig_study_new(sprig_study *study, const char *name, sprig_study_function *function,
                             const sprig_study_options *options) {
  SP_REQUIRE(study);
  SP_REQUIRE(name);
  SP_REQUIRE(function);
  sprig_backend backend;
  SP_TRY(sprig_get_backend(&backend));
  sprig_study made = sp_calloc(1, sizeof *made);
  if (!made) return GrB_OUT_OF_MEMORY;
  made->function = function;
  made->earlier_backend = backend;
  if (options) made->options = *options;
  sprig_status status = set_up(made, name);
  if (status == GrB_SUCCESS)
    *study = made;
  else
    sprig_study_free(&made);
  return status;
}

sprig_status sprig_study_get_row(sprig_study_row *row, sprig_study study, uint64_t index) {
  SP_REQUIRE(row);
  SP_REQUIRE(study);
  uint64_t each = sp_trials_of_an_input(study);
  if (index / each >= study->input_count) return GrB_NO_VALUE;
  *row = study->inputs[index / each].trials[index % each].row;
  return GrB_SUCCESS;
}

sprig_status sprig_study_free(sprig_study *study) {
  SP_REQUIRE(study);
  sprig_study freed = *study;
  if (!freed) return GrB_SUCCESS;
  sp_ask_for_backend(freed->earlier_backend);
  for (uint64_t i = 0; i < freed->input_count; i++) sp_studied_input_free(&freed->inputs[i], freed);
  sp_free(freed->inputs);
  sp_free(freed->name);
  sp_free(freed->work);
  sp_free(freed);
  *study = NULL;
  return GrB_SUCCESS;
}
