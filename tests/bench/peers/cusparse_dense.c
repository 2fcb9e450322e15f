// cuSPARSE's SpMM and SDDMM. A run is the product alone: its buffer and preprocessing come before.
#include <stdio.h>

#include "tests/bench/peers/cusparse_calls.h"
#include "tests/bench/peers/peers.h"

typedef struct {
  const char *name;
  cusparseSpMMAlg_t algorithm;
} setting;

static const setting spmm_settings[] = {{"CSR_ALG2", CUSPARSE_SPMM_CSR_ALG2},
                                        {"CSR_ALG3", CUSPARSE_SPMM_CSR_ALG3},
                                        {"CSR_ALG1", CUSPARSE_SPMM_CSR_ALG1},
                                        {0}};
static const setting sddmm_settings[] = {{.name = "ALG_DEFAULT"}, {0}};

// X is SpMM's result, and SDDMM's is the values of S.
typedef struct {
  const dense_case *known;
  const setting *chosen;
  gpu_csr matrix;
  gpu_array left, right, workspace;
  cusparseSpMatDescr_t S;
  cusparseDnMatDescr_t X, Y;
} product;

static cudaDataType sum_type(const product *m) {
  return m->known->type == REAL_FP64 ? CUDA_R_64F : CUDA_R_32F;
}

// Zero or one, in that type.
static const void *scalar(const product *m, int value) {
  static const float floats[] = {0, 1};
  static const double doubles[] = {0, 1};
  return sum_type(m) == CUDA_R_64F ? (const void *)&doubles[value] : &floats[value];
}

// Makes the call for one step, such as _bufferSize, of whichever product this is.
#define STEP(m, step, last)                                                                        \
  ((m)->known->sampled                                                                             \
       ? CUSPARSE(cusparseSDDMM##step, cusparse.handle, CUSPARSE_OPERATION_NON_TRANSPOSE,          \
                  CUSPARSE_OPERATION_TRANSPOSE, scalar(m, 1), (m)->X, (m)->Y, scalar(m, 0),        \
                  (m)->S, sum_type(m), CUSPARSE_SDDMM_ALG_DEFAULT, last)                           \
       : CUSPARSE(cusparseSpMM##step, cusparse.handle, CUSPARSE_OPERATION_NON_TRANSPOSE,           \
                  CUSPARSE_OPERATION_NON_TRANSPOSE, scalar(m, 1), (m)->S, (m)->Y, scalar(m, 0),    \
                  (m)->X, sum_type(m), (m)->chosen->algorithm, last))

static cudaDataType type_of(const product *m) {
  return m->known->type == REAL_FP16 ? CUDA_R_16F : sum_type(m);
}

static sprig_status multiply(void *state) {
  product *m = state;
  SP_TRY(STEP(m, , m->workspace.data));
  return gpu_finish();
}

// Replaces *best if the chosen setting is faster and right.
static sprig_status time_setting(timing *best, product *m, int runs) {
  const dense_case *known = m->known;
  timing timed = {0};
  size_t bytes = 0;
  SP_TRY(STEP(m, _bufferSize, &bytes));
  SP_TRY(gpu_reserve(&m->workspace, bytes));
  SP_TRY(STEP(m, _preprocess, m->workspace.data));
  trial subject = {.run = multiply, .state = m, .give_up_ms = 2 * best->median_ms};
  SP_TRY(measure(&timed, subject, runs));
  if (best->median_ms > 0 && timed.median_ms >= best->median_ms) return GrB_SUCCESS;

  gpu_array *result = known->sampled ? &m->matrix.values : &m->left;
  SP_TRY(gpu_read_reals(known->found, result, dense_case_results(known), known->type));
  SP_TRY(dense_case_check_loosely(known));
  snprintf(timed.setting, sizeof timed.setting, "%d.%d.%d %s", cusparse.major, cusparse.minor,
           cusparse.patch, m->chosen->name);
  *best = timed;
  return GrB_SUCCESS;
}

// Preprocessing ties a buffer to the matrix's descriptor, so each setting gets its own.
static sprig_status try_setting(timing *best, product *m, int runs) {
  const gpu_csr *S = &m->matrix;
  SP_TRY(CUSPARSE(cusparseCreateCsr, &m->S, S->rows, S->columns, S->entries, S->offsets.data,
                  S->indices.data, S->values.data, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                  CUSPARSE_INDEX_BASE_ZERO, type_of(m)));
  sprig_status status = time_setting(best, m, runs);
  sprig_status destroyed = CUSPARSE(cusparseDestroySpMat, m->S);
  return status ? status : destroyed;
}

static sprig_status find_best(timing *best, product *m, int runs) {
  const dense_case *known = m->known;
  const csr *S = known->S;
  int64_t width = known->width;
  SP_TRY(gpu_csr_write(&m->matrix, S));
  SP_TRY(gpu_write_reals(&m->matrix.values, S->values, S->entries, known->type));
  SP_TRY(gpu_write_reals(&m->left, known->sampled ? known->X : known->found, S->rows * width,
                         known->type));
  SP_TRY(gpu_write_reals(&m->right, known->Y, S->columns * width, known->type));
  SP_TRY(CUSPARSE(cusparseCreateDnMat, &m->X, S->rows, width, width, m->left.data, type_of(m),
                  CUSPARSE_ORDER_ROW));
  SP_TRY(CUSPARSE(cusparseCreateDnMat, &m->Y, S->columns, width, width, m->right.data, type_of(m),
                  CUSPARSE_ORDER_ROW));
  sprig_status status = GrB_SUCCESS;
  for (m->chosen = known->sampled ? sddmm_settings : spmm_settings; m->chosen->name; m->chosen++) {
    status = try_setting(best, m, runs);
    if (status == WRONG_RESULT) return status;
    SP_TRY(gpu_finish());
  }
  return best->median_ms > 0 ? GrB_SUCCESS : status;
}

sprig_status time_cusparse_dense(timing *timed, const dense_case *known, int runs) {
  SP_TRY(cusparse_open());
  product m = {.known = known};
  *timed = (timing){0};
  sprig_status status = find_best(timed, &m, runs);
  if (m.X && CUSPARSE(cusparseDestroyDnMat, m.X)) status = PEER_FAILED;
  if (m.Y && CUSPARSE(cusparseDestroyDnMat, m.Y)) status = PEER_FAILED;
  gpu_csr_release(&m.matrix);
  gpu_release(&m.left);
  gpu_release(&m.right);
  gpu_release(&m.workspace);
  return status;
}
