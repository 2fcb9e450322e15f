// Sums a product at the entries of a known pattern, for types that are too wide for atomics.
//
// A warp takes a chunk of the pattern's entries, and goes through the rows of B that lead to them
// one at a time. A row's columns all differ, so its lanes never add to the same sum, and terms are
// added in the order of their inner index.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_USER_TYPES_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_USER_TYPES_KERNELS_CUH

#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/spgemm/batch.cuh"

namespace sprig {

constexpr int PATTERN_CHUNK = 256;

template <class Algebra> struct PatternSums {
  Algebra algebra;
  sp_matrix pattern, A, B;
  void *sums;
  bool *has_terms;

  // `own` is some of the pattern's entries in one row.
  __device__ void sum_row(int64_t row, Span own) const {
    int64_t lowest = pattern.columns[own.begin], highest = pattern.columns[own.end - 1];
    for (int64_t first = A.offsets[row], end = A.offsets[row + 1]; first < end; first += WARP) {
      Span span = {};
      if (first + lane() < end) {
        const int64_t *row_of_b = B.offsets + A.columns[first + lane()];
        span.begin = sp_seek_column(B.columns, row_of_b[0], row_of_b[1], lowest);
        span.end = sp_seek_column(B.columns, span.begin, row_of_b[1], highest + 1);
      }
      for (unsigned left = __ballot_sync(ALL_LANES, span.begin < span.end); left;
           left &= left - 1) {
        int owner = __ffs(left) - 1;
        add_terms(own, first + owner, from_lane(span, owner));
        __syncwarp();
      }
    }
  }

  __device__ void add_terms(Span own, int64_t a, Span of_b) const {
    for (int64_t b = of_b.begin + lane(); b < of_b.end; b += WARP) {
      int64_t c = sp_seek_column(pattern.columns, own.begin, own.end, B.columns[b]);
      if (pattern.columns[c] != B.columns[b]) continue;
      auto term = algebra.multiply(value_at(algebra.lefts(), A.values, a),
                                   value_at(algebra.rights(), B.values, b));
      algebra.sums().store(sums, c,
                           has_terms[c] ? algebra.add(algebra.sums().load(sums, c), term) : term);
      has_terms[c] = true;
    }
  }
};

template <class Algebra> __global__ void sum_pattern(PatternSums<Algebra> job) {
  const sp_matrix &pattern = job.pattern;
  int64_t begin = thread_in_grid() / WARP * PATTERN_CHUNK;
  int64_t end = sp_min(begin + PATTERN_CHUNK, pattern.nvals);
  for (int64_t row = 0; begin < end; begin = pattern.offsets[++row]) {
    row = sp_seek_row(pattern.offsets, row, pattern.nrows - 1, begin);
    job.sum_row(row, {begin, sp_min(end, pattern.offsets[row + 1])});
  }
}

} // namespace sprig

#endif
