#include "graphs/io/tables/declarations.h"

#include <fnmatch.h>
#include <stdio.h>

#include "graphs/io/formats/lines.h"
#include "graphs/io/tables/arrows.h"
#include "graphs/io/text/xml.h"
#include "util/number.h"

// The kinds of weight are those of the KONECT Handbook (Kunegis), under "File formats".
static sprig_repeat konect_repeat(sp_span weights) {
  if (sp_spells(weights, "positive")) return SPRIG_REPEAT_SUM; // Each weight counts edges.
  bool are_ratings = sp_spells(weights, "weighted") || sp_spells(weights, "multiweighted");
  return are_ratings ? SPRIG_REPEAT_LAST : SPRIG_REPEAT_AUTO;
}

// The second line may be "% EDGES ROWS COLUMNS".
static void read_konect_counts(sp_counts *counts, sp_span line) {
  uint64_t sizes[3];
  line.begin += sp_starts_with(line, "%");
  if (sp_parse_sizes(sizes, 3, line) == 3)
    *counts = (sp_counts){{sizes[1], sizes[2]}, .entries = sizes[0]};
}

bool sp_obey_konect_banner(sp_table_layout *layout, sp_reading *reading, const sp_sample *sample,
                           const sp_source *source) {
  sp_span rest = source->text, line;
  do line = sp_trim(sp_take_line(&rest, source->newline));
  while (sp_is_empty(line) && !sp_is_empty(rest));
  if (!sp_starts_with(line, "%")) return false;
  line.begin++;
  sp_span kind = sp_take_word(&line), weights = sp_take_word(&line);
  if (!sp_spells(kind, "sym") && !sp_spells(kind, "asym") && !sp_spells(kind, "bip")) return false;

  line = sp_trim(sp_take_line(&rest, source->newline));
  if (sp_starts_with(line, "%")) read_konect_counts(&layout->counts, line);
  layout->has_events = sp_spells(weights, "dynamic") && sample->ncols > 2;
  layout->time_column = layout->has_events && sample->ncols > 3 ? 3 : -1;
  bool has_weights = sample->ncols > 2 && !sp_spells(weights, "unweighted") && !layout->has_events;
  layout->position[SP_ROW] = 0;
  layout->position[SP_COLUMN] = 1;
  layout->position[SP_VALUE] = has_weights ? 2 : -1;

  *reading = (sp_reading){.columns = {"column 1", "column 2"},
                          .has_values = has_weights,
                          .undirected = sp_spells(kind, "sym"),
                          .two_sided = sp_spells(kind, "bip") ? "its first line says bip" : NULL,
                          .repeat = konect_repeat(weights)};
  if (has_weights) snprintf(reading->columns[SP_VALUE], sizeof *reading->columns, "column 3");
  snprintf(reading->format, sizeof reading->format, "KONECT edge list, %.*s", (int)sp_length(kind),
           kind.begin);
  return true;
}

int sp_take_tntp_metadata(sp_table_layout *layout, sp_span *text) {
  enum { MOST_LINES = 16 };
  char newline = layout->dialect.newline;
  uint64_t nodes = 0, links = 0;
  sp_span rest = *text;
  for (int lines = 1; sp_starts_with(rest, "<") && lines <= MOST_LINES; lines++) {
    sp_span value = sp_take_line(&rest, newline), tag = sp_take_line(&value, '>');
    if (sp_spells(tag, "<NUMBER OF NODES")) sp_parse_unsigned(&nodes, sp_trim(value));
    if (sp_spells(tag, "<NUMBER OF LINKS")) sp_parse_unsigned(&links, sp_trim(value));
    if (!sp_spells(tag, "<END OF METADATA")) continue;
    // Each row ends in a semicolon, which is no delimiter.
    layout->dialect = sp_dialect_of(sp_find_byte(rest, '\t') ? "\t" : " ", newline);
    layout->counts = (sp_counts){{nodes, nodes}, links, .are_binding = true};
    // Blanks would also split names such as "Init node", so there the header, after ~, is skipped.
    const char *header = layout->dialect.delimiter == ' ' ? sp_find_byte(rest, '~') : NULL;
    if (header && sp_is_empty(sp_trim_xml_space((sp_span){rest.begin, header}))) {
      rest.begin = header;
      sp_take_line(&rest, newline);
    }
    *text = rest;
    return lines;
  }
  return 0;
}

// Gives "undirected" if the comment has that word, or "directed" if that comes first or before
// "graph" or "network", and otherwise nothing.
static sp_span direction_in(sp_span comment) {
  while (!sp_is_empty(comment) && !sp_is_letter(*comment.begin)) comment.begin++;
  for (sp_span last = sp_span_of(""); !sp_is_empty(comment);) {
    sp_span word = sp_take_word(&comment), next = sp_trim(comment);
    while (!sp_is_empty(word) && !sp_is_letter(word.end[-1])) word.end--;
    bool is_of_graph = sp_is_empty(last) || sp_starts_with_any_case(next, "graph") ||
                       sp_starts_with_any_case(next, "network");
    if (!sp_spells(last, "not") &&
        (sp_spells(word, "undirected") || (sp_spells(word, "directed") && is_of_graph)))
      return word;
    last = word;
  }
  return sp_span_of("");
}

// Whether the ends have arrows between them, of which some run both ways.
static bool has_two_way_arrows(const sp_table_layout *layout, const sp_sample *sample) {
  if (layout->position[SP_ROW] != 0 || layout->position[SP_COLUMN] != 2) return false;
  bool has_any = false;
  for (int i = 0; i < sample->nrows; i++) {
    sp_span cell = sp_cell(&sample->rows[i], 1);
    if (!sp_is_arrow(cell)) return false;
    has_any |= sp_is_two_way_arrow(cell);
  }
  return has_any;
}

void sp_obey_direction(sp_table_layout *layout, sp_reading *reading, const sp_sample *sample,
                       const sp_source *source, sprig_sides sides) {
  if (sample->nrows == 0) return;
  int type = sp_column_named(&sample->header, sp_span_of("type"));
  sp_span said = sp_cell(sample->rows, type);
  if (!sp_spells(said, "directed") && !sp_spells(said, "undirected")) {
    type = sp_column_named(&sample->header, sp_span_of("directed"));
    said = sp_cell(sample->rows, type);
    if (!sp_spells(said, "true") && !sp_spells(said, "false")) type = -1;
  }
  // Between a user and an item, a line only separates the two.
  if (type < 0 && sides != SPRIG_SIDES_TWO && has_two_way_arrows(layout, sample)) type = 1;
  if (type >= 0) {
    layout->type_column = type;
    reading->direction_is_unstated = false;
    return;
  }
  for (sp_span above = {source->text.begin, sample->rows->line.begin}; !sp_is_empty(above);) {
    sp_span line = sp_take_line(&above, source->newline);
    said = direction_in(line);
    if (!sp_at_comment(line) || sp_is_empty(said)) continue;
    reading->undirected = sp_spells(said, "undirected") && !reading->two_sided;
    reading->direction_is_unstated = false;
    reading->sides = SP_SIDES_KNOWN;
    return;
  }
}

void sp_recognise_movielens(sp_reading *reading, sp_dialect dialect, const sp_sample *sample,
                            const sp_source *source) {
  static const char *const names[] = {"u.data", "u[1-5ab].base", "u[1-5ab].test", "ratings.dat",
                                      "ratings.csv"};
  if (reading->sides != SP_SIDES_LIKELY_TWO || sample->header.width) return;
  const char *slash = strrchr(source->name, '/'), *name = slash ? slash + 1 : source->name;
  bool is_movielens = dialect.doubled;
  for (size_t i = 0; i < SP_LENGTH(names); i++) is_movielens |= fnmatch(names[i], name, 0) == 0;

  // ml-100k under another name, or in a pipe: its ratings were all made within seven months.
  bool is_of_ml_100k = dialect.delimiter == '\t';
  for (int i = 0; i < sample->nrows; i++) {
    uint64_t time;
    is_of_ml_100k &= sp_parse_unsigned(&time, sp_cell(&sample->rows[i], 3)) && time >= 874724710 &&
                     time <= 893286638;
  }
  if (!is_movielens && !is_of_ml_100k) return;
  reading->two_sided = "it has MovieLens's four columns";
  reading->sides = SP_SIDES_KNOWN;
}
