// What the top of a table says about how to read the rest.
#ifndef SPRIG_GRAPHS_IO_TABLES_LAYOUT_H
#define SPRIG_GRAPHS_IO_TABLES_LAYOUT_H

#include "graphs/io/read.h"
#include "graphs/io/tables/counts.h"
#include "graphs/io/text/source.h"

// What messages call the fields of a row.
typedef struct {
  const char *ids[SP_ID_ROLES], *value;
  const char *with_value, *without_value;
} sp_field_words;

// How the first ids of a column are written.
typedef enum {
  SP_NUMBER_IDS,
  SP_WORD_IDS,
  SP_CODE_IDS, // Short and in capitals, like those of countries, among which NA is Namibia.
} sp_id_style;

typedef struct {
  const sp_field_words *words;
  sp_dialect dialect;
  sp_span header; // Empty if there is none.
  const char *body;
  const char *first_row;  // Or the header. Comments above it are never rows.
  int position[SP_ROLES]; // From zero. It is -1 for a role that the table lacks.
  sp_id_style styles[SP_ID_ROLES];

  // A row with a field too few or too many has probably shifted, and would be misread.
  int64_t fewest_fields, most_fields;
  bool one_side;      // Whether both ids of a row are from the same set.
  bool decimal_comma; // Whether the first weights include one like 4,5.
  bool has_familiar_header;
  bool may_have_header;  // Whether the first row is words that could be names as well as ids.
  bool begins_with_text; // Whether the first column holds words, which might begin with #.

  // Of the weight, or of each candidate for it: whether one of the first rows has 0 there.
  bool has_zero[SP_MOST_COLUMNS];

  sp_counts counts;
  int type_column; // The one that says of each edge whether it is directed, as in Gephi, or -1.
  bool has_events; // Whether the third column adds an edge by 1, and removes it by -1.
  int time_column; // Of those events, or of ratings whose times are wanted, or -1.
} sp_table_layout;

// Also describes the layout in graph->reading.
sprig_status sp_find_layout(sp_table_layout *layout, sprig_graph graph, const sp_source *source,
                            const sp_request *request);

#endif
