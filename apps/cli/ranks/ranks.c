#include "apps/cli/ranks/ranks.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/cli/messages.h"
#include "lib/execution/context.h"
#include "util/number.h"

// How long the other ranks get to exit after a good run and after a failed one, and how long a
// follower that has failed waits for rank 0 to report the failure.
static const double seconds_to_end = 30, seconds_to_give_up = 2, seconds_to_defer = 0.5;

static bool parse_count(uint64_t *count, sp_span text) {
  return sp_parse_unsigned(count, text) && *count >= 1 && *count <= SP_MOST_LAUNCHED_RANKS;
}

sprig_status sp_parse_rank_counts(sp_rank_counts *counts, const sp_options *options) {
  const char *text = options->gpus;
  if (!text) text = options->groups & SP_SCALE_OPTIONS ? "1,2,4,8" : "1";
  bool chosen[SP_MOST_LAUNCHED_RANKS + 1] = {0};
  for (sp_span rest = sp_span_of(text); !sp_is_empty(rest);) {
    sp_span range = sp_take_line(&rest, ',');
    const char *dash = sp_find_byte(range, '-');
    uint64_t first, last;
    if (!parse_count(&first, (sp_span){range.begin, dash ? dash : range.end}) ||
        !parse_count(&last, (sp_span){dash ? dash + 1 : range.begin, range.end}) || last < first)
      return SP_FAIL(
          SP_BAD_USAGE,
          "--gpus takes a count from 1 to %d, or for scale a list such as 1-4,8; not '%s'",
          SP_MOST_LAUNCHED_RANKS, text);
    while (first <= last) chosen[first++] = true;
  }
  counts->count = 0;
  for (int ranks = 1; ranks <= SP_MOST_LAUNCHED_RANKS; ranks++)
    if (chosen[ranks]) counts->ranks[counts->count++] = ranks;
  return GrB_SUCCESS;
}

sprig_status sp_find_ranks(sp_ranks *ranks, const sp_options *options) {
  if (options->has_deadline && options->ranks.deadline_seconds <= 0)
    return SP_FAIL(SP_BAD_USAGE, "--deadline must be above 0");
  // sprig_set_backend would start the first GPU in every rank.
  if (options->has_backend) sp_ask_for_backend(options->backend);
  if (!(options->groups & SP_RUN_OPTIONS)) return GrB_SUCCESS;
  // One GPU needs no other rank, whatever started the process.
  if (options->gpus && strcmp(options->gpus, "1") == 0) {
    ranks->job = SP_LONE_JOB;
    return GrB_SUCCESS;
  }
  return sp_as_usage(sp_find_job(&ranks->job));
}

static bool is_launched(const sp_ranks *ranks) {
  return ranks->job.size > 1;
}

bool sp_ends_with_leader(const sp_ranks *ranks) {
  return sp_follows(ranks) && strcmp(ranks->job.launcher, SP_OWN_LAUNCHER) == 0;
}

bool sp_is_output_relayed(const sp_ranks *ranks) {
  return is_launched(ranks) || (ranks->job.launcher && strcmp(ranks->job.launcher, "mpirun") == 0);
}

static sprig_status count_gpus(int *gpus) {
  sp_memory_space side;
  *gpus = 0;
  SP_TRY(sp_memory_space_of_ranks(&side));
  return side == SP_DEVICE ? sprig_count_devices(gpus) : GrB_SUCCESS;
}

// Ranks that outnumber the GPUs share them if the user has allowed it, or for a study.
static sprig_status decide_on_sharing(bool *share, const sp_ranks *ranks, const sp_options *options,
                                      int size) {
  int gpus, here = is_launched(ranks) ? ranks->job.local_size : size;
  SP_TRY(count_gpus(&gpus));
  if (*share || gpus == 0 || here <= gpus) return GrB_SUCCESS;
  // A launcher may show each rank only the GPU that is its own. NCCL then finds any that is shared.
  if (is_launched(ranks) && getenv("CUDA_VISIBLE_DEVICES")) return GrB_SUCCESS;
  *share = options->groups & SP_SCALE_OPTIONS;
  if (*share) return GrB_SUCCESS;
  return SP_FAIL(
      SP_BAD_USAGE,
      "%d ranks are more than the %d GPU%s here; --oversubscribe lets them share, slowly", here,
      gpus, sp_plural(gpus));
}

static sprig_status tell_ranks(sp_ranks *ranks, int size) {
  int gpus, sharers = sp_comm_sharers(ranks->comm);
  if (sp_comm_memory_space(ranks->comm) == SP_HOST) {
    sp_note("Running %d CPU ranks, and no GPU.", size);
    return sprig_set_backend(SPRIG_BACKEND_CPU);
  }
  SP_TRY(sprig_count_devices(&gpus));
  ranks->gpus =
      sharers == 1 ? size : gpus * (is_launched(ranks) ? size / ranks->job.local_size : 1);
  sp_note("Running %d ranks on %d GPU%s, over NCCL.%s", size, ranks->gpus, sp_plural(ranks->gpus),
          sharers > 1 ? " Sharing is slow, and says nothing of the speed of several." : "");
  return sprig_set_backend(SPRIG_BACKEND_CUDA);
}

static sprig_status size_of_study(int *size, const sp_rank_counts *counts) {
  int gpus;
  SP_TRY(count_gpus(&gpus));
  for (int i = 0; i < counts->count && counts->ranks[i] <= gpus; i++) *size = counts->ranks[i];
  return GrB_SUCCESS;
}

static sprig_status choose_size(int *size, const sp_ranks *ranks, const sp_options *options) {
  sp_rank_counts counts;
  SP_TRY(sp_parse_rank_counts(&counts, options));
  *size = is_launched(ranks) ? ranks->job.size : 1;
  if (options->groups & SP_SCALE_OPTIONS)
    return is_launched(ranks) ? GrB_SUCCESS : size_of_study(size, &counts);
  if (counts.count != 1)
    return SP_FAIL(SP_BAD_USAGE, "--gpus takes one count; to compare several, use sprig scale");
  if (!is_launched(ranks)) *size = counts.ranks[0];
  if (options->gpus && *size != counts.ranks[0])
    return SP_FAIL(SP_BAD_USAGE, "--gpus is %d, but %s started %d ranks", counts.ranks[0],
                   ranks->job.launcher, *size);
  if (*size == 1 || options->groups & SP_RANK_OPTIONS) return GrB_SUCCESS;
  return SP_FAIL(SP_BAD_USAGE,
                 "%s cannot run on %d ranks; project, pagerank, bfs, sssp, components, centrality "
                 "and communities can",
                 options->command_line[1], *size);
}

sprig_status sp_meet_ranks(sp_ranks *ranks, const sp_options *options) {
  int size;
  SP_TRY(choose_size(&size, ranks, options));
  if (size == 1) return GrB_SUCCESS;
  stdout = stderr; // NCCL logs to stdout. The results use the descriptor, and not the stream.
  sprig_comm_options chosen = options->ranks;
  SP_TRY(decide_on_sharing(&chosen.oversubscribe, ranks, options, size));
  SP_TRY(sp_as_usage(is_launched(ranks) ? sprig_comm_from_environment(&ranks->comm, &chosen)
                                        : sp_launch_and_join(&ranks->comm, &ranks->launch, size,
                                                             options->command_line, &chosen)));
  if (!options->threads && sp_threads_are_limited()) ranks->threads = sp_max_threads();
  return tell_ranks(ranks, size);
}

sprig_status sp_pass_order(int *order, const sp_ranks *ranks) {
  return ranks->comm ? sp_hear_from_first(ranks->comm, order, sizeof *order) : GrB_SUCCESS;
}

sprig_status sp_await_leader(const sp_ranks *ranks) {
  return sp_pass_order(&(int){SP_ORDER_TO_STOP}, ranks);
}

// Aborts the communicator after a failure. A follower waits a moment first: rank 0 has usually
// failed for the same reason, and the message should be printed only once.
static void give_up(const sp_ranks *ranks) {
  sprig_comm comm = ranks->comm;
  // Without a communicator yet, rank 0 silences its children by killing them.
  bool defers = comm ? sp_follows(ranks) : sp_ends_with_leader(ranks);
  double end = sp_seconds() + seconds_to_defer;
  while (defers && !(comm && sp_comm_has_ended(comm)) && sp_seconds() < end) usleep(1000);
  if (comm) sprig_comm_abort(comm, sprig_last_error());
}

static void name_signal(const sp_launch *launch) {
  for (int rank = 1; rank < launch->size; rank++) {
    int ending = launch->ranks[rank].ending;
    if (!WIFSIGNALED(ending) || launch->ranks[rank].was_stopped) continue;
    sp_explain("%s (rank %d got signal %d: %s)", sprig_last_error(), rank, WTERMSIG(ending),
               strsignal(WTERMSIG(ending)));
    return;
  }
}

void sp_stop_ranks(sp_ranks *ranks) {
  sp_launch_end(&ranks->launch, 0);
  name_signal(&ranks->launch);
}

sprig_status sp_dismiss_ranks(sp_ranks *ranks, sprig_status status) {
  bool met = ranks->comm, failed = status < GrB_SUCCESS && status != SP_PIPE_CLOSED;
  char cause[SP_LONGEST_ERROR];
  if (met && !failed) {
    // Rank 0 has written the results by now, so it succeeds even if another rank is lost.
    sprig_status heard = sp_await_leader(ranks);
    failed = heard != GrB_SUCCESS && sp_follows(ranks);
    if (failed) status = heard;
  }
  snprintf(cause, sizeof cause, "%s", sprig_last_error());
  if (failed) give_up(ranks);
  sprig_comm_free(&ranks->comm);
  // A rank that failed before the communicator existed needs time to print why.
  bool others_know = met || status == SPRIG_RANK_LOST;
  sp_launch_end(&ranks->launch, !others_know ? 0 : failed ? seconds_to_give_up : seconds_to_end);
  sp_explain("%s", cause);
  if (status == SPRIG_RANK_LOST) name_signal(&ranks->launch);

  if (failed && others_know && sp_ends_with_leader(ranks)) return SP_ALREADY_TOLD;
  return !failed && sp_follows(ranks) ? GrB_SUCCESS : status;
}
