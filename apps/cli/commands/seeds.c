#include "apps/cli/commands/seeds.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "apps/cli/id_list.h"
#include "util/number.h"
#include "util/unicode.h"

// Takes ID=WEIGHT.
static sprig_status split_weight(GrB_Index *vertex, double *weight, sprig_graph graph,
                                 const char *text) {
  const char *equals = strrchr(text, '=');
  char name[SPRIG_ID_CAPACITY];
  sp_span id = sp_trim((sp_span){text, equals}), number = sp_trim(sp_span_of(equals + 1));
  snprintf(name, sizeof name, "%.*s", (int)sp_length(id), id.begin);
  SP_TRY(sp_find_listed(vertex, graph, SPRIG_VERTEX_IDS, name));
  if (sp_parse_real(weight, number, '.') && *weight > 0 && isfinite(*weight)) return GrB_SUCCESS;
  return SP_FAIL(GrB_INVALID_VALUE, "expected a finite weight above 0, but found '%s'",
                 sp_excerpt_of(number).text);
}

// After a failure, seeds->count is the position of the id at fault.
static sprig_status take_seeds(sp_seeds *seeds, sprig_graph graph, const sprig_listed_id *ids,
                               uint64_t count, bool have_weights) {
  seeds->vertices = sp_malloc(count, sizeof *seeds->vertices);
  seeds->weights = sp_malloc(count, sizeof *seeds->weights);
  seeds->starts = sp_calloc(count + 1, sizeof *seeds->starts);
  if (!seeds->vertices || !seeds->weights || !seeds->starts) return GrB_OUT_OF_MEMORY;
  for (uint64_t i = 0; i < count; seeds->count = ++i) {
    seeds->vertices[i] = ids[i].index;
    seeds->weights[i] = 1;
    if (have_weights && ids[i].index == SPRIG_NO_INDEX && strchr(ids[i].id, '='))
      SP_TRY(split_weight(&seeds->vertices[i], &seeds->weights[i], graph, ids[i].id));
    else
      SP_TRY(sp_require_known(graph, SPRIG_VERTEX_IDS, &ids[i]));
    if (i + 1 == count || ids[i + 1].line != ids[i].line) seeds->starts[++seeds->lines] = i + 1;
  }
  return GrB_SUCCESS;
}

sprig_status sp_parse_seeds(sp_seeds *seeds, sprig_graph graph, const char *option,
                            const char *list) {
  sprig_listed_id *ids;
  uint64_t count;
  SP_TRY(sprig_graph_parse_ids(&ids, &count, graph, SPRIG_VERTEX_IDS, list));
  sprig_status status = take_seeds(seeds, graph, ids, count, true);
  sprig_free(ids);
  return status ? SP_FAIL(sp_as_usage(status), "%s: %s", option, sprig_last_error()) : status;
}

static sprig_status read_seeds(sp_seeds *seeds, const sp_run *run, bool takes_lists) {
  const char *path = run->options.vertex_file;
  sprig_id_file_options asked = {run->options.graph.read.encoding, .lists = takes_lists};
  sprig_listed_id *ids;
  uint64_t count;
  SP_TRY(sprig_graph_read_ids(&ids, &count, run->graph, SPRIG_VERTEX_IDS, path, &asked));
  sprig_status status = take_seeds(seeds, run->graph, ids, count, takes_lists);
  if (status != GrB_SUCCESS && status != GrB_OUT_OF_MEMORY)
    status = SP_FAIL(SPRIG_BAD_FILE, "%s, line %" PRIu64 ": %s", sp_name_of_path(path),
                     ids[seeds->count].line, sprig_last_error());
  sprig_free(ids);
  return status;
}

sprig_status sp_read_seeds(sp_seeds *seeds, sp_run *run, const char *option, bool takes_lists) {
  sp_enter_phase(run, SP_READ);
  sprig_status status = read_seeds(seeds, run, takes_lists);
  sp_enter_phase(run, SP_COMPUTE);
  return status ? SP_FAIL(status, "%s: %s", option, sprig_last_error()) : status;
}

void sp_free_seeds(sp_seeds *seeds) {
  sp_free(seeds->vertices);
  sp_free(seeds->weights);
  sp_free(seeds->starts);
}
