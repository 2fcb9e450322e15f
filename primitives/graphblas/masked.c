#include "primitives/graphblas/masked.h"

#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"

sp_status sp_view_mask_entries(sp_operation *operation, sp_matrix *entries, sp_write_back output,
                               sp_indices rows) {
  SP_TRY(sp_view_rows(operation, entries, output.mask, rows));
  if (!sp_asks(output.desc, SP_STRUCTURE)) SP_TRY(sp_keep_true_entries(operation, entries));
  return sp_compress(operation, entries);
}

// The cost of intersecting with so many rows of B, or of its transpose, taking all rows as equally
// long. The few that are far longer cost little more, since the kernels search those by bisection.
static double cost_of_meetings(double meetings, sp_container *B, bool transposed) {
  double entries = (double)B->storage.shape.nvals;
  double mean_row = entries / (double)sp_max(transposed ? B->ncols : B->nrows, 1);
  return meetings * (SP_COST_OF_FINDING_A_ROW + mean_row) +
         (transposed && !sp_transpose_is_free(B) ? SP_COST_OF_TRANSPOSING_AN_ENTRY * entries : 0);
}

bool sp_prefers_dots(const sp_operation *operation, sp_factor_inputs factors,
                     int64_t mask_entries) {
  sp_masked_strategy forced = sp_forced_masked_strategy();
  if (forced != SP_MASKED_AUTO) return forced == SP_MASKED_DOTS;
  sp_input A = factors.A, B = factors.B;
  // Dot products need a row of B' for each column.
  if (sp_lists_rows(operation, B.ncols, B.container->storage.shape.nvals)) return false;
  // Rows of A that the mask leaves empty are not walked.
  double share_of_a = fmin((double)mask_entries / (double)sp_max(A.nrows, 1), 1);
  double walked_of_a = share_of_a * (double)A.container->storage.shape.nvals;
  double by_dots = cost_of_meetings((double)mask_entries, B.container, !B.transposed);
  double by_rows = cost_of_meetings(walked_of_a, B.container, B.transposed);
  // Means hide the hubs, which cost a GPU far less in dot products.
  return operation->scope.space == SP_DEVICE ? by_dots <= by_rows : by_dots < by_rows;
}

// If so, it also records the method in the trace.
static bool may_have_terms(const sp_masked_operands *product) {
  if (product->mask.nvals == 0 || product->A.nvals == 0 || product->B.nvals == 0) return false;
  sp_trace_kernel(product->by_dots ? "masked-dots" : "masked-rows");
  return true;
}

sp_status sp_masked_spgemm(sp_operation *operation, sp_matrix *T, const sp_masked_operands *product,
                           const sp_semiring *semiring) {
  if (!may_have_terms(product)) return SP_OK;
  bool *has_terms;
  *T = product->mask;
  SP_TRY(operation->kernels->spgemm_masked(&operation->scope, &T->values, &has_terms, product,
                                           semiring));
  return sp_keep_entries(operation, T, &(sp_filter){.verdicts = has_terms});
}

static sp_status count_terms(sp_operation *operation, uint64_t *terms, GrB_Matrix Mask,
                             GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  sp_factor_inputs factors;
  sp_input mask;
  SP_TRY(sp_include_factors(operation, &factors, A, B, desc));
  SP_TRY(sp_check_input(&mask, Mask, SP_IS_Matrix, NULL, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_input_shape(mask, "the mask", factors.A.nrows, factors.B.ncols));
  SP_TRY(sp_include(operation, mask.container));
  SP_TRY(sp_start(operation));

  sp_masked_operands product;
  sp_type unread = sp_built_in(SP_UNUSED);
  SP_TRY(sp_view_factor(operation, &product.mask, mask, unread, false));
  product.by_dots = sp_prefers_dots(operation, factors, product.mask.nvals);
  factors.B.transposed ^= product.by_dots;
  SP_TRY(sp_view_factor(operation, &product.A, factors.A, unread, false));
  SP_TRY(sp_view_factor(operation, &product.B, factors.B, unread, false));
  if (may_have_terms(&product))
    return operation->kernels->count_masked(&operation->scope, terms, &product);
  *terms = 0;
  return SP_OK;
}

sp_status sp_count_masked_terms(uint64_t *terms, GrB_Matrix Mask, GrB_Matrix A, GrB_Matrix B,
                                GrB_Descriptor desc) {
  sp_operation operation = {.name = "masked count"};
  return SP_RUN(&operation, NULL, count_terms(&operation, terms, Mask, A, B, desc));
}
