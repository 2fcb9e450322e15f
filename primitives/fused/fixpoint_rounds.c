// Breadth-first search and shortest paths on a matrix that is divided by rows. A round is one
// kernel (kernels/common/traversal/search_round.h), an agreement and an exchange, where the loop of
// fixpoint_loop.c makes a dozen calls and waits for each.
#include "kernels/runtime/trace.h"
#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "lib/execution/transposes.h"
#include "primitives/fused/fixpoint.h"

typedef struct {
  sp_operation *operation;
  sp_fixpoint *problem;
  const sp_halo *halo;
  sp_rank_search job;
  uint32_t *inbox;
  sp_band window;
  sp_matrix x; // A bitmap of the parents or the distances.
} search;

static sp_status view_edges(search *s, sp_matrix *A, GrB_Matrix matrix, bool transposed) {
  SP_TRY(sp_view(s->operation, A, SP_CONTAINER(matrix), transposed));
  return sp_give_offsets(s->operation, A);
}

static sp_status view_graph(search *s) {
  sp_rank_search *job = &s->job;
  GrB_Matrix entries = s->problem->A.local->entries;
  sp_matrix halo, routes;
  SP_TRY(view_edges(s, &job->by_target, entries, false));
  SP_TRY(view_edges(s, &job->by_source, entries, true));
  SP_TRY(view_edges(s, &job->readers, s->halo->readers, false));
  SP_TRY(sp_view(s->operation, &halo, SP_CONTAINER(s->halo->vertices), false));
  job->halo = halo.values.data;
  job->unreached_entries = job->by_target.nvals;

  int ranks = s->problem->A.collective.size;
  SP_TRY(sp_view(s->operation, &routes, SP_CONTAINER(s->halo->routes), false));
  const int64_t *starts = routes.values.data;
  job->routes = (sp_routes){ranks, starts, starts + ranks + 1};
  return SP_OK;
}

static sp_status make_arrays(search *s) {
  sp_scope *scope = &s->operation->scope;
  sp_rank_search *job = &s->job;
  int64_t own = job->by_target.nrows;
  s->x = sp_full_matrix(1, own, (sp_values){0});
  s->x.format = SP_BITMAP;
  s->x.nvals = 0;
  SP_TRY(SP_NEW(scope, job->reached, own));
  s->x.present = job->reached;
  SP_TRY(sp_new_values(scope, &s->x.values, s->problem->semiring->semiring.add.z, own));
  if (s->problem->uses_buckets) {
    job->distances = s->x.values.data;
  } else {
    job->parents = s->x.values.data;
    SP_TRY(SP_NEW(scope, job->levels, own));
    SP_TRY(SP_NEW(scope, job->seen, sp_divide_up(s->halo->size, SP_WORD_BITS)));
  }
  SP_TRY(SP_NEW(scope, job->is_piled, own));
  SP_TRY(SP_NEW(scope, job->pile, own));
  SP_TRY(SP_NEW(scope, job->spare_pile, own));
  SP_TRY(SP_NEW(scope, job->told, s->halo->outbox_size * sp_message_words(job)));
  SP_TRY(SP_NEW(scope, s->inbox, s->halo->size * sp_message_words(job)));
  job->heard = s->inbox;
  return SP_OK;
}

static sp_status exchange(search *s, const int32_t *from, const int32_t *to) {
  const sp_collective *collective = &s->problem->A.collective;
  size_t size = (size_t)sp_message_words(&s->job) * sizeof *s->inbox;
  sp_segment received[SP_MOST_RANKS], sent[SP_MOST_RANKS];
  int64_t heard = 0;
  for (int r = 0; r < collective->size; heard += from[r++]) {
    int64_t first = s->halo->outbox.starts[r];
    received[r] = sp_segment_of(s->inbox, heard, heard + from[r], size);
    sent[r] = sp_segment_of(s->job.told, first, first + to[r], size);
  }
  s->job.heard_count = heard;
  return sp_all_to_all_v(collective->comm, s->operation->scope.space, received, sent);
}

static sp_status take_round(bool *is_last, search *s) {
  enum { TOLD, PILED };
  sp_collective *collective = &s->problem->A.collective;
  sp_rank_search *job = &s->job;
  int32_t from[SP_MOST_RANKS], to[SP_MOST_RANKS];
  sp_round_totals own;
  SP_TRY(s->operation->kernels->search_round(&s->operation->scope, &own, to, job));
  int32_t *emptied = job->pile;
  job->pile = job->spare_pile;
  job->spare_pile = emptied;
  job->piled = own.piled;
  job->unreached_entries -= own.reached_entries;
  s->x.nvals += own.reached;

  sp_note note = {SP_ABOUT_HALO,
                  {SP_SEND_ENTRIES, s->x.values.type.code},
                  .totals = {{[TOLD] = (double)own.told, [PILED] = (double)own.piled},
                             .minima = {own.nearest}}};
  SP_TRY(sp_agree_on_counts(collective, note, from, to));
  sp_totals all = sp_agreed_totals(collective);
  *is_last =
      all.sums[TOLD] + all.sums[PILED] == 0 || (uint64_t)job->level++ == s->problem->max_steps;
  if (*is_last) return SP_OK;
  if (job->distances) {
    sp_move_window(&s->window, all.minima[0], all.sums[TOLD], all.sums[PILED]);
    job->window_end = s->window.end;
  }
  job->heard_count = 0;
  return all.sums[TOLD] > 0 ? exchange(s, from, to) : SP_OK;
}

static sp_status run(search *s) {
  sp_fixpoint *p = s->problem;
  if (p->uses_buckets) SP_TRY(sp_open_window(&s->window, &p->A));
  SP_TRY(sp_start_with(&p->A.collective, s->operation));
  SP_TRY(view_graph(s));
  SP_TRY(make_arrays(s));
  sp_trace_kernel("rounds");
  for (bool is_last = false; !is_last;) {
    SP_TRY(sp_progress("searching", (uint64_t)s->job.level, 0));
    SP_TRY(take_round(&is_last, s));
  }
  if (s->x.nvals == 0) s->x = sp_empty_matrix(1, s->x.ncols, s->x.values.type);
  SP_TRY(sp_publish_vector(&p->x, s->operation, &s->x));
  if (!p->wants_steps) return SP_OK;
  if (s->x.nvals > 0) s->x.values.data = s->job.levels;
  return sp_publish_vector(&p->steps, s->operation, &s->x);
}

sp_status sp_search_in_rounds(sp_fixpoint *problem) {
  sp_local_part *A = &problem->A;
  sp_container *entries = SP_CONTAINER(A->local->entries);
  uint64_t cramped = !sp_transpose_is_free(entries) &&
                     !sp_has_room_to_transpose(entries, sp_comm_memory_space(A->collective.comm));
  SP_TRY(sp_sum_counts(&A->collective, &cramped));
  if (cramped > 0) return SP_OK;

  sp_operation operation = {.name = "search in rounds"};
  int64_t start = (int64_t)problem->source;
  search s = {&operation, problem, &A->local->sources,
              .job = {.start = start - A->own.begin,
                      .start_name = start,
                      .piled = start >= A->own.begin && start < A->own.end,
                      .window_end = INFINITY}};
  return sp_finish(&operation, NULL, run(&s));
}
