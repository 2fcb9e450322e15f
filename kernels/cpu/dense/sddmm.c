// SDDMM: the dot product of a row of X and a row of Y at each entry of a mask. Threads take equal
// shares of the entries.
#include "kernels/cpu/dense/register_tile.h"
#include "kernels/cpu/sweep.h"
#include "kernels/runtime/trace.h"

// A sum in FP32 stops growing after some millions of terms, so it is summed in parts of this
// length.
enum { STRETCH = 4096 };

SP_SPECIALISED double dot(bool single, const void *x, const void *y, int64_t length) {
  float single_sum = 0;
  double sum = 0;
  if (single) {
#pragma omp simd reduction(+ : single_sum) simdlen(8)
    for (int64_t k = 0; k < length; k++)
      single_sum += ((const float *)x)[k] * ((const float *)y)[k];
    return single_sum;
  }
#pragma omp simd reduction(+ : sum) simdlen(4)
  for (int64_t k = 0; k < length; k++) sum += ((const double *)x)[k] * ((const double *)y)[k];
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

static SP_VECTORISED void run_part(const sp_sddmm_epilogue *to, const sp_dense *X,
                                   const sp_dense *Y, int part, int parts) {
  bool single = X->values.type.code == SP_FP32;
  for (sp_sweep at = sp_start_sweep(&to->mask, part, parts); sp_sweep_on(&at, &to->mask);)
    sp_deliver_dot(to, at.position, dot_of_rows(single, X, Y, at.coordinate));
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
