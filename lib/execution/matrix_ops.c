#include "lib/execution/matrix_ops.h"

#include <inttypes.h>
#include <string.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/mailbox.h"
#include "kernels/runtime/trace.h"
#include "lib/execution/tuning.h"

sp_status sp_compress(sp_operation *operation, sp_matrix *A) {
  if (A->nvals == 0 || A->format == SP_CSR) return SP_OK;
  sp_matrix dense = *A;
  sp_trace_kernel("compress");
  return operation->kernels->compress(&operation->scope, A, &dense);
}

sp_status sp_give_offsets(sp_operation *operation, sp_matrix *A) {
  if (A->nvals > 0) return sp_compress(operation, A);
  *A = sp_empty_matrix(A->nrows, A->ncols, A->values.type);
  A->format = SP_CSR;
  return SP_NEW_ZEROED(&operation->scope, A->offsets, A->nrows + 1);
}

sp_status sp_compress_if_thin(sp_operation *operation, sp_matrix *A) {
  return A->nvals < sp_positions(A) / SP_THIN_BITMAP_RATIO ? sp_compress(operation, A) : SP_OK;
}

sp_status sp_spread(sp_operation *operation, sp_matrix *A) {
  sp_matrix sparse = *A;
  *A = sp_full_matrix(A->nrows, A->ncols, A->values);
  A->format = SP_BITMAP;
  A->nvals = sparse.nvals;
  SP_TRY(SP_NEW_ZEROED(&operation->scope, A->present, sp_positions(A)));
  SP_TRY(sp_new_values_like(&operation->scope, &A->values, sparse.values, sp_positions(A)));
  sp_trace_kernel("spread");
  return operation->kernels->spread(A, &sparse);
}

// Copies A's values into a new array of `type`, or only the first if the result is to be `iso`.
static sp_status copy_values(sp_operation *operation, sp_matrix *A, sp_type type, bool iso) {
  sp_values from = A->values;
  int64_t count = iso ? 1 : sp_positions(A);
  SP_TRY(sp_new_values(&operation->scope, &A->values, type, count));
  A->values.iso = iso;
  return operation->kernels->cast(A->values, from, count);
}

sp_status sp_convert(sp_operation *operation, sp_matrix *A, sp_type type) {
  if (A->nvals == 0) *A = sp_empty_matrix(A->nrows, A->ncols, type);
  if (A->values.type.code == type.code) return SP_OK;
  sp_trace_kernel("cast");
  return copy_values(operation, A, type, A->values.iso);
}

sp_status sp_expand_values(sp_operation *operation, sp_matrix *A) {
  sp_trace_kernel("copy");
  return copy_values(operation, A, A->values.type, false);
}

sp_status sp_check_constant_entries(int64_t nvals) {
  if (nvals <= (int64_t)1 << 40) return SP_OK;
  return SP_FAIL(SP_OUT_OF_MEMORY, "no memory could hold %" PRId64 " entries", nvals);
}

sp_status sp_new_constant(sp_operation *operation, sp_values *values, sp_value x, sp_type type) {
  SP_TRY(sp_new_values(&operation->scope, values, type, 1));
  values->iso = true;
  return operation->kernels->fill(*values, x, 1);
}

sp_status sp_transpose(sp_operation *operation, sp_matrix *A) {
  sp_matrix original = *A;
  if (A->format == SP_CSR && A->nvals > 0) {
    sp_trace_kernel("transpose");
    return operation->kernels->transpose(&operation->scope, A, &original);
  }
  A->nrows = original.ncols;
  A->ncols = original.nrows;
  A->by_column = !original.by_column;
  if (A->nvals == 0) *A = sp_empty_matrix(A->nrows, A->ncols, A->values.type);
  return SP_OK;
}

// The GPU writes the sum straight into the host's memory, which spares a copy.
static sp_status reduce_through_mailbox(sp_operation *operation, void *room, const sp_matrix *A,
                                        const sp_operator *op) {
  sp_values sum = {NULL, op->z, false};
  SP_TRY(sp_take_mailbox(&sum.data));
  sp_status status = operation->kernels->reduce_all(&operation->scope, sum, A, op);
  if (status == SP_OK) status = sp_device_wait();
  if (status == SP_OK) memcpy(room, sum.data, op->z.size);
  sp_release_mailbox();
  return status;
}

sp_status sp_reduce_to_value(sp_operation *operation, sp_value *total, sp_matrix A,
                             const sp_operator *op, void *room) {
  sp_values sum = {room, op->z, false};
  if (A.values.iso) A = sp_full_matrix(1, A.nvals, A.values);
  sp_trace_kernel("reduce");
  if (operation->scope.space == SP_DEVICE) {
    SP_TRY(reduce_through_mailbox(operation, room, &A, op));
  } else {
    SP_TRY(sp_new_values(&operation->scope, &sum, op->z, 1));
    SP_TRY(operation->kernels->reduce_all(&operation->scope, sum, &A, op));
  }
  *total = sp_load(sum.data, op->z);
  return SP_OK;
}

sp_status sp_include_tuples(sp_operation *operation, const sp_tuples *tuples) {
  if (tuples->count < 0 || tuples->count > INT64_MAX / 1024)
    return SP_FAIL(SP_INVALID_VALUE, "%" PRIu64 " tuples cannot exist", (uint64_t)tuples->count);
  sp_include_values(operation, tuples->values.type, tuples->count, SP_HOST);
  sp_include_operator(operation, &tuples->repeat);
  sp_estimate_work(operation, SP_STEPS_PER_TUPLE * tuples->count);
  return SP_OK;
}

sp_status sp_check_tuples_inside(const sp_matrix *A, const sp_tuples *tuples) {
  for (int64_t t = 0; t < tuples->count; t++) {
    uint64_t row = tuples->rows ? tuples->rows[t] : 0, column = tuples->columns[t];
    if (row >= (uint64_t)A->nrows || column >= (uint64_t)A->ncols)
      return SP_FAIL(SP_INDEX_OUT_OF_BOUNDS,
                     "tuple %" PRId64 " is at (%" PRIu64 ", %" PRIu64 "), outside %" PRId64
                     " x %" PRId64,
                     t, row, column, A->nrows, A->ncols);
  }
  return SP_OK;
}

// The kernel reports only that some tuple is out of range. This finds which, for the message.
static sp_status name_tuple_outside(const sp_matrix *A, const sp_tuples *tuples) {
  SP_TRY(sp_check_tuples_inside(A, tuples));
  return SP_FAIL(SP_INDEX_OUT_OF_BOUNDS, "the tuples changed while they were being read");
}

sp_status sp_borrow_array(sp_operation *operation, void *pointer, const void *host, int64_t count,
                          sp_type type) {
  sp_scope *scope = &operation->scope;
  bool narrows = scope->space == SP_DEVICE && host &&
                 (type.code == SP_INT64 || type.code == SP_UINT64) &&
                 count >= SP_FEWEST_BYTES_THROUGH_BUFFERS / (int64_t)type.size;
  if (!narrows) return sp_scope_borrow(scope, pointer, host, count, type.size);

  sp_values narrow, wide;
  bool overflowed;
  SP_TRY(sp_new_values(scope, &narrow, sp_built_in(SP_INT32), count));
  SP_TRY(sp_device_upload_narrowed(narrow.data, &overflowed, host, count));
  if (overflowed) {
    SP_TRY(sp_scope_copy_in(scope, pointer, host, count, type.size));
  } else {
    sp_trace_transfer(SP_DEVICE, (size_t)count * narrow.type.size);
    SP_TRY(sp_new_values(scope, &wide, sp_built_in(SP_INT64), count));
    SP_TRY(operation->kernels->cast(wide, narrow, count));
    memcpy(pointer, &wide.data, sizeof wide.data);
  }
  sp_scope_drop(scope, narrow.data);
  return SP_OK;
}

sp_status sp_borrow_tuples(sp_operation *operation, sp_tuples *tuples) {
  sp_values *values = &tuples->values;
  sp_type index = sp_built_in(SP_UINT64);
  SP_TRY(sp_borrow_array(operation, &tuples->rows, tuples->rows, tuples->count, index));
  SP_TRY(sp_borrow_array(operation, &tuples->columns, tuples->columns, tuples->count, index));
  return sp_borrow_array(operation, &values->data, values->data, values->iso ? 1 : tuples->count,
                         values->type);
}

sp_status sp_build(sp_operation *operation, sp_matrix *A, sp_tuples tuples) {
  if (tuples.count == 0) return SP_OK;
  sp_tuples here = tuples;
  SP_TRY(sp_borrow_tuples(operation, &here));
  sp_status status = sp_build_in_scope(operation, A, &here);
  return status == SP_INDEX_OUT_OF_BOUNDS ? name_tuple_outside(A, &tuples) : status;
}

sp_status sp_build_in_scope(sp_operation *operation, sp_matrix *A, const sp_tuples *tuples) {
  sp_trace_kernel("build");
  SP_TRY(operation->kernels->build(&operation->scope, A, tuples));
  bool equal;
  SP_TRY(operation->kernels->all_equal(&equal, A->values, A->nvals));
  return equal ? copy_values(operation, A, A->values.type, true) : SP_OK;
}
