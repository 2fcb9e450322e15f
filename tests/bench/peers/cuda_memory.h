// The peers' memory on the GPU, which is apart from the library's pool.
#ifndef SPRIG_TESTS_BENCH_PEERS_CUDA_MEMORY_H
#define SPRIG_TESTS_BENCH_PEERS_CUDA_MEMORY_H

#include "tests/bench/dense_case.h"

// Starts zeroed.
typedef struct {
  void *data;
  size_t bytes;
} gpu_array;

// Allocates only if the array is too small, and then loses its contents. So a warm-up makes all the
// allocations of the runs that follow it.
sprig_status gpu_reserve(gpu_array *array, size_t bytes);
void gpu_release(gpu_array *array);

sprig_status gpu_write(const gpu_array *array, size_t offset, const void *host, size_t bytes);
sprig_status gpu_read(void *host, const gpu_array *array, size_t offset, size_t bytes);
sprig_status gpu_finish(void);

// These hold the floats as `type` on the GPU. The first makes room for them.
sprig_status gpu_write_reals(gpu_array *array, const float *host, int64_t count, real_type type);
sprig_status gpu_read_reals(float *host, const gpu_array *array, int64_t count, real_type type);

// With the 32-bit offsets that cuSPARSE multiplies. Starts zeroed.
typedef struct {
  int64_t rows, columns, entries;
  gpu_array offsets, indices, values;
} gpu_csr;

sprig_status gpu_csr_reserve(gpu_csr *A, int64_t rows, int64_t columns, int64_t entries);
sprig_status gpu_csr_write(gpu_csr *A, const csr *host);
sprig_status gpu_csr_read(csr *host, const gpu_csr *A);
size_t gpu_csr_bytes(const gpu_csr *A);
void gpu_csr_release(gpu_csr *A);

#endif
