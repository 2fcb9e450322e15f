// Kernels for the per-entry logic of kernels/common/, which reads its operator and types from its
// arguments. A compiled instance first overwrites those with constants, or "pins" them, and the
// compiler then drops every other case.
//
// A Job has pin(signature), and a call operator that does one position's work.
#ifndef SPRIG_KERNELS_CUDA_EWISE_PINNED_KERNELS_CUH
#define SPRIG_KERNELS_CUDA_EWISE_PINNED_KERNELS_CUH

#include "kernels/common/ewise/kronecker.h"
#include "kernels/common/structure/tuples.h"
#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/rank_bitmap.cuh"

namespace sprig {

// Calls job(p) for each p below `count`, and reports the sum of its results unless `by_block` is
// NULL.
template <class Algebra, class Job>
__global__ void each_position(Algebra algebra, Job job, int64_t count, int64_t *by_block) {
  if constexpr (Algebra::COMPILED) job.pin(algebra.pinned());
  visit_and_count(by_block, count, [&](int64_t p) { return job(p); });
}

// Calls job(p, row) for each entry of a CSR matrix.
template <class Algebra, class Job>
__global__ void each_csr_entry(Algebra algebra, Job job, sp_matrix A) {
  if constexpr (Algebra::COMPILED) job.pin(algebra.pinned());
  visit_entries(A, [&](int64_t p, int64_t row) { job(p, row); });
}

__device__ inline void pin_ewise(const sp_signature &signature, sp_ewise_op &ewise, sp_matrix &C,
                                 sp_matrix &A, sp_matrix &B) {
  ewise.op = signature.multiply;
  ewise.sole_type = SP_UNUSED;
  C.values.type = signature.result;
  A.values.type = signature.left;
  B.values.type = signature.right;
}

struct EwiseAt {
  sp_matrix C, A, B;
  sp_ewise_op ewise;
  bool needs_coordinates;

  __device__ void pin(const sp_signature &signature) { pin_ewise(signature, ewise, C, A, B); }
  __device__ bool operator()(int64_t c) const {
    sp_coordinate at = needs_coordinates ? sp_coordinate_of(&C, c) : sp_coordinate{};
    return sp_ewise_at(&C, c, at, &A, &B, &ewise);
  }
};

struct UpdateAt {
  sp_matrix C, T;
  sp_update update;

  __device__ void pin(const sp_signature &signature) {
    pin_ewise(signature, update.ewise, C, C, T);
  }
  __device__ int operator()(int64_t p) const {
    return sp_update_at(&C, &T, &update, p, sp_coordinate_of(&update.visited, p));
  }
};

struct KroneckerEntry {
  sp_matrix C;
  sp_kronecker kronecker;

  __device__ void pin(const sp_signature &signature) {
    pin_ewise(signature, kronecker.ewise, C, kronecker.A, kronecker.B);
  }
  __device__ void operator()(int64_t c, int64_t row) const {
    sp_kronecker_entry(&C, &kronecker, c, row);
  }
};

// For operators that read an entry's coordinate.
struct MapAt {
  sp_values to;
  sp_matrix A;
  sp_map map;

  __device__ void pin(const sp_signature &signature) {
    map.op = signature.multiply;
    A.values.type = signature.left;
    to.type = signature.result;
  }
  __device__ void operator()(int64_t p, int64_t row) const {
    sp_map_entry(SP_UNUSED, to, &map, A.values, p, {sp_index_at(map.rows, row), A.columns[p]});
  }
  __device__ int operator()(int64_t p) const {
    if (sp_holds_entry(&A, p))
      sp_map_entry(SP_UNUSED, to, &map, A.values, p, sp_coordinate_of(&A, p));
    return 0;
  }
};

struct FilterAt {
  sp_matrix A;
  sp_filter filter;

  __device__ void pin(const sp_signature &signature) {
    filter.test.op = signature.multiply;
    filter.test.bound_is_x = filter.by_mask = false;
    filter.verdicts = nullptr;
    A.values.type = signature.left;
  }
  __device__ bool keeps(int64_t p, sp_coordinate at) const {
    return sp_filter_keeps(&filter, A.values, p, at);
  }
};

struct FilterDense : FilterAt {
  bool *kept;

  __device__ bool operator()(int64_t p) const {
    return kept[p] = sp_holds_entry(&A, p) && keeps(p, sp_coordinate_of(&A, p));
  }
};

struct FilterSparse : FilterAt {
  RankBitmap kept;

  __device__ void operator()(int64_t p, int64_t row) const {
    kept.set(p, keeps(p, {row, A.columns[p]}));
  }
  // If the filter reads no coordinate.
  __device__ int operator()(int64_t p) const {
    kept.set(p, keeps(p, {}));
    return 0;
  }
};

// Makes an entry of each run of tuples with equal keys.
struct FoldRun {
  sp_matrix C;
  sp_tuples tuples;
  sp_sorted_keys sorted;
  RankBitmap starts;
  int column_bits;

  __device__ void pin(const sp_signature &signature) {
    tuples.repeat = signature.multiply;
    tuples.values.type = signature.left;
    C.values.type = signature.result;
  }
  __device__ int operator()(int64_t t) const {
    if (!starts.has(t)) return 0;
    int64_t c = starts.rank(t);
    C.columns[c] = sp_key_column(sorted.keys[t], column_bits);
    sp_fold_run(C.values, c, &tuples, sorted, t);
    return 0;
  }
};

} // namespace sprig

#endif
