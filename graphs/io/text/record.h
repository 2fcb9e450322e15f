// One row of delimited text, split into fields.
#ifndef SPRIG_GRAPHS_IO_TEXT_RECORD_H
#define SPRIG_GRAPHS_IO_TEXT_RECORD_H

#include "graphs/io/text/comment.h"
#include "util/bytes.h"

typedef struct {
  char delimiter; // A space stands for any run of blanks.
  bool doubled;   // As in "::".
  char newline;
  bool mixed; // With a space as the delimiter: commas, semicolons, pipes and colons are blanks too.
  int usual_fields; // Unless zero, a row with another count may have them under another delimiter.
  bool has_marked_rows; // Whether lines such as "#cats,#dogs" are rows, and not comments.
} sp_dialect;

// Those that are detected. The least likely to occur inside a field come first, and win ties.
typedef struct {
  const char *text, *name;
} sp_delimiter;
enum { SP_DELIMITERS = 6 };
extern const sp_delimiter sp_delimiters[SP_DELIMITERS];

static inline sp_dialect sp_dialect_of(const char *delimiter, char newline) {
  return (sp_dialect){.delimiter = delimiter[0], .doubled = delimiter[1], .newline = newline};
}

static inline sp_dialect sp_mixed_dialect(char newline) {
  return (sp_dialect){.delimiter = ' ', .newline = newline, .mixed = true};
}

static inline bool sp_is_comment(sp_span rest, sp_dialect dialect) {
  return sp_at_comment(rest) && !(dialect.has_marked_rows && sp_at_marked_word(rest));
}

typedef struct {
  sp_span text; // Without the quotes and blanks around it.
  char escape;  // What stands before a quote inside quotes, or zero if there are none around it.
} sp_field;

enum { SP_MOST_COLUMNS = 256, SP_LONGEST_ROW = 1 << 24 };

typedef struct {
  sp_span line;  // Without the line break. It has more than one line if a quoted field does.
  int64_t count; // Of fields, although only the first SP_MOST_COLUMNS are kept.
  int64_t width; // The count, less the empty fields at the end.
  bool has_quotation;
  bool unclosed_quote; // Its field is kept as it stands.
  bool has_other_delimiter;
  sp_field fields[SP_MOST_COLUMNS];
} sp_record;

// Takes the next row off the front of `rest`.
void sp_take_record(sp_record *record, sp_span *rest, sp_dialect dialect);

// Takes the next field off the front of a line, which may have any number of them.
sp_field sp_take_field(sp_span *line, sp_dialect dialect);

// Passes comments and rows with nothing in them, and says whether it found a row.
bool sp_take_filled_record(sp_record *record, sp_span *rest, sp_dialect dialect);

static inline int sp_kept_fields(const sp_record *record) {
  return (int)sp_min(record->width, SP_MOST_COLUMNS);
}

// The text of a field, which is empty if the row has no such field.
static inline sp_span sp_cell(const sp_record *record, int position) {
  bool is_kept = position >= 0 && position < SP_MOST_COLUMNS && position < record->width;
  return is_kept ? record->fields[position].text : sp_span_of("");
}

// The same field, with how it was quoted.
sp_field sp_field_at(const sp_record *record, int position);

// Whether every field that is not empty is a number.
bool sp_holds_only_numbers(const sp_record *record);

// Whether a field is the attributes of an edge as NetworkX writes them, such as {'weight': 3}.
static inline bool sp_is_attributes(sp_span text) {
  return sp_spells(text, "{}") || (sp_starts_with(text, "{'") && sp_ends_with(text, "}"));
}

// A field's text without its escapes. It may lie in `scratch`, whose status the caller checks.
sp_span sp_unescape(sp_field field, sp_bytes *scratch);

#endif
