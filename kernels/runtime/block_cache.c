// Each memory space's cache is a short array, searched from the newest block.
#include "kernels/runtime/block_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/tuning.h"

typedef struct {
  void *memory;
  size_t bytes;
} block;

typedef struct {
  block blocks[SP_MOST_CACHED_BLOCKS]; // Oldest first.
  int count;
  size_t bytes;
} cache;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cache caches[SP_MEMORY_SPACES];

static bool suits_cache(sp_memory_space space, size_t bytes) {
  return bytes <= SP_MOST_CACHED_BLOCK_BYTES &&
         (space == SP_DEVICE || bytes >= SP_LEAST_CACHED_HOST_BLOCK_BYTES);
}

static void give_back(sp_memory_space space, void *memory) {
  (space == SP_HOST ? free : sp_device_free)(memory);
}

static void *remove_block(sp_memory_space space, int index) {
  block *at = &caches[space].blocks[index], removed = *at;
  caches[space].bytes -= removed.bytes;
  memmove(at, at + 1, (size_t)(--caches[space].count - index) * sizeof *at);
  return removed.memory;
}

static void shrink_to(sp_memory_space space, int count, size_t bytes) {
  while (caches[space].count > count || caches[space].bytes > bytes)
    give_back(space, remove_block(space, 0));
}

void *sp_block_cache_take(sp_memory_space space, size_t bytes) {
  if (space == SP_HOST && bytes < SP_LEAST_CACHED_HOST_BLOCK_BYTES) return NULL;
  sp_lock(&lock);
  int index = caches[space].count - 1;
  while (index >= 0 && caches[space].blocks[index].bytes != bytes) index--;
  void *memory = index < 0 ? NULL : remove_block(space, index);
  // Cached blocks do not count as held, but must not take the total past the budget.
  shrink_to(space, SP_MOST_CACHED_BLOCKS, sp_budget_left(space));
  sp_unlock(&lock);
  return memory;
}

void sp_block_cache_put(sp_memory_space space, void *memory, size_t bytes) {
  if (!suits_cache(space, bytes)) {
    give_back(space, memory);
    return;
  }
  sp_lock(&lock);
  shrink_to(space, SP_MOST_CACHED_BLOCKS - 1,
            space == SP_HOST ? SP_MOST_CACHED_HOST_BYTES - bytes : SIZE_MAX);
  cache *own = space == SP_HOST ? &caches[SP_HOST] : &caches[SP_DEVICE];
  own->blocks[own->count++] = (block){memory, bytes};
  own->bytes += bytes;
  sp_unlock(&lock);
}

void sp_block_cache_clear(sp_memory_space space) {
  sp_lock(&lock);
  shrink_to(space, 0, 0);
  sp_unlock(&lock);
}
