// A study as a table.
#include "graphs/io/write/writer.h"
#include "graphs/study/study.h"
#include "util/decimal.h"
#include "util/json.h"

typedef struct {
  char text[SP_DECIMAL_CAPACITY];
} cell;

static cell count(uint64_t number) {
  cell result;
  *sp_print_unsigned(result.text, number) = '\0';
  return result;
}

static cell real(double number) {
  cell result;
  *sp_print_real(result.text, sp_six_digits(number)) = '\0';
  return result;
}

sprig_status sprig_write_study(sprig_writer writer, sprig_study study) {
  SP_TRY(sp_check_table_may_begin(writer));
  SP_REQUIRE(study);
  sp_style style = {.format = writer->options.format, .guard_formulas = !writer->options.verbatim};
  if (style.format == SPRIG_OUTPUT_MATRIX_MARKET || style.format == SPRIG_OUTPUT_GRAPHML)
    return SP_FAIL(GrB_INVALID_VALUE, "a study can be written only as CSV, TSV or JSON lines");
  sp_bytes text = {0};
  sp_begin_rows(&text, &style,
                (const char *[]){"primitive", "dataset", "gpus", "mode", "time_ms", "min_ms",
                                 "max_ms", "speedup", "efficiency", "imbalance", "bytes_sent",
                                 "peak_bytes", "agrees", "device", "edges_per_second", "partition",
                                 NULL});
  sprig_study_row r;
  for (uint64_t i = 0; sprig_study_get_row(&r, study, i) == GrB_SUCCESS; i++)
    sp_add_row(&text, &style,
               (const char *[]){study->name, r.dataset, count((uint64_t)r.ranks).text,
                                sp_mode_of(&r), real(r.time_ms).text, real(r.min_ms).text,
                                real(r.max_ms).text, real(r.speedup).text, real(r.efficiency).text,
                                real(r.imbalance).text, count(r.bytes_sent).text,
                                count(r.peak_bytes).text, r.agrees ? "yes" : "no", r.device,
                                real(r.edges_per_second).text,
                                sprig_study_partition_name(r.partition)});
  writer->state = SP_WRITER_BROKEN;
  SP_TRY(sp_write_text(writer, &text));
  return sp_end_table(writer);
}
