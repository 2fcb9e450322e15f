// Each row of A is a vector of its own, which pushes (SpMSpV) or pulls (SpMV), whichever reads
// fewer of B's entries. So searches that are at different stages each go their best way, and all
// threads share each row.
#include "primitives/graphblas/frontier_mxm.h"

#include "kernels/runtime/host.h"
#include "kernels/runtime/progress.h"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"
#include "kernels/runtime/tuning.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "primitives/graphblas/masked.h"

typedef enum { PUSH, PULL } direction;

// The rows of A, which are pushed, or those of the mask, which are pulled into.
typedef struct {
  sp_matrix matrix;
  // These are on the host. `work` counts the entries that each row meets in B or its transpose, and
  // is NULL until that has been viewed.
  int64_t *offsets;
  sp_row_work *work;
} listed_rows;

typedef struct {
  sp_operation *operation;
  sp_input B;
  sp_spmv_op product;
  sp_scope on_host;
  listed_rows rows[2];
  sp_matrix read_by[2]; // B and its transpose. Each is empty until it has been viewed.
} frontier;

static bool needs_transpose(const frontier *f, direction way) {
  return f->B.transposed != (way == PULL);
}

static bool is_on_gpu(const frontier *f) {
  return f->operation->scope.space == SP_DEVICE;
}

// `pointer` is the address of a pointer.
static sp_status fetch(frontier *f, void *pointer, const void *from, int64_t count, size_t size) {
  void *copy;
  SP_TRY(sp_scope_new(&f->on_host, &copy, count, size));
  memcpy(pointer, &copy, sizeof copy);
  return sp_scope_read(&f->operation->scope, copy, from, (size_t)count * size);
}

// Learns what it can of the rows that go one way, if it has not yet.
static sp_status study_rows(frontier *f, direction way) {
  listed_rows *rows = &f->rows[way];
  int64_t count = rows->matrix.nrows;
  if (rows->matrix.nvals == 0) return SP_OK;
  if (!rows->offsets)
    SP_TRY(fetch(f, &rows->offsets, rows->matrix.offsets, count + 1, sizeof *rows->offsets));
  if (rows->work || f->read_by[way].nvals == 0) return SP_OK;
  sp_row_work *work;
  SP_TRY(f->operation->kernels->weigh_rows(&f->operation->scope, &work, &rows->matrix,
                                           &f->read_by[way], 1));
  return fetch(f, &rows->work, work, count, sizeof *work);
}

static sp_status view_for(frontier *f, direction way) {
  if (f->read_by[way].nvals > 0) return SP_OK;
  sp_input input = {f->B.container, .transposed = needs_transpose(f, way)};
  SP_TRY(sp_view_factor(f->operation, &f->read_by[way], input, sp_built_in(SP_UNUSED),
                        sp_reads_matrix(&f->product)));
  return study_rows(f, way);
}

static int64_t length_of(const listed_rows *rows, int64_t i) {
  return rows->offsets ? rows->offsets[i + 1] - rows->offsets[i] : 0;
}

// Views a row as a vector.
static sp_status view_row(sp_operation *step, sp_matrix *row, const listed_rows *rows, int64_t i) {
  int64_t offsets[] = {0, length_of(rows, i)};
  *row = sp_empty_matrix(1, rows->matrix.ncols, rows->matrix.values.type);
  if (offsets[1] == 0) return SP_OK;
  row->format = SP_CSR;
  row->nvals = offsets[1];
  row->columns = rows->matrix.columns + rows->offsets[i];
  row->values = rows->matrix.values;
  row->values.data = sp_address(row->values, rows->offsets[i]);
  SP_TRY(SP_NEW(&step->scope, row->offsets, 2));
  return sp_scope_write(&step->scope, row->offsets, offsets, sizeof offsets);
}

// The entries of B that a row meets. Until B has been viewed that way, all its rows are taken to be
// equally long.
static double entries_met(const frontier *f, direction way, int64_t i) {
  const listed_rows *rows = &f->rows[way];
  if (rows->work) return (double)rows->work[i].products;
  return (double)length_of(rows, i) * (double)f->B.container->storage.shape.nvals /
         (double)rows->matrix.ncols;
}

static direction choose_direction(const frontier *f, int64_t i) {
  if (sp_forced_direction() != SP_DIRECTION_AUTO)
    return sp_forced_direction() == SP_PULL ? PULL : PUSH;
  double pull = entries_met(f, PULL, i), push = entries_met(f, PUSH, i);
  if (f->product.mask.complemented) pull = (double)f->B.container->storage.shape.nvals - pull;
  if (sp_can_stop_early(&f->product.semiring.add)) pull /= SP_EARLY_EXIT_SAVING;
  pull += (double)(f->B.nrows + f->B.ncols);
  direction best = pull < (is_on_gpu(f) ? SP_PUSH_COST : SP_HOST_PUSH_COST) * push ? PULL : PUSH;
  if (!needs_transpose(f, best) || sp_transpose_repays(f->B.container, f->operation->scope.space))
    return best;
  return best == PULL ? PUSH : PULL;
}

// Gives row i of the product as CSR, in the scope of `step`.
static sp_status multiply_row(sp_operation *step, sp_matrix *w, frontier *f, int64_t i) {
  sp_spmv_op product = f->product;
  sp_matrix u, *mask = &product.mask.mask;
  if (length_of(&f->rows[PUSH], i) == 0) return SP_OK;
  if (length_of(&f->rows[PULL], i) == 0 && !product.mask.complemented) return SP_OK;
  SP_TRY(view_row(step, &u, &f->rows[PUSH], i));
  SP_TRY(view_row(step, mask, &f->rows[PULL], i));
  // The CPU's kernels spread a mask by themselves.
  if (is_on_gpu(f) && mask->nvals > mask->ncols / SP_BITMAP_RATIO) SP_TRY(sp_spread(step, mask));
  direction way = choose_direction(f, i);
  SP_TRY(view_for(f, way));
  sp_trace_kernel(way == PULL ? "pull" : "push");
  if (way == PULL && u.nvals == u.ncols)
    u = sp_full_matrix(1, u.ncols, u.values);
  else if (way == PULL)
    SP_TRY(sp_spread(step, &u));
  SP_TRY(way == PULL ? step->kernels->spmv(&step->scope, w, &f->read_by[way], &u, &product, NULL)
                     : step->kernels->spmspv(&step->scope, w, &f->read_by[way], &u, &product));
  return sp_compress(step, w);
}

static sp_values columns_from(const sp_matrix *A, int64_t position) {
  return (sp_values){A->columns + position, sp_built_in(SP_INT32), false};
}

// Copies a row's entries into C from a position on. If C is iso, one value stands for them.
static sp_status copy_row(const sp_kernels *kernels, const sp_matrix *C, int64_t position,
                          const sp_matrix *row) {
  sp_values values = {sp_address(C->values, position), C->values.type, false};
  SP_TRY(kernels->cast(columns_from(C, position), columns_from(row, 0), row->nvals));
  return kernels->cast(values, row->values, C->values.iso ? 1 : row->nvals);
}

static sp_status new_entries(sp_scope *scope, sp_matrix *C, int64_t nvals, sp_type type, bool iso) {
  SP_TRY(sp_new_columns(scope, C, nvals));
  SP_TRY(sp_new_values(scope, &C->values, type, iso ? 1 : nvals));
  C->values.iso = iso;
  return SP_OK;
}

static sp_status stack_rows(sp_matrix *T, frontier *f, const sp_matrix *rows, bool iso) {
  sp_scope *scope = &f->operation->scope;
  int64_t *offsets;
  SP_TRY(SP_NEW_ZEROED(&f->on_host, offsets, T->nrows + 1));
  for (int64_t i = 0; i < T->nrows; i++) offsets[i + 1] = offsets[i] + rows[i].nvals;
  if (offsets[T->nrows] == 0) return SP_OK;
  SP_TRY(sp_scope_copy_in(scope, &T->offsets, offsets, T->nrows + 1, sizeof *offsets));
  SP_TRY(new_entries(scope, T, offsets[T->nrows], T->values.type, iso));
  for (int64_t i = 0; i < T->nrows; i++)
    if (rows[i].nvals > 0) SP_TRY(copy_row(f->operation->kernels, T, offsets[i], &rows[i]));
  return SP_OK;
}

static sp_status keep_row(sp_operation *step, sp_matrix *kept, frontier *f, int64_t i, bool iso) {
  sp_matrix w = {.nvals = 0};
  SP_TRY(multiply_row(step, &w, f, i));
  if (w.nvals == 0) return SP_OK;
  SP_TRY(new_entries(&f->operation->scope, kept, w.nvals, w.values.type, iso));
  return copy_row(step->kernels, kept, 0, &w);
}

static sp_status multiply_rows(sp_matrix *T, frontier *f) {
  sp_operation *operation = f->operation;
  const sp_semiring *semiring = &f->product.semiring;
  const sp_matrix *B = &f->read_by[needs_transpose(f, PUSH) ? PULL : PUSH];
  bool iso = sp_choose_summation(semiring, &f->rows[PUSH].matrix, B) == SP_SUM_COUNTED &&
             sp_is_idempotent(&semiring->add) && !sp_reads_coordinate(&semiring->multiply);
  sp_matrix *rows;
  SP_TRY(SP_NEW_ZEROED(&f->on_host, rows, T->nrows));
  for (int64_t i = 0; i < T->nrows; i++) {
    SP_TRY(sp_progress("multiplying", (uint64_t)i, (uint64_t)T->nrows));
    // A row's arrays have a cell for each column, so they go before the next row comes.
    sp_operation step = {.kernels = operation->kernels, .scope = {.space = operation->scope.space}};
    sp_status status = keep_row(&step, &rows[i], f, i, iso);
    sp_scope_close(&step.scope);
    SP_TRY(status);
  }
  return stack_rows(T, f, rows, iso);
}

// Whether the rows that go one way have work enough to be slower by SpGEMM. Forcing a direction
// lets tests reach the GPU's rows with little.
static bool are_heavy(const frontier *f, direction way) {
  double count = (double)f->rows[way].matrix.nrows, total = 0, most = 0;
  for (int64_t i = 0; i < f->rows[way].matrix.nrows; i++) {
    total += entries_met(f, way, i);
    most = fmax(most, entries_met(f, way, i));
  }
  if (!is_on_gpu(f) || sp_forced_direction() != SP_DIRECTION_AUTO)
    return total >= count * (double)(f->B.nrows + f->B.ncols) / SP_CELLS_PER_FRONTIER_TERM;
  return most > SP_FEWEST_FRONTIER_PRODUCTS &&
         fmax(most, total / SP_ROWS_SUMMED_AT_ONCE) >= count * SP_PRODUCTS_PER_FRONTIER_ROW;
}

// Threads share a push by dividing each row of B. If those are short and no row of A pulls, more of
// them find work in SpGEMM, which gives each its own rows of A.
static bool leaves_threads_idle(const frontier *f) {
  int64_t count = f->rows[PUSH].matrix.nrows;
  int64_t sharers =
      1 + f->B.container->storage.shape.nvals / f->B.nrows / SP_ROW_ENTRIES_PER_THREAD;
  if (is_on_gpu(f) || sp_forced_direction() != SP_DIRECTION_AUTO ||
      sp_min(count, sp_max_threads()) <= SP_FRONTIER_GAIN * sharers ||
      SP_FRONTIER_GAIN * count < sp_max_threads())
    return false;
  for (int64_t i = 0; i < count; i++)
    if (choose_direction(f, i) == PULL) return false;
  return true;
}

static sp_status multiply_if_heavy(bool *done, sp_matrix *T, frontier *f, sp_input A,
                                   sp_write_back output) {
  const sp_operator *multiply = &f->product.semiring.multiply;
  sp_matrix *mask = &f->rows[PULL].matrix;
  *mask = *T;
  SP_TRY(sp_view_factor(f->operation, &f->rows[PUSH].matrix, A, multiply->x, sp_reads_x(multiply)));
  SP_TRY(study_rows(f, PUSH));
  for (direction way = PUSH; way <= PULL; way++)
    if (!needs_transpose(f, way) || sp_transpose_is_free(f->B.container)) SP_TRY(view_for(f, way));
  if (!are_heavy(f, PUSH)) return SP_OK;

  if (output.mask) SP_TRY(sp_view_mask_entries(f->operation, mask, output, sp_output_rows(output)));
  mask->values.iso = true; // They are not read.
  SP_TRY(study_rows(f, PULL));
  if ((!f->product.mask.complemented && !are_heavy(f, PULL)) || leaves_threads_idle(f))
    return SP_OK;
  *done = true;
  sp_trace_kernel("frontier");
  return multiply_rows(T, f);
}

// Whether A is short and wide, B is sparse, and neither is hypersparse.
static bool has_frontier_shape(const sp_operation *operation, sp_factor_inputs factors) {
  const sp_matrix *A = &factors.A.container->storage.shape;
  const sp_matrix *B = &factors.B.container->storage.shape;
  return factors.A.nrows <= factors.B.ncols / SP_WIDE_MATRIX_RATIO && A->nvals > 0 &&
         B->nvals > 0 && B->format == SP_CSR &&
         !sp_lists_rows(operation, factors.A.nrows, A->nvals) &&
         !sp_lists_rows(operation, sp_max(factors.B.nrows, factors.B.ncols), B->nvals);
}

// A row takes a cell for each column, whatever its work, so it must be in proportion to B.
static bool suits_gpu(sp_input B) {
  if (sp_forced_direction() != SP_DIRECTION_AUTO) return true;
  return B.ncols >= SP_FEWEST_FRONTIER_COLUMNS &&
         B.ncols / SP_CELLS_PER_FRONTIER_TERM <= B.nrows + B.container->storage.shape.nvals;
}

sp_status sp_try_frontier_mxm(sp_operation *operation, bool *done, sp_matrix *T,
                              sp_factor_inputs factors, const sp_semiring *semiring,
                              sp_write_back output) {
  *done = false;
  // Without a mask, the CPU gains only if SpGEMM would have too few rows for its threads.
  bool suits_cpu = output.mask || SP_FRONTIER_GAIN * factors.A.nrows < sp_max_threads();
  if (!(operation->scope.space == SP_HOST ? suits_cpu : suits_gpu(factors.B))) return SP_OK;
  if (!has_frontier_shape(operation, factors)) return SP_OK;
  if (sp_forced_spgemm_strategy() || sp_forced_masked_strategy()) return SP_OK;
  // To a vector's kernels every row is row 0, which FIRSTI would give.
  if (semiring->multiply.code == SP_FIRSTI) return SP_OK;
  bool complemented = !output.mask || sp_asks(output.desc, SP_COMPLEMENT);
  frontier f = {
      operation, factors.B,
      .product = {*semiring, .vector_first = true, .masked = true,
                  .mask = {.by_mask = true, .structural = true, .complemented = complemented}},
      .on_host = {.space = SP_HOST}};
  sp_status status = multiply_if_heavy(done, T, &f, factors.A, output);
  sp_scope_close(&f.on_host);
  return status;
}
