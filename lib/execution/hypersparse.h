// Hypersparse matrices, whose cost follows their entries and not their rows.
//
// An operation gives its operands and its result the same list of rows, and runs the usual kernels
// on those alone. One that does not know of lists views every row, which costs 8 bytes for each.
#ifndef SPRIG_LIB_EXECUTION_HYPERSPARSE_H
#define SPRIG_LIB_EXECUTION_HYPERSPARSE_H

#include "lib/execution/index_sets.h"
#include "lib/storage/storage.h"

// Whether a dimension is so long for its entries that no array should have a cell for each index.
bool sp_is_hollow(int64_t size, int64_t nvals);
// Whether a started operation keeps a matrix of so many rows and entries hypersparse.
bool sp_lists_rows(const sp_operation *operation, int64_t nrows, int64_t nvals);
// Lets tests treat every dimension as hollow.
void sp_force_hypersparse(bool forced);

// An empty matrix, which lists no rows if it is tall.
sp_hyper sp_empty_hyper(const sp_operation *operation, int64_t nrows, int64_t ncols, sp_type type);
// Gives storage's arrays in the operation's memory space. The GPU has all rows of a shorter matrix.
sp_status sp_view_storage(sp_operation *operation, sp_hyper *A, const sp_storage *storage);
// Readies a result to be kept: as hypersparse if that suits it and `may_list`, or else with all
// rows. Doing so a second time cannot fail.
sp_status sp_choose_rows(sp_operation *operation, sp_hyper *A, bool may_list);

// Makes A store exactly these ascending rows, and drops its entries in any others.
sp_status sp_store_rows(sp_operation *operation, sp_hyper *A, sp_indices rows);
sp_status sp_store_all_rows(sp_operation *operation, sp_hyper *A);
// Makes two matrices of one height store the same rows, and loses no entry.
sp_status sp_unite_rows(sp_operation *operation, sp_hyper *A, sp_hyper *B);
// The same, but keeping only the rows of whichever stores fewer.
sp_status sp_take_fewer_rows(sp_operation *operation, sp_hyper *A, sp_hyper *B);
// Makes a matrix store only the rows that have entries, as CSR. It must have some.
sp_status sp_drop_empty_rows(sp_operation *operation, sp_hyper *A);

// If `drops_empty`, the transpose of a CSR matrix stores only the rows that have entries.
sp_status sp_transpose_hyper(sp_operation *operation, sp_hyper *A, bool drops_empty);
// Transposes A, and drops the empty rows if sp_lists_rows says so.
sp_status sp_transpose_any(sp_operation *operation, sp_hyper *A);
// As sp_build, for an empty A that may be very tall.
sp_status sp_build_hyper(sp_operation *operation, sp_hyper *A, sp_tuples tuples);

#endif
