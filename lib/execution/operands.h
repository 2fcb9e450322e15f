// How an operation reads a matrix or a vector, and how it stores its result in one. It *includes*
// each operand before it starts, *views* the operand's arrays afterwards, and *commits* last.
#ifndef SPRIG_LIB_EXECUTION_OPERANDS_H
#define SPRIG_LIB_EXECUTION_OPERANDS_H

#include "lib/execution/hypersparse.h"
#include "lib/execution/write_back.h"
#include "lib/objects/container.h"

// Merges all pending work into the storage, and gives it a format that its sparsity control
// allows, as operations of their own.
sp_status sp_materialize(sp_container *container);

// Materializes an operand, and adds its size and location to the operation's demand.
sp_status sp_include(sp_operation *operation, sp_container *operand);
// Decides whether a write of `written` entries should join the output's pending updates. It may
// materialize the output first.
sp_status sp_should_defer(bool *deferred, sp_container *output, int64_t written);
// Replaces sp_include for an operand that is only searched, and so adds no work. It must be
// materialized, unless it is an output whose write is deferred.
void sp_include_searched(sp_operation *operation, const sp_container *operand);
// Gives the operand's arrays, or its transpose's, in the memory space of a started operation.
sp_status sp_view(sp_operation *operation, sp_matrix *A, sp_container *operand, bool transposed);
// The same, without the empty rows of a hypersparse matrix.
sp_status sp_view_hyper(sp_operation *operation, sp_hyper *A, sp_container *operand,
                        bool transposed);
// Gives these ascending rows of the operand, as a matrix of their own.
sp_status sp_view_rows(sp_operation *operation, sp_matrix *A, sp_container *operand,
                       sp_indices rows);
// Lists or expands a sparse result's rows, as sp_commit would. A call with two outputs does this
// for both before it commits either.
sp_status sp_prepare_commit(sp_operation *operation, const sp_container *output, sp_hyper *result);
// Replaces the output's entries by a result of the same shape and type. A failure changes nothing.
// There is none for a dense or prepared result, unless it or the output has wrapped arrays.
sp_status sp_commit(sp_operation *operation, sp_container *output, const sp_matrix *result);
sp_status sp_commit_hyper(sp_operation *operation, sp_container *output, sp_hyper result);
// Adds T to the output's pending updates, as sp_pending_updates_add does.
sp_status sp_commit_deferred(sp_operation *operation, sp_container *output, sp_matrix T,
                             const sp_write_rule *rule);

// Points `handle` at a copy, which shares the arrays unless they are wrapped.
sp_status sp_container_dup(void *handle, sp_container *original);
// These make a new object of an operation's result.
sp_status sp_publish_vector(GrB_Vector *handle, sp_operation *operation, const sp_matrix *result);
sp_status sp_publish_matrix(GrB_Matrix *handle, sp_operation *operation, const sp_matrix *result);
sp_status sp_publish_hyper(GrB_Matrix *handle, sp_operation *operation, sp_hyper result);

#endif
