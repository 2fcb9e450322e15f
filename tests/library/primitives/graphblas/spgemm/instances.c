// Each kernel of a product of two matrices, over any semiring, whether it is compiled, read from
// the cache or interpreted.
#include <math.h>

#include "kernels/runtime/trace.h"
#include "tests/library/harness/calls.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/strategies.h"
#include "tests/library/harness/suite.h"

typedef enum {
  HASH,
  HASHED_TILES,
  TILED,
  SPLIT,
  MASKED_ROWS,
  MASKED_DOTS,
  CHUNKS,
  PANELS,
  SDDMM
} method;
// As the trace shows them.
static const char *const method_names[] = {"hash",   "hashed-tiles", "tiled",
                                           "split",  "masked-rows",  "masked-dots",
                                           "chunks", "panels",       "sddmm"};

static void force(method way) {
  static const sp_spgemm_strategy sparse[] = {SP_SPGEMM_HASH, SP_SPGEMM_HASHED_TILES,
                                              SP_SPGEMM_TILED, SP_SPGEMM_SPLIT};
  if (way <= SPLIT)
    sp_force_spgemm_strategy(sparse[way]);
  else if (way <= MASKED_DOTS)
    sp_force_masked_strategy(way == MASKED_ROWS ? SP_MASKED_ROWS : SP_MASKED_DOTS);
  else
    sp_force_dense_strategy(way == PANELS ? SP_DENSE_PANELS : SP_DENSE_CHUNKS);
}

// Row 0 is full, row 1 is empty, and the others have from a few entries to half.
static model_matrix *uneven(model_type type, int rows, int columns, value_kind values) {
  model_matrix *A = fill_row(model_new(type, rows, columns), 0, 1, values);
  for (int i = 2; i < rows; i++) fill_row(A, i, pow(0.5, 1 + random_below(7)), values);
  return A;
}

// `length` is that of the rows that lanes share: the inner dimension of SDDMM, and else B's width.
static operation operands_for(method way, model_type type, value_kind values, int length) {
  enum { ROWS = 24, OTHER = 70 };
  int inner = way == SDDMM ? length : OTHER, columns = way == SDDMM ? OTHER : length;
  operation call = plus_times(way == SDDMM ? fill(model_new(type, ROWS, inner), 1, values)
                                           : uneven(type, ROWS, inner, values),
                              way >= CHUNKS ? fill(model_new(type, inner, columns), 1, values)
                                            : uneven(type, inner, columns, values));
  if (way == MASKED_ROWS || way == MASKED_DOTS || way == SDDMM) {
    call.mask = uneven(TYPE_BOOL, ROWS, columns, SMALL);
    call.structural = true;
  }
  call.transpose_b = random_chance(0.3);
  if (call.transpose_b) call.B = model_transposed(call.B);
  return call;
}

// Sums and operands of every width, alike and not. None is a count or PLUS_TIMES of small values.
static const struct {
  model_op monoid, multiply;
  value_kind values;
} semirings[] = {
    {{OP_MIN, TYPE_FP32}, {OP_PLUS, TYPE_FP32}, SMALL},
    {{OP_PLUS, TYPE_INT64}, {OP_TIMES, TYPE_INT64}, WIDE},
    {{OP_PLUS, TYPE_INT32}, {OP_MINUS, TYPE_INT32}, SMALL},
    {{OP_LOR, TYPE_BOOL}, {OP_LAND, TYPE_BOOL}, SMALL},
    {{OP_MAX, TYPE_INT16}, {OP_SECOND, TYPE_INT16}, WIDE},
    {{OP_LXOR, TYPE_BOOL}, {OP_LT, TYPE_FP64}, SMALL},
    {{OP_PLUS, TYPE_FP32}, {OP_MIN, TYPE_FP32}, SMALL},
    {{OP_TIMES, TYPE_UINT8}, {OP_FIRST, TYPE_UINT8}, UNITS},
};

static void check_semiring(method way, int s, int length) {
  operation call = operands_for(way, semirings[s].multiply.type, semirings[s].values, length);
  call.monoid = semirings[s].monoid;
  call.op = semirings[s].multiply;
  staged_call staged = stage(call);
  OK(perform(&staged));
  if (testing_cuda()) EXPECT(sp_trace_saw(method_names[way]), "%s did not run", method_names[way]);
  expect_kernel_strategy_ran();
  expect_result(&staged);
}

TEST_EACH_PAIR(every_instance_multiplies_alike, sp_kernel_strategy strategy, kernel_strategy_names,
               method way, method_names) {
  // They reach each size of a group of lanes, with rows of whole packs and without.
  static const int lengths[] = {260, 7, 24, 67, 120};
  bool compiles = strategy == SP_KERNELS_COMPILED || strategy == SP_KERNELS_CACHED;
  if (strategy != SP_KERNELS_AUTO) use_gpu();
  sp_force_kernel_strategy(strategy);
  force(way);
  REPEAT (round, compiles ? by_effort(LENGTH(semirings), 2) : LENGTH(semirings)) {
    int s = (round + 2 * (int)way + (int)strategy) % LENGTH(semirings);
    REPEAT (n, way < CHUNKS ? 1 : LENGTH(lengths)) check_semiring(way, s, lengths[n]);
  }
  REPEAT (round, compiles ? by_effort(2, 0) : by_effort(40, 6)) {
    operation call = operands_for(way, random_type(), round % 4 == 3 ? EQUAL : SMALL, 65);
    operation drawn = random_operation(MULTIPLY, call.A);
    call.monoid = drawn.monoid;
    call.op = drawn.op;
    check(call);
  }
}

// ANY has no identity for lanes without terms to start from. Each column of B has one value, so any
// term is the least.
TEST_EACH(any_gives_one_of_the_terms, method way, method_names) {
  force(way);
  operation call = operands_for(way, TYPE_INT32, SMALL, 40);
  model_matrix *B = model_like(call.B, TYPE_INT32);
  FOR_ENTRIES (call.B, k, j) put(B, k, j, 1 + (call.transpose_b ? k : j));
  call.B = B;
  call.monoid.code = OP_MIN;
  call.op.code = OP_SECOND;
  staged_call staged = stage(call);
  staged.semiring = GxB_ANY_SECOND_INT32;
  OK(perform(&staged));
  expect_result(&staged);
}
