// SpMSpV (push): a sparse vector times a matrix. Each thread owns a range of the outputs,
// so no atomics are needed. Few products go to sorted_push.c instead.
#include "kernels/cpu/spmv/terms.h"
#include "kernels/runtime/tuning.h"

enum { ROWS_AHEAD = 4, RANGE_COUNT_BITS = 7, RANGES = 1 << RANGE_COUNT_BITS };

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

// A term that waits for the thread of its output.
typedef struct {
  int64_t in_a;
  int32_t in_u, output;
} dealt_term;

// Deals out the admitted terms of a part of u by their ranges of outputs, or only counts them.
static void deal_terms(dealt_term *terms, int64_t *cursors, const push_job *push, int range_bits,
                       int part, int parts) {
  const sp_matrix *A = &push->of.A, *u = &push->of.u;
  for (int64_t p = sp_part_start(u->nvals, part, parts);
       p < sp_part_start(u->nvals, part + 1, parts); p++)
    for (run row = run_of(&push->of, p, 0, A->ncols); row.first < row.end; row.first++) {
      int32_t j = A->columns[row.first];
      if (push->admitted && !push->admitted[j]) continue;
      int64_t place = cursors[j >> range_bits]++;
      if (terms) terms[place] = (dealt_term){row.first, (int32_t)p, j};
    }
}

// Returns how many of the outputs from `begin` to `end` are entries.
static int64_t sum_dealt_terms(const sp_spmv_job *job, const dealt_term *first,
                               const dealt_term *last, int64_t begin, int64_t end) {
  sp_term_queue queue;
  sp_start_terms(&queue, &job->product, sp_sums_of(&job->w));
  sp_clear_sums(&job->product.add, queue.sums, SP_FROM(begin), end - begin);
  for (const dealt_term *term = first; term < last; term++) {
    sp_set_term(&queue, queue.count, term->in_a, term->in_u, term->output);
    sp_take_terms(&queue, queue.count + 1);
  }
  sp_flush_terms(&queue);
  return sp_count_flags(job->w.present + begin, end - begin);
}

// Threads divide u to list the terms, and then the outputs to sum them, still in order. That takes
// two more passes, but keeps them all busy however short the rows are or few the busy outputs.
static sp_status push_by_dealing(sp_scope *scope, int64_t *nvals, const push_job *push,
                                 int64_t products, int threads) {
  const sp_spmv_job *job = &push->of;
  int64_t outputs = job->A.ncols, total = 0, *cursors;
  int range_bits = (int)sp_max(sp_bits_for(outputs) - RANGE_COUNT_BITS, 0);
  int parts = threads * SP_PARTS_PER_THREAD;
  dealt_term *terms;
  SP_TRY(SP_NEW(scope, terms, products));
  SP_TRY(SP_NEW_ZEROED(scope, cursors, (int64_t)parts * RANGES));
  if (push->admitted) {
    SP_PARALLEL_PARTS(threads)
    for (int part = 0; part < threads; part++)
      sp_ask_mask_between(push->admitted, &job->spmv->mask, &job->w,
                          sp_part_start(outputs, part, threads),
                          sp_part_start(outputs, part + 1, threads));
  }
  for (int deals = 0; deals <= 1; deals++) {
    if (deals) sp_scan_buckets(cursors, RANGES, parts);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int part = 0; part < parts; part++)
      deal_terms(deals ? terms : NULL, cursors + (int64_t)part * RANGES, push, range_bits, part,
                 parts);
  }
  const int64_t *ends = cursors + (int64_t)(parts - 1) * RANGES;
#pragma omp parallel for schedule(dynamic) num_threads(threads) reduction(+ : total)
  for (int64_t r = 0; r <= (outputs - 1) >> range_bits; r++)
    total += sum_dealt_terms(job, terms + (r > 0 ? ends[r - 1] : 0), terms + ends[r],
                             r << range_bits, sp_min((r + 1) << range_bits, outputs));
  *nvals = total;
  return SP_OK;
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
    return sp_push_by_sorting(scope, w, A, u, spmv, products);

  push_job push = {0};
  SP_TRY(sp_new_spmv_job(scope, &push.of, A, u, spmv, false));
  if (spmv->masked) SP_TRY(SP_NEW(scope, push.admitted, A->ncols));
  *w = push.of.w;
  push.sums = w->values.data;
  if (push.of.method == SP_LINEAR_TERMS && w->values.type.code != SP_FP64)
    SP_TRY(SP_NEW(scope, push.sums, A->ncols));
  int64_t work = products * (spmv->semiring.add.function ? SP_STEPS_PER_CALLED_TERM : 1);
  int threads = sp_threads_for(work);
  int parts = (int)sp_min(threads, 1 + work / u->nvals / SP_ROW_ENTRIES_PER_THREAD);
  if (push.of.method == SP_OTHER_TERMS &&
      threads >= SP_THREADS_PER_DEALING * (spmv->semiring.add.function ? 1 : parts))
    return push_by_dealing(scope, &w->nvals, &push, products, threads);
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
