// Betweenness centrality, by Brandes's method. A pass away from each source counts the shortest
// paths sigma(v) to every vertex, a level at a time. A pass back sums
//
//   z(v) = 1 / sigma(v) + t(v), where t(v) = the sum of z over the vertices that v is just before,
//
// and sigma(v) t(v) is what that source adds to the score of v.
//
// A batch of k sources is one search of k copies of the graph, side by side. So a level of the
// whole batch is one product, and each search pays for an edge only at its own level, whereas a
// full n x k matrix would pay for all at every level. A small graph goes to plain_searches.c.
//
// Brandes, "A faster algorithm for betweenness centrality", J. Mathematical Sociology, 2001.
#include <float.h>
#include <math.h>

#include "apps/algorithms/lengths.h"
#include "apps/algorithms/plain_searches.h"

// A batch is wide enough for a level to have about so many vertices, which repay its calls, unless
// the copies would have too many vertices and entries in all.
enum { VERTICES_PER_LEVEL = 1 << 10, MOST_COPIED = 1 << 25 };

// Plain searches count as so many passes over the graph (serial.h), and more as its degrees grow.
enum { FEWEST_PASSES = 4, DEGREE_PER_PASS = 4 };

typedef struct {
  GrB_Matrix A;     // The graph, with its lengths if `weighted`.
  GrB_Matrix edges; // The copies. Vertex v of copy c is c n + v.
  bool weighted;
  GrB_Index n, copies, size;
  GrB_Index *range; // Room for the n vertices of a copy.
  GrB_Vector sums;  // Of every batch so far, in each copy.
} batch;

static const GrB_Index *vertices_of_copy(const batch *b, GrB_Index copy) {
  if (copy == 0) return GrB_ALL;
  for (GrB_Index v = 0; v < b->n; v++) b->range[v] = copy * b->n + v;
  return b->range;
}

// Levels are all kept until the pass back, so each must cost only its entries.
static sprig_status new_level(GrB_Vector *q, const batch *b) {
  SPRIG_TRY(GrB_Vector_new(q, GrB_FP64, b->size));
  return GxB_set(*q, GxB_SPARSITY_CONTROL, GxB_SPARSE);
}

static GrB_Vector last_of(const sp_vector_list *levels) {
  return levels->at[levels->count - 1];
}

// Adds the levels of a breadth-first search, with sigma as their values.
static sprig_status count_by_edges(sp_vector_list *levels, GrB_Vector sigma, const batch *b) {
  for (;;) {
    GrB_Index size;
    OWNED_VECTOR q = NULL;
    SPRIG_TRY(sprig_report_progress("searching", levels->count - 1, 0));
    SPRIG_TRY(new_level(&q, b));
    // q<!sigma> = the last level PLUS.FIRST edges, and sigma += q
    SPRIG_TRY(
        GrB_vxm(q, sigma, NULL, GxB_PLUS_FIRST_FP64, last_of(levels), b->edges, GrB_DESC_RSC));
    SPRIG_TRY(GrB_Vector_nvals(&size, q));
    if (size == 0) return GrB_SUCCESS;
    SPRIG_TRY(GrB_assign(sigma, NULL, GrB_PLUS_FP64, q, GrB_ALL, b->size, NULL));
    SPRIG_TRY(sp_append_vector(levels, &q));
  }
}

// The same along the edges T of shortest paths by length, where equally short ones may differ in
// their number of edges. A vertex's level is the one after the last of those just before it.
static sprig_status count_by_lengths(sp_vector_list *levels, GrB_Vector sigma, GrB_Matrix T,
                                     GrB_Vector d, const batch *b) {
  GrB_Index size, awaited;
  LOCAL_VECTOR(waiting, GrB_INT32, b->size); // The edges by which no count has come yet.
  LOCAL_VECTOR(arrivals, GrB_FP64, b->size);
  SPRIG_TRY(GrB_vxm(waiting, NULL, NULL, GxB_PLUS_PAIR_INT32, d, T, NULL));
  SPRIG_TRY(GrB_Vector_nvals(&awaited, waiting));
  SPRIG_TRY(GxB_set(waiting, GxB_SPARSITY_CONTROL, GxB_BITMAP | GxB_FULL));
  for (; awaited > 0; awaited -= size) {
    OWNED_VECTOR q = NULL;
    SPRIG_TRY(sprig_report_progress("searching", levels->count - 1, 0));
    SPRIG_TRY(new_level(&q, b));
    // sigma += the last level PLUS.FIRST T, and waiting -= the last level PLUS.PAIR T
    SPRIG_TRY(GrB_vxm(arrivals, NULL, NULL, GxB_PLUS_FIRST_FP64, last_of(levels), T, NULL));
    SPRIG_TRY(GrB_assign(sigma, NULL, GrB_PLUS_FP64, arrivals, GrB_ALL, b->size, NULL));
    SPRIG_TRY(
        GrB_vxm(waiting, NULL, GrB_MINUS_INT32, GxB_PLUS_PAIR_INT32, last_of(levels), T, NULL));
    // q = sigma, where something arrived and nothing more is to come
    SPRIG_TRY(GrB_eWiseMult(q, waiting, NULL, GrB_SECOND_FP64, arrivals, sigma, GrB_DESC_C));
    SPRIG_TRY(GrB_Vector_nvals(&size, q));
    if (size == 0)
      return SPRIG_FAIL(GrB_INVALID_VALUE, "some lengths are so much shorter than others that they "
                                           "add nothing to a distance, so paths cannot be counted");
    SPRIG_TRY(sp_append_vector(levels, &q));
  }
  return GrB_SUCCESS;
}

// The pass back. Only deeper levels have a z yet, so no edge that leads elsewhere adds anything.
static sprig_status add_dependencies(const batch *b, const sp_vector_list *levels, GrB_Matrix T) {
  OWNED_VECTOR z = NULL;
  LOCAL_VECTOR(t, GrB_FP64, b->size);
  SPRIG_TRY(sp_filled_vector(&z, GrB_FP64, b->size, 0));
  for (uint64_t level = levels->count - 1; level > 0; level--) {
    GrB_Vector sigma = levels->at[level];
    SPRIG_TRY(sprig_report_progress("summing", levels->count - 1 - level, 0));
    // t<level> = T PLUS.SECOND z, sums += sigma .* t, and z += t + 1 ./ sigma
    SPRIG_TRY(GrB_mxv(t, sigma, NULL, GxB_PLUS_SECOND_FP64, T, z, GrB_DESC_RS));
    SPRIG_TRY(GrB_eWiseMult(b->sums, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, sigma, t, NULL));
    SPRIG_TRY(GrB_assign(z, NULL, GrB_PLUS_FP64, t, GrB_ALL, b->size, NULL));
    SPRIG_TRY(GrB_apply(z, NULL, GrB_PLUS_FP64, GrB_MINV_FP64, sigma, NULL));
  }
  return GrB_SUCCESS;
}

// d = each source's distances, in its own copy
static sprig_status measure(GrB_Vector d, const batch *b, const GrB_Index *sources,
                            uint64_t count) {
  SPRIG_TRY(GxB_set(d, GxB_SPARSITY_CONTROL, GxB_BITMAP | GxB_FULL));
  for (uint64_t s = 0; s < count; s++) {
    OWNED_VECTOR own = NULL;
    SPRIG_TRY(sp_distances(&own, b->A, sources[s], NULL));
    SPRIG_TRY(GrB_assign(d, NULL, GrB_SECOND_FP64, own, vertices_of_copy(b, s), b->n, NULL));
  }
  return GrB_SUCCESS;
}

static sprig_status add_batch(const batch *b, const GrB_Index *sources, uint64_t count) {
  LOCAL_VECTOR_LIST(levels);
  OWNED_VECTOR first = NULL;
  OWNED_VECTOR sigma = NULL;
  OWNED_MATRIX T = NULL;
  SPRIG_TRY(new_level(&first, b));
  for (uint64_t s = 0; s < count; s++)
    SPRIG_TRY(GrB_Vector_setElement(first, SP_ONE_PATH, s * b->n + sources[s]));
  SPRIG_TRY(GrB_Vector_dup(&sigma, first));
  SPRIG_TRY(GxB_set(sigma, GxB_SPARSITY_CONTROL, GxB_BITMAP | GxB_FULL));
  SPRIG_TRY(sp_append_vector(&levels, &first));
  if (b->weighted) {
    LOCAL_VECTOR(d, GrB_FP64, b->size);
    SPRIG_TRY(measure(d, b, sources, count));
    SPRIG_TRY(sp_tight_edges(&T, b->edges, d));
    SPRIG_TRY(count_by_lengths(&levels, sigma, T, d, b));
  } else {
    SPRIG_TRY(count_by_edges(&levels, sigma, b));
  }

  double most;
  SPRIG_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, sigma, NULL));
  SPRIG_TRY(sp_check_path_count(most));
  return add_dependencies(b, &levels, b->weighted ? T : b->edges);
}

// A search from a hub shows how large a level is. If it reaches little, the other vertices of each
// copy would be the greater cost.
static sprig_status choose_copies(batch *b, sprig_graph graph, uint64_t sources) {
  GrB_Index hub, reached, entries;
  OWNED_VECTOR levels = NULL;
  double depth;
  SPRIG_TRY(sp_find_hub(&hub, graph));
  SPRIG_TRY(sprig_bfs(&levels, NULL, graph, hub, NULL));
  SPRIG_TRY(GrB_reduce(&depth, NULL, GrB_MAX_MONOID_FP64, levels, NULL));
  SPRIG_TRY(GrB_Vector_nvals(&reached, levels));
  SPRIG_TRY(GrB_Matrix_nvals(&entries, b->A));
  double wanted = VERTICES_PER_LEVEL * (depth + 1) / fmax((double)reached, (double)b->n / 4);
  double room = MOST_COPIED / (double)(b->n + entries);
  b->copies = (GrB_Index)fmax(1, fmin(fmin(wanted, room), (double)sources));
  b->size = b->copies * b->n;
  return GrB_SUCCESS;
}

// C = I (x) A, with the values only if they count
static sprig_status make_copies(GrB_Matrix *C, const batch *b) {
  OWNED_VECTOR ones = NULL;
  OWNED_MATRIX identity = NULL;
  SPRIG_TRY(sp_filled_vector(&ones, GrB_BOOL, b->copies, 1));
  SPRIG_TRY(GrB_Matrix_diag(&identity, ones, 0));
  SPRIG_TRY(GrB_Matrix_new(C, b->weighted ? GrB_FP64 : GrB_BOOL, b->size, b->size));
  return GrB_kronecker(*C, NULL, NULL, b->weighted ? GrB_SECOND_FP64 : GrB_ONEB_BOOL, identity,
                       b->A, NULL);
}

static sprig_status sum_in_batches(GrB_Vector scores, batch b, sprig_graph graph,
                                   const sp_sample *sample) {
  OWNED_MATRIX copies = NULL;
  OWNED_VECTOR sums = NULL;
  SPRIG_TRY(choose_copies(&b, graph, sample->count));
  if (b.copies > 1) SPRIG_TRY(make_copies(&copies, &b));
  SPRIG_TRY(sp_filled_vector(&sums, GrB_FP64, b.size, 0));
  LOCAL_ARRAY(range, GrB_Index, b.copies > 1 ? b.n : 0);
  b.edges = copies ? copies : b.A;
  b.range = range;
  b.sums = sums;
  for (uint64_t done = 0; done < sample->count; done += b.copies) {
    uint64_t left = sample->count - done;
    SPRIG_TRY(sprig_report_progress("sources", done, sample->count));
    SPRIG_TRY(add_batch(&b, sample->at + done, left < b.copies ? left : b.copies));
  }
  for (GrB_Index c = 0; c < b.copies; c++)
    SPRIG_TRY(GrB_extract(scores, NULL, GrB_PLUS_FP64, sums, vertices_of_copy(&b, c), b.n, NULL));
  return GrB_SUCCESS;
}

// A batch skips most edges of a graph with high degrees, so there it wins at a smaller size.
static sprig_status suits_plain_searches(bool *suits, const batch *b) {
  GrB_Index entries;
  SPRIG_TRY(GrB_Matrix_nvals(&entries, b->A));
  SPRIG_TRY(sp_suits_serial(suits, b->A, FEWEST_PASSES + entries / (DEGREE_PER_PASS * b->n + 1)));
  if (!*suits || !b->weighted) return GrB_SUCCESS;
  // Plain searches take vertices in order of distance, so no length may be lost to rounding, and
  // no distance may overflow.
  double least, most;
  SPRIG_TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, b->A, NULL));
  SPRIG_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, b->A, NULL));
  *suits = least > most * (double)b->n * DBL_EPSILON;
  return GrB_SUCCESS;
}

// L = the lengths without loops. Edges of length zero could be followed back and forth for ever.
static sprig_status positive_lengths(GrB_Matrix *L, sprig_graph graph, uint64_t sources) {
  double least;
  SPRIG_TRY(sp_lengths_for(L, graph, sources));
  SPRIG_TRY(GrB_select(*L, NULL, NULL, GrB_OFFDIAG, *L, (int64_t)0, NULL));
  SPRIG_TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, *L, NULL));
  if (least > 0) return GrB_SUCCESS;
  return SPRIG_FAIL(GrB_INVALID_VALUE,
                    "an edge has the length %g, but betweenness needs lengths above 0", least);
}

sprig_status sprig_betweenness_centrality(GrB_Vector *scores, sprig_graph graph,
                                          const sprig_path_centrality_options *options) {
  static const sprig_path_centrality_options defaults;
  if (!options) options = &defaults;
  REQUIRE(scores);
  batch b = {.weighted = options->weighted};
  bool symmetric, is_small;
  LOCAL_SAMPLE(sample);
  OWNED_MATRIX L = NULL;
  OWNED_VECTOR sums = NULL;
  SPRIG_TRY(sp_whole_adjacency(&b.A, &b.n, graph, 0));
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph));
  SPRIG_TRY(sp_choose_sample(&sample, b.n, options));
  if (b.weighted) {
    SPRIG_TRY(positive_lengths(&L, graph, sample.count));
    b.A = L;
  }
  SPRIG_TRY(sp_filled_vector(&sums, GrB_FP64, b.n, 0));
  SPRIG_TRY(suits_plain_searches(&is_small, &b));
  if (b.n > 0)
    SPRIG_TRY(is_small ? sp_add_plain_searches(sums, b.A, b.weighted, &sample, SP_DEPENDENCY)
                       : sum_in_batches(sums, b, graph, &sample));
  SPRIG_TRY(sp_extrapolate(sums, &sample, b.n));
  // An undirected path has been counted from both ends.
  if (symmetric) SPRIG_TRY(GrB_apply(sums, NULL, NULL, GrB_DIV_FP64, sums, 2.0, NULL));
  return HAND_OVER(scores, sums);
}
