// Single-source shortest paths by near-far, which kernels/common/traversal/bands.h describes.
//
// Distances are stored as their bits, which for non-negative doubles order as the numbers do. So an
// integer compare-and-swap can lower one.
#include <stdlib.h>

#include "kernels/common/traversal/bands.h"
#include "kernels/cpu/traversal/frontier.h"
#include "kernels/cpu/tuning.h"
#include "kernels/runtime/mix.h"
#include "kernels/runtime/progress.h"

enum { VERTICES_AHEAD = 4, VERTICES_PER_CLAIM = 64 };

typedef struct {
  const sp_matrix *A;
  const double *known; // The distances at the start. NULL stands for infinite ones.
  uint64_t *distances;
  uint32_t *queued_in; // The last level for which each vertex was queued.
  uint32_t step;
  sp_frontier near, next, far;
  sp_band band;
} relaxing;

static inline uint64_t known_distance(const relaxing *r, int64_t v) {
  return sp_real(r->known ? r->known[v] : INFINITY).u;
}

// As sp_lower_distance.
SP_SPECIALISED uint32_t exchange(bool alone, uint32_t *step, uint32_t to) {
  if (!alone) return __atomic_exchange_n(step, to, __ATOMIC_RELAXED);
  uint32_t old = *step;
  *step = to;
  return old;
}

SP_SPECIALISED void relax_vertex(bool alone, relaxing *r, sp_appender *near, sp_appender *far,
                                 int32_t from) {
  const int32_t *columns = r->A->columns;
  const sp_values lengths = r->A->values;
  const double *reals = lengths.data;
  bool are_reals = lengths.type.code == SP_FP64 && !lengths.iso;
  uint64_t *distances = r->distances;
  double start = sp_integer(__atomic_load_n(&distances[from], __ATOMIC_RELAXED)).f;
  for (int64_t a = r->A->offsets[from], end = r->A->offsets[from + 1]; a < end; a++) {
    int32_t to = columns[a];
    sp_value distance =
        sp_real(start + (are_reals ? reals[a] : sp_read(lengths, a, sp_built_in(SP_FP64)).f));
    uint64_t old = sp_lower_distance(alone, &distances[to], distance.u);
    if (old <= distance.u) continue;
    if (distance.f >= r->band.end) {
      if (old == known_distance(r, to)) sp_append(far, to);
    } else if (exchange(alone, &r->queued_in[to], r->step) != r->step) {
      sp_append(near, to);
    }
  }
}

SP_SPECIALISED void relax_range(bool alone, relaxing *r, int64_t begin, int64_t end) {
  const sp_matrix *A = r->A;
  sp_appender near, far;
  sp_appender_open(&near, &r->next);
  sp_appender_open(&far, &r->far);
  for (int64_t f = begin; f < end; f++) {
    int64_t ahead = A->offsets[r->near.vertices[sp_min(f + VERTICES_AHEAD, end - 1)]];
    __builtin_prefetch(A->columns + ahead);
    __builtin_prefetch(sp_address(A->values, ahead));
    relax_vertex(alone, r, &near, &far, r->near.vertices[f]);
  }
  sp_appender_flush(&near);
  sp_appender_flush(&far);
}

static void relax_near(relaxing *r) {
  int64_t edges = 0, count = r->near.count;
  for (int64_t f = 0; f < count; f++) edges += sp_degree(r->A, r->near.vertices[f]);
  r->step++;
  r->band.work += SP_NEAR_FAR_LEVEL_COST + SP_RELAXATION_COST * edges;
  int threads = sp_threads_for(SP_STEPS_PER_FRONTIER_EDGE * edges);
  if (threads == 1) {
    relax_range(true, r, 0, count);
  } else {
    int64_t claim = sp_min(1 + count / threads / SP_PARTS_PER_THREAD, VERTICES_PER_CLAIM);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int64_t f = 0; f < count; f += claim) relax_range(false, r, f, sp_min(f + claim, count));
  }
  sp_advance(&r->near, &r->next);
}

// Moves the band to the nearest vertex of the far pile. Vertices that have entered an earlier band
// since they were piled are finished, and are dropped. Where a vertex goes is hard to predict, so
// it is written to both lists and counted in one.
static void next_band(relaxing *r) {
  const uint64_t *distances = r->distances;
  int32_t *near = r->near.vertices, *far = r->far.vertices;
  // Counted from `done`, the bits of a finished vertex's distance wrap around to a huge number.
  uint64_t done = sp_real(r->band.end).u, nearest = sp_real(INFINITY).u - done;
  int64_t piled = r->far.count, entered = 0, left = 0;
  for (int64_t f = 0; f < piled; f++) {
    uint64_t beyond = distances[far[f]] - done;
    nearest = beyond < nearest ? beyond : nearest;
  }
  sp_next_band(&r->band, sp_integer(done + nearest).f, piled);
  uint64_t end = sp_real(r->band.end).u;
  for (int64_t f = 0; f < piled; f++) {
    int32_t v = near[entered] = far[left] = far[f];
    entered += (distances[v] >= done) & (distances[v] < end);
    left += distances[v] >= end;
  }
  r->near.count = entered;
  r->far.count = left;
}

static int compare_reals(const void *x, const void *y) {
  return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

// A band is as wide as the length below which a vertex has a few edges, however many orders of
// magnitude the others span. That is read from a sample of the positive lengths. One that the
// sample cannot show, or that would be above its median, is scaled from the nearest that will do.
static double usual_width(const sp_matrix *A) {
  enum { SAMPLES = 256, LEAST_RANK = 8 };
  double sample[SAMPLES];
  size_t count = 0;
  for (int64_t s = 0; s < sp_min(SAMPLES, A->nvals); s++) {
    int64_t position = (int64_t)(sp_mix((uint64_t)s) % (uint64_t)A->nvals);
    sample[count] = sp_read(A->values, position, sp_built_in(SP_FP64)).f;
    count += sample[count] > 0 && sample[count] < INFINITY;
  }
  if (count == 0) return 1;
  qsort(sample, count, sizeof *sample, compare_reals);
  double wanted = SP_EDGES_WITHIN_A_BAND / sp_mean_degree(A);
  double share = fmin(fmax(wanted, (double)LEAST_RANK / SAMPLES), 0.5);
  return sample[(size_t)(share * (double)count)] * wanted / share;
}

// The seeds start on the far pile, from which the first band takes the nearest.
sp_status sp_cpu_resume_paths(sp_scope *scope, sp_matrix *distances, const sp_matrix *A,
                              const sp_matrix *seeds, const double *known) {
  int64_t n = A->nrows;
  double width = usual_width(A);
  relaxing r = {A, known, distances->values.data, .band = {width, width, 0, 0}};
  SP_TRY(SP_NEW_ZEROED(scope, r.queued_in, n));
  SP_TRY(SP_NEW(scope, r.near.vertices, n));
  SP_TRY(SP_NEW(scope, r.next.vertices, n));
  SP_TRY(SP_NEW(scope, r.far.vertices, n));
  SP_PARALLEL(n)
  for (int64_t v = 0; v < n; v++) r.distances[v] = known_distance(&r, v);
  for (int64_t s = 0; s < seeds->nvals; s++) {
    r.distances[seeds->columns[s]] = sp_read(seeds->values, s, seeds->values.type).u;
    r.far.vertices[r.far.count++] = seeds->columns[s];
  }
  r.band.work = r.far.count;

  for (next_band(&r); r.near.count > 0;) {
    SP_TRY(sp_progress("searching", r.step, 0));
    relax_near(&r);
    if (r.near.count == 0) next_band(&r);
  }
  int64_t improved = 0;
  for (int64_t v = 0; v < n; v++)
    improved += distances->present[v] = r.distances[v] != known_distance(&r, v);
  distances->nvals = improved;
  return SP_OK;
}

sp_status sp_cpu_near_far(sp_scope *scope, sp_matrix *distances, const sp_matrix *A,
                          int64_t source) {
  sp_matrix seed = {.nvals = 1,
                    .columns = &(int32_t){(int32_t)source},
                    .values = {&(double){0}, sp_built_in(SP_FP64), true}};
  return sp_cpu_resume_paths(scope, distances, A, &seed, NULL);
}
