// Counts the host's threads, and finds its memory limit from the system and its control groups.
#include "kernels/runtime/host.h"

#include <limits.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "kernels/runtime/tuning.h"

static atomic_int thread_limit;
static atomic_bool gpu_is_starting;
static _Thread_local bool uses_openmp; // Every parallel region asks sp_max_threads for its size.
static size_t memory_bytes;
static const char *_Atomic missing_library;

void sp_set_threads(int threads) {
  thread_limit = threads;
}

bool sp_threads_are_limited(void) {
  return thread_limit > 0;
}

// libgomp keeps a pool of workers for each thread that starts parallel regions. A forked child
// would wait for ever on workers that it does not have. So they are ended before a fork, and parent
// and child each make new ones at their next region.
static void end_openmp_workers(void) {
  if (uses_openmp) (void)omp_pause_resource_all(omp_pause_soft);
}

__attribute__((constructor)) static void watch_for_forks(void) {
  pthread_atfork(end_openmp_workers, NULL, NULL);
}

int sp_max_threads(void) {
  uses_openmp = true;
  int limit = thread_limit;
  return limit > 0 ? limit : omp_get_max_threads();
}

// Each thread that starts parallel regions has workers of its own.
static _Thread_local bool is_contended;

void sp_set_contended(bool contended) {
  is_contended = contended;
}

void sp_set_gpu_starting(bool starting) {
  gpu_is_starting = starting;
}

bool sp_gpu_is_starting(void) {
  return gpu_is_starting;
}

int sp_threads_for(int64_t work) {
  bool is_wary = is_contended && !sp_threads_are_limited();
  int64_t per_thread = is_wary ? SP_WORK_PER_CONTENDED_THREAD : SP_WORK_PER_THREAD;
  return (int)sp_min(sp_max(sp_max_threads() - gpu_is_starting, 1), 1 + work / per_thread);
}

static void lower_memory_to_limit_in(const char *path) {
  FILE *file = fopen(path, "r");
  if (!file) return;
  char text[32];
  size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
  (void)fclose(file);
  if (limit > 0 && limit < memory_bytes) memory_bytes = limit;
}

// A limit may be set on the process's control group, as Slurm does, or on any group above it.
static void lower_memory_to_limits_over(char *group, const char *root, const char *file) {
  for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
    char path[PATH_MAX];
    *end = '\0';
    if (snprintf(path, sizeof path, "%s%s/%s", root, group, file) < PATH_MAX)
      lower_memory_to_limit_in(path);
  }
}

// Each line is ID:CONTROLLERS:GROUP, with no controllers in version 2.
static void lower_memory_to_group_limits(void) {
  FILE *groups = fopen("/proc/self/cgroup", "r");
  if (!groups) return;
  for (char line[PATH_MAX], *found; fgets(line, sizeof line, groups);) {
    line[strcspn(line, "\n")] = '\0'; // NOLINT(clang-analyzer-security.ArrayBound): fgets ends it.
    if (strncmp(line, "0::", strlen("0::")) == 0)
      lower_memory_to_limits_over(line + strlen("0::"), "/sys/fs/cgroup", "memory.max");
    found = strstr(line, ":memory:");
    if (found)
      lower_memory_to_limits_over(found + strlen(":memory:"), "/sys/fs/cgroup/memory",
                                  "memory.limit_in_bytes");
  }
  (void)fclose(groups);
}

static void measure_memory(void) {
  long pages = sysconf(_SC_PHYS_PAGES), page_bytes = sysconf(_SC_PAGESIZE);
  memory_bytes = pages > 0 && page_bytes > 0 ? (size_t)pages * (size_t)page_bytes : PTRDIFF_MAX;
  lower_memory_to_group_limits();
}

size_t sp_host_memory(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, measure_memory);
  return memory_bytes;
}

void sp_note_missing_library(const char *file) {
  missing_library = file;
}

const char *sp_missing_library(void) {
  return missing_library;
}

double sp_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
