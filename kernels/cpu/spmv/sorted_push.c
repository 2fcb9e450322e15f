// SpMSpV with few products. Those that the mask admits are sorted by their outputs and then summed,
// so the cost does not depend on the output's size.
#include "kernels/cpu/spmv/terms.h"
#include "kernels/cpu/structure/sort.h"

// The positions of a term's factors.
typedef struct {
  int64_t in_a, in_u;
} term;

static void ask_dense_mask(bool *admitted, const sp_filter *filter, const uint64_t *outputs,
                           int count) {
  const sp_matrix *mask = &filter->mask;
  sp_block_room room;
  bool present[SP_BLOCK];
  for (int k = 0; k < count; k++) present[k] = !mask->present || mask->present[outputs[k]];
  const bool *is_true = filter->structural ? present
                                           : sp_gathered(&room, sp_built_in(SP_BOOL), mask->values,
                                                         SP_AT((const int64_t *)outputs), count);
  sp_and_flags(admitted, present, true, is_true, true, count);
  if (filter->complemented) sp_and_flags(admitted, admitted, false, admitted, false, count);
}

// All the outputs are bisected in step, so that no search branches or waits.
static void ask_sparse_mask(bool *admitted, const sp_filter *filter, const uint64_t *outputs,
                            int count) {
  const int32_t *columns = filter->mask.columns;
  int32_t found[SP_BLOCK] = {0};
  for (int32_t length = (int32_t)filter->mask.nvals, half; (half = length / 2) > 0; length -= half)
    for (int k = 0; k < count; k++)
      found[k] += half & -(columns[found[k] + half] <= (int32_t)outputs[k]);
  for (int k = 0; k < count; k++)
    admitted[k] = sp_mask_admits(filter, columns[found[k]] == (int32_t)outputs[k] ? found[k] : -1);
}

// Returns how many terms are left.
static int64_t keep_admitted(uint64_t *outputs, term *terms, int64_t count,
                             const sp_filter *filter) {
  if (filter->mask.nvals == 0) return filter->complemented ? count : 0;
  int64_t kept = 0;
  for (int64_t first = 0; first < count; first += SP_BLOCK) {
    bool admitted[SP_BLOCK];
    int some = (int)sp_min(SP_BLOCK, count - first);
    (sp_is_dense(&filter->mask) ? ask_dense_mask : ask_sparse_mask)(admitted, filter,
                                                                    outputs + first, some);
    for (int k = 0; k < some; k++) {
      outputs[kept] = outputs[first + k];
      terms[kept] = terms[first + k];
      kept += admitted[k];
    }
  }
  return kept;
}

static sp_status list_outputs(sp_scope *scope, sp_matrix *w, sp_sorted_keys sorted) {
  int64_t nvals = 0;
  for (int64_t t = 0; t < sorted.count; t++) nvals += sp_starts_run(sorted, t);
  SP_TRY(sp_new_columns(scope, w, nvals));
  SP_TRY(SP_NEW(scope, w->offsets, 2));
  w->offsets[0] = 0;
  w->offsets[1] = nvals;
  for (int64_t t = 0, last = -1; t < sorted.count; t++) {
    last += sp_starts_run(sorted, t);
    w->columns[last] = (int32_t)sorted.keys[t];
  }
  return SP_OK;
}

static sp_status sum_terms(sp_scope *scope, sp_matrix *w, const sp_product *product,
                           const term *terms, sp_sorted_keys sorted) {
  SP_TRY(sp_new_values(scope, &w->values, w->values.type, w->nvals));
  sp_sums sums = {.values = w->values.data};
  SP_TRY(SP_NEW(scope, sums.present, w->nvals));
  sp_clear_sums(&product->add, sums, SP_FROM(0), w->nvals);
  sp_term_queue queue;
  sp_start_terms(&queue, product, sums);
  for (int64_t t = 0, slot = -1; t < sorted.count; t++) {
    slot += sp_starts_run(sorted, t);
    term next = terms[sorted.order[t]];
    sp_set_term(&queue, queue.count, next.in_a, next.in_u, slot);
    sp_take_terms(&queue, queue.count + 1);
  }
  sp_flush_terms(&queue);
  return SP_OK;
}

sp_status sp_push_by_sorting(sp_scope *scope, sp_matrix *w, const sp_matrix *A, const sp_matrix *u,
                             const sp_spmv_op *spmv, int64_t products) {
  uint64_t *outputs;
  term *terms;
  SP_TRY(SP_NEW(scope, outputs, products));
  SP_TRY(SP_NEW(scope, terms, products));
  for (int64_t p = 0, t = 0; p < u->nvals; p++)
    for (int64_t a = A->offsets[u->columns[p]], end = A->offsets[u->columns[p] + 1]; a < end; a++) {
      outputs[t] = (uint64_t)A->columns[a];
      terms[t++] = (term){a, p};
    }
  if (spmv->masked) products = keep_admitted(outputs, terms, products, &spmv->mask);
  if (products == 0) return SP_OK;

  sp_spmv_job job;
  sp_sorted_keys sorted = {.count = products, .keys = outputs};
  SP_TRY(sp_choose_spmv_method(scope, &job, A, u, spmv, false));
  SP_TRY(sp_cpu_sort_keys(scope, &sorted));
  SP_TRY(list_outputs(scope, w, sorted));
  if (job.method == SP_ANY_TERM) return sp_new_only_term(scope, &w->values, &job.product);
  return sum_terms(scope, w, &job.product, terms, sorted);
}
