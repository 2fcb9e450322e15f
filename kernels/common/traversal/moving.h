// Local moving: each vertex moves to the neighbouring group that it gains most by joining.
//
// If all moved at once, neighbours would swap places for ever, and too many would crowd into one
// group. So a sweep deals the vertices at random into a few batches. Those of a batch all *propose*
// a move, then each *decides* as if a random part of the other proposals came first, and then they
// *commit*. Every sum is of integers, so the order of the threads changes nothing.
#ifndef SPRIG_KERNELS_COMMON_TRAVERSAL_MOVING_H
#define SPRIG_KERNELS_COMMON_TRAVERSAL_MOVING_H

#include "kernels/common/matrix.h"
#include "kernels/common/traversal/shared_words.h"
#include "kernels/runtime/mix.h"

enum { SP_MOVING_BATCHES = 4, SP_NO_GROUP = -1 };
// The proposals' gains are summed in units of which so many make the least that is worth a sweep.
#define SP_ENOUGH_GAIN ((int64_t)1 << 30)
// A gain below this share of its terms may be rounding.
#define SP_GAIN_ROUNDING 1e-12

typedef struct {
  int64_t total;          // Of its members' sizes.
  int64_t growth, losses; // What this batch's proposals would add in all, and take away.
} sp_group;

// The lists and tables of a back end's own.
typedef struct {
  int32_t *vertices;
  void *tables;
  int64_t counts[3];
  int table_bits, workers;
} sp_moving_room;

typedef struct {
  sp_matrix A; // Of FP64 values.
  int32_t *labels;
  const int64_t *sizes;
  const int32_t *within; // If not NULL, a vertex moves only while alone, and within this label.
  double cost, gain_units;

  sp_group *groups;
  bool *due, *due_next; // Whether a vertex is to be looked at, in this sweep and in the next.
  int32_t *targets;     // Of the proposals, or SP_NO_GROUP.
  double *gains;
  int64_t *proposed_gain; // In this sweep.
  uint64_t key;           // Of this sweep.
  int batch;
  bool is_serial; // One thread does it all, and so needs no atomics.
  sp_moving_room room;
} sp_moving;

// The best other group that a vertex has seen, and the weight into its own. The lower label wins a
// tie.
typedef struct {
  double score;
  int64_t own_weight;
  int32_t group;
} sp_choice;

SP_INLINE void sp_add_size(const sp_moving *job, int64_t *sum, int64_t size) {
  if (job->is_serial)
    *sum += size;
  else
    SP_ADD_INT64(sum, size);
}

SP_INLINE uint64_t sp_draw_for(const sp_moving *job, int64_t v) {
  return sp_mix(job->key + (uint64_t)v * 0x9e3779b97f4a7c15);
}

SP_INLINE bool sp_is_in_batch(const sp_moving *job, int64_t v) {
  return (int)(sp_draw_for(job, v) % SP_MOVING_BATCHES) == job->batch;
}

SP_INLINE bool sp_may_move(const sp_moving *job, int64_t v) {
  return job->sizes[v] > 0 && (!job->within || job->groups[job->labels[v]].total == job->sizes[v]);
}

// The group at the far end of an entry in v's row, if that entry counts.
SP_INLINE int32_t sp_group_across(const sp_moving *job, int64_t v, int64_t position) {
  int32_t u = job->A.columns[position];
  return u == v || (job->within && job->within[u] != job->within[v]) ? SP_NO_GROUP : job->labels[u];
}

SP_INLINE int64_t sp_whole_weight(const sp_moving *job, int64_t position) {
  return (int64_t)((const double *)job->A.values.data)[job->A.values.iso ? 0 : position];
}

SP_INLINE double sp_crowding(const sp_moving *job, int64_t v, int64_t total) {
  return job->cost * (double)job->sizes[v] * (double)total;
}

// What the whole weight of v's edges into one group is worth, unless that is its own.
SP_INLINE double sp_score_of(const sp_moving *job, int64_t v, int32_t group, int64_t weight) {
  return (double)weight - sp_crowding(job, v, job->groups[group].total);
}

// Gives what a choice gains, or 0 for a loss. If being alone is better, it changes the choice to
// the label of the vertex's own index, provided that is free.
SP_INLINE double sp_settle_choice(const sp_moving *job, int32_t v, sp_choice *choice) {
  if (choice->score < 0 && !job->within && job->groups[v].total == 0) {
    choice->score = 0;
    choice->group = v;
  }
  int64_t others = job->groups[job->labels[v]].total - job->sizes[v];
  double own = (double)choice->own_weight, crowding = sp_crowding(job, v, others);
  double gain = choice->score - (own - crowding);
  return gain > SP_GAIN_ROUNDING * (fabs(own) + crowding) ? gain : 0;
}

SP_INLINE void sp_propose(const sp_moving *job, int64_t v, int32_t target, double gain) {
  sp_group *own = &job->groups[job->labels[v]];
  job->targets[v] = target;
  job->gains[v] = gain;
  sp_add_size(job, &job->groups[target].growth, job->sizes[v]);
  sp_add_size(job, &own->growth, -job->sizes[v]);
  sp_add_size(job, &own->losses, job->sizes[v]);
}

// A proposer's neighbour may want to follow it, unless it is in the target already.
SP_INLINE void sp_wake_across(const sp_moving *job, int64_t position, int32_t target) {
  int32_t u = job->A.columns[position];
  if (job->labels[u] != target) SP_STORE(bool, &job->due_next[u], true);
}

// Sets the gain to 0 if the move is refused, and returns what it proposed. Nothing joins a group
// that may be emptied, so two vertices never swap, and a group that grows from one is connected.
SP_INLINE int64_t sp_decide(const sp_moving *job, int64_t v) {
  const sp_group *target = &job->groups[job->targets[v]], *own = &job->groups[job->labels[v]];
  int64_t shift = sp_max(target->growth - own->growth - 2 * job->sizes[v], 0);
  double gain = job->gains[v], earlier = (double)(sp_draw_for(job, v) >> 32) * 0x1p-32;
  bool may_be_emptied = target->losses > 0 && target->losses >= target->total;
  if (may_be_emptied || gain <= earlier * sp_crowding(job, v, shift)) {
    job->gains[v] = 0;
    SP_STORE(bool, &job->due_next[v], true);
  }
  return (int64_t)fmin(ceil(gain * job->gain_units), (double)SP_ENOUGH_GAIN);
}

SP_INLINE void sp_commit_move(const sp_moving *job, int64_t v) {
  sp_group *target = &job->groups[job->targets[v]], *own = &job->groups[job->labels[v]];
  SP_STORE(int64_t, &target->growth, 0);
  SP_STORE(int64_t, &own->growth, 0);
  SP_STORE(int64_t, &own->losses, 0);
  if (job->gains[v] > 0) {
    job->labels[v] = job->targets[v];
    sp_add_size(job, &target->total, job->sizes[v]);
    sp_add_size(job, &own->total, -job->sizes[v]);
  }
  job->targets[v] = SP_NO_GROUP;
}

SP_INLINE void sp_start_vertex(const sp_moving *job, int64_t v) {
  job->targets[v] = SP_NO_GROUP;
  job->due[v] = job->A.offsets[v] < job->A.offsets[v + 1];
  job->due_next[v] = false;
  if (job->sizes[v] != 0) sp_add_size(job, &job->groups[job->labels[v]].total, job->sizes[v]);
}

#endif
