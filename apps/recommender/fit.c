// sprig_recommender_fit.
#include "apps/recommender/recommender.h"
#include "apps/support.h"

// `own` has one element, and the caller frees `all`.
static sprig_status check_setting(GrB_Vector *all, GrB_Vector own, const char *name, double value,
                                  sprig_comm comm) {
  double least, most;
  GrB_free(all);
  SPRIG_TRY(GrB_Vector_setElement(own, value, 0));
  SPRIG_TRY(sprig_gather_vector(all, own, comm));
  SPRIG_TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, *all, NULL));
  SPRIG_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, *all, NULL));
  if (least == most) return GrB_SUCCESS;
  return SPRIG_FAIL(GrB_INVALID_VALUE, "the ranks differ in the option %s", name);
}

// Ranks that differed in these would each solve another problem, and mix the results.
static sprig_status check_ranks_agree(const sprig_fit_options *o) {
  const struct {
    const char *name;
    double value;
  } settings[] = {{"rank", (double)o->rank},
                  {"epochs", (double)o->epochs},
                  {"penalty", o->penalty},
                  {"alpha", o->alpha},
                  {"min_rating", sp_has_min_rating(o) ? o->min_rating : -INFINITY},
                  {"seed", (double)(o->seed % UINT32_MAX)}};
  GrB_Vector own = NULL, all = NULL;
  sprig_status status = GrB_Vector_new(&own, GrB_FP64, 1);
  for (size_t s = 0; s < LENGTH(settings) && status == GrB_SUCCESS; s++)
    status = check_setting(&all, own, settings[s].name, settings[s].value, o->comm);
  GrB_free(&own);
  GrB_free(&all);
  return status;
}

static sprig_status fit(sprig_recommender *model, GrB_Matrix ratings,
                        const sprig_fit_options *options) {
  REQUIRE(ratings);
  SPRIG_TRY(sprig_check_fit_options(options));
  if (options->comm) SPRIG_TRY(check_ranks_agree(options));
  SPRIG_TRY(sp_new_model(model, ratings, options));
  if (options->model == SPRIG_MODEL_FACTORS) return sp_fit_factors(*model, ratings);
  if (options->model == SPRIG_MODEL_AUTO) SPRIG_TRY(sp_choose_model(*model));
  return sp_learn(*model, (*model)->fitting.options);
}

sprig_status sprig_recommender_fit(sprig_recommender *model, GrB_Matrix ratings,
                                   const sprig_fit_options *options) {
  static const sprig_fit_options defaults;
  if (!options) options = &defaults;
  sprig_recommender made = NULL;
  SPRIG_TRY(sprig_comm_begin(options->comm));
  sprig_status status = CHECK_GIVEN(model);
  if (status == GrB_SUCCESS) status = fit(&made, ratings, options);
  if (made) made->fitting.options.comm = NULL; // The model may outlive it.
  return sp_give_model(model, made, sprig_comm_end(options->comm, status));
}

sprig_status sprig_recommender_train(sprig_recommender *model, sprig_training *training,
                                     GrB_Matrix ratings, const sprig_recommender_options *options) {
  static const sprig_recommender_options defaults;
  if (!options) options = &defaults;
  REFUSE_RESERVED(options);
  sprig_fit_options asked = {.model = SPRIG_MODEL_FACTORS,
                             .seed = options->seed,
                             .rank = options->rank,
                             .epochs = options->epochs,
                             .penalty = options->penalty};
  SPRIG_TRY(sprig_recommender_fit(model, ratings, &asked));
  const sprig_fitting *done = &(*model)->fitting;
  if (training)
    *training = (sprig_training){.rank = done->options.rank,
                                 .epochs = done->options.epochs,
                                 .penalty = done->options.penalty,
                                 .fits = done->fits,
                                 .lowest_rating = (*model)->scale.lowest,
                                 .highest_rating = (*model)->scale.highest};
  return GrB_SUCCESS;
}
