#include "apps/cli/commands/source_command.h"

#include "apps/cli/output/table.h"

// A batch holds about RESULTS_PER_BATCH values, but always enough sources to gain by searching them
// together.
enum { RESULTS_PER_BATCH = 1 << 26, FEWEST_BATCHED_SOURCES = 16 };

typedef struct {
  sp_seeds seeds;
  sp_source_batch batch;
} source_job;

static sprig_status list_entries(sp_rows *rows, sp_run *run, const GrB_Vector *columns) {
  (void)run;
  SP_TRY(GrB_Vector_nvals(&rows->count, columns[0]));
  rows->vertices = sp_malloc(rows->count, sizeof *rows->vertices);
  if (!rows->vertices) return GrB_OUT_OF_MEMORY;
  return GrB_Vector_extractTuples_FP64(rows->vertices, NULL, &rows->count, columns[0]);
}

static sprig_status write_line(const source_job *job, sp_run *run, sp_vertex_command each,
                               uint64_t line) {
  const sp_source_batch *batch = &job->batch;
  GrB_Vector columns[SPRIG_MOST_COLUMNS] = {batch->columns[0][line], batch->columns[1][line]};
  const GrB_Index *source = &job->seeds.vertices[job->seeds.starts[batch->first + line]];
  if (!each.choose) each.choose = list_entries;
  sp_rows rows = {0};
  sprig_status status = sp_list_rows(&rows, run, &each, columns);
  if (status == GrB_SUCCESS) status = sp_write_vertex_rows(run, &each, columns, rows, source);
  sp_free(rows.vertices);
  return status;
}

static void empty_batch(sp_source_batch *batch) {
  for (int c = 0; c < SP_MOST_SOURCE_COLUMNS; c++)
    for (uint64_t line = 0; line < batch->count; line++) GrB_free(&batch->columns[c][line]);
}

static sprig_status work(source_job *job, sp_run *run, const sp_source_command *command) {
  if (run->ranks.comm)
    return SP_FAIL(SP_BAD_USAGE,
                   "%s cannot divide its work among ranks; run it on one, with --gpus 1",
                   command->option);
  SP_TRY(sp_require_plain_table(run, "the rows of many sources"));
  SP_TRY(sp_read_for_vertices(run, command->each));
  SP_TRY(sp_read_seeds(&job->seeds, run, command->option, command->takes_lists));

  sp_source_batch *batch = &job->batch;
  int64_t lines = (int64_t)job->seeds.lines,
          most = RESULTS_PER_BATCH / (int64_t)sp_shape_of(run->graph).vertices;
  most = sp_min(sp_max(most, FEWEST_BATCHED_SOURCES), SP_MOST_BATCHED_SOURCES);
  sprig_status outcome = GrB_SUCCESS;
  for (int64_t done = 0; done < lines && !sp_is_preview_full(run); done += most) {
    *batch = (sp_source_batch){&job->seeds, done, sp_min(most, lines - done),
                               .context = command->context};
    sp_enter_phase(run, SP_COMPUTE);
    sp_show_progress(command->each->activity, (double)done / (double)lines);
    sprig_status status = command->compute(batch, run);
    if (status == SPRIG_NOT_CONVERGED)
      outcome = status;
    else
      SP_TRY(status);
    sp_enter_phase(run, SP_WRITE);
    for (uint64_t line = 0; line < batch->count; line++)
      SP_TRY(write_line(job, run, *command->each, line));
    empty_batch(batch);
  }
  sp_report_count(run, "sources", job->seeds.lines);
  sp_report_count(run, "rows", sp_rows_written(run));
  SP_TRY(sp_end_results(run, "row"));
  return outcome;
}

sprig_status sp_run_source_command(sp_run *run, const sp_source_command *command) {
  source_job job = {0};
  sprig_status status = work(&job, run, command);
  empty_batch(&job.batch);
  sp_free_seeds(&job.seeds);
  return status;
}
