// The ends are the columns that are named as such, or else the only two that could be. A function
// here that cannot rule out a second reading gives no ends, and the reader then asks.
#include "graphs/io/tables/roles.h"

#include <math.h>

#include "graphs/io/tables/arrows.h"
#include "util/number.h"

static const sp_ends in_doubt;

static sp_ends first_two(const sp_columns *list) {
  return (sp_ends){list->at[0], list->at[1]};
}

static bool is_named_as_id(const sp_column *column) {
  return column->name.is_id || sp_names_thing(&column->name);
}

static bool could_be_id(const sp_column *column, bool has_rows) {
  const sp_column_name *name = &column->name;
  if (column->holds_truths) return false;
  if (name->is_id || name->meaning == SP_MEANS_ITEM || (sp_names_thing(name) && !name->stem[0]))
    return true;
  if (name->meaning == SP_MEANS_AMOUNT)
    return column->content == SP_HOLDS_TEXT && column->position < 2;
  if (name->meaning >= SP_MEANS_RATING) return false;
  if (column->holds_quantities) return column->position < 2 || sp_names_thing(name);
  if (column->content == SP_HOLDS_TIMESTAMPS) return column->position < 2 || sp_names_thing(name);
  return column->content == SP_HOLDS_INTEGERS || column->content == SP_HOLDS_TEXT || !has_rows;
}

sp_columns sp_id_candidates(const sp_sample *sample, bool even_times) {
  const sp_column *end = sample->columns + sample->ncols;
  int named = 0;
  for (const sp_column *c = sample->columns; c < end; c++)
    named += c->name.meaning == SP_MEANS_NUMBERED ||
             (is_named_as_id(c) && c->name.meaning != SP_MEANS_KEY);
  sp_columns ids = {0};
  for (const sp_column *c = sample->columns; c < end; c++) {
    if (named >= 2 && c->name.meaning == SP_MEANS_KEY) continue; // "id" is then the row's own key.
    if (could_be_id(c, sample->nrows) ||
        (even_times && c->content == SP_HOLDS_TIMESTAMPS && !c->name.meaning))
      ids.at[ids.count++] = c;
  }
  return ids;
}

// How strongly a column claims to be the weight, from zero for not at all.
static int claim_to_be_weight(const sp_column *column) {
  sp_meaning meaning = column->name.meaning;
  bool is_called_so = meaning == SP_MEANS_RATING || meaning == SP_MEANS_WEIGHT;
  if (is_called_so && !column->name.stem[0]) return 5;
  if (is_named_as_id(column) || meaning >= SP_MEANS_DATE) return 0;
  // "10 km" must be refused, and not passed over.
  if (!sp_holds_numbers(column))
    return column->content != SP_HOLDS_NOTHING &&
           (is_called_so || meaning == SP_MEANS_AMOUNT || column->holds_quantities);
  if (column->content == SP_HOLDS_TIMESTAMPS && meaning == SP_MEANS_TIME) return 0;
  if (column->content == SP_HOLDS_TIMESTAMPS && meaning < SP_MEANS_RATING) return 2;
  return is_called_so ? 4 : 3;
}

sp_columns sp_weight_candidates(const sp_sample *sample, sp_ends ends) {
  sp_columns best = {0};
  int best_claim = 1;
  for (const sp_column *c = sample->columns; c < sample->columns + sample->ncols; c++) {
    int claim = c == ends.from || c == ends.to ? 0 : claim_to_be_weight(c);
    if (claim < best_claim) continue;
    if (claim > best_claim) best.count = 0;
    best.at[best.count++] = c;
    best_claim = claim;
  }
  return best;
}

// Whether all candidates after the first two are numbers that measure those.
static bool rest_are_weights(const sp_sample *sample, const sp_columns *ids) {
  if (ids->count == 2) return true;
  sp_ends ends = first_two(ids);
  if (ends.from->name.is_id && ends.from->counts_rows) return false;
  for (int i = 2; i < ids->count; i++)
    if (!sp_holds_numbers(ids->at[i]) || is_named_as_id(ids->at[i])) return false;
  sp_columns weights = sp_weight_candidates(sample, ends);
  return (ids->count == 3 && weights.count == 1 && weights.at[0] == ids->at[2]) ||
         (ends.from->content == SP_HOLDS_TEXT && sp_share_values(sample, ends.from, ends.to));
}

// Without a header

// Tells Unix times from long ids: the first times of a log lie within months of each other.
static bool holds_log_times(const sp_sample *sample, const sp_column *column) {
  enum { MONTHS_IN_SECONDS = 10000000 };
  double first = 0, time;
  for (int i = 0; i < sample->nrows; i++) {
    if (!sp_parse_real(&time, sp_sample_cell(sample, i, column), ',')) return false;
    if (i == 0) first = time;
    if (fabs(time - first) > MONTHS_IN_SECONDS) return false;
  }
  return column->content == SP_HOLDS_TIMESTAMPS;
}

// Whether the third of three columns is more like an id than a weight: it is text or has leading
// zeros, or the first two are a time and an id, or an id and a relation.
static bool ends_in_id(const sp_sample *sample) {
  const sp_column *c = sample->columns, *third = c + 2;
  if (third->content != SP_HOLDS_INTEGERS) return third->content == SP_HOLDS_TEXT;
  bool has_two_digits = false;
  for (int i = 0; i < sample->nrows; i++) {
    sp_span cell = sp_sample_cell(sample, i, third);
    if (sp_length(cell) > 1 && *cell.begin == '0' && sp_is_digit(cell.begin[1])) return true;
    has_two_digits |= sp_length(cell) > 1;
  }
  for (int time = 0, id = 1; time < 2; time++, id--)
    if (holds_log_times(sample, c + time) && c[id].content != SP_HOLDS_TIMESTAMPS &&
        (has_two_digits || sp_share_values(sample, c + id, third)))
      return true;
  bool has_relation = c[1].content == SP_HOLDS_TEXT && 3 * c[1].distinct <= third->distinct;
  return c->content == SP_HOLDS_INTEGERS && has_relation &&
         (third->distinct > 10 || sp_share_values(sample, c, third));
}

static sp_ends find_bare_ends(const sp_sample *sample, const sp_columns *ids) {
  const sp_column *c = sample->columns;
  sp_ends usual = {c, c + 1};
  if (sample->ncols <= 2) return usual;
  if (sp_is_arrow(sp_cell(sample->rows, 1))) return (sp_ends){c, c + 2};
  if (sp_looks_like_matrix(sample)) return in_doubt;
  bool has_dates = c[0].content == SP_HOLDS_DATES || c[1].content == SP_HOLDS_DATES;
  if (sample->ncols == 3) return has_dates || ends_in_id(sample) ? in_doubt : usual;
  if (ids->at[1] != usual.to) return in_doubt;
  return c[2].content == SP_HOLDS_REALS || rest_are_weights(sample, ids) ? usual : in_doubt;
}

// With a header

// Whether nobody would choose b over a: "item" beats "artist", and "movie_id" beats "movie".
static bool outranks(const sp_column_name *a, const sp_column_name *b) {
  return a->meaning == b->meaning && (sp_have_same_stem(a, b) ? a->is_id > b->is_id : !a->stem[0]);
}

// Those with this meaning that no other outranks.
static sp_columns best_named(const sp_columns *ids, sp_meaning meaning) {
  sp_columns best = {0};
  for (int i = 0; i < ids->count; i++) {
    bool is_best = ids->at[i]->name.meaning == meaning;
    for (int j = 0; j < ids->count; j++) is_best &= !outranks(&ids->at[j]->name, &ids->at[i]->name);
    if (is_best) best.at[best.count++] = ids->at[i];
  }
  return best;
}

// "source", "target", "from" and "to" also name databases, flags and years. Unless they are the
// first two candidates, they need some other sign of being the ends.
static bool are_plainly_ends(const sp_sample *sample, const sp_columns *ids, sp_ends ends) {
  const sp_column *a = ends.from, *b = ends.to, *earlier = a < b ? a : b, *later = a < b ? b : a;
  if (ids->count <= 2 || ids->at[1] == later) return true;
  bool are_flags = sample->nrows == SP_SAMPLE_ROWS && a->distinct <= 2 && b->distinct <= 2;
  if (are_flags || !sp_have_same_stem(&a->name, &b->name)) return false;
  if (a->name.gives_direction || a->name.stem[0] || a->name.is_id) return true;
  if (earlier <= ids->at[1]) return a < b || sp_share_values(sample, a, b);
  const sp_column_name *first = &ids->at[0]->name;
  return !sp_names_thing(first) && first->meaning != SP_MEANS_NUMBERED &&
         a->content == SP_HOLDS_TEXT && sp_share_values(sample, a, b);
}

// "hero1,hero2" as the first two candidates, but not "V1,V2,V3", even if V3 is empty so far.
static bool begins_with_twins(const sp_sample *sample, const sp_columns *ids) {
  const sp_column_name *first = &ids->at[0]->name;
  for (int i = 1; i < ids->count; i++)
    if (sp_are_in_series(first, &ids->at[i]->name) != (i == 1)) return false;
  const sp_column *next = ids->at[1] + 1;
  return next == sample->columns + sample->ncols || next->content != SP_HOLDS_NOTHING ||
         !sp_are_in_series(first, &next->name);
}

// The candidates that are named as ids, as two are in "userID,placeID,visits,spent". It gives none
// if a name could mislead: a key that counts the rows, a late "source", or one of a series.
static sp_columns named_as_ids(const sp_columns *ids) {
  sp_columns named = {0};
  for (int i = 0; i < ids->count; i++) {
    const sp_column *c = ids->at[i];
    sp_meaning meaning = c->name.meaning;
    bool is_key = c->name.is_id && !sp_names_thing(&c->name) && c->counts_rows;
    bool is_late_end = i > 1 && (meaning == SP_MEANS_SOURCE || meaning == SP_MEANS_TARGET);
    if (ids->count > 2 && (is_key || is_late_end || meaning == SP_MEANS_NUMBERED))
      return (sp_columns){0};
    if (is_named_as_id(c)) named.at[named.count++] = c;
  }
  return named;
}

static sp_ends find_unfamiliar_ends(const sp_sample *sample, const sp_columns *ids) {
  if (sample->ncols == 2) return (sp_ends){sample->columns, sample->columns + 1};
  if (ids->count < 2) return in_doubt;
  if (begins_with_twins(sample, ids)) return first_two(ids);
  sp_columns named = best_named(ids, SP_MEANS_END);
  if (named.count != 2) named = named_as_ids(ids);
  if (named.count == 2) return first_two(&named);
  return !sp_looks_like_matrix(sample) && rest_are_weights(sample, ids) ? first_two(ids) : in_doubt;
}

sp_ends sp_find_ends(const sp_sample *sample, bool as_ratings) {
  sp_columns ids = sp_id_candidates(sample, false);
  if (!sample->header.width) return find_bare_ends(sample, &ids);
  if (sp_names_pairs(&sample->header))
    return (sp_ends){sp_find_column(sample, sp_span_of("a")),
                     sp_find_column(sample, sp_span_of("b"))};

  sp_columns users = best_named(&ids, SP_MEANS_USER), items = best_named(&ids, SP_MEANS_ITEM);
  if (!items.count) items = best_named(&ids, SP_MEANS_TITLE);
  sp_columns sources = best_named(&ids, SP_MEANS_SOURCE),
             targets = best_named(&ids, SP_MEANS_TARGET);
  // How many pairs of columns the names allow, as ratings and as edges.
  int ratings = users.count * items.count, edges = sources.count * targets.count;
  if (ratings)
    return ratings == 1 && (as_ratings || !edges) ? (sp_ends){*users.at, *items.at} : in_doubt;
  sp_ends ends = {*sources.at, *targets.at};
  if (edges) return edges == 1 && are_plainly_ends(sample, &ids, ends) ? ends : in_doubt;
  ends = find_unfamiliar_ends(sample, &ids);
  return ends.from ? sp_orient_ends(ends, as_ratings) : in_doubt;
}

static bool mentions(const sp_column_name *name, const sp_column_name *other) {
  const char *general = other->meaning == SP_MEANS_ITEM ? "item" : "user";
  return strstr(name->stem, other->stem[0] ? other->stem : general);
}

bool sp_name_one_kind(sp_ends ends) {
  const sp_column_name *a = &ends.from->name, *b = &ends.to->name;
  if (a->meaning == b->meaning && sp_have_same_stem(a, b)) return true;
  return a->meaning != SP_MEANS_NUMBERED && b->meaning != SP_MEANS_NUMBERED &&
         (mentions(a, b) || mentions(b, a));
}

sp_ends sp_orient_ends(sp_ends ends, bool as_ratings) {
  sp_meaning first = ends.from->name.meaning, second = ends.to->name.meaning;
  // In a graph, "follower,user" says nothing of direction.
  bool item_is_first = first == SP_MEANS_ITEM || first == SP_MEANS_TITLE ||
                       (second == SP_MEANS_USER && (as_ratings || first != SP_MEANS_END));
  bool is_reversed = first == SP_MEANS_TARGET || second == SP_MEANS_SOURCE ||
                     (item_is_first && !sp_name_one_kind(ends));
  return is_reversed && first != second ? (sp_ends){ends.to, ends.from} : ends;
}
