// The transport of GPU ranks.
//
// NCCL has no time-out, and its kernels spin until their data comes. So the communicator is
// non-blocking, and the host polls each call until it completes. A failure aborts the communicator,
// which stops its kernels, so that no later wait for the stream can hang on one.
//
// The transport's state is the ncclComm_t, or NULL before that is made and after it has ended.
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

#include "kernels/runtime/device.h"
#include "lib/comm/nccl_calls.h"
#include "lib/comm/sockets.h"
#include "lib/comm/transports.h"

// A ring passes data on once for each rank, and on a shared GPU each pass waits for a time slice.
// Beyond this many sharers, ranks send to one another directly.
enum { MOST_SHARERS_IN_A_RING = 3 };
enum { SECONDS_TO_ABORT = 5, SECONDS_TO_HEAR_THE_CAUSE = 1 };
static const double seconds_to_spin = 0.01;

static bool shares_gpus(sprig_comm comm) {
  return comm->sharers > 1;
}

static struct CUstream_st *stream_of(sprig_comm comm) {
  return comm->overlaps ? comm->side_stream : sp_device_stream();
}

static sp_status pause_briefly(sprig_comm comm) {
  SP_TRY(sp_comm_check(comm, SP_ANY_RANK));
  if (sp_seconds() - comm->waiting_since < seconds_to_spin && !shares_gpus(comm))
    sched_yield();
  else
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
  return SP_OK;
}

// To NCCL a lost rank is only a broken connection, so give the failure detector a moment to report
// the real cause.
static sp_status check(sprig_comm comm, int result, const char *doing) {
  if (result == SP_NCCL_SUCCESS || result == SP_NCCL_IN_PROGRESS) return SP_OK;
  double end = sp_seconds() + SECONDS_TO_HEAR_THE_CAUSE;
  struct pollfd event;
  while (sp_detector_is_connected(comm->detector) && sp_seconds() < end)
    SP_TRY(sp_comm_sleep(comm, SP_ANY_RANK, &event, 0));
  return sp_nccl_check(result, doing);
}

static sp_status ask_progress(int *progress, sprig_comm comm, void *handle, const char *doing) {
  SP_TRY(check(comm, sp_nccl.CommGetAsyncError(handle, progress), doing));
  return check(comm, *progress, doing);
}

// Waits until the non-blocking call that returned `result` has completed on the host.
static sp_status await_call(sprig_comm comm, void *handle, int result, const char *doing) {
  SP_TRY(check(comm, result, doing));
  for (;;) {
    SP_TRY(ask_progress(&result, comm, handle, doing));
    if (result == SP_NCCL_SUCCESS) return SP_OK;
    SP_TRY(pause_briefly(comm));
  }
}

// A barrier for ranks that share a GPU. Without it, an early rank's kernel would spin in time
// slices that the others need in order to catch up.
static sp_status await_sharers(sprig_comm comm) {
  if (!shares_gpus(comm) || !sp_detector_is_connected(comm->detector)) return SP_OK;
  SP_TRY(sp_device_wait());
  struct pollfd event;
  for (uint64_t round = sp_detector_enter_barrier(comm->detector);
       sp_detector_barriers_passed(comm->detector) < round;)
    SP_TRY(sp_comm_sleep(comm, SP_ANY_RANK, &event, 0));
  return SP_OK;
}

static sp_status open_group(sprig_comm comm) {
  SP_TRY(await_sharers(comm));
  return check(comm, sp_nccl.GroupStart(), "to start a group");
}

static int first_failure(int result, int next) {
  return result == SP_NCCL_SUCCESS || result == SP_NCCL_IN_PROGRESS ? next : result;
}

// Launches the group's calls and waits until the GPU has done them. `result` is the first failure
// among the calls.
static sp_status run_group(sprig_comm comm, int result, const char *doing) {
  SP_TRY(await_call(comm, comm->state, first_failure(result, sp_nccl.GroupEnd()), doing));
  // Should this fail, the buffers must not be reused until the aborted kernel has stopped.
  if (comm->overlaps) SP_TRY(sp_device_order(comm->side_stream, sp_device_stream()));
  for (;;) {
    bool finished;
    SP_TRY(sp_device_poll(&finished, stream_of(comm)));
    if (finished) return SP_OK;
    SP_TRY(ask_progress(&result, comm, comm->state, doing));
    SP_TRY(pause_briefly(comm));
  }
}

// Adds a send and a receive to the open group, and returns the first failure.
static int post(sprig_comm comm, int peer, sp_segment received, sp_segment sent) {
  int result = SP_NCCL_SUCCESS;
  if (peer == comm->rank) return result;
  if (sent.bytes)
    result = sp_nccl.Send(sent.data, sent.bytes, SP_NCCL_BYTE, peer, comm->state, stream_of(comm));
  if (!received.bytes) return result;
  return first_failure(result, sp_nccl.Recv(received.data, received.bytes, SP_NCCL_BYTE, peer,
                                            comm->state, stream_of(comm)));
}

// Both are sends and receives, which NCCL does in one kernel. `parts` may be NULL.
static sp_status gather_and_exchange(sprig_comm comm, const sp_segment *parts,
                                     const sp_segment *received, const sp_segment *sent) {
  SP_TRY(open_group(comm));
  int result = SP_NCCL_SUCCESS;
  for (int r = 0; r < comm->size; r++) {
    if (parts) result = first_failure(result, post(comm, r, parts[r], parts[comm->rank]));
    result = first_failure(result, post(comm, r, received[r], sent[r]));
  }
  return run_group(comm, result, "in an exchange");
}

static sp_status exchange(sprig_comm comm, const sp_segment *received, const sp_segment *sent) {
  return gather_and_exchange(comm, NULL, received, sent);
}

// ncclAllGather needs parts of equal length, so unequal ones take a broadcast each.
static sp_status gather(sprig_comm comm, const sp_segment *parts) {
  bool are_even = true;
  for (int r = 1; r < comm->size; r++) are_even &= parts[r].bytes == parts[0].bytes;
  SP_TRY(open_group(comm));
  int result = SP_NCCL_SUCCESS;
  if (are_even)
    result = sp_nccl.AllGather(parts[comm->rank].data, parts[0].data, parts[0].bytes, SP_NCCL_BYTE,
                               comm->state, stream_of(comm));
  for (int r = 0; !are_even && r < comm->size; r++)
    if (parts[r].bytes)
      result =
          first_failure(result, sp_nccl.Broadcast(parts[r].data, parts[r].data, parts[r].bytes,
                                                  SP_NCCL_BYTE, r, comm->state, stream_of(comm)));
  return run_group(comm, result, "in a gather");
}

static sp_status reduce(sprig_comm comm, void *values, int64_t count, sp_type type,
                        sp_reduction reduction) {
  // As ncclDataType_t and ncclRedOp_t number them.
  static const int types[] = {[SP_UINT8] = 1,  [SP_INT32] = 2, [SP_UINT32] = 3, [SP_INT64] = 4,
                              [SP_UINT64] = 5, [SP_FP32] = 7,  [SP_FP64] = 8};
  static const int reductions[] = {[SP_SUM] = 0, [SP_GREATEST] = 2, [SP_LEAST] = 3};
  SP_TRY(open_group(comm));
  int result = sp_nccl.AllReduce(values, values, (size_t)count, types[type.code],
                                 reductions[reduction], comm->state, stream_of(comm));
  return run_group(comm, result, "in a reduction");
}

static void *abort_handle(void *handle) {
  (void)sp_nccl.CommAbort(handle); // The failure that led here is the one to report.
  return NULL;
}

// ncclCommAbort stops the kernels at once, but its clean-up can block on a rank that is gone. So it
// runs on a thread, which is left behind if it takes too long.
static void abandon(sprig_comm comm) {
  void *handle = comm->state;
  comm->state = NULL;
  if (!handle) return;
  pthread_t thread;
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  end.tv_sec += SECONDS_TO_ABORT;
  if (pthread_create(&thread, NULL, abort_handle, handle) != 0)
    abort_handle(handle);
  else if (pthread_timedjoin_np(thread, NULL, &end) != 0)
    pthread_detach(thread);
}

// Flushes outstanding sends, and frees the communicator.
static sp_status finalise(sprig_comm comm) {
  void *handle = comm->state;
  comm->patient = false;
  comm->waiting_since = sp_seconds();
  SP_TRY(await_call(comm, handle, sp_nccl.CommFinalize(handle), "to finish"));
  comm->state = NULL;
  return sp_nccl_check(sp_nccl.CommDestroy(handle), "to free a communicator");
}

static sp_status close_nccl(sprig_comm comm) {
  sp_status status = sp_comm_has_ended(comm) ? SP_OK : finalise(comm);
  abandon(comm);
  return status;
}

static const sp_transport direct = {.exchange = exchange,
                                    .gather_and_exchange = gather_and_exchange,
                                    .abandon = abandon,
                                    .close = close_nccl};

// Chooses between NCCL's ring collectives and direct sends. All ranks must choose alike, so the GPU
// with the most ranks decides. Until then no rank counts as sharing, or only some would enter the
// barrier of await_sharers.
static sp_status finish_opening(sprig_comm comm) {
  int32_t sharers = comm->sharers;
  comm->sharers = 1;
  SP_TRY(sp_all_reduce(comm, SP_HOST, &sharers, 1, sp_built_in(SP_INT32), SP_GREATEST));
  comm->sharers = sharers;
  if (sharers <= MOST_SHARERS_IN_A_RING) {
    comm->transport.gather = gather;
    comm->transport.reduce = reduce;
  }
  return sp_connect_detectors(comm);
}

sp_status sp_open_nccl(sprig_comm comm, const sprig_comm_id *id, int sharers) {
  SP_TRY(sp_load_nccl());
  comm->sharers = sharers;
  comm->transport = direct;
  int previous;
  SP_TRY(sp_device_enter(&previous));
  int result =
      sp_nccl.CommInitRankConfig(&comm->state, comm->size, *id, comm->rank, &SP_NCCL_NON_BLOCKING);
  SP_TRY(sp_device_leave(previous));
  sp_status status = await_call(comm, comm->state, result, "to connect the ranks");
  if (status == GrB_PANIC && strstr(sp_last_error(), "Duplicate GPU"))
    sp_explain("%s; ranks share a GPU only if they may oversubscribe it", sp_last_error());
  SP_TRY(status);
  return finish_opening(comm);
}

// The deadline is that of `waiter`. A split that timed out may still write its result, so `made` is
// deliberately leaked then.
static sp_status split(sprig_comm comm, void *whole, sprig_comm waiter) {
  void **made = calloc(1, sizeof *made);
  if (!made) return SP_FAIL(SP_OUT_OF_MEMORY, "out of host memory");
  waiter->waiting_since = sp_seconds();
  int result = sp_nccl.CommSplit(whole, comm ? 0 : SP_NCCL_NO_COLOR, waiter->rank, made,
                                 &SP_NCCL_NON_BLOCKING);
  // NOLINTNEXTLINE(clang-analyzer-unix.Malloc)
  SP_TRY(await_call(waiter, whole, result, "to split a communicator"));
  void *handle = *made;
  free(made);
  if (!comm) return SP_OK;
  comm->state = handle;
  comm->transport = direct;
  comm->waiting_since = sp_seconds();
  SP_TRY(await_call(comm, handle, SP_NCCL_SUCCESS, "to split a communicator"));
  return finish_opening(comm);
}

sp_status sp_open_nccl_beside(sprig_comm comm, void *callers) {
  return split(comm, callers, comm);
}

sp_status sp_open_nccl_within(sprig_comm comm, sprig_comm whole) {
  if (comm) comm->sharers = whole->sharers;
  return split(comm, whole->state, whole);
}
