// SpMM for rows of even length. A warp or half of one takes each row, and blocks share a panel of B
// in the L1 cache.
#ifndef SPRIG_KERNELS_CUDA_DENSE_SPMM_PANELS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_SPMM_PANELS_CUH

#include "kernels/cuda/dense/spmm_product.cuh"

namespace sprig {

// The first group gets the sums of all that shared a row of so many entries.
template <int LANES, class Spmm>
__device__ void add_groups(const Spmm &m, typename Spmm::Summed &sums, int64_t entries) {
  for (int step = LANES; step < WARP; step *= 2) {
    auto others = from_lane(sums, lane() ^ step);
    // ANY has no identity, so a group that had no entries is left out.
    if (Spmm::ZERO_ADDS_NOTHING || (lane() + step) / LANES < entries) m.add(sums, others);
  }
}

// A warp has groups of LANES lanes, with PACKS packs for each lane. If they `SHARE` a row they take
// its entries in turn, and otherwise each has its own. Blocks that run together work on the same
// columns, so that panel of B stays in the L1 cache.
template <class Spmm, int LANES, int PACKS, bool SHARE>
__global__ void __launch_bounds__(MOST_THREADS, 1) sum_rows(const __grid_constant__ Spmm m) {
  constexpr int ROW_LANES = SHARE ? WARP : LANES, GROUPS = ROW_LANES / LANES, BATCH = 8 / PACKS;
  unsigned row =
      blockIdx.x % m.blocks_per_tile * (blockDim.x / ROW_LANES) + threadIdx.x / ROW_LANES;
  int member = lane() % LANES, group = lane() / LANES % GROUPS;
  unsigned first_pack = blockIdx.x / m.blocks_per_tile * (LANES * PACKS) + member;
  int64_t begin = m.A.offsets[sp_min(row, m.A.nrows)],
          end = m.A.offsets[sp_min(row + 1, m.A.nrows)];
  int64_t position = begin + member * GROUPS + group;
  Entry<Spmm> next = fetch_entry<GATHERED>(m, position);
  typename Spmm::Summed sums[PACKS];
  for (auto &own : sums) own = m.no_sums();
  auto in_any_row = [](bool is_so) {
    return ROW_LANES == WARP ? is_so : __any_sync(ALL_LANES, is_so);
  };

  for (int left = (int)(end - begin); in_any_row(left > 0); left -= ROW_LANES) {
    unsigned own_column = next.column;
    typename Spmm::Scalar own_value = next.value;
    if (member * GROUPS + group >= left) own_value = {};
    position += ROW_LANES;
    next = fetch_entry<GATHERED>(m, position);
#pragma unroll
    for (int first = 0; first < LANES; first += BATCH) {
      if (!in_any_row(first * GROUPS < left)) break;
      typename Spmm::Loaded packs[BATCH][PACKS] = {};
#pragma unroll
      for (int j = 0; j < BATCH; j++) {
        unsigned column = Group<LANES>::share(own_column, first + j);
        for (int p = 0; p < PACKS; p++)
          if ((first + j) * GROUPS + group < left)
            packs[j][p] = m.load(column, min(first_pack + p * LANES, m.B.packs - 1));
      }
#pragma unroll
      for (int j = 0; j < BATCH; j++) {
        auto value = Group<LANES>::share(own_value, first + j);
        if (Spmm::ZERO_ADDS_NOTHING || (first + j) * GROUPS + group < left)
          for (int p = 0; p < PACKS; p++) m.add_multiple(sums[p], value, packs[j][p]);
      }
    }
  }
#pragma unroll
  for (int p = 0; p < PACKS; p++) {
    if constexpr (SHARE) add_groups<LANES>(m, sums[p], end - begin);
    if (group == 0 && row < m.A.nrows && first_pack + p * LANES < m.B.packs)
      m.deliver(row, first_pack + p * LANES, sums[p]);
  }
}

} // namespace sprig

#endif
