// Sums one row of an SpGEMM, and lists its columns, in one of four ways:
// - scanned: a slot for every column, all of which are then looked at, if the row is heavy;
// - marked: the same slots, if they fit a cache, with two levels of bits to find the used ones;
// - listed: the same, where order does not matter, with each column noted at its first term;
// - hashed: a table with linear probing, whose columns are then sorted if order matters.
#include "kernels/cpu/spgemm/accumulator.h"

#include "kernels/common/spgemm/column_hash.h"
#include "kernels/cpu/structure/sort.h"
#include "kernels/runtime/strategy.h"

enum { NO_KEY = -1, MOST_TABLE_BITS = 30, WORD_BITS = 64, ROWS_AHEAD = 6 };

typedef enum { SCANNED, MARKED, LISTED, HASHED } row_method;

// How one row uses the accumulator. If it is hashed, its table has 2^bits slots.
typedef struct {
  int bits;
  int64_t first_column;
  int64_t room; // The entries that the table may hold.
} row_layout;

static inline bool has_flags(sp_summation summation) {
  return summation == SP_SUM_FP32 || summation == SP_SUM_FP64 || summation == SP_SUM_GENERIC;
}

static size_t sum_size(const sp_factors *factors) {
  if (has_flags(factors->summation)) return factors->product.add.op.z.size;
  return factors->summation == SP_SUM_COUNTED ? 0 : sizeof(sp_limbs);
}

static inline int64_t words_for(int64_t bits) {
  return (bits + WORD_BITS - 1) / WORD_BITS;
}

bool sp_marking_pays(const sp_factors *factors, int64_t products, int threads) {
  int64_t ncols = factors->B->ncols;
  return ncols * (int64_t)(sum_size(factors) + sizeof(uint32_t)) <= SP_MOST_MARKED_BYTES &&
         ncols * threads <= SP_MARKED_SLOTS_PER_PRODUCT * products;
}

static row_method method_for(const sp_factors *factors, int64_t room) {
  int64_t ncols = factors->B->ncols;
  sp_spgemm_strategy forced = sp_forced_spgemm_strategy();
  if (room > (int64_t)1 << (MOST_TABLE_BITS - 1) || forced == SP_SPGEMM_DENSE) return SCANNED;
  row_method sparse = factors->unordered ? LISTED : MARKED;
  if (forced != SP_SPGEMM_AUTO) return forced == SP_SPGEMM_HASH ? HASHED : sparse;
  if (!factors->may_mark) return room >= ncols / SP_SLOTS_PER_HASHED_PRODUCT ? SCANNED : HASHED;
  if (room >= ncols / SP_SLOTS_PER_MARKED_PRODUCT) return SCANNED;
  return room * SP_MARK_WORDS_PER_PRODUCT >= words_for(words_for(ncols)) ? sparse : HASHED;
}

bool sp_row_is_dense(const sp_factors *factors, int64_t products) {
  return method_for(factors, sp_min(products, SP_FIRST_HASH_CAPACITY)) != HASHED;
}

void sp_accumulator_free(sp_accumulator *accumulator) {
  void *arrays[] = {accumulator->sums.values, accumulator->sums.present, accumulator->counts,
                    accumulator->marks,       accumulator->keys,         accumulator->hashed_slots,
                    accumulator->queue,       accumulator->columns,      accumulator->scratch};
  for (size_t array = 0; array < SP_LENGTH(arrays); array++) sp_free(arrays[array]);
  *accumulator = (sp_accumulator){0};
}

static void clear_slots(const sp_accumulator *accumulator, const sp_factors *factors,
                        const int32_t *slots, int64_t count) {
  if (has_flags(factors->summation)) {
    sp_clear_sums(&factors->product.add, accumulator->sums, SP_AMONG(0, slots), count);
    return;
  }
  uint32_t *counts = accumulator->counts;
  sp_limbs *sums = accumulator->sum_size ? (sp_limbs *)accumulator->sums.values : NULL;
  for (int64_t entry = 0; entry < count; entry++) counts[slots[entry]] = 0;
  for (int64_t entry = 0; sums && entry < count; entry++) sums[slots[entry]] = (sp_limbs){0, 0};
}

void sp_exclude_entries(sp_accumulator *accumulator, const sp_factors *factors,
                        const sp_matrix *excluded, int64_t i) {
  int64_t p = excluded->offsets[i], end = excluded->offsets[i + 1], entry = 0, kept = 0;
  int32_t *columns = accumulator->columns, *slots = accumulator->slots, dropped[SP_BLOCK];
  int drops = 0;
  while (entry < accumulator->found && (p < end || kept < entry)) {
    int32_t column = columns[entry], slot = slots[entry];
    int32_t next = p < end ? excluded->columns[p] : INT32_MAX;
    bool keeps = column < next;
    if (keeps) {
      columns[kept] = column;
      slots[kept++] = slot;
    }
    dropped[drops] = slot;
    drops += column == next;
    entry += column <= next;
    p += !keeps;
    if (drops < SP_BLOCK) continue;
    clear_slots(accumulator, factors, dropped, drops);
    drops = 0;
  }
  if (drops > 0) clear_slots(accumulator, factors, dropped, drops);
  accumulator->found -= entry - kept;
}

static sp_status make_room(sp_accumulator *accumulator, const sp_factors *factors, int64_t slots) {
  clear_slots(accumulator, factors, accumulator->slots, accumulator->found);
  accumulator->found = 0;
  if (slots <= accumulator->slot_capacity) return SP_OK;
  sp_accumulator_free(accumulator);
  bool flagged = has_flags(factors->summation);
  size_t count = (size_t)slots, size = sum_size(factors);
  *accumulator =
      (sp_accumulator){.sums = {flagged ? sp_malloc(count, size) : sp_calloc(count, size),
                                sp_malloc(count, flagged)},
                       .sum_size = size,
                       .counts = sp_calloc(flagged ? 0 : count, sizeof(uint32_t)),
                       .marks = sp_calloc((size_t)(words_for(slots) + words_for(words_for(slots))),
                                          sizeof(uint64_t)),
                       .keys = sp_malloc(count, sizeof(int32_t)),
                       .hashed_slots = sp_malloc(count, sizeof(int32_t)),
                       .queue = sp_malloc(flagged, sizeof(sp_term_queue)),
                       .columns = sp_malloc(count + 1, sizeof(int32_t))};
  if (!accumulator->sums.values || !accumulator->sums.present || !accumulator->counts ||
      !accumulator->marks || !accumulator->keys || !accumulator->hashed_slots ||
      !accumulator->queue || !accumulator->columns)
    return SP_OUT_OF_MEMORY;
  accumulator->slot_capacity = slots;
  if (!flagged) return SP_OK;
  sp_clear_sums(&factors->product.add, accumulator->sums, SP_FROM(0), slots);
  sp_start_terms(accumulator->queue, &factors->product, accumulator->sums);
  return SP_OK;
}

// The slot that holds a column, or the free one where it belongs.
static inline int32_t probe(const int32_t *keys, int bits, int32_t column) {
  uint32_t slot = sp_hash_column(column, bits);
  while (keys[slot] != column && keys[slot] != NO_KEY) slot = (slot + 1) & ((1U << bits) - 1);
  return (int32_t)slot;
}

static inline int32_t claim_slot(sp_accumulator *accumulator, int bits, int32_t column) {
  int32_t slot = probe(accumulator->keys, bits, column);
  // Whether the column is new is hard to predict, so it is noted first and counted afterwards.
  int64_t found = accumulator->found;
  accumulator->found += accumulator->keys[slot] == NO_KEY;
  accumulator->keys[slot] = accumulator->columns[found] = column;
  return accumulator->hashed_slots[found] = slot;
}

// The marks of the columns, and those of their words.
typedef struct {
  uint64_t *fine, *coarse;
} mark_levels;

static inline mark_levels levels_of(const sp_accumulator *accumulator) {
  return (mark_levels){accumulator->marks,
                       accumulator->marks + words_for(accumulator->slot_capacity)};
}

SP_SPECIALISED int32_t slot_for(row_method method, sp_accumulator *accumulator, mark_levels marks,
                                int bits, int32_t column) {
  if (method == HASHED) return claim_slot(accumulator, bits, column);
  if (method == MARKED) {
    uint32_t word = (uint32_t)column / WORD_BITS;
    marks.fine[word] |= (uint64_t)1 << (uint32_t)column % WORD_BITS;
    marks.coarse[word / WORD_BITS] |= (uint64_t)1 << word % WORD_BITS;
  }
  return column;
}

// Entry `a` of A times the entries of B from `b` to `end`, over any semiring.
SP_SPECIALISED void queue_terms(row_method method, sp_accumulator *accumulator, int bits,
                                const sp_matrix *B, int64_t a, int64_t b, int64_t end) {
  const int32_t *columns = B->columns;
  sp_term_queue *queue = accumulator->queue;
  mark_levels marks = levels_of(accumulator);
  if (method != HASHED) {
    for (int64_t p = b; p < end; p++) slot_for(method, accumulator, marks, bits, columns[p]);
    sp_add_run(queue, a, B, b, end);
    return;
  }
  while (b < end) {
    int count = queue->count;
    for (int64_t stop = sp_min(b + SP_BLOCK, end); b < stop; b++)
      sp_set_term(queue, count++, a, b, slot_for(method, accumulator, marks, bits, columns[b]));
    sp_take_terms(queue, count);
  }
}

// Fetches both ends of the row of B that is needed some entries after `a`, and where a later row
// lies.
SP_SPECIALISED void prefetch_rows(const sp_factors *factors, int64_t a, int64_t last,
                                  bool with_values) {
  const sp_matrix *A = factors->A, *B = factors->B;
  __builtin_prefetch(B->offsets + A->columns[sp_min(a + (int64_t)2 * ROWS_AHEAD, last)]);
  const int64_t *bounds = B->offsets + A->columns[sp_min(a + ROWS_AHEAD, last)];
  __builtin_prefetch(B->columns + bounds[0]);
  __builtin_prefetch(B->columns + bounds[1]);
  if (!with_values) return;
  __builtin_prefetch(sp_address(B->values, bounds[0]));
  __builtin_prefetch(sp_address(B->values, bounds[1]));
}

// Gives up, and returns false, if the row may not fit its hash table.
SP_SPECIALISED bool add_products(sp_accumulator *accumulator, const sp_factors *factors, int64_t i,
                                 row_layout layout, row_method method, sp_summation summation) {
  const sp_matrix *A = factors->A, *B = factors->B;
  const int32_t *columns = B->columns;
  const void *x = A->values.data, *y = B->values.data;
  int64_t x_step = !A->values.iso, y_step = !B->values.iso, last = A->offsets[A->nrows] - 1;
  uint32_t *counts = accumulator->counts;
  bool *present = accumulator->sums.present;
  void *sums = accumulator->sums.values;
  mark_levels marks = levels_of(accumulator);
  bool fixed = summation == SP_SUM_FIXED || summation == SP_SUM_RECIPROCALS;
  int limb_bits = fixed ? sp_limb_bits(A->ncols) : 0;
  bool has_short_terms = factors->has_short_terms;
  int32_t *listed = accumulator->columns;

  for (int64_t a = A->offsets[i], a_end = A->offsets[i + 1]; a < a_end; a++) {
    prefetch_rows(factors, a, last, summation != SP_SUM_COUNTED && summation != SP_SUM_RECIPROCALS);
    int64_t b = B->offsets[A->columns[a]], end = B->offsets[A->columns[a] + 1];
    if (layout.first_column) b = sp_seek_column(columns, b, end, layout.first_column);
    if (method == HASHED && sp_min(accumulator->found + end - b, B->ncols) > layout.room)
      return false;
    if (summation == SP_SUM_GENERIC) {
      queue_terms(method, accumulator, layout.bits, B, a, b, end);
      continue;
    }
    double factor = 0;
    if (summation == SP_SUM_FP32) factor = ((const float *)x)[a * x_step];
    if (summation == SP_SUM_FP64 || fixed) factor = ((const double *)x)[a * x_step];
    double scaled_factor = factor * (double)((int64_t)1 << limb_bits);
    sp_limbs term = {0, 0};
    if (summation == SP_SUM_RECIPROCALS) term = sp_reciprocal_limbs(factor, limb_bits);
#pragma GCC unroll 2
    for (; b < end; b++) {
      int32_t slot = slot_for(method, accumulator, marks, layout.bits, columns[b]);
      if (summation == SP_SUM_FP32) {
        ((float *)sums)[slot] += (float)factor * ((const float *)y)[b * y_step];
      } else if (summation == SP_SUM_FP64) {
        ((double *)sums)[slot] += factor * ((const double *)y)[b * y_step];
      } else if (summation == SP_SUM_FIXED && has_short_terms) {
        ((sp_limbs *)sums)[slot].high += (int64_t)(scaled_factor * ((const double *)y)[b * y_step]);
      } else if (fixed) {
        if (summation == SP_SUM_FIXED)
          term = sp_to_limbs(factor * ((const double *)y)[b * y_step], limb_bits);
        ((sp_limbs *)sums)[slot] = sp_add_limbs(((sp_limbs *)sums)[slot], term);
      }
      if (method == LISTED) {
        *listed = slot;
        listed += counts[slot] == 0;
      }
      if (has_flags(summation))
        present[slot] = true;
      else
        counts[slot]++;
    }
  }
  if (method == LISTED) accumulator->found = listed - accumulator->columns;
  return true;
}

SP_SPECIALISED bool add_row(sp_accumulator *into, const sp_factors *factors, int64_t i,
                            row_layout layout, row_method method) {
  switch (factors->summation) {
  case SP_SUM_COUNTED: return add_products(into, factors, i, layout, method, SP_SUM_COUNTED);
  case SP_SUM_FP32: return add_products(into, factors, i, layout, method, SP_SUM_FP32);
  case SP_SUM_FP64: return add_products(into, factors, i, layout, method, SP_SUM_FP64);
  case SP_SUM_FIXED: return add_products(into, factors, i, layout, method, SP_SUM_FIXED);
  case SP_SUM_RECIPROCALS:
    return add_products(into, factors, i, layout, method, SP_SUM_RECIPROCALS);
  default: break;
  }
  bool complete = add_products(into, factors, i, layout, method, SP_SUM_GENERIC);
  sp_flush_terms(into->queue);
  return complete;
}

// Writing every column and advancing past the used ones needs no branch.
static int64_t list_scanned(int32_t *columns, const sp_accumulator *accumulator, bool flagged,
                            int32_t first, int32_t end) {
  int64_t found = 0;
  if (flagged) return sp_list_flags(columns, accumulator->sums.present, end);
  const uint32_t *counts = accumulator->counts;
#pragma GCC unroll 4
  for (int32_t column = first; column < end; column++) {
    columns[found] = column;
    found += counts[column] != 0;
  }
  return found;
}

// Also clears the marks.
static int64_t list_marked(int32_t *columns, mark_levels marks, int64_t ncols) {
  int64_t found = 0;
  for (int64_t group = 0, groups = words_for(words_for(ncols)); group < groups; group++) {
    for (uint64_t words = marks.coarse[group]; words; words &= words - 1) {
      int64_t word = group * WORD_BITS + __builtin_ctzll(words);
      uint64_t bits = marks.fine[word];
      marks.fine[word] = 0;
      do columns[found++] = (int32_t)(word * WORD_BITS + __builtin_ctzll(bits));
      while (bits &= bits - 1);
    }
    marks.coarse[group] = 0;
  }
  return found;
}

static void sum_densely(sp_accumulator *accumulator, const sp_factors *factors, int64_t i,
                        row_layout layout, row_method method) {
  int32_t ncols = (int32_t)factors->B->ncols;
  accumulator->slots = accumulator->columns;
  if (method == LISTED) {
    add_row(accumulator, factors, i, layout, LISTED);
  } else if (method == MARKED) {
    add_row(accumulator, factors, i, layout, MARKED);
    accumulator->found = list_marked(accumulator->columns, levels_of(accumulator), ncols);
  } else {
    add_row(accumulator, factors, i, layout, SCANNED);
    accumulator->found =
        list_scanned(accumulator->columns, accumulator, has_flags(factors->summation),
                     (int32_t)layout.first_column, ncols);
  }
}

static bool sum_by_hashing(sp_accumulator *accumulator, const sp_factors *factors, int64_t i,
                           row_layout layout) {
  accumulator->slots = accumulator->hashed_slots;
  memset(accumulator->keys, NO_KEY, sizeof(int32_t) << layout.bits);
  bool complete = add_row(accumulator, factors, i, layout, HASHED);
  if (!complete || factors->unordered) return complete;
  sp_cpu_sort_columns(accumulator->columns, accumulator->slots, accumulator->found);
  for (int64_t entry = 0; entry < accumulator->found; entry++)
    accumulator->slots[entry] = probe(accumulator->keys, layout.bits, accumulator->columns[entry]);
  return true;
}

sp_status sp_accumulate_row(sp_accumulator *accumulator, const sp_factors *factors, int64_t i,
                            int64_t products, int64_t first_column) {
  int64_t ncols = factors->B->ncols;
  row_layout layout = {.first_column = first_column,
                       .room = sp_min(products, SP_FIRST_HASH_CAPACITY)};
  row_method method;
  while ((method = method_for(factors, layout.room)) == HASHED) {
    // A table that is at most a quarter full seldom needs a second probe, but must fit the cache.
    int64_t entries = sp_min(layout.room, ncols);
    layout.bits = sp_bits_for((entries <= SP_MOST_LOOSELY_HASHED ? 4 : 2) * entries);
    SP_TRY(make_room(accumulator, factors, (int64_t)1 << layout.bits));
    if (sum_by_hashing(accumulator, factors, i, layout)) return SP_OK;
    layout.room = sp_min(products, SP_HASH_GROWTH * layout.room);
  }
  SP_TRY(make_room(accumulator, factors, ncols));
  sum_densely(accumulator, factors, i, layout, method);
  return SP_OK;
}
