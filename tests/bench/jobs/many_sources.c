// Searches and betweenness from 64 sources in one call. The searches are timed beside 64 calls.
#include "sprig/centrality.h"
#include "sprig/paths.h"
#include "tests/bench/certificates.h"
#include "tests/bench/dense.h"
#include "tests/bench/report.h"
#include "tests/bench/sources.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

enum { SOURCES = 64 };

typedef enum { LEVELS, DISTANCES, BETWEENNESS } result_kind;

typedef struct {
  result_kind kind;
  sprig_graph graph;
  const csr *host_graph;
  GrB_Index sources[SOURCES];
  GrB_Vector results[SOURCES];
  double *values;
} many_data;

static sprig_status free_results(void *state, bool first) {
  (void)first;
  for (int s = 0; s < SOURCES; s++) GrB_Vector_free(&((many_data *)state)->results[s]);
  return GrB_SUCCESS;
}

static sprig_status in_one_call(void *state) {
  many_data *d = state;
  sprig_path_centrality_options options = {.sources = d->sources, .source_count = SOURCES};
  SP_TRY(d->kind == LEVELS ? sprig_bfs_many(d->results, NULL, d->graph, d->sources, SOURCES, NULL)
         : d->kind == DISTANCES
             ? sprig_sssp_many(d->results, NULL, d->graph, d->sources, SOURCES, NULL)
             : sprig_betweenness_centrality(d->results, d->graph, &options));
  return GrB_Vector_wait(d->results[d->kind == BETWEENNESS ? 0 : SOURCES - 1], GrB_MATERIALIZE);
}

static sprig_status one_at_a_time(void *state) {
  many_data *d = state;
  for (int s = 0; s < SOURCES; s++)
    SP_TRY(d->kind == DISTANCES ? sprig_sssp(&d->results[s], d->graph, d->sources[s], NULL)
                                : sprig_bfs(&d->results[s], NULL, d->graph, d->sources[s], NULL));
  return GrB_Vector_wait(d->results[SOURCES - 1], GrB_MATERIALIZE);
}

// Adds to `inner`, unless it is NULL, the vertices that lie inside one shortest path to each
// vertex.
static sprig_status verify_search(double *inner, many_data *d, int s) {
  const csr *graph = d->host_graph;
  SP_TRY(dense_extract(&d->values, d->results[s], graph->rows, UNREACHED));
  for (int64_t v = 0; inner && v < graph->rows; v++)
    if (d->values[v] != UNREACHED && d->values[v] > 0) *inner += d->values[v] - 1;
  paths found = {graph, (int64_t)d->sources[s], d->values, NULL};
  return d->kind == DISTANCES ? verify_sssp(&found) : verify_bfs(&found);
}

// However the paths to a vertex divide its share, they give 1 to each level before it. So the
// scores of one source sum to its levels less 1, once the estimate's scaling is undone.
static sprig_status verify_betweenness(many_data *d) {
  int64_t n = d->host_graph->rows;
  int distinct = 0;
  bool is_repeat[SOURCES] = {false};
  for (int s = 0; s < SOURCES; s++) {
    for (int earlier = 0; earlier < s; earlier++)
      is_repeat[s] |= d->sources[earlier] == d->sources[s];
    distinct += !is_repeat[s];
  }
  double sum = 0, inner = 0;
  SP_TRY(dense_extract(&d->values, d->results[0], n, UNREACHED));
  for (int64_t v = 0; v < n; v++) sum += distinct * d->values[v];
  for (int s = 0; s < SOURCES; s++) sum -= is_repeat[s] ? 0 : d->values[d->sources[s]];
  sum *= 2 / (double)(n - 1);

  SP_TRY(free_results(d, false));
  SP_TRY(one_at_a_time(d));
  for (int s = 0; s < SOURCES; s++) SP_TRY(verify_search(is_repeat[s] ? NULL : &inner, d, s));
  if (fabs(sum - inner) <= 1e-9 * inner) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the scores sum to %.15g, and not to %.15g", sum, inner);
}

static sprig_status time_and_check(outcome *found, many_data *d, GrB_Matrix adjacency,
                                   const settings *chosen) {
  int64_t sources[SOURCES];
  SP_TRY(workload_as_graph(&d->graph, &d->host_graph, adjacency));
  SP_TRY(choose_sources(sources, SOURCES, d->host_graph, chosen->seed));
  for (int s = 0; s < SOURCES; s++) d->sources[s] = (GrB_Index)sources[s];
  SP_TRY(measure_sprig(&found->sprig, (trial){free_results, in_one_call, .state = d}, chosen));
  if (d->kind == BETWEENNESS) {
    SP_TRY(verify_betweenness(d));
    report_sprig(&found->sprig, "the scores sum to what the sources' levels require");
    return GrB_SUCCESS;
  }
  for (int s = 0; s < SOURCES; s++) SP_TRY(verify_search(NULL, d, s));
  report_sprig(&found->sprig, "every search is right at every edge");
  SP_TRY(measure_sprig(&found->twin, (trial){free_results, one_at_a_time, .state = d}, chosen));
  report("64 calls", "%9.3f ms, of which one call takes %.2f", found->twin.median_ms,
         found->sprig.median_ms / found->twin.median_ms);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix input, result_kind kind,
                        const settings *chosen) {
  many_data data = {.kind = kind};
  sprig_status status = time_and_check(found, &data, input, chosen);
  free_results(&data, false);
  sprig_graph_free(&data.graph);
  free(data.values);
  return status;
}

static sprig_status run_bfs(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, LEVELS, chosen);
}

static sprig_status run_sssp(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, DISTANCES, chosen);
}

static sprig_status run_betweenness(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, BETWEENNESS, chosen);
}

static const char bfs[] = "levels from 64 sources by sprig_bfs_many";
static const char sssp[] = "distances from 64 sources by sprig_sssp_many";
static const char betweenness[] = "betweenness from 64 sources";

// The searches have goals and no required figures.
const job many_source_jobs[] = {
    {"bfs64-kron", bfs, "kron-22", run_bfs, .goal = {.times_twin = 0.25}},
    {"bfs64-road", bfs, "road-1024", run_bfs, .goal = {.times_twin = 1.25}},
    {"sssp64-kron", sssp, "kron-22", run_sssp, .goal = {.times_twin = 0.25}},
    {"betweenness-kron", betweenness, "kron-22", run_betweenness, BESIDE_CUGRAPH(2316, 8, 30)},
    {"betweenness-urand", betweenness, "urand-22", run_betweenness, BESIDE_CUGRAPH(3163, 8, 30)},
    {0},
};
