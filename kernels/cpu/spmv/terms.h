// What SpMV and SpMSpV share on the CPU. Both add an output's terms in the same order and
// precision, so the direction does not change the result.
#ifndef SPRIG_KERNELS_CPU_SPMV_TERMS_H
#define SPRIG_KERNELS_CPU_SPMV_TERMS_H

#include "kernels/common/reals.h"
#include "kernels/common/spmv/spmv.h"
#include "kernels/cpu/blocks/locate.h"
#include "kernels/cpu/blocks/terms.h"

typedef enum {
  SP_ANY_TERM, // All sums are equal, so w is iso and only its entries need finding.
  SP_COUNTED_TERMS,
  SP_LINEAR_TERMS, // As sp_is_linear. They are summed in FP64, where a long sum keeps small terms.
  SP_OTHER_TERMS,
} sp_spmv_method;

// w = A u, or u A.
typedef struct {
  sp_matrix w, A, u;
  const sp_spmv_op *spmv;
  sp_product product; // Of A's values and u's.
  sp_spmv_method method;
} sp_spmv_job;

// The first sets all of the job but w. The second also makes that, as a bitmap with nothing set.
sp_status sp_choose_spmv_method(sp_scope *scope, sp_spmv_job *job, const sp_matrix *A,
                                const sp_matrix *u, const sp_spmv_op *spmv, bool pulls);
sp_status sp_new_spmv_job(sp_scope *scope, sp_spmv_job *job, const sp_matrix *A, const sp_matrix *u,
                          const sp_spmv_op *spmv, bool pulls);

// If that saves a pull time, drops A's entries in the columns where u has none. Both have entries.
sp_status sp_narrow_long_rows(sp_scope *scope, sp_matrix *A, const sp_matrix *u);

// SpMSpV with so few `products` that they are sorted.
sp_status sp_push_by_sorting(sp_scope *scope, sp_matrix *w, const sp_matrix *A, const sp_matrix *u,
                             const sp_spmv_op *spmv, int64_t products);
// SpMSpV where A is full, and the multiply reads no coordinate.
sp_status sp_push_through_full(sp_scope *scope, sp_matrix *w, const sp_matrix *A,
                               const sp_matrix *u, const sp_spmv_op *spmv);

// A(a) u(p) of a linear product, in the precision of the values.
SP_SPECIALISED double sp_linear_term(const void *weights, int64_t a, double factor, const void *u,
                                     int64_t p, bool single, bool weighted) {
  if (single)
    return (weighted ? ((const float *)weights)[a] : (float)factor) * ((const float *)u)[p];
  return (weighted ? ((const double *)weights)[a] : factor) * ((const double *)u)[p];
}

// Calls a function with `single` and `weighted` as constants, before its other arguments.
#define SP_FOR_LINEAR(job, function, ...)                                                          \
  ((job)->w.values.type.code == SP_FP32                                                            \
       ? (sp_is_weighted((job)->spmv, &(job)->A) ? function(true, true, __VA_ARGS__)               \
                                                 : function(true, false, __VA_ARGS__))             \
       : (sp_is_weighted((job)->spmv, &(job)->A) ? function(false, true, __VA_ARGS__)              \
                                                 : function(false, false, __VA_ARGS__)))

#endif
