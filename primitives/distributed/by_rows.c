// Calls on divided matrices that go row by row. Each rank makes the ordinary call on its *parts*,
// which have the whole shape and only its own rows, so operators see the true indices. Entries are
// sent only to turn a matrix that is held the other way round.
#include "primitives/distributed/blocks.h"
#include "primitives/distributed/collective_write.h"
#include "primitives/distributed/divide.h"
#include "primitives/distributed/divided_matrix.h"
#include "primitives/distributed/vectors.h"
#include "primitives/graphblas/output.h"

static sp_status new_matrix(GrB_Matrix *A, sp_type type, int64_t nrows, int64_t ncols) {
  return sp_container_new(A, SP_IS_Matrix, type, (GrB_Index)nrows, (GrB_Index)ncols);
}

// Replaces a share by a part.
static sp_status enlarge(GrB_Matrix *share, const sp_collective *collective,
                         const sp_partition *partition) {
  int64_t n = sp_all_rows(partition);
  return sp_enlarge_matrix(share, (sp_coordinate){partition->starts[collective->rank], 0}, n, n);
}

// The part must be freed even after a failure.
static sp_status take_part(GrB_Matrix *part, sp_collective *collective, const sp_divided_matrix *A,
                           bool transposed) {
  bool from_share = !A->rows || (transposed && A->share),
       is_symmetric = !A->rows && !A->row_lengths;
  SP_TRY(GrB_Matrix_dup(part, from_share ? A->share : A->rows));
  if (from_share) SP_TRY(enlarge(part, collective, &A->partition));
  if (transposed == from_share || is_symmetric) return SP_OK;
  SP_TRY(sp_check_square_shape((*part)->container.nrows, (*part)->container.ncols));
  SP_TRY(sp_transpose_parts(part, collective, &A->partition));
  return enlarge(part, collective, &A->partition);
}

static sp_status check_divided_alike(const sp_divided_matrix *A, const sp_divided_matrix *B) {
  size_t bytes = (size_t)(A->partition.ranks + 1) * sizeof *A->partition.starts;
  if (A->comm == B->comm && !memcmp(A->partition.starts, B->partition.starts, bytes)) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "the two matrices are not divided alike");
}

static sp_status run_on_parts(void *result, sp_collective *collective, const sp_row_call *call) {
  const sp_divided_matrix *A = sp_divided_of(call->inputs[0]);
  GrB_Matrix parts[2] = {NULL};
  sp_status status = SP_OK;
  if (call->inputs[1]) status = check_divided_alike(A, sp_divided_of(call->inputs[1]));
  for (int i = 0; i < 2 && call->inputs[i] && status == SP_OK; i++)
    status = take_part(&parts[i], collective, sp_divided_of(call->inputs[i]), call->transposed[i]);
  if (status == SP_OK) status = call->run(result, parts, call->context);
  GrB_free(&parts[0]);
  GrB_free(&parts[1]);
  return status;
}

static sp_status make_rows(sp_divided_matrix *made, const sp_container *C,
                           const sp_row_call *call) {
  sp_collective collective = sp_collective_of(made->comm);
  GrB_Index nvals = 0;
  sp_status status = new_matrix(&made->rows, C->type, C->nrows, C->ncols);
  if (status == SP_OK) status = run_on_parts(made->rows, &collective, call);
  if (status == SP_OK) status = GrB_Matrix_nvals(&nvals, made->rows);
  if (status == SP_OK) status = sp_sum_counts(&collective, &nvals);
  made->base.nvals = (int64_t)nvals;
  return sp_finish_collective(&collective, status);
}

static sp_status map_one(GrB_Matrix *mapped, sp_type type, GrB_Matrix A, const sp_row_call *call) {
  SP_TRY(new_matrix(mapped, type, A->container.nrows, A->container.ncols));
  return call->run(*mapped, &A, call->context);
}

// The result shares A's patterns and halos, but may outlive it. Nothing is sent.
static sp_status map_values(sp_divided_matrix *made, const sp_container *C,
                            const sp_row_call *call) {
  const sp_divided_matrix *A = sp_divided_of(call->inputs[0]);
  SP_TRY(sp_check_shape(SP_CONTAINER(call->inputs[0]), "the input", C->nrows, C->ncols));
  if (A->row_lengths) SP_TRY(GrB_Vector_dup(&made->row_lengths, A->row_lengths));
  SP_TRY(sp_local_matrix_dup_plan(&made->local, &A->local));
  SP_TRY(map_one(&made->share, C->type, A->share, call));
  return map_one(&made->local.entries, C->type, A->local.entries, call);
}

sp_status sp_map_rows(GrB_Matrix C, const sp_row_call *call) {
  const sp_divided_matrix *A = sp_divided_of(call->inputs[0]);
  sp_container *output = SP_CONTAINER(C);
  bool is_local = call->maps_values && !call->transposed[0] && A->share;
  sp_divided_matrix *made = sp_malloc(1, sizeof *made);
  if (!made) {
    sp_collective collective = sp_collective_of(is_local ? NULL : A->comm);
    return sp_finish_collective(&collective, SP_OUT_OF_MEMORY);
  }
  *made = (sp_divided_matrix){A->base, NULL, A->comm, A->partition, .layout = A->layout};
  made->base.is_result = true;
  sp_status status = (is_local ? map_values : make_rows)(made, output, call);
  if (status != SP_OK) {
    made->base.release(&made->base);
    return status;
  }
  sp_container_clear(output);
  if (output->divided) output->divided->release(output->divided);
  output->divided = &made->base;
  return SP_OK;
}

static sp_status fold_rows(sp_collective_write *write, sp_vector_output output,
                           const sp_row_call *call) {
  const sp_partition *partition = &sp_divided_of(call->inputs[0])->partition;
  GrB_Index n = (GrB_Index)sp_all_rows(partition);
  SP_TRY(sp_begin_collective_write(write, output.w, SP_IS_Vector));
  SP_TRY(sp_check_shape(SP_CONTAINER(output.w), "the output", 1, (int64_t)n));
  SP_TRY(sp_container_new(&write->vector, SP_IS_Vector, output.type, 1, n));
  SP_TRY(run_on_parts(write->vector, &write->collective, call));
  SP_TRY(sp_narrow_vector(&write->vector, sp_rows_of(partition, write->collective.rank)));
  SP_TRY(sp_make_whole(&write->vector, &write->collective, partition));
  return GrB_assign(output.w, output.mask, output.accum, write->vector, GrB_ALL, n, output.desc);
}

sp_status sp_fold_rows(sp_vector_output output, const sp_row_call *call) {
  sp_collective_write write = {.collective =
                                   sp_collective_of(sp_divided_of(call->inputs[0])->comm)};
  return sp_end_collective_write(&write, fold_rows(&write, output, call));
}
