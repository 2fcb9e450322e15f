// The host's side of a product of two matrices that is specialised for its semiring.
#ifndef SPRIG_KERNELS_CUDA_PRODUCT_SIGNATURE_CUH
#define SPRIG_KERNELS_CUDA_PRODUCT_SIGNATURE_CUH

#include "kernels/cuda/atomics.cuh"
#include "kernels/cuda/specialise.cuh"

namespace sprig {

// Counts and floats have products of their own, so most kernels list no semiring.
using Unlisted = Listed<SP_OVER_SEMIRINGS>;
using Floats = Listed<SP_OVER_SEMIRINGS, Semiring<SP_PLUS, SP_TIMES, SP_FP32>,
                      Semiring<SP_PLUS, SP_TIMES, SP_FP64>>;

// For operands that are stored as the multiply takes them. A monoid that keeps any one term keeps
// the later, so that its sums may start from any value.
inline sp_signature product_signature(sp_semiring semiring) {
  if (keeps_one_term(semiring.add)) semiring.add.code = SP_ANY;
  return sp_semiring_signature(&semiring, false, semiring.multiply.x, semiring.multiply.y);
}

} // namespace sprig

#endif
