// SpMV: a matrix times a full vector, by GrB_mxv over PLUS_TIMES in FP32. The time is the mean of a
// new matrix's first products, so a plan counts only as far as those repay it.
#include "tests/bench/dense.h"
#include "tests/bench/matrix_call.h"
#include "tests/bench/peers/peers.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

enum {
  FIRST_CALLS = 30,
  OPENING_CALLS = 130, // Enough for the GPU to make its last plan.
};

typedef struct {
  GrB_Matrix *A;
  GrB_Vector x, y;
  csr host_A; // Borrows its arrays from the workload, or its values from `ones`.
  float *ones, *host_x;
  double *host_y; // Zero where y has no entry, which no sum is.
} spmv_data;

static sprig_status use_ones(spmv_data *data) {
  SP_TRY(ALLOCATE(data->ones, data->host_A.entries));
#pragma omp parallel for
  for (int64_t p = 0; p < data->host_A.entries; p++) data->ones[p] = 1;
  data->host_A.values = data->ones;
  return set_to_ones(*data->A);
}

// x holds halves from 0.5 to 4 in no short pattern, so a wrong column shows and sums stay exact.
static sprig_status make_vectors(spmv_data *data) {
  GrB_Index size = data->host_A.columns, *indices;
  SP_TRY(GrB_Vector_new(&data->x, GrB_FP32, size));
  SP_TRY(GrB_Vector_new(&data->y, GrB_FP32, data->host_A.rows));
  SP_TRY(ALLOCATE(data->host_x, size));
  SP_TRY(ALLOCATE(indices, size));
  for (GrB_Index j = 0; j < size; j++) {
    indices[j] = j;
    data->host_x[j] = 0.5f * (float)(1 + (j * 0x9e3779b97f4a7c15 >> 61));
  }
  sprig_status status = GrB_Vector_build_FP32(data->x, indices, data->host_x, size, NULL);
  free(indices);
  return status ? status : GrB_Vector_wait(data->x, GrB_MATERIALIZE);
}

static sprig_status multiply(void *state) {
  const spmv_data *data = state;
  SP_TRY(GrB_mxv(data->y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, *data->A, data->x, NULL));
  return GrB_Vector_wait(data->y, GrB_MATERIALIZE);
}

// Or an earlier run's result could pass for the last one's.
static sprig_status clear_result(void *state, bool first) {
  (void)first;
  const spmv_data *data = state;
  return GrB_Vector_clear(data->y);
}

static sprig_status start_anew(void *state, bool first) {
  const spmv_data *data = state;
  SP_TRY(clear_result(state, first));
  return renew_matrix(data->A);
}

static sprig_status multiply_often(void *state) {
  for (int call = 0; call < FIRST_CALLS; call++) SP_TRY(multiply(state));
  return GrB_SUCCESS;
}

static sprig_status check_row(const void *context, int64_t row) {
  const spmv_data *data = context;
  const csr *A = &data->host_A;
  double sum = 0;
  for (int64_t p = A->offsets[row]; p < A->offsets[row + 1]; p++)
    sum += (double)A->values[p] * data->host_x[A->indices[p]];
  return check_sum(data->host_y[row], sum, row, 0);
}

static sprig_status check(spmv_data *data) {
  SP_TRY(dense_extract(&data->host_y, data->y, data->host_A.rows, 0));
  return check_rows(data->host_A.rows, check_row, data);
}

static void report_opening(const double *ms) {
  int slowest = 2;
  double total = 0;
  for (int call = 0; call < OPENING_CALLS; call++) {
    total += ms[call];
    if (call > 2 && ms[call] > ms[slowest]) slowest = call;
  }
  report("", "%d calls came first, in %.1f ms: call 2 took %.1f, call 9 %.3f, and call %d %.1f",
         OPENING_CALLS, total, ms[1], ms[8], slowest + 1, ms[slowest]);
}

static sprig_status time_planned(spmv_data *data, int runs) {
  trial product = {.prepare = clear_result, .run = multiply, .state = data};
  double opening[OPENING_CALLS];
  timing planned;
  SP_TRY(renew_matrix(data->A));
  SP_TRY(time_runs(opening, product, OPENING_CALLS));
  SP_TRY(measure(&planned, product, runs));
  SP_TRY(check(data));
  report("Planned", "%9.3f ms", planned.median_ms);
  report_opening(opening);
  return GrB_SUCCESS;
}

static sprig_status time_and_check(outcome *found, spmv_data *data, bool equal_values,
                                   const settings *chosen) {
  const csr *workload;
  SP_TRY(workload_on_host(&workload));
  data->host_A = *workload;
  if (equal_values) SP_TRY(use_ones(data));
  SP_TRY(make_vectors(data));

  trial products = {.prepare = start_anew, .run = multiply_often, .state = data};
  SP_TRY(measure_sprig(&found->sprig, products, chosen));
  divide_timing(&found->sprig, FIRST_CALLS);
  found->least_bytes = csr_bytes(workload, equal_values ? 0 : sizeof(float)) +
                       (double)((workload->rows + workload->columns) * sizeof(float));

  SP_TRY(check(data));
  report("Sizes", "%" PRId64 " entries in %" PRId64 " rows", workload->entries, workload->rows);
  report_sprig(&found->sprig, "every entry is right");
  report("", "times are the mean of a matrix's first %d products, but the first is their sum",
         FIRST_CALLS);
  SP_TRY(time_planned(data, chosen->runs));

  if (!chosen->with_peers) return GrB_SUCCESS;
  known_vector_product known = {&data->host_A, data->host_x, data->host_y};
  sprig_status status = time_cusparse_spmv(&found->cusparse, &known, chosen->runs);
  report_peer(found, "cuSPARSE", status, &found->cusparse);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *A, bool equal_values, const settings *chosen) {
  spmv_data data = {.A = A};
  sprig_status status = time_and_check(found, &data, equal_values, chosen);
  GrB_Vector_free(&data.x);
  GrB_Vector_free(&data.y);
  free(data.ones);
  free(data.host_x);
  free(data.host_y);
  return status;
}

static sprig_status run_equal(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, input, true, chosen);
}

static sprig_status run_distinct(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, input, false, chosen);
}

static const char equal[] = "A x by GrB_mxv with values all 1";
static const char distinct[] = "A x by GrB_mxv with edge weights";

// clang-format off
const job vector_product_jobs[] = {
    {"spmv-equal-kron", equal, "kron-22", run_equal, .recorded_cusparse_ms = 0.91,
     .required = {.times_cusparse = 1.5}, .goal = {.times_cusparse = 3}},
    {"spmv-equal-urand", equal, "urand-22", run_equal, .recorded_cusparse_ms = 0.98,
     .required = {.times_cusparse = 1}, .goal = {.times_cusparse = 2.5}},
    {"spmv-equal-road", equal, "road-2048", run_equal, .recorded_cusparse_ms = 0.065,
     .required = {.times_cusparse = 1}, .goal = {.times_cusparse = 2}},
    {"spmv-distinct-kron", distinct, "kron-22", run_distinct, .recorded_cusparse_ms = 0.91,
     .required = {.times_cusparse = 1.2}, .goal = {.times_cusparse = 2}},
    {"spmv-distinct-urand", distinct, "urand-22", run_distinct, .recorded_cusparse_ms = 0.98,
     .required = {.times_cusparse = 0.95}, .goal = {.times_cusparse = 2}},
    {"spmv-distinct-road", distinct, "road-2048", run_distinct, .recorded_cusparse_ms = 0.065,
     .required = {.times_cusparse = 0.95}, .goal = {.times_cusparse = 2}},
    {0},
};
// clang-format on
