// The panels of SpMM and SDDMM give each warp whole rows, so they suit only rows of even length.
#ifndef SPRIG_KERNELS_CUDA_DENSE_EVEN_ROWS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_EVEN_ROWS_CUH

#include "kernels/cuda/structure/rows.cuh"
#include "kernels/cuda/tuning.cuh"

namespace sprig {

struct RowLengths {
  int64_t longest;
  bool are_even;
};

// Each entry gathers so many packs. A product that is too small to repay a wait is taken to have a
// full row, but to be even all the same, as a pruned layer is.
inline sp_status judge_rows(RowLengths *rows, const sp_scope *scope, const sp_matrix &A,
                            int64_t packs) {
  *rows = {A.ncols, true};
  if ((double)A.nvals * packs < PACKS_WORTH_A_WAIT) return SP_OK;
  // It is kept with the offsets, so it outlasts new values. A stale one would only cost time.
  sp_buffer *offsets = sp_scope_buffer(scope, A.offsets);
  rows->longest = offsets ? sp_buffer_memo(offsets) : 0;
  if (rows->longest == 0) SP_TRY(find_longest_row(&rows->longest, A));
  if (offsets) sp_buffer_keep_memo(offsets, rows->longest);
  rows->are_even = rows->longest <= MOST_EVEN_ROW_RATIO * A.nvals / A.nrows + EVEN_ROW_SLACK;
  return SP_OK;
}

} // namespace sprig

#endif
