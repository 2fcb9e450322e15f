#include "lib/execution/transposes.h"

#include "kernels/runtime/device.h"
#include "kernels/runtime/lock.h"
#include "lib/execution/tuning.h"

// The peak memory of making a transpose.
enum { TRANSPOSING_BYTES_PER_ENTRY = 48 };

// The caller holds the lock.
static sp_status view_transpose(sp_operation *operation, sp_hyper *A, sp_container *operand) {
  if (operand->transpose.shape.nvals > 0) return sp_view_storage(operation, A, &operand->transpose);
  SP_TRY(sp_view_storage(operation, A, &operand->storage));
  SP_TRY(sp_transpose_any(operation, A));
  SP_TRY(sp_choose_rows(operation, A, true));
  operand->transpose = sp_storage_keep_hyper(&operation->scope, A);
  sp_list_derived(operand);
  return SP_OK;
}

sp_status sp_view_kept_transpose(sp_operation *operation, sp_hyper *A, sp_container *operand) {
  sp_lock(&operand->lock);
  sp_status status = view_transpose(operation, A, operand);
  sp_unlock(&operand->lock);
  return status;
}

bool sp_transpose_is_free(sp_container *operand) {
  sp_lock(&operand->lock);
  bool cached = operand->transpose.shape.nvals > 0;
  sp_unlock(&operand->lock);
  return cached || operand->symmetric || operand->storage.shape.format != SP_CSR;
}

bool sp_has_room_to_transpose(const sp_container *operand, sp_memory_space space) {
  size_t needed = (size_t)operand->storage.shape.nvals * TRANSPOSING_BYTES_PER_ENTRY;
  return space == SP_DEVICE ? sp_device_can_spare((double)needed) : needed <= sp_budget_left(space);
}

bool sp_transpose_repays(sp_container *operand, sp_memory_space space) {
  if (sp_transpose_is_free(operand)) return true;
  bool hinted = operand->orientation == GrB_COLMAJOR || operand->orientation == GrB_BOTH;
  // Wide values make it cost several products, which must then have asked for it.
  int64_t wishes = operand->storage.shape.values.iso ? 0 : operand->type.size;
  wishes = wishes > (int64_t)sizeof(double) ? wishes / SP_VALUE_BYTES_PER_WISH : 1;
  return sp_keeps_transpose(operand) && (hinted || operand->transpose_wishes++ >= wishes) &&
         sp_has_room_to_transpose(operand, space);
}
