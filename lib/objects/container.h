// The object behind a matrix, and behind a vector, which is a matrix of one row.
//
// Reading one can change it, by merging its pending work or caching its transpose. That happens
// under its lock, so threads may share an input.
#ifndef SPRIG_LIB_OBJECTS_CONTAINER_H
#define SPRIG_LIB_OBJECTS_CONTAINER_H

#include <pthread.h>

#include "kernels/common/spmv/spmv.h"
#include "kernels/runtime/caches.h"
#include "lib/objects/algebra.h"
#include "lib/objects/divided.h"
#include "lib/storage/pending_tuples.h"
#include "lib/storage/pending_updates.h"
#include "lib/storage/storage.h"

enum { SP_PLAN_BUFFERS = 10 };

// An SpMV kernel's analysis of a matrix, which is reused until the matrix is written.
typedef struct {
  sp_spmv_plan plan;
  sp_buffer *buffers[SP_PLAN_BUFFERS]; // They keep the plan's arrays alive.
} sp_cached_plan;

// A wrapped object's arrays are the caller's. lib/execution/wrapped.h says how they are used.
typedef enum { SP_OWNED, SP_WRAPPED, SP_WRAPPED_CONSTANT } sp_ownership;

typedef struct {
  sp_writable writable;
  sp_type type;
  int64_t nrows, ncols;
  sp_ownership ownership;
  bool lent;                   // It belongs to a graph, whose ids and caches depend on it.
  GrB_Orientation orientation; // The caller's hint, for a matrix.
  int refused_sparsities;      // The formats that the caller's GxB_SPARSITY_CONTROL leaves out.
  int64_t leading;             // The leading dimension of a padded wrapped matrix, or zero.
  const sp_divided *divided;   // NULL unless its entries are divided among ranks.

  pthread_mutex_t lock;
  sp_storage storage;           // Has smaller dimensions while a resize is pending.
  sp_pending_updates updates;   // Override the storage.
  sp_pending_tuples pending;    // Override both.
  int64_t missed_host_accesses; // Small accesses that ran on the GPU for want of a host copy.

  sp_storage transpose;         // Empty unless cached.
  _Atomic int transpose_wishes; // How often an operation wanted the transpose, and lacked it.
  bool symmetric;               // It is known to equal its transpose.
  bool bipartite;               // It is known to be the adjacency matrix of users and items.
  bool loopless;                // It is known to have no entry on its diagonal.
  _Atomic int64_t filled[2];    // Its rows that have entries, and its columns. Zero if unknown.
  sp_cached_plan plans[2];      // For products of a vector with the matrix, and with its transpose.
  sp_cache derived;             // Lets the transpose and the plans go when memory is short.
} sp_container;

struct GrB_Vector_opaque {
  sp_container container;
};

struct GrB_Matrix_opaque {
  sp_container container;
};

// The container of a GrB_Vector or a GrB_Matrix, or NULL.
#define SP_CONTAINER(handle) ((sp_container *)(handle))

static inline bool sp_has_pending_resize(const sp_container *container) {
  const sp_matrix *stored = &container->storage.shape;
  return stored->nrows != container->nrows || stored->ncols != container->ncols;
}

// The hint that new matrices take, until GrB_finalize.
GrB_Orientation sp_default_orientation(void);
void sp_set_default_orientation(GrB_Orientation orientation);

// Takes a handle that has not been checked.
static inline bool sp_is_divided(const void *handle) {
  const sp_container *matrix = handle;
  return matrix && matrix->writable.object.kind == SP_IS_Matrix && matrix->divided;
}

// A divided matrix stores no entries itself, so whatever would read them must check this first.
static inline sp_status sp_check_not_divided(const sp_container *container) {
  if (!container->divided) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "this needs a whole matrix, not one divided among ranks");
}

sp_status sp_check_dimensions(GrB_Index nrows, GrB_Index ncols);
// Points `handle` at a new GrB_Vector or GrB_Matrix.
sp_status sp_container_new(void *handle, sp_kind kind, sp_type type, GrB_Index nrows,
                           GrB_Index ncols);
void sp_container_clear(sp_container *container);
void sp_container_destroy(sp_container *container);
// Fails if the container is lent. Whatever writes the caller's output must check this first.
sp_status sp_check_not_lent(const sp_container *container);
// Fails, saying that a wrapped object cannot `what`, unless this one owns its arrays and is whole.
sp_status sp_check_owned(const sp_container *container, const char *what);

// Registers the container as holding caches. Call it after storing a transpose or a plan, under the
// container's lock if other threads may share it.
void sp_list_derived(sp_container *container);
// Drops the plans, and the count of the products that earned them.
void sp_container_drop_plans(sp_container *container);
// Drops all that was derived from the entries, such as the transpose. Every write must call it.
void sp_container_forget(sp_container *container);

#endif
