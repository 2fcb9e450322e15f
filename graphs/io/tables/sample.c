#include "graphs/io/tables/sample.h"

#include <math.h>
#include <stdio.h>

#include "graphs/io/text/missing.h"
#include "util/number.h"
#include "util/unicode.h"

// Seconds from 1973 to 2106, or a finer unit of the same, or a date written YYYYMMDD.
static bool is_timestamp(double value) {
  if (value >= 19000101 && value <= 21001231)
    return fmod(value, 100) <= 31 && fmod(value, 10000) <= 1231;
  while (value >= 1e11) value /= 1000;
  return value >= 1e8 && value < 0x1p32;
}

// In a pattern, 0 stands for one or two digits.
static bool starts_like(sp_span text, const char *pattern) {
  for (; *pattern; pattern++) {
    if (sp_is_empty(text) ||
        (*pattern == '0' ? !sp_is_digit(*text.begin) : *text.begin != *pattern))
      return false;
    text.begin++;
    text.begin += *pattern == '0' && !sp_is_empty(text) && sp_is_digit(*text.begin);
  }
  return sp_is_empty(text) || strchr(" T.:", *text.begin);
}

static bool is_date(sp_span text) {
  static const char *const patterns[] = {"00-0-0", "00/0/0", "0/0/00", "0/0/0",
                                         "0-0-00", "0.0.00", "0:0"};
  for (size_t i = 0; i < SP_LENGTH(patterns); i++)
    if (starts_like(text, patterns[i])) return sp_count_byte(text, '.') < 3; // Not an IP address.
  return false;
}

sp_content sp_content_of(sp_span cell) {
  double value;
  if (sp_is_missing(cell)) return SP_HOLDS_NOTHING;
  if (sp_is_attributes(cell)) return SP_HOLDS_REALS;
  if (!sp_parse_real(&value, cell, ',') || !isfinite(value))
    return is_date(cell) ? SP_HOLDS_DATES : SP_HOLDS_TEXT;
  if (is_timestamp(value)) return SP_HOLDS_TIMESTAMPS;
  return value == floor(value) ? SP_HOLDS_INTEGERS : SP_HOLDS_REALS;
}

bool sp_parse_cell(double *value, sp_span cell) {
  if (sp_parse_real(value, cell, ',') && isfinite(*value)) return true;
  *value = sp_spells(cell, "true");
  return sp_is_truth(cell) || sp_is_missing(cell);
}

static sp_span without_currency(sp_span text) {
  static const char *const signs[] = {"$", "€", "£", "¥"};
  for (size_t i = 0; i < SP_LENGTH(signs); i++) {
    if (sp_starts_with(text, signs[i])) text.begin += strlen(signs[i]);
    if (sp_ends_with(text, signs[i])) text.end -= strlen(signs[i]);
  }
  return sp_trim(text);
}

// A number that is written for people: "$4", "10%", "3 km" or "1,200.5". "10A" is more like an id.
static bool is_quantity(sp_span cell) {
  enum { LONGEST_UNIT = 4 };
  cell.begin += sp_starts_with(cell, "-");
  sp_span unit = without_currency(cell), number = unit;
  if (sp_is_empty(unit) || !sp_is_digit(*unit.begin)) return false;
  while (!sp_is_empty(unit) &&
         (sp_is_digit(*unit.begin) || *unit.begin == '.' || *unit.begin == ','))
    unit.begin++;
  if (sp_is_empty(unit))
    return sp_length(number) < sp_length(cell) ||
           (sp_find_byte(number, ',') && sp_find_byte(number, '.'));
  bool stands_apart = sp_is_blank(*unit.begin);
  unit = sp_trim(unit);
  if (sp_spells(unit, "%")) return true;
  for (const char *at = unit.begin; at < unit.end; at++)
    if (!(stands_apart ? sp_is_letter(*at) : sp_is_lower(*at))) return false;
  return sp_length(unit) <= LONGEST_UNIT;
}

// The majority decides, so that a stray word among weights is refused, and does not hide them.
static sp_content content_of_column(const sp_sample *sample, int position) {
  int rows_of[SP_HOLDS_TEXT + 1] = {0};
  for (int i = 0; i < sample->nrows; i++)
    rows_of[sp_content_of(sp_cell(&sample->rows[i], position))]++;
  int plain_numbers = rows_of[SP_HOLDS_INTEGERS] + rows_of[SP_HOLDS_REALS];
  int numbers = plain_numbers + rows_of[SP_HOLDS_TIMESTAMPS];
  int words = rows_of[SP_HOLDS_DATES] + rows_of[SP_HOLDS_TEXT];
  if (words > numbers)
    return rows_of[SP_HOLDS_DATES] > rows_of[SP_HOLDS_TEXT] ? SP_HOLDS_DATES : SP_HOLDS_TEXT;
  if (numbers == 0) return SP_HOLDS_NOTHING;
  if (plain_numbers == 0) return SP_HOLDS_TIMESTAMPS;
  return rows_of[SP_HOLDS_REALS] ? SP_HOLDS_REALS : SP_HOLDS_INTEGERS;
}

static void profile(sp_column *column, const sp_sample *sample) {
  column->name = sp_understand_name(sp_cell(&sample->header, column->position));
  column->content = content_of_column(sample, column->position);
  column->holds_truths = column->holds_quantities = column->content == SP_HOLDS_TEXT;
  column->counts_rows = sample->nrows > 1;
  uint64_t first = 0, number = 0;
  for (int i = 0; i < sample->nrows; i++) {
    sp_span cell = sp_sample_cell(sample, i, column);
    int earlier = 0;
    while (!sp_equal(cell, sp_sample_cell(sample, earlier, column))) earlier++;
    column->distinct += earlier == i;
    column->holds_truths &= sp_is_truth(cell) || sp_is_missing(cell);
    column->holds_quantities &= is_quantity(cell) || sp_content_of(cell) <= SP_HOLDS_REALS;
    column->counts_rows &= sp_parse_unsigned(&number, cell);
    if (i == 0) first = number;
    column->counts_rows &= first <= 1 && number == first + i;
  }
  column->is_constant = sample->nrows > 1 && column->distinct == 1;
}

void sp_profile_columns(sp_sample *sample) {
  sample->ncols = sp_kept_fields(&sample->header);
  for (int i = 0; !sample->header.width && i < sample->nrows; i++)
    sample->ncols = (int)sp_max(sample->ncols, sp_kept_fields(&sample->rows[i]));
  for (int i = 0; i < SP_MOST_COLUMNS; i++) {
    sp_column *column = &sample->columns[i];
    sp_span name = sp_cell(&sample->header, i);
    *column = (sp_column){.position = i};
    if (sp_is_empty(name))
      snprintf(column->label, sizeof column->label, "column %d", i + 1);
    else
      snprintf(column->label, sizeof column->label, "'%s'", sp_excerpt_of(name).text);
    if (i < sample->ncols) profile(column, sample);
  }

  // pandas and R give their row numbers no name.
  sp_column *first = sample->columns;
  if (sample->ncols > 2 && sample->header.width && sp_is_empty(sp_cell(&sample->header, 0)))
    first->name.meaning = SP_MEANS_ROW_NUMBER;
  // As in the contacts of SocioPatterns.
  if (sample->ncols > 2 && sp_spells(sp_cell(&sample->header, 0), "t"))
    first->name.meaning = SP_MEANS_DATE;
  // In "row,col,value" the first column is no row number.
  if (first->name.meaning == SP_MEANS_ROW_NUMBER && first[1].name.meaning == SP_MEANS_END &&
      sp_spells(sp_cell(&sample->header, 0), "row") && first[2].name.meaning != SP_MEANS_END)
    first->name.meaning = SP_MEANS_END;
}

sprig_status sp_take_sample(sp_sample *sample, const sp_record *header, sp_span body,
                            sp_dialect dialect) {
  int nrows = 0;
  sp_record row;
  for (sp_span rest = body; nrows < SP_SAMPLE_ROWS && sp_take_filled_record(&row, &rest, dialect);)
    nrows++;
  sample->header = *header;
  sample->nrows = nrows;
  sample->rows = sp_malloc(nrows, sizeof *sample->rows);
  if (!sample->rows) return GrB_OUT_OF_MEMORY;
  for (int i = 0; i < nrows; i++) sp_take_filled_record(&sample->rows[i], &body, dialect);
  sp_profile_columns(sample);
  return GrB_SUCCESS;
}

const sp_column *sp_find_column(const sp_sample *sample, sp_span text) {
  uint64_t number;
  if (!sp_parse_unsigned(&number, text)) number = 1 + sp_column_named(&sample->header, text);
  return number >= 1 && number <= SP_MOST_COLUMNS ? &sample->columns[number - 1] : NULL;
}

bool sp_share_values(const sp_sample *sample, const sp_column *a, const sp_column *b) {
  for (int i = 0; i < sample->nrows; i++) {
    sp_span cell = sp_sample_cell(sample, i, a);
    for (int j = 0; !sp_is_empty(cell) && j < sample->nrows; j++)
      if (sp_equal(cell, sp_sample_cell(sample, j, b))) return true;
  }
  return false;
}

bool sp_could_be_matrix(const sp_sample *sample) {
  for (int i = 1; i < sample->ncols; i++)
    if (sample->columns[i].content > SP_HOLDS_REALS && !sample->columns[i].holds_truths)
      return false;
  return sample->ncols > 2 && sample->nrows > 1;
}

bool sp_looks_like_matrix(const sp_sample *sample) {
  if (!sp_could_be_matrix(sample)) return false;
  int labels = sample->header.width || sample->columns[0].content == SP_HOLDS_TEXT;
  int cells = sample->nrows * (sample->ncols - labels), zeros = 0, ones = 0, zeros_on_diagonal = 0;
  for (int i = 0; i < sample->nrows; i++)
    for (int j = labels; j < sample->ncols; j++) {
      double value;
      if (!sp_parse_cell(&value, sp_cell(&sample->rows[i], j))) continue;
      zeros += value == 0;
      ones += value == 1;
      zeros_on_diagonal += value == 0 && j == labels + i;
    }
  bool has_row_labels =
      sp_is_empty(sp_cell(&sample->header, 0)) && sample->columns[0].content == SP_HOLDS_TEXT;
  if (sample->header.width) return has_row_labels || zeros + ones == cells || 4 * zeros >= cells;
  bool is_square = sample->nrows == sample->ncols - labels;
  return sample->nrows > 2 && ((zeros + ones == cells && zeros > 0) ||
                               (is_square && zeros_on_diagonal == sample->nrows));
}
