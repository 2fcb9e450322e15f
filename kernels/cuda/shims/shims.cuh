// Device-wide scans, sorts and searches, from CUB and Thrust, behind plain functions.
#ifndef SPRIG_KERNELS_CUDA_SHIMS_SHIMS_CUH
#define SPRIG_KERNELS_CUDA_SHIMS_SHIMS_CUH

#include "kernels/runtime/scope.h"

namespace sprig {

// Replaces `length` counts by their exclusive prefix sums, and stores the total after them. The
// host waits only if `total` is not NULL.
sp_status exclusive_scan(sp_scope *scope, int64_t *counts, int64_t length,
                         int64_t *total = nullptr);

// A stable sort of pairs by the bits of a key from `first_bit` up to `end_bit`. A key has 32 or 64.
// It may replace both arrays by new ones.
template <class Key>
sp_status sort_pairs(sp_scope *scope, Key **keys, int64_t **values, int64_t count, int first_bit,
                     int end_bit);

// For keys in order of their group, key >> shift, sets starts[g] to the number of keys in groups
// before g. It does so for each g up to and including `groups`.
template <class Key>
sp_status find_group_starts(int64_t *starts, int64_t groups, const Key *keys, int64_t count,
                            int shift);

} // namespace sprig

#endif
