// Orders the library's stream with the caller's, and checks and copies the caller's
// memory.
#include "kernels/runtime/caller.h"

#include <cuda_runtime_api.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/trace.h"

static _Thread_local cudaStream_t callers_stream;

void sp_set_callers_stream(struct CUstream_st *stream) {
  callers_stream = stream;
}

sp_status sp_follow_callers_stream(void) {
  return sp_device_order(callers_stream, sp_device_stream());
}

sp_status sp_lead_callers_stream(void) {
  return sp_device_order(sp_device_stream(), callers_stream);
}

sp_status sp_check_callers_memory(const void *memory, sp_memory_space space) {
  struct cudaPointerAttributes found;
  int previous;
  SP_TRY(sp_device_enter(&previous));
  cudaError_t error = cudaPointerGetAttributes(&found, memory);
  SP_TRY(sp_device_leave(previous));
  SP_TRY(sp_device_check(error, "to describe an address"));
  if (space == SP_HOST && found.type == cudaMemoryTypeDevice)
    return SP_FAIL(SP_INVALID_VALUE, "an array is in GPU memory, but on_device is not set");
  if (space == SP_DEVICE && found.type == cudaMemoryTypeUnregistered)
    return SP_FAIL(SP_INVALID_VALUE, "on_device is set, but an array is not in GPU memory");
  if (found.type == cudaMemoryTypeDevice && found.device != sp_device_index())
    return SP_FAIL(SP_INVALID_VALUE, "an array is on GPU %d, but Sprig runs on GPU %d",
                   found.device, sp_device_index());
  return SP_OK;
}

sp_status sp_copy_lines_to_caller(void *to, sp_memory_space space, size_t pitch, const void *from,
                                  size_t line_bytes, size_t lines) {
  sp_trace_transfer(space, line_bytes * lines);
  // A pitch is limited to 2 GB, so contiguous lines are copied as one block.
  if (lines == 1 || pitch == line_bytes) return sp_device_copy(to, space, from, line_bytes * lines);
  cudaError_t error = cudaMemcpy2DAsync(to, pitch, from, line_bytes, line_bytes, lines,
                                        cudaMemcpyDefault, sp_device_stream());
  SP_TRY(sp_device_check(error, "in a copy"));
  return sp_device_wait();
}
