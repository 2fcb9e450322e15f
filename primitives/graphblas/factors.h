// The two inputs of a product.
#ifndef SPRIG_PRIMITIVES_GRAPHBLAS_FACTORS_H
#define SPRIG_PRIMITIVES_GRAPHBLAS_FACTORS_H

#include "primitives/graphblas/output.h"

typedef struct {
  sp_input A, B;
} sp_factor_inputs;

// Checks that A B exists.
sp_status sp_check_factors(sp_factor_inputs *factors, GrB_Matrix A, GrB_Matrix B,
                           GrB_Descriptor desc);
// Does that, and includes both, with a guess at their products, in the operation.
sp_status sp_include_factors(sp_operation *operation, sp_factor_inputs *factors, GrB_Matrix A,
                             GrB_Matrix B, GrB_Descriptor desc);

// For the caller's types the GPU has only one method, which takes sparse factors by rows.
bool sp_has_user_types_on_gpu(const sp_operation *operation, sp_factor_inputs factors,
                              const sp_semiring *semiring);

// Makes a view CSR, with values of a type. If they are not `read`, one stands for all.
sp_status sp_make_factor(sp_operation *operation, sp_matrix *A, sp_type type, bool read);
// Views all rows of an input in that form.
sp_status sp_view_factor(sp_operation *operation, sp_matrix *A, sp_input input, sp_type type,
                         bool read);

// The same semiring without positional operators: FIRSTI and SECONDI become FIRST and SECOND, for a
// factor whose values have been replaced by their row indices.
sp_semiring sp_without_places(const sp_semiring *semiring);
// Replaces each value by its row index, or by its column index.
sp_status sp_number_entries(sp_operation *operation, sp_matrix *A, sp_type type, bool by_column);
sp_status sp_number_hyper(sp_operation *operation, sp_hyper *A, sp_type type, bool by_column);

#endif
