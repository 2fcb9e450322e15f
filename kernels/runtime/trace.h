// What operations did: the kernels they chose, where they ran, and the bytes they moved.
#ifndef SPRIG_KERNELS_RUNTIME_TRACE_H
#define SPRIG_KERNELS_RUNTIME_TRACE_H

#include "kernels/runtime/memory.h"

SP_BEGIN_C

// While enabled, each operation prints a line on standard error as it ends.
void sp_trace_enable(bool enabled);
bool sp_trace_enabled(void);

void sp_trace_begin(void);
// `name` must outlive the thread, as a literal does.
void sp_trace_kernel(const char *name);
void sp_trace_transfer(sp_memory_space destination, size_t bytes);
// Counts the operation, and returns its seconds.
double sp_trace_end(const char *operation, sp_memory_space space);
// Counts an operation that the CPU has done because the GPU had no room for it.
void sp_trace_fallback(void);
// Counts a kernel that was compiled or read from the cache.
void sp_trace_kernel_load(void);

// Whether the calling thread's latest operation chose this kernel.
bool sp_trace_saw(const char *kernel);

uint64_t sp_operations_on(sp_memory_space space);
uint64_t sp_bytes_moved_to(sp_memory_space space);
uint64_t sp_fallbacks(void);
void sp_reset_totals(void);
// This one is never reset.
uint64_t sp_kernel_loads(void);

SP_END_C

#endif
