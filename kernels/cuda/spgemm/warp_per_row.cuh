// Sums SpGEMM's light rows with one warp each: it expands a row's products, sorts them in registers
// and compresses the runs of equal columns (Bell, Dalton and Olson, 2012).
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_WARP_PER_ROW_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_WARP_PER_ROW_CUH

#include "kernels/cuda/spgemm/dense_rows.cuh"

namespace sprig {

constexpr int WARP_PRODUCTS = 1 << HEAVIEST_WARP_CLASS, PRODUCTS_PER_LANE = WARP_PRODUCTS / WARP;

// So many blocks share a multiprocessor. Left to itself, the assembler leaves room for two.
constexpr int SORTING_BLOCKS = 5;

// A key is a product's column, and below that its number in the row.
constexpr int64_t MOST_SORTED_COLUMNS = (UINT32_MAX >> HEAVIEST_WARP_CLASS) - 1;
constexpr unsigned NO_PRODUCT = UINT32_MAX;

// A bitonic sort of each lane's first COUNT keys, of which keys[e] is item e WARP + lane.
template <int COUNT> __device__ void sort_across_warp(unsigned *keys) {
#pragma unroll
  for (int run = 2; run <= COUNT * WARP; run *= 2)
#pragma unroll
    for (int stride = run / 2; stride > 0; stride /= 2) {
      unsigned others[COUNT];
#pragma unroll
      for (int e = 0; e < COUNT; e++)
        others[e] =
            stride < WARP ? __shfl_xor_sync(ALL_LANES, keys[e], stride) : keys[e ^ stride / WARP];
#pragma unroll
      for (int e = 0; e < COUNT; e++) {
        int item = e * WARP + lane();
        keys[e] =
            !(item & run) == !(item & stride) ? min(keys[e], others[e]) : max(keys[e], others[e]);
      }
    }
}

// A warp's products in shared memory: their operands by number, and their keys in order.
template <class Sum> struct ExpandedRow {
  static constexpr bool HAS_OPERANDS = !std::is_empty_v<typename Sum::Operand>;
  typename Sum::Operand a[WARP_PRODUCTS], b[WARP_PRODUCTS];
  unsigned sorted[WARP_PRODUCTS + 1];

  __device__ unsigned column(int index) const { return sorted[index] / WARP_PRODUCTS; }

  template <int COUNT>
  __device__ void expand(const sp_matrix &B, const Batch<1, typename Sum::Operand> &batch) {
    unsigned keys[COUNT];
    typename Sum::Operand loaded[COUNT] = {}; // Storing these at once would wait for each in turn.
#pragma unroll
    for (int e = 0; e < COUNT; e++) {
      int number = e * WARP + lane();
      auto piece = batch.piece(e * WARP);
      keys[e] = piece.valid ? B.columns[piece.index] : NO_PRODUCT;
      if (piece.valid) loaded[e] = Sum::operand(B.values, piece.index);
      if constexpr (HAS_OPERANDS) a[number] = piece.a;
    }
#pragma unroll
    for (int e = 0; e < COUNT; e++)
      if (keys[e] != NO_PRODUCT) keys[e] = keys[e] * WARP_PRODUCTS + e * WARP + lane();
    sort_across_warp<COUNT>(keys);
#pragma unroll
    for (int e = 0; e < COUNT; e++) {
      sorted[e * WARP + lane()] = keys[e];
      if constexpr (HAS_OPERANDS) b[e * WARP + lane()] = loaded[e];
    }
    sorted[COUNT * WARP] = NO_PRODUCT;
    __syncwarp();
  }

  // The sum of the run that starts at an index, or an empty cell if none does.
  __device__ typename Sum::Cell sum_run(const Sum &sum, int index) const {
    auto cell = sum.empty();
    if (sorted[index] == NO_PRODUCT || (index > 0 && column(index - 1) == column(index)))
      return cell;
    for (int term = index; column(term) == column(index); term++)
      cell = sum.plus(cell, a[sorted[term] % WARP_PRODUCTS], b[sorted[term] % WARP_PRODUCTS]);
    return cell;
  }
};

// Each row has at most a warp's entries of A. A warp takes up to WARP rows in turn, and loads what
// the next two need meanwhile, since each load depends on the one before.
template <class Sum, class Epilogue>
__global__ void __launch_bounds__(BLOCK, SORTING_BLOCKS)
    sum_warp_per_row(Factors<Sum> factors, const int32_t *rows, int count, int rows_per_warp,
                     Epilogue epilogue) {
  __shared__ ExpandedRow<Sum> by_warp[BLOCK / WARP];
  ExpandedRow<Sum> &products = by_warp[warp()];
  const sp_matrix &A = factors.A, &B = factors.B;
  int64_t first = thread_in_grid() / WARP * rows_per_warp;
  int taken = sp_min(rows_per_warp, count - first),
      own_row = lane() < taken ? rows[first + lane()] : 0;
  int64_t own_begin = A.offsets[own_row], own_position = epilogue.begin_row(own_row);
  int own_length = lane() < taken ? A.offsets[own_row + 1] - own_begin : 0;

  struct Entry {
    int column;
    typename Sum::Operand a;
  };
  auto load_entry = [&](int turn) {
    int64_t p = from_lane(own_begin, turn) + lane();
    bool exists = lane() < from_lane(own_length, turn) && turn < taken;
    return exists ? Entry{A.columns[p], Sum::operand(A.values, p)} : Entry{-1, {}};
  };
  auto load_span = [&](int k) { return k < 0 ? Span{} : Span{B.offsets[k], B.offsets[k + 1]}; };
  Entry entry = load_entry(0), next = load_entry(1);
  Span span = load_span(entry.column);
  for (int turn = 0; turn < taken; turn++) {
    Batch<1, typename Sum::Operand> batch(span, entry.a);
    entry = next;
    span = load_span(entry.column);
    next = load_entry(turn + 2);
    if (batch.pieces <= WARP_PRODUCTS / 2)
      products.template expand<PRODUCTS_PER_LANE / 2>(B, batch);
    else
      products.template expand<PRODUCTS_PER_LANE>(B, batch);
    int row = from_lane(own_row, turn);
    int64_t position = from_lane(own_position, turn);
    for (int index = lane(); index - lane() < batch.pieces; index += WARP)
      epilogue.take_from_lanes(position, row, products.column(index),
                               products.sum_run(factors.sum, index));
    if (lane() == turn) own_position = position;
    __syncwarp();
  }
  if (lane() < taken) epilogue.end_light_row(own_position, own_row);
}

} // namespace sprig

#endif
