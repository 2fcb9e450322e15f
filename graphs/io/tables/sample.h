// The first rows of a table, and what each column holds in them.
#ifndef SPRIG_GRAPHS_IO_TABLES_SAMPLE_H
#define SPRIG_GRAPHS_IO_TABLES_SAMPLE_H

#include "graphs/io/tables/names.h"
#include "graphs/io/text/dialect.h"

typedef enum {
  SP_HOLDS_NOTHING,
  SP_HOLDS_INTEGERS,
  SP_HOLDS_REALS,      // Also NetworkX's attributes.
  SP_HOLDS_TIMESTAMPS, // Numbers that could all be Unix times, or dates such as 20200301.
  SP_HOLDS_DATES,      // As text, or times of day.
  SP_HOLDS_TEXT,
} sp_content;

typedef struct {
  int position;
  char label[80]; // For messages: "'userId'" or "column 3".
  sp_column_name name;
  sp_content content;
  int distinct;          // How many different values it has.
  bool holds_truths;     // Whether its text is all `true` and `false`.
  bool holds_quantities; // Whether its text is all like "$4" or "10%".
  bool is_constant;      // Whether it has one value in several rows.
  bool counts_rows;      // Whether it runs 0, 1, 2 or 1, 2, 3 over several rows.
} sp_column;

typedef struct {
  const sp_column *at[SP_MOST_COLUMNS];
  int count;
} sp_columns;

typedef struct {
  sp_record header; // Its width is zero if there is none.
  sp_record *rows;  // At most SP_SAMPLE_ROWS.
  int nrows;

  int ncols;
  sp_column columns[SP_MOST_COLUMNS]; // Those past `ncols` have no name, and hold nothing.
} sp_sample;

// Fills the last two fields from the first three.
void sp_profile_columns(sp_sample *sample);

// Samples the first rows of delimited text, and profiles them. The caller frees `rows` with
// sp_free.
sprig_status sp_take_sample(sp_sample *sample, const sp_record *header, sp_span body,
                            sp_dialect dialect);

sp_content sp_content_of(sp_span cell);

static inline bool sp_is_truth(sp_span cell) {
  return sp_spells(cell, "true") || sp_spells(cell, "false");
}

// A cell of a matrix: a number, a truth as 1 or 0, or a gap as 0.
bool sp_parse_cell(double *value, sp_span cell);

// The column that an option gives by its name or its position from 1, or NULL.
const sp_column *sp_find_column(const sp_sample *sample, sp_span text);

static inline sp_span sp_sample_cell(const sp_sample *sample, int row, const sp_column *column) {
  return sp_cell(&sample->rows[row], column->position);
}

static inline bool sp_holds_numbers(const sp_column *column) {
  return column->content >= SP_HOLDS_INTEGERS && column->content <= SP_HOLDS_TIMESTAMPS;
}

// Whether a value occurs in both columns, as it would at the two ends of edges.
bool sp_share_values(const sp_sample *sample, const sp_column *a, const sp_column *b);

// The first says whether all columns are numbers, except perhaps a first one of labels. The second
// also requires the zeros or gaps that are usual in a matrix.
bool sp_could_be_matrix(const sp_sample *sample);
bool sp_looks_like_matrix(const sp_sample *sample);

#endif
