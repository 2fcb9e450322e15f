// Local moving (common/traversal/moving.h). A short row's weights are summed by group in one
// thread's registers. Longer ones take a hash table: a warp's or a block's in shared memory, and a
// hub's in global memory.
#include "kernels/common/spgemm/column_hash.h"
#include "kernels/cuda/atomics.cuh"
#include "kernels/cuda/launch.cuh"

using namespace sprig;

namespace {

// Each team has a list of the rows that are too long for the one before.
enum Team { ONE_WARP, ONE_BLOCK, HUB_BLOCK, TEAMS };
constexpr int THREAD_ROW = 8, WARP_ROW = 128, BLOCK_ROW = 1536;
constexpr int WARP_TABLE_BITS = 8, BLOCK_TABLE_BITS = 11;

struct Slot {
  int32_t group;
  Words<2> weight;
};

__device__ int64_t length_of(const sp_moving &job, int64_t v) {
  return job.A.offsets[v + 1] - job.A.offsets[v];
}

// Whether a vertex is to propose in this batch. It is then no longer due.
__device__ bool takes_turn(const sp_moving &job, int64_t v) {
  if (!job.due[v] || !sp_is_in_batch(&job, v)) return false;
  job.due[v] = false;
  return sp_may_move(&job, v);
}

__device__ sp_choice no_choice() {
  return {-INFINITY, 0, SP_NO_GROUP};
}

__device__ sp_choice choice_of(const sp_moving &job, int64_t v, int32_t group, int64_t weight) {
  if (group == job.labels[v]) return {-INFINITY, weight, SP_NO_GROUP};
  return {sp_score_of(&job, v, group, weight), 0, group};
}

// Joins what two parts of a row have shown.
__device__ sp_choice better_choice(sp_choice x, sp_choice y) {
  sp_choice better = y.score > x.score || (y.score == x.score && y.group < x.group) ? y : x;
  better.own_weight = x.own_weight + y.own_weight;
  return better;
}

__device__ void propose_alone(const sp_moving &job, int64_t v) {
  int64_t begin = job.A.offsets[v], length = length_of(job, v), weights[THREAD_ROW];
  int32_t groups[THREAD_ROW];
#pragma unroll
  for (int e = 0; e < THREAD_ROW; e++) {
    groups[e] = e < length ? sp_group_across(&job, v, begin + e) : SP_NO_GROUP;
    weights[e] = e < length ? sp_whole_weight(&job, begin + e) : 0;
  }
  sp_choice best = no_choice();
#pragma unroll
  for (int e = 0; e < THREAD_ROW; e++) {
    if (groups[e] == SP_NO_GROUP) continue;
#pragma unroll
    for (int later = e + 1; later < THREAD_ROW; later++)
      if (groups[later] == groups[e]) {
        weights[e] += weights[later];
        groups[later] = SP_NO_GROUP;
      }
    best = better_choice(best, choice_of(job, v, groups[e], weights[e]));
  }
  double gain = sp_settle_choice(&job, v, &best);
  if (gain == 0) return;
  sp_propose(&job, v, best.group, gain);
  for (int e = 0; e < length && !job.within; e++) sp_wake_across(&job, begin + e, best.group);
}

// The threads that share a row: a warp, or else a block.
template <bool IS_WARP> struct Members {
  __device__ static int index() { return IS_WARP ? lane() : threadIdx.x; }
  __device__ static int count() { return IS_WARP ? WARP : blockDim.x; }
  __device__ static void wait() { IS_WARP ? __syncwarp() : __syncthreads(); }

  // Every member gets the result.
  __device__ static sp_choice best_of(sp_choice own) {
    auto over_lanes = [](sp_choice choice) {
      for (int step = 1; step < WARP; step *= 2)
        choice = better_choice(choice, from_lane(choice, lane() ^ step));
      return choice;
    };
    own = over_lanes(own);
    if constexpr (!IS_WARP) {
      __shared__ sp_choice by_warp[WARP];
      if (lane() == 0) by_warp[warp()] = own;
      __syncthreads();
      own = over_lanes(lane() < warps() ? by_warp[lane()] : no_choice());
    }
    return own;
  }
};

// The table is empty before and after.
template <class Members>
__device__ void propose_together(const sp_moving &job, int64_t v, Slot *table, int most_bits) {
  int64_t begin = job.A.offsets[v] + Members::index(), end = job.A.offsets[v + 1];
  int bits = min(64 - __clzll(2 * length_of(job, v) - 1), most_bits);
  uint32_t last = ((uint64_t)1 << bits) - 1;
  for (int64_t p = begin; p < end; p += Members::count()) {
    int32_t group = sp_group_across(&job, v, p);
    if (group == SP_NO_GROUP) continue;
    uint32_t s = sp_hash_column(group, bits);
    for (;; s = (s + 1) & last) {
      int32_t found = SP_LOAD(int32_t, &table[s].group);
      if (found == SP_NO_GROUP) found = atomicCAS(&table[s].group, SP_NO_GROUP, group);
      if (found == SP_NO_GROUP || found == group) break;
    }
    add_by_words(table[s].weight.of, bits_as<Words<2>>(sp_whole_weight(&job, p)));
  }
  Members::wait();
  sp_choice best = no_choice();
  for (int64_t s = Members::index(); s <= last; s += Members::count())
    if (Slot sum = table[s]; sum.group != SP_NO_GROUP) {
      best = better_choice(best, choice_of(job, v, sum.group, bits_as<int64_t>(sum.weight)));
      table[s] = {SP_NO_GROUP, {}};
    }
  best = Members::best_of(best);
  if (double gain = sp_settle_choice(&job, v, &best); gain > 0) {
    if (Members::index() == 0) sp_propose(&job, v, best.group, gain);
    for (int64_t p = begin; p < end && !job.within; p += Members::count())
      sp_wake_across(&job, p, best.group);
  }
  Members::wait();
}

__device__ const int32_t *list_of(const sp_moving &job, Team team) {
  return job.room.vertices + team * job.A.nrows;
}

// A warp looks at `taken` listed rows at a time.
__global__ void __launch_bounds__(BLOCK) propose_by_warps(sp_moving job, int taken) {
  __shared__ Slot tables[BLOCK / WARP][1 << WARP_TABLE_BITS];
  int64_t k = thread_in_grid() / WARP * taken + lane();
  int32_t own = lane() < taken && k < job.room.counts[ONE_WARP] ? list_of(job, ONE_WARP)[k] : -1;
  unsigned turns = __ballot_sync(ALL_LANES, own >= 0 && takes_turn(job, own));
  if (!turns) return;
  for (int s = lane(); s < 1 << WARP_TABLE_BITS; s += WARP) tables[warp()][s] = {SP_NO_GROUP, {}};
  __syncwarp();
  for (; turns; turns &= turns - 1)
    propose_together<Members<true>>(job, from_lane(own, __ffs(turns) - 1), tables[warp()],
                                    WARP_TABLE_BITS);
}

// A block looks at one listed row for each lane at a time.
template <Team TEAM>
__global__ void __launch_bounds__(MOST_THREADS) propose_by_blocks(sp_moving job) {
  __shared__ Slot near[TEAM == HUB_BLOCK ? 1 : 1 << BLOCK_TABLE_BITS];
  __shared__ unsigned shared_turns;
  int bits = TEAM == HUB_BLOCK ? job.room.table_bits : BLOCK_TABLE_BITS;
  Slot *table = TEAM == HUB_BLOCK ? (Slot *)job.room.tables + ((int64_t)blockIdx.x << bits) : near;
  for (int s = threadIdx.x; TEAM != HUB_BLOCK && s < 1 << bits; s += blockDim.x)
    table[s] = {SP_NO_GROUP, {}};
  for (int64_t first = blockIdx.x; first < job.room.counts[TEAM];
       first += (int64_t)WARP * gridDim.x) {
    int64_t k = first + (int64_t)lane() * gridDim.x;
    int32_t own = k < job.room.counts[TEAM] ? list_of(job, TEAM)[k] : -1;
    if (warp() == 0) {
      unsigned turns = __ballot_sync(ALL_LANES, own >= 0 && takes_turn(job, own));
      if (lane() == 0) shared_turns = turns;
    }
    __syncthreads();
    for (unsigned turns = shared_turns; turns; turns &= turns - 1)
      propose_together<Members<false>>(job, from_lane(own, __ffs(turns) - 1), table, bits);
    __syncthreads();
  }
}

__global__ void decide(sp_moving job) {
  int64_t proposed = 0;
  for (int64_t v = thread_in_grid(); v < job.A.nrows; v += threads_in_grid())
    if (job.targets[v] != SP_NO_GROUP) proposed += sp_decide(&job, v);
  if (!__any_sync(ALL_LANES, proposed != 0)) return;
  for (int step = 1; step < WARP; step *= 2) proposed += from_lane(proposed, lane() ^ step);
  if (lane() == 0) SP_ADD_INT64(job.proposed_gain, proposed);
}

} // namespace

sp_status sp_cuda_start_moving(sp_scope *scope, sp_moving *result) {
  constexpr int LONGEST = TEAMS;
  sp_moving_room *room = &result->room;
  int *counts, found[LONGEST + 1];
  SP_TRY(SP_NEW(scope, room->vertices, TEAMS * result->A.nrows));
  SP_TRY(SP_NEW_ZEROED(scope, counts, LONGEST + 1));
  sp_moving job = *result;
  SP_TRY(for_each(job.A.nrows, [=] __device__(int64_t v) {
    sp_start_vertex(&job, v);
    int length = length_of(job, v);
    if (length <= THREAD_ROW) return;
    int team = length <= WARP_ROW ? ONE_WARP : length <= BLOCK_ROW ? ONE_BLOCK : HUB_BLOCK;
    job.room.vertices[team * job.A.nrows + atomicAdd(&counts[team], 1)] = v;
    if (team == HUB_BLOCK) atomicMax(&counts[LONGEST], length);
  }));
  SP_TRY(sp_scope_read(scope, found, counts, sizeof found));
  for (int team = 0; team < TEAMS; team++) room->counts[team] = found[team];
  if (found[HUB_BLOCK] == 0) return SP_OK;

  room->table_bits = sp_bits_for(2 * (int64_t)found[LONGEST]);
  room->workers = sp_min(sp_min(found[HUB_BLOCK], 2 * sp_device()->multiprocessors),
                         1 + (job.A.nvals >> room->table_bits));
  int64_t slots = (int64_t)room->workers << room->table_bits;
  Slot *tables;
  SP_TRY(SP_NEW(scope, tables, slots));
  room->tables = tables;
  return for_each(slots, [=] __device__(int64_t s) { tables[s] = {SP_NO_GROUP, {}}; });
}

sp_status sp_cuda_move_batch(const sp_moving *moving) {
  sp_moving job = *moving;
  const int64_t *counts = job.room.counts;
  int taken = sp_min(1 + counts[ONE_WARP] / LEAST_LIGHT_WARPS, WARP);
  SP_TRY(for_each(job.A.nrows, [=] __device__(int64_t v) {
    if (job.due[v] && length_of(job, v) <= THREAD_ROW && takes_turn(job, v)) propose_alone(job, v);
  }));
  SP_TRY(launch(propose_by_warps, {sp_divide_up(counts[ONE_WARP], taken * (BLOCK / WARP))}, job,
                taken));
  SP_TRY(launch(propose_by_blocks<ONE_BLOCK>, striding_grid(counts[ONE_BLOCK] * BLOCK), job));
  SP_TRY(launch(propose_by_blocks<HUB_BLOCK>, {job.room.workers, MOST_THREADS}, job));
  SP_TRY(launch(decide, striding_grid(job.A.nrows), job));
  return for_each(job.A.nrows, [=] __device__(int64_t v) {
    if (job.targets[v] != SP_NO_GROUP) sp_commit_move(&job, v);
  });
}
