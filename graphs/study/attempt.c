// One attempt at a trial: the input is divided, the function runs once to warm up, and then once to
// be timed. Only the first round checks the result, and records counts such as the bytes sent.
#include "graphs/study/study.h"
#include "kernels/runtime/trace.h"
#include "lib/comm/laps.h"
#include "lib/comm/simulated_transport.h"
#include "lib/objects/container.h"
#include "primitives/distributed/divided_matrix.h"

// One rank's part in an attempt.
typedef struct {
  const sp_attempt *attempt;
  sp_trial *trial; // NULL except on rank 0.
  sprig_comm
      meter; // Times the runs. The baseline's has one rank, and the function is not given it.
  sprig_study_input input;
  sprig_study_result result;
  bool gave_up;
} part;

static sp_timing timing_of(const sp_lap *lap, const part *p) {
  return (sp_timing){1e3 * (p->trial->row.measured ? lap->seconds : lap->modelled_seconds),
                     1e3 * lap->step_seconds};
}

enum { MATRICES = 5 };

// Returns one of the matrices that a graph may hold, or NULL if it lacks that one.
static sp_container *matrix_of(sprig_graph graph, int index) {
  static const sp_local_matrix none;
  const sp_local_matrix *local = graph->divided ? &graph->divided->local : &none;
  GrB_Matrix matrices[MATRICES] = {graph->matrix, graph->lengths, local->entries,
                                   local->sources.readers, local->targets.readers};
  return SP_CONTAINER(matrices[index]);
}

// A matrix caches plans that speed up later products. The whole graph lasts for all rounds, but a
// rank's share for only one, so keeping plans between runs would favour the baseline.
static void drop_plans(sprig_graph graph) {
  for (int i = 0; i < MATRICES; i++)
    if (matrix_of(graph, i)) sp_container_drop_plans(matrix_of(graph, i));
}

static sprig_status run_once(sp_lap *lap, part *p) {
  sp_result_free(&p->result);
  drop_plans(p->input.graph);
  SP_TRY(sp_lap_begin(p->meter));
  sprig_status status = p->attempt->study->function(&p->result, &p->input);
  p->gave_up = status == SPRIG_NOT_CONVERGED;
  if (status > GrB_SUCCESS && !p->gave_up)
    return SP_FAIL(GrB_INVALID_VALUE, "the study's function returned %d, which is no success",
                   (int)status);
  if (!p->gave_up) SP_TRY(status);
  SP_TRY(sp_result_finish(&p->result));
  return sp_lap_end(lap, p->meter);
}

static sprig_status holds_on_any_rank(bool *by_any, bool own, const part *p) {
  bool all[SPRIG_MOST_STUDY_RANKS];
  SP_TRY(sp_agree(p->meter, GrB_SUCCESS, all, &own, sizeof own));
  *by_any = memchr(all, true, (size_t)sp_comm_size(p->meter));
  return GrB_SUCCESS;
}

// A matrix builds and caches its transpose the second time that it is needed. If any rank has such
// a matrix, all warm up twice, so that the transpose is not built in the timed run.
static sprig_status warm_up(sp_lap *first, part *p) {
  SP_TRY(run_once(first, p));
  bool own = false, by_any;
  for (int i = 0; i < MATRICES; i++) {
    const sp_container *matrix = matrix_of(p->input.graph, i);
    own |= matrix && matrix->transpose_wishes > 0 && matrix->transpose.shape.nvals == 0;
  }
  SP_TRY(holds_on_any_rank(&by_any, own, p));
  return by_any ? run_once(&(sp_lap){0}, p) : GrB_SUCCESS;
}

static sprig_status gather_ranks(sp_rank_figures *all, const sp_lap *lap, const part *p) {
  const sprig_study_options *options = &p->attempt->study->options;
  sprig_share share = {0};
  sprig_status status = GrB_SUCCESS;
  if (p->attempt->order.round == 0)
    status = options->find_share ? options->find_share(&share, &p->input)
                                 : sprig_graph_share(&share, p->input.graph);
  sp_rank_figures own = {share.rows, share.work, lap->own_peak_bytes, 1e3 * lap->own_seconds};
  return sp_agree(p->meter, status, all, &own, sizeof own);
}

// A kernel is compiled, or loaded from disk, once its work has added up. So that may fall in any
// run, which is then made again.
static sprig_status time_run(sp_lap *timed, part *p) {
  for (bool was_disturbed = true; was_disturbed;) {
    uint64_t loads = sp_kernel_loads();
    SP_TRY(run_once(timed, p));
    SP_TRY(holds_on_any_rank(&was_disturbed, sp_kernel_loads() > loads, p));
  }
  return GrB_SUCCESS;
}

static sprig_status warm_up_and_time(part *p) {
  sp_lap first, timed;
  sp_rank_figures all[SPRIG_MOST_STUDY_RANKS];
  SP_TRY(warm_up(&first, p));
  SP_TRY(time_run(&timed, p));
  SP_TRY(gather_ranks(all, &timed, p));
  sp_trial *trial = p->trial;
  if (!trial) return GrB_SUCCESS;

  int round = p->attempt->order.round, ranks = trial->row.ranks;
  trial->runs[round] = timing_of(&timed, p);
  for (int rank = 0; rank < ranks; rank++) trial->rank_ms[round * ranks + rank] = all[rank].ms;
  if (round > 0) return GrB_SUCCESS;
  memcpy(trial->by_rank, all, (size_t)ranks * sizeof *all);
  trial->first_ms = timing_of(&first, p).ms;
  trial->row.collectives = timed.collectives;
  trial->row.bytes_sent = timed.bytes_sent;
  trial->row.iterations = p->result.iterations;
  trial->row.gave_up = p->gave_up;
  return GrB_SUCCESS;
}

static part part_in(const sp_attempt *attempt, sprig_comm meter) {
  return (part){
      attempt, sp_comm_rank(meter) == 0 ? attempt->trial : NULL, meter,
      .input = {.source = attempt->order.source, .context = attempt->study->options.context}};
}

static sprig_status run_alone(sprig_comm meter, void *context) {
  const sp_attempt *attempt = context;
  part p = part_in(attempt, meter);
  p.input.graph = attempt->whole;
  SP_TRY(sp_comm_stats_start(meter));
  sprig_status status = p.trial ? warm_up_and_time(&p) : run_once(&(sp_lap){0}, &p);
  sp_comm_stats_stop(meter);
  drop_plans(attempt->whole);
  if (attempt->order.round == 0)
    *attempt->expected = p.result;
  else
    sp_result_free(&p.result);
  return status;
}

sprig_status sp_attempt_alone(const sp_attempt *attempt) {
  sp_result_free(attempt->expected);
  return sp_simulate_ranks(1, run_alone, (void *)attempt);
}

static sprig_status divide_and_run(part *p) {
  const sp_attempt *attempt = p->attempt;
  sp_trial *trial = p->trial;
  sprig_comm comm = p->input.comm = p->meter;
  sprig_study_partition partition = attempt->order.partition;
  sprig_divide_options how = {
      .by = partition == SPRIG_PARTITION_ROWS ? SPRIG_BY_ROWS : SPRIG_BY_ENTRIES,
      .layout = partition == SPRIG_PARTITION_GRID ? SPRIG_LAYOUT_GRID : SPRIG_LAYOUT_ROWS};
  sp_lap lap;
  SP_TRY(sp_lap_begin(comm));
  SP_TRY(sprig_graph_divide(&p->input.graph, attempt->whole, &how, comm));
  SP_TRY(sp_lap_end(&lap, comm));
  // The memory that rank 0 needed to hand out the input does not count as the function's.
  sp_comm_stats_forget_peak(comm);

  SP_TRY(warm_up_and_time(p));
  if (attempt->order.round > 0) return GrB_SUCCESS;
  if (trial) trial->divide_ms = timing_of(&lap, p).ms;
  return sp_compare_results(trial ? &trial->row.agrees : &(bool){true}, &p->result,
                            trial ? attempt->expected : NULL, attempt->study->options.tolerance,
                            comm);
}

sprig_status sp_attempt_on_ranks(const sp_attempt *attempt, sprig_comm comm) {
  part p = part_in(attempt, comm);
  const sprig_study_options *model = &attempt->study->options;
  SP_TRY(sp_comm_stats_start(comm));
  sp_comm_stats_assume(comm, (sp_link){1e-6 * model->latency, 1e-9 / model->bandwidth});
  sprig_status status = divide_and_run(&p);
  sp_result_free(&p.result);
  sprig_graph_free(&p.input.graph);
  sp_comm_stats_stop(comm);
  return status;
}
