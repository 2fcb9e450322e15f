// GrB_mxm under a mask, with a diagonal, and on reals.
#include "tests/bench/matrix_call.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"
#include "tests/bench/workload.h"

typedef enum { MASKED_PAIR, MASKED_TIMES, DIAGONAL_LEFT, DIAGONAL_RIGHT, REALS } shape;

typedef struct {
  shape form;
  GrB_Matrix D, C;
  csr left, right; // These borrow from the workload, or from the two below.
  csr diagonal, reals, sample;
} product;

static bool is_masked(const product *p) {
  return p->form == MASKED_PAIR || p->form == MASKED_TIMES;
}

static sprig_status multiply(GrB_Matrix *C, GrB_Matrix A, const void *context) {
  const product *p = context;
  bool counts = p->form == MASKED_PAIR;
  GrB_Semiring ring = counts ? GxB_PLUS_PAIR_INT64 : GrB_PLUS_TIMES_SEMIRING_FP32;
  SP_TRY(GrB_Matrix_new(C, counts ? GrB_INT64 : GrB_FP32, p->left.rows, p->right.columns));
  if (is_masked(p)) return GrB_mxm(*C, A, NULL, ring, A, A, GrB_DESC_ST1);
  return GrB_mxm(*C, NULL, NULL, ring, p->form == DIAGONAL_LEFT ? p->D : A,
                 p->form == DIAGONAL_RIGHT ? p->D : A, NULL);
}

static float uniform_real(const void *context, int64_t row, int64_t column) {
  (void)context;
  return (float)workload_fraction(row, column);
}

static sprig_status make_diagonal(product *p, int64_t size) {
  csr *D = &p->diagonal;
  SP_TRY(csr_new(D, size, size, size));
  for (int32_t i = 0; i < size; i++) {
    D->offsets[i + 1] = i + 1;
    D->indices[i] = i;
    D->values[i] = uniform_real(NULL, i, i);
  }
  return csr_to_matrix(&p->D, D);
}

static sprig_status make_operands(product *p, GrB_Matrix *input) {
  const csr *A;
  SP_TRY(workload_on_host(&A));
  p->left = p->right = p->form == MASKED_PAIR ? csr_pattern(A) : *A;
  if (p->form == REALS) {
    SP_TRY(workload_revalue(input, &p->reals, uniform_real));
    p->left = p->right = p->reals;
  } else if (is_masked(p)) {
    SP_TRY(workload_transposed(&A));
    p->right = p->form == MASKED_PAIR ? csr_pattern(A) : *A;
  } else {
    SP_TRY(make_diagonal(p, p->form == DIAGONAL_LEFT ? A->rows : A->columns));
    *(p->form == DIAGONAL_LEFT ? &p->left : &p->right) = p->diagonal;
  }
  return GrB_SUCCESS;
}

static sprig_status time_and_check(outcome *found, product *p, GrB_Matrix *input,
                                   const settings *chosen) {
  SP_TRY(make_operands(p, input));
  SP_TRY(measure_call(&found->sprig, &p->C, multiply, p, input,
                      is_masked(p) ? TRANSPOSE_CACHED : NOTHING_CACHED, chosen));
  GrB_Index entries;
  SP_TRY(GrB_Matrix_nvals(&entries, p->C));
  report_sizes(&p->left, &p->right, (int64_t)entries);
  int64_t stride = affordable_stride(&p->left, &p->right, (int64_t)entries);
  SP_TRY(csr_sample(&p->sample, NULL, p->C, stride));
  claimed_product claim = {&p->sample, &p->left, &p->right, .mask = is_masked(p) ? &p->left : NULL,
                           .tolerance = is_masked(p) ? 0 : 1e-5};
  SP_TRY(verify_product_rows(&claim, stride));
  report_sampled(&found->sprig, stride);
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *input, const settings *chosen) {
  product p = {.form = chosen->variant};
  sprig_status status = time_and_check(found, &p, input, chosen);
  GrB_Matrix_free(&p.D);
  GrB_Matrix_free(&p.C);
  csr_free(&p.diagonal);
  csr_free(&p.sample);
  free(p.reals.values);
  return status;
}

static const char reals[] = "A x A of reals in FP32";

// clang-format off
const job shaped_product_jobs[] = {
    {"shape-masked-pair", "C<A> = A A' over PLUS_PAIR in INT64", "kron-20", run,
     .variant = MASKED_PAIR, MS_ON_H100(60, 25)},
    {"shape-masked-times", "C<A> = A A' over PLUS_TIMES in FP32", "kron-20", run,
     .variant = MASKED_TIMES, MS_ON_H100(120, 50)},
    {"shape-diagonal-left", "a diagonal matrix times A", "kron-20", run,
     .variant = DIAGONAL_LEFT, MS_ON_H100(0.5, 0.2)},
    {"shape-diagonal-right", "A times a diagonal matrix", "kron-20", run,
     .variant = DIAGONAL_RIGHT, MS_ON_H100(0.5, 0.2)},
    {"shape-square-stencil", reals, "stencil-100", run, .variant = REALS, MS_ON_H100(12, 5)},
    {"shape-square-scatter", reals, "scatter-20", run, .variant = REALS, MS_ON_H100(1.9, 1)},
    {0},
};
// clang-format on
