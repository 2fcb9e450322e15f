// GEMM: dense times dense. A task computes a few rows of one register tile's columns, so that it
// rereads that strip of B from cache.
#include "kernels/cpu/dense/register_tile.h"
#include "kernels/runtime/trace.h"

// The inner dimension is summed STRETCH terms at a time, which also keeps long sums accurate.
enum { STRETCH = 256 };
// Rows are summed a few at once, which shares each load of B and keeps more additions in flight.
enum { TASK_ROWS = 96, ROWS_AT_ONCE = 3 };

SP_SPECIALISED void add_stretch(bool single, sp_register_tile *totals, const sp_dense *A,
                                sp_coordinate first, const sp_register_tile *strip, int64_t terms,
                                int count) {
  sp_register_tile sums[ROWS_AT_ONCE] = {{{0}}};
  int64_t starts[ROWS_AT_ONCE]; // Past A's end, its last row is summed again, and not used.
  for (int r = 0; r < ROWS_AT_ONCE; r++)
    starts[r] = sp_dense_at(A, sp_min(first.row + r, A->nrows - 1), first.column);
  for (int64_t k = 0; k < terms; k++) {
    SP_PRAGMA(GCC unroll 4)
    for (int r = 0; r < ROWS_AT_ONCE; r++)
      sp_add_multiple(single, &sums[r],
                      sp_load_real(A->values.data, starts[r] + k * A->column_step, single),
                      &strip[k], count);
  }
  SP_PRAGMA(GCC unroll 4)
  for (int r = 0; r < ROWS_AT_ONCE; r++) sp_add_multiple(single, &totals[r], 1, &sums[r], count);
}

SP_SPECIALISED void multiply_task(bool single, const sp_dense_epilogue *to, const sp_dense *A,
                                  const sp_dense *B, sp_coordinate origin, int count) {
  sp_register_tile totals[TASK_ROWS] = {{{0}}};
  int64_t rows = sp_min(TASK_ROWS, A->nrows - origin.row);
  for (int64_t begin = 0; begin < A->ncols; begin += STRETCH) {
    // Rows of B that lie a power of two apart would evict each other from the cache.
    _Alignas(64) sp_register_tile strip[STRETCH];
    int64_t terms = sp_min(STRETCH, A->ncols - begin);
    for (int64_t k = 0; k < terms; k++)
      memcpy(&strip[k], sp_reals_at(single, B, begin + k, origin.column),
             (size_t)count * (single ? sizeof(float) : sizeof(double)));
    for (int64_t i = 0; i < rows; i += ROWS_AT_ONCE)
      add_stretch(single, &totals[i], A, (sp_coordinate){origin.row + i, begin}, strip, terms,
                  count);
  }
  for (int64_t i = 0; i < rows; i++)
    sp_deliver_tile(single, to, (sp_coordinate){origin.row + i, origin.column}, &totals[i], count);
}

SP_SPECIALISED void multiply_at(bool single, const sp_dense_epilogue *to, const sp_dense *A,
                                const sp_dense *B, sp_coordinate origin) {
  if (origin.column + sp_tile_length(single) <= B->ncols)
    multiply_task(single, to, A, B, origin, sp_tile_length(single));
  else if (2 * (B->ncols - origin.column) == sp_tile_length(single))
    multiply_task(single, to, A, B, origin, sp_tile_length(single) / 2);
  else
    multiply_task(single, to, A, B, origin, (int)(B->ncols - origin.column));
}

static SP_WIDELY_VECTORISED void run_task(const sp_dense_epilogue *to, const sp_dense *A,
                                          const sp_dense *B, sp_coordinate origin) {
  if (B->values.type.code == SP_FP32)
    multiply_at(true, to, A, B, origin);
  else
    multiply_at(false, to, A, B, origin);
}

sp_status sp_cpu_gemm(sp_scope *scope, const sp_dense_epilogue *to, const sp_dense *A,
                      const sp_dense *B) {
  (void)scope;
  bool single = B->values.type.code == SP_FP32;
  int64_t length = sp_tile_length(single), across = sp_divide_up(B->ncols, length);
  int64_t tasks = sp_divide_up(A->nrows, TASK_ROWS) * across;
  sp_trace_kernel("gemm");
  SP_PARALLEL(A->nrows * (A->ncols + length) * across)
  for (int64_t task = 0; task < tasks; task++) {
    sp_coordinate origin = {task / across * TASK_ROWS, task % across * length};
    run_task(to, A, B, origin);
  }
  return SP_OK;
}
