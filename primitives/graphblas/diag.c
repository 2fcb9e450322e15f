// Between a vector and a diagonal: GrB_Matrix_diag, GxB_Matrix_diag and GxB_Vector_diag.
#include <inttypes.h>

#include "kernels/runtime/trace.h"
#include "lib/execution/gather.h"
#include "primitives/graphblas/mapping.h"

// Checks the vector, and gives the side of the matrix that has it on diagonal k.
static sp_status include_vector(sp_operation *operation, int64_t *size, GrB_Vector v, int64_t k) {
  SP_CHECK(Vector, v);
  int64_t length = v->container.ncols, room = (int64_t)GrB_INDEX_MAX + 1 - length;
  if (k > room || k < -room)
    return SP_FAIL(GrB_INVALID_VALUE, "diagonal %" PRId64 " needs too large a matrix", k);
  *size = length + sp_max(k, -k);
  return sp_include(operation, SP_CONTAINER(v));
}

// Entry i of the CSR vector v goes to row i of T, or to a later row or column.
static sp_status list_diagonal(sp_operation *operation, sp_hyper *T, const sp_matrix *v,
                               int64_t k) {
  sp_indices columns = T->rows = (sp_indices){v->nvals, 0, v->columns};
  SP_TRY(sp_shift_indices(operation, &T->rows, 0, v->nvals, sp_max(-k, 0)));
  SP_TRY(sp_shift_indices(operation, &columns, 0, v->nvals, sp_max(k, 0)));
  T->stored = sp_full_matrix(v->nvals, 1, v->values);
  SP_TRY(sp_compress(operation, &T->stored));
  T->stored.columns = (int32_t *)columns.listed;
  T->stored.ncols = T->nrows;
  return SP_OK;
}

static sp_status put_on_diagonal(sp_operation *operation, sp_hyper *T, int64_t size, GrB_Vector v,
                                 int64_t k) {
  sp_matrix entries;
  *T = sp_with_all_rows(sp_empty_matrix(size, size, v->container.type));
  SP_TRY(sp_view(operation, &entries, SP_CONTAINER(v), false));
  SP_TRY(sp_compress(operation, &entries));
  if (entries.nvals == 0) return SP_OK;
  if (sp_lists_rows(operation, size, entries.nvals))
    return list_diagonal(operation, T, &entries, k);
  return operation->kernels->diagonal(&operation->scope, &T->stored, &entries, k);
}

static sp_status new_diagonal(sp_operation *operation, GrB_Matrix *C, GrB_Vector v, int64_t k) {
  int64_t size;
  sp_hyper T;
  SP_REQUIRE(C);
  SP_TRY(include_vector(operation, &size, v, k));
  SP_TRY(sp_start(operation));
  SP_TRY(put_on_diagonal(operation, &T, size, v, k));
  SP_TRY(sp_publish_hyper(C, operation, T));
  SP_CONTAINER(*C)->symmetric = k == 0;
  return SP_OK;
}

GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k) {
  sp_operation operation = {.name = "GrB_Matrix_diag"};
  return SP_RUN(&operation, NULL, new_diagonal(&operation, C, v, k));
}

// The GxB calls take a descriptor, but nothing that it can say applies to them.
static sp_status check_plain_output(sp_write_back *output) {
  SP_TRY(sp_check_output(*output));
  output->desc = NULL;
  return SP_OK;
}

static sp_status write_diagonal(sp_operation *operation, sp_write_back output, GrB_Vector v,
                                int64_t k) {
  int64_t size;
  sp_hyper T;
  SP_TRY(check_plain_output(&output));
  SP_TRY(include_vector(operation, &size, v, k));
  SP_TRY(sp_start_for(operation, output, size, size, v->container.type));
  SP_TRY(put_on_diagonal(operation, &T, size, v, k));
  return sp_write_hyper(operation, output, T);
}

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc) {
  sp_operation operation = {.name = "GxB_Matrix_diag"};
  sp_write_back output = SP_OUTPUT(Matrix, C, NULL, NULL, desc);
  return SP_RUN(&operation, C, write_diagonal(&operation, output, v, k));
}

static sp_status look_up_diagonal(sp_operation *operation, sp_matrix *T, const sp_matrix *A,
                                  sp_coordinate first) {
  if (A->nvals == 0 || T->ncols == 0) return SP_OK;
  T->format = SP_BITMAP;
  SP_TRY(SP_NEW(&operation->scope, T->present, T->ncols));
  SP_TRY(sp_new_values_like(&operation->scope, &T->values, A->values, T->ncols));
  sp_trace_kernel("diagonal");
  SP_TRY(operation->kernels->look_up_diagonal(T, A, first));
  return sp_compress_if_thin(operation, T);
}

// The columns of a diagonal's entries ascend, so together they make one row.
static sp_status select_diagonal(sp_operation *operation, sp_matrix *T, sp_hyper A,
                                 sp_coordinate first) {
  sp_map on_diagonal = {.op = GrB_DIAG->op, .bound = sp_integer(first.column - first.row)};
  SP_TRY(sp_keep_passing(operation, &A, &on_diagonal));
  if (A.stored.nvals == 0) return SP_OK;
  int64_t length = T->ncols, offsets[] = {0, A.stored.nvals};
  *T = A.stored;
  T->nrows = 1;
  SP_TRY(sp_scope_copy_in(&operation->scope, &T->offsets, offsets, 2, sizeof *offsets));
  return sp_rename_columns(operation, T, sp_consecutive(first.column, length),
                           sp_consecutive(0, length), length);
}

static sp_status read_diagonal(sp_operation *operation, sp_write_back output, GrB_Matrix A,
                               int64_t k) {
  SP_TRY(check_plain_output(&output));
  SP_CHECK(Matrix, A);
  sp_container *input = SP_CONTAINER(A);
  k = sp_max(k, -input->nrows); // So that it can be negated.
  sp_coordinate first = {sp_max(-k, 0), sp_max(k, 0)};
  int64_t length = sp_max(sp_min(input->nrows - first.row, input->ncols - first.column), 0);
  sp_hyper entries;
  sp_matrix T = sp_empty_matrix(1, length, input->type);
  SP_TRY(sp_include(operation, input));
  SP_TRY(sp_start_for(operation, output, 1, length, input->type));
  if (k == 0 && input->loopless) return sp_write_output(operation, output, T);
  SP_TRY(sp_view_hyper(operation, &entries, input, false));
  SP_TRY(sp_is_hypersparse(&entries) ? select_diagonal(operation, &T, entries, first)
                                     : look_up_diagonal(operation, &T, &entries.stored, first));
  return sp_write_output(operation, output, T);
}

GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc) {
  sp_operation operation = {.name = "GxB_Vector_diag"};
  sp_write_back output = SP_OUTPUT(Vector, v, NULL, NULL, desc);
  return SP_RUN(&operation, v, read_diagonal(&operation, output, A, k));
}
