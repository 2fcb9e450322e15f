// A divided graph's matrix as one handle: a caller's own algorithm gives what it gives on one rank.
#include "tests/library/apps/algorithms/traversal/graphs.h"
#include "tests/library/harness/samples.h"
#include "tests/scaling/cases/shares.h"

typedef struct {
  int n;
  sprig_graph graphs[2]; // Whole, and divided.
  GrB_Matrix A[2];
} both_ways;

static both_ways random_both_ways(int round, sprig_comm comm) {
  test_graph whole = random_graph(random_extent(round, comm), 3, (graph_style){round % 2, EIGHTHS});
  sprig_divide_options how = {.layout = round % 4 == 1 || round % 4 == 2 ? SPRIG_LAYOUT_GRID
                                                                         : SPRIG_LAYOUT_ROWS};
  both_ways b = {.n = whole.vertices, .graphs = {whole.graph}};
  OK(sprig_graph_divide(&b.graphs[1], whole.graph, &how, comm));
  keep_graph(b.graphs[1]);
  for (int g = 0; g < 2; g++)
    OK(sprig_graph_adjacency(&b.A[g], b.graphs[g], SPRIG_USES_DIRECTION | SPRIG_USES_WEIGHTS));
  return b;
}

static void expect_same(const GrB_Vector found[2], int n) {
  expect_vector(found[1], download((object){.vector = found[0]}, model_new_vector(TYPE_FP64, n)));
}

RANK_CASE(multiplies_whole_vectors_by_a_divided_matrix) {
  const GrB_Descriptor descriptors[] = {NULL, GrB_DESC_T0T1, GrB_DESC_RSC, GrB_DESC_CT0T1};
  REPEAT (round, rounds_for(4)) {
    both_ways b = random_both_ways(round, comm);
    assert_int_equal(entries_of(b.A[1]), entries_of(b.A[0]));
    REPEAT (form, crowded() ? 2 : 2 * LENGTH(descriptors)) {
      GrB_Vector u = upload(fill(model_new_vector(TYPE_FP64, b.n), 0.6, SMALL)).vector;
      GrB_Vector mask = upload(fill(model_new_vector(TYPE_INT8, b.n), 0.5, SMALL)).vector, w[2];
      model_matrix *old = fill(model_new_vector(TYPE_FP64, b.n), 0.5, SMALL);
      GrB_Descriptor desc = descriptors[form / 2];
      GrB_BinaryOp accum = random_chance(0.5) ? GrB_MINUS_FP64 : NULL;
      GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_FP64;
      if (round == 0) mask = NULL;
      for (int g = 0; g < 2; g++) {
        w[g] = upload(old).vector;
        OK(form % 2 ? GrB_mxv(w[g], mask, accum, semiring, b.A[g], u, desc)
                    : GrB_vxm(w[g], mask, accum, semiring, u, b.A[g], desc));
      }
      expect_same(w, b.n);
    }
  }
}

RANK_CASE(maps_and_folds_a_divided_matrix) {
  REPEAT (round, rounds_for(3)) {
    both_ways b = random_both_ways(round, comm);
    GrB_Vector u = upload(fill(model_new_vector(TYPE_FP64, b.n), 1, SMALL)).vector;
    GrB_Vector products[2], distances[2];
    double sums[2] = {1, 1};
    for (int g = 0; g < 2; g++) {
      GrB_Matrix W = new_matrix(GrB_FP64, b.n, b.n);
      OK(GrB_apply(W, NULL, NULL, GrB_MINUS_FP64, -2.0, b.A[g], NULL));
      OK(GrB_apply(W, NULL, NULL, GrB_ABS_FP64, W, NULL));
      OK(GrB_reduce(&sums[g], GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, W, NULL));
      products[g] = new_vector(GrB_FP64, b.n);
      OK(GrB_vxm(products[g], NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, u, W, NULL));
      OK(sprig_vxm_fixpoint(&distances[g], NULL, GrB_MIN_PLUS_SEMIRING_FP64, W, 0, 0, NULL));
      KEEP(distances[g]);
    }
    EXPECT(sums[1] == sums[0], "the sum is %g, not %g", sums[1], sums[0]);
    expect_same(products, b.n);
    expect_same(distances, b.n);
  }
}

// The sums of a matrix's rows and columns at random weights tell it from any other.
static void expect_same_matrix(const GrB_Matrix A[2], int n) {
  GrB_Vector u = upload(fill(model_new_vector(TYPE_FP64, n), 1, SMALL)).vector, w[2];
  assert_int_equal(entries_of(A[1]), entries_of(A[0]));
  for (int down = 0; down < 2; down++) {
    for (int g = 0; g < 2; g++) {
      w[g] = new_vector(GrB_FP64, n);
      OK(GrB_reduce(w[g], NULL, NULL, GrB_MAX_MONOID_FP64, A[g], down ? GrB_DESC_T0 : NULL));
      OK(GrB_mxv(w[g], NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, A[g], u,
                 down ? GrB_DESC_T0 : NULL));
      OK(sprig_argmax(w[g], u, GrB_PLUS_FP64, A[g], down ? SPRIG_EACH_ROW : SPRIG_EACH_COLUMN,
                      GrB_DESC_R));
    }
    expect_same(w, n);
  }
}

RANK_CASE(calls_that_go_by_rows_take_a_divided_matrix) {
  REPEAT (round, rounds_for(4)) {
    both_ways b = random_both_ways(round, comm);
    GrB_Matrix lower[2], both[2], product[2];
    GrB_Vector distances[2];
    GrB_Descriptor turning = round & 2 ? GrB_DESC_T0T1 : NULL;
    for (int g = 0; g < 2; g++) {
      lower[g] = new_matrix(GrB_FP64, b.n, b.n);
      both[g] = new_matrix(GrB_FP64, b.n, b.n);
      product[g] = new_matrix(GrB_FP64, b.n, b.n);
      OK(GrB_select(lower[g], NULL, NULL, GrB_TRIL, b.A[g], 1, turning));
      OK(GrB_apply(both[g], NULL, NULL, GrB_ROWINDEX_INT64, b.A[g], 1, turning));
      OK(GrB_eWiseAdd(both[g], NULL, NULL, GrB_PLUS_FP64, both[g], lower[g], GrB_DESC_T1));
      OK(GrB_mxm(product[g], NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, both[g], b.A[0], turning));
      OK(sprig_vxm_fixpoint(&distances[g], NULL, GrB_MIN_PLUS_SEMIRING_FP64, both[g], 0, 0, NULL));
      KEEP(distances[g]);
    }
    expect_same(distances, b.n);
    expect_same_matrix(lower, b.n);
    expect_same_matrix(both, b.n);
    expect_same_matrix(product, b.n);
  }
}

RANK_CASE(propagates_and_scores_the_labels_of_one_rank) {
  REPEAT (round, rounds_for(4)) {
    both_ways b = random_both_ways(round, comm);
    GrB_Vector labels[2];
    double modularity[2];
    for (int g = 0; g < 2; g++) {
      OK(sprig_propagate_labels(&labels[g], b.graphs[g],
                                &(sprig_propagation_options){.iterations = 3}));
      OK(sprig_modularity(&modularity[g], b.graphs[g], KEEP(labels[g]), NULL));
    }
    expect_same(labels, b.n);
    EXPECT(fabs(modularity[1] - modularity[0]) < 1e-12, "%g is not %g", modularity[1],
           modularity[0]);
  }
}

RANK_CASE(iterated_centralities_are_those_of_one_rank) {
  enum { EIGENVECTOR, KATZ, HUBS, AUTHORITIES, METHODS };
  if (crowded()) return;
  REPEAT (round, rounds_for(3)) {
    both_ways b = random_both_ways(round, comm);
    sprig_spectral_options few = {.weighted = round > 0, .max_iterations = 4, .tolerance = 1e-300};
    GrB_Vector found[2][METHODS], difference = new_vector(GrB_FP64, b.n);
    for (int g = 0; g < 2; g++) {
      GrB_Vector *own = found[g];
      assert_true(sprig_eigenvector_centrality(&own[EIGENVECTOR], NULL, b.graphs[g], &few) >= 0);
      assert_true(sprig_katz_centrality(&own[KATZ], NULL, b.graphs[g], 0.01, &few) >= 0);
      assert_true(sprig_hits(&own[HUBS], &own[AUTHORITIES], NULL, b.graphs[g], &few) >= 0);
    }
    for (int m = 0; m < METHODS; m++) {
      double most;
      OK(GrB_eWiseAdd(difference, NULL, NULL, GrB_MINUS_FP64, KEEP(found[0][m]), KEEP(found[1][m]),
                      NULL));
      OK(GrB_apply(difference, NULL, NULL, GrB_ABS_FP64, difference, NULL));
      OK(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, difference, NULL));
      EXPECT(most < 1e-9, "method %d differs by %g", m, most);
    }
  }
}

// Katz centrality, as a caller would write it.
static sprig_status katz(GrB_Vector *x, sprig_power *power, sprig_graph graph, GrB_Vector b) {
  GrB_Matrix A;
  sprig_power_norms norms;
  SPRIG_TRY(sprig_graph_adjacency(&A, graph, SPRIG_USES_DIRECTION | SPRIG_USES_WEIGHTS));
  SPRIG_TRY(sprig_power_new(power, &norms, A, &(sprig_power_options){.start = b, .b = b}));
  for (int step = 0; step < 2; step++) SPRIG_TRY(sprig_power_step(&norms, *power, 0.5, 1));
  return sprig_power_vector(x, *power);
}

RANK_CASE(runs_a_callers_algorithms) {
  REPEAT (round, rounds_for(4)) {
    both_ways b = random_both_ways(round, comm);
    GrB_Vector seeds = upload(fill_with(model_new_vector(TYPE_FP64, b.n), 0.5, 1)).vector;
    GrB_Vector central[2] = {NULL}, widest[2], steps[2], degrees[2][2];
    for (int g = 0; g < 2; g++) {
      sprig_power power = NULL;
      OK(sprig_algorithm_begin(b.graphs[g]));
      OK(sprig_algorithm_end(b.graphs[g], katz(&central[g], &power, b.graphs[g], seeds)));
      OK(sprig_power_free(&power));
      OK(sprig_vxm_fixpoint(&widest[g], &steps[g], GrB_MAX_MIN_SEMIRING_FP64, b.A[g], 0, 99, NULL));
      OK(sprig_graph_degrees(&degrees[0][g], b.graphs[g], SPRIG_OUT));
      OK(sprig_graph_degrees(&degrees[1][g], b.graphs[g], SPRIG_IN));
    }
    const GrB_Vector *results[] = {central, widest, steps, degrees[0], degrees[1]};
    for (int r = 0; r < LENGTH(results); r++) {
      KEEP(results[r][0]);
      KEEP(results[r][1]);
      expect_same(results[r], b.n);
    }
  }
}

static sprig_status fail_on_the_way(GrB_Vector w, GrB_Matrix A, bool fails, int products_before) {
  for (int product = 0; product < 3; product++) {
    if (fails && product == products_before) return SPRIG_FAIL(GrB_PANIC, "it went wrong");
    if (product < 2) SPRIG_TRY(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, w, A, NULL));
  }
  return GrB_SUCCESS;
}

RANK_CASE(one_rank_fails_a_callers_algorithm_for_all) {
  if (crowded()) return;
  both_ways b = random_both_ways(0, comm);
  GrB_Vector w = new_vector(GrB_FP64, b.n);
  for (int products_before = 0; products_before < 3; products_before++) {
    OK(sprig_algorithm_begin(b.graphs[1]));
    OK(sprig_comm_begin(comm));
    sprig_status status =
        fail_on_the_way(w, b.A[1], rank_of(comm) == size_of(comm) - 1, products_before);
    EXPECT_STATUS(GrB_PANIC, sprig_algorithm_end(b.graphs[1], sprig_comm_end(comm, status)));
    assert_non_null(strstr(sprig_last_error(), "it went wrong"));
  }
  OK(fail_on_the_way(w, b.A[1], false, 0));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_comm_end(comm, GrB_SUCCESS));
}

// It stores no entries itself, so a call that read it would take it for an empty matrix.
RANK_CASE(other_calls_refuse_a_divided_matrix) {
  if (size_of(comm) != 2) return;
  both_ways b = random_both_ways(0, comm);
  GrB_Index n = b.n, count = n * n, bytes;
  GrB_Matrix A = b.A[1], whole = b.A[0], C = new_matrix(GrB_FP64, n, n), made;
  GrB_Vector w = new_vector(GrB_FP64, n);
  GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_FP64;
  GrB_Index *indices = scratch(count, sizeof *indices);
  double x, *values = scratch(count, sizeof *values);
  sprig_graph graph;
  const sprig_status statuses[] = {GrB_mxm(C, NULL, NULL, semiring, whole, A, NULL),
                                   GrB_mxm(C, A, NULL, semiring, whole, whole, GrB_DESC_S),
                                   GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, whole, A, NULL),
                                   GrB_apply(C, A, NULL, GrB_ABS_FP64, whole, GrB_DESC_SC),

                                   GrB_assign(C, NULL, NULL, A, GrB_ALL, n, GrB_ALL, n, NULL),
                                   GrB_extract(w, NULL, NULL, A, GrB_ALL, n, 0, NULL),
                                   GrB_transpose(C, NULL, NULL, A, NULL),

                                   GrB_apply(A, NULL, NULL, GrB_ABS_FP64, A, NULL),
                                   GrB_apply(C, whole, NULL, GrB_ABS_FP64, A, NULL),

                                   GrB_mxm(C, NULL, NULL, semiring, A, A, NULL),
                                   GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, A, whole, NULL),
                                   GrB_Matrix_dup(&made, A),
                                   GrB_Matrix_setElement(A, 1.0, 0, 0),
                                   GrB_Matrix_resize(A, n + 1, n),
                                   GrB_Matrix_clear(A),
                                   GrB_transpose(A, NULL, NULL, whole, NULL),
                                   GrB_Matrix_extractElement(&x, A, 0, 0),
                                   GrB_Matrix_extractTuples(indices, indices, values, &count, A),
                                   GrB_Matrix_export(indices, indices,
                                                     (float *)scratch(count, sizeof(float)), &count,
                                                     &count, &count, GrB_COO_FORMAT, A),
                                   GrB_Matrix_serializeSize(&bytes, A),
                                   sprig_spmm(C, A, whole, NULL),
                                   sprig_mxm_topk(&made, NULL, A, whole, NULL),
                                   sprig_topk_rows(indices, values, A, NULL, 1),
                                   sprig_orient_by_degree(&made, A),
                                   sprig_graph_transpose(&made, b.graphs[1], 0),
                                   sprig_graph_from_matrix(&graph, A, NULL),
                                   sprig_divide(&made, NULL, A, NULL, comm)};
  for (int call = 0; call < LENGTH(statuses); call++)
    EXPECT(statuses[call] == GrB_INVALID_VALUE, "call %d gives %d", call, statuses[call]);
}

RANK_CASE(other_algorithms_refuse_a_divided_graph) {
  if (size_of(comm) != 2) return;
  sprig_graph graph = random_both_ways(1, comm).graphs[1];
  GrB_Vector v;
  GrB_Matrix A;
  const sprig_status statuses[] = {sprig_cores(&v, graph, NULL),
                                   sprig_truss(&A, graph, NULL),
                                   sprig_clustering(&v, graph, NULL),
                                   sprig_similarity(&A, graph, NULL),
                                   sprig_forest(&A, graph, NULL),
                                   sprig_backbone(&A, NULL, graph, NULL),
                                   sprig_communities(&v, graph, NULL),
                                   sprig_strong_components(&v, graph, NULL),
                                   sprig_triangles(&(uint64_t){0}, NULL, graph, NULL),

                                   sprig_betweenness_centrality(&v, graph, NULL),
                                   sprig_harmonic_centrality(&v, graph, NULL)};
  for (int call = 0; call < LENGTH(statuses); call++)
    EXPECT(statuses[call] == GrB_INVALID_VALUE, "call %d gives %d", call, statuses[call]);
}
