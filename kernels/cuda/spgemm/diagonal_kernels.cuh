// The kernel that scales the rows or the columns of a matrix by a diagonal one.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_DIAGONAL_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_DIAGONAL_KERNELS_CUH

#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/grid.cuh"

namespace sprig {

struct Scaling {
  sp_matrix scaled, diagonal;
  bool on_the_left;
  sp_values results; // With the positions of `scaled`.
  bool *met;         // Whether each entry has a factor. NULL if the diagonal has no gaps.
};

template <class Algebra> __global__ void scale_entries(Algebra algebra, Scaling job) {
  const sp_values &left = (job.on_the_left ? job.diagonal : job.scaled).values;
  const sp_values &right = (job.on_the_left ? job.scaled : job.diagonal).values;
  visit_entries(job.scaled, [&](int64_t p, int64_t row) {
    int64_t k = job.on_the_left ? row : job.scaled.columns[p];
    int64_t d = job.met ? job.diagonal.offsets[k] : k;
    bool met = !job.met || (job.met[p] = job.diagonal.offsets[k + 1] > d);
    if (job.results.iso ? p > 0 : !met) return;
    algebra.sums().store(
        job.results.data, p,
        algebra.multiply(value_at(algebra.lefts(), left, job.on_the_left ? d : p),
                         value_at(algebra.rights(), right, job.on_the_left ? p : d)));
  });
}

} // namespace sprig

#endif
