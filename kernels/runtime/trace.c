// Each thread's record of its latest operation, and the process's totals.
#include "kernels/runtime/trace.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "kernels/runtime/host.h"

enum { MOST_KERNELS = 16 };

static atomic_bool printing;
static atomic_uint_fast64_t operations[SP_MEMORY_SPACES], bytes_moved[SP_MEMORY_SPACES], fallbacks;
static atomic_uint_fast64_t kernel_loads;

static _Thread_local struct {
  double start;
  const char *kernels[MOST_KERNELS];
  int kernel_count;
  size_t bytes_moved[SP_MEMORY_SPACES];
} latest;

void sp_trace_enable(bool enabled) {
  printing = enabled;
}

bool sp_trace_enabled(void) {
  return printing;
}

void sp_trace_begin(void) {
  latest.start = sp_seconds();
  latest.kernel_count = 0;
  latest.bytes_moved[SP_HOST] = latest.bytes_moved[SP_DEVICE] = 0;
}

bool sp_trace_saw(const char *kernel) {
  for (int k = 0; k < latest.kernel_count; k++)
    if (strcmp(latest.kernels[k], kernel) == 0) return true;
  return false;
}

void sp_trace_kernel(const char *name) {
  if (latest.kernel_count < MOST_KERNELS && !sp_trace_saw(name))
    latest.kernels[latest.kernel_count++] = name;
}

void sp_trace_transfer(sp_memory_space destination, size_t bytes) {
  latest.bytes_moved[destination] += bytes;
  bytes_moved[destination] += bytes;
}

static void print_latest(const char *operation, sp_memory_space space, double seconds) {
  flockfile(stderr);
  (void)fprintf(stderr, "sprig: %s on %s [", operation, space == SP_HOST ? "cpu" : "cuda");
  for (int k = 0; k < latest.kernel_count; k++)
    (void)fprintf(stderr, "%s%s", k ? " " : "", latest.kernels[k]);
  (void)fprintf(stderr, "]: %zu bytes to the GPU, %zu from it, %.3f ms\n",
                latest.bytes_moved[SP_DEVICE], latest.bytes_moved[SP_HOST], 1e3 * seconds);
  funlockfile(stderr);
}

double sp_trace_end(const char *operation, sp_memory_space space) {
  double seconds = sp_seconds() - latest.start;
  operations[space]++;
  if (printing) print_latest(operation, space, seconds);
  return seconds;
}

void sp_trace_fallback(void) {
  fallbacks++;
}

void sp_trace_kernel_load(void) {
  kernel_loads++;
}

uint64_t sp_kernel_loads(void) {
  return kernel_loads;
}

uint64_t sp_fallbacks(void) {
  return fallbacks;
}

uint64_t sp_operations_on(sp_memory_space space) {
  return operations[space];
}

uint64_t sp_bytes_moved_to(sp_memory_space space) {
  return bytes_moved[space];
}

void sp_reset_totals(void) {
  for (int space = 0; space < SP_MEMORY_SPACES; space++) operations[space] = bytes_moved[space] = 0;
  fallbacks = 0;
}
