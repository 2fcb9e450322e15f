// What a masked SpGEMM does with its terms. An epilogue has a thread's running sum, `own`, and:
//   none(), plus(sum, term) and add(sum, sum), which make sums, and has_terms(sum);
//   deposit(position, sum), which adds atomically to an entry of the mask if it SUMS_EACH_ENTRY;
//   finish(), which every thread calls last.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_MASKED_EPILOGUES_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_MASKED_EPILOGUES_CUH

#include "kernels/common/spgemm/masked.h"
#include "kernels/cuda/atomics.cuh"
#include "kernels/cuda/warp_collectives.cuh"

namespace sprig {

template <class Count, bool EACH> struct CountTerms {
  static constexpr bool SUMS_EACH_ENTRY = EACH;
  Count *counts; // One for each entry of the mask, or else one for all.
  Count own;

  __device__ static Count none() { return 0; }
  __device__ static Count plus(Count sum, sp_term) { return sum + 1; }
  __device__ static Count add(Count x, Count y) { return x + y; }
  __device__ static bool has_terms(Count sum) { return sum > 0; }
  __device__ void deposit(int64_t position, Count sum) const { atomicAdd(&counts[position], sum); }
  __device__ void finish() const {
    if (EACH) return;
    Count of_warp = warp_sum(own);
    if (lane() == 0 && of_warp) deposit(0, of_warp);
  }
};

using CountEach = CountTerms<uint32_t, true>;
using CountAll = CountTerms<Counter, false>;

template <class Algebra> struct SumEach {
  static constexpr bool SUMS_EACH_ENTRY = true;
  // Partial's layout depends on the instance, and a kernel's parameters may not.
  struct Sum {
    uint64_t bits;
    bool present;
  };
  Algebra algebra;
  sp_values A, B;
  void *sums; // Doubles, if the algebra adds_singles.
  bool *summed;
  Sum own;

  __device__ static Sum none() { return {}; }
  __device__ static bool has_terms(Sum sum) { return sum.present; }
  __device__ void finish() const {}

  __device__ Sum add(Sum x, Sum y) const {
    if (!x.present || !y.present) return x.present ? x : y;
    return {bits_as<uint64_t>(algebra.add(value_of(x), value_of(y))), true};
  }
  // The kernels' loops are unrolled, and the interpreter is every operator's code.
  __device__ Sum plus(Sum sum, sp_term at) const {
    return Algebra::COMPILED ? add(sum, term(at)) : plus_out_of_line(sum, at);
  }
  __device__ void deposit(int64_t position, Sum sum) const {
    Algebra::COMPILED ? add_to(position, sum) : add_to_out_of_line(position, sum);
  }

private:
  __device__ static auto value_of(Sum sum) { return bits_as<typename Algebra::Sum>(sum.bits); }
  __device__ Sum term(sp_term at) const {
    return {bits_as<uint64_t>(algebra.multiply(value_at(algebra.lefts(), A, at.a),
                                               value_at(algebra.rights(), B, at.b))),
            true};
  }
  __device__ void add_to(int64_t position, Sum sum) const {
    if (keeps_one_term(algebra.pinned().add) && summed[position]) return;
    if (adds_singles(algebra.pinned()))
      atomicAdd((double *)sums + position, (double)bits_as<float>(sum.bits));
    else
      add_atomically(algebra, sums, position, value_of(sum));
    summed[position] = true;
  }
  __device__ __noinline__ Sum plus_out_of_line(Sum sum, sp_term at) const {
    return add(sum, term(at));
  }
  __device__ __noinline__ void add_to_out_of_line(int64_t position, Sum sum) const {
    add_to(position, sum);
  }
};

} // namespace sprig

#endif
