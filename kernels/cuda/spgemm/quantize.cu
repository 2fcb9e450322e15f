// Quantizes the operands of an SpGEMM without loss. One pass finds each matrix's largest value and
// the lowest bit that any value has, which is its unit. A second divides the values by that.
#include "kernels/cuda/spgemm/quantize.cuh"

#include "kernels/cuda/tuning.cuh"
#include "kernels/cuda/warp_collectives.cuh"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

namespace sprig {
namespace {

// Values are read in fixed point, with this many binary places on each side.
constexpr int PLACES = 16;
constexpr unsigned UNFIT = ~0U;

struct Range {
  unsigned bits; // The OR of all values. Its lowest bit is their unit.
  unsigned most;

  unsigned unit(sp_type type) const { return sp_is_float(type) ? bits & -bits : 1U << PLACES; }
};

struct Ranges {
  Range a, b;
  unsigned longest_row;
};

__device__ unsigned fixed_point_at(sp_values values, int64_t p) {
  if (values.type.code == SP_FP32) {
    float x = ((const float *)values.data)[p] * (1 << PLACES);
    return x > 0 && x < 0x1p32F && x == truncf(x) ? (unsigned)x : UNFIT;
  }
  double x = sp_read(values, p, sp_built_in(SP_FP64)).f * (1 << PLACES);
  return x > 0 && x < 0x1p32 && x == trunc(x) ? (unsigned)x : UNFIT;
}

__host__ __device__ int64_t stored_values(const sp_matrix &A) {
  return A.values.iso ? 1 : A.nvals;
}

// Raises a maximum. Most warps find it high enough already, and skip the atomic.
__device__ void raise_from_warp(unsigned *word, unsigned own) {
  own = warp_reduce(own, [](unsigned x, unsigned y) { return max(x, y); });
  if (lane() == 0 && own > __ldcg(word)) atomicMax(word, own);
}

__device__ void widen(Range *range, const sp_matrix &A) {
  Range own = {};
#pragma unroll 4
  for (int64_t p = thread_in_grid(); p < stored_values(A); p += threads_in_grid()) {
    unsigned x = fixed_point_at(A.values, p);
    own = {own.bits | x, max(own.most, x)};
  }
  own.bits = warp_reduce(own.bits, [](unsigned x, unsigned y) { return x | y; });
  if (lane() == 0 && own.bits & ~__ldcg(&range->bits)) atomicOr(&range->bits, own.bits);
  raise_from_warp(&range->most, own.most);
}

__global__ void find_ranges(Ranges *ranges, sp_matrix A, sp_matrix B) {
  widen(&ranges->a, A);
  widen(&ranges->b, B);
  unsigned longest = 0;
  for (int64_t i = thread_in_grid(); i < A.nrows; i += threads_in_grid())
    longest = max(longest, (unsigned)(A.offsets[i + 1] - A.offsets[i]));
  raise_from_warp(&ranges->longest_row, longest);
}

bool is_worth_searching(const sp_matrix &A, const sp_matrix &B) {
  if (sp_forced_spgemm_strategy() != SP_SPGEMM_AUTO) return true;
  return A.nvals + B.nvals >= LEAST_QUANTIZED_ENTRIES &&
         (double)A.nvals / A.nrows * B.nvals / B.nrows >= LEAST_QUANTIZED_PRODUCTS_PER_ROW;
}

} // namespace

static sp_status divide_values(sp_scope *scope, sp_matrix *A, unsigned unit) {
  sp_values values = A->values;
  int shift = __builtin_ctz(unit);
  uint8_t *multiples;
  SP_TRY(SP_NEW(scope, multiples, stored_values(*A)));
  A->values = {multiples, sp_built_in(SP_UINT8), values.iso};
  return for_each(stored_values(*A),
                  [=] __device__(int64_t p) { multiples[p] = fixed_point_at(values, p) >> shift; });
}

sp_status quantize(sp_scope *scope, double *unit, sp_matrix *A, sp_matrix *B, sp_type type) {
  *unit = 0;
  if (!is_worth_searching(*A, *B)) return SP_OK;
  Ranges *on_device, found;
  SP_TRY(SP_NEW_ZEROED(scope, on_device, 1));
  SP_TRY(launch(find_ranges, striding_grid(sp_max(A->nvals, B->nvals) / 8 + 1), on_device, *A, *B));
  SP_TRY(sp_scope_read(scope, &found, on_device, sizeof found));

  unsigned a_unit = found.a.unit(type), b_unit = found.b.unit(type);
  uint64_t most_a = found.a.most / a_unit, most_b = found.b.most / b_unit;
  if (most_a > UINT8_MAX || most_b > UINT8_MAX || most_a * most_b * found.longest_row > UINT32_MAX)
    return SP_OK;
  SP_TRY(divide_values(scope, A, a_unit));
  SP_TRY(divide_values(scope, B, b_unit));
  *unit = ldexp((double)a_unit * b_unit, -2 * PLACES);
  sp_trace_kernel("quantized");
  return SP_OK;
}

} // namespace sprig
