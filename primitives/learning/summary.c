// sprig_norms, sprig_argmin and sprig_argmax. Columns are the rows of the transpose.
#include "primitives/learning/summary.h"

#include "kernels/runtime/trace.h"
#include "primitives/graphblas/divided_calls.h"

static sp_type result_type(sp_summary summary) {
  return sp_built_in(summary.gives_column ? SP_INT64 : SP_FP64);
}

// Makes w a bitmap without entries for empty rows if `gaps` is set, and otherwise a full vector.
static sp_status summarise(sp_operation *operation, sp_matrix *w, const sp_matrix *A,
                           sp_summary summary, bool gaps) {
  sp_scope *scope = &operation->scope;
  *w = sp_full_matrix(1, A->nrows, (sp_values){0});
  SP_TRY(gaps ? sp_new_bitmap(scope, w, A->nrows, result_type(summary))
              : sp_new_values(scope, &w->values, result_type(summary), A->nrows));
  sp_trace_kernel("summarise");
  return operation->kernels->summarise(scope, w, A, &summary);
}

sp_status sp_summarise_rows(sp_operation *operation, const double **summaries, const sp_matrix *A,
                            sp_summary summary) {
  sp_matrix w;
  SP_TRY(summarise(operation, &w, A, summary, false));
  *summaries = w.values.data;
  return SP_OK;
}

static const sp_summary greatest_magnitude = {SP_BEST_ENTRY, .of_magnitudes = true};

static sp_status compute(sp_operation *operation, sp_matrix *t, sp_matrix A, sp_summary summary) {
  *t = sp_empty_matrix(1, A.nrows, result_type(summary));
  if (A.nvals == 0) return SP_OK;
  if (!summary.gives_column) SP_TRY(sp_convert(operation, &A, sp_real_type_for(A.values.type)));
  if (summary.kind == SP_ROOT_OF_SQUARES && A.values.type.code == SP_FP64)
    SP_TRY(sp_summarise_rows(operation, &summary.peaks, &A, greatest_magnitude));
  return summarise(operation, t, &A, summary, A.format != SP_FULL);
}

static sp_status write_summaries(sp_operation *operation, sp_write_back output, GrB_Matrix A,
                                 sprig_axis axis, sp_summary summary) {
  sp_input input;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_input(&input, A, SP_IS_Matrix, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_axis(axis));
  SP_TRY(sp_check_cast(input.container->type, sp_built_in(SP_FP64), "the input"));
  bool each_column = axis == SPRIG_EACH_COLUMN;
  SP_TRY(sp_include(operation, input.container));
  SP_TRY(sp_start_for(operation, output, 1, each_column ? input.ncols : input.nrows,
                      result_type(summary)));

  sp_matrix rows, t;
  SP_TRY(sp_view(operation, &rows, input.container, input.transposed != each_column));
  SP_TRY(compute(operation, &t, rows, summary));
  return sp_write_output(operation, output, t);
}

typedef struct {
  const char *name;
  sp_summary summary;
} summary_call;

static sprig_status run_on_whole(sp_write_back output, GrB_Matrix A, sprig_axis axis,
                                 const summary_call *call) {
  sp_operation operation = {.name = call->name};
  return SP_RUN(&operation, output.C, write_summaries(&operation, output, A, axis, call->summary));
}

static sp_status run_on_part(void *w, const GrB_Matrix *parts, const void *call) {
  return run_on_whole(SP_OUTPUT(Vector, w, NULL, NULL, NULL), parts[0], SPRIG_EACH_ROW, call);
}

static sprig_status run(const char *name, sp_write_back output, GrB_Matrix A, sprig_axis axis,
                        sp_summary summary) {
  summary_call call = {name, summary};
  if (!sp_is_divided(A)) return run_on_whole(output, A, axis, &call);
  SP_TRY(sp_check_axis(axis));
  bool transposed = sp_asks(output.desc, SP_TRANSPOSE_FIRST) != (axis == SPRIG_EACH_COLUMN);
  return sp_fold_divided_rows(output, result_type(summary),
                              (sp_row_call){{A}, {transposed}, run_on_part, .context = &call});
}

sprig_status sprig_norms(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, sprig_norm norm,
                         GrB_Matrix A, sprig_axis axis, GrB_Descriptor desc) {
  sp_summary summary = greatest_magnitude;
  if (norm == SPRIG_NORM_1 || norm == SPRIG_NORM_2)
    summary =
        (sp_summary){.kind = norm == SPRIG_NORM_1 ? SP_SUM_OF_MAGNITUDES : SP_ROOT_OF_SQUARES};
  else if (norm != SPRIG_NORM_INFINITY)
    return sp_report(w, SP_FAIL(GrB_INVALID_VALUE, "%d is not a norm", (int)norm));
  return run("sprig_norms", SP_OUTPUT(Vector, w, mask, accum, desc), A, axis, summary);
}

sprig_status sprig_argmin(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                          sprig_axis axis, GrB_Descriptor desc) {
  return run("sprig_argmin", SP_OUTPUT(Vector, w, mask, accum, desc), A, axis,
             (sp_summary){SP_BEST_ENTRY, .least = true, .gives_column = true});
}

sprig_status sprig_argmax(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                          sprig_axis axis, GrB_Descriptor desc) {
  return run("sprig_argmax", SP_OUTPUT(Vector, w, mask, accum, desc), A, axis,
             (sp_summary){SP_BEST_ENTRY, .gives_column = true});
}
