// What other kernels ask about a matrix's rows.
#ifndef SPRIG_KERNELS_CUDA_STRUCTURE_ROWS_CUH
#define SPRIG_KERNELS_CUDA_STRUCTURE_ROWS_CUH

#include "kernels/common/matrix.h"

namespace sprig {

// The entries in the longest row of a CSR matrix. It waits for the GPU.
sp_status find_longest_row(int64_t *longest, const sp_matrix &A);

} // namespace sprig

#endif
