// GrB_Matrix_deserialize. Anyone can forge a checksum, so every count and index is checked too, and
// memory is taken only for arrays that are known to lie within the bytes.
#include <inttypes.h>

#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "lib/execution/tuning.h"
#include "primitives/interchange/blob.h"

#define REFUSE(...) SP_FAIL(GrB_INVALID_OBJECT, __VA_ARGS__)
#define INCONSISTENT(...) REFUSE("the serialized matrix is inconsistent: " __VA_ARGS__)

// Checks the length and the checksum before the version, so that a damaged blob is not reported as
// one of a later version.
static sp_status read_header(sp_blob_header *header, const char *blob, uint64_t size,
                             bool is_summed) {
  uint64_t checksum, least = offsetof(sp_blob_header, value_size) + sizeof checksum;
  *header = (sp_blob_header){0};
  memcpy(header, blob, size < sizeof *header ? size : sizeof *header);
  if (memcmp(header->magic, SP_BLOB_MAGIC, sizeof header->magic) != 0)
    return REFUSE("the bytes are not a matrix that Sprig serialized");
  if (size < least || size < header->length)
    return REFUSE("the serialized matrix is cut short after %" PRIu64 " bytes", size);
  if (header->length < least || header->length % sizeof checksum)
    return REFUSE("the serialized matrix is damaged: its length is %" PRIu64, header->length);
  uint64_t summed = header->length - sizeof checksum;
  memcpy(&checksum, blob + summed, sizeof checksum);
  if (!is_summed && checksum != sp_checksum(blob, summed))
    return REFUSE("the serialized matrix is damaged: its checksum is wrong");
  if (header->version == SP_BLOB_ALL_ROWS || header->version == SP_BLOB_LISTED_ROWS) return SP_OK;
  return REFUSE("the serialized matrix is of version %" PRIu64 ", which Sprig %s cannot read",
                header->version, SPRIG_VERSION);
}

static sp_status find_parts(sp_blob_part *parts, const sp_blob_header *header, const char *blob) {
  if (sp_check_dimensions(header->nrows, header->ncols) != SP_OK)
    return INCONSISTENT("%s", sp_last_error());
  if (header->nvals > header->nrows * header->ncols ||
      (header->values != header->nvals && (header->values != 1 || header->nvals == 0)))
    return INCONSISTENT("%" PRIu64 " entries and %" PRIu64 " values in %" PRIu64 " x %" PRIu64,
                        header->nvals, header->values, header->nrows, header->ncols);
  if (header->version == SP_BLOB_LISTED_ROWS &&
      (header->nvals == 0 || header->listed_rows >= header->nrows ||
       header->nvals > header->listed_rows * header->ncols))
    return INCONSISTENT("%" PRIu64 " entries in %" PRIu64 " listed rows", header->nvals,
                        header->listed_rows);
  if (sp_lay_out_blob(parts, header) != header->length)
    return INCONSISTENT("its counts do not add up to its %" PRIu64 " bytes", header->length);
  for (int p = 0; p < SP_BLOB_CHECKSUM; p++)
    for (uint64_t b = parts[p].start + parts[p].bytes; b < parts[p + 1].start; b++)
      if (blob[b]) return INCONSISTENT("byte %" PRIu64 " is padding, and not zero", b);
  return SP_OK;
}

static sp_status find_type(sp_type *type, const sp_blob_header *header, GrB_Type given) {
  int code = sp_type_of_blob_code(header->type);
  bool callers = code == SP_UDT;
  if (code == SP_UNUSED || header->value_size == 0 ||
      (!callers && header->value_size != sp_built_in(code).size))
    return INCONSISTENT("type %" PRIu64 " of %" PRIu64 " bytes", header->type, header->value_size);
  if (callers && !given)
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "the serialized matrix needs its user-defined type");
  *type = given ? given->type : sp_built_in(code);
  if (sp_blob_code_of(*type) == header->type && type->size == header->value_size) return SP_OK;
  return SP_FAIL(GrB_DOMAIN_MISMATCH, "the serialized matrix is not of the type given");
}

static sp_status check_truths(const char *blob, sp_blob_part values) {
  unsigned bits = 0;
  for (uint64_t b = 0; b < values.bytes; b++) bits |= (unsigned char)blob[values.start + b];
  return bits <= 1 ? SP_OK : INCONSISTENT("a BOOL is neither 0 nor 1");
}

static sp_status check_rows(sp_operation *operation, const sp_matrix *A) {
  sp_scope *scope = &operation->scope;
  int64_t first, last, bad;
  SP_TRY(sp_scope_read(scope, &first, A->offsets, sizeof first));
  SP_TRY(sp_scope_read(scope, &last, A->offsets + A->nrows, sizeof last));
  if (first != 0 || last != A->nvals)
    return INCONSISTENT("its offsets run from %" PRId64 " to %" PRId64, first, last);
  sp_values columns = {A->columns, sp_built_in(SP_INT32), false};
  SP_TRY(operation->kernels->find_bad_row(scope, &bad, A, columns));
  return bad == A->nrows ? SP_OK : INCONSISTENT("row %" PRId64 " is out of order or range", bad);
}

static sp_status check_listed_rows(const sp_hyper *A) {
  for (int64_t k = 0, least = 0; k < A->rows.count; least = A->rows.listed[k++] + INT64_C(1))
    if (A->rows.listed[k] < least || A->rows.listed[k] >= A->nrows)
      return INCONSISTENT("listed row %" PRId64 " is out of order or range", k);
  return SP_OK;
}

static sp_status copy_in(sp_operation *operation, void *pointer, const char *blob,
                         sp_blob_part part) {
  if (part.bytes == 0) return SP_OK;
  return sp_scope_copy_in(&operation->scope, pointer, blob + part.start, (int64_t)part.bytes, 1);
}

static sp_status deserialize(sp_operation *operation, GrB_Matrix *A, GrB_Type given,
                             const char *bytes, uint64_t size, bool is_summed) {
  sp_blob_header header;
  sp_blob_part parts[SP_BLOB_PARTS];
  sp_type type;
  SP_REQUIRE(A);
  SP_REQUIRE(bytes);
  if (given) SP_TRY(sp_check_object(given, SP_IS_Type, "type"));
  SP_TRY(read_header(&header, bytes, size, is_summed));
  SP_TRY(find_parts(parts, &header, bytes));
  SP_TRY(find_type(&type, &header, given));
  if (type.code == SP_BOOL) SP_TRY(check_truths(bytes, parts[SP_BLOB_VALUES]));
  SP_TRY(sp_check_constant_entries((int64_t)header.nvals));
  sp_include_values(operation, type, (int64_t)header.values, SP_HOST);
  bool lists_rows = header.version == SP_BLOB_LISTED_ROWS;
  operation->demand.host_only |= lists_rows;
  // A large matrix will be worked on by the GPU, so a copy on the host would be wasted.
  bool is_large = header.nvals >= SP_ENTRIES_WORTH_A_START;
  sp_estimate_work(operation, is_large ? SP_STEPS_PER_TUPLE * (int64_t)header.nvals : 0);
  SP_TRY(sp_start(operation));

  int64_t rows = (int64_t)(lists_rows ? header.listed_rows : header.nrows);
  sp_hyper made = {sp_empty_matrix(rows, (int64_t)header.ncols, type), sp_consecutive(0, rows),
                   (int64_t)header.nrows};
  sp_matrix *stored = &made.stored;
  SP_TRY(copy_in(operation, &made.rows.listed, bytes, parts[SP_BLOB_ROWS]));
  SP_TRY(copy_in(operation, &stored->offsets, bytes, parts[SP_BLOB_OFFSETS]));
  SP_TRY(copy_in(operation, &stored->columns, bytes, parts[SP_BLOB_COLUMNS]));
  SP_TRY(copy_in(operation, &stored->values.data, bytes, parts[SP_BLOB_VALUES]));
  stored->nvals = (int64_t)header.nvals;
  stored->values.iso = header.values == 1;
  if (stored->nvals > 0) stored->format = stored->offsets ? SP_CSR : SP_FULL;
  if (lists_rows) SP_TRY(check_listed_rows(&made));
  if (stored->offsets) SP_TRY(check_rows(operation, stored));
  return sp_publish_hyper(A, operation, made);
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *bytes, GrB_Index size) {
  sp_operation operation = {.name = "GrB_Matrix_deserialize"};
  return SP_RUN(&operation, NULL, deserialize(&operation, A, type, bytes, size, false));
}

sp_status sp_deserialize_within_checksum(GrB_Matrix *A, const void *bytes, uint64_t size) {
  sp_operation operation = {.name = "GrB_Matrix_deserialize"};
  return SP_RUN(&operation, NULL, deserialize(&operation, A, NULL, bytes, size, true));
}
