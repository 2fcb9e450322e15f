#include "graphs/io/tables/layout.h"

#include <stdio.h>

#include "graphs/io/tables/columns.h"
#include "graphs/io/tables/declarations.h"
#include "graphs/io/tables/offers.h"
#include "graphs/io/tables/times.h"
#include "util/number.h"
#include "util/unicode.h"

static const sp_field_words rating_words = {{"a user's id", "an item's id"},
                                            "rating",
                                            "a user, an item and a rating",
                                            "a user and an item"};
static const sp_field_words edge_words = {{"a source's id", "a target's id"},
                                          "weight",
                                          "a source, a target and a weight",
                                          "a source and a target"};

static sp_id_style style_of(const sp_sample *sample, int position) {
  if (sample->columns[position].content != SP_HOLDS_TEXT) return SP_NUMBER_IDS;
  for (int i = 0; i < sample->nrows; i++) {
    sp_span id = sp_cell(&sample->rows[i], position);
    for (const char *at = id.begin; at < id.end; at++)
      if (*at < 'A' || *at > 'Z' || sp_length(id) != 2) return SP_WORD_IDS;
  }
  return SP_CODE_IDS;
}

static bool has_digit(sp_span text) {
  while (!sp_is_empty(text) && !sp_is_digit(*text.begin)) text.begin++;
  return !sp_is_empty(text);
}

// Whether a first row of words could be a header. It is none if its second id is a first id below,
// or if it has digits as the next row does, like "A7X" above "B2Y".
static bool could_be_names(const sp_sample *sample, const int *position) {
  if (sample->header.width || sample->nrows < 2 || sp_has_number(sample->rows)) return false;
  for (int i = 1; i < sample->nrows; i++)
    if (sp_equal(sp_cell(sample->rows, position[SP_COLUMN]),
                 sp_cell(&sample->rows[i], position[SP_ROW])))
      return false;
  for (int side = 0; side < SP_ID_ROLES; side++)
    if (has_digit(sp_cell(&sample->rows[0], position[side])) &&
        has_digit(sp_cell(&sample->rows[1], position[side])))
      return false;
  return true;
}

// The header, or else the first row, sets the shape of all, unless rows may differ in length.
static void learn_shape(sp_table_layout *layout, const sp_sample *sample, bool may_differ) {
  int64_t widest = 0, needed = layout->has_events ? sp_max(3, layout->time_column + 1) : 0;
  for (const sp_record *row = sample->rows; row < sample->rows + sample->nrows; row++) {
    sp_span value = sp_cell(row, layout->position[SP_VALUE]);
    layout->decimal_comma |=
        sp_is_number(value) && sp_find_byte(value, ',') && !sp_may_mark_thousands(value, ',');
    widest = sp_max(widest, row->width);
  }
  for (int role = 0; role < SP_ROLES; role++) needed = sp_max(needed, layout->position[role] + 1);
  for (int side = 0; side < SP_ID_ROLES; side++)
    layout->styles[side] = style_of(sample, layout->position[side]);
  layout->begins_with_text = sample->columns[0].content == SP_HOLDS_TEXT;

  const sp_record *model = sample->header.width || !sample->nrows ? &sample->header : sample->rows;
  // Without a header, a third field that comes late would be a weight that is silently lost.
  int64_t most = sample->header.width || sample->ncols > 2 ? model->count : 2;
  layout->fewest_fields = may_differ ? needed : sp_max(needed, sp_min(model->width, widest));
  layout->most_fields = may_differ ? INT64_MAX : most;
  layout->first_row = model->width ? model->line.begin : layout->body;
}

// Notes whether the first rows have a weight of 0. Loops do not count, since the diagonal of a
// matrix often holds zeros.
static void find_zeros(sp_table_layout *layout, const sp_sample *sample, bool is_weight_open) {
  const int *position = layout->position;
  sp_ends ends = {&sample->columns[position[SP_ROW]], &sample->columns[position[SP_COLUMN]]};
  sp_columns weights = {0};
  if (position[SP_VALUE] >= 0)
    weights.at[weights.count++] = &sample->columns[position[SP_VALUE]];
  else if (is_weight_open)
    weights = sp_weight_candidates(sample, ends);
  for (int w = 0; w < weights.count; w++)
    for (int i = 0; i < sample->nrows; i++) {
      double value;
      layout->has_zero[weights.at[w]->position] |=
          sp_parse_real(&value, sp_sample_cell(sample, i, weights.at[w]), ',') && value == 0 &&
          !sp_equal(sp_sample_cell(sample, i, ends.from), sp_sample_cell(sample, i, ends.to));
    }
}

// Whether all rows but a header begin like "#cats", as they do if the first column holds hashtags.
static bool has_only_marked_rows(const sp_source *source) {
  int marked = 0, others = 0;
  for (sp_span rest = source->text; !sp_is_empty(rest);) {
    sp_span line = sp_trim(sp_take_line(&rest, source->newline));
    if (sp_at_marked_word(line))
      marked += marked < 2;
    else if (!sp_is_empty(line) && !sp_at_comment(line) &&
             (marked || others++ || sp_is_digit(*line.begin)))
      return false;
  }
  return marked + others > 1;
}

// "(1, 2)" and "['a', 'b']" would leave each vertex with one id as a source and another as a
// target.
static sprig_status refuse_brackets(const sp_sample *sample, const sp_source *source) {
  if (sample->nrows == 0) return GrB_SUCCESS;
  sp_span cell = sp_cell(sample->rows, 0);
  char closer = (char)(sp_starts_with(cell, "(") ? ')' : sp_starts_with(cell, "[") ? ']' : 0);
  if (!closer || sample->rows->fields[0].escape || sp_find_byte(cell, closer) ||
      !sp_find_byte(sample->rows->line, closer))
    return GrB_SUCCESS;
  return SP_BAD_LINE(source, cell.begin,
                     "expected a plain row, but found the brackets in '%s'; save the file without "
                     "them, or with each id in quotes",
                     sp_excerpt_of(sample->rows->line).text);
}

static sprig_status check_bare_table(sprig_graph graph, const sp_sample *sample, char delimiter,
                                     const sp_source *source, const sprig_read_options *options) {
  if (sample->header.width || sample->nrows < 2) return GrB_SUCCESS;
  sp_show_records(graph, &sample->header, sample->rows, sample->nrows);
  if (!options->columns) SP_TRY(sp_check_lengths(graph, sample, source));
  if (options->header || delimiter != ',' || sample->ncols <= 2 ||
      !sp_counts_columns(sample->rows, 0))
    return GrB_SUCCESS;
  return sp_ask(sp_offer_header(sp_pose(
      graph, SP_ABOUT_LAYOUT, "the first row, '%s', could be the names that pandas gives columns",
      sp_excerpt_of(sample->rows->line).text)));
}

static void name_format(sp_reading *reading, sp_dialect dialect, bool has_header) {
  const char *name = sp_delimiter_name(dialect);
  const char quoted[] = {'\'', dialect.delimiter, '\'', '\0'};
  snprintf(reading->format, sizeof reading->format, "%s-separated text %s a header",
           name ? name : quoted, has_header ? "with" : "without");
}

static sprig_status understand(sp_table_layout *layout, sprig_graph graph, const sp_sample *sample,
                               const sp_source *source, const sp_request *request,
                               bool by_position) {
  const sprig_read_options *options = &request->options.read;
  sp_reading *reading = &graph->reading;
  if (!sample->nrows && !sample->header.width && request->options.purpose == SPRIG_AS_RATINGS)
    return SP_BAD_LINE(source, source->text.begin, "expected ratings, but the file has none");
  for (const sp_record *row = sample->rows; row < sample->rows + sample->nrows; row++)
    SP_TRY(sp_at_line(source, row->line.begin, sp_check_row_length(row->line)));
  SP_TRY(refuse_brackets(sample, source));

  bool is_konect = sp_obey_konect_banner(layout, reading, sample, source);
  if (!is_konect)
    SP_TRY(check_bare_table(graph, sample, layout->dialect.delimiter, source, options));
  if (!is_konect || options->columns) {
    sp_reading declared = *reading;
    SP_TRY(sp_choose_columns(layout->position, graph, sample, request));
    if (is_konect) {
      memcpy(declared.columns, reading->columns, sizeof declared.columns);
      declared.has_values = reading->has_values;
      *reading = declared;
    }
  }
  if (!is_konect) {
    name_format(reading, layout->dialect, sample->header.width);
    sp_obey_direction(layout, reading, sample, source, request->options.sides);
    sp_recognise_movielens(reading, layout->dialect, sample, source);
  }
  int weight = layout->position[SP_VALUE];
  if (options->ignore_weights && weight >= 0 && !sp_holds_numbers(&sample->columns[weight]))
    layout->position[SP_VALUE] = -1;
  if (options->with_times && request->options.purpose == SPRIG_AS_RATINGS && !layout->has_events)
    SP_TRY(sp_find_time_column(layout, graph, sample, options->time_column));
  learn_shape(layout, sample, by_position || is_konect);
  if (!is_konect && !sp_names_pairs(&sample->header)) find_zeros(layout, sample, !options->columns);
  layout->may_have_header = !options->header && could_be_names(sample, layout->position);
  return GrB_SUCCESS;
}

sprig_status sp_find_layout(sp_table_layout *layout, sprig_graph graph, const sp_source *source,
                            const sp_request *request) {
  const sprig_read_options *options = &request->options.read;
  sp_span known_name;
  SP_TRY(sp_check_columns_option(&known_name, options));
  SP_TRY(sp_check_first_rows(source));
  bool has_marked_rows =
      options->comments ? options->comments == SPRIG_COMMENTS_ABSENT : has_only_marked_rows(source);
  *layout = (sp_table_layout){.dialect = sp_detect_table_dialect(source, has_marked_rows),
                              .type_column = -1,
                              .time_column = -1};
  sp_span text = source->text;
  int metadata_lines = sp_take_tntp_metadata(layout, &text);
  if (options->delimiter) SP_TRY(sp_parse_delimiter(&layout->dialect, options->delimiter));
  layout->dialect.has_marked_rows = has_marked_rows;
  sp_dialect dialect = layout->dialect;
  sp_show_rows(graph, text, dialect);

  sp_table_top top;
  sp_find_table_top(&top, text, dialect, options->header, known_name);
  if (!metadata_lines)
    SP_TRY(sp_take_counts(&layout->counts, &top, graph, dialect, options->header));
  layout->header = top.header.line;
  layout->has_familiar_header = sp_count_familiar_names(&top.header) > 1;
  layout->body = top.body.begin;

  sp_sample sample;
  SP_TRY(sp_take_sample(&sample, &top.header, top.body, dialect));
  sprig_status status = understand(layout, graph, &sample, source, request,
                                   options->columns && sp_is_empty(known_name));
  sp_free(sample.rows);

  sp_reading *reading = &graph->reading;
  if (metadata_lines) reading->direction_is_unstated = false;
  reading->tally.title_lines = metadata_lines + top.title_lines;
  if (layout->counts.ids[SP_ROW] != layout->counts.ids[SP_COLUMN] && !layout->counts.entries)
    reading->two_sided = "its line of counts gives two sizes";
  layout->one_side = sp_has_one_side(request, reading) || layout->type_column >= 0 ||
                     sp_counts_from_both_ends(request, reading);
  layout->words = layout->one_side ? &edge_words : &rating_words;
  return status;
}
