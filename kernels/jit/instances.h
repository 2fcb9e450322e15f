// Finds the instance of a kernel's template that a launch should run: one that was compiled with
// the library, one that is compiled now or was on an earlier run, or the interpreter.
#ifndef SPRIG_KERNELS_JIT_INSTANCES_H
#define SPRIG_KERNELS_JIT_INSTANCES_H

#include "kernels/jit/program.h"
#include "kernels/runtime/device.h"

SP_BEGIN_C

typedef struct {
  sp_signature signature;
  const void *kernel;
} sp_listed_instance;

// What a kernel's signatures are made by.
typedef enum { SP_OVER_SEMIRINGS, SP_OVER_MONOIDS, SP_OVER_OPERATORS } sp_algebra_kind;

// SP_SPECIALISE, in kernels/cuda/specialise.cuh, defines one of these.
typedef struct sp_kernel_template {
  sp_kernel_source source;
  sp_algebra_kind kind;
  const void *interpreters[2]; // On words of 4 and of 8 bytes.
  const sp_listed_instance *listed;
  int listed_count;
  const struct sp_kernel_template *next;
} sp_kernel_template;

// All of them, for tests. Each adds itself as the program starts.
extern const sp_kernel_template *sp_kernel_templates;

// `work` is the number of terms or entries that the launch will take. It adds up over the launches
// of one signature, until compiling is worth while.
sp_status sp_find_instance(sp_gpu_kernel *kernel, const sp_kernel_template *of,
                           const sp_signature *signature, int64_t work);

// A launch that is soon to come.
typedef struct {
  const sp_kernel_template *of;
  int64_t work;
} sp_coming_launch;

enum { SP_MOST_COMING_LAUNCHES = 8 };

// Compiles side by side the instances that sp_find_instance would compile one after another. It
// leaves any failure for that to report.
void sp_compile_ahead(const sp_coming_launch *launches, int count, const sp_signature *signature);

SP_END_C

#endif
