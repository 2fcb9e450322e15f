// Harmonic centrality: the sum of 1 / distance over the vertices that reach each one. Without
// weights 64 searches run at once (bit_search.h), and a level needs only the number of them that
// arrive at each vertex.
//
// Boldi and Vigna, "Axioms for centrality", Internet Mathematics, 2014.
#include "apps/algorithms/bit_search.h"
#include "apps/algorithms/lengths.h"
#include "apps/algorithms/plain_searches.h"

// Below this many entries, the calls of a shared level cost more than its searches would alone.
enum { FEWEST_ENTRIES_TO_SHARE = 2048, SERIAL_PASSES = 16 };

// x = the number of bits that are set in each word of x
static sprig_status count_bits(GrB_Vector x, GrB_Index n) {
  static const uint64_t lower_halves[] = {0x5555555555555555, 0x3333333333333333,
                                          0x0F0F0F0F0F0F0F0F};
  LOCAL_VECTOR(upper, GrB_UINT64, n);
  // Neighbouring counts of 1, 2 and 4 bits are added: x = (x & halves) + (x >> width & halves)
  for (int i = 0; i < 3; i++) {
    SPRIG_TRY(GrB_apply(upper, NULL, NULL, GrB_DIV_UINT64, x, (uint64_t)1 << (1 << i), NULL));
    SPRIG_TRY(GrB_apply(x, NULL, NULL, GrB_BAND_UINT64, x, lower_halves[i], NULL));
    SPRIG_TRY(GrB_apply(x, NULL, GrB_PLUS_UINT64, GrB_BAND_UINT64, upper, lower_halves[i], NULL));
  }
  // A product then sums the eight bytes in the highest.
  SPRIG_TRY(GrB_apply(x, NULL, NULL, GrB_TIMES_UINT64, x, (uint64_t)0x0101010101010101, NULL));
  return GrB_apply(x, NULL, NULL, GrB_DIV_UINT64, x, (uint64_t)1 << 56, NULL);
}

// sums += the searches that arrive / level
static sprig_status add_level(void *sums, GrB_Vector frontier, int level) {
  GrB_Index n;
  OWNED_VECTOR arrivals = NULL;
  SPRIG_TRY(GrB_Vector_size(&n, frontier));
  SPRIG_TRY(GrB_Vector_dup(&arrivals, frontier));
  SPRIG_TRY(count_bits(arrivals, n));
  return GrB_apply((GrB_Vector)sums, NULL, GrB_PLUS_FP64, GrB_DIV_FP64, arrivals, (double)level,
                   NULL);
}

// Adds nothing if the search is too deep.
static sprig_status add_together(GrB_Vector scores, sp_bit_search *search, GrB_Index n) {
  OWNED_VECTOR sums = NULL;
  SPRIG_TRY(sp_filled_vector(&sums, GrB_FP64, n, 0));
  sprig_status status = sp_search_bits(search, add_level, sums);
  GrB_free(&search->unseen);
  if (status != GrB_SUCCESS || search->is_too_deep) return status;
  return GrB_assign(scores, NULL, GrB_PLUS_FP64, sums, GrB_ALL, n, NULL);
}

// scores += 1 ./ d, where d > 0. Without lengths, d is the level.
static sprig_status add_one(GrB_Vector scores, sprig_graph graph, GrB_Matrix L, GrB_Index source) {
  OWNED_VECTOR d = NULL;
  SPRIG_TRY(L ? sp_distances(&d, L, source, NULL) : sprig_bfs(&d, NULL, graph, source, NULL));
  return GrB_apply(scores, d, GrB_PLUS_FP64, GrB_MINV_FP64, d, NULL);
}

sprig_status sprig_harmonic_centrality(GrB_Vector *scores, sprig_graph graph,
                                       const sprig_path_centrality_options *options) {
  static const sprig_path_centrality_options defaults;
  if (!options) options = &defaults;
  REQUIRE(scores);
  GrB_Matrix A;
  GrB_Index n;
  LOCAL_SAMPLE(sample);
  OWNED_MATRIX L = NULL;
  OWNED_VECTOR sums = NULL;
  SPRIG_TRY(sp_whole_adjacency(&A, &n, graph, 0));
  SPRIG_TRY(sp_choose_sample(&sample, n, options));
  if (options->weighted) SPRIG_TRY(sp_lengths_for(&L, graph, sample.count));
  SPRIG_TRY(sp_filled_vector(&sums, GrB_FP64, n, 0));

  uint64_t done = 0, entries;
  bool is_small = false;
  SPRIG_TRY(GrB_Matrix_nvals(&entries, A));
  if (!L) SPRIG_TRY(sp_suits_serial(&is_small, A, SERIAL_PASSES));
  bool shares = !L && (!is_small || entries >= FEWEST_ENTRIES_TO_SHARE);
  while (shares && sample.count - done >= SP_FEWEST_SHARED_SEARCHES) {
    SPRIG_TRY(sprig_report_progress("sources", done, sample.count));
    sp_bit_search search = sp_next_searches(A, sample.at + done, sample.count - done, UINT64_MAX);
    SPRIG_TRY(add_together(sums, &search, n));
    if (search.is_too_deep) break;
    done += search.count;
  }
  sp_sample rest = {.at = sample.at + done, .count = sample.count - done};
  if (is_small && rest.count > 0)
    SPRIG_TRY(sp_add_plain_searches(sums, A, false, &rest, SP_NEARNESS));
  for (; !is_small && done < sample.count; done++) {
    SPRIG_TRY(sprig_report_progress("sources", done, sample.count));
    SPRIG_TRY(add_one(sums, graph, L, sample.at[done]));
  }
  SPRIG_TRY(sp_extrapolate(sums, &sample, n));
  return HAND_OVER(scores, sums);
}
