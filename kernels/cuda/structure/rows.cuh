// What other kernels ask about a matrix's rows.
#ifndef SPRIG_KERNELS_CUDA_STRUCTURE_ROWS_CUH
#define SPRIG_KERNELS_CUDA_STRUCTURE_ROWS_CUH

#include "kernels/common/matrix.h"

namespace sprig {

// The entries in the longest row of a CSR matrix. Finding out waits for the GPU, so the answer is
// kept with the offsets, and serves every matrix that shares them.
sp_status find_longest_row(int64_t *longest, const sp_scope *scope, const sp_matrix &A);

} // namespace sprig

#endif
