// Runs a planned SpGEMM, and hands each summed row to an epilogue, which counts, writes or ranks
// its entries.
//
// The whole block calls an epilogue. It has:
//   begin_row(row), which returns its state for the row, and first_column(row);
//   most_columns(row), a bound on the columns that have terms, or INT32_MAX if it knows none;
//   take(state, row, cells), for each tile in order, after which the cells may be overwritten;
//   end_row(state, row);
//   needs_order(), which says whether a hash table's cells must come sorted.
// If it sets NEEDS_ROOM, the host calls prepare(scope, grid, cells) before a launch with at most
// that many cells a tile. If it sets TAKES_LIGHT_ROWS, it also has what thread_per_row.cuh and
// warp_per_row.cuh call.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_RUN_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_RUN_CUH

#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/spgemm/hash_rows.cuh"
#include "kernels/cuda/spgemm/row_chunks.cuh"
#include "kernels/cuda/spgemm/thread_per_row.cuh"
#include "kernels/cuda/spgemm/warp_per_row.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/jit/instances.h"
#include "kernels/runtime/occupancy.h"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

namespace sprig {

enum RowMethod { STAGING, DENSE_CELLS, HASHING, HASHING_TILES, SORTING, MERGING_FEW, MERGING_MANY };

// For SemiringSum. The first finds the instance that is to sum a range of the plan's order, and the
// second compiles at once all that the plan will need.
sp_status find_row_kernel(sp_gpu_kernel *kernel, RowMethod method, const sp_signature &signature,
                          const Plan &plan, int begin, int end);
void compile_row_kernels(const sp_signature &signature, const Plan &plan, bool sorts);

// A kernel that sums rows. Spgemm::specialise may put another instance in its place.
template <class... Parameters> struct RowKernel {
  sp_gpu_kernel instance;

  explicit RowKernel(void (*kernel)(Parameters...)) : instance{(const void *)kernel, nullptr} {}

  // Grants it its shared memory, and lowers the grid's blocks to as many as can run at once.
  sp_status fit_to_device(Grid *grid) const {
    int resident;
    SP_TRY(sp_device_grant_shared_memory(instance, most_dynamic_shared_bytes()));
    SP_TRY(sp_device_resident_blocks(&resident, instance, grid->threads, grid->shared_bytes));
    grid->blocks = sp_min(grid->blocks, sp_max(resident, 1) * sp_device()->multiprocessors);
    return SP_OK;
  }

  sp_status launch(Grid grid, Parameters... arguments) const {
    void *addresses[] = {&arguments...};
    if (grid.blocks == 0) return SP_OK;
    return sp_device_launch(instance, grid.blocks, grid.threads, grid.shared_bytes, addresses);
  }
};

// The blocks with this much dynamic shared memory that a multiprocessor has room for.
inline size_t blocks_sharing(size_t bytes) {
  return sp_max(sp_device()->shared_bytes_per_multiprocessor / (bytes + BLOCK_OVERHEAD_BYTES), 1);
}

// A block for each row whose table is of this class and size.
inline Grid hashing_grid(int64_t rows, int table_class, size_t bytes) {
  Grid grid = {rows, (int)sp_min(sp_max((1 << table_class) / 8, WARP), MOST_THREADS), bytes};
  // Wide cells leave room for few blocks, which then need more threads to hide their loads.
  while (blocks_sharing(bytes) * grid.threads * 2 <= MOST_THREADS &&
         grid.threads * 2 < 1 << table_class)
    grid.threads *= 2;
  return grid;
}

template <class Sum> struct Spgemm {
  using Cell = typename Sum::Cell;
  using Operand = typename Sum::Operand;
  static constexpr size_t CELL_BYTES = SharedCells<Cell>::BYTES_EACH;

  sp_scope *scope;
  Factors<Sum> factors;
  Plan plan;
  Cell *staged;
  DenseColumns dense_block_columns;
  RowChunks *chunks; // NULL if it is never to report its progress.

  // Plans the product, and sums the rows that are staged.
  sp_status start(Needs needs) {
    Summing summing = {needs, CELL_BYTES, sizeof(Cell), 0};
    if constexpr (SUMS_INTEGERS<Sum>) summing.operand_bits = Sum::OPERAND_BITS;
    SP_TRY(make_plan(scope, &plan, factors.A, factors.B, summing));
    if constexpr (IS_SPECIALISED<Sum>)
      compile_row_kernels(factors.sum.algebra.signature, plan, sorts_light_rows());
    factors.tiles = plan.tiles;
    if (plan.dense_rows > 0) SP_TRY(pack());
    if (plan.dense_block.rows > 0)
      SP_TRY(make_dense_columns(scope, &dense_block_columns, plan.dense_block, factors.B));
    if (plan.staged_rows > 0) SP_TRY(stage());
    if (plan.dense_block.rows <= plan.staged_rows) sp_scope_drop(scope, dense_block_columns.lines);
    return SP_OK;
  }

  template <class Epilogue> sp_status run(Epilogue epilogue) const {
    SP_TRY(run_dense(epilogue));
    return run_hashed(epilogue);
  }

  // Finds the instance that is to sum a range of the plan's order.
  sp_status specialise([[maybe_unused]] sp_gpu_kernel *kernel, [[maybe_unused]] RowMethod method,
                       [[maybe_unused]] int begin, [[maybe_unused]] int end) const {
    if constexpr (IS_SPECIALISED<Sum>)
      return find_row_kernel(kernel, method, factors.sum.algebra.signature, plan, begin, end);
    else
      return SP_OK;
  }

  // Calls take(begin, end) for each cancel chunk of a range of the plan's order.
  template <class Take> sp_status in_chunks(int begin, int end, Take take) const {
    for (int past = end; begin < end; begin = past, past = end) {
      if (chunks) SP_TRY(chunks->take(plan, begin, &past));
      SP_TRY(take(begin, past));
    }
    return SP_OK;
  }

  // Sums the dense rows. There is one launch for each batch of seeded rows. The first also takes
  // the rows before them, and the last those after.
  template <class Epilogue> sp_status run_dense(Epilogue epilogue) const {
    DenseRows<Cell> rows = {
        plan.order,       0,       0, nullptr,          staged,
        plan.staged_rows, nullptr, 0, plan.staged_rows, plan.dense_block.least_length};
    Cell *seeds = nullptr;
    int64_t batch = sp_min(plan.dense_block.rows - plan.staged_rows, plan.seeded_at_once);
    if (batch > 0) SP_TRY(SP_NEW(scope, seeds, batch * factors.B.ncols));
    for (rows.seeds = seeds; rows.end < plan.dense_rows; rows.begin = rows.end) {
      if (seeds) {
        rows.first_seeded = rows.past_seeded;
        rows.past_seeded = sp_min(rows.first_seeded + batch, plan.dense_block.rows);
        SP_TRY(sum_dense_block_of(seeds, rows.first_seeded, rows.past_seeded));
      }
      rows.end = rows.past_seeded < plan.dense_block.rows ? rows.past_seeded : plan.dense_rows;
      SP_TRY(in_chunks(rows.begin, rows.end, [&](int begin, int end) {
        return launch_dense(epilogue, rows, begin, end);
      }));
    }
    sp_scope_drop(scope, seeds);
    return SP_OK;
  }

  template <class Epilogue>
  sp_status launch_dense(Epilogue &epilogue, DenseRows<Cell> rows, int begin, int end) const {
    rows.begin = begin;
    rows.end = end;
    Grid grid = dense_grid(end - begin);
    SP_TRY(SP_NEW_ZEROED(scope, rows.claimed, 1));
    RowKernel kernel(&sum_dense_rows<Sum, Epilogue>);
    SP_TRY(specialise(&kernel.instance, DENSE_CELLS, begin, end));
    SP_TRY(kernel.fit_to_device(&grid));
    if constexpr (Epilogue::NEEDS_ROOM) SP_TRY(epilogue.prepare(scope, &grid, plan.tiles.ncols));
    return kernel.launch(grid, factors, rows, epilogue);
  }

  sp_status sum_dense_block_of(Cell *cells, int begin, int end) const {
    if constexpr (SUMS_INTEGERS<Sum>)
      if (begin < end)
        return sum_dense_block(scope, cells, factors.A, plan.order + begin, end - begin,
                               dense_block_columns);
    return SP_OK;
  }

  bool sorts_light_rows() const { return factors.B.ncols <= MOST_SORTED_COLUMNS; }

  // Calls hash(begin, end, class) for the rows that take one table each.
  template <class Epilogue, class Hash> sp_status run_hashed(Epilogue &epilogue, Hash hash) const {
    SP_TRY(in_chunks(plan.dense_rows, plan.tiled_hash_rows, [&](int begin, int end) {
      return launch_hashed(epilogue, HASHING_TILES, begin, end, plan.table_class);
    }));
    for (int c = plan.table_class; c >= LIGHTEST_CLASS; c--) {
      int first = sp_max(plan.rows_above[c], plan.tiled_hash_rows);
      SP_TRY(in_chunks(first, plan.rows_above[c - 1], [&](int begin, int end) {
        if constexpr (Epilogue::TAKES_LIGHT_ROWS) {
          if (c <= HEAVIEST_THREAD_CLASS)
            return launch_thread_per_row(epilogue, begin, end, c == LIGHTEST_CLASS);
          if (c <= HEAVIEST_WARP_CLASS && sorts_light_rows())
            return launch_warp_per_row(epilogue, begin, end);
        }
        return hash(begin, end, c);
      }));
    }
    return SP_OK;
  }

  template <class Epilogue> sp_status run_hashed(Epilogue &epilogue) const {
    return run_hashed(epilogue, [&](int begin, int end, int row_class) {
      return launch_hashed(epilogue, HASHING, begin, end, row_class);
    });
  }

  template <class Epilogue>
  sp_status launch_hashed(Epilogue &epilogue, RowMethod method, int begin, int end,
                          int row_class) const {
    int known = method == HASHING ? plan.column_classes[row_class] : 0;
    int table_class = known ? sp_min(known, row_class) : row_class;
    Grid grid = hashing_grid(end - begin, table_class, hash_table_bytes(table_class, CELL_BYTES));
    if (table_class < row_class) grid.threads = sp_max(grid.threads, 2 * WARP);
    RowKernel kernel(method == HASHING ? &sum_hashed_rows<Sum, Epilogue>
                                       : &sum_hashed_tiles<Sum, Epilogue>);
    SP_TRY(specialise(&kernel.instance, method, begin, end));
    SP_TRY(kernel.fit_to_device(&grid));
    if constexpr (Epilogue::NEEDS_ROOM) SP_TRY(epilogue.prepare(scope, &grid, 1 << table_class));
    return kernel.launch(grid, factors, {plan.order + begin, end - begin, table_class, plan.work},
                         epilogue);
  }

  template <class Epilogue>
  sp_status launch_warp_per_row(const Epilogue &epilogue, int begin, int end) const {
    RowKernel kernel(&sum_warp_per_row<Sum, Epilogue>);
    SP_TRY(specialise(&kernel.instance, SORTING, begin, end));
    int rows_per_warp = sp_min(sp_divide_up(end - begin, LEAST_LIGHT_WARPS), WARP);
    if (sp_forced_spgemm_strategy()) rows_per_warp = WARP;
    sp_trace_kernel("warp-per-row");
    return kernel.launch({sp_divide_up(end - begin, rows_per_warp * (BLOCK / WARP))}, factors,
                         plan.order + begin, end - begin, rows_per_warp, epilogue);
  }

  template <class Epilogue>
  sp_status launch_thread_per_row(const Epilogue &epilogue, int begin, int end, bool few) const {
    RowKernel kernel(few ? &sum_thread_per_row<FEW_WAYS, Sum, Epilogue>
                         : &sum_thread_per_row<MANY_WAYS, Sum, Epilogue>);
    SP_TRY(specialise(&kernel.instance, few ? MERGING_FEW : MERGING_MANY, begin, end));
    Grid grid = {sp_divide_up(end - begin, BLOCK), BLOCK, epilogue.thread_per_row_shared_bytes()};
    sp_trace_kernel("thread-per-row");
    return kernel.launch(grid, factors, plan.order + begin, end - begin, epilogue);
  }

  // The same SpGEMM with its terms only counted, for the symbolic pass.
  Spgemm<Counted> structure() const {
    return {scope, {factors.A, factors.B, {}, factors.tiles, factors.columns, nullptr},
            plan,  nullptr,
            {},    chunks};
  }

  // Blocks that share a multiprocessor hide each other's barriers. So blocks get the fewest threads
  // that still fill it, given how many fit its shared memory, and fewer still if rows have few
  // products.
  Grid dense_grid(int64_t blocks) const {
    size_t bytes = plan.tiles.ncols * CELL_BYTES, sharing = blocks_sharing(bytes);
    int64_t products = plan.dense_products / plan.dense_rows;
    size_t too_many_threads = (SUMS_INTEGERS<Sum> ? 4 : 2) * MOST_THREADS;
    int threads = MOST_THREADS;
    while (threads > 2 * WARP && sharing * threads >= too_many_threads &&
           (threads > BLOCK || products < 16 * threads))
      threads /= 2;
    return {blocks, threads, bytes};
  }

  sp_status pack() {
    sp_matrix B = factors.B;
    int64_t pieces = sp_divide_up(B.nvals, PIECE);
    PackedColumns *columns;
    PackedOperands<Operand> *operands = nullptr;
    SP_TRY(SP_NEW(scope, columns, pieces));
    if (reads_b(factors.sum)) SP_TRY(SP_NEW(scope, operands, pieces));
    factors.columns = columns;
    factors.operands = operands;
    if (operands)
      SP_TRY(for_each(pieces * PIECE, [=] __device__(int64_t p) {
        operands[p / PIECE].of[p % PIECE] = Sum::operand(B.values, sp_min(p, B.nvals - 1));
      }));
    return pack_columns(columns, B, plan.tiles.ncols);
  }

  sp_status stage() {
    SP_TRY(SP_NEW(scope, staged, plan.staged_rows * factors.B.ncols));
    int in_dense_block = sp_min(plan.dense_block.rows, plan.staged_rows);
    SP_TRY(sum_dense_block_of(staged, 0, in_dense_block));
    Cell *cells = staged + in_dense_block * factors.B.ncols;
    Sum sum = factors.sum;
    SP_TRY(for_each(sp_max(plan.split_rows - in_dense_block, 0) * factors.B.ncols,
                    [=] __device__(int64_t c) { cells[c] = sum.empty(); }));
    Grid grid = dense_grid(0);
    RowKernel kernel(&stage_rows<Sum>);
    SP_TRY(specialise(&kernel.instance, STAGING, 0, plan.staged_rows));
    SP_TRY(kernel.fit_to_device(&grid));
    return in_chunks(0, plan.staged_rows, [&](int begin, int end) {
      int first_task = plan.splits.blocks_before(begin);
      grid.blocks = plan.splits.blocks_before(end) - first_task;
      return kernel.launch(grid, staged, factors, plan.order, plan.splits, plan.dense_block,
                           first_task);
    });
  }
};

template <class Sum>
Spgemm<Sum> spgemm_of(sp_scope *scope, const sp_matrix &A, const sp_matrix &B, Sum sum) {
  return {scope, {A, B, sum, {}, nullptr, nullptr}, {}, nullptr, {}, nullptr};
}

} // namespace sprig

#endif
