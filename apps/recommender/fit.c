// sprig_recommender_fit.
#include "apps/recommender/recommender.h"
#include "apps/support.h"

static sprig_status fit(sprig_recommender *model, GrB_Matrix ratings,
                        const sprig_fit_options *options) {
  REQUIRE(ratings);
  SPRIG_TRY(sprig_check_fit_options(options));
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
