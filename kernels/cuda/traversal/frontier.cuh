// The frontier of a traversal that stays on the GPU. One cooperative kernel runs every level, with
// a grid-wide barrier between them, so a level costs microseconds. For a progress callback the
// kernel pauses now and then: it saves its state, the "job", and is launched again with that.
#ifndef SPRIG_KERNELS_CUDA_TRAVERSAL_FRONTIER_CUH
#define SPRIG_KERNELS_CUDA_TRAVERSAL_FRONTIER_CUH

#include <cooperative_groups.h>

#include "kernels/cuda/cancel_chunks.cuh"
#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/spgemm/batch.cuh"
#include "kernels/cuda/warp_collectives.cuh"
#include "kernels/cuda/warp_queue.cuh"

namespace sprig {

// A vertex is queued as spans of at most this many edges, so that many warps share a hub.
constexpr int EDGES_PER_SPAN = 128;

struct alignas(16) EdgeSpan {
  int64_t begin;
  int32_t length, vertex;
};

inline int64_t most_spans(const sp_matrix &A) {
  return sp_min(A.nrows, A.nvals) + A.nvals / EDGES_PER_SPAN;
}

// The counts that one level leaves for the next. Each traversal gives the last two its own meaning.
struct alignas(32) Tally {
  Counter spans, vertices, extra;
};

// Every thread of the grid has its own copy, and all make the same calls.
struct Frontier {
  sp_matrix A;
  EdgeSpan *current, *next;
  // Three tallies rotate: one is filled, one read and one cleared. So a level needs only one
  // barrier.
  Tally *tallies;
  int filling;
  Tally last; // Of the level before, whose spans are `current`.

  sp_status allocate(sp_scope *scope, const sp_matrix &matrix) {
    return allocate(scope, matrix, most_spans(matrix));
  }

  sp_status allocate(sp_scope *scope, const sp_matrix &matrix, int64_t capacity) {
    *this = {matrix, nullptr, nullptr, nullptr, 0, {}};
    SP_TRY(SP_NEW(scope, current, capacity));
    SP_TRY(SP_NEW(scope, next, capacity));
    return SP_NEW_ZEROED(scope, tallies, 3);
  }

  __device__ Tally &tally() const { return tallies[filling]; }

  // Queues a vertex for the next level from each lane that `has` one, and returns its degree.
  __device__ int64_t enqueue(bool has, int32_t vertex) const {
    if (!__any_sync(ALL_LANES, has)) return 0;
    Span row = has ? Span{A.offsets[vertex], A.offsets[vertex + 1]} : Span{};
    enqueue_span(row, vertex, EDGES_PER_SPAN);
    return row.end - row.begin;
  }

  // Queues each lane's entries, which may be none, in spans of at most this length.
  __device__ void enqueue_span(Span entries, int32_t owner, int length) const {
    int own = ((unsigned)(entries.end - entries.begin) + length - 1) / length;
    int so_far = warp_inclusive_scan(own);
    Counter start = lane() == WARP - 1 ? atomicAdd(&tally().spans, (Counter)so_far) : 0;
    EdgeSpan *to = next + from_lane(start, WARP - 1) + so_far - own;
    for (int64_t first = entries.begin; first < entries.end; first += length)
      *to++ = {first, (int32_t)sp_min(entries.end - first, length), owner};
  }

  // A warp queue that feeds enqueue(), for vertices that few lanes have at a time.
  template <int THREADS> __device__ auto frontier_queue() const {
    return warp_queue_of<int32_t, WARP, THREADS>([this](const int32_t *vertices, int count) {
      enqueue(lane() < count, lane() < count ? vertices[lane()] : 0);
    });
  }

  // Waits for every thread, and makes what they queued current.
  __device__ void advance() {
    if (thread_in_grid() == 0) tallies[(filling + 1) % 3] = {};
    cooperative_groups::this_grid().sync();
    last = tally();
    filling = (filling + 1) % 3;
    EdgeSpan *spare = current;
    current = next;
    next = spare;
  }

  // Numbers the warps so that consecutive ones are in different blocks, which spreads a small
  // frontier over the whole GPU.
  __device__ static int64_t spread_warp() { return (int64_t)warp() * gridDim.x + blockIdx.x; }

  // Calls visit(exists, position, carried) in whole warps, for each edge of the frontier. `carried`
  // is carry(the edge's source vertex).
  template <class Carry, class Visit>
  __device__ void for_each_edge(Carry carry, Visit visit) const {
    using Carried = decltype(carry(0));
    int64_t count = last.spans;
    int all_warps = gridDim.x * warps(), taken = WARP;
    if (count < (int64_t)all_warps * WARP) taken = ((int)count + all_warps - 1) / all_warps;
    for (int64_t first = spread_warp() * taken; first < count; first += all_warps * taken) {
      bool has = lane() < taken && first + lane() < count;
      EdgeSpan own = has ? current[first + lane()] : EdgeSpan{};
      Batch<1, Carried> batch({own.begin, own.begin + own.length},
                              has ? carry(own.vertex) : Carried{});
      for (int edge = 0; edge < batch.pieces; edge += WARP) {
        auto piece = batch.piece(edge);
        visit(piece.valid, piece.index, piece.a);
      }
    }
  }
};

// Adds the lanes' amounts to a total.
__device__ inline void add_from_warp(Counter *total, Counter amount) {
  if (!__any_sync(ALL_LANES, amount != 0)) return;
  amount = warp_sum(amount);
  if (lane() == 0) atomicAdd(total, amount);
}

// At most one block on each multiprocessor, since a cooperative launch needs them all to run at
// once.
inline sp_status launch_over_graph(const void *kernel, const sp_matrix &A, int threads,
                                   void **arguments) {
  unsigned blocks = sp_min(sp_device()->multiprocessors,
                           sp_divide_up(sp_max(A.nrows + A.nvals, 1), GRAPH_SIZE_PER_BLOCK));
  return sp_device_check(
      cudaLaunchCooperativeKernel(kernel, blocks, threads, arguments, 0, sp_device_stream()),
      "to launch a traversal");
}

// Runs a job until it is_over(). The kernel runs levels until job.level reaches its last argument,
// and one thread then saves the job.
template <class Job>
sp_status traverse(sp_scope *scope, Job *job, void (*kernel)(Job, Job *, int64_t),
                   const char *activity = "searching") {
  Job *saved;
  SP_TRY(SP_NEW(scope, saved, 1));
  do {
    SP_TRY(sp_progress(activity, (uint64_t)job->level, 0));
    int64_t pause = sp_progress_is_watched() ? job->level + cancel_chunk_size().levels : INT64_MAX;
    void *arguments[] = {job, &saved, &pause};
    SP_TRY(launch_over_graph((const void *)kernel, job->frontier.A, Job::THREADS, arguments));
    SP_TRY(sp_scope_read(scope, job, saved, sizeof *job));
  } while (!job->is_over());
  return SP_OK;
}

} // namespace sprig

#endif
