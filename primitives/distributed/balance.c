#include "primitives/distributed/balance.h"

#include <inttypes.h>

#include "lib/execution/matrix_ops.h"
#include "lib/execution/tuning.h"
#include "primitives/distributed/quantiles.h"

static sp_status count_products(sp_operation *operation, int64_t *products,
                                const sp_weighing *weighing) {
  sp_type count = sp_built_in(SP_INT64);
  int64_t rows = weighing->A.nrows;
  sp_row_work *work;
  SP_TRY(operation->kernels->weigh_rows(&operation->scope, &work, &weighing->A, weighing->B,
                                        weighing->min_entries));
  // Copies one field out of the array of structs, by viewing that as a matrix of INT64.
  sp_matrix table =
      sp_full_matrix(rows, sizeof *work / count.size, (sp_values){work, count, false});
  sp_matrix column = sp_full_matrix(rows, 1, (sp_values){products, count, false});
  return operation->kernels->look_up(&column, &table, sp_consecutive(0, rows),
                                     sp_consecutive(0, 1));
}

// Counts the work of this rank's rows, in an array of zeros.
static sp_status count_work(sp_operation *operation, int64_t *work, const sp_weighing *weighing) {
  if (weighing->A.nvals == 0) return SP_OK;
  return weighing->B ? count_products(operation, work, weighing)
                     : operation->kernels->row_lengths(work, &weighing->A);
}

// Scans the work of some rows, and copies that to the host. The caller frees it, even after a
// failure.
static sp_status read_work_before(sp_operation *operation, int64_t **before, int64_t *work,
                                  int64_t rows) {
  SP_TRY(operation->kernels->exclusive_scan(&operation->scope, work, rows));
  *before = sp_malloc((size_t)rows + 1, sizeof **before);
  if (!*before) return SP_OUT_OF_MEMORY;
  return sp_scope_read(&operation->scope, *before, work, (size_t)(rows + 1) * sizeof *work);
}

// Gives every rank the work of every row, in an array with a spare element for a scan.
static sp_status sum_work(sp_operation *operation, int64_t **work, sp_collective *collective,
                          const sp_weighing *weighing) {
  sp_scope *scope = &operation->scope;
  int64_t rows = weighing->all_rows;
  SP_TRY(SP_NEW_ZEROED(scope, *work, rows + 1));
  SP_TRY(count_work(operation, *work + weighing->first_row, weighing));
  SP_TRY(sp_agree_status(
      collective,
      (sp_note){SP_ABOUT_WORK, .extents = {rows, weighing->B ? weighing->B->nvals : 0}}));
  return sp_all_reduce(collective->comm, scope->space, *work, rows, sp_built_in(SP_INT64), SP_SUM);
}

sp_status sp_cut_as_weighed(sp_operation *operation, sp_partition *partition,
                            sp_collective *collective, const sp_weighing *weighing) {
  int64_t rows = weighing->all_rows, *work, *before = NULL;
  SP_TRY(sum_work(operation, &work, collective, weighing));
  sp_status status = read_work_before(operation, &before, work, rows);
  if (status == SP_OK) sp_cut_by_work(partition, collective->size, before, (sp_range){0, rows});
  sp_free(before);
  return status;
}

// The same where no two ranks weigh one row, with no array for all the rows.
static sp_status cut_many_rows(sp_operation *operation, sp_partition *partition,
                               sp_collective *collective, const sp_weighing *weighing) {
  int64_t rows = weighing->A.nrows, *work, *before = NULL;
  sp_range own = {weighing->first_row, weighing->first_row + rows};
  SP_TRY(SP_NEW_ZEROED(&operation->scope, work, rows + 1));
  SP_TRY(count_work(operation, work, weighing));
  sp_status status = read_work_before(operation, &before, work, rows);
  if (status == SP_OK)
    status = sp_cut_at_quantiles(partition, collective, before, own, weighing->all_rows);
  sp_free(before);
  return status;
}

static sp_status weigh_share(sp_operation *operation, sp_weighing *weighing,
                             const sp_collective *collective, GrB_Matrix share,
                             sp_row_distribution have) {
  *weighing =
      (sp_weighing){.first_row = sp_rows_at(have, collective->rank).begin, .all_rows = have.rows};
  if (!share) return SP_OK;
  SP_TRY(sp_view(operation, &weighing->A, SP_CONTAINER(share), false));
  return sp_give_offsets(operation, &weighing->A);
}

static sp_status balance(sp_operation *operation, sp_partition *partition,
                         sp_collective *collective, GrB_Matrix A, sp_row_distribution have,
                         GrB_Matrix factor, const sp_global_shape *factor_shape) {
  sp_weighing weighing;
  sp_matrix B = {.format = SP_CSR};
  SP_TRY(A ? sp_start_near(collective, operation, SP_CONTAINER(A))
           : sp_start_with(collective, operation));
  if (factor_shape) {
    SP_TRY(weigh_share(operation, &weighing, collective, factor,
                       sp_divided_as(&factor_shape->partition)));
    SP_TRY(sum_work(operation, &B.offsets, collective, &weighing));
    SP_TRY(operation->kernels->exclusive_scan(&operation->scope, B.offsets, weighing.all_rows));
  }
  SP_TRY(weigh_share(operation, &weighing, collective, A, have));
  if (factor_shape) weighing.B = &B;
  bool are_many = have.partition && have.rows > SP_MOST_ROWS_CUT_EXACTLY;
  return (are_many ? cut_many_rows : sp_cut_as_weighed)(operation, partition, collective,
                                                        &weighing);
}

sp_status sp_balance(sp_partition *partition, sp_collective *collective, GrB_Matrix A,
                     int64_t ncols, sp_row_distribution have, const sprig_divide_options *options) {
  if (options->by == SPRIG_BY_ROWS) {
    sp_cut_evenly(partition, collective->size, have.rows);
    return SP_OK;
  }
  sp_global_shape factor;
  bool by_products = options->by == SPRIG_BY_PRODUCTS;
  if (by_products) SP_TRY(sp_matrix_global_shape(&factor, collective, options->right_factor));
  if (by_products && sp_all_rows(&factor.partition) != ncols)
    return SP_FAIL(GrB_DIMENSION_MISMATCH,
                   "the matrix has %" PRId64 " columns, but its right factor %" PRId64 " rows",
                   ncols, sp_all_rows(&factor.partition));
  sp_operation operation = {.name = "balance"};
  return sp_finish(&operation, NULL,
                   balance(&operation, partition, collective, A, have, options->right_factor,
                           by_products ? &factor : NULL));
}
