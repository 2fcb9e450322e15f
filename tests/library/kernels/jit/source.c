// The caller's types and operators run on the GPU when they come with their source, and give what
// their functions give on the CPU.
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"
#include "tests/library/harness/directions.h"
#include "tests/library/kernels/jit/hops.h"

enum { SIZE = 3000 };

WITH_TEXT(
    length_of,
    static void length_of(void *z, const void *x) { *(float *)z = ((const path *)x)->length; })

WITH_TEXT(
    is_near, static void is_near(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y) {
      *(bool *)z = ((const path *)x)->hops + (int)(i % 3) < ((const path *)y)->hops + (int)(j % 2);
    })

WITH_TEXT(
    larger, static void larger(void *z, const void *x, const void *y) {
      *(float *)z = fmaxf(*(const float *)x, *(const float *)y);
    })

WITH_TEXT(
    less_twice, static void less_twice(void *z, const void *x, const void *y) {
      *(float *)z = (float)(*(const double *)x - 2 * *(const int16_t *)y);
    })

static path random_path(void) {
  return (path){(float)random_below(50), random_below(5), random_below(100)};
}

// Row 1 is full, and so spans several chunks and runs.
static GrB_Matrix random_matrix(GrB_Type type, bool of_paths) {
  GrB_Matrix A = new_matrix(type, SIZE, SIZE);
  for (GrB_Index i = 0; i < SIZE; i++)
    for (GrB_Index j = random_below(900); j < SIZE; j += i == 1 ? 1 : 1 + random_below(SIZE)) {
      path p = random_path();
      OK(of_paths ? GrB_Matrix_setElement_UDT(A, &p, i, j)
                  : GrB_Matrix_setElement_FP32(A, p.length, i, j));
    }
  OK(GrB_wait(A, GrB_MATERIALIZE));
  return A;
}

static GrB_Vector random_vector(GrB_Type type, bool of_paths, double density) {
  GrB_Vector u = new_vector(type, SIZE);
  for (GrB_Index i = 0; i < SIZE; i++) {
    path p = random_path();
    if (!random_chance(density)) continue;
    OK(of_paths ? GrB_Vector_setElement_UDT(u, &p, i) : GrB_Vector_setElement_FP32(u, p.length, i));
  }
  OK(GrB_wait(u, GrB_MATERIALIZE));
  return u;
}

typedef struct {
  hop_algebra hops;
  GrB_Matrix A, B;
  GrB_Vector u, v, mask;
} operands;

static operands new_operands(bool with_source, double density) {
  operands made = {.hops = new_hop_algebra(with_source)};
  made.A = random_matrix(made.hops.type, true);
  made.B = random_matrix(made.hops.type, true);
  made.u = random_vector(made.hops.type, true, density);
  made.v = random_vector(made.hops.type, true, 0.5);
  made.mask = random_vector(GrB_FP32, false, 0.7);
  return made;
}

// The same seed gives the same operands, so the same result must give the same bytes.
typedef struct {
  size_t size;
  void *bytes;
} result;

static result result_of_matrix(GrB_Matrix C, bool of_paths) {
  GrB_Index count = entries_of(C);
  EXPECT(count > 0, "the result is empty");
  result made = {.size = count * (2 * sizeof(GrB_Index) + sizeof(path))};
  GrB_Index *rows = made.bytes = scratch(made.size, 1), *columns = rows + count;
  void *values = columns + count;
  OK(of_paths ? GrB_Matrix_extractTuples_UDT(rows, columns, values, &count, C)
              : GrB_Matrix_extractTuples_FP32(rows, columns, values, &count, C));
  return made;
}

static result result_of_vector(GrB_Vector w, bool of_paths) {
  GrB_Matrix C;
  OK(GrB_Matrix_diag(&C, w, 0));
  KEEP(C);
  return result_of_matrix(C, of_paths);
}

// Makes a call, and checks where it ran.
#define ON_BACKEND(call)                                                                           \
  do {                                                                                             \
    uint64_t before = sp_operations_on(SP_HOST);                                                   \
    OK(call);                                                                                      \
    EXPECT((sp_operations_on(SP_HOST) == before) == on_gpu, "%s ran elsewhere", #call);            \
  } while (0)

typedef result computation(bool on_gpu, int variant);

static void expect_as_on_cpu(computation *compute, int variant) {
  uint64_t seed = random_bits();
  use_gpu();
  random_seed(seed);
  result found = compute(true, variant);
  OK(sprig_set_backend(SPRIG_BACKEND_CPU));
  random_seed(seed);
  result expected = compute(false, variant);
  assert_int_equal(found.size, expected.size);
  assert_memory_equal(found.bytes, expected.bytes, found.size);
}

static const char *const product_names[] = {"pull", "push", "planned", "planned_with_gaps"};
enum { PULLED, PUSHED, PLANNED, PLANNED_WITH_GAPS };

static void force_product(int variant) {
  force_direction(variant == PUSHED ? PUSH : PULL);
  sp_force_spmv_strategy(variant >= PLANNED ? SP_SPMV_PANELS : SP_SPMV_AUTO);
}

static result product_of_paths(bool on_gpu, int variant) {
  operands in = new_operands(true, variant == PLANNED ? 1 : 0.3);
  force_product(variant);
  REPEAT (round, 2)
    ON_BACKEND(GrB_mxv(in.v, in.mask, in.hops.shorter, in.hops.semiring, in.A, in.u, GrB_DESC_S));
  assert_int_equal(sp_trace_saw("planned"), on_gpu && variant >= PLANNED);
  ON_BACKEND(GrB_vxm(in.u, NULL, in.hops.shorter, in.hops.semiring, in.v, in.A, NULL));
  return result_of_vector(in.u, true);
}

TEST_EACH(products_take_the_callers_type, int variant, product_names) {
  expect_as_on_cpu(product_of_paths, variant);
}

// The multiply takes two types, to which both operands must be cast.
static GrB_Semiring semiring_of_numbers(void) {
  GrB_BinaryOp add, multiply;
  GrB_Monoid monoid;
  GrB_Semiring semiring;
  OK(GxB_BinaryOp_new(&add, larger, GrB_FP32, GrB_FP32, GrB_FP32, "larger", larger_text));
  KEEP(add);
  OK(GrB_BinaryOp_new(&multiply, less_twice, GrB_FP32, GrB_FP64, GrB_INT16));
  KEEP(multiply);
  OK(GrB_BinaryOp_set_String(multiply, less_twice_text, GxB_JIT_C_DEFINITION));
  OK(GrB_BinaryOp_set_String(multiply, "less_twice", GxB_JIT_C_NAME));
  OK(GrB_Monoid_new_FP32(&monoid, add, -INFINITY));
  KEEP(monoid);
  OK(GrB_Semiring_new(&semiring, monoid, multiply));
  KEEP(semiring);
  return semiring;
}

static result product_of_numbers(bool on_gpu, int variant) {
  GrB_Semiring semiring = semiring_of_numbers();
  GrB_Matrix A = random_matrix(GrB_FP32, false);
  GrB_Vector u = random_vector(GrB_FP32, false, variant == PLANNED ? 1 : 0.3);
  GrB_Vector w = new_vector(GrB_FP32, SIZE);
  force_product(variant);
  REPEAT (round, 2) ON_BACKEND(GrB_vxm(w, NULL, NULL, semiring, u, A, GrB_DESC_T1));
  assert_int_equal(sp_trace_saw("panels"), on_gpu && variant == PLANNED);
  return result_of_vector(w, false);
}

static const char *const factor_names[] = {"sparse", "masked", "full"};
enum { SPARSE, MASKED, FULL };

static result product_of_matrices(bool on_gpu, int variant) {
  GrB_Semiring semiring = semiring_of_numbers();
  GrB_Index width = variant == FULL ? 9 : SIZE;
  GrB_Matrix A = random_matrix(GrB_FP32, false), B = A, C = new_matrix(GrB_FP32, SIZE, width);
  if (variant == FULL) {
    B = new_matrix(GrB_INT32, SIZE, width);
    OK(GrB_assign(B, NULL, NULL, 0, GrB_ALL, SIZE, GrB_ALL, width, NULL));
    OK(GrB_Matrix_apply_IndexOp_INT32(B, NULL, NULL, GrB_DIAGINDEX_INT32, B, 0, NULL));
  }
  ON_BACKEND(GrB_mxm(C, variant == MASKED ? A : NULL, NULL, semiring, A, B, NULL));
  assert_int_equal(sp_trace_saw("spmm"), on_gpu && variant == FULL);
  return result_of_matrix(C, false);
}

TEST_EACH(products_of_matrices_take_the_callers_operators, int variant, factor_names) {
  expect_as_on_cpu(product_of_matrices, variant);
}

static const char *const mask_names[] = {"unmasked", "masked", "complemented", "diagonal"};
enum { UNMASKED, WITHIN_MASK, OUTSIDE_MASK, BY_DIAGONAL };

static result product_of_path_matrices(bool on_gpu, int variant) {
  operands in = new_operands(true, 0.5);
  GrB_Matrix C = new_matrix(in.hops.type, SIZE, SIZE), A = in.A;
  bool masked = variant == WITHIN_MASK || variant == OUTSIDE_MASK;
  if (variant == BY_DIAGONAL) {
    OK(GrB_Matrix_diag(&A, in.u, 0));
    KEEP(A);
  }
  ON_BACKEND(GrB_mxm(C, masked ? in.B : NULL, NULL, in.hops.semiring, A, in.B,
                     variant == OUTSIDE_MASK ? GrB_DESC_SC : GrB_DESC_S));
  return result_of_matrix(C, true);
}

TEST_EACH(products_of_matrices_take_the_callers_type, int variant, mask_names) {
  expect_as_on_cpu(product_of_path_matrices, variant);
}

TEST_EACH(products_take_the_callers_operators, int variant, product_names) {
  expect_as_on_cpu(product_of_numbers, variant);
}

static const char *const matrix_names[] = {"add",   "multiply", "bind",    "select",
                                           "unary", "assign",   "extract", "transpose"};
enum { BY_ADD, BY_MULTIPLY, BY_BIND, BY_SELECT, BY_UNARY, BY_ASSIGN, BY_EXTRACT, BY_TRANSPOSE };

static result work_on_matrices(bool on_gpu, int variant) {
  operands in = new_operands(true, 0.3);
  GrB_Matrix A = in.A, B = in.B, lengths = new_matrix(GrB_FP32, SIZE, SIZE);
  GrB_BinaryOp joined = in.hops.joined;
  GrB_UnaryOp unary;
  GrB_IndexUnaryOp test;
  GrB_Type type = in.hops.type;
  path bound = {1, 3, 5};
  OK(GxB_UnaryOp_new(&unary, length_of, GrB_FP32, type, "length_of", length_of_text));
  KEEP(unary);
  OK(GxB_IndexUnaryOp_new(&test, is_near, GrB_BOOL, type, type, "is_near", is_near_text));
  KEEP(test);
  switch (variant) {
  case BY_ADD: ON_BACKEND(GrB_eWiseAdd(A, NULL, NULL, joined, A, B, NULL)); break;
  case BY_MULTIPLY: ON_BACKEND(GrB_eWiseMult(A, NULL, joined, joined, A, B, NULL)); break;
  case BY_BIND:
    ON_BACKEND(GrB_Matrix_apply_BinaryOp1st_UDT(A, NULL, NULL, joined, &bound, A, NULL));
    break;
  case BY_SELECT: ON_BACKEND(GrB_Matrix_select_UDT(A, NULL, NULL, test, A, &bound, NULL)); break;
  case BY_UNARY:
    ON_BACKEND(GrB_apply(lengths, NULL, NULL, unary, A, NULL));
    return result_of_matrix(lengths, false);
  case BY_ASSIGN:
    ON_BACKEND(
        GrB_Matrix_assign_UDT(A, B, joined, &bound, GrB_ALL, SIZE, GrB_ALL, SIZE, GrB_DESC_S));
    break;
  case BY_EXTRACT:
    ON_BACKEND(GrB_Matrix_extract(A, B, NULL, A, GrB_ALL, SIZE, GrB_ALL, SIZE, GrB_DESC_RS));
    break;
  default: ON_BACKEND(GrB_transpose(A, NULL, joined, B, NULL));
  }
  return result_of_matrix(A, true);
}

TEST_EACH(matrices_take_the_callers_type, int variant, matrix_names) {
  expect_as_on_cpu(work_on_matrices, variant);
}

static result reduce_and_combine(bool on_gpu, int variant) {
  operands in = new_operands(true, 0.3);
  path total = {0};
  (void)variant;
  ON_BACKEND(GrB_reduce(in.u, NULL, in.hops.joined, in.hops.shortest, in.A, NULL));
  ON_BACKEND(GrB_eWiseAdd(in.u, NULL, NULL, in.hops.joined, in.u, in.v, NULL));
  ON_BACKEND(GrB_Vector_reduce_UDT(&total, NULL, in.hops.shortest, in.u, NULL));
  OK(GrB_Vector_setElement_UDT(in.u, &total, 0));
  return result_of_vector(in.u, true);
}

TEST(reductions_take_the_callers_type) {
  expect_as_on_cpu(reduce_and_combine, 0);
}

TEST(operators_of_a_type_without_source_stay_on_the_cpu) {
  operands in = new_operands(false, 0.3);
  bool on_gpu = false;
  ON_BACKEND(GrB_mxv(in.v, NULL, NULL, in.hops.semiring, in.A, in.u, NULL));
}

TEST(source_that_does_not_compile_fails_the_call_and_changes_nothing) {
  GrB_BinaryOp op;
  use_gpu();
  OK(GxB_BinaryOp_new(&op, larger, GrB_FP32, GrB_FP32, GrB_FP32, "larger", "void larger(mistake"));
  KEEP(op);
  GrB_Vector u = random_vector(GrB_FP32, false, 1), w = random_vector(GrB_FP32, false, 0.5);
  result before = result_of_vector(w, false);
  REPEAT (round, 2) {
    EXPECT_STATUS(GrB_INVALID_VALUE, GrB_eWiseAdd(w, NULL, op, GrB_PLUS_FP32, u, u, NULL));
    EXPECT(strstr(sprig_last_error(), "mistake"), "it says \"%s\"", sprig_last_error());
  }
  assert_memory_equal(result_of_vector(w, false).bytes, before.bytes, before.size);
}

TEST(definitions_are_kept_and_set_once) {
  hop_algebra hops = new_hop_algebra(false);
  char text[200];
  OK(GrB_Type_get_String(hops.type, text, GxB_JIT_C_DEFINITION));
  assert_string_equal(text, "");
  OK(GrB_Type_set_String(hops.type, path_text, GxB_JIT_C_DEFINITION));
  OK(GrB_Type_get_String(hops.type, text, GxB_JIT_C_DEFINITION));
  assert_string_equal(text, path_text);
  OK(GrB_BinaryOp_get_String(hops.joined, text, GxB_JIT_C_NAME));
  assert_string_equal(text, "joined");
  OK(GxB_Vector_type_name(text, new_vector(hops.type, 1)));
  assert_string_equal(text, "path");
  EXPECT_STATUS(GrB_ALREADY_SET, GrB_Type_set_String(hops.type, "other", GxB_JIT_C_NAME));
  EXPECT_STATUS(GrB_INVALID_VALUE, GrB_BinaryOp_set_String(GrB_PLUS_FP32, "f", GxB_JIT_C_NAME));
  EXPECT_STATUS(GrB_INVALID_VALUE, GrB_Monoid_set_String(hops.shortest, "f", GxB_JIT_C_NAME));
}

TEST(a_name_that_would_become_code_is_refused) {
  static const char *const names[] = {"", "2fast", "f(); g", "a\"b", "a\nb", "struct pair"};
  GrB_Type type = NULL;
  GrB_UnaryOp op = NULL;
  for (int n = 0; n < LENGTH(names); n++) {
    EXPECT_STATUS(GrB_INVALID_VALUE, GxB_Type_new(&type, sizeof(path), names[n], path_text));
    EXPECT_STATUS(GrB_INVALID_VALUE,
                  GxB_UnaryOp_new(&op, length_of, GrB_FP32, GrB_FP32, names[n], length_of_text));
  }
  assert_true(!type && !op);
  OK(GxB_Type_new(&type, sizeof(path), "struct pair", NULL));
  KEEP(type);
  EXPECT_STATUS(GrB_INVALID_VALUE, GrB_Type_set_String(type, path_text, GxB_JIT_C_DEFINITION));
}
