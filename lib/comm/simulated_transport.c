// In an exchange, each rank records its buffers and lets the next rank run. The last rank copies
// the data for all.
#include "lib/comm/simulated_transport.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdio.h>

#include "kernels/runtime/device.h"
#include "lib/comm/comm.h"
#include "lib/comm/job.h"

typedef struct {
  struct simulation *simulation;
  sprig_comm comm;
  sp_failure_detector *own_detector; // Unused while running: all ranks share rank 0's.
  pthread_t thread;
  sem_t turn;
  bool is_running;
  const sp_segment *received, *sent;
} simulated_rank;

// Shared by all ranks, but only the running one touches it.
typedef struct simulation {
  int size, core;
  simulated_rank *ranks;
  sp_rank_body *body;
  void *context;
  uint64_t deliveries;
  sp_status status;
  char cause[SP_CAUSE_BYTES];
} simulation;

static void await_turn(simulated_rank *own) {
  while (sem_wait(&own->turn) != 0) continue; // Interrupted by a signal.
}

static void pass_turn(const simulation *t, int rank) {
  for (int later = 1; later <= t->size; later++) {
    simulated_rank *next = &t->ranks[(rank + later) % t->size];
    if (!next->is_running) continue;
    sem_post(&next->turn);
    return;
  }
}

static sp_status deliver(simulation *t, sp_memory_space space) {
  if (space == SP_DEVICE) SP_TRY(sp_device_wait()); // For what kernels write to pinned memory.
  for (int to = 0; to < t->size; to++)
    for (int from = 0; from < t->size; from++) {
      if (to == from) continue;
      sp_segment in = t->ranks[to].received[from], out = t->ranks[from].sent[to];
      if (in.bytes != out.bytes)
        return SP_FAIL(SPRIG_RANK_LOST, "ranks %d and %d did not make the same collective call", to,
                       from);
      SP_TRY(sp_copy_between(in.data, space, out.data, space, in.bytes));
    }
  if (space == SP_DEVICE) SP_TRY(sp_device_wait());
  t->deliveries++;
  return SP_OK;
}

static sp_status exchange(sprig_comm comm, const sp_segment *received, const sp_segment *sent) {
  simulated_rank *own = comm->state;
  simulation *t = own->simulation;
  // This fails if a lower rank has exited. Otherwise they are all waiting in this exchange.
  SP_TRY(sp_detector_check(comm->detector, comm->collectives));
  own->received = received;
  own->sent = sent;
  uint64_t before = t->deliveries;
  if (comm->rank == t->size - 1) SP_TRY(deliver(t, comm->space));
  pass_turn(t, comm->rank);
  await_turn(own);
  return t->deliveries > before ? SP_OK : sp_detector_check(comm->detector, UINT64_MAX);
}

static void record_status(simulation *t, sp_status status) {
  if (status >= SP_OK || t->status != SP_OK) return;
  t->status = status;
  (void)snprintf(t->cause, sizeof t->cause, "%s", sp_last_error());
}

// Pins the thread to a core. A real GPU rank never sleeps, whereas a thread that woke on an idle
// core would launch its kernels from cold caches. If pinning fails, the times are only a little
// longer.
static void pin_to_core(int core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  (void)sched_setaffinity(0, sizeof cores, &cores);
}

static void *run_rank(void *argument) {
  simulated_rank *own = argument;
  simulation *t = own->simulation;
  await_turn(own);
  if (own->comm->space == SP_DEVICE && t->core >= 0) pin_to_core(t->core);
  if (t->status == SP_OK) record_status(t, t->body(own->comm, t->context));
  own->is_running = false;
  sp_detector_report_exit(own->comm->detector, own->comm->rank, own->comm->collectives);
  pass_turn(t, own->comm->rank);
  return NULL;
}

static sp_status start_rank(simulation *t, int rank, sp_memory_space space) {
  simulated_rank *s = &t->ranks[rank];
  SP_TRY(sp_comm_new(&s->comm, rank, t->size, space, INFINITY));
  s->simulation = t;
  s->own_detector = s->comm->detector;
  s->comm->detector = t->ranks[0].own_detector;
  s->comm->state = s;
  s->comm->transport.exchange = exchange;
  sem_init(&s->turn, 0, 0);
  int error = pthread_create(&s->thread, NULL, run_rank, s);
  s->is_running = !error;
  return error ? SP_FAIL(GrB_PANIC, "cannot start a thread: %s", strerror(error)) : SP_OK;
}

sp_status sp_simulate_ranks(int size, sp_rank_body *body, void *context) {
  sp_memory_space space;
  SP_TRY(sp_check_rank(0, size));
  SP_TRY(sp_memory_space_of_ranks(&space));
  if (space == SP_DEVICE) SP_TRY(sp_device_start());
  simulation t = {.size = size, .core = sched_getcpu(), .body = body, .context = context};
  t.ranks = sp_calloc((size_t)size, sizeof *t.ranks);
  if (!t.ranks) return SP_OUT_OF_MEMORY;
  int started = 0;
  while (started < size && t.status == SP_OK) {
    record_status(&t, start_rank(&t, started, space));
    started += t.status == SP_OK;
  }
  pass_turn(&t, size - 1);
  for (int rank = 0; rank < started; rank++) pthread_join(t.ranks[rank].thread, NULL);
  for (simulated_rank *s = t.ranks; s < t.ranks + size && s->comm; s++) {
    s->comm->detector = s->own_detector;
    sem_destroy(&s->turn);
    (void)sprig_comm_free(&s->comm); // Only closing a transport can fail.
  }
  sp_free(t.ranks);
  return t.status == SP_OK ? SP_OK : SP_FAIL(t.status, "%s", t.cause);
}
