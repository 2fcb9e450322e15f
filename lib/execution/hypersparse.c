#include "lib/execution/hypersparse.h"

#include <stdatomic.h>

#include "lib/execution/gather.h"
#include "lib/execution/matrix_ops.h"
#include "lib/execution/tuning.h"

static atomic_bool is_forced;

void sp_force_hypersparse(bool forced) {
  is_forced = forced;
}

bool sp_is_hollow(int64_t size, int64_t nvals) {
  if (is_forced) return size > 1;
  return size >= SP_SHORTEST_HOLLOW_DIMENSION && size / SP_HOLLOW_RATIO > nvals;
}

bool sp_lists_rows(const sp_operation *operation, int64_t nrows, int64_t nvals) {
  bool is_tall = operation->scope.space == SP_HOST || nrows >= SP_FEWEST_LISTED_ROWS_ON_GPU;
  return (is_tall || is_forced) && sp_is_hollow(nrows, nvals);
}

sp_hyper sp_empty_hyper(const sp_operation *operation, int64_t nrows, int64_t ncols, sp_type type) {
  int64_t stored = sp_lists_rows(operation, nrows, 0) ? 0 : nrows;
  return (sp_hyper){sp_empty_matrix(stored, ncols, type), sp_consecutive(0, stored), nrows};
}

sp_status sp_view_storage(sp_operation *operation, sp_hyper *A, const sp_storage *storage) {
  const sp_matrix *shape = &storage->shape;
  *A = sp_empty_hyper(operation, shape->nrows, shape->ncols, shape->values.type);
  if (shape->nvals == 0) return SP_OK;
  SP_TRY(sp_storage_view_hyper(&operation->scope, A, storage));
  bool may_list = operation->scope.space == SP_HOST || sp_lists_rows(operation, shape->nrows, 0);
  return may_list ? SP_OK : sp_store_all_rows(operation, A);
}

sp_status sp_choose_rows(sp_operation *operation, sp_hyper *A, bool may_list) {
  bool is_sparse = A->stored.format == SP_CSR || sp_is_hypersparse(A);
  bool lists = may_list && is_sparse && A->stored.nvals > 0 &&
               sp_lists_rows(operation, A->nrows, A->stored.nvals);
  return lists ? sp_drop_empty_rows(operation, A) : sp_store_all_rows(operation, A);
}

sp_status sp_store_rows(sp_operation *operation, sp_hyper *A, sp_indices rows) {
  sp_indices had = A->rows;
  sp_matrix *stored = &A->stored;
  bool is_same = had.count == rows.count && had.listed == rows.listed && had.first == rows.first;
  bool had_all = !sp_is_hypersparse(A);
  A->rows = rows;
  if (is_same || (had_all && rows.count == A->nrows)) return SP_OK;
  if (stored->nvals > 0 && rows.count > 0) {
    if (had_all && sp_is_dense(stored))
      return sp_look_up(operation, stored, rows, sp_consecutive(0, stored->ncols));
    SP_TRY(sp_compress(operation, stored));
    SP_TRY(sp_take_named_rows(operation, stored, had, rows));
    if (stored->nvals > 0) return SP_OK;
  }
  *stored = sp_empty_matrix(rows.count, stored->ncols, stored->values.type);
  return SP_OK;
}

sp_status sp_store_all_rows(sp_operation *operation, sp_hyper *A) {
  return sp_store_rows(operation, A, sp_consecutive(0, A->nrows));
}

// A list that has all of the other is kept, so that matrices which share arrays stay aligned.
static sp_status merge_lists(sp_operation *operation, sp_indices *both, const sp_hyper *A,
                             const sp_hyper *B) {
  sp_matrix a, b;
  SP_TRY(sp_vector_of_indices(operation, &a, A->rows, A->nrows));
  SP_TRY(sp_vector_of_indices(operation, &b, B->rows, B->nrows));
  SP_TRY(sp_merge_into(operation, &a, b, NULL));
  if (a.nvals > sp_max(A->rows.count, B->rows.count))
    return sp_indices_of_vector(operation, both, a);
  *both = a.nvals == A->rows.count ? A->rows : B->rows;
  return SP_OK;
}

sp_status sp_unite_rows(sp_operation *operation, sp_hyper *A, sp_hyper *B) {
  sp_indices rows = sp_consecutive(0, A->nrows);
  if (A->stored.nvals == 0 && B->stored.nvals == 0)
    rows = A->rows.count < B->rows.count ? A->rows : B->rows;
  else if (A->stored.nvals == 0 || B->stored.nvals == 0)
    rows = A->stored.nvals > 0 ? A->rows : B->rows;
  else if (sp_is_hypersparse(A) && sp_is_hypersparse(B))
    SP_TRY(merge_lists(operation, &rows, A, B));
  SP_TRY(sp_store_rows(operation, A, rows));
  return sp_store_rows(operation, B, rows);
}

sp_status sp_take_fewer_rows(sp_operation *operation, sp_hyper *A, sp_hyper *B) {
  return A->rows.count < B->rows.count ? sp_store_rows(operation, B, A->rows)
                                       : sp_store_rows(operation, A, B->rows);
}

sp_status sp_drop_empty_rows(sp_operation *operation, sp_hyper *A) {
  SP_TRY(sp_compress(operation, &A->stored));
  int64_t count, nrows = A->rows.count;
  SP_TRY(operation->kernels->count_filled_rows(&count, &A->stored));
  if (count == A->rows.count && (A->rows.listed || count == A->nrows)) return SP_OK;

  // Taken as a vector, the offsets keep an entry for each row that stays, and the last.
  const bool kept = true;
  sp_matrix offsets =
      sp_full_matrix(1, nrows + 1, (sp_values){A->stored.offsets, sp_built_in(SP_INT64), false});
  offsets.format = SP_BITMAP;
  offsets.nvals = count + 1;
  SP_TRY(SP_NEW(&operation->scope, offsets.present, nrows + 1));
  SP_TRY(operation->kernels->mark_filled_rows(offsets.present, 1, &A->stored));
  SP_TRY(sp_scope_write(&operation->scope, offsets.present + nrows, &kept, sizeof kept));
  SP_TRY(sp_compress(operation, &offsets));
  offsets.nvals = count;
  SP_TRY(sp_rename_columns(operation, &offsets, sp_consecutive(0, nrows), A->rows, A->nrows));
  A->stored.offsets = offsets.values.data;
  A->stored.nrows = count;
  A->rows = (sp_indices){count, 0, offsets.columns};
  return SP_OK;
}

sp_status sp_transpose_hyper(sp_operation *operation, sp_hyper *A, bool drops_empty) {
  sp_matrix stored = A->stored;
  if (stored.nvals == 0) {
    *A = sp_empty_hyper(operation, stored.ncols, A->nrows, stored.values.type);
    return SP_OK;
  }
  sp_hyper T = {.rows = sp_consecutive(0, stored.ncols), .nrows = stored.ncols};
  if (drops_empty && stored.format == SP_CSR)
    SP_TRY(sp_drop_empty_columns(operation, &stored, &T.rows));
  SP_TRY(sp_transpose(operation, &stored));
  SP_TRY(sp_embed_columns(operation, &stored, A->rows, A->nrows));
  T.stored = stored;
  *A = T;
  return SP_OK;
}

sp_status sp_transpose_any(sp_operation *operation, sp_hyper *A) {
  return sp_transpose_hyper(operation, A,
                            sp_lists_rows(operation, A->stored.ncols, A->stored.nvals));
}

// Replaces each tuple's row by its position in a list that has them all.
static sp_status rank_rows(sp_operation *operation, sp_tuples *tuples, sp_indices rows) {
  sp_values wide = {(uint64_t *)tuples->rows, sp_built_in(SP_UINT64), false};
  sp_matrix list = sp_full_matrix(1, tuples->count, wide);
  SP_TRY(sp_convert(operation, &list, sp_built_in(SP_INT32)));
  list.columns = list.values.data;
  SP_TRY(sp_rename_columns(operation, &list, rows, sp_consecutive(0, rows.count), list.ncols));
  list.values.data = list.columns;
  SP_TRY(sp_convert(operation, &list, wide.type));
  tuples->rows = list.values.data;
  return SP_OK;
}

sp_status sp_build_hyper(sp_operation *operation, sp_hyper *A, sp_tuples tuples) {
  sp_matrix whole = sp_empty_matrix(A->nrows, A->stored.ncols, A->stored.values.type);
  if (tuples.count == 0) return SP_OK;
  *A = sp_with_all_rows(whole);
  if (!sp_lists_rows(operation, A->nrows, tuples.count))
    return sp_build(operation, &A->stored, tuples);

  // A vector that is built from the row indices has each of them once, in order.
  bool mark = true;
  sp_values marks = {&mark, sp_built_in(SP_BOOL), true};
  sp_matrix used = sp_empty_matrix(1, A->nrows, marks.type);
  SP_TRY(sp_check_tuples_inside(&whole, &tuples));
  SP_TRY(sp_build(
      operation, &used,
      (sp_tuples){tuples.count, NULL, tuples.rows, marks, sp_operator_on(SP_FIRST, marks.type)}));
  A->rows = (sp_indices){used.nvals, 0, used.columns};
  A->stored.nrows = used.nvals;

  SP_TRY(sp_borrow_tuples(operation, &tuples));
  SP_TRY(rank_rows(operation, &tuples, A->rows));
  return sp_build_in_scope(operation, &A->stored, &tuples);
}
