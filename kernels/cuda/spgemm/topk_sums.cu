// Top-k SpGEMM, by the passes of topk.cuh, for the formulas that score sums.
#include "kernels/cuda/spgemm/quantize.cuh"
#include "kernels/cuda/spgemm/topk.cuh"

sp_status sprig::topk_of_sums(sp_scope *scope, sp_topk_result *C, sp_matrix A, sp_matrix B,
                              const sp_scoring &scoring) {
  bool reciprocals = scoring.rule.formula == SP_SCORE_RECIPROCALS;
  double unit = 0;
  if (!reciprocals) SP_TRY(quantize(scope, &unit, &A, &B, sp_built_in(SP_FP64)));
  if (unit > 0) return spgemm_topk(C, spgemm_of(scope, A, B, CountedQuantized{unit}), scoring);
  return spgemm_topk(C, spgemm_of(scope, A, B, FixedPoint::of(A.ncols, reciprocals)), scoring);
}
