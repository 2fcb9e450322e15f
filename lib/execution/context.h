// The state of the library as a whole: its mode, and which back end runs an operation.
#ifndef SPRIG_LIB_EXECUTION_CONTEXT_H
#define SPRIG_LIB_EXECUTION_CONTEXT_H

#include "lib/support.h"
#include "sprig/backend.h"

typedef struct {
  int64_t work;         // An estimate, in nanoseconds on one core.
  sp_memory_space home; // Where the largest operand is, of those that only one side has.
  int64_t home_entries; // That operand's.
  bool is_anchored;     // An operand is the caller's memory, of which no copy would be kept.
  bool host_only;       // As for a user-defined type or operator.
} sp_demand;

// Overrides SPRIG_BACKEND before the library starts. Unlike sprig_set_backend, it leaves starting
// the GPU to the first operation.
void sp_ask_for_backend(sprig_backend backend);

// Reads the environment, the first time only. With SPRIG_BACKEND=cuda this starts the GPU.
sp_status sp_start_library(void);
bool sp_is_worth_launching(sp_demand demand);
// Chooses where an operation runs. It starts the library if need be, and the GPU if that now pays.
sp_status sp_choose_memory_space(sp_memory_space *space, sp_demand demand);
// Whether the back end is `auto`. Only then does an operation's work decide where it runs, and may
// it fall back to the CPU.
bool sp_chooses_by_work(void);

bool sp_is_blocking(void);
// Does nothing if no GPU was started.
sp_status sp_wait_for_device(void);

#endif
