// Agreements, and the exchanges that follow them.
//
// A rank that has failed joins the next agreement without knowing what it is about, so data can
// travel with the notes only if every rank can foresee its sizes. An iteration makes the same one
// or two agreements over and over. Once all ranks have seen both repeat, each takes the next to be
// like the one two before it. A rank for which it is not, because it has failed or the loop is
// over, sends padding, and says so in its note.
#include <stdio.h>

#include "lib/comm/comm.h"

static sp_status share_cause(sprig_comm comm, sp_status status, int rank, bool all_failed) {
  char cause[SP_CAUSE_BYTES] = "";
  if (rank == comm->rank) (void)snprintf(cause, sizeof cause, "%s", sp_last_error());
  SP_TRY(sp_broadcast(comm, SP_HOST, cause, sizeof cause, rank));
  return all_failed ? SP_FAIL(status, "%s", cause) : SP_FAIL(status, "rank %d: %s", rank, cause);
}

static size_t envelope_bytes(size_t size) {
  return sizeof(sp_envelope) + (size_t)sp_divide_up((int64_t)size, sizeof(double)) * sizeof(double);
}

static sp_envelope *envelope_of(sprig_comm comm, int rank, size_t size) {
  return (sp_envelope *)(comm->notes + rank * envelope_bytes(size));
}

double *sp_late_sums(sprig_comm comm, int rank, size_t size) {
  return envelope_of(comm, rank, size)->late_sums;
}

uint64_t sp_comm_agreements(sprig_comm comm) {
  return comm->agreements;
}

// That of two agreements ago, until the one in progress replaces it.
static sp_past_exchange *past_exchange(sprig_comm comm) {
  return &comm->past[comm->agreements % SP_LENGTH(comm->past)];
}

static bool repeats(sprig_comm comm, const sp_exchange *exchange) {
  const sp_past_exchange *past = past_exchange(comm);
  if (!exchange || !past->happened) return !exchange && !past->happened;
  for (int r = 0; r < comm->size; r++)
    if (exchange->received[r].bytes != past->received[r].bytes ||
        exchange->sent[r].bytes != past->sent[r].bytes)
      return false;
  return true;
}

static bool may_overlap(sprig_comm comm, const sp_exchange *exchange) {
  return exchange && exchange->overlaps && comm->side_stream;
}

static sp_status gather_with_padding(sprig_comm comm, size_t note_bytes) {
  sp_past_exchange *past = past_exchange(comm);
  size_t most = 0;
  past->received[comm->rank].bytes = past->sent[comm->rank].bytes = 0;
  for (int r = 0; r < comm->size; r++)
    most = (size_t)sp_max((int64_t)most,
                          sp_max((int64_t)past->received[r].bytes, (int64_t)past->sent[r].bytes));
  char *padding;
  SP_TRY(sp_comm_end_if_failed(comm, sp_comm_scratch(comm, &padding, comm->space, 2 * most)));
  if (comm->space == SP_HOST) memset(padding, 0, most);
  for (int r = 0; r < comm->size; r++) {
    past->sent[r].data = padding;
    past->received[r].data = padding + most;
  }
  return sp_gather_notes_with(comm, note_bytes, &(sp_exchange){past->received, past->sent, false});
}

static sp_status gather_notes(sprig_comm comm, const sp_exchange *exchange, size_t size) {
  sp_envelope *own = envelope_of(comm, comm->rank, size);
  size_t bytes = envelope_bytes(size);
  comm->agreements++;
  own->repeats = repeats(comm, exchange);
  bool carries = comm->repeats >= SP_LENGTH(comm->past) && past_exchange(comm)->happened;
  bool pads = carries && !own->repeats;
  comm->overlaps = !pads && may_overlap(comm, exchange);
  sp_status status = pads ? gather_with_padding(comm, bytes)
                     : carries
                         ? sp_gather_notes_with(comm, bytes, exchange)
                         : sp_all_gather(comm, sp_space_of_notes(comm), comm->notes, own, bytes);
  comm->overlaps = past_exchange(comm)->happened = false;
  SP_TRY(status);

  bool all_repeat = true;
  for (int r = 0; r < comm->size; r++) all_repeat &= envelope_of(comm, r, size)->repeats != 0;
  comm->repeats = all_repeat ? comm->repeats + 1 : 0;
  comm->has_delivered = carries && all_repeat;
  return SP_OK;
}

static sp_status agree(sprig_comm comm, sp_status status, const sp_exchange *exchange, void *all,
                       const void *mine, size_t size) {
  if (size > SP_MOST_AGREED_BYTES)
    return SP_FAIL(GrB_INVALID_VALUE, "%zu bytes are too many to agree on", size);
  sp_envelope *own = envelope_of(comm, comm->rank, size);
  own->status = status;
  if (size && status >= SP_OK) memcpy(own->payload, mine, size);
  SP_TRY(gather_notes(comm, exchange, size));

  int failures = 0, first = 0;
  for (int rank = comm->size - 1; rank >= 0; rank--) {
    sp_status theirs = (sp_status)envelope_of(comm, rank, size)->status;
    if (theirs >= SP_OK) continue;
    failures++;
    first = rank;
    status = theirs;
  }
  if (failures) return share_cause(comm, status, first, failures == comm->size);
  for (int rank = 0; size && rank < comm->size; rank++)
    memcpy((char *)all + rank * size, envelope_of(comm, rank, size)->payload, size);
  return status;
}

sp_status sp_agree(sprig_comm comm, sp_status status, void *all, const void *mine, size_t size) {
  return agree(comm, status, NULL, all, mine, size);
}

sp_status sp_agree_before(sprig_comm comm, const sp_exchange *exchange, void *all, const void *mine,
                          size_t size) {
  return agree(comm, SP_OK, exchange, all, mine, size);
}

sp_status sp_exchange_as_agreed(sprig_comm comm, const sp_exchange *exchange) {
  sp_past_exchange *past = past_exchange(comm);
  past->happened = true;
  if (comm->has_delivered) return SP_OK;
  memcpy(past->received, exchange->received, (size_t)comm->size * sizeof *past->received);
  memcpy(past->sent, exchange->sent, (size_t)comm->size * sizeof *past->sent);
  comm->overlaps = may_overlap(comm, exchange);
  sp_status status = sp_all_to_all_v(comm, comm->space, exchange->received, exchange->sent);
  comm->overlaps = false;
  return status;
}
