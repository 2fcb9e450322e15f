#include "primitives/graphblas/spmv_plans.h"

#include "kernels/runtime/lock.h"
#include "kernels/runtime/strategy.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"

// The addresses of a plan's pointers, in the order of the cache's buffers.
#define ARRAYS_OF(plan)                                                                            \
  {                                                                                                \
    &(plan)->codes, &(plan)->first_rows, &(plan)->filled, &(plan)->present, &(plan)->ranked,       \
        &(plan)->panels.starts, &(plan)->panels.columns, &(plan)->panels.slots,                    \
        &(plan)->panels.weights, &(plan)->panels.subrows_before                                    \
  }

static sp_status view_plan(sp_scope *scope, sp_spmv_plan *plan, const sp_cached_plan *cached) {
  void *pointers[SP_PLAN_BUFFERS] = ARRAYS_OF(plan);
  *plan = cached->plan;
  for (int b = 0; b < SP_PLAN_BUFFERS; b++)
    if (cached->buffers[b]) SP_TRY(sp_scope_hold(scope, pointers[b], cached->buffers[b]));
  return SP_OK;
}

static void keep_plan(sp_cached_plan *cached, const sp_scope *scope, sp_spmv_plan *plan) {
  void *pointers[SP_PLAN_BUFFERS] = ARRAYS_OF(plan);
  plan->products = cached->plan.products;
  cached->plan = *plan;
  for (int b = 0; b < SP_PLAN_BUFFERS; b++) {
    void *array;
    memcpy(&array, pointers[b], sizeof array);
    sp_buffer_release(cached->buffers[b]);
    cached->buffers[b] = array ? sp_buffer_retain(sp_scope_buffer(scope, array)) : NULL;
  }
}

// A plan computes every row in full, and does not know which row or column a term is in.
static bool suits_plan(const sp_matrix *A, const sp_matrix *u, const sp_spmv_op *product,
                       bool has_hubs) {
  if (product->listed || sp_reads_coordinate(&product->semiring.multiply) ||
      sp_can_stop_early(&product->semiring.add))
    return false;
  if ((u->format == SP_FULL && !product->masked) || sp_forced_spmv_strategy() != SP_SPMV_AUTO)
    return true;
  int64_t listed = product->mask.mask.nvals;
  int64_t admitted = product->mask.complemented ? A->nrows - listed : listed;
  // Where there are hubs, a few rows may hold most entries.
  return A->nvals >= SP_ENTRIES_WORTH_PLANNING_WITH_GAPS &&
         (!product->masked || has_hubs || admitted >= A->nrows / SP_PLANNED_MASK_RATIO);
}

static bool has_hot_columns(sp_container *matrix, const sp_cached_plan *cached) {
  sp_lock(&matrix->lock);
  bool has = cached->plan.ranked != NULL;
  sp_unlock(&matrix->lock);
  return has;
}

sp_status sp_spmv_with_plan(sp_operation *operation, sp_matrix *w, sp_container *matrix,
                            bool transposed, const sp_matrix *A, const sp_matrix *u,
                            const sp_spmv_op *product) {
  sp_scope *scope = &operation->scope;
  sp_cached_plan *cached = &matrix->plans[transposed && !matrix->symmetric];
  if (scope->space == SP_HOST || !suits_plan(A, u, product, has_hot_columns(matrix, cached)))
    return operation->kernels->spmv(scope, w, A, u, product, NULL);

  sp_spmv_plan plan;
  sp_lock(&matrix->lock);
  sp_status status = view_plan(scope, &plan, cached);
  cached->plan.products++;
  sp_unlock(&matrix->lock);
  SP_TRY(status);
  plan.values_may_change = matrix->ownership == SP_WRAPPED;
  SP_TRY(operation->kernels->spmv(scope, w, A, u, product, &plan));

  sp_lock(&matrix->lock);
  if (plan.stage > cached->plan.stage) {
    keep_plan(cached, scope, &plan);
    sp_list_derived(matrix);
  }
  sp_unlock(&matrix->lock);
  return SP_OK;
}
