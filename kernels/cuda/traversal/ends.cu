// Marks the entries of a graph by what is at their two ends.
#include "kernels/cuda/launch.cuh"

sp_status sp_cuda_mark_ascending(bool *ascending, const sp_matrix *input) {
  sp_matrix A = *input;
  return sprig::for_each_entry(A, [=] __device__(int64_t p, int64_t row) {
    ascending[p] = sp_ascends(A.offsets, row, A.columns[p]);
  });
}

sp_status sp_cuda_mark_by_ends(bool *passing, const sp_matrix *A, const sp_matrix *vector,
                               sp_ends_rule rule) {
  const int32_t *columns = A->columns;
  sp_matrix labels = *vector;
  return sprig::for_each_entry(*A, [=] __device__(int64_t p, int64_t row) {
    passing[p] = sp_ends_pass(&labels, rule, row, columns[p]);
  });
}
