// The private state of a sprig_study.
//
// A *trial* is one input, partition and count of ranks, and gives one row of the table. A *round*
// times every trial of an input once, and each such timing is an *attempt*. The *baseline* is the
// trial on one device with no communicator, which is also called the ordinary path.
#ifndef SPRIG_GRAPHS_STUDY_STUDY_H
#define SPRIG_GRAPHS_STUDY_STUDY_H

#include "graphs/graph.h"
#include "sprig/backend.h"
#include "sprig/study.h"

enum { SP_STUDY_PARTITIONS = SPRIG_PARTITION_GRID + 1 };

typedef struct {
  uint64_t rows, work, peak_bytes;
  double ms;
} sp_rank_figures;

typedef struct {
  double ms, compute_ms; // The total, and the part that is computation. The rest is communication.
} sp_timing;

typedef struct {
  sprig_study_row row;
  char *dataset; // Owns the text that row.dataset points to.
  sp_timing *runs;
  double compute_ms, first_ms, divide_ms;
  sp_rank_figures *by_rank;
  double *rank_ms; // Indexed by round * ranks + rank.
} sp_trial;

// The trials of one input. A trial of one rank is a shallow copy of the baseline, and owns no
// memory.
typedef struct {
  sp_trial baseline, *trials;
} sp_studied_input;

struct sprig_study_opaque {
  sprig_study_function *function;
  sprig_study_options options; // With the defaults filled in, and pointing into this struct.
  int ranks[SPRIG_MOST_STUDY_RANKS];
  sprig_study_partition partitions[SP_STUDY_PARTITIONS];
  char *name, *work;

  sp_memory_space space;
  sprig_backend earlier_backend;
  char device[300];

  sp_studied_input *inputs;
  uint64_t input_count;
};

static inline uint64_t sp_trials_of_an_input(sprig_study study) {
  return study->options.partition_count * study->options.rank_count;
}

static inline const char *sp_mode_of(const sprig_study_row *row) {
  return row->measured ? "measured" : "modelled";
}

// Fixes the back end at `cpu` or `cuda`, since under `auto` the runs could use different ones.
sprig_status sp_pin_backend(sprig_study study);

// trials.c. The caller frees the input even if making it fails.
sprig_status sp_studied_input_new(sp_studied_input *input, sprig_study study, const char *name);
void sp_studied_input_free(sp_studied_input *input, sprig_study study);
// Computes each row's median time, speedup and other figures, once all rounds are done.
void sp_summarise(sp_studied_input *input, sprig_study study);

// What rank 0 broadcasts to the other ranks to start an attempt.
typedef struct {
  int ranks; // Zero when the input is done.
  sprig_study_partition partition;
  int round;
  GrB_Index source;
} sp_order;

typedef struct {
  sprig_study study;
  sp_order order;

  // Only rank 0 uses the fields below.
  sp_trial *trial;
  sprig_graph whole;
  sprig_study_result *expected; // The baseline's result from the first round.
} sp_attempt;

// attempt.c. Times the baseline, and in the first round keeps its result in `expected`. If `trial`
// is NULL, it only computes that result.
sprig_status sp_attempt_alone(const sp_attempt *attempt);
// Divides the input among the ranks, and times the function on them. Collective.
sprig_status sp_attempt_on_ranks(const sp_attempt *attempt, sprig_comm comm);

// results.c
void sp_result_free(sprig_study_result *result);
// Completes any work that the function left pending, so that it is timed.
sprig_status sp_result_finish(const sprig_study_result *result);
// Collective. Only rank 0 passes `expected`, and `agrees` has a meaning only there.
sprig_status sp_compare_results(bool *agrees, const sprig_study_result *result,
                                const sprig_study_result *expected, double tolerance,
                                sprig_comm comm);

#endif
