// All the device code of SpGEMM's numeric pass, and what it writes for GrB_mxm.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_SPGEMM_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_SPGEMM_KERNELS_CUH

#include "kernels/cuda/spgemm/excluded.cuh"
#include "kernels/cuda/spgemm/hash_rows.cuh"
#include "kernels/cuda/spgemm/thread_per_row.cuh"
#include "kernels/cuda/spgemm/warp_per_row.cuh"
#include "kernels/cuda/spgemm/write_epilogue.cuh"

namespace sprig {

// Every cell that has a term, and is not excluded, is an entry.
template <class Sum> struct AllEntries {
  Excluded excluded;
  int32_t *columns;
  sp_values values;
  const sp_value *unit; // What an integer cell counts. NULL if the result is iso.

  __device__ int first_column(int) const { return 0; }
  __device__ bool keeps_all() const { return !excluded.offsets; }
  __device__ bool keeps(int row, int column, typename Sum::Cell cell) const {
    return Sum::present(cell) && !excluded.has(row, column);
  }

  __device__ void write(int64_t position, int, int column, typename Sum::Cell cell) const {
    columns[position] = column;
    if constexpr (IS_SPECIALISED<Sum>)
      Sum::store(values, position, cell);
    else if constexpr (!SUMS_INTEGERS<Sum>)
      ((typename Sum::Cell *)values.data)[position] = cell;
    else if (unit)
      sp_write(values, position, sp_times_count(*unit, cell, values.type), values.type);
  }
};

template <class Algebra> using WriteSums = WriteEpilogue<AllEntries<SemiringSum<Algebra>>>;

} // namespace sprig

#endif
