// The stable sort of pairs, by CUB's radix sort. Thrust's cannot be limited to the bits that
// matter: on an H200 it takes 11.8 ms for 2^27 pairs, where this takes 9.3 for 44 bits and 4.7
// for 22.
#include <cub/device/device_radix_sort.cuh>

#include "kernels/cuda/shims/shims.cuh"
#include "kernels/runtime/device.h"

template <class Key>
sp_status sprig::sort_pairs(sp_scope *scope, Key **keys, int64_t **values, int64_t count,
                            int first_bit, int end_bit) {
  if (first_bit == end_bit) return SP_OK;
  cub::DoubleBuffer<Key> key_pair(*keys, nullptr);
  cub::DoubleBuffer<int64_t> value_pair(*values, nullptr);
  SP_TRY(SP_NEW(scope, key_pair.d_buffers[1], count));
  SP_TRY(SP_NEW(scope, value_pair.d_buffers[1], count));
  char *workspace = nullptr;
  size_t bytes = 0;
  auto call = [&] {
    return sp_device_check(cub::DeviceRadixSort::SortPairs(workspace, bytes, key_pair, value_pair,
                                                           count, first_bit, end_bit,
                                                           sp_device_stream()),
                           "in a sort");
  };
  SP_TRY(call()); // With no workspace, this only says how much it needs.
  SP_TRY(SP_NEW(scope, workspace, (int64_t)bytes));
  SP_TRY(call());
  sp_scope_drop(scope, workspace);
  sp_scope_drop(scope, key_pair.Alternate());
  sp_scope_drop(scope, value_pair.Alternate());
  *keys = key_pair.Current();
  *values = value_pair.Current();
  return SP_OK;
}

template sp_status sprig::sort_pairs(sp_scope *, uint32_t **, int64_t **, int64_t, int, int);
template sp_status sprig::sort_pairs(sp_scope *, uint64_t **, int64_t **, int64_t, int, int);
