// Makes the plan of plan.cuh: counts each row's products, orders the rows by class with a counting
// sort, and chooses the accumulator, staging and tiles for each class.
#include "kernels/cuda/spgemm/plan.cuh"

#include "kernels/cuda/reduce/fold.cuh"
#include "kernels/cuda/spgemm/hash_table.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/cuda/warp_collectives.cuh"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

namespace sprig {
namespace {

constexpr int64_t MOST_TILE_WIDTH = 1 << 16, FORCED_TILE_WIDTH = 64;
constexpr int WEIGHED_AT_ONCE = 4, FORCED_BATCHES = 4, FORCED_TABLE_CLASS = 6;
constexpr int64_t RESIDENT_WARPS = 64; // On a multiprocessor.

struct Weighing {
  using Sum = sp_row_work;
  const int32_t *columns;
  const int64_t *offsets_of_b;
  int64_t min_entries;
  sp_row_work *work;

  __device__ Sum term(int64_t p, int64_t = 0) const {
    int64_t length = offsets_of_b[columns[p] + 1] - offsets_of_b[columns[p]];
    return {length, length};
  }
  __device__ Sum add(Sum x, Sum y) const {
    return {x.products + y.products, sp_max(x.longest, y.longest)};
  }
  __device__ void finish(int64_t row, int64_t nvals, Sum sum) const {
    work[row] = nvals >= min_entries ? sum : Sum{};
  }
};

__device__ void credit(const Weighing &weighing, const sp_matrix &A, int row, sp_row_work sum) {
  if (A.offsets[row + 1] - A.offsets[row] < weighing.min_entries) return;
  atomicAdd((Counter *)&weighing.work[row].products, (Counter)sum.products);
  atomicMax((Counter *)&weighing.work[row].longest, (Counter)sum.longest);
}

// Adds each lane's work to its row, with one atomic for all the lanes that have the same row, which
// are adjacent. A negative row is none.
__device__ void credit_by_warp(const Weighing &weighing, const sp_matrix &A, int row,
                               sp_row_work sum) {
  bool first = from_lane(row, lane() - 1) != row || lane() == 0;
  sum = warp_segmented_reduce(sum, first, [&](auto x, auto y) { return weighing.add(x, y); });
  if (row >= 0 && first) credit(weighing, A, row, sum);
}

// Counts products with threads spread over the entries, for when there are too few rows to fill the
// GPU. The work must start out as zeros.
__global__ void weigh_entries(Weighing weighing, sp_matrix A) {
  int64_t end = A.offsets[A.nrows], first = A.offsets[0] + WEIGHED_AT_ONCE * thread_in_grid();
  for (; first - WEIGHED_AT_ONCE * lane() < end; first += WEIGHED_AT_ONCE * threads_in_grid()) {
    sp_row_work terms[WEIGHED_AT_ONCE], sum = {};
#pragma unroll
    for (int e = 0; e < WEIGHED_AT_ONCE; e++) terms[e] = weighing.term(sp_min(first + e, end - 1));
    int row = first < end ? sp_seek_row(A.offsets, 0, A.nrows - 1, first) : -1;
#pragma unroll
    for (int e = 0; e < WEIGHED_AT_ONCE; e++) {
      if (first + e >= end) break;
      if (first + e == A.offsets[row + 1]) {
        credit(weighing, A, row++, sum);
        sum = {};
        if (first + e == A.offsets[row + 1])
          row = sp_seek_row(A.offsets, row, A.nrows - 1, first + e);
      }
      sum = weighing.add(sum, terms[e]);
    }
    credit_by_warp(weighing, A, row, sum);
  }
}

struct ClassCounts {
  Counter fewest_entries;
  int rows[CLASSES], placed[CLASSES];
};

struct WeighedRows {
  const sp_row_work *work;
  const int64_t *offsets;
  int64_t count;

  // A row's class, or -1 if it has no products. A row with many entries of A is too long for a
  // thread or a warp, however few its products, so it is moved up.
  __device__ int class_at(int64_t i) const {
    if (i >= count) return -1;
    int64_t products = work[i].products, nvals = offsets[i + 1] - offsets[i];
    if (products == 0) return -1;
    int row_class = class_of(products);
    while (row_class <= HEAVIEST_WARP_CLASS && nvals > ways_of(row_class)) row_class++;
    return row_class;
  }
};

// The lanes of a warp whose rows have the same class. The first of them does the atomics for all.
struct Classmates {
  int row_class;
  unsigned lanes;

  __device__ explicit Classmates(int own)
      : row_class(own), lanes(__match_any_sync(ALL_LANES, row_class)) {}
  __device__ int leader() const { return __ffs(lanes) - 1; }
  __device__ bool leads() const { return row_class >= 0 && lane() == leader(); }
};

__global__ void count_classes(ClassCounts *class_counts, WeighedRows rows) {
  __shared__ int counts[CLASSES];
  if (threadIdx.x < CLASSES) counts[threadIdx.x] = 0;
  __syncthreads();
  Counter fewest = 0;
  for (int64_t i = thread_in_grid(); i - lane() < rows.count; i += threads_in_grid()) {
    if (i < rows.count) fewest += rows.work[i].longest;
    Classmates mates(rows.class_at(i));
    if (mates.leads()) atomicAdd(&counts[mates.row_class], __popc(mates.lanes));
  }
  fewest = warp_sum(fewest);
  if (lane() == 0 && fewest) atomicAdd(&class_counts->fewest_entries, fewest);
  __syncthreads();
  if (threadIdx.x < CLASSES && counts[threadIdx.x])
    atomicAdd(&class_counts->rows[threadIdx.x], counts[threadIdx.x]);
}

// A counting sort by class. A block's rows of one class stay together, so neighbouring rows still
// share what they read of B. It needs no keys, and reuses the counts that the plan needs anyway.
__global__ void order_rows(int32_t *order, ClassCounts *class_counts, WeighedRows rows) {
  __shared__ int cursors[CLASSES];
  if (threadIdx.x < CLASSES) cursors[threadIdx.x] = 0;
  __syncthreads();
  int64_t i = thread_in_grid();
  Classmates mates(rows.class_at(i));
  int rank = mates.leads() ? atomicAdd(&cursors[mates.row_class], __popc(mates.lanes)) : 0;
  rank = from_lane(rank, mates.leader()) + bits_below(mates.lanes, lane());
  __syncthreads();
  if (threadIdx.x < CLASSES && cursors[threadIdx.x]) {
    int start = atomicAdd(&class_counts->placed[threadIdx.x], cursors[threadIdx.x]);
    for (int heavier = threadIdx.x + 1; heavier < CLASSES; heavier++)
      start += class_counts->rows[heavier];
    cursors[threadIdx.x] = start;
  }
  __syncthreads();
  if (mates.row_class >= 0) order[cursors[mates.row_class] + rank] = i;
}

sp_status classify(sp_scope *scope, Plan *plan, ClassCounts *class_counts, const sp_matrix &A) {
  WeighedRows rows = {plan->work, A.offsets, A.nrows};
  ClassCounts *on_device;
  SP_TRY(SP_NEW_ZEROED(scope, on_device, 1));
  SP_TRY(SP_NEW(scope, plan->order, A.nrows));
  SP_TRY(launch(count_classes, striding_grid(sp_divide_up(A.nrows, 4)), on_device, rows));
  SP_TRY(launch(order_rows, {sp_divide_up(A.nrows, MOST_THREADS), MOST_THREADS}, plan->order,
                on_device, rows));
  SP_TRY(sp_scope_read(scope, class_counts, on_device, sizeof *class_counts));
  for (int c = CLASSES - 1; c >= 0; c--) {
    plan->rows_above[c] = plan->rows;
    plan->rows += class_counts->rows[c];
  }
  return SP_OK;
}

void choose_hashed_rows(Plan *plan, int64_t ncols, size_t cell_bytes, sp_spgemm_strategy forced) {
  plan->dense_rows = plan->tiled_hash_rows = plan->rows;
  if (forced == SP_SPGEMM_HASHED_TILES) {
    plan->dense_rows = 0;
    plan->table_class = FORCED_TABLE_CLASS;
  }
  if (forced != SP_SPGEMM_AUTO && forced != SP_SPGEMM_HASH) return;

  int largest = HEAVIEST_THREAD_CLASS, heaviest = HEAVIEST_THREAD_CLASS;
  while (hash_table_bytes(largest + 1, cell_bytes) <= most_dynamic_shared_bytes()) largest++;
  while (CELLS_PER_HASHED_PRODUCT << (heaviest + 1) <= ncols) heaviest++;
  int dense_rows = plan->rows_above[forced ? largest : heaviest];
  if (!forced && dense_rows > 0 && (plan->rows - dense_rows) * ncols < CELLS_WORTH_HASHING) return;
  plan->dense_rows = dense_rows;
  plan->table_class = largest;
  plan->tiled_hash_rows = sp_max(plan->rows_above[largest], dense_rows);
}

int stageable_rows(const Plan &plan, int64_t ncols, const ClassCounts &class_counts, Summing needs,
                   int64_t least_bytes) {
  int64_t result_bytes = needs.keeps_all ? 8 * sp_min(class_counts.fewest_entries, INT32_MAX) : 0;
  int64_t bytes = sp_min(sp_max(result_bytes, least_bytes), MOST_STAGING_BYTES);
  bytes = sp_min(bytes, sp_budget_left(SP_DEVICE) / 4);
  return sp_min(bytes / (ncols * needs.staged_cell_bytes), plan.dense_rows);
}

void choose_staged_rows(Plan *plan, int64_t ncols, const ClassCounts &class_counts, Summing needs,
                        sp_spgemm_strategy forced) {
  // A part of a split row must repay its own pass over the cells, and be small beside a
  // multiprocessor's share of the work.
  int64_t part = sp_max(plan->dense_products / (8 * sp_device()->multiprocessors),
                        sp_max(LEAST_PART_PRODUCTS, PRODUCTS_PER_STAGED_CELL * ncols));
  int whole_class = sp_bits_for(part), unstaged_class = whole_class;
  if (needs.two_passes)
    unstaged_class = sp_bits_for(sp_max(LEAST_STAGED_PRODUCTS, PRODUCTS_PER_STAGED_CELL * ncols));
  if (forced >= SP_SPGEMM_STAGED)
    unstaged_class = 0;
  else if (forced != SP_SPGEMM_AUTO)
    return;

  plan->staged_rows =
      sp_min(plan->rows_above[unstaged_class],
             stageable_rows(*plan, ncols, class_counts, needs, LEAST_STAGING_BYTES));
  if (!sp_device_can_spare((double)plan->staged_rows * ncols * needs.staged_cell_bytes))
    plan->staged_rows = 0;
  if (needs.two_passes)
    plan->staged_rows = sp_max(plan->staged_rows, plan->dense_block.rows);
  else if (forced == SP_SPGEMM_DENSE_BLOCK)
    plan->staged_rows = sp_divide_up(plan->staged_rows, FORCED_BATCHES);
  for (int c = CLASSES - 1; c >= 0; c--) {
    int rows = sp_min(class_counts.rows[c], sp_max(plan->staged_rows - plan->rows_above[c], 0));
    int bits = sp_min(sp_max(c - whole_class, forced == SP_SPGEMM_SPLIT ? 2 : 0), MOST_SPLIT_BITS);
    plan->splits.rows[bits] += rows;
    if (bits > 0) plan->split_rows += rows;
  }
}

} // namespace

size_t most_dynamic_shared_bytes() {
  return sp_device()->shared_bytes_per_block - STATIC_SHARED_BYTES;
}

// With integer sums two blocks can share a multiprocessor. So a row that needs tiles anyway gets
// tiles small enough for that.
static int64_t widest_tile(int64_t ncols, Summing needs) {
  size_t bytes = most_dynamic_shared_bytes();
  if (needs.operand_bits > 0 && ncols * needs.cell_bytes > bytes)
    bytes = sp_min(bytes, sp_device()->shared_bytes_per_multiprocessor / 2 - BLOCK_OVERHEAD_BYTES);
  return sp_min(bytes / needs.cell_bytes, MOST_TILE_WIDTH);
}

static sp_status make_tiles(sp_scope *scope, Tiles *result, sp_matrix B, Summing needs,
                            sp_spgemm_strategy forced) {
  bool narrow = forced == SP_SPGEMM_TILED || forced == SP_SPGEMM_SEARCHED;
  int64_t widest = widest_tile(B.ncols, needs);
  Tiles tiles = {0, (int)sp_divide_up(B.ncols, narrow ? FORCED_TILE_WIDTH : widest), B.offsets};
  tiles.ncols = narrow ? FORCED_TILE_WIDTH : sp_divide_up(B.ncols, tiles.count);
  int64_t table_size = B.nrows * tiles.count;
  if (forced == SP_SPGEMM_SEARCHED ||
      (tiles.count > 1 && table_size > sp_max(B.nvals, SMALL_TILE_TABLE))) {
    tiles.bounds = nullptr;
  } else if (tiles.count > 1) {
    int64_t *bounds;
    SP_TRY(SP_NEW(scope, bounds, table_size + 1));
    SP_TRY(for_each(table_size + 1, [=] __device__(int64_t n) {
      int64_t k = n / tiles.count, column = n % tiles.count * tiles.ncols;
      bounds[n] =
          column ? sp_seek_column(B.columns, B.offsets[k], B.offsets[k + 1], column) : B.offsets[k];
    }));
    tiles.bounds = bounds;
  }
  if (narrow || tiles.count > 1) sp_trace_kernel("tiled");
  if (!tiles.bounds) sp_trace_kernel("searched");
  *result = tiles;
  return SP_OK;
}

sp_status pack_columns(PackedColumns *packed, sp_matrix B, int tile_width) {
  return for_each(sp_divide_up(B.nvals, PIECE), [=] __device__(int64_t piece) {
    PackedColumns columns;
#pragma unroll
    for (int e = 0; e < PIECE; e++)
      columns.of[e] = __ldg(B.columns + sp_min(piece * PIECE + e, B.nvals - 1)) % tile_width;
    packed[piece] = columns;
  });
}

int Splits::blocks_before(int rank) const {
  int blocks = 0;
  for (int bits = MOST_SPLIT_BITS; bits >= 0 && rank > 0; rank -= rows[bits--])
    blocks += sp_min(rows[bits], rank) << bits;
  return blocks;
}

int64_t products_before(const Plan &plan, int rank) {
  double products = 0;
  for (int c = CLASSES - 1; c >= LIGHTEST_CLASS && plan.rows_above[c] < rank; c--)
    products += ldexp(0.75 * (sp_min(plan.rows_above[c - 1], rank) - plan.rows_above[c]), c);
  return (int64_t)fmin(products, 1e18);
}

sp_status make_plan(sp_scope *scope, Plan *plan, const sp_matrix &A, const sp_matrix &B,
                    Summing needs) {
  sp_spgemm_strategy forced = sp_forced_spgemm_strategy();
  ClassCounts class_counts;
  *plan = {};
  SP_TRY(sp_cuda_weigh_rows(scope, &plan->work, &A, &B, needs.min_entries));
  SP_TRY(classify(scope, plan, &class_counts, A));

  choose_hashed_rows(plan, B.ncols, needs.cell_bytes, forced);
  if (plan->rows > plan->tiled_hash_rows) sp_trace_kernel("hash");
  if (plan->tiled_hash_rows > plan->dense_rows) sp_trace_kernel("hashed-tiles");
  if (plan->dense_rows == 0) return SP_OK;

  plan->dense_products = products_before(*plan, plan->dense_rows);
  int room = stageable_rows(*plan, B.ncols, class_counts, needs, LEAST_DENSE_BLOCK_BYTES);
  plan->seeded_at_once =
      forced == SP_SPGEMM_DENSE_BLOCK ? sp_divide_up(room, FORCED_BATCHES) : room;
  if (needs.operand_bits > 0 && room > 0)
    SP_TRY(choose_dense_block(scope, plan, A, B, needs.operand_bits,
                              needs.two_passes ? room : plan->dense_rows));
  choose_staged_rows(plan, B.ncols, class_counts, needs, forced);
  sp_trace_kernel("dense");
  if (plan->staged_rows > 0) sp_trace_kernel("staged");
  if (plan->split_rows > 0) sp_trace_kernel("split");
  return make_tiles(scope, &plan->tiles, B, needs, forced);
}

} // namespace sprig

sp_status sp_cuda_weigh_rows(sp_scope *scope, sp_row_work **work, const sp_matrix *A,
                             const sp_matrix *B, int64_t min_entries) {
  using namespace sprig;
  bool few = A->nrows <= RESIDENT_WARPS * sp_device()->multiprocessors;
  SP_TRY(few ? SP_NEW_ZEROED(scope, *work, A->nrows) : SP_NEW(scope, *work, A->nrows));
  Weighing weighing = {A->columns, B->offsets, min_entries, *work};
  return few ? launch(weigh_entries, striding_grid(A->nvals), weighing, *A)
             : fold_rows(scope, *A, weighing);
}
