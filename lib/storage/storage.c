#include "lib/storage/storage.h"

static sp_buffer *keep(const sp_scope *scope, const void *array) {
  return array ? sp_buffer_retain(sp_scope_buffer(scope, array)) : NULL;
}

sp_storage sp_storage_keep(const sp_scope *scope, const sp_matrix *A) {
  sp_storage storage = {.shape = sp_empty_matrix(A->nrows, A->ncols, A->values.type)};
  if (A->nvals == 0) return storage;
  bool full = A->nvals == A->nrows * A->ncols;
  storage.shape.format = full ? SP_FULL : A->format;
  storage.shape.by_column = A->by_column;
  storage.shape.nvals = A->nvals;
  storage.shape.values.iso = A->values.iso;
  storage.values = keep(scope, A->values.data);
  if (full) return storage;
  storage.offsets = keep(scope, A->offsets);
  storage.columns = keep(scope, A->columns);
  storage.present = keep(scope, A->present);
  return storage;
}

sp_storage sp_storage_keep_hyper(const sp_scope *scope, const sp_hyper *A) {
  if (!sp_is_hypersparse(A)) return sp_storage_keep(scope, &A->stored);
  const sp_matrix *stored = &A->stored;
  sp_storage storage = {.shape = sp_empty_matrix(A->nrows, stored->ncols, stored->values.type),
                        .offsets = keep(scope, stored->offsets),
                        .columns = keep(scope, stored->columns),
                        .values = keep(scope, stored->values.data),
                        .rows = keep(scope, A->rows.listed),
                        .listed_rows = A->rows.count};
  storage.shape.format = SP_CSR;
  storage.shape.nvals = stored->nvals;
  storage.shape.values.iso = stored->values.iso;
  return storage;
}

sp_storage sp_storage_share(const sp_storage *storage) {
  return (sp_storage){storage->shape,
                      sp_buffer_retain(storage->offsets),
                      sp_buffer_retain(storage->columns),
                      sp_buffer_retain(storage->present),
                      sp_buffer_retain(storage->values),
                      sp_buffer_retain(storage->rows),
                      storage->listed_rows};
}

void sp_storage_release(sp_storage *storage) {
  sp_buffer_release(storage->offsets);
  sp_buffer_release(storage->columns);
  sp_buffer_release(storage->present);
  sp_buffer_release(storage->values);
  sp_buffer_release(storage->rows);
  sp_matrix shape = storage->shape;
  *storage = (sp_storage){.shape = sp_empty_matrix(shape.nrows, shape.ncols, shape.values.type)};
}

static sp_status hold(sp_scope *scope, void *pointer, sp_buffer *buffer) {
  return buffer ? sp_scope_hold(scope, pointer, buffer) : SP_OK;
}

// A view without its arrays.
static sp_hyper outline_of(const sp_storage *storage) {
  sp_hyper A = sp_with_all_rows(storage->shape);
  if (storage->rows) A.stored.nrows = A.rows.count = storage->listed_rows;
  return A;
}

sp_status sp_storage_view(sp_scope *scope, sp_matrix *A, const sp_storage *storage) {
  *A = outline_of(storage).stored;
  SP_TRY(hold(scope, &A->offsets, storage->offsets));
  SP_TRY(hold(scope, &A->columns, storage->columns));
  SP_TRY(hold(scope, &A->present, storage->present));
  return hold(scope, &A->values.data, storage->values);
}

sp_status sp_storage_view_hyper(sp_scope *scope, sp_hyper *A, const sp_storage *storage) {
  *A = outline_of(storage);
  SP_TRY(hold(scope, &A->rows.listed, storage->rows));
  return sp_storage_view(scope, &A->stored, storage);
}

static bool peek(void *pointer, const sp_buffer *buffer) {
  if (!buffer) return true;
  void *address = sp_buffer_address(buffer, SP_HOST);
  memcpy(pointer, &address, sizeof address);
  return address;
}

bool sp_storage_peek(sp_hyper *A, const sp_storage *storage) {
  *A = outline_of(storage);
  sp_matrix *stored = &A->stored;
  return peek(&A->rows.listed, storage->rows) && peek(&stored->offsets, storage->offsets) &&
         peek(&stored->columns, storage->columns) && peek(&stored->present, storage->present) &&
         peek(&stored->values.data, storage->values);
}

sp_status sp_storage_expand_values(sp_hyper *A, sp_storage *storage) {
  sp_buffer *buffer;
  int64_t count = sp_positions(&storage->shape);
  sp_values iso = storage->shape.values, all = {.type = iso.type};
  SP_TRY(sp_buffer_new(&buffer, SP_HOST, (size_t)count * iso.type.size));
  iso.data = sp_buffer_address(storage->values, SP_HOST);
  all.data = sp_buffer_address(buffer, SP_HOST);
  for (int64_t p = 0; p < count; p++) sp_copy_value(all, p, iso, 0);
  sp_buffer_release(storage->values);
  storage->values = buffer;
  storage->shape.values.iso = false;
  (void)sp_storage_peek(A, storage);
  return SP_OK;
}

static bool same_array(const sp_buffer *first, const sp_buffer *second) {
  for (sp_memory_space space = SP_HOST; first && second && space < SP_MEMORY_SPACES; space++) {
    const void *address = sp_buffer_address(first, space);
    if (address && address == sp_buffer_address(second, space)) return true;
  }
  return false;
}

bool sp_same_indices(const sp_storage *first, const sp_storage *second) {
  return same_array(first->offsets, second->offsets) && same_array(first->columns, second->columns);
}

static bool lacks(sp_memory_space space, const sp_buffer *buffer) {
  return buffer && !sp_buffer_address(buffer, space);
}

bool sp_storage_is_in(const sp_storage *storage, sp_memory_space space) {
  return !lacks(space, storage->columns) && !lacks(space, storage->present) &&
         !lacks(space, storage->values);
}

sp_status sp_storage_spill(const sp_storage *storage, const sp_storage *kept) {
  if (storage->offsets != kept->offsets) SP_TRY(sp_buffer_spill(storage->offsets));
  if (storage->columns != kept->columns) SP_TRY(sp_buffer_spill(storage->columns));
  return storage->values != kept->values ? sp_buffer_spill(storage->values) : SP_OK;
}

sp_memory_space sp_storage_home(const sp_storage *storage) {
  return sp_storage_is_in(storage, SP_HOST) ? SP_HOST : SP_DEVICE;
}
