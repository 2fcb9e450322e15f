// Masked SpGEMM. Each term that intersect.cuh finds is added atomically to a cell for its entry of
// the mask, or only counted.
#include "kernels/cuda/dense/full_factors.cuh"
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/spgemm/intersect.cuh"
#include "kernels/cuda/spgemm/routes.cuh"

using namespace sprig;

namespace {

#define HEADER "kernels/cuda/spgemm/intersect_kernels.cuh"
SP_SPECIALISE(SUM_HUBS, Floats, HEADER, intersect_hubs<SumEach<Algebra>>);
SP_SPECIALISE(SUM_LONG_ROWS, Floats, HEADER, intersect_long_rows<SumEach<Algebra>>);
SP_SPECIALISE(SUM_SHORT_ROWS, Floats, HEADER, intersect_short_rows<SumEach<Algebra>>);

sp_status count_each(sp_scope *scope, sp_values sums, bool *has_terms,
                     const sp_masked_operands &spgemm, sp_operator multiply) {
  uint32_t *counts;
  sp_values A = spgemm.A.values, B = spgemm.B.values;
  SP_TRY(SP_NEW_ZEROED(scope, counts, spgemm.mask.nvals));
  SP_TRY(for_each_term(scope, spgemm, CountEach{counts, 0}));
  SP_TRY(for_each(spgemm.mask.nvals, [=] __device__(int64_t p) {
    has_terms[p] = counts[p] > 0;
    if (sums.iso ? p > 0 : counts[p] == 0) return;
    sp_value term = sp_only_term(&multiply, A, B);
    sp_write(sums, p, sums.iso ? term : sp_times_count(term, counts[p], sums.type), sums.type);
  }));
  sp_scope_drop(scope, counts);
  return SP_OK;
}

// Sums in FP32 are made in double, since the GPU's atomic addition of floats flushes tiny ones to
// zero.
sp_status sum_each(sp_scope *scope, sp_values *sums, bool **has_terms,
                   const sp_masked_operands &spgemm, const sp_signature &signature) {
  int64_t count = spgemm.mask.nvals, padded = count + ATOMIC_PADDING;
  bool singles = adds_singles(signature);
  sp_values cells;
  SP_TRY(SP_NEW_ZEROED(scope, *has_terms, count));
  SP_TRY(sp_new_values(scope, &cells, singles ? sp_built_in(SP_FP64) : signature.result, padded));
  SP_TRY(sp_cuda_fill(cells, signature.identity, padded));
  SumEach<AnyAlgebra> epilogue = {{signature}, spgemm.A.values, spgemm.B.values,
                                  cells.data,  *has_terms,      {}};
  // The products that it looks at, if all rows of B were equally long.
  int64_t work = sp_walked_matrix(&spgemm)->nvals * sp_divide_up(spgemm.B.nvals, spgemm.B.nrows);
  SP_TRY(for_each_term(scope, spgemm, epilogue, SUM_SHORT_ROWS(work), SUM_LONG_ROWS(work),
                       SUM_HUBS(work, most_bitmap_bytes())));
  *sums = cells;
  if (!singles) return SP_OK;
  SP_TRY(sp_new_values(scope, sums, signature.result, count));
  SP_TRY(sp_cuda_cast(*sums, cells, count));
  sp_scope_drop(scope, cells.data);
  return SP_OK;
}

} // namespace

sp_status sp_cuda_spgemm_masked(sp_scope *scope, sp_values *sums, bool **has_terms,
                                const sp_masked_operands *spgemm, const sp_semiring *semiring) {
  if (spgemm->A.format == SP_FULL)
    return sddmm_over_semiring(scope, sums, spgemm->mask, spgemm->A, spgemm->B, *semiring);
  if (sp_has_user_types(&spgemm->A, &spgemm->B, semiring))
    return sum_user_types(scope, sums, has_terms, spgemm->mask, spgemm->A, spgemm->B, *semiring);
  if (sp_choose_summation(semiring, &spgemm->A, &spgemm->B) != SP_SUM_COUNTED)
    return sum_each(scope, sums, has_terms, *spgemm, product_signature(*semiring));
  SP_TRY(sp_new_masked_sums(scope, sums, has_terms, spgemm, semiring));
  return count_each(scope, *sums, *has_terms, *spgemm, semiring->multiply);
}

sp_status sp_cuda_count_masked(sp_scope *scope, uint64_t *terms, const sp_masked_operands *spgemm) {
  Counter *total;
  SP_TRY(SP_NEW_ZEROED(scope, total, 1));
  SP_TRY(for_each_term(scope, *spgemm, CountAll{total, 0}));
  return sp_scope_read(scope, terms, total, sizeof *total);
}
