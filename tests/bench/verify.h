// Checks of results, computed on the host by code that shares nothing with the library's kernels.
// Each fails with WRONG_RESULT and says where. Inputs must hold positive multiples of one half,
// unless a check has a tolerance.
#ifndef SPRIG_TESTS_BENCH_VERIFY_H
#define SPRIG_TESTS_BENCH_VERIFY_H

#include "sprig/project.h"
#include "tests/bench/csr.h"

// Calls `check` on rows 0 to count - 1 in parallel, until one fails.
typedef sprig_status row_check(const void *context, int64_t row);
sprig_status check_rows(int64_t count, row_check *check, const void *context);
// The same on every `stride`th of them.
sprig_status check_every(int64_t count, int64_t stride, row_check *check, const void *context);

// The tolerance is relative, and `expected` is not negative.
sprig_status check_near(double found, double expected, double tolerance, int64_t row,
                        int64_t column);

// Whether FP32 arithmetic, in some order, could have given `found` for the sum `expected`.
sprig_status check_sum(double found, double expected, int64_t row, int64_t column);

// Every entry of `result`, with its columns in order, against left x right.
sprig_status verify_product(const csr *result, const csr *left, const csr *right);

// The stride at which a check of left x right, with so many entries, takes about a second.
int64_t affordable_stride(const csr *left, const csr *right, int64_t entries);

typedef struct {
  const csr *result, *left, *right;
  const csr *mask;  // Structural, or NULL.
  double tolerance; // Relative, for reals. With zero it is that of check_sum.
} claimed_product;

// As verify_product, in every `stride`th row.
sprig_status verify_product_rows(const claimed_product *claim, int64_t stride);

// A matrix's digest is the sum of those of its entries, and so the same in any order.
static inline uint64_t digest_of(uint64_t row, uint64_t column, double value) {
  return sp_mix(sp_mix(row << 32 | column) + (uint64_t)(10 * value));
}

// That `result`, with its columns in order, has the entries of `original`. Unless `names` is NULL,
// it gives the original's index for each of the result's.
sprig_status verify_rearranged(const csr *result, const GrB_Index *names, bool transposed,
                               const csr *original);

// Every entry of a peer's result against a verified one.
sprig_status verify_same(const csr *result, const csr *verified);

// The `top` nearest neighbours of each row of `left`. The product left x right has the counts for
// cosine, the sums of ratings for rating-cosine, and any other weight itself.
typedef struct {
  const csr *left, *right; // Their patterns are transposes of each other.
  const csr *kept;
  const double *weights; // Those of `kept`, in full precision.
  int64_t top;
  sprig_weight weight;
} neighbours;

// Every `stride`th row's choice of neighbours and their weights: bit for bit by cosine, and
// otherwise to 1e-6.
sprig_status verify_neighbours(const neighbours *result, int64_t stride);

#endif
