// Peels vertices or edges (common/traversal/peeling.h), in one cooperative kernel. The frontier
// holds the row of each vertex that goes. Of an edge it holds the shorter row, and a lane seeks
// each of its entries in the longer.
#include "kernels/cuda/traversal/frontier.cuh"

using namespace sprig;

namespace {

// In a tally, `vertices` counts the items that remain after a scan, and `extra` is the complement
// of their least support.
struct Peel {
  static constexpr int THREADS = MOST_THREADS;
  Frontier frontier;
  sp_peeling peeling;
  int32_t *remaining, *kept; // The first scan has every item, and reads no list.
  int64_t left, next_level;
  int64_t level = 0, last_scan = 0; // These count rounds, as `traverse` needs.
  int span_length = 0;

  __host__ __device__ bool is_over() const {
    return left == 0 || (frontier.last.spans ? level - last_scan > peeling.most_rounds
                                             : left <= peeling.few_items);
  }

  __device__ void enqueue(int32_t item) const {
    if (!__any_sync(ALL_LANES, item != SP_NO_ITEM)) return;
    sp_item_rows rows = item == SP_NO_ITEM ? sp_item_rows{} : sp_rows_of_item(&peeling, item);
    frontier.enqueue_span({rows.shorter, rows.shorter_end}, item, span_length);
  }

  // Finds the items of a level, and lists the others that remain.
  __device__ void scan() const {
    Counter least = 0;
    for (int64_t k = thread_in_grid(); k - lane() < left; k += threads_in_grid()) {
      int32_t item = k >= left ? SP_NO_ITEM : level == 0 ? k : remaining[k];
      int64_t support = item == SP_NO_ITEM ? INT64_MIN : peeling.supports[item];
      enqueue(support == peeling.level ? sp_find_item(&peeling, item) : SP_NO_ITEM);
      bool stays = support > peeling.level;
      unsigned stayers = __ballot_sync(ALL_LANES, stays);
      Counter start = lane() == 0 ? atomicAdd(&frontier.tally().vertices, __popc(stayers)) : 0;
      start = from_lane(start, 0);
      if (!stays) continue;
      kept[start + bits_below(stayers, lane())] = item;
      least = max(least, (Counter)(INT32_MAX - support));
    }
    least = warp_reduce(least, [](Counter x, Counter y) { return max(x, y); });
    if (lane() == 0) atomicMax(&frontier.tally().extra, least);
  }

  __device__ void remove_vertices() const {
    frontier.for_each_edge([](int32_t) { return 0; },
                           [&](bool exists, int64_t p, int) {
                             enqueue(exists ? sp_weaken(&peeling, peeling.S.columns[p])
                                            : SP_NO_ITEM);
                           });
  }

  __device__ void remove_edges() const {
    struct Going {
      int64_t longer;
      int32_t length, edge;
    };
    auto describe = [&](int32_t edge) {
      sp_item_rows rows = sp_rows_of_item(&peeling, edge);
      return Going{rows.longer, (int32_t)(rows.longer_end - rows.longer), edge};
    };
    const int32_t *columns = peeling.S.columns;
    frontier.for_each_edge(describe, [&](bool exists, int64_t p, Going going) {
      int32_t x = exists ? sp_edge_at(&peeling, p) : SP_NO_ITEM, found[] = {SP_NO_ITEM, SP_NO_ITEM};
      if (exists && sp_rounds_left(&peeling, x) >= 0) {
        int64_t end = going.longer + going.length,
                q = sp_seek_column(columns, going.longer, end, columns[p]);
        int32_t y = q < end && columns[q] == columns[p] ? sp_edge_at(&peeling, q) : SP_NO_ITEM;
        if (y != SP_NO_ITEM && sp_rounds_left(&peeling, y) >= 0) {
          found[0] = sp_break_triangle(&peeling, going.edge, x, y);
          found[1] = sp_break_triangle(&peeling, going.edge, y, x);
        }
      }
      for (int32_t edge : found) enqueue(edge);
    });
  }

  __device__ void take_round() {
    bool scans = frontier.last.spans == 0;
    if (scans) peeling.level = next_level;
    scans ? scan() : peeling.tails ? remove_edges() : remove_vertices();
    frontier.advance();
    if (scans) last_scan = level;
    level++;
    peeling.round++;
    if (!scans) return;
    int32_t *spare = remaining;
    remaining = kept;
    kept = spare;
    left = frontier.last.vertices;
    // Only a scan that finds nothing shows the next level, since supports fall as items go.
    next_level = frontier.last.spans ? peeling.level + 1 : INT32_MAX - (int64_t)frontier.last.extra;
  }
};

__global__ void __launch_bounds__(Peel::THREADS) peel(Peel job, Peel *saved, int64_t pause) {
  while (!job.is_over() && job.level < pause) job.take_round();
  if (thread_in_grid() == 0) *saved = job;
}

} // namespace

sp_status sp_cuda_peel(sp_scope *scope, sp_peeling *peeling) {
  sp_peeling all = *peeling;
  Peel job = {{}, all, nullptr, nullptr, all.items, all.level + 1};
  int64_t entries;
  SP_TRY(count_if(&entries, all.items, [=] __device__(int64_t item) {
    sp_item_rows rows = sp_rows_of_item(&all, item);
    return rows.shorter_end - rows.shorter;
  }));
  // All items may go at once, so spans are long enough for that to take a few for each.
  job.span_length = sp_max(EDGES_PER_SPAN, entries / (2 * all.items));
  SP_TRY(job.frontier.allocate(scope, all.S, all.items + entries / job.span_length));
  SP_TRY(SP_NEW(scope, job.remaining, all.items));
  SP_TRY(SP_NEW(scope, job.kept, all.items));
  SP_TRY(traverse(scope, &job, peel, "peeling"));
  *peeling = job.peeling;
  return SP_OK;
}
