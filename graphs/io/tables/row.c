#include "graphs/io/tables/row.h"

#include <inttypes.h>

#include "graphs/io/text/dialect.h"
#include "graphs/io/text/formula.h"
#include "graphs/io/text/missing.h"
#include "util/unicode.h"

// Files separated by tabs seldom quote, so there a lone quote outside the ids is only text.
static bool has_open_quotation(const sp_record *row, const sp_table_layout *layout) {
  if (!row->unclosed_quote || layout->dialect.delimiter != '\t') return row->unclosed_quote;
  for (int side = 0; side < SP_ID_ROLES; side++)
    if (sp_starts_with(sp_cell(row, layout->position[side]), "\"")) return true;
  return false;
}

static sprig_status check_shape(const sp_record *row, const sp_table_layout *layout) {
  SP_TRY(sp_check_row_length(row->line));
  if (has_open_quotation(row, layout))
    return SP_FAIL(SPRIG_BAD_FILE, "expected a closing quote in '%s'",
                   sp_excerpt_of(row->line).text);
  bool is_short = row->count < layout->fewest_fields;
  if (!is_short && row->width <= layout->most_fields) return GrB_SUCCESS;

  if (layout->position[SP_COLUMN] < 0)
    return SP_FAIL(SPRIG_BAD_FILE, "expected only %s, but found '%s'", layout->words->without_value,
                   sp_excerpt_of(row->line).text);

  bool has_all = true, rated = layout->position[SP_VALUE] >= 0;
  for (int role = 0; role < SP_ROLES; role++) has_all &= layout->position[role] < row->count;
  return SP_FAIL(
      SPRIG_BAD_FILE, "expected %" PRId64 " fields with %s, but found %" PRId64 " in '%s'%s",
      is_short ? layout->fewest_fields : layout->most_fields,
      rated ? layout->words->with_value : layout->words->without_value,
      is_short ? row->count : row->width, sp_excerpt_of(row->line).text,
      has_all ? "; if the rest of a row does not matter, give --columns by position" : "");
}

// Such as 9.78E+12, which may stand for many ids.
static bool is_rounded_by_spreadsheet(sp_span id) {
  double value;
  return sp_length(id) > 4 && id.end[-3] == '+' && id.end[-4] == 'E' &&
         sp_parse_real(&value, id, ',') && value >= 1e11;
}

static bool is_missing_id(sp_field field, sp_id_style style, const sprig_read_options *options) {
  if (sp_is_empty(field.text)) return true;
  if (options->keep_missing) return false;
  if (is_rounded_by_spreadsheet(field.text)) return true;
  // R quotes every text but NA.
  bool is_text = style != SP_NUMBER_IDS && field.escape;
  bool is_code = style == SP_CODE_IDS && sp_length(field.text) == 2 && *field.text.begin == 'N';
  return sp_is_missing(field.text) && !is_text && !is_code;
}

// Whoever takes words such as NA for ids cannot skip missing ones, which would drop those too.
static const char *remedy_for_empty_id(const sp_record *row, int position,
                                       const sprig_read_options *options) {
  if (!options->keep_missing) return "--skip-missing drops such rows";
  // pandas and R write row numbers first, under an empty name.
  if (position == 0 && row->width > 2 && options->header == SPRIG_HEADER_ABSENT)
    return "remove the column if it only numbers the rows, and otherwise the row";
  return "fill it in, or remove the row";
}

static sprig_status refuse_missing_id(const sp_record *row, sp_role side, const sp_table *table) {
  const char *what = table->layout.words->ids[side];
  int position = table->layout.position[side];
  sp_span id = sp_cell(row, position);
  if (sp_is_empty(id))
    return SP_FAIL(SPRIG_BAD_FILE, "expected %s in column %d, but it is empty; %s", what,
                   position + 1, remedy_for_empty_id(row, position, &table->options));
  return SP_FAIL(SPRIG_BAD_FILE,
                 "expected %s in column %d, but found '%s'%s; --skip-missing drops such rows, and "
                 "--no-skip-missing takes it for an id",
                 what, position + 1, sp_excerpt_of(id).text,
                 is_rounded_by_spreadsheet(id) ? ", to which a spreadsheet has rounded it" : "");
}

static sprig_status code_text_id(uint64_t *code, sp_row_reader *reader, sp_field field,
                                 sp_role side, const sp_table *table) {
  sp_span id = sp_unescape(field, &reader->scratch);
  SP_TRY(reader->scratch.status);
  SP_TRY(sp_check_id(id, table->layout.words->ids[side]));
  reader->found.has_marked_id |= !field.escape && sp_at_marked_word(id);
  if (sp_needs_formula_guard(id)) {
    bool is_guarded = *id.begin == '\'';
    reader->found.has_guarded_formula |= is_guarded;
    reader->found.has_bare_formula |= !is_guarded;
    id.begin += is_guarded && !table->keeps_apostrophes;
  }
  return sp_dictionary_code(code, &reader->dictionaries[side], id);
}

static sprig_status read_id(uint64_t *key, sp_row_reader *reader, sp_field field, sp_role side,
                            const sp_table *table) {
  sp_id_kind kind = table->kinds[side];
  if (kind == SP_IDS_TEXT) return code_text_id(key, reader, field, side, table);
  sp_id_spelling spelling = sp_parse_id_key(key, field.text, kind);
  reader->found.tally.repaired_ids += spelling == SP_REPAIRED_INTEGER;
  return spelling == SP_NO_INTEGER ? SP_NEEDS_WIDER_IDS + (int)side : GrB_SUCCESS;
}

// The value of 'weight' among NetworkX's attributes, which is 1 where there is none.
static sp_span weight_among(sp_span attributes) {
  static const char key[] = "'weight':";
  const char *found = memmem(attributes.begin, sp_length(attributes), key, strlen(key));
  if (!found) return sp_span_of("1");
  sp_span rest = {found + strlen(key), attributes.end - 1},
          value = sp_trim(sp_take_line(&rest, ','));
  // NumPy 2 prints np.float64(0.5).
  const char *bracket = sp_starts_with(value, "np.") ? sp_find_byte(value, '(') : NULL;
  return bracket && value.end[-1] == ')' ? (sp_span){bracket + 1, value.end - 1} : value;
}

static sprig_status refuse_weight(sp_span text, const sp_table *table) {
  const sp_table_layout *layout = &table->layout;
  bool may_skip = sp_is_missing(text) && !table->options.keep_missing;
  const char *word = layout->words->value;
  return SP_FAIL(SPRIG_BAD_FILE,
                 "expected a number as the %s in column %d, but found '%s'; %sto read no %ss, give "
                 "--columns %d,%d",
                 word, layout->position[SP_VALUE] + 1, sp_excerpt_of(text).text,
                 may_skip ? "--skip-missing drops such rows; " : "write a plain number, or ", word,
                 layout->position[SP_ROW] + 1, layout->position[SP_COLUMN] + 1);
}

static sprig_status read_weight(double *value, sp_span text, const sp_table *table) {
  const sp_table_layout *layout = &table->layout;
  if (sp_is_attributes(text)) text = weight_among(text);
  double weight;
  bool is_number = sp_parse_real(&weight, text, ',');
  // A word among weights, even unused ones, shows that its row is damaged.
  if (table->options.ignore_weights)
    return is_number || sp_is_missing(text) || sp_is_digit(*text.begin)
               ? GrB_SUCCESS
               : refuse_weight(text, table);
  if (table->options.skip_missing && sp_is_missing(text)) return GrB_NO_VALUE;
  if (!is_number || !isfinite(weight)) return refuse_weight(text, table);

  const char *word = layout->words->value;
  char other_mark = layout->decimal_comma ? '.' : ',';
  if (sp_may_mark_thousands(text, other_mark))
    return SP_FAIL(SPRIG_BAD_FILE,
                   "expected a %s without separators of thousands, but the '%c' in '%s' could be "
                   "one; save the %ss as plain numbers, such as 1250 or 1.25",
                   word, other_mark, sp_excerpt_of(text).text, word);
  if (sp_is_rounded_integer(text, weight))
    return SP_FAIL(
        SPRIG_BAD_FILE,
        "expected a %s that FP64 holds exactly, but found %s; write it as a real number, "
        "with a point, if it may be rounded",
        word, sp_excerpt_of(text).text);
  *value = weight;
  return sp_check_weight(weight, table->options.weights);
}

sprig_status sp_read_row(uint64_t ids[SP_ID_ROLES], double *value, sp_row_reader *reader,
                         const sp_record *row, const sp_table *table) {
  const sp_table_layout *layout = &table->layout;
  const int *position = layout->position, sides = position[SP_COLUMN] < 0 ? 1 : SP_ID_ROLES;
  SP_TRY(check_shape(row, layout));
  for (int side = 0; side < sides; side++) {
    sp_field field = sp_field_at(row, position[side]);
    if (!is_missing_id(field, layout->styles[side], &table->options)) continue;
    if (table->options.skip_missing) return GrB_NO_VALUE;
    return refuse_missing_id(row, side, table);
  }
  *value = 1;
  if (position[SP_VALUE] >= 0) SP_TRY(read_weight(value, sp_cell(row, position[SP_VALUE]), table));
  if (table->read_extra) SP_TRY(table->read_extra(value, sp_cell(row, table->extra_column)));
  for (int side = 0; side < sides; side++)
    SP_TRY(read_id(&ids[side], reader, sp_field_at(row, position[side]), side, table));
  return GrB_SUCCESS;
}
