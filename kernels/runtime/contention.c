#include "kernels/runtime/contention.h"

#include <stdlib.h>

#include "kernels/runtime/host.h"
#include "kernels/runtime/tuning.h"

static _Thread_local double next_look;

void sp_note_region_seconds(double seconds) {
  bool is_contended = 1e6 * seconds > SP_CONTENDED_REGION_MICROSECONDS;
  sp_set_contended(is_contended);
  int ms = is_contended ? SP_MS_BETWEEN_CONTENDED_LOOKS : SP_MS_BETWEEN_LOOKS;
  next_look = sp_seconds() + 1e-3 * ms;
}

static double time_empty_region(int threads) {
  double start = sp_seconds();
  int arrived = 0;
  (void)threads; // Only OpenMP reads it.
#pragma omp parallel num_threads(threads) reduction(+ : arrived)
  arrived++;
  return arrived > 1 ? sp_seconds() - start : 0;
}

void sp_look_for_contention(int64_t work) {
  if (work < SP_WORK_PER_THREAD || sp_threads_are_limited() || sp_seconds() < next_look) return;
  if (sp_gpu_is_starting()) return; // That holds up the first touch of any page.
  int threads = getenv("OMP_WAIT_POLICY") || getenv("GOMP_SPINCOUNT") ? 1 : sp_max_threads();
  // The first region may have to start the workers, or wake them. That alone is no contention.
  (void)time_empty_region(threads);
  sp_note_region_seconds(time_empty_region(threads));
}
