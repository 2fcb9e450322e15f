// Label propagation, in the form of Graphalytics's CDLP, which is the same on every run: all
// vertices change at once, and the lowest label wins a tie.
//
// Raghavan, Albert and Kumara, "Near linear time algorithm to detect community structures in
// large-scale networks", Physical Review E 2007.
#include "apps/algorithms/edges.h"

enum { DEFAULT_ITERATIONS = 10 };

// labels = argmax(S P), where P has a 1 at each vertex's label. A vertex alone keeps its own.
static sprig_status vote(GrB_Vector labels, GrB_Matrix S, GrB_Index n) {
  OWNED_MATRIX P = NULL;
  LOCAL_MATRIX(votes, GrB_FP64, n, n);
  SPRIG_TRY(sprig_membership(&P, labels, false));
  SPRIG_TRY(GrB_mxm(votes, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, S, P, NULL));
  return sprig_argmax(labels, NULL, GrB_SECOND_INT32, votes, SPRIG_EACH_ROW, NULL);
}

static sprig_status propagate(GrB_Vector *labels, sprig_graph graph,
                              const sprig_propagation_options *options) {
  REFUSE_RESERVED(options);
  uint64_t iterations = options && options->iterations ? options->iterations : DEFAULT_ITERATIONS;
  OWNED_MATRIX S = NULL;
  GrB_Index n;
  SPRIG_TRY(sp_count_directions(&S, &n, graph));
  LOCAL_VECTOR(current, GrB_INT32, n);
  SPRIG_TRY(sp_label_apart(current, n));
  bool has_changed = true;
  for (uint64_t i = 0; i < iterations && has_changed; i++) {
    SPRIG_TRY(sprig_report_progress("propagating", i, iterations));
    OWNED_VECTOR before = NULL;
    SPRIG_TRY(GrB_Vector_dup(&before, current));
    SPRIG_TRY(vote(current, S, n));
    SPRIG_TRY(GrB_eWiseMult(before, NULL, NULL, GrB_NE_INT32, before, current, NULL));
    SPRIG_TRY(GrB_reduce(&has_changed, NULL, GrB_LOR_MONOID_BOOL, before, NULL));
  }
  return HAND_OVER(labels, current);
}

sprig_status sprig_propagate_labels(GrB_Vector *labels, sprig_graph graph,
                                    const sprig_propagation_options *options) {
  GrB_Vector found = NULL;
  SPRIG_TRY(sprig_algorithm_begin(graph));
  sprig_status status = CHECK_GIVEN(labels);
  if (status == GrB_SUCCESS) status = propagate(&found, graph, options);
  return sp_give_vector(labels, found, sprig_algorithm_end(graph, status));
}
