// Products with a diagonal or a full factor, or with rows of few products, which have methods of
// their own.
#include "tests/library/harness/placewise.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/suite.h"

// Over several semirings, and outside a mask.
static void check_variants(const model_matrix *A, const model_matrix *B) {
  static const int pairs[][2] = {{OP_PLUS, OP_TIMES}, {OP_MIN, OP_MINUS}, {OP_MAX, OP_SECOND},
                                 {OP_PLUS, OP_FIRST}, {OP_PLUS, OP_ONEB}, {OP_MIN, OP_ONEB}};
  for (int pair = 0; pair < LENGTH(pairs); pair += by_effort(1, 4)) {
    operation call = plus_times(A, B);
    call.monoid.code = pairs[pair][0];
    call.op.code = pairs[pair][1];
    call.complemented = random_chance(0.5);
    if (call.complemented) call.mask = random_matrix(TYPE_BOOL, A->rows, B->columns, 0.3);
    staged_call staged = stage(call);
    OK(perform(&staged));
    expect_result(&staged);
  }
}

static model_matrix *small_values(model_type type, int rows, int columns, double density) {
  return fill(model_new(type, rows, columns), density, SMALL);
}

TEST(diagonal_scales_either_side) {
  enum { SIZE = 70 };
  model_matrix *A = small_values(TYPE_INT32, SIZE, SIZE, 0.2),
               *D = model_new(TYPE_INT32, SIZE, SIZE);
  for (int i = 0; i < SIZE; i++) put(D, i, i, random_value(D->type, SMALL));
  check_variants(D, A);
  check_variants(A, D);
}

// As when scaling by degrees, which isolated vertices lack.
TEST(diagonal_may_have_gaps) {
  enum { SIZE = 70 };
  REPEAT (round, by_effort(8, 2)) {
    value_kind values = round % 2 ? EQUAL : SMALL;
    model_matrix *A = fill(model_new(random_type(), SIZE, SIZE), 0.2, values);
    model_matrix *D = model_new(A->type, SIZE, SIZE);
    for (int i = 1; i < SIZE; i += 1 + random_below(2))
      put(D, i, i, values == EQUAL ? 1 : random_value(D->type, SMALL));
    check_variants(D, A);
    check_variants(A, D);
  }
}

TEST(full_factor_of_any_width) {
  static const int widths[] = {1, 5, 12, 300};
  for (int w = 0; w < LENGTH(widths); w++) {
    model_type type = w % 2 ? TYPE_FP32 : TYPE_INT64;
    model_matrix *B = small_values(type, 9, widths[w], 1);
    check_variants(small_values(type, widths[w] > 12 ? 20 : 300, 9, 0.2),
                   B); // Some rows are empty.
    check_variants(small_values(type, 6, 9, 1), B);
  }
}

// Each size of value fills a strip at a different width, and the last strip of a row is cut short.
TEST_EACH(full_factor_of_any_type_and_layout, model_type type, type_names) {
  static const int widths[] = {2, 4, 8, 17, 64, 70};
  REPEAT (round, by_effort(2 * LENGTH(widths), 1)) {
    model_matrix *A = small_values(type, 270, 30, round % 2 ? 0.06 : 0.5);
    model_matrix *B = model_new(round % 3 ? type : random_type(), 30, widths[round / 2]);
    operation call = plus_times(A, fill(B, 1, round % 5 == 4 ? EQUAL : SMALL));
    call.monoid.code = (op_code[]){OP_PLUS, OP_MIN, OP_MAX}[random_below(3)];
    call.op.code = (op_code[]){OP_TIMES, OP_MINUS, OP_FIRST, OP_SECOND}[random_below(4)];
    staged_call staged = stage(call);
    if (random_chance(0.5)) staged.B = upload_dense(B, true);
    OK(perform(&staged));
    expect_result(&staged);
  }
}

// Dot products are cut into blocks anywhere, and those of empty rows have no terms.
TEST_EACH(full_factor_under_a_mask_that_admits_little, model_type type, type_names) {
  REPEAT (round, by_effort(12, 2)) {
    model_matrix *A =
        fill(model_new(type, 200, 600), round % 3 ? 0.003 : 0.05, round % 4 ? SMALL : EQUAL);
    model_matrix *B = model_new(round % 2 ? type : random_type(), 600, 1 + random_below(40));
    operation call = plus_times(fill_row(A, 7, 1, round % 4 ? SMALL : EQUAL),
                                fill(B, 1, round % 5 ? SMALL : EQUAL));
    call.monoid.code = (op_code[]){OP_PLUS, OP_MIN, OP_MAX}[random_below(3)];
    call.op.code = (op_code[]){OP_TIMES, OP_MINUS, OP_SECOND, OP_ONEB}[random_below(4)];
    call.complemented = random_chance(0.5);
    model_matrix *mask = model_new(TYPE_BOOL, A->rows, B->columns);
    FOR_CELLS (mask, i, j)
      if (call.complemented || random_chance(0.5))
        put(mask, i, j, (i == 7 || random_chance(0.04)) != call.complemented);
    call.mask = mask;
    staged_call staged = stage_with(call, upload_somehow);
    OK(perform(&staged));
    expect_result(&staged);
  }
}

// The CPU casts only the values that it reads.
TEST(few_rows_of_a_factor_are_cast) {
  model_matrix *A = small_values(TYPE_FP64, 3, 400, 0.04);
  check_variants(A, small_values(TYPE_INT8, 400, 90, 0.2));
}

TEST(light_rows_stand_among_heavy_ones) {
  model_matrix *A = small_values(TYPE_INT16, 400, 40, 0.06);
  for (int i = 0; i < A->rows; i += 150) fill_row(A, i, 1, SMALL);
  check_variants(A, small_values(TYPE_INT16, 40, 50, 0.15));
}
