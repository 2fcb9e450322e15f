// SpMM: sparse times dense. Threads take chunks with equally many entries of A, and a second pass
// finishes the rows that span chunks. kernels/common/dense/dense.h describes the chunks.
#include "kernels/cpu/dense/register_tile.h"
#include "kernels/runtime/trace.h"

enum { CHUNK_BITS = 12, ENTRIES_AHEAD = 16 };

typedef struct {
  const sp_dense_epilogue *to;
  const sp_matrix *A;
  const sp_dense *B;
  double *partials; // A row of B's width for each slot.
} spmm_job;

SP_SPECIALISED sp_register_tile sum_tile(bool single, const spmm_job *m, int64_t begin, int64_t end,
                                         int64_t column, int count) {
  sp_register_tile sums = {{0}};
  const sp_matrix *A = m->A;
  for (int64_t p = begin; p < end; p++) {
    const char *ahead =
        sp_reals_at(single, m->B, A->columns[sp_min(p + ENTRIES_AHEAD, A->nvals - 1)], column);
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + SP_TILE_BYTES / 2);
    sp_add_multiple(single, &sums, sp_read_real(A->values, p),
                    sp_reals_at(single, m->B, A->columns[p], column), count);
  }
  return sums;
}

SP_SPECIALISED void sum_row_in_chunk(bool single, const spmm_job *m, int64_t row, int64_t chunk) {
  const int64_t *bounds = m->A->offsets + row;
  int64_t begin = sp_max(bounds[0], chunk << CHUNK_BITS), ncols = m->B->ncols;
  int64_t end = sp_min(bounds[1], (chunk + 1) << CHUNK_BITS);
  double *partial = m->partials + sp_partial_slot(chunk, bounds[0] >> CHUNK_BITS == chunk) * ncols;
  int length = sp_tile_length(single);
  for (int64_t column = 0; column < ncols; column += length) {
    int count = (int)sp_min(length, ncols - column);
    sp_register_tile sums = count == length ? sum_tile(single, m, begin, end, column, length)
                            : count == length / 2
                                ? sum_tile(single, m, begin, end, column, length / 2)
                                : sum_tile(single, m, begin, end, column, count);
    if (sp_is_cut(bounds[0], bounds[1], CHUNK_BITS))
      for (int j = 0; j < count; j++) partial[column + j] = sp_tile_sum(single, &sums, j);
    else
      sp_deliver_tile(single, m->to, (sp_coordinate){row, column}, &sums, count);
  }
}

static SP_WIDELY_VECTORISED void sum_chunk(const spmm_job *m, int64_t chunk) {
  const sp_matrix *A = m->A;
  int64_t end = sp_min((chunk + 1) << CHUNK_BITS, A->nvals);
  int64_t row = sp_seek_row(A->offsets, 0, A->nrows - 1, chunk << CHUNK_BITS);
  for (; A->offsets[row] < end; row++) {
    if (A->offsets[row] == A->offsets[row + 1]) continue;
    if (m->B->values.type.code == SP_FP32)
      sum_row_in_chunk(true, m, row, chunk);
    else
      sum_row_in_chunk(false, m, row, chunk);
  }
}

static void finish_row(const spmm_job *m, int64_t row) {
  int64_t begin = m->A->offsets[row], end = m->A->offsets[row + 1], ncols = m->B->ncols;
  if (begin < end && !sp_is_cut(begin, end, CHUNK_BITS)) return;
  int64_t past_last = begin < end ? ((end - 1) >> CHUNK_BITS) + 1 : 0;
  for (int64_t column = 0; column < ncols; column++) {
    double sum = 0;
    for (int64_t chunk = begin >> CHUNK_BITS; chunk < past_last; chunk++)
      sum += m->partials[sp_partial_slot(chunk, begin >> CHUNK_BITS == chunk) * ncols + column];
    sp_deliver_sum(m->to, row, column, sp_rounded(sum, m->B->values.type).f);
  }
}

sp_status sp_cpu_spmm(sp_scope *scope, const sp_dense_epilogue *to, const sp_matrix *A,
                      const sp_dense *B) {
  spmm_job m = {to, A, B, NULL};
  int64_t chunks = sp_divide_up(A->nvals, 1 << CHUNK_BITS);
  SP_TRY(SP_NEW(scope, m.partials, 2 * chunks * B->ncols));
  sp_trace_kernel("spmm");
#pragma omp parallel for schedule(dynamic) num_threads(sp_threads_for(A->nvals * B->ncols))
  for (int64_t chunk = 0; chunk < chunks; chunk++) sum_chunk(&m, chunk);
  SP_PARALLEL_ROWS(A->nrows * B->ncols)
  for (int64_t row = 0; row < A->nrows; row++) finish_row(&m, row);
  return SP_OK;
}
