#include "primitives/graphblas/factors.h"

#include <inttypes.h>

#include "lib/execution/transposes.h"
#include "primitives/graphblas/apply.h"
#include "primitives/graphblas/mapping.h"

// Estimates by sampling the mean, over B's entries, of the length of the entry's row. In A'A that
// is the number of products for each entry of A. On skewed matrices it is several times the mean
// row length. A graph's columns are taken to be as skewed as its rows.
static double typical_row(sp_input B) {
  enum { SAMPLES = 32 };
  const sp_storage *storage = &B.container->storage;
  int64_t nvals = storage->shape.nvals, total = 0;
  int64_t nrows = storage->rows ? storage->listed_rows : storage->shape.nrows;
  double mean = (double)nvals / (double)sp_max(B.nrows, 1);
  const int64_t *offsets = storage->offsets ? sp_buffer_address(storage->offsets, SP_HOST) : NULL;
  if (!offsets || (B.transposed && B.nrows != B.ncols)) return mean;
  for (int s = 0; s < SAMPLES; s++) {
    int64_t row = sp_seek_row(offsets, 0, nrows - 1, sp_part_start(nvals, 2 * s + 1, 2L * SAMPLES));
    total += offsets[row + 1] - offsets[row];
  }
  return (double)total / SAMPLES;
}

sp_status sp_check_factors(sp_factor_inputs *factors, GrB_Matrix A, GrB_Matrix B,
                           GrB_Descriptor desc) {
  sp_input *left = &factors->A, *right = &factors->B;
  SP_TRY(sp_check_input(left, A, SP_IS_Matrix, desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_input(right, B, SP_IS_Matrix, desc, SP_TRANSPOSE_SECOND));
  if (left->ncols != right->nrows)
    return SP_FAIL(GrB_DIMENSION_MISMATCH,
                   "%" PRId64 " x %" PRId64 " cannot be multiplied by %" PRId64 " x %" PRId64,
                   left->nrows, left->ncols, right->nrows, right->ncols);
  return SP_OK;
}

sp_status sp_include_factors(sp_operation *operation, sp_factor_inputs *factors, GrB_Matrix A,
                             GrB_Matrix B, GrB_Descriptor desc) {
  SP_TRY(sp_check_factors(factors, A, B, desc));
  SP_TRY(sp_include(operation, factors->A.container));
  sp_container *right = factors->B.container;
  SP_TRY(sp_materialize(right));
  if (factors->B.transposed && !sp_transpose_is_free(right))
    SP_TRY(sp_include(operation, right));
  else
    sp_include_searched(operation, right);
  double products = (double)A->container.storage.shape.nvals * typical_row(factors->B);
  operation->demand.work += (int64_t)fmin(products, 1e18);
  return SP_OK;
}

bool sp_has_user_types_on_gpu(const sp_operation *operation, sp_factor_inputs factors,
                              const sp_semiring *semiring) {
  return operation->scope.space == SP_DEVICE &&
         sp_has_user_types(&factors.A.container->storage.shape, &factors.B.container->storage.shape,
                           semiring);
}

sp_status sp_make_factor(sp_operation *operation, sp_matrix *A, sp_type type, bool read) {
  A->values.iso |= !read;
  SP_TRY(sp_compress(operation, A));
  return type.code == SP_UNUSED ? SP_OK : sp_convert(operation, A, type);
}

sp_status sp_view_factor(sp_operation *operation, sp_matrix *A, sp_input input, sp_type type,
                         bool read) {
  SP_TRY(sp_view(operation, A, input.container, input.transposed));
  return sp_make_factor(operation, A, type, read);
}

sp_semiring sp_without_places(const sp_semiring *semiring) {
  sp_semiring plain = *semiring;
  sp_opcode code = semiring->multiply.code;
  if (code == SP_FIRSTI || code == SP_SECONDI)
    plain.multiply = sp_operator_on(code == SP_FIRSTI ? SP_FIRST : SP_SECOND, plain.add.z);
  return plain;
}

static sp_map index_map(sp_type type, bool by_column) {
  return (sp_map){.op = {.code = SP_ROWINDEX, .z = type, .x = sp_built_in(SP_UNUSED), .y = type},
                  .on_vector = by_column};
}

sp_status sp_number_entries(sp_operation *operation, sp_matrix *A, sp_type type, bool by_column) {
  sp_map index = index_map(type, by_column);
  return sp_apply_map(operation, A, &index);
}

sp_status sp_number_hyper(sp_operation *operation, sp_hyper *A, sp_type type, bool by_column) {
  sp_map index = index_map(type, by_column);
  return sp_needs_row_indices(A, &index) ? sp_map_listed_rows(operation, A, &index)
                                         : sp_apply_map(operation, &A->stored, &index);
}
