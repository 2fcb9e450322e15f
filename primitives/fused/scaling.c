#include "primitives/fused/scaling.h"

#include <math.h>

#include "lib/objects/algebra.h"

sp_status sp_check_weights(sp_weight_range *range, GrB_Matrix A) {
  SP_TRY(GrB_reduce(&range->least, NULL, GrB_MIN_MONOID_FP64, A, NULL));
  if (range->least < 0)
    return SP_FAIL(GrB_INVALID_VALUE, "an edge has the negative weight %g", range->least);
  // MIN passes over NaN, and PLUS does not.
  SP_TRY(GrB_reduce(&range->sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
  return isnan(range->sum) ? SP_FAIL(GrB_INVALID_VALUE, "an edge's weight is NaN") : GrB_SUCCESS;
}

static sp_status divide(GrB_Matrix C, GrB_Matrix A, GrB_Vector divisors, bool rows) {
  GrB_Matrix diagonal;
  SP_TRY(GrB_Matrix_diag(&diagonal, divisors, 0));
  GrB_Info status = GrB_apply(diagonal, NULL, NULL, GrB_MINV_FP64, diagonal, NULL);
  if (status == GrB_SUCCESS)
    status = GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, rows ? diagonal : A,
                     rows ? A : diagonal, NULL);
  GrB_free(&diagonal);
  return status;
}

sp_status sp_scale_rows_down(GrB_Matrix C, GrB_Matrix A, GrB_Vector divisors) {
  return divide(C, A, divisors, true);
}

sp_status sp_scale_columns_down(GrB_Matrix C, GrB_Matrix A, GrB_Vector divisors) {
  return divide(C, A, divisors, false);
}

GrB_UnaryOp sp_binade_operator(void) {
  static struct GrB_UnaryOp_opaque binade = {
      SP_PREDEFINED(UnaryOp, "binade"),
      {SP_BINADE, {SP_FP64, 8}, {SP_FP64, 8}, {SP_UNUSED, 0}, NULL, NULL}};
  return &binade;
}
