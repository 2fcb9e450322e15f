// Builds a CSR matrix from tuples, by a radix sort of their coordinates unless they are in order
// already, and lists a matrix's coordinates. Duplicates are folded in order by one thread, and not
// by a keyed reduction, since their operator need not be associative.
#include "kernels/cuda/ewise/pinned.cuh"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

SP_SPECIALISE_PINNED(FOLD_RUNS, each_position<Algebra, FoldRun>);

sp_status make_keys(uint64_t *keys, sp_matrix C, sp_tuples tuples) {
  int column_bits = sp_bits_for(C.ncols);
  int64_t outside;
  SP_TRY(count_if(&outside, tuples.count, [=] __device__(int64_t t) {
    uint64_t row = tuples.rows ? tuples.rows[t] : 0, column = tuples.columns[t];
    keys[t] = sp_key(row, column, column_bits);
    return row >= (uint64_t)C.nrows || column >= (uint64_t)C.ncols;
  }));
  return outside ? SP_INDEX_OUT_OF_BOUNDS : SP_OK;
}

// Numbers go through the sort themselves, widened to the size of a position, which spares a gather.
sp_status sort_with_values(sp_scope *scope, sp_sorted_keys *sorted, sp_values *values, int bits) {
  sp_type type = values->type;
  if (type.size < sizeof(int64_t)) type = sp_built_in(sp_is_float(type) ? SP_FP64 : SP_INT64);
  int64_t *words;
  SP_TRY(SP_NEW(scope, words, sorted->count));
  SP_TRY(sp_cuda_cast({words, type, false}, *values, sorted->count));
  SP_TRY(sort_pairs(scope, &sorted->keys, &words, sorted->count, 0, bits));
  *values = {words, type, false};
  return SP_OK;
}

sp_status put_in_order(sp_scope *scope, sp_sorted_keys *sorted, sp_values *values, int bits) {
  const uint64_t *keys = sorted->keys;
  int64_t descents, *order;
  SP_TRY(count_if(&descents, sorted->count - 1,
                  [=] __device__(int64_t t) { return keys[t] > keys[t + 1]; }));
  if (descents == 0) return SP_OK;
  sp_trace_kernel("sort");
  if (!values->iso && !sp_is_user(values->type))
    return sort_with_values(scope, sorted, values, bits);
  SP_TRY(SP_NEW(scope, order, sorted->count));
  SP_TRY(for_each(sorted->count, [=] __device__(int64_t t) { order[t] = t; }));
  sorted->order = order;
  return sort_pairs(scope, &sorted->keys, &sorted->order, sorted->count, 0, bits);
}

sp_status assemble(sp_scope *scope, sp_matrix *result, sp_tuples tuples, sp_sorted_keys sorted) {
  sp_matrix C = *result;
  int column_bits = sp_bits_for(C.ncols);
  RankBitmap runs;
  SP_TRY(runs.allocate(scope, sorted.count));
  SP_TRY(
      for_each(sorted.count, [=] __device__(int64_t t) { runs.set(t, sp_starts_run(sorted, t)); }));
  SP_TRY(runs.count(scope, &C.nvals));

  SP_TRY(SP_NEW(scope, C.offsets, C.nrows + 1));
  SP_TRY(sp_new_columns(scope, &C, C.nvals));
  SP_TRY(sp_new_values(scope, &C.values, C.values.type, C.nvals));
  SP_TRY(find_group_starts(C.offsets, C.nrows, sorted.keys, sorted.count, column_bits));
  SP_TRY(
      for_each(C.nrows + 1, [=] __device__(int64_t i) { C.offsets[i] = runs.rank(C.offsets[i]); }));
  *result = C;
  // Beside the sort this is too little work to be compiled for.
  return for_each_position(FOLD_RUNS(0), algebra_of(tuples.repeat, C.values, tuples.values),
                           sorted.count, FoldRun{C, tuples, sorted, runs, column_bits});
}

} // namespace

sp_status sp_cuda_build(sp_scope *scope, sp_matrix *C, const sp_tuples *tuples) {
  sp_sorted_keys sorted = {tuples->count, nullptr, nullptr};
  SP_TRY(SP_NEW(scope, sorted.keys, sorted.count));
  SP_TRY(make_keys(sorted.keys, *C, *tuples));
  sp_tuples ordered = *tuples;
  SP_TRY(
      put_in_order(scope, &sorted, &ordered.values, sp_bits_for(C->nrows) + sp_bits_for(C->ncols)));
  SP_TRY(assemble(scope, C, ordered, sorted));
  if (ordered.values.data != tuples->values.data) sp_scope_drop(scope, ordered.values.data);
  sp_scope_drop(scope, sorted.keys);
  sp_scope_drop(scope, sorted.order);
  return SP_OK;
}

sp_status sp_cuda_list_coordinates(uint64_t *rows, uint64_t *columns, const sp_matrix *A) {
  const int32_t *stored = A->columns;
  return for_each_entry(*A, [=] __device__(int64_t p, int64_t row) {
    if (rows) rows[p] = row;
    if (columns) columns[p] = stored[p];
  });
}
