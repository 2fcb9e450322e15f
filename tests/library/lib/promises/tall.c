// A few entries in the largest matrix there can be take little memory, whatever is done with them.
// The suites that end in _hypersparse_test check the results of such matrices more widely.
#include "tests/library/harness/projections.h"
#include "tests/library/harness/usage.h"
#include "tests/library/lib/promises/calls.h"

enum {
  N = INT32_MAX,
  RING = 10,
  STRIDE = N / RING,
  FEW_BYTES = 1 << 16,
  FEW_DEVICE_BYTES = 1 << 24
};

static GrB_Index vertex(int k) {
  return N - 1 - (GrB_Index)(k % RING) * STRIDE;
}

static GrB_Matrix new_square(void) {
  return new_matrix(GrB_FP64, N, N);
}

// Each test starts here. Edge k of the ring weighs k + 1.
static GrB_Matrix new_ring(void) {
  sprig_usage before = usage_now();
  OK(sprig_set_memory_budget(before.host_bytes + FEW_BYTES,
                             before.device_bytes + FEW_DEVICE_BYTES));
  GrB_Matrix A = new_square();
  for (int k = 0; k < RING; k++) OK(GrB_Matrix_setElement(A, k + 1.0, vertex(k), vertex(k + 1)));
  OK(GrB_wait(A, GrB_MATERIALIZE));
  return A;
}

static double element(GrB_Matrix A, GrB_Index row, GrB_Index column) {
  double x = 0;
  OK(GrB_Matrix_extractElement(&x, A, row, column));
  return x;
}

static double vector_element(GrB_Vector v, GrB_Index index) {
  double x = 0;
  OK(GrB_Vector_extractElement(&x, v, index));
  return x;
}

TEST(tall_matrix_is_built_edited_and_listed) {
  GrB_Matrix A = new_ring(), B = new_square();
  int32_t sparsity;
  OK(GrB_get(A, &sparsity, GxB_SPARSITY_STATUS));
  assert_int_equal(sparsity, GxB_HYPERSPARSE);
  OK(GrB_Matrix_removeElement(A, vertex(0), vertex(1)));
  OK(GrB_Matrix_setElement(A, 0.5, 0, 0));
  tuples listed = extract((object){.matrix = A}, TYPE_FP64);
  assert_int_equal(listed.count, RING);
  assert_true(listed.rows[0] == 0 && listed.rows[RING - 1] == vertex(1));
  OK(build((object){.matrix = B}, listed, NULL));
  assert_true(element(B, vertex(4), vertex(5)) == 5 && real_sum_of(B) == 54.5);
  listed.rows[3] = N;
  EXPECT_STATUS(GrB_INDEX_OUT_OF_BOUNDS, build((object){.matrix = new_square()}, listed, NULL));

  OK(GrB_Matrix_resize(B, vertex(8) + 1, N));
  OK(GrB_Matrix_resize(B, N, N));
  assert_true(real_sum_of(B) == 0.5 + 9 + 10);
}

TEST(tall_matrix_is_serialized) {
  GrB_Matrix A = new_ring(), B = NULL;
  char bytes[512];
  GrB_Index size = sizeof bytes;
  OK(GrB_Matrix_serialize(bytes, &size, A));
  OK(GrB_Matrix_deserialize(&B, NULL, bytes, size));
  assert_true(element(KEEP(B), vertex(9), vertex(0)) == 10 && real_sum_of(B) == 55);
}

TEST(tall_matrices_are_multiplied) {
  GrB_Matrix A = new_ring(), C = new_square(), M = new_square();
  OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, NULL));
  assert_true(element(C, vertex(2), vertex(4)) == 3 * 4 && entries_of(C) == RING);
  OK(GrB_mxm(M, C, NULL, GxB_MIN_SECONDI_INT64, A, A, NULL));
  assert_true(element(M, vertex(2), vertex(4)) == (double)vertex(3));
  OK(GrB_mxm(C, A, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, GrB_DESC_CT0));
  assert_true(element(C, vertex(3), vertex(3)) == 9 && entries_of(C) == 2 * (GrB_Index)RING);
  OK(GrB_mxm(M, C, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, GrB_DESC_RT1));
  assert_true(real_sum_of(M) == 385);
}

TEST(tall_matrix_multiplies_vectors) {
  GrB_Matrix A = new_ring();
  GrB_Vector u = new_vector(GrB_FP64, N), w = new_vector(GrB_FP64, N);
  OK(GrB_Vector_setElement(u, 2.0, vertex(3)));
  OK(GrB_vxm(w, u, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, u, A, GrB_DESC_SC));
  assert_true(vector_element(w, vertex(4)) == 8);
  OK(GrB_mxv(u, NULL, NULL, GxB_MIN_SECONDI_INT64, A, w, NULL));
  assert_true(vector_element(u, vertex(3)) == (double)vertex(4));
  OK(GrB_assign(u, NULL, NULL, 3.0, GrB_ALL, N, NULL));
  OK(GrB_mxv(w, w, NULL, GrB_MIN_PLUS_SEMIRING_FP64, A, u, GrB_DESC_R));
  assert_true(vector_element(w, vertex(4)) == 5 + 3);
}

TEST(tall_matrix_is_transposed_reduced_and_mapped) {
  GrB_Matrix A = new_ring(), C = new_square();
  GrB_Vector w = new_vector(GrB_FP64, N);
  OK(GrB_transpose(C, NULL, NULL, A, NULL));
  OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, C, A, NULL));
  OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP64, C, NULL));
  assert_true(vector_element(w, vertex(3)) == 3 + 4);
  OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP64, A, GrB_DESC_T0));
  assert_true(vector_element(w, vertex(3)) == 3);
  OK(GrB_select(C, NULL, NULL, GrB_TRIU, A, (int64_t)0, NULL));
  assert_true(real_sum_of(C) == 10);
  OK(GrB_apply(C, NULL, NULL, GrB_ROWINDEX_INT64, A, (int64_t)0, NULL));
  assert_true(element(C, vertex(7), vertex(8)) == (double)vertex(7));
}

TEST(tall_matrix_is_extracted_from_and_assigned_to) {
  GrB_Matrix A = new_ring(), C = new_square(), block = new_matrix(GrB_FP64, 2, 2);
  GrB_Vector w = new_vector(GrB_FP64, N);
  const GrB_Index some[] = {vertex(1), vertex(2)};
  OK(GrB_extract(block, NULL, NULL, A, some, 2, some, 2, NULL));
  assert_true(element(block, 0, 1) == 2 && entries_of(block) == 1);
  OK(GrB_assign(C, A, NULL, 1.0, GrB_ALL, N, GrB_ALL, N, GrB_DESC_S));
  OK(GrB_assign(C, C, GrB_PLUS_FP64, block, some, 2, some, 2, NULL));
  assert_true(real_sum_of(C) == RING + 2);
  OK(GrB_extract(w, NULL, NULL, A, GrB_ALL, N, vertex(6), NULL));
  OK(GrB_Col_assign(C, NULL, NULL, w, GrB_ALL, N, 0, NULL));
  OK(GrB_Row_assign(C, w, NULL, w, 1, GrB_ALL, N, NULL));
  assert_true(element(C, vertex(5), 0) == 6 && element(C, 1, vertex(5)) == 6);
}

TEST(tall_matrix_comes_of_a_diagonal_or_a_kronecker_product) {
  GrB_Matrix A = new_ring(), D = NULL;
  GrB_Vector v = new_vector(GrB_FP64, N - STRIDE);
  OK(GxB_Vector_diag(v, A, -(int64_t)STRIDE, NULL));
  OK(GrB_Matrix_diag(&D, v, STRIDE));
  assert_true(element(KEEP(D), vertex(3), vertex(2)) == 3 && real_sum_of(D) == 45);

  enum { SIDE = 4000 };
  GrB_Matrix B = new_matrix(GrB_FP64, SIDE, 1);
  GrB_Matrix K = new_matrix(GrB_FP64, (GrB_Index)SIDE * SIDE, 1);
  OK(GrB_Matrix_setElement(B, 3.0, 5, 0));
  OK(GrB_kronecker(K, NULL, NULL, GrB_TIMES_FP64, B, B, NULL));
  assert_true(element(K, 5 * SIDE + 5, 0) == 9);
}

// Each user rates the next two items of the ring, so neighbouring items share one user.
TEST_EACH(tall_ratings_are_projected, model_weight weight, weight_names) {
  GrB_Matrix A = new_ring(), W = NULL;
  OK(GrB_mxm(A, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, NULL));
  OK(sprig_set_memory_budget(usage_now().host_bytes + 16 * (uint64_t)FEW_BYTES, 0));
  sprig_project_options options = {.weight = library_weight(weight)};
  OK(sprig_project(&W, NULL, A, &options));
  assert_true(entries_of(KEEP(W)) == RING && element(W, vertex(4), vertex(3)) > 0);

  options.sources = new_vector(GrB_BOOL, N);
  OK(GrB_Vector_setElement(options.sources, true, vertex(4)));
  pair_list found = project(A, options);
  assert_int_equal(found.count, 2);
  assert_true(found.pairs[1].weight == element(W, vertex(4), vertex(3)));
}
