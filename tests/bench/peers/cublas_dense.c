// SpMM or SDDMM as one dense GEMM. cuBLAS reads by columns, so it sees each matrix transposed.
#include "tests/bench/peers/cublas_calls.h"
#include "tests/bench/peers/cuda_memory.h"
#include "tests/bench/peers/peers.h"

// `whole` is S with its zeros, or for SDDMM all of X Y'. X is SpMM's result.
typedef struct {
  const dense_case *known;
  gpu_array whole, X, Y;
} product;

static sprig_status multiply(void *state) {
  static const float one = 1, zero = 0;
  const product *m = state;
  cudaDataType type = m->known->type == REAL_FP16 ? CUDA_R_16F : CUDA_R_32F;
  int rows = (int)m->known->S->rows, columns = (int)m->known->S->columns;
  int width = (int)m->known->width;
  if (m->known->sampled)
    SP_TRY(CUBLAS(cublasGemmEx, cublas.handle, CUBLAS_OP_T, CUBLAS_OP_N, columns, rows, width, &one,
                  m->Y.data, type, width, m->X.data, type, width, &zero, m->whole.data, type,
                  columns, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  else
    SP_TRY(CUBLAS(cublasGemmEx, cublas.handle, CUBLAS_OP_N, CUBLAS_OP_N, width, rows, columns, &one,
                  m->Y.data, type, width, m->whole.data, type, columns, &zero, m->X.data, type,
                  width, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  return gpu_finish();
}

// Copies between the values of S's entries and their places, in either direction.
static void exchange(const csr *S, float *whole, const float *from, float *to) {
  for (int64_t row = 0; row < S->rows; row++)
    for (int64_t p = S->offsets[row]; p < S->offsets[row + 1]; p++) {
      float *place = &whole[row * S->columns + S->indices[p]];
      if (from) *place = from[p];
      if (to) to[p] = *place;
    }
}

static sprig_status time_and_check(timing *timed, product *m, float *host_whole, int runs) {
  const dense_case *known = m->known;
  const csr *S = known->S;
  int64_t places = S->rows * S->columns, left = S->rows * known->width;
  exchange(S, host_whole, S->values, NULL);
  SP_TRY(gpu_write_reals(&m->whole, host_whole, places, known->type));
  SP_TRY(gpu_write_reals(&m->X, known->sampled ? known->X : known->found, left, known->type));
  SP_TRY(gpu_write_reals(&m->Y, known->Y, S->columns * known->width, known->type));
  SP_TRY(measure(timed, (trial){.run = multiply, .state = m}, runs));
  if (known->sampled) {
    SP_TRY(gpu_read_reals(host_whole, &m->whole, places, known->type));
    exchange(S, host_whole, NULL, known->found);
  } else {
    SP_TRY(gpu_read_reals(known->found, &m->X, left, known->type));
  }
  return dense_case_check(known);
}

sprig_status time_cublas_dense(timing *timed, const dense_case *known, int runs) {
  SP_TRY(cublas_open());
  product m = {.known = known};
  float *host_whole;
  SP_TRY(ALLOCATE(host_whole, known->S->rows * known->S->columns));
  sprig_status status = time_and_check(timed, &m, host_whole, runs);
  gpu_release(&m.whole);
  gpu_release(&m.X);
  gpu_release(&m.Y);
  free(host_whole);
  return status;
}
