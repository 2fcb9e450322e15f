// The nearest neighbours of every item, or of every user, by sprig_project. A weight other than
// cosine is judged beside cosine.
#include "tests/bench/matrix_call.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"
#include "tests/bench/workload.h"

enum { ITEMS, USERS, NEWMAN, RATING_COSINE, MANY_ITEMS };

static const sprig_project_options variants[] = {
    [ITEMS] = {.weight = SPRIG_WEIGHT_COSINE, .top = 20},
    [USERS] = {.weight = SPRIG_WEIGHT_COSINE, .top = 20, .onto = SPRIG_USERS},
    [NEWMAN] = {.weight = SPRIG_WEIGHT_NEWMAN, .top = 20},
    [RATING_COSINE] = {.weight = SPRIG_WEIGHT_RATING_COSINE, .top = 20},
    [MANY_ITEMS] = {.weight = SPRIG_WEIGHT_COSINE, .top = 2000},
};

typedef struct {
  GrB_Matrix result;
  csr shares, kept;
  double *weights;
} neighbour_data;

static sprig_status nearest(GrB_Matrix *weights, GrB_Matrix ratings, const void *options) {
  return sprig_project(weights, NULL, ratings, options);
}

// A rater of one item joins no pair.
static float newman_share(const void *by_rater, int64_t item, int64_t rater) {
  (void)item;
  return 1 / (float)sp_max(1, csr_degree(by_rater, rater) - 1);
}

static sprig_status check(outcome *found, neighbour_data *data,
                          const sprig_project_options *options) {
  const csr *by_user, *by_item;
  SP_TRY(workload_on_host(&by_user));
  SP_TRY(workload_transposed(&by_item));
  csr left = options->onto == SPRIG_ITEMS ? *by_item : *by_user;
  csr right = options->onto == SPRIG_ITEMS ? *by_user : *by_item;
  if (options->weight != SPRIG_WEIGHT_RATING_COSINE) left.values = right.values = NULL;
  if (options->weight == SPRIG_WEIGHT_NEWMAN) {
    SP_TRY(csr_revalue(&data->shares, &left, newman_share, &right));
    left = data->shares;
  }

  GrB_Index pairs;
  SP_TRY(GrB_Matrix_nvals(&pairs, data->result));
  report_sizes(&left, &right, (int64_t)pairs);
  int64_t stride = affordable_stride(&left, &right, (int64_t)pairs);
  SP_TRY(csr_sample(&data->kept, &data->weights, data->result, stride));
  neighbours result = {&left,          &right, &data->kept, data->weights, (int64_t)options->top,
                       options->weight};
  SP_TRY(verify_neighbours(&result, stride));
  report_sampled(&found->sprig, stride);
  found->least_bytes =
      csr_bytes(by_user, right.values ? sizeof(float) : 0) +
      csr_bytes(&(csr){.rows = left.rows, .entries = (int64_t)pairs}, sizeof(double));
  return GrB_SUCCESS;
}

static sprig_status time_and_check(outcome *found, neighbour_data *data, GrB_Matrix *ratings,
                                   const settings *chosen) {
  const sprig_project_options *options = &variants[chosen->variant];
  SP_TRY(measure_call(&found->sprig, &data->result, nearest, options, ratings, TRANSPOSE_CACHED,
                      chosen));
  SP_TRY(check(found, data, options));
  if (options->weight == SPRIG_WEIGHT_COSINE) return GrB_SUCCESS;
  SP_TRY(measure_call(&found->twin, &data->result, nearest, &variants[ITEMS], ratings,
                      TRANSPOSE_CACHED, chosen));
  report("Twin", "%9.3f ms by cosine", found->twin.median_ms);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *ratings, const settings *chosen) {
  neighbour_data data = {0};
  sprig_status status = time_and_check(found, &data, ratings, chosen);
  GrB_Matrix_free(&data.result);
  free(data.shares.values);
  csr_free(&data.kept);
  free(data.weights);
  return status;
}

static const char cosine[] = "each item's top 20 by cosine, by sprig_project";
static const char newman[] = "each item's top 20 by newman, by sprig_project";
static const char rated[] = "each item's top 20 by rating-cosine, by sprig_project";
static const char many[] = "each item's top 2,000 by cosine, by sprig_project";

#define BESIDE_COSINE(weight)                                                                      \
  .variant = (weight), .required = {.times_twin = 3}, .goal = {.times_twin = 1.5}

// clang-format off
const job neighbour_jobs[] = {
    {"top-items", cosine, "ratings-20m", run, .variant = ITEMS,
     .required = {.ms = 16, .gigabytes = 1.5}, .goal = {.ms = 5}},
    {"top-users", "each user's top 20 by cosine, by sprig_project", "ratings-20m", run,
     .variant = USERS, .required = {.ms = 1000, .gigabytes = 4}, .goal = {.ms = 200}},
    {"shape-cosine-films", cosine, "films", run, .variant = ITEMS},
    {"shape-cosine-wide", cosine, "wide-films", run, .variant = ITEMS, MS_ON_H100(14, 8)},
    {"shape-cosine-shop", cosine, "shop", run, .variant = ITEMS, MS_ON_H100(50, 20)},
    {"shape-newman-films", newman, "films", run, BESIDE_COSINE(NEWMAN)},
    {"shape-newman-wide", newman, "wide-films", run, BESIDE_COSINE(NEWMAN)},
    {"shape-newman-shop", newman, "shop", run, BESIDE_COSINE(NEWMAN)},
    {"shape-rating-cosine-films", rated, "films", run, BESIDE_COSINE(RATING_COSINE)},
    {"shape-rating-cosine-wide", rated, "wide-films", run, BESIDE_COSINE(RATING_COSINE)},
    {"shape-rating-cosine-shop", rated, "shop", run, BESIDE_COSINE(RATING_COSINE)},
    {"shape-top2000-films", many, "films", run, .variant = MANY_ITEMS, MS_ON_H100(30, 12)},
    {"shape-top2000-shop", many, "shop", run, .variant = MANY_ITEMS, MS_ON_H100(150, 60)},
    {0},
};
// clang-format on
