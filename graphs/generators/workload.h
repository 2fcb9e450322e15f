// Synthetic workloads by name. A name and a seed give the same matrix on every machine, back end
// and thread count. docs/workloads.md has the names and their recipes.
#ifndef SPRIG_GRAPHS_GENERATORS_WORKLOAD_H
#define SPRIG_GRAPHS_GENERATORS_WORKLOAD_H

#include "graphs/reading.h"
#include "lib/support.h"

// The seed of an input such as gen:kron-16.
enum { SP_DEFAULT_SEED = 1 };
#define SP_GROWTH_MARK "x"

// Makes the FP32 matrix of a workload such as "kron-16". The caller frees it. Fails with
// GrB_INVALID_VALUE for an unknown name.
sprig_status sp_generate(GrB_Matrix *matrix, const char *name, uint64_t seed);

// Makes only slice `index` of `count`, so that ranks can share the work. A slice's entries may be
// in any row. Together the slices give the whole matrix. If two have the same entry, the value of
// the later slice is the right one.
typedef struct {
  int index, count;
} sp_slice;
sprig_status sp_generate_slice(GrB_Matrix *matrix, const char *name, uint64_t seed, sp_slice slice);

// Describes a workload as a reader describes a file: weighted, and perhaps undirected or bipartite.
sp_reading sp_reading_of_workload(const char *name, bool is_square);
// True for a stencil, in which every vertex has a loop. The other graphs have no loops.
bool sp_workload_has_loops(const char *name);

#endif
