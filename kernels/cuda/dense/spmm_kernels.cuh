// The kernels of SpMM. Lanes take adjacent columns of B, and keep the sums of their current row in
// registers. Groups of lanes take equal chunks of the entries. For a denser matrix, a warp or half
// of one takes each row, and blocks share a panel of B in the L1 cache.
//
// They are templates over the product: SemiringSpmm, or one of real_spmm.cuh.
#ifndef SPRIG_KERNELS_CUDA_DENSE_SPMM_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_SPMM_KERNELS_CUH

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
