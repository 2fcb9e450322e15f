#include "lib/comm/comm_stats.h"

#include <math.h>

#include "kernels/runtime/device.h"
#include "lib/comm/comm.h"
#include "lib/execution/context.h"

static void begin_step(struct sp_comm_stats *stats, sp_memory_space space) {
  sp_reset_peaks();
  stats->process_bytes = (int64_t)sp_bytes_held(space);
  stats->step_start = sp_seconds();
}

sp_status sp_comm_stats_start(sprig_comm comm) {
  comm->stats = sp_calloc(1, sizeof *comm->stats);
  if (!comm->stats) return SP_OUT_OF_MEMORY;
  begin_step(comm->stats, comm->space);
  return SP_OK;
}

void sp_comm_stats_assume(sprig_comm comm, sp_link link) {
  comm->stats->link = link;
}

void sp_comm_stats_stop(sprig_comm comm) {
  if (comm->stats) sp_free(comm->stats->steps);
  sp_free(comm->stats);
  comm->stats = NULL;
}

void sp_comm_stats_forget_peak(sprig_comm comm) {
  comm->stats->peak = comm->stats->own_bytes;
}

static sp_status record(struct sp_comm_stats *stats, sp_step done) {
  if (stats->step_count == stats->capacity) {
    int64_t capacity = 2 * stats->capacity + 256;
    sp_step *steps = sp_realloc(stats->steps, (size_t)capacity, sizeof *steps);
    if (!steps) return SP_OUT_OF_MEMORY;
    stats->steps = steps;
    stats->capacity = capacity;
  }
  stats->steps[stats->step_count++] = done;
  return SP_OK;
}

sp_status sp_comm_stats_pause(sprig_comm comm, size_t bytes_in, size_t bytes_out) {
  struct sp_comm_stats *stats = comm->stats;
  if (!stats) return SP_OK;
  for (bool is_ready = !comm->overlaps; !is_ready;)
    SP_TRY(sp_device_poll(&is_ready, comm->side_stream));
  double until_ready = sp_seconds() - stats->step_start;
  SP_TRY(sp_wait_for_device());
  double seconds = sp_seconds() - stats->step_start;
  int64_t others = stats->process_bytes - stats->own_bytes;
  stats->peak = sp_max(stats->peak, (int64_t)sp_peak_bytes(comm->space) - others);
  stats->own_bytes = (int64_t)sp_bytes_held(comm->space) - others;
  if (!stats->in_lap) return SP_OK;
  stats->bytes_in += bytes_in;
  return record(stats, (sp_step){seconds, fmax((double)bytes_in, (double)bytes_out),
                                 comm->overlaps ? until_ready : seconds});
}

sp_status sp_comm_stats_resume(sprig_comm comm) {
  if (!comm->stats) return SP_OK;
  SP_TRY(sp_wait_for_device());
  begin_step(comm->stats, comm->space);
  return SP_OK;
}
