// SpGEMM over any semiring of built-in types, with the numeric pass specialised for it.
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/spgemm/two_passes.cuh"

namespace sprig {
namespace {

#define HEADER "kernels/cuda/spgemm/spgemm_kernels.cuh"
SP_SPECIALISE(STAGE_ROWS, Unlisted, HEADER, stage_rows<SemiringSum<Algebra>>);
SP_SPECIALISE(SUM_DENSE_ROWS, Unlisted, HEADER,
              sum_dense_rows<SemiringSum<Algebra>, WriteSums<Algebra>>);
SP_SPECIALISE(SUM_HASHED_ROWS, Unlisted, HEADER,
              sum_hashed_rows<SemiringSum<Algebra>, WriteSums<Algebra>>);
SP_SPECIALISE(SUM_HASHED_TILES, Unlisted, HEADER,
              sum_hashed_tiles<SemiringSum<Algebra>, WriteSums<Algebra>>);
SP_SPECIALISE(SUM_WARP_PER_ROW, Unlisted, HEADER,
              sum_warp_per_row<SemiringSum<Algebra>, WriteSums<Algebra>>);
SP_SPECIALISE(MERGE_FEW_WAYS, Unlisted, HEADER,
              sum_thread_per_row<FEW_WAYS, SemiringSum<Algebra>, WriteSums<Algebra>>);
SP_SPECIALISE(MERGE_MANY_WAYS, Unlisted, HEADER,
              sum_thread_per_row<MANY_WAYS, SemiringSum<Algebra>, WriteSums<Algebra>>);

// The host lays out cells and operands as the interpreter of this Word does, and so does every
// other instance.
template <class Word>
sp_status multiply(sp_scope *scope, sp_matrix *C, const sp_matrix &A, const sp_matrix &B,
                   const sp_signature &signature, Excluded excluded) {
  SemiringSum<Interpreted<Word>> sum = {{signature}, 0};
  alignas(uint64_t) char stored[sizeof(uint64_t)] = {};
  sp_write({stored, signature.result, false}, 0, signature.identity, signature.result);
  memcpy(&sum.identity, stored, sizeof sum.identity);
  return count_and_write(C, spgemm_of(scope, A, B, sum), excluded, [&](const auto &planned) {
    return write_all_entries(*C, planned, excluded);
  });
}

const sp_kernel_template *template_for(RowMethod method) {
  switch (method) {
  case STAGING: return STAGE_ROWS(0).of;
  case DENSE_CELLS: return SUM_DENSE_ROWS(0).of;
  case HASHING: return SUM_HASHED_ROWS(0).of;
  case HASHING_TILES: return SUM_HASHED_TILES(0).of;
  case SORTING: return SUM_WARP_PER_ROW(0).of;
  case MERGING_FEW: return MERGE_FEW_WAYS(0).of;
  default: return MERGE_MANY_WAYS(0).of;
  }
}

// With shortcuts for both operators, these kernels gain at most a seventh by being compiled.
int64_t work_of(const sp_signature &signature, const Plan &plan, int begin, int end) {
  if (signature.add_shortcut != SP_NO_SHORTCUT && signature.multiply_shortcut != SP_NO_SHORTCUT)
    return 0;
  return products_before(plan, end) - products_before(plan, begin);
}

} // namespace

sp_status find_row_kernel(sp_gpu_kernel *kernel, RowMethod method, const sp_signature &signature,
                          const Plan &plan, int begin, int end) {
  return sp_find_instance(kernel, template_for(method), &signature,
                          work_of(signature, plan, begin, end));
}

void compile_row_kernels(const sp_signature &signature, const Plan &plan, bool sorts) {
  sp_coming_launch launches[SP_MOST_COMING_LAUNCHES];
  int count = 0;
  auto expect = [&](RowMethod method, int begin, int end) {
    if (begin < end)
      launches[count++] = {template_for(method), work_of(signature, plan, begin, end)};
  };
  auto hashed_past = [&](int row_class) {
    return (int)sp_max(plan.rows_above[row_class], plan.tiled_hash_rows);
  };
  expect(STAGING, 0, plan.staged_rows);
  expect(DENSE_CELLS, 0, plan.dense_rows);
  expect(HASHING_TILES, plan.dense_rows, plan.tiled_hash_rows);
  int first_sorted = hashed_past(sorts ? HEAVIEST_WARP_CLASS : HEAVIEST_THREAD_CLASS);
  expect(HASHING, plan.tiled_hash_rows, first_sorted);
  expect(SORTING, first_sorted, hashed_past(HEAVIEST_THREAD_CLASS));
  expect(MERGING_MANY, hashed_past(HEAVIEST_THREAD_CLASS), hashed_past(LIGHTEST_CLASS));
  expect(MERGING_FEW, hashed_past(LIGHTEST_CLASS), plan.rows);
  sp_compile_ahead(launches, count, &signature);
}

sp_status spgemm_over_semiring(sp_scope *scope, sp_matrix *C, const sp_matrix &A,
                               const sp_matrix &B, const sp_semiring &semiring, Excluded excluded) {
  sp_signature signature = product_signature(semiring);
  return signature.word_bytes == 4 ? multiply<uint32_t>(scope, C, A, B, signature, excluded)
                                   : multiply<uint64_t>(scope, C, A, B, signature, excluded);
}

} // namespace sprig
