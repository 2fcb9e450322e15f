// Betweenness and harmonic centrality by one plain search for each source (serial.h), with a source
// on each thread.
#ifndef SPRIG_APPS_ALGORITHMS_PLAIN_SEARCHES_H
#define SPRIG_APPS_ALGORITHMS_PLAIN_SEARCHES_H

#include "apps/algorithms/serial.h"
#include "apps/algorithms/sources.h"

// Only the ratios of counts of paths matter. Counting in this unit uses the negative exponents too,
// and leaves room for sums of their reciprocals.
#define SP_ONE_PATH 0x1p-960

// Fails if the greatest count has overflowed.
sprig_status sp_check_path_count(double most);

// What a source gives a vertex: Brandes's dependency, or 1 / distance.
typedef enum { SP_DEPENDENCY, SP_NEARNESS } sp_path_score;

// Adds to a full vector what the sources give, in their order. If A is `weighted`, its values are
// lengths, each of which must add something to any distance.
sprig_status sp_add_plain_searches(GrB_Vector scores, GrB_Matrix A, bool weighted,
                                   const sp_sample *sources, sp_path_score score);

#endif
