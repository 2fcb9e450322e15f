// Direction-optimising BFS (Beamer et al., 2012), with all levels in one kernel. A level either
// pushes along the edges of a queue, or pulls: every unvisited vertex seeks a visited in-neighbour.
// Visited vertices are a bitmap, which is small enough to stay in the caches.
#include "kernels/cuda/traversal/frontier.cuh"
#include "kernels/cuda/traversal/pull.cuh"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

struct Search {
  static constexpr int THREADS = MOST_THREADS;
  // Its tallies count the vertices found, and in `extra` their total degree.
  Frontier frontier;
  sp_matrix transpose;
  sp_search rules;
  unsigned *seen, *seen_before; // A pull reads one and writes the other.
  int32_t *levels, *parents;
  bool *present;
  int64_t reached_edges;
  int32_t level, reached;
  bool just_pulled, has_pushed, has_pulled;

  __host__ __device__ bool is_over() const {
    return frontier.last.extra == 0 || level >= rules.max_depth;
  }
  __device__ int64_t vertices() const { return frontier.A.nrows; }
  __device__ bool is_seen(int32_t v) const { return has_bit(seen, v); }

  __device__ void record(int32_t v, int32_t parent, int depth) const {
    levels[v] = depth;
    parents[v] = parent;
  }

  __device__ void tally(Counter found, Counter edges) const {
    add_from_warp(&frontier.tally().vertices, found);
    add_from_warp(&frontier.tally().extra, edges);
  }

  __device__ void start() const {
    if (thread_in_grid() >= WARP) return;
    int32_t source = rules.source;
    if (lane() == 0) {
      seen[source / WARP] = 1U << (source % WARP);
      record(source, source, 0);
    }
    tally(lane() == 0, frontier.enqueue(lane() == 0, source));
  }

  __device__ void push(int depth) const {
    Counter found = 0, edges = 0;
    frontier.for_each_edge([](int32_t from) { return from; },
                           [&](bool exists, int64_t position, int32_t from) {
                             int32_t v = exists ? frontier.A.columns[position] : 0;
                             unsigned bit = 1U << (v % WARP);
                             bool claimed =
                                 exists && !is_seen(v) && !(atomicOr(&seen[v / WARP], bit) & bit);
                             if (claimed) record(v, from, depth);
                             found += claimed;
                             edges += frontier.enqueue(claimed, v);
                           });
    tally(found, edges);
  }

  __device__ void pull(int depth) {
    Counter found = 0, edges = 0;
    for (int64_t v = thread_in_grid(); v - lane() < vertices(); v += threads_in_grid()) {
      unsigned word = seen[v / WARP];
      bool wanted = v < vertices() && !(word >> lane() & 1);
      int32_t parent = Pull{transpose, seen}.find_parent(wanted, v);
      word |= __ballot_sync(ALL_LANES, parent >= 0);
      if (lane() == 0) seen_before[v / WARP] = word;
      if (parent < 0) continue;
      record(v, parent, depth);
      found++;
      edges += frontier.A.offsets[v + 1] - frontier.A.offsets[v];
    }
    tally(found, edges);
    unsigned *written = seen_before;
    seen_before = seen;
    seen = written;
  }

  __device__ void queue_last_pull() const {
    auto queue = frontier.frontier_queue<THREADS>();
    for (int64_t v = thread_in_grid(); v - lane() < vertices(); v += threads_in_grid())
      queue.add((seen[v / WARP] ^ seen_before[v / WARP]) >> lane() & 1, v);
    queue.finish();
  }

  __device__ void end_level() {
    frontier.advance();
    reached += frontier.last.vertices;
    reached_edges += frontier.last.extra;
  }
};

__global__ void __launch_bounds__(Search::THREADS)
    search_levels(Search s, Search *saved, int64_t pause) {
  if (s.level == 0) {
    s.start();
    s.end_level();
  }
  while (!s.is_over() && s.level < pause) {
    bool pulls = sp_search_pulls(s.rules.direction, s.frontier.last.extra,
                                 s.frontier.A.nvals - s.reached_edges, s.vertices());
    if (s.just_pulled && !pulls) {
      s.queue_last_pull();
      s.frontier.advance();
    }
    if (pulls)
      s.pull(++s.level);
    else
      s.push(++s.level);
    s.end_level();
    s.just_pulled = pulls;
    s.has_pulled |= pulls;
    s.has_pushed |= !pulls;
  }
  for (int64_t v = thread_in_grid(); s.is_over() && v < s.vertices(); v += threads_in_grid())
    s.present[v] = s.is_seen(v);
  if (thread_in_grid() == 0) *saved = s;
}

} // namespace

sp_status sp_cuda_bfs(sp_scope *scope, sp_matrix *reached, int32_t *levels, int32_t *parents,
                      const sp_matrix *A, const sp_matrix *transpose, sp_search search) {
  if (!transpose) search.direction = SP_PUSH;
  Search job = {};
  job.transpose = transpose ? *transpose : *A;
  job.rules = search;
  job.levels = levels;
  job.parents = parents;
  job.present = reached->present;
  SP_TRY(job.frontier.allocate(scope, *A));
  SP_TRY(SP_NEW_ZEROED(scope, job.seen, sp_divide_up(A->nrows, WARP)));
  SP_TRY(SP_NEW(scope, job.seen_before, sp_divide_up(A->nrows, WARP)));
  SP_TRY(traverse(scope, &job, search_levels));
  reached->nvals = job.reached;
  if (job.has_pushed) sp_trace_kernel("push");
  if (job.has_pulled) sp_trace_kernel("pull");
  return SP_OK;
}
