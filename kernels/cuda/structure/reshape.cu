// Rearranges entries: dense to CSR, CSR to a bitmap, a vector to a diagonal, and the transpose.
#include "kernels/cuda/rank_bitmap.cuh"

using namespace sprig;

// The coordinate that is nth in row order. For a vector this spares a slow division.
static __device__ sp_coordinate nth_coordinate(const sp_matrix &A, int64_t n) {
  return A.nrows == 1 ? sp_coordinate{0, n} : sp_coordinate{n / A.ncols, n % A.ncols};
}

sp_status sp_cuda_compress(sp_scope *scope, sp_matrix *result, const sp_matrix *input) {
  sp_matrix A = *input, C = sp_empty_matrix(A.nrows, A.ncols, A.values.type);
  int64_t places = A.nrows * A.ncols;
  RankBitmap present; // In row order, whichever order A has.
  SP_TRY(present.allocate(scope, places));
  SP_TRY(for_each(places, [=] __device__(int64_t n) {
    present.set(n, !A.present || A.present[sp_dense_position(&A, nth_coordinate(A, n))]);
  }));
  SP_TRY(present.count(scope, nullptr));

  SP_TRY(SP_NEW(scope, C.offsets, C.nrows + 1));
  SP_TRY(sp_new_columns(scope, &C, A.nvals));
  SP_TRY(sp_new_values_like(scope, &C.values, A.values, A.nvals));
  SP_TRY(for_each(C.nrows + 1,
                  [=] __device__(int64_t i) { C.offsets[i] = present.rank(i * A.ncols); }));
  *result = C;
  return for_each(places, [=] __device__(int64_t n) {
    if (!present.has(n)) return;
    sp_coordinate coordinate = nth_coordinate(A, n);
    int64_t c = present.rank(n);
    C.columns[c] = coordinate.column;
    if (!A.values.iso) sp_copy_value(C.values, c, A.values, sp_dense_position(&A, coordinate));
  });
}

sp_status sp_cuda_spread(const sp_matrix *bitmap, const sp_matrix *input) {
  sp_matrix C = *bitmap, A = *input;
  return for_each_entry(A, [=] __device__(int64_t p, int64_t row) {
    int64_t c = sp_dense_position(&C, {row, A.columns[p]});
    C.present[c] = true;
    if (!C.values.iso) sp_copy_value(C.values, c, A.values, p);
  });
}

sp_status sp_cuda_diagonal(sp_scope *scope, sp_matrix *result, const sp_matrix *vector, int64_t k) {
  SP_TRY(SP_NEW(scope, result->offsets, result->nrows + 1));
  SP_TRY(sp_new_columns(scope, result, vector->nvals));
  result->values = vector->values;
  sp_matrix C = *result, v = *vector;
  return for_each(C.nrows + 1, [=] __device__(int64_t i) {
    C.offsets[i] = sp_seek_column(v.columns, 0, v.nvals, i - sp_max(-k, 0));
    if (i < v.nvals) C.columns[i] = v.columns[i] + sp_max(k, 0);
  });
}

// Entries are in row order already, so a stable sort by column alone orders the transpose. Each
// takes along its row, and its value if that has 4 bytes, or else its index in that row.
sp_status sp_cuda_transpose(sp_scope *scope, sp_matrix *result, const sp_matrix *input) {
  sp_matrix A = *input, C = sp_empty_matrix(A.ncols, A.nrows, A.values.type);
  bool carries_values = !A.values.iso && A.values.type.size == 4 && !sp_is_user(A.values.type);
  uint32_t *keys;
  int64_t *carried;
  SP_TRY(SP_NEW(scope, keys, A.nvals));
  SP_TRY(SP_NEW(scope, carried, A.nvals));
  SP_TRY(for_each_entry(A, [=] __device__(int64_t p, int64_t row) {
    keys[p] = A.columns[p];
    carried[p] = row << 32 | (carries_values ? ((uint32_t *)A.values.data)[p] : p - A.offsets[row]);
  }));
  SP_TRY(sort_pairs(scope, &keys, &carried, A.nvals, 0, sp_bits_for(C.nrows)));

  SP_TRY(SP_NEW(scope, C.offsets, C.nrows + 1));
  SP_TRY(find_group_starts(C.offsets, C.nrows, keys, A.nvals, 0));
  sp_scope_drop(scope, keys);
  SP_TRY(sp_new_columns(scope, &C, A.nvals));
  SP_TRY(sp_new_values_like(scope, &C.values, A.values, A.nvals));
  SP_TRY(for_each(C.nvals, [=] __device__(int64_t c) {
    uint32_t row = carried[c] >> 32, rest = carried[c];
    C.columns[c] = row;
    if (carries_values)
      ((uint32_t *)C.values.data)[c] = rest;
    else if (!A.values.iso)
      sp_copy_value(C.values, c, A.values, A.offsets[row] + rest);
  }));
  sp_scope_drop(scope, carried);
  *result = C;
  return SP_OK;
}
