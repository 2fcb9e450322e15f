// The coordinates of an SpGEMM that a complemented mask rules out.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_EXCLUDED_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_EXCLUDED_CUH

#include "kernels/common/matrix.h"

namespace sprig {

struct Excluded {
  const int64_t *offsets; // NULL if there are none.
  const int32_t *columns;

  // Not inlined, so that it adds little to the unrolled loops of a product without a mask.
  __device__ __noinline__ static bool search(Excluded in, int row, int column) {
    int64_t end = in.offsets[row + 1], p = sp_seek_column(in.columns, in.offsets[row], end, column);
    return p < end && in.columns[p] == column;
  }
  __device__ bool has(int row, int column) const { return offsets && search(*this, row, column); }
};

} // namespace sprig

#endif
