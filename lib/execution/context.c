#include "lib/execution/context.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/runtime/block_cache.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/trace.h"
#include "lib/execution/early_upload.h"
#include "lib/execution/gpu_start.h"
#include "lib/execution/tuning.h"
#include "lib/objects/container.h"

static pthread_mutex_t state_lock = PTHREAD_MUTEX_INITIALIZER;
static bool initialised;    // By GrB_init. Other calls start the library without it.
static bool backend_chosen; // By a call, which overrules the environment.
static atomic_bool started, blocking;
static atomic_int chosen = SPRIG_BACKEND_AUTO;

static sp_status use_backend(sprig_backend backend) {
  if (backend == SPRIG_BACKEND_CUDA) SP_TRY(sp_device_start());
  chosen = (int)backend;
  return SP_OK;
}

// The caller holds `state_lock`.
static sp_status find_backend(sprig_backend *backend) {
  static const char *const names[] = {"auto", "cpu", "cuda"};
  *backend = (sprig_backend)chosen;
  if (started || backend_chosen) return SP_OK;
  const char *name = getenv("SPRIG_BACKEND");
  if (!name || !*name) name = names[SPRIG_BACKEND_AUTO];
  for (*backend = SPRIG_BACKEND_AUTO; *backend <= SPRIG_BACKEND_CUDA; ++*backend)
    if (strcmp(name, names[*backend]) == 0) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "SPRIG_BACKEND is \"%s\", but must be auto, cpu or cuda", name);
}

// The caller holds `state_lock`.
static sp_status start(void) {
  if (started) return SP_OK;
  const char *trace = getenv("SPRIG_TRACE");
  sp_trace_enable(trace && *trace && strcmp(trace, "0") != 0);
  sprig_backend backend;
  SP_TRY(find_backend(&backend));
  SP_TRY(use_backend(backend));
  started = true;
  return SP_OK;
}

static sp_status unlock(sp_status status) {
  sp_unlock(&state_lock);
  return status;
}

GrB_Info GrB_init(GrB_Mode mode) {
  if (mode != GrB_NONBLOCKING && mode != GrB_BLOCKING)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a mode", (int)mode);
  sp_lock(&state_lock);
  if (initialised) return unlock(SP_FAIL(GrB_INVALID_VALUE, "GrB_init was called already"));
  sp_status status = start();
  initialised = status == SP_OK;
  blocking = initialised && mode == GrB_BLOCKING;
  return unlock(status);
}

GrB_Info GrB_finalize(void) {
  sp_close_early_upload(false);
  sp_lock(&state_lock);
  initialised = false;
  started = blocking = false;
  sp_set_default_orientation(GrB_ROWMAJOR);
  sp_block_cache_clear(SP_HOST);
  return unlock(sp_device_started() ? sp_return_device_memory() : SP_OK);
}

GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion) {
  SP_REQUIRE(version);
  SP_REQUIRE(subversion);
  *version = GRB_VERSION;
  *subversion = GRB_SUBVERSION;
  return GrB_SUCCESS;
}

sprig_status sprig_set_backend(sprig_backend backend) {
  if ((unsigned)backend > SPRIG_BACKEND_CUDA)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a back end", (int)backend);
  sp_lock(&state_lock);
  sp_status status = use_backend(backend);
  if (status == SP_OK) backend_chosen = true;
  return unlock(status);
}

void sp_ask_for_backend(sprig_backend backend) {
  sp_lock(&state_lock);
  chosen = (int)backend;
  backend_chosen = true;
  sp_unlock(&state_lock);
}

sprig_status sprig_get_backend(sprig_backend *backend) {
  SP_REQUIRE(backend);
  sprig_backend found;
  sp_lock(&state_lock);
  SP_TRY(unlock(find_backend(&found)));
  *backend = found;
  return SP_OK;
}

sp_status sp_start_library(void) {
  if (started) return SP_OK;
  sp_lock(&state_lock);
  return unlock(start());
}

bool sp_is_worth_launching(sp_demand demand) {
  return !demand.host_only && demand.work >= SP_STEPS_WORTH_LAUNCHING;
}

// An operation runs where it is quicker. But if an operand must be copied there, it first stays
// where that is, until this thread's recent operations would have gained what the copy costs.
static sp_memory_space choose_by_demand(sp_demand demand) {
  static _Thread_local int64_t gains[SP_MEMORY_SPACES];
  int64_t gain = sp_min(demand.work, SP_MOST_REMEMBERED_STEPS * 2) - SP_STEPS_WORTH_LAUNCHING;
  gains[SP_DEVICE] = sp_min(sp_max(gains[SP_DEVICE] + gain, 0), SP_MOST_REMEMBERED_STEPS);
  gains[SP_HOST] = sp_max(gains[SP_HOST] - gain, 0);

  bool is_large = sp_is_worth_launching(demand);
  // A forked child has operands whose home is a GPU that it cannot use.
  if (!(is_large ? sp_gpu_is_ready_for(demand.work, demand.home_entries) : sp_device_started()))
    return SP_HOST;
  if (is_large) {
    int64_t copy = demand.home == SP_HOST ? SP_STEPS_PER_COPIED_ENTRY * demand.home_entries : 0;
    if (gains[SP_DEVICE] < sp_min(copy, SP_MOST_REMEMBERED_STEPS)) return SP_HOST;
    gains[SP_HOST] = 0;
    return SP_DEVICE;
  }
  if (demand.is_anchored || demand.home_entries == 0) return demand.home;
  return gains[SP_HOST] >= SP_STEPS_PER_COPIED_ENTRY * demand.home_entries ? SP_HOST : demand.home;
}

sp_status sp_choose_memory_space(sp_memory_space *space, sp_demand demand) {
  SP_TRY(sp_start_library());
  int backend = demand.host_only ? SPRIG_BACKEND_CPU : chosen;
  if (backend == SPRIG_BACKEND_AUTO)
    *space = choose_by_demand(demand);
  else
    *space = backend == SPRIG_BACKEND_CUDA ? SP_DEVICE : SP_HOST;
  return SP_OK;
}

bool sp_chooses_by_work(void) {
  return !started || chosen == SPRIG_BACKEND_AUTO;
}

bool sp_is_blocking(void) {
  return blocking;
}

sp_status sp_wait_for_device(void) {
  return sp_device_started() ? sp_device_wait() : SP_OK;
}
