// How SpMM and SDDMM divide a warp. A "pack" is up to 16 bytes of a dense row, which a lane loads
// at once. A group of lanes loads adjacent packs, and starts the loads for a whole batch of entries
// before it uses the first.
#ifndef SPRIG_KERNELS_CUDA_DENSE_GROUPS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_GROUPS_CUH

#include "kernels/common/dense/dense.h"
#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/values.cuh"

namespace sprig {

template <int LANES_> struct Group {
  static constexpr int LANES = LANES_, BATCH = LANES < 8 ? LANES : 8;

  __device__ static int member() { return threadIdx.x % LANES; }
  // Each lane fetches the entry of the batch that is numbered turn(). share(value, j) gives every
  // lane the value that was fetched for entry j.
  __device__ static int turn() { return threadIdx.x % BATCH; }
  template <class T> __device__ static T share(T value, int j) {
    if constexpr (IS_USERS<T>)
      return from_lane(value, lane() - member() + j);
    else
      return __shfl_sync(ALL_LANES, value, j, LANES);
  }
};

// The value of the lane whose number differs from this one's in the bit `step`.
template <class T> __device__ T from_partner(T value, int step) {
  if constexpr (IS_USERS<T>)
    return from_lane(value, lane() ^ step);
  else
    return __shfl_xor_sync(ALL_LANES, value, step);
}

// The row that holds a position. Each step tries a row for each lane of the group.
template <class Group> __device__ int seek_row_together(const sp_matrix &A, int64_t position) {
  unsigned row = 0;
  for (unsigned step = A.nrows; step > 1;) {
    step = (step + Group::LANES - 1) / Group::LANES;
    uint64_t tried = row + (uint64_t)Group::member() * step;
    unsigned reached =
        __ballot_sync(ALL_LANES, tried < (uint64_t)A.nrows && A.offsets[tried] <= position);
    row += step * (__popc(reached >> (lane() - Group::member()) << (WARP - Group::LANES)) - 1);
  }
  return row;
}

// The row that holds a position, from `row` on. It is usually near, so the search gallops.
__device__ inline int advance_row(const sp_matrix &A, int row, int64_t position) {
  int64_t stride = 1, last = row;
  while (A.offsets[last + 1] <= position) {
    row = last + 1;
    last = sp_min(last + stride, A.nrows - 1);
    stride *= 2;
  }
  return sp_seek_row(A.offsets, row, last, position);
}

} // namespace sprig

#endif
