// The epilogue that keeps each row's best k entries in one pass, for a small k.
//
// Few cells are scored exactly. Each thread finds its most promising cell by a cheap upper bound on
// the score, its "ceiling". The k-th best of those cells is a "floor" that any of the row's best k
// must reach, and little more than k cells do. They join the block's list in global memory, which
// is then sorted and cut.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_TOPK_EPILOGUE_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_TOPK_EPILOGUE_CUH

#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/spgemm/scorer.cuh"
#include "kernels/cuda/tuning.cuh"

namespace sprig {

// The most candidates that are ranked in shared memory, and so the largest k for which a floor is
// found.
constexpr int SHARED_CANDIDATES = 256;

__device__ inline sp_candidate *shared_candidates() {
  __shared__ sp_candidate candidates[SHARED_CANDIDATES];
  return candidates;
}

template <class Less> __device__ int rank_among_shared(sp_candidate mine, int count, Less less) {
  int rank = 0;
  for (int other = 0; other < count; other++) rank += less(shared_candidates()[other], mine);
  return rank;
}

template <class Less> __device__ void sort_list(sp_candidate *list, int count, Less less) {
  if (count > min(SHARED_CANDIDATES, blockDim.x)) return block_sort(list, count, less);
  bool holds = threadIdx.x < count;
  sp_candidate mine =
      holds ? shared_candidates()[threadIdx.x] = list[threadIdx.x] : sp_no_candidate();
  __syncthreads();
  if (holds) list[rank_among_shared(mine, count, less)] = mine;
  __syncthreads();
}

struct ByRank {
  __device__ bool operator()(sp_candidate x, sp_candidate y) const { return sp_ranks_before(x, y); }
};

// Raises *floor to a candidate that at least k threads' best candidates reach, if there are that
// many. Threads form a few times k groups and only each group's best is ranked, which gives nearly
// as high a floor as ranking them all.
__device__ inline void raise_floor(sp_candidate *floor, sp_candidate best, int k) {
  int groups = WARP;
  while (groups < min(SHARED_CANDIDATES, blockDim.x) && groups / 4 < k) groups *= 2;
  int members = blockDim.x / groups;
  for (int step = 1; step < members; step *= 2) {
    sp_candidate other = from_lane(best, lane() ^ step);
    if (sp_ranks_before(other, best)) best = other;
  }
  if (threadIdx.x % members == 0) shared_candidates()[threadIdx.x / members] = best;
  __syncthreads();
  if (threadIdx.x < groups) {
    sp_candidate winner = shared_candidates()[threadIdx.x];
    if (winner.shared && rank_among_shared(winner, groups, ByRank()) == k - 1 &&
        sp_ranks_before(winner, *floor))
      *floor = winner;
  }
  __syncthreads();
}

// What the epilogues that rank cells have in common: a list of candidates for each block.
template <class Sum> struct RankingEpilogue {
  static constexpr bool TAKES_LIGHT_ROWS = false, NEEDS_ROOM = true;
  Scorer<Sum> scorer;
  int k;
  int64_t *lengths; // These receive the number of entries that each row keeps.
  sp_candidate *lists = nullptr;
  int64_t list_capacity = 0;

  sp_status prepare(sp_scope *scope, Grid *grid, int cells) {
    list_capacity = (int64_t)k + cells;
    grid->blocks = sp_min(grid->blocks, 1 + MOST_LIST_BYTES / (list_capacity * sizeof *lists));
    sp_scope_drop(scope, lists);
    return SP_NEW(scope, lists, grid->blocks * list_capacity);
  }

  __device__ sp_candidate *list() const { return lists + blockIdx.x * list_capacity; }
  __device__ bool needs_order() const { return false; }
  __device__ int first_column(int row) const { return scorer.first_column(row); }
  __device__ int most_columns(int) const { return INT32_MAX; }
};

template <class Sum> struct TopkEpilogue : RankingEpilogue<Sum> {
  using Base = RankingEpilogue<Sum>;
  using Base::scorer, Base::k, Base::lengths, Base::list;
  const int64_t *slots; // Where each row's entries go in `kept`, which has gaps between rows.
  sp_candidate *kept;

  __device__ int begin_row(int) const { return 0; }

  // While the list has k candidates, they are in order of rank.
  template <class Cells> __device__ void take(int &listed, int row, const Cells &cells) const {
    __shared__ sp_candidate floor;
    __shared__ int length;
    if (threadIdx.x == 0) {
      floor = listed == k ? list()[k - 1] : sp_no_candidate();
      length = listed;
    }

    float highest = -INFINITY, second_highest = -INFINITY;
    int promising = -1;
    scorer.survey(row, cells, [&](int c, float ceiling) {
      second_highest = fmaxf(second_highest, fminf(highest, ceiling));
      if (ceiling > highest) promising = c;
      highest = fmaxf(highest, ceiling);
    });
    sp_candidate mine =
        promising >= 0 ? scorer.candidate_at(row, cells, promising) : sp_no_candidate();
    raise_floor(&floor, mine, k);

    auto offer = [&](sp_candidate candidate) {
      if (candidate.shared && !sp_ranks_before(floor, candidate))
        list()[atomicAdd(&length, 1)] = candidate;
    };
    offer(mine);
    float least = scorer.least_ceiling(floor);
    if (second_highest >= least)
      scorer.survey(row, cells, [&](int c, float ceiling) {
        if (ceiling >= least && c != promising) offer(scorer.candidate_at(row, cells, c));
      });
    __syncthreads();

    int offered = length;
    if (offered > listed && offered >= k) sort_list(list(), offered, ByRank());
    listed = min(offered, k);
    __syncthreads();
  }

  __device__ void end_row(int listed, int row) const {
    sort_list(list(), listed, [](sp_candidate x, sp_candidate y) { return x.column < y.column; });
    for (int c = threadIdx.x; c < listed; c += blockDim.x) kept[slots[row] + c] = list()[c];
    if (threadIdx.x == 0) lengths[row] = listed;
  }
};

} // namespace sprig

#endif
