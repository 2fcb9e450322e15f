// Reads a .sprig file. Anyone can forge a checksum, so every count is checked too, and memory is
// taken only for arrays that are known to lie within the bytes.
#include <inttypes.h>
#include <pthread.h>

#include "graphs/io/stored/layout.h"
#include "graphs/io/stored/stored.h"
#include "primitives/fused/hints.h"
#include "util/encoding.h"
#include "util/unicode.h"

#define REFUSE(...) SP_FAIL(SPRIG_BAD_FILE, __VA_ARGS__)
#define INCONSISTENT(...) REFUSE("the .sprig file is inconsistent: " __VA_ARGS__)

bool sp_is_stored_graph(sp_span bytes) {
  // Ignores the magic's last byte, a line break, which copying the file as text may have changed.
  return sp_length(bytes) >= SP_WORD - 1 && memcmp(bytes.begin, SP_STORED_MAGIC, SP_WORD - 1) == 0;
}

static uint64_t take_word(sp_span *rest) {
  uint64_t word;
  memcpy(&word, rest->begin, sizeof word);
  rest->begin += sizeof word;
  return word;
}

sprig_status sp_check_stored_length(const sp_stored_header *header, size_t size) {
  size_t least = offsetof(sp_stored_header, kind) + SP_WORD;
  if (size >= least && memcmp(header->magic, SP_STORED_MAGIC, sizeof header->magic) != 0)
    return REFUSE("the .sprig file is damaged, perhaps by being copied as text");
  if (size < least || size < header->length)
    return REFUSE("the .sprig file is cut short after %zu bytes", size);
  if (size == header->length && size % SP_WORD == 0) return GrB_SUCCESS;
  return REFUSE("the .sprig file is damaged: it has %zu bytes, and says %" PRIu64, size,
                header->length);
}

// This comes after the length and the checksum, so that a damaged file is not reported as one from
// a later release.
sprig_status sp_check_stored_version(const sp_stored_header *header) {
  if (header->version != SP_STORED_VERSION)
    return REFUSE("the .sprig file is of version %" PRIu64 ", which Sprig %s cannot read",
                  header->version, SPRIG_VERSION);
  if (header->length < sizeof *header + SP_WORD || header->kind > SP_STORED_BIPARTITE ||
      header->weighted > 1)
    return INCONSISTENT("its header is not one of version 1");
  return GrB_SUCCESS;
}

// Finds each section's bytes. `sections` is indexed by tag, with the attached matrices after the
// known tags, and stays NULL for a section that is absent. `rest` is a whole number of words, and
// begins after the section whose tag is `last`.
static sprig_status find_sections(sp_span *sections, sp_span rest, uint64_t last) {
  while (!sp_is_empty(rest)) {
    if (sp_length(rest) == SP_WORD) return INCONSISTENT("a section has no size");
    uint64_t tag = take_word(&rest), size = take_word(&rest);
    if (tag <= last || size > sp_length(rest))
      return INCONSISTENT("section %" PRIu64 " is out of order or too long", tag);
    sp_span section = {rest.begin, rest.begin + size};
    if (tag < SP_KNOWN_SECTIONS)
      sections[tag] = section;
    else if (tag - SP_FIRST_ATTACHED_SECTION < SPRIG_MOST_ATTACHED)
      sections[SP_KNOWN_SECTIONS + tag - SP_FIRST_ATTACHED_SECTION] = section;
    else if (tag < SP_FIRST_SKIPPABLE_SECTION)
      return REFUSE("the .sprig file has a section %" PRIu64 ", which Sprig %s cannot read", tag,
                    SPRIG_VERSION);
    rest.begin += size;
    for (uint64_t b = 0; b < sp_padding_after(size); b++)
      if (*rest.begin++) return INCONSISTENT("section %" PRIu64 " is not padded with zeros", tag);
    last = tag;
  }
  return GrB_SUCCESS;
}

static sprig_status read_matrix(GrB_Matrix *matrix, GrB_Index shape[2], sp_span section) {
  sprig_status status = sp_deserialize_within_checksum(matrix, section.begin, sp_length(section));
  if (status == GrB_INVALID_OBJECT || status == GrB_DOMAIN_MISMATCH)
    return INCONSISTENT("%s", sp_last_error());
  SP_TRY(status);
  SP_TRY(GrB_Matrix_nrows(&shape[SP_ROW], *matrix));
  return GrB_Matrix_ncols(&shape[SP_COLUMN], *matrix);
}

static sprig_status read_shaped(GrB_Matrix *matrix, sp_span section, GrB_Index rows,
                                GrB_Index columns) {
  GrB_Index shape[2];
  SP_TRY(read_matrix(matrix, shape, section));
  if (shape[SP_ROW] == rows && shape[SP_COLUMN] == columns) return GrB_SUCCESS;
  return INCONSISTENT("its matrices differ in size");
}

static sprig_status read_strings(sp_strings *strings, sp_span section, int64_t count) {
  if (sp_length(section) / SP_WORD < (size_t)count) return INCONSISTENT("texts are missing");
  sp_span text = {section.begin + count * SP_WORD, section.end};
  uint64_t start = 0;
  for (int64_t i = 0; i < count; i++) {
    uint64_t end = take_word(&section);
    if (end < start || end > sp_length(text)) return INCONSISTENT("a text is out of its place");
    sp_span string = {text.begin + start, text.begin + end};
    if (!sp_is_utf8(string)) return INCONSISTENT("a text is not UTF-8");
    SP_TRY(sp_strings_add(strings, string));
    start = end;
  }
  return start == sp_length(text) ? GrB_SUCCESS : INCONSISTENT("bytes follow the last text");
}

static sprig_status read_text_ids(sp_ids *ids, sp_span section) {
  ids->kind = SP_IDS_TEXT;
  SP_TRY(read_strings(&ids->texts, section, ids->count));
  sp_span last = sp_span_of("");
  for (int64_t i = 0; i < ids->count; i++) {
    sp_span id = sp_strings_get(&ids->texts, i);
    if (sp_length(id) > SP_LONGEST_ID || sp_compare(last, id) >= 0 || sp_find_byte(id, '\n'))
      return INCONSISTENT("'%s' is out of order, or cannot be an id", sp_excerpt_of(id).text);
    last = id;
  }
  return GrB_SUCCESS;
}

static sprig_status read_integer_ids(sp_ids *ids, sp_span section, sp_id_kind kind) {
  if (sp_length(section) != (size_t)ids->count * SP_WORD)
    return INCONSISTENT("its ids and its matrix differ in size");
  ids->kind = kind;
  ids->keys = sp_malloc(ids->count, sizeof *ids->keys);
  if (!ids->keys) return GrB_OUT_OF_MEMORY;
  for (int64_t i = 0; i < ids->count; i++) {
    ids->keys[i] = take_word(&section) + sp_id_bias(kind);
    if (i > 0 && ids->keys[i] <= ids->keys[i - 1]) return INCONSISTENT("its ids are out of order");
  }
  return GrB_SUCCESS;
}

static sprig_status read_ids(sp_ids *ids, sp_span section, GrB_Index count) {
  if (sp_length(section) < SP_WORD) return INCONSISTENT("its ids have no kind");
  uint64_t code = take_word(&section);
  ids->count = (int64_t)count;
  if (code == SP_STORED_TEXT) return read_text_ids(ids, section);
  if (code == SP_STORED_UNSIGNED) return read_integer_ids(ids, section, SP_IDS_UNSIGNED);
  if (code == SP_STORED_SIGNED) return read_integer_ids(ids, section, SP_IDS_SIGNED);
  ids->kind = code == SP_STORED_FROM_ONE ? SP_IDS_COUNTED : SP_IDS_INDICES;
  if (code <= SP_STORED_FROM_ZERO && sp_is_empty(section)) return GrB_SUCCESS;
  return INCONSISTENT("its ids are of no known kind");
}

static sprig_status read_titles(sp_titles *titles, sp_span section, int64_t count) {
  SP_TRY(read_strings(&titles->texts, section, count));
  titles->text_of = sp_malloc(count, sizeof *titles->text_of);
  if (!titles->text_of) return GrB_OUT_OF_MEMORY;
  for (int64_t i = 0; i < count; i++) {
    titles->text_of[i] = sp_is_empty(sp_strings_get(&titles->texts, i)) ? 0 : i + 1;
    titles->titled += titles->text_of[i] > 0;
  }
  return GrB_SUCCESS;
}

static sprig_status read_labels(GrB_Vector *labels, sp_span section, GrB_Index rows) {
  GrB_Matrix column = NULL;
  sprig_status status = read_shaped(&column, section, rows, 1);
  if (status == GrB_SUCCESS) status = GrB_Vector_new(labels, GrB_FP64, rows);
  if (status == GrB_SUCCESS)
    status = GrB_Col_extract(*labels, NULL, NULL, column, GrB_ALL, rows, 0, NULL);
  GrB_free(&column);
  return status;
}

static sprig_status check_counts(const sp_stored_header *header, const GrB_Index shape[2],
                                 GrB_Index entries) {
  if (header->length < sp_least_stored_length(shape[SP_ROW], shape[SP_COLUMN], entries))
    return INCONSISTENT("it is too short for the size of its matrix");
  if (header->kind == SP_STORED_UNDIRECTED ? header->edges <= entries : header->edges == entries)
    return GrB_SUCCESS;
  return INCONSISTENT("it has %" PRIu64 " edges in %" PRIu64 " entries", header->edges, entries);
}

static sprig_status read_lighter(sprig_graph graph, sp_span section, const GrB_Index shape[2],
                                 GrB_Index entries) {
  SP_TRY(read_shaped(&graph->lighter, section, shape[SP_ROW], shape[SP_COLUMN]));
  GrB_Index lighter;
  SP_TRY(GrB_Matrix_nvals(&lighter, graph->lighter));
  return lighter <= entries ? GrB_SUCCESS : INCONSISTENT("it has more lighter weights than edges");
}

#define WRONG_SECTIONS INCONSISTENT("its sections are not those of its kind")

// Reads the *outline*: everything but the matrix, whose shape and number of entries are given.
static sprig_status read_outline(sprig_graph graph, const sp_stored_header *header,
                                 const sp_span *sections, const GrB_Index shape[2],
                                 GrB_Index entries) {
  static const sp_graph_kind kinds[] = {[SP_STORED_DIRECTED] = SP_DIRECTED,
                                        [SP_STORED_UNDIRECTED] = SP_UNDIRECTED,
                                        [SP_STORED_BIPARTITE] = SP_RATINGS};
  graph->kind = kinds[header->kind];
  graph->edges = (int64_t)header->edges;
  bool two_sided = graph->kind == SP_RATINGS;
  graph->reading = (sp_reading){.format = ".sprig file",
                                .has_values = header->weighted,
                                .undirected = graph->kind == SP_UNDIRECTED,
                                .two_sided = two_sided ? "it was saved so" : NULL};
  if (!sections[SP_ROW_IDS_SECTION].begin ||
      two_sided != (sections[SP_COLUMN_IDS_SECTION].begin != NULL))
    return WRONG_SECTIONS;
  SP_TRY(check_counts(header, shape, entries));
  GrB_Index rows = shape[SP_ROW], columns = shape[SP_COLUMN];
  if (!two_sided && rows != columns) return INCONSISTENT("its matrix is not square");
  SP_TRY(read_ids(&graph->ids[SP_ROW], sections[SP_ROW_IDS_SECTION], rows));
  if (two_sided) SP_TRY(read_ids(&graph->ids[SP_COLUMN], sections[SP_COLUMN_IDS_SECTION], columns));

  if (sections[SP_LIGHTER_SECTION].begin)
    SP_TRY(read_lighter(graph, sections[SP_LIGHTER_SECTION], shape, entries));
  if (sections[SP_TITLES_SECTION].begin)
    SP_TRY(read_titles(&graph->titles, sections[SP_TITLES_SECTION], (int64_t)columns));
  if (sections[SP_LABELS_SECTION].begin)
    SP_TRY(read_labels(&graph->labels, sections[SP_LABELS_SECTION], rows));
  return GrB_SUCCESS;
}

static sprig_status read_attached(sp_attachments *attached, const sp_span *sections,
                                  uint64_t length) {
  GrB_Index shape[2];
  uint64_t least = 0;
  for (int a = 0; a < SPRIG_MOST_ATTACHED; a++) {
    if (!sections[a].begin) continue;
    SP_TRY(read_matrix(&attached->matrices[a], shape, sections[a]));
    SP_TRY(sp_raise_least_length(&least, attached->matrices[a]));
  }
  return length >= least ? GrB_SUCCESS : INCONSISTENT("it is too short for its attached matrices");
}

static sprig_status decode(sprig_graph graph, sp_attachments *attached, sp_stored_header header,
                           sp_span file) {
  sp_span sections[SP_KNOWN_SECTIONS + SPRIG_MOST_ATTACHED] = {0};
  GrB_Index shape[2], entries;
  SP_TRY(sp_check_stored_version(&header));
  SP_TRY(find_sections(sections, (sp_span){file.begin + sizeof header, file.end - SP_WORD}, 0));
  if (!sections[SP_MATRIX_SECTION].begin) return WRONG_SECTIONS;
  SP_TRY(read_matrix(&graph->matrix, shape, sections[SP_MATRIX_SECTION]));
  SP_TRY(GrB_Matrix_nvals(&entries, graph->matrix));
  SP_TRY(read_outline(graph, &header, sections, shape, entries));
  if (attached) SP_TRY(read_attached(attached, sections + SP_KNOWN_SECTIONS, header.length));
  return graph->kind == SP_UNDIRECTED ? sp_declare_symmetric(graph->matrix) : GrB_SUCCESS;
}

typedef struct {
  sp_span file;
  bool is_intact;
} summing;

static void *compare_checksum(void *context) {
  summing *job = context;
  sp_span last = {job->file.end - SP_WORD, job->file.end};
  job->is_intact = take_word(&last) == sp_checksum(job->file.begin, sp_length(job->file) - SP_WORD);
  return NULL;
}

// One thread takes as long to sum a large file as all the others take to decode it, so both are
// done at once. Damage explains any other failure, and so is the one reported.
sprig_status sp_decode_graph(sprig_graph graph, sp_attachments *attached, sp_span file) {
  enum { BYTES_WORTH_A_THREAD = 1 << 20 };
  size_t size = sp_length(file);
  sp_stored_header header = {0};
  memcpy(&header, file.begin, size < sizeof header ? size : sizeof header);
  SP_TRY(sp_check_stored_length(&header, size));
  pthread_t thread;
  summing job = {file, false};
  bool is_beside = size >= BYTES_WORTH_A_THREAD && sp_max_threads() > 1 &&
                   pthread_create(&thread, NULL, compare_checksum, &job) == 0;
  sprig_status status = decode(graph, attached, header, file);
  if (is_beside)
    pthread_join(thread, NULL);
  else
    compare_checksum(&job);
  return job.is_intact ? status : SP_WRONG_CHECKSUM;
}

sprig_status sp_decode_outline(sprig_graph graph, const sp_stored_header *header,
                               const sp_blob_header *matrix, sp_span rest) {
  sp_span sections[SP_KNOWN_SECTIONS + SPRIG_MOST_ATTACHED] = {0};
  SP_TRY(find_sections(sections, rest, SP_MATRIX_SECTION));
  const GrB_Index shape[] = {matrix->nrows, matrix->ncols};
  return read_outline(graph, header, sections, shape, matrix->nvals);
}
