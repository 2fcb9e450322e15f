#include "kernels/jit/instances.h"

#include <stdlib.h>

#include "kernels/jit/disk_cache.h"
#include "kernels/runtime/host.h"
#include "kernels/runtime/lock.h"
#include "kernels/runtime/mix.h"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"
#include "kernels/runtime/tuning.h"

enum { BUCKETS = 1024 };

// What is known of one template and signature. Like the kernels that were compiled with the
// library, it stays until the process ends.
typedef struct instance {
  const sp_kernel_template *of;
  sp_signature signature;
  sp_kernel_strategy strategy; // Under which it was asked for.
  int64_t work;
  bool sought, refused; // It has been looked for on disk, and the compiler has failed on it.
  sp_binary ahead;      // From sp_compile_ahead, until it is loaded.
  sp_gpu_kernel kernel;
  const char *origin; // For the trace. NULL until it is loaded.
  struct instance *next;
} instance;

const sp_kernel_template *sp_kernel_templates;

static pthread_mutex_t finding = PTHREAD_MUTEX_INITIALIZER;
static instance *buckets[BUCKETS];

static sp_status out_of_memory(void) {
  return SP_FAIL(SP_OUT_OF_MEMORY, "no memory is left to compile a kernel");
}

// The caller's types differ only by size here, so that making them anew adds no instances.
static sp_signature with_numbered_types(sp_signature s) {
  sp_type *types[] = {&s.add.z,      &s.add.x, &s.add.y, &s.multiply.z, &s.multiply.x,
                      &s.multiply.y, &s.left,  &s.right, &s.result};
  for (size_t t = 0; t < SP_LENGTH(types); t++) types[t]->code = sp_type_number(*types[t]);
  return s;
}

static instance *look_up(const sp_kernel_template *of, const sp_signature *signature) {
  instance wanted = {of, with_numbered_types(*signature), .strategy = sp_forced_kernel_strategy()};
  const sp_operator *multiply = &wanted.signature.multiply;
  uint64_t codes = signature->add.code << 16 | multiply->code << 8 | (unsigned)multiply->z.code;
  instance **link = &buckets[sp_mix((uintptr_t)of ^ codes << 32) % BUCKETS];
  for (; *link; link = &(*link)->next)
    if ((*link)->of == of && (*link)->strategy == wanted.strategy &&
        sp_same_signature(&(*link)->signature, &wanted.signature))
      return *link;
  *link = malloc(sizeof wanted);
  if (*link) **link = wanted;
  return *link;
}

// Frees the binary.
static sp_status load(instance *it, sp_binary binary, const char *origin) {
  size_t name_size = strlen(binary.bytes) + 1;
  sp_status status =
      sp_device_load(&it->kernel, binary.bytes, binary.bytes + name_size, binary.size - name_size);
  if (status == SP_OK) it->origin = origin;
  if (status == SP_OK) sp_trace_kernel_load();
  free(binary.bytes);
  return status;
}

static sp_compilation compilation_of(const instance *it, const char *program) {
  const sp_device_facts *gpu = sp_device();
  return (sp_compilation){program, it->of->source.instance,
                          10 * gpu->capability_major + gpu->capability_minor};
}

static sp_status obtain(instance *it, const char *program, bool may_compile) {
  sp_compilation compilation = compilation_of(it, program);
  sp_digest key = sp_digest_of(compilation);
  sp_binary binary;
  bool caches = it->strategy != SP_KERNELS_COMPILED;
  it->sought = true;
  if (caches && sp_read_cached(&binary, key) && load(it, binary, "cached") == SP_OK) return SP_OK;
  if (!may_compile) return SP_OK;

  binary = it->ahead;
  it->ahead.bytes = NULL;
  if (!binary.bytes) SP_TRY(sp_compile(&binary, compilation));
  if (caches) sp_write_cached(key, binary, SP_MOST_CACHED_KERNEL_BYTES);
  if (it->strategy != SP_KERNELS_CACHED) return load(it, binary, "compiled");
  free(binary.bytes);
  if (sp_read_cached(&binary, key)) return load(it, binary, "cached");
  return SP_FAIL(SP_DEVICE_FAILED, "a kernel is to come from the cache, which cannot be written");
}

static bool is_required(const instance *it) {
  return sp_must_compile(&it->signature) || it->strategy != SP_KERNELS_AUTO;
}

// Leaves the instance unloaded if the interpreter is to run.
static sp_status load_if_due(instance *it, bool required) {
  bool may_compile = required || (it->work >= SP_WORK_WORTH_COMPILING && !it->refused);
  if (!may_compile && (it->sought || it->work < SP_WORK_WORTH_LOADING)) return SP_OK;
  if (!sp_have_compiler())
    return required ? SP_FAIL(SP_DEVICE_FAILED, "NVRTC is needed, and cannot be opened") : SP_OK;
  char *program = sp_write_program(it->of->source, &it->signature);
  sp_status status = program ? obtain(it, program, may_compile) : out_of_memory();
  free(program);
  // As when the GPU is newer than the compiler. The interpreter gives the same result.
  it->refused = status != SP_OK;
  return required ? status : SP_OK;
}

// The caller holds `finding`.
static sp_status find_compiled(sp_gpu_kernel *kernel, const sp_kernel_template *of,
                               const sp_signature *signature, int64_t work) {
  instance *it = look_up(of, signature);
  if (!it) return out_of_memory();
  if (!it->origin) {
    if (work >= SP_WORK_ABOVE_A_LAUNCH) it->work = sp_min(it->work + work, SP_WORK_WORTH_COMPILING);
    SP_TRY(load_if_due(it, is_required(it)));
  }
  if (it->origin) *kernel = it->kernel;
  sp_trace_kernel(it->origin ? it->origin : "interpreted");
  return SP_OK;
}

sp_status sp_find_instance(sp_gpu_kernel *kernel, const sp_kernel_template *of,
                           const sp_signature *signature, int64_t work) {
  sp_kernel_strategy strategy = sp_forced_kernel_strategy();
  for (int i = 0; i < of->listed_count && strategy == SP_KERNELS_AUTO; i++)
    if (sp_same_signature(&of->listed[i].signature, signature)) {
      *kernel = (sp_gpu_kernel){.built_in = of->listed[i].kernel};
      return SP_OK;
    }
  *kernel = (sp_gpu_kernel){.built_in = of->interpreters[signature->word_bytes == 8]};
  if (strategy == SP_KERNELS_INTERPRETED && !sp_must_compile(signature)) {
    sp_trace_kernel("interpreted");
    return SP_OK;
  }
  sp_lock(&finding);
  sp_status status = find_compiled(kernel, of, signature, work);
  sp_unlock(&finding);
  return status;
}

static void compile_unless_cached(instance *it) {
  char *program = sp_write_program(it->of->source, &it->signature);
  sp_binary cached;
  if (!program) return;
  if (sp_read_cached(&cached, sp_digest_of(compilation_of(it, program))))
    free(cached.bytes);
  else
    (void)sp_compile(&it->ahead, compilation_of(it, program));
  free(program);
}

void sp_compile_ahead(const sp_coming_launch *launches, int count, const sp_signature *signature) {
  instance *due[SP_MOST_COMING_LAUNCHES];
  int due_count = 0;
  if (sp_forced_kernel_strategy() != SP_KERNELS_AUTO) return;
  sp_lock(&finding);
  for (int n = 0; n < count; n++) {
    instance *it = look_up(launches[n].of, signature);
    if (it && !it->origin && !it->refused && !it->ahead.bytes &&
        (is_required(it) || it->work + launches[n].work >= SP_WORK_WORTH_COMPILING))
      due[due_count++] = it;
  }
  if (due_count > 1 && sp_have_compiler()) {
#pragma omp parallel for num_threads(sp_min(due_count, sp_max_threads()))
    for (int n = 0; n < due_count; n++) compile_unless_cached(due[n]);
  }
  sp_unlock(&finding);
}
