// What GEMM, SpMM and SDDMM share on both back ends: strided dense operands, and the epilogues that
// scale each sum, add biases and store it.
#ifndef SPRIG_KERNELS_COMMON_DENSE_DENSE_H
#define SPRIG_KERNELS_COMMON_DENSE_DENSE_H

#include "kernels/common/coordinates.h"

// A dense matrix with any strides, counted in elements. They express row or column order, padding,
// and, with a stride of zero, a vector that is repeated along the rows or the columns.
typedef struct {
  sp_values values;
  int64_t nrows, ncols, row_step, column_step;
} sp_dense;

// The GPU loads this many bytes at once. A matrix is "packed" if each row is aligned and is a whole
// number of such loads, padded with zeros.
enum { SP_PACK_BYTES = 16 };

SP_INLINE sp_dense sp_dense_of(const sp_matrix *A) {
  sp_dense by_row = {A->values, A->nrows, A->ncols, A->ncols, 1};
  sp_dense by_column = {A->values, A->nrows, A->ncols, 1, A->nrows};
  return A->by_column ? by_column : by_row;
}

SP_INLINE sp_dense sp_dense_transposed(sp_dense A) {
  sp_dense T = {A.values, A.ncols, A.nrows, A.column_step, A.row_step};
  return T;
}

SP_INLINE int64_t sp_dense_at(const sp_dense *A, int64_t row, int64_t column) {
  return row * A->row_step + column * A->column_step;
}

// Whether a matrix is packed and needs no padding.
SP_INLINE bool sp_is_packed(const sp_dense *A) {
  uint64_t lengths = (uint64_t)(A->ncols | A->row_step) * A->values.type.size;
  return A->column_step == 1 && (lengths | (uintptr_t)A->values.data) % SP_PACK_BYTES == 0;
}

// Copies one value, bit for bit unless it must be cast.
SP_INLINE void sp_move_value(sp_values to, int64_t to_position, sp_values from, int64_t position) {
  if (to.type.code == from.type.code)
    sp_copy_value(to, to_position, from, position);
  else
    sp_write(to, to_position, sp_read(from, position, to.type), to.type);
}

// As sp_read and sp_write, for an array of one of the three floating types.
SP_INLINE double sp_read_real(sp_values values, int64_t position) {
  if (values.iso) position = 0;
  if (values.type.code == SP_FP32) return ((const float *)values.data)[position];
  if (values.type.code == SP_FP64) return ((const double *)values.data)[position];
  return sp_from_half(((const uint16_t *)values.data)[position]);
}

SP_INLINE void sp_write_real(sp_values values, int64_t position, double x) {
  if (values.type.code == SP_FP32)
    ((float *)values.data)[position] = (float)x;
  else if (values.type.code == SP_FP64)
    ((double *)values.data)[position] = x;
  else
    ((uint16_t *)values.data)[position] = sp_to_half(x);
}

SP_INLINE double sp_dense_real(const sp_dense *A, int64_t row, int64_t column) {
  return sp_read_real(A->values, sp_dense_at(A, row, column));
}

// FP16 is summed in FP32.
SP_INLINE sp_type sp_sum_type(sp_type stored) {
  return sp_built_in(stored.code == SP_FP64 ? SP_FP64 : SP_FP32);
}

// The epilogue of GEMM and SpMM: C = relu(alpha sum + beta old + the biases). A matrix with no
// array is left out, and `old` may be C.
typedef struct {
  sp_dense C, old, row_bias, column_bias;
  double alpha, beta;
  bool relu;
  bool leaves_empty_rows; // SpMM need not write the rows where A has no entries.
} sp_dense_epilogue;

SP_INLINE bool sp_takes_plain_sums(const sp_dense_epilogue *to) {
  return to->alpha == 1 && !to->relu && !to->old.values.data && !to->row_bias.values.data &&
         !to->column_bias.values.data;
}

SP_INLINE double sp_finished_sum(const sp_dense_epilogue *to, int64_t row, int64_t column,
                                 double sum) {
  double x = to->alpha * sum;
  if (to->old.values.data) x += to->beta * sp_dense_real(&to->old, row, column);
  if (to->row_bias.values.data) x += sp_dense_real(&to->row_bias, row, column);
  if (to->column_bias.values.data) x += sp_dense_real(&to->column_bias, row, column);
  return to->relu && x < 0 ? 0 : x;
}

SP_INLINE void sp_deliver_sum(const sp_dense_epilogue *to, int64_t row, int64_t column,
                              double sum) {
  sp_write_real(to->C.values, sp_dense_at(&to->C, row, column),
                sp_finished_sum(to, row, column, sum));
}

// The epilogue of SDDMM: each entry of the mask gets alpha dot, times the mask's value if `scaled`,
// plus beta times the mask's value. `values` may be the mask's own.
typedef struct {
  sp_matrix mask;
  sp_values values;
  double alpha, beta;
  bool scaled;
} sp_sddmm_epilogue;

SP_INLINE void sp_deliver_dot(const sp_sddmm_epilogue *to, int64_t position, double dot) {
  double x = to->alpha * dot;
  if (to->scaled) x *= sp_read_real(to->mask.values, position);
  if (to->beta != 0) x += to->beta * sp_read_real(to->mask.values, position);
  sp_write_real(to->values, position, x);
}

// SpMM cuts the entries into chunks of 2^bits, wherever the rows end, so that all cost the same. A
// row that spans chunks leaves a partial sum in each, and a second pass adds them up. Each
// chunk has two slots for partial sums: one for a row that began before it, and one for a row that
// continues after it.
SP_INLINE bool sp_is_cut(int64_t begin, int64_t end, int bits) {
  return begin >> bits != (end - 1) >> bits;
}

SP_INLINE int64_t sp_partial_slot(int64_t chunk, bool begins_row) {
  return 2 * chunk + begins_row;
}

#endif
