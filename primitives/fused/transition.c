#include "primitives/fused/transition.h"

#include <math.h>

#include "lib/objects/container.h"
#include "primitives/fused/hints.h"
#include "primitives/fused/scaling.h"

// Its objects are freed in one place, so each step may fail at any call.
typedef struct {
  sp_local_part *A;
  GrB_Matrix edges;  // A's entries, or else `scaled`.
  bool has_own_rows; // Whether the rows of `edges` are those of the matrix, or its columns.
  GrB_Vector heaviest, degrees, at_sources;
  GrB_Matrix scaled;
} weighing;

// w = this rank's rows of the matrix, folded
static sp_status fold_rows(GrB_Vector w, GrB_Monoid monoid, weighing *t) {
  if (t->has_own_rows) return GrB_reduce(w, NULL, NULL, monoid, t->edges, NULL);
  const sp_halo *sources = &t->A->local->sources;
  SP_TRY(GrB_free(&t->at_sources));
  SP_TRY(GrB_Vector_new(&t->at_sources, GrB_FP64, (GrB_Index)sources->size));
  SP_TRY(GrB_reduce(t->at_sources, NULL, NULL, monoid, t->edges, GrB_DESC_T0));
  return sp_halo_fold(w, NULL, &t->A->collective, sources,
                      &(sp_semiring){.add = monoid->op, .identity = monoid->identity},
                      t->at_sources, SP_SEND_ENTRIES);
}

static sp_status new_like_edges(GrB_Matrix *made, GrB_Type type, const weighing *t) {
  const sp_container *edges = SP_CONTAINER(t->edges);
  return GrB_Matrix_new(made, type, (GrB_Index)edges->nrows, (GrB_Index)edges->ncols);
}

static sp_status find_extreme(double *extreme, GrB_Monoid monoid, weighing *t) {
  SP_TRY(GrB_reduce(extreme, NULL, monoid, t->heaviest, NULL));
  return sp_fold_reals(&t->A->collective, extreme, monoid);
}

// Only the proportions within a row matter. If a row's weights are so far from 1 that their sum or
// a quotient could leave the range of a float, edges = diag(1 / binade(heaviest)) edges.
static sp_status bring_into_range(weighing *t) {
  const double extreme = 0x1p40;
  sp_local_part *A = t->A;
  double least, most;
  sp_weight_range range;
  SP_TRY(sp_check_weights(&range, t->edges));
  if (!A->partition && range.least > 1 / extreme && range.sum < extreme) return SP_OK;
  SP_TRY(GrB_Vector_new(&t->heaviest, GrB_FP64, A->own_n));
  SP_TRY(fold_rows(t->heaviest, GrB_MAX_MONOID_FP64, t));
  SP_TRY(GrB_select(t->heaviest, NULL, NULL, GrB_VALUEGT_FP64, t->heaviest, 0.0, NULL));
  SP_TRY(find_extreme(&least, GrB_MIN_MONOID_FP64, t));
  SP_TRY(find_extreme(&most, GrB_MAX_MONOID_FP64, t));
  if (most == INFINITY) return SP_FAIL(GrB_INVALID_VALUE, "an edge's weight is infinite");
  if (least > 1 / extreme && most < extreme) return SP_OK;

  SP_TRY(GrB_apply(t->heaviest, NULL, NULL, sp_binade_operator(), t->heaviest, NULL));
  SP_TRY(new_like_edges(&t->scaled, GrB_FP64, t));
  if (A->local) {
    SP_TRY(sp_halo_expand(&t->at_sources, &A->collective, &A->local->sources, t->heaviest,
                          SP_SEND_ENTRIES, NULL));
    SP_TRY(sp_scale_columns_down(t->scaled, t->edges, t->at_sources));
  } else {
    SP_TRY(sp_scale_rows_down(t->scaled, t->edges, t->heaviest));
  }
  t->edges = t->scaled;
  t->has_own_rows = !A->partition;
  return SP_OK;
}

// A GPU widens FP32 weights as it reads them, which spares a third of an iteration's traffic.
static bool is_read_as_it_is(const weighing *t) {
  const sp_container *edges = SP_CONTAINER(t->edges);
  return !t->scaled && edges->type.code == SP_FP32 && sp_would_use_gpu(edges->storage.shape.nvals);
}

static sp_status build(sp_transition *P, weighing *t, const sprig_power_options *options) {
  bool single = options->single_precision;
  GrB_Type type = single ? GrB_FP32 : GrB_FP64;
  GrB_UnaryOp convert = single ? GrB_IDENTITY_FP32 : GrB_IDENTITY_FP64;
  sp_local_part *A = t->A;
  if (options->structure) {
    P->semiring = single ? GxB_PLUS_FIRST_FP32 : GxB_PLUS_FIRST_FP64;
  } else {
    P->semiring = single ? GrB_PLUS_TIMES_SEMIRING_FP32 : GrB_PLUS_TIMES_SEMIRING_FP64;
    if (options->stochastic) SP_TRY(bring_into_range(t));
    if (!is_read_as_it_is(t)) {
      SP_TRY(new_like_edges(&P->converted, type, t));
      SP_TRY(GrB_apply(P->converted, NULL, NULL, convert, t->edges, NULL));
      t->edges = P->converted;
    }
  }
  P->edges = t->edges;

  SP_TRY(GrB_Vector_new(&P->divisors, type, A->own_n));
  if (!options->stochastic) return GrB_assign(P->divisors, NULL, NULL, 1, GrB_ALL, A->own_n, NULL);
  if (!options->structure) return fold_rows(P->divisors, GrB_PLUS_MONOID_FP64, t);
  SP_TRY(sp_own_degrees(&t->degrees, A, false));
  return GrB_apply(P->divisors, NULL, NULL, convert, t->degrees, NULL);
}

sp_status sp_transition_new(sp_transition *P, sp_local_part *A,
                            const sprig_power_options *options) {
  bool has_own_rows = !A->local || (A->has_own_rows && !A->local->on_grid);
  weighing t = {.A = A, .edges = sp_entries_of(A), .has_own_rows = has_own_rows};
  sp_status status = build(P, &t, options);
  GrB_free(&t.heaviest);
  GrB_free(&t.degrees);
  GrB_free(&t.at_sources);
  GrB_free(&t.scaled);
  return status;
}

void sp_transition_free(sp_transition *P) {
  GrB_free(&P->divisors);
  GrB_free(&P->converted);
}
