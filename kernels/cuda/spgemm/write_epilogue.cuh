// The epilogue that counts each row's entries in one pass, and writes them in order in a second.
//
// Its type Entries decides which cells become entries, by first_column(row), keeps(row, column,
// cell) and write(position, row, column, cell). keeps_all() says whether every cell with a term
// does.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_WRITE_EPILOGUE_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_WRITE_EPILOGUE_CUH

#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/spgemm/batch.cuh"
#include "kernels/cuda/warp_collectives.cuh"

namespace sprig {

template <class Entries> struct WriteEpilogue {
  static constexpr bool TAKES_LIGHT_ROWS = true, NEEDS_ROOM = false;
  static constexpr int WARP_BUFFER_BYTES = 3072;
  Entries entries;
  int64_t *offsets; // While counting, these receive the rows' lengths.
  bool counting;

  __device__ bool needs_order() const { return !counting; }
  __device__ int first_column(int row) const { return entries.first_column(row); }
  __device__ int most_columns(int row) const {
    return !counting && entries.keeps_all() ? offsets[row + 1] - offsets[row] : INT32_MAX;
  }
  __device__ int64_t begin_row(int row) const { return counting ? 0 : offsets[row]; }

  // Stream compaction: each warp counts the entries in its range of the cells, a scan gives its
  // offset, and it then writes them.
  template <class Cells>
  __device__ void take(int64_t &position, int row, const Cells &cells) const {
    __shared__ int kept_by_warp[WARP];
    int stretch = (cells.count + blockDim.x - 1) / blockDim.x * WARP;
    int begin = warp() * stretch, end = min(begin + stretch, cells.count), kept = 0;
#pragma unroll 4
    for (int c = begin + lane(); c < end; c += WARP)
      kept += entries.keeps(row, cells.column(c), cells.cell(c));
    kept = from_lane(warp_sum(kept), 0);
    if (lane() == 0) kept_by_warp[warp()] = kept;
    __syncthreads();
    int kept_so_far = warp_inclusive_scan(lane() < warps() ? kept_by_warp[lane()] : 0);
    int64_t next = position + from_lane(kept_so_far, warp()) - kept;
    position += from_lane(kept_so_far, WARP - 1);
    if (!counting && kept > 0) write_stretch(next, row, cells, begin, end);
    __syncthreads();
  }

  template <class Cells>
  __device__ void write_stretch(int64_t next, int row, const Cells &cells, int begin,
                                int end) const {
#pragma unroll 2
    for (int first = begin; first < end; first += WARP) {
      int c = min(first + lane(), end - 1), column = cells.column(c);
      auto cell = cells.cell(c);
      bool keeps = first + lane() < end && entries.keeps(row, column, cell);
      unsigned keepers = __ballot_sync(ALL_LANES, keeps);
      if (keeps) entries.write(next + bits_below(keepers, lane()), row, column, cell);
      next += __popc(keepers);
    }
  }

  // Takes a cell from each lane, in order of column. An empty one has no meaningful column.
  template <class Cell>
  __device__ void take_from_lanes(int64_t &position, int row, int column, Cell cell) const {
    bool keeps = entries.keeps(row, column, cell);
    unsigned keepers = __ballot_sync(ALL_LANES, keeps);
    if (keeps && !counting)
      entries.write(position + bits_below(keepers, lane()), row, column, cell);
    position += __popc(keepers);
  }

  __device__ void end_light_row(int64_t position, int row) const {
    if (counting) offsets[row] = position;
  }

  size_t thread_per_row_shared_bytes() const {
    return counting ? 0 : BLOCK / WARP * WARP_BUFFER_BYTES;
  }

  template <class Cell, class ForEachCell>
  __device__ void take_thread_per_row(bool exists, int row, ForEachCell for_each) const {
    auto for_each_kept = [&](auto visit) {
      int kept = 0;
      if (exists)
        for_each([&](int column, Cell cell) {
          if (entries.keeps(row, column, cell)) visit(kept++, column, cell);
        });
      return kept;
    };
    if (!counting)
      write_thread_per_row<Cell>(exists ? Span{offsets[row], offsets[row + 1]} : Span{}, row,
                                 for_each_kept);
    else if (exists)
      offsets[row] = for_each_kept([](auto...) {});
  }

  // Stores straight from the lanes would not be coalesced. So the warp gathers its rows in a buffer
  // in shared memory, as far as they fit, and writes them from there.
  template <class Cell, class ForEachKept>
  __device__ void write_thread_per_row(Span span, int row, ForEachKept for_each_kept) const {
    struct Kept {
      int column;
      Cell cell;
    };
    constexpr int ROOM = WARP_BUFFER_BYTES / sizeof(Kept);
    Kept *buffer = dynamic_shared<Kept>() + warp() * ROOM;
    int length = span.end - span.begin, start = warp_inclusive_scan(length) - length;
    for_each_kept([&](int index, int column, Cell cell) {
      if (start + index < ROOM)
        buffer[start + index] = {column, cell};
      else
        entries.write(span.begin + index, row, column, cell);
    });
    __syncwarp();
    Batch<1, int> rows(span, row);
    for (int first = 0; first < min(rows.pieces, ROOM); first += WARP) {
      auto piece = rows.piece(first);
      if (int n = first + lane(); piece.valid && n < ROOM)
        entries.write(piece.index, piece.a, buffer[n].column, buffer[n].cell);
    }
  }

  __device__ void end_row(int64_t position, int row) const {
    if (threadIdx.x == 0) end_light_row(position, row);
  }
};

} // namespace sprig

#endif
