// Sums up all ranks' statistics over a lap, which is any stretch of a program that is measured.
#ifndef SPRIG_LIB_COMM_LAPS_H
#define SPRIG_LIB_COMM_LAPS_H

#include "lib/comm/comm_stats.h"

typedef struct {
  double seconds;          // Wall-clock time, on the slowest rank.
  double step_seconds;     // The sum over the steps of the slowest rank's time.
  double modelled_seconds; // The steps, and what they do not hide of the collectives on the assumed
                           // link.
  uint64_t collectives;    // Those that had anything to send.
  uint64_t bytes_sent;     // By all ranks together.
  double own_seconds;      // The sum of this rank's steps.
  uint64_t own_peak_bytes; // In the communicator's memory space, since sp_comm_stats_start.
} sp_lap;

// Both are collective, and need sp_comm_stats_start first.
sp_status sp_lap_begin(sprig_comm comm);
sp_status sp_lap_end(sp_lap *lap, sprig_comm comm);

#endif
