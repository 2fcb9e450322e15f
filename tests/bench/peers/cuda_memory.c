#include "tests/bench/peers/cuda_memory.h"

#include <cuda_runtime_api.h>
#include <stdio.h>

#include "kernels/common/half.h"
#include "kernels/runtime/device.h"

sprig_status gpu_reserve(gpu_array *array, size_t bytes) {
  if (array->data && bytes <= array->bytes) return GrB_SUCCESS;
  gpu_release(array);
  char doing[64];
  snprintf(doing, sizeof doing, "to allocate %.1f GB", (double)bytes / 1e9);
  // cuSPARSE takes a null buffer for a question about its size.
  void *data;
  SP_TRY(sp_device_check(cudaMalloc(&data, bytes ? bytes : 1), doing));
  *array = (gpu_array){data, bytes};
  return GrB_SUCCESS;
}

void gpu_release(gpu_array *array) {
  // This fails only once the GPU is lost, which the call that lost it has reported.
  if (array->data) (void)cudaFree(array->data);
  *array = (gpu_array){0};
}

sprig_status gpu_write(const gpu_array *array, size_t offset, const void *host, size_t bytes) {
  char *device = (char *)array->data + offset;
  return sp_device_check(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice), "in a copy");
}

sprig_status gpu_read(void *host, const gpu_array *array, size_t offset, size_t bytes) {
  const char *device = (const char *)array->data + offset;
  return sp_device_check(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost), "in a copy");
}

sprig_status gpu_finish(void) {
  return sp_device_check(cudaDeviceSynchronize(), "in a peer's kernel");
}

sprig_status gpu_write_reals(gpu_array *array, const float *host, int64_t count, real_type type) {
  double *cast; // Which has room for either type.
  size_t bytes = count * real_bytes(type);
  SP_TRY(gpu_reserve(array, bytes));
  if (type == REAL_FP32) return gpu_write(array, 0, host, bytes);
  SP_TRY(ALLOCATE(cast, count));
#pragma omp parallel for
  for (int64_t i = 0; i < count; i++)
    if (type == REAL_FP16)
      ((uint16_t *)cast)[i] = sp_to_half(host[i]);
    else
      cast[i] = host[i];
  sprig_status status = gpu_write(array, 0, cast, bytes);
  free(cast);
  return status;
}

sprig_status gpu_read_reals(float *host, const gpu_array *array, int64_t count, real_type type) {
  double *cast; // Which has room for either type.
  size_t bytes = count * real_bytes(type);
  if (type == REAL_FP32) return gpu_read(host, array, 0, bytes);
  SP_TRY(ALLOCATE(cast, count));
  sprig_status status = gpu_read(cast, array, 0, bytes);
#pragma omp parallel for
  for (int64_t i = 0; i < count; i++)
    host[i] = (float)(type == REAL_FP16 ? sp_from_half(((uint16_t *)cast)[i]) : cast[i]);
  free(cast);
  return status;
}

sprig_status gpu_csr_reserve(gpu_csr *A, int64_t rows, int64_t columns, int64_t entries) {
  if (entries < 0 || entries > INT32_MAX)
    return SP_FAIL(PEER_FAILED, "%" PRId64 " entries do not fit 32-bit offsets", entries);
  A->rows = rows;
  A->columns = columns;
  A->entries = entries;
  SP_TRY(gpu_reserve(&A->offsets, (rows + 1) * sizeof(int32_t)));
  SP_TRY(gpu_reserve(&A->indices, entries * sizeof(int32_t)));
  return gpu_reserve(&A->values, entries * sizeof(float));
}

sprig_status gpu_csr_write(gpu_csr *A, const csr *host) {
  SP_TRY(gpu_csr_reserve(A, host->rows, host->columns, host->entries));
  SP_TRY(gpu_write(&A->indices, 0, host->indices, A->entries * sizeof *host->indices));
  SP_TRY(gpu_write(&A->values, 0, host->values, A->entries * sizeof *host->values));
  int32_t *offsets;
  SP_TRY(ALLOCATE(offsets, A->rows + 1));
  for (int64_t row = 0; row <= A->rows; row++) offsets[row] = (int32_t)host->offsets[row];
  sprig_status status = gpu_write(&A->offsets, 0, offsets, (A->rows + 1) * sizeof *offsets);
  free(offsets);
  return status;
}

sprig_status gpu_csr_read(csr *host, const gpu_csr *A) {
  SP_TRY(csr_new(host, A->rows, A->columns, A->entries));
  SP_TRY(gpu_read(host->indices, &A->indices, 0, A->entries * sizeof *host->indices));
  SP_TRY(gpu_read(host->values, &A->values, 0, A->entries * sizeof *host->values));
  int32_t *offsets;
  SP_TRY(ALLOCATE(offsets, A->rows + 1));
  sprig_status status = gpu_read(offsets, &A->offsets, 0, (A->rows + 1) * sizeof *offsets);
  for (int64_t row = 0; row <= A->rows; row++) host->offsets[row] = offsets[row];
  free(offsets);
  return status;
}

size_t gpu_csr_bytes(const gpu_csr *A) {
  return A->offsets.bytes + A->indices.bytes + A->values.bytes;
}

void gpu_csr_release(gpu_csr *A) {
  gpu_release(&A->offsets);
  gpu_release(&A->indices);
  gpu_release(&A->values);
}
