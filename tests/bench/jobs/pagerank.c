// sprig_pagerank: one iteration in FP32, as a long call divided by its iterations, and whole calls.
// A cold call has a new graph, and any other one that keeps what it caches from run to run.
#include "sprig/pagerank.h"
#include "tests/bench/certificates.h"
#include "tests/bench/dense.h"
#include "tests/bench/report.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

enum { ITERATIONS = 50 };
static const double damping = 0.85; // The default.

enum { ONE_ITERATION, CONVERGED, WEIGHTED, TWENTY, TWENTY_COLD };

typedef struct {
  sprig_pagerank_options options;
  bool cold;
} ranking;

static const ranking variants[] = {
    [ONE_ITERATION] = {{.single_precision = true, .iterations = ITERATIONS}, .cold = false},
    [CONVERGED] = {{.single_precision = true}, .cold = true},
    [WEIGHTED] = {{.weighted = true}, .cold = true},
    [TWENTY] = {{.single_precision = true, .iterations = 20}, .cold = false},
    [TWENTY_COLD] = {{.single_precision = true, .iterations = 20}, .cold = true},
};

typedef struct {
  ranking asked;
  GrB_Matrix adjacency;
  sprig_graph graph;
  const csr *on_host;
  sprig_convergence reached;
  GrB_Vector scores;
  double *before, *after; // The last iteration.
} pagerank_data;

static sprig_status prepare(void *state, bool first) {
  pagerank_data *data = state;
  SP_TRY(GrB_Vector_free(&data->scores));
  if (!first && !data->asked.cold) return GrB_SUCCESS;
  SP_TRY(sprig_graph_free(&data->graph));
  SP_TRY(workload_as_graph(&data->graph, &data->on_host, data->adjacency));
  return GrB_Matrix_wait(data->adjacency, GrB_MATERIALIZE);
}

static sprig_status rank(void *state) {
  pagerank_data *data = state;
  SP_TRY(sprig_pagerank(&data->scores, &data->reached, data->graph, &data->asked.options));
  return GrB_Vector_wait(data->scores, GrB_MATERIALIZE);
}

// Repeating every iteration on the host would take far longer than the job. So the last is, and
// the others must have left as little to change as the damping allows.
static sprig_status check(pagerank_data *data) {
  sprig_pagerank_options fewer = data->asked.options;
  csr graph = fewer.weighted ? *data->on_host : csr_pattern(data->on_host);
  fewer.iterations = data->reached.iterations - 1;
  SP_TRY(dense_extract(&data->after, data->scores, graph.rows, 0));
  SP_TRY(GrB_Vector_free(&data->scores));
  SP_TRY(sprig_pagerank(&data->scores, NULL, data->graph, &fewer));
  SP_TRY(dense_extract(&data->before, data->scores, graph.rows, 0));
  SP_TRY(verify_pagerank_step(&graph, damping, data->before, data->after));

  double change = 0;
  for (int64_t v = 0; v < graph.rows; v++) change += fabs(data->after[v] - data->before[v]);
  if (change <= 1e-6 + 2 * pow(damping, (double)fewer.iterations)) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the last iteration still changes the scores by %g", change);
}

static sprig_status time_variant(timing *timed, pagerank_data *data, int variant,
                                 const settings *chosen) {
  data->asked = variants[variant];
  SP_TRY(measure_sprig(timed, (trial){.prepare = prepare, .run = rank, .state = data}, chosen));
  return check(data);
}

static sprig_status time_and_check(outcome *found, pagerank_data *data, const settings *chosen) {
  SP_TRY(time_variant(&found->sprig, data, chosen->variant, chosen));
  if (chosen->variant == ONE_ITERATION) divide_timing(&found->sprig, ITERATIONS);
  report_sprig(&found->sprig, "the last iteration is right at every vertex");
  if (chosen->variant != ONE_ITERATION) {
    report("Result", "%" PRIu64 " iterations", data->reached.iterations);
    return GrB_SUCCESS;
  }
  report("", "times are a call of %d iterations divided by %d, but the first is the whole call",
         ITERATIONS, ITERATIONS);
  // The scores are read and written, and the degrees read.
  found->least_bytes =
      csr_bytes(data->on_host, 0) + (double)(3 * data->on_host->rows * sizeof(float));

  timing whole;
  SP_TRY(time_variant(&whole, data, CONVERGED, chosen));
  report("Cold", "%9.3f ms to converge, in %" PRIu64 " iterations", whole.median_ms,
         data->reached.iterations);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *input, const settings *chosen) {
  pagerank_data data = {.adjacency = *input};
  sprig_status status = time_and_check(found, &data, chosen);
  GrB_Vector_free(&data.scores);
  sprig_graph_free(&data.graph);
  free(data.before);
  free(data.after);
  return status;
}

static const char title[] = "an iteration of sprig_pagerank in FP32";
static const char warm[] = "20 iterations of sprig_pagerank in FP32, after earlier runs";
static const char cold[] = "20 iterations of sprig_pagerank in FP32, on a new graph";

// clang-format off
const job pagerank_jobs[] = {
    {"pagerank-kron", title, "kron-22", run, .required = {.ms = 0.70}, .goal = {.ms = 0.30}},
    {"pagerank-urand", title, "urand-22", run, .required = {.ms = 1.10}, .goal = {.ms = 0.40}},
    {"pagerank-road", title, "road-2048", run, .required = {.ms = 0.15}, .goal = {.ms = 0.05}},
    {"shape-pagerank-weighted", "weighted sprig_pagerank with the defaults, on a new graph",
     "kron-22", run, .variant = WEIGHTED, MS_ON_H100(40, 25)},
    {"algorithm-pagerank-kron", warm, "kron-22", run,
     .variant = TWENTY, BESIDE_CUGRAPH(22.8, 2, 4)},
    {"algorithm-pagerank-urand", warm, "urand-22", run,
     .variant = TWENTY, BESIDE_CUGRAPH(26.2, 2, 4)},
    {"algorithm-pagerank-road", warm, "road-2048", run,
     .variant = TWENTY, BESIDE_CUGRAPH(3.3, 2, 4)},
    {"algorithm-pagerank-cold-kron", cold, "kron-22", run,
     .variant = TWENTY_COLD, BESIDE_CUGRAPH(22.8, 1.5, 4)},
    {"algorithm-pagerank-cold-urand", cold, "urand-22", run,
     .variant = TWENTY_COLD, BESIDE_CUGRAPH(26.2, 1.5, 4)},
    {"algorithm-pagerank-cold-road", cold, "road-2048", run,
     .variant = TWENTY_COLD, BESIDE_CUGRAPH(3.3, 1.5, 4)},
    {0},
};
// clang-format on
