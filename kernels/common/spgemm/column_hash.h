// Fibonacci hashing, which spreads neighbouring columns far apart.
#ifndef SPRIG_KERNELS_COMMON_SPGEMM_COLUMN_HASH_H
#define SPRIG_KERNELS_COMMON_SPGEMM_COLUMN_HASH_H

#include "kernels/runtime/portable.h"

SP_INLINE uint32_t sp_hash_column(int32_t column, int bits) {
  return (uint32_t)column * 2654435769U >> (32 - bits);
}

#endif
