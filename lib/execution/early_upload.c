#include "lib/execution/early_upload.h"

#include <stdatomic.h>
#include <unistd.h>

#include "kernels/runtime/caches.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/lock.h"
#include "lib/execution/tuning.h"

static _Atomic pid_t open_in; // Zero if it is closed. A forked child has no thread to close it.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sp_storage waiting;
static sp_cache as_cache; // Its owner may have freed the matrix.

static void give_up_matrix(void *unused, sp_memory_space space) {
  (void)unused;
  if (space != SP_HOST || !sp_try_lock(&lock)) return;
  sp_storage_release(&waiting);
  sp_unlock(&lock);
}

void sp_open_early_upload(void) {
  sp_list_cache(&as_cache, SP_DERIVED, give_up_matrix, &waiting);
  open_in = getpid();
}

// A dense matrix is not taken, since it could then not be updated in place.
void sp_offer_early_upload(const sp_storage *storage) {
  const sp_matrix *A = &storage->shape;
  if (!open_in || A->format != SP_CSR || A->nvals < SP_ENTRIES_WORTH_AN_EARLY_UPLOAD) return;
  sp_lock(&lock);
  if (open_in == getpid() && A->nvals >= waiting.shape.nvals) {
    sp_storage_release(&waiting);
    waiting = sp_storage_share(storage);
  }
  sp_unlock(&lock);
}

// After a failure, the operation that needs the matrix tries again and reports it.
static void upload(void) {
  int previous;
  if (sp_device_enter(&previous) != SP_OK) return;
  sp_scope scope = {.space = SP_DEVICE};
  (void)sp_storage_view_hyper(&scope, &(sp_hyper){0}, &waiting);
  sp_scope_close(&scope);
  (void)sp_device_leave(previous);
}

void sp_close_early_upload(bool uploads) {
  open_in = 0;
  sp_lock(&lock);
  if (uploads && waiting.shape.nvals > 0) upload();
  sp_storage_release(&waiting);
  sp_unlock(&lock);
}
