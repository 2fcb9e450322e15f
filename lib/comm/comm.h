// The inside of a sprig_comm, for the transports and the collectives.
#ifndef SPRIG_LIB_COMM_COMM_H
#define SPRIG_LIB_COMM_COMM_H

#include <poll.h>

#include "lib/comm/collectives.h"
#include "lib/comm/failure_detector.h"

// A transport moves data that is in the communicator's memory space, and has finished when a call
// returns. It must have `exchange`, from which the other transfers are built if it lacks them.
typedef struct {
  // All-to-all. It skips the part that a rank would send to itself.
  sp_status (*exchange)(sprig_comm comm, const sp_segment *received, const sp_segment *sent);
  // All-gather: fills parts[r] from rank r.
  sp_status (*gather)(sprig_comm comm, const sp_segment *parts);
  sp_status (*reduce)(sprig_comm comm, void *values, int64_t count, sp_type type,
                      sp_reduction reduction);
  // A gather and an exchange at once.
  sp_status (*gather_and_exchange)(sprig_comm comm, const sp_segment *parts,
                                   const sp_segment *received, const sp_segment *sent);
  // Cancels the transfers in progress, after a failure.
  void (*abandon)(sprig_comm comm);
  sp_status (*close)(sprig_comm comm);
} sp_transport;

enum { SP_MOST_SCRATCH_BUFFERS = 3 };

// The exchange that followed an agreement, if one did. Only the sizes of its parts are kept.
typedef struct {
  bool happened;
  sp_segment *received, *sent;
} sp_past_exchange;

struct sprig_comm_opaque {
  int rank, size, sharers;
  sp_memory_space space;
  sp_transport transport; // Empty for a single rank.
  void *state;            // Private to the transport.
  sp_failure_detector *detector;
  char why_no_detector[256];   // Empty unless it could not be connected.
  struct sp_comm_stats *stats; // NULL unless statistics are being collected.
  int threads;                 // This rank's share of the cores, if the communicator set it.

  double deadline, waiting_since, checked_at;
  bool patient;
  // Lets a launcher report that a rank has exited before the failure detector is connected.
  sp_status (*check_ranks)(void *launcher);
  void *launcher;

  int open_sequences;      // Calls of sprig_comm_begin that have not been ended.
  sp_status known_failure; // One that all ranks have learnt of since the first of those.

  // The last two agreements, by their number's parity, and how many in a row have been like the one
  // two before them on every rank.
  uint64_t agreements, repeats;
  sp_past_exchange past[2];
  bool has_delivered; // The last agreement carried its exchange.

  // A transfer between GPUs goes on this stream while `overlaps` is set.
  struct CUstream_st *side_stream;
  bool overlaps;

  // The number of the collective in progress, and its scratch space.
  uint64_t collectives;
  sp_segment *received, *sent, *parts;
  char *notes; // Receives every rank's message in sp_agree.
  int scratch_count;
  struct {
    void *data;
    sp_memory_space space;
  } scratch[SP_MOST_SCRATCH_BUFFERS];
};

enum { SP_ANY_RANK = -1 };

// What a rank sends in an agreement.
typedef struct {
  double late_sums[SP_LATE_SUMS];
  int32_t status;
  int32_t repeats; // Whether its exchange is that of two agreements ago.
  char payload[];
} sp_envelope;

// The notes are on the host, but GPU ranks pin them. They then count as the GPU's memory, and are
// sent with no copy.
static inline sp_memory_space sp_space_of_notes(sprig_comm comm) {
  return comm->size > 1 ? comm->space : SP_HOST;
}

// Makes a communicator that has no transport yet. Its GPU, if any, has been chosen.
sp_status sp_comm_new(sprig_comm *comm, int rank, int size, sp_memory_space space, double deadline);
// Stores `made` in *comm if `status` is success, and otherwise frees it.
sp_status sp_comm_publish(sprig_comm *comm, sprig_comm made, sp_status status);

// Fails with SPRIG_RANK_LOST if a rank has failed or the deadline has passed. `awaited` is the rank
// to name in the message, or SP_ANY_RANK.
sp_status sp_comm_check(sprig_comm comm, int awaited);
// Calls sp_comm_check, and then sleeps until one of `count` files is ready, the failure detector
// has news, or a few milliseconds have passed. `files` must have room for count + 1.
sp_status sp_comm_sleep(sprig_comm comm, int awaited, struct pollfd *files, int count);
// If `status` is a failure, tells the other ranks and ends the communicator. Returns `status`.
sp_status sp_comm_end_if_failed(sprig_comm comm, sp_status status);

// Allocates a buffer that lasts until the collective ends. Like NCCL's own memory it is outside the
// budget, so that a rank that has exhausted the budget can still report that.
sp_status sp_comm_scratch(sprig_comm comm, char **buffer, sp_memory_space space, size_t bytes);
void sp_comm_free_scratch(sprig_comm comm);
sp_status sp_copy_between(void *to, sp_memory_space to_space, const void *from,
                          sp_memory_space from_space, size_t bytes);

// Gathers the notes, of so many bytes each, and makes an exchange, in one collective.
sp_status sp_gather_notes_with(sprig_comm comm, size_t bytes, const sp_exchange *data);

// These make the transport's calls of their names, or emulate them with its `exchange`.
sp_status sp_transport_gather_and_exchange(sprig_comm comm, const sp_segment *parts,
                                           const sp_segment *received, const sp_segment *sent);
sp_status sp_transport_gather(sprig_comm comm, const sp_segment *parts);
sp_status sp_transport_reduce(sprig_comm comm, void *values, int64_t count, sp_type type,
                              sp_reduction reduction);

#endif
