// The ways in which an SpGEMM sums its terms. Each is a type that has:
//   Operand, what a term needs of an entry of A or B, and operand(values, position);
//   Cell, the running sum for one column, with empty() and present(cell);
//   plus(cell, a, b), which returns the cell with one more term;
//   add(cells, c, a, b), atomic in SharedCells, and merge(cell, other), atomic in global memory.
// One whose cells are integers also has OPERAND_BITS and term(a, b).
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_SUMS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_SUMS_CUH

#include "kernels/cuda/atomics.cuh"
#include "kernels/cuda/spgemm/shared_cells.cuh"
#include "kernels/cuda/words.cuh"

namespace sprig {

// Replaces *word by update(*word), atomically. `guess` is what it is likely to hold.
template <class Word, class Update>
__device__ void update_atomically(Word *word, Word guess, Update update) {
  for (Word seen; (seen = atomicCAS(word, guess, update(guess))) != guess;) guess = seen;
}

// Every term is a positive integer.
struct IntegerCells {
  using Cell = uint32_t;

  __device__ Cell empty() const { return 0; }
  __device__ static bool present(Cell cell) { return cell != 0; }
  __device__ void merge(Cell *cell, Cell other) const { atomicAdd(cell, other); }
};

template <class Sum> constexpr bool SUMS_INTEGERS = std::is_base_of_v<IntegerCells, Sum>;

// Counts the terms. That is also the pass that finds any product's structure.
struct Counted : IntegerCells {
  struct Operand {};
  static constexpr int OPERAND_BITS = 1;

  __device__ static Operand operand(sp_values, int64_t) { return {}; }
  __device__ static Cell term(Operand, Operand) { return 1; }
  __device__ Cell plus(Cell cell, Operand, Operand) const { return cell + 1; }
  __device__ void add(SharedCells<Cell> cells, int c, Operand, Operand) const {
    atomicAdd(&cells.all[c], 1);
  }
};

// PLUS_TIMES of values that quantize.cuh has made 8-bit integers.
struct Quantized : IntegerCells {
  using Operand = uint8_t;
  static constexpr int OPERAND_BITS = 8;

  __device__ static Operand operand(sp_values values, int64_t p) {
    return ((const Operand *)values.data)[values.iso ? 0 : p];
  }
  __device__ static Cell term(Operand a, Operand b) { return (Cell)a * b; }
  __device__ Cell plus(Cell cell, Operand a, Operand b) const { return cell + term(a, b); }
  __device__ void add(SharedCells<Cell> cells, int c, Operand a, Operand b) const {
    atomicAdd(&cells.all[c], term(a, b));
  }
};

// PLUS_TIMES in floats, with no flag beside a cell. Instead -0 marks an empty cell: adding
// +0 keeps any term from being -0, and no sum of other numbers gives it.
template <class Real> struct PlusTimes {
  using Operand = Real;
  using Cell = Real;
  using Word = std::conditional_t<sizeof(Real) == 4, unsigned, Counter>;
  static constexpr Word MINUS_ZERO = (Word)1 << (8 * sizeof(Word) - 1);

  __device__ static Operand operand(sp_values values, int64_t p) {
    return ((const Real *)values.data)[values.iso ? 0 : p];
  }
  __device__ Cell empty() const { return bits_as<Real>(MINUS_ZERO); }
  __device__ static bool present(Cell cell) { return bits_as<Word>(cell) != MINUS_ZERO; }
  __device__ Cell plus(Cell cell, Real a, Real b) const { return cell + (a * b + (Real)0); }
  __device__ void add(SharedCells<Cell> cells, int c, Real a, Real b) const {
    atomicAdd(&cells.all[c], a * b + (Real)0);
  }

  // In global memory, atomicAdd would flush a tiny negative sum to -0.
  __device__ void merge(Cell *cell, Cell other) const {
    update_atomically((Word *)cell, MINUS_ZERO,
                      [=](Word old) { return bits_as<Word>(bits_as<Real>(old) + other); });
  }
};

// Any semiring of built-in types, with each operand and sum as the low bits of a word. A sum may
// have any value, so a cell also says whether it has a term.
template <class Algebra> struct SemiringSum {
  using Word = WordOf<Algebra>;
  using Sum = typename Algebra::Sum;
  using Operand = Word;
  using Cell = Tallied<Word, bool>;
  Algebra algebra;
  Word identity;

  __device__ static Operand operand(sp_values values, int64_t p) {
    constexpr unsigned LEFT = sizeof(typename Algebra::Left),
                       RIGHT = sizeof(typename Algebra::Right);
    unsigned size = Algebra::COMPILED && LEFT == RIGHT ? LEFT : values.type.size;
    if (values.iso) p = 0;
    if (size == sizeof(Word)) return ((const Word *)values.data)[p];
    if (size == 1) return ((const uint8_t *)values.data)[p];
    return size == 2 ? ((const uint16_t *)values.data)[p] : ((const uint32_t *)values.data)[p];
  }
  __device__ static void store(sp_values values, int64_t p, Cell cell) {
    unsigned size = Algebra::COMPILED ? sizeof(Sum) : values.type.size;
    if (size == sizeof(Word))
      ((Word *)values.data)[p] = cell.sum;
    else if (size == 1)
      ((uint8_t *)values.data)[p] = cell.sum;
    else if (size == 2)
      ((uint16_t *)values.data)[p] = cell.sum;
    else
      ((uint32_t *)values.data)[p] = cell.sum;
  }
  __device__ Cell empty() const { return {identity, false}; }
  __device__ static bool present(Cell cell) { return cell.terms; }

  template <class Multiply> __device__ static Word term_by(Multiply multiply, Word a, Word b) {
    return bits_as<Word>(
        multiply.apply(bits_as<typename Algebra::Left>(a), bits_as<typename Algebra::Right>(b)));
  }
  __device__ Word term(Operand a, Operand b) const {
    return algebra.with_multiply([&](auto multiply) { return term_by(multiply, a, b); });
  }
  __device__ Word sum(Word x, Word y) const {
    return bits_as<Word>(algebra.add(bits_as<Sum>(x), bits_as<Sum>(y)));
  }
  __device__ Cell plus(Cell cell, Operand a, Operand b) const {
    return {sum(cell.sum, term(a, b)), true};
  }
  __device__ void merge(Cell *cell, Cell other) const {
    update_atomically(&cell->sum, identity, [&](Word old) { return sum(old, other.sum); });
    cell->terms = true;
  }

  __device__ void add(SharedCells<Cell> cells, int c, Operand a, Operand b) const {
    Word own = term(a, b);
    algebra.with_monoid([&](auto monoid) { add_by(monoid, cells, c, own); });
  }
  // A cell's first term finds the identity there, so the rest need not mark it.
  template <class Monoid>
  __device__ void add_by(Monoid monoid, SharedCells<Cell> cells, int c, Word own) const {
    if (accumulate(monoid, &cells.sums[c], own) == identity) cells.terms[c] = true;
  }

  // Adds a term to a word in shared memory. It returns the identity if the word had that.
  template <class Monoid> __device__ Word accumulate(Monoid monoid, Word *word, Word own) const {
    using Real = std::conditional_t<sizeof(Word) == 4, float, double>;
    sp_operator op = monoid.described();
    bool whole = op.z.size == sizeof(Word);
    if (whole && op.code == SP_PLUS) {
      if (sp_is_float(op.z)) return bits_as<Word>(atomicAdd((Real *)word, bits_as<Real>(own)));
      return add_by_words((uint32_t *)word, bits_as<Words<sizeof(Word) / 4>>(own));
    }
    // Few terms change a minimum or a maximum, so most only read it.
    Word first = *(volatile Word *)word;
    if (keeps_one_term(op) && first != identity) return first;
    for (Word old = first, seen;; old = seen) {
      Word changed = bits_as<Word>(monoid.apply(bits_as<Sum>(old), bits_as<Sum>(own)));
      if (changed == old || (whole && sizeof(Word) == 4 && add_natively(op, word, own))) break;
      seen = atomicCAS(word, old, changed);
      if (seen == old) break;
    }
    return first;
  }
};

template <class Sum> constexpr bool IS_SPECIALISED = false;
template <class Algebra> constexpr bool IS_SPECIALISED<SemiringSum<Algebra>> = true;

} // namespace sprig

#endif
