// sprig_sddmm.
#include "lib/execution/matrix_ops.h"
#include "lib/execution/wrapped.h"
#include "primitives/graphblas/dense_products.h"
#include "sprig/spmm.h"

static sp_status view_mask(sp_operation *operation, sp_sddmm_epilogue *to, sp_container *mask,
                           sp_type sums) {
  bool read = to->scaled || to->beta != 0;
  sp_type type = read && !sp_is_float(mask->type) ? sums : sp_built_in(SP_UNUSED);
  return sp_view_factor(operation, &to->mask, (sp_input){.container = mask}, type, read);
}

// A wrapped output takes its values directly if it has the mask's own indices.
static sp_status view_mask_and_output(sp_operation *operation, sp_sddmm_epilogue *to,
                                      sp_container *C, sp_container *mask, sp_type sums) {
  bool same_indices = C == mask || sp_same_indices(&C->storage, &mask->storage);
  bool direct = same_indices && C->storage.shape.format == SP_CSR;
  // The mask's own values may be overwritten, since each is read just before.
  if (C != mask) SP_TRY(view_mask(operation, to, mask, sums));
  if (direct) SP_TRY(sp_borrow_output(operation, &to->values, C));
  return C == mask ? view_mask(operation, to, mask, sums) : SP_OK;
}

static sp_status sddmm(sp_operation *operation, GrB_Matrix output, GrB_Matrix Mask, GrB_Matrix A,
                       GrB_Matrix B, sprig_sddmm_options options) {
  sp_container *C = SP_CONTAINER(output), *mask = SP_CONTAINER(Mask);
  sp_factor_inputs factors;
  sp_type sums = sp_built_in(SP_FP32);
  sp_sddmm_epilogue to = {.alpha = options.has_alpha || options.alpha != 0 ? options.alpha : 1,
                          .beta = options.beta,
                          .scaled = options.scale_by_mask};
  SP_TRY(sp_check_reserved(options.reserved, SP_LENGTH(options.reserved)));
  SP_TRY(sp_include_real_product(operation, &factors, output, A, B, options.transpose_a,
                                 options.transpose_b));
  SP_TRY(sp_check_object(Mask, SP_IS_Matrix, "the mask"));
  SP_TRY(sp_check_shape(mask, "the mask", C->nrows, C->ncols));
  if (to.scaled || to.beta != 0) SP_TRY(sp_check_cast(mask->type, sums, "the mask"));
  SP_TRY(sp_require_real(&sums, factors.A.container, "input A"));
  SP_TRY(sp_require_real(&sums, factors.B.container, "input B"));
  SP_TRY(sp_require_real(&sums, C, "the output"));
  SP_TRY(sp_include(operation, mask));
  sp_estimate_work(
      operation, (int64_t)fmin((double)mask->storage.shape.nvals * (double)factors.A.ncols, 1e18));
  SP_TRY(sp_start(operation));

  sp_matrix result = sp_empty_matrix(C->nrows, C->ncols, C->type);
  if (mask->storage.shape.nvals == 0) return sp_commit(operation, C, &result);
  sp_dense X, Y;
  SP_TRY(sp_view_dot_factors(operation, &X, &Y, factors, sums));
  SP_TRY(view_mask_and_output(operation, &to, C, mask, sums));
  if (to.values.data) return operation->kernels->sddmm(&operation->scope, &to, &X, &Y);
  SP_TRY(sp_new_values(&operation->scope, &to.values, C->type, to.mask.nvals));
  SP_TRY(operation->kernels->sddmm(&operation->scope, &to, &X, &Y));
  result = to.mask;
  result.values = to.values;
  return sp_commit(operation, C, &result);
}

sprig_status sprig_sddmm(GrB_Matrix C, GrB_Matrix Mask, GrB_Matrix A, GrB_Matrix B,
                         const sprig_sddmm_options *options) {
  sp_operation operation = {.name = "sprig_sddmm"};
  return SP_RUN(&operation, C,
                sddmm(&operation, C, Mask, A, B, options ? *options : (sprig_sddmm_options){0}));
}
