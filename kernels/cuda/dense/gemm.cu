// GEMM by cuBLAS, or by a plain kernel if it is small or cuBLAS is missing. Also SpMM and SDDMM by
// way of a dense copy, which dense_route.cuh declares.
#include "kernels/cuda/dense/dense_route.cuh"
#include "kernels/cuda/dense/packs.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/runtime/cublas.h"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

// To cuBLAS, which reads by columns, a row-major matrix is its own transpose.
sp_cublas_matrix transpose_for_cublas(const sp_dense &A) {
  bool by_row = A.column_step == 1 && A.row_step >= A.ncols;
  int64_t leading = by_row ? A.row_step : sp_max(A.column_step, A.nrows);
  return {A.values.data, (int)A.values.type.size, (int)leading, !by_row};
}

// C = alpha A B for a row-major C, which cuBLAS computes as C' = B' A'.
sp_status multiply(sp_scope *scope, const sp_dense &C, const sp_dense &A, const sp_dense &B,
                   double alpha = 1) {
  return sp_cublas_multiply(scope, transpose_for_cublas(C), transpose_for_cublas(B),
                            transpose_for_cublas(A), (int)C.ncols, (int)C.nrows, (int)A.ncols,
                            alpha);
}

sp_status new_product(sp_scope *scope, sp_dense *sums, const sp_dense &A, const sp_dense &B) {
  *sums = {{}, A.nrows, B.ncols, B.ncols, 1};
  SP_TRY(sp_new_values(scope, &sums->values, sp_sum_type(B.values.type), A.nrows * B.ncols));
  return multiply(scope, *sums, A, B);
}

template <class SumAt> sp_status deliver_each(const sp_dense_epilogue &to, SumAt sum_at) {
  return for_each(to.C.nrows * to.C.ncols, [=] __device__(int64_t n) {
    int64_t i = n / to.C.ncols, j = n % to.C.ncols;
    sp_deliver_sum(&to, i, j, sum_at(i, j));
  });
}

__device__ double add_product(double sum, double x, double y, sp_type stored) {
  return stored.code == SP_FP64 ? fma(x, y, sum) : fmaf((float)x, (float)y, (float)sum);
}

bool is_small(const sp_dense &A, const sp_dense &B) {
  if (sp_forced_dense_strategy() == SP_DENSE_CUBLAS) return A.ncols == 0;
  return A.ncols <= SMALL_GEMM_DEPTH && (double)A.nrows * A.ncols * B.ncols <= SMALL_GEMM_TERMS;
}

// Whether cuBLAS can write C itself, in a product of B's type.
bool takes_product(const sp_dense_epilogue &to, const sp_dense &B) {
  auto code = to.C.values.type.code;
  return sp_takes_plain_sums(&to) &&
         (code == B.values.type.code || code == sp_sum_type(B.values.type).code);
}

// A block takes this many columns of a row, and the entries among them. In a matrix full enough for
// a dense product, that is far faster than searching for each entry's row.
constexpr int PIECE = 4096;

struct Piece {
  int64_t row, first_column, past_column, begin, end;
};

template <class Body> __global__ void each_piece(sp_matrix A, unsigned pieces_in_row, Body body) {
  int64_t row = blockIdx.x / pieces_in_row, first = (int64_t)(blockIdx.x % pieces_in_row) * PIECE;
  Piece piece = {row, first, sp_min(first + PIECE, A.ncols), A.offsets[row], A.offsets[row + 1]};
  if (pieces_in_row > 1) {
    piece.begin = sp_seek_column(A.columns, piece.begin, piece.end, piece.first_column);
    piece.end = sp_seek_column(A.columns, piece.begin, piece.end, piece.past_column);
  }
  body(piece);
}

template <class Body> sp_status for_each_piece(const sp_matrix &A, Body body) {
  int64_t pieces_in_row = sp_divide_up(A.ncols, PIECE);
  return launch(each_piece<Body>, {A.nrows * pieces_in_row}, A, (unsigned)pieces_in_row, body);
}

template <class Real> sp_status fill(const sp_dense &filled, const sp_matrix &A) {
  constexpr int LENGTH = Pack<Real>::LENGTH;
  return for_each_piece(A, [=] __device__(Piece piece) {
    Real *row = (Real *)filled.values.data + piece.row * filled.row_step;
    for (int64_t j = piece.first_column + (int64_t)threadIdx.x * LENGTH; j < piece.past_column;
         j += (int64_t)BLOCK * LENGTH)
      *(Pack<Real> *)(row + j) = {};
    __syncthreads();
#pragma unroll 4
    for (int64_t p = piece.begin + threadIdx.x; p < piece.end; p += BLOCK)
      row[__ldg(&A.columns[p])] = value_at<Real>(A, p);
  });
}

// Recomputes one sum from A's entries alone. The dense product fills in zeros, and zero times an
// infinity or a NaN of B gives a NaN that the sparse product does not have.
__device__ double sum_without_zeros(const sp_matrix &A, const sp_dense &B, int64_t i, int64_t j) {
  double sum = 0;
  for (int64_t p = A.offsets[i]; p < A.offsets[i + 1]; p++)
    sum = add_product(sum, sp_read_real(A.values, p), sp_dense_real(&B, A.columns[p], j),
                      B.values.type);
  return sum;
}

// Recomputes each NaN of C, which is packed and has no padding.
template <class Real>
sp_status mend_nans(const sp_dense &C, const sp_matrix &A, const sp_dense &B) {
  constexpr int LENGTH = Pack<Real>::LENGTH;
  return for_each(C.nrows * C.ncols / LENGTH, [=] __device__(int64_t n) {
    Pack<Real> pack = ((const Pack<Real> *)C.values.data)[n];
    unsigned nans = 0;
    for (int k = 0; k < LENGTH; k++) nans |= (unsigned)isnan((SumOf<Real>)pack.reals[k]) << k;
    for (int64_t p = n * LENGTH; nans; nans >>= 1, p++)
      if (nans & 1) sp_write_real(C.values, p, sum_without_zeros(A, B, p / C.ncols, p % C.ncols));
  });
}

} // namespace

sp_status sp_cuda_gemm(sp_scope *scope, const sp_dense_epilogue *to, const sp_dense *left,
                       const sp_dense *right) {
  sp_dense A = *left, B = *right, C = to->C, sums;
  if (is_small(A, B) || !sp_have_cublas()) {
    sp_trace_kernel("gemm");
    return deliver_each(*to, [=] __device__(int64_t i, int64_t j) {
      double sum = 0;
      for (int64_t k = 0; k < A.ncols; k++)
        sum = add_product(sum, sp_dense_real(&A, i, k), sp_dense_real(&B, k, j), B.values.type);
      return sum;
    });
  }
  sp_dense_epilogue unscaled = *to;
  if (std::isnormal((float)to->alpha)) unscaled.alpha = 1; // cuBLAS may take it as a float.
  if (takes_product(unscaled, B)) {
    if (!transpose_for_cublas(C).transposed) return multiply(scope, C, A, B, to->alpha);
    return multiply(scope, sp_dense_transposed(C), sp_dense_transposed(B), sp_dense_transposed(A),
                    to->alpha);
  }
  SP_TRY(new_product(scope, &sums, A, B));
  return deliver_each(*to,
                      [=] __device__(int64_t i, int64_t j) { return sp_dense_real(&sums, i, j); });
}

bool sprig::dense_route_repays(const sp_matrix &sparse, int64_t length, sp_type type) {
  sp_dense_strategy forced = sp_forced_dense_strategy();
  if (forced != SP_DENSE_AUTO) return forced == SP_DENSE_CUBLAS && length > 0 && sp_have_cublas();
  double term = type.code == SP_FP16   ? GEMM_TERM_COST_FP16
                : type.code == SP_FP32 ? GEMM_TERM_COST_FP32
                                       : GEMM_TERM_COST_FP64;
  double places = (double)sparse.nrows * sparse.ncols;
  double cost = places * (term * length + DENSE_COPY_COST) + DENSE_ROUTE_LAUNCH_COST;
  double reals = places + (double)sparse.nrows * length;
  return cost < (double)sparse.nvals * length &&
         sp_device_can_spare(reals * sizeof(double) + SP_MOST_CUBLAS_WORKSPACE) && sp_have_cublas();
}

sp_status sprig::spmm_as_dense(sp_scope *scope, const sp_dense_epilogue &to, const sp_matrix &A,
                               const sp_dense &B) {
  sp_type type = B.values.type;
  int64_t per_pack = SP_PACK_BYTES / type.size, step = sp_divide_up(A.ncols, per_pack) * per_pack;
  sp_dense filled = {{nullptr, type, false}, A.nrows, A.ncols, step, 1}, sums;
  SP_TRY(sp_new_values(scope, &filled.values, type, A.nrows * step));
  SP_TRY(with_real(type, [&](auto real) { return fill<decltype(real)>(filled, A); }));
  const sp_dense &C = to.C;
  if (takes_product(to, B) && sp_is_packed(&C) && C.row_step == C.ncols) {
    SP_TRY(multiply(scope, C, filled, B));
    return with_real(C.values.type, [&](auto real) { return mend_nans<decltype(real)>(C, A, B); });
  }
  SP_TRY(new_product(scope, &sums, filled, B));
  return deliver_each(to, [=] __device__(int64_t i, int64_t j) {
    double sum = sp_dense_real(&sums, i, j);
    return isnan(sum) ? sum_without_zeros(A, B, i, j) : sum;
  });
}

sp_status sprig::sddmm_as_dense(sp_scope *scope, const sp_sddmm_epilogue &to, const sp_dense &X,
                                const sp_dense &Y) {
  sp_dense dots;
  SP_TRY(new_product(scope, &dots, X, sp_dense_transposed(Y)));
  return for_each_piece(to.mask, [=] __device__(Piece piece) {
    for (int64_t p = piece.begin + threadIdx.x; p < piece.end; p += BLOCK)
      sp_deliver_dot(&to, p, sp_dense_real(&dots, piece.row, to.mask.columns[p]));
  });
}
