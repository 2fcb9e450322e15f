// An SpGEMM's running sums, as they lie at the start of a block's dynamic shared memory.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_SHARED_CELLS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_SHARED_CELLS_CUH

#include "kernels/cuda/atomics.cuh"
#include "kernels/cuda/grid.cuh"

namespace sprig {

template <class Cell> struct SharedCells {
  static constexpr int BYTES_EACH = sizeof(Cell);
  Cell *all;

  __device__ explicit SharedCells(int) : all(dynamic_shared<Cell>()) {}
  __device__ Cell get(int c) const { return all[c]; }
  __device__ void set(int c, Cell cell) const { all[c] = cell; }
};

// A sum, with the number of its terms or with whether it has any.
template <class Word, class Tally> struct alignas(2 * sizeof(Word)) Tallied {
  Word sum;
  Tally terms;
};

// As two arrays these need no padding, and each array is spread over all the banks.
template <class Word, class Tally> struct SharedCells<Tallied<Word, Tally>> {
  static constexpr int BYTES_EACH = sizeof(Word) + sizeof(Tally);
  Word *sums;
  Tally *terms;

  __device__ explicit SharedCells(int capacity)
      : sums(dynamic_shared<Word>()), terms((Tally *)(sums + capacity)) {}
  __device__ Tallied<Word, Tally> get(int c) const { return {sums[c], terms[c]}; }
  __device__ void set(int c, Tallied<Word, Tally> cell) const {
    sums[c] = cell.sum;
    terms[c] = cell.terms;
  }
};

// Likewise an array for each word of a long integer.
template <int COUNT> struct SharedCells<Words<COUNT>> {
  static constexpr int BYTES_EACH = sizeof(Words<COUNT>);
  uint32_t *words;
  int capacity;

  __device__ explicit SharedCells(int cells) : words(dynamic_shared<uint32_t>()), capacity(cells) {}
  __device__ Words<COUNT> get(int c) const {
    Words<COUNT> cell;
    for (int w = 0; w < COUNT; w++) cell.of[w] = words[w * capacity + c];
    return cell;
  }
  __device__ void set(int c, Words<COUNT> cell) const {
    for (int w = 0; w < COUNT; w++) words[w * capacity + c] = cell.of[w];
  }
};

} // namespace sprig

#endif
