#include "lib/comm/laps.h"

#include <math.h>

#include "lib/comm/comm.h"
#include "lib/execution/context.h"

sp_status sp_lap_begin(sprig_comm comm) {
  struct sp_comm_stats *stats = comm->stats;
  SP_TRY(sp_agree(comm, sp_wait_for_device(), NULL, NULL, 0));
  stats->in_lap = true;
  stats->step_count = 0;
  stats->bytes_in = 0;
  stats->lap_start = stats->step_start = sp_seconds();
  return SP_OK;
}

sp_status sp_lap_end(sp_lap *lap, sprig_comm comm) {
  struct sp_comm_stats *stats = comm->stats;
  sp_status status = sp_comm_stats_pause(comm, 0, 0);
  sp_lap found = {.seconds = sp_seconds() - stats->lap_start,
                  .collectives = (uint64_t)stats->step_count - 1,
                  .bytes_sent = stats->bytes_in,
                  .own_peak_bytes = (uint64_t)stats->peak};
  stats->in_lap = false;
  if (status == SP_OK) status = sp_comm_stats_resume(comm);
  for (int64_t i = 0; i < stats->step_count; i++) found.own_seconds += stats->steps[i].seconds;

  int64_t numbers = stats->step_count * (int64_t)(sizeof(sp_step) / sizeof(double));
  sp_type real = sp_built_in(SP_FP64);
  SP_TRY(sp_agree(comm, status, NULL, NULL, 0));
  SP_TRY(sp_all_reduce(comm, SP_HOST, stats->steps, numbers, real, SP_GREATEST));
  SP_TRY(sp_all_reduce(comm, SP_HOST, &found.seconds, 1, real, SP_GREATEST));
  SP_TRY(sp_all_reduce(comm, SP_HOST, &found.bytes_sent, 1, sp_built_in(SP_UINT64), SP_SUM));
  for (int64_t i = 0; i < stats->step_count; i++) {
    sp_step slowest = stats->steps[i];
    double collective = stats->link.latency + slowest.bytes * stats->link.seconds_per_byte;
    bool is_last = i == stats->step_count - 1;
    found.step_seconds += slowest.seconds;
    found.modelled_seconds +=
        is_last ? slowest.seconds : fmax(slowest.seconds, slowest.until_ready + collective);
  }
  *lap = found;
  return SP_OK;
}
