// GrB_mxm: chooses among SpGEMM, masked SpGEMM, vector products and the dense kernels.
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"
#include "lib/execution/gather.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "primitives/graphblas/dense_products.h"
#include "primitives/graphblas/divided_calls.h"
#include "primitives/graphblas/frontier_mxm.h"
#include "primitives/graphblas/masked.h"

static bool commutes(const sp_operator *op) {
  switch (op->code) {
  case SP_ONEB:
  case SP_PLUS:
  case SP_TIMES:
  case SP_MIN:
  case SP_MAX:
  case SP_BOR:
  case SP_BAND:
  case SP_BXOR:
  case SP_BXNOR: return true;
  default: return false;
  }
}

// Whether the product is A'A or A A', with terms that are the same on both sides of the diagonal.
static bool is_gram(sp_factor_inputs factors, const sp_semiring *semiring) {
  if (factors.A.container != factors.B.container || !commutes(&semiring->multiply)) return false;
  return factors.A.transposed != factors.B.transposed || factors.A.container->symmetric;
}

// Whether the sums do not depend on the order of their terms, as those of floats do.
static bool sums_exactly(const sp_semiring *semiring, const sp_matrix *A, const sp_matrix *B) {
  if (sp_choose_summation(semiring, A, B) == SP_SUM_COUNTED) return true;
  return commutes(&semiring->add) && !sp_is_float(semiring->add.z);
}

// Whether B is the transpose of a matrix so wide that nearly all its columns are empty.
static bool has_hollow_inside(sp_factor_inputs factors) {
  sp_container *B = factors.B.container;
  return factors.B.transposed && sp_is_hollow(B->ncols, B->storage.shape.nvals) &&
         B->storage.shape.nvals > 0 && !sp_transpose_is_free(B);
}

// Views A, and B or its transpose, with the values that the semiring of sp_without_places reads. If
// B is hypersparse, the inner indices are renumbered to those of its rows.
static sp_status view_factors(sp_operation *operation, sp_hyper *A, sp_hyper *B,
                              sp_factor_inputs factors, const sp_operator *multiply,
                              bool transposing_b) {
  factors.B.transposed ^= transposing_b;
  bool closes_gaps = !transposing_b && has_hollow_inside(factors);
  SP_TRY(sp_view_hyper(operation, A, factors.A.container, factors.A.transposed));
  SP_TRY(sp_make_factor(operation, &A->stored, multiply->x, sp_reads_x(multiply)));
  SP_TRY(sp_view_hyper(operation, B, factors.B.container, factors.B.transposed && !closes_gaps));
  // The CPU can cast as it reads, which costs less if A leads to few of B's rows.
  bool casts_later = operation->scope.space == SP_HOST && sp_reads_y(multiply) &&
                     A->stored.nvals < A->stored.ncols / SP_UNREAD_FACTOR_RATIO;
  SP_TRY(sp_make_factor(operation, &B->stored, casts_later ? sp_built_in(SP_UNUSED) : multiply->y,
                        sp_reads_y(multiply)));
  if (sp_reads_coordinate(multiply)) {
    bool first = multiply->code == SP_FIRSTI;
    sp_hyper *numbered = first ? A : B, *unread = first ? B : A;
    // A transpose has B's rows as its columns.
    SP_TRY(sp_number_hyper(operation, numbered, multiply->z,
                           !first && (transposing_b || closes_gaps)));
    unread->stored.values = (sp_values){numbered->stored.values.data, multiply->z, true};
  }
  if (transposing_b) return sp_store_all_rows(operation, B);
  if (closes_gaps) SP_TRY(sp_transpose_hyper(operation, B, true));
  return sp_is_hypersparse(B) ? sp_keep_columns(operation, &A->stored, B->rows) : SP_OK;
}

// Makes T empty, with the rows of A, which are the only ones that can get entries.
static void take_rows(sp_hyper *T, const sp_hyper *A) {
  T->rows = A->rows;
  T->stored.nrows = A->rows.count;
}

// With no mask, or a complemented one.
static sp_status multiply_outside_mask(sp_operation *operation, sp_hyper *T, bool *symmetric,
                                       sp_factor_inputs factors, const sp_semiring *semiring,
                                       sp_write_back output) {
  sp_hyper A, B;
  SP_TRY(view_factors(operation, &A, &B, factors, &semiring->multiply, false));
  take_rows(T, &A);
  *symmetric =
      !output.mask && is_gram(factors, semiring) && sums_exactly(semiring, &A.stored, &B.stored);
  if (*symmetric) sp_trace_kernel("symmetric");
  if (A.stored.nvals == 0 || B.stored.nvals == 0) return SP_OK;
  sp_matrix excluded = T->stored;
  if (output.mask) SP_TRY(sp_view_mask_entries(operation, &excluded, output, T->rows));
  sp_semiring plain = sp_without_places(semiring);
  return operation->kernels->spgemm(&operation->scope, &T->stored, &A.stored, &B.stored, &plain,
                                    &excluded);
}

static sp_status multiply_within_mask(sp_operation *operation, sp_hyper *T,
                                      sp_factor_inputs factors, const sp_semiring *semiring,
                                      sp_write_back output) {
  sp_hyper mask, A, B;
  SP_TRY(sp_view_hyper(operation, &mask, output.mask, false));
  SP_TRY(sp_view_mask_entries(operation, &mask.stored, output, mask.rows));
  if (mask.stored.nvals == 0) return SP_OK;
  bool by_dots = !sp_has_user_types_on_gpu(operation, factors, semiring) &&
                 sp_prefers_dots(operation, factors, mask.stored.nvals);
  SP_TRY(view_factors(operation, &A, &B, factors, &semiring->multiply, by_dots));
  SP_TRY(sp_take_fewer_rows(operation, &A, &mask));
  take_rows(T, &A);
  sp_masked_operands product = {
      .mask = mask.stored, .A = A.stored, .B = B.stored, .by_dots = by_dots};
  sp_semiring plain = sp_without_places(semiring);
  return sp_masked_spgemm(operation, &T->stored, &product, &plain);
}

// Whether a dot product with a full B for each admitted entry costs less than whole rows.
static bool dots_with_full_pay(int64_t admitted, sp_factor_inputs factors,
                               const sp_semiring *semiring) {
  if (semiring->add.function || semiring->multiply.function) return true;
  bool varies = sp_reads_y(&semiring->multiply) && !factors.B.container->storage.shape.values.iso;
  int64_t ncols = varies ? factors.B.ncols : 1;
  int64_t dots_per_row = sp_max(SP_DOTS_PER_NARROW_ROW, ncols / SP_DENSE_MASK_RATIO);
  return admitted < sp_min(factors.A.nrows * dots_per_row, factors.A.nrows * ncols / 2);
}

// On the CPU, with a sparse A and a full B. It first lists what the mask admits, whatever its form.
static sp_status try_dots_with_full(sp_operation *operation, bool *done, sp_matrix *T,
                                    sp_factor_inputs factors, const sp_semiring *semiring,
                                    sp_write_back output) {
  const sp_operator *multiply = &semiring->multiply;
  *done = false;
  if (!output.mask || operation->scope.space != SP_HOST || !sp_is_full(factors.B) ||
      sp_is_full(factors.A) || sp_forced_masked_strategy() || sp_forced_spgemm_strategy())
    return SP_OK;
  if (sp_reads_coordinate(multiply) || sp_can_stop_early(&semiring->add) ||
      factors.A.container->storage.shape.nvals <= T->nrows / SP_FEW_FILLED_ROWS_RATIO)
    return SP_OK;
  // A complement admits at least the positions that the mask lacks.
  int64_t lacked = T->nrows * T->ncols - output.mask->storage.shape.nvals;
  if (sp_asks(output.desc, SP_COMPLEMENT) && !dots_with_full_pay(lacked, factors, semiring))
    return SP_OK;
  sp_write_rule rule;
  sp_masked_operands product = {sp_full_matrix(T->nrows, T->ncols, T->values), .by_dots = true};
  SP_TRY(sp_new_constant(operation, &product.mask.values, sp_integer(true), sp_built_in(SP_BOOL)));
  SP_TRY(sp_view_rule(operation, &rule, output, sp_output_rows(output)));
  SP_TRY(sp_keep_entries(operation, &product.mask, &rule.target));
  *done = dots_with_full_pay(product.mask.nvals, factors, semiring);
  if (!*done) return SP_OK;
  SP_TRY(sp_compress(operation, &product.mask));
  SP_TRY(sp_view_factor(operation, &product.A, factors.A, sp_built_in(SP_UNUSED),
                        sp_reads_x(multiply)));
  SP_TRY(sp_view(operation, &product.B, factors.B.container, !factors.B.transposed));
  product.B.values.iso |= !sp_reads_y(multiply);
  return sp_masked_spgemm(operation, T, &product, semiring);
}

// Otherwise, with a full B, the CPU computes whole rows of the product in vector instructions. So a
// mask that admits much of it is best left to the write-back.
static bool postpones_mask(const sp_operation *operation, sp_factor_inputs factors,
                           const sp_semiring *semiring, sp_write_back output) {
  if (!output.mask || operation->scope.space != SP_HOST || !sp_is_full(factors.B) ||
      semiring->add.function || semiring->multiply.function || sp_forced_masked_strategy())
    return false;
  if (sp_is_full(factors.A) && sp_is_float(semiring->add.z)) return false; // It may be an SDDMM.
  int64_t cells = factors.A.nrows * factors.B.ncols;
  return sp_asks(output.desc, SP_COMPLEMENT) ||
         output.mask->storage.shape.nvals >= cells / SP_DENSE_MASK_RATIO;
}

// Whether a complemented mask is so much larger than the product that the CPU should seek the
// result's entries in it, as the write-back does, and not read it through.
static bool outweighs_product(const sp_operation *operation, sp_factor_inputs factors,
                              sp_write_back output) {
  if (!output.mask || operation->scope.space != SP_HOST || !sp_asks(output.desc, SP_COMPLEMENT))
    return false;
  const sp_matrix *A = &factors.A.container->storage.shape,
                  *B = &factors.B.container->storage.shape;
  const sp_matrix *mask = &output.mask->storage.shape;
  double products = (double)A->nvals * (double)B->nvals / (double)sp_max(factors.B.nrows, 1);
  return sp_is_dense(mask) || (double)mask->nvals > SP_NARROWING_MASK_RATIO * products;
}

static sp_status mxm(sp_operation *operation, sp_write_back output, GrB_Semiring ring,
                     GrB_Matrix left, GrB_Matrix right) {
  sp_factor_inputs factors;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_object(ring, SP_IS_Semiring, "the semiring"));
  SP_TRY(sp_include_factors(operation, &factors, left, right, output.desc));
  const sp_semiring *semiring = &ring->semiring;
  const sp_operator *multiply = &semiring->multiply;
  SP_TRY(sp_check_cast(factors.A.container->type, multiply->x, "input A"));
  SP_TRY(sp_check_cast(factors.B.container->type, multiply->y, "input B"));
  sp_include_operator(operation, multiply);
  sp_include_operator(operation, &semiring->add);

  sp_hyper T = sp_with_all_rows(sp_empty_matrix(factors.A.nrows, factors.B.ncols, multiply->z));
  bool symmetric = false, done;
  SP_TRY(sp_start_for(operation, output, T.nrows, T.stored.ncols, multiply->z));
  if (sp_admits_nothing(operation, output)) return sp_write_hyper(operation, output, T);
  SP_TRY(try_dots_with_full(operation, &done, &T.stored, factors, semiring, output));
  output.mask_applied = done;
  if (done) return sp_write_hyper(operation, output, T);
  sp_write_back early = output; // What the kernels are to heed.
  if (postpones_mask(operation, factors, semiring, output)) early.mask = NULL;
  SP_TRY(sp_try_dense_mxm(operation, &done, &T.stored, factors, semiring, &early));
  if (!done) {
    SP_TRY(sp_try_frontier_mxm(operation, &done, &T.stored, factors, semiring, early));
    if (!done && outweighs_product(operation, factors, early)) early.mask = NULL;
    early.mask_applied = early.mask != NULL;
  }
  if (!done && early.mask && !sp_asks(output.desc, SP_COMPLEMENT))
    SP_TRY(multiply_within_mask(operation, &T, factors, semiring, early));
  else if (!done)
    SP_TRY(multiply_outside_mask(operation, &T, &symmetric, factors, semiring, early));
  output.mask_applied = early.mask_applied;
  SP_TRY(sp_write_hyper(operation, output, T));
  if (symmetric) sp_note_symmetric(output);
  return SP_OK;
}

static GrB_Info run_on_whole(sp_write_back output, GrB_Semiring semiring, GrB_Matrix A,
                             GrB_Matrix B) {
  sp_operation operation = {.name = "GrB_mxm", .runs_source = true};
  return SP_RUN(&operation, output.C, mxm(&operation, output, semiring, A, B));
}

// What multiplies a divided matrix. Every rank has all of it.
typedef struct {
  GrB_Semiring semiring;
  GrB_Matrix B;
  GrB_Descriptor desc;
} right_factor;

static sp_status run_on_part(void *C, const GrB_Matrix *parts, const void *context) {
  const right_factor *by = context;
  return run_on_whole(SP_OUTPUT(Matrix, C, NULL, NULL, by->desc), by->semiring, parts[0], by->B);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                 GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  sp_write_back output = SP_OUTPUT(Matrix, C, Mask, accum, desc);
  if (!sp_is_divided(A)) return run_on_whole(output, semiring, A, B);
  right_factor by = {semiring, B, sp_asks(desc, SP_TRANSPOSE_SECOND) ? GrB_DESC_T1 : NULL};
  return sp_map_divided_rows(
      output, (sp_row_call){{A}, {sp_asks(desc, SP_TRANSPOSE_FIRST)}, run_on_part, .context = &by});
}
