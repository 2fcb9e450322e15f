// Intersects the rows of a masked SpGEMM. Each thread marks the held row's columns in a table, and
// looks up each column of B's row there. If that row is far longer, it uses binary search
// instead. If the table would be too large, the columns are hashed into it.
#include "kernels/cpu/spgemm/intersect.h"

#include <omp.h>

#include "kernels/common/spgemm/column_hash.h"
#include "kernels/cpu/parallel.h"
#include "kernels/cpu/spgemm/cancel_chunks.h"
#include "kernels/cpu/tuning.h"
#include "kernels/runtime/progress.h"

enum { CACHE_LINE = 64, ROWS_AHEAD = 6, SLOTS_PER_HELD_COLUMN = 8 };

typedef struct {
  const int32_t *columns;
  int32_t length;
} sorted_row;

// What one thread works in.
typedef struct {
  int32_t *indices; // For each column or hash, its index in the held row plus one, or zero.
  int hash_bits;    // Zero unless the columns are hashed.
  sp_match *matches;
  void *room;
} workspace;

static sorted_row row_of(const sp_matrix *A, int64_t i) {
  return (sorted_row){A->columns + A->offsets[i], (int32_t)(A->offsets[i + 1] - A->offsets[i])};
}

// Whether a column matches is hard to predict, so these loops store first and count afterwards.
static int64_t look_up(sp_match *matches, const int32_t *indices, sorted_row b) {
  int64_t count = 0;
#pragma GCC unroll 4
  for (int32_t n = 0; n < b.length; n++) {
    int32_t index = indices[b.columns[n]];
    matches[count] = (sp_match){index - 1, n};
    count += index != 0;
  }
  return count;
}

static int64_t count_held(const int32_t *indices, sorted_row b) {
  int64_t count = 0;
#pragma GCC unroll 4
  for (int32_t n = 0; n < b.length; n++) count += indices[b.columns[n]] != 0;
  return count;
}

static int64_t look_up_first(sp_match *match, const int32_t *indices, sorted_row b) {
  for (int32_t n = 0; n < b.length; n++) {
    *match = (sp_match){indices[b.columns[n]] - 1, n};
    if (match->held >= 0) return 1;
  }
  return 0;
}

// Seeks each column of the shorter row in what is left of the longer.
static int64_t bisect(sp_match *matches, sorted_row held, sorted_row b, int64_t enough) {
  bool in_b = b.length > held.length;
  sorted_row shorter = in_b ? held : b, longer = in_b ? b : held;
  int64_t count = 0;
  for (int32_t n = 0, at = 0; n < shorter.length && count < enough; n++) {
    at = (int32_t)sp_seek_column(longer.columns, at, longer.length, shorter.columns[n]);
    if (at == longer.length) break;
    matches[count] = in_b ? (sp_match){n, at} : (sp_match){at, n};
    count += longer.columns[at] == shorter.columns[n];
  }
  return count;
}

// The slot that has a column of the held row, or the free one where it belongs.
static inline uint32_t probe(workspace space, sorted_row held, int32_t column) {
  uint32_t slot = sp_hash_column(column, space.hash_bits);
  while (space.indices[slot] && held.columns[space.indices[slot] - 1] != column)
    slot = (slot + 1) & ((1U << space.hash_bits) - 1);
  return slot;
}

static int64_t look_up_hashed(workspace space, sorted_row held, sorted_row b, int64_t enough) {
  int64_t count = 0;
  for (int32_t n = 0; n < b.length && count < enough; n++) {
    int32_t index = space.indices[probe(space, held, b.columns[n])];
    space.matches[count] = (sp_match){index - 1, n};
    count += index != 0;
  }
  return count;
}

static int64_t intersect(workspace space, sorted_row held, sorted_row b,
                         const sp_intersection_epilogue *epilogue) {
  int64_t enough = epilogue->one_is_enough ? 1 : held.length;
  if (sp_bisecting_pays(b.length, held.length)) return bisect(space.matches, held, b, enough);
  if (space.hash_bits) return look_up_hashed(space, held, b, enough);
  if (!epilogue->take) return count_held(space.indices, b);
  return epilogue->one_is_enough ? look_up_first(space.matches, space.indices, b)
                                 : look_up(space.matches, space.indices, b);
}

static void hold(workspace space, sorted_row held) {
  if (space.hash_bits) memset(space.indices, 0, sizeof *space.indices << space.hash_bits);
  for (int32_t n = 0; n < held.length; n++) {
    int32_t column = held.columns[n];
    space.indices[space.hash_bits ? probe(space, held, column) : (uint32_t)column] = n + 1;
  }
}

// A cell for each column is too many to clear for each row.
static void let_go(workspace space, sorted_row held) {
  for (int32_t n = 0; !space.hash_bits && n < held.length; n++) space.indices[held.columns[n]] = 0;
}

static int hash_bits_for(int64_t length) {
  return (int)sp_min(sp_bits_for(SLOTS_PER_HELD_COLUMN * sp_max(length, 1)), 31);
}

static uint64_t intersect_row(workspace space, const sp_masked_operands *spgemm, int64_t i,
                              const sp_intersection_epilogue *epilogue) {
  const sp_matrix *walked = sp_walked_matrix(spgemm), *B = &spgemm->B;
  sorted_row held = row_of(sp_held_matrix(spgemm), i);
  int64_t begin = walked->offsets[i], end = walked->offsets[i + 1];
  if (held.length == 0 || begin == end) return 0;

  uint64_t terms = 0;
  sp_intersection intersection = {.first_held = sp_held_matrix(spgemm)->offsets[i],
                                  .matches = space.matches};
  if (space.hash_bits) space.hash_bits = hash_bits_for(held.length);
  hold(space, held);
  for (intersection.walked = begin; intersection.walked < end; intersection.walked++) {
    int32_t k = walked->columns[intersection.walked];
    if (intersection.walked + 2 * ROWS_AHEAD < walked->nvals) {
      const int32_t *later = walked->columns + intersection.walked + ROWS_AHEAD;
      __builtin_prefetch(B->offsets + later[ROWS_AHEAD]);
      __builtin_prefetch(B->columns + B->offsets[*later]);
    }
    intersection.first_of_b = B->offsets[k];
    intersection.count = intersect(space, held, row_of(B, k), epilogue);
    if (epilogue->take && intersection.count > 0)
      epilogue->take(epilogue->context, &intersection, space.room);
    terms += (uint64_t)intersection.count;
  }
  let_go(space, held);
  return terms;
}

static sp_status new_workspaces(sp_scope *scope, workspace **spaces, int threads,
                                const sp_masked_operands *spgemm, size_t room_bytes) {
  const sp_matrix *held = sp_held_matrix(spgemm);
  int64_t longest = 0;
  for (int64_t i = 0; i < held->nrows; i++) longest = sp_max(longest, row_of(held, i).length);
  const sp_matrix *B = &spgemm->B;
  int64_t rows_read = sp_min(sp_walked_matrix(spgemm)->nvals, B->nrows);
  int64_t entries = held->nvals + rows_read * sp_divide_up(B->nvals, B->nrows);
  bool is_small =
      threads * held->ncols <= SP_LOOKUP_CELLS_PER_ENTRY * entries &&
      held->ncols <= sp_max(SP_MOST_CACHED_LOOKUP_CELLS, SP_UNCACHED_CELLS_PER_ENTRY * entries);
  bool tabled = is_small || held->ncols <= INT64_C(1) << hash_bits_for(longest);
  SP_TRY(SP_NEW_ZEROED(scope, *spaces, threads));
  for (workspace *space = *spaces; space < *spaces + threads; space++) {
    space->hash_bits = tabled ? 0 : hash_bits_for(longest);
    SP_TRY(SP_NEW(scope, space->indices, tabled ? held->ncols : INT64_C(1) << space->hash_bits));
    // The padding absorbs the store after the last match, and keeps threads off each other's cache
    // lines.
    SP_TRY(SP_NEW(scope, space->matches, longest + CACHE_LINE));
    SP_TRY(sp_scope_new_zeroed(scope, &space->room, 1, room_bytes + CACHE_LINE));
  }
  if (!tabled) return SP_OK;
  SP_PARALLEL_PARTS(threads)
  for (int thread = 0; thread < threads; thread++)
    memset((*spaces)[thread].indices, 0, (size_t)held->ncols * sizeof(int32_t));
  return SP_OK;
}

sp_status sp_intersect_rows(sp_scope *scope, uint64_t *terms, const sp_masked_operands *spgemm,
                            sp_intersection_epilogue epilogue) {
  const sp_matrix *walked = sp_walked_matrix(spgemm), *B = &spgemm->B;
  int threads = sp_threads_for(walked->nvals * sp_min(1 + B->nvals / B->nrows, 1 << 16));
  int chunks = 1;
  int64_t all_rows[] = {0, walked->nrows}, *first_rows = all_rows;
  if (sp_progress_is_watched()) {
    sp_row_work *work;
    SP_TRY(sp_cpu_weigh_rows(scope, &work, walked, B, 1));
    sp_workload load = sp_workload_of(work, walked->nrows);
    chunks = sp_cancel_chunks_for(&load, threads);
    SP_TRY(sp_cut_by_products(scope, &first_rows, chunks, &load));
  }
  workspace *spaces;
  SP_TRY(new_workspaces(scope, &spaces, threads, spgemm, epilogue.room_bytes));
  uint64_t total = 0;
  for (int chunk = 0; chunk < chunks; chunk++) {
    SP_TRY(sp_start_cancel_chunk(chunk, chunks));
    int64_t begin = first_rows[chunk], end = first_rows[chunk + 1];
#pragma omp parallel for schedule(dynamic, sp_min(1 + (end - begin) / (64 * threads), SP_ROWS_PER_CLAIM))        \
    reduction(+ : total) num_threads(threads)
    for (int64_t i = begin; i < end; i++)
      total += intersect_row(spaces[omp_get_thread_num()], spgemm, i, &epilogue);
  }
  for (int thread = 0; epilogue.finish && thread < threads; thread++)
    epilogue.finish(spaces[thread].room);
  *terms = total;
  return SP_OK;
}
