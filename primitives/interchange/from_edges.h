// Makes a matrix of the caller's arrays of small ids, without moving them through the host.
#ifndef SPRIG_PRIMITIVES_INTERCHANGE_FROM_EDGES_H
#define SPRIG_PRIMITIVES_INTERCHANGE_FROM_EDGES_H

#include "lib/support.h"

typedef struct {
  const uint64_t *ends[2]; // Sources and targets.
  const char *names[2];    // Of those arrays, for errors.
  const double *weights;   // NULL stands for ones.
  uint64_t count;
  bool on_device;
  bool two_sides; // Sources and targets are numbered apart.
  bool mirrored;  // Each edge runs both ways. With two sides, the targets then follow the sources.
  // These merge repeats, and their type is the matrix's. The first is used if FP32 holds every
  // weight exactly.
  GrB_BinaryOp narrow_merge, wide_merge;
} sp_edge_list;

typedef struct {
  GrB_Matrix matrix;
  uint64_t *ids[2]; // Those in use, ascending. With one side, all are in the first.
  int64_t id_counts[2];
  int64_t loops; // Counted only if the edges are mirrored.
} sp_numbered_matrix;

// Gives a matrix with a row or column for each id in use. It succeeds and makes none if there are
// no edges, or the ids are too large to be indices. `made` starts as zeros, and the caller frees
// its ids even after a failure.
sp_status sp_matrix_from_edges(sp_numbered_matrix *made, const sp_edge_list *edges);

#endif
