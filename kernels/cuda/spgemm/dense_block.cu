// Multiplies an SpGEMM's dense block on the tensor cores. Its rows of A and columns of B are
// expanded to dense bits or bytes, and a tiled, pipelined GEMM of mma.sync instructions sums them
// in 32-bit integers.
#include <cuda_pipeline.h>

#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/spgemm/dense_block.cuh"
#include "kernels/runtime/trace.h"

namespace sprig {

// A block computes a tile of the result, and each of its warps a square of that. The inner
// dimension is read in slices of 64 bytes. One instruction multiplies two groups of rows by one
// group of columns, over half a slice.
constexpr int TILE_ROWS = 128, TILE_COLUMNS = 256, SQUARE = 64, GROUP = 8;
constexpr int SLICE_BYTES = 64, SLICE_LOADS = SLICE_BYTES / sizeof(uint4), SLICES_IN_FLIGHT = 4;
constexpr int SLICE_WORDS = SLICE_BYTES / sizeof(unsigned);
constexpr int TILE_LOADS = (TILE_ROWS + TILE_COLUMNS) * SLICE_LOADS;
constexpr size_t TILE_SHARED_BYTES = SLICES_IN_FLIGHT * TILE_LOADS * sizeof(uint4);
constexpr int LEAST_PTX_VERSION = 80;
static_assert(TILE_ROWS / SQUARE * (TILE_COLUMNS / SQUARE) * WARP == BLOCK);

// The dense rows of A or columns of B. They are stored slice by slice, so that a tile's part of a
// slice is contiguous. Within it, words are in the order in which the lanes' registers take them.
// Any order of the inner dimension serves, so long as rows and columns have the same one.
template <bool ROWS> struct Lines {
  uint4 *loads;
  int64_t count; // Padded to whole tiles.

  Lines(uint4 *memory, int64_t lines) : loads(memory) {
    int tile = ROWS ? TILE_ROWS : TILE_COLUMNS;
    count = sp_divide_up(lines, tile) * tile;
  }

  __device__ uint4 *slice(int64_t index, int64_t line) const {
    return loads + (index * count + line) * SLICE_LOADS;
  }

  // A load has four words of one column, or two words each of two rows that are a group apart.
  __device__ unsigned *word(int64_t line, int64_t index) const {
    unsigned w = index % SLICE_WORDS, l = ROWS ? line % (2 * GROUP) : 0;
    unsigned load = ROWS ? w / 2 % 2 * WARP + l % GROUP * SLICE_LOADS + w / 4 : w / 4;
    unsigned within = ROWS ? w % 2 * 2 + l / GROUP : w % 4;
    return (unsigned *)(slice(index / SLICE_WORDS, line - l) + load) + within;
  }

  __device__ void set(uint32_t line, uint32_t depth, int bits, sp_values values, int64_t p) const {
    if (bits == 1)
      atomicOr(word(line, depth / 32), 1U << depth % 32);
    else
      ((uint8_t *)word(line, depth / 4))[depth % 4] = ((uint8_t *)values.data)[values.iso ? 0 : p];
  }
};

template <int BITS>
static __device__ void multiply_add(unsigned (&sums)[4], uint4 rows, uint2 column) {
#if __CUDA_ARCH__ >= 800
#define SP_MMA(instruction)                                                                        \
  asm(instruction " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"               \
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])                                 \
      : "r"(rows.x), "r"(rows.y), "r"(rows.z), "r"(rows.w), "r"(column.x), "r"(column.y))
  if constexpr (BITS == 1)
    SP_MMA("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc");
  else
    SP_MMA("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32");
#undef SP_MMA
#else
  (void)sums, (void)rows, (void)column;
  __trap(); // can_sum_dense_block rules this out.
#endif
}

template <int BITS> struct Square {
  static constexpr int GROUPS = SQUARE / GROUP;
  unsigned sums[GROUPS / 2][GROUPS][4] = {};

  __device__ void add_slice(const uint4 *rows, const uint4 *columns) {
    uint4 row[GROUPS];
#pragma unroll
    for (int r = 0; r < GROUPS; r++) row[r] = rows[r * WARP + lane()];
#pragma unroll
    for (int c = 0; c < GROUPS; c++) {
      uint4 column = columns[c * WARP + lane()];
#pragma unroll
      for (int r = 0; r < GROUPS; r += 2)
        multiply_add<BITS>(sums[r / 2][c], row[r], {column.x, column.y});
#pragma unroll
      for (int r = 0; r < GROUPS; r += 2)
        multiply_add<BITS>(sums[r / 2][c], row[r + 1], {column.z, column.w});
    }
  }

  // A lane has two neighbouring sums from one row of each group.
  __device__ void store(uint32_t *cells, int64_t nrows, int64_t ncols, sp_coordinate first) const {
    first = {first.row + lane() / 4, first.column + lane() % 4 * 2};
    int columns = sp_min(ncols - first.column, SQUARE);
#pragma unroll
    for (int r = 0; r < GROUPS; r++) {
      if (first.row + r * GROUP >= nrows) return;
      uint32_t *to = cells + (first.row + r * GROUP) * ncols + first.column;
#pragma unroll
      for (int c = 0; c < GROUPS; c++) {
        uint2 pair = {sums[r / 2][c][r % 2 * 2], sums[r / 2][c][r % 2 * 2 + 1]};
        if (ncols % 2 == 0) {
          if (c * GROUP < columns) *(uint2 *)(to + c * GROUP) = pair;
        } else {
          if (c * GROUP < columns) to[c * GROUP] = pair.x;
          if (c * GROUP + 1 < columns) to[c * GROUP + 1] = pair.y;
        }
      }
    }
  }
};

template <int COUNT> static __device__ void start_copying(uint4 *to, const uint4 *from) {
#pragma unroll
  for (int n = 0; n < COUNT; n += BLOCK)
    __pipeline_memcpy_async(to + n + threadIdx.x, from + n + threadIdx.x, sizeof *to);
}

// Neighbouring blocks take the same columns, since all the columns together would not fit the
// cache.
template <int BITS>
static __global__ void __launch_bounds__(BLOCK)
    multiply_tiles(uint32_t *cells, int64_t nrows, int64_t ncols, Lines<true> rows,
                   Lines<false> columns, int slices) {
  unsigned row_tiles = rows.count / TILE_ROWS;
  sp_coordinate tile = {(int64_t)(blockIdx.x % row_tiles) * TILE_ROWS,
                        (int64_t)(blockIdx.x / row_tiles) * TILE_COLUMNS};
  auto held = [](int s) { return dynamic_shared<uint4>() + s % SLICES_IN_FLIGHT * TILE_LOADS; };
  auto fetch = [&](int s) {
    if (s < slices) {
      start_copying<TILE_ROWS * SLICE_LOADS>(held(s), rows.slice(s, tile.row));
      start_copying<TILE_COLUMNS * SLICE_LOADS>(held(s) + TILE_ROWS * SLICE_LOADS,
                                                columns.slice(s, tile.column));
    }
    __pipeline_commit();
  };

  int row = warp() % (TILE_ROWS / SQUARE) * SQUARE, column = warp() / (TILE_ROWS / SQUARE) * SQUARE;
  Square<BITS> square;
  for (int s = 0; s < SLICES_IN_FLIGHT - 1; s++) fetch(s);
  for (int s = 0; s < slices; s++) {
    __pipeline_wait_prior(SLICES_IN_FLIGHT - 2);
    __syncthreads();
    fetch(s + SLICES_IN_FLIGHT - 1);
    square.add_slice(held(s) + row * SLICE_LOADS, held(s) + (TILE_ROWS + column) * SLICE_LOADS);
  }
  square.store(cells, nrows, ncols, {tile.row + row, tile.column + column});
}

static int slices_of(const DenseBlock &dense_block) {
  return sp_divide_up((int64_t)dense_block.depth * dense_block.operand_bits, 8 * SLICE_BYTES);
}

template <bool ROWS>
static sp_status allocate(sp_scope *scope, Lines<ROWS> *lines, DenseBlock dense_block,
                          bool zeroed) {
  int64_t loads = lines->count * slices_of(dense_block) * SLICE_LOADS;
  return zeroed ? SP_NEW_ZEROED(scope, lines->loads, loads) : SP_NEW(scope, lines->loads, loads);
}

// Calls visit(n, position) for each entry of the n-th listed row, which THREADS threads share.
template <int THREADS, class Visit>
static sp_status for_listed_rows(sp_matrix A, const int32_t *listed, int64_t count, Visit visit) {
  return for_each(count * THREADS, [=] __device__(int64_t t) {
    int row = listed[t / THREADS];
    for (int64_t p = A.offsets[row] + t % THREADS, end = A.offsets[row + 1]; p < end; p += THREADS)
      visit(t / THREADS, p);
  });
}

// Scattering bits to global memory is slow, so a block collects a rectangle of them in shared
// memory: a sector's worth of depths, for a range of columns. It writes all of it, zeros included.
constexpr int SECTOR_WORDS = 8, SECTOR_DEPTHS = SECTOR_WORDS * 32, COLLECTED_COLUMNS = 1024;

static __global__ void __launch_bounds__(MOST_THREADS)
    collect_column_bits(Lines<false> lines, sp_matrix B, const int32_t *row_at, int depth,
                        unsigned sectors) {
  __shared__ unsigned words[SECTOR_WORDS][COLLECTED_COLUMNS + 4]; // Padded against bank conflicts.
  __shared__ int64_t bounds[SECTOR_DEPTHS][2];
  int sector = blockIdx.x % sectors, rows = min(depth - sector * SECTOR_DEPTHS, SECTOR_DEPTHS);
  int64_t first = (int64_t)(blockIdx.x / sectors) * COLLECTED_COLUMNS;
  for (auto &of_columns : words) of_columns[threadIdx.x] = 0;
  if (int r = threadIdx.x / 2, side = threadIdx.x % 2; r < rows) {
    const int64_t *row = B.offsets + row_at[sector * SECTOR_DEPTHS + r];
    bounds[r][side] = sp_seek_column(B.columns, row[0], row[1], first + side * COLLECTED_COLUMNS);
  }
  __syncthreads();
  constexpr int LANES = 16;
  for (int r = threadIdx.x / LANES; r < rows; r += MOST_THREADS / LANES)
#pragma unroll 4
    for (int64_t p = bounds[r][0] + threadIdx.x % LANES; p < bounds[r][1]; p += LANES)
      atomicOr(&words[r / 32][__ldg(B.columns + p) - first], 1U << r % 32);
  __syncthreads();
  int w = threadIdx.x % SECTOR_WORDS, columns = sp_min(lines.count - first, COLLECTED_COLUMNS);
  for (int c = threadIdx.x / SECTOR_WORDS; c < columns; c += MOST_THREADS / SECTOR_WORDS)
    *lines.word(first + c, sector * SECTOR_WORDS + w) = words[w][c];
}
static_assert(COLLECTED_COLUMNS == MOST_THREADS && SLICE_WORDS % SECTOR_WORDS == 0);

sp_status make_dense_columns(sp_scope *scope, DenseColumns *columns, DenseBlock dense_block,
                             sp_matrix B) {
  Lines<false> lines(nullptr, B.ncols);
  int32_t *depth_of, *row_at, *taken;
  bool has_bits = dense_block.operand_bits == 1;
  SP_TRY(allocate(scope, &lines, dense_block, !has_bits));
  SP_TRY(SP_NEW(scope, depth_of, B.nrows));
  SP_TRY(SP_NEW(scope, row_at, dense_block.depth));
  SP_TRY(SP_NEW_ZEROED(scope, taken, 1));
  *columns = {dense_block, B.ncols, lines.loads, depth_of};
  // Sums are exact, so the rows of B may come in any order.
  SP_TRY(for_each(B.nrows, [=] __device__(int64_t k) {
    int depth =
        B.offsets[k + 1] - B.offsets[k] >= dense_block.least_length ? atomicAdd(taken, 1) : -1;
    depth_of[k] = depth;
    if (depth >= 0) row_at[depth] = k;
  }));
  if (has_bits) {
    unsigned sectors = slices_of(dense_block) * (SLICE_WORDS / SECTOR_WORDS);
    return launch(collect_column_bits,
                  {sectors * sp_divide_up(lines.count, COLLECTED_COLUMNS), MOST_THREADS}, lines, B,
                  row_at, dense_block.depth, sectors);
  }
  return for_listed_rows<BLOCK>(B, row_at, dense_block.depth, [=] __device__(int depth, int64_t p) {
    lines.set(B.columns[p], depth, dense_block.operand_bits, B.values, p);
  });
}

sp_status sum_dense_block(sp_scope *scope, uint32_t *cells, sp_matrix A, const int32_t *rows,
                          int count, DenseColumns columns) {
  DenseBlock dense_block = columns.dense_block;
  Lines<true> left(nullptr, count);
  Lines<false> right(columns.lines, columns.ncols);
  SP_TRY(allocate(scope, &left, dense_block, true));
  SP_TRY(for_listed_rows<4 * BLOCK>(A, rows, count, [=] __device__(int rank, int64_t p) {
    int depth = columns.depth_of[A.columns[p]];
    if (depth >= 0) left.set(rank, depth, dense_block.operand_bits, A.values, p);
  }));

  auto kernel = dense_block.operand_bits == 1 ? multiply_tiles<1> : multiply_tiles<8>;
  Grid grid = {left.count / TILE_ROWS * (right.count / TILE_COLUMNS), BLOCK, TILE_SHARED_BYTES};
  sp_trace_kernel("dense-block");
  SP_TRY(grant_shared_memory(kernel, TILE_SHARED_BYTES));
  SP_TRY(launch(kernel, grid, cells, (int64_t)count, columns.ncols, left, right,
                slices_of(dense_block)));
  sp_scope_drop(scope, left.loads);
  return SP_OK;
}

sp_status can_sum_dense_block(bool *can) {
  cudaFuncAttributes built;
  SP_TRY(sp_device_check(cudaFuncGetAttributes(&built, multiply_tiles<1>), "to describe a kernel"));
  *can = built.ptxVersion >= LEAST_PTX_VERSION;
  return SP_OK;
}

} // namespace sprig
