// The pull of a breadth-first search, in which an unvisited vertex seeks a visited in-neighbour.
#ifndef SPRIG_KERNELS_CUDA_TRAVERSAL_PULL_CUH
#define SPRIG_KERNELS_CUDA_TRAVERSAL_PULL_CUH

#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/tuning.cuh"

namespace sprig {

__device__ inline bool has_bit(const unsigned *words, int32_t index) {
  return words[index / WARP] >> (index % WARP) & 1;
}

// A visited vertex with an edge to an unvisited one must be in the frontier, so no other test is
// needed. The searches return a visited vertex among some of the transpose's columns, or -1.
struct Pull {
  // A lane has the loads of this many edges under way at once.
  static constexpr int EDGES_AT_ONCE = 4;
  const sp_matrix &transpose;
  const unsigned *seen;

  __device__ int32_t find_alone(int64_t begin, int64_t end) const {
    int32_t parent = -1;
    for (; begin < end && parent < 0; begin += EDGES_AT_ONCE) {
      int32_t from[EDGES_AT_ONCE];
#pragma unroll
      for (int e = 0; e < EDGES_AT_ONCE; e++)
        from[e] = transpose.columns[sp_min(begin + e, end - 1)];
#pragma unroll
      for (int e = 0; e < EDGES_AT_ONCE; e++) parent = has_bit(seen, from[e]) ? from[e] : parent;
    }
    return parent;
  }

  __device__ int32_t find_together(int64_t begin, int64_t end) const {
    for (; begin < end; begin += WARP * EDGES_AT_ONCE) {
      int64_t own = begin + lane() * EDGES_AT_ONCE;
      int32_t parent = find_alone(own, sp_min(own + EDGES_AT_ONCE, end));
      unsigned finders = __ballot_sync(ALL_LANES, parent >= 0);
      if (finders) return from_lane(parent, __ffs(finders) - 1);
    }
    return -1;
  }

  // Whole warps call it. Each lane starts on its own vertex, and the warp shares what is left.
  __device__ int32_t find_parent(bool wanted, int64_t v) const {
    int64_t begin = wanted ? transpose.offsets[v] : 0, end = wanted ? transpose.offsets[v + 1] : 0;
    int64_t rest = sp_min(begin + EDGES_PULLED_ALONE, end);
    int32_t parent = find_alone(begin, rest);
    for (unsigned left = __ballot_sync(ALL_LANES, parent < 0 && rest < end); left;
         left &= left - 1) {
      int helped = __ffs(left) - 1;
      int32_t its_parent = find_together(from_lane(rest, helped), from_lane(end, helped));
      if (lane() == helped) parent = its_parent;
    }
    return parent;
  }
};

} // namespace sprig

#endif
