// A divided matrix as one handle: a GrB_Matrix that stores no entries itself, but knows its
// communicator, its partition and this rank's share. The fused operations, GrB_vxm, GrB_mxv and the
// calls of by_rows.c dispatch on it. Any other call that would read its entries fails
// sp_check_not_divided.
//
// A rank owns a range of the vertices, and holds the columns of the matrix that lead to them, as
// rows. That is its share. Iterations multiply by its local matrix instead, which needs no vector
// of the whole length. A result of by_rows.c has neither until a call needs them.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_DIVIDED_MATRIX_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_DIVIDED_MATRIX_H

#include "lib/objects/container.h"
#include "primitives/distributed/lists.h"
#include "primitives/distributed/local_matrix.h"

typedef struct sp_divided_matrix {
  sp_divided base;
  GrB_Matrix handle; // NULL if that is the caller's, and owns this.
  sprig_comm comm;
  sp_partition partition;
  sprig_layout layout;
  GrB_Matrix rows;        // NULL, or the whole shape with only the entries of this rank's rows.
  GrB_Matrix share;       // This rank's rows of the transpose.
  GrB_Vector row_lengths; // Of its own rows of the matrix. NULL if the matrix is symmetric.
  sp_local_matrix local;
} sp_divided_matrix;

// Makes a handle of a square matrix, of which each rank gives consecutive rows, or NULL for none.
// One that is set must be freed, even after a failure.
sp_status sp_divided_matrix_new(sp_divided_matrix **divided, sp_collective *collective,
                                GrB_Matrix rows, bool symmetric,
                                const sprig_divide_options *options);
void sp_divided_matrix_free(sp_divided_matrix **divided);

// NULL for a whole matrix.
static inline const sp_divided_matrix *sp_divided_of(GrB_Matrix A) {
  return (const sp_divided_matrix *)A->container.divided;
}

// lib/objects/divided.h describes these, which are in by_rows.c and reduce.c.
sp_status sp_map_rows(GrB_Matrix C, const sp_row_call *call);
sp_status sp_fold_rows(sp_vector_output output, const sp_row_call *call);
sp_status sp_reduce_divided(sp_value *value, bool *present, GrB_Monoid monoid, GrB_Matrix A);

// The rest is in local_part.c.
sp_status sp_check_square_shape(int64_t nrows, int64_t ncols);
// Gives a divided matrix its share, row lengths and local matrix, unless it has them. It is
// collective.
sp_status sp_settle_divided(GrB_Matrix matrix);

// A square matrix, whole or divided, as this rank works on it during one call. A whole matrix is
// the case of one rank that owns every vertex and sends nothing.
typedef struct {
  sp_collective collective;
  const sp_partition *partition; // This and the next are NULL for a whole matrix.
  const sp_local_matrix *local;
  GrB_Matrix share;       // The matrix, or else the share of its transpose.
  bool has_own_rows;      // The rows of `share` are the matrix's own.
  GrB_Vector row_lengths; // If they are not.
  GrB_Index n, own_n;     // The vertices, and those of this rank.
  sp_range own;
} sp_local_part;

// Fails for a matrix that is not square, and is collective for a divided one. If it succeeds, end
// with sp_finish_collective.
sp_status sp_local_part_of(sp_local_part *part, GrB_Matrix A);

// What products read: the whole matrix, or else the local one, which is transposed.
static inline GrB_Matrix sp_entries_of(const sp_local_part *part) {
  return part->local ? part->local->entries : part->share;
}

// Replace a whole vector by this rank's part of it, and such a part by the whole.
sp_status sp_keep_own_part(GrB_Vector *v, const sp_local_part *part);
sp_status sp_gather_parts(GrB_Vector *v, sp_local_part *part);

// These set and read a vertex's element in this rank's part of a vector. For another rank's vertex
// the first does nothing, and the second gives GrB_NO_VALUE.
sp_status sp_set_own(GrB_Vector v, const sp_local_part *part, GrB_Index vertex, double value);
sp_status sp_read_own(double *value, GrB_Vector v, const sp_local_part *part, GrB_Index vertex);

// Makes the full INT64 vector of the number of entries in each of this rank's rows, or columns.
sp_status sp_own_degrees(GrB_Vector *degrees, const sp_local_part *part, bool of_columns);

#endif
