// Agreements: the small all-gather before each transfer, in which every rank says whether it has
// failed and, if it has not, what it is about to send.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_AGREEMENT_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_AGREEMENT_H

#include "lib/comm/collectives.h"
#include "lib/execution/operation.h"
#include "primitives/distributed/collective.h"

typedef enum {
  SP_ABOUT_ENDING,
  SP_ABOUT_SHAPES,
  SP_ABOUT_WORK,
  SP_ABOUT_LENGTHS,
  SP_ABOUT_ENTRIES,
  SP_ABOUT_REQUESTS,
  SP_ABOUT_VECTOR,
  SP_ABOUT_HALO,
  SP_ABOUT_VALUE,
  SP_ABOUT_TOTALS,
  SP_ABOUT_LABELS,
  SP_ABOUT_BYTES,
  SP_ABOUT_ARGUMENTS,
} sp_topic;

// Numbers that are folded over the ranks during an agreement, and so need no collective.
typedef struct {
  double sums[SP_LATE_SUMS], minima[2];
  bool sums_are_late;   // This rank's are those at sp_own_late_sums instead.
  uint64_t fingerprint; // Of what they came from, which must be the same on every rank.
} sp_totals;

// What a rank tells the others. The topic says which fields have a meaning.
typedef struct sp_note {
  // These must be the same on every rank, or the ranks would post transfers that do not match.
  sp_topic topic;
  int64_t extents[2];

  int64_t rows, ncols, nvals;
  sp_type type;
  bool present, iso, bulky;
  sp_value value;
  sp_totals totals;
} sp_note;

// Fails if any rank has. Otherwise leaves every rank's note in `collective`.
sp_status sp_agree_status(sp_collective *collective, sp_note note);
// The same, after which this rank knows from[r], the count that rank r has for it in its `to`.
sp_status sp_agree_on_counts(sp_collective *collective, sp_note note, int32_t *from,
                             const int32_t *to);
// The same, and then an exchange whose sizes are known. In a loop they become one collective.
sp_status sp_agree_and_exchange(sp_collective *collective, sp_note note,
                                const sp_exchange *exchange);
// Folds the totals of the last agreement's notes.
sp_totals sp_agreed_totals(const sp_collective *collective);
// Where a kernel may leave this rank's sums for the next agreement, so that the host need not wait
// for them. NULL if there are no other ranks, or the memory is out of the kernel's reach.
double *sp_own_late_sums(const sp_collective *collective, sp_memory_space kernel_runs);
// An agreement for nothing else.
sp_status sp_agree_on_totals(sp_collective *collective, sp_totals *totals);

// The size of a rank's message. A rank that has failed knows no topic, so all topics have the same.
size_t sp_agreement_bytes(const sp_collective *collective);

// Folds one value of each rank, in their order, and gives all the result. It is not `present` if
// none is.
sp_status sp_fold_ranks(sp_collective *collective, sp_value *value, bool *present,
                        const sp_operator *op);

// These replace each rank's number by that of all, folded by a monoid on FP64, or summed.
sp_status sp_fold_reals(sp_collective *collective, double *value, GrB_Monoid monoid);
sp_status sp_sum_counts(sp_collective *collective, uint64_t *count);

// Fails unless all ranks give the same two numbers.
sp_status sp_check_alike(sp_collective *collective, int64_t first, int64_t second);

// Copies the host's bytes from rank 0 to the others.
sp_status sp_copy_from_first(sp_collective *collective, void *data, size_t bytes);

// Starts an operation in the memory that the communicator sends from.
sp_status sp_start_with(const sp_collective *collective, sp_operation *operation);

#endif
