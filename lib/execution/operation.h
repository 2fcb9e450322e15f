// The life cycle of one operation. It first collects its operands' sizes and locations, and then
// starts on the CPU or the GPU, whichever suits them. It allocates from a scope that is released
// when it finishes, so the code in between can return at any failure.
#ifndef SPRIG_LIB_EXECUTION_OPERATION_H
#define SPRIG_LIB_EXECUTION_OPERATION_H

#include "kernels/table/kernels.h"
#include "lib/execution/context.h"

// Starts as {.name = name}.
typedef struct {
  const char *name;
  sp_demand demand;
  int64_t dense_work;  // That of reading the dense inputs through, which `demand` lacks so far.
  bool searches_dense; // A sparse operand leads, so the dense ones are only searched.
  sp_scope scope;
  int callers_device;
  const sp_kernels *kernels; // Set once it has started.
  bool is_final;             // It has written something, so it cannot be retried on the CPU.
  bool only_copies_out;      // It may fall back to the CPU even under `cuda`.
  bool fell_back;            // It is being run again on the CPU.
  bool runs_source;          // Its GPU kernels take the caller's types and operators, given source.
  bool needs_compiler;       // It has some of those.
  sp_status first_status;
} sp_operation;

// Before the operation starts, these add a raw array or an operator to its demand. An array that
// both sides have has SP_MEMORY_SPACES for its home.
void sp_include_values(sp_operation *operation, sp_type type, int64_t count, sp_memory_space home);
void sp_include_operator(sp_operation *operation, const sp_operator *op);
// Replaces the work that the operands so far have added.
void sp_estimate_work(sp_operation *operation, int64_t work);

sp_status sp_start(sp_operation *operation);
// Ends an operation, even one that never started, and returns its status. The cause of a failure is
// recorded in `output`, which is a handle or NULL.
GrB_Info sp_finish(sp_operation *operation, void *output, sp_status status);

// Evaluates `call`, which must include the operands, start the operation and do it. Under `auto`,
// if the GPU runs out of memory, it evaluates `call` again on the CPU. That is safe because a
// failed operation has changed nothing.
#define SP_ATTEMPT(operation, call)                                                                \
  (sp_falls_back(operation, call) ? (call) : (operation)->first_status)
// The same, followed by sp_finish. Collective operations must not use these, since one rank cannot
// retry alone.
#define SP_RUN(operation, output, call) sp_finish(operation, output, SP_ATTEMPT(operation, call))
bool sp_falls_back(sp_operation *operation, sp_status status);

#endif
