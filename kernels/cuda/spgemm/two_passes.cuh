// The two passes of SpGEMM, however it sums: one counts each row's entries, and one writes them.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_TWO_PASSES_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_TWO_PASSES_CUH

#include "kernels/cuda/spgemm/count.cuh"
#include "kernels/cuda/spgemm/routes.cuh"

namespace sprig {

// Sets the lengths of the rows that are not dense, and perhaps the plan's `column_classes`.
sp_status count_hashed_rows(int64_t *lengths, Plan *plan, const Spgemm<Counted> &structure,
                            Excluded excluded);

// Allocates C's arrays, and calls write(spgemm) to fill them.
template <class Sum, class Write>
sp_status count_and_write(sp_matrix *C, Spgemm<Sum> spgemm, Excluded excluded, Write write) {
  sp_scope *scope = spgemm.scope;
  RowChunks chunks = {};
  spgemm.chunks = &chunks;
  SP_TRY(spgemm.start({1, true, true}));
  SP_TRY(SP_NEW_ZEROED(scope, C->offsets, C->nrows + 1));
  SP_TRY(count_dense_rows(C->offsets, spgemm, {excluded}));
  SP_TRY(count_hashed_rows(C->offsets, &spgemm.plan, spgemm.structure(), excluded));
  SP_TRY(exclusive_scan(scope, C->offsets, C->nrows, &C->nvals));
  SP_TRY(sp_new_columns(scope, C, C->nvals));
  if (!C->values.iso) SP_TRY(sp_new_values(scope, &C->values, C->values.type, C->nvals));
  SP_TRY(write(spgemm));
  sp_scope_drop(scope, spgemm.staged);
  return SP_OK;
}

template <class Sum>
sp_status write_all_entries(const sp_matrix &C, const Spgemm<Sum> &spgemm, Excluded excluded,
                            const sp_value *unit = nullptr) {
  return spgemm.run(
      WriteEpilogue<AllEntries<Sum>>{{excluded, C.columns, C.values, unit}, C.offsets, false});
}

} // namespace sprig

#endif
