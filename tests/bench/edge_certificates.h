// Checks of the algorithms that give edges a number. Each fails with WRONG_RESULT and says where.
#ifndef SPRIG_TESTS_BENCH_EDGE_CERTIFICATES_H
#define SPRIG_TESTS_BENCH_EDGE_CERTIFICATES_H

#include "tests/bench/csr.h"

typedef struct {
  const csr *graph; // Symmetric, and without loops.
  const csr *edges; // Above the diagonal.
} edge_values;

// The Jaccard similarity of each edge of every `stride`th row, as nearly as FP32 holds it.
sprig_status verify_jaccard(const edge_values *found, int64_t stride);

enum { TRUSS = 5 };

// That in every `stride`th row the truss numbers, from TRUSS on, agree with those of the edges'
// triangles, and that no edge of an evident clique is left out. That falls short of a proof.
sprig_status verify_truss(const edge_values *found, int64_t stride);

// That the edges are a forest in which the ends of every edge are joined by edges no heavier.
sprig_status verify_forest(const edge_values *found);

#endif
