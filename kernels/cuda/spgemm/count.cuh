// The symbolic pass for dense rows: counts their entries without summing them. It uses one bit for
// each column, so there is little to clear and scan, and many more blocks fit a multiprocessor than
// in the numeric pass.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_COUNT_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_COUNT_CUH

#include "kernels/cuda/spgemm/run.cuh"
#include "kernels/cuda/spgemm/spgemm_kernels.cuh"
#include "kernels/cuda/warp_collectives.cuh"

namespace sprig {

// What is not counted: either the excluded coordinates, or the columns before a diagonal.
struct Unwanted {
  Excluded excluded;
  int64_t diagonal = INT32_MIN;

  __device__ int first_wanted(int row) const { return sp_max(row + diagonal, 0); }
};

__device__ inline void add_to_length(int64_t *length, int own) {
  own = warp_sum(own);
  if (lane() == 0 && own) atomicAdd((Counter *)length, (Counter)own);
}

// A block takes a row.
template <class Sum>
static __global__ void count_staged_rows(int64_t *lengths, const typename Sum::Cell *staged,
                                         int64_t ncols, const int32_t *order, Unwanted unwanted) {
  int row = order[blockIdx.x], first = unwanted.first_wanted(row), own = 0;
  const Excluded &excluded = unwanted.excluded;
  staged += blockIdx.x * ncols;
#pragma unroll 8
  for (int64_t j = first / WARP * WARP + threadIdx.x; j < ncols; j += blockDim.x)
    own += Sum::present(staged[j]) && j >= first;
  if (excluded.offsets)
    for (int64_t p = excluded.offsets[row] + threadIdx.x; p < excluded.offsets[row + 1];
         p += blockDim.x)
      own -= Sum::present(staged[excluded.columns[p]]);
  add_to_length(lengths + row, own);
}

// A block takes one of a row's `parts`, which are ranges of tiles.
[[maybe_unused]] static __global__ void __launch_bounds__(BLOCK)
    count_marked_rows(int64_t *lengths, Factors<Counted> factors, const int32_t *order,
                      Unwanted unwanted, int parts) {
  const Excluded &excluded = unwanted.excluded;
  unsigned *marks = dynamic_shared<unsigned>();
  int row = order[blockIdx.x / parts], words = sp_divide_up(factors.tiles.ncols, WARP), own = 0;
  Span entries = {factors.A.offsets[row], factors.A.offsets[row + 1]};
  int64_t part = blockIdx.x % parts, tiles = factors.tiles.count;
  int tile = sp_max(unwanted.first_wanted(row) / factors.tiles.ncols, part * tiles / parts);
  for (int end_tile = (part + 1) * tiles / parts; tile < end_tile;) {
    int64_t first = (int64_t)tile * factors.tiles.ncols;
    for (int w = threadIdx.x; w < words; w += blockDim.x) marks[w] = 0;
    tile = for_each_piece(factors, entries, tile, 0, [&](const auto &piece) {
      piece.for_each([&](unsigned column, unsigned valid, int) {
        atomicOr(&marks[column / WARP], valid << column % WARP);
      });
    });
    if (excluded.offsets) {
      int64_t end = excluded.offsets[row + 1];
      int64_t p = sp_seek_column(excluded.columns, excluded.offsets[row], end, first);
      for (p += threadIdx.x; p < end && excluded.columns[p] - first < factors.tiles.ncols;
           p += blockDim.x) {
        unsigned column = excluded.columns[p] - first;
        own -= marks[column / WARP] >> column % WARP & 1;
      }
    }
    int skipped = sp_max(unwanted.first_wanted(row) - first, 0);
    for (int w = skipped / WARP + threadIdx.x; w < words; w += blockDim.x)
      own += __popc(marks[w] >> max(skipped - w * WARP, 0));
    __syncthreads();
  }
  add_to_length(lengths + row, own);
}

// Adds each row's entries to `lengths`.
template <class Sum>
sp_status count_dense_rows(int64_t *lengths, const Spgemm<Sum> &spgemm, Unwanted unwanted) {
  const Plan &plan = spgemm.plan;
  SP_TRY(launch(count_staged_rows<Sum>, {plan.staged_rows}, lengths, spgemm.staged,
                spgemm.factors.B.ncols, plan.order, unwanted));
  size_t mark_bytes = sp_divide_up(plan.tiles.ncols, WARP) * sizeof(unsigned);
  return spgemm.in_chunks(plan.staged_rows, plan.dense_rows, [&](int begin, int end) {
    int64_t rows = end - begin;
    int parts = sp_min(sp_divide_up(plan.tiles.count, TILES_PER_COUNTED_PART),
                       sp_divide_up(MOST_COUNTED_PARTS, rows));
    return launch(count_marked_rows, {rows * parts, BLOCK, mark_bytes}, lengths,
                  spgemm.structure().factors, plan.order + begin, unwanted, parts);
  });
}

} // namespace sprig

#endif
