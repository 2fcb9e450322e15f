// Converts row offsets and vector patterns to and from the compact forms that ranks send each
// other.
#include "kernels/cpu/parallel.h"

sp_status sp_cpu_row_lengths(int64_t *lengths, const sp_matrix *A) {
  const int64_t *offsets = A->offsets, nrows = A->nrows;
#pragma omp parallel for simd num_threads(sp_threads_for(nrows))
  for (int64_t i = 0; i < nrows; i++) lengths[i] = offsets[i + 1] - offsets[i];
  return SP_OK;
}

sp_status sp_cpu_exclusive_scan(sp_scope *scope, int64_t *counts, int64_t length) {
  (void)scope;
  sp_exclusive_scan(counts, length);
  return SP_OK;
}

sp_status sp_cpu_pack_bits(uint32_t *words, const bool *present, int64_t size) {
  SP_PARALLEL(size)
  for (int64_t first = 0; first < size; first += SP_WORD_BITS) {
    uint32_t word = 0;
    for (int64_t bit = 0; bit < sp_min(SP_WORD_BITS, size - first); bit++)
      word |= (uint32_t)present[first + bit] << bit;
    words[first / SP_WORD_BITS] = word;
  }
  return SP_OK;
}

sp_status sp_cpu_decode_pattern(bool *present, sp_coded_pattern pattern) {
  int64_t steps = sp_decoding_steps(pattern);
  SP_PARALLEL(steps)
  for (int64_t k = 0; k < steps; k++) sp_decode_step(present, pattern, k);
  return SP_OK;
}

// Writing each flag only once keeps the threads from passing popular ones back and forth.
sp_status sp_cpu_mark_indices(bool *flags, const int32_t *indices, int64_t count) {
  SP_PARALLEL(count)
  for (int64_t k = 0; k < count; k++)
    if (!__atomic_load_n(&flags[indices[k]], __ATOMIC_RELAXED))
      __atomic_store_n(&flags[indices[k]], true, __ATOMIC_RELAXED);
  return SP_OK;
}

sp_status sp_cpu_route_indices(int32_t *routed, int64_t *firsts, const sp_matrix *v,
                               sp_routes routes) {
  for (int r = 0; r <= routes.ranks; r++)
    firsts[r] = sp_seek_column(v->columns, 0, v->nvals, routes.starts[r]);
  for (int r = 0; r < routes.ranks; r++) {
    int64_t shift = routes.destinations[r] - routes.starts[r];
    for (int64_t k = firsts[r]; k < firsts[r + 1]; k++)
      routed[k] = (int32_t)(v->columns[k] + shift);
  }
  return SP_OK;
}
