// SpMV (pull): a matrix times a dense vector. In general it is a fold of each row's terms. A matrix
// that keeps being multiplied gets a plan instead: first runs.cuh's, and later perhaps
// panels.cuh's.
#include "kernels/cuda/reduce/fold.cuh"
#include "kernels/cuda/spmv/panels.cuh"
#include "kernels/cuda/spmv/rows_kernels.cuh"
#include "kernels/cuda/spmv/runs.cuh"
#include "kernels/cuda/spmv/semirings.cuh"
#include "kernels/cuda/structure/rows.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

#define HEADER "kernels/cuda/spmv/rows_kernels.cuh"
SP_SPECIALISE(FOLD_CHUNKS, SummingSemirings, HEADER, fold_chunks<RowSpmv<Algebra>>);
SP_SPECIALISE(FOLD_ROWS, SummingSemirings, HEADER, fold_each_row<RowSpmv<Algebra>>);
SP_SPECIALISE(FOLD_LISTED_ROWS, LinearSemirings, HEADER, fold_listed_rows<Algebra>);
SP_SPECIALISE(SEARCH_ROWS, SearchingSemirings, HEADER, search_rows<Algebra>);

using Product = RowSpmv<AnyAlgebra>;

// Sets w's number of entries, unless it leaves some rows, which it then makes the `only` ones.
sp_status search(sp_scope *scope, sp_matrix *w, Product *product) {
  bool *unfinished;
  int64_t count;
  sp_trace_kernel("early exit");
  SP_TRY(SP_NEW(scope, unfinished, w->ncols));
  SP_TRY(sum_by_block(&count, w->ncols, [&](Grid grid, int64_t *by_block) {
    return launch(SEARCH_ROWS(product->A.nvals / SEARCH_SAVING), grid, *product, unfinished,
                  by_block);
  }));
  w->nvals = count % UNFINISHED_ROW;
  if (count >= UNFINISHED_ROW) product->only = unfinished;
  return SP_OK;
}

sp_status sum_listed_rows(const sp_matrix &w, Product product) {
  const sp_matrix &A = product.A;
  int64_t rows = sp_spmv_outputs(&product.spmv, &A);
  product.w = w;
  product.w.ncols = rows;
  if (product.spmv.amends) product.w.present = nullptr; // They may be the plan's.
  return launch(FOLD_LISTED_ROWS(A.nvals / A.nrows * rows), {sp_divide_up(rows * WARP, BLOCK)},
                product);
}

sp_status spmv_by_rows(sp_scope *scope, sp_matrix *w, Product product) {
  const sp_matrix &A = product.A;
  SP_TRY(sp_new_bitmap(scope, w, sp_spmv_outputs(&product.spmv, &A), product.spmv.semiring.add.z));
  product.w = *w;
  int64_t work = A.nvals;
  if (product.spmv.listed) {
    SP_TRY(sum_listed_rows(*w, product));
  } else {
    if (sp_can_stop_early(&product.spmv.semiring.add)) {
      SP_TRY(search(scope, w, &product));
      if (!product.only) return SP_OK;
      work /= SEARCH_SAVING;
    }
    SP_TRY(fold_rows(scope, A, product, FOLD_CHUNKS(work), FOLD_ROWS(work)));
  }
  return count_if(&w->nvals, w->ncols, IsPresent{w->present});
}

// Panels start their sums from an identity, and read the vector where it lies.
bool suits_panels(const Product &product) {
  const sp_operator &add = product.algebra.signature.add;
  return (SP_HAS_NEUTRAL(add.code) || add.function) && !sp_is_user(add.z) &&
         product.u.format == SP_FULL &&
         (!product.u.values.iso || product.algebra.signature.right.code == SP_UNUSED);
}

bool panels_are_due(const sp_spmv_plan &plan, const Product &product) {
  const sp_matrix &A = product.A;
  if (plan.stage != SP_PLAN_FIRST || !suits_panels(product) ||
      (plan.values_may_change && is_weighted(product.algebra, A)))
    return false;
  if (sp_forced_spmv_strategy() == SP_SPMV_PANELS) return true;
  int64_t hot_columns = shared_bytes_beside_cache() / product.algebra.signature.add.z.size;
  return plan.ranked ? plan.products >= PRODUCTS_BEFORE_HOT_PANELS &&
                           plan.ranked_count > LEAST_COLUMNS_PER_HOT_COLUMN * hot_columns
                     : plan.products >= PRODUCTS_BEFORE_PANELS && A.ncols > hot_columns;
}

// One launch, since the plan knows which rows have entries and that none needs chunks.
sp_status spmv_of_light_rows(const sp_matrix &w, Product product) {
  const sp_matrix &A = product.A;
  int lanes = lanes_for(A.nvals / A.nrows);
  product.w = w;
  product.w.present = nullptr;
  return launch(FOLD_ROWS(A.nvals), {sp_divide_up(A.nrows * lanes, BLOCK)}, product, nullptr, A,
                lanes);
}

sp_status improve_plan(sp_scope *scope, sp_spmv_plan *plan, const Product &product) {
  if (plan->stage == SP_PLAN_NONE && plan->products >= PRODUCTS_BEFORE_RUNS &&
      sp_device_can_spare(bytes_to_make_runs(product.A))) {
    SP_TRY(make_runs(scope, plan, product.A));
    if (product.A.nvals <= MOST_LIGHT_ENTRIES && sp_forced_spmv_strategy() == SP_SPMV_AUTO) {
      int64_t longest;
      SP_TRY(find_longest_row(&longest, product.A));
      plan->is_light = longest <= LONGEST_LIGHT_ROW;
    }
    plan->stage = SP_PLAN_FIRST;
  }
  if (!panels_are_due(*plan, product)) return SP_OK;
  plan->stage = SP_PLAN_FINAL;
  return make_panels(scope, &plan->panels, product.algebra, product.A);
}

bool panels_serve(const sp_spmv_panels &panels, const Product &product) {
  return panels.count > 0 && suits_panels(product) &&
         panels.sum_bytes == product.algebra.signature.add.z.size &&
         (panels.weights || !is_weighted(product.algebra, product.A));
}

// A plan computes every row, so the mask comes afterwards. `filled` may be w's own flags, or NULL.
sp_status keep_admitted(sp_matrix *w, const bool *filled, sp_spmv_op spmv) {
  bool *present = w->present;
  return count_if(&w->nvals, w->ncols, [=] __device__(int64_t i) {
    return present[i] = (!filled || filled[i]) && sp_admits(&spmv, i);
  });
}

sp_status spmv_by_plan(sp_scope *scope, sp_matrix *w, const Product &product,
                       const sp_spmv_plan &plan) {
  const sp_matrix &A = product.A, &u = product.u;
  bool own_flags = u.present || product.spmv.masked, done = true;
  *w = sp_empty_matrix(1, A.nrows, product.spmv.semiring.add.z);
  w->present = plan.present;
  w->nvals = plan.filled_count;
  if (own_flags) SP_TRY(SP_NEW_ZEROED(scope, w->present, A.nrows));
  w->format = w->present ? SP_BITMAP : SP_FULL;
  SP_TRY(sp_new_values(scope, &w->values, w->values.type, A.nrows));
  if (plan.is_light && !own_flags)
    SP_TRY(spmv_of_light_rows(*w, product));
  else if (panels_serve(plan.panels, product))
    SP_TRY(spmv_by_panels(scope, product.algebra, w->values.data, A, u.values.data, plan.panels));
  else
    SP_TRY(spmv_by_runs(scope, &done, product.algebra, *w, A, u, plan));
  if (!done) return spmv_by_rows(scope, w, product);
  sp_trace_kernel("planned");
  return own_flags ? keep_admitted(w, u.present ? w->present : plan.present, product.spmv) : SP_OK;
}

} // namespace

sp_status sp_cuda_spmv(sp_scope *scope, sp_matrix *w, const sp_matrix *A, const sp_matrix *u,
                       const sp_spmv_op *spmv, sp_spmv_plan *plan) {
  Product product = {{}, {}, *A, *u, *spmv, nullptr};
  SP_TRY(prepare_operands(scope, &product.algebra, &product.A.values, &product.u.values, *spmv));
  if (spmv->amends) return sum_listed_rows(*w, product);
  if (plan) SP_TRY(improve_plan(scope, plan, product));
  return plan && plan->stage != SP_PLAN_NONE ? spmv_by_plan(scope, w, product, *plan)
                                             : spmv_by_rows(scope, w, product);
}
