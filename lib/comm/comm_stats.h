// Measures a rank's time, traffic and memory, so that distributed algorithms need no timers.
//
// A *step* is a rank's work from one collective to the next, until its GPU has finished. Only steps
// are timed, so the figures also hold for simulated ranks, which run one at a time.
#ifndef SPRIG_LIB_COMM_COMM_STATS_H
#define SPRIG_LIB_COMM_COMM_STATS_H

#include "lib/comm/collectives.h"

// All are doubles, so that one all-reduce finds the maximum of each over the ranks.
typedef struct {
  double seconds, bytes;
  double until_ready; // When its collective could begin, which is earlier if that overlaps work.
} sp_step;

// What a model takes a collective to cost.
typedef struct {
  double latency, seconds_per_byte;
} sp_link;

struct sp_comm_stats {
  double step_start;
  int64_t process_bytes;   // Held by the process when the step began.
  int64_t own_bytes, peak; // This rank's, since sp_comm_stats_start.

  sp_link link;
  bool in_lap;
  double lap_start;
  uint64_t bytes_in;
  sp_step *steps;
  int64_t step_count, capacity;
};

// Collecting resets the process's peak memory counters. Stop it before freeing the communicator.
sp_status sp_comm_stats_start(sprig_comm comm);
void sp_comm_stats_assume(sprig_comm comm, sp_link link);
void sp_comm_stats_stop(sprig_comm comm);
// Lowers the peak to what the rank held at its last collective.
void sp_comm_stats_forget_peak(sprig_comm comm);

// The collectives call these before and after the transport's work. They do nothing unless
// statistics are being collected.
sp_status sp_comm_stats_pause(sprig_comm comm, size_t bytes_in, size_t bytes_out);
sp_status sp_comm_stats_resume(sprig_comm comm);

#endif
