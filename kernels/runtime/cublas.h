// The dense product of cuBLAS, which is opened when it is first needed.
#ifndef SPRIG_KERNELS_RUNTIME_CUBLAS_H
#define SPRIG_KERNELS_RUNTIME_CUBLAS_H

#include "kernels/runtime/scope.h"

SP_BEGIN_C

// A column-major matrix on the device, of floats that take 2, 4 or 8 bytes.
typedef struct {
  void *data;
  int float_bytes, leading;
  bool transposed;
} sp_cublas_matrix;

enum { SP_MOST_CUBLAS_WORKSPACE = 32 << 20 };

// Ask only when it would be used, since the trace and the command then report it if it is missing.
bool sp_have_cublas(void);
// C = alpha A B, of m x k and k x n, summed in FP32 or FP64. A and B have one type, and C that or
// the type of the sums.
sp_status sp_cublas_multiply(sp_scope *scope, sp_cublas_matrix C, sp_cublas_matrix A,
                             sp_cublas_matrix B, int m, int n, int k, double alpha);

SP_END_C

#endif
