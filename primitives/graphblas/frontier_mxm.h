// GrB_mxm of a short, wide matrix, as when several searches run at once.
#ifndef SPRIG_PRIMITIVES_GRAPHBLAS_FRONTIER_MXM_H
#define SPRIG_PRIMITIVES_GRAPHBLAS_FRONTIER_MXM_H

#include "primitives/graphblas/factors.h"

// If the rows are few and heavy, computes the product into the empty T and sets `done`.
sp_status sp_try_frontier_mxm(sp_operation *operation, bool *done, sp_matrix *T,
                              sp_factor_inputs factors, const sp_semiring *semiring,
                              sp_write_back output);

#endif
