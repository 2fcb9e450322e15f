#include "primitives/distributed/agreement.h"

#include <math.h>

#include "lib/objects/algebra.h"

static sp_status check_notes_match(const sp_collective *collective) {
  for (int r = 1; r < collective->size; r++)
    if (collective->notes[r].topic != collective->notes[0].topic ||
        collective->notes[r].totals.fingerprint != collective->notes[0].totals.fingerprint ||
        memcmp(collective->notes[r].extents, collective->notes[0].extents,
               sizeof collective->notes->extents) != 0)
      return SP_FAIL(GrB_INVALID_VALUE,
                     "ranks 0 and %d differ in their call, its options or the size of an argument",
                     r);
  return SP_OK;
}

// Up to this many ranks, their counts for each other travel with the notes. That grows as the
// square of the ranks, so more make an exchange of their own.
enum { MOST_COUNTS = 64 };

typedef struct {
  sp_note note;
  int32_t counts[MOST_COUNTS];
} message;

static size_t counts_in_a_message(const sp_collective *collective) {
  return collective->size <= MOST_COUNTS ? (size_t)collective->size : 0;
}

size_t sp_agreement_bytes(const sp_collective *collective) {
  return offsetof(message, counts) + counts_in_a_message(collective) * sizeof(int32_t);
}

static sp_status exchange_counts(const sp_collective *collective, int32_t *from,
                                 const int32_t *to) {
  int64_t one_each[SP_MOST_RANKS + 1];
  for (int r = 0; r <= collective->size; r++) one_each[r] = r;
  return sp_all_to_all_at(collective->comm, SP_HOST, from, one_each, to, one_each, sizeof *to);
}

static sp_status agree(sp_collective *collective, sp_note note, int32_t *from, const int32_t *to,
                       const sp_exchange *exchange) {
  size_t bytes = sp_agreement_bytes(collective), counts = to ? counts_in_a_message(collective) : 0;
  // The messages arrive behind the notes.
  if (!collective->notes) collective->notes = sp_malloc(collective->size, sizeof note + bytes);
  if (!collective->notes) return SP_OUT_OF_MEMORY;
  char *arrived = (char *)(collective->notes + collective->size);
  message told = {.note = note};
  if (counts) memcpy(told.counts, to, counts * sizeof *to);

  sp_status status = sp_agree_before(collective->comm, exchange, arrived, &told, bytes);
  for (int r = 0; r < collective->size && status == SP_OK; r++) {
    memcpy(&told, arrived + r * bytes, bytes);
    if (told.note.totals.sums_are_late)
      memcpy(told.note.totals.sums, sp_late_sums(collective->comm, r, bytes),
             sizeof note.totals.sums);
    told.note.totals.sums_are_late = false;
    collective->notes[r] = told.note;
    if (counts) from[r] = told.counts[collective->rank];
  }
  if (status == SP_OK) status = check_notes_match(collective);
  collective->all_failing = status != SP_OK;
  return status == SP_OK && to && !counts ? exchange_counts(collective, from, to) : status;
}

sp_status sp_agree_status(sp_collective *collective, sp_note note) {
  return agree(collective, note, NULL, NULL, NULL);
}

sp_status sp_agree_on_counts(sp_collective *collective, sp_note note, int32_t *from,
                             const int32_t *to) {
  return agree(collective, note, from, to, NULL);
}

sp_status sp_agree_and_exchange(sp_collective *collective, sp_note note,
                                const sp_exchange *exchange) {
  SP_TRY(agree(collective, note, NULL, NULL, exchange));
  return sp_exchange_as_agreed(collective->comm, exchange);
}

sp_totals sp_agreed_totals(const sp_collective *collective) {
  sp_totals all = collective->notes[0].totals;
  for (int r = 1; r < collective->size; r++) {
    const sp_totals *told = &collective->notes[r].totals;
    for (size_t t = 0; t < SP_LENGTH(all.sums); t++) all.sums[t] += told->sums[t];
    for (size_t t = 0; t < SP_LENGTH(all.minima); t++)
      all.minima[t] = fmin(all.minima[t], told->minima[t]);
  }
  return all;
}

double *sp_own_late_sums(const sp_collective *collective, sp_memory_space kernel_runs) {
  if (collective->size == 1 || kernel_runs != sp_comm_memory_space(collective->comm)) return NULL;
  return sp_late_sums(collective->comm, collective->rank, sp_agreement_bytes(collective));
}

sp_status sp_agree_on_totals(sp_collective *collective, sp_totals *totals) {
  SP_TRY(sp_agree_status(collective, (sp_note){SP_ABOUT_TOTALS, .totals = *totals}));
  *totals = sp_agreed_totals(collective);
  return SP_OK;
}

sp_status sp_fold_ranks(sp_collective *collective, sp_value *value, bool *present,
                        const sp_operator *op) {
  if (!collective->comm) return SP_OK;
  SP_TRY(sp_agree_status(collective, (sp_note){.topic = SP_ABOUT_VALUE,
                                               .extents = {op->z.code},
                                               .present = *present,
                                               .value = *value}));
  *present = false;
  for (int r = 0; r < collective->size; r++) {
    const sp_note *note = &collective->notes[r];
    max_align_t room;
    if (note->present) *value = *present ? sp_call(op, *value, note->value, &room) : note->value;
    *present |= note->present;
  }
  return SP_OK;
}

sp_status sp_start_with(const sp_collective *collective, sp_operation *operation) {
  sp_memory_space space = sp_comm_memory_space(collective->comm);
  operation->demand = (sp_demand){.home = space, .host_only = space == SP_HOST};
  return sp_start(operation);
}

sp_status sp_check_alike(sp_collective *collective, int64_t first, int64_t second) {
  if (!collective->comm) return SP_OK;
  return sp_agree_status(collective, (sp_note){SP_ABOUT_ARGUMENTS, .extents = {first, second}});
}

sp_status sp_fold_reals(sp_collective *collective, double *value, GrB_Monoid monoid) {
  sp_value folded = sp_real(*value);
  SP_TRY(sp_fold_ranks(collective, &folded, &(bool){true}, &monoid->op));
  *value = folded.f;
  return SP_OK;
}

sp_status sp_sum_counts(sp_collective *collective, uint64_t *count) {
  sp_value sum = sp_integer(*count);
  SP_TRY(sp_fold_ranks(collective, &sum, &(bool){true}, &GrB_PLUS_UINT64->op));
  *count = sum.u;
  return SP_OK;
}

sp_status sp_copy_from_first(sp_collective *collective, void *data, size_t bytes) {
  if (bytes == 0) return SP_OK;
  SP_TRY(
      sp_agree_status(collective, (sp_note){.topic = SP_ABOUT_BYTES, .extents = {(int64_t)bytes}}));
  return sp_broadcast(collective->comm, SP_HOST, data, bytes, 0);
}
