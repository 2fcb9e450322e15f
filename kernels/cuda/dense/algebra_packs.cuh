// Packs of an Algebra's values. One has as many values as 16 bytes have words, each at its own
// width, so a lane has the same columns whether its kernel is compiled or interpreted.
#ifndef SPRIG_KERNELS_CUDA_DENSE_ALGEBRA_PACKS_CUH
#define SPRIG_KERNELS_CUDA_DENSE_ALGEBRA_PACKS_CUH

#include "kernels/cuda/dense/groups.cuh"
#include "kernels/cuda/partial_sums.cuh"
#include "kernels/cuda/words.cuh"

namespace sprig {

template <class Algebra> constexpr int PACK_LENGTH = SP_PACK_BYTES / sizeof(WordOf<Algebra>);

template <class T, int LENGTH> struct alignas(ALIGNMENT<LENGTH * sizeof(T)>) Values {
  T of[LENGTH];
};

template <int LENGTH, class T> __device__ Values<T, LENGTH> copies_of(T value) {
  Values<T, LENGTH> copies;
  for (T &copy : copies.of) copy = value;
  return copies;
}

template <int LENGTH, class Arrays>
__device__ __noinline__ Values<typename Arrays::Held, LENGTH>
load_singly(Arrays arrays, const void *array, uint64_t pack) {
  Values<typename Arrays::Held, LENGTH> values;
  for (int k = 0; k < LENGTH; k++) values.of[k] = arrays.load(array, pack * LENGTH + k);
  return values;
}

// These two take an aligned array of whole packs.
template <int LENGTH, class Arrays>
__device__ Values<typename Arrays::Held, LENGTH> load_values(Arrays arrays, const void *array,
                                                             uint64_t pack) {
  using Loaded = Values<typename Arrays::Held, LENGTH>;
  if (!arrays.is_used()) return {};
  if (arrays.is_direct()) return fetch<GATHERED>((const Loaded *)array + pack);
  return load_singly<LENGTH>(arrays, array, pack);
}

template <class Arrays, class T, int LENGTH>
__device__ void store_values(Arrays arrays, void *array, uint64_t pack,
                             const Values<T, LENGTH> &values) {
  if (arrays.is_direct())
    ((Values<T, LENGTH> *)array)[pack] = values;
  else
    for (int k = 0; k < LENGTH; k++) arrays.store(array, pack * LENGTH + k, values.of[k]);
}

// A dense matrix by rows, each a whole number of packs.
struct RowsOfPacks {
  const void *values;
  unsigned packs;

  __device__ uint64_t index(unsigned row, unsigned pack) const {
    return (uint64_t)row * packs + pack;
  }
};

} // namespace sprig

#endif
