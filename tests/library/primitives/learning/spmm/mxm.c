// GrB_mxm reaches the dense kernels by itself, and keeps the standard's meaning when it does.
#include "kernels/runtime/trace.h"
#include "tests/library/harness/usage.h"
#include "tests/library/primitives/learning/spmm/operands.h"

static GrB_Semiring semiring_for(precision stored) {
  return stored == DOUBLE ? GrB_PLUS_TIMES_SEMIRING_FP64 : GrB_PLUS_TIMES_SEMIRING_FP32;
}

static grid ones_at(grid A) {
  grid ones = grid_at(A, A);
  for (int p = 0; p < A.rows * A.columns; p++) ones.values[p] = A.present[p];
  return ones;
}

// It has an entry only where the sum has a term.
static grid standard_product(grid A, grid B) {
  grid C = grid_product(A, B), terms = grid_product(ones_at(A), ones_at(B));
  for (int p = 0; p < C.rows * C.columns; p++) C.present[p] = terms.values[p] > 0;
  return C;
}

static void expect_kernel(const char *gathering) {
  EXPECT(sp_trace_saw(gathering) || sp_trace_saw("cublas"), "%s did not run", gathering);
}

TEST_EACH_PAIR(mxm_reaches_spmm_from_either_side, precision stored, precision_names,
               sp_dense_strategy route, route_names) {
  take_route(route);
  REPEAT (as, FORMS) {
    GrB_Type type = type_for(stored);
    grid A = random_grid(40, 30, as % 2 ? 0.04 : 0.5), B = random_grid(30, 33, 1);
    GrB_Matrix sparse = give(A, type, as), full = give(B, type, as);
    GrB_Matrix C = new_matrix(type, 40, 33), T = new_matrix(type, 33, 40);
    OK(GrB_mxm(C, NULL, NULL, semiring_for(stored), sparse, full, NULL));
    expect_kernel("spmm");
    expect_grid(C, standard_product(A, B), stored);
    OK(GrB_mxm(T, NULL, NULL, semiring_for(stored), full, sparse, GrB_DESC_T0T1));
    expect_kernel("spmm");
    expect_grid(T, grid_transposed(standard_product(A, B)), stored);
  }
}

TEST_EACH_PAIR(mxm_reaches_sddmm_and_gemm, precision stored, precision_names,
               sp_dense_strategy route, route_names) {
  take_route(route);
  REPEAT (as, FORMS) {
    GrB_Type type = type_for(stored);
    grid A = random_grid(37, 300, 1), B = random_grid(300, 35, 1), mask = random_grid(37, 35, 0.2);
    GrB_Matrix left = give(A, type, as), right = give(B, type, (as + 1) % FORMS);
    GrB_Matrix C = new_matrix(type, 37, 35), Mask = give(mask, GrB_FP32, as);
    OK(GrB_mxm(C, NULL, NULL, semiring_for(stored), left, right, NULL));
    assert_true(sp_trace_saw(testing_cuda() ? "cublas" : "gemm"));
    expect_grid(C, grid_product(A, B), stored);
    OK(GrB_mxm(C, Mask, NULL, semiring_for(stored), left, right, GrB_DESC_R));
    expect_kernel("sddmm");
    for (int p = 0; p < 37 * 35; p++) mask.present[p] = mask.values[p] != 0;
    expect_grid(C, grid_at(grid_product(A, B), mask), stored);
  }
}

TEST(mxm_by_spmm_accumulates_outside_a_mask) {
  grid A = random_grid(20, 9, 0.15), B = random_grid(9, 6, 1), old = random_grid(20, 6, 0.5);
  grid mask = random_grid(20, 6, 0.4), T = standard_product(A, B);
  GrB_Matrix C = give(old, GrB_FP64, BY_ROW);
  OK(GrB_mxm(C, give(mask, GrB_FP32, BY_ROW), GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP32,
             give(A, GrB_FP64, BY_ROW), give(B, GrB_FP64, BY_ROW), GrB_DESC_SC));
  expect_kernel("spmm");
  for (int p = 0; p < 20 * 6; p++)
    if (T.present[p] && !mask.present[p]) set_entry(old, 0, p, old.values[p] + T.values[p]);
  expect_grid(C, old, DOUBLE);
}

TEST(mxm_sums_the_neighbours_of_a_pattern_by_spmm) {
  grid A = random_grid(20, 9, 0.3), B = random_grid(9, 6, 1);
  GrB_Matrix C = new_matrix(GrB_FP32, 20, 6);
  OK(GrB_mxm(C, NULL, NULL, GxB_PLUS_SECOND_FP32, give(A, GrB_INT64, BY_ROW),
             give(B, GrB_FP32, BY_ROW), NULL));
  expect_kernel("spmm");
  expect_grid(C, standard_product(ones_at(A), B), SINGLE);
}

TEST(mxm_notices_rows_that_are_emptied_and_filled) {
  grid A = random_grid(20, 9, 0.5), B = random_grid(9, 6, 1);
  GrB_Matrix sparse = give(A, GrB_FP32, BY_ROW), C = new_matrix(GrB_FP32, 20, 6);
  GrB_Matrix full = give(B, GrB_FP32, BY_ROW);
  for (int round = 0; round < 4; round++) {
    for (int j = 0; j < A.columns; j++) {
      set_entry(A, round / 2, j, 0);
      A.present[AT(A, round / 2, j)] = round % 2;
      OK(round % 2 ? GrB_Matrix_setElement(sparse, 0, round / 2, j)
                   : GrB_Matrix_removeElement(sparse, round / 2, j));
    }
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, sparse, full, NULL));
    expect_kernel("spmm");
    expect_grid(C, standard_product(A, B), SINGLE);
  }
}

TEST(mxm_of_few_rows_makes_no_dense_result) {
  GrB_Matrix A = new_matrix(GrB_FP32, 100000, 4), C = new_matrix(GrB_FP32, 100000, 1000);
  GrB_Matrix B = give(random_grid(4, 1000, 1), GrB_FP32, BY_ROW);
  OK(GrB_Matrix_setElement_FP32(A, 2, 77, 3));
  uint64_t before = start_measuring();
  OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, B, NULL));
  assert_int_equal(entries_of(C), 1000);
  expect_peak_below(40 << 20, before);
}

// A and B have only ones.
static void expect_route(GrB_Matrix A, GrB_Matrix B, const char *route) {
  GrB_Index rows, width;
  double total;
  OK(GrB_Matrix_nrows(&rows, A));
  OK(GrB_Matrix_ncols(&width, B));
  GrB_Matrix C = new_matrix(GrB_FP32, rows, width);
  OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, B, NULL));
  expect_kernel(route);
  OK(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_FP64, C, NULL));
  assert_true(total == (double)(entries_of(A) * width));
}

TEST(mxm_notices_when_rows_stop_being_even) {
  enum { N = 1 << 16, BAND = 32, WIDTH = 32 };
  use_gpu();
  GrB_Matrix A = new_matrix(GrB_FP32, N, N), B = new_matrix(GrB_FP32, N, WIDTH);
  for (int i = 0; i < N; i++)
    for (int j = i; j < i + BAND; j++) OK(GrB_Matrix_setElement_FP32(A, 1, i, j % N));
  OK(GrB_assign(B, NULL, NULL, 1, GrB_ALL, N, GrB_ALL, WIDTH, NULL));
  expect_route(A, B, "panels");
  for (int j = 0; j < N; j++) OK(GrB_Matrix_setElement_FP32(A, 1, 7, j));
  expect_route(A, B, "chunks");
}
