// Local moving (common/traversal/moving.h). A thread sums a row's weights by group in a hash table,
// or in a slot for each group if there are few.
#include <omp.h>

#include "kernels/common/spgemm/column_hash.h"
#include "kernels/cpu/blocks/arrays.h"
#include "kernels/cpu/parallel.h"

// An empty slot is zeros.
typedef struct {
  int64_t weight;
  int32_t group_plus_one;
  int32_t used_slot; // Of the first slots, each also names one that is in use.
} slot;

static bool has_few_groups(const sp_moving *job) {
  return job->A.nrows <= SP_MOST_UNHASHED_GROUPS;
}

static int bits_for_row(const sp_moving *job, int64_t length) {
  int64_t slots = has_few_groups(job) ? job->A.nrows + 1 : 2 * sp_min(2 * length, job->A.nrows);
  int bits = sp_bits_for(slots);
  return bits > 1 ? bits : 1;
}

static int parts_of(const sp_moving *job) {
  return job->room.workers > 1 ? job->room.workers * SP_PARTS_PER_THREAD : 1;
}

sp_status sp_cpu_start_moving(sp_scope *scope, sp_moving *job) {
  const sp_matrix *A = &job->A;
  int64_t longest = 0;
  int threads = sp_threads_for(A->nrows);
  job->is_serial = threads == 1;
#pragma omp parallel for num_threads(threads) reduction(max : longest)
  for (int64_t v = 0; v < A->nrows; v++) {
    sp_start_vertex(job, v);
    longest = sp_max(longest, A->offsets[v + 1] - A->offsets[v]);
  }
  sp_moving_room *room = &job->room;
  room->table_bits = bits_for_row(job, longest);
  room->workers = (int)sp_min(sp_threads_for(A->nvals), 1 + A->nvals / (4 * longest));
  job->is_serial = room->workers == 1;
  SP_TRY(SP_NEW(scope, room->vertices, A->nrows + parts_of(job)));
  return sp_scope_new_zeroed(scope, &room->tables, (int64_t)room->workers << room->table_bits,
                             sizeof(slot));
}

// Whether a group is new, and which scores best, are hard to predict, so neither is branched on.
SP_SPECIALISED sp_choice choose(const sp_moving *job, slot *table, int32_t v, bool hashes) {
  int64_t begin = job->A.offsets[v], end = job->A.offsets[v + 1];
  int bits = hashes ? bits_for_row(job, end - begin) : 0, used = 0;
  for (int64_t p = begin; p < end; p++) {
    int32_t group = sp_group_across(job, v, p), own = job->labels[v];
    bool counts = group != SP_NO_GROUP;
    group = counts ? group : own;
    uint32_t s = hashes ? sp_hash_column(group, bits) : (uint32_t)group;
    while (hashes && (table[s].group_plus_one != 0) & (table[s].group_plus_one != group + 1))
      s = (s + 1) & (uint32_t)(((uint64_t)1 << bits) - 1);
    table[used].used_slot = (int32_t)s;
    used += table[s].group_plus_one == 0;
    table[s].group_plus_one = group + 1;
    table[s].weight += counts * sp_whole_weight(job, p);
  }
  sp_choice best = {-INFINITY, 0, SP_NO_GROUP};
  for (int k = 0; k < used; k++) {
    slot *sum = &table[(uint32_t)table[k].used_slot];
    int32_t group = sum->group_plus_one - 1;
    double score = sp_score_of(job, v, group, sum->weight);
    bool is_own = group == job->labels[v];
    bool wins = (group != job->labels[v]) &
                ((score > best.score) | ((score == best.score) & (group < best.group)));
    best.own_weight += is_own * sum->weight;
    best.score = wins ? score : best.score;
    best.group = wins ? group : best.group;
    sum->weight = sum->group_plus_one = 0;
  }
  return best;
}

// Lists the vertices of this batch that are due, and gives their number.
static int64_t deal(int32_t *dealt, const sp_moving *job, int64_t begin, int64_t end) {
  int64_t due = sp_list_flags(dealt, job->due + begin, (int32_t)(end - begin)), count = 0;
  for (int64_t k = 0; k < due; k++) {
    int32_t v = dealt[count] = (int32_t)begin + dealt[k];
    count += sp_is_in_batch(job, v);
  }
  return count;
}

// Lists those of a part's vertices that propose a move, and ends the list with -1. The job is a
// copy, so that the compiler knows that no store changes it.
static void propose_in_part(sp_moving job, slot *table, int32_t *listed, int64_t begin,
                            int64_t end) {
  const int32_t *dealt = listed;
  for (int64_t k = 0, count = deal(listed, &job, begin, end); k < count; k++) {
    int32_t v = dealt[k];
    job.due[v] = false;
    if (!sp_may_move(&job, v)) continue;
    sp_choice best =
        has_few_groups(&job) ? choose(&job, table, v, false) : choose(&job, table, v, true);
    double gain = sp_settle_choice(&job, v, &best);
    if (gain == 0) continue;
    sp_propose(&job, v, best.group, gain);
    *listed++ = v;
    for (int64_t p = job.A.offsets[v]; !job.within && p < job.A.offsets[v + 1]; p++)
      sp_wake_across(&job, p, best.group);
  }
  *listed = -1;
}

// Each part's list has a place to spare.
static int32_t *list_of(const sp_moving *job, int part) {
  return job->room.vertices + sp_part_start(job->A.nrows, part, parts_of(job)) + part;
}

sp_status sp_cpu_move_batch(const sp_moving *job) {
  const sp_moving_room *room = &job->room;
  int64_t n = job->A.nrows, proposed = 0;
  int parts = parts_of(job);
#pragma omp parallel num_threads(room->workers) reduction(+ : proposed)
  {
    slot *table = (slot *)room->tables + ((int64_t)omp_get_thread_num() << room->table_bits);
#pragma omp for schedule(dynamic)
    for (int part = 0; part < parts; part++)
      propose_in_part(*job, table, list_of(job, part), sp_part_start(n, part, parts),
                      sp_part_start(n, part + 1, parts));
    for (int commits = 0; commits <= 1; commits++) {
#pragma omp for
      for (int part = 0; part < parts; part++)
        for (const int32_t *v = list_of(job, part); *v >= 0; v++)
          if (commits)
            sp_commit_move(job, *v);
          else
            proposed += sp_decide(job, *v);
    }
  }
  *job->proposed_gain += proposed;
  return SP_OK;
}
