// Building blocks of operations, which call the right kernel for a matrix of any format, even an
// empty one. Each replaces the view that it is given, and never writes the arrays behind it.
#ifndef SPRIG_LIB_EXECUTION_MATRIX_OPS_H
#define SPRIG_LIB_EXECUTION_MATRIX_OPS_H

#include "lib/execution/operation.h"

// Whether a filter keeps only coordinates at which a sparse mask has entries.
static inline bool sp_follows_sparse_mask(const sp_filter *filter) {
  return filter->by_mask && !filter->complemented && !filter->inverted &&
         !sp_is_dense(&filter->mask);
}

// Converts A to CSR, unless it has no entries.
sp_status sp_compress(sp_operation *operation, sp_matrix *A);
// Converts A to CSR, with offsets even if it has no entries.
sp_status sp_give_offsets(sp_operation *operation, sp_matrix *A);
// Converts a bitmap to CSR if it is nearly empty.
sp_status sp_compress_if_thin(sp_operation *operation, sp_matrix *A);
// Converts a CSR matrix, which must have entries, to a bitmap.
sp_status sp_spread(sp_operation *operation, sp_matrix *A);
// Casts A's values to `type`.
sp_status sp_convert(sp_operation *operation, sp_matrix *A, sp_type type);
// Copies A's values into a new array that is not iso. A must have entries.
sp_status sp_expand_values(sp_operation *operation, sp_matrix *A);
sp_status sp_transpose(sp_operation *operation, sp_matrix *A);
// Removes the entries that a filter rejects. A dense matrix may stay dense. With a sparse mask, the
// time follows the mask's entries, however many A has.
sp_status sp_keep_entries(sp_operation *operation, sp_matrix *A, const sp_filter *filter);
sp_status sp_keep_true_entries(sp_operation *operation, sp_matrix *A);
// Makes C the element-wise union or intersection of A and B, in `type`.
sp_status sp_ewise(sp_operation *operation, sp_matrix *C, sp_type type, sp_matrix A, sp_matrix B,
                   sp_ewise_op ewise);
// Makes C the Kronecker product of A and B, within a sparse `pattern` unless that is NULL.
sp_status sp_kronecker_product(sp_operation *operation, sp_matrix *C, sp_matrix A, sp_matrix B,
                               sp_operator op, const sp_matrix *pattern);
// Adds B's entries to A, in A's type. Where both have one the result is op(a, b), or b if `op` is
// NULL.
sp_status sp_merge_into(sp_operation *operation, sp_matrix *A, sp_matrix B, const sp_operator *op);
// Reduces A, which must have entries, to one value. A sum from the GPU is copied to `room`.
sp_status sp_reduce_to_value(sp_operation *operation, sp_value *total, sp_matrix A,
                             const sp_operator *op, void *room);

// Limits the entries of a full iso matrix. It takes no memory, but later operations must be able to
// count and visit them.
sp_status sp_check_constant_entries(int64_t nvals);
// Makes iso values, which store x once for all entries.
sp_status sp_new_constant(sp_operation *operation, sp_values *values, sp_value x, sp_type type);
// Before an operation starts: checks the count of tuples, and estimates the work of building.
sp_status sp_include_tuples(sp_operation *operation, const sp_tuples *tuples);
// Names the first of some tuples on the host that is outside A.
sp_status sp_check_tuples_inside(const sp_matrix *A, const sp_tuples *tuples);
// As sp_scope_borrow. Integers of 64 bits go to a GPU as 32 if they fit, since the copy is the slow
// part.
sp_status sp_borrow_array(sp_operation *operation, void *pointer, const void *host, int64_t count,
                          sp_type type);
// Brings tuples from the host to the operation's memory space.
sp_status sp_borrow_tuples(sp_operation *operation, sp_tuples *tuples);
// Fills an empty A from tuples on the host. The result is iso if all its values are equal.
sp_status sp_build(sp_operation *operation, sp_matrix *A, sp_tuples tuples);
// The same, from one tuple or more in the operation's memory space.
sp_status sp_build_in_scope(sp_operation *operation, sp_matrix *A, const sp_tuples *tuples);

#endif
