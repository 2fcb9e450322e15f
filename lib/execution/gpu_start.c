#include "lib/execution/gpu_start.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernels/runtime/device.h"
#include "lib/execution/early_upload.h"
#include "lib/execution/tuning.h"

static atomic_bool refused;
static atomic_int_fast64_t missed_nanoseconds;

static pthread_once_t begun = PTHREAD_ONCE_INIT;
static pthread_t starter;
static pid_t starters_process;
static atomic_int_fast64_t begun_at; // In nanoseconds, or zero.

static int64_t nanoseconds(double seconds) {
  return (int64_t)(seconds * 1e9);
}

static void start(void) {
  refused = sp_device_start() != SP_OK;
  sp_set_gpu_starting(false);
}

static void *start_and_upload(void *nothing) {
  start();
  sp_close_early_upload(!refused);
  return nothing;
}

// CUDA must not be unloaded under a thread that is starting it. A forked child has no such thread.
static void await_starter(void) {
  if (starters_process == getpid()) pthread_join(starter, NULL);
}

static void begin_start(void) {
  if (atexit(await_starter) != 0) return;
  // The program's signal handlers should not run on a thread that it does not know of.
  sigset_t all, programs;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &programs);
  sp_set_gpu_starting(true); // Already, for the operation that goes on beside it.
  sp_open_early_upload();
  if (pthread_create(&starter, NULL, start_and_upload, NULL) == 0) {
    starters_process = getpid();
    begun_at = nanoseconds(sp_seconds());
  } else {
    sp_set_gpu_starting(false);
    sp_close_early_upload(false);
  }
  pthread_sigmask(SIG_SETMASK, &programs, NULL);
}

static int64_t time_left_to_start(void) {
  int64_t passed = begun_at ? nanoseconds(sp_seconds()) - begun_at : 0;
  return sp_max(SP_GPU_START_STEPS - passed, SP_GPU_START_STEPS / 4);
}

bool sp_gpu_is_ready_for(int64_t work, int64_t entries) {
  if (sp_device_started()) return true;
  if (refused) return false;
  int64_t on_cpu = work / sp_min(sp_max_threads(), SP_MOST_THREAD_GAIN);
  if (on_cpu >= time_left_to_start() / (begun_at ? SP_SLOWDOWN_BESIDE_A_START : 1) ||
      entries >= SP_ENTRIES_WORTH_A_START)
    start();
  else if (entries >= SP_ENTRIES_WORTH_A_START / 4 || missed_nanoseconds >= SP_GPU_START_STEPS / 4)
    pthread_once(&begun, begin_start);
  return sp_device_started();
}

void sp_note_time_without_gpu(double seconds) {
  missed_nanoseconds += nanoseconds(seconds);
}
