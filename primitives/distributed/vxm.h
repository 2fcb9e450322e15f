// The repeated product w = u A of an iteration, where each rank has only its own part of u and w.
// A whole matrix is the case of one rank, which sends nothing.
//
// A product has two halves, so that the numbers by which an iteration decides to go on travel with
// the vector for its next step.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_VXM_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_VXM_H

#include "primitives/distributed/divided_matrix.h"

// Starts with the first four set.
typedef struct {
  sp_local_part *A;
  GrB_Matrix edges; // sp_entries_of(A), or a matrix of that shape with some of its entries.
  GrB_Semiring semiring;
  bool is_full; // So is every u. The semiring is PLUS_TIMES or PLUS_FIRST, and there is no mask.

  GrB_Vector u;          // If A is whole.
  GrB_Vector at_sources; // Or else the entries of all ranks' u that this one needs.
  GrB_Vector ahead;      // Or the product itself, if it was made while they travelled.
  GrB_Vector at_targets; // On a grid: its terms for each target.
  GrB_Vector produced;   // And the targets that it has had terms for, if there is a mask.
} sp_vxm;

// Gives the product its u, which must stay as it is until then, and folds `totals` over the ranks.
sp_status sp_vxm_send(sp_vxm *product, GrB_Vector u, sp_totals *totals);
// w<!visited, replace> = u A, where the mask is structural, and may be NULL. It must have every
// entry of the products before. w may be u.
sp_status sp_vxm_multiply(GrB_Vector w, GrB_Vector visited, sp_vxm *product);
void sp_vxm_free(sp_vxm *product);

#endif
