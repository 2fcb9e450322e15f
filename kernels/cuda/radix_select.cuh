// Radix selection by a whole block: finds the k-th highest of some keys a byte at a time, from the
// top, in time that does not depend on k.
#ifndef SPRIG_KERNELS_CUDA_RADIX_SELECT_CUH
#define SPRIG_KERNELS_CUDA_RADIX_SELECT_CUH

#include "kernels/cuda/values.cuh"
#include "kernels/cuda/warp_collectives.cuh"

namespace sprig {

// An unsigned integer that orders as the number does, and the way back.
template <class Real> __device__ auto ordered_bits(Real x) {
  using Bits = Unsigned<sizeof x>;
  constexpr Bits SIGN = (Bits)1 << (8 * sizeof x - 1);
  Bits bits = bits_as<Bits>(x + 0); // -0 equals 0.
  return bits & SIGN ? ~bits : bits | SIGN;
}

template <class Real, class Bits> __device__ Real from_ordered_bits(Bits bits) {
  constexpr Bits SIGN = (Bits)1 << (8 * sizeof bits - 1);
  return bits_as<Real>(bits & SIGN ? bits ^ SIGN : ~bits);
}

constexpr int RADIX_BITS = 8, RADIX = 1 << RADIX_BITS;

struct Digit {
  int value, above, equal; // With the keys that have a higher digit, and this one.
};

// The digit of the k-th highest key, or zero if there are fewer keys. It clears the counts.
__device__ inline Digit find_digit(int *counts, int k) {
  __shared__ Digit found;
  int share = max(RADIX / (int)blockDim.x, 1), highest = RADIX - 1 - threadIdx.x * share, own = 0;
  int lowest = max(highest - share + 1, 0);
  for (int d = highest; d >= lowest; d--) own += counts[d];
  for (int d = highest, above = block_exclusive_scan(own); d >= lowest; d--) {
    if (above < k && (above + counts[d] >= k || d == 0)) found = {d, above, counts[d]};
    above += counts[d];
    counts[d] = 0;
  }
  __syncthreads();
  return found;
}

// Gives a key that k of the keys reach, or zero if there are fewer. Others reach it only if they
// tie with the k-th in their highest `bytes`. for_each_key(visit) visits this thread's keys.
template <class Key, class ForEachKey>
__device__ Key radix_select(int k, int bytes, ForEachKey for_each_key) {
  __shared__ int counts[RADIX];
  for (int d = threadIdx.x; d < RADIX; d += blockDim.x) counts[d] = 0;
  __syncthreads();
  Key threshold = 0;
#pragma unroll 1
  for (int shift = 8 * sizeof(Key) - RADIX_BITS; bytes > 0; bytes--, shift -= RADIX_BITS) {
    for_each_key([&](Key key) {
      Key digit = (key ^ threshold) >> shift;
      if (digit < RADIX) atomicAdd(&counts[(int)digit], 1);
    });
    __syncthreads();
    Digit digit = find_digit(counts, k);
    threshold |= (Key)digit.value << shift;
    k -= digit.above;
    if (digit.equal <= k) break;
  }
  return threshold;
}

} // namespace sprig

#endif
