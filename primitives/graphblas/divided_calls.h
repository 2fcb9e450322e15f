// Hands a call whose input is divided among ranks to primitives/distributed/by_rows.c.
#ifndef SPRIG_PRIMITIVES_GRAPHBLAS_DIVIDED_CALLS_H
#define SPRIG_PRIMITIVES_GRAPHBLAS_DIVIDED_CALLS_H

#include "primitives/graphblas/output.h"

// A matrix that is written becomes divided.
sp_status sp_map_divided_rows(sp_write_back output, sp_row_call call);
sp_status sp_fold_divided_rows(sp_write_back output, sp_type result, sp_row_call call);

#endif
