// Sums SpGEMM's sparser rows in a hash table, with a block for each. A row that one table cannot
// hold is summed a tile of columns at a time. Unlike dense tiles, those are as wide as the row's
// sparsity allows, so its cost follows its products and not the width of the matrix.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_HASH_ROWS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_HASH_ROWS_CUH

#include "kernels/cuda/spgemm/dense_rows.cuh"
#include "kernels/cuda/spgemm/hash_table.cuh"

namespace sprig {

struct HashedRows {
  const int32_t *order;
  int count, table_class;
  const sp_row_work *work;
};

// Adds the terms of a row of A with the spans of B that span_of(k) gives, and ends with a barrier.
// Unless `claimed` is NULL it counts the keys there, and gives up once they fill half the table.
template <class Sum, class SpanOf>
__device__ void hash_terms(const HashTable<typename Sum::Cell> &table, const Factors<Sum> &factors,
                           int row, SpanOf span_of, int *claimed) {
  const sp_matrix &A = factors.A, &B = factors.B;
  Span entries = {A.offsets[row], A.offsets[row + 1]};
  for_each_batch<1, Sum>(A, entries, span_of, [&](const auto &batch, int first, int step) {
    for (; first < batch.pieces; first += step) {
      if (claimed && __any_sync(ALL_LANES, *(volatile int *)claimed > table.count / 2)) return;
      auto piece = batch.piece(first);
      if (!piece.valid) continue;
      auto b = Sum::operand(B.values, piece.index);
      int slot = table.claim(B.columns[piece.index], [&] {
        if (claimed) atomicAdd(claimed, 1);
      });
      factors.sum.add(table.cells, slot, piece.a, b);
    }
  });
  __syncthreads();
}

template <class Epilogue, class State, class Cell>
__device__ void hand_over(const Epilogue &epilogue, State &state, int row,
                          const HashTable<Cell> &table) {
  if (epilogue.needs_order())
    epilogue.take(state, row, SortedCells(table));
  else
    epilogue.take(state, row, table);
}

template <class Sum, class Epilogue>
__global__ void __launch_bounds__(MOST_THREADS)
    sum_hashed_rows(Factors<Sum> factors, HashedRows rows, Epilogue epilogue) {
  auto whole_row = [&](int k) { return Span{factors.B.offsets[k], factors.B.offsets[k + 1]}; };
  for (int64_t rank = blockIdx.x; rank < rows.count; rank += gridDim.x) {
    int row = rows.order[rank];
    auto state = epilogue.begin_row(row);
    // A row's products may fall in far fewer columns, as a stencil's do.
    HashTable<typename Sum::Cell> table(
        min(rows.table_class, class_of(epilogue.most_columns(row))));
    table.clear(factors.sum.empty());
    hash_terms(table, factors, row, whole_row, nullptr);
    hand_over(epilogue, state, row, table);
    epilogue.end_row(state, row);
  }
}

// A tile's width is a guess, from the density of the tile before, and is halved if the table
// overflows.
template <class Sum, class Epilogue>
__global__ void __launch_bounds__(MOST_THREADS)
    sum_hashed_tiles(Factors<Sum> factors, HashedRows rows, Epilogue epilogue) {
  constexpr int MOST_WIDENING = 4;
  __shared__ int claimed, next_column;
  HashTable<typename Sum::Cell> table(rows.table_class);
  int64_t capacity = table.count / 2, aim = capacity - capacity / 8;
  for (int64_t rank = blockIdx.x; rank < rows.count; rank += gridDim.x) {
    int row = rows.order[rank];
    auto state = epilogue.begin_row(row);
    int64_t tiles = sp_divide_up(sp_min(rows.work[row].products, epilogue.most_columns(row)), aim);
    int64_t width = sp_divide_up(factors.B.ncols, sp_max(tiles, 1));
    for (int64_t first = epilogue.first_column(row); first < factors.B.ncols;) {
      width = sp_min(sp_max(width, capacity), factors.B.ncols);
      if (threadIdx.x == 0) {
        claimed = 0;
        next_column = INT32_MAX;
      }
      table.clear(factors.sum.empty());
      auto in_tile = [&](int k) {
        return search_span(factors.B, k, {first, first + width}, &next_column);
      };
      hash_terms(table, factors, row, in_tile, &claimed);
      int64_t found = claimed, next = next_column;
      __syncthreads();
      if (found > capacity) {
        width /= 2;
        continue;
      }
      if (found > 0) hand_over(epilogue, state, row, table);
      first = next;
      width = width * aim / sp_max(found, aim / MOST_WIDENING);
    }
    epilogue.end_row(state, row);
  }
}

} // namespace sprig

#endif
