#include "apps/algorithms/sources.h"

#include "apps/algorithms/edges.h"

#include <inttypes.h>
#include <math.h>

sprig_status sp_whole_adjacency(GrB_Matrix *A, GrB_Index *n, sprig_graph graph, unsigned uses) {
  bool symmetric;
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph)); // Fails for ratings.
  SPRIG_TRY(sprig_graph_adjacency(A, graph, uses | SPRIG_USES_DIRECTION));
  SPRIG_TRY(sp_refuse_divided(graph));
  return GrB_Matrix_nrows(n, *A);
}

sprig_status sp_filled_vector(GrB_Vector *v, GrB_Type type, GrB_Index size, double value) {
  LOCAL_VECTOR(filled, type, size);
  SPRIG_TRY(GrB_assign(filled, NULL, NULL, value, GrB_ALL, size, NULL));
  return HAND_OVER(v, filled);
}

sprig_status sp_check_sources(const GrB_Index *sources, uint64_t count, GrB_Index n) {
  if (count > 0) REQUIRE(sources);
  for (uint64_t s = 0; s < count; s++)
    if (sources[s] >= n)
      return SPRIG_FAIL(GrB_INVALID_INDEX, "a source is vertex %" PRIu64 ", but there are %" PRIu64,
                        sources[s], n);
  return GrB_SUCCESS;
}

sprig_status sp_find_hub(GrB_Index *hub, sprig_graph graph) {
  OWNED_VECTOR degrees = NULL;
  int64_t most;
  SPRIG_TRY(sprig_graph_degrees(&degrees, graph, SPRIG_OUT));
  SPRIG_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_INT64, degrees, NULL));
  SPRIG_TRY(GrB_select(degrees, NULL, NULL, GrB_VALUEEQ_INT64, degrees, most, NULL));
  SPRIG_TRY(GrB_apply(degrees, NULL, NULL, GrB_ROWINDEX_INT64, degrees, (int64_t)0, NULL));
  return GrB_reduce(hub, NULL, GrB_MIN_MONOID_UINT64, degrees, NULL);
}

void sp_free_vector_list(sp_vector_list *list) {
  for (uint64_t i = 0; i < list->count; i++) GrB_free(&list->at[i]);
  sprig_free(list->at);
}

sprig_status sp_reserve_vectors(sp_vector_list *list, uint64_t capacity) {
  GrB_Vector *larger = sprig_calloc(capacity, sizeof(GrB_Vector));
  if (!larger) return GrB_OUT_OF_MEMORY;
  for (uint64_t i = 0; i < list->count; i++) larger[i] = list->at[i];
  sprig_free(list->at);
  *list = (sp_vector_list){larger, list->count, capacity};
  return GrB_SUCCESS;
}

sprig_status sp_append_vector(sp_vector_list *list, GrB_Vector *v) {
  if (list->count == list->capacity) SPRIG_TRY(sp_reserve_vectors(list, 2 * list->count + 16));
  return HAND_OVER(&list->at[list->count++], *v);
}

void sp_hand_over_list(GrB_Vector *outputs, sp_vector_list *list) {
  if (!outputs) return;
  for (uint64_t i = 0; i < list->count; i++) outputs[i] = list->at[i];
  list->count = 0;
}

void sp_free_sample(sp_sample *sample) {
  sprig_free(sample->at);
  GrB_free(&sample->chosen);
}

static sprig_status mark(GrB_Vector chosen, const GrB_Index *vertices, uint64_t count) {
  for (uint64_t s = 0; s < count; s++) SPRIG_TRY(GrB_Vector_setElement(chosen, true, vertices[s]));
  return GrB_SUCCESS;
}

// Draws `count` vertices by giving each a random number and taking the greatest. Those numbers are
// the same on either back end.
static sprig_status draw(GrB_Vector chosen, GrB_Index n, uint64_t count, uint64_t seed) {
  LOCAL_MATRIX(lots, GrB_FP64, 1, n);
  LOCAL_ARRAY(winners, GrB_Index, count);
  LOCAL_ARRAY(numbers, double, count);
  SPRIG_TRY(sprig_random_matrix(lots, NULL, NULL, &(sprig_random_options){.seed = seed}, NULL));
  SPRIG_TRY(sprig_topk_rows(winners, numbers, lots, NULL, count));
  return mark(chosen, winners, count);
}

sprig_status sp_choose_sample(sp_sample *sample, GrB_Index n,
                              const sprig_path_centrality_options *options) {
  REFUSE_RESERVED(options);
  if (options->samples > 0 && options->source_count > 0)
    return SPRIG_FAIL(GrB_INVALID_VALUE, "sources are either drawn or listed, and not both");
  SPRIG_TRY(sp_check_sources(options->sources, options->source_count, n));
  SPRIG_TRY(GrB_Vector_new(&sample->chosen, GrB_BOOL, n));
  if (options->source_count > 0)
    SPRIG_TRY(mark(sample->chosen, options->sources, options->source_count));
  else if (options->samples > 0 && options->samples < n)
    SPRIG_TRY(draw(sample->chosen, n, options->samples, options->seed));
  else
    SPRIG_TRY(GrB_assign(sample->chosen, NULL, NULL, true, GrB_ALL, n, NULL));
  SPRIG_TRY(GrB_Vector_nvals(&sample->count, sample->chosen));
  sample->at = sprig_calloc(sample->count, sizeof *sample->at);
  if (!sample->at) return GrB_OUT_OF_MEMORY;
  return GrB_Vector_extractTuples_BOOL(sample->at, NULL, &sample->count, sample->chosen);
}

// A source adds nothing to its own score, so its sum is over one source fewer.
sprig_status sp_extrapolate(GrB_Vector sums, const sp_sample *sample, GrB_Index n) {
  if (sample->count == n) return GrB_SUCCESS;
  double others = (double)n - 1, k = (double)sample->count;
  SPRIG_TRY(GrB_apply(sums, sample->chosen, NULL, GrB_TIMES_FP64, sums, others / k, GrB_DESC_SC));
  return GrB_apply(sums, sample->chosen, NULL, GrB_TIMES_FP64, sums, others / fmax(k - 1, 1),
                   GrB_DESC_S);
}
