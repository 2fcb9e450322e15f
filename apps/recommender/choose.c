// Chooses a model and its settings by recall. A fifth of the ratings of some users is held out, and
// each candidate is fitted to the rest. Neighbours and ALS each start from their defaults. One that
// is near the best so far then changes a setting at a time, for as long as that helps.
#include "apps/recommender/matrices.h"
#include "apps/recommender/recommender.h"

enum {
  MOST_JUDGED_USERS = 4096, // More would cost time, and seldom change the choice.
  LONGEST_LIST = 20,
  ITEMS_PER_PLACE = 10, // A list of most of a small catalogue would recall everything.
  TRIAL_EPOCHS = 4,     // Enough to tell the settings of ALS apart.
  MOST_STEPS = 4,       // Of one setting.
  MOST_RANK = 256,
  TYPICAL_RANK = 96, // These two estimate the work of a whole search and its last fit.
  TYPICAL_SWEEPS = 30,

  // ALS scores every item for every user, so it is tried only if the scores number at most
  // FEW_SCORES plus this many for each rating.
  MOST_SCORES_PER_RATING = 4096,
  FEW_SCORES = 1 << 26,

  // With so few ratings, users and items, a fit costs little, so any gain is followed up, and alpha
  // is tuned too.
  FEW_RATINGS = 1 << 17,
  FEW_USERS_AND_ITEMS = 1 << 14,
};

// A change is kept if it multiplies the recall by `least_gain`. Another step follows if it
// multiplies it by `gain_to_go_on`.
static const double least_gain = 1.005, gain_to_go_on = 1.04;
// A model is tuned only if it starts with this share of its rival's recall. That is about the
// widest gap that tuning closed on MovieLens, Last.fm and Gowalla.
static const double promising_neighbours = 0.94, promising_als = 0.85;

typedef struct {
  sprig_fit_options options;
  double recall;
} trial;

typedef struct {
  sprig_recommender model; // Of the ratings that are not held out.
  GrB_Index *judged, judged_count;
  GrB_Matrix kept, held;
  uint64_t top;
  bool is_thorough;
  sprig_fitting *fitting;
} search;

static sprig_status run_trial(trial *t, search *s) {
  sprig_quality quality[LONGEST_LIST];
  sp_fill_in_defaults(&t->options, s->model);
  sprig_fit_options quick = t->options;
  quick.on_demand = true;
  if (quick.model == SPRIG_MODEL_ALS) quick.epochs = TRIAL_EPOCHS;
  SPRIG_TRY(sp_learn(s->model, quick));
  SPRIG_TRY(sprig_recommender_evaluate(quality, s->model, s->held, s->top));
  t->recall = quality[s->top - 1].recall;
  s->fitting->fits += quick.model != SPRIG_MODEL_POPULAR;
  return GrB_SUCCESS;
}

// Changes a setting in a direction, 1 or -1, and says whether there was room to.
typedef bool change(sprig_fit_options *options, int direction);

static bool change_beta(sprig_fit_options *o, int direction) {
  o->beta = round(100 * o->beta + 15 * direction) / 100;
  return o->beta >= 0;
}

static bool change_to_cosine(sprig_fit_options *o, int direction) {
  if (o->similarity == SPRIG_NEIGHBOURS_COSINE || direction < 0) return false;
  o->similarity = SPRIG_NEIGHBOURS_COSINE;
  o->beta = o->has_beta = 0;
  return true;
}

static bool change_penalty(sprig_fit_options *o, int direction) {
  o->penalty = sp_round_setting(o->penalty * pow(1.4, -direction));
  return true;
}

// The penalty keeps in step with the weight of a rating.
static bool change_alpha(sprig_fit_options *o, int direction) {
  double alpha = sp_round_setting(o->alpha * pow(2, -direction));
  o->penalty = sp_round_setting(o->penalty * (1 + alpha) / (1 + o->alpha));
  o->alpha = alpha;
  return true;
}

static bool raise_rank(sprig_fit_options *o, int direction) {
  o->rank *= 2;
  return direction > 0 && o->rank <= MOST_RANK;
}

// Tries the second direction only if the first does not help.
static sprig_status climb(trial *best, search *s, change *take_step) {
  double start = best->recall;
  for (int direction = 1; direction >= -1 && best->recall == start; direction -= 2) {
    trial next = *best;
    for (int step = 0; step < MOST_STEPS && take_step(&next.options, direction); step++) {
      double before = best->recall;
      SPRIG_TRY(run_trial(&next, s));
      if (next.recall > (s->is_thorough ? 1 : least_gain) * before) *best = next;
      if (!(next.recall > (s->is_thorough ? 1 : gain_to_go_on) * before)) break;
    }
  }
  return GrB_SUCCESS;
}

static bool suits_als(sprig_recommender model) {
  double scores = (double)model->users * (double)model->items;
  return scores <= FEW_SCORES + MOST_SCORES_PER_RATING * (double)model->liked_count;
}

static sprig_status compare_models(search *s) {
  trial popular = {s->fitting->options, 0}, neighbours = popular, als = popular;
  popular.options.model = SPRIG_MODEL_POPULAR;
  neighbours.options.model = SPRIG_MODEL_NEIGHBOURS;
  als.options.model = SPRIG_MODEL_ALS;
  SPRIG_TRY(run_trial(&popular, s));
  if (suits_als(s->model)) SPRIG_TRY(sp_expect_sweeps(s->model, TYPICAL_RANK, TYPICAL_SWEEPS));
  SPRIG_TRY(run_trial(&neighbours, s));
  if (suits_als(s->model)) SPRIG_TRY(run_trial(&als, s));
  if (als.recall > promising_als * neighbours.recall) {
    SPRIG_TRY(climb(&als, s, change_penalty));
    SPRIG_TRY(climb(&als, s, raise_rank));
    if (s->is_thorough) SPRIG_TRY(climb(&als, s, change_alpha));
  }
  if (neighbours.recall >= promising_neighbours * als.recall)
    SPRIG_TRY(climb(&neighbours, s, change_beta));
  if (neighbours.recall >= als.recall) SPRIG_TRY(climb(&neighbours, s, change_to_cosine));

  const trial *best = als.recall > neighbours.recall ? &als : &neighbours;
  if (popular.recall > best->recall) best = &popular;
  s->fitting->options = best->options;
  s->fitting->judged_users = s->judged_count;
  s->fitting->judged_top = s->top;
  s->fitting->recall = best->recall;
  s->fitting->popular_recall = popular.recall;
  return GrB_SUCCESS;
}

// Picks evenly spaced users among those with at least two ratings.
static sprig_status pick_judged_users(search *s, const sp_histories *histories) {
  GrB_Index able = 0;
  for (GrB_Index u = 0; u < histories->count; u++) able += histories->liked_counts[u] > 1;
  GrB_Index stride = (able + MOST_JUDGED_USERS - 1) / MOST_JUDGED_USERS;
  SPRIG_TRY(ALLOCATE(s->judged, sp_least(able, MOST_JUDGED_USERS) + 1));
  for (GrB_Index u = 0, passed = 0; able > 0 && u < histories->count; u++)
    if (histories->liked_counts[u] > 1 && passed++ % stride == 0) s->judged[s->judged_count++] = u;
  return GrB_SUCCESS;
}

static sprig_status choose(search *s, sprig_recommender model) {
  SPRIG_TRY(pick_judged_users(s, &model->histories));
  if (s->judged_count == 0) { // Nobody has two ratings, so no item has a neighbour.
    s->fitting->options.model = SPRIG_MODEL_POPULAR;
    return GrB_SUCCESS;
  }
  // The seed is inverted, because the caller may have split these ratings with the seed itself.
  sprig_split_options split = {.seed = ~s->fitting->options.seed};
  SPRIG_TRY(
      sp_split(&s->kept, &s->held, model->histories.liked, &split, s->judged, s->judged_count));
  SPRIG_TRY(sp_new_model(&s->model, s->kept, &(sprig_fit_options){0}));
  // What was rated too low to learn from is not listed here either: rated<!held> = all rated
  SPRIG_TRY(GrB_apply(s->model->histories.rated, s->held, NULL, GrB_IDENTITY_FP32,
                      model->histories.rated, GrB_DESC_RSC));
  return compare_models(s);
}

sprig_status sp_choose_model(sprig_recommender model) {
  search s = {.top = sp_least(LONGEST_LIST, (model->items - 1) / ITEMS_PER_PLACE + 1),
              .is_thorough = model->liked_count <= FEW_RATINGS &&
                             model->users + model->items <= FEW_USERS_AND_ITEMS,
              .fitting = &model->fitting};
  sprig_status status = choose(&s, model);
  sprig_recommender_free(&s.model);
  FREE_MATRICES(&s.kept, &s.held);
  sprig_free(s.judged);
  return status;
}
