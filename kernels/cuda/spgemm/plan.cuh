// Decides how each row of an SpGEMM is summed, from the number of its products.
//
// Class c has the rows with more than 2^(c - 1) products and at most 2^c. Rows are ordered by
// class, heaviest first, and a row's "rank" is its index in that order. Each method takes a range
// of ranks:
//   split        rows that would hold up the rest, so several blocks share each;
//   staged       rows, the split ones included, that are summed once into global memory, where both
//                the counting and the writing pass read them;
//   dense block  rows, whose terms from long rows of B go through the tensor cores. Those that are
//                not staged start from these sums ("seeds"), a batch of rows at a time;
//   dense        rows, all those above included, that have a cell in shared memory for each column;
//   hashed       rows, whose few columns go in a hash table in shared memory. The heaviest take
//                several tiles of columns, and the lightest a warp or a thread if the epilogue
//                allows.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_PLAN_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_PLAN_CUH

#include "kernels/cuda/spgemm/dense_block.cuh"

namespace sprig {

constexpr int CLASSES = 64, MOST_SPLIT_BITS = 8;
constexpr int LIGHTEST_CLASS = 4, HEAVIEST_THREAD_CLASS = 5, HEAVIEST_WARP_CLASS = 7;

// The most entries of A in a row that a thread or a warp sums: the ways in the thread's merge, or
// the warp's lanes.
__host__ __device__ constexpr int ways_of(int light_class) {
  return light_class <= HEAVIEST_THREAD_CLASS ? (1 << light_class) / 4 : WARP;
}

__device__ inline int class_of(int64_t products) {
  return max(64 - __clzll(products - 1), LIGHTEST_CLASS);
}

// The shared memory that each block leaves for its kernel's own variables.
constexpr size_t STATIC_SHARED_BYTES = 4608;
// The same, plus what the driver reserves for each block.
constexpr size_t BLOCK_OVERHEAD_BYTES = STATIC_SHARED_BYTES + 1024;

size_t most_dynamic_shared_bytes();

// The columns of a dense row, cut into parts that fit shared memory.
struct Tiles {
  int ncols, count;
  // Tile t of row k of B starts at bounds[k * count + t]. NULL if that table would be too large.
  const int64_t *bounds;
};

// A lane reads eight entries of B at once, from a copy with 16-bit columns within their tile.
constexpr int PIECE = 8;

struct alignas(16) PackedColumns {
  uint16_t of[PIECE];
};

sp_status pack_columns(PackedColumns *packed, sp_matrix B, int tile_width);

// rows[b] of the staged rows are each shared by 2^b blocks.
struct Splits {
  int rows[MOST_SPLIT_BITS + 1];

  int blocks_before(int rank) const;
};

// What the epilogue will do.
struct Needs {
  int64_t min_entries; // Rows of A with fewer are skipped.
  bool two_passes;
  bool keeps_all; // The result has every entry, so its size justifies memory for staging.
};

// The same, with how terms are summed.
struct Summing : Needs {
  size_t cell_bytes, staged_cell_bytes; // In shared memory, and in global memory.
  int operand_bits; // As in DenseBlock, or zero if terms are not small integers.
};

struct Plan {
  sp_row_work *work;
  int32_t *order;
  int rows_above[CLASSES]; // For each class, the rows of all heavier classes.
  int rows, split_rows, staged_rows, dense_rows;
  int seeded_at_once;
  int tiled_hash_rows; // With the dense rows.
  int table_class;     // The heaviest class whose rows one hash table holds.
  // For each class of hashed rows, the class of its most columns, or zero if that is not known.
  int column_classes[CLASSES];
  int64_t dense_products;
  Splits splits;
  DenseBlock dense_block;
  Tiles tiles;
};

sp_status make_plan(sp_scope *scope, Plan *plan, const sp_matrix &A, const sp_matrix &B,
                    Summing needs);
// Estimates the products of the rows before a rank, taking each row to be in the middle of its
// class.
int64_t products_before(const Plan &plan, int rank);

} // namespace sprig

#endif
