// Products with a diagonal matrix, which may have gaps. Each entry of the result is one term.
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/spgemm/diagonal_kernels.cuh"
#include "kernels/cuda/spgemm/routes.cuh"
#include "kernels/runtime/trace.h"

namespace sprig {
namespace {

SP_SPECIALISE(SCALE_ENTRIES, Floats, "kernels/cuda/spgemm/diagonal_kernels.cuh",
              scale_entries<Algebra>);

// Scaling visits every entry of the other factor, which a diagonal of few entries does not repay.
sp_status suits_scaling(bool *suits, sp_matrix A) {
  int64_t strays = 1;
  if (A.nrows == A.ncols && A.nvals <= A.nrows && A.nvals >= A.nrows / MOST_ROWS_PER_DIAGONAL_ENTRY)
    SP_TRY(count_if(&strays, A.nrows, [=] __device__(int64_t i) {
      int64_t length = A.offsets[i + 1] - A.offsets[i];
      return length > 1 || (length == 1 && A.columns[A.offsets[i]] != i);
    }));
  *suits = strays == 0;
  return SP_OK;
}

sp_status scale(sp_scope *scope, sp_matrix *C, Scaling job, const sp_semiring &semiring) {
  bool iso = job.scaled.values.iso && job.diagonal.values.iso;
  sp_trace_kernel("diagonal");
  SP_TRY(sp_new_values(scope, &job.results, semiring.add.z, iso ? 1 : job.scaled.nvals));
  job.results.iso = iso;
  if (job.diagonal.nvals < job.diagonal.nrows) SP_TRY(SP_NEW(scope, job.met, job.scaled.nvals));
  SP_TRY(launch(SCALE_ENTRIES(job.scaled.nvals / ENTRIES_PER_TERM), entry_grid(job.scaled),
                AnyAlgebra{product_signature(semiring)}, job));
  *C = job.scaled;
  C->values = job.results;
  if (!job.met) return SP_OK;
  sp_matrix all = *C;
  sp_filter has_factor = {};
  has_factor.verdicts = job.met;
  return sp_cuda_filter(scope, C, &all, &has_factor);
}

} // namespace

sp_status try_diagonal(sp_scope *scope, bool *done, sp_matrix *C, const sp_matrix &A,
                       const sp_matrix &B, const sp_semiring &semiring) {
  SP_TRY(suits_scaling(done, A));
  if (*done) return scale(scope, C, {B, A, true, {}, nullptr}, semiring);
  SP_TRY(suits_scaling(done, B));
  return *done ? scale(scope, C, {A, B, false, {}, nullptr}, semiring) : SP_OK;
}

} // namespace sprig
