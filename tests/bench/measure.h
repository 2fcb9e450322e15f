// The one way in which everything is timed: by the host's clock, until the work is finished.
#ifndef SPRIG_TESTS_BENCH_MEASURE_H
#define SPRIG_TESTS_BENCH_MEASURE_H

#include "tests/bench/status.h"

typedef struct {
  // Untimed, before each run, unless it is NULL.
  sprig_status (*prepare)(void *state, bool first);
  // Returns only when the device has finished too.
  sprig_status (*run)(void *state);
  void *state;
  // Unless zero, ends the trial after one timed run if that is slower. For trying out settings.
  double give_up_ms;
} trial;

typedef struct {
  double first_ms; // The warm-up, which counts towards nothing else.
  double median_ms, least_ms, most_ms;
  uint64_t peak_bytes; // With the inputs and the result. The caller of measure fills it in.
  char setting[96];    // What a peer was at its best with.
} timing;

// Stops after one timed run if that takes over a second. A first run of over ten stands for all.
sprig_status measure(timing *timed, trial subject, int runs);

// Gives the time of each of so many runs.
sprig_status time_runs(double *ms, trial subject, int runs);

// Takes the milliseconds of the first run and of `runs` more, and reorders them.
void summarise(timing *timed, double *ms, int runs);

// Gives the times of one of a run's steps. The first run's stays whole.
void divide_timing(timing *timed, int steps);

#endif
