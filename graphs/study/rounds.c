// Runs a study on one input. Each round times the baseline and every count of ranks once. Odd
// rounds run in reverse order, so that a drift in the machine's speed affects all counts alike.
// Each attempt divides the input again, since the shares for all counts might not fit in memory
// together.
//
// Rank 0 decides what to run, and broadcasts it to the other ranks of the communicator, if there is
// one. Counts that it simulates on its own threads do not involve them.
#include "graphs/counts.h"
#include "graphs/study/study.h"
#include "lib/comm/job.h"
#include "lib/comm/simulated_transport.h"

static sprig_status pass_order(sp_order *order, sprig_comm comm) {
  return comm ? sp_hear_from_first(comm, order, sizeof *order) : GrB_SUCCESS;
}

// Every process calls this, but only the first `order.ranks` of them run the attempt.
static sprig_status attempt_on_processes(const sp_attempt *attempt, sprig_comm all) {
  if (attempt->order.ranks == sp_comm_size(all)) return sp_attempt_on_ranks(attempt, all);
  sprig_comm some;
  SP_TRY(sp_join_first_ranks(&some, all, attempt->order.ranks));
  sprig_status status = some ? sp_attempt_on_ranks(attempt, some) : GrB_SUCCESS;
  if (status != GrB_SUCCESS) sprig_comm_abort(some, sprig_last_error());
  sprig_status freed = sprig_comm_free(&some);
  return status != GrB_SUCCESS ? status : freed;
}

static sprig_status follow(sprig_study study) {
  sprig_comm comm = study->options.comm;
  for (sp_attempt attempt = {.study = study};;) {
    SP_TRY(pass_order(&attempt.order, comm));
    if (attempt.order.ranks == 0) return GrB_SUCCESS;
    SP_TRY(attempt_on_processes(&attempt, comm));
  }
}

static sprig_status take_turn(sprig_comm comm, void *attempt) {
  return sp_attempt_on_ranks(attempt, comm);
}

static sprig_status attempt_on_ranks(sp_attempt *attempt) {
  sprig_comm all = attempt->study->options.comm;
  int ranks = attempt->order.ranks;
  if (!all || sp_comm_sharers(all) > 1 || ranks > sp_comm_size(all))
    return sp_simulate_ranks(ranks, take_turn, attempt);
  attempt->trial->row.measured = sp_comm_memory_space(all) == SP_DEVICE;
  SP_TRY(pass_order(&attempt->order, all));
  return attempt_on_processes(attempt, all);
}

// Makes a graph the input of the following attempts, counts its edges, and chooses the source
// vertex.
static sprig_status pose(sp_attempt *attempt, uint64_t *edges, sprig_graph graph) {
  const sprig_study_options *options = &attempt->study->options;
  SP_TRY(sp_check_undivided(graph));
  for (uint64_t i = 0; graph->kind == SP_RATINGS && i < options->partition_count; i++)
    if (options->partitions[i] != SPRIG_PARTITION_WORK)
      return SP_FAIL(GrB_INVALID_VALUE, "every rank gets all ratings, so they have no partition");
  attempt->whole = graph;
  *edges = (uint64_t)graph->edges;
  if (*edges == 0) SP_TRY(sp_count_edges(edges, graph));
  if (!options->choose_source) return GrB_SUCCESS;
  return options->choose_source(&attempt->order.source, graph, options->context);
}

// Returns `i` in even rounds, and counts from the end in odd ones.
static uint64_t in_turn(uint64_t i, uint64_t count, int round) {
  return round % 2 ? count - 1 - i : i;
}

// Times one count of ranks with each partition. `first` is its trial for the first partition.
static sprig_status try_partitions(sp_attempt attempt, sp_trial *first, uint64_t edges) {
  const sprig_study_options *options = &attempt.study->options;
  for (uint64_t i = 0; i < options->partition_count; i++) {
    attempt.trial =
        first + options->rank_count * in_turn(i, options->partition_count, attempt.order.round);
    attempt.trial->row.edges = edges;
    attempt.order.ranks = attempt.trial->row.ranks;
    attempt.order.partition = attempt.trial->row.partition;
    SP_TRY(attempt_on_ranks(&attempt));
  }
  return GrB_SUCCESS;
}

// Weak scaling: times one count of ranks on an input that is that many times as large. The first
// round also runs that input on one device, untimed, to get the expected result.
static sprig_status try_grown(sp_attempt attempt, sp_trial *first) {
  const sprig_study_options *options = &attempt.study->options;
  sprig_graph grown = NULL;
  uint64_t edges = 0;
  attempt.trial = NULL;
  sprig_status status = options->grow(&grown, first->dataset, first->row.ranks, options->context);
  if (status == GrB_SUCCESS) status = pose(&attempt, &edges, grown);
  if (status == GrB_SUCCESS && attempt.order.round == 0) status = sp_attempt_alone(&attempt);
  if (status == GrB_SUCCESS) status = try_partitions(attempt, first, edges);
  sprig_graph_free(&grown);
  return status;
}

// Step 0 is the baseline, and each later step is one count of ranks.
static sprig_status take_step(const sp_attempt *attempt, sp_studied_input *input, uint64_t step) {
  if (step == 0) return sp_attempt_alone(attempt);
  sp_trial *first = &input->trials[step - 1];
  if (first->row.ranks == 1) return GrB_SUCCESS;
  if (attempt->study->options.grow) return try_grown(*attempt, first);
  return try_partitions(*attempt, first, input->baseline.row.edges);
}

static sprig_status run_rounds(sp_attempt *attempt, sp_studied_input *input) {
  const sprig_study_options *options = &attempt->study->options;
  uint64_t steps = options->rank_count + 1, total = options->repeats * steps;
  for (uint64_t done = 0; done < total; done++) {
    if (options->progress && options->progress("timing", done, total, options->context))
      return SP_FAIL(SPRIG_CANCELLED, "the study was cancelled");
    int round = attempt->order.round = (int)(done / steps);
    if (round > 0) sp_result_free(attempt->expected);
    SP_TRY(take_step(attempt, input, in_turn(done % steps, steps, round)));
  }
  return pass_order(&(sp_order){0}, options->comm);
}

static sprig_status lead(sprig_study study, sprig_graph graph, const char *name) {
  SP_REQUIRE(name);
  uint64_t input_bytes = sp_bytes_held(study->space);
  sp_studied_input *input = sp_realloc(study->inputs, study->input_count + 1, sizeof *input);
  if (!input) return GrB_OUT_OF_MEMORY;
  study->inputs = input;
  input += study->input_count;

  sprig_study_result expected = {0};
  sp_attempt attempt = {study, .trial = &input->baseline, .expected = &expected};
  sprig_status status = sp_studied_input_new(input, study, name);
  if (status == GrB_SUCCESS) status = pose(&attempt, &input->baseline.row.edges, graph);
  if (status == GrB_SUCCESS) status = run_rounds(&attempt, input);
  sp_result_free(&expected);
  if (status != GrB_SUCCESS) {
    sp_studied_input_free(input, study);
    return status;
  }
  // The other trials' peaks include their shares of the input, so the baseline's must include it.
  input->baseline.by_rank[0].peak_bytes += input_bytes;
  sp_summarise(input, study);
  study->input_count++;
  return GrB_SUCCESS;
}

sprig_status sprig_study_run(sprig_study study, sprig_graph graph, const char *name) {
  SP_REQUIRE(study);
  sprig_comm comm = study->options.comm;
  sprig_status status = sp_pin_backend(study);
  if (status == GrB_SUCCESS)
    status = comm && sp_comm_rank(comm) != 0 ? follow(study) : lead(study, graph, name);
  if (status != GrB_SUCCESS && comm) sprig_comm_abort(comm, sprig_last_error());
  return status;
}
