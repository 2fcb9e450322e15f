// A row of FP32 or FP64 sums that fits the vector registers. `single` says which type, and is a
// constant once these functions are inlined, so the compiler vectorises their loops.
#ifndef SPRIG_KERNELS_CPU_DENSE_REGISTER_TILE_H
#define SPRIG_KERNELS_CPU_DENSE_REGISTER_TILE_H

#include "kernels/cpu/blocks/arrays.h"
#include "kernels/cpu/parallel.h"

// This many sums fit the vector registers.
enum { SP_TILE_BYTES = 128 };

typedef union {
  float singles[SP_TILE_BYTES / sizeof(float)];
  double doubles[SP_TILE_BYTES / sizeof(double)];
} sp_register_tile;

SP_SPECIALISED int sp_tile_length(bool single) {
  return SP_TILE_BYTES / (single ? sizeof(float) : sizeof(double));
}

SP_SPECIALISED double sp_tile_sum(bool single, const sp_register_tile *sums, int64_t index) {
  return single ? sums->singles[index] : sums->doubles[index];
}

// The address of A(row, column) in a row-major matrix.
SP_SPECIALISED const void *sp_reals_at(bool single, const sp_dense *A, int64_t row,
                                       int64_t column) {
  int64_t position = row * A->row_step + column;
  if (single) return (const float *)A->values.data + position;
  return (const double *)A->values.data + position;
}

// sums += factor x
SP_SPECIALISED void sp_add_multiple(bool single, sp_register_tile *sums, double factor,
                                    const void *x, int count) {
  if (single) {
    SP_PRAGMA(GCC unroll 32)
    for (int j = 0; j < count; j++) sums->singles[j] += (float)factor * ((const float *)x)[j];
  } else {
    SP_PRAGMA(GCC unroll 16)
    for (int j = 0; j < count; j++) sums->doubles[j] += factor * ((const double *)x)[j];
  }
}

// Adds the upper half of the lanes to the lower, until one is left.
SP_SPECIALISED double sp_sum_of_lanes(bool single, sp_register_tile lanes) {
  SP_PRAGMA(GCC unroll 8)
  for (int half = sp_tile_length(single) / 2; half > 0; half /= 2)
    sp_add_multiple(single, &lanes, 1,
                    single ? (void *)&lanes.singles[half] : (void *)&lanes.doubles[half], half);
  return sp_tile_sum(single, &lanes, 0);
}

static inline bool sp_has_fp32_rows(const sp_dense *A) {
  return A->values.data && A->values.type.code == SP_FP32 && !A->values.iso && A->column_step == 1;
}

// Whether C = relu(alpha sum + beta old), or less, is all there is to do, along rows of FP32.
static inline bool sp_finishes_fp32_rows(const sp_dense_epilogue *to) {
  return sp_has_fp32_rows(&to->C) && (!to->old.values.data || sp_has_fp32_rows(&to->old)) &&
         !to->row_bias.values.data && !to->column_bias.values.data;
}

SP_SPECIALISED void sp_finish_fp32_row(const sp_dense_epilogue *to, sp_coordinate first,
                                       const float *sums, int count) {
  float *out = sp_address(to->C.values, sp_dense_at(&to->C, first.row, first.column));
  double alpha = to->alpha, beta = to->beta;
  if (to->old.values.data) {
    const float *old = sp_reals_at(true, &to->old, first.row, first.column);
#pragma omp simd
    for (int j = 0; j < count; j++) out[j] = (float)(alpha * sums[j] + beta * old[j]);
  } else {
#pragma omp simd
    for (int j = 0; j < count; j++) out[j] = (float)(alpha * sums[j]);
  }
  if (!to->relu) return;
#pragma omp simd
  for (int j = 0; j < count; j++) out[j] = out[j] < 0 ? 0 : out[j];
}

SP_SPECIALISED void sp_deliver_tile(bool single, const sp_dense_epilogue *to, sp_coordinate first,
                                    const sp_register_tile *sums, int count) {
  const sp_dense *C = &to->C;
  if (sp_takes_plain_sums(to) && C->column_step == 1 &&
      C->values.type.code == (single ? SP_FP32 : SP_FP64)) {
    memcpy(sp_address(C->values, sp_dense_at(C, first.row, first.column)), sums,
           (size_t)count * C->values.type.size);
    return;
  }
  if (single && sp_finishes_fp32_rows(to)) {
    sp_finish_fp32_row(to, first, sums->singles, count);
    return;
  }
  for (int j = 0; j < count; j++)
    sp_deliver_sum(to, first.row, first.column + j, sp_tile_sum(single, sums, j));
}

#endif
