// Cuts rows by work when no rank has room for the work of them all. The ranks share only the rows
// that hold evenly spaced quantiles of the work, and cut before or after those. So the busiest
// rank has at most the work between two quantiles more than in the best cut.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_QUANTILES_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_QUANTILES_H

#include "primitives/distributed/collective.h"
#include "primitives/distributed/partition.h"

// This rank has the rows `own`, which follow those of the rank before. before[i] is the work of its
// first i.
sp_status sp_cut_at_quantiles(sp_partition *partition, sp_collective *collective,
                              const int64_t *before, sp_range own, int64_t all_rows);

#endif
