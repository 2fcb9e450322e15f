#include "apps/cli/commands/vertex_file.h"

#include "util/number.h"
#include "util/unicode.h"

// The first row is a header if it names no vertex of the graph. That is a surer test than the
// reader's, which sees only the file.
static sprig_status drop_header(sprig_entries *rows, sprig_graph file, sprig_graph graph,
                                bool are_pairs) {
  char first[SPRIG_ID_CAPACITY], second[SPRIG_ID_CAPACITY];
  GrB_Index vertex;
  if (rows->count == 0) return GrB_SUCCESS;
  SP_TRY(sprig_graph_row_id(first, sizeof first, file, rows->rows[0]));
  SP_TRY(sprig_graph_column_id(second, sizeof second, file, rows->columns[0]));
  if (sprig_graph_find_vertex(&vertex, graph, first) == GrB_SUCCESS) return GrB_SUCCESS;
  if (are_pairs && sprig_graph_find_vertex(&vertex, graph, second) == GrB_SUCCESS)
    return GrB_SUCCESS;
  double number; // No column is named by a number, so that is an unknown id.
  if (sp_parse_real(&number, sp_span_of(first), '.')) return GrB_SUCCESS;
  rows->count--;
  memmove(rows->rows, rows->rows + 1, rows->count * sizeof *rows->rows);
  memmove(rows->columns, rows->columns + 1, rows->count * sizeof *rows->columns);
  sp_note("  Took '%s' and '%s' for a header.", sp_excerpt_of(sp_span_of(first)).text,
          sp_excerpt_of(sp_span_of(second)).text);
  return GrB_SUCCESS;
}

static sprig_status find_vertices(sprig_entries *rows, sprig_graph file, sprig_graph graph,
                                  bool are_pairs) {
  char id[SPRIG_ID_CAPACITY];
  for (uint64_t r = 0; r < rows->count; r++) {
    SP_TRY(sprig_graph_row_id(id, sizeof id, file, rows->rows[r]));
    SP_TRY(sprig_graph_find_vertex(&rows->rows[r], graph, id));
    if (!are_pairs) continue;
    SP_TRY(sprig_graph_column_id(id, sizeof id, file, rows->columns[r]));
    SP_TRY(sprig_graph_find_vertex(&rows->columns[r], graph, id));
  }
  return GrB_SUCCESS;
}

static sprig_status refuse_empty(const char *path, bool are_pairs) {
  return SP_FAIL(SPRIG_BAD_FILE, "%s: expected %s, but the file has none", sp_name_of_path(path),
                 are_pairs ? "pairs of vertices" : "vertices and their labels");
}

sprig_status sp_read_vertex_file(sprig_entries *rows, sp_run *run, const char *option,
                                 bool are_pairs) {
  const char *path = run->options.vertex_file;
  const sprig_read_options *input = &run->options.graph.read;
  sprig_graph_options asked = {.directed = true,
                               .sides = SPRIG_SIDES_ONE,
                               .no_titles = true,
                               .read = {.columns = "1,2",
                                        .header = SPRIG_HEADER_ABSENT,
                                        .encoding = input->encoding,
                                        .comments = input->comments,
                                        .keep_missing = true}};
  sprig_graph file = NULL;
  sp_enter_phase(run, SP_READ);
  sprig_status status = sprig_read_entries(rows, &file, path, &asked);
  if (status == GrB_SUCCESS) status = drop_header(rows, file, run->graph, are_pairs);
  if (status == GrB_SUCCESS && rows->count == 0) status = refuse_empty(path, are_pairs);
  if (status == GrB_SUCCESS) status = find_vertices(rows, file, run->graph, are_pairs);
  if (status != GrB_SUCCESS) sp_explain("%s: %s", option, sprig_last_error());
  sprig_graph_free(&file);
  sp_enter_phase(run, SP_COMPUTE);
  return status;
}
