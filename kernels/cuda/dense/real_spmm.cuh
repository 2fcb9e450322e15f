// The products of floats that SpMM's kernels compute.
#ifndef SPRIG_KERNELS_CUDA_DENSE_REAL_SPMM_CUH
#define SPRIG_KERNELS_CUDA_DENSE_REAL_SPMM_CUH

#include "kernels/cuda/dense/packs.cuh"
#include "kernels/cuda/dense/spmm_product.cuh"

namespace sprig {

// PLUS_TIMES of floats, with fused multiply-adds and FP16. A, B and C have one type, and C takes
// whole packs of the sums, as they are or through ReLU.
template <class Real> struct PlainSpmm : SpmmLaunch {
  static constexpr int LENGTH = Pack<Real>::LENGTH, PARTS_AT_ONCE = 4, RESIDENT_BLOCKS = 3;
  static constexpr bool ZERO_ADDS_NOTHING = true;
  using Fetched = Real;
  using Scalar = SumOf<Real>;
  using Loaded = Pack<Real>;
  using Summed = Sums<Real>;

  sp_matrix A;
  PackedRows<Real> B;
  Real *C;
  int64_t c_step;
  bool relu;

  PlainSpmm(const sp_dense_epilogue &to, const sp_matrix &A, const sp_dense &B)
      : SpmmLaunch{to.leaves_empty_rows}, A(A), B(B), C((Real *)to.C.values.data),
        c_step(to.C.row_step), relu(to.relu) {}

  // It is cast only where it is used, so that nothing waits for the load before that.
  template <Caching HOW> __device__ Real value(int64_t p) const {
    return fetch<HOW>((const Real *)A.values.data + (A.values.iso ? 0 : p));
  }
  __device__ Loaded load(unsigned row, unsigned pack) const { return B.load(row, pack); }

  __device__ Summed no_sums() const { return {}; }
  __device__ void add_multiple(Summed &sums, Scalar value, const Loaded &pack) const {
    for (int k = 0; k < LENGTH; k++)
      sums.reals[k] = fma(value, (Scalar)pack.reals[k], sums.reals[k]);
  }
  template <int BATCH>
  __device__ void add_multiples(Summed &sums, const Scalar (&values)[BATCH],
                                const Loaded (&packs)[BATCH], int from, int until) const {
#pragma unroll
    for (int j = 0; j < BATCH; j++)
      if (j >= from && j < until) add_multiple(sums, values[j], packs[j]);
  }
  __device__ void add(Summed &sums, const Summed &more) const {
    for (int k = 0; k < LENGTH; k++) sums.reals[k] += more.reals[k];
  }

  __device__ Summed load_part(int64_t index) const {
    return ((const Summed *)parts)[index];
  }
  __device__ void store_part(int64_t index, const Summed &sums) const {
    ((Summed *)parts)[index] = sums;
  }
  __device__ void deliver(int64_t row, unsigned pack, Summed sums) const {
    Pack<Real> finished;
    if (relu)
      for (Scalar &sum : sums.reals) sum = sum < 0 ? 0 : sum;
    for (int k = 0; k < LENGTH; k++) finished.reals[k] = sums.reals[k];
    store_pack(C + row * c_step + (int64_t)pack * LENGTH, finished);
  }
};

inline bool takes_packs(const sp_dense &C, const sp_dense &B) {
  return C.values.data && !C.values.iso && C.values.type.code == B.values.type.code &&
         sp_is_packed(&C);
}

// The same for any A and any epilogue, which takes more registers and instructions.
template <class Real> struct RealSpmm : PlainSpmm<Real> {
  using PlainSpmm<Real>::LENGTH;
  using Fetched = SumOf<Real>;

  sp_dense_epilogue to;
  bool packed;
  // If C is packed and so is the old matrix, that is read by packs, and `to` has the rest.
  const Real *old = nullptr;
  int64_t old_step = 0;
  double alpha = 1;

  RealSpmm(const sp_dense_epilogue &to, const sp_matrix &A, const sp_dense &B)
      : PlainSpmm<Real>(to, A, B), to(to), packed(takes_packs(to.C, B)) {
    if (!packed || !takes_packs(to.old, B)) return;
    old = (const Real *)to.old.values.data;
    old_step = to.old.row_step;
    alpha = to.alpha;
    this->to.alpha = 1;
    this->to.old.values.data = nullptr;
  }

  template <Caching HOW> __device__ Fetched value(int64_t p) const {
    return value_at<Real, HOW>(this->A, p);
  }
  __device__ void deliver(int64_t row, unsigned pack, const Sums<Real> &sums) const {
    int64_t first = (int64_t)pack * LENGTH;
    Pack<Real> finished = {};
    if (old) finished = *(const Pack<Real> *)(old + row * old_step + first);
#pragma unroll
    for (int k = 0; k < LENGTH; k++) {
      if (packed) {
        double sum = sums.reals[k];
        if (old) sum = alpha * sum + to.beta * (SumOf<Real>)finished.reals[k];
        finished.reals[k] = sp_finished_sum(&to, row, first + k, sum);
      } else if (first + k < to.C.ncols) {
        sp_deliver_sum(&to, row, first + k, sums.reals[k]);
      }
    }
    if (packed) store_pack(this->C + row * this->c_step + first, finished);
  }
};

} // namespace sprig

#endif
