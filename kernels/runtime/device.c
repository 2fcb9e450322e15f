// Starts the GPU and checks that it can run the kernels, and wraps the CUDA runtime's calls for
// memory and waiting.
#include "kernels/runtime/device.h"

#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "kernels/runtime/host.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/probe.h"

enum { OLDEST_CAPABILITY = 75 };

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool started, used;
static atomic_bool driver_opened, driver_inherited;
static atomic_int chosen;
static atomic_uint_fast64_t waits;
static sp_device_facts running;
static cudaStream_t stream;
static cudaMemPool_t pool;

// Freeing cannot return a status, so the next wait reports its failure.
static atomic_int failed_free;

sp_status sp_device_check(int error, const char *doing) {
  if (error == cudaSuccess) return SP_OK;
  (void)cudaGetLastError(); // Or a later launch would be blamed.
  return SP_FAIL(error == cudaErrorMemoryAllocation ? SP_OUT_OF_MEMORY : SP_DEVICE_FAILED,
                 "CUDA failed %s: %s", doing, cudaGetErrorString((cudaError_t)error));
}

// CUDA does not survive a fork: no call works in a child whose parent had made one.
static void give_up_device_in_child(void) {
  driver_inherited = driver_opened;
  started = false;
}

__attribute__((constructor)) static void watch_for_forks(void) {
  pthread_atfork(NULL, NULL, give_up_device_in_child);
}

static sp_status check_not_forked(void) {
  if (!driver_inherited) return SP_OK;
  return SP_FAIL(SP_DEVICE_FAILED, "no GPU: this process was forked after its parent used CUDA, so "
                                   "it can reach neither the GPU nor data that is only there");
}

sp_status sp_device_count(int *count) {
  SP_TRY(check_not_forked());
  int found = 0, driver = 0;
  cudaError_t error = cudaGetDeviceCount(&found);
  if (error == cudaSuccess && found > 0) {
    driver_opened = true;
    *count = found;
    return SP_OK;
  }
  (void)cudaGetLastError();
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    return SP_FAIL(SP_DEVICE_FAILED, "no GPU: no NVIDIA driver is installed");
  if (error == cudaErrorInsufficientDriver)
    return SP_FAIL(SP_DEVICE_FAILED, "no GPU: the driver is for CUDA %d.%d, and Sprig needs %d",
                   driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
  return SP_FAIL(SP_DEVICE_FAILED, "no GPU: %s",
                 cudaGetErrorString(error == cudaSuccess ? cudaErrorNoDevice : error));
}

sp_status sp_device_describe(sp_device_facts *facts, int index) {
  int count;
  SP_TRY(sp_device_count(&count));
  if (index < 0 || index >= count)
    return SP_FAIL(SP_INVALID_VALUE, "there is no GPU %d among the %d here", index, count);

  struct cudaDeviceProp properties;
  SP_TRY(sp_device_check(cudaGetDeviceProperties(&properties, index), "to describe the GPU"));
  *facts = (sp_device_facts){
      .capability_major = properties.major,
      .capability_minor = properties.minor,
      .multiprocessors = properties.multiProcessorCount,
      .runtime_version = CUDART_VERSION,
      .memory_bytes = properties.totalGlobalMem,
      .shared_bytes_per_block = properties.sharedMemPerBlockOptin,
      .shared_bytes_per_multiprocessor = properties.sharedMemPerMultiprocessor,
  };
  memcpy(facts->name, properties.name, sizeof facts->name - 1);
  return sp_device_check(cudaDriverGetVersion(&facts->driver_version), "to describe the driver");
}

sp_status sp_device_find_call(void *pointer, const char *name) {
  void *address = NULL;
#if CUDART_VERSION >= 12050
  cudaError_t error =
      cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault, NULL);
#else
  cudaError_t error = cudaGetDriverEntryPoint(name, &address, cudaEnableDefault, NULL);
#endif
  SP_TRY(sp_device_check(error, "to reach the driver"));
  memcpy(pointer, &address, sizeof address);
  return address ? SP_OK : SP_FAIL(SP_DEVICE_FAILED, "the driver has no %s", name);
}

// The runtime cannot tell a thread that has chosen GPU 0 from one that has chosen none. The driver
// can.
static sp_status ask_if_thread_has_context(bool *has_context) {
  int (*get_current)(void **context);
  void *context = NULL;
  SP_TRY(sp_device_find_call(&get_current, "cuCtxGetCurrent"));
  *has_context = get_current(&context) == 0 && context;
  return SP_OK;
}

// Comes before any use of the device. Almost any CUDA call from a thread with no current GPU makes
// a context on GPU 0, which takes hundreds of megabytes there. So such a thread gets the library's.
static sp_status prepare_thread(void) {
  static _Thread_local bool prepared;
  SP_TRY(check_not_forked());
  if (prepared) return SP_OK;
  bool has_context;
  SP_TRY(ask_if_thread_has_context(&has_context));
  if (!has_context) SP_TRY(sp_device_check(cudaSetDevice(chosen), "to choose the GPU"));
  prepared = true;
  return SP_OK;
}

sp_status sp_device_enter(int *previous) {
  SP_TRY(prepare_thread());
  SP_TRY(sp_device_check(cudaGetDevice(previous), "to name the current GPU"));
  return *previous == chosen ? SP_OK : sp_device_check(cudaSetDevice(chosen), "to choose the GPU");
}

sp_status sp_device_leave(int previous) {
  if (previous == chosen) return SP_OK;
  return sp_device_check(cudaSetDevice(previous), "to restore the current GPU");
}

// A GPU that the build has no machine code for needs PTX, which only a driver as new as the toolkit
// can compile.
static sp_status check_kernels_load(void) {
  struct cudaFuncAttributes unused;
  cudaError_t error = cudaFuncGetAttributes(&unused, sp_probe_kernel());
  sp_status status = sp_device_check(error, "to start");
  if (status != SP_DEVICE_FAILED) return status;
  return SP_FAIL(status,
                 "no GPU: the driver, for CUDA %d.%d, cannot load Sprig's kernels on %s (%s); "
                 "use a driver for CUDA %d.%d or later, or build with --define=cuda_archs=sm_%d%d",
                 running.driver_version / 1000, running.driver_version % 1000 / 10, running.name,
                 cudaGetErrorString(error), CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10,
                 running.capability_major, running.capability_minor);
}

static sp_status make_stream(void) {
  int previous;
  SP_TRY(sp_device_enter(&previous));
  sp_status status = check_kernels_load();
  if (status == SP_OK)
    status = sp_device_check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "to start");
  SP_TRY(sp_device_leave(previous));
  return status;
}

static sp_status start(void) {
  SP_TRY(sp_device_describe(&running, chosen));
  if (10 * running.capability_major + running.capability_minor < OLDEST_CAPABILITY)
    return SP_FAIL(SP_DEVICE_FAILED, "%s has compute capability %d.%d, and Sprig needs 7.5",
                   running.name, running.capability_major, running.capability_minor);
  if (!stream) SP_TRY(make_stream());

  // A pool of our own, which keeps what is freed, leaves the program's default pool as it was.
  struct cudaMemPoolProps properties = {
      .allocType = cudaMemAllocationTypePinned,
      .location = {.type = cudaMemLocationTypeDevice, .id = chosen}};
  uint64_t keep_all = UINT64_MAX;
  if (!pool) SP_TRY(sp_device_check(cudaMemPoolCreate(&pool, &properties), "to make a pool"));
  return sp_device_check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all),
                         "to set up its pool");
}

sp_status sp_device_start(void) {
  if (started) return SP_OK;
  sp_lock(&starting);
  sp_set_gpu_starting(true);
  sp_status status = started ? SP_OK : start();
  sp_set_gpu_starting(false);
  started = status == SP_OK;
  sp_unlock(&starting);
  return status;
}

// The caller holds `starting`.
static sp_status move_to(int index) {
  sp_device_facts facts;
  SP_TRY(sp_device_describe(&facts, index));
  if (used && index != chosen)
    return SP_FAIL(SP_INVALID_VALUE, "GPU %d cannot be chosen, since Sprig has worked on GPU %d",
                   index, chosen);
  if (index != chosen) {
    started = false;
    if (stream) SP_TRY(sp_device_check(cudaStreamDestroy(stream), "to leave a GPU"));
    stream = NULL;
    if (pool) SP_TRY(sp_device_check(cudaMemPoolDestroy(pool), "to leave a GPU"));
    pool = NULL;
    chosen = index;
    // Otherwise each operation would return to the first GPU, and so start that one as well.
    SP_TRY(sp_device_check(cudaSetDevice(index), "to choose the GPU"));
  }
  if (!started) SP_TRY(start());
  started = true;
  return SP_OK;
}

sp_status sp_device_choose(int index) {
  sp_lock(&starting);
  sp_status status = move_to(index);
  sp_unlock(&starting);
  return status;
}

int sp_device_index(void) {
  return chosen;
}

bool sp_device_started(void) {
  return started;
}

sp_status sp_device_trim_pool(void) {
  SP_TRY(sp_device_wait());
  return sp_device_check(cudaMemPoolTrimTo(pool, 0), "to return memory");
}

const sp_device_facts *sp_device(void) {
  return &running;
}

struct CUstream_st *sp_device_stream(void) {
  return stream;
}

sp_status sp_device_allocate(void **memory, size_t bytes) {
  SP_TRY(prepare_thread());
  used = true;
  // Buffers are told apart by address, so even an empty one needs its own.
  return sp_device_check(cudaMallocFromPoolAsync(memory, bytes ? bytes : 1, pool, stream),
                         "to allocate");
}

void sp_device_free(void *memory) {
  if (prepare_thread() != SP_OK) return; // The memory is the parent's, or the GPU is lost.
  cudaError_t error = cudaFreeAsync(memory, stream);
  if (error != cudaSuccess) failed_free = (int)error;
}

sp_status sp_device_reserved_bytes(size_t *bytes) {
  SP_TRY(prepare_thread());
  return sp_device_check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, bytes),
                         "to describe its pool");
}

bool sp_device_can_spare(double bytes) {
  size_t reserved, untaken, total;
  if (2 * bytes >= (double)sp_budget_left(SP_DEVICE) || sp_device_reserved_bytes(&reserved))
    return false;
  // Asking the driver is slow, and needless if the pool has enough already.
  double pooled = (double)reserved - (double)sp_bytes_held(SP_DEVICE);
  if (bytes <= pooled) return true;
  if (sp_device_check(cudaMemGetInfo(&untaken, &total), "to report free memory")) return false;
  return 2 * bytes < pooled + (double)untaken;
}

sp_status sp_device_pin(void **memory, size_t bytes) {
  int previous;
  void *made = NULL;
  SP_TRY(sp_device_enter(&previous));
  cudaError_t error = cudaHostAlloc(&made, bytes, cudaHostAllocMapped);
  if (error == cudaSuccess) *memory = made;
  SP_TRY(sp_device_leave(previous));
  return sp_device_check(error, "to map the host's memory");
}

void sp_device_unpin(void *memory) {
  // It fails only if the GPU is lost, and the memory with it.
  if (memory && prepare_thread() == SP_OK && cudaFreeHost(memory) != cudaSuccess)
    (void)cudaGetLastError();
}

sp_status sp_device_start_copy(void *to, sp_memory_space destination, const void *from,
                               size_t bytes) {
  SP_TRY(prepare_thread());
  enum cudaMemcpyKind kind =
      destination == SP_HOST ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
  return sp_device_check(cudaMemcpyAsync(to, from, bytes, kind, stream), "in a copy");
}

sp_status sp_device_copy_within(void *to, const void *from, size_t bytes) {
  SP_TRY(prepare_thread());
  return sp_device_check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "in a copy");
}

sp_status sp_device_zero(void *memory, size_t bytes) {
  SP_TRY(prepare_thread());
  return sp_device_check(cudaMemsetAsync(memory, 0, bytes, stream), "to clear memory");
}

uint64_t sp_device_waits(void) {
  return waits;
}

sp_status sp_device_wait(void) {
  SP_TRY(prepare_thread());
  waits++;
  SP_TRY(sp_device_check(cudaStreamSynchronize(stream), "in a kernel"));
  return sp_device_check(atomic_exchange(&failed_free, 0), "to free memory");
}
