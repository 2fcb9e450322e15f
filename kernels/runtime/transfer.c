// Copies between the host and the GPU. The driver moves ordinary memory through a pinned buffer on
// one thread, which also takes every page fault. So a large copy goes through two buffers of our
// own: all threads fill or drain one while the GPU moves the other.
#include <pthread.h>
#include <string.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/host.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/tuning.h"

enum { BYTES_PER_STEP = 16 };

// Every user waits for the same stream, so one pair is enough.
static pthread_mutex_t taken = PTHREAD_MUTEX_INITIALIZER;
static char *buffers;

typedef struct {
  char *to;
  const char *from;
  size_t bytes; // Those that cross.
  // Unless this is NULL they are 32-bit copies of 64-bit integers. It is set if one of those does
  // not fit, which ends the copy.
  bool *overflowed;
} transfer;

typedef struct {
  char *buffer;
  size_t offset, bytes; // There are no bytes past the end.
} piece;

static piece piece_of(const transfer *t, size_t number) {
  int64_t share = (int64_t)t->bytes / SP_PIECES_PER_COPY / BYTES_PER_STEP * BYTES_PER_STEP;
  int64_t length = sp_min(sp_max(share, SP_LEAST_PIECE_BYTES), SP_PINNED_BUFFER_BYTES);
  int64_t offset = (int64_t)number * length;
  return (piece){buffers + number % 2 * SP_PINNED_BUFFER_BYTES, (size_t)offset,
                 (size_t)sp_min(sp_max((int64_t)t->bytes - offset, 0), length)};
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

// Returns whether any integer did not fit.
static bool narrow_on_threads(int32_t *to, const uint64_t *from, int64_t count) {
  uint64_t excess = 0;
#pragma omp parallel for simd num_threads(sp_threads_for(count)) reduction(| : excess)
  for (int64_t k = 0; k < count; k++) {
    to[k] = (int32_t)from[k];
    excess |= from[k] - (uint64_t)INT32_MIN;
  }
  return excess > UINT32_MAX;
}

static sp_status upload(const transfer *t) {
  piece p;
  for (size_t number = 0; (p = piece_of(t, number)).bytes > 0; number++) {
    if (t->overflowed)
      *t->overflowed =
          narrow_on_threads((int32_t *)p.buffer, (const uint64_t *)(t->from + 2 * p.offset),
                            (int64_t)(p.bytes / sizeof(int32_t)));
    else
      copy_on_threads(p.buffer, t->from + p.offset, p.bytes);
    SP_TRY(sp_device_wait());
    if (t->overflowed && *t->overflowed) return SP_OK;
    SP_TRY(sp_device_start_copy(t->to + p.offset, SP_DEVICE, p.buffer, p.bytes));
  }
  return sp_device_wait();
}

static sp_status start_download(const transfer *t, piece p) {
  return p.bytes ? sp_device_start_copy(p.buffer, SP_HOST, t->from + p.offset, p.bytes) : SP_OK;
}

static sp_status download(const transfer *t) {
  piece p;
  SP_TRY(start_download(t, piece_of(t, 0)));
  for (size_t number = 0; (p = piece_of(t, number)).bytes > 0; number++) {
    SP_TRY(sp_device_wait());
    SP_TRY(start_download(t, piece_of(t, number + 1)));
    copy_on_threads(t->to + p.offset, p.buffer, p.bytes);
  }
  return SP_OK;
}

static sp_status through_buffers(sp_status (*move)(const transfer *), const transfer *t) {
  sp_lock(&taken);
  sp_status status =
      buffers ? SP_OK : sp_device_pin((void **)&buffers, 2 * (size_t)SP_PINNED_BUFFER_BYTES);
  if (status == SP_OK) status = move(t);
  sp_unlock(&taken);
  return status;
}

sp_status sp_device_copy(void *to, sp_memory_space destination, const void *from, size_t bytes) {
  if (bytes >= SP_FEWEST_BYTES_THROUGH_BUFFERS)
    return through_buffers(destination == SP_HOST ? download : upload,
                           &(transfer){to, from, .bytes = bytes});
  SP_TRY(sp_device_start_copy(to, destination, from, bytes));
  // The host's memory may be the caller's and pinned, and is then still in use.
  return sp_device_wait();
}

sp_status sp_device_upload_narrowed(int32_t *to, bool *overflowed, const int64_t *from,
                                    int64_t count) {
  *overflowed = false;
  return through_buffers(
      upload, &(transfer){(char *)to, (const char *)from, (size_t)count * sizeof *to, overflowed});
}
