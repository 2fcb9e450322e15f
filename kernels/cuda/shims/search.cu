// The offsets of a CSR structure from its sorted keys, by Thrust's vectorised binary search.
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/system_error.h>

#include "kernels/cuda/shims/shims.cuh"
#include "kernels/runtime/device.h"

namespace {

struct IsBeforeGroup {
  int shift;
  __host__ __device__ bool operator()(uint64_t key, uint64_t group) const {
    return key >> shift < group;
  }
};

} // namespace

template <class Key>
sp_status sprig::find_group_starts(int64_t *starts, int64_t groups, const Key *keys, int64_t count,
                                   int shift) {
  thrust::counting_iterator<uint64_t> first_group(0);
  try {
    thrust::lower_bound(thrust::cuda::par_nosync.on(sp_device_stream()), keys, keys + count,
                        first_group, first_group + groups + 1, starts, IsBeforeGroup{shift});
  } catch (const thrust::system_error &error) {
    return sp_device_check(error.code().value(), "in a search");
  }
  return SP_OK;
}

template sp_status sprig::find_group_starts(int64_t *, int64_t, const uint32_t *, int64_t, int);
template sp_status sprig::find_group_starts(int64_t *, int64_t, const uint64_t *, int64_t, int);
