// The matrix is built with the ids themselves as indices, and then loses the rows and columns of
// those that are not in use. Numbering keeps their order, so no entry moves.
#include "primitives/interchange/from_edges.h"

#include "kernels/runtime/device.h"
#include "kernels/runtime/host.h"
#include "lib/execution/gather.h"
#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "lib/execution/tuning.h"
#include "lib/objects/algebra.h"
#include "primitives/interchange/wrap.h"

// Arrays with a cell for each id then take about as much memory as the edges.
enum { IDS_PER_EDGE = 2, FREE_IDS = 1024 };

// Views one of the caller's arrays as a full vector.
static sp_status view_array(sp_operation *operation, sp_matrix *v, const sp_edge_list *edges,
                            const void *array, int code, const char *name) {
  sp_scope *scope = &operation->scope;
  *v = sp_full_matrix(1, (int64_t)edges->count,
                      (sp_values){(void *)array, sp_built_in(code), false});
  return edges->on_device
             ? sp_hold_callers_array(scope, &v->values, v->nvals, true, name)
             : sp_borrow_array(operation, &v->values.data, array, v->nvals, v->values.type);
}

static sp_status find_greatest(sp_operation *operation, uint64_t *greatest, sp_matrix v) {
  sp_operator max = sp_operator_on(SP_MAX, v.values.type);
  sp_value found;
  max_align_t room;
  SP_TRY(sp_reduce_to_value(operation, &found, v, &max, &room));
  *greatest = found.u;
  return SP_OK;
}

static sp_status holds_anywhere(sp_operation *operation, bool *holds, sp_matrix u,
                                GrB_BinaryOp comparison, sp_matrix v) {
  sp_matrix verdicts;
  sp_value found;
  max_align_t room;
  SP_TRY(
      sp_ewise(operation, &verdicts, comparison->op.z, u, v, (sp_ewise_op){.op = comparison->op}));
  SP_TRY(sp_reduce_to_value(operation, &found, verdicts, &GrB_LOR->op, &room));
  sp_scope_drop(&operation->scope, verdicts.values.data);
  *holds = found.u;
  return SP_OK;
}

// Gives the tuples their values, and the operator that suits those.
static sp_status take_weights(sp_operation *operation, sp_tuples *tuples,
                              const sp_edge_list *edges) {
  tuples->repeat = edges->narrow_merge->op;
  if (!edges->weights) {
    sp_value one = sp_cast(sp_integer(1), sp_built_in(SP_BOOL), tuples->repeat.z);
    return sp_new_constant(operation, &tuples->values, one, tuples->repeat.z);
  }
  sp_matrix wide;
  SP_TRY(view_array(operation, &wide, edges, edges->weights, SP_FP64, "weights"));
  tuples->values = wide.values;
  if (tuples->repeat.z.code == SP_FP64) return SP_OK;

  sp_matrix narrow = wide;
  bool differs, rounded = false;
  SP_TRY(sp_convert(operation, &narrow, tuples->repeat.z));
  SP_TRY(holds_anywhere(operation, &differs, narrow, GrB_NE_FP64, wide));
  // NaN differs from itself, but FP32 holds it.
  if (differs) SP_TRY(holds_anywhere(operation, &rounded, narrow, GrB_LT_FP64, wide));
  if (differs && !rounded) SP_TRY(holds_anywhere(operation, &rounded, narrow, GrB_GT_FP64, wide));
  if (rounded)
    tuples->repeat = edges->wide_merge->op;
  else
    tuples->values = narrow.values;
  sp_scope_drop(&operation->scope, (rounded ? narrow : wide).values.data);
  return SP_OK;
}

// Lists each edge from its lower end, so that repeats meet whichever way they were listed.
static sp_status put_lower_ends_first(sp_operation *operation, sp_matrix ends[2]) {
  const sp_matrix given[] = {ends[0], ends[1]};
  sp_type type = given[0].values.type;
  for (int end = 0; end < 2; end++)
    SP_TRY(sp_ewise(operation, &ends[end], type, given[0], given[1],
                    (sp_ewise_op){.op = sp_operator_on(end ? SP_MAX : SP_MIN, type)}));
  for (int end = 0; end < 2; end++) sp_scope_drop(&operation->scope, given[end].values.data);
  return SP_OK;
}

// Builds the matrix whose indices are the ids, or leaves it as it is if they are too large.
static sp_status build_by_id(sp_operation *operation, sp_matrix *A, const sp_edge_list *edges) {
  // Two sides must fit in one dimension.
  uint64_t limit = sp_min(IDS_PER_EDGE * (int64_t)edges->count + FREE_IDS, GrB_INDEX_MAX / 2);
  uint64_t greatest[2];
  sp_matrix ends[2];
  for (int end = 0; end < 2; end++) {
    SP_TRY(
        view_array(operation, &ends[end], edges, edges->ends[end], SP_UINT64, edges->names[end]));
    SP_TRY(find_greatest(operation, &greatest[end], ends[end]));
    if (greatest[end] >= limit) return SP_OK;
  }
  int64_t nrows = (int64_t)greatest[0] + 1, ncols = (int64_t)greatest[1] + 1;
  if (!edges->two_sides) nrows = ncols = sp_max(nrows, ncols);
  if (!edges->two_sides && edges->mirrored) SP_TRY(put_lower_ends_first(operation, ends));

  sp_tuples tuples = {
      .count = ends[0].nvals, .rows = ends[0].values.data, .columns = ends[1].values.data};
  SP_TRY(take_weights(operation, &tuples, edges));
  *A = sp_empty_matrix(nrows, ncols, tuples.repeat.z);
  SP_TRY(sp_build_in_scope(operation, A, &tuples));
  sp_scope_drop(&operation->scope, tuples.rows);
  sp_scope_drop(&operation->scope, tuples.columns);
  sp_scope_drop(&operation->scope, tuples.values.data);
  return SP_OK;
}

// Gives a CSR vector with an entry at each index whose row, or column, has any.
static sp_status find_used(sp_operation *operation, sp_matrix *used, const sp_matrix *A,
                           bool as_row, bool as_column) {
  int64_t size = as_row ? A->nrows : A->ncols;
  sp_values flags = {.type = sp_built_in(SP_BOOL)};
  SP_TRY(sp_scope_new_zeroed(&operation->scope, &flags.data, size, sizeof(bool)));
  if (as_row) SP_TRY(operation->kernels->mark_filled_rows(flags.data, 1, A));
  if (as_column) SP_TRY(operation->kernels->mark_indices(flags.data, A->columns, A->nvals));
  *used = sp_full_matrix(1, size, flags);
  SP_TRY(sp_keep_true_entries(operation, used));
  return sp_compress(operation, used);
}

static sp_indices indices_of(const sp_matrix *v) {
  return (sp_indices){v->nvals, 0, v->nvals < v->ncols ? v->columns : NULL};
}

// Numbers the columns in use from `first` on. A table of their numbers spares each entry a search.
static sp_status number_columns(sp_operation *operation, sp_matrix *A, sp_matrix used,
                                int64_t first) {
  sp_indices all = sp_consecutive(0, A->ncols), numbers = sp_consecutive(first, used.nvals);
  int64_t ncols = first + used.nvals;
  if (used.nvals < A->ncols) {
    sp_matrix numbered = used;
    SP_TRY(sp_rename_columns(operation, &numbered, indices_of(&used), numbers, ncols));
    used.values = (sp_values){numbered.columns, sp_built_in(SP_INT32), false};
    SP_TRY(sp_spread(operation, &used));
    numbers = (sp_indices){all.count, 0, used.values.data};
  }
  return sp_rename_columns(operation, A, all, numbers, ncols);
}

static sp_status copy_ids_out(sp_operation *operation, sp_numbered_matrix *made, int side,
                              const sp_matrix *used) {
  uint64_t *listed;
  SP_TRY(SP_NEW(&operation->scope, listed, used->nvals));
  SP_TRY(operation->kernels->list_coordinates(NULL, listed, used));
  sp_free(made->ids[side]); // An attempt on the GPU may have left some.
  made->ids[side] = sp_malloc(used->nvals, sizeof *listed);
  if (!made->ids[side]) return SP_OUT_OF_MEMORY;
  made->id_counts[side] = used->nvals;
  return sp_scope_read(&operation->scope, made->ids[side], listed, used->nvals * sizeof *listed);
}

static sp_status drop_unused_ids(sp_operation *operation, sp_numbered_matrix *made, sp_matrix *A,
                                 const sp_edge_list *edges) {
  sp_matrix rows, columns;
  SP_TRY(find_used(operation, &rows, A, true, !edges->two_sides));
  SP_TRY(copy_ids_out(operation, made, 0, &rows));
  columns = rows;
  if (edges->two_sides) {
    SP_TRY(find_used(operation, &columns, A, false, true));
    SP_TRY(copy_ids_out(operation, made, 1, &columns));
  }
  SP_TRY(sp_take_named_rows(operation, A, sp_consecutive(0, A->nrows), indices_of(&rows)));
  return number_columns(operation, A, columns, edges->two_sides && edges->mirrored ? A->nrows : 0);
}

// Makes A square, and unites it with its transpose. They meet only on the diagonal.
static sp_status mirror(sp_operation *operation, sp_matrix *A, int64_t *loops) {
  SP_TRY(
      sp_take_named_rows(operation, A, sp_consecutive(0, A->nrows), sp_consecutive(0, A->ncols)));
  sp_matrix T = *A;
  SP_TRY(sp_transpose(operation, &T));
  SP_TRY(sp_merge_into(operation, A, T, NULL));
  *loops = 2 * T.nvals - A->nvals;
  return SP_OK;
}

static sp_status from_edges(sp_operation *operation, sp_numbered_matrix *made,
                            const sp_edge_list *edges) {
  operation->demand.work = SP_STEPS_PER_TUPLE * (int64_t)edges->count * (edges->mirrored ? 2 : 1);
  operation->demand.home = edges->on_device ? SP_DEVICE : SP_HOST;
  if (!edges->on_device)
    operation->demand.home_entries = operation->demand.work / SP_STEPS_PER_TUPLE;
  SP_TRY(sp_start(operation));
  sp_matrix A = {0};
  SP_TRY(build_by_id(operation, &A, edges));
  if (A.nvals == 0) return SP_OK;
  SP_TRY(drop_unused_ids(operation, made, &A, edges));
  if (edges->mirrored) SP_TRY(mirror(operation, &A, &made->loops));
  return sp_publish_matrix(&made->matrix, operation, &A);
}

sp_status sp_matrix_from_edges(sp_numbered_matrix *made, const sp_edge_list *edges) {
  if (edges->count == 0 || edges->count > GrB_INDEX_MAX + 1) return SP_OK;
  if (edges->on_device) SP_TRY(sp_device_start());
  sp_operation operation = {.name = "from_edges"};
  return SP_RUN(&operation, NULL, from_edges(&operation, made, edges));
}
