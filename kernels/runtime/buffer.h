// A reference-counted array that lives on the host, the GPU or both. It is never written while it
// is shared, and a writer drops the other copy, so the two cannot disagree. While the host has a
// copy, the GPU's is a cache: it may be dropped except between sp_buffer_bring and
// sp_buffer_put_back.
#ifndef SPRIG_KERNELS_RUNTIME_BUFFER_H
#define SPRIG_KERNELS_RUNTIME_BUFFER_H

#include "kernels/runtime/memory.h"

SP_BEGIN_C

typedef struct sp_buffer sp_buffer;

sp_status sp_buffer_new(sp_buffer **buffer, sp_memory_space space, size_t bytes);
// Takes over memory from sp_allocate, or the host's from sp_malloc, unless it fails.
sp_status sp_buffer_adopt(sp_buffer **buffer, sp_memory_space space, void *memory, size_t bytes);
// A buffer of the caller's memory, which is never freed or claimed. Unless it is `constant` the
// caller may write it between operations, so no copy is kept in the other memory space.
sp_status sp_buffer_wrap(sp_buffer **buffer, sp_memory_space space, void *memory, size_t bytes,
                         bool constant);
// Both ignore NULL.
sp_buffer *sp_buffer_retain(sp_buffer *buffer);
void sp_buffer_release(sp_buffer *buffer);

// The array's address in a memory space, or NULL if it is not there.
void *sp_buffer_address(const sp_buffer *buffer, sp_memory_space space);
// The memory space of the caller's memory, or SP_MEMORY_SPACES if the buffer is the library's own.
sp_memory_space sp_buffer_lender(const sp_buffer *buffer);
// Whether both have their arrays in a memory space, and those share a byte.
bool sp_buffers_overlap(const sp_buffer *first, const sp_buffer *second, sp_memory_space space);
// Starts a use of the array in a memory space, copying it there if need be. *brought is this
// buffer, or a temporary copy if the caller may write the original. Threads may call this at once.
sp_status sp_buffer_bring(sp_buffer **brought, sp_buffer *buffer, sp_memory_space space);
// Ends such a use.
void sp_buffer_put_back(sp_buffer *brought, sp_memory_space space);
// Moves the array from the GPU to the host, unless it is in use or the host has no room. Ignores
// NULL.
sp_status sp_buffer_spill(sp_buffer *buffer);
// A number that a kernel has derived from the array. It is zero until one is kept, and after a
// claim.
int64_t sp_buffer_memo(const sp_buffer *buffer);
void sp_buffer_keep_memo(sp_buffer *buffer, int64_t memo);
// Prepares to write the array in a memory space that has it, by dropping the other copy. Refuses if
// the buffer is wrapped, or has more than `known` references.
bool sp_buffer_claim(sp_buffer *buffer, sp_memory_space space, int known);

SP_END_C

#endif
