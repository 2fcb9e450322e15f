// SpMM and SDDMM. Each job is a table of cases, and is judged by their geometric mean.
#include <math.h>
#include <stdio.h>

#include "tests/bench/dense_call.h"
#include "tests/bench/peers/peers.h"
#include "tests/bench/report.h"
#include "tests/bench/workload.h"

// A graph is far too large to be made dense.
enum { MOST_DENSE_PLACES = 1 << 26 };

typedef struct {
  bool sampled;
  real_type type;
  int width; // Unless zero, the only one.
  const settings *chosen;
  outcome *found;
  int cases;
  double sprig, first, cusparse, least_bytes; // Sums of logarithms.
} table;

typedef sprig_status peer(timing *timed, const dense_case *known, int runs);

// Its time stays zero unless it ran and was right.
static timing time_peer(table *t, const char *name, peer *run, const dense_case *known) {
  timing timed = {0};
  if (!t->chosen->with_peers) return timed;
  sprig_status status = run(&timed, known, t->chosen->runs);
  if (!status) return timed;
  report_peer(t->found, name, status, &timed);
  return (timing){0};
}

static double least_bytes(const dense_case *known) {
  size_t real = real_bytes(known->type);
  return csr_bytes(known->S, real) +
         (double)((known->S->rows + known->S->columns) * known->width * real);
}

static sprig_status time_case(table *t, const char *name, dense_case *known) {
  dense_timings sprig = {0};
  SP_TRY(dense_case_make(known));
  SP_TRY(time_sprig_dense(&sprig, known, t->chosen));
  timing cusparse = time_peer(t, "cuSPARSE", time_cusparse_dense, known), cublas = {0};
  if (known->type != REAL_FP64 && known->S->rows * known->S->columns <= MOST_DENSE_PLACES)
    cublas = time_peer(t, "cuBLAS", time_cublas_dense, known);

  printf("  %-22s %5" PRId64, name, known->width);
  double figures[] = {sprig.named.median_ms, sprig.by_mxm.median_ms, cusparse.median_ms,
                      cublas.median_ms, cusparse.median_ms / sprig.named.median_ms};
  for (size_t i = 0; i < SP_LENGTH(figures); i++) report_figure(figures[i], 8, 3);
  printf("  %-8s  %s\n", sprig.route, cusparse.setting);
  double ratio = cusparse.median_ms / fmax(sprig.named.median_ms, sprig.by_mxm.median_ms);
  if (t->cases++ == 0 || ratio < t->found->worst_times_cusparse)
    t->found->worst_times_cusparse = ratio;
  t->sprig += log(sprig.named.median_ms);
  t->first += log(sprig.named.first_ms);
  t->least_bytes += log(least_bytes(known));
  t->cusparse += log(cusparse.median_ms);
  return GrB_SUCCESS;
}

static sprig_status time_widths(table *t, const char *name, const csr *S, const int widths[2]) {
  for (int w = 0; w < (t->width ? 1 : 2); w++) {
    dense_case known = {S, t->width ? t->width : widths[w], .sampled = t->sampled, .type = t->type};
    sprig_status status = time_case(t, name, &known);
    dense_case_free(&known);
    SP_TRY(status);
  }
  return GrB_SUCCESS;
}

static sprig_status time_workload(table *t, const char *name) {
  GrB_Matrix unused = NULL;
  const csr *S;
  SP_TRY(workload_open(&unused, name, t->chosen->seed));
  SP_TRY(GrB_Matrix_free(&unused));
  SP_TRY(workload_on_host(&S));
  return time_widths(t, name, S, (int[]){32, 128});
}

static sprig_status time_graphs(table *t) {
  SP_TRY(time_workload(t, "ratings-20m"));
  return time_workload(t, "kron-20");
}

static const char stencil[] = "stencil-100";

static sprig_status time_stencil(table *t) {
  return time_workload(t, stencil);
}

static sprig_status time_pruned(table *t) {
  static const int shapes[][2] = {{512, 512}, {2048, 512}, {512, 2048}, {4096, 4096}};
  static const int percent_zeros[] = {70, 90, 98};
  for (size_t s = 0; s < SP_LENGTH(shapes); s++)
    for (size_t z = 0; z < SP_LENGTH(percent_zeros); z++) {
      char name[32];
      snprintf(name, sizeof name, "%d x %d, %d%% zeros", shapes[s][0], shapes[s][1],
               percent_zeros[z]);
      csr S = {0};
      sprig_status status = make_pruned(&S, shapes[s][0], shapes[s][1],
                                        1 - percent_zeros[z] / 100.0, t->chosen->seed);
      if (!status) status = time_widths(t, name, &S, (int[]){256, 2048});
      csr_free(&S);
      SP_TRY(status);
    }
  return GrB_SUCCESS;
}

static sprig_status run(table t, sprig_status (*time_cases)(table *)) {
  printf("  %-22s %5s %8s %8s %8s %8s %8s  %-8s  %s\n", "Whole calls, in ms", "Width", "Sprig",
         "GrB_mxm", "cuSPARSE", "cuBLAS", "Ratio", "Sprig's", "cuSPARSE's");
  SP_TRY(t.chosen->workload ? time_workload(&t, t.chosen->workload) : time_cases(&t));
  t.found->sprig =
      (timing){.median_ms = exp(t.sprig / t.cases), .first_ms = exp(t.first / t.cases)};
  t.found->least_bytes = exp(t.least_bytes / t.cases);
  t.found->cusparse.median_ms = exp(t.cusparse / t.cases);
  report("Sprig", "%9.3f ms, as a geometric mean; every value is right", t.found->sprig.median_ms);
  return GrB_SUCCESS;
}

#define DEFINE_RUN(name, time_cases, ...)                                                          \
  static sprig_status name(outcome *found, GrB_Matrix *input, const settings *chosen) {            \
    (void)input;                                                                                   \
    return run((table){__VA_ARGS__, .chosen = chosen, .found = found}, time_cases);                \
  }
DEFINE_RUN(spmm_graphs, time_graphs, .sampled = false)
DEFINE_RUN(sddmm_graphs, time_graphs, .sampled = true)
DEFINE_RUN(spmm_stencil, time_stencil, .width = 256)
DEFINE_RUN(spmm_stencil_double, time_stencil, .width = 64, .type = REAL_FP64)
DEFINE_RUN(spmm_pruned, time_pruned, .sampled = false)
DEFINE_RUN(spmm_pruned_half, time_pruned, .type = REAL_FP16)
DEFINE_RUN(sddmm_pruned, time_pruned, .sampled = true)

static const char graphs[] = "ratings-20m and kron-20", pruned[] = "pruned layers";

#define TIMES_CUSPARSE(required_mean, goal_mean)                                                   \
  .opens_workloads = true,                                                                         \
  .required = {.times_cusparse = (required_mean), .each_times_cusparse = 0.95},                    \
  .goal = {.times_cusparse = (goal_mean), .each_times_cusparse = 1.3}

// clang-format off
const job dense_product_jobs[] = {
    {"spmm-graphs", "SpMM in FP32", graphs, spmm_graphs,
     .recorded_cusparse_ms = 1.07, TIMES_CUSPARSE(1.7, 2.5)},
    {"sddmm-graphs", "SDDMM in FP32", graphs, sddmm_graphs,
     .recorded_cusparse_ms = 1.79, TIMES_CUSPARSE(2.7, 4)},
    {"spmm-stencil-float", "SpMM in FP32", stencil, spmm_stencil, TIMES_CUSPARSE(1.2, 2)},
    {"spmm-stencil-double", "SpMM in FP64", stencil, spmm_stencil_double, TIMES_CUSPARSE(1.2, 2)},
    {"spmm-pruned", "SpMM in FP32", pruned, spmm_pruned,
     .recorded_cusparse_ms = 0.062, TIMES_CUSPARSE(1.3, 2)},
    {"spmm-pruned-half", "SpMM in FP16", pruned, spmm_pruned_half,
     .recorded_cusparse_ms = 0.054, TIMES_CUSPARSE(2.2, 4)},
    {"sddmm-pruned", "SDDMM in FP32", pruned, sddmm_pruned,
     .recorded_cusparse_ms = 0.068, TIMES_CUSPARSE(1.3, 2)},
    {0},
};
// clang-format on
