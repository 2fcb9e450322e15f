// sprig --gpus, and sprig under a launcher. NCCL takes seconds to start, so what does not depend on
// the transport runs on CPU ranks.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/cli/shell.h"
#include "tests/scaling/harness/free_port.h"
#include "tests/support/environment.h"

// A tree and a triangle, so that each vertex has only one possible parent.
#define EDGES "a,b,2\na,c,1\nb,d,4\nc,e,1\ne,f,0\nx,y,1\ny,z,1\nz,x,1\n"

static void expect_same_on_ranks(const char *command, const char *how) {
  const char *alone = output_of(format_text("%s --backend cpu", command));
  outcome together = run_expecting(0, format_text("%s %s", command, how));
  expect_close(alone, together.out, 1e-9);
  const char *summary = strstr(together.err, "Read ");
  EXPECT(summary && !strstr(summary + 1, "Read "), "the summary is:\n%s", together.err);
}

static void every_command_gives_one_ranks_output(void **state) {
  (void)state;
  write_file("edges", EDGES);
  write_file("ratings", SMALL_TABLE);
  const char *commands[] = {"cat ratings | sprig project - --weight cosine --top 2 --with-shared",
                            "sprig pagerank edges --weighted --personalize a,x",
                            "sprig bfs edges --source a", "sprig sssp edges --source a",
                            "sprig components edges"};
  for (int i = 0; i < by_effort(LENGTH(commands), 1); i++)
    expect_same_on_ranks(commands[i], "--gpus 2 --oversubscribe --report report.json");
  EXPECT(reported("ranks") == 2, "the report has %g ranks", reported("ranks"));
  EXPECT((reported("gpus") > 0) == testing_cuda(), "the report has %g GPUs", reported("gpus"));
}

static void output_options_hold_on_ranks(void **state) {
  (void)state;
  write_file("ratings", SMALL_TABLE);
  write_file("titles", "item,title\n10,Ten\n30,Thirty\n");
  write_file("empty", "");
  const char *commands[] = {"sprig project ratings --count-only",
                            "sprig project ratings --format mtx --min-rating 4",
                            "sprig project ratings --titles titles --weight jaccard",
                            "sprig pagerank ratings --only items --top 2 --titles titles",
                            "sprig components empty",
                            "sprig centrality ratings --method eigenvector --weighted",
                            "sprig centrality ratings --method katz",
                            "sprig communities ratings --method propagation"};
  for (int i = 0; i < LENGTH(commands); i++)
    expect_same_on_ranks(commands[i], "--backend cpu --gpus 5");
  EXPECT_PART("Running 3 CPU ranks", run("sprig project ratings --backend cpu --gpus 3").err);
  EXPECT_TEXT("", run("sprig project ratings --backend cpu --gpus 3 --quiet").err);
  run_expecting(3, "sprig pagerank ratings --backend cpu --gpus 2 --max-iterations 1");
}

static void each_rank_reads_its_own_part(void **state) {
  (void)state;
  write_file("edges", EDGES);
  write_file("ratings", SMALL_TABLE);
  write_file("titles", "item,title\n10,Ten\n30,Thirty\n");
  write_file("names", "user,name\n1,Ann\n");
  output_of("sprig convert edges --directed -o edges.sprig &&"
            "sprig convert ratings --titles titles -o ratings.sprig");
  const struct {
    const char *arguments, *note;
  } cases[] = {
      {"sssp edges.sprig --source a", "Each rank took"},
      {"pagerank ratings.sprig --weighted", "Each rank took"},
      {"pagerank ratings.sprig --only users --titles names", "Each rank took"},
      {"components gen:rmat-7", "Each rank took"},
      {"bfs edges.sprig --source d --undirected", "Rank 0 read all of it: the input is to be"},
      {"components - <edges.sprig", "Rank 0 read all of it: the input is not"},
      {"components edges.sprig --format graphml", "Read 9 vertices"},
  };
  for (int i = 0; i < by_effort(LENGTH(cases), 2); i++) {
    outcome alone = run_expecting(0, format_text("sprig %s --backend cpu", cases[i].arguments));
    outcome together =
        run_expecting(0, format_text("sprig %s --backend cpu --gpus 3", cases[i].arguments));
    expect_close(alone.out, together.out, 1e-9);
    EXPECT_PART(cases[i].note, together.err);
    EXPECT_PART(format_text("%.*s", (int)strcspn(alone.err, "\n"), alone.err), together.err);
  }
  output_of("printf X | dd of=edges.sprig bs=1 seek=200 conv=notrunc");
  EXPECT_TEXT("sprig: cannot read edges.sprig: the .sprig file is damaged: its checksum is wrong\n",
              run_expecting(1, "sprig components edges.sprig -q --backend cpu --gpus 3").err);
}

static void rank_0_may_stop_early(void **state) {
  (void)state;
  const char *wide = "seq 3000 | sed 's/^/1 /' >wide; ";
  outcome cut = run(format_text(
      "%s { sprig project wide -q --backend cpu --gpus 2; echo $? >&2; } | head -1", wide));
  EXPECT_TEXT("a,b,weight\n", cut.out);
  EXPECT_TEXT("0\n", cut.err);
  EXPECT_PART("first 20 rows", run_on_terminal("sprig project wide --backend cpu --gpus 2").out);
}

static void a_failure_is_told_once(void **state) {
  (void)state;
  write_file("edges", EDGES);
  const struct {
    int status;
    const char *arguments, *cause;
  } cases[] = {
      {1, "bfs edges --source Oz --gpus 3", "sprig: --source: "},
      {1, "pagerank absent --gpus 3", "sprig: cannot read absent"},
      {1, "pagerank edges --gpus 2 -o no/such/folder", "sprig: cannot write"},
      {1, "bfs gen:road-4 --source Oz --gpus 3", "sprig: --source: "},
      {2, "components gen:nothing --gpus 3", "sprig: there is no workload"},
      {2, "bfs edges --gpus 2", "sprig: bfs needs a vertex"},
      {2, "centrality edges --method degree --gpus 2", "sprig: only eigenvector"},
      {2, "triangles edges --gpus 2", "sprig: triangles cannot run on 2 ranks"},
      {2, "pagerank edges --gpus 0", "sprig: --gpus takes a count"},
      {2, "pagerank edges --gpus 1-4", "sprig: --gpus takes one count"},
      {2, "pagerank edges --gpus 2 --deadline 0", "sprig: --deadline must"},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *script = format_text("sprig %s -q --backend cpu", cases[i].arguments);
    const char *said = run_expecting(cases[i].status, script).err;
    EXPECT_PART(cases[i].cause, said);
    EXPECT(!strstr(said + 1, "sprig: "), "more than one rank spoke:\n%s", said);
  }
  EXPECT_TEXT("sprig: SPRIG_DEADLINE is \"soon\", but must be seconds above 0\n"
              "See 'sprig components --help'.\n",
              run_expecting(2, "SPRIG_DEADLINE=soon \"$SPRIG\" components edges --gpus 3 "
                               "--backend cpu")
                  .err);
  EXPECT_TEXT("triangles\n1\n", output_of("sprig triangles edges --gpus 1 --backend cpu"));
}

static void more_ranks_than_gpus_are_refused(void **state) {
  (void)state;
  skip_without_gpu();
  EXPECT_PART("--oversubscribe", run_expecting(2, "sprig components gen:road-4 --gpus 256").err);
}

// Starts a run that would last for ever, and once it has said `cue`, does `deed` with $leader and
// $last, the first and the last of three ranks. Prints the status, and any process or file left.
static outcome interrupt_at(const char *cue, const char *arguments, const char *deed) {
  return run(format_text(
      ": >said; \"$SPRIG\" pagerank %s --iterations 99999999999 --gpus 3 -o out 2>said &"
      "leader=$!; until grep -q '%s' said; do kill -0 $leader || exit; sleep 0.02; done;"
      "ranks=$(grep -ls \"^PPid:.$leader$\" /proc/[0-9]*/status | cut -d/ -f3);"
      "last=$(grep -las SPRIG_LAUNCHED_RANK=2 $(printf '/proc/%%s/environ ' $ranks) | cut -d/ -f3);"
      "sleep 0.2; %s; wait $leader; echo $?; cat said >&2;"
      "alive() { grep -ls '^State:.[^ZX]' $(printf '/proc/%%s/status ' $ranks); };"
      "for i in $(seq 200); do alive >/dev/null || break; sleep 0.05; done; alive;"
      "ls -A | grep -x 'out\\|.sprig-.*'",
      arguments, cue, deed));
}

static outcome interrupt(const char *options, const char *deed) {
  return interrupt_at("not count", format_text("gen:road-9 %s", options), deed);
}

static void a_killed_rank_ends_the_run(void **state) {
  (void)state;
  outcome ended = interrupt("--oversubscribe", "kill -KILL $last");
  EXPECT_PART("rank 2 died", ended.err);
  EXPECT_PART("signal 9", ended.err);
  EXPECT_TEXT("1\n", ended.out);
}

static void a_killed_leader_leaves_no_rank_behind(void **state) {
  (void)state;
  // Where the file system has no nameless files, a hidden one stays.
  EXPECT_TEXT("137\n", interrupt("--backend cpu", "kill -KILL $leader; rm -f .sprig-*").out);
}

static void a_busy_leader_does_not_outlast_a_killed_rank(void **state) {
  (void)state;
  output_of("mkfifo silent");
  outcome ended = interrupt_at("Running", "silent --backend cpu --deadline 3", "kill -KILL $last");
  EXPECT_PART("rank 2 died", ended.err);
  EXPECT_PART("signal 9", ended.err);
  EXPECT_TEXT("1\n", ended.out);
}

static void a_suspended_job_carries_on(void **state) {
  (void)state;
  outcome ended = interrupt("--backend cpu --deadline 3",
                            "kill -STOP $leader $ranks; sleep 3.2; kill -CONT $leader $ranks;"
                            "sleep 0.3; kill -KILL $last");
  EXPECT_PART("rank 2 died", ended.err);
}

static void a_stopped_rank_misses_the_deadline(void **state) {
  (void)state;
  outcome ended = interrupt("--backend cpu --deadline 3", "kill -STOP $last");
  EXPECT_PART("past the deadline of 3 s", ended.err);
  EXPECT_TEXT("1\n", ended.out);
}

static char *meeting_place(void) {
  return format_text("export NCCL_COMM_ID=%s NCCL_SOCKET_IFNAME=lo;", free_port());
}

// Runs a program on two CPU ranks, as srun would.
static char *as_slurm_job(const char *program) {
  return format_text("%s export SPRIG_BACKEND=cpu SLURM_NTASKS=2; SLURM_PROCID=1 %s & "
                     "SLURM_PROCID=0 %s; first=$?; wait $!; echo $first $?",
                     meeting_place(), program, program);
}

static void a_slurm_job_is_joined(void **state) {
  (void)state;
  write_file("edges", EDGES);
  EXPECT_TEXT(format_text("%s0 0\n", output_of("sprig sssp edges --source a --backend cpu")),
              output_of(as_slurm_job("\"$SPRIG\" sssp edges --source a")));
  outcome failed = run(as_slurm_job("\"$SPRIG\" components absent"));
  EXPECT_TEXT("1 1\n", failed.out);
  EXPECT_PART("rank 0 failed: cannot read absent", failed.err);
  EXPECT_TEXT(output_of("sprig components edges"),
              output_of("SLURM_NTASKS=2 SLURM_PROCID=1 \"$SPRIG\" components edges --gpus 1"));
  EXPECT_PART("srun started 2", run(as_slurm_job("\"$SPRIG\" components edges --gpus 3")).err);
  EXPECT_PART("NCCL_COMM_ID",
              run_expecting(2, "SLURM_NTASKS=2 SLURM_PROCID=0 \"$SPRIG\" components edges "
                               "--backend cpu")
                  .err);
}

static void the_example_runs_on_ranks(void **state) {
  (void)state;
  const char *example = format_text("'%s' '%s'", path_from_start("apps/examples/many_gpus"),
                                    path_from_start("graphs/samples/ferries.csv"));
  EXPECT_TEXT("The highest score is 0.1801. Ranks: 1.\n", output_of(example));
  EXPECT_TEXT("The highest score is 0.1801. Ranks: 2.\n0 0\n", output_of(as_slurm_job(example)));
}

static void a_real_mpirun_job_is_joined(void **state) {
  (void)state;
  if (run("command -v mpirun").status != 0 || low_effort()) {
    print_message("Skipped for want of mpirun, or because SPRIG_TEST_EFFORT is low.\n");
    skip();
  }
  write_file("edges", EDGES);
  const char *alone = output_of("sprig pagerank edges --backend cpu");
  outcome joined = run_expecting(
      0, format_text("%s export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
                     "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_oob_tcp_if_include=lo "
                     "OMPI_MCA_plm_rsh_agent=false HOME=$PWD "
                     "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe; "
                     "mpirun -n 3 \"$SPRIG\" pagerank - --oversubscribe <edges",
                     meeting_place()));
  expect_close(alone, joined.out, 1e-9);
  EXPECT_PART(testing_cuda() ? "over NCCL" : "Running 3", joined.err);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(every_command_gives_one_ranks_output),
      TEST_IN_FOLDER(output_options_hold_on_ranks),
      TEST_IN_FOLDER(each_rank_reads_its_own_part),
      TEST_IN_FOLDER(rank_0_may_stop_early),
      TEST_IN_FOLDER(a_failure_is_told_once),
      TEST_IN_FOLDER(more_ranks_than_gpus_are_refused),
      TEST_IN_FOLDER(a_killed_rank_ends_the_run),
      TEST_IN_FOLDER(a_killed_leader_leaves_no_rank_behind),
      TEST_IN_FOLDER(a_busy_leader_does_not_outlast_a_killed_rank),
      TEST_IN_FOLDER(a_suspended_job_carries_on),
      TEST_IN_FOLDER(a_stopped_rank_misses_the_deadline),
      TEST_IN_FOLDER(a_slurm_job_is_joined),
      TEST_IN_FOLDER(the_example_runs_on_ranks),
      TEST_IN_FOLDER(a_real_mpirun_job_is_joined),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
