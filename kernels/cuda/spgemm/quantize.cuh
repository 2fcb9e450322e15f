// Ratings and whole weights are small multiples of one unit. Their products can be summed as
// integers, which is exact, has native atomics, and suits the tensor cores.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_QUANTIZE_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_QUANTIZE_CUH

#include "kernels/cuda/launch.cuh"

namespace sprig {

// Replaces the values of A and B by UINT8 multiples of a power of two, and returns the unit of
// their products. It leaves them, and returns zero, unless every value
// is from 1 to 255 units, no sum can outgrow 32 bits, and the product is large enough to repay the
// search. Sums of an integer `type` get a unit of 1.
sp_status quantize(sp_scope *scope, double *unit, sp_matrix *A, sp_matrix *B, sp_type type);

} // namespace sprig

#endif
