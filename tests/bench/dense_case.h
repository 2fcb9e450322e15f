// One SpMM or SDDMM, with its operands and its right result as plain arrays on the host.
#ifndef SPRIG_TESTS_BENCH_DENSE_CASE_H
#define SPRIG_TESTS_BENCH_DENSE_CASE_H

#include "tests/bench/csr.h"

typedef enum { REAL_FP32, REAL_FP16, REAL_FP64 } real_type;

static inline size_t real_bytes(real_type type) {
  return type == REAL_FP16 ? 2 : type == REAL_FP64 ? 8 : 4;
}

// SpMM is S Y. SDDMM is X Y' at the entries of S. All dense matrices are row-major.
typedef struct {
  const csr *S;
  int64_t width;
  bool sampled;
  real_type type; // Of the operands and the result, whose values FP32 holds.
  float *X, *Y, *expected;
  float *found; // Room for a result that is to be checked.
} dense_case;

// Fills the arrays of a case whose other fields are set. dense_case_free must follow regardless.
sprig_status dense_case_make(dense_case *known);
void dense_case_free(dense_case *known);

static inline int64_t dense_case_results(const dense_case *known) {
  return known->sampled ? known->S->entries : known->S->rows * known->width;
}

// Checks all of `found`, and then spoils it, so that it cannot pass for a later result.
sprig_status dense_case_check(const dense_case *known);
// The same for a peer that may round partial sums to FP16, as cuSPARSE's fastest setting does.
sprig_status dense_case_check_loosely(const dense_case *known);

// A layer of a pruned network: each place has an entry with the same chance.
sprig_status make_pruned(csr *S, int64_t rows, int64_t columns, double density, uint64_t seed);

#endif
