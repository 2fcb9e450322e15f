#include "lib/execution/index_sets.h"

#include "lib/execution/gather.h"
#include "lib/execution/matrix_ops.h"

sp_status sp_vector_of_indices(sp_operation *operation, sp_matrix *v, sp_indices set,
                               int64_t size) {
  sp_values marks;
  SP_TRY(sp_new_constant(operation, &marks, sp_integer(true), sp_built_in(SP_BOOL)));
  *v = sp_full_matrix(1, set.count, marks);
  return sp_embed_columns(operation, v, set, size);
}

sp_status sp_indices_of_vector(sp_operation *operation, sp_indices *set, sp_matrix v) {
  bool is_partial = v.nvals > 0 && v.nvals < v.ncols;
  if (is_partial) SP_TRY(sp_compress(operation, &v));
  *set = (sp_indices){v.nvals, 0, is_partial ? v.columns : NULL};
  return SP_OK;
}

static sp_status count_below(sp_operation *operation, int64_t *count, sp_indices set,
                             int64_t index) {
  int64_t low = 0, high = sp_max(0, sp_min(index - set.first, set.count));
  // Most ranges are whole, and on a GPU each look is a wait. So the first is at the end.
  for (int64_t middle = high - 1; set.listed && low < high; middle = (low + high) / 2) {
    int32_t found;
    SP_TRY(sp_scope_read(&operation->scope, &found, set.listed + middle, sizeof found));
    if (found < index)
      low = middle + 1;
    else
      high = middle;
  }
  *count = high;
  return SP_OK;
}

sp_status sp_shift_indices(sp_operation *operation, sp_indices *set, int64_t first, int64_t count,
                           int64_t shift) {
  if (!set->listed || count == 0) {
    *set = sp_consecutive(count ? set->first + first + shift : 0, count);
    return SP_OK;
  }
  if (count == set->count && shift == 0) return SP_OK;
  int32_t *shifted;
  sp_matrix part = {SP_CSR, .nvals = count, .columns = (int32_t *)set->listed + first};
  SP_TRY(SP_NEW(&operation->scope, shifted, count));
  *set = (sp_indices){count, 0, shifted};
  return operation->kernels->rename_columns(shifted, &part, sp_consecutive(0, INT32_MAX),
                                            sp_consecutive(shift, INT32_MAX));
}

sp_status sp_rank_among(sp_operation *operation, sp_indices *set, sp_indices rows) {
  if (set->listed && set->count > 0) {
    sp_matrix v;
    SP_TRY(sp_vector_of_indices(operation, &v, *set, INT32_MAX));
    SP_TRY(sp_keep_columns(operation, &v, rows));
    return sp_indices_of_vector(operation, set, v);
  }
  int64_t first, end;
  SP_TRY(count_below(operation, &first, rows, set->first));
  SP_TRY(count_below(operation, &end, rows, set->first + set->count));
  *set = sp_consecutive(first, end - first);
  return SP_OK;
}
