// Picks or renumbers rows and columns by lists of indices.
#include "kernels/cuda/launch.cuh"

using namespace sprig;

constexpr int GATHERED_AT_ONCE = 4;

// to = from(list). A thread has several loads in flight, since each waits for the one before.
template <class Word>
static __global__ void gather_words(Word *__restrict__ to, const Word *__restrict__ from,
                                    sp_indices list) {
  int64_t first = (int64_t)blockIdx.x * BLOCK * GATHERED_AT_ONCE + threadIdx.x;
  Word words[GATHERED_AT_ONCE];
#pragma unroll
  for (int n = 0; n < GATHERED_AT_ONCE; n++)
    words[n] = from[list.listed[sp_min(first + n * BLOCK, list.count - 1)]];
#pragma unroll
  for (int n = 0; n < GATHERED_AT_ONCE; n++)
    if (first + n * BLOCK < list.count) to[first + n * BLOCK] = words[n];
}

template <class Word>
static sp_status gather_vector(const sp_matrix &w, const sp_matrix &u, sp_indices list) {
  return launch(gather_words<Word>, {sp_divide_up(list.count, BLOCK * GATHERED_AT_ONCE)},
                (Word *)w.values.data, (const Word *)u.values.data, list);
}

sp_status sp_cuda_look_up(sp_matrix *result, const sp_matrix *input, sp_indices rows,
                          sp_indices columns) {
  sp_matrix C = *result, A = *input;
  if (A.format == SP_FULL && A.nrows == 1 && C.nrows == 1 && columns.listed && !A.values.iso &&
      A.values.type.code == C.values.type.code) {
    if (A.values.type.code == SP_FP32) return gather_vector<float>(C, A, columns);
    if (A.values.type.code == SP_FP64) return gather_vector<double>(C, A, columns);
  }
  auto look_up = [=] __device__(int64_t c) {
    sp_coordinate coordinate = sp_coordinate_of(&C, c);
    return sp_look_up_entry(
        &C, c, &A, {sp_index_at(rows, coordinate.row), sp_index_at(columns, coordinate.column)});
  };
  if (!C.present) return for_each(C.nvals, look_up);
  return count_if(&result->nvals, sp_positions(&C), look_up);
}

sp_status sp_cuda_look_up_diagonal(sp_matrix *result, const sp_matrix *input, sp_coordinate first) {
  sp_matrix w = *result, A = *input;
  return count_if(&result->nvals, w.ncols, [=] __device__(int64_t t) {
    return sp_look_up_entry(&w, t, &A, {first.row + t, first.column + t});
  });
}

sp_status sp_cuda_gather_rows(sp_scope *scope, sp_matrix *result, const sp_matrix *input,
                              sp_indices names, sp_indices wanted) {
  sp_matrix A = *input, C = A;
  int64_t *starts;
  C.nrows = wanted.count;
  SP_TRY(SP_NEW(scope, starts, C.nrows));
  SP_TRY(SP_NEW(scope, C.offsets, C.nrows + 1));
  SP_TRY(for_each(C.nrows, [=] __device__(int64_t i) {
    C.offsets[i] = sp_named_row(&starts[i], &A, names, sp_index_at(wanted, i));
  }));
  SP_TRY(exclusive_scan(scope, C.offsets, C.nrows, &C.nvals));

  if (C.nvals > 0 && !sp_keeps_order_of_all(&C, &A, wanted)) {
    SP_TRY(sp_new_columns(scope, &C, C.nvals));
    SP_TRY(sp_new_values_like(scope, &C.values, A.values, C.nvals));
    SP_TRY(for_each_entry(C, [=] __device__(int64_t c, int64_t row) {
      int64_t a = starts[row] + c - C.offsets[row];
      C.columns[c] = A.columns[a];
      if (!A.values.iso) sp_copy_value(C.values, c, A.values, a);
    }));
  }
  *result = C;
  return SP_OK;
}

sp_status sp_cuda_rename_columns(int32_t *columns, const sp_matrix *A, sp_indices from,
                                 sp_indices to) {
  const int32_t *old = A->columns;
  return for_each(A->nvals, [=] __device__(int64_t p) {
    columns[p] = sp_index_at(to, sp_index_rank(from, old[p]));
  });
}
