// Submatrix extraction and insertion. Rows of a sparse matrix are gathered whole. Columns are
// filtered and renumbered, which keeps each row sorted; if their list is out of order, they are
// gathered as rows of the transpose.
#include "lib/execution/indexing.h"

#include "kernels/runtime/host.h"
#include "lib/execution/gather.h"
#include "lib/execution/matrix_ops.h"

// Copies a list to the operation's memory space, as 32-bit indices.
static sp_status load(sp_operation *operation, sp_indices *indices, const sp_index_list *list) {
  *indices = sp_consecutive(list->first, list->count);
  if (!list->given) return SP_OK;
  sp_buffer *buffer;
  SP_TRY(sp_buffer_new(&buffer, SP_HOST, (size_t)list->count * sizeof(int32_t)));
  int32_t *narrow = sp_buffer_address(buffer, SP_HOST);
#pragma omp parallel for num_threads(sp_threads_for(list->count))
  for (int64_t k = 0; k < list->count; k++) narrow[k] = (int32_t)list->given[k];
  sp_status status = sp_scope_hold(&operation->scope, &indices->listed, buffer);
  sp_buffer_release(buffer);
  return status;
}

// Gives the distinct indices of a list in ascending order, and the last position of each in the
// list. Building a vector from the pairs (index, position) computes both.
static sp_status sort(sp_operation *operation, sp_indices *set, sp_indices *sources,
                      const sp_index_list *list) {
  *sources = sp_consecutive(0, list->count);
  if (list->ascending) return load(operation, set, list);
  int32_t *numbers = sp_malloc((size_t)list->count, sizeof *numbers);
  if (!numbers) return SP_OUT_OF_MEMORY;
#pragma omp parallel for num_threads(sp_threads_for(list->count))
  for (int64_t k = 0; k < list->count; k++) numbers[k] = (int32_t)k;
  sp_type type = sp_built_in(SP_INT32);
  sp_matrix v = sp_empty_matrix(1, list->size, type);
  sp_status status = sp_build(
      operation, &v,
      (sp_tuples){
          list->count, NULL, list->given, {numbers, type, false}, sp_operator_on(SP_SECOND, type)});
  sp_free(numbers);
  *set = (sp_indices){v.nvals, 0, v.columns};
  *sources = (sp_indices){v.nvals, 0, v.values.data};
  return status;
}

static bool is_quicker_to_look_up(const sp_matrix *A, sp_indices rows, sp_indices columns) {
  return sp_is_dense(A) || columns.count == 1 || (rows.count == 1 && columns.listed);
}

static sp_status gather_columns(sp_operation *operation, sp_matrix *A, sp_indices names,
                                sp_indices wanted) {
  SP_TRY(sp_transpose(operation, A));
  SP_TRY(sp_take_named_rows(operation, A, names, wanted));
  return sp_transpose(operation, A);
}

static sp_status extract_stored(sp_operation *operation, sp_matrix *A, const sp_index_list *rows,
                                const sp_index_list *columns) {
  if (A->nvals == 0 || rows->count == 0 || columns->count == 0) {
    *A = sp_empty_matrix(rows->count, columns->count, A->values.type);
    return SP_OK;
  }
  sp_indices I, J, set, unused;
  SP_TRY(load(operation, &I, rows));
  J = I;
  if (!columns->given || columns->given != rows->given || columns->count != rows->count)
    SP_TRY(load(operation, &J, columns));
  if (sp_is_whole(I, A->nrows) && sp_is_whole(J, A->ncols)) return SP_OK;
  if (is_quicker_to_look_up(A, I, J)) return sp_look_up(operation, A, I, J);
  SP_TRY(sp_take_named_rows(operation, A, sp_consecutive(0, A->nrows), I));
  if (columns->ascending) return sp_keep_columns(operation, A, J);
  if (columns->count >= A->ncols / 2)
    return gather_columns(operation, A, sp_consecutive(0, A->ncols), J);
  // Dropping columns first keeps the transpose small, since it has a row for each.
  SP_TRY(sort(operation, &set, &unused, columns));
  SP_TRY(sp_keep_columns(operation, A, set));
  return gather_columns(operation, A, set, J);
}

// Of a hypersparse matrix, a range of rows is hypersparse too, and a list pays for its own rows.
sp_status sp_extract(sp_operation *operation, sp_hyper *A, const sp_index_list *rows,
                     const sp_index_list *columns) {
  sp_index_list stored_rows = *rows;
  sp_indices kept = sp_consecutive(0, rows->count);
  if (sp_is_hypersparse(A) && rows->given) {
    sp_indices I;
    SP_TRY(load(operation, &I, rows));
    SP_TRY(sp_compress(operation, &A->stored));
    SP_TRY(sp_take_named_rows(operation, &A->stored, A->rows, I));
    stored_rows = sp_consecutive_list(0, I.count, I.count);
  } else if (sp_is_hypersparse(A)) {
    sp_indices range = sp_consecutive(rows->first, rows->count);
    SP_TRY(sp_rank_among(operation, &range, A->rows));
    stored_rows = sp_consecutive_list(range.first, range.count, A->rows.count);
    kept = A->rows;
    SP_TRY(sp_shift_indices(operation, &kept, range.first, range.count, -rows->first));
  }
  A->rows = kept;
  A->nrows = rows->count;
  return extract_stored(operation, &A->stored, &stored_rows, columns);
}

sp_status sp_plan_placement(sp_operation *operation, sp_placement *placement,
                            const sp_index_list *rows, const sp_index_list *columns) {
  sp_region *region = &placement->region;
  placement->nrows = rows->size;
  placement->ncols = columns->size;
  SP_TRY(sort(operation, &region->rows, &placement->source_rows, rows));
  SP_TRY(sort(operation, &region->columns, &placement->source_columns, columns));
  region->limited = region->rows.count < rows->size || region->columns.count < columns->size;
  return SP_OK;
}

// Embeds A in a region of a larger matrix, keeping the order of its rows and columns.
static sp_status embed(sp_operation *operation, sp_hyper *A, sp_region region, int64_t nrows,
                       int64_t ncols) {
  if (sp_is_hypersparse(A))
    SP_TRY(sp_shift_indices(operation, &A->rows, 0, A->rows.count, region.rows.first));
  else
    A->rows = region.rows;
  A->nrows = nrows;
  if (!region.limited) return SP_OK;
  SP_TRY(sp_compress(operation, &A->stored));
  SP_TRY(sp_embed_columns(operation, &A->stored, region.columns, ncols));
  return sp_lists_rows(operation, nrows, A->stored.nvals) ? SP_OK : sp_store_all_rows(operation, A);
}

// Permutes the rows and columns of A into the order that they have in the region.
static sp_status permute(sp_operation *operation, sp_matrix *A, sp_indices rows,
                         sp_indices columns) {
  if (!rows.listed && !columns.listed) return SP_OK;
  if (is_quicker_to_look_up(A, rows, columns)) return sp_look_up(operation, A, rows, columns);
  SP_TRY(sp_take_named_rows(operation, A, sp_consecutive(0, A->nrows), rows));
  return columns.listed ? gather_columns(operation, A, sp_consecutive(0, A->ncols), columns)
                        : SP_OK;
}

sp_status sp_put_in_place(sp_operation *operation, sp_hyper *A, const sp_placement *placement) {
  sp_matrix *stored = &A->stored;
  sp_indices sources = sp_consecutive(0, stored->nrows);
  if (placement->region.rows.listed) { // The list is as long as A is tall, so all rows cost little.
    SP_TRY(sp_store_all_rows(operation, A));
    sources = placement->source_rows;
    A->nrows = A->rows.count = sources.count;
  }
  if (stored->nvals > 0) SP_TRY(permute(operation, stored, sources, placement->source_columns));
  if (stored->nvals > 0)
    return embed(operation, A, placement->region, placement->nrows, placement->ncols);
  *A = sp_empty_hyper(operation, placement->nrows, placement->ncols, stored->values.type);
  return SP_OK;
}

sp_status sp_pad(sp_operation *operation, sp_hyper *A, int64_t nrows, int64_t ncols) {
  if (A->nrows == nrows && A->stored.ncols == ncols) return SP_OK;
  sp_region old = {true, sp_consecutive(0, A->nrows), sp_consecutive(0, A->stored.ncols)};
  return sp_put_in_place(operation, A,
                         &(sp_placement){.nrows = nrows, .ncols = ncols, .region = old});
}

sp_status sp_fill_region(sp_operation *operation, sp_hyper *A, sp_values values, sp_region region) {
  sp_placement placement = {A->nrows, A->stored.ncols, region,
                            .source_rows = sp_consecutive(0, region.rows.count)};
  *A = sp_with_all_rows(sp_full_matrix(region.rows.count, region.columns.count, values));
  return sp_put_in_place(operation, A, &placement);
}
