// Scores the cells of a top-k SpGEMM: exactly in FP64, or by a cheap upper bound in FP32.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_SCORER_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_SCORER_CUH

#include <float.h>

#include "kernels/common/spgemm/scoring.h"
#include "kernels/cuda/spgemm/exact_sums.cuh"

namespace sprig {

template <class Sum> struct Scorer {
  using Cell = typename Sum::Cell;
  static constexpr bool COUNTS = std::is_same_v<Sum, Counted>;

  static constexpr float PAST_ROUNDING = 1 + 0x1p-18F;

  sp_scoring scoring;
  Sum sum;
  // The sizes in FP32, or NULL if `ceiling` has no use for them. For a cosine they are the
  // reciprocals of their square roots.
  const float *rough_sizes;

  __device__ int first_column(int row) const {
    return scoring.rule.upper_only ? scoring.first_row + row + 1 : 0;
  }

  __device__ uint32_t shared(Cell cell) const {
    if constexpr (COUNTS)
      return cell;
    else
      return sum.terms(cell);
  }

  __device__ bool is_eligible(int row, int column, Cell cell) const {
    return sp_is_eligible(&scoring.rule, scoring.first_row + row, column, shared(cell));
  }

  __device__ sp_candidate judge(int row, int column, Cell cell) const {
    double total = 0;
    if constexpr (!COUNTS) total = sum.total(cell);
    return {sp_score_entry(&scoring, row, column, shared(cell), total, !COUNTS), column,
            (int32_t)shared(cell)};
  }

  // The candidate for one of some cells, or none if it is under the least score.
  template <class Cells>
  __device__ sp_candidate candidate_at(int row, const Cells &cells, int c) const {
    sp_candidate candidate = judge(row, cells.column(c), cells.cell(c));
    return candidate.score >= scoring.rule.min_score ? candidate : sp_no_candidate();
  }

  // A cell whose ceiling is under this ranks after `floor`, or is under the least score.
  __device__ float least_ceiling(sp_candidate floor) const {
    return fmaxf(__double2float_rd(fmax(floor.score, scoring.rule.min_score)), -FLT_MAX);
  }

  // Calls visit(index, ceiling) for each of this thread's cells, with -INFINITY if it is not
  // eligible. This is most of a row's instructions, so the commonest formula has a loop of its own.
  template <class Cells, class Visit>
  __device__ void survey(int row, const Cells &cells, Visit visit) const {
    unsigned own = scoring.first_row + row, barred = scoring.rule.upper_only ? own : 0;
    unsigned min_shared = sp_min(scoring.rule.min_shared, UINT32_MAX);
    float size = rough_size(scoring.first_size + row), factor = size * PAST_ROUNDING;
    auto for_each_cell = [&](auto ceiling_of) {
#pragma unroll 4
      for (int c = threadIdx.x; c < cells.count; c += blockDim.x) {
        Cell cell = cells.cell(c);
        int column = cells.column(c);
        // One unsigned comparison rules out the diagonal, and the lower triangle if that is barred.
        // For a later column the difference wraps around to a huge number.
        bool eligible = shared(cell) >= min_shared && own - column > barred;
        visit(c, eligible ? ceiling_of(column, cell) : -INFINITY);
      }
    };
    if (COUNTS && scoring.rule.formula == SP_SCORE_COSINE && rough_sizes)
      for_each_cell([&](int column, Cell cell) {
        return (float)shared(cell) * factor * __ldg(&rough_sizes[column]);
      });
    else
      for_each_cell([&](int column, Cell cell) { return ceiling(row, size, column, cell); });
  }

  __device__ float rough_size(int64_t index) const {
    return rough_sizes ? __ldg(&rough_sizes[index]) : 1;
  }

  // An upper bound just above the score, at a fraction of the cost of its FP64 division and square
  // root.
  __device__ float ceiling(int row, float a, int column, Cell cell) const {
    if constexpr (COUNTS) {
      float b = rough_size(column), c = cell, above = c * PAST_ROUNDING;
      switch (scoring.rule.formula) {
      case SP_SCORE_COSINE: return above * a * b;
      case SP_SCORE_JACCARD: return __fdividef(above, a + b - c);
      case SP_SCORE_OVERLAP: return __fdividef(above, fminf(a, b));
      default: return above;
      }
    } else if (rough_sizes) {
      float cosine = (float)sum.total(cell) * a * rough_size(column);
      return fmaxf(cosine * PAST_ROUNDING, cosine * (1 / PAST_ROUNDING)) + FLT_MIN;
    } else {
      return fmaxf(__double2float_ru(judge(row, column, cell).score), -FLT_MAX);
    }
  }

  // A lower bound on the score of a cell with this ceiling.
  __device__ static float below(float ceiling) {
    ceiling = fminf(ceiling, FLT_MAX);
    return ceiling - 4 * (PAST_ROUNDING - 1) * fabsf(ceiling) - 4 * FLT_MIN;
  }
};

} // namespace sprig

#endif
