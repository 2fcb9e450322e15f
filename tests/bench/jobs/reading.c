// Reading a workload that has been saved: by the library on one thread, and by the whole command.
// The file is written to a temporary folder, and is in the cache.
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "graphs/graph.h"
#include "sprig/backend.h"
#include "sprig/pagerank.h"
#include "sprig/project.h"
#include "tests/bench/dense.h"
#include "tests/bench/programs.h"
#include "tests/bench/ratings_file.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

enum { CSV, ZIP, STORED };
static const char *const input_names[] = {"ratings.csv", "ratings.zip", "graph.sprig"};

typedef struct {
  char folder[PATH_MAX - 16], input[PATH_MAX], output[PATH_MAX], command[PATH_MAX];
  int64_t bytes;
  const csr *workload;
  const settings *chosen;
  char *subcommand;
  sprig_graph graph;
  GrB_Vector scores;
  double *host_scores;
  double cpu_ms; // The least of any reading.
} reading_data;

static sprig_status make_folder(reading_data *data) {
  const char *parent = getenv("TEST_TMPDIR");
  if (!parent) parent = getenv("TMPDIR");
  snprintf(data->folder, sizeof data->folder, "%s/sprig-bench-XXXXXX", parent ? parent : "/tmp");
  if (!mkdtemp(data->folder)) return cannot("make", data->folder);
  snprintf(data->input, sizeof data->input, "%s/%s", data->folder,
           input_names[data->chosen->variant]);
  snprintf(data->output, sizeof data->output, "%s/output.csv", data->folder);
  return GrB_SUCCESS;
}

static sprig_status save(reading_data *data, int64_t entries) {
  return save_ratings(&data->bytes, data->input, data->workload, entries,
                      data->chosen->variant == ZIP);
}

static uint64_t digest_entries(const csr *A, int64_t entries) {
  uint64_t digest = 0;
  for (int64_t p = 0, row = 0; p < entries; p++) {
    while (p >= A->offsets[row + 1]) row++;
    digest += digest_of(row + 1, A->indices[p] + 1, A->values[p]);
  }
  return digest;
}

static double cpu_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static sprig_status forget_graph(void *state, bool first) {
  (void)first;
  return sprig_graph_free(&((reading_data *)state)->graph);
}

static sprig_status read_ratings(void *state) {
  reading_data *data = state;
  double start = cpu_ms();
  SP_TRY(sprig_graph_read_ratings(&data->graph, data->input, NULL));
  SP_TRY(GrB_Matrix_wait(data->graph->matrix, GrB_MATERIALIZE));
  data->cpu_ms = fmin(data->cpu_ms, cpu_ms() - start);
  return GrB_SUCCESS;
}

static sprig_status check_ratings(const reading_data *data, int64_t entries) {
  csr A = {0};
  const sp_ids *ids = data->graph->ids;
  sprig_status status = csr_extract(&A, data->graph->matrix);
  uint64_t digest = 0;
  for (int64_t row = 0; !status && row < A.rows; row++)
    for (int64_t p = A.offsets[row]; p < A.offsets[row + 1]; p++)
      digest += digest_of(sp_id_key(&ids[SP_ROW], row), sp_id_key(&ids[SP_COLUMN], A.indices[p]),
                          A.values[p]);
  csr_free(&A);
  SP_TRY(status);
  if (digest == digest_entries(data->workload, entries)) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the ratings that were read are not those that were saved");
}

static sprig_status time_reading(timing *timed, reading_data *data, int64_t entries) {
  SP_TRY(save(data, entries));
  SP_TRY(sprig_graph_free(&data->graph));
  uint64_t held = sp_bytes_held(SP_HOST);
  data->cpu_ms = INFINITY;
  trial subject = {.prepare = forget_graph, .run = read_ratings, .state = data};
  SP_TRY(measure_sprig(timed, subject, &(settings){.runs = data->chosen->runs}));
  timed->peak_bytes -= held;
  return check_ratings(data, entries);
}

static sprig_status compare_sizes(timing *whole, reading_data *data) {
  timing tenth;
  SP_TRY(time_reading(&tenth, data, data->workload->entries / 10));
  SP_TRY(time_reading(whole, data, data->workload->entries));
  double megabytes = (double)data->bytes / 1e6;
  report_sprig(whole, "every rating is right");
  report("Speed", "%.0f MB at %.0f MB/s, or at best %.0f MB/s of CPU time, in %.2f times its size",
         megabytes, 1e3 * megabytes / whole->median_ms, 1e3 * megabytes / data->cpu_ms,
         (double)whole->peak_bytes / (double)data->bytes);
  report("Growth", "%.1f times the time and %.1f times the memory of a tenth of the rows",
         whole->median_ms / tenth.median_ms, (double)whole->peak_bytes / (double)tenth.peak_bytes);
  return GrB_SUCCESS;
}

static sprig_status time_one_thread(timing *timed, reading_data *data, GrB_Matrix ratings) {
  (void)ratings;
  SP_TRY(sprig_set_backend(SPRIG_BACKEND_CPU));
  SP_TRY(sprig_set_threads(1));
  sprig_status status = compare_sizes(timed, data);
  SP_TRY(sprig_set_threads(0));
  if (data->chosen->on_gpu) SP_TRY(sprig_set_backend(SPRIG_BACKEND_CUDA));
  return status;
}

static void find_command(reading_data *data) {
  const char *named = getenv("SPRIG_COMMAND");
  if (named)
    snprintf(data->command, sizeof data->command, "%s", named);
  else
    find_program(data->command, "sprig", "./sprig");
}

// Where there is a GPU the command chooses for itself, as it does for a user.
static sprig_status run_command(void *state) {
  reading_data *data = state;
  char *top = data->chosen->variant == STORED ? NULL : "--top"; // Without it, the list ends there.
  char *backend = data->chosen->on_gpu ? "auto" : "cpu";
  char *arguments[] = {data->command, data->subcommand, data->input, "--quiet", "--output",
                       data->output,  "--backend",      backend,     top,       "20",
                       NULL};
  return run_program(arguments, NULL, NULL);
}

static sprig_status digest_pairs(uint64_t *digest, const char *path) {
  FILE *file = fopen(path, "r");
  if (!file) return cannot("read", path);
  *digest = 0;
  for (char line[128], *at; fgets(line, sizeof line, file);) {
    uint64_t source = strtoull(line, &at, 10);
    if (at == line || *at != ',') continue; // The header.
    uint64_t neighbour = strtoull(at + 1, &at, 10);
    *digest += digest_of(source, neighbour, *at == ',' ? strtod(at + 1, NULL) : 0);
  }
  return fclose(file) == 0 ? GrB_SUCCESS : cannot("read", path);
}

static sprig_status check_pairs(const reading_data *data, GrB_Matrix ratings) {
  GrB_Matrix weights = NULL;
  csr expected = {0};
  uint64_t digest = 0;
  sprig_status status = sprig_project(&weights, NULL, ratings, &(sprig_project_options){.top = 20});
  if (!status) status = csr_extract(&expected, weights);
  if (!status) status = digest_pairs(&digest, data->output);
  if (!status && digest != digest_entries(&expected, expected.entries))
    status = SP_FAIL(WRONG_RESULT, "the command's pairs are not those of sprig_project");
  if (!status)
    report("Result", "%" PRId64 " pairs from %.0f MB", expected.entries, (double)data->bytes / 1e6);
  GrB_Matrix_free(&weights);
  csr_free(&expected);
  return status;
}

static sprig_status time_subcommand(timing *timed, reading_data *data, char *subcommand) {
  SP_TRY(data->graph ? sprig_graph_save(data->input, data->graph)
                     : save(data, data->workload->entries));
  find_command(data);
  data->subcommand = subcommand;
  return measure(timed, (trial){.run = run_command, .state = data}, data->chosen->runs);
}

// The ids of the file are those of the workload, from 1.
static sprig_status check_lists(const reading_data *data) {
  const csr *A = data->workload;
  FILE *file = fopen(data->output, "r");
  if (!file) return cannot("read", data->output);
  int64_t users = 0, last = -1, wrong = 0;
  for (char line[128], *at; fgets(line, sizeof line, file);) {
    int64_t user = strtoll(line, &at, 10) - 1;
    if (user < 0 || user >= A->rows) continue; // The header.
    int64_t item = strtoll(at + 1, NULL, 10) - 1;
    users += user != last;
    last = user;
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the user is one of the rows.
    for (int64_t p = A->offsets[user]; p < A->offsets[user + 1]; p++)
      wrong += A->indices[p] == item;
  }
  if (fclose(file) != 0) return cannot("read", data->output);
  for (int64_t user = 0; user < A->rows; user++) users -= A->offsets[user + 1] > A->offsets[user];
  if (users == 0 && wrong == 0) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "a user has no list, or one with an item that they have rated");
}

static sprig_status time_recommending(timing *timed, reading_data *data, GrB_Matrix ratings) {
  (void)ratings;
  SP_TRY(time_subcommand(timed, data, "recommend"));
  SP_TRY(check_lists(data));
  report_sprig(timed, "every user has a list of unrated items; the memory is not watched");
  return GrB_SUCCESS;
}

static sprig_status time_command(timing *timed, reading_data *data, GrB_Matrix ratings) {
  SP_TRY(time_subcommand(timed, data, "project"));
  SP_TRY(check_pairs(data, ratings));
  report_sprig(timed, "sprig_project finds the same; the memory is not watched");
  return GrB_SUCCESS;
}

static sprig_status check_scores(reading_data *data) {
  int64_t vertices = data->workload->rows, right = 0, lines = 0;
  SP_TRY(sprig_pagerank(&data->scores, NULL, data->graph, NULL));
  SP_TRY(dense_extract(&data->host_scores, data->scores, vertices, 0));
  FILE *file = fopen(data->output, "r");
  if (!file) return cannot("read", data->output);
  for (char line[128], *at; fgets(line, sizeof line, file);) {
    int64_t vertex = strtoll(line, &at, 10);
    if (at == line) continue; // The header.
    lines++;
    if (*at != ',' || vertex < 0 || vertex >= vertices) continue;
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the vertex is one of the rows.
    right += fabs(strtod(at + 1, NULL) / data->host_scores[vertex] - 1) <= 1e-4;
    data->host_scores[vertex] = NAN; // So that it counts once.
  }
  if (fclose(file) != 0) return cannot("read", data->output);
  if (right == vertices && lines == vertices) return GrB_SUCCESS;
  return SP_FAIL(WRONG_RESULT, "the command's scores are not those of sprig_pagerank");
}

static sprig_status time_ranking(timing *timed, reading_data *data, GrB_Matrix adjacency) {
  SP_TRY(
      sprig_graph_from_matrix(&data->graph, adjacency, &(sprig_matrix_options){.symmetric = true}));
  SP_TRY(time_subcommand(timed, data, "pagerank"));
  SP_TRY(check_scores(data));
  report_sprig(timed, "sprig_pagerank finds the same; the memory is not watched");
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix ratings, const settings *chosen,
                        sprig_status (*time_it)(timing *, reading_data *, GrB_Matrix)) {
  reading_data data = {.chosen = chosen};
  SP_TRY(workload_on_host(&data.workload));
  SP_TRY(make_folder(&data));
  sprig_status status = time_it(&found->sprig, &data, ratings);
  sprig_graph_free(&data.graph);
  GrB_Vector_free(&data.scores);
  free(data.host_scores);
  unlink(data.input);
  unlink(data.output);
  rmdir(data.folder);
  return status;
}

static sprig_status run_reading(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, chosen, time_one_thread);
}

static sprig_status run_whole_command(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, chosen, time_command);
}

static sprig_status run_recommending(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, chosen, time_recommending);
}

static sprig_status run_ranking(outcome *found, GrB_Matrix *input, const settings *chosen) {
  return run(found, *input, chosen, time_ranking);
}

// clang-format off
const job reading_jobs[] = {
    // 300 MB/s, in twice the file's size.
    {"csv-read", "a ratings CSV read and indexed on one thread", "ratings-20m", run_reading,
     .required = {.ms = 1700, .gigabytes = 1.03}},
    {"csv-command", "all of sprig project FILE --top 20, from CSV to CSV", "ratings-20m",
     run_whole_command, .required = {.ms = 2000}, .goal = {.ms = 700}},
    {"csv-recommend", "all of sprig recommend FILE --top 20, choosing included", "ratings-20m",
     run_recommending, .required = {.ms = 5000}, .goal = {.ms = 1500}},
    {"shape-command-project", "all of sprig project FILE --top 20, from a zip to CSV",
     "ratings-20m", run_whole_command, .variant = ZIP, MS_ON_H100(1400, 800)},
    {"shape-command-pagerank", "all of sprig pagerank FILE, from .sprig to CSV", "kron-22",
     run_ranking, .variant = STORED, MS_ON_H100(700, 450)},
    {0},
};
// clang-format on
