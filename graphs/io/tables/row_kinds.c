#include "graphs/io/tables/row_kinds.h"

#include <stdlib.h>

#include "graphs/io/tables/arrows.h"
#include "util/number.h"
#include "util/unicode.h"

static sprig_status read_is_undirected(double *value, sp_span cell) {
  *value = sp_spells(cell, "undirected") || sp_spells(cell, "false") || sp_is_two_way_arrow(cell);
  return GrB_SUCCESS;
}

static sprig_status read_number(double *value, sp_span cell) {
  if (sp_parse_real(value, cell, '.') && isfinite(*value)) return GrB_SUCCESS;
  return SP_FAIL(SPRIG_BAD_FILE, "expected the sign or the time of an event, but found '%s'",
                 sp_excerpt_of(cell).text);
}

static sprig_status reverse_undirected(sp_reading *reading, sp_triples *edges,
                                       const sp_triples *is_undirected) {
  int64_t listed = edges->count, undirected = 0;
  for (int64_t i = 0; i < listed; i++) undirected += sp_triples_value(is_undirected, i) != 0;
  reading->undirected = undirected == listed;
  if (reading->undirected) return GrB_SUCCESS;
  SP_TRY(sp_triples_reserve(edges, listed + undirected));
  for (int64_t i = 0; i < listed; i++)
    if (sp_triples_value(is_undirected, i) != 0 && edges->rows[i] != edges->columns[i])
      sp_triples_set(edges, edges->count++, edges->columns[i], edges->rows[i],
                     sp_triples_value(edges, i));
  return GrB_SUCCESS;
}

sprig_status sp_obey_edge_types(sp_reading *reading, const sp_table *table) {
  sp_triples types = {0};
  sprig_status status =
      sp_table_read_column(&types, table, table->layout.type_column, read_is_undirected);
  if (status == GrB_SUCCESS) status = reverse_undirected(reading, table->scan.triples, &types);
  sp_triples_free(&types);
  return status;
}

typedef struct {
  uint64_t edge; // Its row, and then its column, in 32 bits each.
  double time;
  int64_t line;
} event;

static int compare_events(const void *first, const void *second) {
  const event *a = first, *b = second;
  if (a->edge != b->edge) return a->edge < b->edge ? -1 : 1;
  if (a->time != b->time) return a->time < b->time ? -1 : 1;
  return (a->line > b->line) - (a->line < b->line);
}

static sprig_status keep_last_added(sp_triples *edges, const sp_triples *signs,
                                    const sp_triples *times, bool undirected) {
  int64_t count = edges->count;
  event *events = sp_malloc(count, sizeof *events);
  if (!events) return GrB_OUT_OF_MEMORY;
  for (int64_t i = 0; i < count; i++) {
    uint64_t u = edges->rows[i], v = edges->columns[i];
    events[i] = (event){undirected && u > v ? v << 32 | u : u << 32 | v,
                        times->count ? sp_triples_value(times, i) : 0, i};
  }
  qsort(events, count, sizeof *events, compare_events);
  edges->count = 0;
  for (const event *e = events; e < events + count; e++) {
    bool is_last = e + 1 == events + count || e[1].edge != e->edge;
    if (is_last && sp_triples_value(signs, e->line) > 0)
      sp_triples_set(edges, edges->count++, e->edge >> 32, (uint32_t)e->edge, 1);
  }
  sp_free(events);
  return GrB_SUCCESS;
}

sprig_status sp_replay_events(const sp_table *table, bool undirected) {
  enum { SIGN_COLUMN = 2 };
  int time_column = table->layout.time_column;
  sp_triples signs = {0}, times = {0};
  sprig_status status = sp_table_read_column(&signs, table, SIGN_COLUMN, read_number);
  if (status == GrB_SUCCESS && time_column >= 0)
    status = sp_table_read_column(&times, table, time_column, read_number);
  if (status == GrB_SUCCESS)
    status = keep_last_added(table->scan.triples, &signs, &times, undirected);
  sp_triples_free(&signs);
  sp_triples_free(&times);
  return status;
}
