#include "lib/objects/container.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "kernels/runtime/lock.h"

static atomic_int default_orientation = GrB_ROWMAJOR;

GrB_Orientation sp_default_orientation(void) {
  return (GrB_Orientation)default_orientation;
}

void sp_set_default_orientation(GrB_Orientation orientation) {
  default_orientation = (int)orientation;
}

sp_status sp_check_dimensions(GrB_Index nrows, GrB_Index ncols) {
  if (nrows <= GrB_INDEX_MAX + 1 && ncols <= GrB_INDEX_MAX + 1) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "a dimension of %" PRIu64 " is past the limit of %" PRIu64,
                 nrows > ncols ? nrows : ncols, GrB_INDEX_MAX + 1);
}

sp_status sp_container_new(void *handle, sp_kind kind, sp_type type, GrB_Index nrows,
                           GrB_Index ncols) {
  SP_TRY(sp_check_dimensions(nrows, ncols));
  sp_container made = {
      .writable.object.kind = kind,
      .type = type,
      .nrows = (int64_t)nrows,
      .ncols = (int64_t)ncols,
      .orientation = kind == SP_IS_Matrix ? sp_default_orientation() : GrB_UNKNOWN,
      .lock = PTHREAD_MUTEX_INITIALIZER,
      .storage.shape = sp_empty_matrix((int64_t)nrows, (int64_t)ncols, type),
      .pending.values.type = type,
  };
  return sp_publish_object(handle, &made, sizeof made);
}

sp_status sp_check_not_lent(const sp_container *container) {
  if (!container->lent) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE,
                 "what a graph lends cannot be changed; edit the graph, or change "
                 "a copy and give that to sprig_graph_with_matrix");
}

sp_status sp_check_owned(const sp_container *container, const char *what) {
  SP_TRY(sp_check_not_lent(container));
  if (container->ownership == SP_OWNED) return sp_check_not_divided(container);
  return SP_FAIL(GrB_INVALID_VALUE, "a wrapped matrix or vector cannot %s", what);
}

static void drop_transpose(sp_container *container) {
  sp_storage_release(&container->transpose);
  container->transpose_wishes = 0;
}

static void drop_plans(sp_container *container) {
  for (size_t p = 0; p < SP_LENGTH(container->plans); p++) {
    for (int b = 0; b < SP_PLAN_BUFFERS; b++) sp_buffer_release(container->plans[p].buffers[b]);
    container->plans[p] = (sp_cached_plan){0};
  }
}

void sp_container_drop_plans(sp_container *container) {
  sp_lock(&container->lock);
  drop_plans(container);
  sp_unlock(&container->lock);
}

// Only the GPU makes plans.
static void drop_derived(void *owner, sp_memory_space space) {
  sp_container *container = owner;
  if (!sp_try_lock(&container->lock)) return;
  const sp_buffer *columns = container->transpose.columns;
  if (columns && sp_buffer_address(columns, space)) drop_transpose(container);
  if (space == SP_DEVICE) drop_plans(container);
  sp_unlock(&container->lock);
}

void sp_list_derived(sp_container *container) {
  sp_list_cache(&container->derived, SP_DERIVED, drop_derived, container);
}

void sp_container_forget(sp_container *container) {
  if (container->derived.owner) { // Otherwise nothing is cached.
    sp_unlist_cache(&container->derived);
    drop_transpose(container);
    drop_plans(container);
  }
  container->transpose_wishes = 0;
  container->plans[0].plan.products = container->plans[1].plan.products = 0;
  container->symmetric = container->bipartite = container->loopless = false;
  for (size_t side = 0; side < SP_LENGTH(container->filled); side++)
    atomic_store_explicit(&container->filled[side], 0, memory_order_relaxed);
}

void sp_container_clear(sp_container *container) {
  sp_container_forget(container);
  sp_storage_release(&container->storage);
  container->storage.shape = sp_empty_matrix(container->nrows, container->ncols, container->type);
  sp_pending_updates_clear(&container->updates);
  sp_pending_tuples_clear(&container->pending);
}

void sp_container_destroy(sp_container *container) {
  sp_container_clear(container);
  if (container->divided && container->divided->is_result)
    container->divided->release(container->divided);
  pthread_mutex_destroy(&container->lock);
}
