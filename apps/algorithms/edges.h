// Steps that the algorithms on undirected edges and on labelled vertices share.
#ifndef SPRIG_APPS_ALGORITHMS_EDGES_H
#define SPRIG_APPS_ALGORITHMS_EDGES_H

#include "apps/algorithms/locals.h"

// S = pattern(A + A') without loops, as BOOL. n is the number of vertices.
sprig_status sp_undirected_pattern(GrB_Matrix *S, GrB_Index *n, sprig_graph graph);

// Fails if a weight is NaN, or of a magnitude above `largest`, or below `least`.
sprig_status sp_check_weight_range(GrB_Matrix A, double least, double largest);

// S = merge(A, A') without loops, as FP64, after that check.
sprig_status sp_undirected_weights(GrB_Matrix *S, GrB_Index *n, sprig_graph graph, unsigned uses,
                                   GrB_BinaryOp merge, double least, double largest);

// For weights that are shares of a whole, and so finite and not negative. Unless `weighted`, all
// are 1.
sprig_status sp_undirected_shares(GrB_Matrix *S, GrB_Index *n, sprig_graph graph, bool weighted);

// S = S / max(S), so that no sum of its entries overflows.
sprig_status sp_scale_to_one(GrB_Matrix S);

// S = pattern(A) + pattern(A') without loops, as INT32: in how many directions each edge runs.
sprig_status sp_count_directions(GrB_Matrix *S, GrB_Index *n, sprig_graph graph);

// Turns zero into the default, and refuses what is no resolution of modularity.
sprig_status sp_check_resolution(double *resolution);

// labels(i) = i
sprig_status sp_label_apart(GrB_Vector labels, GrB_Index n);

// sums = A 1, with zero for an empty row.
sprig_status sp_row_sums(double *sums, GrB_Matrix A);

// For an algorithm that needs all the edges in one place.
sprig_status sp_refuse_divided(sprig_graph graph);

#endif
