// How the threads of a grid divide work among them. Unlike launch.cuh this has no host code, so
// kernels that are compiled at run time can include it.
#ifndef SPRIG_KERNELS_CUDA_GRID_CUH
#define SPRIG_KERNELS_CUDA_GRID_CUH

#include "kernels/common/matrix.h"
#include "kernels/cuda/warp.cuh"

namespace sprig {

constexpr int BLOCK = 256, ENTRIES_PER_BLOCK = 8 * BLOCK;

template <class Cell> __device__ Cell *dynamic_shared() {
  extern __shared__ __align__(16) char memory[];
  return (Cell *)memory;
}

__device__ inline int64_t thread_in_grid() {
  return (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline int64_t threads_in_grid() {
  return (int64_t)gridDim.x * blockDim.x;
}

// As sp_seek_row, but each step tries a row for each lane, so there are a fifth as many waits.
__device__ inline int64_t seek_row_by_warp(const sp_matrix &A, int64_t position) {
  int64_t first = 0;
  for (int64_t count = A.nrows, step; count > 1; count = sp_min(step, A.nrows - first)) {
    step = sp_divide_up(count, WARP);
    int64_t row = first + lane() * step;
    bool is_reached = lane() > 0 && row < A.nrows && A.offsets[row] <= position;
    first += step * __popc(__ballot_sync(ALL_LANES, is_reached));
  }
  return first;
}

// Calls body(position, row) for this block's entries of a CSR matrix. The block narrows the rows to
// those of its entries, so that each entry's own search is short.
template <class Body> __device__ void visit_entries(const sp_matrix &A, Body body) {
  int64_t begin = (int64_t)blockIdx.x * ENTRIES_PER_BLOCK;
  int64_t end = sp_min(begin + ENTRIES_PER_BLOCK, A.nvals);
  __shared__ int64_t rows[2];
  int64_t found = warp() < 2 ? seek_row_by_warp(A, warp() ? end - 1 : begin) : 0;
  if (warp() < 2 && lane() == 0) rows[warp()] = found;
  __syncthreads();
  int64_t row = rows[0];
  for (int64_t p = begin + threadIdx.x; p < end; p += BLOCK) {
    row = sp_seek_row(A.offsets, row, rows[1], p);
    body(p, row);
  }
}

// Stores the sum of its threads' counts for this block. It does not use CUB, whose headers would
// add 3 s to compiling every file that includes this one.
__device__ inline void report_count(int64_t *by_block, int64_t count) {
  __shared__ int64_t by_warp[BLOCK / WARP];
  for (int step = 1; step < WARP; step *= 2) count += from_lane(count, lane() ^ step);
  if (lane() == 0) by_warp[warp()] = count;
  __syncthreads();
  if (threadIdx.x > 0) return;
  for (int other = 1; other < BLOCK / WARP; other++) count += by_warp[other];
  by_block[blockIdx.x] = count;
}

// Calls test(i) for each i below `count`, and reports the sum of its results unless `by_block` is
// NULL.
template <class Test> __device__ void visit_and_count(int64_t *by_block, int64_t count, Test test) {
  int64_t passed = 0;
  for (int64_t i = thread_in_grid(); i < count; i += threads_in_grid()) passed += test(i);
  if (by_block) report_count(by_block, passed);
}

} // namespace sprig

#endif
