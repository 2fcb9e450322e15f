// Scans and reductions across a warp or a block, mostly by CUB. Every thread must make each call.
//
// CUB's headers add about 3 s to compiling a file, so this is kept out of launch.cuh.
#ifndef SPRIG_KERNELS_CUDA_WARP_COLLECTIVES_CUH
#define SPRIG_KERNELS_CUDA_WARP_COLLECTIVES_CUH

#include <cub/warp/warp_reduce.cuh>

#include "kernels/cuda/warp.cuh"

namespace sprig {

// For a whole warp CUB shuffles, and leaves its storage untouched, so that may be a local variable.

// The sum over this lane and those before it. With cub::WarpScan here, nvcc 13.0 gives SpGEMM's
// hash kernel 52 registers and not 32, and A x A on urand-18 takes 11.2 ms and not 10.6 on an H200.
template <class T> __device__ T warp_inclusive_scan(T value) {
  for (int step = 1; step < WARP; step *= 2) {
    T earlier = __shfl_up_sync(ALL_LANES, value, step);
    if (lane() >= step) value += earlier;
  }
  return value;
}

// Only lane 0 gets the result of these two.
template <class T> __device__ T warp_sum(T value) {
  typename cub::WarpReduce<T>::TempStorage storage;
  return cub::WarpReduce<T>(storage).Sum(value);
}

template <class T, class Combine> __device__ T warp_reduce(T value, Combine combine) {
  typename cub::WarpReduce<T>::TempStorage storage;
  return cub::WarpReduce<T>(storage).Reduce(value, combine);
}

// A segment starts at each lane that is a `head`, and that lane gets the segment's result.
template <class T, class Combine>
__device__ T warp_segmented_reduce(T value, bool head, Combine combine) {
  typename cub::WarpReduce<T>::TempStorage storage;
  return cub::WarpReduce<T>(storage).HeadSegmentedReduce(value, head, combine);
}

// The sum over the threads before this one. A barrier must come between two calls. Unlike
// cub::BlockScan, it takes a block whose size is chosen at launch.
__device__ inline int block_exclusive_scan(int value) {
  __shared__ int by_warp[WARP];
  int within_warp = warp_inclusive_scan(value);
  if (lane() == WARP - 1) by_warp[warp()] = within_warp;
  __syncthreads();
  return from_lane(warp_sum(lane() < warp() ? by_warp[lane()] : 0), 0) + within_warp - value;
}

// Every thread gets the result, for a `combine` that may take a value more than once, as a minimum
// may. A barrier must come between two calls.
template <class T, class Combine> __device__ T block_extreme(T value, Combine combine) {
  __shared__ T by_warp[WARP];
  auto over_lanes = [&](T own) {
    for (int step = 1; step < WARP; step *= 2) own = combine(own, from_lane(own, lane() ^ step));
    return own;
  };
  value = over_lanes(value);
  if (lane() == 0) by_warp[warp()] = value;
  __syncthreads();
  return warps() == 1 ? value : over_lanes(by_warp[min(lane(), warps() - 1)]);
}

} // namespace sprig

#endif
