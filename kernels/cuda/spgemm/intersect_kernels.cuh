// Finds the terms of a masked SpGEMM, by the method in kernels/common/spgemm/masked.h.
//
// A warp takes each row that is short in both the held and the walked matrix. Other rows are cut
// into parts of the walked entries, with a block for each. A hub's columns are held in a bitmap,
// and any other row's in a hash table. Either way, 32 rows of B are treated as one list and read
// four columns a lane, so short and long rows keep the lanes equally busy.
//
// Each thread has its own copy of an epilogue of masked_epilogues.cuh.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_INTERSECT_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_INTERSECT_KERNELS_CUH

#include "kernels/cuda/spgemm/batch.cuh"
#include "kernels/cuda/spgemm/held_row.cuh"
#include "kernels/cuda/spgemm/masked_epilogues.cuh"

namespace sprig {

constexpr int QUAD = 4, WALKED_PER_PART = 256, ROWS_PER_CLAIM = 8, SHORT_ROW = HeldRow<WARP>::SHORT;

constexpr int WALKED_PER_HUB_PART = 2048, LEAST_HUB_LENGTH = 768, HELD_PER_WALKED_IN_HUB = 16;

// Dot products may be split in two, so that each holds the longer of its rows and reads the other.
// The second half holds B' and walks the mask's transpose.
enum Half { UNSPLIT, FIRST_HALF, SECOND_HALF };

struct Intersections {
  sp_matrix held, walked, B;
  bool by_dots;
  Half half;
  int bitmap_words; // Of a HeldHub, or zero if no row is to be taken as one.

  __device__ static Span row_of(const sp_matrix &A, int64_t i) {
    return {A.offsets[i], A.offsets[i + 1]};
  }

  // A row of B, or nothing if the other half reads it.
  __device__ Span row_to_read(int k, int64_t held_length) const {
    Span row = row_of(B, k);
    return half != UNSPLIT && row.end - row.begin + (half == SECOND_HALF) > held_length ? Span{}
                                                                                        : row;
  }

  __device__ sp_term term_at(int64_t held_position, int64_t walked_position, int64_t b) const {
    if (half == SECOND_HALF) return {walked_position, b, held_position};
    return sp_term_at(by_dots, held_position, walked_position, b);
  }

  // The transpose has the mask's positions as its values.
  __device__ int64_t mask_position(int64_t walked_position) const {
    return half == SECOND_HALF ? ((const int64_t *)walked.values.data)[walked_position]
                               : walked_position;
  }

  __device__ bool is_hub(Span held_row, Span walked_row) const {
    int64_t length = held_row.end - held_row.begin;
    // A bitmap of several windows is quicker only than bisecting.
    bool one_window = (int64_t)bitmap_words * HeldHub::WORD_BITS >= B.ncols;
    return bitmap_words > 0 &&
           length >= (one_window ? LEAST_HUB_LENGTH : HeldRow<BLOCK>::LONGEST_HASHED) &&
           length <= HELD_PER_WALKED_IN_HUB * (walked_row.end - walked_row.begin);
  }

  // Every part of a hub sets all its bits, so a longer one has longer parts.
  __device__ int walked_per_part(Span held_row, Span walked_row) const {
    if (!is_hub(held_row, walked_row)) return WALKED_PER_PART;
    return sp_max(WALKED_PER_HUB_PART, (held_row.end - held_row.begin) / HELD_PER_WALKED_IN_HUB);
  }

  // The blocks that share a row: none if a warp takes it, and -1 if it has no terms.
  __device__ int parts_of(Span held_row, Span walked_row) const {
    int held_length = held_row.end - held_row.begin;
    int walked_length = walked_row.end - walked_row.begin;
    if (held_length == 0 || walked_length == 0) return -1;
    if (max(held_length, walked_length) <= SHORT_ROW) return 0;
    return sp_divide_up(walked_length, walked_per_part(held_row, walked_row));
  }
};

struct RowPart {
  int32_t row, number;

  __device__ Span walked_entries(const Intersections &in) const {
    Span all = in.row_of(in.walked, row);
    int64_t length = in.walked_per_part(in.row_of(in.held, row), all);
    return {all.begin + number * length, sp_min(all.end, all.begin + (number + 1) * length)};
  }
};

// A cancel chunk takes every `count`-th part of the long rows and every `count`-th claim of short
// rows, so that all chunks have a similar mix of work.
struct CancelChunk {
  int number, count;

  __device__ int64_t own(int64_t index) const { return index * count + number; }
  int64_t share_of(int64_t things) const { return (things - number + count - 1) / count; }
};

// The aligned columns from `first` on, with -1 for those that are not valid.
__device__ inline void load_quad(int (&columns)[QUAD], const sp_matrix &B, int64_t first,
                                 unsigned valid) {
  int4 quad = {};
  if (first + QUAD <= B.nvals) {
    quad = __ldg((const int4 *)(B.columns + first));
  } else {
    if (valid & 1) quad.x = B.columns[first];
    if (valid & 2) quad.y = B.columns[first + 1];
    if (valid & 4) quad.z = B.columns[first + 2];
  }
  int all[] = {quad.x, quad.y, quad.z, quad.w};
#pragma unroll
  for (int n = 0; n < QUAD; n++) columns[n] = valid >> n & 1 ? all[n] : -1;
}

// A dot product's terms all belong to one walked entry, so a thread keeps their sum until `settle`.
template <class Epilogue>
__device__ void take_term(Epilogue &epilogue, const Intersections &in, sp_term at) {
  if (in.by_dots || !Epilogue::SUMS_EACH_ENTRY)
    epilogue.own = epilogue.plus(epilogue.own, at);
  else
    epilogue.deposit(at.mask, epilogue.plus(epilogue.none(), at));
}

// Adds up the sums of adjacent lanes that have the same walked entry, so that one atomic serves
// them all. The whole warp calls it.
template <class Epilogue>
__device__ void settle(Epilogue &epilogue, const Intersections &in, int64_t walked) {
  if (!Epilogue::SUMS_EACH_ENTRY || !in.by_dots) return;
  if (!__any_sync(ALL_LANES, epilogue.has_terms(epilogue.own))) return;
  bool first = from_lane((int)walked, lane() - 1) != (int)walked || lane() == 0;
  unsigned later_firsts = __ballot_sync(ALL_LANES, first) >> lane() >> 1;
  int run = later_firsts ? __ffs(later_firsts) : WARP - lane();
#pragma unroll 1
  for (int step = 1; step < WARP; step *= 2) {
    auto other = from_lane(epilogue.own, lane() + step);
    if (step < run) epilogue.own = epilogue.add(epilogue.own, other);
  }
  if (first && epilogue.has_terms(epilogue.own))
    epilogue.deposit(in.mask_position(walked), epilogue.own);
  epilogue.own = epilogue.none();
}

// Looks up the columns of a batch's pieces, `step` apart from `first` on, in a row that is held
// from `held_begin` on. A piece carries its walked entry, counted from `walked_begin`.
template <class Held, class Epilogue>
__device__ void read_pieces(const Intersections &in, const Held &held, int64_t held_begin,
                            const Batch<QUAD, int> &batch, int64_t walked_begin, int first,
                            int step, Epilogue &epilogue) {
  for (; first < batch.pieces; first += step) {
    auto piece = batch.piece(first);
    int64_t position = (int64_t)piece.index * QUAD, walked = walked_begin + piece.a;
    if (piece.valid) {
      int columns[QUAD];
      load_quad(columns, in.B, position, piece.valid);
      held.find(columns, [&](int index, int n) {
        take_term(epilogue, in, in.term_at(held_begin + index, walked, position + n));
      });
    }
    settle(epilogue, in, walked);
  }
}

// Seeks every held column in one row of B.
template <int TEAM, class Epilogue>
__device__ void bisect_span(const Intersections &in, Span held, int64_t walked, Span of_b,
                            Epilogue &epilogue) {
  for (int64_t h = held.begin + threadIdx.x % TEAM; h < held.end; h += TEAM) {
    int column = in.held.columns[h];
    int64_t b = sp_seek_column(in.B.columns, of_b.begin, of_b.end, column);
    if (b < of_b.end && in.B.columns[b] == column)
      take_term(epilogue, in, in.term_at(h, walked, b));
  }
  settle(epilogue, in, walked);
}

template <int TEAM, class Epilogue>
__device__ void intersect_rows(const Intersections &in, Span held_entries, Span walked,
                               Epilogue &epilogue) {
  HeldRow<TEAM> held(in.held.columns + held_entries.begin, held_entries.end - held_entries.begin);
  for (int64_t first = walked.begin; first < walked.end; first += WARP) {
    Span span = {};
    if (first + lane() < walked.end)
      span = in.row_to_read(in.walked.columns[first + lane()], held.length);
    bool bisected = sp_bisecting_pays(span.end - span.begin, held.length);
    for (unsigned lanes = __ballot_sync(ALL_LANES, bisected); lanes; lanes &= lanes - 1) {
      int owner = __ffs(lanes) - 1;
      bisect_span<TEAM>(in, held_entries, first + owner, from_lane(span, owner), epilogue);
    }
    read_pieces(in, held, held_entries.begin, Batch<QUAD, int>(bisected ? Span{} : span, lane()),
                first, threadIdx.x % TEAM - lane(), TEAM, epilogue);
  }
}

// Makes for_each_batch carry each walked entry's position.
struct WalkedPosition {
  using Operand = int;
  __device__ static int operand(sp_values, int64_t p) { return (int)p; }
};

// A hub's columns may outspan the bitmap, and are then held a window at a time.
template <class Epilogue>
__device__ void intersect_hub(const Intersections &in, RowPart part, Epilogue &epilogue) {
  Span whole = in.row_of(in.held, part.row), walked = part.walked_entries(in);
  sp_matrix from_part = in.walked;
  from_part.columns += walked.begin;
  for (int64_t begin = whole.begin; begin < whole.end;) {
    HeldHub held(in.held.columns + begin, whole.end - begin, in.bitmap_words);
    bool is_whole = held.length == whole.end - whole.begin;
    auto span_of = [&](int k) {
      Span row = in.row_to_read(k, whole.end - whole.begin);
      if (is_whole) return row;
      row.begin = sp_seek_column(in.B.columns, row.begin, row.end, held.lowest);
      return Span{row.begin, sp_seek_column(in.B.columns, row.begin, row.end, held.past())};
    };
    for_each_batch<QUAD, WalkedPosition>(from_part, {0, walked.end - walked.begin}, span_of,
                                         [&](const auto &batch, int first, int step) {
                                           read_pieces(in, held, begin, batch, walked.begin, first,
                                                       step, epilogue);
                                         });
    held.release();
    begin += held.length;
  }
}

// A short row may name long rows of B, so its cost is unknown, and warps claim rows as they become
// free.
template <class Epilogue>
__global__ void __launch_bounds__(BLOCK)
    intersect_short_rows(Epilogue epilogue, Intersections intersections, Counter *claimed,
                         CancelChunk chunk) {
  for (;;) {
    int64_t first =
        chunk.own(from_lane(lane() == 0 ? atomicAdd(claimed, 1) : 0, 0)) * ROWS_PER_CLAIM;
    if (first >= intersections.held.nrows) break;
    for (int i = first, end = sp_min(first + ROWS_PER_CLAIM, intersections.held.nrows); i < end;
         i++) {
      Span held = Intersections::row_of(intersections.held, i),
           walked = Intersections::row_of(intersections.walked, i);
      if (intersections.parts_of(held, walked) == 0)
        intersect_rows<WARP>(intersections, held, walked, epilogue);
    }
  }
  epilogue.finish();
}

template <class Epilogue>
__global__ void __launch_bounds__(BLOCK)
    intersect_long_rows(Epilogue epilogue, Intersections intersections, const RowPart *parts,
                        CancelChunk chunk) {
  RowPart part = parts[chunk.own(blockIdx.x)];
  intersect_rows<BLOCK>(intersections, Intersections::row_of(intersections.held, part.row),
                        part.walked_entries(intersections), epilogue);
  epilogue.finish();
}

// Blocks claim parts as they become free, so that each clears its whole bitmap only once.
template <class Epilogue>
__global__ void __launch_bounds__(MOST_THREADS)
    intersect_hubs(Epilogue epilogue, Intersections intersections, const RowPart *parts,
                   int64_t count, Counter *claimed, CancelChunk chunk) {
  __shared__ int64_t next;
  HeldHub::clear_all(intersections.bitmap_words);
  for (int64_t own = chunk.own(blockIdx.x); own < count;) {
    __syncthreads();
    if (threadIdx.x == 0) next = chunk.own(gridDim.x + atomicAdd(claimed, 1));
    intersect_hub(intersections, parts[own], epilogue);
    own = next;
  }
  epilogue.finish();
}

} // namespace sprig

#endif
