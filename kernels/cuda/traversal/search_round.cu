// A round of a search on one rank (common/traversal/search_round.h), in one kernel.
#include "kernels/cuda/traversal/frontier.cuh"
#include "kernels/cuda/traversal/pull.cuh"

using namespace sprig;

namespace {

// Each rank's count has a cache line to itself, so that atomics on different ones do not queue.
struct alignas(128) Count {
  int messages;
};

// Every round leaves these as zeros, and so it does the tally that the next will fill first.
struct Counters {
  Tally tallies[3];
  Counter told, piled, reached, reached_entries, not_nearest;
};

struct Answer {
  sp_round_totals totals;
  int32_t counts[(SP_MAILBOX_BYTES - sizeof(sp_round_totals)) / sizeof(int32_t)];
};

struct Round {
  static constexpr int THREADS = MOST_THREADS;
  sp_rank_search job;
  Frontier
      frontier; // Its spans belong to messages, and its tallies count edges and piled vertices.
  Counters *counters;
  Count *counts;

  __device__ void clear() const {
    for (int64_t k = thread_in_grid(); k < sp_cells_to_clear(&job); k += threads_in_grid())
      sp_clear_cell(&job, k);
  }

  __device__ void hear() const {
    const int64_t *offsets = job.by_source.offsets;
    Counter edges = 0;
    for (int64_t k = thread_in_grid(); k - lane() < job.heard_count; k += threads_in_grid()) {
      bool has = k < job.heard_count;
      int32_t source = has ? sp_heard_source(&job, k) : 0;
      if (has && job.seen) atomicOr(&job.seen[source / WARP], 1U << (source % WARP));
      if (sp_must_pull(&job)) continue;
      Span row = has ? Span{offsets[source], offsets[source + 1]} : Span{};
      frontier.enqueue_span(row, (int32_t)k, EDGES_PER_SPAN);
      edges += row.end - row.begin;
    }
    add_from_warp(&frontier.tally().extra, edges);
  }

  // A queue of vertices that are appended to a list, whose length is *count.
  __device__ static auto appender(int32_t *list, Counter *count) {
    return warp_queue_of<int32_t, 4 * WARP, THREADS>([=](const int32_t *vertices, int taken) {
      int32_t *to = list + from_lane(lane() == 0 ? atomicAdd(count, taken) : 0, 0);
      for (int n = lane(); n < taken; n += WARP) to[n] = vertices[n];
    });
  }

  __device__ bool claim(int32_t v) const { return !atomicExch(&job.is_piled[v], true); }

  template <class Queue> __device__ void relax(Queue &piled) const {
    Counter *distances = (Counter *)job.distances;
    frontier.for_each_edge([&](int32_t k) { return sp_heard_distance(&job, k); },
                           [&](bool exists, int64_t position, double from) {
                             int32_t v = exists ? __ldcs(job.by_source.columns + position) : 0;
                             Counter offer = exists ? sp_offered_distance(&job, from, position) : 0;
                             piled.add(exists && offer < distances[v] &&
                                           offer < atomicMin(&distances[v], offer) && claim(v),
                                       v);
                           });
  }

  template <class Queue> __device__ void push(Queue &piled) const {
    frontier.for_each_edge([&](int32_t k) { return job.halo[sp_heard_source(&job, k)]; },
                           [&](bool exists, int64_t position, int32_t parent) {
                             int32_t v = exists ? job.by_source.columns[position] : 0;
                             bool claimed = exists && !job.is_piled[v] && claim(v);
                             if (claimed) sp_record_parent(&job, v, parent);
                             piled.add(claimed, v);
                           });
  }

  template <class Queue> __device__ void pull(Queue &piled) const {
    int64_t vertices = job.by_target.nrows;
    for (int64_t v = thread_in_grid(); v - lane() < vertices; v += threads_in_grid()) {
      int32_t source =
          Pull{job.by_target, job.seen}.find_parent(v < vertices && !job.is_piled[v], v);
      piled.add(source >= 0, v);
      if (source < 0) continue;
      job.is_piled[v] = true;
      sp_record_parent(&job, v, job.halo[source]);
    }
  }

  __device__ void follow_edges() const {
    auto piled = appender(job.pile + job.piled, &frontier.tally().vertices);
    if (job.distances)
      relax(piled);
    else if (sp_round_pulls(&job, frontier.last.extra))
      pull(piled);
    else
      push(piled);
    piled.finish();
  }

  // The lanes go through the ranks together, so that one atomic serves them all.
  __device__ void tell_readers(bool has, int32_t v) const {
    const sp_matrix &readers = job.readers;
    int64_t p = has ? readers.offsets[v] : 0, end = has ? readers.offsets[v + 1] : 0;
    for (int64_t r = 0; __any_sync(ALL_LANES, p < end);) {
      int32_t slot = p < end ? readers.columns[p] : INT32_MAX;
      int32_t least = from_lane(warp_reduce(slot, [](int x, int y) { return min(x, y); }), 0);
      r = sp_seek_row(job.routes.starts, r, job.routes.ranks - 1, least);
      bool tells = slot < job.routes.starts[r + 1];
      unsigned tellers = __ballot_sync(ALL_LANES, tells);
      int first = from_lane(lane() == 0 ? atomicAdd(&counts[r].messages, __popc(tellers)) : 0, 0);
      if (tells) sp_tell(&job, r, first + bits_below(tellers, lane()), slot, v);
      p += tells;
    }
  }

  __device__ void split_pile(int64_t count) const {
    sp_round_totals own = {0, 0, 0, 0, INFINITY};
    auto staying = appender(job.spare_pile, &counters->piled);
    for (int64_t p = frontier.spread_warp() * WARP + lane(); p - lane() < count;
         p += threads_in_grid()) {
      int32_t v = p < count ? job.pile[p] : 0;
      bool leaves = p < count && sp_leaves_pile(&job, &own, v);
      staying.add(p < count && !leaves, v);
      tell_readers(leaves, v);
    }
    staying.finish();
    add_from_warp(&counters->told, own.told);
    add_from_warp(&counters->reached, own.reached);
    add_from_warp(&counters->reached_entries, own.reached_entries);
    double nearest = warp_reduce(own.nearest, [](double x, double y) { return fmin(x, y); });
    if (lane() == 0 && nearest < INFINITY) atomicMax(&counters->not_nearest, ~sp_real(nearest).u);
  }

  __device__ void report(Answer *answer) const {
    for (int64_t r = thread_in_grid(); r < job.routes.ranks; r += threads_in_grid())
      answer->counts[r] = atomicExch(&counts[r].messages, 0);
    if (thread_in_grid() > 0) return;
    Counters &c = *counters;
    answer->totals = {(int64_t)c.told, (int64_t)c.piled, (int64_t)c.reached,
                      (int64_t)c.reached_entries,
                      c.not_nearest ? sp_integer(~c.not_nearest).f : INFINITY};
    c.told = c.piled = c.reached = c.reached_entries = c.not_nearest = 0;
  }
};

__global__ void __launch_bounds__(Round::THREADS) run_round(Round r, Answer *answer) {
  if (r.job.level == 0) r.clear();
  r.hear();
  r.frontier.advance();
  if (r.job.level > 0)
    r.follow_edges();
  else if (thread_in_grid() == 0)
    sp_pile_start(&r.job);
  r.frontier.advance();
  r.split_pile(r.job.piled + r.frontier.last.vertices);
  r.frontier.advance();
  r.report(answer);
}

} // namespace

// The room has the ranks' counts, the counters and the spans, in that order.
sp_status sp_cuda_search_round(sp_scope *scope, sp_round_totals *totals, int32_t *counts,
                               sp_rank_search *job) {
  int ranks = job->routes.ranks;
  size_t counted_bytes = ranks * sizeof(Count) + sizeof(Counters);
  if (!job->room) {
    SP_TRY(sp_scope_new(scope, &job->room,
                        counted_bytes + most_spans(job->by_source) * sizeof(EdgeSpan), 1));
    SP_TRY(sp_device_zero(job->room, counted_bytes));
  }
  Count *by_rank = (Count *)job->room;
  Counters *counters = (Counters *)(by_rank + ranks);
  EdgeSpan *spans = (EdgeSpan *)(counters + 1);
  Round round = {*job, {job->by_source, spans, spans, counters->tallies, 0, {}}, counters, by_rank};
  return ask_device<Answer>(
      [&](Answer *answer) {
        void *arguments[] = {&round, &answer};
        return launch_over_graph((const void *)run_round, job->by_target, Round::THREADS,
                                 arguments);
      },
      [&](const Answer *answer) {
        *totals = answer->totals;
        memcpy(counts, answer->counts, ranks * sizeof *counts);
      });
}
