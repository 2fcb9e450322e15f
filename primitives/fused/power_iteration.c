// Power iteration. A step is a product and one kernel, where separate calls would make seven passes
// over the vectors and wait twice. On a divided matrix each rank steps its own part of x, and the
// norms travel with what it sends for the next product.
#include "kernels/runtime/mix.h"
#include "primitives/distributed/vxm.h"
#include "primitives/fused/transition.h"
#include "primitives/graphblas/dense_vector.h"

struct sprig_power_opaque {
  sp_local_part A;
  sp_transition P;
  GrB_Vector x, b;    // This rank's parts. A uniform b is NULL.
  GrB_Vector y;       // x ./ P.divisors
  GrB_Vector product; // y P.edges
  sp_vxm vxm;
  bool keeps_divided;
  uint64_t serial; // Tells it from the ranks' other iterations.
};

_Static_assert(sizeof(sp_power_step_totals) == sizeof(double[SP_LATE_SUMS]), "they are the sums");

// x = alpha product + beta b, and y = x ./ divisors. Both become full.
static sp_status update(sp_operation *operation, sp_totals *totals, sprig_power power, double alpha,
                        double beta, GrB_Vector b) {
  sp_container *x = SP_CONTAINER(power->x);
  sp_power_step_inputs step = {.damping = alpha, .jump = b ? beta : beta / (double)power->A.n};
  sp_container *inputs[] = {x, SP_CONTAINER(power->product), SP_CONTAINER(power->P.divisors),
                            SP_CONTAINER(b)};
  sp_matrix *views[] = {&step.previous, &step.inflow, &step.out_weights, &step.teleport};
  size_t count = SP_LENGTH(inputs) - !b;
  int64_t size = x->ncols;
  for (size_t i = 0; i < count; i++) SP_TRY(sp_include(operation, inputs[i]));
  SP_TRY(sp_start(operation));
  step.teleport = sp_empty_matrix(1, size, x->type);
  for (size_t i = 0; i < count; i++)
    SP_TRY(sp_view_dense_vector(operation, views[i], inputs[i], x->type));
  if (b && step.teleport.nvals == 0) step.jump = 0; // The kernel would take it as all ones.

  sp_matrix new_x = sp_full_matrix(1, size, (sp_values){0}), new_y = new_x;
  SP_TRY(sp_new_values(&operation->scope, &new_x.values, x->type, size));
  SP_TRY(sp_new_values(&operation->scope, &new_y.values, x->type, size));
  if (size > 0) {
    double *late = sp_own_late_sums(&power->A.collective, operation->scope.space);
    totals->sums_are_late = step.is_unawaited = late != NULL;
    SP_TRY(operation->kernels->power_step(&operation->scope,
                                          (sp_power_step_totals *)(late ? late : totals->sums),
                                          new_x.values, new_y.values, &step));
  }
  SP_TRY(sp_commit(operation, x, &new_x));
  return sp_commit(operation, SP_CONTAINER(power->y), &new_y);
}

static sp_status update_and_send(sprig_power_norms *norms, sprig_power power, double alpha,
                                 double beta, GrB_Vector b) {
  sp_operation operation = {.name = "power step"};
  sp_totals totals = {.fingerprint =
                          sp_mix(sp_mix(power->serial ^ sp_real(alpha).u) ^ sp_real(beta).u)};
  sp_power_step_totals all;
  SP_TRY(SP_RUN(&operation, NULL, update(&operation, &totals, power, alpha, beta, b)));
  SP_TRY(sp_vxm_send(&power->vxm, power->y, &totals));
  memcpy(&all, totals.sums, sizeof all);
  *norms = (sprig_power_norms){
      .change = all.change, .norm = sqrt(all.squares), .dangling = all.dangling};
  return SP_OK;
}

// Copies this rank's part of one of the caller's vectors, unless it is NULL.
static sp_status copy_own_part(GrB_Vector *copy, GrB_Vector v, const char *what,
                               const sp_local_part *A) {
  if (!v) return SP_OK;
  SP_TRY(sp_check_object(v, SP_IS_Vector, what));
  SP_TRY(sp_check_shape(SP_CONTAINER(v), what, 1, (int64_t)A->n));
  SP_TRY(sp_check_cast(v->container.type, sp_built_in(SP_FP64), what));
  SP_TRY(GrB_Vector_dup(copy, v));
  return sp_keep_own_part(copy, A);
}

static sp_status start(sprig_power power, sprig_power_norms *norms,
                       const sprig_power_options *options) {
  sp_local_part *A = &power->A;
  GrB_Type type = options->single_precision ? GrB_FP32 : GrB_FP64;
  SP_TRY(sp_check_reserved(options->reserved, SP_LENGTH(options->reserved)));
  SP_TRY(GrB_Vector_new(&power->x, type, A->own_n));
  SP_TRY(GrB_Vector_new(&power->y, type, A->own_n));
  SP_TRY(GrB_Vector_new(&power->product, type, A->own_n));
  SP_TRY(sp_transition_new(&power->P, A, options));
  power->vxm = (sp_vxm){A, power->P.edges, power->P.semiring, .is_full = true};
  power->keeps_divided = options->keep_divided;
  SP_TRY(copy_own_part(&power->b, options->b, "the vector b", A));

  GrB_Vector first = NULL;
  sp_status status = copy_own_part(&first, options->start, "the starting vector", A);
  if (status == SP_OK) status = update_and_send(norms, power, 0, 1, first);
  GrB_free(&first);
  return status;
}

sprig_status sprig_power_new(sprig_power *power, sprig_power_norms *norms, GrB_Matrix A,
                             const sprig_power_options *options) {
  static const sprig_power_options defaults;
  sp_local_part part;
  SP_TRY(sp_local_part_of(&part, A));
  sprig_power made = sp_calloc(1, sizeof *made);
  if (!made) return sp_finish_collective(&part.collective, SP_OUT_OF_MEMORY);
  made->A = part;
  if (part.collective.comm) made->serial = sp_comm_agreements(part.collective.comm);

  sprig_power_norms first;
  sp_status status = SP_CHECK_GIVEN(power);
  if (status == SP_OK) status = SP_CHECK_GIVEN(norms);
  if (status == SP_OK) status = start(made, &first, options ? options : &defaults);
  status = sp_finish_collective(&made->A.collective, status);
  if (status != SP_OK) {
    sprig_power_free(&made);
    return status;
  }
  *power = made;
  *norms = first;
  return SP_OK;
}

sprig_status sprig_power_step(sprig_power_norms *norms, sprig_power power, double alpha,
                              double beta) {
  SP_REQUIRE(power);
  sprig_power_norms found;
  sp_status status = SP_CHECK_GIVEN(norms);
  if (status == SP_OK) status = sp_vxm_multiply(power->product, NULL, &power->vxm);
  if (status == SP_OK) status = update_and_send(&found, power, alpha, beta, power->b);
  status = sp_finish_collective(&power->A.collective, status);
  if (status == SP_OK) *norms = found;
  return status;
}

sprig_status sprig_power_vector(GrB_Vector *x, sprig_power power) {
  SP_REQUIRE(power);
  GrB_Vector copy = NULL;
  sp_status status = SP_CHECK_GIVEN(x);
  if (status == SP_OK) status = GrB_Vector_dup(&copy, power->x);
  if (status == SP_OK && !power->keeps_divided) status = sp_gather_parts(&copy, &power->A);
  return sp_hand_over(x, copy, sp_finish_collective(&power->A.collective, status));
}

sprig_status sprig_power_free(sprig_power *power) {
  SP_REQUIRE(power);
  sprig_power old = *power;
  if (!old) return SP_OK;
  GrB_Vector *vectors[] = {&old->x, &old->b, &old->y, &old->product};
  for (size_t v = 0; v < SP_LENGTH(vectors); v++) GrB_free(vectors[v]);
  sp_vxm_free(&old->vxm);
  sp_transition_free(&old->P);
  sp_free(old);
  *power = NULL;
  return SP_OK;
}
