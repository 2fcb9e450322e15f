// The arguments of sprig_vxm_fixpoint, for its ways of reaching the fixed point.
#ifndef SPRIG_PRIMITIVES_FUSED_FIXPOINT_H
#define SPRIG_PRIMITIVES_FUSED_FIXPOINT_H

#include "kernels/common/traversal/bands.h"
#include "primitives/distributed/divided_matrix.h"

#define SP_NO_TARGET UINT64_MAX

typedef struct {
  sp_local_part A;
  GrB_Semiring semiring;
  GrB_Index source;
  double start;
  uint64_t max_steps; // UINT64_MAX for no limit.
  bool wants_steps;
  double bound;      // Infinite for none. It falls to the target's value, once that has one.
  GrB_Index target;  // SP_NO_TARGET for none.
  uint64_t patience; // The cost at which the loop gives up, or zero if it never does.
  bool uses_buckets; // The loop relaxes the nearest vertices first.

  // This rank's parts of the results, which the caller frees even after a failure.
  GrB_Vector x, steps;
} sp_fixpoint;

// Makes a product for each step, over any semiring that sprig_vxm_fixpoint takes. Leaves no results
// if it gives up. They may have entries beyond the bound.
sp_status sp_loop_to_fixpoint(sp_fixpoint *problem);

// The window of distances that buckets take. It moves on after each step, by the numbers of
// vertices that all ranks relaxed and left waiting, and the least distance of those.
sp_status sp_open_window(sp_band *window, sp_local_part *A);
void sp_move_window(sp_band *window, double nearest, double relaxed, double waiting);

// Breadth-first search or shortest paths, with no bound or target, on a matrix that is divided by
// rows. Leaves no results if a rank has no room to transpose its entries.
sp_status sp_search_in_rounds(sp_fixpoint *problem);

// Breadth-first search or shortest paths, with no limit, on a divided matrix that has locality.
// Leaves no results if paths change ranks so often that it gives up.
sp_status sp_search_locally(sp_fixpoint *problem);

#endif
