// Under `auto`, and only then, an operation that the GPU has no room for moves to the CPU.
#include <inttypes.h>
#include <string.h>

#include "kernels/runtime/trace.h"
#include "tests/library/harness/calls.h"
#include "tests/library/harness/projections.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/suite.h"
#include "tests/library/harness/usage.h"

// It has enough entries for `auto` to work on it on the GPU, where `use_gpu` puts it.
static model_matrix *large_enough(void) {
  return random_matrix(TYPE_FP32, 200, 200, 0.5);
}

static void leave_no_room(sprig_backend backend) {
  OK(sprig_set_backend(backend));
  OK(sprig_set_memory_budget(0, 1));
  start_measuring();
}

TEST_EACH(operation_moves_to_the_cpu_only_under_auto, operation_kind kind, operation_names) {
  use_gpu();
  operation model = random_operation(kind, large_enough());
  if (kind == MULTIPLY) model.B = large_enough();
  model.C = fill(model_empty_result(&model), 0.5, SMALL);
  model.accum = (model_op){OP_PLUS, TYPE_FP64};
  staged_call call = stage(model);
  leave_no_room(SPRIG_BACKEND_CUDA);
  EXPECT_STATUS(GrB_OUT_OF_MEMORY, perform(&call));
  EXPECT(strstr(sprig_last_error(), "out of GPU memory") && strstr(sprig_last_error(), "bytes"),
         "the cause is \"%s\"", sprig_last_error());
  assert_int_equal(usage_now().cpu_operations + usage_now().cpu_fallbacks, 0);

  leave_no_room(SPRIG_BACKEND_AUTO);
  OK(perform(&call));
  assert_int_equal(usage_now().cpu_fallbacks, 1);
  expect_result(&call);
}

TEST(queued_changes_move_to_the_cpu) {
  use_gpu();
  model_matrix *model = large_enough();
  GrB_Matrix A = upload(model).matrix;
  OK(GrB_Matrix_setElement(A, 7, 3, 4));
  put(model, 3, 4, 7);
  leave_no_room(SPRIG_BACKEND_AUTO);
  OK(GrB_wait(A, GrB_MATERIALIZE));
  assert_int_equal(usage_now().cpu_fallbacks, 1);
  expect_matrix(A, model);
}

TEST(entries_can_be_read_with_no_room_on_the_gpu) {
  use_gpu();
  model_matrix *model = random_matrix(TYPE_FP32, 100, 100, 0.1);
  GrB_Matrix A = upload(model).matrix;
  leave_no_room(SPRIG_BACKEND_CUDA);
  expect_matrix(A, model);
  GrB_Index size = 1 << 16, starts = 101, indices = 10000, values = indices;
  static GrB_Index by_column[101], rows[10000];
  static float entries[10000];
  static char blob[1 << 16];
  OK(GrB_Matrix_export(by_column, rows, entries, &starts, &indices, &values, GrB_CSC_FORMAT, A));
  assert_true(sp_trace_saw("fallback"));
  REPEAT (j, 100)
    for (GrB_Index p = by_column[j]; p < by_column[j + 1]; p++)
      assert_true(entries[p] == at(model, (int)rows[p], j));
  OK(GrB_Matrix_serialize(blob, &size, A));
  assert_int_equal(usage_now().cpu_fallbacks, 0);
}

// Its 1.4 million products are enough to be sent to a GPU that has started.
TEST(projection_moves_to_the_cpu_when_no_block_fits) {
  use_gpu();
  projection_case prepared = prepare(random_matrix(TYPE_FP32, 100, 150, 0.8),
                                     (sprig_project_options){.weight = SPRIG_WEIGHT_JACCARD});
  leave_no_room(SPRIG_BACKEND_AUTO);
  check_projection(&prepared);
  EXPECT(usage_now().cpu_fallbacks > 0, "nothing moved, and %" PRIu64 " operations tried the GPU",
         usage_now().cuda_operations);
}
