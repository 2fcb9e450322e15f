// sprig_random_matrix and sprig_random_vector, which draw only where a sparse mask has entries.
#include "kernels/runtime/trace.h"
#include "primitives/graphblas/output.h"
#include "sprig/dense.h"

static sp_status set_normal(sp_distribution *sampler, double mean, double deviation) {
  if (!isfinite(mean) || !isfinite(deviation) || deviation < 0)
    return SP_FAIL(GrB_INVALID_VALUE, "no normal values have a mean of %g and a deviation of %g",
                   mean, deviation);
  sampler->shift = mean;
  sampler->scale = deviation == 0 ? 1 : deviation;
  return SP_OK;
}

// Like nextafter, in FP16, FP32 or FP64. x must be a value of that type.
static double step_from(double x, float towards, sp_type type) {
  if (type.code == SP_FP64) return nextafter(x, towards);
  if (type.code == SP_FP32) return nextafterf((float)x, towards);
  if (x == 0) return copysign(sp_from_half(1), towards);
  return sp_from_half((uint16_t)(sp_to_half(x) + ((x > 0) == (towards > 0) ? 1 : -1)));
}

static sp_status set_uniform(sp_distribution *sampler, double low, double high, sp_type stored) {
  if (low == 0 && high == 0) high = 1;
  double least = sp_rounded(low, stored).f, most = sp_rounded(high, stored).f;
  sampler->shift = low;
  sampler->scale = high - low;
  sampler->least = least < low ? step_from(least, INFINITY, stored) : least;
  sampler->most = most >= high ? step_from(most, -INFINITY, stored) : most;
  if (isfinite(sampler->scale) && sampler->least <= sampler->most) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "the range [%g, %g) must be finite, and hold a value", low,
                 high);
}

static sp_status read_options(sp_distribution *sampler, const sprig_random_options *options,
                              sp_type stored) {
  sprig_random_options given = options ? *options : (sprig_random_options){0};
  SP_TRY(sp_check_reserved(given.reserved, SP_LENGTH(given.reserved)));
  *sampler = (sp_distribution){given.seed, given.distribution == SPRIG_NORMAL, .least = -INFINITY,
                               .most = INFINITY};
  if (sampler->normal) return set_normal(sampler, given.mean, given.deviation);
  if (given.distribution != SPRIG_UNIFORM)
    return SP_FAIL(GrB_INVALID_VALUE, "there is no distribution %d", (int)given.distribution);
  return set_uniform(sampler, given.low, given.high, stored);
}

static sp_status draw(sp_operation *operation, sp_write_back output,
                      const sprig_random_options *options) {
  SP_TRY(sp_check_output(output));
  const sp_container *C = output.C;
  sp_type type = sp_built_in(C->type.code == SP_FP32 ? SP_FP32 : SP_FP64);
  sp_distribution sampler;
  SP_TRY(read_options(&sampler, options, sp_is_float(C->type) ? C->type : type));
  // Under a plain mask, including the mask accounts for the work. The limit prevents overflow.
  if (!output.mask || sp_asks(output.desc, SP_COMPLEMENT))
    sp_include_values(operation, type, sp_min(C->nrows * C->ncols, INT64_MAX >> 8), SP_HOST);
  SP_TRY(sp_start_for(operation, output, C->nrows, C->ncols, type));

  sp_matrix T = sp_full_matrix(C->nrows, C->ncols, (sp_values){NULL, type, true});
  T.by_column = C->storage.shape.by_column;
  SP_TRY(sp_narrow_to_mask(operation, &T, &output));
  if (T.nvals > 0) {
    SP_TRY(sp_new_values(&operation->scope, &T.values, type, sp_positions(&T)));
    sp_trace_kernel("draw");
    SP_TRY(operation->kernels->draw(&T, &sampler, NULL));
  }
  return sp_write_output(operation, output, T);
}

static sprig_status run(sp_write_back output, const sprig_random_options *options) {
  sp_operation operation = {.name = "sprig_random"};
  return SP_RUN(&operation, output.C, draw(&operation, output, options));
}

sprig_status sprig_random_matrix(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum,
                                 const sprig_random_options *options, GrB_Descriptor desc) {
  return run(SP_OUTPUT(Matrix, C, Mask, accum, desc), options);
}

sprig_status sprig_random_vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                                 const sprig_random_options *options, GrB_Descriptor desc) {
  return run(SP_OUTPUT(Vector, w, mask, accum, desc), options);
}
