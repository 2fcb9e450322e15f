// The cases of GrB_mxm that are SpMM, SDDMM or a dense product, since they have a full factor. Sums
// of FP32 or FP64 products have all three, and other semirings SpMM, and on the GPU SDDMM.
#include "kernels/runtime/strategy.h"
#include "lib/execution/matrix_ops.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "primitives/graphblas/dense_products.h"
#include "primitives/graphblas/masked.h"

// Without an accumulator, the kernel can round its sums straight to the output's type.
static sp_type type_of_result(sp_write_back output, sp_type sums) {
  return !output.accum && sp_is_float(output.C->type) ? output.C->type : sums;
}

static sp_status run_sddmm(sp_operation *operation, sp_matrix *T, sp_factor_inputs factors,
                           sp_write_back output) {
  sp_type sums = T->values.type;
  sp_sddmm_epilogue to = {.alpha = 1};
  sp_dense X, Y;
  SP_TRY(sp_view_mask_entries(operation, &to.mask, output, sp_output_rows(output)));
  if (to.mask.nvals == 0) return SP_OK;
  SP_TRY(sp_view_dot_factors(operation, &X, &Y, factors, sums));
  SP_TRY(sp_new_values(&operation->scope, &to.values, type_of_result(output, sums), to.mask.nvals));
  *T = to.mask;
  T->values = to.values;
  return operation->kernels->sddmm(&operation->scope, &to, &X, &Y);
}

// Whether enough rows have entries for a dense result to be worth its memory.
static bool are_many(int64_t filled, int64_t nrows) {
  return filled >= nrows / SP_FEW_FILLED_ROWS_RATIO;
}

// A is a view of the factor. The count is kept, since on a GPU it takes a wait.
static sp_status count_filled_rows(sp_operation *operation, int64_t *filled, sp_input factor,
                                   const sp_matrix *A) {
  _Atomic int64_t *known = &factor.container->filled[factor.transposed];
  *filled = *known;
  if (*filled > 0) return SP_OK;
  SP_TRY(operation->kernels->count_filled_rows(filled, A));
  if (factor.container->ownership != SP_WRAPPED) *known = *filled;
  return SP_OK;
}

// Unlike sprig_spmm's, the result has no entries where A has an empty row.
static sp_status drop_empty_rows(sp_operation *operation, sp_matrix *T, const sp_matrix *A,
                                 int64_t filled) {
  if (filled == T->nrows) return SP_OK;
  T->format = SP_BITMAP;
  T->nvals = filled * T->ncols;
  SP_TRY(SP_NEW(&operation->scope, T->present, T->nrows * T->ncols));
  return operation->kernels->mark_filled_rows(T->present, T->ncols, A);
}

// B is full.
static sp_status multiply(sp_operation *operation, bool *done, sp_matrix *T,
                          sp_factor_inputs factors, bool reads_a, sp_write_back output) {
  sp_type sums = T->values.type;
  sp_dense_product product;
  int64_t nrows = factors.A.nrows, ncols = factors.B.ncols, filled = nrows;
  if (!are_many(factors.A.container->storage.shape.nvals, nrows)) return SP_OK;
  SP_TRY(sp_view_dense_product(operation, &product, factors, sums, reads_a));
  if (!sp_is_full(factors.A))
    SP_TRY(count_filled_rows(operation, &filled, factors.A, &product.sparse));
  *done = are_many(filled, nrows);
  if (!*done) return SP_OK;

  sp_dense_epilogue to = {.alpha = 1, .leaves_empty_rows = true};
  SP_TRY(sp_new_dense(operation, &to.C, nrows, ncols, type_of_result(output, sums)));
  SP_TRY(sp_multiply_dense(operation, &to, &product));
  *T = sp_full_matrix(nrows, ncols, to.C.values);
  return drop_empty_rows(operation, T, &product.sparse, filled);
}

// B is full.
static sp_status spmm_over_semiring(sp_operation *operation, bool *done, sp_matrix *T,
                                    sp_factor_inputs factors, const sp_semiring *semiring) {
  const sp_operator *term = &semiring->multiply;
  sp_matrix A, B, none = *T;
  int64_t filled;
  if (!are_many(factors.A.container->storage.shape.nvals, T->nrows)) return SP_OK;
  SP_TRY(sp_view_factor(operation, &A, factors.A, term->x, sp_reads_x(term)));
  SP_TRY(count_filled_rows(operation, &filled, factors.A, &A));
  *done = are_many(filled, T->nrows);
  if (!*done) return SP_OK;
  SP_TRY(sp_view(operation, &B, factors.B.container, factors.B.transposed));
  SP_TRY(operation->kernels->spgemm(&operation->scope, T, &A, &B, semiring, &none));
  return drop_empty_rows(operation, T, &A, filled);
}

// Both factors are full.
static sp_status sddmm_over_semiring(sp_operation *operation, sp_matrix *T,
                                     sp_factor_inputs factors, const sp_semiring *semiring,
                                     sp_write_back output) {
  sp_masked_operands product = {.by_dots = true};
  SP_TRY(sp_view_mask_entries(operation, &product.mask, output, sp_output_rows(output)));
  if (product.mask.nvals == 0) return SP_OK;
  SP_TRY(sp_view(operation, &product.A, factors.A.container, factors.A.transposed));
  SP_TRY(sp_view(operation, &product.B, factors.B.container, !factors.B.transposed));
  *T = product.mask;
  return operation->kernels->spgemm_masked(&operation->scope, &T->values, NULL, &product, semiring);
}

static bool keeps_to_mask(sp_write_back output) {
  return output.mask && !sp_asks(output.desc, SP_COMPLEMENT);
}

static bool has_one_value(sp_input factor, bool read) {
  return !read || factor.container->storage.shape.values.iso;
}

// Whether the terms may be counts or small integers, which SpGEMM sums on the tensor cores.
static bool may_suit_dense_block(sp_factor_inputs factors, const sp_semiring *semiring) {
  const sp_operator *term = &semiring->multiply;
  return (semiring->add.code == SP_PLUS && term->code == SP_TIMES) ||
         (has_one_value(factors.A, sp_reads_x(term)) && has_one_value(factors.B, sp_reads_y(term)));
}

static sp_status try_any_semiring(sp_operation *operation, bool *done, sp_matrix *T,
                                  sp_factor_inputs factors, const sp_semiring *semiring,
                                  sp_write_back *output) {
  sp_opcode add = semiring->add.code;
  if (!sp_is_full(factors.B) || sp_reads_coordinate(&semiring->multiply)) return SP_OK;
  if (!keeps_to_mask(*output)) {
    if (sp_is_full(factors.A) && may_suit_dense_block(factors, semiring)) return SP_OK;
    return spmm_over_semiring(operation, done, T, factors, semiring);
  }
  if (operation->scope.space != SP_DEVICE) return SP_OK;
  bool has_identity = add != SP_ANY && add != SP_FIRST && add != SP_SECOND;
  *done = output->mask_applied = has_identity && sp_is_full(factors.A);
  return *done ? sddmm_over_semiring(operation, T, factors, semiring, *output) : SP_OK;
}

static sp_status try_floats(sp_operation *operation, bool *done, sp_matrix *T,
                            sp_factor_inputs factors, const sp_semiring *semiring,
                            sp_write_back *output) {
  sp_input A = factors.A, B = factors.B;
  sp_opcode term = semiring->multiply.code;
  bool times = term == SP_TIMES;
  if (semiring->add.code != SP_PLUS || !sp_is_float(semiring->add.z)) return SP_OK;
  if (keeps_to_mask(*output)) {
    *done = output->mask_applied = times && sp_is_full(A) && sp_is_full(B);
    return *done ? run_sddmm(operation, T, factors, *output) : SP_OK;
  }
  // If B's columns are all alike, the CPU's SpMM over any semiring computes only one.
  if (operation->scope.space == SP_HOST && sp_is_full(B) && !sp_is_full(A) &&
      has_one_value(B, true))
    return SP_OK;
  if (sp_is_full(B) && (times || term == SP_SECOND))
    return multiply(operation, done, T, factors, times, *output);
  if (!sp_is_full(A) || !(times || term == SP_FIRST)) return SP_OK;
  if (A.nrows < SP_ROWS_WORTH_TRANSPOSING && !B.transposed && !sp_transpose_is_free(B.container))
    return SP_OK;
  // A B = (B' A')', and a dense matrix is transposed by renaming its dimensions.
  SP_TRY(multiply(operation, done, T, (sp_factor_inputs){sp_transposed(B), sp_transposed(A)}, times,
                  *output));
  return *done ? sp_transpose(operation, T) : SP_OK;
}

sp_status sp_try_dense_mxm(sp_operation *operation, bool *done, sp_matrix *T,
                           sp_factor_inputs factors, const sp_semiring *semiring,
                           sp_write_back *output) {
  *done = false;
  if (sp_forced_spgemm_strategy() || sp_forced_masked_strategy()) return SP_OK;
  if (factors.A.container->storage.shape.nvals == 0) return SP_OK;
  if (factors.B.container->storage.shape.nvals == 0) return SP_OK;
  if (sp_has_user_types_on_gpu(operation, factors, semiring)) return SP_OK;
  SP_TRY(try_floats(operation, done, T, factors, semiring, output));
  return *done ? SP_OK : try_any_semiring(operation, done, T, factors, semiring, output);
}
