// Semirings, and the few ways of summing a product's terms that have code of their own.
#ifndef SPRIG_KERNELS_COMMON_SEMIRING_H
#define SPRIG_KERNELS_COMMON_SEMIRING_H

#include "kernels/common/matrix.h"

typedef struct {
  sp_operator add, multiply;
  sp_value identity;
} sp_semiring;

typedef enum {
  SP_SUM_COUNTED, // All terms are equal, so it is enough to count them.
  SP_SUM_FP32,
  SP_SUM_FP64,
  SP_SUM_GENERIC,
  SP_SUM_FIXED, // These two are in fixed point, for top-k SpGEMM.
  SP_SUM_RECIPROCALS,
} sp_summation;

// Whether add(x, x) is x.
SP_INLINE bool sp_is_idempotent(const sp_operator *add) {
  if (add->z.code == SP_BOOL && (add->code == SP_PLUS || add->code == SP_TIMES)) return true;
  if (add->code == SP_ANY) return true;
  return add->code == SP_MIN || add->code == SP_MAX || add->code == SP_BOR || add->code == SP_BAND;
}

// Matches by code and type, since programs build semirings of their own from built-in parts.
static inline sp_summation sp_choose_summation(const sp_semiring *semiring, const sp_matrix *A,
                                               const sp_matrix *B) {
  const sp_operator *add = &semiring->add, *multiply = &semiring->multiply;
  if (A->values.iso && B->values.iso && !multiply->function && multiply->code != SP_POW &&
      (add->code == SP_PLUS || sp_is_idempotent(add)))
    return SP_SUM_COUNTED;
  if (add->code == SP_PLUS && multiply->code == SP_TIMES && sp_is_float(add->z))
    return add->z.code == SP_FP32 ? SP_SUM_FP32 : SP_SUM_FP64;
  return SP_SUM_GENERIC;
}

// Whether a product's factors or its sums have types of the caller's.
static inline bool sp_has_user_types(const sp_matrix *A, const sp_matrix *B,
                                     const sp_semiring *semiring) {
  return sp_is_user(A->values.type) || sp_is_user(B->values.type) || sp_is_user(semiring->add.z);
}

// The value that every term has, when both operands are iso.
SP_INLINE sp_value sp_only_term(const sp_operator *multiply, sp_values A, sp_values B) {
  return sp_evaluate(multiply, sp_read(A, 0, multiply->x), sp_read(B, 0, multiply->y));
}

// The PLUS of `count` copies of a term.
SP_INLINE sp_value sp_times_count(sp_value term, uint32_t count, sp_type type) {
  if (type.code == SP_FP32) return sp_real((float)term.f * (float)count);
  return type.code == SP_FP64 ? sp_real(term.f * count) : sp_wrapped(term.u * count, type);
}

// The work of one row of an SpGEMM. A "product" is one multiplication A(i, k) B(k, j).
typedef struct {
  int64_t products;
  // The longest row of B that it uses, and so the fewest entries that it can have.
  int64_t longest;
} sp_row_work;

#endif
