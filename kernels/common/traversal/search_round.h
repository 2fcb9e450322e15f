// One round of a breadth-first search, or of shortest paths, on one rank of a divided graph. The
// rank has *heard* of some vertices of its halo. It follows their edges to its own vertices, and
// piles those that improve. It then *tells* the ranks that read them of the pile's nearest.
#ifndef SPRIG_KERNELS_COMMON_TRAVERSAL_SEARCH_ROUND_H
#define SPRIG_KERNELS_COMMON_TRAVERSAL_SEARCH_ROUND_H

#include "kernels/common/traversal/bfs.h"
#include "kernels/table/exchange.h"

typedef struct {
  sp_matrix by_target, by_source; // The edges, with a row for each own vertex, and transposed.
  const int32_t *halo;            // Each source, as the whole graph numbers it.
  sp_matrix readers;              // The slots of the outbox that each own vertex has.
  sp_routes routes;               // From those slots to the ranks' halos.
  int64_t start, start_name; // Where the search starts, as this rank and the whole graph number it.

  // For each own vertex. The distances are NULL in a breadth-first search, and otherwise the levels
  // and parents are. A distance is stored as its bits, which order as the numbers do.
  bool *reached;
  int32_t *levels, *parents, *is_piled;
  uint64_t *distances;
  uint32_t *seen; // A bit for each source that a breadth-first search has heard of.

  const uint32_t *heard; // Messages, end to end.
  uint32_t *told;        // Those for a rank start at its first slot.
  int32_t *pile, *spare_pile;
  int64_t heard_count, piled, unreached_entries;
  int32_t level;
  double window_end; // Vertices from this distance on stay piled. They move to the spare pile.
  void *room;        // A back end's own, or NULL before the first round.
} sp_rank_search;

typedef struct {
  int64_t told, piled;              // Vertices.
  int64_t reached, reached_entries; // Those told of for the first time, and their rows' entries.
  double nearest;                   // Of both the told and the piled.
} sp_round_totals;

// A message is an index in the hearer's halo, and then any distance.
SP_INLINE int sp_message_words(const sp_rank_search *job) {
  return job->distances ? 3 : 1;
}

SP_INLINE int32_t sp_heard_source(const sp_rank_search *job, int64_t k) {
  return (int32_t)job->heard[k * sp_message_words(job)];
}

// The distance by the edge at a position of `by_source`.
SP_INLINE uint64_t sp_offered_distance(const sp_rank_search *job, double from, int64_t position) {
  return sp_real(from + sp_read(job->by_source.values, position, sp_built_in(SP_FP64)).f).u;
}

SP_INLINE double sp_heard_distance(const sp_rank_search *job, int64_t k) {
  const uint32_t *words = job->heard + k * sp_message_words(job);
  return sp_integer(words[1] | (uint64_t)words[2] << 32).f;
}

SP_INLINE double sp_own_distance(const sp_rank_search *job, int32_t v) {
  return job->distances ? sp_integer(job->distances[v]).f : 0;
}

// Writes rank r's message number k, which is of the own vertex v in one of its slots.
SP_INLINE void sp_tell(const sp_rank_search *job, int64_t r, int64_t k, int32_t slot, int32_t v) {
  int64_t first = job->routes.starts[r];
  uint32_t *words = job->told + (first + k) * sp_message_words(job);
  words[0] = (uint32_t)(slot - first + job->routes.destinations[r]);
  if (!job->distances) return;
  words[1] = (uint32_t)job->distances[v];
  words[2] = (uint32_t)(job->distances[v] >> 32);
}

SP_INLINE void sp_record_parent(const sp_rank_search *job, int32_t v, int32_t parent) {
  job->levels[v] = job->level;
  job->parents[v] = parent;
}

// The first round clears so many cells, and then piles the start.
SP_INLINE int64_t sp_cells_to_clear(const sp_rank_search *job) {
  return sp_max(job->by_target.nrows, sp_divide_up(job->by_source.nrows, SP_WORD_BITS));
}

SP_INLINE void sp_clear_cell(const sp_rank_search *job, int64_t k) {
  if (job->seen && k * SP_WORD_BITS < job->by_source.nrows) job->seen[k] = 0;
  if (k >= job->by_target.nrows) return;
  job->is_piled[k] = job->reached[k] = false;
  if (job->distances) job->distances[k] = sp_real(INFINITY).u;
}

// Its owner's pile has a place for it already.
SP_INLINE void sp_pile_start(const sp_rank_search *job) {
  if (job->piled == 0) return;
  int32_t v = job->pile[0] = (int32_t)job->start;
  job->is_piled[v] = true;
  if (job->distances)
    job->distances[v] = 0;
  else
    sp_record_parent(job, v, (int32_t)job->start_name);
}

// Counts a piled vertex, and says whether it is to be told of. A breadth-first search leaves it
// marked as piled, so that it is never piled again.
SP_INLINE bool sp_leaves_pile(const sp_rank_search *job, sp_round_totals *totals, int32_t v) {
  totals->nearest = fmin(totals->nearest, sp_own_distance(job, v));
  if (sp_own_distance(job, v) >= job->window_end) return false;
  totals->told++;
  if (job->distances) job->is_piled[v] = false;
  if (job->reached[v]) return true;
  job->reached[v] = true;
  totals->reached++;
  totals->reached_entries += job->by_target.offsets[v + 1] - job->by_target.offsets[v];
  return true;
}

// Whether so much of the halo was heard of that a round pulls without counting the edges. That can
// happen only a few times.
SP_INLINE bool sp_must_pull(const sp_rank_search *job) {
  return !job->distances && job->heard_count * SP_HALO_PER_PULLED_SOURCE > job->by_source.nrows;
}

SP_INLINE bool sp_round_pulls(const sp_rank_search *job, int64_t heard_edges) {
  return sp_must_pull(job) ||
         (!job->distances && sp_search_pulls(SP_DIRECTION_AUTO, heard_edges, job->unreached_entries,
                                             job->by_target.nrows));
}

#endif
