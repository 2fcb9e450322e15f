// The collectives. Each copies its data to the transport's memory space if need be, updates the
// statistics, and ends the communicator if it fails.
#include "lib/comm/collectives.h"

#include "kernels/runtime/device.h"
#include "lib/comm/comm.h"
#include "lib/comm/comm_stats.h"

// The arguments of any collective.
typedef struct {
  sp_memory_space space;
  char *data;
  // For a gather. Rank r's part starts at offsets[r]; without offsets, each rank has one element.
  const void *mine;
  const int64_t *offsets;
  size_t size;
  int root; // Of a broadcast, or else SP_ANY_RANK.
  // For a reduction.
  int64_t count;
  sp_type type;
  sp_reduction reduction;
  // For an exchange, which also gathers `data` in place unless `size` is zero.
  const sp_segment *received, *sent;
} request;

// Gives the request's own array if the transport can use it, and otherwise a staging buffer.
static sp_status choose_staging(char **stage, sprig_comm comm, const request *r, size_t bytes) {
  *stage = r->data;
  return r->space == comm->space ? SP_OK : sp_comm_scratch(comm, stage, comm->space, bytes);
}

static size_t start_of_part(const request *r, int rank) {
  if (r->root != SP_ANY_RANK) return rank > r->root ? r->size : 0;
  return (size_t)(r->offsets ? r->offsets[rank] : rank) * r->size;
}

static sp_status gather(sprig_comm comm, const request *r) {
  size_t first = start_of_part(r, 0), total = start_of_part(r, comm->size);
  if (total == first) return SP_OK;
  if (comm->size == 1)
    return sp_copy_between(r->data + first, r->space, r->mine, r->space, total - first);
  char *stage;
  SP_TRY(choose_staging(&stage, comm, r, total));
  for (int rank = 0; rank < comm->size; rank++) {
    size_t start = start_of_part(r, rank);
    comm->parts[rank] = (sp_segment){stage + start, start_of_part(r, rank + 1) - start};
  }
  sp_segment own = comm->parts[comm->rank];
  SP_TRY(sp_copy_between(own.data, comm->space, r->mine, r->space, own.bytes));
  // In a ring, a rank sends about as much as it receives.
  SP_TRY(sp_comm_stats_pause(comm, total - first - own.bytes, 0));
  SP_TRY(sp_transport_gather(comm, comm->parts));
  SP_TRY(sp_comm_stats_resume(comm));
  return sp_copy_between(r->data + first, r->space, stage + first, comm->space, total - first);
}

static sp_status reduce(sprig_comm comm, const request *r) {
  if (r->type.code > SP_FP64 || (r->type.size < 4 && r->type.code != SP_UINT8))
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "ranks cannot reduce values of this type");
  size_t bytes = (size_t)r->count * r->type.size, ranks = (size_t)comm->size;
  if (bytes == 0 || ranks == 1) return SP_OK;
  char *stage;
  SP_TRY(choose_staging(&stage, comm, r, bytes));
  SP_TRY(sp_copy_between(stage, comm->space, r->data, r->space, bytes));
  // A ring sends each value round twice: in a reduce-scatter, and in an all-gather.
  SP_TRY(sp_comm_stats_pause(comm, 2 * bytes * (ranks - 1) / ranks, 0));
  SP_TRY(sp_transport_reduce(comm, stage, r->count, r->type, r->reduction));
  SP_TRY(sp_comm_stats_resume(comm));
  return sp_copy_between(r->data, r->space, stage, comm->space, bytes);
}

// Lists the parts for the other ranks, in a staging buffer if the transport needs one, and adds up
// their bytes.
static sp_status stage_parts(sp_segment *staged, size_t *total, sprig_comm comm,
                             const sp_segment *parts, sp_memory_space space) {
  *total = 0;
  for (int rank = 0; rank < comm->size; rank++) {
    staged[rank] = rank == comm->rank ? (sp_segment){0} : parts[rank];
    *total += staged[rank].bytes;
  }
  if (space == comm->space) return SP_OK;
  char *room;
  SP_TRY(sp_comm_scratch(comm, &room, comm->space, *total));
  for (int rank = 0; rank < comm->size; room += staged[rank++].bytes) staged[rank].data = room;
  return SP_OK;
}

static sp_status exchange(sprig_comm comm, const request *r) {
  sp_segment to_self = r->received[comm->rank], *in = comm->received, *out = comm->sent;
  SP_TRY(
      sp_copy_between(to_self.data, r->space, r->sent[comm->rank].data, r->space, to_self.bytes));
  if (comm->size == 1) return SP_OK;
  size_t bytes_in, bytes_out;
  SP_TRY(stage_parts(in, &bytes_in, comm, r->received, r->space));
  SP_TRY(stage_parts(out, &bytes_out, comm, r->sent, r->space));
  for (int k = 0; k < comm->size; k++)
    SP_TRY(sp_copy_between(out[k].data, comm->space, r->sent[k].data, r->space, out[k].bytes));
  size_t noted = r->size * (size_t)(comm->size - 1);
  for (int k = 0; noted && k < comm->size; k++)
    comm->parts[k] = sp_segment_of(r->data, k, k + 1, r->size);
  SP_TRY(sp_comm_stats_pause(comm, bytes_in + noted, bytes_out + noted));
  SP_TRY(noted ? sp_transport_gather_and_exchange(comm, comm->parts, in, out)
               : comm->transport.exchange(comm, in, out));
  SP_TRY(sp_comm_stats_resume(comm));
  for (int k = 0; k < comm->size; k++)
    SP_TRY(sp_copy_between(r->received[k].data, r->space, in[k].data, comm->space, in[k].bytes));
  return SP_OK;
}

static sp_status run(sprig_comm comm, sp_status (*collective)(sprig_comm, const request *),
                     const request *r) {
  comm->collectives++;
  comm->waiting_since = sp_seconds();
  bool uses_gpu = r->space == SP_DEVICE || comm->space == SP_DEVICE;
  int previous = 0;
  sp_status status = sp_detector_check(comm->detector, comm->collectives);
  if (status == SP_OK && uses_gpu) status = sp_device_enter(&previous);
  bool has_entered = status == SP_OK && uses_gpu;
  status = sp_comm_end_if_failed(comm, status == SP_OK ? collective(comm, r) : status);
  sp_comm_free_scratch(comm);
  sp_status left = has_entered ? sp_device_leave(previous) : SP_OK;
  return status != SP_OK ? status : sp_comm_end_if_failed(comm, left);
}

sp_status sp_all_reduce(sprig_comm comm, sp_memory_space space, void *values, int64_t count,
                        sp_type type, sp_reduction reduction) {
  request r = {space, values, .count = count, .type = type, .reduction = reduction};
  return run(comm, reduce, &r);
}

sp_status sp_all_gather_v(sprig_comm comm, sp_memory_space space, void *all, const int64_t *offsets,
                          const void *mine, size_t size) {
  request r = {space, all, .mine = mine, .offsets = offsets, .size = size, .root = SP_ANY_RANK};
  return run(comm, gather, &r);
}

sp_status sp_all_gather(sprig_comm comm, sp_memory_space space, void *all, const void *mine,
                        size_t size) {
  return sp_all_gather_v(comm, space, all, NULL, mine, size);
}

sp_status sp_broadcast(sprig_comm comm, sp_memory_space space, void *data, size_t bytes, int root) {
  return run(comm, gather, &(request){space, data, .mine = data, .size = bytes, .root = root});
}

sp_status sp_hear_from_first(sprig_comm comm, void *data, size_t bytes) {
  sp_comm_set_patient(comm, comm->rank != 0);
  sp_status status = sp_broadcast(comm, SP_HOST, data, bytes, 0);
  sp_comm_set_patient(comm, false);
  return status;
}

sp_status sp_all_to_all_v(sprig_comm comm, sp_memory_space space, const sp_segment *received,
                          const sp_segment *sent) {
  return run(comm, exchange, &(request){space, .received = received, .sent = sent});
}

sp_status sp_all_to_all_at(sprig_comm comm, sp_memory_space space, void *received,
                           const int64_t *received_at, const void *sent, const int64_t *sent_at,
                           size_t size) {
  sp_segment in[SP_MOST_RANKS], out[SP_MOST_RANKS];
  for (int rank = 0; rank < comm->size; rank++) {
    in[rank] = sp_segment_of(received, received_at[rank], received_at[rank + 1], size);
    out[rank] = sp_segment_of(sent, sent_at[rank], sent_at[rank + 1], size);
  }
  return sp_all_to_all_v(comm, space, in, out);
}

sp_status sp_gather_notes_with(sprig_comm comm, size_t bytes, const sp_exchange *data) {
  request r = {comm->space, comm->notes, .size = bytes, .received = data->received,
               .sent = data->sent};
  return run(comm, exchange, &r);
}

sp_status sp_comm_mark_ready(sprig_comm comm) {
  return comm->side_stream ? sp_device_order(sp_device_stream(), comm->side_stream) : SP_OK;
}
