// The workload of the running job. It is kept for the jobs that follow in the same process, since
// making a large one takes far longer than timing anything on it.
#ifndef SPRIG_TESTS_BENCH_WORKLOAD_H
#define SPRIG_TESTS_BENCH_WORKLOAD_H

#include "sprig/graph.h"
#include "tests/bench/csr.h"

// A name with a slash is a path. Any other is that of a synthetic workload.
bool workload_is_file(const char *name);

// Gives a copy, which the caller may write and must free. Nothing that it caches outlives it.
sprig_status workload_open(GrB_Matrix *copy, const char *name, uint64_t seed);

// Lends the workload as it was generated, until another is opened.
sprig_status workload_on_host(const csr **A);
sprig_status workload_transposed(const csr **transpose);

// Gives a copy other values, and makes the same on the host as csr_revalue does.
sprig_status workload_revalue(GrB_Matrix *copy, csr *on_host, entry_value *value);

// Uniform in (0, 1], by the workload's seed, and the same for both directions of an edge.
double workload_fraction(int64_t u, int64_t v);

// Makes an undirected graph, which the caller frees, of a copy that is still symmetric.
sprig_status workload_as_graph(sprig_graph *graph, const csr **on_host, GrB_Matrix copy);

void workload_forget(void);

#endif
