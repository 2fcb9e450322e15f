// Reads the curves of a chart out of reports, of this release or an earlier one.
#include "apps/cli/scale/chart.h"

#include <json-c/json.h>
#include <math.h>
#include <stdio.h>

#include "apps/cli/messages.h"
#include "apps/cli/option_table.h"
#include "graphs/io/text/source.h"
#include "util/unicode.h"

// Parsed, a report can take a few hundred times its length.
enum { LARGEST_REPORT_MIB = 32 };

// No study has figures beyond these, and a picture of any within them has finite coordinates.
static const double least_figure = 1e-30, most_figure = 1e30;

static sprig_status refuse(const char *field, const char *expected) {
  return SP_FAIL(SPRIG_BAD_FILE, "not the report of a scaling study: \"%s\" should be %s", field,
                 expected);
}

static sprig_status get_text(const char **text, json_object *parent, const char *field) {
  json_object *value = json_object_object_get(parent, field);
  if (!json_object_is_type(value, json_type_string)) return refuse(field, "text");
  *text = json_object_get_string(value);
  return GrB_SUCCESS;
}

static sprig_status get_choice(bool *is_first, json_object *parent, const char *field,
                               const char *first, const char *second) {
  const char *text;
  SP_TRY(get_text(&text, parent, field));
  *is_first = strcmp(text, first) == 0;
  if (*is_first || strcmp(text, second) == 0) return GrB_SUCCESS;
  char expected[64];
  snprintf(expected, sizeof expected, "%s or %s", first, second);
  return refuse(field, expected);
}

static sprig_status get_real(double *number, json_object *parent, const char *field, double least,
                             double most) {
  json_object *value = json_object_object_get(parent, field);
  *number = json_object_get_double(value);
  bool is_number =
      json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
  if (is_number && *number >= least && *number <= most) return GrB_SUCCESS;
  char expected[64];
  snprintf(expected, sizeof expected, "a number from %g to %g", least, most);
  return refuse(field, expected);
}

static sprig_status get_count(int *count, json_object *parent, const char *field, int most) {
  double number;
  SP_TRY(get_real(&number, parent, field, 1, most));
  *count = (int)number;
  return *count == number ? GrB_SUCCESS : refuse(field, "a whole number");
}

// A text that is too long loses its start, since the end of a path says the most.
static void set_trait(sp_curve *curve, sp_trait trait, sp_span text) {
  char *room = curve->traits[trait];
  const size_t most = SP_LONGEST_TRAIT - 8;
  memset(room, 0, SP_LONGEST_TRAIT);
  if (sp_length(text) > most) room = stpcpy(room, "...");
  while (sp_length(text) > most) sp_take_character(&text);
  sp_take_harmless(room, most + 4, &text, "");
}

static const sp_option *find_option(sp_span word, unsigned groups) {
  const sp_option *list[SP_MOST_OPTIONS];
  for (int i = 0, count = sp_list_options(list, groups); i < count; i++)
    if (sp_starts_with(word, "--")
            ? sp_equal((sp_span){word.begin + 2, word.end}, sp_span_of(list[i]->name))
            : sp_length(word) == 2 && word.begin[1] == list[i]->letter)
      return list[i];
  return NULL;
}

static const char *word_at(json_object *command, size_t index) {
  const char *word = json_object_get_string(json_object_array_get_idx(command, index));
  return word ? word : "";
}

// Those options of a command line that say what was computed, and not how the study was run.
static void add_app_options(sp_bytes *text, json_object *command) {
  const unsigned of_the_study =
      SP_SCALE_OPTIONS | SP_OUTPUT_OPTIONS | SP_RUN_OPTIONS | SP_RANK_OPTIONS;
  if (!json_object_is_type(command, json_type_array)) return;
  for (size_t i = 0; i < json_object_array_length(command); i++) {
    const char *word = word_at(command, i);
    sp_span name = {word, strchrnul(word, '=')};
    const sp_option *option = word[0] == '-' ? find_option(name, ~0U) : NULL;
    if (!option) continue;
    const char *value = option->value_name && !*name.end ? word_at(command, ++i) : NULL;
    if (find_option(name, of_the_study)) continue;
    sp_bytes_print(text, "%s%.*s", text->length ? " " : "", (int)sp_length(name), word);
    if (option->value_name) sp_bytes_print(text, " %s", value ? value : name.end + 1);
  }
}

// Fills in what all curves of a report have in common.
static sprig_status read_study(sp_curve *curve, json_object *report, const char *file) {
  const char *app, *device;
  double bandwidth, latency;
  json_object *model = json_object_object_get(report, "model");
  SP_TRY(get_text(&app, report, "primitive"));
  SP_TRY(get_choice(&curve->weak, report, "scaling", "weak", "strong"));
  SP_TRY(get_count(&curve->repeats, report, "repeats", SPRIG_MOST_STUDY_REPEATS));
  SP_TRY(get_text(&device, json_object_object_get(report, "hardware"), "device"));
  SP_TRY(get_real(&bandwidth, model, "gigabytes_per_second", 0, INFINITY));
  SP_TRY(get_real(&latency, model, "latency_us", 0, most_figure));
  set_trait(curve, SP_APP_TRAIT, sp_span_of(app));
  set_trait(curve, SP_SCALING_TRAIT, sp_span_of(curve->weak ? "weak" : "strong"));
  set_trait(curve, SP_DEVICE_TRAIT, sp_span_of(device));
  set_trait(curve, SP_FILE_TRAIT, sp_span_of(file));
  snprintf(curve->traits[SP_MODEL_TRAIT], SP_LONGEST_TRAIT,
           "%g GB/s a rank and %g \xc2\xb5s a collective", bandwidth, latency);
  sp_bytes options = {0};
  add_app_options(&options, json_object_object_get(report, "command"));
  set_trait(curve, SP_OPTIONS_TRAIT, sp_bytes_span(&options));
  sprig_status status = options.status;
  sp_bytes_free(&options);
  return status;
}

// Makes `curve` that of this row alone. The first release named the input only at the top of its
// report, and had one partition.
static sprig_status read_row(sp_curve *curve, json_object *row, json_object *report) {
  const char *input, *partition = sprig_study_partition_name(SPRIG_PARTITION_WORK);
  SP_TRY(get_text(&input, json_object_object_get(row, "input") ? row : report, "input"));
  if (json_object_object_get(row, "partition")) SP_TRY(get_text(&partition, row, "partition"));
  set_trait(curve, SP_INPUT_TRAIT, sp_span_of(sp_name_of_path(input)));
  set_trait(curve, SP_PARTITION_TRAIT, sp_span_of(partition));

  sp_point *point = &curve->points[0];
  double ms, least_ms, most_ms;
  SP_TRY(get_count(&point->ranks, row, "gpus", SPRIG_MOST_STUDY_RANKS));
  SP_TRY(get_choice(&point->measured, row, "mode", "measured", "modelled"));
  SP_TRY(get_real(&point->speedup, row, "speedup", least_figure, most_figure));
  SP_TRY(get_real(&ms, row, "time_ms", least_figure, most_figure));
  SP_TRY(get_real(&least_ms, row, "min_ms", least_figure, ms));
  SP_TRY(get_real(&most_ms, row, "max_ms", ms, most_figure));
  json_object *agrees = json_object_object_get(row, "agrees");
  if (!json_object_is_type(agrees, json_type_boolean)) return refuse("agrees", "true or false");
  point->lowest = point->speedup * ms / most_ms;
  point->highest = point->speedup * ms / least_ms;
  curve->count = 1;
  curve->disagrees = !json_object_get_boolean(agrees);
  curve->baseline_ms = point->speedup * ms / (curve->weak ? point->ranks : 1);
  return GrB_SUCCESS;
}

// Says whether the one point of `next` continues the curve, and if so adds it.
static bool extend(sp_curve *curve, const sp_curve *next) {
  if (next->points[0].ranks <= curve->points[curve->count - 1].ranks ||
      memcmp(curve->traits, next->traits, sizeof curve->traits) != 0)
    return false;
  curve->points[curve->count++] = next->points[0];
  curve->disagrees |= next->disagrees;
  return true;
}

sprig_status sp_chart_add(sp_chart *chart, json_object *report, const char *file) {
  json_object *rows = json_object_object_get(report, "counts");
  if (!json_object_is_type(rows, json_type_array) || json_object_array_length(rows) == 0)
    return refuse("counts", "a list of its rows");
  sp_curve next = {0};
  SP_TRY(read_study(&next, report, file));
  for (size_t i = 0; i < json_object_array_length(rows); i++) {
    if (read_row(&next, json_object_array_get_idx(rows, i), report) != GrB_SUCCESS)
      return SP_FAIL(SPRIG_BAD_FILE, "%s, in row %zu of \"counts\"", sprig_last_error(), i + 1);
    if (i > 0 && extend(&chart->curves[chart->count - 1], &next)) continue;
    if (chart->count == SP_MOST_CURVES)
      return SP_FAIL(SPRIG_BAD_FILE, "a plot has room for %d curves", SP_MOST_CURVES);
    chart->curves[chart->count++] = next;
  }
  return GrB_SUCCESS;
}

// The caller releases the report either way.
static sprig_status parse(json_object **report, const sp_source *source) {
  sp_span text = source->text;
  if (sp_length(text) > LARGEST_REPORT_MIB << 20)
    return sp_source_name_failure(
        source, SP_FAIL(SPRIG_BAD_FILE, "a report may have at most %d MiB", LARGEST_REPORT_MIB));
  json_tokener *parser = json_tokener_new();
  if (!parser) return SP_FAIL(GrB_OUT_OF_MEMORY, "out of host memory for a report");
  *report = json_tokener_parse_ex(parser, text.begin, (int)sp_length(text));
  enum json_tokener_error error = json_tokener_get_error(parser);
  const char *end = text.begin + json_tokener_get_parse_end(parser);
  json_tokener_free(parser);
  if (error == json_tokener_success && end == text.end) return GrB_SUCCESS;
  const char *cause = error == json_tokener_success    ? "more text follows it"
                      : error == json_tokener_continue ? "the file ends too soon"
                                                       : json_tokener_error_desc(error);
  return SP_BAD_LINE(source, end, "expected the JSON that scale's --report writes: %s", cause);
}

sprig_status sp_chart_load(sp_chart *chart, const char *path) {
  sp_source source;
  json_object *report = NULL;
  sprig_status status = sp_source_open(&source, path, NULL);
  if (status == GrB_SUCCESS) status = parse(&report, &source);
  if (status == GrB_SUCCESS)
    status = sp_source_name_failure(&source, sp_chart_add(chart, report, path));
  json_object_put(report);
  sp_source_close(&source);
  return status;
}
