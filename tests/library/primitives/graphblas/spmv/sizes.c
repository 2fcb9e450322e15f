// Rows whose lengths fall on either side of a warp, a block and a thread's share.
#include "tests/library/harness/usage.h"
#include "tests/library/primitives/graphblas/spmv/products.h"
#include "tests/library/primitives/graphblas/spmv/semirings.h"

// Spreads the entries over the whole width, each in a stretch of its own.
static void add_row(model_sparse *A, int i, int length, value_kind kind) {
  for (int p = 0; p < length; p++) {
    int stretch = A->columns / length, j = p * stretch + random_below(stretch);
    sparse_add(A, i, j, random_value(A->type, kind));
  }
}

// Has each length twice, and runs of empty rows at the start, in the middle and at the end.
static model_sparse *awkward_rows(model_type type, int longest, value_kind kind) {
  enum { EMPTY_RUN = 1100 };
  const int lengths[] = {1, 31, 0, 32, 33, 255, 256, 257, 2, 1023, 1024, 1025, longest};
  model_sparse *A = sparse_new(type, 3 * EMPTY_RUN + 2 * LENGTH(lengths), longest + longest / 8);
  for (int k = 0; k < LENGTH(lengths); k++) {
    add_row(A, EMPTY_RUN + k, lengths[k], kind);
    add_row(A, A->rows - EMPTY_RUN - 1 - k, lengths[k], kind);
  }
  return A;
}

// Two full vectors, so that one product is planned, then a masked bitmap, then a sparse vector.
static void check_each_input(GrB_Matrix A, vector_product call, int rounds) {
  REPEAT (round, rounds) {
    call.u = new_input(&call, round < 2 ? 1 : round == 2 ? 0.5 : 0.02, SMALL);
    call.mask = round == 2 ? new_output(&call, TYPE_BOOL, 0.5) : NULL;
    call.complemented = call.mask;
    staged_product staged = stage_product_on(A, call, round == 2 ? AS_BITMAPS : AS_LISTS);
    describe_more("\n    in round %d on this matrix", round);
    OK(multiply(&staged));
    expect_product(&staged);
  }
}

TEST_EACH_PAIR(rows_of_awkward_lengths, direction way, direction_names, product_order order,
               order_names) {
  if (way == EITHER_WAY) skip_at_low_effort();
  force_direction(way);
  REPEAT (round, by_effort(COMMON_SEMIRINGS + 4, 1)) {
    vector_product call = {.order = order};
    call.semiring = round < COMMON_SEMIRINGS ? common_semirings[round] : random_semiring();
    call.A = awkward_rows(call.semiring.multiply.type, 2500, random_chance(0.3) ? EQUAL : SMALL);
    check_each_input(upload_sparse(call.A), call, 4);
  }
}

// In mxv the long rows are long sums, and in vxm they are one entry's many terms.
TEST_EACH(rows_of_200000_entries, product_order order, order_names) {
  vector_product call = {.order = order};
  call.A = awkward_rows(TYPE_FP32, by_effort(200000, 20000), SMALL);
  GrB_Matrix A = upload_sparse(call.A);
  for (direction way = PUSH; way <= PULL; way++) {
    force_direction(way);
    call.semiring = semiring_of(OP_PLUS, OP_TIMES, TYPE_FP32);
    check_each_input(A, call, 3);
    if (low_effort()) continue;
    call.semiring = (model_semiring){OP_ANY, {OP_SECOND, TYPE_INT32}, SECOND_INDEX};
    check_each_input(A, call, 1);
    call.semiring = semiring_of(OP_BXOR, OP_MINUS, TYPE_INT16);
    check_each_input(A, call, 1);
  }
}

// The only entry of u that a long row meets is its last, so leaving the row early loses it.
TEST_EACH(row_is_searched_to_its_end, direction way, direction_names) {
  force_direction(way);
  REPEAT (round, by_effort(COMMON_SEMIRINGS, 1)) {
    vector_product call = {.semiring = common_semirings[COMMON_SEMIRINGS - 1 - round]};
    model_type type = call.semiring.multiply.type;
    model_matrix *A = fill(model_new(type, 5, 3000), 0.9, EQUAL);
    model_matrix *u = model_new_vector(type, A->columns);
    if (call.semiring.add == OP_LOR) fill_with(u, 1, false);
    put(u, A->columns - 1, 0, 1);
    call.A = sparse_of(A);
    call.u = u;
    check_vector_product(call, round % 2);
  }
}

TEST_EACH(many_short_rows, direction way, direction_names) {
  force_direction(way);
  int size = by_effort(70001, 3001);
  model_sparse *A = sparse_new(TYPE_FP64, size, size);
  for (int i = 0; i < size; i++) add_row(A, i, random_below(5), SMALL);
  vector_product call = {.A = A, .semiring = semiring_of(OP_MIN, OP_PLUS, TYPE_FP64)};
  check_each_input(upload_sparse(A), call, 4);
}

// The CPU's threads then deal out the terms, and a GPU's update neighbouring parts of one word.
TEST(short_rows_are_pushed_to_narrow_sums_by_many_threads) {
  const model_semiring semirings[] = {
      semiring_of(OP_BXOR, OP_TIMES, TYPE_UINT8), semiring_of(OP_PLUS, OP_MINUS, TYPE_INT16),
      semiring_of(OP_MAX, OP_PLUS, TYPE_INT8), semiring_of(OP_TIMES, OP_MAX, TYPE_UINT16)};
  force_direction(PUSH);
  OK(sprig_set_threads(8));
  REPEAT (round, by_effort(LENGTH(semirings), 2)) {
    model_sparse *A = sparse_new(semirings[round].multiply.type, 100003, round % 2 ? 301 : 70001);
    for (int i = 0; i < A->rows; i++) add_row(A, i, random_below(7), SMALL);
    vector_product call = {VXM, semirings[round], .A = A};
    check_each_input(upload_sparse(A), call, 4);
  }
  OK(sprig_set_threads(0));
}

TEST_EACH(empty_matrix_costs_nothing_in_its_size, product_order order, order_names) {
  GrB_Index size = GrB_INDEX_MAX + 1, entries = 1;
  GrB_Matrix A = new_matrix(GrB_FP32, size, size);
  GrB_Vector u = new_vector(GrB_FP32, size), w = new_vector(GrB_FP32, size);
  OK(GrB_Vector_setElement(u, 1, GrB_INDEX_MAX));
  OK(GrB_Vector_setElement(w, 1, GrB_INDEX_MAX));
  allow_only(1 << 20);
  OK(order == MXV ? GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, u, NULL)
                  : GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, u, A, NULL));
  OK(GrB_Vector_nvals(&entries, w));
  assert_int_equal(entries, 0);
}

// A pull then visits the mask's entries, some of which are false, and not every row.
TEST_EACH(thin_mask_lists_the_rows_to_pull, product_order order, order_names) {
  force_direction(PULL);
  REPEAT (round, by_effort(COMMON_SEMIRINGS, 2)) {
    vector_product call = {.order = order, .structural = round % 3 == 0, .replace = true};
    call.semiring = common_semirings[round];
    model_matrix *A = fill(model_new(call.semiring.multiply.type, 400, 300), 0.2, SMALL);
    call.A = sparse_of(A);
    call.u = new_input(&call, round % 2 ? 0.02 : 1, SMALL);
    call.mask = new_output(&call, TYPE_BOOL, 0.03);
    check_vector_product(call, AS_LISTS);
  }
}
