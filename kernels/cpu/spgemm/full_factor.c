// A sparse matrix times a full one, over any semiring. Each row of the result is full or empty.
// With compiled operators it is an SpMV whose values are strips of B's rows. Otherwise each column
// of B makes an SpMV, or one does for all if B's values do not matter.
#include "kernels/cpu/blocks/walk.h"
#include "kernels/cpu/spgemm/cancel_chunks.h"
#include "kernels/cpu/spgemm/structured.h"
#include "kernels/runtime/trace.h"

typedef struct {
  const sp_matrix *C, *A; // C has offsets even if it is full.
  sp_product product;     // With B's values in the order that the method reads.
} full_job;

// Each method takes at most a block of rows.
typedef void full_method(const full_job *job, int64_t first, int64_t end);

static inline bool has_entries(const sp_matrix *A, int64_t row) {
  return A->offsets[row] < A->offsets[row + 1];
}

// The strip from column j of the rows of B that `count` entries of A name. What lies past a row's
// end is computed too, and never used.
static SP_VECTORISED void gather_strips(sp_strip *to, const full_job *job, int64_t a, int64_t j,
                                        int64_t count) {
  sp_values B = job->product.multiply.y;
  const char *from = sp_address(B, j);
  const int32_t *rows = job->A->columns + a;
  int64_t row_bytes = job->C->ncols * (int64_t)B.type.size;
  int64_t bytes = job->A->ncols * row_bytes - j * (int64_t)B.type.size;
  for (int64_t k = 0; k < count; k++) {
    int64_t start = rows[k] * row_bytes;
    if (start + SP_STRIP_BYTES <= bytes) {
      memcpy(&to[k], from + start, SP_STRIP_BYTES);
    } else {
      to[k] = (sp_strip){{0}};
      memcpy(&to[k], from + start, (size_t)(bytes - start));
    }
  }
}

// Fills a strip with each of `count` values of a built-in type, from position p on.
static SP_VECTORISED void repeat_in_strips(sp_strip *to, sp_values from, int64_t p, int64_t count) {
  for (int64_t k = 0; k < count; k++)
    sp_fill_words(to[k].bytes, sp_repeated_bits(sp_address(from, p + k), from.type.size),
                  SP_STRIP_BYTES / sizeof(uint64_t));
}

// Sums the strip from column j of some rows.
static void sum_strips(sp_strip *sums, const full_job *job, int64_t first, int64_t end, int64_t j) {
  enum { STRIPS = 64 };
  const sp_monoid *add = &job->product.add;
  const sp_evaluator *multiply = &job->product.multiply;
  const int64_t *offsets = job->A->offsets, lanes = SP_STRIP_BYTES / (int64_t)add->op.z.size;
  max_align_t room;
  sp_gather(sums, add->op.z, sp_constant_values(&room, add->neutral, add->op.z), SP_FROM(0),
            (end - first) * lanes);
  for (int64_t a = offsets[first], row = first; a < offsets[end]; a += STRIPS) {
    int64_t count = sp_min(STRIPS, offsets[end] - a), last = row;
    while (offsets[last + 1] < a + count) last++;
    sp_strip terms[STRIPS], factors[STRIPS];
    gather_strips(terms, job, a, j, count);
    if (multiply->op.code != SP_SECOND) {
      repeat_in_strips(factors, multiply->x, a, count);
      multiply->loop(terms, factors, terms, count * lanes);
    }
    add->add_strips(sums + (row - first),
                    &(sp_row_terms){terms, a, a + count, offsets + row, last + 1 - row, true});
    row = last;
  }
}

// Stores a whole strip for each row, even if it runs on into the next row. So a caller must store
// the last strip of the rows first.
static SP_VECTORISED void store_strips(const full_job *job, const sp_strip *strips, int64_t first,
                                       int64_t end, int64_t j) {
  sp_values values = job->C->values;
  const int64_t *offsets = job->C->offsets;
  const char *limit = sp_address(values, offsets[end]);
  for (int64_t i = first; i < end; i++) {
    if (offsets[i] == offsets[i + 1]) continue;
    char *to = sp_address(values, offsets[i] + j);
    if (limit - to >= SP_STRIP_BYTES)
      memcpy(to, &strips[i - first], SP_STRIP_BYTES);
    else
      memcpy(to, &strips[i - first], (size_t)(limit - to));
  }
}

static int64_t lanes_of(const sp_matrix *C) {
  return SP_STRIP_BYTES / (int64_t)C->values.type.size;
}

static int64_t last_strip(const sp_matrix *C) {
  return (C->ncols - 1) / lanes_of(C) * lanes_of(C);
}

static void sum_by_strips(const full_job *job, int64_t first, int64_t end) {
  sp_strip sums[SP_BLOCK];
  for (int64_t j = last_strip(job->C); j >= 0; j -= lanes_of(job->C)) {
    sum_strips(sums, job, first, end, j);
    store_strips(job, sums, first, end, j);
  }
}

// Sums one column of some rows, for a B that is by columns.
static void sum_column(sp_sums sums, const full_job *job, int64_t first, int64_t end, int64_t j) {
  const sp_matrix *A = job->A;
  sp_clear_sums(&job->product.add, sums, SP_FROM(0), end - first);
  sp_add_row_terms(&job->product, sums, A->offsets + first, end - first,
                   SP_AMONG(j * A->ncols, A->columns), true);
}

static void sum_by_columns(const full_job *job, int64_t first, int64_t end) {
  const sp_matrix *C = job->C;
  int32_t filled[SP_BLOCK];
  int64_t starts[SP_BLOCK];
  int count = 0;
  for (int64_t i = first; i < end; i++) {
    filled[count] = (int32_t)(i - first);
    starts[count] = C->offsets[i];
    count += has_entries(job->A, i);
  }
  SP_ROOM(values, C->values.type, end - first);
  bool present[SP_BLOCK];
  for (int64_t j = 0; j < C->ncols && count > 0; j++) {
    sum_column((sp_sums){(char *)values, present}, job, first, end, j);
    sp_transfer(C->values, (sp_picks){.first = j, .wide = starts},
                (sp_values){values, C->values.type, false}, SP_AMONG(0, filled), count);
  }
}

static SP_VECTORISED void measure_rows(uint32_t *lengths, const int64_t *offsets, int64_t count) {
#pragma omp simd
  for (int64_t i = 0; i < count; i++) lengths[i] = (uint32_t)(offsets[i + 1] - offsets[i]);
}

static void repeat_one_column(const full_job *job, int64_t first, int64_t end) {
  const sp_matrix *A = job->A, *C = job->C;
  const sp_product *product = &job->product;
  sp_block_room room;
  sp_values sums = {&room, C->values.type, false};
  if (sp_is_constant(&product->multiply) && product->add.op.code == SP_PLUS) {
    uint32_t counts[SP_BLOCK];
    measure_rows(counts, A->offsets + first, end - first);
    sp_store_counted(sums, SP_FROM(0), product, counts, end - first);
  } else {
    bool present[SP_BLOCK];
    sum_column((sp_sums){room.bytes, present}, job, first, end, 0);
  }
  if (C->format == SP_FULL && C->ncols < SP_NARROWEST_STRIP) {
    for (int64_t j = 0; j < C->ncols; j++)
      sp_transfer(C->values, (sp_picks){.first = j, .wide = C->offsets + first}, sums, SP_FROM(0),
                  end - first);
    return;
  }
  sp_strip strips[SP_BLOCK];
  repeat_in_strips(strips, sums, 0, end - first);
  for (int64_t j = last_strip(C); j >= 0; j -= lanes_of(C))
    store_strips(job, strips, first, end, j);
}

// Gives B's values in a type, by rows or by columns, copying them unless they are so already.
static sp_status lay_out(sp_scope *scope, sp_values *to, const sp_matrix *B, sp_type type,
                         bool by_column) {
  bool reorders = by_column != B->by_column;
  if (!reorders && type.code == B->values.type.code) return SP_OK;
  SP_TRY(sp_new_values(scope, to, type, B->nvals));
  if (!reorders) return sp_cpu_cast(*to, B->values, B->nvals);
  int64_t lines = B->by_column ? B->ncols : B->nrows, length = B->nvals / lines;
  SP_PARALLEL(B->nvals)
  for (int64_t i = 0; i < lines; i += SP_BLOCK) {
    int64_t starts[SP_BLOCK], count = sp_min(SP_BLOCK, lines - i);
    for (int64_t k = 0; k < count; k++) starts[k] = (i + k) * length;
    for (int64_t j = 0; j < length; j++)
      sp_transfer(*to, SP_FROM(j * lines + i), B->values, (sp_picks){.first = j, .wide = starts},
                  count);
  }
  return SP_OK;
}

static sp_status choose_method(sp_scope *scope, full_method **method, sp_product *product,
                               const sp_matrix *A, const sp_matrix *B) {
  sp_evaluator *multiply = &product->multiply;
  const sp_operator *op = &multiply->op;
  if (B->values.iso || !sp_reads_y(op)) {
    *method = product->add.is_compiled && !op->function ? repeat_one_column : sum_by_columns;
    return SP_OK;
  }
  // A column at a time, a logical sum soon stops, so it costs less than a row's strips.
  bool stops = product->is_logical && B->ncols < A->nvals / A->nrows;
  bool in_strips = !stops && product->add.is_compiled && B->ncols >= SP_NARROWEST_STRIP &&
                   op->y.code == op->z.code && (op->code == SP_SECOND || multiply->loop);
  product->is_logical &= op->y.code == SP_BOOL; // B is about to be cast to that type.
  *method = in_strips ? sum_by_strips : sum_by_columns;
  return lay_out(scope, &multiply->y, B, op->y, !in_strips);
}

static sp_status make_structure(sp_scope *scope, sp_matrix *C, const sp_matrix *A, bool every_row) {
  SP_TRY(SP_NEW(scope, C->offsets, C->nrows + 1));
  int64_t *offsets = C->offsets, ncols = C->ncols;
  SP_PARALLEL(C->nrows)
  for (int64_t i = 0; i <= C->nrows; i++) offsets[i] = i * ncols;
  for (int64_t i = 0; !every_row && i < C->nrows; i++)
    offsets[i + 1] = offsets[i] + (has_entries(A, i) ? ncols : 0);
  C->nvals = offsets[C->nrows];
  C->format = SP_FULL;
  if (C->nvals == C->nrows * C->ncols) return SP_OK;
  SP_TRY(sp_new_columns(scope, C, C->nvals));
  SP_PARALLEL(C->nvals)
  for (int64_t p = 0; p < C->nvals; p += C->ncols)
    for (int64_t j = 0; j < C->ncols; j++) C->columns[p + j] = (int32_t)j;
  return SP_OK;
}

static void sum_range(full_method *sum_rows, const full_job *job, int64_t first, int64_t end) {
  int length = job->product.multiply.length;
  for (int64_t i = first; i < end; i += length) sum_rows(job, i, sp_min(i + length, end));
}

// The parts have about equally many entries.
static int64_t first_row_of(const sp_matrix *A, int part, int parts) {
  if (part == 0 || part == parts) return part ? A->nrows : 0;
  return sp_seek_row(A->offsets, 0, A->nrows - 1, sp_part_start(A->nvals, part, parts));
}

static sp_status compute_values(sp_scope *scope, full_job job, const sp_matrix *B) {
  const sp_matrix *A = job.A;
  full_method *sum_rows;
  SP_TRY(choose_method(scope, &sum_rows, &job.product, A, B));
  sp_workload load = {.products = A->nvals * B->ncols};
  int threads = sp_threads_for(load.products), chunks = sp_cancel_chunks_for(&load, threads);
  int parts = threads > 1 ? threads * SP_PARTS_PER_THREAD : 1;
  for (int chunk = 0; chunk < chunks; chunk++) {
    SP_TRY(sp_start_cancel_chunk(chunk, chunks));
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int part = chunk * parts; part < (chunk + 1) * parts; part++)
      sum_range(sum_rows, &job, first_row_of(A, part, chunks * parts),
                first_row_of(A, part + 1, chunks * parts));
  }
  return SP_OK;
}

sp_status sp_multiply_by_full(sp_scope *scope, sp_matrix *C, const sp_matrix *A, const sp_matrix *B,
                              const sp_product *product) {
  const sp_operator *add = &product->add.op;
  sp_trace_kernel("full factor");
  *C = sp_empty_matrix(A->nrows, B->ncols, add->z);
  SP_TRY(make_structure(scope, C, A, B->format == SP_FULL));
  if (sp_is_constant(&product->multiply) && sp_is_idempotent(add)) {
    SP_TRY(sp_new_only_term(scope, &C->values, product));
  } else {
    SP_TRY(sp_new_values(scope, &C->values, add->z, C->nvals));
    SP_TRY(compute_values(scope, (full_job){C, A, *product}, B));
  }
  if (C->format == SP_FULL) C->offsets = NULL;
  return SP_OK;
}
