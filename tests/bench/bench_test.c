// The benchmarks' figures are worth no more than their checks, so here those meet wrong results.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "sprig/backend.h"
#include "tests/bench/chart.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"
#include "tests/bench/workload.h"
#include "tests/graphs/files.h"
#include "tests/support/check.h"
#include "tests/support/environment.h"

#define UNUSED __attribute__((unused))

// Three users rate items {0, 1, 2}, {0, 1} and {3}.
static const csr by_user = {
    3, 4, 6, (int64_t[]){0, 3, 5, 6}, (int32_t[]){0, 1, 2, 0, 1, 3}, (float[]){1, 1, 1, 1, 1, 1}};
static const csr by_item = {4,
                            3,
                            6,
                            (int64_t[]){0, 2, 4, 5, 6},
                            (int32_t[]){0, 1, 0, 1, 0, 2},
                            (float[]){1, 1, 1, 1, 1, 1}};
static const csr projection = {4,
                               4,
                               10,
                               (int64_t[]){0, 3, 6, 9, 10},
                               (int32_t[]){0, 1, 2, 0, 1, 2, 0, 1, 2, 3},
                               (float[]){2, 2, 1, 2, 2, 1, 1, 1, 1, 1}};

static void transposes(void **state UNUSED) {
  csr transpose = {0};
  OK(csr_transpose(&transpose, &by_user));
  OK(verify_same(&transpose, &by_item));
  assert_int_equal(csr_products(&transpose, &by_user), 14);
  csr_free(&transpose);
}

static void expect_of_product(sprig_status expected, csr result) {
  EXPECT_STATUS(expected, verify_product(&result, &by_item, &by_user));
  EXPECT_STATUS(expected, verify_same(&result, &projection));
}

static void notices_a_wrong_product(void **state UNUSED) {
  expect_of_product(GrB_SUCCESS, projection);

  csr miscounted = projection, not_a_number = projection, unsorted = projection,
      misplaced = projection, outside = projection, shortened = projection, wider = projection;
  miscounted.values = (float[]){2, 2, 1, 2, 2, 1, 1, 1, 1.25f, 1};
  not_a_number.values = (float[]){2, 2, 1, 2, NAN, 1, 1, 1, 1, 1};
  unsorted.indices = (int32_t[]){1, 0, 2, 0, 1, 2, 0, 1, 2, 3};
  misplaced.indices = (int32_t[]){0, 1, 3, 0, 1, 2, 0, 1, 2, 3};
  outside.indices = (int32_t[]){0, 1, 2, 0, 1, 2, 0, 1, 2, 99};
  shortened.offsets = (int64_t[]){0, 3, 6, 9, 9};
  wider.columns++;
  csr wrong[] = {miscounted, not_a_number, unsorted, misplaced, outside, shortened, wider};
  for (int i = 0; i < LENGTH(wrong); i++) {
    describe_case("wrong result %d", i);
    expect_of_product(WRONG_RESULT, wrong[i]);
  }
  forget_case();
}

static void allows_rounding_only_in_large_sums(void **state UNUSED) {
  EXPECT_STATUS(WRONG_RESULT, check_sum(4000000.25, 4000000, 0, 0));
  OK(check_sum(200000016, 200000001, 0, 0));
  EXPECT_STATUS(WRONG_RESULT, check_sum(201000000, 200000001, 0, 0));
}

static sprig_status verify_nearest(int32_t of_0, double weight_0, int32_t of_2) {
  csr kept = {4, 4, 3, (int64_t[]){0, 1, 2, 3, 3}, (int32_t[]){of_0, 0, of_2}, NULL};
  double weights[] = {weight_0, 1, sqrt(0.5)};
  return verify_neighbours(
      &(neighbours){&by_item, &by_user, &kept, weights, 1, SPRIG_WEIGHT_COSINE}, 1);
}

static void notices_wrong_neighbours(void **state UNUSED) {
  OK(verify_nearest(1, 1, 0));
  EXPECT_STATUS(WRONG_RESULT, verify_nearest(1, nextafter(1, 0), 0));
  EXPECT_STATUS(WRONG_RESULT, verify_nearest(2, sqrt(0.5), 0)); // Not the nearest.
  EXPECT_STATUS(WRONG_RESULT, verify_nearest(0, 1, 0));         // Itself.
  EXPECT_STATUS(WRONG_RESULT, verify_nearest(3, 0, 0));         // No neighbour at all.
  EXPECT_STATUS(WRONG_RESULT, verify_nearest(1, 1, 1));         // The loser of a tie.
}

static sprig_status verify_summed(int32_t of_0, double weight_0) {
  csr kept = {4, 4, 3, (int64_t[]){0, 1, 2, 3, 3}, (int32_t[]){of_0, 0, 1}, NULL};
  double weights[] = {weight_0, 2, 1};
  return verify_neighbours(
      &(neighbours){&by_item, &by_user, &kept, weights, 1, SPRIG_WEIGHT_PRODUCT}, 1);
}

static void allows_summed_weights_rounding_and_either_of_a_tie(void **state UNUSED) {
  OK(verify_summed(1, 2 + 1e-9));
  EXPECT_STATUS(WRONG_RESULT, verify_summed(1, 2.001));
  EXPECT_STATUS(WRONG_RESULT, verify_summed(2, 1));
}

static void notices_a_wrong_masked_product(void **state UNUSED) {
  csr mask = {4, 4, 3, (int64_t[]){0, 2, 2, 3, 3}, (int32_t[]){1, 3, 2}, NULL};
  csr result = {4, 4, 2, (int64_t[]){0, 1, 1, 2, 2}, (int32_t[]){1, 2}, (float[]){2.001f, 1}};
  claimed_product claim = {&result, &by_item, &by_user, &mask, 1e-3};
  OK(verify_product_rows(&claim, 2));
  claim.tolerance = 1e-4;
  EXPECT_STATUS(WRONG_RESULT, verify_product_rows(&claim, 2));
  result.values[0] = 2;
  result.indices[0] = 0; // Right, but for the mask.
  EXPECT_STATUS(WRONG_RESULT, verify_product_rows(&claim, 2));
}

static void notices_a_wrong_rearrangement(void **state UNUSED) {
  csr unsorted = by_user;
  unsorted.indices = (int32_t[]){1, 0, 2, 0, 1, 3};
  OK(verify_rearranged(&by_item, NULL, true, &by_user));
  OK(verify_rearranged(&projection, (GrB_Index[]){1, 0, 2, 3}, false, &projection));
  EXPECT_STATUS(WRONG_RESULT, verify_rearranged(&by_item, NULL, false, &by_user));
  EXPECT_STATUS(WRONG_RESULT, verify_rearranged(&unsorted, NULL, false, &by_user));
  EXPECT_STATUS(WRONG_RESULT,
                verify_rearranged(&projection, (GrB_Index[]){2, 1, 0, 3}, false, &projection));
}

static void samples_rows_of_a_scattered_workload(void **state UNUSED) {
  GrB_Matrix A;
  const csr *whole;
  csr sample = {0};
  OK(workload_open(&A, "scatter-10", 1));
  OK(workload_on_host(&whole));
  assert_in_range(whole->entries, 8000, 8192);
  OK(csr_sample(&sample, NULL, A, 5));
  for (int64_t row = 0; row < whole->rows; row++) {
    assert_int_equal(csr_degree(&sample, row), row % 5 ? 0 : csr_degree(whole, row));
    if (row % 5 == 0)
      assert_int_equal(sample.indices[sample.offsets[row]], whole->indices[whole->offsets[row]]);
  }
  csr_free(&sample);
  OK(GrB_free(&A));
  EXPECT_STATUS(GrB_INVALID_VALUE, workload_open(&A, "scatter-31", 1));
}

static void judges_required_figures(void **state UNUSED) {
  job task = {.required = {.times_cusparse = 100, .ms = 10, .gigabytes = 4}, .goal = {.ms = 1}};
  outcome met = {.sprig = {.median_ms = 10, .peak_bytes = 4000000000}, .cusparse.median_ms = 1000};
  outcome slow = met, large = met, close = met, alone = met;
  slow.sprig.median_ms = 13;
  slow.cusparse.median_ms = 1300;
  large.sprig.peak_bytes++;
  close.cusparse.median_ms = 999;
  alone.cusparse.median_ms = 0;

  assert_true(report_targets(&task, &met, 1));
  assert_true(report_targets(&task, &alone, 1));
  assert_false(report_targets(&task, &slow, 1));
  // An allowance stretches milliseconds only.
  assert_true(report_targets(&task, &slow, 1.4));
  assert_false(report_targets(&task, &large, 1.4));
  assert_false(report_targets(&task, &close, 1.4));
}

static void judges_modularity_and_the_worst_case(void **state UNUSED) {
  job task = {.required = {.modularity = 0.5, .each_times_cusparse = 0.95}};
  outcome met = {.modularity = 0.5, .worst_times_cusparse = 1, .cusparse.median_ms = 1};
  outcome loose = met, uneven = met;
  loose.modularity = 0.49;
  uneven.worst_times_cusparse = 0.9;
  assert_true(report_targets(&task, &met, 1));
  assert_false(report_targets(&task, &loose, 1.4));
  assert_false(report_targets(&task, &uneven, 1.4));
}

static void judges_the_cpu_beside_suitesparse(void **state UNUSED) {
  job task = {.required.times_suitesparse = 0.8};
  outcome found = {.sprig.median_ms = 10, .suitesparse.median_ms = 8};
  assert_true(report_targets(&task, &found, 1));
  found.sprig.median_ms = 11;
  assert_false(report_targets(&task, &found, 1.4));
}

static void charts_only_what_was_right_and_had_a_peer(void **state UNUSED) {
  outcome won = {.sprig.median_ms = 2, .cusparse.median_ms = 20, .judged = true};
  outcome lost = {.sprig.median_ms = 4, .cusparse.median_ms = 3}, alone = {.sprig.median_ms = 1};
  job_record records[] = {{job_at(0), won, JOB_PASSED},
                          {job_at(1), won, JOB_FAILED},
                          {job_at(2), alone, JOB_PASSED},
                          {job_at(3), lost, JOB_PASSED}};
  static char text[8192];
  FILE *svg = fmemopen(text, sizeof text, "w");
  EXPECT(svg, "there is no stream");
  draw_chart(svg, "A GPU", records, LENGTH(records));
  assert_int_equal(fclose(svg), 0);
  for (int i = 0; i < LENGTH(records); i++)
    assert_int_equal(strstr(text, job_at(i)->name) != NULL, i == 0 || i == 3);
  assert_true(strstr(text, ">10<") && strstr(text, ">0.75<") && strstr(text, "</svg>"));
  const char *goal = strstr(text, "<circle");
  assert_true(goal && !strstr(goal + 1, "<circle"));
}

static void agrees_with_suitesparse_on_a_small_workload(void **state UNUSED) {
  settings small = {.workload = "kron-12", .seed = 2, .runs = 1};
  OK(sprig_set_backend(SPRIG_BACKEND_CPU));
  outcome found = {0};
  for (const job *task = cpu_jobs; task->name && !found.skipped; task++)
    EXPECT(run_job(&found, task, &small) == JOB_PASSED, "%s failed", task->name);
  workload_forget();
  if (found.skipped) {
    print_message("Skipped because SuiteSparse:GraphBLAS (libgraphblas-dev) is not installed.\n");
    skip();
  }
  assert_true(found.suitesparse.median_ms > 0 && found.sprig.peak_bytes > 0);
}

static void runs_every_job_on_a_small_workload(void **state UNUSED) {
  settings small = {.workload = "kron-8", .seed = 2, .runs = 1, .on_gpu = testing_cuda()};
  // Under a sanitizer, the peers' kernels would be judged with ours.
  small.with_peers = small.on_gpu && !low_effort();
  OK(GrB_init(GrB_NONBLOCKING));
  OK(sprig_set_backend(small.on_gpu ? SPRIG_BACKEND_CUDA : SPRIG_BACKEND_CPU));
  OK(report_machine(&small));
  outcome found;
  for (int i = 0; job_at(i) != cpu_jobs; i++) // Those come last, and have their own test.
    EXPECT(run_job(&found, job_at(i), &small) == JOB_PASSED, "%s failed", job_at(i)->name);

  small.workload = "no-such-workload";
  assert_int_equal(run_job(&found, job_at(0), &small), JOB_FAILED);
  workload_forget();
  OK(GrB_finalize());
}

static void takes_a_file_as_a_workload(void **state UNUSED) {
  write_file("edges.csv", "1,2,2\n2,3,3\n3,3,1\n");
  GrB_Matrix A;
  const csr *on_host;
  OK(workload_open(&A, "./edges.csv", 0));
  OK(workload_on_host(&on_host));
  OK(verify_same(on_host, &(csr){3, 3, 4, (int64_t[]){0, 1, 3, 4}, (int32_t[]){1, 0, 2, 1},
                                 (float[]){2, 2, 3, 3}}));
  OK(GrB_free(&A));
  EXPECT_STATUS(SPRIG_BAD_FILE, workload_open(&A, "./no-such-file", 0));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(transposes),
      cmocka_unit_test(notices_a_wrong_product),
      cmocka_unit_test(allows_rounding_only_in_large_sums),
      cmocka_unit_test(notices_wrong_neighbours),
      cmocka_unit_test(allows_summed_weights_rounding_and_either_of_a_tie),
      cmocka_unit_test(notices_a_wrong_masked_product),
      cmocka_unit_test(notices_a_wrong_rearrangement),
      cmocka_unit_test(samples_rows_of_a_scattered_workload),
      cmocka_unit_test(judges_required_figures),
      cmocka_unit_test(judges_modularity_and_the_worst_case),
      cmocka_unit_test(judges_the_cpu_beside_suitesparse),
      cmocka_unit_test(charts_only_what_was_right_and_had_a_peer),
      TEST_IN_FOLDER(takes_a_file_as_a_workload),
      cmocka_unit_test(agrees_with_suitesparse_on_a_small_workload),
      cmocka_unit_test(runs_every_job_on_a_small_workload),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
