// Checks that CSR arrays are valid, counts or marks the rows that have entries, and finds the
// longest.
#include "kernels/cuda/structure/rows.cuh"

#include <algorithm>

#include "kernels/common/structure/rows.h"
#include "kernels/cuda/launch.cuh"

using namespace sprig;

sp_status sp_cuda_find_bad_row(sp_scope *scope, int64_t *row, const sp_matrix *input,
                               sp_values columns) {
  sp_matrix A = *input;
  Counter *first;
  SP_TRY(sp_scope_copy_in(scope, &first, &A.nrows, 1, sizeof *first));
  SP_TRY(for_each(A.nrows, [=] __device__(int64_t i) {
    if (A.offsets[i] > A.offsets[i + 1]) atomicMin(first, (Counter)i);
  }));
  SP_TRY(sp_scope_read(scope, row, first, sizeof *row));
  if (*row < A.nrows) return SP_OK;
  SP_TRY(for_each_entry(A, [=] __device__(int64_t p, int64_t i) {
    if (!sp_column_is_in_order(&A, columns, p, i)) atomicMin(first, (Counter)i);
  }));
  return sp_scope_read(scope, row, first, sizeof *row);
}

sp_status sp_cuda_count_filled_rows(int64_t *count, const sp_matrix *input) {
  sp_matrix A = *input;
  return count_if(count, A.nrows, [=] __device__(int64_t i) { return sp_row_is_filled(&A, i); });
}

sp_status sp_cuda_mark_filled_rows(bool *present, int64_t ncols, const sp_matrix *input) {
  sp_matrix A = *input;
  constexpr int AT_ONCE = sizeof(uint64_t);
  if (ncols % AT_ONCE != 0)
    return for_each(A.nrows * ncols,
                    [=] __device__(int64_t p) { present[p] = sp_row_is_filled(&A, p / ncols); });
  int64_t words = ncols / AT_ONCE;
  return for_each(A.nrows * words, [=] __device__(int64_t w) {
    ((uint64_t *)present)[w] = sp_row_is_filled(&A, w / words) * UINT64_C(0x0101010101010101);
  });
}

static __global__ void find_longest_rows(int64_t *by_block, sp_matrix A) {
  __shared__ unsigned longest;
  if (threadIdx.x == 0) longest = 0;
  __syncthreads();
  unsigned own = 0;
  for (int64_t i = thread_in_grid(); i < A.nrows; i += threads_in_grid())
    own = max(own, (unsigned)(A.offsets[i + 1] - A.offsets[i]));
  atomicMax(&longest, own);
  __syncthreads();
  if (threadIdx.x == 0) by_block[blockIdx.x] = longest;
}

sp_status sprig::find_longest_row(int64_t *longest, const sp_matrix &A) {
  Grid grid = {sp_min(striding_grid(A.nrows).blocks, SP_MAILBOX_BYTES / sizeof *longest)};
  return ask_device<int64_t>(
      [&](int64_t *by_block) { return launch(find_longest_rows, grid, by_block, A); },
      [&](const int64_t *by_block) {
        *longest = *std::max_element(by_block, by_block + grid.blocks);
      });
}
