// One step of a power iteration, after its SpMV: the new scores and their totals, in one pass. One
// wave of blocks sums the totals in a fixed order, so they are the same on every run.
#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/warp_collectives.cuh"

using namespace sprig;

namespace {

constexpr int MOST_BLOCKS = 1024, RESIDENT_BLOCKS = 3, AT_ONCE = 4;

// The first thread gets the sum.
__device__ sp_power_step_totals block_sum(sp_power_step_totals own) {
  __shared__ sp_power_step_totals by_warp[WARP];
  own = {warp_sum(own.change), warp_sum(own.dangling), warp_sum(own.squares)};
  if (lane() == 0) by_warp[warp()] = own;
  __syncthreads();
  own = lane() < warps() ? by_warp[lane()] : sp_power_step_totals{};
  return {warp_sum(own.change), warp_sum(own.dangling), warp_sum(own.squares)};
}

template <bool SINGLE>
__global__ void __launch_bounds__(BLOCK, RESIDENT_BLOCKS)
    step_vertices(sp_power_step_totals *sums, void *__restrict__ scores, void *__restrict__ shares,
                  sp_power_step_inputs step) {
  sp_power_step_totals sum = {};
  int64_t size = step.teleport.ncols, stride = threads_in_grid();
  for (int64_t first = thread_in_grid(); first < size; first += AT_ONCE * stride) {
    sp_power_entries entries[AT_ONCE];
#pragma unroll
    for (int n = 0; n < AT_ONCE; n++)
      entries[n] = sp_read_vertex(&step, sp_min(first + n * stride, size - 1), SINGLE);
#pragma unroll
    for (int n = 0; n < AT_ONCE; n++)
      if (first + n * stride < size)
        sum = sp_add_totals(
            sum, sp_step_vertex(scores, shares, &step, first + n * stride, entries[n], SINGLE));
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

__global__ void sum_blocks(sp_power_step_totals *total, const sp_power_step_totals *sums,
                           unsigned count) {
  sp_power_step_totals sum =
      block_sum(threadIdx.x < count ? sums[threadIdx.x] : sp_power_step_totals{});
  if (threadIdx.x == 0) *total = sum;
}

} // namespace

sp_status sp_cuda_power_step(sp_scope *scope, sp_power_step_totals *totals, sp_values scores,
                             sp_values shares, const sp_power_step_inputs *step) {
  int64_t resident = sp_min(RESIDENT_BLOCKS * sp_device()->multiprocessors, MOST_BLOCKS);
  int64_t blocks = sp_min(sp_divide_up(step->teleport.ncols, BLOCK), resident);
  sp_power_step_totals *sums;
  SP_TRY(SP_NEW(scope, sums, blocks));
  SP_TRY(launch(scores.type.code == SP_FP32 ? step_vertices<true> : step_vertices<false>, {blocks},
                sums, scores.data, shares.data, *step));
  auto sum = [&](sp_power_step_totals *total) {
    return launch(sum_blocks, {1, MOST_BLOCKS}, total, sums, (unsigned)blocks);
  };
  if (step->is_unawaited) return sum(totals);
  return ask_device<sp_power_step_totals>(
      sum, [&](const sp_power_step_totals *total) { *totals = *total; });
}
