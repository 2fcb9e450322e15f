// Streams other than the library's, and their order with it.
#include <cuda_runtime_api.h>

#include "kernels/runtime/device.h"

static cudaError_t chain(cudaStream_t first, cudaStream_t second) {
  cudaEvent_t event;
  cudaError_t error = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  if (error != cudaSuccess) return error;
  error = cudaEventRecord(event, first);
  if (error == cudaSuccess) error = cudaStreamWaitEvent(second, event, 0);
  cudaError_t destroyed = cudaEventDestroy(event); // CUDA keeps it until it has happened.
  return error != cudaSuccess ? error : destroyed;
}

// Events, and the default stream, belong to the current GPU.
sp_status sp_device_order(struct CUstream_st *first, struct CUstream_st *second) {
  int previous;
  SP_TRY(sp_device_enter(&previous));
  cudaError_t error = chain(first, second);
  SP_TRY(sp_device_leave(previous));
  return sp_device_check(error, "to join two streams");
}

sp_status sp_device_poll(bool *finished, struct CUstream_st *polled) {
  cudaError_t error = cudaStreamQuery(polled);
  *finished = error == cudaSuccess;
  return error == cudaErrorNotReady ? SP_OK : sp_device_check(error, "in a kernel");
}

sp_status sp_device_new_side_stream(struct CUstream_st **side) {
  int previous, least, greatest;
  SP_TRY(sp_device_enter(&previous));
  cudaError_t error = cudaDeviceGetStreamPriorityRange(&least, &greatest);
  if (error == cudaSuccess)
    error = cudaStreamCreateWithPriority(side, cudaStreamNonBlocking, greatest);
  SP_TRY(sp_device_leave(previous));
  return sp_device_check(error, "to make a stream");
}

void sp_device_free_side_stream(struct CUstream_st *side) {
  // It fails only if the GPU is lost, and the stream with it.
  if (side && cudaStreamDestroy(side) != cudaSuccess) (void)cudaGetLastError();
}
