// ALS among ranks, which must give the factors of one rank.
#include "tests/library/harness/projections.h"
#include "tests/scaling/cases/shares.h"

static void fit(GrB_Matrix factors[2], GrB_Matrix ratings, sprig_comm comm) {
  sprig_fit_options options = {SPRIG_MODEL_ALS, .rank = 5, .epochs = 2, .comm = comm};
  sprig_recommender model;
  OK(sprig_recommender_fit(&model, ratings, &options));
  OK(sprig_recommender_factors(&factors[0], &factors[1], model));
  OK(sprig_recommender_free(&model));
}

RANK_CASE(fits_the_factors_of_one_rank) {
  REPEAT (round, rounds_for(3)) {
    model_matrix *given = random_ratings(1 + random_extent(round, comm), 3 + 20 * round);
    put(given, 0, 0, 1);
    GrB_Matrix ratings = upload(given).matrix, alone[2], divided[2];
    fit(alone, ratings, NULL);
    fit(divided, ratings, comm);
    for (int side = 0; side < 2; side++) {
      GrB_Matrix error = KEEP(divided[side]);
      OK(GrB_eWiseAdd(error, NULL, NULL, GrB_MINUS_FP32, error, KEEP(alone[side]), NULL));
      OK(GrB_apply(error, NULL, NULL, GrB_ABS_FP32, error, NULL));
      double mean = real_sum_of(error) / (double)entries_of(error);
      EXPECT(mean < 1e-3, "the factors differ by %g", mean);
    }
  }
}

RANK_CASE(ranks_with_other_seeds_fail) {
  if (size_of(comm) != 2) return;
  sprig_recommender model;
  sprig_fit_options options = {SPRIG_MODEL_ALS, .seed = (uint64_t)rank_of(comm), .comm = comm};
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_recommender_fit(&model, upload(random_ratings(9, 9)).matrix, &options));
  EXPECT(strstr(sprig_last_error(), "option seed"), "the cause is %s", sprig_last_error());
}

RANK_CASE(other_models_refuse_ranks) {
  sprig_recommender model;
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_recommender_fit(&model, new_matrix(GrB_FP32, 2, 2),
                                                         &(sprig_fit_options){.comm = comm}));
}
