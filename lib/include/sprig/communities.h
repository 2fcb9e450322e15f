// Communities: groups of vertices with more edges inside than chance would give.
//
// These calls ignore loops. All but label propagation also ignore direction, and of two weighted
// edges that run opposite ways they take the heavier. They fail with GrB_INVALID_VALUE for ratings,
// and for a weight that counts and is negative or not finite. So does sprig_communities for a
// divided graph, on which the others are collective.
#ifndef SPRIG_COMMUNITIES_H
#define SPRIG_COMMUNITIES_H

#include "graph.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  bool weighted;     // Otherwise every edge weighs 1.
  double resolution; // Above 0. A higher one favours smaller communities. Default: 1.
  uint64_t reserved[8];
} sprig_modularity_options;

// Gives the modularity of any labelling, which is a vector with a label for every vertex, compared
// as INT64. That is the sum over the labels of
//
//   (weight of the edges inside) / m - resolution ((weight at its vertices) / 2 m)^2
//
// where m is the weight of all edges, or 0 if m is. Time follows the edges, and a sort of the
// vertices. Fails with GrB_DIMENSION_MISMATCH, or with GrB_INVALID_VALUE if a label is missing.
sprig_status sprig_modularity(double *modularity, sprig_graph graph, GrB_Vector labels,
                              const sprig_modularity_options *options);

typedef enum { SPRIG_LEIDEN = 0, SPRIG_LOUVAIN = 1 } sprig_community_method;

typedef struct {
  sprig_community_method method;
  bool weighted;     // As for sprig_modularity.
  double resolution; // Likewise.
  uint64_t seed;     // Picks the order in which vertices move.
  uint64_t reserved[8];
} sprig_communities_options;

// Makes the full INT32 vector of each vertex's community, named by its lowest vertex, so that the
// modularity is high. Every community is connected. Time and memory follow the edges.
//
// A seed gives the same result on every run and any number of threads. To that end each weight is
// rounded to about 2^-50 of their sum.
sprig_status sprig_communities(GrB_Vector *communities, sprig_graph graph,
                               const sprig_communities_options *options);

typedef struct {
  uint64_t iterations; // Default: 10.
  uint64_t reserved[8];
} sprig_propagation_options;

// Makes the full INT32 vector of labels that Graphalytics's CDLP gives. Each vertex starts as its
// own label. In an iteration all take the commonest among their neighbours, or the lowest of
// several, where a neighbour in both directions counts twice. An iteration costs the edges.
sprig_status sprig_propagate_labels(GrB_Vector *labels, sprig_graph graph,
                                    const sprig_propagation_options *options);

#ifdef __cplusplus
}
#endif

#endif
