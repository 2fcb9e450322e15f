// The kernels of SpMSpV, with a thread for each product. The matrix is the Algebra's left operand.
#ifndef SPRIG_KERNELS_CUDA_SPMV_SPMSPV_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_SPMV_SPMSPV_KERNELS_CUH

#include "kernels/common/spmv/spmv.h"
#include "kernels/cuda/atomics.cuh"
#include "kernels/cuda/rank_bitmap.cuh"

namespace sprig {

// The products, numbered as the entries of a matrix that has a row for each entry of u.
struct Expansion {
  sp_matrix products, A, u;
  sp_spmv_op spmv;

  __device__ int64_t position(int64_t n, int64_t p) const {
    return A.offsets[u.columns[p]] + n - products.offsets[p];
  }
  __device__ int32_t output(int64_t n, int64_t p) const { return A.columns[position(n, p)]; }

  template <class Algebra>
  __device__ auto term(const Algebra &algebra, int64_t n, int64_t p, int32_t j) const {
    sp_coordinate at = sp_spmv_coordinate(algebra.pinned().multiply.code, &spmv, u.columns[p], j);
    return algebra.multiply(value_at(algebra.lefts(), A.values, position(n, p)),
                            value_at(algebra.rights(), u.values, p), at);
  }
};

// Whether it adds integers that are too narrow for the GPU's atomic addition.
SP_INLINE bool adds_narrow_integers(const sp_signature &signature) {
  sp_type type = signature.add.z;
  return signature.add.code == SP_PLUS && type.size < sizeof(unsigned) && !sp_is_float(type) &&
         type.code != SP_BOOL;
}

// Adds each term to the bitmap w, or to a `wide` cell if the algebra adds_singles or
// adds_narrow_integers.
template <class Algebra>
__global__ void push_terms(Algebra algebra, Expansion all, sp_matrix w, void *wide) {
  visit_entries(all.products, [&](int64_t n, int64_t p) {
    int32_t j = all.output(n, p);
    if ((keeps_one_term(algebra.pinned().add) && w.present[j]) || !sp_admits(&all.spmv, j)) return;
    auto term = all.term(algebra, n, p, j);
    if (adds_singles(algebra.pinned()))
      atomicAdd((double *)wide + j, (double)bits_as<float>(term));
    else if (adds_narrow_integers(algebra.pinned()))
      atomicAdd((unsigned *)wide + j, bits_as<unsigned>(term));
    else
      add_atomically(algebra, w.values.data, j, term);
    w.present[j] = true;
  });
}

// Lists the output and the term of each product that the mask admits.
template <class Algebra>
__global__ void list_terms(Algebra algebra, Expansion all, RankBitmap admitted, uint64_t *outputs,
                           void *terms) {
  visit_entries(all.products, [&](int64_t n, int64_t p) {
    if (!admitted.has(n)) return;
    int32_t j = all.output(n, p);
    outputs[admitted.rank(n)] = j;
    algebra.sums().store(terms, admitted.rank(n), all.term(algebra, n, p, j));
  });
}

} // namespace sprig

#endif
