#include "tests/bench/dense_call.h"

#include "kernels/runtime/trace.h"
#include "sprig.h"
#include "tests/bench/watch.h"

typedef struct {
  const dense_case *known;
  bool by_mxm;
  GrB_Matrix S, X, Y, C;
  GrB_Matrix wrapped; // Whichever of the case's arrays is being copied.
} operands;

static GrB_Type type_of(const dense_case *known) {
  return known->type == REAL_FP16 ? SPRIG_FP16 : known->type == REAL_FP64 ? GrB_FP64 : GrB_FP32;
}

// The copy is an ordinary matrix, as most callers have.
static sprig_status copy_wrapped(GrB_Matrix *copy, operands *m, int64_t rows, int64_t columns) {
  SP_TRY(GrB_Matrix_new(copy, type_of(m->known), rows, columns));
  SP_TRY(GrB_Matrix_apply(*copy, NULL, NULL, GrB_IDENTITY_FP32, m->wrapped, NULL));
  return GrB_Matrix_free(&m->wrapped);
}

static sprig_status copy_dense(GrB_Matrix *copy, operands *m, int64_t rows, float *values) {
  SP_TRY(sprig_wrap_dense(&m->wrapped, GrB_FP32, rows, m->known->width, values, NULL));
  return copy_wrapped(copy, m, rows, m->known->width);
}

static sprig_status wrap_sparse(operands *m, float *values) {
  const csr *S = m->known->S;
  return sprig_wrap_csr(&m->wrapped, GrB_FP32, S->rows, S->columns, S->offsets, S->indices, values,
                        NULL);
}

static sprig_status make_operands(operands *m) {
  const dense_case *known = m->known;
  const csr *S = known->S;
  SP_TRY(wrap_sparse(m, S->values));
  SP_TRY(copy_wrapped(&m->S, m, S->rows, S->columns));
  if (known->sampled) SP_TRY(copy_dense(&m->X, m, S->rows, known->X));
  SP_TRY(copy_dense(&m->Y, m, S->columns, known->Y));
  return GrB_Matrix_new(&m->C, type_of(known), S->rows, known->sampled ? S->columns : known->width);
}

static sprig_status call(const operands *m) {
  GrB_Semiring ring =
      m->known->type == REAL_FP64 ? GrB_PLUS_TIMES_SEMIRING_FP64 : GrB_PLUS_TIMES_SEMIRING_FP32;
  if (!m->known->sampled)
    return m->by_mxm ? GrB_mxm(m->C, NULL, NULL, ring, m->S, m->Y, NULL)
                     : sprig_spmm(m->C, m->S, m->Y, NULL);
  return m->by_mxm
             ? GrB_mxm(m->C, m->S, NULL, ring, m->X, m->Y, GrB_DESC_RST1)
             : sprig_sddmm(m->C, m->S, m->X, m->Y, &(sprig_sddmm_options){.transpose_b = true});
}

static sprig_status multiply(void *state) {
  const operands *m = state;
  SP_TRY(call(m));
  return GrB_Matrix_wait(m->C, GrB_MATERIALIZE);
}

// Or an earlier run's result could pass for the last one's.
static sprig_status clear_result(void *state, bool first) {
  (void)first;
  const operands *m = state;
  SP_TRY(GrB_Matrix_clear(m->C));
  return GrB_Matrix_wait(m->C, GrB_MATERIALIZE);
}

static sprig_status check_result(operands *m) {
  const dense_case *known = m->known;
  if (known->sampled) {
    SP_TRY(wrap_sparse(m, known->found));
  } else {
    // GrB_mxm leaves empty rows empty.
    SP_TRY(GrB_Matrix_assign_FP32(m->C, NULL, GrB_PLUS_FP32, 0, GrB_ALL, known->S->rows, GrB_ALL,
                                  known->width, NULL));
    SP_TRY(
        sprig_wrap_dense(&m->wrapped, GrB_FP32, known->S->rows, known->width, known->found, NULL));
  }
  SP_TRY(GrB_Matrix_apply(m->wrapped, NULL, NULL, GrB_IDENTITY_FP32, m->C, NULL));
  SP_TRY(GrB_Matrix_free(&m->wrapped));
  return dense_case_check(known);
}

static sprig_status time_both(dense_timings *timed, operands *m, const settings *chosen) {
  trial product = {.prepare = clear_result, .run = multiply, .state = m};
  SP_TRY(make_operands(m));
  SP_TRY(measure_sprig(&timed->named, product, chosen));
  timed->route = sp_trace_saw("cublas") ? "cuBLAS" : sp_trace_saw("panels") ? "panels" : "chunks";
  SP_TRY(check_result(m));
  m->by_mxm = true;
  SP_TRY(measure_sprig(&timed->by_mxm, product, chosen));
  return check_result(m);
}

sprig_status time_sprig_dense(dense_timings *timed, const dense_case *known,
                              const settings *chosen) {
  operands m = {.known = known};
  sprig_status status = time_both(timed, &m, chosen);
  GrB_Matrix *all[] = {&m.S, &m.X, &m.Y, &m.C, &m.wrapped};
  for (size_t i = 0; i < SP_LENGTH(all); i++) GrB_Matrix_free(all[i]);
  return status;
}
