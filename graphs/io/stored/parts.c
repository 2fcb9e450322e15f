#include "graphs/io/stored/parts.h"

#include "graphs/io/stored/stored.h"
#include "primitives/distributed/agreement.h"

enum { MATRIX_START = offsetof(sp_stored_head, matrix) };

// For a malformed matrix in a file whose checksum is right. The message is vague because the
// ordinary reader, which the caller can fall back on, names the fault.
#define IRREGULAR SP_NOT_IN_PARTS("the file's matrix is irregular")

// Finds where the matrix's arrays lie in the file. Refuses a full or a hypersparse matrix, since
// dividing the rows needs an offset for each.
static sprig_status find_arrays(sp_blob_part arrays[SP_BLOB_PARTS], const sp_stored_head *head) {
  const sp_blob_header *matrix = &head->matrix;
  if (head->tag != SP_MATRIX_SECTION || head->size != matrix->length || matrix->length == 0 ||
      matrix->length >= head->header.length - MATRIX_START - SP_WORD ||
      matrix->nrows > GrB_INDEX_MAX + 1 || matrix->ncols > GrB_INDEX_MAX + 1 ||
      (matrix->values != matrix->nvals && matrix->values != 1) ||
      sp_lay_out_blob(arrays, matrix) != matrix->length)
    return IRREGULAR;
  if (matrix->version == SP_BLOB_ALL_ROWS && arrays[SP_BLOB_OFFSETS].bytes) return GrB_SUCCESS;
  return SP_NOT_IN_PARTS("the file's matrix is full, empty or hypersparse");
}

static sprig_status read_outline(sprig_graph outline, const sp_stored_parts *parts) {
  const sp_stored_head *head = &parts->head;
  uint64_t start = MATRIX_START + head->size, bytes = parts->file.length - SP_WORD - start;
  char *rest = sp_malloc(bytes, 1);
  if (!rest) return GrB_OUT_OF_MEMORY;
  sprig_status status = sp_checked_read(rest, &parts->file, start, bytes);
  if (status == GrB_SUCCESS)
    status =
        sp_decode_outline(outline, &head->header, &head->matrix, (sp_span){rest, rest + bytes});
  sp_free(rest);
  return status;
}

sprig_status sp_survey_stored(sp_stored_parts *parts, sprig_graph outline, const char *path) {
  sp_checked_file *file = &parts->file;
  sp_stored_head *head = &parts->head;
  SP_TRY(sp_checked_open(file, path));
  if (file->length < sizeof *head + SP_WORD) return SP_NOT_STORED;
  SP_TRY(sp_checked_peek(&head->header, file, 0, sizeof head->header));
  if (!sp_is_stored_graph((sp_span){head->header.magic, head->header.magic + SP_WORD}))
    return SP_NOT_STORED;
  SP_TRY(sp_check_stored_length(&head->header, file->length));

  bool is_intact;
  SP_TRY(sp_checked_survey(&is_intact, file));
  if (!is_intact) return SP_WRONG_CHECKSUM;
  SP_TRY(sp_checked_read(head, file, 0, sizeof *head));
  SP_TRY(sp_check_stored_length(&head->header, file->length));
  SP_TRY(sp_check_stored_version(&head->header));
  sp_blob_part arrays[SP_BLOB_PARTS];
  SP_TRY(find_arrays(arrays, head));
  return read_outline(outline, parts);
}

typedef struct {
  sp_stored_parts *parts;
  sp_blob_part arrays[SP_BLOB_PARTS]; // Of the whole matrix.
  int64_t *offsets;                   // The row offsets of the whole matrix.
  char *blob;                         // This rank's rows, as a serialized matrix.
} row_reader;

static sprig_status read_array(void *to, const row_reader *r, int array, uint64_t skipped,
                               uint64_t bytes) {
  uint64_t start = MATRIX_START + r->arrays[array].start + skipped;
  return sp_checked_read(to, &r->parts->file, start, bytes);
}

static sprig_status cut_rows(row_reader *r, int ranks) {
  const sp_blob_header *matrix = &r->parts->head.matrix;
  int64_t nrows = (int64_t)matrix->nrows;
  r->offsets = sp_malloc((size_t)nrows + 1, sizeof *r->offsets);
  if (!r->offsets) return GrB_OUT_OF_MEMORY;
  SP_TRY(read_array(r->offsets, r, SP_BLOB_OFFSETS, 0, r->arrays[SP_BLOB_OFFSETS].bytes));
  bool ascends = r->offsets[0] == 0 && (uint64_t)r->offsets[nrows] == matrix->nvals;
  for (int64_t i = 0; i < nrows; i++) ascends &= r->offsets[i] <= r->offsets[i + 1];
  if (!ascends) return IRREGULAR;
  sp_cut_by_work(&r->parts->partition, ranks, r->offsets, (sp_range){0, nrows});
  return GrB_SUCCESS;
}

// Copies this rank's rows into a serialized matrix of their own, so that GrB_Matrix_deserialize
// validates them.
static sprig_status read_rows(GrB_Matrix *rows, row_reader *r, sp_range own) {
  sp_blob_header header = r->parts->head.matrix;
  int64_t first = r->offsets[own.begin];
  bool is_iso = header.values == 1;
  header.nrows = (uint64_t)sp_range_length(own);
  header.nvals = (uint64_t)(r->offsets[own.end] - first);
  header.values = is_iso ? header.nvals > 0 : header.nvals;
  sp_blob_part to[SP_BLOB_PARTS];
  header.length = sp_lay_out_blob(to, &header);
  char *blob = r->blob = sp_calloc(header.length, 1);
  if (!blob) return GrB_OUT_OF_MEMORY;

  memcpy(blob, &header, to[SP_BLOB_ROWS].start);
  int64_t *offsets = (int64_t *)(blob + to[SP_BLOB_OFFSETS].start);
  for (uint64_t i = 0; i < to[SP_BLOB_OFFSETS].bytes / sizeof *offsets; i++)
    offsets[i] = r->offsets[own.begin + (int64_t)i] - first;
  SP_TRY(read_array(blob + to[SP_BLOB_COLUMNS].start, r, SP_BLOB_COLUMNS, first * sizeof(int32_t),
                    to[SP_BLOB_COLUMNS].bytes));
  SP_TRY(read_array(blob + to[SP_BLOB_VALUES].start, r, SP_BLOB_VALUES,
                    is_iso ? 0 : first * header.value_size, to[SP_BLOB_VALUES].bytes));
  uint64_t checksum = sp_checksum(blob, to[SP_BLOB_CHECKSUM].start);
  memcpy(blob + to[SP_BLOB_CHECKSUM].start, &checksum, sizeof checksum);
  sprig_status status = GrB_Matrix_deserialize(rows, NULL, blob, header.length);
  return status == GrB_INVALID_OBJECT || status == GrB_DOMAIN_MISMATCH ? IRREGULAR : status;
}

// Rank 0 broadcasts the file's header and block hashes, with which the other ranks verify what they
// read.
static sprig_status share_survey(sp_stored_parts *parts, sp_collective *collective,
                                 const char *path) {
  sp_checked_file *file = &parts->file;
  SP_TRY(sp_copy_from_first(collective, &parts->head, sizeof parts->head));
  if (collective->rank > 0) SP_TRY(sp_checked_open(file, path));
  if (file->length != parts->head.header.length) return SP_OTHER_FILE;
  return sp_copy_from_first(collective, file->hashes, file->blocks * sizeof *file->hashes);
}

sprig_status sp_read_stored_rows(GrB_Matrix *rows, sp_stored_parts *parts,
                                 sp_collective *collective, const char *path) {
  row_reader r = {.parts = parts};
  SP_TRY(share_survey(parts, collective, path));
  SP_TRY(find_arrays(r.arrays, &parts->head));
  sprig_status status = cut_rows(&r, collective->size);
  if (status == GrB_SUCCESS)
    status = read_rows(rows, &r, sp_rows_of(&parts->partition, collective->rank));
  sp_free(r.offsets);
  sp_free(r.blob);
  return status;
}
