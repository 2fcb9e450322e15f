// Encodes a .sprig file. It is built in memory, because the header holds the file's length.
#include "graphs/counts.h"
#include "graphs/io/stored/layout.h"
#include "graphs/io/stored/stored.h"

static void add_raw(sp_bytes *file, const void *bytes, size_t count) {
  sp_bytes_add(file, (sp_span){bytes, (const char *)bytes + count});
}

static void add_word(sp_bytes *file, uint64_t word) {
  add_raw(file, &word, sizeof word);
}

// Returns the offset of the section's contents, for end_section.
static size_t begin_section(sp_bytes *file, uint64_t tag) {
  add_word(file, tag);
  add_word(file, 0);
  return file->length;
}

static sprig_status end_section(sp_bytes *file, size_t start) {
  SP_TRY(file->status);
  uint64_t size = file->length - start, zero = 0;
  memcpy(file->data + start - sizeof size, &size, sizeof size);
  add_raw(file, &zero, sp_padding_after(size));
  return file->status;
}

static sprig_status add_matrix(sp_bytes *file, uint64_t tag, GrB_Matrix matrix) {
  GrB_Index size;
  SP_TRY(GrB_Matrix_serializeSize(&size, matrix));
  size_t start = begin_section(file, tag);
  char *room = sp_bytes_room(file, size);
  if (!room) return GrB_OUT_OF_MEMORY;
  SP_TRY(GrB_Matrix_serialize(room, &size, matrix));
  file->length += size;
  return end_section(file, start);
}

// A bipartite graph's matrix is [0 R; R' 0], and only R is stored.
static sprig_status add_edges(sp_bytes *file, uint64_t tag, sprig_graph graph, GrB_Matrix A) {
  if (graph->kind != SP_BIPARTITE) return add_matrix(file, tag, A);
  GrB_Type type;
  SP_TRY(GxB_Matrix_type(&type, A));
  GrB_Index users = graph->ids[SP_ROW].count, items = graph->ids[SP_COLUMN].count;
  GrB_Index *vertices = sp_malloc(users + items, sizeof *vertices);
  if (!vertices) return GrB_OUT_OF_MEMORY;
  for (GrB_Index v = 0; v < users + items; v++) vertices[v] = v;
  GrB_Matrix ratings = NULL;
  sprig_status status = GrB_Matrix_new(&ratings, type, users, items);
  if (status == GrB_SUCCESS)
    status =
        GrB_Matrix_extract(ratings, NULL, NULL, A, vertices, users, vertices + users, items, NULL);
  if (status == GrB_SUCCESS) status = add_matrix(file, tag, ratings);
  GrB_free(&ratings);
  sp_free(vertices);
  return status;
}

static sprig_status add_ids(sp_bytes *file, uint64_t tag, const sp_ids *ids) {
  static const uint64_t codes[] = {[SP_IDS_COUNTED] = SP_STORED_FROM_ONE,
                                   [SP_IDS_INDICES] = SP_STORED_FROM_ZERO,
                                   [SP_IDS_UNSIGNED] = SP_STORED_UNSIGNED,
                                   [SP_IDS_SIGNED] = SP_STORED_SIGNED,
                                   [SP_IDS_TEXT] = SP_STORED_TEXT};
  size_t start = begin_section(file, tag);
  add_word(file, codes[ids->kind]);
  if (ids->kind == SP_IDS_TEXT) {
    for (int64_t i = 0; i < ids->count; i++) add_word(file, ids->texts.ends[i]);
    sp_bytes_add(file, sp_bytes_span(&ids->texts.bytes));
  } else if (ids->kind == SP_IDS_UNSIGNED || ids->kind == SP_IDS_SIGNED) {
    for (int64_t i = 0; i < ids->count; i++) add_word(file, ids->keys[i] - sp_id_bias(ids->kind));
  }
  return end_section(file, start);
}

static sprig_status add_titles(sp_bytes *file, const sp_titles *titles, int64_t count) {
  size_t start = begin_section(file, SP_TITLES_SECTION), end = 0;
  for (int64_t i = 0; i < count; i++) add_word(file, end += sp_length(sp_title(titles, i)));
  for (int64_t i = 0; i < count; i++) sp_bytes_add(file, sp_title(titles, i));
  return end_section(file, start);
}

static sprig_status add_labels(sp_bytes *file, GrB_Vector labels, GrB_Index rows) {
  GrB_Matrix column = NULL;
  SP_TRY(GrB_Matrix_new(&column, GrB_FP64, rows, 1));
  sprig_status status = GrB_Col_assign(column, NULL, NULL, labels, GrB_ALL, rows, 0, NULL);
  if (status == GrB_SUCCESS) status = add_matrix(file, SP_LABELS_SECTION, column);
  GrB_free(&column);
  return status;
}

static sprig_status add_sections(sp_bytes *file, sprig_graph graph) {
  SP_TRY(add_edges(file, SP_MATRIX_SECTION, graph, graph->matrix));
  SP_TRY(add_ids(file, SP_ROW_IDS_SECTION, &graph->ids[SP_ROW]));
  if (sp_has_two_sides(graph)) SP_TRY(add_ids(file, SP_COLUMN_IDS_SECTION, &graph->ids[SP_COLUMN]));
  if (graph->lighter) SP_TRY(add_edges(file, SP_LIGHTER_SECTION, graph, graph->lighter));
  if (graph->titles.text_of) SP_TRY(add_titles(file, &graph->titles, sp_titled_ids(graph)->count));
  return graph->labels ? add_labels(file, graph->labels, graph->ids[SP_ROW].count) : GrB_SUCCESS;
}

// Pads the file with zeros to sp_least_stored_length, which the reader demands.
static sprig_status add_ballast(sp_bytes *file, sprig_graph graph, const sp_attachments *attached) {
  GrB_Index entries;
  SP_TRY(GrB_Matrix_nvals(&entries, graph->matrix));
  uint64_t least =
      sp_least_stored_length(graph->ids[SP_ROW].count, graph->ids[SP_COLUMN].count, entries);
  for (int a = 0; attached && a < SPRIG_MOST_ATTACHED; a++)
    if (attached->matrices[a]) SP_TRY(sp_raise_least_length(&least, attached->matrices[a]));
  if (file->length >= least) return GrB_SUCCESS;
  size_t size = least - file->length, start = begin_section(file, SP_BALLAST_SECTION);
  char *room = sp_bytes_room(file, size);
  if (!room) return GrB_OUT_OF_MEMORY;
  memset(room, 0, size);
  file->length += size;
  return end_section(file, start);
}

// A graph from sprig_graph_from_matrix has not had its edges counted.
static sprig_status count_edges(uint64_t *edges, sprig_graph graph) {
  *edges = graph->edges;
  return *edges > 0 ? GrB_SUCCESS : sp_count_edges(edges, graph);
}

sprig_status sp_encode_graph(sp_bytes *file, sprig_graph graph, const sp_attachments *attached) {
  const sp_reading *reading = &graph->reading;
  bool was_read = reading->format[0];
  sp_stored_header header = {.version = SP_STORED_VERSION,
                             .kind = sp_has_two_sides(graph)        ? SP_STORED_BIPARTITE
                                     : graph->kind == SP_UNDIRECTED ? SP_STORED_UNDIRECTED
                                                                    : SP_STORED_DIRECTED,
                             .weighted =
                                 (reading->has_values && !reading->ignores_values) || !was_read};
  memcpy(header.magic, SP_STORED_MAGIC, sizeof header.magic);
  add_raw(file, &header, sizeof header);
  SP_TRY(add_sections(file, graph));
  SP_TRY(add_ballast(file, graph, attached));
  for (int a = 0; attached && a < SPRIG_MOST_ATTACHED; a++)
    if (attached->matrices[a])
      SP_TRY(add_matrix(file, SP_FIRST_ATTACHED_SECTION + a, attached->matrices[a]));
  SP_TRY(count_edges(&header.edges, graph));
  header.length = file->length + SP_WORD;
  memcpy(file->data, &header, sizeof header);
  add_word(file, sp_checksum(file->data, file->length));
  return file->status;
}
