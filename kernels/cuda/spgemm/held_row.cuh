// Lookup tables for the columns of one row, which a team of threads (a warp or a block) builds and
// then searches many times.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_HELD_ROW_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_HELD_ROW_CUH

#include "kernels/common/spgemm/column_hash.h"
#include "kernels/cuda/grid.cuh"

namespace sprig {

// The columns go in a hash table in shared memory. A warp probes for as long as its slowest lane,
// so the table is kept unusually empty. A row that would fill over half of it stays in global
// memory, and is searched by bisection.
template <int TEAM> class HeldRow {
  static constexpr int SLOTS_PER_THREAD = 16, SLOTS = SLOTS_PER_THREAD * TEAM;
  static constexpr int SPARE_BITS = 4, NO_KEY = -1;

  int *keys;
  uint16_t *indices;
  int bits;

  __device__ static void synchronise() { TEAM == WARP ? __syncwarp() : __syncthreads(); }
  __device__ bool hashed() const { return TEAM == WARP || length <= LONGEST_HASHED; }
  __device__ unsigned after(unsigned slot) const { return (slot + 1) & ((1U << bits) - 1); }

public:
  // The most that a warp may hold.
  static constexpr int SHORT = 4 * SLOTS_PER_THREAD;
  static constexpr int LONGEST_HASHED = SLOTS / 2;

  const int32_t *columns;
  int length;

  // The whole team constructs it, overwriting the table of the row before. The row must not be
  // empty.
  __device__ HeldRow(const int32_t *from, int count) : columns(from), length(count) {
    __shared__ __align__(16) int keys_of[BLOCK / TEAM][SLOTS];
    __shared__ uint16_t indices_of[BLOCK / TEAM][SLOTS];
    int member = threadIdx.x % TEAM;
    keys = keys_of[threadIdx.x / TEAM];
    indices = indices_of[threadIdx.x / TEAM];
    bits = min(32 - __clz(length - 1) + SPARE_BITS, 31 - __clz(SLOTS));
    if (!hashed()) return;

    synchronise();
    for (int quad = member; quad < (1 << bits) / 4; quad += TEAM)
      ((int4 *)keys)[quad] = {NO_KEY, NO_KEY, NO_KEY, NO_KEY};
    synchronise();
    for (int index = member; index < length; index += TEAM) {
      int column = columns[index];
      unsigned slot = sp_hash_column(column, bits);
      while (atomicCAS(&keys[slot], NO_KEY, column) != NO_KEY) slot = after(slot);
      indices[slot] = index;
    }
    synchronise();
  }

  // Calls found(index, n) for each wanted[n] that is in the row. Negative ones are not.
  template <int COUNT, class Found>
  __device__ void find(const int (&wanted)[COUNT], Found found) const {
    if (!hashed()) {
#pragma unroll
      for (int n = 0; n < COUNT; n++) {
        int index = sp_seek_column(columns, 0, length, wanted[n]);
        if (index < length && columns[index] == wanted[n]) found(index, n);
      }
      return;
    }
#pragma unroll
    for (int n = 0; n < COUNT; n++) {
      if (wanted[n] < 0) continue;
      unsigned slot = sp_hash_column(wanted[n], bits);
      int key;
      while ((key = keys[slot]) != wanted[n] && key != NO_KEY) slot = after(slot);
      if (key != NO_KEY) found(indices[slot], n);
    }
  }
};

// A bit for each column of a window, in all of a block's dynamic shared memory. That needs no
// probing however long the row. Each word of 64 bits also has the index of its first column.
class HeldHub {
  uint64_t *bits;
  int *ranks;
  const int32_t *columns;
  int words;

public:
  static constexpr int WORD_BITS = 64, BYTES_PER_WORD = sizeof *bits + sizeof *ranks;
  int lowest, length;

  __device__ static void clear_all(int words) {
    for (int w = threadIdx.x; w < words; w += blockDim.x) dynamic_shared<uint64_t>()[w] = 0;
  }

  // The whole block constructs it, after a barrier, with as many of the columns as fit.
  __device__ HeldHub(const int32_t *from, int count, int bitmap_words)
      : bits(dynamic_shared<uint64_t>()), ranks((int *)(bits + bitmap_words)), columns(from),
        words(bitmap_words), lowest(from[0]),
        length(from[count - 1] < past() ? count : sp_seek_column(from, 0, count, past())) {
    for (int index = threadIdx.x; index < length; index += blockDim.x) {
      int bit = columns[index] - lowest;
      atomicOr((unsigned *)bits + bit / WARP, 1U << bit % WARP);
      if (index == 0 || (columns[index - 1] - lowest) / WORD_BITS < bit / WORD_BITS)
        ranks[bit / WORD_BITS] = index;
    }
    __syncthreads();
  }

  __device__ int64_t past() const { return (int64_t)lowest + words * WORD_BITS; }

  // As HeldRow's.
  template <int COUNT, class Found>
  __device__ void find(const int (&wanted)[COUNT], Found found) const {
#pragma unroll
    for (int n = 0; n < COUNT; n++) {
      unsigned bit = (unsigned)wanted[n] - lowest;
      if (bit >= (unsigned)words * WORD_BITS || !(((unsigned *)bits)[bit / WARP] >> bit % WARP & 1))
        continue;
      uint64_t below = bits[bit / WORD_BITS] & (((uint64_t)1 << bit % WORD_BITS) - 1);
      found(ranks[bit / WORD_BITS] + __popcll(below), n);
    }
  }

  // Clears its bits, between two barriers.
  __device__ void release() const {
    __syncthreads();
    for (int index = threadIdx.x; index < length; index += blockDim.x)
      bits[(columns[index] - lowest) / WORD_BITS] = 0;
    __syncthreads();
  }
};

} // namespace sprig

#endif
