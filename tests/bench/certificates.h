// Checks of the graph algorithms that read each edge once, in parallel, and do not run the
// algorithm again. Each fails with WRONG_RESULT and says where. Graphs must be symmetric, and their
// weights positive.
#ifndef SPRIG_TESTS_BENCH_CERTIFICATES_H
#define SPRIG_TESTS_BENCH_CERTIFICATES_H

#include <math.h>

#include "tests/bench/csr.h"

// The level, the parent and the distance of a vertex that has none.
#define UNREACHED INFINITY

typedef struct {
  const csr *graph;
  int64_t source;
  const double *distances; // In edges or by weight.
  const double *parents;   // Only a breadth-first search may have them.
} paths;

// Distances are right if no edge shortens one, and each but the source's is due to some edge.
sprig_status verify_bfs(const paths *found);
sprig_status verify_sssp(const paths *found);

enum { BATCH = 32 };

// A vertex's level in each of many searches, or UINT16_MAX.
typedef struct {
  uint16_t in[BATCH];
} batch_levels;

typedef struct {
  const csr *graph;
  const int64_t *sources;
  const batch_levels *levels;
} batch;

// As verify_bfs, for all the searches in one pass.
sprig_status verify_batch(const batch *found);

// That one iteration of PageRank leads from `before` to `after`, as nearly as FP32 can. It is
// weighted if the graph has values.
sprig_status verify_pagerank_step(const csr *graph, double damping, const double *before,
                                  const double *after);

#endif
