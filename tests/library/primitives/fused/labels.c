// The operations on labelled vertices, against their plain calls.
#include "tests/library/primitives/fused/compare.h"

static GrB_Vector random_labels(int n, int distinct, double density) {
  GrB_Vector labels = new_vector(GrB_INT64, n);
  for (int v = 0; v < n; v++)
    if (random_below(100) < 100 * density)
      OK(GrB_Vector_setElement(labels, random_below(distinct), v));
  return labels;
}

static GrB_Vector labels_apart(int n) {
  GrB_Vector labels = new_vector(GrB_INT32, n);
  OK(GrB_assign(labels, NULL, NULL, 0, GrB_ALL, n, NULL));
  OK(GrB_apply(labels, NULL, NULL, GrB_ROWINDEX_INT32, labels, 0, NULL));
  return labels;
}

static GrB_Matrix plain_membership(GrB_Vector labels, int n) {
  GrB_Matrix P = new_matrix(GrB_FP64, n, n);
  tuples listed = extract((object){.vector = labels}, TYPE_FP64);
  for (GrB_Index e = 0; e < listed.count; e++)
    OK(GrB_Matrix_setElement(P, 1.0, listed.rows[e], (GrB_Index)listed.values[e]));
  return P;
}

TEST(selecting_by_ends_compares_the_labels) {
  const GrB_BinaryOp comparisons[] = {GrB_EQ_INT64, GrB_NE_INT64, GrB_LT_INT64, GrB_LE_INT64,
                                      GrB_GT_INT64, GrB_GE_INT64, NULL};
  REPEAT (round, 4 * LENGTH(comparisons)) {
    int n = 1 + random_below(40);
    GrB_BinaryOp compare = comparisons[round / 4];
    GrB_Vector labels = random_labels(n, 1 + round % 5, 0.4 * (round % 4));
    GrB_Matrix A = positive_matrix(n, n, 0.5), plain = new_matrix(GrB_FP64, n, n), D;
    GrB_Matrix first = new_matrix(GrB_INT64, n, n), second = new_matrix(GrB_INT64, n, n);
    OK(GrB_Matrix_diag(&D, labels, 0));
    OK(GrB_mxm(first, NULL, NULL, GxB_PLUS_FIRST_FP64, KEEP(D), A, NULL));
    OK(GrB_mxm(second, NULL, NULL, GxB_PLUS_SECOND_FP64, A, D, NULL));
    OK(GrB_eWiseMult(first, NULL, NULL, compare ? compare : GrB_ONEB_INT64, first, second, NULL));
    OK(GrB_apply(plain, first, NULL, GrB_IDENTITY_FP64, A, NULL));
    OK(sprig_select_by_ends(A, A, compare, labels));
    expect_matrices_alike(A, plain, 0);
  }
  GrB_Matrix A = positive_matrix(3, 3, 1);
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH, sprig_select_by_ends(A, A, GrB_PLUS_INT64, labels_apart(3)));
  EXPECT_STATUS(GrB_DIMENSION_MISMATCH, sprig_select_by_ends(A, A, NULL, labels_apart(4)));
}

TEST(membership_has_a_one_at_each_label) {
  REPEAT (round, 16) {
    int n = 1 + random_below(60);
    GrB_Vector labels = random_labels(n, round % 3 ? n : 1, 0.4 * (round % 4));
    GrB_Matrix P, plain = plain_membership(labels, n);
    OK(sprig_membership(&P, labels, false));
    expect_matrices_alike(KEEP(P), plain, 0);

    GrB_Vector members = new_vector(GrB_FP64, n);
    OK(GrB_reduce(members, NULL, NULL, GrB_PLUS_MONOID_FP64, plain, GrB_DESC_T0));
    tuples used = extract((object){.vector = members}, TYPE_FP64);
    GrB_Matrix compact = new_matrix(GrB_FP64, n, used.count);
    OK(GrB_extract(compact, NULL, NULL, plain, GrB_ALL, n, used.rows, used.count, NULL));
    OK(sprig_membership(&P, labels, true));
    expect_matrices_alike(KEEP(P), compact, 0);
    GrB_Index ncols;
    OK(GrB_Matrix_ncols(&ncols, P));
    assert_int_equal(ncols, used.count);
  }
}

TEST(labels_must_be_indices) {
  GrB_Matrix P, A = positive_matrix(4, 4, 1);
  for (int label = -1; label <= 4; label += 5) {
    GrB_Vector labels = labels_apart(4);
    OK(GrB_Vector_setElement(labels, label, 2));
    EXPECT_STATUS(GrB_INVALID_VALUE, sprig_membership(&P, labels, false));
    EXPECT_STATUS(GrB_INVALID_VALUE, sprig_move_labels(labels, A, NULL));
  }
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_move_labels(new_vector(GrB_INT32, 4), A, NULL));
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_move_labels(labels_apart(4), A, &(sprig_moving_options){.cost = NAN}));
}

TEST(moving_refuses_what_its_integers_cannot_hold) {
  GrB_Matrix A = positive_matrix(4, 4, 1);
  GrB_Vector labels = labels_apart(4), wrong = new_vector(GrB_FP64, 4);
  OK(GrB_assign(wrong, NULL, NULL, -1.0, GrB_ALL, 4, NULL));
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH, sprig_move_labels(wrong, A, NULL));
  EXPECT_STATUS(GrB_DOMAIN_MISMATCH,
                sprig_move_labels(labels, A, &(sprig_moving_options){.within = wrong}));
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_move_labels(labels, A, &(sprig_moving_options){.sizes = wrong}));
  OK(GrB_Matrix_setElement(A, 1e16, 0, 1));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_move_labels(labels, A, NULL));
}

// Vertex v has up to n / (v + 1) edges of its own, so there are rows of every length.
static GrB_Matrix skewed_graph(int n, int64_t heaviest) {
  GrB_Matrix A = new_matrix(GrB_FP64, n, n);
  for (int v = 0; v < n; v++)
    for (int e = 0; e <= n / (v + 1); e++)
      OK(GrB_Matrix_setElement(A, (double)(heaviest - random_below(5) % heaviest), v,
                               random_below(n)));
  OK(GrB_eWiseAdd(A, NULL, NULL, GrB_MAX_FP64, A, A, GrB_DESC_T1));
  return A;
}

// The weight within the groups, less the cost of their pairs.
static double quality(GrB_Vector labels, GrB_Matrix A, const sprig_moving_options *options, int n) {
  GrB_Matrix inside = new_matrix(GrB_FP64, n, n);
  GrB_Vector totals = new_vector(GrB_FP64, n);
  double squares;
  OK(sprig_select_by_ends(inside, A, GrB_EQ_INT64, labels));
  OK(GrB_vxm(totals, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, options->sizes,
             plain_membership(labels, n), NULL));
  OK(GrB_eWiseMult(totals, NULL, NULL, GrB_TIMES_FP64, totals, totals, NULL));
  OK(GrB_reduce(&squares, NULL, GrB_PLUS_MONOID_FP64, totals, NULL));
  return real_sum_of(inside) - options->cost * squares;
}

static sprig_moving_options for_modularity(GrB_Matrix A, int n, uint64_t seed) {
  sprig_moving_options options = {new_vector(GrB_FP64, n), 1 / real_sum_of(A), .seed = seed};
  OK(GrB_reduce(options.sizes, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
  return options;
}

static GrB_Vector moved_on_the_cpu(GrB_Matrix A, int n, const sprig_moving_options *options) {
  sprig_backend backend;
  GrB_Vector labels = labels_apart(n);
  OK(sprig_get_backend(&backend));
  OK(sprig_set_backend(SPRIG_BACKEND_CPU));
  OK(sprig_set_threads(1));
  OK(sprig_move_labels(labels, A, options));
  OK(sprig_set_threads(0));
  OK(sprig_set_backend(backend));
  return labels;
}

TEST(moving_raises_the_quality_alike_on_every_back_end) {
  REPEAT (round, 3) {
    int n = round ? 4000 : 30;
    GrB_Matrix A = skewed_graph(n, round == 2 ? (int64_t)1 << 34 : 1);
    sprig_moving_options options = for_modularity(A, n, round);
    GrB_Vector labels = labels_apart(n), parts = labels_apart(n), lowest;
    double before = quality(labels, A, &options, n);
    OK(sprig_move_labels(labels, A, &options));
    assert_true(quality(labels, A, &options, n) > before + 0.1 * real_sum_of(A));
    expect_vectors_alike(labels, moved_on_the_cpu(A, n, &options), 0);

    // The parts are connected, so the edges within them join all their members.
    options.within = labels;
    OK(sprig_move_labels(parts, A, &options));
    expect_vectors_alike(parts, moved_on_the_cpu(A, n, &options), 0);
    GrB_Matrix of_parts, of_components;
    OK(sprig_select_by_ends(A, A, GrB_EQ_INT64, labels));
    OK(sprig_select_by_ends(A, A, GrB_EQ_INT64, parts));
    OK(sprig_union_find(&lowest, A));
    OK(sprig_membership(&of_parts, parts, true));
    OK(sprig_membership(&of_components, KEEP(lowest), true));
    GrB_Index counts[2];
    OK(GrB_Matrix_ncols(&counts[0], KEEP(of_parts)));
    OK(GrB_Matrix_ncols(&counts[1], KEEP(of_components)));
    assert_int_equal(counts[0], counts[1]);
    assert_in_range(counts[0], 1, n - 1);
  }
}

// With no cost, only a neighbour's move can change a vertex's choice, so none is overlooked.
TEST(moving_without_cost_ends_at_the_heaviest_label_of_each_row) {
  int n = by_effort(200000, 3000); // The first is so many that the CPU hashes.
  GrB_Matrix A = skewed_graph(n, 5), votes = new_matrix(GrB_FP64, n, n);
  GrB_Vector labels = labels_apart(n), most = new_vector(GrB_FP64, n),
             own = new_vector(GrB_FP64, n);
  OK(sprig_move_labels(labels, A, &(sprig_moving_options){.max_sweeps = 1000}));
  OK(GrB_select(A, NULL, NULL, GrB_OFFDIAG, A, (int64_t)0, NULL));
  GrB_Matrix P = plain_membership(labels, n);
  OK(GrB_mxm(votes, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, P, NULL));
  OK(GrB_reduce(most, NULL, NULL, GrB_MAX_MONOID_FP64, votes, NULL));
  OK(GrB_eWiseMult(votes, NULL, NULL, GrB_FIRST_FP64, votes, P, NULL));
  OK(GrB_reduce(own, NULL, NULL, GrB_MAX_MONOID_FP64, votes, NULL));
  expect_vectors_alike(own, most, 0);
}
