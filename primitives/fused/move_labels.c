// sprig_move_labels: the sweeps of kernels/common/traversal/moving.h.
#include <math.h>

#include "lib/execution/tuning.h"
#include "primitives/fused/labels.h"
#include "sprig/fused.h"

enum { DEFAULT_SWEEPS = 24 };
#define SUM_LIMIT 0x1p53

static sp_status include_full(sp_operation *operation, GrB_Vector v, const char *what, int64_t n) {
  SP_TRY(sp_include_per_vertex(operation, v, what, n));
  if (v->container.storage.shape.nvals == n) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "%s lacks a value for some vertex", what);
}

static sp_status check(sp_operation *operation, GrB_Vector labels, GrB_Matrix A,
                       const sprig_moving_options *options) {
  SP_TRY(sp_check_reserved(options->reserved, SP_LENGTH(options->reserved)));
  if (!(options->cost >= 0 && isfinite(options->cost) && options->least_gain >= 0))
    return SP_FAIL(
        GrB_INVALID_VALUE,
        "the cost is %g and the least gain %g, but neither may be negative, nor the cost infinite",
        options->cost, options->least_gain);
  SP_TRY(sp_include_square(operation, A));
  int64_t n = A->container.nrows;
  if (options->sizes)
    SP_TRY(sp_include_per_vertex(operation, options->sizes, "the vector of sizes", n));
  if (options->within) SP_TRY(include_full(operation, options->within, "the vector `within`", n));
  SP_TRY(include_full(operation, labels, "the vector of labels", n));
  sp_estimate_work(operation, SP_STEPS_PER_MOVED_ENTRY * A->container.storage.shape.nvals);
  return SP_OK;
}

static sp_status copy_sizes(sp_operation *operation, sp_values *sizes, GrB_Vector given,
                            int64_t n) {
  if (given) return sp_copy_per_vertex(operation, sizes, given, SP_INT64, 0);
  SP_TRY(sp_new_values(&operation->scope, sizes, sp_built_in(SP_INT64), n));
  return operation->kernels->fill(*sizes, sp_integer(1), n);
}

static sp_status start(sp_operation *operation, sp_moving *job,
                       const sprig_moving_options *options) {
  sp_scope *scope = &operation->scope;
  int64_t n = job->A.nrows;
  sp_values sizes, within = {0};
  SP_TRY(copy_sizes(operation, &sizes, options->sizes, n));
  if (options->within) SP_TRY(sp_copy_per_vertex(operation, &within, options->within, SP_INT32, 0));
  job->sizes = sizes.data;
  job->within = within.data;
  job->cost = options->cost;
  job->gain_units = (double)SP_ENOUGH_GAIN / options->least_gain;
  SP_TRY(SP_NEW_ZEROED(scope, job->groups, n));
  SP_TRY(SP_NEW(scope, job->due, n));
  SP_TRY(SP_NEW(scope, job->due_next, n));
  SP_TRY(SP_NEW(scope, job->targets, n));
  SP_TRY(SP_NEW(scope, job->gains, n));
  SP_TRY(SP_NEW(scope, job->proposed_gain, 1));
  return operation->kernels->start_moving(scope, job);
}

static sp_status sweep(sp_operation *operation, bool *is_last, sp_moving *job) {
  sp_values sum = {job->proposed_gain, sp_built_in(SP_INT64), false};
  int64_t proposed;
  SP_TRY(operation->kernels->fill(sum, sp_integer(0), 1));
  for (job->batch = 0; job->batch < SP_MOVING_BATCHES; job->batch++)
    SP_TRY(operation->kernels->move_batch(job));
  SP_TRY(sp_scope_read(&operation->scope, &proposed, sum.data, sizeof proposed));
  *is_last = proposed < SP_ENOUGH_GAIN;
  bool *cleared = job->due;
  job->due = job->due_next;
  job->due_next = cleared;
  return SP_OK;
}

static sp_status move_labels(sp_operation *operation, GrB_Vector labels, GrB_Matrix A,
                             const sprig_moving_options *options) {
  sp_write_back output = SP_OUTPUT(Vector, labels, NULL, NULL, NULL);
  SP_TRY(check(operation, labels, A, options));
  SP_TRY(sp_start(operation));
  sp_moving job = {0};
  SP_TRY(sp_view(operation, &job.A, SP_CONTAINER(A), false));
  if (job.A.nvals == 0) return SP_OK;
  SP_TRY(sp_compress(operation, &job.A));
  SP_TRY(sp_convert(operation, &job.A, sp_built_in(SP_FP64)));
  sp_matrix T = sp_full_matrix(1, job.A.nrows, (sp_values){0});
  SP_TRY(sp_copy_per_vertex(operation, &T.values, labels, SP_INT32, 0));
  job.labels = T.values.data;
  SP_TRY(start(operation, &job, options));
  bool is_last = false;
  uint64_t sweeps = options->max_sweeps ? options->max_sweeps : DEFAULT_SWEEPS;
  for (uint64_t done = 0; done < sweeps && !is_last; done++) {
    SP_TRY(sp_progress("moving vertices", done, 0));
    job.key = sp_mix(sp_mix(options->seed) + done);
    SP_TRY(sweep(operation, &is_last, &job));
  }
  return sp_write_output(operation, output, T);
}

// Sums are kept in integers, which must not overflow.
static sp_status check_values(GrB_Vector labels, GrB_Matrix A,
                              const sprig_moving_options *options) {
  double weight, size = 0, least = 0;
  SP_TRY(sp_check_labels(labels));
  if (options->within) SP_TRY(sp_check_labels(options->within));
  SP_TRY(GrB_reduce(&weight, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
  if (!(fabs(weight) < SUM_LIMIT))
    return SP_FAIL(GrB_INVALID_VALUE, "the weights sum to %g, but must be below 2^53", weight);
  if (!options->sizes) return SP_OK;
  SP_TRY(GrB_reduce(&size, NULL, GrB_PLUS_MONOID_FP64, options->sizes, NULL));
  SP_TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, options->sizes, NULL));
  if (least < 0) return SP_FAIL(GrB_INVALID_VALUE, "a size is %g, but none may be negative", least);
  if (size < SUM_LIMIT) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "the sizes sum to %g, but must be below 2^53", size);
}

sprig_status sprig_move_labels(GrB_Vector labels, GrB_Matrix A,
                               const sprig_moving_options *options) {
  static const sprig_moving_options defaults;
  if (!options) options = &defaults;
  SP_TRY(check_values(labels, A, options));
  sp_operation operation = {.name = "move labels"};
  return SP_RUN(&operation, labels, move_labels(&operation, labels, A, options));
}
