// sprig_depthwise and its two gradients. Each spreads its operands to a row for each tap of each
// window, multiplies them, and sums over the taps, the pixels or the windows.
#include <inttypes.h>

#include "primitives/learning/steps.h"
#include "sprig/convolution.h"

// The matrices of Y = depthwise(S, X, W). A gradient has the shape of its matrix, so G stands for
// Y, and the output of a call for one of the three.
typedef enum { IMAGES, WEIGHTS, RESULT, ROLES } role;
static const char *const names[ROLES] = {"X", "W", "G"};

typedef struct {
  GrB_Matrix S, dense[ROLES];
  role written;
} depthwise_call;

typedef struct {
  int64_t windows, taps, channels;
  sp_matrix S, dense[ROLES]; // S is transposed for the gradient by X.
} depthwise_views;

// Makes a matrix with a row for each tap of each window into one with a row for each window.
static sp_matrix by_window(const depthwise_views *v, sp_matrix A) {
  return sp_full_matrix(v->windows, v->taps * v->channels, A.values);
}

static sp_status weigh_taps(sp_operation *operation, sp_matrix *T, const depthwise_views *v) {
  *T = by_window(v, *T);
  SP_TRY(sp_combine_vector(operation, T, SP_TIMES, sp_as_one_row(&v->dense[WEIGHTS]), true));
  *T = sp_full_matrix(v->windows * v->taps, v->channels, T->values);
  return SP_OK;
}

static sp_status repeat_gradient(sp_operation *operation, sp_matrix *T, const depthwise_views *v) {
  sp_matrix windows;
  SP_TRY(sp_new_sequence(operation, &windows, v->windows * v->taps, SP_INT32));
  SP_TRY(sp_combine_scalar(operation, &windows, SP_DIV, sp_integer(v->taps)));
  *T = v->dense[RESULT];
  return sp_gather_cells(operation, T, (sp_indices){windows.nvals, 0, windows.values.data},
                         sp_consecutive(0, v->channels));
}

static sp_status convolve(sp_operation *operation, sp_matrix *T, const depthwise_views *v) {
  sp_matrix offsets;
  *T = v->dense[IMAGES];
  SP_TRY(sp_premultiply(operation, T, v->S));
  SP_TRY(weigh_taps(operation, T, v));
  SP_TRY(sp_new_sequence(operation, &offsets, v->windows + 1, SP_INT64));
  SP_TRY(sp_combine_scalar(operation, &offsets, SP_TIMES, sp_integer(v->taps)));
  return sp_sum_segments(operation, T, offsets.values.data, v->windows);
}

static sp_status image_gradient(sp_operation *operation, sp_matrix *T, const depthwise_views *v) {
  SP_TRY(repeat_gradient(operation, T, v));
  SP_TRY(weigh_taps(operation, T, v));
  return sp_premultiply(operation, T, v->S);
}

static sp_status weight_gradient(sp_operation *operation, sp_matrix *T, const depthwise_views *v) {
  sp_matrix G;
  *T = v->dense[IMAGES];
  SP_TRY(sp_premultiply(operation, T, v->S));
  SP_TRY(repeat_gradient(operation, &G, v));
  SP_TRY(sp_combine(operation, T, SP_TIMES, G));
  *T = by_window(v, *T);
  SP_TRY(sp_transpose(operation, T));
  SP_TRY(sp_sum_rows(operation, T));
  *T = sp_full_matrix(v->taps, v->channels, T->values);
  return SP_OK;
}

static sp_status check_shapes(depthwise_views *v, depthwise_call call) {
  const sp_container *S = &call.S->container, *X = &call.dense[IMAGES]->container;
  const sp_container *W = &call.dense[WEIGHTS]->container, *Y = &call.dense[RESULT]->container;
  *v = (depthwise_views){.windows = Y->nrows, .taps = W->nrows, .channels = X->ncols};
  if (S->nrows == v->windows * v->taps && S->ncols == X->nrows && W->ncols == v->channels &&
      Y->ncols == v->channels)
    return SP_OK;
  const char *called[ROLES] = {names[IMAGES], names[WEIGHTS], names[RESULT]};
  called[call.written] = call.written == RESULT ? "Y" : "C";
  return SP_FAIL(GrB_DIMENSION_MISMATCH,
                 "S is %" PRId64 " x %" PRId64 ", %s %" PRId64 " x %" PRId64 ", %s %" PRId64
                 " x %" PRId64 " and %s %" PRId64 " x %" PRId64
                 ", but must be (windows taps) x pixels, pixels x channels, taps x channels and "
                 "windows x channels",
                 S->nrows, S->ncols, called[IMAGES], X->nrows, X->ncols, called[WEIGHTS], W->nrows,
                 W->ncols, called[RESULT], Y->nrows, Y->ncols);
}

static sp_status compute(sp_operation *operation, sp_matrix *T, depthwise_views *v,
                         depthwise_call call) {
  const sp_container *C = &call.dense[call.written]->container;
  SP_TRY(sp_view(operation, &v->S, &call.S->container, call.written == IMAGES));
  if (v->S.nvals == 0 || v->channels == 0)
    return sp_new_filled(operation, T, C->nrows, C->ncols, 0);
  sp_type type =
      sp_real_type_for(call.dense[call.written == IMAGES ? RESULT : IMAGES]->container.type);
  for (role k = 0; k < ROLES; k++)
    if (k != call.written) SP_TRY(sp_view_full(operation, &v->dense[k], call.dense[k], type));
  if (call.written == RESULT) return convolve(operation, T, v);
  return (call.written == IMAGES ? image_gradient : weight_gradient)(operation, T, v);
}

static sp_status depthwise(sp_operation *operation, depthwise_call call) {
  sp_write_back output = sp_whole_output(call.dense[call.written]);
  depthwise_views v;
  sp_matrix T;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_include_numbers(operation, call.S, SP_IS_Matrix, "S"));
  for (role k = 0; k < ROLES; k++)
    if (k != call.written)
      SP_TRY(sp_include_numbers(operation, call.dense[k], SP_IS_Matrix, names[k]));
  SP_TRY(check_shapes(&v, call));
  operation->demand.work += v.windows * v.taps * v.channels;
  SP_TRY(sp_start_for(operation, output, output.C->nrows, output.C->ncols, sp_built_in(SP_FP64)));
  SP_TRY(compute(operation, &T, &v, call));
  return sp_write_output(operation, output, T);
}

static sprig_status run(const char *name, depthwise_call call) {
  sp_operation operation = {.name = name};
  return SP_RUN(&operation, call.dense[call.written], depthwise(&operation, call));
}

sprig_status sprig_depthwise(GrB_Matrix Y, GrB_Matrix S, GrB_Matrix X, GrB_Matrix W) {
  return run("sprig_depthwise", (depthwise_call){S, {X, W, Y}, RESULT});
}

sprig_status sprig_depthwise_gradient(GrB_Matrix C, GrB_Matrix G, GrB_Matrix S, GrB_Matrix W) {
  return run("sprig_depthwise_gradient", (depthwise_call){S, {C, W, G}, IMAGES});
}

sprig_status sprig_depthwise_weight_gradient(GrB_Matrix C, GrB_Matrix G, GrB_Matrix S,
                                             GrB_Matrix X) {
  return run("sprig_depthwise_weight_gradient", (depthwise_call){S, {X, C, G}, WEIGHTS});
}
