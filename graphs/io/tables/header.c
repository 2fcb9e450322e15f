#include "graphs/io/tables/header.h"

#include "graphs/io/tables/sample.h"
#include "graphs/io/text/dialect.h"
#include "graphs/io/text/missing.h"
#include "util/number.h"

enum { MOST_TITLE_LINES = 16 };

// R, and pandas when it prints, give the row numbers no name and no field in the header.
static bool lacks_index_name(const sp_record *header, sp_span body, sp_dialect dialect) {
  uint64_t rows = 0, first = 0, number;
  for (sp_record row; rows < SP_SAMPLE_ROWS && sp_take_filled_record(&row, &body, dialect);
       rows++) {
    if (!sp_parse_unsigned(&number, sp_cell(&row, 0))) return false;
    if (rows == 0) first = number;
    if (first > 1 || number != first + rows || (rows == 0 && row.width != header->count + 1))
      return false;
  }
  return rows > 1 && header->count < SP_MOST_COLUMNS;
}

static int count_filled(const sp_record *row) {
  int filled = 0;
  for (int i = 0; i < sp_kept_fields(row); i++) filled += !sp_is_empty(sp_cell(row, i));
  return filled;
}

bool sp_has_number(const sp_record *row) {
  for (int i = 0; i < sp_kept_fields(row); i++)
    if (sp_is_number(sp_cell(row, i))) return true;
  return false;
}

// One familiar word could be somebody's id, but hardly two.
static bool has_familiar_names(const sp_record *row, sp_span known_name) {
  if (!sp_is_empty(known_name)) return row->width > 1 && sp_column_named(row, known_name) >= 0;
  return (sp_names_pairs(row) || sp_count_familiar_names(row) >= 2) && !sp_has_number(row);
}

// Whether one of the first two cells comes again in the first two columns, as an id would, or is
// one of a series with those below it, as in "node1,node2" above "node3,node4".
static bool recurs(const sp_record *row, sp_span below, sp_dialect dialect) {
  sp_column_name name = sp_understand_name(sp_cell(row, 0));
  sp_record next;
  for (int n = 0; n < SP_SAMPLE_ROWS && sp_take_filled_record(&next, &below, dialect); n++) {
    if (sp_equal(next.line, row->line)) continue;
    for (int i = 0; i < 4; i++)
      if (sp_equal(sp_cell(row, i / 2), sp_cell(&next, i % 2))) return true;
    if (name.meaning == SP_MEANS_NUMBERED &&
        strcmp(name.stem, sp_understand_name(sp_cell(&next, 0)).stem) == 0)
      return true;
  }
  return false;
}

// An ISBN that ends in X is no name, nor is "NA" or "inf".
static bool could_be_name(sp_span cell) {
  double value;
  return !sp_is_missing(cell) && !sp_is_digit(*cell.begin) && !sp_parse_real(&value, cell, '.');
}

// Whether the row is a header because its words do not recur below, and one of them stands above a
// column that mostly holds numbers, dates, or true and false.
static bool names_numbers(const sp_record *row, sp_span below, sp_dialect dialect) {
  if (sp_has_number(row)) return false;
  int numbers[SP_MOST_COLUMNS] = {0}, rows = 0;
  sp_record next;
  for (; rows < SP_SAMPLE_ROWS && sp_take_filled_record(&next, &below, dialect); rows++)
    for (int i = 0; i < sp_kept_fields(row) && !sp_equal(next.line, row->line); i++) {
      sp_span cell = sp_cell(&next, i);
      if (!sp_is_empty(cell) && sp_equal(cell, sp_cell(row, i))) return false;
      sp_content content = sp_content_of(cell);
      numbers[i] += (content > SP_HOLDS_NOTHING && content < SP_HOLDS_TEXT) ||
                    (sp_is_truth(cell) && !sp_is_truth(sp_cell(row, i)));
    }
  for (int i = 0; i < sp_kept_fields(row); i++) {
    if (numbers[i] > 0 && 2 * numbers[i] >= rows && could_be_name(sp_cell(row, i))) return true;
  }
  return false;
}

bool sp_counts_columns(const sp_record *row, int from) {
  for (int i = from; i < sp_kept_fields(row); i++) {
    uint64_t number;
    if (!sp_parse_unsigned(&number, sp_cell(row, i)) || number != (uint64_t)(i - from))
      return false;
  }
  return row->width > from + 1;
}

// An empty first cell suggests a header above row numbers or labels, but could also be a missing
// id.
static bool has_empty_corner(const sp_record *row) {
  return row->width > 2 && sp_is_empty(sp_cell(row, 0)) &&
         (!sp_has_number(row) || row->width > 4 || sp_counts_columns(row, 1));
}

// pandas's "0,1" above rows of text.
static bool counts_columns_of_text(const sp_record *row, sp_span below, sp_dialect dialect) {
  sp_record next;
  return sp_counts_columns(row, 0) && sp_take_filled_record(&next, &below, dialect) &&
         !sp_is_number(sp_cell(&next, 0)) && !sp_is_number(sp_cell(&next, 1));
}

bool sp_is_title_line(const sp_record *row) {
  if (count_filled(row) != 1) return false;
  for (const char *at = row->line.begin; at < row->line.end; at++)
    if ((uint8_t)*at >= 'A' && *at != '|') return true;
  return false;
}

// Whether the row is a title: words above rows of numbers with another count of fields, such as
// "Ratings, 2020" above three columns. It is not if it names an id column, or is a header that
// lacks only a name for the row numbers.
static bool is_long_title(const sp_record *row, sp_span below, sp_dialect dialect) {
  sp_record next;
  if (sp_is_empty(sp_cell(row, 0)) || sp_is_digit(*row->line.begin) ||
      sp_is_number(sp_cell(row, 0)) || lacks_index_name(row, below, dialect))
    return false;
  for (int i = 0; dialect.delimiter != ' ' && i < sp_kept_fields(row); i++) {
    sp_column_name name = sp_understand_name(sp_cell(row, i));
    if (name.meaning >= SP_MEANS_USER && name.meaning <= SP_MEANS_TARGET && !name.stem[0])
      return false;
  }
  int rows = 0;
  for (; rows < SP_SAMPLE_ROWS && sp_take_filled_record(&next, &below, dialect); rows++) {
    bool fits = next.count == row->count || next.width == row->width;
    if (fits || (rows > 0 && !sp_is_number(sp_cell(&next, 0)))) return false;
  }
  return rows > 1;
}

// Familiar names mark the header, whatever stands above it, unless that has the shape of a row.
static bool find_familiar_header(sp_table_top *top, sp_span text, sp_dialect dialect,
                                 sp_span known_name) {
  int filled[MOST_TITLE_LINES];
  bool numbered[MOST_TITLE_LINES];
  sp_record *row = &top->header;
  for (int line = 0; line < MOST_TITLE_LINES && sp_take_filled_record(row, &text, dialect);
       line++) {
    filled[line] = count_filled(row);
    numbered[line] = sp_has_number(row);
    if (!has_familiar_names(row, known_name)) continue;
    for (int above = 0; above < line; above++)
      if (filled[above] == filled[line] && (numbered[above] || !names_numbers(row, text, dialect)))
        return false;
    top->title_lines = line;
    top->body = text;
    return true;
  }
  return false;
}

// "# item,user,rating", as NumPy writes it.
static bool find_commented_header(sp_record *header, sp_span above, int64_t fields,
                                  sp_dialect dialect, sp_span known_name) {
  while (!sp_is_empty(above)) {
    sp_span line = sp_trim(sp_take_line(&above, dialect.newline));
    if (!sp_is_comment(line, dialect)) continue;
    bool is_marked = sp_at_marked_word(line);
    while (sp_at_comment(line) || sp_starts_with(line, "/")) line.begin++;
    sp_take_record(header, &line, dialect);
    // Prose is unlikely to have just as many delimiters as a wide table.
    bool is_wide = is_marked && fields > 3 && dialect.delimiter != ' ' && !sp_has_number(header);
    if (header->count == fields &&
        (is_wide || has_familiar_names(header, known_name) || sp_names_ends(header)))
      return true;
  }
  return false;
}

static bool find_header(sp_table_top *top, sp_span text, sp_dialect dialect, bool promised,
                        sp_span known_name) {
  if (find_familiar_header(top, text, dialect, known_name)) return true;

  sp_record *row = &top->header;
  sp_span below = text;
  for (int line = 0;; line++) {
    sp_span from_here = below;
    if (line == MOST_TITLE_LINES || !sp_take_filled_record(row, &below, dialect)) return false;
    if (sp_is_title_line(row) || (!promised && is_long_title(row, below, dialect))) continue;
    top->title_lines = line;
    top->body = from_here;
    break;
  }
  sp_record commented;
  if (find_commented_header(&commented, (sp_span){text.begin, row->line.begin}, row->count, dialect,
                            known_name)) {
    top->body.begin = row->line.begin;
    *row = commented;
    return true;
  }
  bool names_ends = sp_names_ends(row) && !sp_has_number(row) && !recurs(row, below, dialect);
  if (!promised && !names_ends && !has_empty_corner(row) && !names_numbers(row, below, dialect) &&
      !counts_columns_of_text(row, below, dialect))
    return false;
  top->body = below;
  return true;
}

// Between blanks, "User ID" is two fields.
static void join_id_suffixes(sp_record *header) {
  int count = 1;
  for (int i = 1; i < header->count; i++)
    if (sp_spells(header->fields[i].text, "id"))
      header->fields[count - 1].text.end = header->fields[i].text.end;
    else
      header->fields[count++] = header->fields[i];
  header->count = header->width = count;
}

static void fit_header_to_rows(sp_record *header, sp_span body, sp_dialect dialect) {
  sp_span rest = body;
  sp_record row;
  if (header->count >= SP_MOST_COLUMNS || !sp_take_filled_record(&row, &rest, dialect)) return;
  // TNTP marks its header so, and only some of its files indent the rows to match.
  if (header->count > 1 && sp_spells(sp_cell(header, 0), "~") && !sp_is_empty(sp_cell(&row, 0))) {
    memmove(header->fields, header->fields + 1, --header->count * sizeof(sp_field));
    header->width--;
  }
  if (dialect.delimiter == ' ' && header->count > row.count) join_id_suffixes(header);
  if (!lacks_index_name(header, body, dialect)) return;
  memmove(header->fields + 1, header->fields, header->count * sizeof(sp_field));
  header->fields[0] = (sp_field){.text = sp_span_of("")};
  header->count++;
  header->width++;
}

void sp_find_table_top(sp_table_top *top, sp_span text, sp_dialect dialect, sprig_header option,
                       sp_span known_name) {
  top->body = text;
  top->title_lines = 0;
  bool promised = option == SPRIG_HEADER_PRESENT || !sp_is_empty(known_name);
  if (option == SPRIG_HEADER_ABSENT || !find_header(top, text, dialect, promised, known_name))
    top->header = (sp_record){.line = sp_span_of("")};
  else
    fit_header_to_rows(&top->header, top->body, dialect);
}
