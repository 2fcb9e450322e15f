// The dense parts of a graph, and the edges that matter most.
//
// These calls ignore loops and, but for sprig_clustering, direction. Where weights count and two
// edges run opposite ways, the heavier stands, or in a minimum forest the lighter. A result for
// edges is a matrix that has each once, above the diagonal.
//
// All fail with GrB_INVALID_VALUE for ratings, or for a graph that is divided.
#ifndef SPRIG_STRUCTURE_H
#define SPRIG_STRUCTURE_H

#include "graph.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint64_t reserved[8];
} sprig_cores_options;

// Makes the full INT32 vector of core numbers: for each vertex, the largest k such that it is in a
// subgraph where all have k neighbours or more. Time follows the edges, and the vertices times the
// number of different results.
sprig_status sprig_cores(GrB_Vector *cores, sprig_graph graph, const sprig_cores_options *options);

typedef struct {
  uint64_t k; // Gives only the edges of the k-truss. Default: all.
  uint64_t reserved[8];
} sprig_truss_options;

// Makes the INT32 matrix of truss numbers: for each edge, the largest k such that it is in a
// subgraph where all are in k - 2 triangles or more. Time is at most the edges to the power 1.5.
// Memory follows the edges. 2^31 of them in triangles is GrB_INVALID_VALUE.
sprig_status sprig_truss(GrB_Matrix *truss, sprig_graph graph, const sprig_truss_options *options);

typedef struct {
  uint64_t reserved[8];
} sprig_clustering_options;

// Makes the full FP64 vector of local clustering coefficients, as Graphalytics defines them. If a
// vertex has d neighbours in either direction, that is the share of the d (d - 1) possible directed
// edges among them that exist, or 0 if d is below 2. It costs what sprig_triangles does.
sprig_status sprig_clustering(GrB_Vector *clustering, sprig_graph graph,
                              const sprig_clustering_options *options);

// For two vertices that have a and b neighbours, and share c. Each is 0 if they share none.
typedef enum {
  SPRIG_SIMILARITY_JACCARD = 0, // c / (a + b - c)
  SPRIG_SIMILARITY_COUNT = 1,   // c
  SPRIG_SIMILARITY_OVERLAP = 2, // c / min(a, b)
  SPRIG_SIMILARITY_COSINE = 3,  // c / sqrt(a b)
  // The sum of 1 / ln(degree) over the shared neighbours, but for any of degree 1.
  SPRIG_SIMILARITY_ADAMIC_ADAR = 4,
} sprig_similarity_measure;

typedef struct {
  sprig_similarity_measure measure;
  // A matrix of the graph's shape, whose entries are the pairs to compare, whatever their values.
  // The result has its pattern. Default: the edges.
  GrB_Matrix pairs;
  uint64_t reserved[8];
} sprig_similarity_options;

// Makes the FP64 matrix of how alike the neighbours of two vertices are. Time follows the edges,
// and for each pair the lower of its two degrees.
sprig_status sprig_similarity(GrB_Matrix *similarity, sprig_graph graph,
                              const sprig_similarity_options *options);

typedef struct {
  double alpha; // Above 0 and at most 1. Default: 0.05.
  uint64_t reserved[8];
} sprig_backbone_options;

// Keeps the edges that pass the disparity filter. At an end with d edges of total weight s, an edge
// of weight w has p = (1 - w / s)^(d - 1). It passes if the lower of its two p is below alpha.
// Makes the FP64 matrices of their weights and, unless that is NULL, of their p.
//
// Time follows the edges. Fails with GrB_INVALID_VALUE if a weight is negative or not finite.
sprig_status sprig_backbone(GrB_Matrix *weights, GrB_Matrix *p, sprig_graph graph,
                            const sprig_backbone_options *options);

typedef struct {
  bool maximum; // Seeks the greatest total weight.
  uint64_t reserved[8];
} sprig_forest_options;

// Makes the FP64 matrix of a spanning forest of the least total weight. Of equal edges, the first
// by lower end and then by higher end is preferred, so the result is the same on every run.
//
// Time is at most the edges and vertices times log2 of the vertices. Fails with GrB_INVALID_VALUE
// if a weight is NaN.
sprig_status sprig_forest(GrB_Matrix *forest, sprig_graph graph,
                          const sprig_forest_options *options);

#ifdef __cplusplus
}
#endif

#endif
