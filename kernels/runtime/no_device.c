// device.h, caller.h and toolkit.h for a build without CUDA, in which no device ever starts.
#include "kernels/runtime/caller.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/toolkit.h"

// NOLINTBEGIN(readability-non-const-parameter)
#pragma GCC diagnostic ignored "-Wunused-parameter"

static sp_status absent(void) {
  return SP_FAIL(SP_DEVICE_FAILED, "no GPU: Sprig was built without CUDA");
}

// clang-format off
sp_status sp_device_count(int *count) { return absent(); }
sp_status sp_device_describe(sp_device_facts *facts, int index) { return absent(); }
int sp_device_index(void) { return 0; }
sp_status sp_device_choose(int index) { return absent(); }
sp_status sp_device_start(void) { return absent(); }
bool sp_device_started(void) { return false; }
const sp_device_facts *sp_device(void) { return NULL; }
sp_status sp_device_enter(int *previous) { return absent(); }
sp_status sp_device_leave(int previous) { return absent(); }
sp_status sp_device_trim_pool(void) { return absent(); }
struct CUstream_st *sp_device_stream(void) { return NULL; }
sp_status sp_device_allocate(void **memory, size_t bytes) { return absent(); }
void sp_device_free(void *memory) {}
sp_status sp_device_reserved_bytes(size_t *bytes) { return absent(); }
bool sp_device_can_spare(double bytes) { return false; }
sp_status sp_device_pin(void **memory, size_t bytes) { return absent(); }
void sp_device_unpin(void *memory) {}
sp_status sp_device_copy(void *to, sp_memory_space destination, const void *from, size_t bytes) { return absent(); }
sp_status sp_device_upload_narrowed(int32_t *to, bool *overflowed, const int64_t *from, int64_t count) { return absent(); }
sp_status sp_device_copy_within(void *to, const void *from, size_t bytes) { return absent(); }
sp_status sp_device_poll(bool *finished, struct CUstream_st *polled) { return absent(); }
sp_status sp_device_order(struct CUstream_st *first, struct CUstream_st *second) { return absent(); }
sp_status sp_device_new_side_stream(struct CUstream_st **side) { return absent(); }
void sp_device_free_side_stream(struct CUstream_st *side) {}
sp_status sp_device_zero(void *memory, size_t bytes) { return absent(); }
sp_status sp_device_wait(void) { return absent(); }
uint64_t sp_device_waits(void) { return 0; }
void sp_set_callers_stream(struct CUstream_st *stream) {}
sp_status sp_follow_callers_stream(void) { return absent(); }
sp_status sp_lead_callers_stream(void) { return absent(); }
sp_status sp_check_callers_memory(const void *memory, sp_memory_space space) { return absent(); }
sp_status sp_copy_lines_to_caller(void *to, sp_memory_space space, size_t pitch, const void *from, size_t line_bytes, size_t lines) { return absent(); }
sp_status sp_device_load(sp_gpu_kernel *kernel, const char *name, const void *code, size_t bytes) { return absent(); }
bool sp_open_toolkit_library(char file[SP_LONGEST_LIBRARY_NAME], const char *name, const sp_library_call *calls, size_t count) { return false; }
// clang-format on
// NOLINTEND(readability-non-const-parameter)
