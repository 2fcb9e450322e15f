// The per-vertex logic of one step of a power iteration such as PageRank, once an SpMV has summed
// each vertex's inflow.
#ifndef SPRIG_KERNELS_COMMON_TRAVERSAL_POWER_STEP_H
#define SPRIG_KERNELS_COMMON_TRAVERSAL_POWER_STEP_H

#include "kernels/common/matrix.h"

// scores = damping inflow + jump teleport. Each vector is bitmap or full, of one float type, with
// absent entries counting as zero.
typedef struct {
  sp_matrix previous, inflow, out_weights;
  sp_matrix teleport; // All ones if it has no entries.
  double damping, jump;
  bool is_unawaited; // The totals are in memory that a GPU can write, and may come after the call.
} sp_power_step_inputs;

typedef struct {
  double change;   // The L1 distance from the previous scores.
  double dangling; // The total score of the vertices with no out-edges.
  double squares;  // The sum of the squared scores.
} sp_power_step_totals;

// One vector's entry. It is loaded first and tested later, so that a GPU has many loads in flight.
typedef struct {
  union {
    float single;
    double wide;
  } value;
  bool present;
} sp_power_entry;

typedef struct {
  sp_power_entry previous, inflow, out_weight, teleport;
} sp_power_entries;

SP_SPECIALISED sp_power_entry sp_read_power_entry(const sp_matrix *v, int64_t index, bool single) {
  sp_power_entry entry = {{0}, true};
  int64_t p = v->values.iso ? 0 : index;
  if (v->present) entry.present = v->present[index];
  if (single)
    entry.value.single = v->nvals ? ((const float *)v->values.data)[p] : 0;
  else
    entry.value.wide = v->nvals ? ((const double *)v->values.data)[p] : 0;
  return entry;
}

SP_SPECIALISED sp_power_entries sp_read_vertex(const sp_power_step_inputs *step, int64_t v,
                                               bool single) {
  sp_power_entries entries = {sp_read_power_entry(&step->previous, v, single),
                              sp_read_power_entry(&step->inflow, v, single),
                              sp_read_power_entry(&step->out_weights, v, single),
                              sp_read_power_entry(&step->teleport, v, single)};
  return entries;
}

SP_SPECIALISED double sp_or_zero(sp_power_entry entry, bool single) {
  if (single) return entry.present ? entry.value.single : 0;
  return entry.present ? entry.value.wide : 0;
}

// Sets a vertex's score, and the share of it that each unit of its edges' weight carries.
SP_SPECIALISED sp_power_step_totals sp_step_vertex(void *scores, void *shares,
                                                   const sp_power_step_inputs *step, int64_t v,
                                                   sp_power_entries its, bool single) {
  double previous = sp_or_zero(its.previous, single),
         out_weight = sp_or_zero(its.out_weight, single);
  double jump = step->teleport.nvals ? step->jump * sp_or_zero(its.teleport, single) : step->jump;
  double score = step->damping * sp_or_zero(its.inflow, single) + jump;
  if (single) {
    ((float *)scores)[v] = (float)score;
    ((float *)shares)[v] = out_weight > 0 ? (float)score / (float)out_weight : 0;
    score = (float)score;
  } else {
    ((double *)scores)[v] = score;
    ((double *)shares)[v] = out_weight > 0 ? score / out_weight : 0;
  }
  sp_power_step_totals totals = {fabs(score - previous), out_weight > 0 ? 0 : score, score * score};
  return totals;
}

SP_INLINE sp_power_step_totals sp_add_totals(sp_power_step_totals x, sp_power_step_totals y) {
  sp_power_step_totals sum = {x.change + y.change, x.dangling + y.dangling, x.squares + y.squares};
  return sum;
}

#endif
