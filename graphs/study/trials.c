// Allocates the trials of an input, and computes their medians, speedups and imbalance.
#include "graphs/generators/workload.h"
#include "graphs/study/study.h"

static sprig_status trial_new(sp_trial *trial, sprig_study study, const char *name, int ranks,
                              sprig_study_partition partition) {
  sp_bytes dataset = {0};
  sp_bytes_add_text(&dataset, name);
  if (study->options.grow && ranks > 1) sp_bytes_print(&dataset, SP_GROWTH_MARK "%d", ranks);
  sprig_status status = sp_bytes_finish(&dataset);
  size_t repeats = study->options.repeats;
  *trial = (sp_trial){
      .row = {dataset.data, study->device, ranks, partition, .agrees = true},
      .dataset = dataset.data,
      .runs = sp_calloc(repeats, sizeof *trial->runs),
      .by_rank = sp_calloc((size_t)ranks, sizeof *trial->by_rank),
      .rank_ms = sp_calloc(repeats * (size_t)ranks, sizeof *trial->rank_ms),
  };
  return trial->runs && trial->by_rank && trial->rank_ms ? status : GrB_OUT_OF_MEMORY;
}

static void trial_free(sp_trial *trial) {
  sp_free(trial->dataset);
  sp_free(trial->runs);
  sp_free(trial->by_rank);
  sp_free(trial->rank_ms);
}

sprig_status sp_studied_input_new(sp_studied_input *input, sprig_study study, const char *name) {
  const sprig_study_options *options = &study->options;
  *input = (sp_studied_input){.trials = sp_calloc(sp_trials_of_an_input(study), sizeof(sp_trial))};
  if (!input->trials) return GrB_OUT_OF_MEMORY;
  SP_TRY(trial_new(&input->baseline, study, name, 1, options->partitions[0]));
  input->baseline.row.measured = study->space == SP_DEVICE;
  for (uint64_t i = 0; i < sp_trials_of_an_input(study); i++) {
    int ranks = options->ranks[i % options->rank_count];
    sprig_study_partition partition = options->partitions[i / options->rank_count];
    input->trials[i].row = (sprig_study_row){.ranks = ranks, .partition = partition};
    if (ranks > 1) SP_TRY(trial_new(&input->trials[i], study, name, ranks, partition));
  }
  return GrB_SUCCESS;
}

void sp_studied_input_free(sp_studied_input *input, sprig_study study) {
  for (uint64_t i = 0; input->trials && i < sp_trials_of_an_input(study); i++)
    if (input->trials[i].row.ranks > 1) trial_free(&input->trials[i]);
  trial_free(&input->baseline);
  sp_free(input->trials);
}

// Returns the round whose time is at `place` in ascending order, from 0. Of equal times, the
// earlier round comes first.
static int round_at(const sp_timing *runs, int repeats, int place) {
  for (int round = 0;; round++) {
    int faster = 0;
    for (int other = 0; other < repeats; other++)
      faster +=
          runs[other].ms < runs[round].ms || (runs[other].ms == runs[round].ms && other < round);
    if (faster == place) return round;
  }
}

// The phases and the ranks' times are those of the median run, or the mean of the middle two.
static void take_median(sp_trial *trial, int repeats) {
  sprig_study_row *row = &trial->row;
  const sp_timing *runs = trial->runs;
  int low = round_at(runs, repeats, (repeats - 1) / 2), high = round_at(runs, repeats, repeats / 2);
  row->time_ms = (runs[low].ms + runs[high].ms) / 2;
  row->min_ms = runs[round_at(runs, repeats, 0)].ms;
  row->max_ms = runs[round_at(runs, repeats, repeats - 1)].ms;
  trial->compute_ms = (runs[low].compute_ms + runs[high].compute_ms) / 2;
  for (int rank = 0; rank < row->ranks; rank++)
    trial->by_rank[rank].ms =
        (trial->rank_ms[low * row->ranks + rank] + trial->rank_ms[high * row->ranks + rank]) / 2;
}

static void summarise(sp_trial *trial, const sp_trial *baseline, sprig_study study) {
  sprig_study_row *row = &trial->row;
  take_median(trial, (int)study->options.repeats);
  row->speedup = (study->options.grow ? row->ranks : 1) * baseline->row.time_ms / row->time_ms;
  row->efficiency = row->speedup / row->ranks;
  row->edges_per_second = 1e3 * (double)row->edges / row->time_ms;
  uint64_t total = 0, most = 0;
  for (const sp_rank_figures *r = trial->by_rank; r < trial->by_rank + row->ranks; r++) {
    total += r->work;
    if (r->work > most) most = r->work;
    if (r->peak_bytes > row->peak_bytes) row->peak_bytes = r->peak_bytes;
  }
  row->imbalance = total ? (double)most * row->ranks / (double)total : 1;
}

void sp_summarise(sp_studied_input *input, sprig_study study) {
  summarise(&input->baseline, &input->baseline, study);
  for (sp_trial *t = input->trials; t < input->trials + sp_trials_of_an_input(study); t++) {
    if (t->row.ranks > 1) {
      summarise(t, &input->baseline, study);
      continue;
    }
    sprig_study_partition partition = t->row.partition;
    *t = input->baseline;
    t->row.partition = partition;
  }
}
