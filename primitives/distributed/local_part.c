// A square matrix, whole or divided, as one rank works on it.
#include <inttypes.h>

#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "primitives/distributed/blocks.h"
#include "primitives/distributed/divide.h"
#include "primitives/distributed/divided_matrix.h"
#include "primitives/distributed/vectors.h"

sp_status sp_check_square_shape(int64_t nrows, int64_t ncols) {
  if (nrows == ncols) return SP_OK;
  return SP_FAIL(GrB_DIMENSION_MISMATCH, "the matrix must be square, not %" PRId64 " x %" PRId64,
                 nrows, ncols);
}

static sp_status settle(sp_divided_matrix *A, sp_collective *collective) {
  SP_TRY(sp_check_square_shape(A->rows->container.nrows, A->rows->container.ncols));
  SP_TRY(sp_count_rows(&A->row_lengths, A->rows, false));
  SP_TRY(sp_narrow_vector(&A->row_lengths, sp_rows_of(&A->partition, collective->rank)));
  SP_TRY(GrB_Matrix_dup(&A->share, A->rows));
  SP_TRY(sp_transpose_parts(&A->share, collective, &A->partition));
  return sp_local_matrix_new(&A->local, collective, &A->partition, A->share, A->layout);
}

// Either all ranks settle or none does, since their next calls must match.
sp_status sp_settle_divided(GrB_Matrix matrix) {
  sp_divided_matrix *A = (sp_divided_matrix *)sp_divided_of(matrix);
  if (A->share) return SP_OK;
  sp_collective collective = sp_collective_of(A->comm);
  sp_status status = sp_agree_on_outcome(&collective, settle(A, &collective));
  if (status != SP_OK) {
    GrB_free(&A->share);
    GrB_free(&A->row_lengths);
    sp_local_matrix_free(&A->local);
    A->local = (sp_local_matrix){0};
  }
  return sp_leave_collective(&collective, status);
}

sp_status sp_local_part_of(sp_local_part *part, GrB_Matrix A) {
  SP_CHECK(Matrix, A);
  int64_t n = A->container.nrows;
  SP_TRY(sp_check_square_shape(n, A->container.ncols));
  const sp_divided_matrix *divided = sp_divided_of(A);
  if (divided) SP_TRY(sp_settle_divided(A));
  *part = (sp_local_part){.collective = sp_collective_of(divided ? divided->comm : NULL),
                          .share = A,
                          .has_own_rows = !divided || !divided->row_lengths,
                          .n = (GrB_Index)n,
                          .own = {0, n}};
  if (divided) {
    part->partition = &divided->partition;
    part->local = &divided->local;
    part->share = divided->share;
    part->row_lengths = divided->row_lengths;
    part->own = sp_rows_of(part->partition, part->collective.rank);
  }
  part->own_n = (GrB_Index)sp_range_length(part->own);
  return SP_OK;
}

sp_status sp_keep_own_part(GrB_Vector *v, const sp_local_part *part) {
  return part->partition ? sp_narrow_vector(v, part->own) : SP_OK;
}

sp_status sp_gather_parts(GrB_Vector *v, sp_local_part *part) {
  return part->partition ? sp_make_whole(v, &part->collective, part->partition) : SP_OK;
}

sp_status sp_set_own(GrB_Vector v, const sp_local_part *part, GrB_Index vertex, double value) {
  GrB_Index index = vertex - (GrB_Index)part->own.begin;
  return index < part->own_n ? GrB_Vector_setElement(v, value, index) : SP_OK;
}

sp_status sp_read_own(double *value, GrB_Vector v, const sp_local_part *part, GrB_Index vertex) {
  GrB_Index index = vertex - (GrB_Index)part->own.begin;
  return index < part->own_n ? GrB_Vector_extractElement(value, v, index) : GrB_NO_VALUE;
}

sp_status sp_own_degrees(GrB_Vector *degrees, const sp_local_part *part, bool of_columns) {
  if (!of_columns && !part->has_own_rows) return GrB_Vector_dup(degrees, part->row_lengths);
  return part->local ? GrB_Vector_dup(degrees, part->local->share_lengths)
                     : sp_count_rows(degrees, part->share, of_columns);
}
