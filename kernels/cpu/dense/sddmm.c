// SDDMM: the dot product of a row of X and a row of Y at each entry of a mask. Threads take equal
// shares of the entries.
#include "kernels/cpu/dense/register_tile.h"
#include "kernels/cpu/sweep.h"
#include "kernels/runtime/trace.h"

// A sum in FP32 stops growing after some millions of terms, so it is summed in parts of this
// length.
enum { STRETCH = 4096 };
enum { ENTRIES_AHEAD = 4, MOST_PREFETCHED_BYTES = 1024 };

// Whole tiles are summed lane by lane, so that an addition seldom waits for the one before.
SP_SPECIALISED double dot(bool single, const void *x, const void *y, int64_t length) {
  sp_register_tile lanes = {{0}};
  int count = sp_tile_length(single);
  int64_t k = 0;
  for (; k + count <= length; k += count) {
    SP_PRAGMA(GCC unroll 32)
    for (int j = 0; j < count; j++)
      if (single)
        lanes.singles[j] += ((const float *)x)[k + j] * ((const float *)y)[k + j];
      else
        lanes.doubles[j] += ((const double *)x)[k + j] * ((const double *)y)[k + j];
  }
  double sum = k > 0 ? sp_sum_of_lanes(single, lanes) : 0;
#pragma omp simd reduction(+ : sum) simdlen(4)
  for (int64_t rest = k; rest < length; rest++)
    sum += sp_load_real(x, rest, single) * sp_load_real(y, rest, single);
  return sum;
}

SP_SPECIALISED double dot_of_rows(bool single, const sp_dense *X, const sp_dense *Y,
                                  sp_coordinate coordinate) {
  double total = 0;
  for (int64_t k = 0; k < X->ncols; k += STRETCH)
    total += dot(single, sp_reals_at(single, X, coordinate.row, k),
                 sp_reals_at(single, Y, coordinate.column, k), sp_min(STRETCH, X->ncols - k));
  return single ? (float)total : total;
}

// The processor itself follows a row that is longer than this fetches.
SP_SPECIALISED void prefetch_row(bool single, const sp_dense *Y, int64_t row) {
  const char *start = sp_reals_at(single, Y, row, 0);
  int64_t bytes = sp_min(Y->ncols * (int64_t)Y->values.type.size, MOST_PREFETCHED_BYTES);
  for (int64_t b = 0; b < bytes; b += SP_TILE_BYTES / 2) __builtin_prefetch(start + b);
}

static SP_WIDELY_VECTORISED void run_part(const sp_sddmm_epilogue *to, const sp_dense *X,
                                          const sp_dense *Y, int part, int parts) {
  bool single = X->values.type.code == SP_FP32;
  for (sp_sweep at = sp_start_sweep(&to->mask, part, parts); sp_sweep_on(&at, &to->mask);) {
    if (to->mask.format == SP_CSR && at.position + ENTRIES_AHEAD < to->mask.nvals)
      prefetch_row(single, Y, to->mask.columns[at.position + ENTRIES_AHEAD]);
    double value =
        single ? dot_of_rows(true, X, Y, at.coordinate) : dot_of_rows(false, X, Y, at.coordinate);
    sp_deliver_dot(to, at.position, value);
  }
}

sp_status sp_cpu_sddmm(sp_scope *scope, const sp_sddmm_epilogue *to, const sp_dense *X,
                       const sp_dense *Y) {
  (void)scope;
  int parts = sp_threads_for(to->mask.nvals * X->ncols);
  sp_trace_kernel("sddmm");
  SP_PARALLEL_PARTS(parts)
  for (int part = 0; part < parts; part++) run_part(to, X, Y, part, parts);
  return SP_OK;
}
