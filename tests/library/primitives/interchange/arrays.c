// Import and export, against arrays that are made from the model.
#include "tests/library/harness/faults.h"
#include "tests/library/harness/placewise.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/suite.h"

static const char *const format_names[] = {"CSR", "CSC", "COO"};

typedef struct {
  GrB_Index n_starts, n_indices, n_values;
  GrB_Index *starts, *indices;
  void *values;
} arrays;

#define DEFINE_TYPED(T, ctype)                                                                     \
  static void store_##T(void *values, GrB_Index p, number x) {                                     \
    ((ctype *)values)[p] = (ctype)x;                                                               \
  }                                                                                                \
  static GrB_Info import_##T(GrB_Matrix *A, int rows, int columns, arrays a, GrB_Format format) {  \
    return GrB_Matrix_import(A, GrB_##T, rows, columns, a.starts, a.indices,                       \
                             (const ctype *)a.values, a.n_starts, a.n_indices, a.n_values,         \
                             format);                                                              \
  }                                                                                                \
  static GrB_Info export_##T(arrays *a, GrB_Format format, GrB_Matrix A) {                         \
    return GrB_Matrix_export(a->starts, a->indices, (ctype *)a->values, &a->n_starts,              \
                             &a->n_indices, &a->n_values, format, A);                              \
  }
SPRIG_FOR_TYPES(DEFINE_TYPED)

#define LIST_TYPED(T, ctype) [TYPE_##T] = {sizeof(ctype), store_##T, import_##T, export_##T},
static const struct {
  size_t size;
  void (*store)(void *, GrB_Index, number);
  GrB_Info (*import)(GrB_Matrix *, int, int, arrays, GrB_Format);
  GrB_Info (*export)(arrays *, GrB_Format, GrB_Matrix);
} typed[TYPE_COUNT] = {SPRIG_FOR_TYPES(LIST_TYPED)};

static arrays room_for(GrB_Index starts, GrB_Index entries, model_type type) {
  return (arrays){starts,
                  entries,
                  entries,
                  scratch(starts, sizeof(GrB_Index)),
                  scratch(entries, sizeof(GrB_Index)),
                  scratch(entries, typed[type].size)};
}

// Lists entries in order or, within each line, backwards.
static arrays arrays_of(const model_matrix *A, GrB_Format format, bool backwards) {
  if (format == GrB_CSC_FORMAT) A = model_transposed(A);
  GrB_Index entries = model_entries(A), p = 0;
  arrays a =
      room_for(format == GrB_COO_FORMAT ? entries : (GrB_Index)A->rows + 1, entries, A->type);
  FOR_CELLS (A, line, k) {
    int i = backwards && format == GrB_COO_FORMAT ? A->rows - 1 - line : line;
    int j = backwards ? A->columns - 1 - k : k;
    if (has(A, i, j)) {
      if (format == GrB_COO_FORMAT) a.starts[p] = i;
      a.indices[p] = j;
      typed[A->type].store(a.values, p++, at(A, i, j));
    }
    if (format != GrB_COO_FORMAT) a.starts[i + 1] = p;
  }
  return a;
}

static void expect_arrays(arrays found, arrays expected, model_type type) {
  assert_int_equal(found.n_starts, expected.n_starts);
  assert_int_equal(found.n_indices, expected.n_indices);
  assert_int_equal(found.n_values, expected.n_values);
  assert_memory_equal(found.starts, expected.starts, found.n_starts * sizeof(GrB_Index));
  assert_memory_equal(found.indices, expected.indices, found.n_indices * sizeof(GrB_Index));
  assert_memory_equal(found.values, expected.values, found.n_values * typed[type].size);
}

static model_matrix *any_matrix(model_type type, int round) {
  if (round == 0) return fill(model_new(type, by_effort(150, 20), 170), 0.4, WIDE);
  return fill_somehow(model_new(type, random_below(12), random_below(12)));
}

TEST_EACH_PAIR(arrays_are_imported, GrB_Format format, format_names, model_type type, type_names) {
  REPEAT (round, by_effort(10, 1)) {
    model_matrix *model = any_matrix(type, round);
    describe_case("round %d, %d x %d", round, model->rows, model->columns);
    GrB_Matrix A;
    OK(typed[type].import(&A, model->rows, model->columns,
                          arrays_of(model, format, random_chance(0.5)), format));
    expect_matrix(KEEP(A), model);
  }
}

TEST_EACH_PAIR(arrays_are_exported, GrB_Format format, format_names, model_type type, type_names) {
  REPEAT (round, by_effort(10, 1)) {
    model_matrix *model = any_matrix(type, round);
    describe_case("round %d, %d x %d", round, model->rows, model->columns);
    GrB_Matrix A = upload_somehow(model).matrix;
    arrays expected = arrays_of(model, format, false), told = expected;
    OK(GrB_Matrix_exportSize(&told.n_starts, &told.n_indices, &told.n_values, format, A));
    expect_arrays(told, expected, type);
    arrays found = room_for(told.n_starts + round % 2, told.n_values + round % 2, type);
    memset(found.starts, 0xFF, found.n_starts * sizeof(GrB_Index));
    OK(typed[type].export(&found, format, A));
    expect_arrays(found, expected, type);
    expect_matrix(A, model);
  }
}

TEST_EACH(own_type_is_imported_and_exported, GrB_Format format, format_names) {
  GrB_Index starts[] = {0, 1, 2}, indices[] = {0, 1}, n = format == GrB_COO_FORMAT ? 2 : 3;
  const char values[] = "abcdef";
  char text[sizeof values] = "";
  GrB_Type type;
  GrB_Matrix A;
  OK(GrB_Type_new(&type, 3));
  OK(GrB_Matrix_import(&A, KEEP(type), 2, 2, starts, indices, (const void *)values, n, 2, 2,
                       format));
  OK(GrB_Matrix_extractElement((void *)text, KEEP(A), 1, 1));
  assert_string_equal(text, "def");
  arrays found = room_for(3, 2, TYPE_INT8);
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH, export_INT8(&found, format, A));
  OK(GrB_Matrix_export(found.starts, found.indices, (void *)text, &found.n_starts, &found.n_indices,
                       &found.n_values, format, A));
  assert_string_equal(text, values);
  assert_memory_equal(found.starts, starts, n * sizeof *starts);
}

// NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
static const GrB_Format no_format = GrB_COO_FORMAT + 1;

#define LIST(...) ((GrB_Index[]){__VA_ARGS__})

TEST(arrays_that_make_no_matrix_are_refused) {
  const GrB_Format rows = GrB_CSR_FORMAT, columns = GrB_CSC_FORMAT, both = GrB_COO_FORMAT;
  const GrB_Info outside = GrB_INDEX_OUT_OF_BOUNDS, invalid = GrB_INVALID_VALUE;
  const GrB_Index huge = UINT64_MAX;
  int8_t x[] = {1, 2, 3};
  const struct {
    GrB_Info expected;
    GrB_Format format;
    arrays of_2_by_3;
  } cases[] = {
      {GrB_SUCCESS, rows, {3, 3, 3, LIST(0, 2, 3), LIST(2, 0, 2), x}},
      {GrB_SUCCESS, rows, {4, 3, 2, LIST(0, 2, 2, huge), LIST(2, 0, huge), x}},
      {outside, rows, {3, 3, 3, LIST(0, 2, 3), LIST(3, 0, 2), x}},
      {outside, rows, {3, 3, 3, LIST(0, 2, 3), LIST(1ULL << 32, 1, 2), x}},
      {outside, rows, {3, 3, 3, LIST(0, 2, 4), LIST(2, 0, 2), x}},
      {outside, rows, {3, 3, 3, LIST(0, huge, 3), LIST(2, 0, 2), x}},
      {outside, rows, {3, 2, 3, LIST(0, 2, 3), LIST(2, 0), x}},
      {outside, rows, {3, 3, 2, LIST(0, 2, 3), LIST(2, 0, 2), x}},
      {outside, columns, {4, 3, 3, LIST(0, 1, 2, 3), LIST(0, 2, 1), x}},
      {outside, both, {3, 3, 3, LIST(0, 2, 1), LIST(0, 1, 2), x}},
      {invalid, rows, {3, 3, 3, LIST(1, 2, 3), LIST(2, 0, 2), x}},
      {invalid, rows, {3, 3, 3, LIST(0, 3, 2), LIST(2, 0, 1), x}},
      {invalid, rows, {3, 3, 3, LIST(0, 2, 3), LIST(1, 1, 2), x}},
      {invalid, rows, {2, 3, 3, LIST(0, 2), LIST(2, 0, 2), x}},
      {invalid, columns, {3, 3, 3, LIST(0, 2, 3), LIST(1, 0, 1), x}},
      {invalid, both, {3, 3, 3, LIST(1, 0, 1), LIST(2, 0, 2), x}},
      {invalid, both, {2, 3, 3, LIST(1, 0), LIST(2, 0, 1), x}},
      {invalid, both, {huge, huge, huge, LIST(1), LIST(2), x}},
      {invalid, no_format, {3, 3, 3, LIST(0, 2, 3), LIST(2, 0, 2), x}},
      {GrB_NULL_POINTER, rows, {3, 3, 3, NULL, LIST(2, 0, 2), x}},
      {GrB_NULL_POINTER, rows, {3, 3, 3, LIST(0, 2, 3), NULL, x}},
      {GrB_NULL_POINTER, rows, {3, 3, 3, LIST(0, 2, 3), LIST(2, 0, 2), NULL}},
  };
  for (int c = 0; c < LENGTH(cases); c++) {
    GrB_Matrix A = NULL;
    describe_case("case %d", c);
    EXPECT_STATUS(cases[c].expected, import_INT8(&A, 2, 3, cases[c].of_2_by_3, cases[c].format));
    EXPECT(!KEEP(A) == (cases[c].expected != GrB_SUCCESS), "the handle does not match the status");
  }
  GrB_Matrix A;
  const GrB_Index *zero = LIST(0);
  EXPECT_STATUS(invalid, GrB_Matrix_import(&A, GrB_INT8, huge, 1, zero, zero, x, 1, 1, 1, rows));
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH,
                GrB_Matrix_import(&A, GrB_UINT8, 1, 1, zero, zero, x, 1, 1, 1, both));
}

TEST_EACH(export_writes_nothing_without_room, GrB_Format format, format_names) {
  model_matrix *model = random_matrix(TYPE_INT16, 4, 5, 0.7);
  GrB_Matrix A = upload(model).matrix;
  arrays needed = arrays_of(model, format, false);
  for (int lacking = 0; lacking < 3; lacking++) {
    arrays given = room_for(needed.n_starts, needed.n_values, model->type);
    arrays untouched = room_for(needed.n_starts, needed.n_values, model->type);
    GrB_Index *counts[] = {&given.n_starts, &given.n_indices, &given.n_values};
    --*counts[lacking];
    EXPECT_STATUS(GrB_INSUFFICIENT_SPACE, export_INT16(&given, format, A));
    ++*counts[lacking];
    expect_arrays(given, untouched, model->type);
  }
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH, export_UINT16(&needed, format, A));
  EXPECT_STATUS(GrB_INVALID_VALUE, export_INT16(&needed, no_format, A));
  needed.indices = NULL;
  EXPECT_STATUS(GrB_NULL_POINTER, export_INT16(&needed, format, A));
}

TEST(hint_names_the_shorter_arrays) {
  GrB_Format format;
  OK(GrB_Matrix_exportHint(&format, upload(random_matrix(TYPE_FP32, 5, 9, 0.5)).matrix));
  assert_int_equal(format, GrB_CSR_FORMAT);
  OK(GrB_Matrix_exportHint(&format, new_matrix(GrB_FP32, GrB_INDEX_MAX, 9)));
  assert_int_equal(format, GrB_COO_FORMAT);
}

static void attempt_import(int format) {
  model_matrix *model = random_matrix(TYPE_INT16, 7, 8, 0.5);
  GrB_Matrix A = NULL;
  forget_case();
  if (RUNS_OUT(import_INT16(&A, 7, 8, arrays_of(model, format, true), format)))
    EXPECT(!A, "a failed call set its output");
  else
    expect_matrix(KEEP(A), model);
}

static void attempt_export(int format) {
  model_matrix *model = random_matrix(TYPE_INT16, 7, 8, 0.5);
  GrB_Matrix A = upload_somehow(model).matrix;
  OK(GrB_Matrix_setElement(A, 9, 2, 3));
  put(model, 2, 3, 9);
  arrays expected = arrays_of(model, format, false);
  arrays found = room_for(expected.n_starts, expected.n_values, model->type);
  forget_case();
  if (!RUNS_OUT(export_INT16(&found, format, A))) expect_arrays(found, expected, model->type);
  expect_matrix(A, model);
}

TEST_EACH(import_and_export_run_out, GrB_Format format, format_names) {
  fail_each_allocation(attempt_import, format);
  for (int round = 0; round < by_effort(3, 1); round++)
    fail_each_allocation(attempt_export, format);
}

// Long arrays go to a GPU as 32 bits each, unless one of their numbers needs more.
TEST(long_arrays_keep_all_64_bits) {
  enum { COUNT = 1700001 };
  static const int64_t extremes[] = {INT32_MIN, INT32_MAX, INT32_MIN - 1LL, INT32_MAX + 1LL};
  GrB_Index *indices = scratch(COUNT, sizeof *indices), count = COUNT;
  int64_t *values = scratch(COUNT, sizeof *values), *found = scratch(COUNT, sizeof *found);
  REPEAT (round, LENGTH(extremes)) {
    for (int k = 0; k < COUNT; k++) indices[k] = k, values[k] = k - COUNT / 2;
    values[round % 2 ? COUNT - 1 : 7] = extremes[round];
    GrB_Vector v = new_vector(GrB_INT64, COUNT);
    OK(GrB_Vector_build(v, indices, values, COUNT, NULL));
    OK(GrB_Vector_extractTuples(indices, found, &count, v));
    assert_memory_equal(found, values, COUNT * sizeof *found);
  }
  indices[COUNT - 1] += (GrB_Index)1 << 32;
  EXPECT_STATUS(GrB_INDEX_OUT_OF_BOUNDS,
                GrB_Vector_build(new_vector(GrB_INT64, COUNT), indices, values, COUNT, NULL));
}
