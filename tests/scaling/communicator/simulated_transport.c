// Ranks that take turns, and the accounts that are kept of them.
#include "lib/comm/simulated_transport.h"

#include <math.h>
#include <unistd.h>

#include "lib/comm/laps.h"
#include "tests/library/harness/faults.h"
#include "tests/library/harness/suite.h"

enum { RANKS = 4, VALUES = 100000, NAP_MICROSECONDS = 2000 };

typedef struct {
  int order[3 * RANKS], turns;
  int32_t sums[RANKS];
  sp_lap laps[RANKS];
} record;

static sp_status count_turns(sprig_comm comm, void *context) {
  record *r = context;
  int rank = sp_comm_rank(comm);
  r->sums[rank] = rank;
  for (int round = 0; round < 3; round++) {
    r->order[r->turns++] = rank;
    SP_TRY(sp_all_reduce(comm, SP_HOST, &r->sums[rank], 1, sp_built_in(SP_INT32), SP_SUM));
  }
  return SP_OK;
}

static void take_counted_turns(int unused) {
  (void)unused;
  record r = {0};
  if (RUNS_OUT(sp_simulate_ranks(RANKS, count_turns, &r))) return;
  for (int i = 0; i < LENGTH(r.order); i++) EXPECT(r.order[i] == i % RANKS, "turn %d is wrong", i);
  for (int rank = 0; rank < RANKS; rank++)
    EXPECT(r.sums[rank] == 6 * RANKS * RANKS, "the sum is %d", r.sums[rank]);
}

TEST(ranks_take_turns_in_order) {
  fail_each_allocation(take_counted_turns, 0);
}

static sp_status give_up(sprig_comm comm, void *culprit) {
  SP_TRY(sp_agree(comm, SP_OK, NULL, NULL, 0));
  if (sp_comm_rank(comm) == *(int *)culprit) return SP_FAIL(GrB_INVALID_INDEX, "it gave up");
  return sp_agree(comm, SP_OK, NULL, NULL, 0);
}

TEST(the_first_failure_ends_all_turns) {
  for (int culprit = 0; culprit < RANKS; culprit++) {
    EXPECT_STATUS(GrB_INVALID_INDEX, sp_simulate_ranks(RANKS, give_up, &culprit));
    EXPECT(strcmp(sprig_last_error(), "it gave up") == 0, "%s", sprig_last_error());
  }
}

enum { LATENCY = 7 };

// Rank r holds r + 1 arrays, and is the slow one in step r.
static sp_status run_lap(sprig_comm comm, sp_lap *lap, void *arrays) {
  sp_memory_space side = sp_comm_memory_space(comm);
  SP_TRY(sp_lap_begin(comm));
  for (int step = 0; step < RANKS; step++) {
    if (step == sp_comm_rank(comm)) usleep(NAP_MICROSECONDS);
    if (step == 0) SP_TRY(sp_broadcast(comm, side, arrays, VALUES, 0));
    if (step == 1) SP_TRY(sp_all_gather(comm, side, arrays, arrays, 0));
    if (step > 0) SP_TRY(sp_all_reduce(comm, side, arrays, VALUES, sp_built_in(SP_UINT8), SP_SUM));
  }
  return sp_lap_end(lap, comm);
}

static sp_status be_metered(sprig_comm comm, void *context) {
  int rank = sp_comm_rank(comm);
  size_t bytes = (size_t)(rank + 1) * VALUES;
  SP_TRY(sp_comm_stats_start(comm));
  sp_comm_stats_assume(comm, (sp_link){LATENCY, .seconds_per_byte = 1});
  void *arrays = NULL;
  sp_status status = sp_allocate(&arrays, sp_comm_memory_space(comm), bytes);
  if (status == SP_OK) status = run_lap(comm, &((record *)context)->laps[rank], arrays);
  sp_deallocate(arrays, sp_comm_memory_space(comm), bytes);
  sp_comm_stats_stop(comm);
  return status;
}

TEST(a_lap_counts_the_slowest_rank_of_each_step) {
  record r = {0};
  OK(sp_simulate_ranks(RANKS, be_metered, &r));
  uint64_t reduced = 2 * VALUES * (RANKS - 1) / RANKS;
  for (int rank = 0; rank < RANKS; rank++) {
    const sp_lap *lap = &r.laps[rank];
    EXPECT(lap->collectives == RANKS, "%d collectives", (int)lap->collectives);
    double on_link = lap->modelled_seconds - lap->step_seconds;
    EXPECT(fabs(on_link - (double)(RANKS * LATENCY + VALUES + 3 * reduced)) < 1e-3, "%g s",
           on_link);
    EXPECT(lap->bytes_sent == 3 * (VALUES + RANKS * reduced), "%d sent", (int)lap->bytes_sent);
    // A nap is never short, so these hold on a machine of any speed.
    EXPECT(lap->own_seconds >= 1e-6 * NAP_MICROSECONDS && lap->own_seconds < lap->step_seconds &&
               lap->step_seconds >= 1e-6 * RANKS * NAP_MICROSECONDS,
           "%g s of %g s", lap->own_seconds, lap->step_seconds);
    EXPECT(lap->own_peak_bytes == (uint64_t)(rank + 1) * VALUES, "%d", (int)lap->own_peak_bytes);
  }
}
