// Times Sprig's public calls beside their peers, checks every result, and judges the figures.
//
// The jobs of one workload share a process, with their peers, so that the workload is made once. A
// job that fails ends its process and a new one runs the rest, so a crash or a lost GPU costs that
// job alone.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graphs/generators/workload.h"
#include "sprig/backend.h"
#include "tests/bench/chart.h"
#include "tests/bench/report.h"
#include "tests/bench/workload.h"

enum { EXIT_USAGE = 2, EXIT_MISSED = 3, DEFAULT_RUNS = 7, MOST_RUNS = 100000, MOST_JOBS = 256 };

static const char usage[] =
    "usage: bench [OPTION...] [JOB...]\n"
    "Runs all jobs, or those whose names begin with a JOB.\n"
    "\n"
    "  --no-peers        times Sprig alone\n"
    "  --runs N          timed runs after the first; default: 7\n"
    "  --seed N          of the workloads; default: that of gen:NAME\n"
    "  --workload NAME   in place of each job's own, such as ratings-5m, kron-12 or ./FILE\n"
    "  --plot FILE       draws the ratios to cuSPARSE as SVG\n"
    "  --backend NAME    cuda, cpu or auto; default: SPRIG_BACKEND, or the GPU if there is one\n"
    "\n"
    "Exit status: 1 if a job or peer failed or was wrong, 3 if a required figure was missed.\n"
    "\n"
    "Jobs:\n";

typedef struct {
  settings chosen;
  const char *backend, *plot;
  char **prefixes; // Ends with NULL.
} request;

// In memory that all the processes share.
typedef struct {
  int count, started;
  job_record records[MOST_JOBS];
} agenda;

static _Noreturn void help(void) {
  fputs(usage, stdout);
  const job *task;
  for (int i = 0; (task = job_at(i)); i++)
    printf("  %-30s %s, on %s\n", task->name, task->title, task->workload);
  exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *problem, const char *argument) {
  fprintf(stderr, "bench: %s '%s'; see --help\n", problem, argument);
  exit(EXIT_USAGE);
}

static uint64_t parse_number(const char *text, uint64_t least, uint64_t most) {
  char *end;
  errno = 0;
  uint64_t number = strtoull(text, &end, 10);
  if (text[0] < '0' || text[0] > '9' || *end || errno || number < least || number > most)
    refuse("expected a whole number in range, not", text);
  return number;
}

static bool begins_with(const char *name, const char *prefix) {
  return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool names_a_job(const char *prefix) {
  for (int i = 0; job_at(i); i++)
    if (begins_with(job_at(i)->name, prefix)) return true;
  return false;
}

static bool is_wanted(const job *task, char **prefixes) {
  for (char **prefix = prefixes; *prefix; prefix++)
    if (begins_with(task->name, *prefix)) return true;
  return !prefixes[0];
}

static request parse(int count, char **arguments) {
  static const struct option options[] = {
      {"no-peers", no_argument, NULL, 'n'},      {"runs", required_argument, NULL, 'r'},
      {"seed", required_argument, NULL, 's'},    {"workload", required_argument, NULL, 'w'},
      {"backend", required_argument, NULL, 'b'}, {"plot", required_argument, NULL, 'p'},
      {"help", no_argument, NULL, 'h'},          {0},
  };
  request asked = {.chosen = {.seed = SP_DEFAULT_SEED, .runs = DEFAULT_RUNS, .with_peers = true},
                   .backend = getenv("SPRIG_BACKEND")};
  for (int letter; (letter = getopt_long(count, arguments, "h", options, NULL)) != -1;) {
    switch (letter) {
    case 'n': asked.chosen.with_peers = false; break;
    case 'r': asked.chosen.runs = (int)parse_number(optarg, 1, MOST_RUNS); break;
    case 's': asked.chosen.seed = parse_number(optarg, 0, UINT64_MAX); break;
    case 'w': asked.chosen.workload = optarg; break;
    case 'b': asked.backend = optarg; break;
    case 'p': asked.plot = optarg; break;
    case 'h': help();
    default: exit(EXIT_USAGE);
    }
  }
  if (!asked.backend || !asked.backend[0]) asked.backend = "auto";
  if (strcmp(asked.backend, "auto") != 0 && strcmp(asked.backend, "cpu") != 0 &&
      strcmp(asked.backend, "cuda") != 0)
    refuse("the back end is cuda, cpu or auto, not", asked.backend);
  asked.prefixes = arguments + optind;
  for (char **prefix = asked.prefixes; *prefix; prefix++)
    if (!names_a_job(*prefix)) refuse("no job's name begins with", *prefix);
  return asked;
}

// The library's own `auto` would divide the work between the two sides.
static sprig_status start(settings *chosen, const char *backend, bool introduce) {
  SP_TRY(GrB_init(GrB_NONBLOCKING));
  int gpus;
  chosen->on_gpu = strcmp(backend, "cuda") == 0;
  if (strcmp(backend, "auto") == 0) {
    chosen->on_gpu = sprig_count_devices(&gpus) == GrB_SUCCESS;
    if (!chosen->on_gpu && introduce) printf("There is %s.\n", sprig_last_error());
  }
  chosen->with_peers &= chosen->on_gpu;
  SP_TRY(sprig_set_backend(chosen->on_gpu ? SPRIG_BACKEND_CUDA : SPRIG_BACKEND_CPU));
  return introduce ? report_machine(chosen) : GrB_SUCCESS;
}

static bool share_workload(const job *a, const job *b, const request *asked) {
  return strcmp(workload_of(a, &asked->chosen), workload_of(b, &asked->chosen)) == 0;
}

// Puts a job after the last one that has its workload, or else at the end.
static void schedule(agenda *jobs, const job *task, const request *asked) {
  int place = jobs->count;
  for (int i = 0; i < jobs->count; i++)
    if (share_workload(jobs->records[i].task, task, asked)) place = i + 1;
  job_record *record = &jobs->records[place];
  memmove(record + 1, record, (jobs->count++ - place) * sizeof *record);
  *record = (job_record){.task = task, .result = JOB_FAILED};
}

// Runs the job that was started last, and then starts the others of its workload.
static void run_workload(agenda *jobs, request asked) {
  job_record *record = &jobs->records[jobs->started - 1];
  sprig_status status = start(&asked.chosen, asked.backend, jobs->started == 1);
  if (status) {
    report_failure(record->task->name, status);
    return;
  }
  for (;; record++, jobs->started++) {
    record->result = run_job(&record->found, record->task, &asked.chosen);
    if (record->result == JOB_FAILED || jobs->started == jobs->count ||
        !share_workload(record[0].task, record[1].task, &asked))
      break;
  }
  workload_forget();
}

// Neither CUDA nor OpenMP survives a fork, so the parent starts neither.
static void run_in_new_process(agenda *jobs, request asked) {
  jobs->started++;
  pid_t child = fork();
  if (child == 0) {
    run_workload(jobs, asked);
    exit(EXIT_SUCCESS);
  }
  int ending = 0;
  bool ran = child > 0 && waitpid(child, &ending, 0) == child;
  job_record *last = &jobs->records[jobs->started - 1];
  if (!ran) report(last->task->name, "FAILED: no process could run it: %s", strerror(errno));
  if (WIFSIGNALED(ending)) report(last->task->name, "FAILED: %s", strsignal(WTERMSIG(ending)));
  if (ending != 0) last->result = JOB_FAILED; // A sanitizer may object only as the process ends.
}

// It starts CUDA to name the GPU, so no job can follow it.
static bool save_chart(const char *path, const agenda *jobs) {
  sprig_device gpu;
  if (sprig_get_device(&gpu, 0) != GrB_SUCCESS) {
    fprintf(stderr, "bench: there is nothing to draw, with %s\n", sprig_last_error());
    return false;
  }
  FILE *svg = fopen(path, "w");
  if (svg) draw_chart(svg, gpu.name, jobs->records, jobs->count);
  bool written = svg && !ferror(svg);
  if (svg && fclose(svg) == 0 && written) return true;
  perror(path);
  return false;
}

int main(int count, char **arguments) {
  request asked = parse(count, arguments);
  setlinebuf(stdout); // Or a fork would repeat, and a crash lose, what is buffered.
  agenda *jobs =
      mmap(NULL, sizeof *jobs, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (jobs == MAP_FAILED) {
    perror("bench");
    return EXIT_FAILURE;
  }
  for (int i = 0; job_at(i); i++) {
    if (i == MOST_JOBS) refuse("the agenda has no room for", job_at(i)->name);
    if (is_wanted(job_at(i), asked.prefixes)) schedule(jobs, job_at(i), &asked);
  }
  while (jobs->started < jobs->count) run_in_new_process(jobs, asked);

  report_summary(jobs->records, jobs->count);
  int verdicts[JOB_VERDICTS] = {0};
  for (int i = 0; i < jobs->count; i++) verdicts[jobs->records[i].result]++;
  printf("\nJobs: %d run, %d failed, %d missed a required figure\n", jobs->count,
         verdicts[JOB_FAILED], verdicts[JOB_MISSED_REQUIRED]);
  if (asked.plot && !save_chart(asked.plot, jobs)) return EXIT_FAILURE;
  if (verdicts[JOB_FAILED]) return EXIT_FAILURE;
  return verdicts[JOB_MISSED_REQUIRED] ? EXIT_MISSED : EXIT_SUCCESS;
}
