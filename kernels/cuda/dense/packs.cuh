// The host's side of the packs that groups.cuh describes, and packs of floats, which are always 16
// bytes.
#ifndef SPRIG_KERNELS_CUDA_DENSE_PACKS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_PACKS_CUH

#include <cub/thread/thread_store.cuh>
#include <cuda_fp16.h>

#include "kernels/cuda/dense/algebra_packs.cuh"
#include "kernels/cuda/launch.cuh"

namespace sprig {

template <class Real> using SumOf = std::conditional_t<sizeof(Real) == 8, double, float>;

template <class Real> struct alignas(SP_PACK_BYTES) Pack {
  static constexpr int LENGTH = SP_PACK_BYTES / sizeof(Real);
  Real reals[LENGTH];
};

// The sums that go with one pack.
template <class Real> struct alignas(SP_PACK_BYTES) Sums { SumOf<Real> reals[Pack<Real>::LENGTH]; };

template <class Real> __device__ Pack<Real> load_pack(const Pack<Real> *pack) {
  uint4 bits = __ldg((const uint4 *)pack);
  Pack<Real> loaded;
  memcpy(&loaded, &bits, sizeof bits);
  return loaded;
}

// Results are written once, and should not take the caches from the gathers.
template <class Real> __device__ void store_pack(Real *to, const Pack<Real> &pack) {
  uint4 bits;
  memcpy(&bits, &pack, sizeof bits);
  cub::ThreadStore<cub::STORE_CS>((uint4 *)to, bits);
}

template <class Real> struct PackedRows {
  const Pack<Real> *first;
  uint64_t row_bytes;   // From one row to the next.
  unsigned step, packs; // The same in packs, and the packs in a row.

  explicit PackedRows(const sp_dense &A)
      : first((const Pack<Real> *)A.values.data), row_bytes(A.row_step * sizeof(Real)),
        step(A.row_step / Pack<Real>::LENGTH), packs(sp_divide_up(A.ncols, Pack<Real>::LENGTH)) {}

  __device__ const Pack<Real> *at(unsigned row, unsigned pack) const {
    return (const Pack<Real> *)((const char *)(first + pack) + row * row_bytes);
  }
  __device__ Pack<Real> load(unsigned row, unsigned pack) const { return load_pack(at(row, pack)); }
  // It takes another instruction, but no registers for the address of the pack's column.
  __device__ Pack<Real> load_by_index(unsigned row, unsigned pack) const {
    return load_pack(first + pack + (uint64_t)row * step);
  }
};

// Calls use(Real{}) for a floating type.
template <class Use> sp_status with_real(sp_type type, Use use) {
  if (type.code == SP_FP16) return use(__half{});
  return type.code == SP_FP32 ? use(float{}) : use(double{});
}

// The value of an entry, as it is summed with a dense matrix of Real.
template <class Real, Caching HOW = GATHERED>
__device__ SumOf<Real> value_at(const sp_matrix &A, int64_t position) {
  if (A.values.iso) position = 0;
  if (A.values.type.code == SP_FP16)
    return __half2float(__ldg((const __half *)A.values.data + position));
  if (sizeof(Real) < 8 || A.values.type.code == SP_FP32)
    return fetch<HOW>((const float *)A.values.data + position);
  return fetch<HOW>((const double *)A.values.data + position);
}

// The log2 of a chunk's length, from `fewest` to `most`. Each group of `lanes` should get several
// chunks, but a chunk should be long enough to repay the search for its first row.
inline int chunk_bits(int64_t nvals, int lanes, int fewest, int most) {
  int64_t wanted = (int64_t)sp_device()->multiprocessors * 4 * MOST_THREADS / lanes;
  return (int)sp_min(sp_max(sp_bits_for(nvals / wanted), fewest), most);
}

// Lays out a full matrix for a kernel that reads it as `used`, and copies it only if it must.
inline sp_status lay_out_packs(sp_scope *scope, RowsOfPacks *rows, const sp_matrix &A, sp_type used,
                               const sp_signature &signature) {
  int64_t length = SP_PACK_BYTES / signature.word_bytes, packs = sp_divide_up(A.ncols, length);
  sp_dense from = sp_dense_of(&A),
           to = {{nullptr, used, false}, A.nrows, A.ncols, packs * length, 1};
  *rows = {A.values.data, (unsigned)packs};
  bool suits = from.column_step == 1 && from.row_step == to.row_step && !A.values.iso &&
               A.values.type.code == used.code && (uintptr_t)A.values.data % SP_PACK_BYTES == 0;
  if (suits || used.code == SP_UNUSED) return SP_OK;
  SP_TRY(sp_new_values(scope, &to.values, used, A.nrows * to.row_step));
  if (A.ncols < to.row_step) SP_TRY(sp_cuda_fill(to.values, {}, A.nrows * to.row_step));
  rows->values = to.values.data;
  return sp_cuda_copy_dense(&to, &from);
}

} // namespace sprig

#endif
