// Marks the entries of a graph by what is at their two ends.
#include "kernels/cpu/parallel.h"

sp_status sp_cpu_mark_ascending(bool *ascending, const sp_matrix *A) {
  SP_PARALLEL_ROWS(A->nvals)
  for (int64_t i = 0; i < A->nrows; i++)
    for (int64_t p = A->offsets[i]; p < A->offsets[i + 1]; p++)
      ascending[p] = sp_ascends(A->offsets, i, A->columns[p]);
  return SP_OK;
}

sp_status sp_cpu_mark_by_ends(bool *passing, const sp_matrix *A, const sp_matrix *labels,
                              sp_ends_rule rule) {
  SP_PARALLEL_ROWS(A->nvals)
  for (int64_t i = 0; i < A->nrows; i++) {
    const sp_matrix own = *labels; // No store can change a copy.
    for (int64_t p = A->offsets[i], end = A->offsets[i + 1]; p < end; p++)
      passing[p] = sp_ends_pass(&own, rule, i, A->columns[p]);
  }
  return SP_OK;
}
