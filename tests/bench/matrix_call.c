#include "tests/bench/matrix_call.h"

#include "tests/bench/watch.h"

typedef struct {
  matrix_call *call;
  const void *context;
  GrB_Matrix *result, *input;
  head_start cached;
} repeated_call;

// GrB_Matrix_dup would share the caches. A selection of every row is a new matrix.
sprig_status renew_matrix(GrB_Matrix *A) {
  GrB_Matrix old = *A;
  GrB_Index rows, columns;
  SP_TRY(GrB_Matrix_nrows(&rows, old));
  SP_TRY(GrB_Matrix_ncols(&columns, old));
  SP_TRY(GrB_Matrix_new(A, GrB_FP32, rows, columns));
  sprig_status status =
      GrB_Matrix_select_INT64(*A, NULL, NULL, GrB_ROWLE, old, (int64_t)rows, NULL);
  GrB_Matrix_free(&old);
  return status ? status : GrB_Matrix_wait(*A, GrB_MATERIALIZE);
}

sprig_status transpose_of(GrB_Matrix *transpose, GrB_Matrix A) {
  GrB_Index rows, columns;
  SP_TRY(GrB_Matrix_nrows(&rows, A));
  SP_TRY(GrB_Matrix_ncols(&columns, A));
  SP_TRY(GrB_Matrix_new(transpose, GrB_FP32, columns, rows));
  SP_TRY(GrB_transpose(*transpose, NULL, NULL, A, NULL));
  return GrB_Matrix_wait(*transpose, GrB_MATERIALIZE);
}

static sprig_status prepare(void *state, bool first) {
  repeated_call *repeated = state;
  SP_TRY(GrB_Matrix_free(repeated->result));
  SP_TRY(renew_matrix(repeated->input));
  if (first || repeated->cached == NOTHING_CACHED) return GrB_SUCCESS;
  SP_TRY(transpose_of(repeated->result, *repeated->input));
  SP_TRY(GrB_Matrix_free(repeated->result));
  return GrB_Matrix_wait(*repeated->input, GrB_MATERIALIZE);
}

static sprig_status run(void *state) {
  repeated_call *repeated = state;
  SP_TRY(repeated->call(repeated->result, *repeated->input, repeated->context));
  return GrB_Matrix_wait(*repeated->result, GrB_MATERIALIZE);
}

sprig_status measure_call(timing *timed, GrB_Matrix *result, matrix_call *call, const void *context,
                          GrB_Matrix *input, head_start cached, const settings *chosen) {
  repeated_call repeated = {call, context, result, input, cached};
  return measure_sprig(timed, (trial){.prepare = prepare, .run = run, .state = &repeated}, chosen);
}

sprig_status set_to_ones(GrB_Matrix A) {
  return GrB_Matrix_apply_BinaryOp2nd_FP32(A, NULL, NULL, GrB_ONEB_FP32, A, 1, NULL);
}
