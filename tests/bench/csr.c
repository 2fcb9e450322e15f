#include "tests/bench/csr.h"

#include "sprig/wrap.h"

sprig_status csr_new(csr *A, int64_t rows, int64_t columns, int64_t entries) {
  *A = (csr){.rows = rows, .columns = columns, .entries = entries};
  SP_TRY(ALLOCATE(A->offsets, rows + 1));
  SP_TRY(ALLOCATE(A->indices, entries));
  return ALLOCATE(A->values, entries);
}

void csr_free(csr *A) {
  free(A->offsets);
  free(A->indices);
  free(A->values);
  *A = (csr){0};
}

sprig_status csr_set_offsets(csr *A, const GrB_Index *rows) {
  int64_t at = 0;
  for (int64_t row = 0; row < A->rows; row++) {
    while (at < A->entries && rows[at] == (GrB_Index)row) at++;
    A->offsets[row + 1] = at;
  }
  if (at < A->entries) return SP_FAIL(WRONG_RESULT, "entry %" PRId64 " is out of row order", at);
  return GrB_SUCCESS;
}

// Rows and then columns pass through one scratch array, which for a large result saves gigabytes.
static sprig_status extract_through(GrB_Index *scratch, csr *A, GrB_Matrix matrix) {
  GrB_Index count = A->entries;
  SP_TRY(GrB_Matrix_extractTuples_FP32(scratch, NULL, NULL, &count, matrix));
  SP_TRY(csr_set_offsets(A, scratch));
  SP_TRY(GrB_Matrix_extractTuples_FP32(NULL, scratch, A->values, &count, matrix));
#pragma omp parallel for
  for (int64_t p = 0; p < A->entries; p++) A->indices[p] = (int32_t)scratch[p];
  return GrB_SUCCESS;
}

sprig_status csr_extract(csr *A, GrB_Matrix matrix) {
  GrB_Index rows, columns, entries, *scratch;
  SP_TRY(GrB_Matrix_nrows(&rows, matrix));
  SP_TRY(GrB_Matrix_ncols(&columns, matrix));
  SP_TRY(GrB_Matrix_nvals(&entries, matrix));
  SP_TRY(csr_new(A, (int64_t)rows, (int64_t)columns, (int64_t)entries));
  SP_TRY(ALLOCATE(scratch, entries));
  sprig_status status = extract_through(scratch, A, matrix);
  free(scratch);
  return status;
}

static sprig_status take_rows(GrB_Matrix *sample, GrB_Matrix matrix, int64_t rows, int64_t stride) {
  GrB_Index count = (rows + stride - 1) / stride, columns, *chosen;
  SP_TRY(GrB_Matrix_ncols(&columns, matrix));
  SP_TRY(GrB_Matrix_new(sample, GrB_FP64, count, columns));
  SP_TRY(ALLOCATE(chosen, count));
  for (GrB_Index k = 0; k < count; k++) chosen[k] = k * stride;
  sprig_status status =
      GrB_Matrix_extract(*sample, NULL, NULL, matrix, chosen, count, GrB_ALL, columns, NULL);
  free(chosen);
  return status;
}

static sprig_status spread_rows(csr *A, int64_t rows, int64_t stride) {
  int64_t *offsets;
  SP_TRY(ALLOCATE(offsets, rows + 1));
  for (int64_t row = 0; row <= rows; row++) offsets[row] = A->offsets[(row + stride - 1) / stride];
  free(A->offsets);
  A->offsets = offsets;
  A->rows = rows;
  return GrB_SUCCESS;
}

sprig_status csr_sample(csr *A, double **precise, GrB_Matrix matrix, int64_t stride) {
  GrB_Matrix sample = NULL;
  GrB_Index rows;
  SP_TRY(GrB_Matrix_nrows(&rows, matrix));
  sprig_status status = take_rows(&sample, matrix, (int64_t)rows, stride);
  if (!status) status = csr_extract(A, sample);
  if (!status && precise) status = ALLOCATE(*precise, A->entries);
  if (!status && precise)
    status = GrB_Matrix_extractTuples_FP64(NULL, NULL, *precise, &(GrB_Index){A->entries}, sample);
  GrB_Matrix_free(&sample);
  return status ? status : spread_rows(A, (int64_t)rows, stride);
}

sprig_status csr_to_matrix(GrB_Matrix *matrix, const csr *A) {
  GrB_Matrix wrapped;
  SP_TRY(sprig_wrap_csr(&wrapped, GrB_FP32, A->rows, A->columns, A->offsets, A->indices, A->values,
                        NULL));
  sprig_status status = GrB_Matrix_new(matrix, GrB_FP32, A->rows, A->columns);
  if (!status) status = GrB_Matrix_apply(*matrix, NULL, NULL, GrB_IDENTITY_FP32, wrapped, NULL);
  GrB_Matrix_free(&wrapped);
  return status;
}

sprig_status csr_revalue(csr *revalued, const csr *A, entry_value *value, const void *context) {
  *revalued = csr_pattern(A);
  SP_TRY(ALLOCATE(revalued->values, A->entries));
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t row = 0; row < A->rows; row++)
    for (int64_t p = A->offsets[row]; p < A->offsets[row + 1]; p++)
      revalued->values[p] = value(context, row, A->indices[p]);
  return GrB_SUCCESS;
}

sprig_status csr_transpose(csr *transpose, const csr *A) {
  SP_TRY(csr_new(transpose, A->columns, A->rows, A->entries));
  // Each offset first marks its row's end, and falls to the start as the row fills from the back.
  int64_t *offsets = transpose->offsets;
  for (int64_t p = 0; p < A->entries; p++) offsets[A->indices[p]]++;
  for (int64_t column = 0; column < A->columns; column++) offsets[column + 1] += offsets[column];
  for (int64_t row = A->rows - 1; row >= 0; row--)
    for (int64_t p = A->offsets[row]; p < A->offsets[row + 1]; p++) {
      int64_t place = --offsets[A->indices[p]];
      transpose->indices[place] = (int32_t)row;
      transpose->values[place] = A->values[p];
    }
  return GrB_SUCCESS;
}

int64_t csr_products(const csr *left, const csr *right) {
  int64_t products = 0;
#pragma omp parallel for reduction(+ : products)
  for (int64_t p = 0; p < left->entries; p++) products += csr_degree(right, left->indices[p]);
  return products;
}

int64_t csr_find(const csr *A, int64_t row, int64_t column) {
  int64_t p = A->offsets[row], left = csr_degree(A, row);
  for (; left > 1; left -= left / 2) p += A->indices[p + left / 2] <= column ? left / 2 : 0;
  return left == 1 && A->indices[p] == column ? p : -1;
}

int64_t csr_shared(const csr *A, int64_t u, int64_t v) {
  int64_t shorter = csr_degree(A, u) < csr_degree(A, v) ? u : v, shared = 0;
  for (int64_t p = A->offsets[shorter]; p < A->offsets[shorter + 1]; p++)
    shared += csr_find(A, u + v - shorter, A->indices[p]) >= 0;
  return shared;
}
