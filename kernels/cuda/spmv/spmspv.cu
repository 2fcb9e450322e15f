// SpMSpV (push): a sparse vector times a matrix, with a thread for each product. Terms are added
// atomically to a cell for each output. If the outputs far outnumber the terms, or are too wide for
// atomics, the terms are sorted instead.
#include "kernels/cuda/spmv/semirings.cuh"
#include "kernels/cuda/spmv/spmspv_kernels.cuh"
#include "kernels/cuda/tuning.cuh"

using namespace sprig;

namespace {

#define HEADER "kernels/cuda/spmv/spmspv_kernels.cuh"
SP_SPECIALISE(PUSH_TERMS, CommonSemirings, HEADER, push_terms<Algebra>);
SP_SPECIALISE(LIST_TERMS, OnlySemirings<>, HEADER, list_terms<Algebra>);

sp_status number_products(sp_scope *scope, sp_matrix *products, sp_matrix A, sp_matrix u) {
  int64_t *offsets;
  SP_TRY(SP_NEW(scope, offsets, u.nvals + 1));
  SP_TRY(for_each(u.nvals, [=] __device__(int64_t p) {
    offsets[p] = A.offsets[u.columns[p] + 1] - A.offsets[u.columns[p]];
  }));
  products->nrows = u.nvals;
  products->offsets = offsets;
  return exclusive_scan(scope, offsets, u.nvals, &products->nvals);
}

sp_status spmspv_by_sorting(sp_scope *scope, sp_matrix *w, const AnyAlgebra &algebra,
                            Expansion all) {
  RankBitmap admitted;
  uint64_t *outputs;
  sp_tuples terms = {0, nullptr, nullptr, {}, all.spmv.semiring.add};
  SP_TRY(admitted.allocate(scope, all.products.nvals));
  SP_TRY(for_each_entry(all.products, [=] __device__(int64_t n, int64_t p) {
    admitted.set(n, sp_admits(&all.spmv, all.output(n, p)));
  }));
  SP_TRY(admitted.count(scope, &terms.count));
  if (terms.count == 0) return SP_OK;

  SP_TRY(SP_NEW(scope, outputs, terms.count));
  SP_TRY(sp_new_values(scope, &terms.values, w->values.type, terms.count));
  SP_TRY(launch(LIST_TERMS(terms.count), entry_grid(all.products), algebra, all, admitted, outputs,
                terms.values.data));
  terms.columns = outputs;
  return sp_cuda_build(scope, w, &terms);
}

// Sums in FP32 are made in double, since a busy output has very many terms, and the GPU's atomic
// addition of floats flushes tiny ones to zero.
sp_status spmspv_by_atomics(sp_scope *scope, sp_matrix *result, const AnyAlgebra &algebra,
                            Expansion all) {
  const sp_signature &signature = algebra.signature;
  result->format = SP_BITMAP;
  SP_TRY(SP_NEW_ZEROED(scope, result->present, result->ncols));
  SP_TRY(sp_new_values(scope, &result->values, signature.add.z, result->ncols + ATOMIC_PADDING));
  sp_matrix w = *result;
  sp_values wide = {};
  if (adds_singles(signature) || adds_narrow_integers(signature)) {
    SP_TRY(sp_new_values(scope, &wide, sp_built_in(adds_singles(signature) ? SP_FP64 : SP_UINT32),
                         w.ncols));
    SP_TRY(sp_cuda_fill(wide, signature.identity, w.ncols));
  } else if (!keeps_one_term(signature.add)) {
    SP_TRY(sp_cuda_fill(w.values, signature.identity, w.ncols + ATOMIC_PADDING));
  }
  SP_TRY(
      launch(PUSH_TERMS(all.products.nvals), entry_grid(all.products), algebra, all, w, wide.data));
  return count_if(&result->nvals, w.ncols, [=] __device__(int64_t j) {
    if (wide.data && w.present[j]) sp_write(w.values, j, sp_read(wide, j, wide.type), wide.type);
    return w.present[j];
  });
}

} // namespace

sp_status sp_cuda_spmspv(sp_scope *scope, sp_matrix *w, const sp_matrix *A, const sp_matrix *u,
                         const sp_spmv_op *spmv) {
  Expansion all = {{}, *A, *u, *spmv};
  AnyAlgebra algebra;
  *w = sp_empty_matrix(1, A->ncols, spmv->semiring.add.z);
  SP_TRY(number_products(scope, &all.products, *A, *u));
  if (spmv->most_products > 0 && all.products.nvals > spmv->most_products) w->nvals = SP_DECLINED;
  if (all.products.nvals == 0 || w->nvals == SP_DECLINED) return SP_OK;
  SP_TRY(prepare_operands(scope, &algebra, &all.A.values, &all.u.values, *spmv));
  int64_t cell_bytes = A->ncols * (w->values.type.size + sizeof(bool));
  bool few = cell_bytes > CELL_BYTES_PER_SORT + CELL_BYTES_PER_SORTED_PRODUCT * all.products.nvals;
  return few || !has_atomics(w->values.type) ? spmspv_by_sorting(scope, w, algebra, all)
                                             : spmspv_by_atomics(scope, w, algebra, all);
}
