// Modularity: the share of the weight that lies within communities, less the share that would if
// the edges were dealt at random and each vertex kept its total.
//
// Newman and Girvan, "Finding and evaluating community structure in networks", Physical Review E
// 2004; the resolution is from Reichardt and Bornholdt, Physical Review E 2006.
#include "apps/algorithms/edges.h"

typedef struct {
  int64_t label;
  double strength; // The weight of its edges.
} member;

static int by_label(const void *a, const void *b) {
  const member *x = a, *y = b;
  if (x->label != y->label) return x->label < y->label ? -1 : 1;
  return (x->strength > y->strength) - (x->strength < y->strength);
}

// The sum over the labels of the square of their vertices' strength. Labels may be any numbers, so
// they are brought together by sorting.
static sprig_status sum_squares(double *squares, GrB_Matrix S, GrB_Vector labels, GrB_Index n) {
  LOCAL_ARRAY(names, int64_t, n);
  LOCAL_ARRAY(strengths, double, n);
  LOCAL_ARRAY(members, member, n);
  SPRIG_TRY(GrB_Vector_extractTuples_INT64(NULL, names, &n, labels));
  SPRIG_TRY(sp_row_sums(strengths, S));
  for (GrB_Index v = 0; v < n; v++) members[v] = (member){names[v], strengths[v]};
  qsort(members, n, sizeof *members, by_label);
  *squares = 0;
  for (GrB_Index first = 0, end = 0; first < n; first = end) {
    double total = 0;
    while (end < n && members[end].label == members[first].label) total += members[end++].strength;
    *squares += total * total;
  }
  return GrB_SUCCESS;
}

static sprig_status check_labels(GrB_Vector labels, GrB_Index n) {
  GrB_Index size, count;
  SPRIG_TRY(GrB_Vector_size(&size, labels));
  SPRIG_TRY(GrB_Vector_nvals(&count, labels));
  if (size == n && count == n) return GrB_SUCCESS;
  return SPRIG_FAIL(size == n ? GrB_INVALID_VALUE : GrB_DIMENSION_MISMATCH,
                    "there are %" PRIu64 " labels for %" PRIu64 " vertices",
                    size == n ? count : size, n);
}

sprig_status sp_check_resolution(double *resolution) {
  if (*resolution == 0) *resolution = 1;
  if (*resolution > 0 && isfinite(*resolution)) return GrB_SUCCESS;
  return SPRIG_FAIL(GrB_INVALID_VALUE, "the resolution must be above 0 and finite, not %g",
                    *resolution);
}

static sprig_status score(double *modularity, sprig_graph graph, GrB_Vector labels,
                          const sprig_modularity_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(modularity);
  REQUIRE(labels);
  sprig_modularity_options asked = options ? *options : (sprig_modularity_options){0};
  SPRIG_TRY(sp_check_resolution(&asked.resolution));
  OWNED_MATRIX S = NULL;
  GrB_Index n;
  SPRIG_TRY(sp_undirected_shares(&S, &n, graph, asked.weighted));
  SPRIG_TRY(check_labels(labels, n));
  SPRIG_TRY(sprig_report_progress("scoring communities", 0, 1));

  double total, squares, inside;
  SPRIG_TRY(sp_scale_to_one(S));
  SPRIG_TRY(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_FP64, S, NULL));
  SPRIG_TRY(sum_squares(&squares, S, labels, n));
  SPRIG_TRY(sprig_select_by_ends(S, S, GrB_EQ_INT64, labels));
  SPRIG_TRY(GrB_reduce(&inside, NULL, GrB_PLUS_MONOID_FP64, S, NULL));
  *modularity = total > 0 ? inside / total - asked.resolution * (squares / total / total) : 0;
  return GrB_SUCCESS;
}

sprig_status sprig_modularity(double *modularity, sprig_graph graph, GrB_Vector labels,
                              const sprig_modularity_options *options) {
  SPRIG_TRY(sprig_algorithm_begin(graph));
  return sprig_algorithm_end(graph, score(modularity, graph, labels, options));
}
