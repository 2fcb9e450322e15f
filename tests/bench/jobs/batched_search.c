// Many searches at once in standard calls: the frontiers are the rows of one matrix, and a level is
// one masked GrB_mxm. The graph keeps what it caches from run to run.
#include "sprig/wrap.h"
#include "tests/bench/certificates.h"
#include "tests/bench/report.h"
#include "tests/bench/sources.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

typedef struct {
  const csr *graph;
  int64_t sources[BATCH];
  GrB_Matrix pattern, levels, frontiers;
  batch_levels *found;
} searches;

static sprig_status restart(void *state, bool first) {
  (void)first;
  const searches *s = state;
  return GrB_Matrix_clear(s->levels);
}

static sprig_status search(void *state) {
  const searches *s = state;
  for (int k = 0; k < BATCH; k++)
    SP_TRY(GrB_Matrix_setElement_BOOL(s->frontiers, true, k, s->sources[k]));
  GrB_Index size = BATCH;
  for (int32_t level = 0; size > 0; level++) {
    SP_TRY(GrB_Matrix_assign_INT32(s->levels, s->frontiers, NULL, level, GrB_ALL, BATCH, GrB_ALL,
                                   s->graph->rows, GrB_DESC_S));
    SP_TRY(GrB_mxm(s->frontiers, s->levels, NULL, GrB_LOR_LAND_SEMIRING_BOOL, s->frontiers,
                   s->pattern, GrB_DESC_RSC));
    SP_TRY(GrB_Matrix_nvals(&size, s->frontiers));
  }
  return GrB_Matrix_wait(s->levels, GrB_MATERIALIZE);
}

static sprig_status time_and_check(timing *timed, searches *s, GrB_Matrix A,
                                   const settings *chosen) {
  SP_TRY(workload_on_host(&s->graph));
  GrB_Index n = s->graph->rows;
  SP_TRY(choose_sources(s->sources, BATCH, s->graph, chosen->seed));
  SP_TRY(GrB_Matrix_new(&s->levels, GrB_INT32, BATCH, n));
  SP_TRY(GrB_Matrix_new(&s->frontiers, GrB_BOOL, BATCH, n));
  SP_TRY(GrB_Matrix_new(&s->pattern, GrB_BOOL, n, n));
  SP_TRY(GrB_Matrix_apply(s->pattern, NULL, NULL, GxB_ONE_BOOL, A, NULL));
  SP_TRY(measure_sprig(timed, (trial){.prepare = restart, .run = search, .state = s}, chosen));

  SP_TRY(ALLOCATE(s->found, n));
  SP_TRY(sprig_matrix_to_array(s->found, GrB_UINT16, BATCH, n, s->levels, UINT16_MAX,
                               &(sprig_wrap_options){.column_major = true}));
  SP_TRY(verify_batch(&(batch){s->graph, s->sources, s->found}));
  report_sprig(timed, "every search is right at every edge");
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *input, const settings *chosen) {
  searches s = {0};
  sprig_status status = time_and_check(&found->sprig, &s, *input, chosen);
  GrB_Matrix_free(&s.pattern);
  GrB_Matrix_free(&s.levels);
  GrB_Matrix_free(&s.frontiers);
  free(s.found);
  return status;
}

const job batched_search_jobs[] = {
    {"shape-searches", "32 searches at once by masked GrB_mxm", "kron-22", run,
     MS_ON_H100(100, 20)},
    {0},
};
