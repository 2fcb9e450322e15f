// The ways to distribute a matrix by rows. Each gives the new share and the partition. A share
// that is set must be freed, even after a failure.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_DIVIDE_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_DIVIDE_H

#include "primitives/distributed/global_shape.h"

// These are sprig_divide and sprig_divided_transpose within a collective call.
sp_status sp_divide(GrB_Matrix *share, sp_partition *partition, sp_collective *collective,
                    GrB_Matrix A, const sprig_divide_options *options);
sp_status sp_divide_transpose(GrB_Matrix *share, sp_partition *partition, sp_collective *collective,
                              GrB_Matrix A, const sprig_divide_options *options);

// sprig_assemble for a partition that is given.
sp_status sp_assemble_as(GrB_Matrix *share, const sp_partition *partition,
                         sp_collective *collective, GrB_Matrix part, const sp_operator *repeat);
// Replaces this rank's part of a square matrix by its share of the transpose.
sp_status sp_transpose_parts(GrB_Matrix *A, sp_collective *collective,
                             const sp_partition *partition);

#endif
