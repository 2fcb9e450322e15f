#include "primitives/graphblas/listing.h"

#include "kernels/runtime/trace.h"
#include "lib/execution/matrix_ops.h"

sp_status sp_start_copying(sp_operation *operation) {
  sp_estimate_work(operation, 0); // Never worth moving to the GPU.
  return sp_start(operation);
}

sp_status sp_copy_out(sp_operation *operation, void *host, const void *from, size_t bytes) {
  if (!host || bytes == 0) return SP_OK;
  if (operation->scope.space == SP_DEVICE) sp_trace_transfer(SP_HOST, bytes);
  return sp_scope_read(&operation->scope, host, from, bytes);
}

static sp_status list(sp_operation *operation, sp_listing to, const sp_matrix *A) {
  SP_TRY(operation->kernels->list_coordinates(to.rows, to.columns, A));
  return to.values.data ? operation->kernels->cast(to.values, A->values, A->nvals) : SP_OK;
}

static sp_status list_from_device(sp_operation *operation, sp_listing to, const sp_matrix *A) {
  sp_scope *scope = &operation->scope;
  sp_listing there = {0};
  if (to.rows) SP_TRY(SP_NEW(scope, there.rows, A->nvals));
  if (to.columns) SP_TRY(SP_NEW(scope, there.columns, A->nvals));
  if (to.values.data) SP_TRY(sp_new_values(scope, &there.values, to.values.type, A->nvals));
  SP_TRY(list(operation, there, A));
  size_t count = (size_t)A->nvals;
  SP_TRY(sp_copy_out(operation, to.rows, there.rows, count * sizeof *to.rows));
  SP_TRY(sp_copy_out(operation, to.columns, there.columns, count * sizeof *to.columns));
  return sp_copy_out(operation, to.values.data, there.values.data, count * to.values.type.size);
}

sp_status sp_list_entries(sp_operation *operation, sp_listing to, sp_hyper *A) {
  if (A->stored.nvals == 0) return SP_OK;
  SP_TRY(sp_compress(operation, &A->stored));
  if (operation->scope.space == SP_DEVICE) return list_from_device(operation, to, &A->stored);
  SP_TRY(list(operation, to, &A->stored));
  for (int64_t p = 0; to.rows && sp_is_hypersparse(A) && p < A->stored.nvals; p++)
    to.rows[p] = (uint64_t)sp_index_at(A->rows, (int64_t)to.rows[p]);
  return SP_OK;
}
