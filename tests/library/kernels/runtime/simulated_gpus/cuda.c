#include "tests/library/kernels/runtime/simulated_gpus/cuda.h"

simulated_machine machine;
_Thread_local int current_gpu = -1;

#ifdef SPRIG_HAVE_CUDA
#include <cuda_runtime_api.h>
#include <sched.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)

// The name is expanded first, since the header maps some calls to versioned ones.
#define PASTE_WRAP(name) __wrap_##name
#define WRAP(name) cudaError_t PASTE_WRAP(name)

WRAP(cudaSetDevice)(int gpu) {
  current_gpu = gpu;
  machine.has_context[gpu] = true;
  return cudaSuccess;
}

WRAP(cudaGetDevice)(int *gpu) {
  *gpu = current_gpu < 0 ? 0 : current_gpu;
  return cudaSuccess;
}

// As in CUDA, a call that needs a context takes GPU 0's if the thread has none.
static cudaError_t need_context(void) {
  return current_gpu < 0 ? __wrap_cudaSetDevice(0) : cudaSuccess;
}

static int get_current_context(void **context) {
  *context = current_gpu < 0 ? NULL : &machine.has_context[current_gpu];
  return 0;
}

// The two calls that find a driver's function begin with the same parameters.
#if CUDART_VERSION >= 12050
WRAP(cudaGetDriverEntryPointByVersion)
#else
WRAP(cudaGetDriverEntryPoint)
#endif
(const char *name, void **address) {
  int (*function)(void **) = get_current_context;
  memcpy(address, &function, sizeof function);
  return strcmp(name, "cuCtxGetCurrent") == 0 ? cudaSuccess : cudaErrorInvalidValue;
}

WRAP(cudaGetDeviceCount)(int *count) {
  while (machine.is_stalled) sched_yield();
  *count = SIMULATED_GPUS;
  return cudaSuccess;
}

WRAP(cudaDriverGetVersion)(int *version) {
  *version = 12080;
  return cudaSuccess;
}

WRAP(cudaGetDeviceProperties)(struct cudaDeviceProp *properties, int gpu) {
  *properties = (struct cudaDeviceProp){.name = "Simulated", .major = 12};
  return cudaSuccess;
}

WRAP(cudaFuncGetAttributes)(struct cudaFuncAttributes *attributes, const void *kernel) {
  return machine.refuses_kernels ? cudaErrorUnsupportedPtxVersion : need_context();
}

// These leave their arguments unread.
// clang-format off
WRAP(cudaStreamCreateWithFlags)(void) { return need_context(); }
WRAP(cudaStreamSynchronize)(void) { return need_context(); }
WRAP(cudaMemPoolCreate)(void) { return need_context(); }
WRAP(cudaMemPoolSetAttribute)(void) { return need_context(); }
WRAP(cudaMemcpyAsync)(void) { return need_context(); }
WRAP(cudaFreeAsync)(void) { return need_context(); }
// clang-format on

// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)
#endif
