// A round of a search on one rank (common/traversal/search_round.h).
#include "kernels/cpu/traversal/frontier.h"

// Whether this thread is the one to pile v.
static inline bool claim(const sp_rank_search *job, int32_t v) {
  return !__atomic_load_n(&job->is_piled[v], __ATOMIC_RELAXED) &&
         !__atomic_exchange_n(&job->is_piled[v], true, __ATOMIC_RELAXED);
}

static inline void follow(const sp_rank_search *job, sp_appender *piled, int64_t k) {
  const sp_matrix *A = &job->by_source;
  int32_t source = sp_heard_source(job, k);
  double from = job->distances ? sp_heard_distance(job, k) : 0;
  for (int64_t a = A->offsets[source]; a < A->offsets[source + 1]; a++) {
    int32_t v = A->columns[a];
    uint64_t offer = job->distances ? sp_offered_distance(job, from, a) : 0;
    if (job->distances && sp_lower_distance(false, &job->distances[v], offer) <= offer) continue;
    if (!claim(job, v)) continue;
    if (!job->distances) sp_record_parent(job, v, job->halo[source]);
    sp_append(piled, v);
  }
}

static void push(const sp_rank_search *job, sp_frontier *pile, int64_t edges) {
  (void)edges; // Only OpenMP reads it.
#pragma omp parallel num_threads(sp_threads_for(SP_STEPS_PER_FRONTIER_EDGE *edges))
  {
    sp_appender piled;
    sp_appender_open(&piled, pile);
#pragma omp for schedule(dynamic, 16) nowait
    for (int64_t k = 0; k < job->heard_count; k++) follow(job, &piled, k);
    sp_appender_flush(&piled);
  }
}

static inline bool is_seen(const sp_rank_search *job, int32_t source) {
  return job->seen[source / SP_WORD_BITS] >> (source % SP_WORD_BITS) & 1;
}

static void pull(const sp_rank_search *job, sp_frontier *pile) {
  const sp_matrix *T = &job->by_target;
#pragma omp parallel num_threads(sp_threads_for(T->nrows + job->unreached_entries))
  {
    sp_appender piled;
    sp_appender_open(&piled, pile);
#pragma omp for schedule(dynamic, 1024) nowait
    for (int32_t v = 0; v < T->nrows; v++) {
      if (job->is_piled[v]) continue;
      int64_t a = T->offsets[v], end = T->offsets[v + 1];
      while (a < end && !is_seen(job, T->columns[a])) a++;
      if (a == end) continue;
      job->is_piled[v] = true;
      sp_record_parent(job, v, job->halo[T->columns[a]]);
      sp_append(&piled, v);
    }
    sp_appender_flush(&piled);
  }
}

static void tell_readers(const sp_rank_search *job, int32_t *counts, int32_t v) {
  const sp_matrix *readers = &job->readers;
  for (int64_t p = readers->offsets[v], r = 0; p < readers->offsets[v + 1]; p++) {
    r = sp_seek_row(job->routes.starts, r, job->routes.ranks - 1, readers->columns[p]);
    sp_tell(job, r, counts[r]++, readers->columns[p], v);
  }
}

sp_status sp_cpu_search_round(sp_scope *scope, sp_round_totals *totals, int32_t *counts,
                              sp_rank_search *job) {
  (void)scope;
  sp_frontier pile = {job->pile, job->piled};
  if (job->level == 0) {
    SP_PARALLEL(sp_cells_to_clear(job))
    for (int64_t k = 0; k < sp_cells_to_clear(job); k++) sp_clear_cell(job, k);
    sp_pile_start(job);
  }
  int64_t edges = 0;
  for (int64_t k = 0; k < job->heard_count; k++) {
    int32_t source = sp_heard_source(job, k);
    if (job->seen) job->seen[source / SP_WORD_BITS] |= 1U << (source % SP_WORD_BITS);
    if (!sp_must_pull(job)) edges += sp_degree(&job->by_source, source);
  }
  if (sp_round_pulls(job, edges))
    pull(job, &pile);
  else
    push(job, &pile, edges);

  *totals = (sp_round_totals){.nearest = INFINITY};
  memset(counts, 0, (size_t)job->routes.ranks * sizeof *counts);
  for (const int32_t *v = pile.vertices; v < pile.vertices + pile.count; v++)
    if (sp_leaves_pile(job, totals, *v))
      tell_readers(job, counts, *v);
    else
      job->spare_pile[totals->piled++] = *v;
  return SP_OK;
}
