// Starting a GPU on simulated machines. A process starts its GPU once, so each case has a child.
#include <pthread.h>
#include <sched.h>
#include <string.h>

#include "kernels/runtime/device.h"
#include "lib/execution/context.h"
#include "lib/execution/tuning.h"
#include "tests/library/kernels/runtime/simulated_gpus/cuda.h"
#include "tests/support/check.h"
#include "tests/support/child.h"

static sp_memory_space space_of_huge_work(sprig_backend backend) {
  sp_memory_space space;
  CHILD_EXPECT(sprig_set_backend(backend) == GrB_SUCCESS);
  CHILD_EXPECT(sp_choose_memory_space(&space, (sp_demand){.work = INT64_MAX / 2}) == SP_OK);
  return space;
}

static void auto_takes_a_gpu_that_loads_the_kernels(void *unused) {
  (void)unused;
  CHILD_EXPECT(space_of_huge_work(SPRIG_BACKEND_AUTO) == SP_DEVICE);
}

static void auto_avoids_a_gpu_that_refuses_the_kernels(void *unused) {
  (void)unused;
  machine.refuses_kernels = true;
  CHILD_EXPECT(space_of_huge_work(SPRIG_BACKEND_AUTO) == SP_HOST);
}

static sp_memory_space space_of(int64_t work, sp_memory_space home, int64_t entries) {
  sp_memory_space space;
  sp_demand demand = {.work = work, .home = home, .home_entries = entries};
  CHILD_EXPECT(sp_choose_memory_space(&space, demand) == SP_OK);
  return space;
}

static void auto_works_on_while_the_gpu_starts(void *unused) {
  (void)unused;
  int64_t entries = SP_ENTRIES_WORTH_A_START / 2;
  CHILD_EXPECT(sprig_set_backend(SPRIG_BACKEND_AUTO) == GrB_SUCCESS);
  machine.is_stalled = true;
  CHILD_EXPECT(space_of(entries, SP_HOST, entries) == SP_HOST);
  machine.is_stalled = false;
  while (!sp_device_started()) sched_yield();
  CHILD_EXPECT(space_of(entries, SP_DEVICE, entries) == SP_DEVICE);
}

static void auto_copies_an_operand_once_that_would_have_paid(void *unused) {
  (void)unused;
  enum { ENTRIES = 1 << 20, CALLS = SP_STEPS_PER_COPIED_ENTRY };
  CHILD_EXPECT(sp_device_start() == SP_OK && sprig_set_backend(SPRIG_BACKEND_AUTO) == GrB_SUCCESS);
  for (int call = 1; call <= CALLS; call++)
    CHILD_EXPECT(space_of(ENTRIES + SP_STEPS_WORTH_LAUNCHING, SP_HOST, ENTRIES) ==
                 (call < CALLS ? SP_HOST : SP_DEVICE));
  // Tiny calls then draw it back in the same way.
  CHILD_EXPECT(space_of(1, SP_DEVICE, ENTRIES) == SP_DEVICE);
  for (int call = 0; call < 1000; call++) space_of(1, SP_DEVICE, ENTRIES);
  CHILD_EXPECT(space_of(1, SP_DEVICE, ENTRIES) == SP_HOST);
}

static void cuda_says_why_the_kernels_do_not_load(void *unused) {
  (void)unused;
  machine.refuses_kernels = true;
  CHILD_EXPECT(sprig_set_backend(SPRIG_BACKEND_CUDA) == GrB_PANIC);
  CHILD_EXPECT(
      strstr(sprig_last_error(), "for CUDA 12.8, cannot load Sprig's kernels on Simulated"));
  CHILD_EXPECT(strstr(sprig_last_error(), "--define=cuda_archs=sm_120"));
}

static void run_on_new_thread(void *(*body)(void *)) {
  pthread_t thread;
  CHILD_EXPECT(pthread_create(&thread, NULL, body, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

static void *enter_and_leave(void *unused) {
  int previous;
  CHILD_EXPECT(sp_device_enter(&previous) == SP_OK && current_gpu == 1);
  CHILD_EXPECT(sp_device_leave(previous) == SP_OK);
  return unused;
}

// The next two happen outside any operation on the GPU.
static void *copy_to_host(void *unused) {
  CHILD_EXPECT(sp_device_copy(NULL, SP_HOST, NULL, 0) == SP_OK);
  return unused;
}

static void *free_memory(void *unused) {
  sp_device_free(NULL);
  return unused;
}

static void new_threads_leave_gpu_0_alone(void *unused) {
  (void)unused;
  CHILD_EXPECT(sp_device_choose(1) == SP_OK);
  run_on_new_thread(enter_and_leave);
  run_on_new_thread(copy_to_host);
  run_on_new_thread(free_memory);
  CHILD_EXPECT(machine.has_context[1] && !machine.has_context[0]);
}

static void *enter_from_gpu_0(void *unused) {
  current_gpu = 0;
  enter_and_leave(unused);
  CHILD_EXPECT(current_gpu == 0);
  return unused;
}

static void thread_keeps_the_gpu_that_it_chose(void *unused) {
  (void)unused;
  CHILD_EXPECT(sp_device_choose(1) == SP_OK);
  run_on_new_thread(enter_from_gpu_0);
}

static void expect_no_gpu(void *unused) {
  (void)unused;
  CHILD_EXPECT(space_of_huge_work(SPRIG_BACKEND_AUTO) == SP_HOST);
  CHILD_EXPECT(sprig_set_backend(SPRIG_BACKEND_CUDA) == GrB_PANIC);
  CHILD_EXPECT(strstr(sprig_last_error(), "forked"));
}

static void forked_child_loses_the_gpu(void *unused) {
  CHILD_EXPECT(space_of_huge_work(SPRIG_BACKEND_CUDA) == SP_DEVICE);
  CHILD_EXPECT(passes_in_child(expect_no_gpu, unused));
  CHILD_EXPECT(space_of_huge_work(SPRIG_BACKEND_CUDA) == SP_DEVICE);
}

typedef struct {
  void (*body)(void *);
} scenario;

static void run_in_child(void **state) {
#ifndef SPRIG_HAVE_CUDA
  print_message("Skipped because Sprig was built without CUDA.\n");
  skip();
#endif
  assert_true(passes_in_child(((scenario *)*state)->body, NULL));
}

#define CASE(body)                                                                                 \
  {                                                                                                \
#body, run_in_child, NULL, NULL, &(scenario) {                                                 \
      body                                                                                         \
    }                                                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(auto_takes_a_gpu_that_loads_the_kernels),
      CASE(auto_avoids_a_gpu_that_refuses_the_kernels),
      CASE(auto_works_on_while_the_gpu_starts),
      CASE(auto_copies_an_operand_once_that_would_have_paid),
      CASE(cuda_says_why_the_kernels_do_not_load),
      CASE(new_threads_leave_gpu_0_alone),
      CASE(thread_keeps_the_gpu_that_it_chose),
      CASE(forked_child_loses_the_gpu),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
