// From the name of an input to a graph: choose the reader, then build the matrix.
#include "graphs/io/read.h"

#include <stdio.h>

#include "graphs/edges.h"
#include "graphs/generators/workload.h"
#include "graphs/io/build.h"
#include "graphs/io/question.h"
#include "graphs/io/readers.h"
#include "graphs/io/sides.h"
#include "graphs/io/stored/stored.h"
#include "primitives/fused/hints.h"
#include "util/encoding.h"

static sprig_status check_options(const sprig_read_options *options) {
  if ((unsigned)options->format > SPRIG_FORMAT_SIF)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_format", (int)options->format);
  if ((unsigned)options->header > SPRIG_HEADER_ABSENT)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_header", (int)options->header);
  if ((unsigned)options->comments > SPRIG_COMMENTS_ABSENT)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_comments", (int)options->comments);
  SP_TRY(sp_check_repeat(options->repeat));
  if ((unsigned)options->weights > SPRIG_WEIGHTS_FINITE_NONNEGATIVE)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_weight_rule", (int)options->weights);
  if (options->skip_missing && options->keep_missing)
    return SP_FAIL(GrB_INVALID_VALUE, "missing ids cannot be both skipped and kept");
  return sp_check_reserved(options->reserved, SP_LENGTH(options->reserved));
}

sprig_status sp_check_request(const sp_request *request) {
  SP_TRY(sp_check_graph_options(&request->options));
  SP_TRY(check_options(&request->options.read));
  if ((unsigned)request->options.purpose > SPRIG_AS_EITHER)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_purpose", (int)request->options.purpose);
  SP_TRY(sp_check_encoding(request->options.read.encoding));
  return sp_check_encoding(request->options.titles_encoding);
}

// The options that only some formats have a use for.
enum { COLUMNS = 1, HEADER_AND_DELIMITER = 2 };

static sprig_status refuse_other_options(const sprig_graph_options *options, unsigned taken,
                                         const char *name, const char *kind) {
  const sprig_read_options *read = &options->read;
  if (options->vertices)
    return SP_FAIL(GrB_INVALID_VALUE, "%s is %s, and --vertices adds only to an edge list", name,
                   kind);
  if (read->columns && !(taken & COLUMNS))
    return SP_FAIL(GrB_INVALID_VALUE, "%s is %s, which has no columns to choose", name, kind);
  if ((read->header || read->delimiter) && !(taken & HEADER_AND_DELIMITER))
    return SP_FAIL(GrB_INVALID_VALUE,
                   "%s is %s, and only delimited text has a delimiter or a header", name, kind);
  return GrB_SUCCESS;
}

bool sp_has_options_for_text(const sprig_graph_options *options) {
  return options->read.format || refuse_other_options(options, 0, "it", "not text") != GrB_SUCCESS;
}

sp_graph_kind sp_kind_to_read(const sp_request *request, const sp_reading *reading) {
  if (!sp_has_one_side(request, reading))
    return request->options.purpose == SPRIG_AS_GRAPH ? SP_BIPARTITE : SP_RATINGS;
  return sp_is_undirected(request, reading) ? SP_UNDIRECTED : SP_DIRECTED;
}

// Leaves the matrix in the graph if that is the one asked for, and otherwise its entries.
static sprig_status generate(sprig_graph graph, sp_triples *triples, const char *input,
                             const sp_request *request) {
  SP_TRY(refuse_other_options(&request->options, 0, input, "a workload"));
  const char *name = input + strlen(SPRIG_WORKLOAD_PREFIX);
  SP_TRY(sp_generate(&graph->matrix, name, SP_DEFAULT_SEED));
  GrB_Index rows, columns, entries;
  SP_TRY(GrB_Matrix_nrows(&rows, graph->matrix));
  SP_TRY(GrB_Matrix_ncols(&columns, graph->matrix));
  SP_TRY(GrB_Matrix_nvals(&entries, graph->matrix));
  graph->reading = sp_reading_of_workload(name, rows == columns);
  graph->kind = sp_kind_to_read(request, &graph->reading);
  graph->ids[SP_ROW].count = (int64_t)rows;
  if (graph->kind == SP_UNDIRECTED && graph->reading.undirected) {
    graph->edges = (int64_t)(entries + (sp_workload_has_loops(name) ? rows : 0)) / 2;
    return sp_declare_symmetric(graph->matrix);
  }
  graph->ids[SP_COLUMN].count = (int64_t)columns;
  graph->edges = (int64_t)entries;
  if (graph->kind == SP_RATINGS) return GrB_SUCCESS;
  SP_TRY(sp_triples_extract(triples, graph->matrix, false));
  return GrB_free(&graph->matrix);
}

// Tried in this order. What none of them recognises is delimited text.
static const struct {
  sprig_format format;
  const char *kind;
  bool (*recognises)(const sp_source *source);
  sp_reader *read;
  unsigned takes;
} formats[] = {
    {SPRIG_FORMAT_GRAPHML, "a GraphML file", sp_looks_like_graphml, sp_read_graphml, COLUMNS},
    {SPRIG_FORMAT_JSONL, "JSON lines", sp_looks_like_json_lines, sp_read_json_lines, COLUMNS},
    {SPRIG_FORMAT_GML, "a GML file", sp_looks_like_gml, sp_read_gml, COLUMNS},
    {SPRIG_FORMAT_PAJEK, "a Pajek file", sp_looks_like_pajek, sp_read_pajek, COLUMNS},
    {SPRIG_FORMAT_AUTO, "no table", sp_looks_foreign, sp_refuse_foreign, COLUMNS},
    {SPRIG_FORMAT_SIF, "a SIF file", sp_looks_like_sif, sp_read_sif, HEADER_AND_DELIMITER},
    {SPRIG_FORMAT_NETFLIX, "a file of Netflix's blocks", sp_looks_like_netflix, sp_read_netflix, 0},
    {SPRIG_FORMAT_MATRIX_MARKET, "a Matrix Market file", sp_looks_like_matrix_market,
     sp_read_matrix_market, 0},
    {SPRIG_FORMAT_DIMACS, "a DIMACS file", sp_looks_like_dimacs, sp_read_dimacs, 0},
    {SPRIG_FORMAT_SMTX, "an .smtx file", sp_looks_like_smtx, sp_read_smtx, 0},
    {SPRIG_FORMAT_LIBSVM, "a LIBSVM file", sp_looks_like_libsvm, sp_read_libsvm, 0},
    {SPRIG_FORMAT_METIS, "a METIS file", sp_looks_like_metis, sp_read_metis, 0},
    {SPRIG_FORMAT_ADJACENCY, "adjacency lists", sp_looks_like_adjacency, sp_read_adjacency,
     HEADER_AND_DELIMITER},
    {SPRIG_FORMAT_BASKETS, "baskets", NULL, sp_read_baskets, HEADER_AND_DELIMITER},
    {SPRIG_FORMAT_MATRIX, "a matrix", sp_looks_like_matrix_table, sp_read_matrix_table,
     HEADER_AND_DELIMITER},
};

static bool is_chosen(size_t f, const sp_source *source, const sprig_graph_options *options) {
  if (options->read.format) return options->read.format == formats[f].format;
  // Whoever chooses columns or adds vertices has a table of edges, whatever else it resembles.
  bool is_overruled =
      formats[f].takes == HEADER_AND_DELIMITER && (options->read.columns || options->vertices);
  return !is_overruled && formats[f].recognises && formats[f].recognises(source);
}

static sprig_status parse(sprig_graph graph, sp_triples *triples, sp_source *source,
                          const sp_request *request) {
  sp_show_rows(graph, source->text, sp_dialect_of(" ", source->newline));
  for (size_t f = 0; f < SP_LENGTH(formats); f++) {
    if (!is_chosen(f, source, &request->options)) continue;
    SP_TRY(
        refuse_other_options(&request->options, formats[f].takes, source->name, formats[f].kind));
    return formats[f].read(graph, triples, source, request);
  }
  return sp_read_delimited(graph, triples, source, request);
}

sprig_status sp_trim_stored(sprig_graph graph, const char *name, const sp_request *request) {
  sprig_repeat repeat = sp_requested_repeat(request);
  if (graph->lighter && (repeat == SPRIG_REPEAT_SUM || repeat == SPRIG_REPEAT_HEAVIEST))
    return SP_FAIL(SPRIG_BAD_FILE,
                   "%s has only the last and the least weights of its repeated "
                   "edges; give --duplicates with the original file",
                   name);
  if (repeat != SPRIG_REPEAT_LIGHTEST && !sp_wants_lighter(request)) GrB_free(&graph->lighter);
  if (request->options.no_titles) sp_titles_free(&graph->titles);
  return GrB_SUCCESS;
}

static sprig_status read_stored(sprig_graph graph, sp_triples *triples, const sp_source *source,
                                const sp_request *request) {
  SP_TRY(refuse_other_options(&request->options, 0, source->origin, "a .sprig file"));
  SP_TRY(sp_source_name_failure(source, sp_decode_graph(graph, request->attached, source->text)));
  SP_TRY(sp_trim_stored(graph, source->origin, request));
  if (sp_requested_repeat(request) == SPRIG_REPEAT_LIGHTEST) SP_TRY(sp_prefer_lighter(graph));
  return sp_recast_graph(graph, triples, sp_kind_to_read(request, &graph->reading));
}

static sprig_status read_text(sprig_graph graph, sp_triples *triples, sp_source *source,
                              const sp_request *request) {
  SP_TRY(sp_source_decode(source, request->options.read.encoding));
  SP_TRY(parse(graph, triples, source, request));
  graph->reading.ignores_values = request->options.read.ignore_weights;
  SP_TRY(sp_settle_sides(graph, triples, request));
  graph->kind = sp_kind_to_read(request, &graph->reading);
  return GrB_SUCCESS;
}

static sprig_status read_own_titles(sprig_graph graph, sp_source *titles,
                                    const sp_request *request) {
  const char *encoding = request->options.titles_encoding;
  sprig_status status =
      sp_source_decode(titles, encoding ? encoding : request->options.read.encoding);
  if (status == GrB_SUCCESS) status = sp_parse_titles(&graph->titles, titles, sp_titled_ids(graph));
  if (status != SPRIG_BAD_FILE) return status;
  return SP_FAIL(status, "%s; --no-titles reads the ratings alone", sp_last_error());
}

static sprig_status read_file(sprig_graph graph, sp_triples *triples, const char *path,
                              const sp_request *request) {
  // Columns of the caller's choice need not end in the films.
  bool wants_titles = !request->options.no_titles && !request->options.read.columns;
  sp_source source, titles = {0};
  sprig_status status = sp_source_open_input(&source, wants_titles ? &titles : NULL, path);
  if (status == GrB_SUCCESS) sp_name_input(graph, source.origin);
  bool is_stored =
      status == GrB_SUCCESS && !request->options.read.format && sp_is_stored_graph(source.text);
  if (status == GrB_SUCCESS && request->attached && !is_stored)
    status = SP_FAIL(SPRIG_BAD_FILE, "%s is not a .sprig file", source.origin);
  if (status == GrB_SUCCESS)
    status = (is_stored ? read_stored(graph, triples, &source, request)
                        : read_text(graph, triples, &source, request));
  sp_source_close(&source);
  if (status == GrB_SUCCESS && titles.origin && !is_stored && sp_has_two_sides(graph))
    status = read_own_titles(graph, &titles, request);
  sp_source_close(&titles);
  return status;
}

// Leaves a matrix in the graph, or else its entries in the triples.
static sprig_status take_as_listed(sprig_graph graph, sp_triples *triples, const char *input,
                                   const sp_request *request) {
  SP_REQUIRE(input);
  SP_TRY(sp_check_request(request));
  if (!request->attached && sp_starts_with(sp_span_of(input), SPRIG_WORKLOAD_PREFIX))
    return generate(graph, triples, input, request);

  // Trying a format, a folder or a part of the text can fail without failing the read.
  char earlier_error[SP_LONGEST_ERROR];
  snprintf(earlier_error, sizeof earlier_error, "%s", sp_last_error());
  SP_TRY(read_file(graph, triples, input, request));
  sp_explain("%s", earlier_error);
  return GrB_SUCCESS;
}

// Ratings that the caller calls undirected are a graph, each of whose vertices is a user and an
// item.
static sprig_status take_input(sprig_graph graph, sp_triples *triples, const char *input,
                               const sp_request *request) {
  if (request->options.purpose != SPRIG_AS_RATINGS || !request->options.undirected)
    return take_as_listed(graph, triples, input, request);
  sp_request as_graph = *request;
  as_graph.options.purpose = SPRIG_AS_GRAPH;
  as_graph.options.sides = SPRIG_SIDES_ONE;
  SP_TRY(take_as_listed(graph, triples, input, &as_graph));
  if (graph->matrix) SP_TRY(sp_unbuild_graph(graph, triples));
  graph->kind = SP_RATINGS;
  graph->ids[SP_ROW].count = sp_max(graph->ids[SP_ROW].count, graph->ids[SP_COLUMN].count);
  return sp_count_from_both_ends(graph, triples);
}

static sprig_status read_graph(sprig_graph *graph, const char *input, const sp_request *request) {
  SP_REQUIRE(graph);
  sprig_graph made;
  SP_TRY(sp_graph_new(&made));
  sp_triples triples = {0};
  sprig_status status = take_input(made, &triples, input, request);
  if (status == GrB_SUCCESS && made->kind == SP_BIPARTITE && request->options.directed)
    status = SP_FAIL(GrB_INVALID_VALUE,
                     "%s is bipartite, so its edges run both ways; give "
                     "--no-bipartite with --directed",
                     made->questions.input);
  if (status == GrB_SUCCESS && !made->matrix) status = sp_build_read_graph(made, &triples, request);
  if (status == GrB_SUCCESS && made->lighter && made->kind != SP_RATINGS)
    status = sp_make_lengths(made);
  sp_triples_free(&triples);
  return sp_graph_publish(graph, made, status);
}

sprig_status sprig_graph_read(sprig_graph *graph, const char *input,
                              const sprig_graph_options *options) {
  sp_request request = {0};
  if (options) request.options = *options;
  return read_graph(graph, input, &request);
}

sprig_status sprig_graph_read_ratings(sprig_graph *graph, const char *input,
                                      const sprig_read_options *options) {
  sprig_graph_options asked = {.purpose = SPRIG_AS_RATINGS};
  if (options) asked.read = *options;
  return sprig_graph_read(graph, input, &asked);
}

// Leaves the entries in the triples with wide values, and an empty matrix in the graph.
static sprig_status list_entries(sprig_graph graph, sp_triples *triples, const char *input,
                                 const sp_request *request) {
  SP_TRY(take_input(graph, triples, input, request));
  if (graph->matrix) SP_TRY(sp_unbuild_graph(graph, triples));
  if (graph->reading.lacks_mirrors) SP_TRY(sp_triples_mirror(triples, 1));
  if (!triples->wide_values) {
    triples->wide_values = sp_malloc(triples->count, sizeof *triples->wide_values);
    if (!triples->wide_values) return GrB_OUT_OF_MEMORY;
    for (int64_t i = 0; i < triples->count; i++)
      triples->wide_values[i] = triples->narrow_values[i];
  }
  GrB_Index first_item = sp_first_index(graph, SP_COLUMN);
  for (int64_t i = 0; first_item && i < triples->count; i++) triples->columns[i] += first_item;

  sp_triples none = {graph->ids[SP_ROW].count, graph->ids[SP_COLUMN].count, .count = 0};
  sprig_status status = sp_triples_reserve(&none, 1);
  if (status == GrB_SUCCESS) status = sp_build_graph(graph, &none, SPRIG_REPEAT_LAST);
  sp_triples_free(&none);
  return status;
}

sprig_status sprig_read_entries(sprig_entries *entries, sprig_graph *ids, const char *input,
                                const sprig_graph_options *options) {
  SP_REQUIRE(entries);
  SP_REQUIRE(ids);
  sp_request request = {0};
  if (options) request.options = *options;
  sprig_graph made;
  SP_TRY(sp_graph_new(&made));
  sp_triples triples = {0};
  sprig_status status = list_entries(made, &triples, input, &request);
  if (status == GrB_SUCCESS) {
    *entries = (sprig_entries){triples.count, triples.rows, triples.columns, triples.wide_values};
    triples = (sp_triples){.narrow_values = triples.narrow_values};
  }
  sp_triples_free(&triples);
  return sp_graph_publish(ids, made, status);
}

sprig_status sprig_entries_free(sprig_entries *entries) {
  SP_REQUIRE(entries);
  sp_free(entries->rows);
  sp_free(entries->columns);
  sp_free(entries->values);
  *entries = (sprig_entries){0};
  return GrB_SUCCESS;
}

sprig_status sprig_graph_read_attached(sprig_graph *graph, GrB_Matrix *attached, uint64_t count,
                                       const char *path) {
  SP_TRY(sp_check_attached_count(count));
  if (count > 0) SP_REQUIRE(attached);
  sp_attachments found = {0};
  sprig_status status =
      read_graph(graph, path, &(sp_request){{.purpose = SPRIG_AS_EITHER}, &found});
  for (uint64_t a = 0; a < SPRIG_MOST_ATTACHED; a++) {
    if (status == GrB_SUCCESS && a < count)
      attached[a] = found.matrices[a];
    else
      GrB_free(&found.matrices[a]);
  }
  return status;
}
