// Graphs as people have them: a matrix, with the caller's ids for its rows and columns.
//
// Vertices, and the users and items of ratings, are numbered from zero in id order, which is
// numeric if every id of the set is a plain 64-bit integer, and bytewise otherwise. Gaps between
// ids make no vertices.
//
// The caller frees a graph with sprig_graph_free. Making one costs a pass over its input, and
// sorting the ids and the edges. Other calls take constant time, beside the text that they copy,
// unless a cost is given, or there are edits of sprig/edit.h to merge.
#ifndef SPRIG_GRAPH_H
#define SPRIG_GRAPH_H

#include <stddef.h>

#include "../GraphBLAS.h"
#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

// Threads may share a graph until it is edited or freed.
typedef struct sprig_graph_opaque *sprig_graph;

typedef enum {
  SPRIG_FORMAT_AUTO = 0, // The content decides.
  SPRIG_FORMAT_DELIMITED = 1,
  SPRIG_FORMAT_MATRIX_MARKET = 2,
  SPRIG_FORMAT_DIMACS = 3,
  SPRIG_FORMAT_SMTX = 4,
  SPRIG_FORMAT_LIBSVM = 5,
  SPRIG_FORMAT_METIS = 6,
  SPRIG_FORMAT_ADJACENCY = 7, // On each line a vertex or user, and then its neighbours or items.
  SPRIG_FORMAT_BASKETS = 8,   // On each line the items of one user.
  SPRIG_FORMAT_MATRIX = 9,    // A table of numbers, with or without labels.
  SPRIG_FORMAT_JSONL = 10,
  SPRIG_FORMAT_NETFLIX = 11,
  SPRIG_FORMAT_GRAPHML = 12,
  SPRIG_FORMAT_GML = 13,
  SPRIG_FORMAT_PAJEK = 14,
  SPRIG_FORMAT_SIF = 15, // Cytoscape's: on each line a vertex, a relation, and neighbours.
} sprig_format;

typedef enum {
  SPRIG_HEADER_AUTO = 0,
  SPRIG_HEADER_PRESENT = 1,
  SPRIG_HEADER_ABSENT = 2,
} sprig_header;

// Whether a line that begins like "#cats" or "%20", and has the shape of a row, is a comment.
typedef enum {
  SPRIG_COMMENTS_AUTO = 0,
  SPRIG_COMMENTS_PRESENT = 1,
  SPRIG_COMMENTS_ABSENT = 2,
} sprig_comments;

// Which weight a repeated edge or rating has. A number is both lighter and heavier than NaN.
typedef enum {
  // Of ratings and of a caller's arrays, the last; of lengths, the lightest. For other weights in a
  // file it is an open question: see sprig_graph_adjacency.
  SPRIG_REPEAT_AUTO = 0,
  SPRIG_REPEAT_LIGHTEST = 1,
  SPRIG_REPEAT_LAST = 2,
  SPRIG_REPEAT_SUM = 3, // Without weights, this counts the repeats.
  SPRIG_REPEAT_HEAVIEST = 4,
} sprig_repeat;

// Which weights a read accepts. An algorithm refuses the others too, but cannot name their line.
typedef enum {
  SPRIG_WEIGHTS_ANY = 0,
  SPRIG_WEIGHTS_FINITE = 1,
  SPRIG_WEIGHTS_NONNEGATIVE = 2, // Infinity too, but not NaN.
  SPRIG_WEIGHTS_FINITE_NONNEGATIVE = 3,
} sprig_weight_rule;

// Each option overrules what the file says.
typedef struct {
  sprig_format format;
  sprig_header header;
  const char *delimiter; // One ASCII character, or "::". A space stands for any run of blanks.
  const char *columns;   // "SOURCE,TARGET[,WEIGHT]": header names, or positions from 1.
  const char *encoding;  // As iconv names it. Default: UTF-8.
  sprig_repeat repeat;
  sprig_comments comments;
  bool skip_missing;         // Drops rows whose id or weight is empty, NA, NaN, null or \N.
  bool keep_missing;         // Takes such a word for an id like any other.
  bool ignore_weights;       // Reads text without its weights, so that they raise no question.
  bool with_times;           // Of ratings in delimited text: reads when each was given, too.
  sprig_weight_rule weights; // Applies to text, and not to a .sprig file or a workload.
  const char *time_column;   // By name or position. Default: the only one that holds times, if any.
  uint64_t reserved[4];
} sprig_read_options;

typedef enum {
  SPRIG_SIDES_AUTO = 0, // Two if a file shows that it holds users and items, and otherwise one.
  SPRIG_SIDES_ONE = 1,  // An id is the same vertex at either end of an edge.
  SPRIG_SIDES_TWO = 2,  // Bipartite: "user:ID" and then "item:ID", with edges both ways.
} sprig_sides;

// What a read makes. For ratings, `undirected` counts each edge from both of its ends.
typedef enum {
  SPRIG_AS_GRAPH = 0,
  SPRIG_AS_RATINGS = 1, // As sprig_graph_read_ratings does.
  SPRIG_AS_EITHER = 2,  // Ratings if the file holds users and items, and otherwise a graph.
} sprig_purpose;

typedef struct {
  bool undirected; // A file may also say so itself.
  sprig_sides sides;
  sprig_repeat repeat; // Overrules that of `read`.

  // These two are only for reading.
  const char *vertices; // A file with an id on each line, which adds vertices to an edge list.
  sprig_read_options read;

  bool directed; // The opposite of `undirected`. Either overrules the file.

  // Only sprig_graph_from_edges takes this: its arrays are in the memory of the library's GPU. They
  // are read after the work on the stream of sprig_set_stream. Large ids go by way of the host.
  bool on_device;

  // These three are also only for reading.
  bool no_titles; // Leaves out those that come with the input.
  sprig_purpose purpose;
  const char *titles_encoding; // Of those titles. Default: that of `read`.
  uint64_t reserved[6];
} sprig_graph_options;

// What marks an input as a synthetic workload.
#define SPRIG_WORKLOAD_PREFIX "gen:"

// Reads a file in any sprig_format, or a .sprig file. `input` is a path, "-" for standard input, or
// a synthetic workload such as "gen:kron-20". A file may be packed by gzip, zstd, bzip2, xz, zip or
// tar, or be the archive or folder of a download from MovieLens, KONECT or SuiteSparse. Edges
// without weights have the weight 1.
//
// Fails with SPRIG_BAD_FILE, naming the line and what was expected there, or with
// GrB_INVALID_VALUE for a bad option or an unknown workload. Where an option would settle the
// matter, the message names it as the sprig command does.
sprig_status sprig_graph_read(sprig_graph *graph, const char *input,
                              const sprig_graph_options *options);

// The rows of a table, as indices into a graph's matrix.
typedef struct {
  uint64_t count;
  GrB_Index *rows, *columns;
  double *values;
} sprig_entries;

// Reads an input as sprig_graph_read does, but keeps its entries in their order and with their
// repeats, as a file of test ratings or of pairs needs. `ids` is a graph with their ids and no
// edges. The caller frees both.
sprig_status sprig_read_entries(sprig_entries *entries, sprig_graph *ids, const char *input,
                                const sprig_graph_options *options);

// Gives each array to sprig_free, and sets all to zero.
sprig_status sprig_entries_free(sprig_entries *entries);

// Gives the FP64 operator with which GrB_Matrix_build merges repeated entries by this rule.
// SPRIG_REPEAT_AUTO keeps the last. Fails with GrB_INVALID_VALUE for an unknown rule.
sprig_status sprig_repeat_operator(GrB_BinaryOp *merge, sprig_repeat repeat);

// Makes a graph of `count` edges between the caller's ids, which may be any numbers at all. The
// arrays are copied. If `weights` is NULL, every weight is 1. With two sides, users and items are
// all vertices of one square matrix; to project or recommend, use sprig_graph_from_ratings.
sprig_status sprig_graph_from_edges(sprig_graph *graph, const uint64_t *sources,
                                    const uint64_t *targets, const double *weights, uint64_t count,
                                    const sprig_graph_options *options);

// The same with ids of text, which gives the graph that a file of these rows would. Fails with
// GrB_INVALID_VALUE, naming the element, unless each is one line of 1 to 4,095 bytes of UTF-8.
sprig_status sprig_graph_from_text_edges(sprig_graph *graph, const char *const *sources,
                                         const char *const *targets, const double *weights,
                                         uint64_t count, const sprig_graph_options *options);

typedef struct {
  // Promises that the matrix equals its transpose, values included, which saves making that. It is
  // not checked, and a false promise gives wrong results.
  bool symmetric;
  uint64_t reserved[8];
} sprig_matrix_options;

// Makes a graph of a square matrix of a built-in type, at the cost of GrB_Matrix_dup. The ids are
// the indices: to keep those of the graph that the matrix came from, call sprig_graph_with_matrix.
// The matrix may then be changed or freed. Fails with GrB_DIMENSION_MISMATCH unless it is square,
// and with GrB_DOMAIN_MISMATCH for a type of the caller's.
sprig_status sprig_graph_from_matrix(sprig_graph *graph, GrB_Matrix adjacency,
                                     const sprig_matrix_options *options);

// Reads ratings, for sprig_project, into a matrix with a row for each user and a column for each
// item. Of repeated ratings the last stands. Inputs and failures are those of sprig_graph_read.
// Calls that speak of vertices refuse the result with GrB_INVALID_VALUE.
sprig_status sprig_graph_read_ratings(sprig_graph *graph, const char *input,
                                      const sprig_read_options *options);

typedef struct {
  sprig_repeat repeat;
  bool on_device; // As in sprig_graph_options.
  uint64_t reserved[8];
} sprig_ratings_options;

// Makes the same of `count` ratings between the caller's ids, which may be any numbers at all. The
// arrays are copied. If `ratings` is NULL, every rating is 1.
sprig_status sprig_graph_from_ratings(sprig_graph *graph, const uint64_t *users,
                                      const uint64_t *items, const double *ratings, uint64_t count,
                                      const sprig_ratings_options *options);
sprig_status sprig_graph_from_text_ratings(sprig_graph *graph, const char *const *users,
                                           const char *const *items, const double *ratings,
                                           uint64_t count, const sprig_ratings_options *options);

typedef enum {
  SPRIG_KIND_RATINGS = 0,
  SPRIG_KIND_DIRECTED = 1,
  SPRIG_KIND_UNDIRECTED = 2,
  SPRIG_KIND_BIPARTITE = 3,
} sprig_graph_kind;

typedef struct {
  sprig_graph_kind kind;
  bool has_sides;        // Whether it is ratings or bipartite.
  bool has_text_ids[2];  // Whether those of the vertices or users, and of the items, are text.
  bool has_titles;       // Of the vertices or items, even if none matched.
  uint64_t vertices;     // With sides, users and items together.
  uint64_t users, items; // Zero without sides.
  uint64_t titled;       // How many vertices or items have a title.
  uint64_t reserved[8];
} sprig_shape;

// Describes any graph or ratings. Of a divided graph it gives the whole, and this rank's titles.
sprig_status sprig_graph_shape(sprig_shape *shape, sprig_graph graph);

// Counts the edges or ratings, each once whichever ways it runs. That takes a pass over a graph
// that was made of a matrix. If such a graph is divided, it fails with GrB_INVALID_VALUE.
sprig_status sprig_graph_count_edges(uint64_t *edges, sprig_graph graph);

// Lends the graph's matrix until the graph is edited or freed. Do not free it. A call that would
// change it fails with GrB_INVALID_VALUE. The entry (i, j) is the weight of the edge from i to j,
// so an undirected edge is two entries, unless it is a loop. A matrix that Sprig built is FP32 if
// that holds every value exactly, and otherwise FP64.
sprig_status sprig_graph_matrix(GrB_Matrix *matrix, sprig_graph graph);

// What an algorithm's result depends on, beside which vertices are neighbours. Join them with |.
typedef enum {
  SPRIG_USES_DIRECTION = 1,
  SPRIG_USES_WEIGHTS = 2,
  SPRIG_USES_LENGTHS = 4,      // Weights, where only the lightest of repeated edges matters.
  SPRIG_USES_LONE_ENTRIES = 8, // Even a rating that shares its user and its item with no other.
} sprig_uses;

// Lends the matrix in the same way to an algorithm that depends only on what `uses` names. A file
// may leave its direction or its weights open to two readings. If the algorithm uses that, this
// fails with SPRIG_BAD_FILE and a message that gives the options for each. sprig_graph_matrix uses
// direction and weights.
sprig_status sprig_graph_adjacency(GrB_Matrix *matrix, sprig_graph graph, unsigned uses);

// Whether the matrix that is lent is known to equal its transpose: the graph is undirected or
// bipartite, or was promised to be symmetric. The edges are not looked at.
sprig_status sprig_graph_is_symmetric(bool *symmetric, sprig_graph graph);

typedef enum { SPRIG_OUT = 0, SPRIG_IN = 1 } sprig_direction;

// Makes the full INT64 vector of the edges that leave, or enter, each vertex, which the caller
// frees. A loop counts once. It uses direction, and on a divided graph it is collective. Time
// follows the vertices, except that SPRIG_IN makes the transpose if the graph has not kept one.
sprig_status sprig_graph_degrees(GrB_Vector *degrees, sprig_graph graph, sprig_direction direction);

// Makes the transpose of the matrix that `uses` and direction would lend, which the caller frees.
// The graph keeps its arrays while memory allows, so only the first call costs the edges. A divided
// graph is GrB_INVALID_VALUE: give its products a descriptor instead.
sprig_status sprig_graph_transpose(GrB_Matrix *transpose, sprig_graph graph, unsigned uses);

// Lines and entries of a file that were not taken as they stood.
typedef struct {
  int64_t title_lines; // Above the table.
  int64_t comments;    // Below any header.
  int64_t repeated_headers;
  int64_t other_delimiters; // Rows split by another than the table's.
  int64_t repaired_ids;     // Written as 12.0 or 1e+05.
  int64_t missing;          // Rows that `skip_missing` dropped.
  int64_t repeats;          // Entries that were merged with another.
  int64_t reserved[5];
} sprig_tally;

// How a graph's file was understood. The texts last as long as the graph, and are NULL where there
// is nothing to say.
typedef struct {
  const char *format;        // Such as "comma-separated text with a header".
  const char *columns[3];    // Those of the source, the target and the weight, by name or position.
  const char *why_bipartite; // What showed that it holds users and items.
  bool has_weights;
  bool counts_from_both_ends; // Whether undirected edges were read as users and items.
  sprig_repeat repeat;        // How repeats were merged.
  sprig_tally tally;

  // What the file left open, as sprig_graph_adjacency would ask it.
  const char *open_direction, *open_weights, *open_repeats;

  const char *time_column; // From which times were read.
  uint64_t reserved[7];
} sprig_reading;

sprig_status sprig_graph_reading(sprig_reading *reading, sprig_graph graph);

// Lends, as the matrix is lent, the FP64 label of each sample of a LIBSVM file. A sample with
// several labels has no entry. Fails with GrB_INVALID_VALUE for a graph from anywhere else.
sprig_status sprig_graph_labels(GrB_Vector *labels, sprig_graph graph);

// Lends likewise a matrix with the time of each rating, or gives NULL if `with_times` found none. A
// number is taken as it is, and a date as seconds since 1970. A repeated rating has its latest.
sprig_status sprig_graph_times(GrB_Matrix *times, sprig_graph graph);

// Enough bytes for any id, with "user:" before it and a terminator after.
#define SPRIG_ID_CAPACITY 4104

// Copies an id as UTF-8 text: a vertex's, or that of a row or a column of ratings. Fails with
// GrB_INVALID_INDEX, or with GrB_INSUFFICIENT_SPACE if it needs more than `capacity` bytes.
sprig_status sprig_graph_vertex_id(char *id, size_t capacity, sprig_graph graph, GrB_Index vertex);
sprig_status sprig_graph_row_id(char *id, size_t capacity, sprig_graph graph, GrB_Index row);
sprig_status sprig_graph_column_id(char *id, size_t capacity, sprig_graph graph, GrB_Index column);

// Copies in the same way the title of a vertex, or of a column of ratings. It is empty unless the
// input came with one, as a download of MovieLens or a .sprig file may, or sprig/titles.h has read
// one. A divided graph is GrB_INVALID_VALUE.
sprig_status sprig_graph_title(char *title, size_t capacity, sprig_graph graph, GrB_Index index);

// Finds the vertex with an id, in logarithmic time. Fails with GrB_INVALID_INDEX, naming the id.
sprig_status sprig_graph_find_vertex(GrB_Index *vertex, sprig_graph graph, const char *id);

// The same two for ids as numbers. They fail with GrB_DOMAIN_MISMATCH if the graph is bipartite, or
// has an id that is not an unsigned integer.
sprig_status sprig_graph_vertex_number(uint64_t *id, sprig_graph graph, GrB_Index vertex);
sprig_status sprig_graph_find_number(GrB_Index *vertex, sprig_graph graph, uint64_t id);

// The same lookups for the rows (users) and columns (items) of ratings. Of any other graph, rows
// and columns are vertices.
sprig_status sprig_graph_find_row(GrB_Index *row, sprig_graph graph, const char *id);
sprig_status sprig_graph_find_column(GrB_Index *column, sprig_graph graph, const char *id);
sprig_status sprig_graph_row_number(uint64_t *id, sprig_graph graph, GrB_Index row);
sprig_status sprig_graph_column_number(uint64_t *id, sprig_graph graph, GrB_Index column);
sprig_status sprig_graph_find_row_number(GrB_Index *row, sprig_graph graph, uint64_t id);
sprig_status sprig_graph_find_column_number(GrB_Index *column, sprig_graph graph, uint64_t id);

// Writes a graph or ratings as a .sprig file, which every later release reads. It is short for the
// calls of sprig/write.h, so an older file is replaced only once the new one is whole, and a name
// in .gz or .zst is compressed. Fails with SPRIG_BAD_FILE if it cannot be written, or with
// GrB_INVALID_VALUE for a graph that is divided. Time follows the size of the file.
sprig_status sprig_graph_save(const char *path, sprig_graph graph);

#define SPRIG_MOST_ATTACHED 16

// Reads a .sprig file, as ratings if it has two sides, with the first `count` of the matrices that
// sprig_write_attached gave it. Those that it lacks are NULL. Fails with SPRIG_BAD_FILE for any
// other file, and with GrB_INVALID_VALUE if `count` passes SPRIG_MOST_ATTACHED.
sprig_status sprig_graph_read_attached(sprig_graph *graph, GrB_Matrix *attached, uint64_t count,
                                       const char *path);

// Frees a graph with its matrix and sets the handle to NULL, which it ignores.
sprig_status sprig_graph_free(sprig_graph *graph);

#ifdef __cplusplus
}
#endif

#endif
