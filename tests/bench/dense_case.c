#include "tests/bench/dense_case.h"

#include <math.h>

static uint64_t mixed(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// Odd sixteenths between -1 and 1, which FP16 holds and whose sums FP32 mostly does.
static float sixteenths(uint64_t bits) {
  return (float)(2 * (int)(bits % 16) - 15) / 16;
}

static sprig_status make_factor(float **values, int64_t count, uint64_t salt) {
  SP_TRY(ALLOCATE(*values, count));
#pragma omp parallel for
  for (int64_t i = 0; i < count; i++) (*values)[i] = sixteenths(mixed(2 * (uint64_t)i + salt));
  return GrB_SUCCESS;
}

static void compute_row(const dense_case *known, int64_t row) {
  const csr *S = known->S;
  int64_t width = known->width;
  double sums[width];
  for (int64_t k = 0; k < width; k++) sums[k] = 0;
  for (int64_t p = S->offsets[row]; p < S->offsets[row + 1]; p++) {
    const float *y = known->Y + S->indices[p] * width;
    if (known->sampled) {
      double dot = 0;
#pragma omp simd reduction(+ : dot)
      for (int64_t k = 0; k < width; k++) dot += known->X[row * width + k] * y[k];
      known->expected[p] = (float)dot;
    } else {
#pragma omp simd
      for (int64_t k = 0; k < width; k++) sums[k] += S->values[p] * y[k];
    }
  }
  for (int64_t k = 0; k < width && !known->sampled; k++)
    known->expected[row * width + k] = (float)sums[k];
}

sprig_status dense_case_make(dense_case *known) {
  if (known->sampled) SP_TRY(make_factor(&known->X, known->S->rows * known->width, 0));
  SP_TRY(make_factor(&known->Y, known->S->columns * known->width, 1));
  SP_TRY(ALLOCATE(known->expected, dense_case_results(known)));
  SP_TRY(ALLOCATE(known->found, dense_case_results(known)));
#pragma omp parallel for schedule(dynamic, 16)
  for (int64_t row = 0; row < known->S->rows; row++) compute_row(known, row);
  return GrB_SUCCESS;
}

void dense_case_free(dense_case *known) {
  free(known->X);
  free(known->Y);
  free(known->expected);
  free(known->found);
}

static sprig_status check_within(const dense_case *known, float slack) {
  int64_t count = dense_case_results(known), wrong = count;
  float tolerance = known->type == REAL_FP16 ? 0x1p-11f : 0x1p-22f;
#pragma omp parallel for reduction(min : wrong)
  for (int64_t i = 0; i < count; i++) {
    float allowed = slack + tolerance * fabsf(known->expected[i]);
    if (fabsf(known->found[i] - known->expected[i]) <= allowed)
      known->found[i] = NAN;
    else if (i < wrong)
      wrong = i;
  }
  if (wrong == count) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "value %" PRId64 " is %g, and should be %g", wrong,
                 known->found[wrong], known->expected[wrong]);
}

sprig_status dense_case_check(const dense_case *known) {
  return check_within(known, 0);
}

sprig_status dense_case_check_loosely(const dense_case *known) {
  float largest = 0;
  for (int64_t i = 0; known->type == REAL_FP16 && i < dense_case_results(known); i++)
    largest = fmaxf(largest, fabsf(known->expected[i]));
  return check_within(known, 0x1p-7f * largest);
}

sprig_status make_pruned(csr *S, int64_t rows, int64_t columns, double density, uint64_t seed) {
  SP_TRY(csr_new(S, rows, columns, rows * columns));
  S->entries = 0;
  for (int64_t row = 0; row < rows; row++) {
    for (int64_t column = 0; column < columns; column++) {
      uint64_t bits = mixed(mixed(seed) + (uint64_t)(row * columns + column));
      if ((double)bits >= density * 0x1p64) continue;
      S->indices[S->entries] = (int32_t)column;
      S->values[S->entries++] = sixteenths(bits);
    }
    S->offsets[row + 1] = S->entries;
  }
  return GrB_SUCCESS;
}
