#include "primitives/fused/spgemm_topk_gaps.h"

#include "lib/execution/indexing.h"

// used |= the rows of X that have entries, where `used` may be longer than X is tall
static sp_status mark_rows(GrB_Vector used, sp_input X) {
  GrB_Vector rows = NULL;
  SP_TRY(GrB_Vector_new(&rows, GrB_BOOL, (GrB_Index)X.nrows));
  sp_status status = GrB_reduce(rows, NULL, NULL, GrB_LOR_MONOID_BOOL, (GrB_Matrix)X.container,
                                X.transposed ? GrB_DESC_T0 : NULL);
  if (status == SP_OK) status = GrB_Vector_resize(rows, (GrB_Index)used->container.ncols);
  if (status == SP_OK) status = GrB_eWiseAdd(used, NULL, NULL, GrB_LOR, used, rows, NULL);
  GrB_free(&rows);
  return status;
}

// Index 0 is always kept, so that no dimension closes up altogether.
static sp_status list_marked(sp_kept_indices *kept, GrB_Vector used, sp_input X, sp_input Y) {
  SP_TRY(GrB_Vector_setElement_BOOL(used, true, 0));
  SP_TRY(mark_rows(used, X));
  SP_TRY(mark_rows(used, Y));
  SP_TRY(GrB_Vector_nvals(&kept->count, used));
  kept->indices = sp_malloc(kept->count, sizeof *kept->indices);
  if (!kept->indices) return SP_OUT_OF_MEMORY;
  return GrB_Vector_extractTuples_BOOL(kept->indices, NULL, &kept->count, used);
}

// Keeps the rows in which X or Y has entries, if the taller is hollow.
static sp_status keep_used_rows(sp_kept_indices *kept, sp_input X, sp_input Y) {
  GrB_Index in_x, in_y;
  int64_t size = sp_max(X.nrows, Y.nrows);
  SP_TRY(GrB_Matrix_nvals(&in_x, (GrB_Matrix)X.container));
  SP_TRY(GrB_Matrix_nvals(&in_y, (GrB_Matrix)Y.container));
  if (!sp_is_hollow(size, (int64_t)(in_x + in_y))) return SP_OK;
  GrB_Vector used = NULL;
  SP_TRY(GrB_Vector_new(&used, GrB_BOOL, (GrB_Index)size));
  sp_status status = list_marked(kept, used, X, Y);
  GrB_free(&used);
  return status;
}

// Those of the kept indices that are within a dimension.
static sp_given_indices kept_below(sp_kept_indices kept, int64_t size) {
  if (!kept.indices) return SP_GIVEN(GrB_ALL, (GrB_Index)size);
  GrB_Index count = kept.count;
  while (count > 0 && kept.indices[count - 1] >= (GrB_Index)size) count--;
  return SP_GIVEN(kept.indices, count);
}

// The copy is stored as X is, so nothing is transposed while it still has its gaps.
static sp_status close_factor(GrB_Matrix *copy, sp_input *X, sp_kept_indices rows,
                              sp_kept_indices columns) {
  sp_given_indices down = kept_below(X->transposed ? columns : rows, X->container->nrows);
  sp_given_indices across = kept_below(X->transposed ? rows : columns, X->container->ncols);
  SP_TRY(GrB_Matrix_new(copy, GrB_FP64, down.count, across.count));
  SP_TRY(GrB_Matrix_extract(*copy, NULL, NULL, (GrB_Matrix)X->container, down.array, down.count,
                            across.array, across.count, NULL));
  return sp_check_input(X, *copy, SP_IS_Matrix, X->transposed ? GrB_DESC_T0 : NULL,
                        SP_TRANSPOSE_FIRST);
}

static sp_status close_all(sp_closed_operands *copies, sp_factor_inputs *factors,
                           GrB_Vector *along_inner, sp_kept_indices outer, sp_kept_indices inner) {
  if (!outer.indices && !inner.indices) return SP_OK;
  if (*along_inner && inner.indices) {
    SP_TRY(GrB_Vector_new(&copies->along_inner, GrB_FP64, inner.count));
    SP_TRY(GrB_Vector_extract(copies->along_inner, NULL, NULL, *along_inner, inner.indices,
                              inner.count, NULL));
    *along_inner = copies->along_inner;
  }
  bool is_gram = sp_are_transposes(factors->A, factors->B);
  SP_TRY(close_factor(&copies->A, &factors->A, outer, inner));
  if (!is_gram) return close_factor(&copies->B, &factors->B, inner, outer);
  factors->B = sp_transposed(factors->A);
  return SP_OK;
}

sp_status sp_close_factors(sp_gaps *gaps, sp_closed_operands *copies, sp_factor_inputs *factors,
                           GrB_Vector *along_inner) {
  sp_input A = factors->A, B = factors->B;
  sp_kept_indices inner = {0};
  *gaps = (sp_gaps){.nrows = A.nrows, .ncols = B.ncols};
  sp_status status = keep_used_rows(&gaps->outer, A, sp_transposed(B));
  if (status == SP_OK) status = keep_used_rows(&inner, sp_transposed(A), B);
  if (status == SP_OK) status = close_all(copies, factors, along_inner, gaps->outer, inner);
  sp_free(inner.indices);
  return status;
}

void sp_closed_operands_free(sp_closed_operands *copies) {
  GrB_free(&copies->A);
  GrB_free(&copies->B);
  GrB_free(&copies->along_inner);
}

void sp_gaps_free(sp_gaps *gaps) {
  sp_free(gaps->outer.indices);
  gaps->outer.indices = NULL;
}

// A kept row stands for itself and the empty ones after it.
static int64_t row_with_gaps(const sp_gaps *gaps, int64_t row) {
  if (!gaps->outer.indices) return row;
  if (row == (int64_t)gaps->outer.count) return gaps->nrows;
  return sp_min((int64_t)gaps->outer.indices[row], gaps->nrows);
}

sp_range sp_rows_with_gaps(const sp_gaps *gaps, sp_range rows) {
  return (sp_range){row_with_gaps(gaps, rows.begin), row_with_gaps(gaps, rows.end)};
}

static sp_status reopen(sp_operation *operation, GrB_Matrix *C, sp_container *closed,
                        const sp_gaps *gaps, sp_range rows) {
  const GrB_Index *kept = gaps->outer.indices;
  sp_index_list down = {kept + rows.begin, 0, closed->nrows, gaps->nrows, true};
  sp_index_list across = {kept, 0, closed->ncols, gaps->ncols, true};
  sp_placement placement;
  sp_hyper A;
  SP_TRY(sp_include(operation, closed));
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view_hyper(operation, &A, closed, false));
  SP_TRY(sp_plan_placement(operation, &placement, &down, &across));
  SP_TRY(sp_put_in_place(operation, &A, &placement));

  sp_range own = sp_rows_with_gaps(gaps, rows);
  down = sp_consecutive_list(own.begin, sp_range_length(own), gaps->nrows);
  across = sp_consecutive_list(0, gaps->ncols, gaps->ncols);
  SP_TRY(sp_extract(operation, &A, &down, &across));
  return sp_publish_hyper(C, operation, A);
}

sp_status sp_reopen_gaps(GrB_Matrix *C, const sp_gaps *gaps, sp_range rows) {
  GrB_Matrix closed = *C;
  if (!closed || !gaps->outer.indices) return SP_OK;
  sp_operation operation = {.name = "reopen gaps"};
  SP_TRY(SP_RUN(&operation, NULL, reopen(&operation, C, SP_CONTAINER(closed), gaps, rows)));
  return GrB_free(&closed);
}
