// SpGEMM: the product of two sparse matrices over a semiring (Gustavson, 1978). A symbolic pass
// counts each row's entries, and a numeric pass writes them. plan.cuh says how rows are summed.
#include "kernels/cuda/spgemm/two_passes.cuh"
#include "kernels/cuda/tuning.cuh"

namespace sprig {

// AllEntries for integer cells, an FP32 result and no mask. A pass over dense rows spends most of
// its instructions on cells, so leaving out the tests for other cases pays.
struct FloatEntries {
  int32_t *columns;
  float *values;
  float unit;

  __device__ int first_column(int) const { return 0; }
  __device__ bool keeps_all() const { return true; }
  __device__ bool keeps(int, int, uint32_t cell) const { return cell != 0; }
  __device__ void write(int64_t position, int, int column, uint32_t cell) const {
    columns[position] = column;
    values[position] = unit * (float)cell;
  }
};

template <class Sum>
static sp_status write_entries(const sp_matrix &C, const Spgemm<Sum> &spgemm, Excluded excluded,
                               const sp_value *unit) {
  if constexpr (SUMS_INTEGERS<Sum>)
    if (unit && C.values.type.code == SP_FP32 && !excluded.offsets &&
        C.nvals >= ENTRIES_WORTH_A_WAIT) {
      sp_value size;
      SP_TRY(sp_scope_read(spgemm.scope, &size, unit, sizeof size));
      FloatEntries floats = {C.columns, (float *)C.values.data, (float)size.f};
      return spgemm.run(WriteEpilogue<FloatEntries>{floats, C.offsets, false});
    }
  return write_all_entries(C, spgemm, excluded, unit);
}

template <class Sum>
static sp_status multiply(sp_matrix *C, Spgemm<Sum> spgemm, Excluded excluded,
                          const sp_value *unit = nullptr) {
  return count_and_write(C, spgemm, excluded, [&](const Spgemm<Sum> &planned) {
    return write_entries(*C, planned, excluded, unit);
  });
}

sp_status spgemm_counted(sp_scope *scope, sp_matrix *C, sp_matrix A, sp_matrix B,
                         sp_semiring semiring, Excluded excluded) {
  sp_value *term = nullptr;
  if (sp_is_idempotent(&semiring.add)) {
    SP_TRY(sp_new_values(scope, &C->values, C->values.type, 1));
    C->values.iso = true;
  } else {
    SP_TRY(SP_NEW(scope, term, 1));
  }
  sp_values values = C->values;
  SP_TRY(for_each(1, [=] __device__(int64_t) {
    sp_value only = sp_only_term(&semiring.multiply, A.values, B.values);
    if (term)
      *term = only;
    else
      sp_write(values, 0, only, values.type);
  }));
  return multiply(C, spgemm_of(scope, A, B, Counted()), excluded, term);
}

sp_status spgemm_quantized(sp_scope *scope, sp_matrix *C, sp_matrix A, sp_matrix B, double size,
                           Excluded excluded) {
  sp_value *unit, value = sp_is_float(C->values.type) ? sp_real(size) : sp_integer((int64_t)size);
  SP_TRY(SP_NEW(scope, unit, 1));
  SP_TRY(for_each(1, [=] __device__(int64_t) { *unit = value; }));
  return multiply(C, spgemm_of(scope, A, B, Quantized()), excluded, unit);
}

sp_status spgemm_plus_times(sp_scope *scope, sp_matrix *C, sp_matrix A, sp_matrix B,
                            sp_summation summation, Excluded excluded) {
  return summation == SP_SUM_FP32
             ? multiply(C, spgemm_of(scope, A, B, PlusTimes<float>()), excluded)
             : multiply(C, spgemm_of(scope, A, B, PlusTimes<double>()), excluded);
}

} // namespace sprig
