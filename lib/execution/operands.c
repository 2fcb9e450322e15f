#include "lib/execution/operands.h"

#include "kernels/runtime/lock.h"
#include "lib/execution/early_upload.h"
#include "lib/execution/indexing.h"
#include "lib/execution/pending.h"
#include "lib/execution/transposes.h"
#include "lib/execution/wrapped.h"

sp_status sp_prepare_commit(sp_operation *operation, const sp_container *output, sp_hyper *result) {
  bool may_list = output->ownership == SP_OWNED && !(output->refused_sparsities & GxB_HYPERSPARSE);
  return sp_choose_rows(operation, result, may_list);
}

sp_status sp_commit_hyper(sp_operation *operation, sp_container *output, sp_hyper result) {
  SP_TRY(sp_check_not_divided(output));
  SP_TRY(sp_prepare_commit(operation, output, &result));
  if (output->ownership != SP_OWNED) return sp_write_wrapped(operation, output, result.stored);
  SP_TRY(sp_detach(operation, &result.stored));
  sp_storage kept = sp_storage_keep_hyper(&operation->scope, &result);
  sp_container_clear(output);
  output->storage = kept;
  sp_offer_early_upload(&kept);
  operation->is_final = true;
  return SP_OK;
}

sp_status sp_commit(sp_operation *operation, sp_container *output, const sp_matrix *result) {
  return sp_commit_hyper(operation, output, sp_with_all_rows(*result));
}

sp_status sp_commit_deferred(sp_operation *operation, sp_container *output, sp_matrix T,
                             const sp_write_rule *rule) {
  sp_matrix C;
  SP_TRY(sp_storage_view(&operation->scope, &C, &output->storage));
  SP_TRY(sp_pending_updates_add(operation, &output->updates, C, T, rule));
  sp_container_forget(output);
  return SP_OK;
}

// Adds no work, but returns that of reading the operand through.
static int64_t include_location(sp_operation *operation, const sp_container *operand) {
  const sp_storage *storage = &operand->storage;
  int64_t before = operation->demand.work;
  sp_memory_space home = sp_storage_home(storage);
  if (home == SP_HOST && sp_storage_is_in(storage, SP_DEVICE)) home = SP_MEMORY_SPACES;
  sp_include_values(operation, operand->type, storage->shape.nvals, home);
  operation->demand.is_anchored |= operand->ownership != SP_OWNED;
  int64_t work = operation->demand.work - before;
  operation->demand.work = before;
  return work;
}

static void include_storage(sp_operation *operation, const sp_container *operand) {
  int64_t work = include_location(operation, operand);
  *(sp_is_dense(&operand->storage.shape) ? &operation->dense_work : &operation->demand.work) +=
      work;
}

static sp_status merge_pending(sp_operation *operation, sp_container *container) {
  sp_hyper A;
  include_storage(operation, container);
  operation->searches_dense = true; // A dense object is updated in place.
  sp_include_values(operation, container->type, container->pending.count, SP_HOST);
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view_storage(operation, &A, &container->storage));
  SP_TRY(sp_pending_updates_apply(operation, &A.stored, &container->updates));
  SP_TRY(sp_pad(operation, &A, container->nrows, container->ncols));
  if (container->pending.count > 0)
    SP_TRY(sp_pending_tuples_apply(operation, &A, &container->storage, &container->pending));
  return sp_commit_hyper(operation, container, A);
}

static bool needs_bitmap(const sp_container *container) {
  const int sparse = GxB_HYPERSPARSE | GxB_SPARSE;
  return (container->refused_sparsities & sparse) == sparse;
}

// Whether the sparsity control asks for another format. Empty and full storage suit any control,
// and wrapped arrays stay as they are.
static bool has_refused_format(const sp_container *container) {
  sp_format format = container->storage.shape.format;
  if (container->ownership != SP_OWNED) return false;
  if (needs_bitmap(container)) return format == SP_CSR;
  if (container->storage.rows) return container->refused_sparsities & GxB_HYPERSPARSE;
  return format == SP_BITMAP && (container->refused_sparsities & GxB_BITMAP);
}

// The entries stay the same, and so does what is known of them.
static sp_status change_format(sp_operation *operation, sp_container *container) {
  sp_matrix A;
  include_storage(operation, container);
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view(operation, &A, container, false));
  SP_TRY(needs_bitmap(container) ? sp_spread(operation, &A) : sp_compress(operation, &A));
  bool symmetric = container->symmetric, bipartite = container->bipartite;
  SP_TRY(sp_commit(operation, container, &A));
  container->symmetric = symmetric;
  container->bipartite = bipartite;
  return SP_OK;
}

static sp_status conform(sp_container *container) {
  sp_operation operation = {.name = "conform"};
  sp_lock(&container->lock);
  sp_status status = has_refused_format(container)
                         ? SP_ATTEMPT(&operation, change_format(&operation, container))
                         : SP_OK;
  sp_unlock(&container->lock);
  return sp_finish(&operation, NULL, status);
}

sp_status sp_materialize(sp_container *container) {
  SP_TRY(sp_check_not_divided(container));
  sp_operation operation = {.name = "materialize"};
  sp_lock(&container->lock);
  bool changed = container->pending.count > 0 ||
                 sp_pending_updates_count(&container->updates) > 0 ||
                 sp_has_pending_resize(container);
  sp_status status = changed ? SP_ATTEMPT(&operation, merge_pending(&operation, container)) : SP_OK;
  sp_unlock(&container->lock);
  SP_TRY(sp_finish(&operation, NULL, status));
  return container->refused_sparsities ? conform(container) : SP_OK;
}

sp_status sp_include(sp_operation *operation, sp_container *operand) {
  SP_TRY(sp_materialize(operand));
  include_storage(operation, operand);
  // Only the host lays out a list of rows for the caller.
  operation->demand.host_only |= operation->only_copies_out && operand->storage.rows;
  return SP_OK;
}

sp_status sp_should_defer(bool *deferred, sp_container *output, int64_t written) {
  const sp_matrix *C = &output->storage.shape;
  if (output->pending.count > 0 || sp_has_pending_resize(output) || has_refused_format(output) ||
      !sp_deferring_pays(C, sp_pending_updates_count(&output->updates), written))
    SP_TRY(sp_materialize(output));
  *deferred =
      output->ownership == SP_OWNED && !output->storage.rows && sp_deferring_pays(C, 0, written);
  return SP_OK;
}

void sp_include_searched(sp_operation *operation, const sp_container *operand) {
  (void)include_location(operation, operand);
}

sp_status sp_view_hyper(sp_operation *operation, sp_hyper *A, sp_container *operand,
                        bool transposed) {
  transposed &= !operand->symmetric;
  if (operand->ownership == SP_OWNED) sp_offer_early_upload(&operand->storage);
  if (transposed && sp_keeps_transpose(operand))
    return sp_view_kept_transpose(operation, A, operand);
  SP_TRY(sp_view_storage(operation, A, &operand->storage));
  SP_TRY(sp_close_gaps(operation, &A->stored, operand));
  return transposed ? sp_transpose_any(operation, A) : SP_OK;
}

sp_status sp_view(sp_operation *operation, sp_matrix *A, sp_container *operand, bool transposed) {
  sp_hyper view;
  SP_TRY(sp_view_hyper(operation, &view, operand, transposed));
  SP_TRY(sp_store_all_rows(operation, &view));
  *A = view.stored;
  return SP_OK;
}

sp_status sp_view_rows(sp_operation *operation, sp_matrix *A, sp_container *operand,
                       sp_indices rows) {
  sp_hyper view;
  SP_TRY(sp_view_hyper(operation, &view, operand, false));
  SP_TRY(sp_store_rows(operation, &view, rows));
  *A = view.stored;
  return SP_OK;
}

static sp_status publish(void *handle, sp_kind kind, sp_operation *operation, sp_hyper result) {
  sp_container *made;
  SP_TRY(sp_choose_rows(operation, &result, true));
  SP_TRY(sp_detach(operation, &result.stored));
  SP_TRY(sp_container_new(&made, kind, result.stored.values.type, (GrB_Index)result.nrows,
                          (GrB_Index)result.stored.ncols));
  made->storage = sp_storage_keep_hyper(&operation->scope, &result);
  memcpy(handle, &made, sizeof(sp_container *));
  operation->is_final = true;
  return SP_OK;
}

static sp_status copy_wrapped(sp_operation *operation, void *handle, sp_container *original) {
  sp_hyper A;
  SP_TRY(sp_include(operation, original));
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view_hyper(operation, &A, original, false));
  return publish(handle, original->writable.object.kind, operation, A);
}

sp_status sp_container_dup(void *handle, sp_container *original) {
  if (original->ownership != SP_OWNED) {
    sp_operation operation = {.name = "GrB_dup"};
    return SP_RUN(&operation, NULL, copy_wrapped(&operation, handle, original));
  }
  sp_container *copy;
  SP_TRY(sp_materialize(original));
  SP_TRY(sp_container_new(&copy, original->writable.object.kind, original->type,
                          (GrB_Index)original->nrows, (GrB_Index)original->ncols));
  copy->orientation = original->orientation;
  copy->refused_sparsities = original->refused_sparsities;
  sp_lock(&original->lock);
  copy->storage = sp_storage_share(&original->storage);
  copy->transpose = sp_storage_share(&original->transpose);
  copy->symmetric = original->symmetric;
  copy->bipartite = original->bipartite;
  copy->loopless = original->loopless;
  sp_unlock(&original->lock);
  if (copy->transpose.shape.nvals > 0) sp_list_derived(copy);
  memcpy(handle, &copy, sizeof(sp_container *));
  return SP_OK;
}

sp_status sp_publish_vector(GrB_Vector *handle, sp_operation *operation, const sp_matrix *result) {
  return publish(handle, SP_IS_Vector, operation, sp_with_all_rows(*result));
}

sp_status sp_publish_matrix(GrB_Matrix *handle, sp_operation *operation, const sp_matrix *result) {
  return publish(handle, SP_IS_Matrix, operation, sp_with_all_rows(*result));
}

sp_status sp_publish_hyper(GrB_Matrix *handle, sp_operation *operation, sp_hyper result) {
  return publish(handle, SP_IS_Matrix, operation, result);
}
