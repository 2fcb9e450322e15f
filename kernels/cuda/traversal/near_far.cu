// Single-source shortest paths by near-far, with all levels in one kernel.
// kernels/common/traversal/bands.h describes the method.
//
// Distances are stored as their bits, which for non-negative doubles order as the numbers do. So an
// integer atomicMin can lower one.
#include "kernels/common/traversal/bands.h"
#include "kernels/cuda/traversal/frontier.cuh"
#include "kernels/cuda/tuning.cuh"

using namespace sprig;

namespace {

constexpr Counter UNREACHED = 0x7FF0000000000000; // Infinity.

struct Offer {
  sp_value distance;
  int32_t vertex;
};

struct Relaxation {
  static constexpr int THREADS = 768; // With more, it would be short of registers.
  // Its tallies count the vertices added to the far pile, and `extra` is the bitwise complement of
  // their least distance.
  Frontier frontier;
  Counter *distances;
  unsigned *queued_in; // The last level for which each vertex was queued.
  int32_t *pile, *spare_pile;
  int32_t source;
  double *usual_width;
  sp_band band;
  int64_t level, piled;
  int64_t band_level, piled_before; // As they were when the band began.

  sp_status allocate(sp_scope *scope, const sp_matrix &A) {
    SP_TRY(frontier.allocate(scope, A));
    SP_TRY(SP_NEW(scope, queued_in, A.nrows));
    SP_TRY(SP_NEW(scope, pile, A.nrows));
    return SP_NEW(scope, spare_pile, A.nrows);
  }

  __host__ __device__ bool is_over() const { return frontier.last.spans == 0 && piled == 0; }
  __device__ double distance(int32_t v) const { return sp_integer(distances[v]).f; }

  __device__ void start() {
    for (int64_t v = thread_in_grid(); v < frontier.A.nrows; v += threads_in_grid()) {
      distances[v] = v == source ? 0 : UNREACHED;
      queued_in[v] = 0;
    }
    frontier.enqueue(thread_in_grid() == 0, source);
    frontier.advance();
    band = {*usual_width, *usual_width, 0, 0};
    sp_next_band(&band, 0, 0);
  }

  __device__ auto far_queue() const {
    return warp_queue_of<int32_t, 4 * WARP, THREADS>([this](const int32_t *vertices, int count) {
      Counter start = lane() == 0 ? atomicAdd(&frontier.tally().vertices, count) : 0;
      int32_t *to = pile + piled + from_lane(start, 0);
      for (int n = lane(); n < count; n += WARP) to[n] = vertices[n];
    });
  }

  // Edges are read once, so with the usual FP32 weights they bypass the caches that the distances
  // need.
  __device__ Offer offer_along(int64_t position, double start) const {
    sp_values weights = frontier.A.values;
    int32_t vertex = __ldcs(frontier.A.columns + position);
    double weight = weights.type.code == SP_FP32 && !weights.iso
                        ? __ldcs((const float *)weights.data + position)
                        : sp_read(weights, position, sp_built_in(SP_FP64)).f;
    return {sp_real(start + weight), vertex};
  }

  __device__ void relax() const {
    auto far = far_queue();
    auto lower = warp_queue_of<Offer, WARP, THREADS>([&](const Offer *offers, int count) {
      auto [offered, v] = lane() < count ? offers[lane()] : Offer{};
      Counter old = lane() < count ? atomicMin(&distances[v], offered.u) : 0;
      bool near = offered.f < band.end;
      unsigned step = level;
      frontier.enqueue(offered.u < old && near && atomicExch(&queued_in[v], step) != step, v);
      far.add(old == UNREACHED && !near, v);
    });
    frontier.for_each_edge([&](int32_t from) { return distance(from); },
                           [&](bool exists, int64_t position, double start) {
                             Offer offer = exists ? offer_along(position, start) : Offer{};
                             lower.add(exists && offer.distance.u < distances[offer.vertex], offer);
                           });
    lower.finish();
    far.finish();
  }

  // Whether the search is among the last, scattered vertices, as when lengths span orders of
  // magnitude. The pile then only shrinks, and few vertices of a band improve each other, so a
  // wider one wastes nothing.
  __device__ bool is_in_tail() const {
    return piled < piled_before && level - band_level <= MOST_LEVELS_IN_TAIL_BAND &&
           band.work < MOST_TAIL_BAND_COST;
  }

  // Queues the vertices of the far pile that are in the new band. Those below it are finished, and
  // are dropped.
  __device__ void split_pile(double band_begin) {
    int32_t *waiting = pile;
    int64_t count = piled;
    piled = 0;
    pile = spare_pile;
    spare_pile = waiting;
    auto queue = frontier.frontier_queue<THREADS>();
    auto far = far_queue();
    Counter nearest = UNREACHED;
    for (int64_t p = frontier.spread_warp() * WARP + lane(); p - lane() < count;
         p += threads_in_grid()) {
      int32_t v = p < count ? waiting[p] : 0;
      double own = p < count ? distance(v) : -1;
      queue.add(own >= band_begin && own < band.end, v);
      far.add(own >= band.end, v);
      if (own >= band.end) nearest = min(nearest, (Counter)sp_real(own).u);
    }
    queue.finish();
    far.finish();
    nearest = warp_reduce(nearest, [](Counter x, Counter y) { return min(x, y); });
    if (lane() == 0 && nearest != UNREACHED) atomicMax(&frontier.tally().extra, ~nearest);
  }
};

// A band as wide as a typical vertex's lightest edge relaxes few vertices twice. A graph of low
// degree has long paths, and relaxing twice is cheap there, so it gets wider and fewer bands.
__global__ void choose_band_width(double *width, sp_matrix A) {
  double degree = sp_mean_degree(&A), sparseness = fmax(NARROW_BAND_DEGREE / degree, 1.0);
  *width = sp_typical_weight(&A) / degree * sparseness * sparseness;
}

__global__ void __launch_bounds__(Relaxation::THREADS)
    relax_until_settled(Relaxation r, Relaxation *saved, int64_t pause) {
  const Tally &last = r.frontier.last;
  if (r.level == 0) r.start();
  while (!r.is_over() && r.level < pause) {
    r.level++;
    if (last.spans > 0) {
      r.relax();
      r.band.work += NEAR_FAR_LEVEL_COST + EDGE_SPAN_COST * last.spans;
    } else {
      // After a band that held nothing, the next one jumps to the nearest vertex.
      double band_begin = r.band.end;
      sp_next_band(&r.band, last.extra ? sp_integer(~last.extra).f : band_begin,
                   r.is_in_tail() ? INT64_MAX : r.piled);
      r.band_level = r.level;
      r.piled_before = r.piled;
      r.split_pile(band_begin);
    }
    r.frontier.advance();
    r.piled += last.vertices;
  }
  if (thread_in_grid() == 0) *saved = r;
}

} // namespace

sp_status sp_cuda_near_far(sp_scope *scope, sp_matrix *distances, const sp_matrix *A,
                           int64_t source) {
  Counter *bits = (Counter *)distances->values.data;
  Relaxation job = {};
  job.distances = bits;
  job.source = (int32_t)source;
  SP_TRY(SP_NEW(scope, job.usual_width, 1));
  SP_TRY(launch(choose_band_width, {1, 1}, job.usual_width, *A));
  SP_TRY(job.allocate(scope, *A));
  SP_TRY(traverse(scope, &job, relax_until_settled));
  bool *present = distances->present;
  return count_if(&distances->nvals, A->nrows,
                  [=] __device__(int64_t v) { return present[v] = bits[v] != UNREACHED; });
}

// The kernel piles a vertex only when it first has a distance, which a known one has already. So
// there is one endless band, as in Bellman-Ford, which also needs the fewest levels. The job starts
// past level 0, with the seeds on the pile.
sp_status sp_cuda_resume_paths(sp_scope *scope, sp_matrix *distances, const sp_matrix *A,
                               const sp_matrix *seeds, const double *known) {
  Counter *bits = (Counter *)distances->values.data;
  Relaxation job = {};
  job.distances = bits;
  job.band = {INFINITY, INFINITY, 0, 0};
  job.level = 1;
  job.piled = seeds->nvals;
  SP_TRY(job.allocate(scope, *A));
  unsigned *queued_in = job.queued_in;
  int32_t *pile = job.pile;
  sp_matrix starts = *seeds;
  SP_TRY(for_each(A->nrows, [=] __device__(int64_t v) {
    bits[v] = sp_real(known[v]).u;
    queued_in[v] = 0;
  }));
  SP_TRY(for_each(starts.nvals, [=] __device__(int64_t s) {
    pile[s] = starts.columns[s];
    bits[pile[s]] = sp_read(starts.values, s, sp_built_in(SP_FP64)).u;
  }));
  SP_TRY(traverse(scope, &job, relax_until_settled));
  bool *present = distances->present;
  return count_if(&distances->nvals, A->nrows, [=] __device__(int64_t v) {
    return present[v] = bits[v] != sp_real(known[v]).u;
  });
}
