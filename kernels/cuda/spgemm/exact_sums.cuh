// The ways in which top-k SpGEMM sums values. They are as in sums.cuh, and each also counts its
// terms and has terms(cell) and total(cell). Both give the bits of kernels/common/fixed_point.h.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_EXACT_SUMS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_EXACT_SUMS_CUH

#include "kernels/common/fixed_point.h"
#include "kernels/cuda/spgemm/dense_rows.cuh"

namespace sprig {

// For values that quantize.cuh has made 8-bit integers, such as ratings.
struct CountedQuantized {
  using Operand = Quantized::Operand;
  using Cell = Tallied<uint32_t, uint32_t>;
  double unit;

  __device__ static Operand operand(sp_values values, int64_t p) {
    return Quantized::operand(values, p);
  }
  __device__ Cell empty() const { return {}; }
  __device__ static bool present(Cell cell) { return cell.terms != 0; }
  __device__ uint32_t terms(Cell cell) const { return cell.terms; }
  __device__ double total(Cell cell) const { return unit * cell.sum; }

  __device__ Cell plus(Cell cell, Operand a, Operand b) const {
    return {cell.sum + Quantized::term(a, b), cell.terms + 1};
  }
  __device__ void add(SharedCells<Cell> cells, int c, Operand a, Operand b) const {
    atomicAdd(&cells.sums[c], Quantized::term(a, b));
    atomicAdd(&cells.terms[c], 1);
  }
  __device__ void merge(Cell *cell, Cell other) const {
    atomicAdd(&cell->sum, other.sum);
    atomicAdd(&cell->terms, other.terms);
  }
};

// For any values. The two limbs are joined into one integer, with the count of terms below them, in
// the headroom that they leave. A term seldom reaches the last word.
struct FixedPoint {
  using Operand = double;
  using Wide = __int128;
  using Cell = Words<4>;
  int limb_bits, count_bits;
  bool reciprocals;

  static FixedPoint of(int64_t most_terms, bool reciprocals) {
    return {sp_limb_bits(most_terms), sp_bits_for(most_terms + 1), reciprocals};
  }
  __device__ static Operand operand(sp_values values, int64_t p) {
    return PlusTimes<double>::operand(values, p);
  }
  __device__ Cell empty() const { return {}; }
  __device__ static bool present(Cell cell) { return cell.of[0] != 0; }
  __device__ uint32_t terms(Cell cell) const { return cell.of[0] & ((1U << count_bits) - 1); }
  __device__ double total(Cell cell) const {
    Wide sum = bits_as<Wide>(cell) >> count_bits;
    int64_t low = (int64_t)sum & (((int64_t)1 << limb_bits) - 1);
    return sp_from_limbs({(int64_t)(sum >> limb_bits), low}, limb_bits);
  }

  __device__ Cell term(double a, double b) const {
    sp_limbs limbs =
        reciprocals ? sp_reciprocal_limbs(a, limb_bits) : sp_to_limbs(a * b, limb_bits);
    auto sum = ((unsigned __int128)limbs.high << limb_bits) + limbs.low;
    return bits_as<Cell>(sum << count_bits | 1);
  }
  __device__ Cell plus(Cell cell, double a, double b) const {
    return bits_as<Cell>(bits_as<Wide>(cell) + bits_as<Wide>(term(a, b)));
  }
  __device__ void add(SharedCells<Cell> cells, int c, double a, double b) const {
    add_by_words(cells.words + c, term(a, b), cells.capacity);
  }
  __device__ void merge(Cell *cell, Cell other) const { add_by_words(cell->of, other); }
};

// A reciprocal does not depend on B's value, so that is never loaded, and one serves a whole piece.
__host__ __device__ inline bool reads_b(const FixedPoint &sum) {
  return !sum.reciprocals;
}

// Each word waits for the carry from the one before. So the entries take each word together, and
// padding adds zero rather than branch.
__device__ inline void add_piece(SharedCells<FixedPoint::Cell> cells, const FixedPoint &sum,
                                 const LoadedPiece<FixedPoint> &piece) {
  constexpr int LAST = 3;
  if (reads_b(sum)) {
    piece.for_each([&](unsigned column, unsigned valid, int e) {
      if (valid) sum.add(cells, column, piece.a, piece.b.of[e]);
    });
    return;
  }
  FixedPoint::Cell term = sum.term(piece.a, 1);
  uint32_t carries[PIECE] = {};
#pragma unroll
  for (int w = 0; w <= LAST; w++)
    piece.for_each([&](unsigned column, unsigned valid, int e) {
      uint32_t part = valid * term.of[w] + carries[e],
               *word = cells.words + w * cells.capacity + column;
      if (w < LAST)
        carries[e] = (atomicAdd(word, part) > ~part) | (part < carries[e]);
      else if (part)
        atomicAdd(word, part);
    });
}

} // namespace sprig

#endif
