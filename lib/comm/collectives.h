// The collective communication calls, in the manner of MPI's.
//
// Every rank makes the same calls in the same order, and each call has finished when it returns.
// The arrays are in the memory space given, which may differ between ranks, and are copied if the
// transport works in the other. An array of no elements may be NULL.
//
// These calls take nothing from the library's memory budget. Except in sp_agree, a failure means
// that the communicator has ended, and that the other ranks have been told why.
#ifndef SPRIG_LIB_COMM_COLLECTIVES_H
#define SPRIG_LIB_COMM_COLLECTIVES_H

#include "kernels/common/values.h"
#include "lib/support.h"
#include "sprig/comm.h"

int sp_comm_rank(sprig_comm comm);
int sp_comm_size(sprig_comm comm);
// The memory space in which the transport sends and receives without a copy.
sp_memory_space sp_comm_memory_space(sprig_comm comm);

// The most ranks that share one GPU. It is 1 for CPU ranks.
int sp_comm_sharers(sprig_comm comm);
// Whether this rank knows of a failure, after which the communicator can only be freed.
bool sp_comm_has_ended(sprig_comm comm);
// Fails with SPRIG_RANK_LOST and the cause, if it has ended. Any thread may call these two.
sp_status sp_comm_failure(sprig_comm comm);
double sp_comm_deadline(sprig_comm comm);

// Suspends the deadline, as while another rank reads or writes a file. A patient rank still notices
// if another fails or dies.
void sp_comm_set_patient(sprig_comm comm, bool patient);

typedef enum { SP_SUM, SP_LEAST, SP_GREATEST } sp_reduction;

// Combines `count` values in place, and leaves the same bits on every rank. The type is UINT8, or a
// built-in one of 4 or 8 bytes. Integers wrap, and the least or greatest of NaNs is undefined.
sp_status sp_all_reduce(sprig_comm comm, sp_memory_space space, void *values, int64_t count,
                        sp_type type, sp_reduction reduction);

// Puts each rank's elements, of `size` bytes, at its offset in `all`, where `mine` may already be.
// The offsets are on the host: one for each rank, and the total.
sp_status sp_all_gather_v(sprig_comm comm, sp_memory_space space, void *all, const int64_t *offsets,
                          const void *mine, size_t size);
// The same for one element of `size` bytes from each.
sp_status sp_all_gather(sprig_comm comm, sp_memory_space space, void *all, const void *mine,
                        size_t size);
sp_status sp_broadcast(sprig_comm comm, sp_memory_space space, void *data, size_t bytes, int root);
// Broadcasts from rank 0's host memory. The others wait for it patiently.
sp_status sp_hear_from_first(sprig_comm comm, void *data, size_t bytes);

typedef struct {
  void *data;
  size_t bytes;
} sp_segment;

// The elements of an array from `begin` up to `end`. The array may be NULL if there are none.
static inline sp_segment sp_segment_of(const void *array, int64_t begin, int64_t end, size_t size) {
  size_t bytes = (size_t)(end - begin) * size;
  return (sp_segment){bytes ? (char *)array + (size_t)begin * size : NULL, bytes};
}

// Sends sent[r] to rank r, and puts what r sends in received[r], which must be of that length.
// Parts that are sent may overlap one another.
sp_status sp_all_to_all_v(sprig_comm comm, sp_memory_space space, const sp_segment *received,
                          const sp_segment *sent);
// The same for the parts of two arrays, with elements of `size` bytes. The offsets are on the host:
// one for each rank, and the total.
sp_status sp_all_to_all_at(sprig_comm comm, sp_memory_space space, void *received,
                           const int64_t *received_at, const void *sent, const int64_t *sent_at,
                           size_t size);

enum { SP_MOST_AGREED_BYTES = 512, SP_LATE_SUMS = 3 };

// Shares each rank's status. If any has failed, every rank returns the status and the cause of the
// lowest that has, and the communicator stays usable. Otherwise this is sp_all_gather on the host,
// of a `size` that may be zero.
sp_status sp_agree(sprig_comm comm, sp_status status, void *all, const void *mine, size_t size);

// The arguments of sp_all_to_all_v, in the communicator's memory space.
typedef struct {
  const sp_segment *received, *sent;
  bool overlaps; // It need not wait for the GPU's work since sp_comm_mark_ready.
} sp_exchange;

// Says that the GPU's work so far makes all that the next exchange sends, and the room for what it
// receives.
sp_status sp_comm_mark_ready(sprig_comm comm);

// An agreement, and then an exchange that every rank makes or none does. Where a loop repeats its
// exchanges, the first call carries the data with the notes, and the second has nothing to do.
// With no exchange, the first is sp_agree.
sp_status sp_agree_before(sprig_comm comm, const sp_exchange *exchange, void *all, const void *mine,
                          size_t size);
sp_status sp_exchange_as_agreed(sprig_comm comm, const sp_exchange *exchange);

// How many agreements there have been, which is the same on every rank.
uint64_t sp_comm_agreements(sprig_comm comm);
// An agreement of `size` bytes also carries these numbers of each rank. They are on the host, but a
// GPU rank's kernel may write its own, and the agreement then follows it with no wait between.
double *sp_late_sums(sprig_comm comm, int rank, size_t size);

#endif
