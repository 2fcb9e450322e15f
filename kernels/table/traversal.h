// Kernels that take a square matrix's entries as the edges of a graph.
#ifndef SPRIG_KERNELS_TABLE_TRAVERSAL_H
#define SPRIG_KERNELS_TABLE_TRAVERSAL_H

#include "kernels/common/matrix.h"
#include "kernels/common/traversal/bfs.h"
#include "kernels/common/traversal/moving.h"
#include "kernels/common/traversal/peeling.h"
#include "kernels/common/traversal/power_step.h"
#include "kernels/common/traversal/search_round.h"

// Which entries pass, by how the row's label compares with the column's.
typedef struct {
  bool less, equal, greater;
} sp_ends_rule;

SP_BEGIN_C

// Gives each vertex the lowest one of its weak component. A has offsets, but may have no entries.
// If it is `symmetric`, most rows of its largest component are not read.
typedef sp_status sp_label_components_kernel(sp_scope *scope, int32_t **labels, const sp_matrix *A,
                                             bool symmetric);
// Unites the components of two such labellings, into the second's array. It overwrites the first
// too.
typedef sp_status sp_join_labels_kernel(int32_t *first, int32_t *second, int64_t vertices);
// Sets sp_ascends for each entry, in an array that is allocated already.
typedef sp_status sp_mark_ascending_kernel(bool *ascending, const sp_matrix *A);
// Likewise sp_ends_pass, given a dense INT64 vector of labels.
typedef sp_status sp_mark_by_ends_kernel(bool *passing, const sp_matrix *A, const sp_matrix *labels,
                                         sp_ends_rule rule);

// The first calls sp_start_vertex for each vertex, and makes the job's room. The groups are zeros.
typedef sp_status sp_start_moving_kernel(sp_scope *scope, sp_moving *job);
typedef sp_status sp_move_batch_kernel(const sp_moving *job);
// Raises the job's level until it may stop. It has items, whose rounds are zeros.
typedef sp_status sp_peel_kernel(sp_scope *scope, sp_peeling *job);

// BFS. Fills `levels` and `parents` for the vertices that it marks and counts in the bitmap
// `reached`. If `transpose` is NULL it only pushes.
typedef sp_status sp_bfs_kernel(sp_scope *scope, sp_matrix *reached, int32_t *levels,
                                int32_t *parents, const sp_matrix *A, const sp_matrix *transpose,
                                sp_search search);
// Fills an FP64 bitmap with distances over weights that are neither negative nor NaN.
typedef sp_status sp_near_far_kernel(sp_scope *scope, sp_matrix *distances, const sp_matrix *A,
                                     int64_t source);
// The same for paths that start at the `seeds`, a CSR vector of FP64 distances. It follows only
// those that are shorter than the `known` distances, as the seeds' are, and gives only them.
typedef sp_status sp_resume_paths_kernel(sp_scope *scope, sp_matrix *distances, const sp_matrix *A,
                                         const sp_matrix *seeds, const double *known);
// One round on a rank. `counts` gets the number of messages for each rank, on the host.
typedef sp_status sp_search_round_kernel(sp_scope *scope, sp_round_totals *totals, int32_t *counts,
                                         sp_rank_search *job);
// Fills two arrays of the step's type, by sp_step_vertex.
typedef sp_status sp_power_step_kernel(sp_scope *scope, sp_power_step_totals *totals,
                                       sp_values scores, sp_values shares,
                                       const sp_power_step_inputs *step);

SP_END_C

// Whether an edge leads to a longer row, or to a later one of the same length.
SP_INLINE bool sp_ascends(const int64_t *offsets, int64_t from, int64_t to) {
  int64_t rise = (offsets[to + 1] - offsets[to]) - (offsets[from + 1] - offsets[from]);
  return rise > 0 || (rise == 0 && to > from);
}

SP_INLINE bool sp_ends_pass(const sp_matrix *labels, sp_ends_rule rule, int64_t from, int64_t to) {
  if (labels->present && !(labels->present[from] && labels->present[to])) return false;
  if (labels->values.iso || (rule.less && rule.equal && rule.greater)) return rule.equal;
  const int64_t *values = (const int64_t *)labels->values.data;
  int64_t x = values[from], y = values[to];
  return (rule.less & (x < y)) | (rule.equal & (x == y)) | (rule.greater & (x > y));
}

// clang-format off
#define SP_FOR_TRAVERSAL_KERNELS(X)                                                                \
  X(label_components) X(join_labels) X(mark_ascending) X(bfs) X(near_far) X(resume_paths)      \
  X(power_step) X(mark_by_ends) X(start_moving) X(move_batch) X(peel) X(search_round)
// clang-format on

#endif
