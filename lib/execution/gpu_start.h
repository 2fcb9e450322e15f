// When `auto` starts the GPU. A start takes as long as many whole jobs, so the CPU works on beside
// it, and only an operation that would outlast it waits.
#ifndef SPRIG_LIB_EXECUTION_GPU_START_H
#define SPRIG_LIB_EXECUTION_GPU_START_H

#include "lib/support.h"

// Whether a GPU is running for an operation with this much work, on an operand with so many
// entries. It may start one, or begin to.
bool sp_gpu_is_ready_for(int64_t work, int64_t entries);
// Counts the time of an operation that the GPU would have taken, had it been running.
void sp_note_time_without_gpu(double seconds);

#endif
