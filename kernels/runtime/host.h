// What the host has: threads, memory, libraries and a clock.
#ifndef SPRIG_KERNELS_RUNTIME_HOST_H
#define SPRIG_KERNELS_RUNTIME_HOST_H

#include "kernels/runtime/portable.h"

SP_BEGIN_C

// Zero restores OpenMP's default. The program's own OpenMP settings are left alone.
void sp_set_threads(int threads);
bool sp_threads_are_limited(void);

// While other processes share the CPU, sp_threads_for asks more work for each thread.
void sp_set_contended(bool contended);
// While a thread starts the GPU, sp_threads_for leaves it a core.
void sp_set_gpu_starting(bool starting);
bool sp_gpu_is_starting(void);
int sp_max_threads(void);
// The threads worth waking for `work` simple steps.
int sp_threads_for(int64_t work);

// Where part `part` begins when `count` things are cut into `parts` even parts.
static inline int64_t sp_part_start(int64_t count, int64_t part, int64_t parts) {
  return count / parts * part + count % parts * part / parts;
}

// Physical memory, or the container's limit if that is lower.
size_t sp_host_memory(void);

// An optional library that was wanted and could not be opened, or NULL. The name must stay valid
// for ever.
void sp_note_missing_library(const char *file);
const char *sp_missing_library(void);

// Monotonic.
double sp_seconds(void);

SP_END_C

#endif
