// A stand-in for the few CUDA calls that start a GPU, with the state that tests look at. The linker
// sends the library's calls here, so machines that a test cannot have can be described.
#ifndef SPRIG_TESTS_LIBRARY_KERNELS_RUNTIME_SIMULATED_GPUS_CUDA_H
#define SPRIG_TESTS_LIBRARY_KERNELS_RUNTIME_SIMULATED_GPUS_CUDA_H

#include <stdbool.h>

enum { SIMULATED_GPUS = 2 };

// Two GPUs of compute capability 12.0, under a driver for CUDA 12.8.
typedef struct {
  bool refuses_kernels;
  bool has_context[SIMULATED_GPUS];
  _Atomic bool is_stalled; // The driver does not answer until this is cleared.
} simulated_machine;

extern simulated_machine machine;
// The GPU whose context is current on this thread, or -1.
extern _Thread_local int current_gpu;

#endif
