// Sums SpGEMM's heavy rows in a dense accumulator in shared memory, with a cell for each column. A
// row too wide for that is summed one tile of columns at a time.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_DENSE_ROWS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_DENSE_ROWS_CUH

#include "kernels/cuda/spgemm/batch.cuh"
#include "kernels/cuda/spgemm/plan.cuh"
#include "kernels/cuda/spgemm/sums.cuh"

namespace sprig {

template <class Operand> struct alignas(sizeof(Operand) > 1 ? 16 : PIECE) PackedOperands {
  Operand of[PIECE];
};

template <class Sum> struct Factors {
  sp_matrix A, B;
  Sum sum;
  Tiles tiles;
  const PackedColumns *columns;
  const PackedOperands<typename Sum::Operand> *operands;
};

// A summed tile, as an epilogue sees it.
template <class Cell> struct TileCells {
  SharedCells<Cell> cells;
  int count, first_column;

  __device__ int column(int index) const { return first_column + index; }
  __device__ Cell cell(int index) const { return cells.get(index); }
};

template <class Sum> __device__ int cells_in_tile(const Factors<Sum> &factors, int tile) {
  return sp_min(factors.tiles.ncols, factors.B.ncols - (int64_t)tile * factors.tiles.ncols);
}

// The entries of row k of B in a range of columns. It lowers *next to the row's next column.
__device__ inline Span search_span(const sp_matrix &B, int k, Span columns, int *next) {
  int64_t row_end = B.offsets[k + 1];
  int64_t begin = sp_seek_column(B.columns, B.offsets[k], row_end, columns.begin);
  int64_t end = sp_seek_column(B.columns, begin, row_end, columns.end);
  if (end < row_end) atomicMin(next, B.columns[end]);
  return {begin, end};
}

// The entries of row k of B in a tile. If it must search for them, it lowers *next_column likewise.
template <class Sum>
__device__ Span span_in_tile(const Factors<Sum> &factors, int k, int tile, int *next_column) {
  const Tiles &tiles = factors.tiles;
  if (tiles.bounds) {
    const int64_t *bounds = tiles.bounds + (int64_t)k * tiles.count + tile;
    return {bounds[0], bounds[1]};
  }
  int64_t column = (int64_t)tile * tiles.ncols;
  return search_span(factors.B, k, {column, column + tiles.ncols}, next_column);
}

template <class Sum> __host__ __device__ bool reads_b(const Sum &) {
  return !std::is_empty_v<typename Sum::Operand>;
}

template <class Sum> struct LoadedPiece {
  using Operand = typename Sum::Operand;
  unsigned valid;
  Operand a;
  uint4 columns;
  PackedOperands<Operand> b = {};

  __device__ LoadedPiece(const Factors<Sum> &factors, typename Batch<PIECE, Operand>::Piece piece)
      : valid(piece.valid), a(piece.a) {
    // A lane with nothing to do reads the first piece, which costs less than a branch.
    uint32_t index = valid ? piece.index : 0;
    columns = __ldg((const uint4 *)(factors.columns + index));
    if (reads_b(factors.sum)) b = factors.operands[index];
  }

  // Calls visit(column, valid, e) for each entry e, including the padding, which is not valid.
  template <class Visit> __device__ void for_each(Visit visit) const {
    unsigned pairs[] = {columns.x, columns.y, columns.z, columns.w};
    if (!valid) return;
#pragma unroll
    for (int e = 0; e < PIECE; e++) visit(pairs[e / 2] >> (e % 2 * 16) & 0xFFFF, valid >> e & 1, e);
  }
};

template <class Sum>
__device__ void add_piece(SharedCells<typename Sum::Cell> cells, const Sum &sum,
                          const LoadedPiece<Sum> &piece) {
  piece.for_each([&](unsigned column, unsigned valid, int e) {
    // Adding zero takes half the instructions of a branch around the addition.
    if constexpr (SUMS_INTEGERS<Sum>)
      atomicAdd(&cells.all[column], valid * Sum::term(piece.a, piece.b.of[e]));
    else if (valid)
      sum.add(cells, column, piece.a, piece.b.of[e]);
  });
}

// This looks at each operator once for the whole piece.
template <class Algebra>
__device__ void add_piece(SharedCells<typename SemiringSum<Algebra>::Cell> cells,
                          const SemiringSum<Algebra> &sum,
                          const LoadedPiece<SemiringSum<Algebra>> &piece) {
  WordOf<Algebra> terms[PIECE];
  sum.algebra.with_multiply([&](auto multiply) {
#pragma unroll
    for (int e = 0; e < PIECE; e++) terms[e] = sum.term_by(multiply, piece.a, piece.b.of[e]);
  });
  sum.algebra.with_monoid([&](auto monoid) {
    piece.for_each([&](unsigned column, unsigned valid, int e) {
      if (valid) sum.add_by(monoid, cells, column, terms[e]);
    });
  });
}

// Calls visit(piece) for each LoadedPiece of B that has terms of some entries of A in a tile. There
// is a barrier before and after. Unless
// `summed_length` is zero, it skips the rows of B with at least that many entries, which the dense
// block has summed. It returns the next tile that may have terms.
template <class Sum, class Visit>
__device__ int for_each_piece(const Factors<Sum> &factors, Span entries, int tile,
                              int64_t summed_length, Visit visit) {
  __shared__ int next_column;
  // The skipped rows may have terms in any tile, so then no tile can be passed over.
  bool searches = !factors.tiles.bounds && !summed_length;
  if (threadIdx.x == 0) next_column = INT32_MAX;
  __syncthreads();
  for_each_batch<PIECE, Sum>(
      factors.A, entries,
      [&](int k) {
        const int64_t *row = factors.B.offsets + k;
        return summed_length && row[1] - row[0] >= summed_length
                   ? Span{}
                   : span_in_tile(factors, k, tile, &next_column);
      },
      [&](const auto &batch, int first, int step) {
        if constexpr (IS_SPECIALISED<Sum>) {
          // Its terms take the registers of a second piece.
          for (; first < batch.pieces; first += step)
            visit(LoadedPiece<Sum>(factors, batch.piece(first)));
        } else {
          // The next piece is on its way while this one is visited.
          LoadedPiece<Sum> piece(factors, batch.piece(first));
          for (first += step; first < batch.pieces; first += step) {
            LoadedPiece<Sum> next(factors, batch.piece(first));
            visit(piece);
            piece = next;
          }
          visit(piece);
        }
      });
  __syncthreads();
  if (!searches) return tile + 1;
  return next_column == INT32_MAX ? factors.tiles.count : next_column / factors.tiles.ncols;
}

// Sets a tile's cells to those of a row in global memory, or else empties them.
template <class Sum>
__device__ void start_tile(SharedCells<typename Sum::Cell> cells, const Factors<Sum> &factors,
                           const typename Sum::Cell *__restrict__ row, int tile) {
  int count = cells_in_tile(factors, tile);
  if (row) {
    row += (int64_t)tile * factors.tiles.ncols;
#pragma unroll 8
    for (int c = threadIdx.x; c < count; c += blockDim.x) cells.set(c, row[c]);
  } else {
#pragma unroll 8
    for (int c = threadIdx.x; c < count; c += blockDim.x) cells.set(c, factors.sum.empty());
  }
}

// Adds a tile's terms to its cells, and returns the next tile that may have terms.
template <class Sum>
__device__ int sum_tile(SharedCells<typename Sum::Cell> cells, const Factors<Sum> &factors,
                        Span entries, int tile, int64_t summed_length) {
  return for_each_piece(factors, entries, tile, SUMS_INTEGERS<Sum> ? summed_length : 0,
                        [&](const auto &piece) { add_piece(cells, factors.sum, piece); });
}

// Integer sums need so few registers that a multiprocessor can run two full blocks. The assembler
// ignores that where it lacks the threads for them.
template <class Sum> constexpr int BLOCKS_SHARING = SUMS_INTEGERS<Sum> ? 2 : 1;

// Sums staged rows into global memory, with a block for each part of each row. The dense block's
// rows start out with its sums, and other split rows start out empty.
template <class Sum>
__global__ void __launch_bounds__(MOST_THREADS, BLOCKS_SHARING<Sum>)
    stage_rows(typename Sum::Cell *staged, Factors<Sum> factors, const int32_t *order,
               Splits splits, DenseBlock dense_block, int first_task) {
  int task = first_task + blockIdx.x, first_rank = 0, bits = MOST_SPLIT_BITS;
#pragma unroll
  for (int b = MOST_SPLIT_BITS; b > 0; b--)
    if (bits == b && task >= splits.rows[b] << b) {
      task -= splits.rows[b] << b;
      first_rank += splits.rows[b];
      bits--;
    }
  int rank = first_rank + (task >> bits), part = task & ((1 << bits) - 1);
  int64_t begin = factors.A.offsets[order[rank]];
  int64_t length = factors.A.offsets[order[rank] + 1] - begin;
  Span entries = {begin + (length * part >> bits), begin + (length * (part + 1) >> bits)};
  if (entries.begin == entries.end) return;

  SharedCells<typename Sum::Cell> cells(factors.tiles.ncols);
  bool in_dense_block = SUMS_INTEGERS<Sum> && rank < dense_block.rows;
  for (int tile = 0; tile < factors.tiles.count; tile++) {
    start_tile(cells, factors, nullptr, tile);
    sum_tile(cells, factors, entries, tile, in_dense_block ? dense_block.least_length : 0);
    auto *to = staged + rank * factors.B.ncols + (int64_t)tile * factors.tiles.ncols;
    for (int c = threadIdx.x, count = cells_in_tile(factors, tile); c < count; c += blockDim.x)
      if (bits == 0 && !in_dense_block)
        to[c] = cells.get(c);
      else if (Sum::present(cells.get(c)))
        factors.sum.merge(&to[c], cells.get(c));
    __syncthreads();
  }
}

// The range of the plan's order that one launch takes. Blocks claim its rows one at a time.
template <class Cell> struct DenseRows {
  const int32_t *order;
  int begin, end;
  int *claimed;
  const Cell *staged;
  int staged_rows;
  // The dense block's sums, for the ranks from `first_seeded` up to `past_seeded`.
  const Cell *seeds;
  int first_seeded, past_seeded;
  // The dense block's rows of B are at least this long.
  int64_t summed_length;
};

template <class Sum, class Epilogue>
__global__ void __launch_bounds__(MOST_THREADS, BLOCKS_SHARING<Sum>)
    sum_dense_rows(Factors<Sum> factors, DenseRows<typename Sum::Cell> rows, Epilogue epilogue) {
  using Cell = typename Sum::Cell;
  __shared__ int next_rank;
  SharedCells<Cell> cells(factors.tiles.ncols);
  for (int rank = rows.begin + blockIdx.x; rank < rows.end;) {
    if (threadIdx.x == 0) next_rank = rows.begin + gridDim.x + atomicAdd(rows.claimed, 1);
    int row = rows.order[rank];
    Span entries = {factors.A.offsets[row], factors.A.offsets[row + 1]};
    bool staged = rank < rows.staged_rows;
    const Cell *start = staged ? rows.staged + rank * factors.B.ncols
                        : rank < rows.past_seeded
                            ? rows.seeds + (rank - rows.first_seeded) * factors.B.ncols
                            : nullptr;
    auto progress = epilogue.begin_row(row);
    for (int tile = epilogue.first_column(row) / factors.tiles.ncols; tile < factors.tiles.count;) {
      int next = tile + 1;
      start_tile(cells, factors, start, tile);
      if (staged)
        __syncthreads();
      else
        next = sum_tile(cells, factors, entries, tile, start ? rows.summed_length : 0);
      epilogue.take(
          progress, row,
          TileCells<Cell>{cells, cells_in_tile(factors, tile), tile * factors.tiles.ncols});
      tile = next;
    }
    epilogue.end_row(progress, row);
    __syncthreads();
    rank = next_rank;
    __syncthreads();
  }
}

} // namespace sprig

#endif
