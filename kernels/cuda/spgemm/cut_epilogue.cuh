// The first of two passes that keep each row's best k entries, for a large k. It finds each row's
// "cut", a candidate that just those entries reach, and the second pass writes what reaches it. So
// nothing is sorted, and the time hardly depends on k.
//
// The k-th highest of the cells' cheap upper bounds rules out all but little more than k cells.
// Those are scored exactly, and join the block's list, in which the cut is then selected.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_CUT_EPILOGUE_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_CUT_EPILOGUE_CUH

#include "kernels/cuda/radix_select.cuh"
#include "kernels/cuda/spgemm/topk_epilogue.cuh"

namespace sprig {

// A candidate that just k of those in a list reach.
__device__ inline sp_candidate select_cut(const sp_candidate *list, int count, int k) {
  using Key = unsigned __int128;
  constexpr int KEY_BYTES = sizeof(double) + sizeof(int32_t);
  Key cut = radix_select<Key>(k, KEY_BYTES, [&](auto visit) {
    for (int c = threadIdx.x; c < count; c += blockDim.x)
      visit((Key)ordered_bits(list[c].score) << 64 | (Key)(INT32_MAX - list[c].column) << 32);
  });
  // The leading bytes of a very low score may alone be those of a NaN.
  return {fmax(from_ordered_bits<double>((uint64_t)(cut >> 64)), (double)-INFINITY),
          INT32_MAX - (int32_t)(cut >> 32), 0};
}

template <class Sum> struct CutEpilogue : RankingEpilogue<Sum> {
  using Base = RankingEpilogue<Sum>;
  using Base::scorer, Base::k, Base::lengths, Base::list;
  sp_candidate *cuts;

  __device__ int begin_row(int row) const {
    if (threadIdx.x == 0) cuts[row] = sp_no_candidate();
    return 0;
  }

  template <class Cells> __device__ void take(int &listed, int row, const Cells &cells) const {
    __shared__ int length;
    if (threadIdx.x == 0) length = listed;
    __syncthreads();
    sp_candidate cut = cuts[row];
    if (cells.count > k)
      cut = higher(cut, {reached_by_k(row, cells, scorer.least_ceiling(cut)), INT32_MAX, 0});
    float least = scorer.least_ceiling(cut);
    scorer.survey(row, cells, [&](int c, float ceiling) {
      if (ceiling < least) return;
      sp_candidate candidate = scorer.candidate_at(row, cells, c);
      if (candidate.shared && !sp_ranks_before(cut, candidate))
        list()[atomicAdd(&length, 1)] = candidate;
    });
    __syncthreads();
    listed = length;
    if (listed > k) {
      cut = higher(cut, select_cut(list(), listed, k));
      if (threadIdx.x == 0) length = 0;
      keep_reaching(cut, listed, &length);
      listed = k;
    }
    if (threadIdx.x == 0) cuts[row] = cut;
    __syncthreads();
  }

  __device__ void end_row(int listed, int row) const {
    if (threadIdx.x == 0) lengths[row] = listed;
  }

private:
  __device__ static sp_candidate higher(sp_candidate x, sp_candidate y) {
    return sp_ranks_before(x, y) ? x : y;
  }

  // A score that k cells reach, or else -INFINITY.
  template <class Cells>
  __device__ float reached_by_k(int row, const Cells &cells, float least) const {
    constexpr int TELLING_BYTES = 3; // The last is lost in a ceiling's margin.
    uint32_t key = radix_select<uint32_t>(k, TELLING_BYTES, [&](auto visit) {
      scorer.survey(row, cells, [&](int, float ceiling) {
        if (ceiling >= least) visit(ordered_bits(ceiling));
      });
    });
    return scorer.below(fmaxf(from_ordered_bits<float>(key), -FLT_MAX));
  }

  // Moves those in the list that reach the cut to its front.
  __device__ void keep_reaching(sp_candidate cut, int listed, int *kept) const {
    for (int c = threadIdx.x; c - (int)threadIdx.x < listed; c += blockDim.x) {
      sp_candidate own = c < listed ? list()[c] : sp_no_candidate();
      __syncthreads();
      if (own.shared && !sp_ranks_before(cut, own)) list()[atomicAdd(kept, 1)] = own;
    }
  }
};

} // namespace sprig

#endif
