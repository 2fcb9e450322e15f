// Chooses how a product of two matrices sums its terms.
#include "kernels/cuda/dense/full_factors.cuh"
#include "kernels/cuda/spgemm/quantize.cuh"
#include "kernels/cuda/spgemm/routes.cuh"
#include "kernels/runtime/strategy.h"

using namespace sprig;

// The accumulators hold only words. So they find the structure, and the sums come afterwards.
static sp_status multiply_user_types(sp_scope *scope, sp_matrix *C, const sp_matrix &A,
                                     const sp_matrix &B, const sp_semiring &semiring,
                                     Excluded excluded) {
  sp_type truth = sp_built_in(SP_BOOL);
  sp_semiring any_pair = {sp_operator_on(SP_ANY, truth), sp_operator_on(SP_ONEB, truth), {}};
  sp_matrix left = A, right = B;
  left.values.type = right.values.type = C->values.type = truth;
  SP_TRY(spgemm_counted(scope, C, left, right, any_pair, excluded));
  bool *has_terms;
  return sum_user_types(scope, &C->values, &has_terms, *C, A, B, semiring);
}

sp_status sp_cuda_spgemm(sp_scope *scope, sp_matrix *C, const sp_matrix *left,
                         const sp_matrix *right, const sp_semiring *semiring,
                         const sp_matrix *excluded) {
  Excluded places = {excluded->offsets, excluded->columns};
  sp_matrix A = *left, B = *right;
  if (B.format == SP_FULL) return spmm_over_semiring(scope, C, A, B, *semiring);
  *C = sp_empty_matrix(A.nrows, B.ncols, semiring->add.z);
  bool done = false;
  if (!places.offsets && !sp_forced_spgemm_strategy())
    SP_TRY(try_diagonal(scope, &done, C, A, B, *semiring));
  if (done) return SP_OK;
  if (sp_has_user_types(&A, &B, semiring))
    return multiply_user_types(scope, C, A, B, *semiring, places);
  sp_summation summation = sp_choose_summation(semiring, &A, &B);
  if (summation == SP_SUM_COUNTED) return spgemm_counted(scope, C, A, B, *semiring, places);
  double unit = 0;
  sp_type type = semiring->add.z;
  if (semiring->add.code == SP_PLUS && semiring->multiply.code == SP_TIMES && type.code != SP_BOOL)
    SP_TRY(quantize(scope, &unit, &A, &B, type));
  if (unit > 0) return spgemm_quantized(scope, C, A, B, unit, places);
  if (summation == SP_SUM_FP32 || summation == SP_SUM_FP64)
    return spgemm_plus_times(scope, C, A, B, summation, places);
  return spgemm_over_semiring(scope, C, A, B, *semiring, places);
}
