// SpGEMM over the caller's types, by the kernel of user_types_kernels.cuh.
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/spgemm/routes.cuh"
#include "kernels/cuda/spgemm/user_types_kernels.cuh"
#include "kernels/runtime/trace.h"

namespace sprig {

namespace {
SP_SPECIALISE(SUM_PATTERN, Unlisted, "kernels/cuda/spgemm/user_types_kernels.cuh",
              sum_pattern<Algebra>);
}

sp_status sum_user_types(sp_scope *scope, sp_values *sums, bool **has_terms,
                         const sp_matrix &pattern, const sp_matrix &A, const sp_matrix &B,
                         const sp_semiring &semiring) {
  sp_trace_kernel("user-types");
  SP_TRY(sp_new_values(scope, sums, semiring.add.z, pattern.nvals));
  SP_TRY(SP_NEW_ZEROED(scope, *has_terms, pattern.nvals));
  PatternSums<AnyAlgebra> job = {
      {product_signature(semiring)}, pattern, A, B, sums->data, *has_terms};
  int64_t chunks = sp_divide_up(pattern.nvals, PATTERN_CHUNK);
  return launch(SUM_PATTERN(pattern.nvals), {sp_divide_up(chunks * WARP, BLOCK)}, job);
}

} // namespace sprig
