// Short, wide matrices under a mask, as when several searches run at once. Each row is pushed or
// pulled as a vector.
#include "kernels/runtime/trace.h"
#include "tests/library/harness/directions.h"
#include "tests/library/harness/faults.h"
#include "tests/library/harness/placewise.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/suite.h"

enum { SEARCHES = 4, VERTICES = 300 };

// One row is empty, one is thin, and the others reach most vertices.
static model_matrix *frontier(model_type type, value_kind values) {
  model_matrix *A = model_new(type, SEARCHES, VERTICES);
  for (int i = 1; i < SEARCHES; i++) fill_row(A, i, i == 1 ? 0.01 : 0.6, values);
  return values == EQUAL ? fill_with(model_like(A, type), 0.4, 1) : A;
}

static operation under_mask(operation call) {
  model_matrix *mask = model_new(TYPE_INT8, SEARCHES, VERTICES);
  for (int i = 0; i < SEARCHES - 1; i++) fill_row(mask, i, i == 2 ? 0.95 : 0.4, SMALL);
  call.mask = mask;
  call.B =
      fill(model_new(call.A->type, VERTICES, VERTICES), 0.03, random_chance(0.3) ? EQUAL : SMALL);
  call.transpose_b = random_chance(0.5);
  call.structural = random_chance(0.5);
  call.complemented = random_chance(0.5);
  return call;
}

static void expect_rows_were_vectors(direction way) {
  if (testing_cuda() && way != PUSH && way != PULL) return; // These are too small to repay it.
  assert_true(sp_trace_saw("frontier"));
  assert_false(way == PUSH && sp_trace_saw("pull"));
  assert_false(way == PULL && sp_trace_saw("push"));
}

TEST_EACH(frontiers_take_any_semiring, direction way, direction_names) {
  force_direction(way);
  REPEAT (round, by_effort(60, 2)) {
    const model_matrix *A = frontier(random_type(), round % 3 ? SMALL : EQUAL);
    operation call = under_mask(round % 4 ? random_operation(MULTIPLY, A) : plus_times(A, NULL));
    if (call.op.code == OP_DIV && is_float(call.op.type)) continue; // Its sums would round.
    if (call.monoid.code == OP_TIMES && is_float(call.monoid.type)) continue;
    if (random_chance(0.3)) call.C = random_matrix(random_type(), SEARCHES, VERTICES, 0.2);
    staged_call staged = stage_with(call, upload);
    if (round % 2) staged.mask = upload_dense(call.mask, random_chance(0.5));
    OK(perform(&staged));
    expect_rows_were_vectors(way);
    expect_result(&staged);
  }
}

// The parents are those of the products of one vector each.
TEST_EACH(frontiers_find_parents, direction way, direction_names) {
  staged_call call = stage(under_mask(plus_times(frontier(TYPE_INT32, SMALL), NULL)));
  GrB_Matrix parents = new_matrix(GrB_INT32, SEARCHES, VERTICES);
  force_direction(way);
  OK(GrB_mxm(parents, call.mask.matrix, NULL, GxB_MIN_SECONDI_INT32, call.A.matrix, call.B.matrix,
             GrB_DESC_RSC));
  expect_rows_were_vectors(way);
  model_matrix *expected = model_new(TYPE_INT32, SEARCHES, VERTICES);
  FOR_ENTRIES (call.model.A, i, k)
    FOR_ROW (call.model.B, k, j)
      if (!has(call.model.mask, i, j) && !has(expected, i, j)) put(expected, i, j, k);
  expect_matrix(parents, expected);
}

// Unforced, a GPU does so only for rows that SpGEMM would leave to one block each.
TEST(wide_frontiers_need_no_mask) {
  enum { WIDTH = 140000, HUBS = 3 };
  model_matrix *A = model_new(TYPE_FP32, 2, HUBS), *B = model_new(TYPE_FP32, HUBS, WIDTH);
  staged_call staged = stage(plus_times(fill(A, 1, SMALL), fill(B, 0.2, SMALL)));
  OK(perform(&staged));
  assert_int_equal(sp_trace_saw("frontier"), testing_cuda());
  expect_result(&staged);
}

// Along a ring the mask soon outweighs each product, and what has been reached turns into a bitmap.
TEST(searches_go_round_a_ring) {
  enum { LEVELS = 40 };
  model_matrix *ring = model_new(TYPE_BOOL, VERTICES, VERTICES);
  model_matrix *sources = model_new(TYPE_BOOL, SEARCHES, VERTICES);
  for (int v = 0; v < VERTICES; v++) {
    put(ring, v, (v + 1) % VERTICES, true);
    put(ring, (v + 1) % VERTICES, v, true);
  }
  model_matrix *expected = model_like(sources, TYPE_BOOL);
  for (int i = 0; i < SEARCHES; i++) {
    put(sources, i, 70 * i, true);
    for (int d = 1 - LEVELS; d < LEVELS; d++)
      put(expected, i, (70 * i + d + VERTICES) % VERTICES, true);
  }
  GrB_Matrix A = upload(ring).matrix, F = upload(sources).matrix,
             reached = empty_like(sources).matrix;
  for (int level = 0; level < LEVELS; level++) {
    OK(GrB_assign(reached, NULL, GrB_LOR, F, GrB_ALL, SEARCHES, GrB_ALL, VERTICES, NULL));
    OK(GrB_mxm(F, reached, NULL, GrB_LOR_LAND_SEMIRING_BOOL, F, A, GrB_DESC_RC));
    assert_int_equal(entries_of(F), 2 * SEARCHES);
  }
  expect_matrix(reached, expected);
}

static void attempt_frontiers(int variant) {
  random_seed((uint64_t)variant);
  staged_call staged = stage(under_mask(plus_times(frontier(TYPE_FP32, SMALL), NULL)));
  if (RUNS_OUT(perform(&staged))) OK(perform(&staged));
  expect_result(&staged);
}

TEST_EACH(frontiers_run_out, direction way, direction_names) {
  force_direction(way);
  fail_each_allocation(attempt_frontiers, 0);
}
