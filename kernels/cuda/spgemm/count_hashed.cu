// The symbolic pass for hashed rows. Its tables have keys alone, and each new key counts as it is
// claimed, so nothing is scanned.
#include "kernels/cuda/spgemm/two_passes.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/runtime/strategy.h"

namespace sprig {

// A block takes a row at a time. It raises *most_keys to the most that any of them had.
static __global__ void __launch_bounds__(MOST_THREADS, BLOCKS_SHARING<Counted>)
    count_keys(int64_t *lengths, int *most_keys, sp_matrix A, sp_matrix B, HashedRows rows,
               Excluded excluded) {
  __shared__ int keys_by_warp[WARP];
  HashKeys table(rows.table_class, 0);
  auto whole_row = [&](int k) { return Span{B.offsets[k], B.offsets[k + 1]}; };
  int most = 0;
  for (int64_t rank = blockIdx.x; rank < rows.count; rank += gridDim.x) {
    int row = rows.order[rank], keys = 0, kept = 0;
    Span entries = {A.offsets[row], A.offsets[row + 1]};
    table.clear();
    for_each_batch<1, Counted>(A, entries, whole_row, [&](const auto &batch, int first, int step) {
      for (; first < batch.pieces; first += step)
        if (auto piece = batch.piece(first); piece.valid) {
          int column = B.columns[piece.index];
          table.claim(column, [&] {
            keys++;
            kept += !excluded.has(row, column);
          });
        }
    });
    add_to_length(lengths + row, kept);
    keys = warp_sum(keys);
    if (lane() == 0) keys_by_warp[warp()] = keys;
    __syncthreads();
    if (warp() == 0) most = max(most, warp_sum(lane() < warps() ? keys_by_warp[lane()] : 0));
  }
  if (threadIdx.x == 0) atomicMax(most_keys, most);
}

sp_status count_hashed_rows(int64_t *lengths, Plan *plan, const Spgemm<Counted> &structure,
                            Excluded excluded) {
  int *most_keys = nullptr, found[CLASSES];
  int64_t products = 0;
  WriteEpilogue<AllEntries<Counted>> count = {{excluded, nullptr, {}, nullptr}, lengths, true};
  SP_TRY(structure.run_hashed(count, [&](int begin, int end, int row_class) {
    if (!most_keys) SP_TRY(SP_NEW_ZEROED(structure.scope, most_keys, CLASSES));
    products += (int64_t)(end - begin) << row_class;
    RowKernel kernel(&count_keys);
    Grid grid = hashing_grid(end - begin, row_class, 2 * sizeof(int32_t) << row_class);
    SP_TRY(kernel.fit_to_device(&grid));
    return kernel.launch(grid, lengths, most_keys + row_class, structure.factors.A,
                         structure.factors.B,
                         {plan->order + begin, end - begin, row_class, nullptr}, excluded);
  }));
  if (!most_keys || (products < HASHED_PRODUCTS_WORTH_A_WAIT && !sp_forced_spgemm_strategy()))
    return SP_OK;
  SP_TRY(sp_scope_read(structure.scope, found, most_keys, sizeof found));
  for (int c = 0; c < CLASSES; c++)
    if (found[c] > 0) plan->column_classes[c] = sp_max(sp_bits_for(found[c]), LIGHTEST_CLASS);
  return SP_OK;
}

} // namespace sprig
