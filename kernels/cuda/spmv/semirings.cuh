// The semirings for which SpMV and SpMSpV are compiled with the library: those of the common graph
// algorithms. The matrix is the left operand, so FIRST in GrB_vxm is SECOND here.
#ifndef SPRIG_KERNELS_CUDA_SPMV_SEMIRINGS_CUH
#define SPRIG_KERNELS_CUDA_SPMV_SEMIRINGS_CUH

#include "kernels/cuda/specialise.cuh"

namespace sprig {

template <int ADD, int TYPE> using OfVector = Semiring<ADD, SP_SECOND, TYPE, SP_UNUSED>;
template <int ADD, int MULTIPLY, int TYPE>
using OfStructure = Semiring<ADD, MULTIPLY, TYPE, SP_UNUSED, SP_UNUSED>;

template <class... Others>
using LinearSemiringsAnd = Listed<SP_OVER_SEMIRINGS, Semiring<SP_PLUS, SP_TIMES, SP_FP32>,
                                  Semiring<SP_PLUS, SP_TIMES, SP_FP64>, OfVector<SP_PLUS, SP_FP32>,
                                  OfVector<SP_PLUS, SP_FP64>, Others...>;

// Scores in FP64 from weights in FP32, as PageRank has by default.
using Widening =
    Compiled<Operator<SP_PLUS, SP_FP64>, Operator<SP_TIMES, SP_FP64>, SP_FP32, SP_FP64, SP_FP64>;

template <class... Others>
using SummingSemiringsAnd =
    LinearSemiringsAnd<Widening, Semiring<SP_MIN, SP_PLUS, SP_FP32>,
                       Semiring<SP_MIN, SP_PLUS, SP_FP64>, Semiring<SP_MIN, SP_PLUS, SP_INT32>,
                       OfVector<SP_MIN, SP_INT64>, Others...>;

// Those that can stop early.
template <template <class...> class List>
using WithSearches =
    List<Semiring<SP_BOR, SP_BAND, SP_BOOL>, OfStructure<SP_ANY, SP_ONEB, SP_BOOL>,
         OfStructure<SP_ANY, SP_SECONDI, SP_INT32>, OfStructure<SP_ANY, SP_SECONDI, SP_INT64>>;

template <class... Algebras> using OnlySemirings = Listed<SP_OVER_SEMIRINGS, Algebras...>;
using LinearSemirings = LinearSemiringsAnd<>;
using SummingSemirings = SummingSemiringsAnd<>;
using SearchingSemirings = WithSearches<OnlySemirings>;
using CommonSemirings = WithSearches<SummingSemiringsAnd>;
using CommonMonoids = Listed<SP_OVER_MONOIDS, Monoid<SP_PLUS, SP_FP32>, Monoid<SP_PLUS, SP_FP64>,
                             Monoid<SP_MIN, SP_FP32>, Monoid<SP_MIN, SP_FP64>,
                             Monoid<SP_MIN, SP_INT32>, Monoid<SP_MIN, SP_INT64>>;

// Gives a product's algebra, and casts what is iso to suit it.
inline sp_status prepare_operands(sp_scope *scope, AnyAlgebra *algebra, sp_values *A, sp_values *u,
                                  const sp_spmv_op &spmv) {
  sp_signature &signature = algebra->signature;
  signature = sp_semiring_signature(&spmv.semiring, spmv.vector_first, A->type, u->type);
  SP_TRY(cast_if_iso(scope, A, sp_left_operand(&signature)));
  SP_TRY(cast_if_iso(scope, u, sp_right_operand(&signature)));
  signature = sp_semiring_signature(&spmv.semiring, spmv.vector_first, A->type, u->type);
  return SP_OK;
}

// The monoid alone, for a kernel that only adds sums together.
inline AnyAlgebra monoid_of(const AnyAlgebra &algebra) {
  return {sp_monoid_signature(&algebra.signature.add, algebra.signature.add.z)};
}

} // namespace sprig

#endif
