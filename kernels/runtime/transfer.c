// Copies between the host and the GPU. The driver moves ordinary memory through a pinned buffer on
// one thread, which also takes every page fault. So a large copy goes through two buffers of our
// own: all threads fill or drain one while the GPU moves the other.
#include <pthread.h>
#include <string.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/host.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/tuning.h"

enum { PIECE = SP_PINNED_BUFFER_BYTES, BYTES_PER_STEP = 16 };

// Every user waits for the same stream, so one pair is enough.
static pthread_mutex_t taken = PTHREAD_MUTEX_INITIALIZER;
static char *buffers;

static char *buffer_for(size_t offset) {
  return buffers + offset % (2 * (size_t)PIECE);
}

static size_t piece_at(size_t offset, size_t bytes) {
  return bytes - offset < PIECE ? bytes - offset : PIECE;
}

static void copy_on_threads(char *to, const char *from, size_t bytes) {
  int parts = sp_threads_for((int64_t)bytes / BYTES_PER_STEP);
#pragma omp parallel for num_threads(parts)
  for (int part = 0; part < parts; part++) {
    int64_t begin = sp_part_start((int64_t)bytes, part, parts);
    memcpy(to + begin, from + begin,
           (size_t)(sp_part_start((int64_t)bytes, part + 1, parts) - begin));
  }
}

static sp_status upload(char *to, const char *from, size_t bytes) {
  for (size_t done = 0; done < bytes; done += PIECE) {
    copy_on_threads(buffer_for(done), from + done, piece_at(done, bytes));
    SP_TRY(sp_device_wait());
    SP_TRY(sp_device_start_copy(to + done, SP_DEVICE, buffer_for(done), piece_at(done, bytes)));
  }
  return sp_device_wait();
}

static sp_status download(char *to, const char *from, size_t bytes) {
  SP_TRY(sp_device_start_copy(buffer_for(0), SP_HOST, from, piece_at(0, bytes)));
  for (size_t done = 0, next = PIECE; done < bytes; done = next, next += PIECE) {
    SP_TRY(sp_device_wait());
    if (next < bytes)
      SP_TRY(sp_device_start_copy(buffer_for(next), SP_HOST, from + next, piece_at(next, bytes)));
    copy_on_threads(to + done, buffer_for(done), piece_at(done, bytes));
  }
  return SP_OK;
}

sp_status sp_device_copy(void *to, sp_memory_space destination, const void *from, size_t bytes) {
  if (bytes < SP_FEWEST_BYTES_THROUGH_BUFFERS) {
    SP_TRY(sp_device_start_copy(to, destination, from, bytes));
    // The host's memory may be the caller's and pinned, and is then still in use.
    return sp_device_wait();
  }
  sp_lock(&taken);
  sp_status status = buffers ? SP_OK : sp_device_pin((void **)&buffers, 2 * (size_t)PIECE);
  if (status == SP_OK) status = (destination == SP_HOST ? download : upload)(to, from, bytes);
  sp_unlock(&taken);
  return status;
}
