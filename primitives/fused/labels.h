// What the operations on labelled vertices share.
#ifndef SPRIG_PRIMITIVES_FUSED_LABELS_H
#define SPRIG_PRIMITIVES_FUSED_LABELS_H

#include "primitives/graphblas/dense_vector.h"

// Checks a square matrix of a built-in type, and includes it.
sp_status sp_include_square(sp_operation *operation, GrB_Matrix A);
// Likewise a vector with a place for each of n vertices.
sp_status sp_include_per_vertex(sp_operation *operation, GrB_Vector v, const char *what, int64_t n);
// Makes a new array of such a vector's values, with `fill` where it has none.
sp_status sp_copy_per_vertex(sp_operation *operation, sp_values *values, GrB_Vector v, int type,
                             int64_t fill);
// Fails unless every value of a vector could be one of its indices.
sp_status sp_check_labels(GrB_Vector labels);

#endif
