// The ways in which top-k SpGEMM sums values. They are as in sums.cuh, and each also counts its
// terms and has total(cell). Both give the bits of kernels/common/fixed_point.h.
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

// For any values. The two limbs are joined into one integer, most of whose words a term leaves
// alone.
struct FixedPoint {
  using Operand = double;
  using Wide = unsigned __int128;
  // An odd number of words spreads each of them over all the banks of shared memory.
  struct Cell {
    Words<4> sum;
    uint32_t terms;
  };
  int limb_bits;
  bool reciprocals;

  __device__ static Operand operand(sp_values values, int64_t p) {
    return PlusTimes<double>::operand(values, p);
  }
  __device__ Cell empty() const { return {}; }
  __device__ static bool present(Cell cell) { return cell.terms != 0; }
  __device__ double total(Cell cell) const {
    Wide sum = bits_as<Wide>(cell.sum);
    int64_t low = (int64_t)sum & (((int64_t)1 << limb_bits) - 1);
    return sp_from_limbs({(int64_t)(sum >> limb_bits), low}, limb_bits);
  }

  __device__ Cell term(double a, double b) const {
    sp_limbs limbs =
        reciprocals ? sp_reciprocal_limbs(a, limb_bits) : sp_to_limbs(a * b, limb_bits);
    return {bits_as<Words<4>>(((Wide)limbs.high << limb_bits) + limbs.low), 1};
  }
  __device__ Cell plus(Cell cell, double a, double b) const {
    Wide sum = bits_as<Wide>(cell.sum) + bits_as<Wide>(term(a, b).sum);
    return {bits_as<Words<4>>(sum), cell.terms + 1};
  }
  __device__ void add(SharedCells<Cell> cells, int c, double a, double b) const {
    merge(&cells.all[c], term(a, b));
  }
  __device__ void merge(Cell *cell, Cell other) const {
    add_by_words(cell->sum.of, other.sum);
    atomicAdd(&cell->terms, other.terms);
  }
};

// A reciprocal does not depend on B's value, so that is never loaded, and one serves a whole piece.
__host__ __device__ inline bool reads_b(const FixedPoint &sum) {
  return !sum.reciprocals;
}

__device__ inline void add_piece(SharedCells<FixedPoint::Cell> cells, const FixedPoint &sum,
                                 const LoadedPiece<FixedPoint> &piece) {
  FixedPoint::Cell term = sum.reciprocals ? sum.term(piece.a, 1) : sum.empty();
  piece.for_each([&](unsigned column, unsigned valid, int e) {
    if (valid)
      sum.merge(&cells.all[column], reads_b(sum) ? sum.term(piece.a, piece.b.of[e]) : term);
  });
}

} // namespace sprig

#endif
