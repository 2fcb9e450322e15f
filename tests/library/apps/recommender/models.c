// The models that learn from who rated what, each against its definition worked out serially.
#include <math.h>
#include <string.h>

#include "tests/library/apps/recommender/tastes.h"
#include "tests/library/harness/faults.h"
#include "tests/library/harness/objects.h"
#include "tests/library/harness/usage.h"

enum { USERS = 40, ITEMS = 30, RANK = 6 };

// `scores` has NaN for an item that the model says nothing of. Those follow, by popularity.
static void expect_list(const tastes *t, int user, const double *scores, lists l, int top,
                        double tolerance) {
  bool taken[ITEMS];
  for (int i = 0; i < ITEMS; i++) taken[i] = has_rated(t, user, i);
  for (int place = user * top; place < (user + 1) * top; place++) {
    describe_case("user %d, place %d", user, place % top);
    double best = -INFINITY;
    int popular = -1;
    for (int i = 0; i < ITEMS; i++) {
      if (taken[i]) continue;
      best = fmax(best, scores[i]);
      if (popular < 0 || raters_of(t, i) > raters_of(t, popular)) popular = i;
    }
    GrB_Index item = l.items[place];
    if (popular < 0) {
      EXPECT(item == SPRIG_NO_ITEM && isnan(l.scores[place]), "the list goes on");
      continue;
    }
    EXPECT(item < ITEMS && !taken[item], "item %d is rated, or listed twice", (int)item);
    if (best == -INFINITY)
      EXPECT((int)item == popular && l.scores[place] == 0, "it is not the most popular");
    else
      EXPECT(scores[item] >= best - tolerance && fabs(l.scores[place] - scores[item]) <= tolerance,
             "it scores %g, should score %g, and the best is %g", l.scores[place], scores[item],
             best);
    taken[item] = true;
  }
}

static int ratings_by(const tastes *t, int user) {
  int count = 0;
  for (int i = 0; i < ITEMS; i++) count += has_rated(t, user, i);
  return count;
}

TEST(popular_lists_the_most_rated) {
  tastes t = plant_tastes(USERS, ITEMS);
  double raters[ITEMS];
  for (int i = 0; i < ITEMS; i++) raters[i] = raters_of(&t, i);
  lists l = lists_of(fit(t.R, quick_options(SPRIG_MODEL_POPULAR)), USERS + 1, ITEMS + 1);
  for (int u = 0; u <= USERS; u++) expect_list(&t, u, raters, l, ITEMS + 1, 0);
}

static double similarity(const tastes *t, int i, int j, const sprig_fit_options *options) {
  double shared = 0, walks = 0, a = raters_of(t, i), b = raters_of(t, j);
  for (int u = 0; u < USERS; u++)
    if (i != j && has_rated(t, u, i) && has_rated(t, u, j)) {
      shared++;
      walks += 1.0 / ratings_by(t, u);
    }
  if (shared == 0) return 0;
  return options->similarity ? shared / sqrt(a * b) : walks / a / pow(b, options->beta);
}

static const char *const similarity_names[] = {"rp3beta", "cosine"};

TEST_EACH(neighbours_are_the_most_similar, sprig_neighbour_similarity kind, similarity_names) {
  enum { KEPT = 3, TOP = 25 };
  tastes t = plant_tastes(USERS, ITEMS);
  sprig_fit_options options = {SPRIG_MODEL_NEIGHBOURS, .similarity = kind, .neighbours = KEPT,
                               .beta = kind ? 0 : 0.7};
  sprig_recommender model = fit(t.R, options);
  GrB_Matrix similarities;
  OK(sprig_recommender_similarities(&similarities, model));
  const double *S = table_of(keep_matrix(similarities));
  for (int i = 0; i < ITEMS; i++) {
    int kept = 0, possible = 0;
    double least_kept = INFINITY, most_dropped = 0;
    for (int j = 0; j < ITEMS; j++) {
      double exact = similarity(&t, i, j, &options), found = S[i * ITEMS + j];
      possible += exact > 0;
      kept += found != 0;
      if (found != 0) assert_true(fabs(found - exact) < 1e-7);
      if (found != 0) least_kept = fmin(least_kept, exact);
      if (found == 0) most_dropped = fmax(most_dropped, exact);
    }
    assert_int_equal(kept, possible < KEPT ? possible : KEPT);
    assert_true(least_kept >= most_dropped - 1e-12);
  }

  lists l = lists_of(model, USERS + 1, TOP);
  for (int u = 0; u <= USERS; u++) {
    double scores[ITEMS] = {0};
    for (int j = 0; j < ITEMS; j++) {
      for (int i = 0; i < ITEMS; i++) scores[j] += has_rated(&t, u, i) * S[i * ITEMS + j];
      if (scores[j] == 0) scores[j] = NAN;
    }
    expect_list(&t, u, scores, l, TOP, 0);
  }

  options.on_demand = true;
  expect_same_lists(l, lists_of(fit(t.R, options), 2, TOP));
  lists for_baskets = room_for_lists(USERS, TOP);
  OK(sprig_recommender_top_for_baskets(for_baskets.items, for_baskets.scores, model, t.R, TOP));
  expect_same_lists(l, for_baskets);
}

typedef struct {
  const double *U, *V;
} factor_tables;

static factor_tables factors_of(sprig_recommender model) {
  GrB_Matrix U, V;
  OK(sprig_recommender_factors(&U, &V, model));
  return (factor_tables){table_of(keep_matrix(U)), table_of(keep_matrix(V))};
}

static double product_at(factor_tables f, int user, int item) {
  double sum = 0;
  for (int k = 0; k < RANK; k++) sum += f.U[user * RANK + k] * f.V[item * RANK + k];
  return sum;
}

static void expect_lists_by_factors(const tastes *t, factor_tables f, lists l, int top,
                                    double tolerance) {
  for (int u = 0; (size_t)u * top < l.places; u++) {
    double scores[ITEMS];
    for (int i = 0; i < ITEMS; i++) scores[i] = ratings_by(t, u) ? product_at(f, u, i) : NAN;
    expect_list(t, u, scores, l, top, tolerance);
  }
}

TEST(als_reaches_a_minimum_of_its_loss) {
  enum { TOP = 5 };
  tastes t = plant_tastes(USERS, ITEMS);
  sprig_fit_options options = {SPRIG_MODEL_ALS, .rank = RANK, .epochs = by_effort(60, 4),
                               .penalty = 2, .alpha = 4};
  sprig_recommender model = fit(t.R, options);
  factor_tables f = factors_of(model);
  expect_lists_by_factors(&t, f, lists_of(model, USERS + 1, TOP), TOP, 1e-5);
  lists for_baskets = room_for_lists(USERS, TOP);
  OK(sprig_recommender_top_for_baskets(for_baskets.items, for_baskets.scores, model, t.R, TOP));
  if (low_effort()) return;

  // At the minimum a user is no different from a basket of the same items.
  expect_lists_by_factors(&t, f, for_baskets, TOP, 0.02);
  double of_users[USERS][RANK] = {{0}}, of_items[ITEMS][RANK] = {{0}};
  for (int u = 0; u < USERS; u++)
    for (int i = 0; i < ITEMS; i++) {
      bool rated = has_rated(&t, u, i);
      double slope = (1 + rated * options.alpha) * (product_at(f, u, i) - rated);
      for (int k = 0; k < RANK; k++) {
        of_users[u][k] += slope * f.V[i * RANK + k] + options.penalty * f.U[u * RANK + k] / ITEMS;
        of_items[i][k] += slope * f.U[u * RANK + k] + options.penalty * f.V[i * RANK + k] / USERS;
      }
    }
  for (int k = 0; k < RANK; k++) {
    for (int u = 0; u < USERS; u++) assert_true(fabs(of_users[u][k]) < 0.05);
    for (int i = 0; i < ITEMS; i++) assert_true(fabs(of_items[i][k]) < 0.05);
  }
  assert_true(product_at(f, 0, 0) > 0.5 && product_at(f, 0, ITEMS - 1) == 0);
}

// With too small a rate to move them, the embeddings are the random ones that they started as.
TEST(lightgcn_spreads_its_embeddings) {
  enum { LAYERS = 2, VERTICES = USERS + ITEMS };
  tastes t = plant_tastes(USERS, ITEMS);
  sprig_recommender model =
      fit(t.R, (sprig_fit_options){SPRIG_MODEL_LIGHTGCN, .seed = 3, .rank = RANK, .epochs = 1,
                                   .layers = LAYERS, .learning_rate = 1e-12});
  GrB_Matrix E = new_matrix(GrB_FP32, VERTICES, RANK);
  sprig_random_options random = {.seed = 3, .distribution = SPRIG_NORMAL, .deviation = 0.1};
  OK(sprig_random_matrix(E, NULL, NULL, &random, NULL));
  double *layer = table_of(E), *sum = table_of(E);
  for (int l = 0; l < LAYERS; l++) {
    double *next = scratch((size_t)VERTICES * RANK, sizeof *next);
    for (int u = 0; u < USERS; u++)
      for (int i = 0; i < ITEMS; i++)
        for (int k = 0; k < RANK && has_rated(&t, u, i); k++) {
          double weight = 1 / sqrt(ratings_by(&t, u) * raters_of(&t, i));
          next[u * RANK + k] += weight * layer[(USERS + i) * RANK + k];
          next[(USERS + i) * RANK + k] += weight * layer[u * RANK + k];
        }
    for (int p = 0; p < VERTICES * RANK; p++) sum[p] += next[p];
    layer = next;
  }
  factor_tables f = factors_of(model);
  for (int p = 0; p < VERTICES * RANK; p++) {
    double found = p < USERS * RANK ? f.U[p] : f.V[p - USERS * RANK];
    assert_true(fabs(found - sum[p] / (LAYERS + 1)) < 1e-6);
  }
  expect_lists_by_factors(&t, f, lists_of(model, USERS + 1, 4), 4, 1e-6);
}

// A user's own group has a quarter of the items.
static double share_in_own_group(lists l, int users) {
  int own = 0;
  for (int u = 0; u < users; u++) own += (int)l.items[u] % GROUPS == u % GROUPS;
  return (double)own / users;
}

static const char *const learner_names[] = {"neighbours", "als", "lightgcn"};

TEST_EACH(a_model_finds_the_groups_on_every_run, int learner, learner_names) {
  skip_at_low_effort();
  enum { MANY = 100 };
  tastes t = plant_tastes(MANY, 80);
  sprig_fit_options options = {SPRIG_MODEL_NEIGHBOURS + learner, .rank = learner ? 8 : 0,
                               .epochs = learner ? 10 : 0};
  sprig_recommender model = fit(t.R, options);
  lists l = lists_of(model, MANY, 1);
  assert_true(share_in_own_group(l, MANY - 1) > 0.95);
  expect_same_lists(l, lists_of(fit(t.R, fitting_of(model).options), MANY, 1));
  OK(sprig_recommender_top_for_baskets(l.items, l.scores, model, t.R, 1));
  assert_true(share_in_own_group(l, MANY - 1) > 0.95);
}

TEST(auto_beats_popularity_and_says_how) {
  skip_at_low_effort();
  tastes t = plant_tastes(60, 120);
  sprig_recommender model = fit(t.R, (sprig_fit_options){.seed = 1});
  sprig_fitting chosen = fitting_of(model);
  assert_in_range(chosen.options.model, SPRIG_MODEL_NEIGHBOURS, SPRIG_MODEL_ALS);
  assert_true(chosen.fits > 3 && chosen.judged_users == 59);
  assert_true(chosen.recall > 2 * chosen.popular_recall && chosen.popular_recall > 0);
  sprig_recommender again = fit(t.R, chosen.options);
  assert_int_equal(fitting_of(again).fits, 1);
  expect_same_lists(lists_of(model, 60, 5), lists_of(again, 60, 5));
}

TEST(auto_takes_popularity_if_nobody_has_two_ratings) {
  GrB_Matrix R = new_matrix(GrB_BOOL, 3, 2);
  for (int u = 0; u < 3; u++) OK(GrB_Matrix_setElement_BOOL(R, false, u, u > 0));
  sprig_recommender model;
  OK(sprig_recommender_fit(&model, R, NULL));
  assert_int_equal(fitting_of(keep_model(model)).options.model, SPRIG_MODEL_POPULAR);
  assert_true(lists_of(model, 1, 1).scores[0] == 2);
}

TEST(auto_judges_by_the_few_users_who_have_ratings_to_spare) {
  skip_at_low_effort();
  enum { MANY = 9000, CATALOGUE = 8000 }; // Too sparse for ALS, which would only take time.
  GrB_Matrix R = new_matrix(GrB_BOOL, MANY, (GrB_Index)2 * CATALOGUE);
  for (int u = 0; u < MANY; u++) OK(GrB_Matrix_setElement_BOOL(R, true, u, u % CATALOGUE));
  for (int u = 1; u < MANY; u += 900) OK(GrB_Matrix_setElement_BOOL(R, true, u, CATALOGUE));
  assert_int_equal(fitting_of(fit(R, (sprig_fit_options){0})).judged_users, 10);
}

TEST(low_ratings_teach_nothing_but_are_not_listed) {
  tastes t = plant_tastes(USERS, ITEMS);
  GrB_Matrix high = new_matrix(GrB_FP32, USERS, ITEMS), S[2];
  OK(GrB_select(high, NULL, NULL, GrB_VALUEGE_FP64, t.R, 3.0, NULL));
  sprig_recommender model = fit(t.R, (sprig_fit_options){SPRIG_MODEL_NEIGHBOURS, .min_rating = 3});
  OK(sprig_recommender_similarities(&S[0], model));
  OK(sprig_recommender_similarities(&S[1], fit(high, quick_options(SPRIG_MODEL_NEIGHBOURS))));
  assert_memory_equal(table_of(keep_matrix(S[0])), table_of(keep_matrix(S[1])),
                      sizeof(double) * ITEMS * ITEMS);
  lists l = lists_of(model, USERS, ITEMS);
  for (int p = 0; p < USERS * ITEMS; p++)
    assert_true(l.items[p] == SPRIG_NO_ITEM || !has_rated(&t, p / ITEMS, (int)l.items[p]));
}

// Each user has the items u and u + 1, so the neighbours of those lead to u - 1 and u + 2.
TEST(neighbours_need_no_table_of_users_by_items) {
  skip_at_low_effort();
  enum { SIZE = 100000 };
  GrB_Matrix R = new_matrix(GrB_BOOL, SIZE, SIZE + 1);
  for (int p = 0; p < 2 * SIZE; p++) OK(GrB_Matrix_setElement_BOOL(R, true, p / 2, (p + 1) / 2));
  uint64_t before = start_measuring();
  lists l = lists_of(fit(R, quick_options(SPRIG_MODEL_NEIGHBOURS)), SIZE, 2);
  expect_peak_below((uint64_t)SIZE * SIZE / 10, before);
  for (GrB_Index u = 2; u < SIZE - 2; u++)
    assert_true(l.items[2 * u] == u - 1 && l.items[2 * u + 1] == u + 2);
}

TEST(sweeps_move_nothing_between_host_and_gpu) {
  tastes t = plant_tastes(USERS, ITEMS);
  sprig_fit_options options = quick_options(SPRIG_MODEL_ALS);
  sprig_usage usage[3]; // The first fit also moves the ratings.
  for (int run = 0; run < 3; run++, options.epochs++) {
    start_measuring();
    fit(t.R, options);
    usage[run] = usage_now();
  }
  assert_int_equal(usage[1].bytes_to_device, usage[2].bytes_to_device);
  assert_int_equal(usage[1].bytes_to_host, usage[2].bytes_to_host);
}

TEST(fitting_refuses_bad_arguments) {
  static const struct {
    sprig_fit_options options;
    const char *cause;
  } cases[] = {
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
      {{.model = SPRIG_MODEL_FACTORS + 1}, "not a sprig_model"},
      {{.rank = 8}, "auto has no use for the rank"},
      {{SPRIG_MODEL_ALS, .has_beta = true}, "als has no use for beta"},
      {{SPRIG_MODEL_NEIGHBOURS, .similarity = SPRIG_NEIGHBOURS_COSINE, .beta = 1}, "cosine"},
      {{SPRIG_MODEL_NEIGHBOURS, .beta = -1}, "beta is -1"},
      {{SPRIG_MODEL_ALS, .alpha = NAN}, "alpha"},
      {{SPRIG_MODEL_LIGHTGCN, .layers = SPRIG_MOST_LAYERS + 1}, "layers"},
      {{SPRIG_MODEL_FACTORS, .min_rating = 1}, "least rating"},
      {{.min_rating = NAN}, "NaN"},
      {{.min_rating = 6}, "no ratings of 6 or more"},
      {{.reserved[6] = 1}, "lacks"},
  };
  tastes t = plant_tastes(8, 8);
  sprig_recommender model = NULL;
  for (int c = 0; c < LENGTH(cases); c++) {
    EXPECT_STATUS(GrB_INVALID_VALUE, sprig_recommender_fit(&model, t.R, &cases[c].options));
    EXPECT(!model && strstr(sprig_last_error(), cases[c].cause), "%s", sprig_last_error());
  }
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_recommender_fit(&model, NULL, NULL));

  GrB_Matrix A = NULL;
  lists l = room_for_lists(8, 1);
  model = fit(t.R, quick_options(SPRIG_MODEL_POPULAR));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_recommender_factors(&A, NULL, model));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_recommender_similarities(&A, model));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_recommender_predict(l.scores, model, l.items, l.items, 1));
  EXPECT_STATUS(
      GrB_DIMENSION_MISMATCH,
      sprig_recommender_top_for_baskets(l.items, l.scores, model, new_matrix(GrB_BOOL, 1, 7), 1));
  model = fit(t.R, quick_options(SPRIG_MODEL_FACTORS));
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_recommender_top_for_baskets(l.items, l.scores, model, t.R, 1));
}

static sprig_status fit_and_list(sprig_recommender *model, GrB_Matrix R, sprig_model kind) {
  static const GrB_Index users[] = {0, SPRIG_UNSEEN};
  sprig_fit_options options = quick_options(kind);
  options.on_demand = true;
  GrB_Index items[6 * 3];
  double scores[6 * 3];
  SPRIG_TRY(sprig_recommender_fit(model, R, &options));
  SPRIG_TRY(sprig_recommender_top(items, scores, *model, users, 2, 3));
  return sprig_recommender_top_for_baskets(items, scores, *model, R, 3);
}

static void attempt_model(int kind) {
  random_seed(1);
  tastes t = plant_tastes(6, 10);
  sprig_recommender model = NULL;
  bool failed = RUNS_OUT(fit_and_list(&model, t.R, kind));
  EXPECT(keep_model(model) || failed, "there is no model");
}

TEST(models_run_out) {
  for (int kind = SPRIG_MODEL_POPULAR; kind < SPRIG_MODEL_FACTORS; kind++)
    fail_each_allocation(attempt_model, kind);
}

TEST(choosing_a_model_runs_out) {
  skip_at_low_effort();
  fail_allocations_apart(attempt_model, SPRIG_MODEL_AUTO, 101);
}
