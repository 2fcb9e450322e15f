// Top-k SpGEMM, by the passes of topk.cuh, for the formulas that count terms.
#include "kernels/cuda/spgemm/topk.cuh"

sp_status sp_cuda_spgemm_topk(sp_scope *scope, sp_topk_result *C, const sp_matrix *A,
                              const sp_matrix *B, const sp_scoring *scoring) {
  using namespace sprig;
  C->scores = sp_empty_matrix(A->nrows, B->ncols, sp_built_in(SP_FP64));
  C->shared = {nullptr, sp_built_in(SP_INT32), false};
  if (sp_scores_sums(&scoring->rule)) return topk_of_sums(scope, C, *A, *B, *scoring);
  return spgemm_topk(C, spgemm_of(scope, *A, *B, Counted()), *scoring);
}
