#include "tests/bench/edge_certificates.h"

#include <math.h>

#include "tests/bench/verify.h"

#define EDGE "the edge (%" PRId64 ", %" PRId64 ")"

static double value_or(double absent, const csr *edges, int64_t u, int64_t v) {
  int64_t p = csr_find(edges, sp_min(u, v), sp_max(u, v));
  return p < 0 ? absent : edges->values[p];
}

static sprig_status check_are_edges(const edge_values *found, int64_t u) {
  const csr *edges = found->edges;
  for (int64_t p = edges->offsets[u], before = u; p < edges->offsets[u + 1];
       before = edges->indices[p++])
    if (edges->indices[p] <= before || csr_find(found->graph, u, edges->indices[p]) < 0)
      return SP_FAIL(WRONG_RESULT, "(%" PRId64 ", %d) is out of order, or no edge", u,
                     edges->indices[p]);
  return GrB_SUCCESS;
}

static sprig_status check_jaccard(const void *context, int64_t u) {
  const edge_values *found = context;
  const csr *A = found->graph;
  for (int64_t p = A->offsets[u]; p < A->offsets[u + 1]; p++) {
    int64_t v = A->indices[p];
    if (v < u) continue;
    int64_t shared = csr_shared(A, u, v), either = csr_degree(A, u) + csr_degree(A, v) - shared;
    SP_TRY(
        check_near(value_or(NAN, found->edges, u, v), (double)shared / (double)either, 1e-7, u, v));
  }
  return check_are_edges(found, u);
}

sprig_status verify_jaccard(const edge_values *found, int64_t stride) {
  return check_every(found->graph->rows, stride, check_jaccard, found);
}

// ---- Trusses ------------------------------------------------------------------------------------

// An edge of number k is in k - 2 triangles of such edges, but not in k - 1 of higher ones. An edge
// that is left out counts as TRUSS - 1. Leaving out all would pass that test, hence the clique.
static sprig_status check_truss_number(const edge_values *found, int64_t u, int64_t v) {
  const csr *A = found->graph, *edges = found->edges;
  int64_t shorter = csr_degree(A, u) < csr_degree(A, v) ? u : v;
  double own = value_or(TRUSS - 1, edges, u, v), level = 0, higher = 0;
  int64_t clique[TRUSS] = {u, v}, size = 2;
  for (int64_t p = A->offsets[shorter]; p < A->offsets[shorter + 1]; p++) {
    int64_t w = A->indices[p], joined = 2;
    if (csr_find(A, u + v - shorter, w) < 0) continue;
    double weaker = fmin(value_or(0, edges, u, w), value_or(0, edges, v, w));
    level += weaker >= own;
    higher += weaker > own;
    if (size == TRUSS) continue;
    while (joined < size && csr_find(A, clique[joined], w) >= 0) joined++;
    if (joined == size) clique[size++] = w;
  }
  if (value_or(TRUSS, edges, u, v) < TRUSS || (own >= TRUSS && level < own - 2))
    return SP_FAIL(WRONG_RESULT, EDGE " cannot have the number %.0f", u, v, own);
  if (higher >= own - 1 || (double)size > own)
    return SP_FAIL(WRONG_RESULT, EDGE " is in a higher truss than %.0f", u, v, own);
  return GrB_SUCCESS;
}

static sprig_status check_truss(const void *context, int64_t u) {
  const edge_values *found = context;
  const csr *A = found->graph;
  for (int64_t p = A->offsets[u]; p < A->offsets[u + 1]; p++)
    if (A->indices[p] > u) SP_TRY(check_truss_number(found, u, A->indices[p]));
  return check_are_edges(found, u);
}

sprig_status verify_truss(const edge_values *found, int64_t stride) {
  return check_every(found->graph->rows, stride, check_truss, found);
}

// ---- Forests ------------------------------------------------------------------------------------

typedef struct {
  float weight;
  int32_t u, v;
} branch;

// The branches join sets from the lightest on, the smaller under the larger. So a path to a root is
// short, and its weights do not fall.
typedef struct {
  int32_t parent, size;
  float joined_at; // Infinity for a root.
} member;

typedef struct {
  const csr *graph;
  member *sets;
} merges;

static int lighter_first(const void *a, const void *b) {
  float x = ((const branch *)a)->weight, y = ((const branch *)b)->weight;
  return (x > y) - (x < y);
}

// The set of a vertex once the branches up to a weight have joined.
static int64_t set_at(const member *sets, int64_t v, float weight) {
  while (sets[v].joined_at <= weight) v = sets[v].parent;
  return v;
}

static sprig_status list_branches(branch *branches, const edge_values *found) {
  const csr *edges = found->edges;
  for (int32_t u = 0; u < edges->rows; u++) {
    SP_TRY(check_are_edges(found, u));
    for (int64_t p = edges->offsets[u]; p < edges->offsets[u + 1]; p++) {
      int32_t v = edges->indices[p];
      SP_TRY(check_near(edges->values[p], value_or(NAN, found->graph, u, v), 0, u, v));
      branches[p] = (branch){edges->values[p], u, v};
    }
  }
  qsort(branches, edges->entries, sizeof *branches, lighter_first);
  return GrB_SUCCESS;
}

static sprig_status join(member *sets, branch by) {
  int64_t a = set_at(sets, by.u, by.weight), b = set_at(sets, by.v, by.weight);
  if (a == b) return SP_FAIL(WRONG_RESULT, "the edge (%d, %d) closes a cycle", by.u, by.v);
  int64_t larger = sets[a].size < sets[b].size ? b : a, smaller = a + b - larger;
  sets[larger].size += sets[smaller].size;
  sets[smaller] = (member){.parent = (int32_t)larger, .joined_at = by.weight};
  return GrB_SUCCESS;
}

static sprig_status check_spanned(const void *context, int64_t u) {
  const merges *forest = context;
  const csr *A = forest->graph;
  for (int64_t p = A->offsets[u]; p < A->offsets[u + 1] && A->indices[p] < u; p++)
    if (set_at(forest->sets, u, A->values[p]) != set_at(forest->sets, A->indices[p], A->values[p]))
      return SP_FAIL(WRONG_RESULT, EDGE " would make a better forest", u, (int64_t)A->indices[p]);
  return GrB_SUCCESS;
}

sprig_status verify_forest(const edge_values *found) {
  merges forest = {.graph = found->graph};
  branch *branches;
  SP_TRY(ALLOCATE(branches, found->edges->entries));
  sprig_status status = list_branches(branches, found);
  if (!status) status = ALLOCATE(forest.sets, forest.graph->rows);
  for (int64_t v = 0; !status && v < forest.graph->rows; v++)
    forest.sets[v] = (member){.size = 1, .joined_at = INFINITY};
  for (int64_t p = 0; !status && p < found->edges->entries; p++)
    status = join(forest.sets, branches[p]);
  if (!status) status = check_rows(forest.graph->rows, check_spanned, &forest);
  free(branches);
  free(forest.sets);
  return status;
}
