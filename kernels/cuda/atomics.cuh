// Atomic addition by any monoid, at the value's own width, in global or shared memory.
#ifndef SPRIG_KERNELS_CUDA_ATOMICS_CUH
#define SPRIG_KERNELS_CUDA_ATOMICS_CUH

#include "kernels/cuda/partial_sums.cuh"

namespace sprig {

// A narrower value is changed through the aligned 4 bytes around it, so its array needs padding.
constexpr int ATOMIC_PADDING = 3;

SP_INLINE bool has_atomics(sp_type type) {
  return type.size == 1 || type.size == 2 || type.size == 4 || type.size == 8;
}

// Whether any one term will do for the sum, so that a store is enough.
SP_INLINE bool keeps_one_term(const sp_operator &add) {
  return add.code == SP_ANY || add.code == SP_FIRST || add.code == SP_SECOND;
}

// Says whether the GPU has an instruction for it. That for FP32 flushes subnormal numbers to zero
// in global memory.
template <class Word> __device__ bool add_natively(const sp_operator &add, Word *cell, Word term) {
  using Real = std::conditional_t<sizeof(Word) == 4, float, double>;
  using Signed = std::conditional_t<sizeof(Word) == 4, int, long long>;
  bool is_signed = sp_is_signed(add.z);
  if (sp_is_float(add.z)) {
    if (add.code == SP_PLUS) atomicAdd((Real *)cell, bits_as<Real>(term));
    return add.code == SP_PLUS;
  }
  switch (add.code) {
  case SP_PLUS: atomicAdd(cell, term); return true;
  case SP_MIN: is_signed ? atomicMin((Signed *)cell, term) : atomicMin(cell, term); return true;
  case SP_MAX: is_signed ? atomicMax((Signed *)cell, term) : atomicMax(cell, term); return true;
  case SP_BOR: atomicOr(cell, term); return true;
  case SP_BAND: atomicAnd(cell, term); return true;
  case SP_BXOR: atomicXor(cell, term); return true;
  default: return false;
  }
}

// A long integer, from its lowest word up.
template <int COUNT> struct Words { uint32_t of[COUNT]; };

// Adds to a long integer whose words are `stride` apart. Shared memory has an instruction only
// for 4 bytes, and carrying by hand is several times as fast as its loop for 8. Words that add
// nothing are skipped. It returns the lowest word as it was, or zero if that was skipped.
template <int COUNT>
__device__ uint32_t add_by_words(uint32_t *sum, Words<COUNT> term, int stride = 1) {
  uint32_t lowest = 0;
  bool carry = false;
#pragma unroll
  for (int w = 0; w < COUNT; w++) {
    uint32_t part = term.of[w] + carry;
    if (part == 0) continue; // If the carry made it so, it goes on to the next word.
    uint32_t old = atomicAdd(&sum[w * stride], part);
    carry = old > ~part;
    if (w == 0) lowest = old;
  }
  return lowest;
}

// Adds to the value that takes `size` bytes of a word, from bit `shift` on.
template <class Word, class Algebra>
__device__ void add_within(const Algebra &algebra, Word *word, int shift, unsigned size,
                           typename Algebra::Sum term) {
  using Sum = typename Algebra::Sum;
  sp_operator add = algebra.pinned().add;
  bool whole = size == sizeof(Word);
  if (whole && !sp_is_idempotent(&add) && add_natively(add, word, bits_as<Word>(term))) return;
  Word mask = ~(Word)0 >> 8 * (sizeof(Word) - size) << shift;
  if (add.code == SP_BXOR && add_natively(add, word, bits_as<Word>(term) << shift & mask)) return;
  for (Word old = *(volatile Word *)word, seen;; old = seen) {
    Sum sum = algebra.add(bits_as<Sum>((old & mask) >> shift), term);
    Word changed = (old & ~mask) | bits_as<Word>(sum) << shift;
    // Most terms leave a minimum or a maximum as it is, and then need not contend for it.
    if (changed == old || (whole && add_natively(add, word, bits_as<Word>(term)))) return;
    seen = atomicCAS(word, old, changed);
    if (seen == old) return;
  }
}

// Adds a term to element p of an array of sums, whose type has_atomics. The element starts as the
// signature's identity.
template <class Algebra>
__device__ void add_atomically(const Algebra &algebra, void *sums, int64_t p,
                               typename Algebra::Sum term) {
  sp_operator add = algebra.pinned().add;
  if (keeps_one_term(add)) {
    algebra.sums().store(sums, p, term);
  } else if (add.z.code == SP_BOOL && sp_is_idempotent(&add)) {
    if (is_terminal(algebra, {term, true})) ((bool *)sums)[p] = add.code == SP_BOR;
  } else if (sizeof term == 8 && add.z.size == 8) {
    add_within(algebra, (Counter *)sums + p, 0, 8, term);
  } else {
    int64_t byte = p * add.z.size;
    add_within(algebra, (unsigned *)sums + (byte >> 2), 8 * (byte & 3), add.z.size, term);
  }
}

} // namespace sprig

#endif
