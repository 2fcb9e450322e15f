// A search lists the edges of shortest paths, with those into a vertex before those out of it. The
// two passes of betweenness.c are then one loop down that list and one back up.
#include "apps/algorithms/plain_searches.h"

#include <math.h>
#include <omp.h>

// Between two reports of progress, a thread's searches visit about so many vertices and edges.
enum { VISITS_PER_REPORT = 1 << 21 };

typedef struct {
  int32_t from, to;
} edge;

typedef struct {
  double distance;
  int32_t vertex;
} candidate;

// One thread's arrays. Between searches each distance is infinite, and each sigma and t is zero.
typedef struct {
  double *distances, *sigma, *t;
  int32_t *order; // The vertices reached, nearest first.
  edge *edges;
  int64_t reached, edge_count;
  candidate *heap; // With lengths only: a binary heap from index 1, and each vertex's place in it.
  int32_t *places;
} search;

// Which edges lead onward is hard to predict, so this stores first and counts afterwards.
static void search_by_edges(search *s, const sp_csr *rows) {
  double *distances = s->distances;
  int64_t reached = 1, count = 0;
  for (int64_t next = 0; next < reached; next++) {
    int32_t u = s->order[next];
    double onward = distances[u] + 1;
    for (GrB_Index e = rows->offsets[u], end = rows->offsets[u + 1]; e < end; e++) {
      int32_t v = s->order[reached] = (int32_t)rows->columns[e];
      double known = distances[v];
      s->edges[count] = (edge){u, v};
      count += known >= onward;
      reached += known > onward;
      distances[v] = known < onward ? known : onward;
    }
  }
  s->reached = reached;
  s->edge_count = count;
}

static void put(const search *s, int32_t place, candidate moved) {
  s->heap[place] = moved;
  s->places[moved.vertex] = place;
}

static void sift_up(const search *s, int32_t place, candidate moved) {
  for (; place > 1 && s->heap[place / 2].distance > moved.distance; place /= 2)
    put(s, place, s->heap[place / 2]);
  put(s, place, moved);
}

// The gap sinks to a leaf, which needs no branch on a distance, and the last candidate fills it.
static int32_t take_nearest(const search *s, int32_t size) {
  int32_t nearest = s->heap[1].vertex, gap = 1;
  for (int32_t child; (child = 2 * gap) < size; gap = child) {
    child += s->heap[child + 1].distance < s->heap[child].distance;
    put(s, gap, s->heap[child]);
  }
  if (gap < size) sift_up(s, gap, s->heap[size]);
  return nearest;
}

// Dijkstra's method.
static void search_by_lengths(search *s, const sp_csr *rows) {
  double *distances = s->distances;
  int64_t reached = 0, count = 0;
  put(s, 1, (candidate){0, s->order[0]});
  for (int32_t waiting = 1; waiting > 0;) {
    int32_t u = s->order[reached++] = take_nearest(s, waiting--);
    for (GrB_Index e = rows->offsets[u], end = rows->offsets[u + 1]; e < end; e++) {
      candidate by_u = {distances[u] + rows->weights[e], (int32_t)rows->columns[e]};
      if (by_u.distance >= distances[by_u.vertex]) continue;
      sift_up(s, distances[by_u.vertex] == INFINITY ? ++waiting : s->places[by_u.vertex], by_u);
      distances[by_u.vertex] = by_u.distance;
    }
  }
  for (int64_t next = 0; next < reached; next++) {
    int32_t u = s->order[next];
    for (GrB_Index e = rows->offsets[u], end = rows->offsets[u + 1]; e < end; e++) {
      s->edges[count] = (edge){u, (int32_t)rows->columns[e]};
      count += distances[u] + rows->weights[e] == distances[rows->columns[e]];
    }
  }
  s->reached = reached;
  s->edge_count = count;
}

static void search_from(search *s, const sp_csr *rows, GrB_Index source) {
  s->order[0] = (int32_t)source;
  s->distances[source] = 0;
  (rows->weights ? search_by_lengths : search_by_edges)(s, rows);
}

static void find_dependencies(const search *s) {
  double *sigma = s->sigma, *t = s->t;
  int32_t source = s->order[0];
  sigma[source] = SP_ONE_PATH;
  const edge *first = s->edges, *end = first + s->edge_count;
  for (const edge *e = first; e < end; e++) sigma[e->to] += sigma[e->from];
  for (const edge *e = end; e > first; e--) t[e[-1].from] += 1 / sigma[e[-1].to] + t[e[-1].to];
  t[source] = 0;
}

// Also clears the search, and returns its greatest sigma.
static double add_dependencies(double *scores, const search *s) {
  double most = 0;
  for (int64_t k = 0; k < s->reached; k++) {
    int32_t v = s->order[k];
    scores[v] += s->sigma[v] * s->t[v];
    most = s->sigma[v] > most ? s->sigma[v] : most;
    s->sigma[v] = s->t[v] = 0;
    s->distances[v] = INFINITY;
  }
  return most;
}

// Also clears the search.
static void add_nearness(double *scores, const search *s) {
  for (int64_t k = 1; k < s->reached; k++) scores[s->order[k]] += 1 / s->distances[s->order[k]];
  for (int64_t k = 0; k < s->reached; k++) s->distances[s->order[k]] = INFINITY;
}

sprig_status sp_check_path_count(double most) {
  if (most < INFINITY) return GrB_SUCCESS;
  return SPRIG_FAIL(
      GrB_INVALID_VALUE,
      "two vertices have more than 10^597 shortest paths, which is too many to count");
}

static sprig_status search_all(double *scores, const sp_csr *rows, GrB_Index n,
                               const sp_sample *sources, sp_path_score score) {
  sprig_usage usage;
  SPRIG_TRY(sprig_get_usage(&usage));
  // Each list has room for one more than it keeps.
  GrB_Index vertices = n + 1, entries = rows->offsets[n] + 1, heaped = rows->weights ? vertices : 0;
  uint64_t threads = usage.threads < sources->count ? usage.threads : sources->count;
  LOCAL_ARRAY(distances, double, threads *n);
  LOCAL_ARRAY(sigma, double, threads *n);
  LOCAL_ARRAY(t, double, threads *n);
  LOCAL_ARRAY(order, int32_t, threads * vertices);
  LOCAL_ARRAY(edges, edge, threads * entries);
  LOCAL_ARRAY(heap, candidate, threads * heaped);
  LOCAL_ARRAY(places, int32_t, threads * heaped);
  for (GrB_Index v = 0; v < threads * n; v++) distances[v] = INFINITY;

  uint64_t step = threads * (1 + VISITS_PER_REPORT / (vertices + entries));
  for (uint64_t done = 0; done < sources->count; done += step) {
    SPRIG_TRY(sprig_report_progress("sources", done, sources->count));
    uint64_t end = done + step < sources->count ? done + step : sources->count;
    double most = 0;
#pragma omp parallel for ordered schedule(dynamic) num_threads(threads)
    for (uint64_t k = done; k < end; k++) {
      GrB_Index own = (GrB_Index)omp_get_thread_num();
      search s = {distances + own * n,    sigma + own * n,       t + own * n,
                  order + own * vertices, edges + own * entries, .heap = heap + own * heaped,
                  places + own * heaped};
      search_from(&s, rows, sources->at[k]);
      if (score == SP_DEPENDENCY) find_dependencies(&s);
#pragma omp ordered
      if (score == SP_DEPENDENCY)
        most = fmax(most, add_dependencies(scores, &s));
      else
        add_nearness(scores, &s);
    }
    SPRIG_TRY(sp_check_path_count(most));
  }
  return GrB_SUCCESS;
}

sprig_status sp_add_plain_searches(GrB_Vector scores, GrB_Matrix A, bool weighted,
                                   const sp_sample *sources, sp_path_score score) {
  GrB_Index n;
  OWNED_CSR rows = {0};
  SPRIG_TRY(GrB_Vector_size(&n, scores));
  LOCAL_ARRAY(sums, double, n);
  LOCAL_ARRAY(vertices, GrB_Index, n);
  SPRIG_TRY(GrB_Vector_extractTuples_FP64(vertices, sums, &n, scores));
  SPRIG_TRY(sp_export_csr(&rows, A, weighted));
  SPRIG_TRY(search_all(sums, &rows, n, sources, score));
  SPRIG_TRY(GrB_Vector_clear(scores));
  return GrB_Vector_build_FP64(scores, vertices, sums, n, NULL);
}
