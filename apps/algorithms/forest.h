// What the rounds of a spanning forest share with its serial finish.
#ifndef SPRIG_APPS_ALGORITHMS_FOREST_H
#define SPRIG_APPS_ALGORITHMS_FOREST_H

#include "apps/algorithms/edges.h"

// Makes the matrix of all the edges that a forest still lacks. R holds the edges between its trees,
// and is overwritten. `trees` names each vertex's tree by its lowest vertex.
sprig_status sp_finish_forest(GrB_Matrix *chosen, GrB_Matrix R, GrB_Vector trees, GrB_Index n);

#endif
