#include "primitives/distributed/lists.h"

#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"

sp_status sp_publish_list(GrB_Vector *v, sp_operation *operation, int32_t *list, int64_t count) {
  sp_matrix full = sp_full_matrix(1, count, (sp_values){list, sp_built_in(SP_INT32), false});
  return sp_publish_vector(v, operation, &full);
}

static sp_status count(sp_operation *operation, GrB_Vector *lengths, GrB_Matrix matrix,
                       bool transposed) {
  sp_matrix A;
  SP_TRY(sp_include(operation, SP_CONTAINER(matrix)));
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view(operation, &A, SP_CONTAINER(matrix), transposed));
  A.values.iso = true; // They are not read.
  SP_TRY(sp_give_offsets(operation, &A));
  sp_matrix result = sp_full_matrix(1, A.nrows, (sp_values){0});
  SP_TRY(sp_new_values(&operation->scope, &result.values, sp_built_in(SP_INT64), A.nrows));
  SP_TRY(operation->kernels->row_lengths(result.values.data, &A));
  return sp_publish_vector(lengths, operation, &result);
}

sp_status sp_count_rows(GrB_Vector *lengths, GrB_Matrix A, bool transposed) {
  sp_operation operation = {.name = "row lengths"};
  return SP_RUN(&operation, NULL, count(&operation, lengths, A, transposed));
}
