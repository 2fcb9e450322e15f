// Products under a mask, by rows and by dots, and under its complement.
#include <math.h>

#include "kernels/runtime/trace.h"
#include "primitives/graphblas/masked.h"
#include "tests/library/harness/calls.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/strategies.h"
#include "tests/library/harness/suite.h"
#include "tests/library/harness/usage.h"

#define TEST_EACH_METHOD(name) TEST_EACH(name, sp_masked_strategy method, masked_strategy_names)

// Rows range from nearly empty to full.
static model_matrix *uneven(model_type type, int rows, int columns, value_kind values) {
  model_matrix *A = model_new(type, rows, columns);
  for (int i = 0; i < rows; i++) fill_row(A, i, i ? pow(0.5, random_below(7)) : 1, values);
  return A;
}

static operation under_mask(operation call) {
  model_matrix *shape = model_empty_result(&call);
  model_matrix *mask = uneven(random_type(), shape->rows, shape->columns, SMALL);
  put(mask, 0, 0, 1);
  call.mask = mask;
  call.structural = random_chance(0.5);
  return call;
}

static operation uneven_product(model_type type, value_kind values) {
  int inner = 1 + random_below(130);
  return under_mask(plus_times(uneven(type, 1 + random_below(by_effort(24, 6)), inner, values),
                               uneven(type, inner, 1 + random_below(130), values)));
}

static void check_terms_are_counted(operation call) {
  call.monoid = (model_op){OP_PLUS, TYPE_INT64};
  call.op = (model_op){OP_ONEB, TYPE_INT64};
  call.structural = true;
  staged_call staged = stage(call);
  uint64_t terms;
  OK(sp_count_masked_terms(&terms, staged.mask.matrix, staged.A.matrix, staged.B.matrix, NULL));
  expect_masked_strategy_ran();
  assert_int_equal(terms, (uint64_t)model_reduce(call.monoid, model_perform(&staged.model)));
}

TEST_EACH_METHOD(masked_plus_times) {
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(TYPE_COUNT, 2)) {
    check_product(uneven_product(TYPE_FP64 - round, WIDE));
    check_product(uneven_product(TYPE_FP64 - round, EQUAL));
  }
}

TEST_EACH_METHOD(masked_random_semirings) {
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(80, 4)) {
    operation operands = uneven_product(random_type(), round % 4 == 3 ? EQUAL : SMALL);
    operation call = random_operation(MULTIPLY, operands.A);
    call.B = operands.B;
    call.transpose_a = random_chance(0.3);
    call.transpose_b = random_chance(0.5);
    if (call.transpose_a) call.A = model_transposed(call.A);
    if (call.transpose_b) call.B = model_transposed(call.B);
    check_product(under_mask(call));
  }
}

TEST_EACH_METHOD(masked_product_of_one_matrix_into_itself) {
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(8, 1)) {
    model_matrix *A = uneven(TYPE_INT32, 40, 40, SMALL);
    operation call = plus_times(A, A);
    call.C = call.mask = A;
    call.replace = round & 1;
    call.transpose_b = round & 2;
    if (round & 4) call.accum = (model_op){OP_MINUS, TYPE_INT32};
    check_product(call);
  }
}

TEST_EACH_METHOD(masked_operands_in_every_form) {
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(40, 4)) {
    operation call = plus_times(fill_somehow(model_new(TYPE_FP32, 5, 7)),
                                fill_somehow(model_new(TYPE_FP32, 7, 6)));
    call.mask = fill_somehow(model_new(TYPE_INT8, 5, 6));
    call.structural = round & 1;
    check(call);
  }
}

TEST_EACH_METHOD(masked_terms_are_counted) {
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(8, 2)) check_terms_are_counted(uneven_product(TYPE_INT8, SMALL));
}

// Each matrix has short rows, one that fills a table, and one too long for any. One dimension is
// small, and it takes turns, so that long rows are held, walked, read and bisected.
TEST_EACH_METHOD(masked_rows_of_every_length) {
  enum { LONG = 3000, SHORT = 5 };
  static const double densities[SHORT] = {0.001, 0.9, 0.02, 0.68, 0.1};
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(4, 2)) {
    bool wide = round % 2;
    model_type type = round < 2 ? TYPE_FP64 : TYPE_INT64;
    model_matrix *flat = model_new(type, SHORT, LONG), *other = model_new(type, SHORT, LONG);
    for (int i = 0; i < SHORT; i++) {
      fill_row(flat, i, densities[i], SMALL);
      fill_row(other, i, densities[i], SMALL);
    }
    model_matrix *square = random_matrix(type, SHORT, SHORT, 1);
    operation call = wide ? plus_times(square, other) : plus_times(flat, model_transposed(other));
    call.mask = wide ? flat : square;
    call.structural = true;
    check_product(call);
    check_terms_are_counted(call);
  }
}

// A few rows of each factor are long. So it pays to hold the longer row of each dot product, and
// those are held as hubs.
TEST(masked_dots_hold_the_longer_row) {
  enum { ROWS = 200, COLUMNS = 150, INNER = 1300 };
  sp_force_masked_strategy(SP_MASKED_DOTS);
  REPEAT (round, by_effort(4, 2)) {
    model_matrix *A = model_new(round < 2 ? TYPE_FP32 : TYPE_INT64, ROWS, INNER);
    model_matrix *BT = model_new(A->type, COLUMNS, INNER);
    for (int i = 0; i < ROWS; i++) fill_row(A, i, i % 50 ? 0.005 : 0.8, SMALL);
    for (int j = 0; j < COLUMNS; j++) fill_row(BT, j, j % 10 ? 0.8 : 0.005, SMALL);
    operation call = plus_times(A, model_transposed(BT));
    call.op.code = round == 1 ? OP_ONEB : OP_MINUS;
    if (round == 3) call.monoid.code = OP_MAX;
    call.mask = fill(model_new(TYPE_BOOL, ROWS, COLUMNS), 0.98, EQUAL);
    call.structural = true;
    staged_call staged = stage(call);
    OK(perform(&staged));
    assert_int_equal(sp_trace_saw("longer-held") && sp_trace_saw("hubs"), testing_cuda());
    expect_result(&staged);
  }
}

// A hub's columns span several windows of a GPU's bitmap. Row j of B' has every (j + 1)-th of them.
TEST(masked_hub_may_outspan_its_bitmap) {
  enum { ENTRIES = 2100, SPACING = 1501, OTHERS = 140 };
  GrB_Matrix A = new_matrix(GrB_INT64, 1, ENTRIES * SPACING), C = new_matrix(GrB_INT64, 1, OTHERS);
  GrB_Matrix BT = new_matrix(GrB_INT64, OTHERS, ENTRIES * SPACING);
  model_matrix *expected = model_new(TYPE_INT64, 1, OTHERS);
  for (int n = 0; n < ENTRIES; n++) OK(GrB_Matrix_setElement(A, n, 0, n * SPACING));
  for (int j = 0; j < OTHERS; j++) {
    int sum = 0;
    for (int n = 0; n < ENTRIES; sum += 2 * n, n += j + 1) {
      OK(GrB_Matrix_setElement(BT, 2, j, n * SPACING));
      OK(GrB_Matrix_setElement(BT, 7, j, n * SPACING + 1));
    }
    put(expected, 0, j, sum);
    OK(GrB_Matrix_setElement(C, 0, 0, j));
  }
  sp_force_masked_strategy(SP_MASKED_DOTS);
  OK(GrB_mxm(C, C, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, BT, GrB_DESC_ST1));
  assert_int_equal(sp_trace_saw("hubs"), testing_cuda());
  expect_matrix(C, expected);
}

// There are too many columns for a table, and enough entries for some to share a hash.
TEST_EACH_METHOD(masked_rows_among_many_columns) {
  enum { MANY = 40000, FEW = 4 };
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(4, 1)) {
    model_matrix *flat = random_matrix(TYPE_INT32, FEW, MANY, 0.004);
    model_matrix *other = random_matrix(TYPE_INT32, FEW, MANY, 0.004);
    FOR_ENTRIES (flat, i, j)
      if (random_chance(0.3)) put(other, random_below(FEW), j, 3);
    model_matrix *square = random_matrix(TYPE_INT32, FEW, FEW, 1);
    bool by_rows = method != SP_MASKED_DOTS;
    operation call =
        by_rows ? plus_times(square, other) : plus_times(flat, model_transposed(other));
    call.mask = by_rows ? flat : square;
    call.structural = true;
    check_product(call);
    check_terms_are_counted(call);
  }
}

// Columns far outnumber entries, so nothing may be kept for each.
TEST_EACH_METHOD(masked_memory_follows_the_entries) {
  const GrB_Index width = method == SP_MASKED_DOTS ? 1000 : GrB_INDEX_MAX;
  GrB_Matrix A = new_matrix(GrB_INT32, 2, 2), B = new_matrix(GrB_INT32, 2, width),
             C = new_matrix(GrB_INT32, 2, width);
  OK(GrB_Matrix_setElement(A, 3, 1, 1));
  OK(GrB_Matrix_setElement(B, 4, 1, 0));
  OK(GrB_Matrix_setElement(B, 5, 1, width - 1));
  sp_force_masked_strategy(method);
  uint64_t before = start_measuring();
  OK(GrB_mxm(C, B, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, B, NULL));
  expect_peak_below(1 << 20, before);
  int32_t last;
  OK(GrB_Matrix_extractElement(&last, C, 1, width - 1));
  assert_int_equal(last, 15);
}

// What MIN.SECONDI would give if `least`, and else any k of a term.
static void expect_inner_indices(const staged_call *call, bool least) {
  const operation *model = &call->model;
  tuples found = extract(call->C, TYPE_INT64);
  assert_int_equal(found.count, model_entries(model_perform(model)));
  for (GrB_Index p = 0; p < found.count; p++) {
    int i = (int)found.rows[p], j = (int)found.columns[p], k = (int)found.values[p];
    EXPECT(has(model->A, i, k) && has(model->B, k, j), "(%d, %d) has no term %d", i, j, k);
    while (least && k-- > 0)
      EXPECT(!has(model->A, i, k) || !has(model->B, k, j), "(%d, %d) has the term %d", i, j, k);
  }
}

TEST_EACH_METHOD(masked_positions_and_any) {
  sp_force_masked_strategy(method);
  REPEAT (round, by_effort(4, 1)) {
    staged_call call = stage(uneven_product(TYPE_INT64, SMALL));
    call.semiring = GxB_MIN_SECONDI_INT64;
    OK(perform(&call));
    expect_inner_indices(&call, true);
    call.semiring = GxB_ANY_SECONDI_INT32;
    OK(perform(&call));
    expect_inner_indices(&call, false);

    call.semiring = GxB_ANY_FIRSTI_INT64;
    OK(perform(&call));
    model_matrix *expected = model_perform(&call.model);
    FOR_ENTRIES (expected, i, j) put(expected, i, j, i);
    expect_object(call.C, expected, "ANY.FIRSTI");
    call.semiring = GxB_ANY_PAIR_BOOL;
    OK(perform(&call));
    FOR_ENTRIES (expected, i, j) put(expected, i, j, 1);
    expect_object(call.C, expected, "ANY.PAIR");
  }
}

static void subtract(void *z, const void *x, const void *y) {
  *(double *)z = *(const double *)x - *(const double *)y;
}

TEST_EACH_METHOD(masked_semiring_of_the_callers_own) {
  GrB_BinaryOp minus;
  OK(GrB_BinaryOp_new(&minus, subtract, GrB_FP64, GrB_FP64, GrB_FP64));
  operation model = uneven_product(TYPE_FP64, SMALL);
  model.op.code = OP_MINUS;
  staged_call call = stage(model);
  OK(GrB_Semiring_new(&call.semiring, GrB_PLUS_MONOID_FP64, KEEP(minus)));
  KEEP(call.semiring);
  sp_force_masked_strategy(method);
  OK(perform(&call));
  expect_masked_strategy_ran();
  expect_result(&call);
}

TEST(the_mask_suggests_the_method) {
  operation call =
      plus_times(random_matrix(TYPE_FP32, 60, 60, 0.3), random_matrix(TYPE_FP32, 60, 60, 0.3));
  call.mask = fill_with(model_new(TYPE_BOOL, 60, 60), 0.9, 1);
  staged_call dense = stage(call);
  OK(perform(&dense));
  EXPECT(sp_trace_saw("masked-rows"), "a dense mask did not choose rows");

  call.mask = fill_with(model_new(TYPE_BOOL, 60, 60), 0.02, 1);
  staged_call sparse = stage(call);
  OK(perform(&sparse));
  EXPECT(sp_trace_saw("masked-dots"), "a sparse mask did not choose dots");
}

TEST_EACH(complemented_mask_drops_entries_in_the_kernel, sp_spgemm_strategy strategy,
          strategy_names) {
  static const model_type types[] = {TYPE_FP32, TYPE_FP64, TYPE_INT64};
  sp_force_spgemm_strategy(strategy);
  REPEAT (round, by_effort(6, 1)) {
    operation call = uneven_product(types[round % 3], round < 3 ? WIDE : EQUAL);
    call.complemented = true;
    call.structural = round % 2 == 0;
    staged_call staged = stage(call);
    OK(perform(&staged));
    if (call.structural && !sp_trace_saw("spmm"))
      EXPECT(!sp_trace_saw("filter"), "the result was filtered afterwards");
    expect_result(&staged);
  }
}

// Every one of the 1700^3 products is a term.
TEST(masked_count_passes_32_bits) {
  skip_at_low_effort();
  skip_without_gpu(); // The CPU would take seconds.
  enum { N = 1700 };
  GrB_Matrix A = upload(fill_with(model_new(TYPE_BOOL, N, N), 1, 1)).matrix;
  uint64_t terms;
  OK(sp_count_masked_terms(&terms, A, A, A, NULL));
  assert_int_equal(terms, (uint64_t)N * N * N);
}
