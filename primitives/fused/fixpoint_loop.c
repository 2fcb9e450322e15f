// The fixed point of a product, a step at a time, as in Bellman-Ford. The frontier holds the
// entries that the last step improved.
//
// With buckets, those beyond a window of distances wait until it reaches them, so that few edges
// are followed twice. Meyer and Sanders, "Delta-stepping: a parallelizable shortest path
// algorithm", 2003.
#include <inttypes.h>
#include <math.h>

#include "lib/execution/tuning.h"
#include "lib/objects/container.h"
#include "primitives/distributed/vxm.h"
#include "primitives/fused/fixpoint.h"

// The vectors are this rank's parts, and are freed in one place.
typedef struct {
  sp_fixpoint *problem;
  const sp_semiring *semiring;
  sp_vxm product;
  GrB_Vector frontier, no_better;
  GrB_Vector waiting; // This and the rest are for buckets.
  sp_band window;
  double nearest; // Of the frontier and the waiting vertices.
} loop;

// What the ranks tell each other at each step.
enum { FRONTIER_SIZE, WAITING_SIZE, TARGETS_FOUND };
enum { AT_TARGET, NEAREST };

// Makes this rank's part of the vector that has a value only at the source.
static sp_status new_at_source(GrB_Vector *v, sp_type type, const sp_fixpoint *p, double value) {
  SP_TRY(sp_container_new(v, SP_IS_Vector, type, 1, p->A.own_n));
  return sp_set_own(*v, &p->A, p->source, value);
}

// The first window is about as wide as a typical vertex's lightest edge.
sp_status sp_open_window(sp_band *window, sp_local_part *A) {
  double length;
  GrB_Index edges;
  SP_TRY(GrB_reduce(&length, NULL, GrB_PLUS_MONOID_FP64, sp_entries_of(A), NULL));
  SP_TRY(GrB_Matrix_nvals(&edges, sp_entries_of(A)));
  sp_totals all = {.sums = {length, (double)edges}};
  SP_TRY(sp_agree_on_totals(&A->collective, &all));
  double count = fmax(all.sums[1], 1), degree = fmax(count / (double)A->n, 1);
  window->usual_width = window->width = all.sums[0] / count / degree;
  return SP_OK;
}

void sp_move_window(sp_band *window, double nearest, double relaxed, double waiting) {
  window->work = SP_WAITING_PER_RELAXED * (int64_t)relaxed;
  sp_next_band(window, nearest, (int64_t)waiting);
}

static sp_status start(loop *l) {
  sp_fixpoint *p = l->problem;
  SP_TRY(new_at_source(&p->x, l->semiring->add.z, p, p->start));
  if (p->wants_steps) SP_TRY(new_at_source(&p->steps, sp_built_in(SP_INT32), p, 0));
  SP_TRY(GrB_Vector_new(&l->no_better, GrB_BOOL, p->A.own_n));
  SP_TRY(new_at_source(&l->frontier, l->semiring->add.z, p, p->start));
  if (!p->uses_buckets) return SP_OK;
  SP_TRY(GrB_Vector_new(&l->waiting, GrB_FP64, p->A.own_n));
  return sp_open_window(&l->window, &p->A);
}

static sp_status send_frontier(sp_totals *all, loop *l) {
  sp_fixpoint *p = l->problem;
  GrB_Index size, waiting = 0;
  SP_TRY(GrB_Vector_nvals(&size, l->frontier));
  if (l->waiting) SP_TRY(GrB_Vector_nvals(&waiting, l->waiting));
  *all = (sp_totals){.sums = {[FRONTIER_SIZE] = (double)size, [WAITING_SIZE] = (double)waiting},
                     .minima = {[AT_TARGET] = INFINITY, [NEAREST] = l->nearest}};
  if (p->target != SP_NO_TARGET) {
    GrB_Info status = sp_read_own(&all->minima[AT_TARGET], l->frontier, &p->A, p->target);
    if (status != GrB_NO_VALUE) SP_TRY(status);
    all->sums[TARGETS_FOUND] = status == GrB_SUCCESS;
  }
  return sp_vxm_send(&l->product, l->frontier, all);
}

// Under ANY the first value to reach the target is final. Otherwise it bounds the rest.
static bool is_over(loop *l, const sp_totals *all) {
  sp_fixpoint *p = l->problem;
  if (all->sums[TARGETS_FOUND] > 0) {
    if (l->semiring->add.code == SP_ANY) return true;
    p->bound = fmin(p->bound, all->minima[AT_TARGET]);
  }
  return all->sums[FRONTIER_SIZE] + all->sums[WAITING_SIZE] == 0 ||
         (p->uses_buckets && all->minima[NEAREST] > p->bound);
}

// Keeps the entries of the frontier that are better than those of x, or else than the identity.
static sp_status keep_improvements(loop *l) {
  sp_type type = l->semiring->add.z, boolean = sp_built_in(SP_BOOL);
  bool falls = l->semiring->add.code == SP_MIN || l->semiring->add.code == SP_BAND;
  struct GrB_BinaryOp_opaque is_no_better = {
      SP_OBJECT(BinaryOp), {falls ? SP_GE : SP_LE, boolean, type, type, NULL, NULL}};
  struct GrB_IndexUnaryOp_opaque is_better = {
      SP_OBJECT(IndexUnaryOp), {falls ? SP_LT : SP_GT, boolean, type, type, NULL, NULL}};
  double identity = sp_cast(l->semiring->identity, type, sp_built_in(SP_FP64)).f;
  SP_TRY(GrB_Vector_eWiseMult_BinaryOp(l->no_better, NULL, NULL, &is_no_better, l->frontier,
                                       l->problem->x, NULL));
  return GrB_Vector_select_FP64(l->frontier, l->no_better, NULL, &is_better, l->frontier, identity,
                                GrB_DESC_RC);
}

// frontier = frontier A, where that improves x
static sp_status advance(loop *l) {
  sp_fixpoint *p = l->problem;
  if (l->semiring->add.code == SP_ANY) return sp_vxm_multiply(l->frontier, p->x, &l->product);
  SP_TRY(sp_vxm_multiply(l->frontier, NULL, &l->product));
  if (p->bound < INFINITY)
    SP_TRY(GrB_select(l->frontier, NULL, NULL, GrB_VALUELE_FP64, l->frontier, p->bound, NULL));
  return keep_improvements(l);
}

// Adds the frontier to the waiting vertices, and takes a new one from them. The window starts at
// the nearest vertex of the step before, which all ranks know.
static sp_status take_bucket(loop *l, const sp_totals *all) {
  GrB_Index n = l->problem->A.own_n;
  sp_move_window(&l->window, all->minima[NEAREST], all->sums[FRONTIER_SIZE],
                 all->sums[WAITING_SIZE]);
  SP_TRY(GrB_assign(l->waiting, l->frontier, NULL, l->frontier, GrB_ALL, n, GrB_DESC_S));
  SP_TRY(GrB_reduce(&l->nearest, NULL, GrB_MIN_MONOID_FP64, l->waiting, NULL));
  SP_TRY(GrB_select(l->frontier, NULL, NULL, GrB_VALUELT_FP64, l->waiting, l->window.end, NULL));
  return GrB_select(l->waiting, NULL, NULL, GrB_VALUEGE_FP64, l->waiting, l->window.end, NULL);
}

static sp_status run(loop *l) {
  sp_fixpoint *p = l->problem;
  SP_TRY(start(l));
  for (uint64_t step = 1, cost = 0; step <= p->max_steps; step++) {
    sp_totals all;
    SP_TRY(send_frontier(&all, l));
    if (is_over(l, &all)) break;
    cost += (uint64_t)all.sums[FRONTIER_SIZE] + SP_FIXPOINT_STEP_COST;
    if (p->patience && cost > p->patience) {
      SP_TRY(GrB_free(&p->steps));
      return GrB_free(&p->x);
    }
    if (step > p->A.n && p->max_steps == UINT64_MAX && !p->uses_buckets)
      return SP_FAIL(GrB_INVALID_VALUE,
                     "there is no fixed point: a cycle still improves it after %" PRIu64 " steps",
                     p->A.n);
    SP_TRY(sp_progress("searching", step - 1, 0));
    SP_TRY(advance(l));
    // x<frontier> = frontier, and steps<frontier> = step
    SP_TRY(GrB_assign(p->x, l->frontier, NULL, l->frontier, GrB_ALL, p->A.own_n, GrB_DESC_S));
    if (p->wants_steps)
      SP_TRY(GrB_assign(p->steps, l->frontier, NULL, step, GrB_ALL, p->A.own_n, GrB_DESC_S));
    if (p->uses_buckets) SP_TRY(take_bucket(l, &all));
  }
  return SP_OK;
}

sp_status sp_loop_to_fixpoint(sp_fixpoint *problem) {
  loop l = {problem, &problem->semiring->semiring,
            .product = {&problem->A, sp_entries_of(&problem->A), .semiring = problem->semiring}};
  sp_status status = run(&l);
  sp_vxm_free(&l.product);
  GrB_free(&l.frontier);
  GrB_free(&l.no_better);
  GrB_free(&l.waiting);
  return status;
}
