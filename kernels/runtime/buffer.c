// Reference-counted arrays, and their copies between the host and the GPU.
#include "kernels/runtime/buffer.h"

#include <pthread.h>
#include <stdatomic.h>

#include "kernels/runtime/caches.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/trace.h"

struct sp_buffer {
  atomic_long users;
  size_t bytes;
  void *_Atomic copies[SP_MEMORY_SPACES];
  pthread_mutex_t copying;
  sp_memory_space lender;
  bool constant;
  atomic_long device_uses; // Uses on the GPU now. It rises only under the lock.
  sp_cache second_copy;
  _Atomic int64_t memo;
};

sp_status sp_buffer_wrap(sp_buffer **buffer, sp_memory_space space, void *memory, size_t bytes,
                         bool constant) {
  sp_buffer *made = sp_malloc(1, sizeof *made);
  if (!made) return SP_OUT_OF_MEMORY;
  *made = (sp_buffer){1, bytes, .copying = PTHREAD_MUTEX_INITIALIZER, space, constant};
  made->copies[space] = memory;
  *buffer = made;
  return SP_OK;
}

sp_status sp_buffer_adopt(sp_buffer **buffer, sp_memory_space space, void *memory, size_t bytes) {
  SP_TRY(sp_buffer_wrap(buffer, space, memory, bytes, true));
  (*buffer)->lender = SP_MEMORY_SPACES;
  return SP_OK;
}

sp_status sp_buffer_new(sp_buffer **buffer, sp_memory_space space, size_t bytes) {
  void *memory;
  SP_TRY(sp_allocate(&memory, space, bytes));
  sp_status status = sp_buffer_adopt(buffer, space, memory, bytes);
  if (status != SP_OK) sp_deallocate(memory, space, bytes);
  return status;
}

sp_buffer *sp_buffer_retain(sp_buffer *buffer) {
  if (buffer) buffer->users++;
  return buffer;
}

void sp_buffer_release(sp_buffer *buffer) {
  if (!buffer || --buffer->users > 0) return;
  sp_unlist_cache(&buffer->second_copy);
  for (sp_memory_space space = SP_HOST; space < SP_MEMORY_SPACES; space++)
    if (space != buffer->lender) sp_deallocate(buffer->copies[space], space, buffer->bytes);
  pthread_mutex_destroy(&buffer->copying);
  sp_free(buffer);
}

void *sp_buffer_address(const sp_buffer *buffer, sp_memory_space space) {
  return buffer->copies[space];
}

sp_memory_space sp_buffer_lender(const sp_buffer *buffer) {
  return buffer->lender;
}

bool sp_buffers_overlap(const sp_buffer *first, const sp_buffer *second, sp_memory_space space) {
  uintptr_t a = (uintptr_t)first->copies[space], b = (uintptr_t)second->copies[space];
  return a && b && a < b + second->bytes && b < a + first->bytes;
}

static sp_status copy_across(void *copy, sp_memory_space space, const sp_buffer *buffer) {
  const void *original = buffer->copies[space == SP_HOST ? SP_DEVICE : SP_HOST];
  SP_TRY(sp_device_copy(copy, space, original, buffer->bytes));
  sp_trace_transfer(space, buffer->bytes);
  return SP_OK;
}

// The caller holds the lock.
static void drop_copy(sp_buffer *buffer, sp_memory_space space) {
  sp_deallocate(atomic_exchange(&buffer->copies[space], NULL), space, buffer->bytes);
}

// Only the GPU's copy is a cache. The host's stays, since it is read without sp_buffer_bring.
static void drop_second_copy(void *owner, sp_memory_space space) {
  sp_buffer *buffer = owner;
  if (space != SP_DEVICE || !sp_try_lock(&buffer->copying)) return;
  if (buffer->copies[SP_HOST] && buffer->device_uses == 0) drop_copy(buffer, SP_DEVICE);
  sp_unlock(&buffer->copying);
}

// The caller holds the lock.
static sp_status keep_copy(sp_buffer *buffer, sp_memory_space space) {
  void *copy;
  SP_TRY(sp_allocate(&copy, space, buffer->bytes));
  sp_status status = copy_across(copy, space, buffer);
  if (status != SP_OK) {
    sp_deallocate(copy, space, buffer->bytes);
    return status;
  }
  buffer->copies[space] = copy;
  if (buffer->lender != SP_DEVICE)
    sp_list_cache(&buffer->second_copy, SP_COPIED, drop_second_copy, buffer);
  return SP_OK;
}

static sp_status make_passing_copy(sp_buffer **copy, const sp_buffer *buffer,
                                   sp_memory_space space) {
  SP_TRY(sp_buffer_new(copy, space, buffer->bytes));
  sp_status status = copy_across((*copy)->copies[space], space, buffer);
  (*copy)->device_uses = space == SP_DEVICE;
  if (status != SP_OK) sp_buffer_release(*copy);
  return status;
}

sp_status sp_buffer_bring(sp_buffer **brought, sp_buffer *buffer, sp_memory_space space) {
  if (!buffer->constant && !buffer->copies[space]) return make_passing_copy(brought, buffer, space);
  if (space == SP_DEVICE || !buffer->copies[space]) {
    sp_lock(&buffer->copying);
    sp_status status = buffer->copies[space] ? SP_OK : keep_copy(buffer, space);
    if (status == SP_OK && space == SP_DEVICE) buffer->device_uses++;
    sp_unlock(&buffer->copying);
    SP_TRY(status);
  }
  *brought = sp_buffer_retain(buffer);
  return SP_OK;
}

void sp_buffer_put_back(sp_buffer *brought, sp_memory_space space) {
  if (space == SP_DEVICE) brought->device_uses--;
  sp_buffer_release(brought);
}

sp_status sp_buffer_spill(sp_buffer *buffer) {
  if (!buffer || buffer->lender != SP_MEMORY_SPACES || !buffer->copies[SP_DEVICE]) return SP_OK;
  sp_lock(&buffer->copying);
  sp_status status = buffer->copies[SP_HOST] ? SP_OK : keep_copy(buffer, SP_HOST);
  sp_unlock(&buffer->copying);
  drop_second_copy(buffer, SP_DEVICE);
  return status == SP_OUT_OF_MEMORY ? SP_OK : status;
}

int64_t sp_buffer_memo(const sp_buffer *buffer) {
  return buffer->memo;
}

void sp_buffer_keep_memo(sp_buffer *buffer, int64_t memo) {
  buffer->memo = memo;
}

bool sp_buffer_claim(sp_buffer *buffer, sp_memory_space space, int known) {
  if (buffer->users != known || buffer->lender != SP_MEMORY_SPACES) return false;
  buffer->memo = 0;
  sp_lock(&buffer->copying);
  drop_copy(buffer, space == SP_HOST ? SP_DEVICE : SP_HOST);
  sp_unlock(&buffer->copying);
  return true;
}
