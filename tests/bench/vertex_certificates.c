#include "tests/bench/vertex_certificates.h"

#include "tests/bench/verify.h"

#define VERTEX "vertex %" PRId64

static sprig_status check_name(const void *context, int64_t v) {
  const double *names = context;
  if (names[v] >= 0 && names[v] <= (double)v && names[(int64_t)names[v]] == names[v])
    return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the community of " VERTEX " cannot be named %.0f", v, names[v]);
}

sprig_status verify_communities(double *modularity, const vertex_values *found) {
  const csr *A = found->graph;
  const double *names = found->values;
  SP_TRY(check_rows(A->rows, check_name, names));
  int64_t inside = 0;
#pragma omp parallel for schedule(dynamic, 256) reduction(+ : inside)
  for (int64_t v = 0; v < A->rows; v++)
    for (int64_t p = A->offsets[v]; p < A->offsets[v + 1]; p++)
      inside += names[A->indices[p]] == names[v];

  double *shares, entries = (double)A->entries;
  SP_TRY(ALLOCATE(shares, A->rows));
  for (int64_t v = 0; v < A->rows; v++)
    shares[(int64_t)names[v]] += (double)csr_degree(A, v) / entries;
  *modularity = (double)inside / entries;
  for (int64_t c = 0; c < A->rows; c++) *modularity -= shares[c] * shares[c];
  free(shares);
  return GrB_SUCCESS;
}

// ---- Cores --------------------------------------------------------------------------------------

// A number k is not too high if the vertex has k neighbours of k or more. None is too low if those
// of each number k can be peeled off in turn, each with at most k such neighbours left.
typedef struct {
  int32_t core;
  int32_t spare; // Such neighbours beyond k.
  int32_t next;  // In a stack of vertices to peel.
  bool starts;   // It had none to spare at first.
} shell_vertex;

static void peel_from(shell_vertex *vertices, const csr *A, int32_t start) {
  vertices[start].next = -1;
  for (int32_t top = start; top >= 0;) {
    int32_t v = top;
    top = vertices[v].next;
    for (int64_t p = A->offsets[v]; p < A->offsets[v + 1]; p++) {
      shell_vertex *other = &vertices[A->indices[p]];
      if (other->core != vertices[v].core) continue;
      if (__atomic_sub_fetch(&other->spare, 1, __ATOMIC_RELAXED) != 0) continue;
      other->next = top;
      top = A->indices[p];
    }
  }
}

static sprig_status check_shells(shell_vertex *vertices, const csr *A) {
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t v = 0; v < A->rows; v++) {
    int32_t spare = -vertices[v].core;
    for (int64_t p = A->offsets[v]; p < A->offsets[v + 1]; p++)
      spare += vertices[A->indices[p]].core >= vertices[v].core;
    vertices[v].spare = spare;
    vertices[v].starts = spare == 0;
  }
  for (int64_t v = 0; v < A->rows; v++)
    if (vertices[v].spare < 0)
      return SP_FAIL(WRONG_RESULT, "the core of " VERTEX " is too high", v);
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t v = 0; v < A->rows; v++)
    if (vertices[v].starts) peel_from(vertices, A, (int32_t)v);
  for (int64_t v = 0; v < A->rows; v++)
    if (vertices[v].spare > 0) return SP_FAIL(WRONG_RESULT, "the core of " VERTEX " is too low", v);
  return GrB_SUCCESS;
}

sprig_status verify_cores(const vertex_values *found) {
  shell_vertex *vertices;
  SP_TRY(ALLOCATE(vertices, found->graph->rows));
  for (int64_t v = 0; v < found->graph->rows; v++) vertices[v].core = (int32_t)found->values[v];
  sprig_status status = check_shells(vertices, found->graph);
  free(vertices);
  return status;
}

// ---- Strong components, by Tarjan's search ------------------------------------------------------

typedef struct {
  int32_t vertex, place;
  int64_t edge;
} visit;

typedef struct {
  const vertex_values *found;
  // For each vertex: zero until it is seen, then the lowest place in `open` that it reaches, and
  // INT32_MAX once its component is closed.
  int32_t *low;
  int32_t *open, opened; // Vertices whose components are not closed, from place 1.
  visit *path;
} search;

static sprig_status close_component(search *s, int32_t place) {
  int64_t lowest = INT32_MAX;
  for (int32_t k = place; k <= s->opened; k++) lowest = sp_min(lowest, s->open[k]);
  for (; s->opened >= place; s->opened--) {
    int64_t v = s->open[s->opened];
    s->low[v] = INT32_MAX;
    if (s->found->values[v] != (double)lowest)
      return SP_FAIL(WRONG_RESULT, VERTEX " is in component %" PRId64 ", not %.0f", v, lowest,
                     s->found->values[v]);
  }
  return GrB_SUCCESS;
}

static visit enter(search *s, int32_t v) {
  s->open[++s->opened] = v;
  s->low[v] = s->opened;
  return (visit){v, s->opened, s->found->graph->offsets[v]};
}

static sprig_status search_from(search *s, int32_t root) {
  const csr *A = s->found->graph;
  s->path[0] = enter(s, root);
  for (int64_t depth = 0; depth >= 0;) {
    visit *at = &s->path[depth];
    int64_t end = A->offsets[at->vertex + 1], low = s->low[at->vertex];
    for (; at->edge < end && s->low[A->indices[at->edge]]; at->edge++)
      low = sp_min(low, s->low[A->indices[at->edge]]);
    s->low[at->vertex] = (int32_t)low;
    if (at->edge < end) {
      s->path[++depth] = enter(s, A->indices[at->edge]);
    } else {
      if (low == at->place) SP_TRY(close_component(s, at->place));
      depth--;
    }
  }
  return GrB_SUCCESS;
}

sprig_status verify_strong_components(const vertex_values *found) {
  int64_t n = found->graph->rows;
  search s = {.found = found};
  sprig_status status = ALLOCATE(s.low, n);
  if (!status) status = ALLOCATE(s.open, n + 1);
  if (!status) status = ALLOCATE(s.path, n);
  for (int32_t v = 0; v < n && !status; v++)
    if (!s.low[v]) status = search_from(&s, v);
  free(s.low);
  free(s.open);
  free(s.path);
  return status;
}

// ---- Triangles ----------------------------------------------------------------------------------

static sprig_status check_corners(const void *context, int64_t v) {
  const vertex_values *found = context;
  const csr *A = found->graph;
  int64_t twice = 0;
  for (int64_t p = A->offsets[v]; p < A->offsets[v + 1]; p++)
    twice += csr_shared(A, v, A->indices[p]);
  if (2 * found->values[v] == (double)twice) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, VERTEX " is in %" PRId64 " triangles, not %.0f", v, twice / 2,
                 found->values[v]);
}

sprig_status verify_triangles(const vertex_values *found, uint64_t total, int64_t stride) {
  double corners = 0;
  for (int64_t v = 0; v < found->graph->rows; v++) corners += found->values[v];
  if (corners != 3 * (double)total)
    return SP_FAIL(WRONG_RESULT, "%" PRIu64 " triangles have %.0f corners", total, corners);
  return check_every(found->graph->rows, stride, check_corners, found);
}
