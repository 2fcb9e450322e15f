// The entries of a divided square matrix that one rank multiplies by, in a numbering of its own.
//
// By rows, it has the edges that lead to its own vertices. A product then needs the vector at their
// sources, which in a graph without locality are most vertices, however many ranks there are.
//
// On a grid of r x c ranks, it has the edges from the vertices of its grid column to those of its
// grid row. A product hears from r ranks and sends partial sums to c, so a rank's traffic falls as
// the root of their number. Yoo et al., "A scalable distributed parallel breadth-first search
// algorithm on BlueGene/L", SC 2005.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_LOCAL_MATRIX_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_LOCAL_MATRIX_H

#include "primitives/distributed/halo.h"

typedef struct {
  GrB_Matrix entries; // A row for each target, and a column for each source.
  sp_halo sources;
  bool on_grid;
  sp_halo targets;   // Only on a grid. Otherwise they are this rank's own vertices.
  bool has_locality; // It is by rows, and few of all ranks' edges lead from one rank to another.
  // INT32, full: the rows that read another rank's values. NULL unless a GPU has few and short
  // ones.
  GrB_Vector border;
  GrB_Vector share_lengths; // INT64, full: the entries in each row of the share.
} sp_local_matrix;

// `share` has this rank's rows of the transposed matrix. `local` starts as zeros, and must be freed
// even after a failure.
sp_status sp_local_matrix_new(sp_local_matrix *local, sp_collective *collective,
                              const sp_partition *partition, GrB_Matrix share, sprig_layout layout);
// Copies all but the entries. The copy starts as zeros too, and shares the arrays.
sp_status sp_local_matrix_dup_plan(sp_local_matrix *copy, const sp_local_matrix *local);
void sp_local_matrix_free(sp_local_matrix *local);

// border.c. Of a layout by rows, counts the entries that cross ranks, and sets the border.
sp_status sp_survey_crossings(int64_t *count, sp_local_matrix *local,
                              const sp_collective *collective, sp_range own);

#endif
