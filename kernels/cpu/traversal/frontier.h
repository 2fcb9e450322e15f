// The frontier of a traversal: a list of vertices to which threads append through buffers of their
// own.
#ifndef SPRIG_KERNELS_CPU_TRAVERSAL_FRONTIER_H
#define SPRIG_KERNELS_CPU_TRAVERSAL_FRONTIER_H

#include "kernels/cpu/parallel.h"

typedef struct {
  int32_t *vertices;
  int64_t count;
} sp_frontier;

enum { SP_APPENDER_LENGTH = 512 };

// One thread's additions, which join the frontier a batch at a time.
typedef struct {
  sp_frontier *frontier;
  int count;
  int32_t vertices[SP_APPENDER_LENGTH];
} sp_appender;

// Leaves the buffer uninitialised. Clearing it would dominate a level of one vertex.
static inline void sp_appender_open(sp_appender *appender, sp_frontier *frontier) {
  appender->frontier = frontier;
  appender->count = 0;
}

static inline void sp_appender_flush(sp_appender *appender) {
  int64_t start = __atomic_fetch_add(&appender->frontier->count, appender->count, __ATOMIC_RELAXED);
  memcpy(appender->frontier->vertices + start, appender->vertices,
         (size_t)appender->count * sizeof(int32_t));
  appender->count = 0;
}

static inline void sp_append(sp_appender *appender, int64_t vertex) {
  appender->vertices[appender->count++] = (int32_t)vertex;
  if (appender->count == SP_APPENDER_LENGTH) sp_appender_flush(appender);
}

// Makes `next` the current frontier, and empties the other for the step after.
static inline void sp_advance(sp_frontier *current, sp_frontier *next) {
  sp_frontier done = {current->vertices, 0};
  *current = *next;
  *next = done;
}

// Returns what was there. A locked instruction holds up the loads around it, so a thread that is
// `alone` does without.
SP_SPECIALISED uint64_t sp_lower_distance(bool alone, uint64_t *distance, uint64_t to) {
  uint64_t old = __atomic_load_n(distance, __ATOMIC_RELAXED);
  if (alone && to < old) *distance = to;
  while (!alone && to < old &&
         !__atomic_compare_exchange_n(distance, &old, to, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    ;
  return old;
}

static inline int64_t sp_degree(const sp_matrix *A, int64_t vertex) {
  return A->offsets[vertex + 1] - A->offsets[vertex];
}

#endif
