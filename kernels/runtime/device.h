// The GPU, its stream and its pool of memory. device.c and streams.c implement this with CUDA, and
// no_device.c for a build without it.
#ifndef SPRIG_KERNELS_RUNTIME_DEVICE_H
#define SPRIG_KERNELS_RUNTIME_DEVICE_H

#include "kernels/runtime/budget.h"
#include "kernels/runtime/error.h"

SP_BEGIN_C

typedef struct {
  char name[256];
  int capability_major, capability_minor;
  int multiprocessors;
  int driver_version, runtime_version;
  size_t memory_bytes;
  size_t shared_bytes_per_block, shared_bytes_per_multiprocessor;
} sp_device_facts;

// Fails, with the reason, when there is no GPU.
sp_status sp_device_count(int *count);
sp_status sp_device_describe(sp_device_facts *facts, int index);

// The library's GPU, which is the first until another is chosen. Choosing starts it, makes a new
// one the thread's current GPU, and fails if the library has already worked on another.
int sp_device_index(void);
sp_status sp_device_choose(int index);

// Does nothing the second time. It fails if the driver cannot load the library's kernels, and in a
// child that was forked after the parent used CUDA. The calls below need a started device.
sp_status sp_device_start(void);
bool sp_device_started(void);
// Waits for the stream and returns unused memory to the driver.
sp_status sp_device_trim_pool(void);

// Launches go to the thread's current GPU, which the program may have chosen for work of its own.
// The first call makes the library's GPU current, and the second restores the `previous` one.
sp_status sp_device_enter(int *previous);
sp_status sp_device_leave(int previous);

const sp_device_facts *sp_device(void);
struct CUstream_st *sp_device_stream(void);

// Turns a cudaError_t into a status, and records its cause.
sp_status sp_device_check(int error, const char *doing);

// Sets a function pointer to a call of the driver.
sp_status sp_device_find_call(void *pointer, const char *name);

// A kernel that was compiled with the library, or else one that was loaded since.
typedef struct {
  const void *built_in;
  void *loaded;
} sp_gpu_kernel;

// Loads the kernel of this name from machine code, for good. One thread at a time may call it.
sp_status sp_device_load(sp_gpu_kernel *kernel, const char *name, const void *code, size_t bytes);
sp_status sp_device_grant_shared_memory(sp_gpu_kernel kernel, size_t bytes);
sp_status sp_device_launch(sp_gpu_kernel kernel, int64_t blocks, int threads, size_t shared_bytes,
                           void **arguments);

// For memory.c, which charges the budget.
sp_status sp_device_allocate(void **memory, size_t bytes);
void sp_device_free(void *memory);
// What the pool has taken from the driver.
sp_status sp_device_reserved_bytes(size_t *bytes);
// Whether to take memory that would only make something faster. As much again must remain, both in
// the budget and on the GPU.
bool sp_device_can_spare(double bytes);

// Allocates host memory that the GPU can reach, and frees it, which waits for the GPU.
sp_status sp_device_pin(void **memory, size_t bytes);
void sp_device_unpin(void *memory);
// For transfer.c, which waits.
sp_status sp_device_start_copy(void *to, sp_memory_space destination, const void *from,
                               size_t bytes);
// Copies between the host and the GPU, and waits. On return the host's bytes are written, or free
// to reuse.
sp_status sp_device_copy(void *to, sp_memory_space destination, const void *from, size_t bytes);
// The same to the GPU, for integers of which only 32 bits cross. It gives up if one needs more.
sp_status sp_device_upload_narrowed(int32_t *to, bool *overflowed, const int64_t *from,
                                    int64_t count);
sp_status sp_device_copy_within(void *to, const void *from, size_t bytes);
sp_status sp_device_zero(void *memory, size_t bytes);
sp_status sp_device_wait(void);
// How often the host has waited.
uint64_t sp_device_waits(void);
// Says, without waiting, whether a stream has finished its work.
sp_status sp_device_poll(bool *finished, struct CUstream_st *polled);

// Makes later work on the second stream wait for what is on the first so far.
sp_status sp_device_order(struct CUstream_st *first, struct CUstream_st *second);
// A stream for transfers, whose kernels go ahead of the library's. Freeing ignores NULL.
sp_status sp_device_new_side_stream(struct CUstream_st **side);
void sp_device_free_side_stream(struct CUstream_st *side);

SP_END_C

#endif
