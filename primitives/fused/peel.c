// sprig_peel_vertices and sprig_peel_triangles.
#include <inttypes.h>

#include "lib/execution/gather.h"
#include "lib/execution/tuning.h"
#include "primitives/fused/labels.h"
#include "sprig/fused.h"

static sp_status keep_passing(sp_operation *operation, sp_matrix *A, GrB_IndexUnaryOp test,
                              int64_t bound) {
  return sp_keep_entries(operation, A,
                         &(sp_filter){.test = {.op = test->op, .bound = sp_integer(bound)}});
}

static sp_status peel_vertices(sp_operation *operation, GrB_Vector *levels, GrB_Vector supports,
                               GrB_Matrix A, uint64_t max_rounds) {
  SP_REQUIRE(levels);
  SP_TRY(sp_include_square(operation, A));
  sp_peeling job = {.items = A->container.nrows, .level = -1, .most_rounds = INT64_MAX};
  if (max_rounds > 0 && max_rounds < INT64_MAX) job.most_rounds = (int64_t)max_rounds;
  SP_TRY(sp_include_per_vertex(operation, supports, "the vector of supports", job.items));
  SP_TRY(sp_start(operation));
  sp_matrix gone = sp_empty_matrix(1, job.items, sp_built_in(SP_INT32));
  if (supports->container.storage.shape.nvals == 0)
    return sp_publish_vector(levels, operation, &gone);

  gone = sp_full_matrix(1, job.items, gone.values);
  SP_TRY(sp_copy_per_vertex(operation, &gone.values, supports, SP_INT32, -1));
  job.supports = gone.values.data;
  SP_TRY(sp_view(operation, &job.S, SP_CONTAINER(A), false));
  SP_TRY(sp_give_offsets(operation, &job.S));
  SP_TRY(operation->kernels->peel(&operation->scope, &job));
  SP_TRY(keep_passing(operation, &gone, GrB_VALUEGE_INT32, 0));
  SP_TRY(keep_passing(operation, &gone, GrB_VALUELE_INT32, job.level));
  return sp_publish_vector(levels, operation, &gone);
}

sprig_status sprig_peel_vertices(GrB_Vector *levels, GrB_Vector supports, GrB_Matrix A,
                                 uint64_t max_rounds) {
  sp_operation operation = {.name = "peel vertices"};
  return SP_RUN(&operation, NULL, peel_vertices(&operation, levels, supports, A, max_rounds));
}

// S = N + N', where N is U with each entry's position as its value
static sp_status number_edges(sp_operation *operation, sp_matrix *S, sp_matrix U) {
  sp_matrix ramp = sp_full_matrix(1, U.nvals, U.values);
  ramp.values.iso = true;
  SP_TRY(sp_compress(operation, &ramp));
  U.values = (sp_values){ramp.columns, sp_built_in(SP_INT32), false};
  *S = U;
  SP_TRY(sp_transpose(operation, S));
  SP_TRY(sp_merge_into(operation, S, U, NULL));
  return sp_compress(operation, S);
}

// Turns U's supports into levels, until half of its edges have gone. Gives the last level.
static sp_status peel_half(sp_operation *operation, int64_t *level, sp_matrix *U) {
  sp_scope *scope = &operation->scope;
  sp_peeling job = {.items = U->nvals,
                    .level = INT32_MIN - (int64_t)1,
                    .few_items = U->nvals / 2,
                    .most_rounds = INT64_MAX,
                    .heads = U->columns};
  uint64_t *tails;
  SP_TRY(number_edges(operation, &job.S, *U));
  SP_TRY(SP_NEW(scope, tails, job.items));
  SP_TRY(operation->kernels->list_coordinates(tails, NULL, U));
  job.tails = tails;
  SP_TRY(sp_expand_values(operation, U));
  job.supports = U->values.data;
  SP_TRY(SP_NEW_ZEROED(scope, job.rounds, job.items));
  SP_TRY(operation->kernels->peel(scope, &job));
  *level = job.level;
  void *used[] = {tails, job.rounds, job.S.offsets, job.S.columns, job.S.values.data};
  for (size_t k = 0; k < sizeof used / sizeof *used; k++) sp_scope_drop(scope, used[k]);
  return SP_OK;
}

// The edges that remain are laid out anew, so that searches do not pass over those that have gone.
// NOLINTNEXTLINE(misc-no-recursion): each call has at most half the edges of the one before.
static sp_status find_levels(sp_operation *operation, sp_matrix *U) {
  if (U->nvals == 0) return SP_OK;
  int64_t level;
  SP_TRY(sp_compress(operation, U));
  SP_TRY(peel_half(operation, &level, U));
  sp_matrix rest = *U;
  SP_TRY(keep_passing(operation, &rest, GrB_VALUEGT_INT32, level));
  SP_TRY(find_levels(operation, &rest));
  return rest.nvals > 0 ? sp_merge_into(operation, U, rest, NULL) : SP_OK;
}

static sp_status peel_triangles(sp_operation *operation, GrB_Matrix *levels, GrB_Matrix input) {
  SP_REQUIRE(levels);
  SP_TRY(sp_include_square(operation, input));
  sp_estimate_work(operation, SP_STEPS_PER_PEELED_EDGE * input->container.storage.shape.nvals);
  SP_TRY(sp_start(operation));
  sp_matrix U;
  SP_TRY(sp_view(operation, &U, SP_CONTAINER(input), false));
  SP_TRY(keep_passing(operation, &U, GrB_TRIU, 1));
  if (U.nvals > INT32_MAX)
    return SP_FAIL(GrB_INVALID_VALUE, "%" PRId64 " edges are too many to peel", U.nvals);
  SP_TRY(sp_convert(operation, &U, sp_built_in(SP_INT32)));
  SP_TRY(find_levels(operation, &U));
  return sp_publish_matrix(levels, operation, &U);
}

sprig_status sprig_peel_triangles(GrB_Matrix *levels, GrB_Matrix U) {
  sp_operation operation = {.name = "peel triangles"};
  return SP_RUN(&operation, NULL, peel_triangles(&operation, levels, U));
}
