// Implicit alternating least squares. U V' is fitted to 1 where there is a rating, with a weight of
// 1 + alpha, and to 0 everywhere else, with a weight of 1. With one side's factors Y held still,
// each row x of the other's solves
//
//   x (Y'Y + penalty I) + alpha sum((x . y) y) = (1 + alpha) sum(y), over the y that it rated.
//
// All rows take a few steps of conjugate gradients at once, from where the last sweep left them.
// The sums are an SDDMM and an SpMM. So are each row's dot products and multiples, with a diagonal
// matrix, which makes each of them one pass and keeps every number on the GPU.
//
// Hu, Koren and Volinsky, "Collaborative filtering for implicit feedback datasets", 2008. Takacs,
// Pilaszy and Tikk, "Applications of the conjugate gradient method for implicit feedback
// collaborative filtering", 2011.
#include "apps/recommender/matrices.h"
#include "apps/recommender/recommender.h"

enum { STEPS_IN_SWEEP = 3, MOST_STEPS_FOR_BASKET = 32 };

// The users or the items, or on ranks this one's share of them.
typedef struct {
  GrB_Matrix R, dots;                    // The pattern of its ratings, and numbers in that pattern.
  GrB_Matrix X;                          // Its factors.
  GrB_Matrix residual, direction, image; // Shaped as those.
  GrB_Matrix I, below, length;           // Diagonal, with a number for each row.
  double alpha;
} side;

// What the other side contributes to the equations.
typedef struct {
  GrB_Matrix Y, gram;
} held_still;

// The factors start as zeros.
static sprig_status start_side(side *s, sprig_recommender model) {
  GrB_Index nrows, width = model->width;
  s->alpha = model->fitting.options.alpha;
  SPRIG_TRY(GrB_Matrix_nrows(&nrows, s->R));
  SPRIG_TRY(GrB_Matrix_new(&s->X, GrB_FP32, nrows, width));
  SPRIG_TRY(GrB_assign(s->X, NULL, NULL, 0.0F, GrB_ALL, nrows, GrB_ALL, width, NULL));
  SPRIG_TRY(sp_new_like(&s->dots, GrB_FP32, s->R));
  SPRIG_TRY(sp_new_like(&s->residual, GrB_FP32, s->X));
  SPRIG_TRY(sp_new_like(&s->direction, GrB_FP32, s->X));
  SPRIG_TRY(sp_new_like(&s->image, GrB_FP32, s->X));
  SPRIG_TRY(sp_new_diagonal(&s->I, nrows, 1));
  SPRIG_TRY(sp_new_like(&s->length, GrB_FP32, s->I));
  return sp_new_like(&s->below, GrB_FP32, s->I);
}

static void free_side(side *s) {
  FREE_MATRICES(&s->R, &s->X, &s->dots, &s->residual, &s->direction, &s->image, &s->I, &s->length,
                &s->below);
}

// C = the left side of the equations at X, less `share` times the right
static sprig_status apply_equations(GrB_Matrix C, const side *s, held_still other, GrB_Matrix X,
                                    double share) {
  // dots<R> = alpha X Y' - share (1 + alpha)
  sprig_sddmm_options weighing = {
      .transpose_b = true, .alpha = s->alpha, .beta = -share * (1 + s->alpha)};
  SPRIG_TRY(sprig_sddmm(s->dots, s->R, X, other.Y, &weighing));
  // C = X gram + dots Y
  SPRIG_TRY(sprig_spmm(C, X, other.gram, NULL));
  return sprig_spmm(C, s->dots, other.Y, &(sprig_spmm_options){.beta = 1});
}

// below = 1 / (diag(A B') + floor). The floor keeps a row that is solved from dividing 0 by 0.
static sprig_status invert_dots(const side *s, GrB_Matrix A, GrB_Matrix B, double floor) {
  sprig_sddmm_options dots = {.transpose_b = true, .beta = floor};
  SPRIG_TRY(sprig_sddmm(s->below, s->I, A, B, &dots));
  return GrB_apply(s->below, NULL, NULL, GrB_MINV_FP32, s->below, NULL);
}

// Each direction is kept divided by its squared residual, so that the next is found by adding.
static sprig_status solve(const side *s, held_still other, uint64_t steps) {
  static const sprig_spmm_options subtract = {.alpha = -1, .beta = 1};
  GrB_Matrix X = s->X, r = s->residual, p = s->direction, q = s->image;
  SPRIG_TRY(apply_equations(r, s, other, X, 1));
  for (uint64_t step = 0; step < steps; step++) {
    // p += r / (r . r)
    SPRIG_TRY(invert_dots(s, r, r, 1e-20));
    SPRIG_TRY(sprig_spmm(p, s->below, r, &(sprig_spmm_options){.beta = step > 0}));
    // length = (r . p) / (q . p), where q is the image of p
    SPRIG_TRY(apply_equations(q, s, other, p, 0));
    SPRIG_TRY(invert_dots(s, q, p, 1e-30));
    SPRIG_TRY(sprig_sddmm(s->length, s->below, r, p,
                          &(sprig_sddmm_options){.transpose_b = true, .scale_by_mask = true}));
    // x -= length p, and r -= length q
    SPRIG_TRY(sprig_spmm(X, s->length, p, &subtract));
    if (step + 1 < steps) SPRIG_TRY(sprig_spmm(r, s->length, q, &subtract));
  }
  return GrB_SUCCESS;
}

// gram = Y'Y + ridge
static sprig_status find_gram(GrB_Matrix *gram, GrB_Matrix Y, GrB_Matrix ridge) {
  GrB_free(gram);
  SPRIG_TRY(GrB_Matrix_dup(gram, ridge));
  return sprig_spmm(*gram, Y, Y, &(sprig_spmm_options){.transpose_a = true, .beta = 1});
}

// C = R, or its transpose
static sprig_status new_oriented(GrB_Matrix *C, GrB_Matrix R, bool transpose) {
  GrB_Index size[2];
  SPRIG_TRY(GrB_Matrix_nrows(&size[transpose], R));
  SPRIG_TRY(GrB_Matrix_ncols(&size[!transpose], R));
  SPRIG_TRY(GrB_Matrix_new(C, GrB_FP32, size[0], size[1]));
  return GrB_transpose(*C, NULL, NULL, R, transpose ? NULL : GrB_DESC_T0);
}

// share = this rank's rows of that
static sprig_status take_share(GrB_Matrix *share, GrB_Matrix R, bool transpose, sprig_comm comm) {
  if (!comm) return new_oriented(share, R, transpose);
  GrB_Matrix all = NULL;
  int rank;
  SPRIG_TRY(sprig_comm_rank(&rank, comm));
  sprig_status status = rank == 0 ? new_oriented(&all, R, transpose) : GrB_SUCCESS;
  if (status == GrB_SUCCESS) status = sprig_divide(share, NULL, all, NULL, comm);
  GrB_free(&all);
  return status;
}

// whole = the factors of a side
static sprig_status collect(GrB_Matrix *whole, const side *s, sprig_comm comm) {
  return comm ? sprig_gather_matrix(whole, s->X, SPRIG_EVERY_RANK, comm)
              : GrB_Matrix_dup(whole, s->X);
}

static sprig_status improve(GrB_Matrix *whole, const side *s, GrB_Matrix Y, GrB_Matrix ridge,
                            sprig_recommender model) {
  GrB_free(whole); // The share may then be written in place.
  SPRIG_TRY(find_gram(&model->gram, Y, ridge));
  SPRIG_TRY(solve(s, (held_still){Y, model->gram}, STEPS_IN_SWEEP));
  return collect(whole, s, model->fitting.options.comm);
}

// The items start as sums of random users, which already lean to the main directions of the
// ratings, and are exactly zero where there are none.
static sprig_status sweep(side *users, side *items, GrB_Matrix *ridge, sprig_recommender model) {
  const sprig_fit_options *options = &model->fitting.options;
  sp_factors *f = &model->factors;
  SPRIG_TRY(take_share(&users->R, model->histories.liked, false, options->comm));
  SPRIG_TRY(take_share(&items->R, model->histories.liked, true, options->comm));
  SPRIG_TRY(start_side(users, model));
  SPRIG_TRY(start_side(items, model));
  double reach = 0.2 * sqrt((double)model->items / (double)model->liked_count);
  sprig_random_options random = {.seed = options->seed, .low = -reach, .high = reach};
  SPRIG_TRY(GrB_Matrix_new(&f->U, GrB_FP32, model->users, model->width));
  SPRIG_TRY(sprig_random_matrix(f->U, NULL, NULL, &random, NULL));
  SPRIG_TRY(sprig_spmm(items->X, items->R, f->U, NULL));
  SPRIG_TRY(collect(&f->V, items, options->comm));
  // ridge = penalty I, with its zeros
  SPRIG_TRY(sp_new_diagonal(ridge, model->width, options->penalty));
  SPRIG_TRY(GrB_assign(*ridge, NULL, GrB_PLUS_FP32, 0.0F, GrB_ALL, model->width, GrB_ALL,
                       model->width, NULL));

  for (uint64_t done = 0; done < options->epochs; done++) {
    SPRIG_TRY(sprig_report_progress("training", done, options->epochs));
    SPRIG_TRY(improve(&f->U, users, f->V, *ridge, model));
    SPRIG_TRY(improve(&f->V, items, f->U, *ridge, model));
  }
  return find_gram(&model->gram, f->V, *ridge);
}

// A sweep takes about two nanoseconds for each factor of a rating, and more for a user or an item.
sprig_status sp_expect_sweeps(sprig_recommender model, uint64_t rank, uint64_t sweeps) {
  double width = (double)rank, rows = (double)(model->users + model->items);
  double seconds = 1e-9 * width * (2 * (double)model->liked_count + rows * (20 + width / 4));
  return sprig_expect_work((double)sweeps * seconds);
}

sprig_status sp_fit_als(sprig_recommender model) {
  SPRIG_TRY(sp_expect_sweeps(model, model->width, model->fitting.options.epochs));
  side users = {0}, items = {0};
  GrB_Matrix ridge = NULL;
  sprig_status status = sweep(&users, &items, &ridge, model);
  GrB_free(&ridge);
  free_side(&users);
  free_side(&items);
  return status;
}

sprig_status sp_fold_in_als(GrB_Matrix U, sprig_recommender model, GrB_Matrix baskets) {
  side s = {0};
  sprig_status status = new_oriented(&s.R, baskets, false);
  if (status == GrB_SUCCESS) status = start_side(&s, model);
  if (status == GrB_SUCCESS)
    status = solve(&s, (held_still){model->factors.V, model->gram},
                   sp_least(model->width + 1, MOST_STEPS_FOR_BASKET));
  if (status == GrB_SUCCESS) status = GrB_apply(U, NULL, NULL, GrB_IDENTITY_FP32, s.X, NULL);
  free_side(&s);
  return status;
}
