// A cache of the blocks of memory that were freed last, since a loop asks for the same sizes again.
//
// The GPU's pool takes some microseconds for each block, which a short call notices. All work is on
// one stream, so a block may be reused while kernels that use it are still queued. On the host,
// malloc gives blocks of a middling size back to the system, and each page then faults anew.
#ifndef SPRIG_KERNELS_RUNTIME_BLOCK_CACHE_H
#define SPRIG_KERNELS_RUNTIME_BLOCK_CACHE_H

#include "kernels/runtime/budget.h"

// A block of exactly this size, or NULL.
void *sp_block_cache_take(sp_memory_space space, size_t bytes);
// Takes over a block from malloc or the pool. It, or older blocks, may go back there.
void sp_block_cache_put(sp_memory_space space, void *memory, size_t bytes);
void sp_block_cache_clear(sp_memory_space space);

#endif
