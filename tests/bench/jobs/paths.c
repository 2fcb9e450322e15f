// Breadth-first search with levels and parents, and shortest paths. Each run has a source of its
// own, and the graph keeps what it caches from run to run.
#include "sprig/paths.h"
#include "tests/bench/certificates.h"
#include "tests/bench/dense.h"
#include "tests/bench/report.h"
#include "tests/bench/sources.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

enum { LEVELS, DISTANCES, LOG_UNIFORM };

typedef struct {
  bool weighted;
  sprig_graph graph;
  const csr *host_graph;
  csr lengths; // In place of the workload's, if it has values.
  int64_t *sources;
  int checked; // The runs so far, which is also the place of the current source.
  GrB_Vector distances, parents;
  double *host_distances, *host_parents;
} search_data;

static sprig_status search(void *state) {
  search_data *data = state;
  GrB_Index source = data->sources[data->checked];
  if (data->weighted) {
    SP_TRY(sprig_sssp(&data->distances, data->graph, source, NULL));
  } else {
    SP_TRY(sprig_bfs(&data->distances, &data->parents, data->graph, source, NULL));
    SP_TRY(GrB_Vector_wait(data->parents, GrB_MATERIALIZE));
  }
  return GrB_Vector_wait(data->distances, GrB_MATERIALIZE);
}

static sprig_status take_result(double **values, GrB_Vector *result, const csr *graph) {
  SP_TRY(dense_extract(values, *result, graph->rows, UNREACHED));
  return GrB_Vector_free(result);
}

static sprig_status check_latest(search_data *data) {
  const csr *graph = data->host_graph;
  SP_TRY(take_result(&data->host_distances, &data->distances, graph));
  if (!data->weighted) SP_TRY(take_result(&data->host_parents, &data->parents, graph));
  paths found = {graph, data->sources[data->checked++], data->host_distances, data->host_parents};
  return data->weighted ? verify_sssp(&found) : verify_bfs(&found);
}

static sprig_status check_run_before(void *state, bool first) {
  return first ? GrB_SUCCESS : check_latest(state);
}

static void report_reach(const search_data *data) {
  int64_t reached = 0;
  double farthest = 0;
  for (int64_t v = 0; v < data->host_graph->rows; v++) {
    if (data->host_distances[v] == UNREACHED) continue;
    reached++;
    farthest = fmax(farthest, data->host_distances[v]);
  }
  report("", "each run has its own source; the last reached %" PRId64 " vertices, as far as %g",
         reached, farthest);
}

static sprig_status time_and_check(timing *timed, search_data *data, GrB_Matrix adjacency,
                                   const settings *chosen) {
  SP_TRY(workload_as_graph(&data->graph, &data->host_graph, adjacency));
  if (data->lengths.values) data->host_graph = &data->lengths;
  SP_TRY(ALLOCATE(data->sources, chosen->runs + 1));
  SP_TRY(choose_sources(data->sources, chosen->runs + 1, data->host_graph, chosen->seed));
  trial searches = {.prepare = check_run_before, .run = search, .state = data};
  SP_TRY(measure_sprig(timed, searches, chosen));
  SP_TRY(check_latest(data));
  report_sprig(timed, "every run is right at every edge");
  report_reach(data);
  return GrB_SUCCESS;
}

// In sixteenths, which FP32 adds exactly.
static float log_uniform(const void *context, int64_t u, int64_t v) {
  (void)context;
  return roundf(16 * powf(8000, (float)workload_fraction(u, v))) / 16;
}

static sprig_status run(outcome *found, GrB_Matrix *input, const settings *chosen) {
  bool weighted = chosen->variant != LEVELS;
  search_data data = {.weighted = weighted};
  sprig_status status = GrB_SUCCESS;
  if (chosen->variant == LOG_UNIFORM) status = workload_revalue(input, &data.lengths, log_uniform);
  if (!status) status = time_and_check(&found->sprig, &data, *input, chosen);
  // BFS needs only an offset and an edge for each vertex. Either result has 8 bytes for each.
  if (!status)
    found->least_bytes =
        weighted ? csr_bytes(data.host_graph, sizeof(float)) + 8.0 * (double)data.host_graph->rows
                 : 20.0 * (double)data.host_graph->rows;
  GrB_Vector_free(&data.distances);
  GrB_Vector_free(&data.parents);
  sprig_graph_free(&data.graph);
  free(data.lengths.values);
  free(data.sources);
  free(data.host_distances);
  free(data.host_parents);
  return status;
}

static const char bfs[] = "levels and parents by sprig_bfs";
static const char sssp[] = "distances by sprig_sssp";

// clang-format off
const job path_jobs[] = {
    {"bfs-kron", bfs, "kron-22", run, .variant = LEVELS,
     .required = {.ms = 1.0}, .goal = {.ms = 0.3}},
    {"bfs-urand", bfs, "urand-22", run, .variant = LEVELS,
     .required = {.ms = 1.5}, .goal = {.ms = 0.4}},
    {"bfs-road", bfs, "road-2048", run, .variant = LEVELS,
     .required = {.ms = 40}, .goal = {.ms = 10}},
    {"sssp-kron", sssp, "kron-22", run, .variant = DISTANCES,
     .required = {.ms = 12}, .goal = {.ms = 4}},
    {"sssp-urand", sssp, "urand-22", run, .variant = DISTANCES,
     .required = {.ms = 20}, .goal = {.ms = 8}},
    {"sssp-road", sssp, "road-2048", run, .variant = DISTANCES,
     .required = {.ms = 100}, .goal = {.ms = 30}},
    {"shape-sssp-log-uniform", "sprig_sssp with lengths log-uniform from 1 to 8,000", "kron-22",
     run, .variant = LOG_UNIFORM, MS_ON_H100(14, 5)},
    {0},
};
// clang-format on
