// Checks and exact rescalings of a matrix's values, which several fused operations need.
#ifndef SPRIG_PRIMITIVES_FUSED_SCALING_H
#define SPRIG_PRIMITIVES_FUSED_SCALING_H

#include "lib/support.h"

typedef struct {
  double least, sum;
} sp_weight_range;

// Fails if a weight is negative or NaN.
sp_status sp_check_weights(sp_weight_range *range, GrB_Matrix A);

// The FP64 power of two at or below |x|. Dividing by it is exact, and leaves less than 2.
GrB_UnaryOp sp_binade_operator(void);

// C = diag(1 / divisors) A, in FP64. Rows without a divisor are dropped.
sp_status sp_scale_rows_down(GrB_Matrix C, GrB_Matrix A, GrB_Vector divisors);
// C = A diag(1 / divisors), likewise.
sp_status sp_scale_columns_down(GrB_Matrix C, GrB_Matrix A, GrB_Vector divisors);

#endif
