// Full vectors of integers that describe a matrix's rows.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_LISTS_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_LISTS_H

#include "lib/execution/operation.h"

// Makes an INT32 vector of an array in the operation's scope.
sp_status sp_publish_list(GrB_Vector *v, sp_operation *operation, int32_t *list, int64_t count);
// Makes the INT64 vector of the number of entries in each row.
sp_status sp_count_rows(GrB_Vector *lengths, GrB_Matrix A, bool transposed);

#endif
