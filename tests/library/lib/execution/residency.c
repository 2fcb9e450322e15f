// Where operations run, and that data moves only when the other side needs it.
#include <inttypes.h>

#include "kernels/runtime/caches.h"
#include "lib/execution/early_upload.h"
#include "lib/execution/tuning.h"
#include "tests/library/harness/calls.h"
#include "tests/library/harness/projections.h"
#include "tests/library/harness/samples.h"
#include "tests/library/harness/suite.h"
#include "tests/library/harness/usage.h"

// Less than any array of the operands below.
enum { FEW_BYTES = 256 };

static void expect_all_on_gpu(uint64_t most_bytes_moved) {
  sprig_usage usage = usage_now();
  EXPECT(usage.cuda_operations > 0 && usage.cpu_operations == 0 &&
             usage.bytes_to_device + usage.bytes_to_host <= most_bytes_moved,
         "%" PRIu64 " operations ran on the GPU and %" PRIu64 " on the CPU; %" PRIu64
         " bytes went to the GPU and %" PRIu64 " came back",
         usage.cuda_operations, usage.cpu_operations, usage.bytes_to_device, usage.bytes_to_host);
}

static staged_call stage_with_every_operand(operation_kind kind) {
  operation call = random_operation(kind, random_matrix(TYPE_FP32, 100, 100, 0.1));
  if (kind == MULTIPLY) call.B = random_matrix(TYPE_INT8, 100, 100, 0.1);
  call.C = fill(model_empty_result(&call), 0.5, SMALL);
  call.mask = fill(model_like(call.C, TYPE_BOOL), 0.8, SMALL);
  call.accum = (model_op){OP_PLUS, TYPE_FP64};
  return stage(call);
}

TEST_EACH(data_stays_on_the_gpu, operation_kind kind, operation_names) {
  use_gpu();
  staged_call call = stage_with_every_operand(kind);
  OK(perform(&call));
  call.model.C = model_perform(&call.model);
  start_measuring();
  OK(perform(&call));
  OK(call.C.vector ? GrB_wait(call.C.vector, GrB_MATERIALIZE)
                   : GrB_wait(call.C.matrix, GrB_MATERIALIZE));
  expect_all_on_gpu(FEW_BYTES);
  expect_result(&call);
}

TEST_EACH(projection_stays_on_the_gpu, model_weight weight, weight_names) {
  use_gpu();
  GrB_Matrix ratings = upload(random_ratings(100, 120)).matrix, weights;
  sprig_project_options options = {.weight = library_weight(weight), .min_rating = 1, .top = 5};
  describe_projection(ratings, options);
  start_measuring();
  OK(sprig_project(&weights, NULL, ratings, &options));
  KEEP(weights);
  // The host may plan blocks from a number for each row, but never sees a rating or a pair.
  expect_all_on_gpu(120 * sizeof(int64_t) + FEW_BYTES);
}

TEST_EACH(operands_move_between_back_ends, operation_kind kind, operation_names) {
  skip_without_gpu();
  OK(sprig_set_backend(SPRIG_BACKEND_CPU));
  staged_call call = stage_with_every_operand(kind);
  for (int step = 0; step < 3; step++) {
    OK(sprig_set_backend(step == 1 ? SPRIG_BACKEND_CPU : SPRIG_BACKEND_CUDA));
    start_measuring();
    OK(perform(&call));
    sprig_usage usage = usage_now();
    EXPECT((step == 1 ? usage.bytes_to_host : usage.bytes_to_device) > 0, "step %d moved nothing",
           step);
    call.model.C = model_perform(&call.model);
  }
  expect_object(call.C, call.model.C, "C");
}

static void copy_float(void *z, const void *x) {
  *(float *)z = *(const float *)x;
}

TEST(own_function_runs_on_the_cpu) {
  GrB_UnaryOp copy;
  OK(GrB_UnaryOp_new(&copy, copy_float, GrB_FP32, GrB_FP32));
  KEEP(copy);
  model_matrix *model = random_matrix(TYPE_FP32, 20, 20, 0.5);
  GrB_Matrix A = upload(model).matrix;
  start_measuring();
  OK(GrB_apply(A, NULL, NULL, copy, A, NULL));
  assert_int_equal(usage_now().cpu_operations, 1);
  assert_int_equal(usage_now().cuda_operations, 0);
  expect_matrix(A, model);
}

TEST(small_work_stays_on_the_cpu_unless_the_gpu_is_asked_for) {
  for (sprig_backend backend = SPRIG_BACKEND_AUTO; backend <= SPRIG_BACKEND_CPU; backend++) {
    OK(sprig_set_backend(backend));
    start_measuring();
    model_matrix *A = random_matrix(TYPE_FP64, 10, 10, 0.5);
    check(plus_times(A, A));
    assert_true(usage_now().cpu_operations > 0);
    assert_int_equal(usage_now().cuda_operations, 0);
  }
}

TEST(auto_takes_a_started_gpu_from_65536_steps_on) {
  use_gpu();
  for (GrB_Index size = 1 << 12; size <= 1 << 17; size <<= 5) {
    GrB_Vector v;
    OK(sprig_set_backend(SPRIG_BACKEND_CPU));
    OK(GrB_Vector_new(&v, GrB_INT64, size));
    KEEP(v);
    OK(GrB_assign(v, NULL, NULL, 1, GrB_ALL, size, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
    OK(sprig_set_backend(SPRIG_BACKEND_AUTO));
    start_measuring();
    // A few calls repay the copy.
    for (int call = 0; call < 4; call++) OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT64, v, NULL));
    assert_int_equal(usage_now().cuda_operations > 0, size >= 65536);
  }
}

static GrB_Matrix large_diagonal(GrB_Index n) {
  GrB_Matrix D;
  GrB_Vector ones = new_vector(GrB_FP32, n);
  OK(GrB_assign(ones, NULL, NULL, 1, GrB_ALL, n, NULL));
  OK(GrB_Matrix_diag(&D, ones, 0));
  OK(GrB_apply(D, NULL, NULL, GrB_ROWINDEX_INT32, D, 0, NULL));
  return D;
}

TEST(a_matrix_that_is_met_during_a_start_is_copied_after_it) {
  use_gpu();
  OK(sprig_set_backend(SPRIG_BACKEND_CPU));
  sp_open_early_upload();
  GrB_Matrix D = large_diagonal(SP_ENTRIES_WORTH_AN_EARLY_UPLOAD);
  KEEP(D);
  start_measuring();
  sp_close_early_upload(true);
  assert_true(usage_now().bytes_to_device >= SP_ENTRIES_WORTH_AN_EARLY_UPLOAD * sizeof(float));
  OK(sprig_set_backend(SPRIG_BACKEND_CUDA));
  start_measuring();
  assert_true(real_sum_of(D) > 0);
  assert_in_range(usage_now().bytes_to_device, 0, 1000);
}

TEST(a_freed_matrix_that_waits_for_the_gpu_gives_way) {
  if (testing_cuda()) OK(sprig_set_backend(SPRIG_BACKEND_CPU));
  sp_open_early_upload();
  GrB_Matrix D = large_diagonal(SP_ENTRIES_WORTH_AN_EARLY_UPLOAD);
  uint64_t with_matrix = bytes_held();
  OK(GrB_free(&D));
  assert_in_range(bytes_held(), with_matrix - (1 << 16), with_matrix);
  sp_drop_all_caches(SP_HOST);
  assert_in_range(bytes_held(), 0, with_matrix - SP_ENTRIES_WORTH_AN_EARLY_UPLOAD * sizeof(float));
  sp_close_early_upload(false);
}
