// What other kernels ask about a matrix's rows.
#ifndef SPRIG_KERNELS_CUDA_STRUCTURE_ROWS_CUH
#define SPRIG_KERNELS_CUDA_STRUCTURE_ROWS_CUH

#include "kernels/common/matrix.h"

namespace sprig {

// Whether no row of a CSR matrix is longer than this. It waits for the GPU.
sp_status rows_are_within(bool *within, sp_matrix A, int64_t length);

} // namespace sprig

#endif
