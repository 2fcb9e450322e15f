// sprig_dropout: each entry is multiplied by a number that is drawn for its coordinate.
#include "kernels/runtime/trace.h"
#include "primitives/learning/steps.h"
#include "sprig/dense.h"

// The generator gives shift + scale u, clipped to [least, most], where u is a multiple of 2^-53 in
// [0, 1). A ramp that rises past `most` within one such step makes that 0 for u < rate, and `most`
// otherwise. All its terms are exact.
static sp_distribution factors_for(double rate, uint64_t seed) {
  const double step = 0x1p-53, steepness = 0x1p120;
  double last_dropped = (ceil(rate / step) - 1) * step;
  return (sp_distribution){.seed = seed,
                           .shift = -last_dropped * steepness,
                           .scale = steepness,
                           .most = rate < 1 ? 1 / (1 - rate) : 0};
}

static sp_status drop(sp_operation *operation, sp_matrix *T, double rate, uint64_t seed) {
  if (T->nvals == 0 || rate == 0) return SP_OK;
  sp_distribution distribution = factors_for(rate, seed);
  if (T->values.iso) SP_TRY(sp_expand_values(operation, T));
  const void *given = T->values.data;
  SP_TRY(sp_new_values(&operation->scope, &T->values, T->values.type, sp_positions(T)));
  sp_trace_kernel("draw");
  return operation->kernels->draw(T, &distribution, given);
}

static sp_status dropout(sp_operation *operation, sp_write_back output, GrB_Matrix A, double rate,
                         uint64_t seed) {
  sp_input input;
  SP_TRY(sp_check_output(output));
  if (!(rate >= 0 && rate <= 1))
    return SP_FAIL(GrB_INVALID_VALUE, "the rate is %.9g, outside [0, 1]", rate);
  SP_TRY(sp_include_input(operation, &input, A, "the input", output.desc, SP_TRANSPOSE_FIRST));
  sp_type type = sp_real_type_for(input.container->type);
  SP_TRY(sp_start_for(operation, output, input.nrows, input.ncols, type));

  sp_matrix T;
  SP_TRY(sp_view(operation, &T, input.container, input.transposed));
  SP_TRY(sp_narrow_to_mask(operation, &T, &output));
  SP_TRY(sp_convert(operation, &T, type));
  SP_TRY(drop(operation, &T, rate, seed));
  return sp_write_output(operation, output, T);
}

sprig_status sprig_dropout(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A,
                           double rate, uint64_t seed, GrB_Descriptor desc) {
  sp_operation operation = {.name = "sprig_dropout"};
  return SP_RUN(&operation, C,
                dropout(&operation, SP_OUTPUT(Matrix, C, Mask, accum, desc), A, rate, seed));
}
