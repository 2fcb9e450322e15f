// The algorithms that find the structure of a graph. Each run gets a new graph, with nothing
// cached.
#include "sprig/structure.h"

#include "sprig/communities.h"
#include "sprig/components.h"
#include "sprig/triangles.h"
#include "tests/bench/dense.h"
#include "tests/bench/edge_certificates.h"
#include "tests/bench/report.h"
#include "tests/bench/vertex_certificates.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

typedef enum {
  WEAK,
  STRONG,
  TRIANGLES,
  CORNERS,
  LEIDEN,
  LOUVAIN,
  CORES,
  TRUSSES,
  JACCARD,
  FOREST
} algorithm;

// The entries in the rows that a sampled check takes.
enum { SAMPLED_ENTRIES = 50000 };

typedef struct {
  algorithm kind;
  GrB_Matrix adjacency;
  sprig_graph graph;
  GrB_Vector of_vertices;
  GrB_Matrix of_edges;
  uint64_t triangles;

  // For the checks.
  const csr *on_host;
  double *values;
  int32_t *parents;
  csr edges, ascending;
} structure_data;

static sprig_status renew_graph(void *state, bool first) {
  (void)first;
  structure_data *data = state;
  SP_TRY(GrB_Vector_free(&data->of_vertices));
  SP_TRY(GrB_Matrix_free(&data->of_edges));
  SP_TRY(sprig_graph_free(&data->graph));
  SP_TRY(GrB_Matrix_wait(data->adjacency, GrB_MATERIALIZE));
  if (data->kind != STRONG) return workload_as_graph(&data->graph, &data->on_host, data->adjacency);
  SP_TRY(workload_on_host(&data->on_host));
  return sprig_graph_from_matrix(&data->graph, data->adjacency, NULL);
}

static sprig_status call(structure_data *data) {
  GrB_Vector *vector = &data->of_vertices;
  sprig_graph graph = data->graph;
  switch (data->kind) {
  case WEAK: return sprig_components(vector, graph, NULL);
  case STRONG: return sprig_strong_components(vector, graph, NULL);
  case TRIANGLES: return sprig_triangles(&data->triangles, NULL, graph, NULL);
  case CORNERS: return sprig_triangles(&data->triangles, vector, graph, NULL);
  case LEIDEN: return sprig_communities(vector, graph, NULL);
  case LOUVAIN:
    return sprig_communities(vector, graph, &(sprig_communities_options){.method = SPRIG_LOUVAIN});
  case CORES: return sprig_cores(vector, graph, NULL);
  case TRUSSES: return sprig_truss(&data->of_edges, graph, &(sprig_truss_options){.k = TRUSS});
  case JACCARD: return sprig_similarity(&data->of_edges, graph, NULL);
  default: return sprig_forest(&data->of_edges, graph, NULL);
  }
}

static sprig_status call_and_wait(void *state) {
  structure_data *data = state;
  SP_TRY(call(data));
  if (data->of_vertices) return GrB_Vector_wait(data->of_vertices, GrB_MATERIALIZE);
  return data->of_edges ? GrB_Matrix_wait(data->of_edges, GrB_MATERIALIZE) : GrB_SUCCESS;
}

static int32_t root_of(int32_t *parents, int32_t v) {
  while (parents[v] != v) v = parents[v] = parents[parents[v]];
  return v;
}

// By a serial union-find that reads every edge.
static sprig_status check_components(structure_data *data, const csr *A) {
  SP_TRY(ALLOCATE(data->parents, A->rows));
  int32_t *parents = data->parents;
  for (int32_t v = 0; v < A->rows; v++) {
    parents[v] = v;
    for (int64_t p = A->offsets[v]; p < A->offsets[v + 1] && A->indices[p] < v; p++) {
      int32_t x = root_of(parents, v), y = root_of(parents, A->indices[p]);
      parents[sp_max(x, y)] = (int32_t)sp_min(x, y);
    }
  }
  int64_t components = 0;
  for (int32_t v = 0; v < A->rows; v++) {
    components += parents[v] == v;
    if (data->values[v] != root_of(parents, v))
      return SP_FAIL(WRONG_RESULT, "vertex %d is in component %d, not %.0f", v, root_of(parents, v),
                     data->values[v]);
  }
  report("Result", "%" PRId64 " components", components);
  return GrB_SUCCESS;
}

// Ties go the other way than in the library, so the two do not find a triangle by the same path.
static bool ascends(const csr *A, int64_t u, int64_t v) {
  return csr_degree(A, u) != csr_degree(A, v) ? csr_degree(A, u) < csr_degree(A, v) : v < u;
}

static sprig_status keep_ascending(csr *U, const csr *A) {
  SP_TRY(csr_new(U, A->rows, A->rows, A->entries / 2));
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t u = 0; u < A->rows; u++)
    for (int64_t p = A->offsets[u]; p < A->offsets[u + 1]; p++)
      U->offsets[u + 1] += ascends(A, u, A->indices[p]);
  for (int64_t u = 0; u < A->rows; u++) U->offsets[u + 1] += U->offsets[u];
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t u = 0; u < A->rows; u++)
    for (int64_t p = A->offsets[u], kept = U->offsets[u]; p < A->offsets[u + 1]; p++)
      if (ascends(A, u, A->indices[p])) U->indices[kept++] = A->indices[p];
  return GrB_SUCCESS;
}

static uint64_t shared_neighbours(const csr *U, int64_t u, int64_t v) {
  uint64_t shared = 0;
  for (int64_t p = U->offsets[u], q = U->offsets[v];
       p < U->offsets[u + 1] && q < U->offsets[v + 1];) {
    int32_t x = U->indices[p], y = U->indices[q];
    shared += x == y;
    p += x <= y;
    q += y <= x;
  }
  return shared;
}

// By merging the rows of each edge's ends.
static sprig_status check_triangles(structure_data *data, const csr *A) {
  const csr *U = &data->ascending;
  SP_TRY(keep_ascending(&data->ascending, A));
  uint64_t triangles = 0;
#pragma omp parallel for schedule(dynamic, 64) reduction(+ : triangles)
  for (int64_t u = 0; u < U->rows; u++)
    for (int64_t p = U->offsets[u]; p < U->offsets[u + 1]; p++)
      triangles += shared_neighbours(U, u, U->indices[p]);
  if (triangles != data->triangles)
    return SP_FAIL(WRONG_RESULT, "there are %" PRIu64 " triangles, not %" PRIu64, triangles,
                   data->triangles);
  report("Result", "%" PRIu64 " triangles", triangles);
  return GrB_SUCCESS;
}

static sprig_status check(outcome *found, structure_data *data, int64_t stride) {
  const csr *A = data->on_host;
  if (data->of_vertices) SP_TRY(dense_extract(&data->values, data->of_vertices, A->rows, -1));
  if (data->of_edges) {
    SP_TRY(csr_extract(&data->edges, data->of_edges));
    report("Result", "%" PRId64 " of %" PRId64 " edges", data->edges.entries, A->entries / 2);
  }
  vertex_values vertices = {A, data->values};
  edge_values edges = {A, &data->edges};
  switch (data->kind) {
  case WEAK: return check_components(data, A);
  case STRONG: return verify_strong_components(&vertices);
  case TRIANGLES: return check_triangles(data, A);
  case CORNERS: return verify_triangles(&vertices, data->triangles, stride);
  case CORES: return verify_cores(&vertices);
  case TRUSSES: return verify_truss(&edges, stride);
  case JACCARD: return verify_jaccard(&edges, stride);
  case FOREST: return verify_forest(&edges);
  default:
    SP_TRY(verify_communities(&found->modularity, &vertices));
    report("Result", "modularity %.4f, by the host", found->modularity);
    return GrB_SUCCESS;
  }
}

static sprig_status time_and_check(outcome *found, structure_data *data, const settings *chosen) {
  trial subject = {.prepare = renew_graph, .run = call_and_wait, .state = data};
  SP_TRY(measure_sprig(&found->sprig, subject, chosen));
  const csr *A = data->on_host;
  bool sampled = data->kind == CORNERS || data->kind == TRUSSES || data->kind == JACCARD;
  int64_t stride = sampled ? 1 + A->entries / SAMPLED_ENTRIES : 1;
  SP_TRY(check(found, data, stride));
  if (sampled)
    report_sampled(&found->sprig, stride);
  else
    report_sprig(&found->sprig, "the host's check holds");
  // Weak components need only an offset, an edge and a label for each vertex.
  found->least_bytes = data->kind == WEAK ? 16.0 * (double)A->rows : csr_bytes(A, 0);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *input, const settings *chosen) {
  structure_data data = {.kind = chosen->variant, .adjacency = *input};
  sprig_status status = time_and_check(found, &data, chosen);
  GrB_Vector_free(&data.of_vertices);
  GrB_Matrix_free(&data.of_edges);
  sprig_graph_free(&data.graph);
  free(data.values);
  free(data.parents);
  csr_free(&data.edges);
  csr_free(&data.ascending);
  return status;
}

static const char components[] = "weak components, by sprig_components";
static const char triangles[] = "the number of triangles, by sprig_triangles";
static const char corners[] = "the triangles at each vertex, by sprig_triangles";
static const char leiden[] = "Leiden, by sprig_communities";
static const char louvain[] = "Louvain, by sprig_communities";
static const char cores[] = "core numbers, by sprig_cores";

// The least modularity is cuGraph's best, less 0.01 on a Kronecker graph and 0.001 on roads.
// clang-format off
const job structure_jobs[] = {
    {"components-kron", components, "kron-22", run, .variant = WEAK,
     .required = {.ms = 10}, .goal = {.ms = 1.5}},
    {"components-road", components, "road-2048", run, .variant = WEAK,
     .required = {.ms = 10}, .goal = {.ms = 1.5}},
    {"components-urand", components, "urand-22", run, .variant = WEAK,
     .required = {.ms = 10}, .goal = {.ms = 1.5}},
    {"triangles-urand", triangles, "urand-22", run, .variant = TRIANGLES,
     .required = {.ms = 15}, .goal = {.ms = 4}},
    {"triangles-kron", triangles, "kron-20", run, .variant = TRIANGLES,
     .required = {.ms = 40}, .goal = {.ms = 10}},
    {"algorithm-triangles-kron", corners, "kron-22", run,
     .variant = CORNERS, BESIDE_CUGRAPH(680, 8, 12)},
    {"algorithm-triangles-urand", corners, "urand-22", run,
     .variant = CORNERS, BESIDE_CUGRAPH(123, 12, 20)},
    {"algorithm-leiden-kron", leiden, "kron-22", run,
     .variant = LEIDEN, BESIDE_CUGRAPH(1678, 3, 10), .required.modularity = 0.16},
    {"algorithm-leiden-road", leiden, "road-2048", run,
     .variant = LEIDEN, BESIDE_CUGRAPH(206, 2, 5), .required.modularity = 0.9929},
    {"algorithm-louvain-kron", louvain, "kron-22", run,
     .variant = LOUVAIN, BESIDE_CUGRAPH(669, 2, 5), .required.modularity = 0.056},
    {"algorithm-louvain-road", louvain, "road-2048", run,
     .variant = LOUVAIN, BESIDE_CUGRAPH(133, 2, 5), .required.modularity = 0.9912},
    {"algorithm-cores-kron", cores, "kron-22", run,
     .variant = CORES, BESIDE_CUGRAPH(342, 3, 10)},
    {"algorithm-cores-urand", cores, "urand-22", run,
     .variant = CORES, BESIDE_CUGRAPH(34, 3, 10)},
    {"algorithm-cores-road", cores, "road-2048", run,
     .variant = CORES, BESIDE_CUGRAPH(8.8, 3, 10)},
    {"algorithm-truss", "the 5-truss, by sprig_truss", "kron-20", run,
     .variant = TRUSSES, BESIDE_CUGRAPH(780, 3, 10)},
    {"algorithm-jaccard", "Jaccard of every edge, by sprig_similarity", "kron-20", run,
     .variant = JACCARD, BESIDE_CUGRAPH(433, 6, 16)},
    {"algorithm-forest", "a minimum spanning forest, by sprig_forest", "kron-20", run,
     .variant = FOREST, BESIDE_CUGRAPH(45, 3, 10)},
    {"algorithm-strong", "strong components, by sprig_strong_components", "rmat-22", run,
     .variant = STRONG, BESIDE_CUGRAPH(33, 3, 10)},
    {0},
};
// clang-format on
