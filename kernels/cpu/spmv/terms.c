#include "kernels/cpu/spmv/terms.h"

// FIRSTI and SECONDI give an entry's row or column. So they become FIRST or SECOND, with the
// indices in place of the values of A or u.
static sp_status product_of_indices(sp_scope *scope, sp_spmv_job *job, bool pulls) {
  const sp_matrix *A = &job->A;
  sp_semiring semiring = job->spmv->semiring;
  bool gives_input = semiring.multiply.code == SP_SECONDI, from_u = gives_input && !pulls;
  sp_values indices = {from_u ? job->u.columns : A->columns, sp_built_in(SP_INT32), false};
  if (!gives_input && job->spmv->vector_first) { // The vector is a matrix of one row.
    SP_TRY(sp_scope_new_zeroed(scope, &indices.data, 1, indices.type.size));
    indices.iso = true;
  } else if (!gives_input && pulls) {
    SP_TRY(sp_new_values(scope, &indices, sp_built_in(SP_UINT64), A->nvals));
    SP_TRY(sp_cpu_list_coordinates(indices.data, NULL, A));
  }
  semiring.multiply = sp_operator_on(from_u ? SP_SECOND : SP_FIRST, semiring.add.z);
  job->product = sp_new_product(&semiring, indices, indices, false);
  return SP_OK;
}

// Whether a count times the only term is what a push gets by adding it again and again.
static bool counts_exactly(const sp_spmv_job *job) {
  const sp_evaluator *multiply = &job->product.multiply;
  sp_type type = multiply->op.z;
  if (!sp_is_float(type)) return true;
  double term = sp_only_term(&multiply->op, multiply->x, multiply->y).f;
  double most_exact = type.code == SP_FP64 ? 0x1p53 : type.code == SP_FP32 ? 0x1p24 : 0;
  return term == trunc(term) && fabs(term) * (double)job->A.ncols < most_exact;
}

static sp_spmv_method method_for(const sp_spmv_job *job, bool pulls) {
  const sp_operator *add = &job->spmv->semiring.add;
  bool constant = sp_is_constant(&job->product.multiply);
  if (constant && sp_is_idempotent(add)) return SP_ANY_TERM;
  if (constant && pulls && add->code == SP_PLUS && counts_exactly(job)) return SP_COUNTED_TERMS;
  return sp_is_linear(job->spmv, &job->A, &job->u) ? SP_LINEAR_TERMS : SP_OTHER_TERMS;
}

sp_status sp_choose_spmv_method(sp_scope *scope, sp_spmv_job *job, const sp_matrix *A,
                                const sp_matrix *u, const sp_spmv_op *spmv, bool pulls) {
  const sp_semiring *semiring = &spmv->semiring;
  *job = (sp_spmv_job){.A = *A, .u = *u, .spmv = spmv};
  if (sp_reads_coordinate(&semiring->multiply))
    SP_TRY(product_of_indices(scope, job, pulls));
  else
    job->product = sp_new_product(semiring, A->values, u->values, spmv->vector_first);
  job->method = method_for(job, pulls);
  return SP_OK;
}

sp_status sp_new_spmv_job(sp_scope *scope, sp_spmv_job *job, const sp_matrix *A, const sp_matrix *u,
                          const sp_spmv_op *spmv, bool pulls) {
  const sp_semiring *semiring = &spmv->semiring;
  SP_TRY(sp_choose_spmv_method(scope, job, A, u, spmv, pulls));
  int64_t outputs = pulls ? sp_spmv_outputs(spmv, A) : A->ncols;
  if (job->method != SP_ANY_TERM) return sp_new_bitmap(scope, &job->w, outputs, semiring->add.z);
  job->w = sp_empty_matrix(1, outputs, semiring->add.z);
  job->w.format = SP_BITMAP;
  SP_TRY(SP_NEW(scope, job->w.present, outputs));
  return sp_new_only_term(scope, &job->w.values, &job->product);
}
