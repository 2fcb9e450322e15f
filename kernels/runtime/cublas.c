// Some toolkits come without cuBLAS's header, so the few calls are declared here.
#include "kernels/runtime/cublas.h"

#include <cuda_runtime_api.h>
#include <library_types.h>
#include <pthread.h>
#include <stdio.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/host.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/toolkit.h"
#include "kernels/runtime/trace.h"

enum { SUCCESS = 0, ALLOCATION_FAILED = 3, COMPUTE_32F = 68, COMPUTE_64F = 70, ANY_ALGORITHM = -1 };
// Otherwise the partial sums of an FP16 result may be rounded to FP16.
enum { NO_REDUCED_PRECISION = 16 };

// cuBLAS's manual recommends 4 MiB of workspace for older GPUs and 32 MiB for Hopper. Within those
// bounds, it gets room for this many partial results.
enum { LEAST_WORKSPACE = 4 << 20, PARTIAL_RESULTS = 16 };

static struct {
  int (*create)(void **handle);
  int (*set_stream)(void *handle, cudaStream_t stream);
  int (*set_math_mode)(void *handle, int mode);
  int (*set_workspace)(void *handle, void *memory, size_t bytes);
  int (*gemm)(void *handle, int transpose_a, int transpose_b, int m, int n, int k,
              const void *alpha, const void *A, cudaDataType a_type, int a_leading, const void *B,
              cudaDataType b_type, int b_leading, const void *beta, void *C, cudaDataType c_type,
              int c_leading, int compute_type, int algorithm);
  const char *(*describe)(int status);
} cublas;

static pthread_once_t opening = PTHREAD_ONCE_INIT;
static bool opened;
static char file_name[SP_LONGEST_LIBRARY_NAME], complaint[48];
static pthread_mutex_t calling = PTHREAD_MUTEX_INITIALIZER; // The handle holds the workspace.
static void *handle;

static void open_cublas(void) {
  const sp_library_call calls[] = {{"cublasCreate_v2", &cublas.create},
                                   {"cublasSetStream_v2", &cublas.set_stream},
                                   {"cublasSetMathMode", &cublas.set_math_mode},
                                   {"cublasSetWorkspace_v2", &cublas.set_workspace},
                                   {"cublasGemmEx", &cublas.gemm},
                                   {"cublasGetStatusString", &cublas.describe}};
  opened = sp_open_toolkit_library(file_name, "cublas", calls, SP_LENGTH(calls));
  (void)snprintf(complaint, sizeof complaint, "missing:%s", file_name);
}

bool sp_have_cublas(void) {
  if (pthread_once(&opening, open_cublas) == 0 && opened) return true;
  sp_note_missing_library(file_name);
  sp_trace_kernel(complaint);
  return false;
}

static sp_status check(int status, const char *doing) {
  if (status == SUCCESS) return SP_OK;
  return SP_FAIL(status == ALLOCATION_FAILED ? SP_OUT_OF_MEMORY : SP_DEVICE_FAILED,
                 "cuBLAS failed %s: %s", doing, cublas.describe(status));
}

// The caller holds `calling`.
static sp_status prepare(void *workspace, size_t bytes) {
  if (!handle) SP_TRY(check(cublas.create(&handle), "to start"));
  SP_TRY(check(cublas.set_math_mode(handle, NO_REDUCED_PRECISION), "to keep its precision"));
  SP_TRY(check(cublas.set_stream(handle, sp_device_stream()), "to take the stream"));
  return check(cublas.set_workspace(handle, workspace, bytes), "to take its workspace");
}

static cudaDataType type_of(sp_cublas_matrix A) {
  if (A.float_bytes == 2) return CUDA_R_16F;
  return A.float_bytes == 4 ? CUDA_R_32F : CUDA_R_64F;
}

// COMPUTE_32F leaves FP32 operands whole, where the tensor cores would round them to TF32.
sp_status sp_cublas_multiply(sp_scope *scope, sp_cublas_matrix C, sp_cublas_matrix A,
                             sp_cublas_matrix B, int m, int n, int k, double alpha) {
  const float single_alpha = (float)alpha;
  const double zero = 0;
  bool single = C.float_bytes < 8;
  char *workspace;
  int64_t places = sp_min((int64_t)m * n, SP_MOST_CUBLAS_WORKSPACE);
  int64_t bytes =
      sp_min(LEAST_WORKSPACE + PARTIAL_RESULTS * places * C.float_bytes, SP_MOST_CUBLAS_WORKSPACE);
  SP_TRY(SP_NEW(scope, workspace, bytes));
  sp_trace_kernel("cublas");

  sp_lock(&calling);
  sp_status status = prepare(workspace, (size_t)bytes);
  if (status == SP_OK)
    status = check(cublas.gemm(handle, A.transposed, B.transposed, m, n, k,
                               single ? (const void *)&single_alpha : &alpha, A.data, type_of(A),
                               A.leading, B.data, type_of(B), B.leading, &zero, C.data, type_of(C),
                               C.leading, single ? COMPUTE_32F : COMPUTE_64F, ANY_ALGORITHM),
                   "to multiply");
  sp_unlock(&calling);
  return status;
}
