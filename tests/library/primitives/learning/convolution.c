// The patch operator and the convolutions made of it, against plain loops and finite differences.
#include "tests/library/primitives/learning/windows.h"

enum { CHANNELS = 3, FILTERS = 4 };

typedef struct {
  layout grid;
  GrB_Matrix S;
  model_matrix *X, *W, *G;
} convolution;

// A depthwise one has a column of weights for each channel, and another a row for each filter.
static convolution new_convolution(int shape, model_type type, bool depthwise) {
  convolution c = {.grid = layout_of(shape)};
  c.S = patches_of(c.grid, SPRIG_EACH_TAP, type);
  c.X = model_new(type, c.grid.pixels, CHANNELS);
  c.W = depthwise ? model_new(type, c.grid.taps, CHANNELS)
                  : model_new(type, FILTERS, c.grid.taps * CHANNELS);
  c.G = depthwise ? model_new(type, c.grid.windows, CHANNELS)
                  : model_new(type, FILTERS, c.grid.windows);
  return c;
}

static GrB_Matrix im2col(const convolution *c) {
  GrB_Type type = library_type(c->X->type);
  GrB_Matrix taps = new_matrix(type, (GrB_Index)c->grid.windows * c->grid.taps, CHANNELS);
  GrB_Matrix patches = new_matrix(type, c->grid.windows, (GrB_Index)c->grid.taps * CHANNELS);
  OK(sprig_spmm(taps, c->S, stored(c->X), NULL));
  OK(sprig_reshape(patches, taps));
  return patches;
}

static GrB_Matrix convolve(const convolution *c) {
  GrB_Matrix Y = empty_like(c->G).matrix;
  OK(sprig_spmm(Y, stored(c->W), im2col(c), &(sprig_spmm_options){.transpose_b = true}));
  return Y;
}

TEST_EACH_PAIR(pruned_convolution_agrees_with_loops, int shape, shape_names, int precision,
               precision_names) {
  convolution c = new_convolution(shape, REAL_TYPE(precision), false);
  fill(c.X, 1, SMALL);
  fill(c.W, 0.4, SMALL);
  model_matrix *Y = fill_with(c.G, 1, 0);
  for (int w = 0; w < c.grid.windows; w++)
    FOR_ENTRIES (c.W, filter, input) {
      number x = or_zero(c.X, pixel_of(c.grid, w, input / CHANNELS), input % CHANNELS);
      put(Y, filter, w, at(Y, filter, w) + at(c.W, filter, input) * x);
    }
  expect_matrix(convolve(&c), Y);
}

static number convolution_loss(const void *layer) {
  return weighted_sum(convolve(layer), ((const convolution *)layer)->G);
}

TEST_EACH(pruned_convolution_agrees_with_finite_differences, int shape, shape_names) {
  convolution c = new_convolution(shape, TYPE_FP64, false);
  fill_reals(c.X, 1, 2);
  GrB_Matrix W = stored(fill_reals(c.W, 0.4, 2)), G = stored(fill_reals(c.G, 1, 2));
  GrB_Matrix patches = im2col(&c);
  GrB_Matrix taps = new_matrix(GrB_FP64, (GrB_Index)c.grid.windows * c.grid.taps, CHANNELS);
  object dW = empty_like(c.W), dX = empty_like(c.X);
  sprig_spmm_options transposed = {.transpose_a = true};
  OK(sprig_sddmm(dW.matrix, W, G, patches, NULL));
  OK(sprig_spmm(patches, G, W, &transposed));
  OK(sprig_reshape(taps, patches));
  OK(sprig_spmm(dX.matrix, c.S, taps, &transposed));
  expect_gradient(dW, c.W, convolution_loss, &c);
  expect_gradient(dX, c.X, convolution_loss, &c);
}

typedef enum { FORWARD, BY_IMAGE, BY_WEIGHTS, CALLS } depthwise_call;

static model_matrix *model_depthwise(convolution c, depthwise_call which) {
  const model_matrix *like = which == FORWARD ? c.G : which == BY_IMAGE ? c.X : c.W;
  model_matrix *T = fill_with(model_like(like, like->type), 1, 0);
  FOR_CELLS (c.G, w, k)
    for (int t = 0; t < c.grid.taps; t++) {
      int p = pixel_of(c.grid, w, t);
      if (p < 0) continue;
      number x = or_zero(c.X, p, k), weight = or_zero(c.W, t, k), g = or_zero(c.G, w, k);
      const int rows[CALLS] = {w, p, t};
      const number terms[CALLS] = {weight * x, weight * g, x * g};
      put(T, rows[which], k, at(T, rows[which], k) + terms[which]);
    }
  return T;
}

static sprig_status call_depthwise(depthwise_call which, GrB_Matrix S, GrB_Matrix X, GrB_Matrix W,
                                   GrB_Matrix G) {
  if (which == FORWARD) return sprig_depthwise(G, S, X, W);
  return which == BY_IMAGE ? sprig_depthwise_gradient(X, G, S, W)
                           : sprig_depthwise_weight_gradient(W, G, S, X);
}

static void attempt_depthwise(int round) {
  depthwise_call which = (depthwise_call)(round % CALLS);
  convolution c = new_convolution(round / CALLS % SHAPES, REAL_TYPE(random_below(2)), true);
  const model_matrix *before[CALLS] = {fill_somehow(c.G), fill_somehow(c.X), fill_somehow(c.W)};
  GrB_Matrix G = stored(c.G), X = stored(c.X), W = stored(c.W), outputs[CALLS] = {G, X, W};
  SUCCEED_OR_KEEP(outputs[which], before[which], call_depthwise(which, c.S, X, W, G));
  expect_matrix(outputs[which], model_depthwise(c, which));
}

TEST(depthwise_agrees_with_loops_or_runs_out) {
  for (int round = 0; round < by_effort(3 * CALLS * SHAPES, CALLS); round++)
    fail_each_allocation(attempt_depthwise, round);
}

static number depthwise_loss(const void *layer) {
  const convolution *c = layer;
  GrB_Matrix Y = empty_like(c->G).matrix;
  OK(sprig_depthwise(Y, c->S, stored(c->X), stored(c->W)));
  return weighted_sum(Y, c->G);
}

TEST_EACH(depthwise_agrees_with_finite_differences, int shape, shape_names) {
  convolution c = new_convolution(shape, TYPE_FP64, true);
  GrB_Matrix X = stored(fill_reals(c.X, 1, 2)), W = stored(fill_reals(c.W, 1, 2));
  GrB_Matrix G = stored(fill_reals(c.G, 1, 2));
  object dX = empty_like(c.X), dW = empty_like(c.W);
  OK(sprig_depthwise_gradient(dX.matrix, G, c.S, W));
  OK(sprig_depthwise_weight_gradient(dW.matrix, G, c.S, X));
  expect_gradient(dX, c.X, depthwise_loss, &c);
  expect_gradient(dW, c.W, depthwise_loss, &c);
}

TEST(depthwise_may_overwrite_its_image) {
  convolution c = new_convolution(4, TYPE_FP32, true);
  GrB_Matrix X = stored(fill(c.X, 1, SMALL));
  OK(sprig_depthwise(X, c.S, X, stored(fill(c.W, 1, SMALL))));
  expect_matrix(X, model_depthwise(c, FORWARD));
}

TEST(depthwise_refuses_other_shapes) {
  convolution c = new_convolution(0, TYPE_FP32, true);
  GrB_Matrix X = stored(c.X), W = stored(c.W), G = stored(c.G), odd = new_matrix(GrB_FP32, 9, 3);
  static const char *const causes[CALLS] = {"S is 48 x 20, X 20 x 3, W 9 x 3 and Y 12 x 3",
                                            "S is 48 x 20, C 20 x 3, W 9 x 3 and G 12 x 3",
                                            "S is 48 x 20, X 20 x 3, C 9 x 3 and G 12 x 3"};
  for (depthwise_call which = 0; which < CALLS; which++) {
    EXPECT_STATUS(GrB_DIMENSION_MISMATCH, call_depthwise(which, c.S, odd, W, G));
    EXPECT_STATUS(GrB_DIMENSION_MISMATCH, call_depthwise(which, c.S, X, W, odd));
    EXPECT_STATUS(GrB_DIMENSION_MISMATCH, call_depthwise(which, c.S, X, odd, G));
    expect_cause(causes[which]);
    EXPECT_STATUS(GrB_NULL_POINTER, call_depthwise(which, c.S, X, NULL, G));
  }
}

static void attempt_reshape(int round) {
  const model_matrix *A = fill_somehow(model_new(random_type(), 4, 6));
  model_matrix *before = fill_somehow(model_new(round % 2 ? A->type : TYPE_FP64, 8, 3));
  model_matrix *T = model_like(before, before->type);
  FOR_CELLS (T, i, j) put(T, i, j, or_zero(A, (3 * i + j) / 6, (3 * i + j) % 6));
  GrB_Matrix C = stored(before), input = stored(A);
  SUCCEED_OR_KEEP(C, before, sprig_reshape(C, input));
  expect_matrix(C, T);
  // The two may share values, but a write to one must not reach the other.
  OK(GrB_assign(C, NULL, GrB_PLUS_FP64, 1.0, GrB_ALL, 8, GrB_ALL, 3, NULL));
  expect_matrix(input, A);
}

TEST(reshape_reads_by_row_or_runs_out) {
  for (int round = 0; round < by_effort(30, 2); round++)
    fail_each_allocation(attempt_reshape, round);
}

TEST(reshape_copies_nothing_and_refuses_other_sizes) {
  GrB_Matrix A = new_matrix(GrB_FP32, 500, 200), C = new_matrix(GrB_FP32, 100, 1000);
  OK(sprig_random_matrix(A, NULL, NULL, NULL, NULL));
  uint64_t before = start_measuring();
  OK(sprig_reshape(C, A));
  expect_peak_below(10000, before);
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_reshape(C, new_matrix(GrB_FP32, 3, 4)));
  expect_cause("3 x 4 cannot be reshaped to 100 x 1000");
}

static void attempt_patches(int rows) {
  sprig_patch_options options = {{4, 4}, {2, 2}, .rows = (sprig_patch_rows)rows};
  GrB_Matrix S = NULL;
  if (RUNS_OUT(sprig_patches(&S, NULL, GrB_FP32, &options)))
    assert_null(S);
  else
    assert_int_equal(entries_of(KEEP(S)), 9 * 4);
}

TEST(patches_run_out) {
  fail_each_allocation(attempt_patches, SPRIG_EACH_TAP);
  fail_each_allocation(attempt_patches, SPRIG_EACH_WINDOW);
}

TEST(patches_refuse_mistakes) {
  const GrB_Index most = GrB_INDEX_MAX + 1;
  const sprig_patch_options wrong[] = {
      {.image = {4, 4}},
      {{4, 0}, .kernel = {1, 1}},
      {{4, 4}, {1, 1}, .padding = {0, UINT64_MAX}},
      {{4, 4}, {1, 1}, .padding = {most, most}},
      {{most, most}, {1, 1}, .batch = most},
      {{40000, 40000}, .kernel = {3, 3}},
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
      {{4, 4}, {1, 1}, .rows = (sprig_patch_rows)2},
      {{4, 4}, {1, 1}, .reserved[7] = 1},
  };
  GrB_Matrix S = NULL;
  for (int k = 0; k < LENGTH(wrong); k++)
    EXPECT_STATUS(GrB_INVALID_VALUE, sprig_patches(&S, NULL, GrB_FP32, &wrong[k]));
  sprig_patch_options wide = {{4, 2}, {3, 3}, .padding = {0, 1}, .dilation = {1, 2}};
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_patches(&S, NULL, GrB_FP32, &wide));
  expect_cause("spans 3 x 5, but the padded image is 4 x 4");
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH, sprig_patches(&S, NULL, GrB_INT32, &wide));
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_patches(&S, NULL, GrB_FP32, NULL));
  assert_null(S);
}
