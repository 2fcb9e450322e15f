// SpMSpV (push): a sparse vector times a matrix. With many products, each thread owns a range of
// the outputs, so no atomics are needed. With few, the terms are sorted, and the cost does not
// depend on the output's size.
#include "kernels/cpu/spmv/terms.h"

enum { ROWS_AHEAD = 4 };

static int64_t count_products(const sp_matrix *A, const sp_matrix *u) {
  if (u->nvals == A->nrows) return A->offsets[A->nrows] - A->offsets[0];
  int64_t products = 0;
  for (int64_t p = 0; p < u->nvals; p++) {
    const int64_t *row = A->offsets + u->columns[p];
    __builtin_prefetch(A->columns + row[0]); // A small frontier's rows then wait in the cache.
    products += row[1] - row[0];
  }
  return products;
}

// A sparse mask is bisected for a block of outputs in step, so that no search branches or waits.
static void ask_mask(bool *admitted, const sp_spmv_op *spmv, const uint64_t *outputs,
                     int64_t count) {
  const sp_matrix *mask = &spmv->mask.mask;
  if (!spmv->masked || mask->format != SP_CSR || mask->nvals == 0) {
    for (int64_t t = 0; t < count; t++) admitted[t] = sp_admits(spmv, (int64_t)outputs[t]);
    return;
  }
  for (int64_t first = 0; first < count; first += SP_BLOCK) {
    const uint64_t *sought = outputs + first;
    int32_t found[SP_BLOCK] = {0}, some = (int32_t)sp_min(SP_BLOCK, count - first);
    for (int32_t length = (int32_t)mask->nvals, half; (half = length / 2) > 0; length -= half)
      for (int k = 0; k < some; k++)
        found[k] += half & -(mask->columns[found[k] + half] <= (int32_t)sought[k]);
    for (int k = 0; k < some; k++)
      admitted[first + k] = sp_mask_admits(
          &spmv->mask, mask->columns[found[k]] == (int32_t)sought[k] ? found[k] : -1);
  }
}

static sp_status spmspv_by_sorting(sp_scope *scope, sp_matrix *w, const sp_matrix *A,
                                   const sp_matrix *u, const sp_spmv_op *spmv, int64_t products) {
  uint64_t *outputs;
  sp_tuples terms = {.repeat = spmv->semiring.add};
  SP_TRY(SP_NEW(scope, outputs, products));
  SP_TRY(sp_new_values(scope, &terms.values, w->values.type, products));
  bool *admitted;
  SP_TRY(SP_NEW(scope, admitted, products));
  int64_t t = 0;
  for (int64_t p = 0; p < u->nvals; p++)
    for (int64_t k = u->columns[p], a = A->offsets[k]; a < A->offsets[k + 1]; a++)
      outputs[t++] = (uint64_t)A->columns[a];
  ask_mask(admitted, spmv, outputs, products);
  for (int64_t p = 0; p < u->nvals; p++)
    for (int64_t k = u->columns[p], a = A->offsets[k]; a < A->offsets[k + 1]; a++) {
      int64_t j = A->columns[a];
      if (!*admitted++) continue;
      void *at = sp_address(terms.values, terms.count);
      sp_store(at, w->values.type, sp_spmv_term(spmv, A->values, a, u->values, p, k, j, at));
      outputs[terms.count++] = (uint64_t)j;
    }
  terms.columns = outputs;
  return terms.count > 0 ? sp_cpu_build(scope, w, &terms) : SP_OK;
}

typedef struct {
  sp_spmv_job of;
  bool *admitted; // For each output, if there is a mask.
  double *sums;   // Of a linear product.
} push_job;

// The positions in A of the entries that u(p) multiplies, between the columns `begin` and `end`.
typedef struct {
  int64_t first, end;
} run;

static inline run run_of(const sp_spmv_job *job, int64_t p, int64_t begin, int64_t end) {
  const sp_matrix *A = &job->A, *u = &job->u;
  if (p + ROWS_AHEAD < u->nvals) {
    int64_t ahead = A->offsets[u->columns[p + ROWS_AHEAD]];
    __builtin_prefetch(A->columns + ahead);
    __builtin_prefetch(sp_address(A->values, ahead));
  }
  run row = {A->offsets[u->columns[p]], A->offsets[u->columns[p] + 1]};
  if (begin > 0) row.first = sp_seek_column(A->columns, row.first, row.end, begin);
  if (end < A->ncols) row.end = sp_seek_column(A->columns, row.first, row.end, end);
  return row;
}

static void mark_outputs(const sp_spmv_job *job, int64_t begin, int64_t end) {
  const int32_t *columns = job->A.columns;
  bool *present = job->w.present;
  memset(present + begin, false, (size_t)(end - begin));
  for (int64_t p = 0; p < job->u.nvals; p++)
    for (run row = run_of(job, p, begin, end); row.first < row.end; row.first++)
      present[columns[row.first]] = true;
}

SP_SPECIALISED void sum_linear(bool single, bool weighted, const sp_spmv_job *job, double *sums,
                               int64_t begin, int64_t end) {
  double factor = sp_common_factor(job->spmv, &job->A);
  const int32_t *columns = job->A.columns;
  const void *weights = job->A.values.data, *u = job->u.values.data;
  bool *present = job->w.present;
  memset(present + begin, false, (size_t)(end - begin));
  memset(sums + begin, 0, (size_t)(end - begin) * sizeof *sums);
  for (int64_t p = 0; p < job->u.nvals; p++) {
    run row = run_of(job, p, begin, end);
    for (int64_t a = row.first; a < row.end; a++) {
      int32_t j = columns[a];
      sums[j] += sp_linear_term(weights, a, factor, u, p, single, weighted);
      present[j] = true;
    }
  }
  sp_transfer(job->w.values, SP_FROM(begin), (sp_values){sums, sp_built_in(SP_FP64), false},
              SP_FROM(begin), end - begin);
}

static void sum_terms(const sp_spmv_job *job, const bool *admitted, int64_t begin, int64_t end) {
  const int32_t *columns = job->A.columns;
  // In a run, one entry of the product's first factor multiplies many of its second.
  sp_product u_times_a = job->product;
  u_times_a.b_first ^= true;
  sp_term_queue queue;
  sp_start_terms(&queue, &u_times_a, sp_sums_of(&job->w));
  sp_clear_sums(&u_times_a.add, queue.sums, SP_FROM(begin), end - begin);
  // The caller's functions may be costly, or undefined where the mask excludes.
  bool masks_terms = admitted && (u_times_a.add.op.function || u_times_a.multiply.op.function);
  for (int64_t p = 0; p < job->u.nvals; p++) {
    run row = run_of(job, p, begin, end);
    if (!masks_terms) sp_add_run(&queue, p, &job->A, row.first, row.end);
    for (int64_t a = row.first; masks_terms && a < row.end; a++) {
      sp_set_term(&queue, queue.count, p, a, columns[a]);
      sp_take_terms(&queue, queue.count + admitted[columns[a]]);
    }
  }
  sp_flush_terms(&queue);
}

// Computes the outputs from `begin` to `end`, and returns how many of those are entries.
static int64_t push_range(const push_job *push, int64_t begin, int64_t end) {
  const sp_spmv_job *job = &push->of;
  // Reading the mask once, in order, costs less than searching it for every term.
  if (push->admitted) sp_ask_mask_between(push->admitted, &job->spmv->mask, &job->w, begin, end);
  if (job->method == SP_ANY_TERM)
    mark_outputs(job, begin, end);
  else if (job->method == SP_LINEAR_TERMS)
    SP_FOR_LINEAR(job, sum_linear, job, push->sums, begin, end);
  else
    sum_terms(job, push->admitted, begin, end);
  bool *present = job->w.present + begin;
  if (push->admitted)
    sp_and_flags(present, present, true, push->admitted + begin, true, end - begin);
  return sp_count_flags(present, end - begin);
}

// Whether u multiplies every row of A, and all by the same value.
static bool treats_rows_alike(const sp_spmv_job *job) {
  const sp_operator *multiply = &job->spmv->semiring.multiply;
  bool reads_u = job->spmv->vector_first ? sp_reads_x(multiply) : sp_reads_y(multiply);
  return job->u.nvals == job->A.nrows && (job->u.values.iso || !reads_u) &&
         !sp_reads_coordinate(multiply);
}

sp_status sp_cpu_spmspv(sp_scope *scope, sp_matrix *w, const sp_matrix *A, const sp_matrix *u,
                        const sp_spmv_op *spmv) {
  if (A->format == SP_FULL) return sp_push_through_full(scope, w, A, u, spmv);
  int64_t products = count_products(A, u), nvals = 0;
  *w = sp_empty_matrix(1, A->ncols, spmv->semiring.add.z);
  if (products < A->ncols / SP_OUTPUTS_PER_SORTED_PRODUCT)
    return spmspv_by_sorting(scope, w, A, u, spmv, products);

  push_job push = {0};
  SP_TRY(sp_new_spmv_job(scope, &push.of, A, u, spmv, false));
  if (spmv->masked) SP_TRY(SP_NEW(scope, push.admitted, A->ncols));
  *w = push.of.w;
  push.sums = w->values.data;
  if (push.of.method == SP_LINEAR_TERMS && w->values.type.code != SP_FP64)
    SP_TRY(SP_NEW(scope, push.sums, A->ncols));
  int64_t work = products * (spmv->semiring.add.function ? SP_STEPS_PER_CALLED_TERM : 1);
  int parts = (int)sp_min(sp_threads_for(work), 1 + work / u->nvals / SP_ROW_ENTRIES_PER_THREAD);
  // A lone thread searches no row, so it may then take all of A as its first.
  int64_t all_entries[] = {A->offsets[0], A->offsets[A->nrows]};
  if (parts == 1 && treats_rows_alike(&push.of)) {
    push.of.A.offsets = all_entries;
    push.of.A.nrows = push.of.u.nvals = 1;
  }
  SP_PARALLEL_SUM(parts, nvals)
  for (int part = 0; part < parts; part++)
    nvals += push_range(&push, sp_part_start(A->ncols, part, parts),
                        sp_part_start(A->ncols, part + 1, parts));
  w->nvals = nvals;
  return SP_OK;
}
