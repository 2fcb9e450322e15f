// Checks of the algorithms that give each vertex a number. Each fails with WRONG_RESULT and says
// where. Graphs have no loops and, but for strong components, are symmetric.
#ifndef SPRIG_TESTS_BENCH_VERTEX_CERTIFICATES_H
#define SPRIG_TESTS_BENCH_VERTEX_CERTIFICATES_H

#include "tests/bench/csr.h"

typedef struct {
  const csr *graph;
  const double *values;
} vertex_values;

// That each community is named by its lowest vertex. Gives their unweighted modularity.
sprig_status verify_communities(double *modularity, const vertex_values *found);

// These two prove every vertex's number.
sprig_status verify_cores(const vertex_values *found);
sprig_status verify_strong_components(const vertex_values *found);

// The triangles at every `stride`th vertex, and that those of all are three times the `total`.
sprig_status verify_triangles(const vertex_values *found, uint64_t total, int64_t stride);

#endif
