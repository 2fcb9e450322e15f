// The allocator. It charges the budget first, dropping caches if that is full, and then calls
// malloc or the GPU's pool.
#include "kernels/runtime/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "kernels/runtime/block_cache.h"
#include "kernels/runtime/caches.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/faults.h"
#include "kernels/runtime/tuning.h"

// Stands before each host block.
typedef union {
  size_t bytes;
  max_align_t alignment;
} block_header;

enum { PAGE_BYTES = 4096 };

static sp_status refuse(sp_memory_space space, size_t bytes) {
  return SP_FAIL(SP_OUT_OF_MEMORY, "out of %s memory: %zu more bytes were needed, with %zu held",
                 space == SP_HOST ? "host" : "GPU", bytes, sp_bytes_held(space));
}

static sp_status charge(sp_memory_space space, size_t bytes) {
  if (sp_allocation_must_fail()) return refuse(space, bytes);
  while (!sp_try_charge(space, bytes))
    if (!sp_make_room(space, bytes ? bytes : 1)) {
      sp_status status = refuse(space, bytes);
      return SP_FAIL(status, "%s and a budget of %zu", sp_last_error(), sp_budget(space));
    }
  return SP_OK;
}

static size_t saturating_product(size_t count, size_t size) {
  size_t bytes;
  return __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes;
}

// Faulting in small pages can cost more than filling them. This is only advice, so it may fail.
static void ask_for_huge_pages(char *start, size_t bytes) {
  if (bytes < SP_HUGE_PAGE_BLOCK_BYTES) return;
  size_t into_page = (uintptr_t)start % PAGE_BYTES;
  (void)madvise(start - into_page, bytes + into_page, MADV_HUGEPAGE);
}

void *sp_realloc(void *memory, size_t count, size_t size) {
  block_header *old = memory ? (block_header *)memory - 1 : NULL;
  size_t old_bytes = old ? old->bytes : 0, bytes = saturating_product(count, size);
  size_t growth = bytes > old_bytes ? bytes - old_bytes : 0;
  if (charge(SP_HOST, growth) != SP_OK) return NULL;

  block_header *block = old ? NULL : sp_block_cache_take(SP_HOST, bytes);
  if (!block && bytes < PTRDIFF_MAX / 2) block = realloc(old, sizeof *block + bytes);
  if (!block) {
    sp_refund(SP_HOST, growth);
    (void)refuse(SP_HOST, growth);
    return NULL;
  }
  sp_raise_peak(SP_HOST);
  if (bytes < old_bytes) sp_refund(SP_HOST, old_bytes - bytes);
  ask_for_huge_pages((char *)block, sizeof *block + bytes);
  block->bytes = bytes;
  return block + 1;
}

void *sp_malloc(size_t count, size_t size) {
  return sp_realloc(NULL, count, size);
}

void *sp_calloc(size_t count, size_t size) {
  void *memory = sp_malloc(count, size);
  return memory ? memset(memory, 0, count * size) : NULL;
}

void sp_free(void *memory) {
  if (!memory) return;
  block_header *block = (block_header *)memory - 1;
  sp_refund(SP_HOST, block->bytes);
  sp_block_cache_put(SP_HOST, block, block->bytes);
}

static sp_status allocate_on_device(void **memory, size_t bytes) {
  *memory = sp_block_cache_take(SP_DEVICE, bytes);
  if (*memory) return SP_OK;
  sp_status status = sp_device_allocate(memory, bytes);
  if (status != SP_OUT_OF_MEMORY || bytes > sp_device()->memory_bytes) return status;
  sp_drop_all_caches(SP_DEVICE);
  sp_block_cache_clear(SP_DEVICE);
  return sp_device_allocate(memory, bytes);
}

sp_status sp_allocate(void **memory, sp_memory_space space, size_t bytes) {
  if (space == SP_HOST) {
    *memory = sp_malloc(bytes, 1);
    return *memory ? SP_OK : SP_OUT_OF_MEMORY;
  }
  SP_TRY(charge(SP_DEVICE, bytes));
  sp_status status = allocate_on_device(memory, bytes);
  if (status == SP_OK)
    sp_raise_peak(SP_DEVICE);
  else
    sp_refund(SP_DEVICE, bytes);
  return status == SP_OUT_OF_MEMORY ? refuse(SP_DEVICE, bytes) : status;
}

void sp_deallocate(void *memory, sp_memory_space space, size_t bytes) {
  if (space == SP_HOST) {
    sp_free(memory);
  } else if (memory) {
    sp_block_cache_put(SP_DEVICE, memory, bytes);
    sp_refund(SP_DEVICE, bytes);
  }
}

sp_status sp_return_device_memory(void) {
  sp_block_cache_clear(SP_DEVICE);
  return sp_device_trim_pool();
}

sp_status sp_require_host_room(int64_t nvals, size_t entry_bytes) {
  size_t bytes = saturating_product((size_t)nvals, entry_bytes);
  if (sp_make_room(SP_HOST, bytes)) return SP_OK;
  return SP_FAIL(SP_OUT_OF_MEMORY,
                 "out of host memory: at least %zu more bytes were needed, for %" PRId64
                 " entries, and %zu are left",
                 bytes, nvals, sp_budget_left(SP_HOST));
}
