// Creates and frees communicators of any transport, and decides when a rank stops waiting.
#include "lib/comm/comm.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

#include "kernels/runtime/device.h"

enum { POLL_MILLISECONDS = 20, MOST_SECONDS_BETWEEN_CHECKS = 1, LISTS_OF_PARTS = 7 };

static sp_status make_notes(sprig_comm comm) {
  size_t bytes = (size_t)comm->size * (sizeof(sp_envelope) + SP_MOST_AGREED_BYTES);
  SP_TRY(sp_space_of_notes(comm) == SP_DEVICE ? sp_device_pin((void **)&comm->notes, bytes)
                                              : sp_allocate((void **)&comm->notes, SP_HOST, bytes));
  memset(comm->notes, 0, bytes);
  return SP_OK;
}

sp_status sp_comm_new(sprig_comm *comm, int rank, int size, sp_memory_space space,
                      double deadline) {
  sprig_comm made = sp_malloc(1, sizeof *made);
  if (!made) return SP_OUT_OF_MEMORY;
  *made = (struct sprig_comm_opaque){
      .rank = rank,
      .size = size,
      .sharers = 1,
      .space = space,
      .deadline = deadline,
      .waiting_since = sp_seconds(),
      .received = sp_calloc(LISTS_OF_PARTS * (size_t)size, sizeof(sp_segment))};
  sp_status status = made->received ? make_notes(made) : SP_OUT_OF_MEMORY;
  if (status == SP_OK && space == SP_DEVICE && size > 1)
    status = sp_device_new_side_stream(&made->side_stream);
  if (status != SP_OK) return sp_comm_publish(comm, made, status);
  sp_segment **lists[LISTS_OF_PARTS] = {&made->received,     &made->sent,
                                        &made->parts,        &made->past[0].received,
                                        &made->past[0].sent, &made->past[1].received,
                                        &made->past[1].sent};
  for (int l = 1; l < LISTS_OF_PARTS; l++) *lists[l] = *lists[l - 1] + size;
  return sp_comm_publish(comm, made, sp_detector_new(&made->detector, rank, size));
}

static sp_status release(sprig_comm comm) {
  if (comm->detector) sp_detector_report_exit(comm->detector, comm->rank, comm->collectives);
  sp_status status = comm->transport.close ? comm->transport.close(comm) : SP_OK;
  if (comm->threads == sp_max_threads()) sp_set_threads(0);
  sp_device_free_side_stream(comm->side_stream);
  sp_detector_free(comm->detector);
  sp_free(comm->received);
  (sp_space_of_notes(comm) == SP_DEVICE ? sp_device_unpin : sp_free)(comm->notes);
  sp_free(comm);
  return status;
}

sp_status sp_comm_publish(sprig_comm *comm, sprig_comm made, sp_status status) {
  if (status == SP_OK) {
    made->check_ranks = NULL;
    *comm = made;
    return SP_OK;
  }
  if (made->detector) status = sp_comm_end_if_failed(made, status);
  (void)release(made); // The first failure is the one to report.
  return status;
}

int sp_comm_rank(sprig_comm comm) {
  return comm->rank;
}

int sp_comm_size(sprig_comm comm) {
  return comm->size;
}

sp_memory_space sp_comm_memory_space(sprig_comm comm) {
  return comm->space;
}

int sp_comm_sharers(sprig_comm comm) {
  return comm->sharers;
}

bool sp_comm_has_ended(sprig_comm comm) {
  return sp_detector_has_failure(comm->detector);
}

sp_status sp_comm_failure(sprig_comm comm) {
  return sp_detector_check(comm->detector, 0);
}

double sp_comm_deadline(sprig_comm comm) {
  return comm->deadline;
}

void sp_comm_set_patient(sprig_comm comm, bool patient) {
  comm->patient = patient;
}

// A long gap between checks means that this process was suspended, as by Ctrl-Z, and the other
// ranks probably were too. Once the ranks are connected, such a gap does not count.
static double seconds_waited(sprig_comm comm) {
  double now = sp_seconds(), away = now - fmax(comm->checked_at, comm->waiting_since);
  if (away > MOST_SECONDS_BETWEEN_CHECKS && sp_detector_is_connected(comm->detector))
    comm->waiting_since += away;
  comm->checked_at = now;
  return now - comm->waiting_since;
}

sp_status sp_comm_check(sprig_comm comm, int awaited) {
  SP_TRY(sp_detector_check(comm->detector, comm->collectives));
  if (comm->check_ranks) SP_TRY(comm->check_ranks(comm->launcher));
  // Waiting without a deadline is safe only while the failure detector would notice a death.
  if (comm->patient && sp_detector_is_connected(comm->detector)) return SP_OK;
  if (seconds_waited(comm) <= comm->deadline) return SP_OK;
  char whom[24] = "the others";
  if (awaited != SP_ANY_RANK) (void)snprintf(whom, sizeof whom, "rank %d", awaited);
  return SP_FAIL(SPRIG_RANK_LOST, "rank %d waited for %s past the deadline of %g s", comm->rank,
                 whom, comm->deadline);
}

sp_status sp_comm_sleep(sprig_comm comm, int awaited, struct pollfd *files, int count) {
  SP_TRY(sp_comm_check(comm, awaited));
  files[count] = (struct pollfd){.fd = sp_detector_event_fd(comm->detector), .events = POLLIN};
  if (poll(files, (nfds_t)count + 1, POLL_MILLISECONDS) < 0 && errno != EINTR)
    return SP_FAIL(GrB_PANIC, "cannot wait for the other ranks: %s", strerror(errno));
  if (files[count].revents) sp_detector_clear_event(comm->detector);
  return SP_OK;
}

static void report_own_failure(sprig_comm comm, const char *cause) {
  char text[SP_CAUSE_BYTES];
  (void)snprintf(text, sizeof text, "rank %d failed: %s", comm->rank, cause);
  sp_detector_report_failure(comm->detector, text);
}

sp_status sp_comm_end_if_failed(sprig_comm comm, sp_status status) {
  if (status == SP_OK) return SP_OK;
  if (comm->why_no_detector[0] && !sp_comm_has_ended(comm))
    sp_explain("%s; the ranks cannot tell one another of failures (%s)", sp_last_error(),
               comm->why_no_detector);
  // Report the cause before closing anything, or the others would only see their connections break.
  if (status == SPRIG_RANK_LOST)
    sp_detector_report_failure(comm->detector, sp_last_error());
  else
    report_own_failure(comm, sp_last_error());
  if (comm->transport.abandon) comm->transport.abandon(comm);
  return status;
}

sprig_status sprig_comm_rank(int *rank, sprig_comm comm) {
  SP_REQUIRE(rank);
  SP_REQUIRE(comm);
  *rank = comm->rank;
  return GrB_SUCCESS;
}

sprig_status sprig_comm_size(int *size, sprig_comm comm) {
  SP_REQUIRE(size);
  SP_REQUIRE(comm);
  *size = comm->size;
  return GrB_SUCCESS;
}

sprig_status sprig_comm_abort(sprig_comm comm, const char *cause) {
  SP_REQUIRE(comm);
  SP_REQUIRE(cause);
  report_own_failure(comm, cause);
  return GrB_SUCCESS;
}

sprig_status sprig_comm_free(sprig_comm *comm) {
  SP_REQUIRE(comm);
  sprig_comm freed = *comm;
  *comm = NULL;
  return freed ? release(freed) : GrB_SUCCESS;
}
