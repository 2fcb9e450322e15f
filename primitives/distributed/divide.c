#include "primitives/distributed/divide.h"

#include <inttypes.h>

#include "lib/execution/matrix_ops.h"
#include "primitives/distributed/balance.h"
#include "primitives/distributed/blocks.h"

static const sprig_divide_options by_entries = {.by = SPRIG_BY_ENTRIES};

static sp_status settle_options(sprig_divide_options *settled,
                                const sprig_divide_options *options) {
  *settled = options ? *options : by_entries;
  if ((unsigned)settled->by > SPRIG_BY_PRODUCTS)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a way to balance rows", (int)settled->by);
  if ((unsigned)settled->layout > SPRIG_LAYOUT_ROWS)
    return SP_FAIL(GrB_INVALID_VALUE, "shares are rows, and only a graph can have another layout");
  return sp_check_reserved(settled->reserved, SP_LENGTH(settled->reserved));
}

static sp_status slice(sp_operation *operation, GrB_Matrix *part, const sp_collective *collective,
                       GrB_Matrix A, sp_range rows) {
  sp_matrix view;
  SP_TRY(sp_start_near(collective, operation, SP_CONTAINER(A)));
  SP_TRY(sp_view(operation, &view, SP_CONTAINER(A), false));
  SP_TRY(sp_keep_rows(operation, &view, rows));
  return sp_publish_matrix(part, operation, &view);
}

// Serves one rank at a time, so that no GPU holds more than its own share and another.
static sp_status move_in_turn(GrB_Matrix *share, const sp_partition *partition,
                              sp_collective *collective, GrB_Matrix A, sp_range own) {
  for (int r = 0; r < collective->size; r++) {
    sp_operation operation = {.name = "slice"};
    GrB_Matrix part = NULL, nothing = NULL;
    sp_range rows = sp_range_within(sp_rows_of(partition, r), own);
    sp_status status = SP_OK;
    if (A) status = sp_finish(&operation, NULL, slice(&operation, &part, collective, A, rows));
    if (status == SP_OK)
      status = sp_gather_rows(r == collective->rank ? share : &nothing, collective, part, r);
    GrB_free(&part);
    GrB_free(&nothing);
    SP_TRY(status);
  }
  return SP_OK;
}

sp_status sp_divide(GrB_Matrix *share, sp_partition *partition, sp_collective *collective,
                    GrB_Matrix A, const sprig_divide_options *options) {
  sprig_divide_options settled;
  sp_global_shape global;
  SP_TRY(settle_options(&settled, options));
  if (!settled.right_factor) settled.right_factor = A;
  SP_TRY(sp_matrix_global_shape(&global, collective, A));
  sp_row_distribution have = sp_divided_as(&global.partition);
  SP_TRY(sp_balance(partition, collective, A, global.ncols, have, &settled));
  if (global.bulky)
    return move_in_turn(share, partition, collective, A, sp_rows_at(have, collective->rank));
  return sp_move_rows(share, collective, A, &global, have, sp_divided_as(partition));
}

// share = share + stack(rows), where `repeat` adds
static sp_status fold_block(sp_operation *operation, GrB_Matrix share,
                            const sp_collective *collective, GrB_Matrix stack, sp_range rows,
                            const sp_operator *repeat) {
  sp_matrix sum, block;
  if (repeat) sp_include_operator(operation, repeat);
  SP_TRY(operation->demand.host_only ? sp_start(operation) : sp_start_with(collective, operation));
  SP_TRY(sp_view(operation, &sum, SP_CONTAINER(share), false));
  SP_TRY(sp_view(operation, &block, SP_CONTAINER(stack), false));
  SP_TRY(sp_keep_rows(operation, &block, rows));
  SP_TRY(sp_merge_into(operation, &sum, block, repeat));
  return sp_commit(operation, SP_CONTAINER(share), &sum);
}

static sp_status unite_parts(GrB_Matrix *share, const sp_partition *partition,
                             sp_collective *collective, GrB_Matrix part,
                             const sp_global_shape *global, const sp_operator *repeat) {
  int64_t rows = sp_range_length(sp_rows_of(partition, collective->rank));
  GrB_Matrix stack = NULL;
  SP_TRY(sp_container_new(share, SP_IS_Matrix, global->type, (GrB_Index)rows,
                          (GrB_Index)global->ncols));
  sp_row_distribution want = sp_divided_as(partition),
                      have = sp_whole_on(SPRIG_EVERY_RANK, want.rows);
  sp_status status = sp_move_rows(&stack, collective, part, global, have, want);
  for (int r = 0; r < collective->size && status == SP_OK; r++) {
    sp_operation operation = {.name = "fold rows"};
    sp_range block = {r * rows, (r + 1) * rows};
    status = sp_finish(&operation, NULL,
                       fold_block(&operation, *share, collective, stack, block, repeat));
  }
  GrB_free(&stack);
  return status;
}

static sp_status gather_part_shapes(sp_global_shape *global, sp_collective *collective,
                                    GrB_Matrix part) {
  SP_CHECK(Matrix, part);
  SP_TRY(sp_matrix_global_shape(global, collective, part));
  for (int r = 1; r < collective->size; r++)
    if (collective->notes[r].rows != collective->notes[0].rows)
      return SP_FAIL(GrB_DIMENSION_MISMATCH,
                     "the part of rank 0 has %" PRId64 " rows, and that of rank %d has %" PRId64,
                     collective->notes[0].rows, r, collective->notes[r].rows);
  return SP_OK;
}

sp_status sp_assemble_as(GrB_Matrix *share, const sp_partition *partition,
                         sp_collective *collective, GrB_Matrix part, const sp_operator *repeat) {
  sp_global_shape global;
  SP_TRY(gather_part_shapes(&global, collective, part));
  return unite_parts(share, partition, collective, part, &global, repeat);
}

sp_status sp_transpose_parts(GrB_Matrix *A, sp_collective *collective,
                             const sp_partition *partition) {
  GrB_Matrix part = *A;
  SP_TRY(GrB_transpose(part, NULL, NULL, part, NULL));
  *A = NULL;
  sp_status status = sp_assemble_as(A, partition, collective, part, NULL);
  GrB_free(&part);
  return status;
}

static sp_status assemble(GrB_Matrix *share, sp_partition *partition, sp_collective *collective,
                          GrB_Matrix part, const sp_operator *repeat,
                          const sprig_divide_options *options) {
  sprig_divide_options settled;
  sp_global_shape global;
  SP_TRY(settle_options(&settled, options));
  SP_TRY(gather_part_shapes(&global, collective, part));
  // Products are known only once the rows are together.
  bool in_two_steps = settled.by == SPRIG_BY_PRODUCTS;
  SP_TRY(sp_balance(partition, collective, part, global.ncols,
                    sp_whole_on(SPRIG_EVERY_RANK, global.partition.starts[1]),
                    in_two_steps ? &by_entries : &settled));
  SP_TRY(unite_parts(share, partition, collective, part, &global, repeat));
  if (!in_two_steps) return SP_OK;
  GrB_Matrix united = *share;
  *share = NULL;
  sp_status status = sp_divide(share, partition, collective, united, &settled);
  GrB_free(&united);
  return status;
}

// Makes this rank's part of the transpose, which is some of its columns.
static sp_status transpose_share(sp_operation *operation, GrB_Matrix *part,
                                 const sp_collective *collective, GrB_Matrix share,
                                 const sp_partition *partition) {
  sp_matrix A;
  SP_TRY(sp_start_with(collective, operation));
  SP_TRY(sp_view(operation, &A, SP_CONTAINER(share), false));
  SP_TRY(sp_transpose(operation, &A));
  SP_TRY(sp_surround(operation, &A, (sp_coordinate){0, partition->starts[collective->rank]},
                     A.nrows, sp_all_rows(partition)));
  return sp_publish_matrix(part, operation, &A);
}

sp_status sp_divide_transpose(GrB_Matrix *share, sp_partition *partition, sp_collective *collective,
                              GrB_Matrix A, const sprig_divide_options *options) {
  sp_global_shape global;
  SP_CHECK(Matrix, A);
  SP_TRY(sp_matrix_global_shape(&global, collective, A));
  sp_operation operation = {.name = "transpose share"};
  GrB_Matrix part = NULL;
  sp_status status = sp_finish(
      &operation, NULL, transpose_share(&operation, &part, collective, A, &global.partition));
  if (status == SP_OK) status = assemble(share, partition, collective, part, NULL, options);
  GrB_free(&part);
  return status;
}

// The state of a public call that makes a share.
typedef struct {
  sp_collective collective;
  GrB_Matrix share;
  sp_partition partition;
} dividing;

static sp_status publish(GrB_Matrix *share, sprig_share *where, dividing *call, sp_status status) {
  if (status == SP_OK) status = SP_CHECK_GIVEN(share);
  SP_TRY(sp_hand_over(share, call->share, sp_finish_collective(&call->collective, status)));
  if (where) *where = sp_share_of(&call->partition, call->collective.rank);
  return SP_OK;
}

sprig_status sprig_divide(GrB_Matrix *share, sprig_share *where, GrB_Matrix A,
                          const sprig_divide_options *options, sprig_comm comm) {
  SP_REQUIRE(comm);
  dividing call = {.collective = sp_collective_of(comm)};
  return publish(share, where, &call,
                 sp_divide(&call.share, &call.partition, &call.collective, A, options));
}

static sp_status check_repeat(GrB_BinaryOp repeat, GrB_Matrix part) {
  SP_CHECK(Matrix, part);
  if (!repeat) return SP_OK;
  SP_CHECK(BinaryOp, repeat);
  SP_TRY(sp_check_folds(&repeat->op, "the operator for repeats"));
  return sp_check_cast(part->container.type, repeat->op.z, "the values");
}

sprig_status sprig_assemble(GrB_Matrix *share, sprig_share *where, GrB_Matrix part,
                            GrB_BinaryOp repeat, const sprig_divide_options *options,
                            sprig_comm comm) {
  SP_REQUIRE(comm);
  dividing call = {.collective = sp_collective_of(comm)};
  sp_status status = check_repeat(repeat, part);
  if (status == SP_OK)
    status = assemble(&call.share, &call.partition, &call.collective, part,
                      repeat ? &repeat->op : NULL, options);
  return publish(share, where, &call, status);
}

sprig_status sprig_divided_transpose(GrB_Matrix *share, sprig_share *where, GrB_Matrix A,
                                     const sprig_divide_options *options, sprig_comm comm) {
  SP_REQUIRE(comm);
  dividing call = {.collective = sp_collective_of(comm)};
  return publish(share, where, &call,
                 sp_divide_transpose(&call.share, &call.partition, &call.collective, A, options));
}
