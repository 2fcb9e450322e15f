#include "tests/bench/certificates.h"

#include "tests/bench/verify.h"

#define VERTEX "vertex %" PRId64

// A vertex's distance must be the least that its neighbours offer.
static sprig_status check_distance(const paths *found, int64_t vertex, bool weighted) {
  const csr *graph = found->graph;
  double least = vertex == found->source ? 0 : UNREACHED;
  for (int64_t p = graph->offsets[vertex]; p < graph->offsets[vertex + 1]; p++) {
    double offer = found->distances[graph->indices[p]] + (weighted ? graph->values[p] : 1);
    if (offer < least) least = offer;
  }
  if (found->distances[vertex] == least) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, VERTEX " is at %g from %" PRId64 ", but by its neighbours at %g",
                 vertex, found->distances[vertex], found->source, least);
}

static bool has_right_parent(const paths *found, int64_t vertex) {
  const csr *graph = found->graph;
  double level = found->distances[vertex], parent = found->parents[vertex];
  if (level == UNREACHED) return parent == UNREACHED;
  if (vertex == found->source) return parent == (double)vertex;
  for (int64_t p = graph->offsets[vertex]; p < graph->offsets[vertex + 1]; p++)
    if (graph->indices[p] == parent) return found->distances[graph->indices[p]] == level - 1;
  return false;
}

static sprig_status check_level_and_parent(const void *context, int64_t vertex) {
  const paths *found = context;
  SP_TRY(check_distance(found, vertex, false));
  if (!found->parents || has_right_parent(found, vertex)) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, VERTEX ", at level %g from %" PRId64 ", cannot have the parent %.0f",
                 vertex, found->distances[vertex], found->source, found->parents[vertex]);
}

static sprig_status check_weighted_distance(const void *context, int64_t vertex) {
  return check_distance(context, vertex, true);
}

sprig_status verify_bfs(const paths *found) {
  return check_rows(found->graph->rows, check_level_and_parent, found);
}

sprig_status verify_sssp(const paths *found) {
  return check_rows(found->graph->rows, check_weighted_distance, found);
}

static sprig_status check_levels(const void *context, int64_t vertex) {
  const batch *found = context;
  const csr *graph = found->graph;
  uint16_t least[BATCH];
  for (int k = 0; k < BATCH; k++) least[k] = UINT16_MAX;
  for (int64_t p = graph->offsets[vertex]; p < graph->offsets[vertex + 1]; p++) {
    const uint16_t *offers = found->levels[graph->indices[p]].in;
#pragma omp simd
    for (int k = 0; k < BATCH; k++) least[k] = offers[k] < least[k] ? offers[k] : least[k];
  }
  for (int k = 0; k < BATCH; k++) {
    int level = vertex == found->sources[k] ? 0 : least[k] + (least[k] < UINT16_MAX);
    if (found->levels[vertex].in[k] != level)
      return SP_FAIL(WRONG_RESULT,
                     VERTEX " is at level %d of search %d, but by its neighbours at %d", vertex,
                     found->levels[vertex].in[k], k, level);
  }
  return GrB_SUCCESS;
}

sprig_status verify_batch(const batch *found) {
  return check_rows(found->graph->rows, check_levels, found);
}

typedef struct {
  const csr *graph;
  const double *after;
  double teleported; // To each vertex.
  double *shares;    // What each vertex sends along an edge of weight 1.
} pagerank_step;

static sprig_status check_score(const void *context, int64_t vertex) {
  const pagerank_step *step = context;
  const csr *graph = step->graph;
  double score = step->teleported;
  for (int64_t p = graph->offsets[vertex]; p < graph->offsets[vertex + 1]; p++)
    score += step->shares[graph->indices[p]] * csr_value(graph, p);
  // A long sum in FP32 loses more.
  double tolerance = 1e-4 + 0x1p-24 * (double)csr_degree(graph, vertex);
  if (fabs(step->after[vertex] - score) <= tolerance * score) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, VERTEX " scores %.9g, not %.9g", vertex, step->after[vertex], score);
}

sprig_status verify_pagerank_step(const csr *graph, double damping, const double *before,
                                  const double *after) {
  pagerank_step step = {.graph = graph, .after = after};
  SP_TRY(ALLOCATE(step.shares, graph->rows));
  double teleporting = 1 - damping;
#pragma omp parallel for schedule(dynamic, 256) reduction(+ : teleporting)
  for (int64_t vertex = 0; vertex < graph->rows; vertex++) {
    double degree = 0;
    for (int64_t p = graph->offsets[vertex]; p < graph->offsets[vertex + 1]; p++)
      degree += csr_value(graph, p);
    if (degree > 0)
      step.shares[vertex] = damping * before[vertex] / degree;
    else
      teleporting += damping * before[vertex];
  }
  step.teleported = teleporting / (double)graph->rows;
  sprig_status status = check_rows(graph->rows, check_score, &step);
  free(step.shares);
  return status;
}
