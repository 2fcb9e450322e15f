// The ways to multiply two sparse matrices that spgemm_choice.cu chooses among.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_ROUTES_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_ROUTES_CUH

#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/spgemm/excluded.cuh"

namespace sprig {

// By the two passes of two_passes.cuh, for each way of summing.
sp_status spgemm_counted(sp_scope *scope, sp_matrix *C, sp_matrix A, sp_matrix B,
                         sp_semiring semiring, Excluded excluded);
sp_status spgemm_quantized(sp_scope *scope, sp_matrix *C, sp_matrix A, sp_matrix B, double size,
                           Excluded excluded);
sp_status spgemm_plus_times(sp_scope *scope, sp_matrix *C, sp_matrix A, sp_matrix B,
                            sp_summation summation, Excluded excluded);
sp_status spgemm_over_semiring(sp_scope *scope, sp_matrix *C, const sp_matrix &A,
                               const sp_matrix &B, const sp_semiring &semiring, Excluded excluded);

// Computes the product and sets `done`, if either factor is diagonal.
sp_status try_diagonal(sp_scope *scope, bool *done, sp_matrix *C, const sp_matrix &A,
                       const sp_matrix &B, const sp_semiring &semiring);

// The sums of A B at each entry of `pattern`, over types of any size.
sp_status sum_user_types(sp_scope *scope, sp_values *sums, bool **has_terms,
                         const sp_matrix &pattern, const sp_matrix &A, const sp_matrix &B,
                         const sp_semiring &semiring);

} // namespace sprig

#endif
