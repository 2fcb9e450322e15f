// The arrays of a matrix between operations: reference-counted buffers, which may be shared and may
// be on the host, the GPU or both.
#ifndef SPRIG_LIB_STORAGE_STORAGE_H
#define SPRIG_LIB_STORAGE_STORAGE_H

#include "lib/storage/hyper.h"

typedef struct {
  sp_matrix shape; // The dimensions, format and type. Its pointers are NULL.
  sp_buffer *offsets, *columns, *present, *values;
  sp_buffer *rows;     // NULL unless it is hypersparse CSR, which stores only these rows.
  int64_t listed_rows; // How many those are.
} sp_storage;

// Retains a matrix's arrays beyond the scope that holds them. A matrix with an entry at every
// position keeps only its values.
sp_storage sp_storage_keep(const sp_scope *scope, const sp_matrix *A);
sp_storage sp_storage_keep_hyper(const sp_scope *scope, const sp_hyper *A);
sp_storage sp_storage_share(const sp_storage *storage);
// Leaves it empty, with its shape and type.
void sp_storage_release(sp_storage *storage);

// Copies the arrays to the scope's memory space if need be. The scope then keeps them alive.
sp_status sp_storage_view_hyper(sp_scope *scope, sp_hyper *A, const sp_storage *storage);
// The same, giving only the stored rows.
sp_status sp_storage_view(sp_scope *scope, sp_matrix *A, const sp_storage *storage);
// Views the arrays without holding or moving them. Says whether the host has them all.
bool sp_storage_peek(sp_hyper *A, const sp_storage *storage);
// Gives iso storage on the host a value for each position, and views it as sp_storage_peek does.
sp_status sp_storage_expand_values(sp_hyper *A, sp_storage *storage);
// Whether two CSR matrices have their index arrays at the same addresses, in either memory space.
bool sp_same_indices(const sp_storage *first, const sp_storage *second);
// Moves the arrays from the GPU to the host, except any that it shares with `kept`.
sp_status sp_storage_spill(const sp_storage *storage, const sp_storage *kept);
// SP_DEVICE if only the GPU has one of the arrays, and otherwise SP_HOST.
sp_memory_space sp_storage_home(const sp_storage *storage);
bool sp_storage_is_in(const sp_storage *storage, sp_memory_space space);

#endif
