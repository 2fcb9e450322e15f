// A segmented reduction: folds each row of a matrix, in an order that is the same on every run.
//
// A group of lanes takes each row, or its whole warp if the row is far longer than most. In CSR,
// rows longer than a chunk are first folded chunk by chunk, a warp to each, and those sums are then
// the row's terms. At most two long rows meet a chunk:
// one holds its first position, and the other its last.
//
// On an H200, summing 2^22 rows of about 30 floats this way takes 0.75 to 0.85 ms. Thrust's
// reduce_by_key takes 1.1 to 1.4 ms with making its keys, and CUB's segmented reduction 4.9.
#ifndef SPRIG_KERNELS_CUDA_REDUCE_FOLD_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_REDUCE_FOLD_KERNELS_CUH

#include "kernels/common/coordinates.h"
#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/partial_sums.cuh"

namespace sprig {

// A Fold has a type Sum, and:
//   Sum term(position, row), Sum add(Sum, Sum), and void finish(row, entries, Sum).
// It needs no identity, and the Sum of a row without terms is Sum{}.
//
// A selective Fold may leave rows of a CSR matrix out, with skips(row), and if it can_stop(),
// leaves a row once a sum is_final(Sum).
template <class Fold, class = void> constexpr bool IS_SELECTIVE = false;
template <class Fold> constexpr bool IS_SELECTIVE<Fold, std::void_t<decltype(&Fold::skips)>> = true;

template <class Fold> __device__ bool skips(const Fold &fold, int64_t row) {
  if constexpr (IS_SELECTIVE<Fold>)
    return fold.skips(row);
  else
    return false;
}

// The base of a Fold by an Algebra's monoid.
template <class Algebra> struct ByMonoid {
  using Sum = Partial<Algebra>;
  Algebra algebra;

  __device__ Sum add(Sum x, Sum y) const { return add_partials(algebra, x, y); }
};

template <class Fold, class = void> constexpr bool IS_BY_MONOID = false;
template <class Fold>
constexpr bool IS_BY_MONOID<Fold, std::void_t<decltype(&Fold::algebra)>> = true;

// The sums that one kernel leaves for the next.
template <class Fold>
__device__ void keep_sum(const Fold &fold, void *sums, int64_t slot, typename Fold::Sum sum) {
  if constexpr (IS_BY_MONOID<Fold>)
    store_partial(fold.algebra, sums, slot, sum);
  else
    ((typename Fold::Sum *)sums)[slot] = sum;
}

template <class Fold>
__device__ typename Fold::Sum kept_sum(const Fold &fold, const void *sums, int64_t slot) {
  if constexpr (IS_BY_MONOID<Fold>)
    return load_partial(fold.algebra, sums, slot);
  else
    return ((const typename Fold::Sum *)sums)[slot];
}

constexpr int64_t FOLD_CHUNK = 2048, MOST_TERMS_PER_LANE = 12;
static_assert(MOST_TERMS_PER_LANE * WARP <= FOLD_CHUNK);

// Folds term(begin) to term(end - 1) with `lanes` lanes, the first of which gets the sum.
template <class Fold, class Term>
__device__ auto fold_span(const Fold &fold, int64_t begin, int64_t end, int lanes, Term term) {
  int member = lane() % lanes;
  typename Fold::Sum sum = {};
  if (begin + member < end) sum = term(begin + member);
  int64_t next = begin + lanes;
  if constexpr (IS_SELECTIVE<Fold>) {
    unsigned group = ALL_LANES >> (WARP - lanes) << (lane() - member);
    for (; fold.can_stop() && next < end; next += lanes) {
      if (__any_sync(group, fold.is_final(sum))) next = end;
      if (next + member < end) sum = fold.add(sum, term(next + member));
    }
  }
#pragma unroll 4
  for (int64_t p = next + member; p < end; p += lanes) sum = fold.add(sum, term(p));
#pragma unroll 1
  for (int step = lanes / 2; step > 0; step /= 2) {
    auto other = from_lane(sum, lane() + step);
    if (member < step && begin + member + step < end) sum = fold.add(sum, other);
  }
  return sum;
}

template <class Fold> __global__ void fold_chunks(Fold fold, void *sums, sp_matrix A) {
  int64_t slot = thread_in_grid() / WARP, begin = slot / 2 * FOLD_CHUNK, end = begin + FOLD_CHUNK;
  int64_t position = slot % 2 ? end - 1 : begin;
  if (position < A.offsets[0] || position >= A.offsets[A.nrows]) return;
  int64_t row = sp_seek_row(A.offsets, 0, A.nrows - 1, position);
  int64_t row_begin = A.offsets[row], row_end = A.offsets[row + 1];
  if (row_end - row_begin <= FOLD_CHUNK || (slot % 2 && row_begin <= begin) || skips(fold, row))
    return;
  auto sum = fold_span(fold, sp_max(begin, row_begin), sp_min(end, row_end), WARP,
                       [&](int64_t p) { return fold.term(p, row); });
  if (lane() == 0) keep_sum(fold, sums, slot, sum);
}

// Folds a row with the whole warp, from the sums of its chunks if it is long.
template <class Fold>
__device__ auto fold_row(const Fold &fold, const void *sums, int64_t row, int64_t begin,
                         int64_t end) {
  bool chunked = end - begin > FOLD_CHUNK;
  return fold_span(fold, chunked ? begin / FOLD_CHUNK : begin,
                   chunked ? sp_divide_up(end, FOLD_CHUNK) : end, WARP, [&](int64_t p) {
                     return chunked ? kept_sum(fold, sums, 2 * p + (p * FOLD_CHUNK < begin))
                                    : fold.term(p, row);
                   });
}

template <class Fold>
__global__ void fold_each_row(Fold fold, const void *sums, sp_matrix A, int lanes) {
  int64_t row = thread_in_grid() / lanes;
  bool wanted = row < A.nrows && !skips(fold, row), leads = lane() % lanes == 0;
  int64_t begin = wanted ? A.offsets[row] : 0, end = wanted ? A.offsets[row + 1] : 0;
  bool is_long = end - begin > MOST_TERMS_PER_LANE * lanes;
  auto sum = fold_span(fold, begin, is_long ? begin : end, lanes,
                       [&](int64_t p) { return fold.term(p, row); });
  unsigned waiting = __ballot_sync(ALL_LANES, leads && is_long);
  for (; waiting; waiting &= waiting - 1) {
    int owner = __ffs(waiting) - 1;
    auto whole = from_lane(
        fold_row(fold, sums, from_lane(row, owner), from_lane(begin, owner), from_lane(end, owner)),
        0);
    if (lane() == owner) sum = whole;
  }
  if (row < A.nrows && leads) fold.finish(row, end - begin, sum);
}

// One level of the reduction tree of a dense matrix. Each row is cut into pieces, whose sums form
// the next level's matrix, in the same storage order.
struct Level {
  static constexpr int TERMS_PER_LANE = 32;
  int64_t nrows, ncols;
  bool by_column;
  int lanes;
  int64_t pieces;
};

// A group of lanes folds each piece. By row, a piece is a run of columns. By column, it is every
// few columns, so that neighbouring threads read neighbouring positions however few the rows.
template <class Fold>
__global__ void fold_level(Fold fold, void *sums, const void *earlier, Level level) {
  int64_t slot = thread_in_grid() / level.lanes, slots = level.nrows * level.pieces;
  int64_t row, first, stride, count;
  if (level.by_column) {
    row = slot % level.nrows;
    first = slot;
    stride = slots;
    count = sp_divide_up(level.nrows * level.ncols - slot, slots);
  } else {
    int64_t length = (int64_t)level.lanes * Level::TERMS_PER_LANE;
    row = slot / level.pieces;
    int64_t column = (slot - row * level.pieces) * length;
    first = row * level.ncols + column;
    stride = 1;
    count = sp_min(length, level.ncols - column);
  }
  auto sum = fold_span(fold, 0, slot < slots ? count : 0, level.lanes, [&](int64_t k) {
    int64_t p = first + k * stride;
    return earlier ? kept_sum(fold, earlier, p) : fold.term(p, row);
  });
  if (slot >= slots || lane() % level.lanes > 0) return;
  if (sums)
    keep_sum(fold, sums, slot, sum);
  else
    fold.finish(row, level.ncols, sum);
}

} // namespace sprig

#endif
