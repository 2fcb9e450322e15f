// Matrices as plain arrays on the host, for the checks and the peers.
#ifndef SPRIG_TESTS_BENCH_CSR_H
#define SPRIG_TESTS_BENCH_CSR_H

#include "tests/bench/status.h"

// Starts zeroed, and is released with csr_free whether or not a call that fills it succeeds.
typedef struct {
  int64_t rows, columns, entries;
  int64_t *offsets;
  int32_t *indices;
  float *values;
} csr;

sprig_status csr_new(csr *A, int64_t rows, int64_t columns, int64_t entries);
// From the row of each entry, which must not descend.
sprig_status csr_set_offsets(csr *A, const GrB_Index *rows);
sprig_status csr_extract(csr *A, GrB_Matrix matrix);
// Takes every `stride`th row, and leaves the others empty. Unless `precise` is NULL, it also gives
// the values in FP64, which the caller frees.
sprig_status csr_sample(csr *A, double **precise, GrB_Matrix matrix, int64_t stride);
// Makes an ordinary FP32 matrix, which the caller frees.
sprig_status csr_to_matrix(GrB_Matrix *matrix, const csr *A);
sprig_status csr_transpose(csr *transpose, const csr *A);
void csr_free(csr *A);

// Borrows the pattern of A, and has new values, which the caller frees.
typedef float entry_value(const void *context, int64_t row, int64_t column);
sprig_status csr_revalue(csr *revalued, const csr *A, entry_value *value, const void *context);

// Borrows the pattern of A, and has no values.
static inline csr csr_pattern(const csr *A) {
  return (csr){A->rows, A->columns, A->entries, A->offsets, A->indices, NULL};
}

static inline float csr_value(const csr *A, int64_t p) {
  return A->values ? A->values[p] : 1;
}

static inline int64_t csr_degree(const csr *A, int64_t row) {
  return A->offsets[row + 1] - A->offsets[row];
}

// Its size on the GPU, where a matrix whose values are equal or unread has none.
static inline double csr_bytes(const csr *A, size_t value_bytes) {
  return (double)(A->rows * sizeof(int64_t) + A->entries * (sizeof(int32_t) + value_bytes));
}

// The multiplications that left x right takes.
int64_t csr_products(const csr *left, const csr *right);

// The place of an entry, or -1.
int64_t csr_find(const csr *A, int64_t row, int64_t column);

// The columns that two rows have in common.
int64_t csr_shared(const csr *A, int64_t u, int64_t v);

#endif
