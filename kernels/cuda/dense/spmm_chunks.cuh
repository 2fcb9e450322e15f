// SpMM for rows of any length. Groups of lanes take equal chunks of the entries, and a second
// kernel adds up the rows that were cut.
#ifndef SPRIG_KERNELS_CUDA_DENSE_SPMM_CHUNKS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_SPMM_CHUNKS_CUH

#include "kernels/cuda/dense/spmm_product.cuh"

namespace sprig {

template <class Spmm>
__device__ int64_t part_index(const Spmm &m, int64_t chunk, bool begins_row, unsigned pack) {
  return sp_partial_slot(chunk, begins_row) * m.B.packs + pack;
}

// Each lane looks at a row, and the warp's groups then deliver the empty ones in turn.
template <class Group, class Spmm> __device__ void deliver_empty_rows(const Spmm &m) {
  int64_t own = thread_in_grid(), first = own - lane();
  unsigned empty =
      __ballot_sync(ALL_LANES, own < m.A.nrows && m.A.offsets[own] == m.A.offsets[own + 1]);
  for (int passed = lane() / Group::LANES;; passed = WARP / Group::LANES) {
    for (; passed > 0; passed--) empty &= empty - 1;
    if (!empty) return;
#pragma unroll 1
    for (unsigned pack = Group::member(); pack < m.B.packs; pack += Group::LANES)
      m.deliver(first + __ffs(empty) - 1, pack, m.no_sums());
  }
}

// A group of lanes takes one of the chunks that kernels/common/dense/dense.h describes. The first
// blocks deliver the empty rows meanwhile.
template <class Spmm, class Group>
__global__ void __launch_bounds__(BLOCK, Spmm::RESIDENT_BLOCKS)
    sum_chunks(const __grid_constant__ Spmm m) {
  constexpr int BATCH = Group::BATCH;
  const sp_matrix &A = m.A;
  if (blockIdx.x < m.emptying_blocks) return deliver_empty_rows<Group>(m);
  unsigned block = blockIdx.x - m.emptying_blocks;
  unsigned pack = block / m.blocks_per_tile * Group::LANES + Group::member();
  int64_t chunk = ((int64_t)(block % m.blocks_per_tile) * BLOCK + threadIdx.x) / Group::LANES;
  int64_t begin = chunk << m.bits;
  // From here on, positions count from the chunk's first.
  int length = (int)sp_max(sp_min(1 << m.bits, A.nvals - begin), 0);
  Entry<Spmm> next = fetch_entry<STREAMED>(m, begin + Group::turn());
  int row = seek_row_together<Group>(A, sp_min(begin, A.nvals - 1));
  int row_end = length ? (int)sp_min(A.offsets[row + 1] - begin, length) : INT32_MAX;
  bool in_width = pack < m.B.packs;
  auto sums = m.no_sums();

  for (int batch = 0; __any_sync(ALL_LANES, batch < length); batch += BATCH) {
    Entry<Spmm> own = next;
    next = fetch_entry<STREAMED>(m, begin + batch + BATCH + Group::turn());
    typename Spmm::Loaded packs[BATCH];
    typename Spmm::Scalar values[BATCH];
#pragma unroll
    for (int j = 0; j < BATCH; j++) {
      packs[j] = m.load(Group::share(own.column, j), in_width ? pack : m.B.packs - 1);
      values[j] = Group::share((typename Spmm::Scalar)own.value, j);
    }
    // One iteration for each row that has entries in the batch.
    for (int from = 0; from < BATCH;) {
      int until = row_end - batch;
      m.add_multiples(sums, values, packs, from, until);
      if (until > BATCH) break;

      int64_t first_chunk = A.offsets[row] >> m.bits;
      int chunks = (int)(((A.offsets[row + 1] - 1) >> m.bits) - first_chunk) + 1;
      if (in_width && chunks > 1)
        m.store_part(part_index(m, chunk, first_chunk == chunk, pack), sums);
      else if (in_width)
        m.deliver(row, pack, sums);
      sums = m.no_sums();
      from = until;
      if (row_end == length) {
        if (pack == 0) m.cut_rows[chunk] = {row, chunks > 1 && first_chunk == chunk ? chunks : 0};
        row_end = INT32_MAX;
        break;
      }
      row = advance_row(A, row + 1, begin + row_end);
      row_end = (int)sp_min(A.offsets[row + 1] - begin, length);
    }
  }
}

// The sum of every `step`-th part of a row that begins in chunk `first`, from the one given.
template <class Spmm>
__device__ auto sum_parts(const Spmm &m, int64_t first, int chunks, unsigned pack, int from,
                          int step) {
  auto sums = m.no_sums();
  for (; from < chunks; from += Spmm::PARTS_AT_ONCE * step) {
    typename Spmm::Summed parts[Spmm::PARTS_AT_ONCE];
#pragma unroll
    for (int p = 0, c = from; p < Spmm::PARTS_AT_ONCE; p++, c += step)
      if (c < chunks) parts[p] = m.load_part(part_index(m, first + c, c == 0, pack));
#pragma unroll
    for (int p = 0; p < Spmm::PARTS_AT_ONCE; p++)
      if (from + p * step < chunks) m.add(sums, parts[p]);
  }
  return sums;
}

// Delivers the rows that sum_chunks cut. A group of 2^lane_bits lanes takes the one that begins in
// its chunk. If that is a hub's, the whole block shares it.
template <class Spmm>
__global__ void __launch_bounds__(BLOCK)
    finish_rows(const __grid_constant__ Spmm m, int lane_bits) {
  constexpr int MOST_PARTS_FOR_A_GROUP = 16;
  __shared__ typename Spmm::Summed by_thread[BLOCK];
  __shared__ unsigned long long hubs; // A bit for each group.
  int lanes = 1 << lane_bits, groups = BLOCK >> lane_bits, group = threadIdx.x >> lane_bits;
  unsigned pack = blockIdx.x / m.blocks_per_tile * lanes + (threadIdx.x & (lanes - 1));
  bool in_width = pack < m.B.packs;
  int64_t first = (int64_t)(blockIdx.x % m.blocks_per_tile) * groups;
  CutRow own = (first + group) << m.bits < m.A.nvals ? m.cut_rows[first + group] : CutRow{};
  if (threadIdx.x == 0) hubs = 0;
  __syncthreads();
  if (own.chunks > MOST_PARTS_FOR_A_GROUP)
    atomicOr(&hubs, 1ULL << group);
  else if (own.chunks > 0 && in_width)
    m.deliver(own.row, pack, sum_parts(m, first + group, own.chunks, pack, 0, 1));
  __syncthreads();

  for (auto left = hubs; left; left &= left - 1) {
    int64_t chunk = first + __ffsll(left) - 1;
    CutRow hub = m.cut_rows[chunk];
    auto sums = by_thread[threadIdx.x] =
        sum_parts(m, chunk, hub.chunks, min(pack, m.B.packs - 1), group, groups);
    __syncthreads();
    if (group == 0 && in_width) {
      for (int other = 1; other < min(groups, hub.chunks); other++)
        m.add(sums, by_thread[other * lanes + threadIdx.x]);
      m.deliver(hub.row, pack, sums);
    }
    __syncthreads();
  }
}

} // namespace sprig

#endif
