// The kernels of SpMV without a plan, which fold the terms of each row. The matrix is the Algebra's
// left operand.
#ifndef SPRIG_KERNELS_CUDA_SPMV_ROWS_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_SPMV_ROWS_KERNELS_CUH

#include "kernels/common/spmv/spmv.h"
#include "kernels/cuda/reduce/fold_kernels.cuh"
#include "kernels/cuda/tuning.cuh"

namespace sprig {

template <class Algebra> struct RowSpmv : ByMonoid<Algebra> {
  using Sum = Partial<Algebra>;
  using ByMonoid<Algebra>::algebra;
  sp_matrix w, A, u;
  sp_spmv_op spmv;
  const bool *only; // The rows that are still to be done, or NULL for all.

  __device__ bool skips(int64_t row) const { return only ? !only[row] : !sp_admits(&spmv, row); }
  __device__ Sum term(int64_t a, int64_t row) const {
    int32_t k = A.columns[a];
    if (u.present && !u.present[k]) return no_sum(algebra);
    sp_coordinate at = sp_spmv_coordinate(algebra.pinned().multiply.code, &spmv, k, row);
    return {algebra.multiply(value_at(algebra.lefts(), A.values, a),
                             value_at(algebra.rights(), u.values, k), at),
            true};
  }
  __device__ bool can_stop() const {
    sp_operator add = algebra.pinned().add;
    return sp_can_stop_early(&add);
  }
  __device__ bool is_final(Sum sum) const { return is_terminal(algebra, sum); }
  __device__ void finish(int64_t row, int64_t, Sum sum) const {
    if (only && !only[row]) return;
    if (w.present) w.present[row] = sum.present;
    algebra.sums().store(w.values.data, row, sum.value);
  }
};

// A row that the mask lists, which has no terms if it is past the last or is not admitted.
template <class Algebra> struct ListedRow {
  int64_t row = 0, begin = 0, length = 0;

  __device__ ListedRow(const RowSpmv<Algebra> &fold, int64_t output) {
    if (output >= fold.w.ncols) return;
    row = sp_spmv_row(&fold.spmv, output);
    begin = fold.A.offsets[row];
    if (!fold.skips(row)) length = fold.A.offsets[row + 1] - begin;
  }
  __device__ void finish(const RowSpmv<Algebra> &fold, int64_t output, Partial<Algebra> sum) const {
    fold.finish(fold.spmv.amends ? row : output, 0, sum);
  }
  // The warp folds one of some equal parts.
  __device__ auto fold_part(const RowSpmv<Algebra> &fold, int part, int parts) const {
    return fold_span(fold, begin + length * part / parts, begin + length * (part + 1) / parts, WARP,
                     [&](int64_t a) { return fold.term(a, row); });
  }
};

// A warp for each row that the mask lists. Its whole block then takes a hub's.
template <class Algebra> __global__ void fold_listed_rows(RowSpmv<Algebra> fold) {
  constexpr int WARPS = BLOCK / WARP;
  __shared__ Partial<Algebra> parts[WARPS];
  int64_t first = (int64_t)blockIdx.x * WARPS;
  ListedRow<Algebra> own(fold, first + warp());
  if (own.length <= FOLD_CHUNK) {
    auto sum = own.fold_part(fold, 0, 1);
    if (lane() == 0 && first + warp() < fold.w.ncols) own.finish(fold, first + warp(), sum);
  }
  if (!__syncthreads_or(own.length > FOLD_CHUNK)) return;
  for (int64_t output = first; output < first + WARPS; output++) {
    ListedRow<Algebra> hub(fold, output);
    if (hub.length <= FOLD_CHUNK) continue;
    auto sum = hub.fold_part(fold, warp(), WARPS);
    if (lane() == 0) parts[warp()] = sum;
    __syncthreads();
    for (int w = 1; w < WARPS && threadIdx.x == 0; w++) sum = fold.add(sum, parts[w]);
    if (threadIdx.x == 0) hub.finish(fold, output, sum);
    __syncthreads();
  }
}

// In the count of search_rows, each row that is left unfinished adds this.
constexpr int64_t UNFINISHED_ROW = (int64_t)1 << 32;

// For a monoid that can stop early, as in a search's pull, where most rows end within a few terms.
// A lane begins its row alone, and its warp takes over for up to a chunk. A row that outlasts that
// is flagged as `unfinished`. It counts the outputs that have an entry.
template <class Algebra>
__global__ void search_rows(RowSpmv<Algebra> fold, bool *unfinished, int64_t *by_block) {
  const sp_matrix &A = fold.A;
  int64_t count = 0;
  for (int64_t row = thread_in_grid(); row - lane() < A.nrows; row += threads_in_grid()) {
    bool wanted = row < A.nrows && !fold.skips(row);
    int64_t next = wanted ? A.offsets[row] : 0, end = wanted ? A.offsets[row + 1] : 0;
    auto sum = no_sum(fold.algebra);
#pragma unroll 1
    for (int64_t stop = sp_min(next + TERMS_SEARCHED_ALONE, end);
         next < stop && !fold.is_final(sum); next++)
      sum = fold.add(sum, fold.term(next, row));

    unsigned helped = __ballot_sync(ALL_LANES, next < end && !fold.is_final(sum));
    for (; helped; helped &= helped - 1) {
      int owner = __ffs(helped) - 1;
      int64_t begin = from_lane(next, owner), its_row = row - lane() + owner;
      auto rest = fold_span(fold, begin, sp_min(begin + FOLD_CHUNK, from_lane(end, owner)), WARP,
                            [&](int64_t a) { return fold.term(a, its_row); });
      rest = from_lane(rest, 0);
      if (lane() == owner) sum = fold.add(sum, rest);
    }
    if (row >= A.nrows) continue;
    bool outlasts = next + FOLD_CHUNK < end && !fold.is_final(sum);
    unfinished[row] = outlasts;
    fold.finish(row, 0, sum);
    count += outlasts ? UNFINISHED_ROW : sum.present;
  }
  report_count(by_block, count);
}

} // namespace sprig

#endif
