// SDDMM by equal chunks of the mask's entries. Lanes load adjacent packs of the two rows, and
// reduce their partial sums for a batch of entries together.
//
// The kernel is a template over the product: SemiringSddmm, or the RealSddmm of sddmm.cu.
#ifndef SPRIG_KERNELS_CUDA_DENSE_SDDMM_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_SDDMM_KERNELS_CUH

#include "kernels/cuda/dense/algebra_packs.cuh"

namespace sprig {

template <class Algebra> struct SemiringSddmm {
  static constexpr int LENGTH = PACK_LENGTH<Algebra>;
  using Sum = typename Algebra::Sum;
  using Lefts = Values<typename Algebra::Left, LENGTH>;
  using Rights = Values<typename Algebra::Right, LENGTH>;

  Algebra algebra;
  sp_matrix sums; // With the mask's pattern.
  RowsOfPacks X, Y;
  int64_t depth; // The values in a row, without its padding.

  __host__ __device__ const sp_matrix &mask() const { return sums; }
  __device__ Lefts load_x(unsigned row, unsigned pack) const {
    return load_values<LENGTH>(algebra.lefts(), X.values, X.index(row, pack));
  }
  __device__ Rights load_y(unsigned row, unsigned pack) const {
    return load_values<LENGTH>(algebra.rights(), Y.values, Y.index(row, pack));
  }

  __device__ Sum no_sum() const { return identity_of(algebra); }
  __device__ Sum add(Sum x, Sum y) const { return algebra.add(x, y); }
  __device__ Sum add_products(Sum sum, const Lefts &x, const Rights &y, unsigned pack) const {
    int count = (int)sp_min(depth - (int64_t)pack * LENGTH, LENGTH);
    if constexpr (Algebra::COMPILED)
      return add_first(sum, x, y, count);
    else
      return add_first_out_of_line(sum, x, y, count);
  }
  __device__ void deliver(int64_t position, Sum dot) const {
    algebra.sums().store(sums.values.data, position, dot);
  }

  __device__ Sum add_first(Sum sum, const Lefts &x, const Rights &y, int count) const {
#pragma unroll
    for (int k = 0; k < LENGTH; k++)
      if (k < count) sum = algebra.add(sum, algebra.multiply(x.of[k], y.of[k]));
    return sum;
  }
  // The kernel's loops are unrolled, and the interpreter is every operator's code.
  __device__ __noinline__ Sum add_first_out_of_line(Sum sum, Lefts x, Rights y, int count) const {
    return add_first(sum, x, y, count);
  }
};

// Reduces a batch of dot products across the group, so that each lane gets the total for its own
// entry. Each step halves the sums that a lane holds, so eight totals cost seven shuffles and not
// twenty-four.
template <class Group, class Sddmm, class Sum>
__device__ Sum total_for_turn(const Sddmm &m, Sum (&dots)[Group::BATCH]) {
#pragma unroll
  for (int half = Group::BATCH / 2; half > 0; half /= 2) {
    bool upper = Group::turn() & half;
#pragma unroll
    for (int j = 0; j < half; j++) {
      Sum kept = upper ? dots[j + half] : dots[j], given = upper ? dots[j] : dots[j + half];
      dots[j] = m.add(kept, from_partner(given, half));
    }
  }
  for (int step = Group::BATCH; step < Group::LANES; step *= 2)
    dots[0] = m.add(dots[0], from_partner(dots[0], step));
  return dots[0];
}

// The dot product for this lane's entry.
template <class Group, class Sddmm>
__device__ typename Sddmm::Sum dot_batch(const Sddmm &m, int row, int column) {
  constexpr int BATCH = Group::BATCH;
  bool one_row = __all_sync(ALL_LANES, row == Group::share(row, 0));
  typename Sddmm::Sum dots[BATCH];
  for (auto &dot : dots) dot = m.no_sum();
#pragma unroll 1
  for (unsigned first = 0; first < m.X.packs; first += Group::LANES) {
    bool in_width = first + Group::member() < m.X.packs;
    unsigned pack = in_width ? first + Group::member() : first;
    typename Sddmm::Rights y[BATCH];
#pragma unroll
    for (int j = 0; j < BATCH; j++) y[j] = m.load_y(Group::share(column, j), pack);
    if (one_row) {
      auto x = m.load_x(row, pack);
#pragma unroll
      for (int j = 0; j < BATCH; j++)
        if (in_width) dots[j] = m.add_products(dots[j], x, y[j], pack);
    } else {
#pragma unroll
      for (int j = 0; j < BATCH; j++) {
        auto x = m.load_x(Group::share(row, j), pack);
        if (in_width) dots[j] = m.add_products(dots[j], x, y[j], pack);
      }
    }
  }
  return total_for_turn<Group>(m, dots);
}

// A warp takes a chunk of entries, wherever the rows end.
template <class Sddmm, class Group>
__global__ void __launch_bounds__(BLOCK, sizeof(typename Sddmm::Sum) == 8 ? 3 : 4)
    dot_chunks(const __grid_constant__ Sddmm m, int bits) {
  constexpr int AT_ONCE = WARP / Group::LANES * Group::BATCH;
  const sp_matrix &mask = m.mask();
  int64_t begin = thread_in_grid() / WARP << bits, end = sp_min(begin + (1 << bits), mask.nvals);
  if (begin >= end) return;
  int own = lane() / Group::LANES * Group::BATCH + Group::turn();
  int next_column = fetch<STREAMED>(mask.columns + sp_min(begin + own, end - 1));
  int row = seek_row_together<sprig::Group<WARP>>(mask, begin);

  for (; begin < end; begin += AT_ONCE) {
    int64_t position = begin + own;
    int column = next_column;
    next_column = fetch<STREAMED>(mask.columns + sp_min(position + AT_ONCE, end - 1));
    row = advance_row(mask, row, sp_min(position, end - 1));
    auto dot = dot_batch<Group>(m, row, column);
    if (position < end && Group::member() < Group::BATCH) m.deliver(position, dot);
  }
}

} // namespace sprig

#endif
