// Union-find, orienting by degree, peeling and the reduced masked product, against their plain
// calls.
#include "tests/library/primitives/fused/compare.h"

TEST(union_find_is_the_fixed_point_of_the_least_label) {
  REPEAT (round, 8) {
    int n = random_below(50);
    GrB_Matrix A = positive_matrix(n, n, 0.2 * round / (n + 1));
    GrB_Vector lowest, f = new_vector(GrB_INT32, n);
    OK(GrB_assign(f, NULL, NULL, 0, GrB_ALL, n, NULL));
    OK(GrB_apply(f, NULL, NULL, GrB_ROWINDEX_INT32, f, 0, NULL));
    for (int step = 0; step < 2 * n; step++)
      OK(GrB_mxv(f, NULL, GrB_MIN_INT32, GrB_MIN_SECOND_SEMIRING_INT32, A, f,
                 step % 2 ? GrB_DESC_T0 : NULL));
    OK(sprig_union_find(&lowest, A));
    expect_vectors_alike(KEEP(lowest), f, 0);
  }
}

TEST(orienting_keeps_the_entries_that_rise_in_degree_and_then_in_index) {
  REPEAT (round, 8) {
    int n = 1 + random_below(50);
    GrB_Matrix A = positive_matrix(n, n, round / 7.0), U, D;
    GrB_Matrix rise = new_matrix(GrB_FP64, n, n), plain = new_matrix(GrB_FP64, n, n);
    // key(i) = n d(i) + i
    GrB_Vector key = new_vector(GrB_FP64, n);
    OK(GrB_assign(key, NULL, NULL, 0, GrB_ALL, n, NULL));
    OK(GrB_apply(key, NULL, NULL, GrB_ROWINDEX_INT32, key, 0, NULL));
    OK(GrB_apply(rise, NULL, NULL, GrB_SECOND_FP64, A, (double)n, NULL));
    OK(GrB_reduce(key, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, rise, NULL));
    // rise(i, j) = key(j) - key(i)
    OK(GrB_Matrix_diag(&D, key, 0));
    OK(GrB_mxm(rise, NULL, NULL, GxB_PLUS_SECOND_FP64, A, KEEP(D), NULL));
    OK(GrB_mxm(rise, NULL, GrB_MINUS_FP64, GxB_PLUS_FIRST_FP64, D, A, NULL));
    OK(GrB_select(rise, NULL, NULL, GrB_VALUEGT_FP64, rise, 0.0, NULL));
    OK(GrB_eWiseMult(plain, NULL, NULL, GrB_FIRST_FP64, A, rise, NULL));
    OK(sprig_orient_by_degree(&U, A));
    expect_matrices_alike(KEEP(U), plain, 0);
  }
  GrB_Matrix U;
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_orient_by_degree(&U, new_matrix(GrB_BOOL, 2, 3)));
}

static void check_reduced(GrB_Monoid monoid, GrB_Semiring semiring, GrB_Descriptor desc,
                          double density) {
  int32_t first = GrB_DEFAULT, second = GrB_DEFAULT;
  if (desc) OK(GrB_Descriptor_get_INT32(desc, &first, GrB_INP0_FIELD));
  if (desc) OK(GrB_Descriptor_get_INT32(desc, &second, GrB_INP1_FIELD));
  GrB_Matrix A = first ? positive_matrix(17, 9, density) : positive_matrix(9, 17, density);
  GrB_Matrix B = second ? positive_matrix(12, 17, density) : positive_matrix(17, 12, density);
  GrB_Matrix Mask = upload(random_matrix(TYPE_INT8, 9, 12, 0.5)).matrix;
  GrB_Matrix C = new_matrix(GrB_FP64, 9, 12);
  GrB_Scalar fused = scalar_of(-1, TYPE_FP64), plain = new_scalar(GrB_FP64);
  OK(GrB_mxm(C, Mask, NULL, semiring, A, B, desc));
  OK(GrB_Matrix_reduce_Monoid_Scalar(plain, NULL, monoid, C, NULL));
  OK(sprig_mxm_reduce(fused, monoid, Mask, semiring, A, B, desc));
  double total;
  if (GrB_Scalar_extractElement(&total, plain) == GrB_NO_VALUE)
    expect_empty_scalar(fused);
  else
    expect_scalar(fused, total, TYPE_FP64);
}

TEST(reduced_product_is_that_of_the_plain_calls) {
  const GrB_Descriptor descriptors[] = {GrB_DESC_S,     GrB_DESC_ST0, GrB_DESC_ST1,
                                        GrB_DESC_ST0T1, NULL,         GrB_DESC_SC};
  REPEAT (round, 3 * LENGTH(descriptors)) {
    GrB_Descriptor desc = descriptors[round / 3];
    double density = 0.3 * (round % 3);
    check_reduced(GrB_PLUS_MONOID_INT64, GxB_PLUS_PAIR_INT64, desc, density);
    check_reduced(GrB_MAX_MONOID_INT64, GxB_PLUS_PAIR_INT64, desc, density);
    check_reduced(GrB_PLUS_MONOID_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, desc, density);
  }
}

TEST(reduced_product_refuses_a_mask_of_another_shape) {
  GrB_Matrix A = positive_matrix(3, 3, 0.5), Mask = new_matrix(GrB_BOOL, 3, 4);
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH,
                sprig_mxm_reduce(new_scalar(GrB_INT64), GrB_PLUS_MONOID_INT64, Mask,
                                 GxB_PLUS_PAIR_INT64, A, A, GrB_DESC_S));
}

// U<edges> = bonuses + their triangles
static void count_supports(GrB_Matrix U, GrB_Matrix bonuses, int n) {
  GrB_Matrix S = new_matrix(GrB_BOOL, n, n);
  OK(GrB_eWiseAdd(S, NULL, NULL, GrB_LOR, bonuses, bonuses, GrB_DESC_T1));
  OK(GrB_apply(U, NULL, NULL, GrB_IDENTITY_INT32, bonuses, NULL));
  OK(GrB_mxm(U, bonuses, GrB_PLUS_INT32, GxB_PLUS_PAIR_INT32, S, S, GrB_DESC_S));
}

TEST(peeling_gives_the_levels_of_the_plain_calls) {
  REPEAT (round, 10) {
    int n = round == 9 ? by_effort(200, 60) : 1 + random_below(40);
    GrB_Matrix left = new_matrix(GrB_INT32, n, n), U = new_matrix(GrB_INT32, n, n), levels;
    GrB_Matrix plain = new_matrix(GrB_INT32, n, n);
    OK(GrB_apply(left, NULL, NULL, GrB_TIMES_FP64, positive_matrix(n, n, round / 10.0),
                 -3.0 * (round % 2), NULL));
    OK(GrB_select(left, NULL, NULL, GrB_TRIU, left, (int64_t)1, NULL));
    count_supports(U, left, n);
    OK(sprig_peel_triangles(&levels, U));
    for (int32_t k = INT32_MIN; entries_of(left) > 0; count_supports(U, left, n)) {
      OK(GrB_reduce(&k, GrB_MAX_INT32, GrB_MIN_MONOID_INT32, U, NULL));
      OK(GrB_select(U, NULL, NULL, GrB_VALUELE_INT32, U, k, NULL));
      OK(GrB_assign(plain, U, NULL, k, GrB_ALL, n, GrB_ALL, n, GrB_DESC_S));
      OK(GrB_apply(left, U, NULL, GrB_IDENTITY_INT32, left, GrB_DESC_RSC));
    }
    expect_matrices_alike(KEEP(levels), plain, 0);
  }
}

// Some vertices have no support, or one below 0.
static GrB_Vector random_supports(int n) {
  GrB_Vector supports = new_vector(GrB_INT32, n);
  for (int v = 0; v < n; v++)
    if (random_below(8)) OK(GrB_Vector_setElement(supports, random_below(12) - 1, v));
  return supports;
}

TEST(peeling_vertices_gives_the_levels_of_the_plain_calls_or_stops_early) {
  REPEAT (round, 12) {
    int n = round == 11 ? by_effort(3000, 200) : 1 + random_below(60);
    GrB_Matrix A = positive_matrix(n, n, fmin(1, (double)round / n));
    GrB_Vector left = random_supports(n), levels, early;
    GrB_Vector plain = new_vector(GrB_INT32, n), q = new_vector(GrB_INT32, n);
    OK(sprig_peel_vertices(&levels, left, A, 0));
    OK(sprig_peel_vertices(&early, left, A, 1));
    OK(GrB_select(left, NULL, NULL, GrB_VALUEGE_INT32, left, 0, NULL));
    GrB_Index count;
    for (int32_t k = 0; GrB_Vector_nvals(&count, left) == GrB_SUCCESS && count > 0;) {
      OK(GrB_reduce(&k, GrB_MAX_INT32, GrB_MIN_MONOID_INT32, left, NULL));
      OK(GrB_select(q, NULL, NULL, GrB_VALUELE_INT32, left, k, NULL));
      OK(GrB_assign(plain, q, NULL, k, GrB_ALL, n, GrB_DESC_S));
      OK(GrB_apply(left, q, NULL, GrB_IDENTITY_INT32, left, GrB_DESC_RSC));
      OK(GrB_vxm(left, left, GrB_MINUS_INT32, GxB_PLUS_PAIR_INT32, q, A, GrB_DESC_S));
    }
    expect_vectors_alike(KEEP(levels), plain, 0);
    OK(GrB_apply(plain, KEEP(early), NULL, GrB_IDENTITY_INT32, plain, GrB_DESC_RS));
    expect_vectors_alike(early, plain, 0);
  }
}
