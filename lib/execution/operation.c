#include "lib/execution/operation.h"

#include "kernels/jit/compiler.h"
#include "kernels/runtime/caller.h"
#include "kernels/runtime/contention.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/nvtx.h"
#include "kernels/runtime/trace.h"
#include "lib/execution/gpu_start.h"
#include "lib/execution/tuning.h"
#include "lib/objects/types.h"

static void include_callers_own(sp_operation *operation, bool has_source) {
  operation->needs_compiler = true;
  operation->demand.host_only |= !operation->runs_source || !has_source;
}

void sp_include_values(sp_operation *operation, sp_type type, int64_t count, sp_memory_space home) {
  operation->demand.work += SP_STEPS_PER_ENTRY * count;
  if (sp_is_user(type)) include_callers_own(operation, sp_type_has_source(type));
  if (home == SP_MEMORY_SPACES || count <= operation->demand.home_entries) return;
  operation->demand.home_entries = count;
  operation->demand.home = home;
}

void sp_include_operator(sp_operation *operation, const sp_operator *op) {
  if (op->function) include_callers_own(operation, op->source != NULL);
}

void sp_estimate_work(sp_operation *operation, int64_t work) {
  operation->demand.work = work;
  operation->dense_work = 0;
}

sp_status sp_start(sp_operation *operation) {
  if (!operation->searches_dense) operation->demand.work += operation->dense_work;
  SP_TRY(sp_choose_memory_space(&operation->scope.space, operation->demand));
  bool lacks_compiler =
      operation->scope.space == SP_DEVICE && operation->needs_compiler && !sp_have_compiler();
  if (lacks_compiler) operation->scope.space = SP_HOST;
  if (operation->scope.space == SP_DEVICE) SP_TRY(sp_device_enter(&operation->callers_device));
  if (operation->scope.space == SP_HOST) sp_look_for_contention(operation->demand.work);
  if (!operation->kernels) sp_nvtx_push(operation->name);
  operation->kernels = sp_kernels_on(operation->scope.space);
  sp_trace_begin();
  if (operation->fell_back) sp_trace_kernel("fallback");
  if (lacks_compiler) sp_trace_kernel("missing:nvrtc");
  return SP_OK;
}

GrB_Info sp_finish(sp_operation *operation, void *output, sp_status status) {
  sp_memory_space space = operation->scope.space;
  if (space == SP_DEVICE && operation->scope.follows_caller) {
    sp_status led = sp_lead_callers_stream();
    if (status == SP_OK) status = led;
  }
  sp_scope_close(&operation->scope);
  if (operation->kernels) {
    // Without this wait, the trace would time only the launches.
    if (status == SP_OK && space == SP_DEVICE && (sp_is_blocking() || sp_trace_enabled()))
      status = sp_wait_for_device();
    sp_status left = space == SP_DEVICE ? sp_device_leave(operation->callers_device) : SP_OK;
    if (status == SP_OK) status = left;
    double seconds = sp_trace_end(operation->name, space);
    sp_nvtx_pop();
    if (operation->fell_back && !operation->only_copies_out && status == SP_OK) sp_trace_fallback();
    if (space == SP_HOST && sp_is_worth_launching(operation->demand))
      sp_note_time_without_gpu(seconds);
  }
  return sp_report(output, status);
}

bool sp_falls_back(sp_operation *operation, sp_status status) {
  operation->first_status = status;
  if (status != SP_OUT_OF_MEMORY || operation->scope.space != SP_DEVICE || operation->is_final)
    return false;
  if (!operation->only_copies_out && !sp_chooses_by_work()) return false;
  (void)sp_finish(operation, NULL, status); // It would only return `status`.
  *operation = (sp_operation){.name = operation->name,
                              .demand.host_only = true,
                              .only_copies_out = operation->only_copies_out,
                              .fell_back = true};
  return true;
}
