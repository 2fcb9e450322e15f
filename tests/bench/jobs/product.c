// Whole products by GrB_mxm over PLUS_TIMES in FP32: the projection A'A, and the square of a graph.
#include "tests/bench/matrix_call.h"
#include "tests/bench/peers/peers.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"

typedef enum { PROJECTION_OF_ONES, PROJECTION_OF_STARS, SQUARE } product_kind;

typedef struct {
  GrB_Matrix result;
  csr input, transpose, product;
} product_data;

static sprig_status multiply(GrB_Matrix *C, GrB_Matrix A, const void *context) {
  const product_kind *kind = context;
  GrB_Index size;
  SP_TRY(GrB_Matrix_ncols(&size, A));
  SP_TRY(GrB_Matrix_new(C, GrB_FP32, size, size));
  return GrB_mxm(*C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A,
                 *kind == SQUARE ? NULL : GrB_DESC_T0);
}

static void time_peers(outcome *found, product_kind kind, const known_product *product, int runs) {
  sprig_status status;
  if (kind != SQUARE) {
    timing dense = {0};
    dense_type type = kind == PROJECTION_OF_ONES ? DENSE_INT8 : DENSE_FP16;
    status = time_dense_gram(&dense, product, type, runs);
    report_peer(found, "cuBLAS", status, &dense);
  }
  status = time_cusparse_spgemm(&found->cusparse, product, runs);
  report_peer(found, "cuSPARSE", status, &found->cusparse);
}

static sprig_status time_and_check(outcome *found, product_data *data, GrB_Matrix *input,
                                   product_kind kind, const settings *chosen) {
  if (kind == PROJECTION_OF_ONES) SP_TRY(set_to_ones(*input));
  SP_TRY(csr_extract(&data->input, *input));
  if (kind != SQUARE) SP_TRY(csr_transpose(&data->transpose, &data->input));
  known_product product = {.left = kind == SQUARE ? &data->input : &data->transpose,
                           .right = &data->input,
                           .result = &data->product};

  SP_TRY(measure_call(&found->sprig, &data->result, multiply, &kind, input,
                      kind == SQUARE ? NOTHING_CACHED : TRANSPOSE_CACHED, chosen));
  SP_TRY(csr_extract(&data->product, data->result));
  SP_TRY(GrB_Matrix_free(&data->result));
  report_sizes(product.left, product.right, product.result->entries);
  found->least_bytes = csr_bytes(&data->input, kind == PROJECTION_OF_ONES ? 0 : sizeof(float)) +
                       csr_bytes(&data->product, sizeof(float));
  SP_TRY(verify_product(product.result, product.left, product.right));
  report_sprig(&found->sprig, "every entry is right");

  if (chosen->with_peers) time_peers(found, kind, &product, chosen->runs);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *input, product_kind kind,
                        const settings *chosen) {
  product_data data = {0};
  sprig_status status = time_and_check(found, &data, input, kind, chosen);
  GrB_Matrix_free(&data.result);
  csr_free(&data.input);
  csr_free(&data.transpose);
  csr_free(&data.product);
  return status;
}

static sprig_status run_ones(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, input, PROJECTION_OF_ONES, chosen);
}

static sprig_status run_stars(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, input, PROJECTION_OF_STARS, chosen);
}

static sprig_status run_square(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, input, SQUARE, chosen);
}

static const char ones[] = "A'A by GrB_mxm with values all 1";
static const char stars[] = "A'A by GrB_mxm with half stars";
static const char squared[] = "A x A by GrB_mxm with edge weights";

// clang-format off
const job product_jobs[] = {
    {"project-20m", ones, "ratings-20m", run_ones, .recorded_cusparse_ms = 1434,
     .required = {.times_cusparse = 100, .ms = 5.0 / H100_ALLOWANCE, .gigabytes = 4},
     .goal = {.times_cusparse = 350, .ms = 3.0 / H100_ALLOWANCE}},
    {"project-1m", ones, "ratings-1m", run_ones, .recorded_cusparse_ms = 29.7,
     .required = {.times_cusparse = 30}, .goal = {.times_cusparse = 100}},
    {"project-stars", stars, "ratings-20m", run_stars, .recorded_cusparse_ms = 1434,
     .required = {.times_cusparse = 30, .gigabytes = 4}, .goal = {.times_cusparse = 150}},
    {"spgemm-road", squared, "road-2048", run_square, .recorded_cusparse_ms = 1.68,
     .required = {.times_cusparse = 1}, .goal = {.times_cusparse = 3}},
    {"spgemm-urand", squared, "urand-18", run_square, .recorded_cusparse_ms = 37.6,
     .required = {.times_cusparse = 2}, .goal = {.times_cusparse = 8}},
    {"spgemm-kron", squared, "kron-16", run_square, .recorded_cusparse_ms = 138,
     .required = {.times_cusparse = 5}, .goal = {.times_cusparse = 25}},
    {0},
};
// clang-format on
