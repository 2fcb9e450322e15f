#include "tests/bench/verify.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

#define AT "(%" PRId64 ", %" PRId64 ")"

sprig_status check_every(int64_t count, int64_t stride, row_check *check, const void *context) {
  atomic_int failure = GrB_SUCCESS;
  char cause[256] = ""; // Each thread has a last error of its own.
#pragma omp parallel for schedule(dynamic, 16)
  for (int64_t row = 0; row < count; row += stride) {
    if (atomic_load(&failure)) continue;
    sprig_status status = check(context, row);
    int none = GrB_SUCCESS;
    if (status && atomic_compare_exchange_strong(&failure, &none, status))
      snprintf(cause, sizeof cause, "%s", sp_last_error());
  }
  return failure ? SP_FAIL(failure, "%s", cause) : GrB_SUCCESS;
}

sprig_status check_rows(int64_t count, row_check *check, const void *context) {
  return check_every(count, 1, check, context);
}

sprig_status check_near(double found, double expected, double tolerance, int64_t row,
                        int64_t column) {
  if (fabs(found - expected) <= tolerance * expected) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, AT " is %.17g, not %.17g", row, column, found, expected);
}

sprig_status check_sum(double found, double expected, int64_t row, int64_t column) {
  // Products are quarters, which FP32 adds exactly in any order while the sum is under 2^22.
  return check_near(found, expected, expected < 0x1p22 ? 0 : 1e-4, row, column);
}

static sprig_status check_shape(const csr *result, int64_t rows, int64_t columns) {
  if (result->rows == rows && result->columns == columns) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the shape is " AT ", not " AT, result->rows, result->columns, rows,
                 columns);
}

static sprig_status check_degree(const csr *result, int64_t row, int64_t expected) {
  int64_t found = csr_degree(result, row);
  if (found == expected) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "row %" PRId64 " has %" PRId64 " entries, not %" PRId64, row, found,
                 expected);
}

// ---- A product, one row at a time ---------------------------------------------------------------

typedef struct {
  int64_t index, count;
  int32_t *columns; // Those with a sum, in no order.
  double *sums;     // By column, and zero where there is no entry.
} product_row;

typedef sprig_status product_check(const void *context, const product_row *row);

typedef struct {
  const csr *left, *right;
  int64_t stride;
  product_check *check;
  const void *context;
  int32_t *columns; // These two have a stretch for each thread.
  double *sums;
} product_walk;

static sprig_status compute_and_check(const void *context, int64_t index) {
  const product_walk *walk = context;
  const csr *left = walk->left, *right = walk->right;
  int64_t stretch = omp_get_thread_num() * (right->columns + 1);
  product_row row = {index, 0, walk->columns + stretch, walk->sums + stretch};
  for (int64_t p = left->offsets[row.index]; p < left->offsets[row.index + 1]; p++) {
    double factor = csr_value(left, p);
    int32_t middle = left->indices[p];
    for (int64_t q = right->offsets[middle]; q < right->offsets[middle + 1]; q++) {
      int32_t column = right->indices[q];
      row.columns[row.count] = column;
      row.count += row.sums[column] == 0;
      row.sums[column] += factor * csr_value(right, q);
    }
  }
  sprig_status status = walk->check(walk->context, &row);
  for (int64_t k = 0; k < row.count; k++) row.sums[row.columns[k]] = 0;
  return status;
}

static sprig_status walk_product(product_walk walk) {
  int64_t scratch = omp_get_max_threads() * (walk.right->columns + 1);
  sprig_status status = ALLOCATE(walk.columns, scratch);
  if (!status) status = ALLOCATE(walk.sums, scratch);
  if (!status) status = check_every(walk.left->rows, walk.stride, compute_and_check, &walk);
  free(walk.columns);
  free(walk.sums);
  return status;
}

// That the result's columns ascend, and that the product has an entry at each.
static sprig_status check_columns(const csr *result, const product_row *row) {
  int64_t previous = -1;
  for (int64_t p = result->offsets[row->index]; p < result->offsets[row->index + 1]; p++) {
    int64_t column = result->indices[p];
    if (column <= previous) return SP_FAIL(WRONG_RESULT, AT " is out of order", row->index, column);
    if (column >= result->columns || row->sums[column] == 0)
      return SP_FAIL(WRONG_RESULT, AT " should have no entry", row->index, column);
    previous = column;
  }
  return GrB_SUCCESS;
}

// Leaves no sum outside the mask, and counts those within.
static int64_t apply_mask(const product_row *row, const csr *mask) {
  int64_t within = 0;
  for (int64_t p = mask->offsets[row->index]; p < mask->offsets[row->index + 1]; p++) {
    double *sum = &row->sums[mask->indices[p]];
    within += *sum > 0;
    *sum = *sum > 0 ? -*sum : 0;
  }
  for (int64_t k = 0; k < row->count; k++)
    row->sums[row->columns[k]] = fmax(0, -row->sums[row->columns[k]]);
  return within;
}

static sprig_status check_whole_row(const void *context, const product_row *row) {
  const claimed_product *claim = context;
  const csr *result = claim->result;
  SP_TRY(check_degree(result, row->index, claim->mask ? apply_mask(row, claim->mask) : row->count));
  SP_TRY(check_columns(result, row));
  for (int64_t p = result->offsets[row->index]; p < result->offsets[row->index + 1]; p++) {
    int32_t column = result->indices[p];
    double found = result->values[p], sum = row->sums[column];
    SP_TRY(claim->tolerance > 0 ? check_near(found, sum, claim->tolerance, row->index, column)
                                : check_sum(found, sum, row->index, column));
  }
  return GrB_SUCCESS;
}

sprig_status verify_product_rows(const claimed_product *claim, int64_t stride) {
  SP_TRY(check_shape(claim->result, claim->left->rows, claim->right->columns));
  return walk_product((product_walk){.left = claim->left,
                                     .right = claim->right,
                                     .stride = stride,
                                     .check = check_whole_row,
                                     .context = claim});
}

sprig_status verify_product(const csr *result, const csr *left, const csr *right) {
  return verify_product_rows(&(claimed_product){.result = result, .left = left, .right = right}, 1);
}

int64_t affordable_stride(const csr *left, const csr *right, int64_t entries) {
  enum { PRODUCTS_PER_THREAD = 50 * 1000 * 1000, ENTRIES = 8 * 1000 * 1000 };
  int64_t products_per_thread = csr_products(left, right) / omp_get_max_threads();
  // An even stride would miss most of the boundary of a grid.
  return sp_max(products_per_thread / PRODUCTS_PER_THREAD, entries / ENTRIES) / 2 * 2 + 1;
}

// ---- Nearest neighbours -------------------------------------------------------------------------

typedef struct {
  double weight;
  int64_t column;
} candidate;

static bool ranks_before(candidate a, candidate b) {
  return a.weight > b.weight || (a.weight == b.weight && a.column < b.column);
}

typedef struct {
  const neighbours *result;
  double *squares; // Of the norm of each row of `left`.
  double tolerance;
} ranking;

static candidate weigh(const ranking *by, const product_row *row, int64_t column) {
  double sum = row->sums[column];
  if (by->result->weight != SPRIG_WEIGHT_COSINE && by->result->weight != SPRIG_WEIGHT_RATING_COSINE)
    return (candidate){sum, column};
  return (candidate){sqrt(sum * sum / (by->squares[row->index] * by->squares[column])), column};
}

static int64_t count_before(candidate bar, const ranking *by, const product_row *row,
                            const int32_t *columns, int64_t count) {
  int64_t before = 0;
  for (int64_t k = 0; k < count; k++)
    before += columns[k] != row->index && ranks_before(weigh(by, row, columns[k]), bar);
  return before;
}

static sprig_status check_best_of_row(const void *context, const product_row *row) {
  const ranking *by = context;
  const csr *kept = by->result->kept;
  int64_t wanted = sp_min(row->count ? row->count - 1 : 0, by->result->top);
  SP_TRY(check_degree(kept, row->index, wanted));
  SP_TRY(check_columns(kept, row));

  candidate last = {INFINITY, 0};
  for (int64_t p = kept->offsets[row->index]; p < kept->offsets[row->index + 1]; p++) {
    candidate next = weigh(by, row, kept->indices[p]);
    if (next.column == row->index)
      return SP_FAIL(WRONG_RESULT, "row %" PRId64 " is its own neighbour", row->index);
    SP_TRY(check_near(by->result->weights[p], next.weight, by->tolerance, row->index, next.column));
    if (ranks_before(last, next)) last = next;
  }

  // The kept are the best if no others rank before the last of them.
  last.weight *= 1 + by->tolerance;
  int64_t passed_over =
      count_before(last, by, row, row->columns, row->count) -
      count_before(last, by, row, kept->indices + kept->offsets[row->index], wanted);
  if (passed_over == 0) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, AT " is kept, but not %" PRId64 " nearer neighbours", row->index,
                 last.column, passed_over);
}

sprig_status verify_neighbours(const neighbours *result, int64_t stride) {
  const csr *left = result->left;
  ranking by = {result, .tolerance = result->weight == SPRIG_WEIGHT_COSINE ? 0 : 1e-6};
  SP_TRY(check_shape(result->kept, left->rows, left->rows));
  SP_TRY(ALLOCATE(by.squares, left->rows));
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t row = 0; row < left->rows; row++)
    for (int64_t p = left->offsets[row]; p < left->offsets[row + 1]; p++)
      by.squares[row] += (double)csr_value(left, p) * csr_value(left, p);
  sprig_status status = walk_product((product_walk){.left = left,
                                                    .right = result->right,
                                                    .stride = stride,
                                                    .check = check_best_of_row,
                                                    .context = &by});
  free(by.squares);
  return status;
}

// ---- One result against another -----------------------------------------------------------------

typedef struct {
  const csr *result, *verified;
} comparison;

static sprig_status check_same_row(const void *context, int64_t row) {
  const comparison *pair = context;
  const csr *result = pair->result, *verified = pair->verified;
  for (int64_t p = verified->offsets[row]; p < verified->offsets[row + 1]; p++) {
    int64_t column = verified->indices[p];
    if (result->indices[p] != column)
      return SP_FAIL(WRONG_RESULT, AT " is absent or out of order", row, column);
    SP_TRY(check_sum(result->values[p], verified->values[p], row, column));
  }
  return GrB_SUCCESS;
}

sprig_status verify_same(const csr *result, const csr *verified) {
  SP_TRY(check_shape(result, verified->rows, verified->columns));
  if (result->entries != verified->entries)
    return SP_FAIL(WRONG_RESULT, "there are %" PRId64 " entries, not %" PRId64, result->entries,
                   verified->entries);
  for (int64_t row = 0; row < verified->rows; row++)
    SP_TRY(check_degree(result, row, csr_degree(verified, row)));
  return check_rows(verified->rows, check_same_row, &(comparison){result, verified});
}

static uint64_t digest_matrix(const csr *A, const GrB_Index *names, bool transposed) {
  uint64_t digest = 0;
#pragma omp parallel for schedule(dynamic, 256) reduction(+ : digest)
  for (int64_t row = 0; row < A->rows; row++)
    for (int64_t p = A->offsets[row]; p < A->offsets[row + 1]; p++) {
      uint64_t i = names ? names[row] : (uint64_t)row;
      uint64_t j = names ? names[A->indices[p]] : (uint64_t)A->indices[p];
      digest += digest_of(transposed ? j : i, transposed ? i : j, A->values[p]);
    }
  return digest;
}

static sprig_status check_order(const void *context, int64_t row) {
  const csr *A = context;
  for (int64_t p = A->offsets[row], least = 0; p < A->offsets[row + 1]; least = A->indices[p++] + 1)
    if (A->indices[p] < least || A->indices[p] >= A->columns)
      return SP_FAIL(WRONG_RESULT, "row %" PRId64 " is out of order or of range", row);
  return GrB_SUCCESS;
}

sprig_status verify_rearranged(const csr *result, const GrB_Index *names, bool transposed,
                               const csr *original) {
  SP_TRY(check_rows(result->rows, check_order, result));
  if (digest_matrix(result, names, transposed) == digest_matrix(original, NULL, false))
    return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the entries are not those of the input");
}
