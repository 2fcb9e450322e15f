// Which settings each model takes, their ranges, and their defaults.
#include "apps/recommender/matrices.h"
#include "apps/recommender/recommender.h"

enum {
  NEIGHBOURS = 1 << SPRIG_MODEL_NEIGHBOURS,
  ALS = 1 << SPRIG_MODEL_ALS,
  LIGHTGCN = 1 << SPRIG_MODEL_LIGHTGCN,
  WITH_FACTORS = ALS | LIGHTGCN | 1 << SPRIG_MODEL_FACTORS,
};

sprig_status sprig_check_fit_options(const sprig_fit_options *options) {
  static const char *const names[] = {"auto", "popular",  "neighbours",
                                      "als",  "lightgcn", "factors"};
  const sprig_fit_options *o = options;
  if (!o) return GrB_SUCCESS;
  REFUSE_RESERVED(o);
  if ((size_t)o->model >= LENGTH(names))
    return SPRIG_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_model", (int)o->model);
  if (isnan(o->min_rating))
    return SPRIG_FAIL(GrB_INVALID_VALUE, "the least rating must be a number, not NaN");
  if (o->model == SPRIG_MODEL_FACTORS && sp_has_min_rating(o))
    return SPRIG_FAIL(GrB_INVALID_VALUE, "the model factors has no use for a least rating");
  if (o->similarity == SPRIG_NEIGHBOURS_COSINE && (o->has_beta || o->beta != 0))
    return SPRIG_FAIL(GrB_INVALID_VALUE, "the cosine has no use for beta");
  if (o->comm && o->model != SPRIG_MODEL_ALS)
    return SPRIG_FAIL(GrB_INVALID_VALUE, "only SPRIG_MODEL_ALS takes a communicator");

  const struct {
    const char *name;
    double value, most;
    unsigned models;
    bool is_flagged;
  } settings[] = {
      {"the similarity", o->similarity, SPRIG_NEIGHBOURS_COSINE, NEIGHBOURS, false},
      {"the number of neighbours", (double)o->neighbours, INFINITY, NEIGHBOURS, false},
      {"beta", o->beta, SPRIG_MOST_BETA, NEIGHBOURS, o->has_beta},
      {"the rank", (double)o->rank, SPRIG_MOST_FACTORS, WITH_FACTORS, false},
      {"the number of epochs", (double)o->epochs, INFINITY, WITH_FACTORS, false},
      {"the penalty", o->penalty, SPRIG_MOST_PENALTY, WITH_FACTORS, false},
      {"alpha", o->alpha, SPRIG_MOST_ALPHA, ALS, false},
      {"the number of layers", (double)o->layers, SPRIG_MOST_LAYERS, LIGHTGCN, false},
      {"the batch", (double)o->batch, INFINITY, LIGHTGCN, false},
      {"the learning rate", o->learning_rate, 1, LIGHTGCN, false},
  };
  for (size_t s = 0; s < LENGTH(settings); s++) {
    double value = settings[s].value;
    if ((value != 0 || settings[s].is_flagged) && !(settings[s].models & 1U << o->model))
      return SPRIG_FAIL(GrB_INVALID_VALUE, "the model %s has no use for %s", names[o->model],
                        settings[s].name);
    if (!(value >= 0 && value <= settings[s].most))
      return SPRIG_FAIL(GrB_INVALID_VALUE, "%s is %g, but must be from 0 to %g", settings[s].name,
                        value, settings[s].most);
  }
  return GrB_SUCCESS;
}

static void fill_in_neighbours(sprig_fit_options *o, sprig_recommender model) {
  enum { USUAL = 500, FEWEST = 20, MOST_IN_ALL = 1 << 27 }; // 2^27 neighbours take 1.6 GB.
  if (!o->neighbours) o->neighbours = sp_least(USUAL, MOST_IN_ALL / model->items + FEWEST);
  if (o->similarity != SPRIG_NEIGHBOURS_RP3BETA) return;
  if (!o->has_beta && o->beta == 0) o->beta = 0.3;
  o->has_beta = true;
}

// Sparser ratings must each weigh more against the pairs that are not rated, and the penalty must
// rise with that weight and with the noise. The constants fit the best settings on MovieLens,
// Last.fm and Gowalla.
static void fill_in_als(sprig_fit_options *o, sprig_recommender model) {
  double density = (double)model->liked_count / (double)model->users / (double)model->items;
  double noise = sp_noise_level(model->liked_count, model->users, model->items);
  if (!o->rank) o->rank = 64;
  if (!o->epochs) o->epochs = 10;
  if (o->alpha == 0) o->alpha = sp_round_setting(fmin(0.7 / sqrt(density), 1000));
  if (o->penalty == 0) o->penalty = sp_round_setting(0.7 * noise * pow(1 + o->alpha, 0.75));
}

// Every step spreads the embeddings over the whole graph, so few large batches are the quickest.
static void fill_in_lightgcn(sprig_fit_options *o, sprig_recommender model) {
  enum { STEPS_IN_EPOCH = 4 };
  if (!o->rank) o->rank = 64;
  if (!o->epochs) o->epochs = 150;
  if (!o->layers) o->layers = 3;
  if (!o->batch) o->batch = (model->liked_count + STEPS_IN_EPOCH - 1) / STEPS_IN_EPOCH;
  if (o->penalty == 0) o->penalty = 3e-4;
  if (o->learning_rate == 0) o->learning_rate = 0.03;
}

void sp_fill_in_defaults(sprig_fit_options *options, sprig_recommender model) {
  if (options->model == SPRIG_MODEL_NEIGHBOURS) fill_in_neighbours(options, model);
  if (options->model == SPRIG_MODEL_ALS) fill_in_als(options, model);
  if (options->model == SPRIG_MODEL_LIGHTGCN) fill_in_lightgcn(options, model);
}
