// What the kernels of SpMM are templates over: a product, which is SemiringSpmm or one of
// real_spmm.cuh. Lanes take adjacent columns of B, and keep the sums of their current row in
// registers.
#ifndef SPRIG_KERNELS_CUDA_DENSE_SPMM_PRODUCT_CUH
#define SPRIG_KERNELS_CUDA_DENSE_SPMM_PRODUCT_CUH

#include "kernels/cuda/dense/algebra_packs.cuh"

namespace sprig {

// The row that begins in a chunk and goes on, and the chunks that it spans. Those are zero for
// none.
struct alignas(8) CutRow {
  int32_t row, chunks;
};

// How the kernels divide any product among their blocks.
struct SpmmLaunch {
  bool leaves_empty_rows;
  int bits = 0; // The log2 of a chunk's length.
  unsigned blocks_per_tile = 0, emptying_blocks = 0;
  void *parts = nullptr; // The partial sums of rows that span chunks.
  CutRow *cut_rows = nullptr;
};

template <class Algebra> struct SemiringSpmm : SpmmLaunch {
  static constexpr int LENGTH = PACK_LENGTH<Algebra>, PARTS_AT_ONCE = Algebra::COMPILED ? 4 : 1;
  // The interpreter holds a batch's terms beside its packs, which takes more registers.
  static constexpr int RESIDENT_BLOCKS = Algebra::COMPILED ? 3 : 2;
  // Whether a missing entry may be taken as a zero times a pack of zeros.
  static constexpr bool ZERO_ADDS_NOTHING = false;
  using Fetched = typename Algebra::Left;
  using Scalar = Fetched;
  using Loaded = Values<typename Algebra::Right, LENGTH>;
  using Summed = Values<typename Algebra::Sum, LENGTH>;

  Algebra algebra;
  sp_matrix A;
  RowsOfPacks B;
  void *C;
  int64_t ncols;

  template <Caching HOW> __device__ Scalar value(int64_t p) const {
    return value_at(algebra.lefts(), A.values, p);
  }
  __device__ Loaded load(unsigned row, unsigned pack) const {
    return load_values<LENGTH>(algebra.rights(), B.values, B.index(row, pack));
  }

  __device__ Summed no_sums() const { return copies_of<LENGTH>(identity_of(algebra)); }
  // Adds values[j] times packs[j], for those j that are from `from` up to `until`.
  template <int BATCH>
  __device__ void add_multiples(Summed &sums, const Scalar (&values)[BATCH],
                                const Loaded (&packs)[BATCH], int from, int until) const {
    Summed terms[BATCH];
    algebra.with_multiply([&](auto multiply) {
#pragma unroll
      for (int j = 0; j < BATCH; j++)
        for (int k = 0; k < LENGTH; k++) terms[j].of[k] = multiply.apply(values[j], packs[j].of[k]);
    });
    algebra.with_monoid([&](auto monoid) {
#pragma unroll
      for (int j = 0; j < BATCH; j++)
        if (j >= from && j < until)
          for (int k = 0; k < LENGTH; k++) sums.of[k] = monoid.apply(sums.of[k], terms[j].of[k]);
    });
  }
  __device__ void add_multiple(Summed &sums, Scalar value, const Loaded &pack) const {
    if constexpr (Algebra::COMPILED)
      add_multiples<1>(sums, {value}, {pack}, 0, 1);
    else
      sums = plus_multiple_out_of_line(sums, value, pack);
  }
  // The loops of sum_rows are unrolled, and the interpreter is every operator's code.
  __device__ __noinline__ Summed plus_multiple_out_of_line(Summed sums, Scalar value,
                                                           Loaded pack) const {
    add_multiples<1>(sums, {value}, {pack}, 0, 1);
    return sums;
  }
  __device__ void add(Summed &sums, const Summed &more) const {
#pragma unroll
    for (int k = 0; k < LENGTH; k++) sums.of[k] = algebra.add(sums.of[k], more.of[k]);
  }

  __device__ Summed load_part(int64_t index) const {
    return load_values<LENGTH>(algebra.sums(), parts, index);
  }
  __device__ void store_part(int64_t index, const Summed &sums) const {
    store_values(algebra.sums(), parts, index, sums);
  }
  __device__ void deliver(int64_t row, unsigned pack, const Summed &sums) const {
    if (ncols % LENGTH == 0) return store_values(algebra.sums(), C, B.index(row, pack), sums);
    int64_t first = (int64_t)pack * LENGTH;
#pragma unroll
    for (int k = 0; k < LENGTH; k++)
      if (first + k < ncols) algebra.sums().store(C, row * ncols + first + k, sums.of[k]);
  }
};

template <class Spmm> struct Entry {
  unsigned column;
  typename Spmm::Fetched value;
};

// Past the end it gives the last entry, which is loaded and never used.
template <Caching HOW, class Spmm>
__device__ Entry<Spmm> fetch_entry(const Spmm &m, int64_t position) {
  position = sp_min(position, m.A.nvals - 1);
  return {(unsigned)fetch<HOW>(m.A.columns + position), m.template value<HOW>(position)};
}

} // namespace sprig

#endif
