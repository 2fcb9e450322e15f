// Ascending lists of indices in an operation's memory space, such as the rows of a hypersparse
// matrix. A list is the pattern of a sparse vector, so the kernels for vectors serve it.
#ifndef SPRIG_LIB_EXECUTION_INDEX_SETS_H
#define SPRIG_LIB_EXECUTION_INDEX_SETS_H

#include "lib/execution/operation.h"

// Makes an iso BOOL vector of this size, with an entry at each index. The set must have some.
sp_status sp_vector_of_indices(sp_operation *operation, sp_matrix *v, sp_indices set, int64_t size);
sp_status sp_indices_of_vector(sp_operation *operation, sp_indices *set, sp_matrix v);

// Replaces a set by `count` of its indices, from position `first` on, each raised by `shift`.
sp_status sp_shift_indices(sp_operation *operation, sp_indices *set, int64_t first, int64_t count,
                           int64_t shift);
// Replaces a set by the positions in `rows` of those of its indices that are there.
sp_status sp_rank_among(sp_operation *operation, sp_indices *set, sp_indices rows);

#endif
