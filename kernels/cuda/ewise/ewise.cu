// Element-wise operations whose result's structure is known beforehand, as when it is dense. A
// thread for each position looks its operands up, so nothing is merged.
#include "kernels/cuda/ewise/pinned.cuh"

using namespace sprig;

namespace {

SP_SPECIALISE_PINNED(EWISE, each_position<Algebra, EwiseAt>);

template <int TYPE>
using Assigning = Compiled<NoMonoid, Operator<SP_SECOND, TYPE, SP_UNUSED>, TYPE, TYPE, TYPE>;
using CommonUpdates =
    Pinned<Assigning<SP_BOOL>, Assigning<SP_INT32>, Assigning<SP_INT64>, Assigning<SP_FP32>,
           Assigning<SP_FP64>, ElementWise<SP_PLUS, SP_FP32>, ElementWise<SP_PLUS, SP_FP64>>;
SP_SPECIALISE(UPDATE, CommonUpdates, "kernels/cuda/ewise/pinned_kernels.cuh",
              each_position<Algebra, UpdateAt>);

// Runs a job at each position, and adds its results to a bitmap's nvals. In other formats nvals
// cannot change, so the host does not wait for the sum.
template <class Kernel, class Job>
sp_status change_entries(sp_matrix *C, Kernel kernel, const AnyAlgebra &algebra, int64_t count,
                         Job job) {
  if (!C->present) return for_each_position(kernel, algebra, count, job);
  int64_t gained;
  SP_TRY(count_positions(&gained, kernel, algebra, count, job));
  C->nvals += gained;
  return SP_OK;
}

} // namespace

sp_status sp_cuda_ewise(sp_matrix *C, const sp_matrix *A, const sp_matrix *B,
                        const sp_ewise_op *ewise) {
  bool needs_coordinates =
      sp_reads_coordinate(&ewise->op) || !sp_aligned(A, C) || !sp_aligned(B, C);
  int64_t count = sp_positions(C);
  if (!needs_coordinates && !C->present && !A->present && !B->present && !C->values.iso)
    return combine_aligned(C->values, A->values, B->values, count, ewise->op);
  EwiseAt job = {*C, *A, *B, *ewise, needs_coordinates};
  if (C->format == SP_BITMAP) C->nvals = 0;
  return change_entries(C, EWISE(entrywise_work(count)),
                        algebra_of(ewise->op, C->values, A->values, B->values), count, job);
}

sp_status sp_cuda_update(sp_matrix *C, const sp_matrix *T, const sp_update *update) {
  const sp_filter *target = &update->target;
  bool takes_all = target->complemented && target->mask.nvals == 0 && !target->region.limited;
  if (takes_all && C->format == SP_FULL && T->format == SP_FULL && sp_aligned(T, C) &&
      !sp_reads_coordinate(&update->ewise.op))
    return combine_aligned(C->values, C->values, T->values, C->nvals, update->ewise.op);
  int64_t count = sp_positions(&update->visited);
  return change_entries(C, UPDATE(entrywise_work(count)),
                        algebra_of(update->ewise.op, C->values, C->values, T->values), count,
                        UpdateAt{*C, *T, *update});
}
