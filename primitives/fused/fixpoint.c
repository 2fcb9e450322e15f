// sprig_vxm_fixpoint. Breadth-first search and shortest paths on a whole matrix each have a kernel
// that runs all their steps, and on a divided one they go by fixpoint_local.c or
// fixpoint_rounds.c. Everything else is the loop of fixpoint_loop.c.
#include "primitives/fused/fixpoint.h"

#include <inttypes.h>
#include <math.h>

#include "kernels/runtime/trace.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "primitives/distributed/agreement.h"
#include "primitives/fused/scaling.h"
#include "primitives/graphblas/output.h"
#include "sprig/fused.h"

// Starts the operation, and gives A as CSR even if it has no entries.
static sp_status view_matrix(sp_operation *operation, sp_matrix *A, sp_container *matrix) {
  SP_TRY(sp_include(operation, matrix));
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view(operation, A, matrix, false));
  return sp_give_offsets(operation, A);
}

static sp_status search(sp_operation *operation, sp_fixpoint *problem) {
  sp_container *matrix = SP_CONTAINER(problem->A.share);
  sp_scope *scope = &operation->scope;
  sp_matrix A, transpose, reached;
  SP_TRY(view_matrix(operation, &A, matrix));
  int64_t depth = problem->max_steps < INT32_MAX ? (int64_t)problem->max_steps : INT32_MAX - 1;
  sp_search rules = {(int64_t)problem->source, depth, sp_forced_direction()};
  bool may_pull = A.nvals > 0 && rules.direction != SP_PUSH &&
                  (rules.direction == SP_PULL || sp_transpose_repays(matrix, scope->space));
  if (may_pull) {
    SP_TRY(sp_view(operation, &transpose, matrix, true));
    SP_TRY(sp_compress(operation, &transpose));
  }
  sp_values parents;
  SP_TRY(sp_new_bitmap(scope, &reached, A.nrows, sp_built_in(SP_INT32)));
  SP_TRY(sp_new_values(scope, &parents, reached.values.type, A.nrows));
  SP_TRY(operation->kernels->bfs(scope, &reached, reached.values.data, parents.data, &A,
                                 may_pull ? &transpose : NULL, rules));
  SP_TRY(sp_publish_vector(&problem->steps, operation, &reached));
  reached.values = parents;
  return sp_publish_vector(&problem->x, operation, &reached);
}

static sp_status relax(sp_operation *operation, sp_fixpoint *problem) {
  sp_matrix A, distances;
  SP_TRY(view_matrix(operation, &A, SP_CONTAINER(problem->A.share)));
  SP_TRY(sp_new_bitmap(&operation->scope, &distances, A.nrows, sp_built_in(SP_FP64)));
  sp_trace_kernel("near-far");
  SP_TRY(operation->kernels->near_far(&operation->scope, &distances, &A, (int64_t)problem->source));
  return sp_publish_vector(&problem->x, operation, &distances);
}

static bool is_min_plus(const sp_semiring *semiring) {
  return semiring->add.code == SP_MIN && semiring->multiply.code == SP_PLUS;
}

static sp_status check_vertex(const char *what, GrB_Index vertex, GrB_Index n) {
  if (vertex < n) return SP_OK;
  return SP_FAIL(GrB_INVALID_INDEX, "the %s is vertex %" PRIu64 ", but there are %" PRIu64, what,
                 vertex, n);
}

static sp_status check(const sp_fixpoint *problem) {
  SP_TRY(sp_check_object(problem->semiring, SP_IS_Semiring, "the semiring"));
  const sp_operator *add = &problem->semiring->semiring.add;
  bool is_logical = add->z.code == SP_BOOL && (add->code == SP_BOR || add->code == SP_BAND);
  if (add->code != SP_MIN && add->code != SP_MAX && add->code != SP_ANY && !is_logical)
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "a fixed point needs MIN, MAX, LOR, LAND or ANY to add by");
  SP_TRY(sp_check_cast(problem->A.share->container.type, add->z, "the matrix"));
  return check_vertex("source", problem->source, problem->A.n);
}

static sp_status take_limits(sp_fixpoint *problem, const sprig_fixpoint_options *options) {
  const sp_semiring *semiring = &problem->semiring->semiring;
  SP_TRY(sp_check_reserved(options->reserved, SP_LENGTH(options->reserved)));
  if (options->has_max_steps || options->max_steps > 0) problem->max_steps = options->max_steps;
  if (options->has_bound || options->bound != 0) {
    if (!is_min_plus(semiring)) return SP_FAIL(GrB_DOMAIN_MISMATCH, "a bound needs MIN.PLUS");
    if (!(options->bound >= problem->start))
      return SP_FAIL(GrB_INVALID_VALUE, "the bound is %g, but must be at least %g", options->bound,
                     problem->start);
    problem->bound = options->bound;
  }
  if (!options->has_target && options->target == 0) return SP_OK;
  if (!is_min_plus(semiring) && semiring->add.code != SP_ANY)
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "a target needs MIN.PLUS, or ANY to add by");
  problem->target = options->target;
  return check_vertex("target", problem->target, problem->A.n);
}

// Drops what lies beyond the bound or the target. Under ANY only a kernel goes past the target, and
// that gives the steps.
static sp_status trim(sp_fixpoint *problem) {
  bool by_steps = problem->semiring->semiring.add.code == SP_ANY;
  GrB_Vector measure = by_steps ? problem->steps : problem->x;
  GrB_Vector other = by_steps ? problem->x : problem->steps;
  double bound = problem->bound, at_target = INFINITY;
  if (!measure) return SP_OK;
  if (problem->target != SP_NO_TARGET) {
    GrB_Info status = sp_read_own(&at_target, measure, &problem->A, problem->target);
    if (status != GrB_NO_VALUE) SP_TRY(status);
    SP_TRY(sp_fold_reals(&problem->A.collective, &at_target, GrB_MIN_MONOID_FP64));
  }
  bound = fmin(bound, at_target);
  if (bound == INFINITY) return SP_OK;
  SP_TRY(GrB_select(measure, NULL, NULL, GrB_VALUELE_FP64, measure, bound, NULL));
  if (!other) return SP_OK;
  return GrB_assign(other, measure, NULL, other, GrB_ALL, problem->A.own_n, GrB_DESC_RS);
}

// Each method leaves no results if it gives up.
static sp_status search_on_ranks(sp_fixpoint *problem, bool relaxes, bool has_goal) {
  const sp_local_matrix *local = problem->A.local;
  problem->uses_buckets = relaxes;
  if (!has_goal && local->has_locality && problem->max_steps == UINT64_MAX)
    SP_TRY(sp_search_locally(problem));
  if (!has_goal && !local->on_grid && !problem->x) SP_TRY(sp_search_in_rounds(problem));
  return problem->x ? SP_OK : sp_loop_to_fixpoint(problem);
}

static sp_status solve(sp_fixpoint *problem) {
  const sp_semiring *semiring = &problem->semiring->semiring;
  bool searches = semiring->add.code == SP_ANY && semiring->multiply.code == SP_SECONDI &&
                  semiring->add.z.code == SP_INT32 && problem->start == (double)problem->source;
  bool relaxes = is_min_plus(semiring) && semiring->add.z.code == SP_FP64 && problem->start == 0 &&
                 problem->max_steps == UINT64_MAX && !problem->wants_steps;
  if (is_min_plus(semiring))
    SP_TRY(sp_check_weights(&(sp_weight_range){0}, sp_entries_of(&problem->A)));
  if (!searches && !relaxes) return sp_loop_to_fixpoint(problem);

  bool has_goal = problem->target != SP_NO_TARGET || problem->bound < INFINITY;
  if (problem->A.local) return search_on_ranks(problem, relaxes, has_goal);
  if (has_goal) {
    problem->patience = 1 + problem->A.n / SP_VERTICES_PER_LOOP_COST;
    SP_TRY(sp_loop_to_fixpoint(problem));
    if (problem->x) return SP_OK;
  }
  sp_operation operation = {.name = searches ? "fixpoint of ANY.SECONDI" : "fixpoint of MIN.PLUS"};
  return SP_RUN(&operation, NULL, (searches ? search : relax)(&operation, problem));
}

static sp_status check_and_solve(sp_fixpoint *problem, const sprig_fixpoint_options *options) {
  SP_TRY(check(problem));
  if (options) SP_TRY(take_limits(problem, options));
  SP_TRY(sp_check_alike(&problem->A.collective, (int64_t)problem->source,
                        (int64_t)problem->max_steps));
  SP_TRY(solve(problem));
  SP_TRY(trim(problem));
  if (options && options->keep_divided) return SP_OK;
  if (problem->wants_steps) SP_TRY(sp_gather_parts(&problem->steps, &problem->A));
  return sp_gather_parts(&problem->x, &problem->A);
}

sprig_status sprig_vxm_fixpoint(GrB_Vector *x, GrB_Vector *steps, GrB_Semiring semiring,
                                GrB_Matrix A, GrB_Index source, double start,
                                const sprig_fixpoint_options *options) {
  sp_fixpoint problem = {.semiring = semiring,
                         .source = source,
                         .start = start,
                         .wants_steps = steps != NULL,
                         .max_steps = UINT64_MAX,
                         .bound = INFINITY,
                         .target = SP_NO_TARGET};
  SP_TRY(sp_local_part_of(&problem.A, A));
  sp_status status = SP_CHECK_GIVEN(x);
  if (status == SP_OK) status = check_and_solve(&problem, options);
  status = sp_finish_collective(&problem.A.collective, status);
  sp_hand_over(steps, problem.steps, status);
  return sp_hand_over(x, problem.x, status);
}
