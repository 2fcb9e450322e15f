// Max and mean pooling, against plain loops and finite differences.
#include "tests/library/primitives/learning/windows.h"

enum { CHANNELS = 3 };

typedef struct {
  layout grid;
  GrB_Matrix P;
  model_matrix *X, *G;
  bool takes_mean;
} pooling;

static pooling new_pooling(int shape, model_type type) {
  pooling p = {.grid = layout_of(shape)};
  p.P = patches_of(p.grid, SPRIG_EACH_WINDOW, type);
  p.X = model_new(type, p.grid.pixels, CHANNELS);
  p.G = model_new(type, p.grid.windows, CHANNELS);
  return p;
}

typedef struct {
  model_matrix *Y, *positions, *gradient;
} maxima;

static maxima model_max_pool(pooling p, model_type index) {
  maxima m = {model_like(p.G, p.G->type), model_like(p.G, index),
              fill_with(model_like(p.X, p.X->type), 1, 0)};
  FOR_CELLS (m.Y, w, c) {
    int best = -1;
    number greatest = 0;
    for (int t = 0; t < p.grid.taps; t++) {
      int pixel = pixel_of(p.grid, w, t);
      if (pixel < 0) continue;
      number x = or_zero(p.X, pixel, c);
      if (best < 0 || x > greatest || (isnan(x) && !isnan(greatest))) best = pixel, greatest = x;
    }
    put(m.Y, w, c, greatest);
    put(m.positions, w, c, best);
    if (best >= 0 && has(p.G, w, c))
      put(m.gradient, best, c, at(m.gradient, best, c) + at(p.G, w, c));
  }
  return m;
}

typedef enum { TIES, NEGATIVE, ALL_EQUAL, EXTREME, GAPS, IMAGES } image_kind;

static void paint(model_matrix *X, image_kind kind) {
  const number extremes[] = {-INFINITY, -INFINITY, -INFINITY, -1, INFINITY, NAN};
  FOR_CELLS (X, i, j) {
    const number values[IMAGES] = {random_below(3), -1 - (number)random_below(50), -2,
                                   extremes[random_below(LENGTH(extremes))], -1};
    if (kind != GAPS || random_chance(0.7)) put(X, i, j, values[kind]);
  }
}

TEST_EACH_PAIR(max_pooling_agrees_with_loops, int shape, shape_names, int precision,
               precision_names) {
  REPEAT (kind, IMAGES) {
    describe_case("image of kind %d", kind);
    pooling p = new_pooling(shape, REAL_TYPE(precision));
    paint(p.X, (image_kind)kind);
    fill(p.G, 0.9, SMALL);
    if (kind == EXTREME) put(p.G, 0, 0, INFINITY); // Which only the winner may get.
    maxima m = model_max_pool(p, kind % 2 ? TYPE_INT32 : TYPE_INT64);
    GrB_Matrix X = stored(p.X), Y = empty_like(m.Y).matrix;
    GrB_Matrix positions = empty_like(m.positions).matrix;
    OK(sprig_max_pool(Y, NULL, p.P, X));
    expect_matrix(Y, m.Y);
    OK(sprig_max_pool(Y, positions, p.P, X));
    expect_matrix(Y, m.Y);
    expect_matrix(positions, m.positions);
    OK(sprig_max_pool_gradient(X, stored(p.G), p.P, positions));
    expect_matrix(X, m.gradient);
  }
}

TEST_EACH_PAIR(mean_pooling_agrees_with_loops, int shape, shape_names, int precision,
               precision_names) {
  pooling p = new_pooling(shape, REAL_TYPE(precision));
  fill_reals(p.X, 1, 2);
  model_matrix *means = p.G;
  FOR_CELLS (means, w, c) {
    number sum = 0, count = 0;
    for (int t = 0; t < p.grid.taps; t++)
      if (pixel_of(p.grid, w, t) >= 0) sum += at(p.X, pixel_of(p.grid, w, t), c), count++;
    put(means, w, c, count > 0 ? sum / count : 0);
  }
  object Y = empty_like(means);
  OK(sprig_spmm(Y.matrix, p.P, stored(p.X), NULL));
  expect_close(Y, means, 0, 16 * epsilon_of(means->type));
}

static number pooling_loss(const void *layer) {
  const pooling *p = layer;
  GrB_Matrix X = stored(p->X), Y = empty_like(p->G).matrix;
  OK(p->takes_mean ? sprig_spmm(Y, p->P, X, NULL) : sprig_max_pool(Y, NULL, p->P, X));
  return weighted_sum(Y, p->G);
}

TEST_EACH(pooling_agrees_with_finite_differences, int shape, shape_names) {
  pooling p = new_pooling(shape, TYPE_FP64);
  GrB_Matrix X = stored(fill_reals(p.X, 1, 2)), G = stored(fill_reals(p.G, 1, 2));
  GrB_Matrix positions = new_matrix(GrB_INT32, p.grid.windows, CHANNELS);
  object dX = empty_like(p.X);
  OK(sprig_max_pool(empty_like(p.G).matrix, positions, p.P, X));
  OK(sprig_max_pool_gradient(dX.matrix, G, p.P, positions));
  expect_gradient(dX, p.X, pooling_loss, &p);
  p.takes_mean = true;
  OK(sprig_spmm(dX.matrix, p.P, G, &(sprig_spmm_options){.transpose_a = true}));
  expect_gradient(dX, p.X, pooling_loss, &p);
}

// Each vertex has a loop, so the product has no empty row. The image is overwritten.
TEST_EACH(max_pooling_over_a_graph_is_the_semiring_product, form how, form_names) {
  int n = by_effort(600, 50);
  model_matrix *A = random_matrix(TYPE_INT8, n, n, 0.02);
  for (int v = 0; v < n; v++) put(A, v, v, 0), put(A, 0, v, 1);
  const model_matrix *features = random_reals(TYPE_FP32, n, 37, 1);
  GrB_Matrix P = upload_as(A, how).matrix, X = stored(features);
  object product = empty_like(features);
  OK(GrB_mxm(product.matrix, NULL, NULL, GrB_MAX_SECOND_SEMIRING_FP32, P, X, NULL));
  OK(sprig_max_pool(X, NULL, P, X));
  expect_matrix(X, download(product, features));
}

static void attempt_max_pool(int round) {
  pooling p = new_pooling(round / 2, TYPE_FP32);
  fill(p.X, 1, SMALL);
  fill(p.G, 1, SMALL);
  maxima m = model_max_pool(p, TYPE_INT32);
  const model_matrix *old = round % 2 ? m.positions : fill(model_like(p.G, TYPE_INT32), 1, SMALL);
  GrB_Matrix X = stored(p.X), G = stored(p.G), positions = stored(old);
  if (round % 2) {
    SUCCEED_OR_KEEP(X, p.X, sprig_max_pool_gradient(X, G, p.P, positions));
    expect_matrix(X, m.gradient);
    return;
  }
  bool failed = RUNS_OUT(sprig_max_pool(G, positions, p.P, X));
  expect_matrix(G, failed ? p.G : m.Y);
  expect_matrix(positions, failed ? old : m.positions);
}

TEST(max_pooling_runs_out) {
  for (int round = 0; round < by_effort(2 * SHAPES, 2); round++)
    fail_each_allocation(attempt_max_pool, round);
}

TEST(positions_outside_their_window_add_nothing) {
  pooling p = new_pooling(0, TYPE_FP32);
  model_matrix *positions = model_like(p.G, TYPE_INT64);
  put(positions, 0, 0, p.grid.pixels - 1);
  put(positions, 1, 0, -7);
  put(positions, 0, 1, 0x1p32);
  GrB_Matrix C = stored(p.X);
  OK(sprig_max_pool_gradient(C, stored(fill_with(p.G, 1, 1)), p.P, stored(positions)));
  expect_matrix(C, fill_with(p.X, 1, 0));
}

TEST(max_pooling_refuses_mistakes) {
  pooling p = new_pooling(0, TYPE_FP32);
  GrB_Matrix X = stored(p.X), Y = stored(fill(p.G, 1, SMALL)), wrapped = NULL;
  GrB_Matrix positions = new_matrix(GrB_INT32, 12, 3), narrow = new_matrix(GrB_INT32, 12, 2);
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_max_pool(Y, NULL, p.P, Y));
  expect_cause("X is 12 x 3, but needs a row for each column of P, which is 12 x 20");
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_max_pool(X, positions, p.P, X));
  expect_cause("20 x 3, but the result is 12 x 3");
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_max_pool(Y, narrow, p.P, X));
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_max_pool_gradient(X, Y, p.P, narrow));
  expect_cause("Positions is 12 x 2, but the pooled image is 12 x 3");
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH, sprig_max_pool(Y, new_matrix(GrB_FP32, 12, 3), p.P, X));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_max_pool(positions, positions, p.P, X));
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_max_pool_gradient(X, Y, p.P, NULL));
  OK(sprig_wrap_dense(&wrapped, GrB_INT32, 12, 3, scratch(36, sizeof(int32_t)), NULL));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_max_pool(Y, KEEP(wrapped), p.P, X));
  expect_matrix(Y, p.G);
  assert_int_equal(entries_of(positions), 0);
}
