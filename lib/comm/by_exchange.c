// All-gather and all-reduce for a transport that provides only all-to-all.
#include "lib/comm/comm.h"

// Up to this total size, every rank receives every array, in one round. Larger reductions take two
// rounds: a reduce-scatter, and then an all-gather.
enum { MOST_BYTES_IN_ONE_ROUND = 1 << 20 };

sp_status sp_transport_gather(sprig_comm comm, const sp_segment *parts) {
  if (comm->transport.gather) return comm->transport.gather(comm, parts);
  sp_segment sent[SP_MOST_RANKS];
  for (int rank = 0; rank < comm->size; rank++) sent[rank] = parts[comm->rank];
  return comm->transport.exchange(comm, parts, sent);
}

sp_status sp_transport_gather_and_exchange(sprig_comm comm, const sp_segment *parts,
                                           const sp_segment *received, const sp_segment *sent) {
  if (comm->transport.gather_and_exchange)
    return comm->transport.gather_and_exchange(comm, parts, received, sent);
  SP_TRY(sp_transport_gather(comm, parts));
  return comm->transport.exchange(comm, received, sent);
}

static sp_value combined(sp_value x, sp_value y, sp_type type, sp_reduction reduction) {
  if (reduction == SP_SUM) return sp_is_float(type) ? sp_real(x.f + y.f) : sp_integer(x.u + y.u);
  bool is_less = sp_is_float(type) ? x.f < y.f : sp_is_signed(type) ? x.i < y.i : x.u < y.u;
  return is_less == (reduction == SP_LEAST) ? x : y;
}

// Reduces the ranks' arrays, which are stored back to back, into the first, in rank order.
static void reduce_arrays(char *arrays, int ranks, size_t bytes, sp_type type,
                          sp_reduction reduction) {
  for (size_t at = 0; at < bytes; at += type.size) {
    sp_value x = sp_load(arrays + at, type);
    for (int rank = 1; rank < ranks; rank++)
      x = combined(x, sp_load(arrays + rank * bytes + at, type), type, reduction);
    sp_store(arrays + at, type, x);
  }
}

// Each rank receives one slice of the array from every rank, and reduces it on the host. If the
// array is short, every rank's slice is the whole of it.
sp_status sp_transport_reduce(sprig_comm comm, void *values, int64_t count, sp_type type,
                              sp_reduction reduction) {
  if (comm->transport.reduce) return comm->transport.reduce(comm, values, count, type, reduction);
  int ranks = comm->size;
  bool is_short = count * type.size * ranks <= MOST_BYTES_IN_ONE_ROUND;
  sp_segment *slices = comm->parts;
  for (int rank = 0; rank < ranks; rank++) {
    int64_t begin = is_short ? 0 : sp_part_start(count, rank, ranks);
    int64_t end = is_short ? count : sp_part_start(count, rank + 1, ranks);
    slices[rank] =
        (sp_segment){(char *)values + begin * type.size, (size_t)(end - begin) * type.size};
  }
  sp_segment own = slices[comm->rank];
  sp_memory_space space = comm->space;
  char *arrays;
  SP_TRY(sp_comm_scratch(comm, &arrays, space, ranks * own.bytes));
  for (int rank = 0; rank < ranks; rank++)
    comm->received[rank] = (sp_segment){arrays + rank * own.bytes, own.bytes};
  SP_TRY(sp_copy_between(comm->received[comm->rank].data, space, own.data, space, own.bytes));
  SP_TRY(comm->transport.exchange(comm, comm->received, slices));

  char *on_host = arrays;
  if (space == SP_DEVICE) SP_TRY(sp_comm_scratch(comm, &on_host, SP_HOST, ranks * own.bytes));
  SP_TRY(sp_copy_between(on_host, SP_HOST, arrays, space, ranks * own.bytes));
  reduce_arrays(on_host, ranks, own.bytes, type, reduction);
  SP_TRY(sp_copy_between(own.data, space, on_host, SP_HOST, own.bytes));
  return is_short ? SP_OK : sp_transport_gather(comm, slices);
}
