// LightGCN. Users and items are the vertices of one graph, whose adjacency A is scaled by the
// square roots of the degrees at both ends. The factors are the mean of E, A E, A^2 E and so on,
// and only the embeddings E are learned. Each step samples users u, each with a rated item i and
// an unrated one j, and Adam lowers the mean of
//
//   -log sigmoid(f(u) . (f(i) - f(j))) + penalty (|E(u)|^2 + |E(i)|^2 + |E(j)|^2) / 2.
//
// A is symmetric, so the gradient is spread back by the same products.
//
// He, Deng, Wang, Li, Zhang and Wang, "LightGCN: simplifying and powering graph convolution network
// for recommendation", 2020. Rendle and others, "BPR: Bayesian personalized ranking from implicit
// feedback", 2009.
#include "apps/recommender/matrices.h"
#include "apps/recommender/recommender.h"

enum { ENDS = 3, MOST_BATCH = 1 << 24, MOST_DRAWS = 32, SAMPLES_PER_THREAD = 4096 };

// Its objects are freed in one place, so each step may fail at any call.
typedef struct {
  sprig_recommender model;
  const sprig_fit_options *options;
  GrB_Index vertices, batch;
  GrB_Index *range; // 0, 1, 2 and so on.
  GrB_Matrix scaled, A;
  GrB_Matrix E, moments[2], spread, gradient, scratch;

  // Row b of `picks` picks the user of sample b, and row batch + b the difference of its items.
  // `partners` joins each of those rows to the other.
  GrB_Matrix picks, picked, partners, slopes, pulls, decay;
  sp_host_rows ratings;
  GrB_Index *raters, rater_count; // The users who have ratings.
  GrB_Index *rows, *ends;
  float *signs, *decays;
  uint64_t counter; // Of samples. Each has random numbers of its own, whichever thread draws it.
} fit;

// A = [0 R; R' 0], with each entry divided by the square root of its ends' degrees
static sprig_status build_graph(fit *f) {
  sprig_recommender m = f->model;
  const GrB_Index *items = f->range + m->users;
  SPRIG_TRY(sp_new_like(&f->scaled, GrB_FP32, m->histories.liked));
  SPRIG_TRY(
      sp_scale_by_power(f->scaled, m->histories.liked, m->histories.degrees, -0.5, SPRIG_EACH_ROW));
  SPRIG_TRY(sp_scale_by_power(f->scaled, f->scaled, m->fans, -0.5, SPRIG_EACH_COLUMN));
  SPRIG_TRY(GrB_Matrix_new(&f->A, GrB_FP32, f->vertices, f->vertices));
  SPRIG_TRY(GrB_assign(f->A, NULL, NULL, f->scaled, f->range, m->users, items, m->items, NULL));
  return GrB_eWiseAdd(f->A, NULL, NULL, GrB_PLUS_FP32, f->A, f->A, GrB_DESC_T1);
}

static sprig_status prepare_batches(fit *f) {
  GrB_Index batch = f->batch;
  SPRIG_TRY(sp_read_rows(&f->ratings, f->model->histories.liked));
  SPRIG_TRY(ALLOCATE(f->raters, f->ratings.nrows));
  for (GrB_Index u = 0; u < f->ratings.nrows; u++)
    if (f->ratings.offsets[u + 1] > f->ratings.offsets[u]) f->raters[f->rater_count++] = u;
  SPRIG_TRY(ALLOCATE(f->rows, ENDS * batch));
  SPRIG_TRY(ALLOCATE(f->ends, ENDS * batch));
  SPRIG_TRY(ALLOCATE(f->signs, ENDS * batch));
  SPRIG_TRY(ALLOCATE(f->decays, ENDS * batch));
  for (GrB_Index e = 0; e < ENDS * batch; e++) {
    f->rows[e] = e;
    f->ends[e] = e < batch ? e + batch : e - batch; // Until the first sample, each row's partner.
    f->signs[e] = 1;
    f->decays[e] = (float)(f->options->penalty / (double)batch);
  }
  SPRIG_TRY(GrB_Matrix_new(&f->partners, GrB_FP32, 2 * batch, 2 * batch));
  SPRIG_TRY(GrB_Matrix_build_FP32(f->partners, f->rows, f->ends, f->signs, 2 * batch, NULL));
  for (GrB_Index e = batch; e < ENDS * batch; e++) f->rows[e] = batch + (e - batch) / 2;
  SPRIG_TRY(sp_new_like(&f->slopes, GrB_FP32, f->partners));
  SPRIG_TRY(GrB_Matrix_new(&f->picks, GrB_FP32, 2 * batch, f->vertices));
  SPRIG_TRY(GrB_Matrix_new(&f->picked, GrB_FP32, 2 * batch, f->model->width));
  SPRIG_TRY(sp_new_like(&f->pulls, GrB_FP32, f->picked));
  return sp_new_like(&f->decay, GrB_FP32, f->A);
}

static sprig_status prepare(fit *f) {
  SPRIG_TRY(ALLOCATE(f->range, f->vertices));
  for (GrB_Index v = 0; v < f->vertices; v++) f->range[v] = v;
  SPRIG_TRY(build_graph(f));
  SPRIG_TRY(prepare_batches(f));
  GrB_Matrix *dense[] = {&f->E, &f->moments[0], &f->moments[1], &f->gradient};
  for (size_t d = 0; d < LENGTH(dense); d++)
    SPRIG_TRY(GrB_Matrix_new(dense[d], GrB_FP32, f->vertices, f->model->width));
  sprig_random_options random = {
      .seed = f->options->seed, .distribution = SPRIG_NORMAL, .deviation = 0.1};
  return sprig_random_matrix(f->E, NULL, NULL, &random, NULL);
}

static GrB_Index draw(uint64_t *counter, GrB_Index limit) {
  return sp_mix((*counter)++) % limit;
}

// If every draw hits a rated item, it gives the sample's own item, whose two terms then cancel.
static GrB_Index draw_unrated(const fit *f, uint64_t *counter, GrB_Index user, GrB_Index own) {
  for (int d = 0; d < MOST_DRAWS; d++) {
    GrB_Index item = draw(counter, f->model->items);
    if (!sp_row_has(&f->ratings, user, item)) return item;
  }
  return own;
}

// Every user is drawn as often, however many ratings they have, since each counts alike in recall.
static void draw_sample(const fit *f, GrB_Index b) {
  uint64_t counter = sp_mix(f->counter + b);
  GrB_Index user = f->raters[draw(&counter, f->rater_count)];
  const GrB_Index *bounds = f->ratings.offsets + user;
  GrB_Index item = f->ratings.columns[bounds[0] + draw(&counter, bounds[1] - bounds[0])];
  GrB_Index other = draw_unrated(f, &counter, user, item);
  // The lower item goes first, so that `picks` is built without a sort.
  GrB_Index pair = f->batch + 2 * b, liked = pair + (item > other),
            unrated = pair + (item <= other);
  f->ends[b] = user;
  f->ends[liked] = f->model->users + item;
  f->ends[unrated] = f->model->users + other;
  f->signs[liked] = 1;
  f->signs[unrated] = -1;
}

static sprig_status sample(fit *f) {
  GrB_Index batch = f->batch;
  sprig_usage usage;
  SPRIG_TRY(sprig_get_usage(&usage));
#pragma omp parallel for num_threads(sp_least(usage.threads, 1 + batch / SAMPLES_PER_THREAD))
  for (GrB_Index b = 0; b < batch; b++) draw_sample(f, b);
  f->counter += batch;
  SPRIG_TRY(GrB_Matrix_clear(f->picks));
  SPRIG_TRY(GrB_Matrix_clear(f->decay));
  SPRIG_TRY(GrB_Matrix_build(f->picks, f->rows, f->ends, f->signs, ENDS * batch, GrB_PLUS_FP32));
  return GrB_Matrix_build(f->decay, f->ends, f->ends, f->decays, ENDS * batch, GrB_PLUS_FP32);
}

// spread = (X + A (X + A (X + ...))) / (layers + 1)
static sprig_status spread(fit *f, GrB_Matrix X) {
  uint64_t layers = f->options->layers;
  for (uint64_t layer = 1; layer <= layers; layer++) {
    double share = layer == layers ? 1 / (double)(layers + 1) : 1;
    GrB_free(&f->scratch);
    f->scratch = f->spread;
    f->spread = NULL;
    SPRIG_TRY(GrB_Matrix_dup(&f->spread, X));
    SPRIG_TRY(sprig_spmm(f->spread, f->A, layer == 1 ? X : f->scratch,
                         &(sprig_spmm_options){.alpha = share, .beta = share}));
  }
  return GrB_SUCCESS;
}

static sprig_status take_step(fit *f, uint64_t step) {
  SPRIG_TRY(sample(f));
  SPRIG_TRY(spread(f, f->E));
  // slopes<partners> = sigmoid(-picked picked'), where picked = picks spread
  SPRIG_TRY(sprig_spmm(f->picked, f->picks, f->spread, NULL));
  SPRIG_TRY(sprig_sddmm(f->slopes, f->partners, f->picked, f->picked,
                        &(sprig_sddmm_options){.transpose_b = true, .alpha = -1}));
  SPRIG_TRY(GrB_apply(f->slopes, NULL, NULL, SPRIG_SIGMOID_FP32, f->slopes, NULL));
  // gradient = -picks' slopes picked / batch
  SPRIG_TRY(sprig_spmm(f->pulls, f->slopes, f->picked, NULL));
  SPRIG_TRY(sprig_spmm(f->gradient, f->picks, f->pulls,
                       &(sprig_spmm_options){.transpose_a = true, .alpha = -1 / (double)f->batch}));
  // The gradient by E = spread(gradient) + decay E
  SPRIG_TRY(spread(f, f->gradient));
  SPRIG_TRY(sprig_spmm(f->spread, f->decay, f->E, &(sprig_spmm_options){.beta = 1}));
  sprig_adam_options adam = {.learning_rate = f->options->learning_rate};
  return sprig_adam_matrix(f->E, f->moments[0], f->moments[1], f->spread, step, &adam);
}

static sprig_status descend(fit *f) {
  sprig_recommender m = f->model;
  uint64_t epochs = f->options->epochs, steps = (m->liked_count + f->batch - 1) / f->batch;
  // A product takes about half a nanosecond for each factor of a rating, and four for a vertex.
  double product = 1e-9 * (double)m->width * ((double)m->liked_count / 2 + 4 * (double)f->vertices);
  SPRIG_TRY(sprig_expect_work((double)epochs * (double)(steps * 2 * f->options->layers) * product));
  SPRIG_TRY(prepare(f));
  for (uint64_t epoch = 0; epoch < epochs; epoch++)
    for (uint64_t step = 0; step < steps; step++) {
      SPRIG_TRY(sprig_report_progress("training", epoch, epochs));
      SPRIG_TRY(take_step(f, epoch * steps + step + 1));
    }
  SPRIG_TRY(spread(f, f->E));
  SPRIG_TRY(sp_pick_rows(&m->factors.U, GrB_FP32, f->spread, f->range, m->users));
  return sp_pick_rows(&m->factors.V, GrB_FP32, f->spread, f->range + m->users, m->items);
}

sprig_status sp_fit_lightgcn(sprig_recommender model) {
  sprig_fit_options *options = &model->fitting.options;
  options->batch = sp_least(options->batch, sp_least(model->liked_count, MOST_BATCH));
  fit f = {model, options, model->users + model->items, options->batch,
           .counter = sp_mix(options->seed)};
  sprig_status status = descend(&f);
  FREE_MATRICES(&f.scaled, &f.A, &f.E, &f.moments[0], &f.moments[1], &f.spread, &f.gradient,
                &f.scratch, &f.picks, &f.picked, &f.partners, &f.slopes, &f.pulls, &f.decay);
  sp_free_rows(&f.ratings);
  void *arrays[] = {f.range, f.raters, f.rows, f.ends, f.signs, f.decays};
  for (size_t a = 0; a < LENGTH(arrays); a++) sprig_free(arrays[a]);
  return status;
}

// Someone new has no embedding, and gets what one more layer would bring from their items.
sprig_status sp_fold_in_lightgcn(GrB_Matrix U, sprig_recommender model, GrB_Matrix baskets) {
  GrB_Matrix scaled = NULL;
  GrB_Vector sizes = NULL;
  sprig_status status = sp_new_like(&scaled, GrB_FP32, baskets);
  if (status == GrB_SUCCESS) status = sp_new_sums(&sizes, baskets, SPRIG_EACH_ROW);
  if (status == GrB_SUCCESS)
    status = sp_scale_by_power(scaled, baskets, sizes, -0.5, SPRIG_EACH_ROW);
  if (status == GrB_SUCCESS)
    status = sp_scale_by_power(scaled, scaled, model->fans, -0.5, SPRIG_EACH_COLUMN);
  if (status == GrB_SUCCESS) status = sprig_spmm(U, scaled, model->factors.V, NULL);
  GrB_free(&scaled);
  GrB_free(&sizes);
  return status;
}
