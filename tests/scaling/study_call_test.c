// sprig/study.h, with functions that record how they are called or that go wrong on purpose.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/objects/container.h"
#include "sprig.h"
#include "tests/graphs/files.h"
#include "tests/library/harness/faults.h"
#include "tests/library/harness/objects.h"
#include "tests/library/harness/suite.h"
#include "tests/support/environment.h"

typedef enum {
  RIGHT,
  NEARLY,
  LESS_ONE_ENTRY,
  MOVED,
  MOVED_ON_RANK_1,
  LONGER,
  EXTRA_SHARE,
  FAILS,
  NOTHING
} conduct;

typedef struct {
  conduct on_ranks; // The ordinary path is always right.
  char log[256];    // A digit for each call on rank 0: its count of ranks, or 0 for none.
  int calls_to_cancel_after, grown;
} script;

// A star of `leaves` edges around vertex 0, which has half of the entries.
static sprig_status make_star(sprig_graph *graph, int leaves) {
  uint64_t centres[64] = {0}, ends[64];
  for (int i = 0; i < leaves; i++) ends[i] = (uint64_t)i + 1;
  return sprig_graph_from_edges(graph, centres, ends, NULL, (uint64_t)leaves,
                                &(sprig_graph_options){.undirected = true});
}

static sprig_graph star(void) {
  sprig_graph graph;
  OK(make_star(&graph, 11));
  return keep_graph(graph);
}

static sprig_status act(sprig_study_result *result, const sprig_study_input *input) {
  script *s = input->context;
  int rank = 0, size = 0;
  if (input->comm) SPRIG_TRY(sprig_comm_rank(&rank, input->comm));
  if (input->comm) SPRIG_TRY(sprig_comm_size(&size, input->comm));
  if (rank == 0 && strlen(s->log) + 1 < sizeof s->log) s->log[strlen(s->log)] = (char)('0' + size);
  conduct way = input->comm ? s->on_ranks : RIGHT;
  if (way == MOVED_ON_RANK_1) way = rank == 1 ? MOVED : RIGHT;
  if (way == FAILS && rank == 1) return SPRIG_FAIL(GrB_PANIC, "the ink ran out");
  if (way == NOTHING) return GrB_SUCCESS;
  if (way == EXTRA_SHARE) SPRIG_TRY(GrB_Matrix_new(&result->shares[1], GrB_FP32, 1, 1));
  SPRIG_TRY(GrB_Vector_new(&result->vector, GrB_FP64, way == LONGER ? 5 : 4));
  SPRIG_TRY(GrB_Vector_setElement_FP64(result->vector, INFINITY, 0));
  SPRIG_TRY(GrB_Vector_setElement_FP64(result->vector, (double)input->source, 1));
  if (way == LESS_ONE_ENTRY) return GrB_SUCCESS;
  return GrB_Vector_setElement_FP64(result->vector, way == NEARLY ? 0.25 : 0, way == MOVED ? 3 : 2);
}

static sprig_study_options on_two_ranks(script *s) {
  static const int two = 2;
  return (sprig_study_options){.context = s, .ranks = &two, .rank_count = 1, .repeats = 1};
}

static sprig_study_row row_of(sprig_study study, uint64_t index) {
  sprig_study_row row;
  OK(sprig_study_get_row(&row, study, index));
  return row;
}

static sprig_study studied(sprig_study_options options) {
  sprig_study study;
  OK(sprig_study_new(&study, "act", act, &options));
  OK(sprig_study_run(study, star(), "star"));
  return study;
}

TEST(rounds_go_through_all_counts_and_back) {
  script s = {0};
  sprig_study study = studied((sprig_study_options){
      .context = &s, .ranks = (int[]){3, 1, 2, 3}, .rank_count = 4, .repeats = 3});
  EXPECT_TEXT("002233332200002233", s.log); // Each warms up, and is then timed.
  for (int i = 0; i < 3; i++) {
    sprig_study_row row = row_of(study, (uint64_t)i);
    EXPECT(row.ranks == i + 1 && row.agrees && row.edges == 11 &&
               row.measured == (i == 0 && testing_cuda()) && row.min_ms <= row.time_ms &&
               row.time_ms <= row.max_ms && row.speedup == row_of(study, 0).time_ms / row.time_ms &&
               row.edges_per_second == 11e3 / row.time_ms,
           "row %d is wrong", i);
  }
  EXPECT_STATUS(GrB_NO_VALUE, sprig_study_get_row(&(sprig_study_row){0}, study, 3));
  OK(sprig_study_free(&study));
}

TEST(partitions_have_names) {
  EXPECT_TEXT("work", sprig_study_partition_name(SPRIG_PARTITION_WORK));
  EXPECT_TEXT("rows", sprig_study_partition_name(SPRIG_PARTITION_ROWS));
  EXPECT_TEXT("grid", sprig_study_partition_name(SPRIG_PARTITION_GRID));
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
  assert_null(sprig_study_partition_name(SPRIG_PARTITION_GRID + 1));
}

static sprig_status wish_on_rank_1(sprig_study_result *result, const sprig_study_input *input) {
  int rank = 0;
  GrB_Matrix share;
  if (input->comm) SPRIG_TRY(sprig_comm_rank(&rank, input->comm));
  SPRIG_TRY(sprig_graph_matrix(&share, input->graph));
  if (rank == 1) SP_CONTAINER(share)->transpose_wishes++;
  return act(result, input);
}

TEST(all_ranks_warm_up_again_if_one_is_about_to_make_a_transpose) {
  script s = {0};
  sprig_study_options options = on_two_ranks(&s);
  sprig_study study;
  OK(sprig_study_new(&study, "wish", wish_on_rank_1, &options));
  OK(sprig_study_run(study, star(), "star"));
  EXPECT_TEXT("00222", s.log);
  OK(sprig_study_free(&study));
}

TEST(partitions_divide_differently) {
  sprig_study_options options = on_two_ranks(&(script){0});
  options.partitions = (sprig_study_partition[]){SPRIG_PARTITION_ROWS, SPRIG_PARTITION_WORK};
  options.partition_count = 2;
  sprig_study study = studied(options);
  sprig_study_row by_rows = row_of(study, 0), by_work = row_of(study, 1);
  EXPECT(by_rows.partition == SPRIG_PARTITION_ROWS && by_rows.imbalance == 16.0 / 11 &&
             by_work.partition == SPRIG_PARTITION_WORK && by_work.imbalance == 1,
         "the imbalances are %g and %g", by_rows.imbalance, by_work.imbalance);
  OK(sprig_study_free(&study));
}

TEST(only_like_results_agree) {
  const struct {
    conduct way;
    bool agrees;
    double tolerance;
  } cases[] = {{RIGHT, true, 0},     {NEARLY, false, 0},         {NEARLY, false, 0.2},
               {NEARLY, true, 0.25}, {LESS_ONE_ENTRY, false, 9}, {MOVED, false, 9},
               {LONGER, false, 9},   {EXTRA_SHARE, false, 9},    {MOVED_ON_RANK_1, false, 9}};
  for (int i = 0; i < LENGTH(cases); i++) {
    sprig_study_options options = on_two_ranks(&(script){.on_ranks = cases[i].way});
    options.tolerance = cases[i].tolerance;
    sprig_study study = studied(options);
    EXPECT(row_of(study, 0).agrees == cases[i].agrees, "case %d is misjudged", i);
    OK(sprig_study_free(&study));
  }
}

static sprig_status grow_star(sprig_graph *grown, const char *name, int ranks, void *context) {
  ((script *)context)->grown += strcmp(name, "starx2") == 0;
  return make_star(grown, 11 * ranks);
}

static sprig_status last_vertex(GrB_Index *source, sprig_graph whole, void *context) {
  (void)context;
  GrB_Matrix A;
  SPRIG_TRY(sprig_graph_adjacency(&A, whole, 0));
  SPRIG_TRY(GrB_Matrix_nrows(source, A));
  --*source;
  return GrB_SUCCESS;
}

// The result holds the source, so it agrees only if the grown input's reaches the ranks.
TEST(a_weak_study_grows_its_input_in_each_round) {
  script s = {0};
  sprig_study_options options = on_two_ranks(&s);
  options.repeats = 2;
  options.grow = grow_star;
  options.choose_source = last_vertex;
  sprig_study study = studied(options);
  sprig_study_row row = row_of(study, 0);
  EXPECT_TEXT("starx2", row.dataset);
  EXPECT_TEXT("000222200", s.log);
  EXPECT(s.grown == 2 && row.edges == 22 && row.agrees, "it grew %d times", s.grown);
  OK(sprig_study_free(&study));
}

static int cancel_later(const char *activity, uint64_t done, uint64_t total, void *context) {
  (void)activity, (void)total;
  return (int)done == ((script *)context)->calls_to_cancel_after;
}

TEST(a_failure_adds_no_row) {
  script s = {.calls_to_cancel_after = -1};
  sprig_study_options options = on_two_ranks(&s);
  options.progress = cancel_later;
  sprig_study study = studied(options);
  s.on_ranks = FAILS;
  EXPECT_STATUS(GrB_PANIC, sprig_study_run(study, star(), "second"));
  EXPECT_PART("the ink ran out", sprig_last_error());
  s.on_ranks = NOTHING;
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_study_run(study, star(), "second"));
  s = (script){.calls_to_cancel_after = 1};
  EXPECT_STATUS(SPRIG_CANCELLED, sprig_study_run(study, star(), "second"));
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_study_run(study, NULL, "second"));
  s.calls_to_cancel_after = -1;
  OK(sprig_study_run(study, star(), "third"));
  EXPECT_TEXT("third", row_of(study, 1).dataset);
  OK(sprig_study_free(&study));
}

TEST(bad_options_are_refused) {
  const sprig_study_options bad[] = {
      {.ranks = (int[]){0}, .rank_count = 1},
      {.ranks = (int[]){SPRIG_MOST_STUDY_RANKS + 1}, .rank_count = 1},
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the mistake.
      {.partitions = (sprig_study_partition[]){7}, .partition_count = 1},
      {.repeats = SPRIG_MOST_STUDY_REPEATS + 1},
      {.tolerance = NAN},
      {.has_bandwidth = true},
      {.bandwidth = NAN},
      {.latency = -1},
      {.reserved = {1}}};
  sprig_study study = NULL;
  for (int i = 0; i < LENGTH(bad); i++)
    EXPECT(sprig_study_new(&study, "act", act, &bad[i]) == GrB_INVALID_VALUE && !study,
           "case %d is taken", i);
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_study_new(&study, "act", NULL, NULL));

  sprig_graph ratings;
  OK(sprig_graph_from_ratings(&ratings, (uint64_t[]){1}, (uint64_t[]){2}, NULL, 1, NULL));
  sprig_study_options by_rows = {.partitions = (sprig_study_partition[]){SPRIG_PARTITION_ROWS},
                                 .partition_count = 1};
  OK(sprig_study_new(&study, "act", act, &by_rows));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_study_run(study, keep_graph(ratings), "ratings"));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_study_save(study, "empty.json"));
  OK(sprig_study_free(&study));
}

TEST(the_table_and_the_report_keep_text_as_text) {
  assert_int_equal(0, enter_folder(NULL));
  sprig_study study;
  sprig_writer writer;
  char *json;
  sprig_study_options options = on_two_ranks(&(script){0});
  OK(sprig_study_new(&study, "=a,\"b\"", act, &options));
  OK(sprig_study_run(study, star(), "c\nd"));
  OK(sprig_writer_open(&writer, "table.mtx", NULL));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_write_study(writer, study));
  OK(sprig_writer_free(&writer));
  OK(sprig_writer_open(&writer, "table.csv", NULL));
  OK(sprig_write_study(writer, study));
  OK(sprig_writer_commit(writer));
  OK(sprig_writer_free(&writer));
  EXPECT_PART("\n\"'=a,\"\"b\"\"\",\"c\nd\",2,modelled,", read_file("table.csv"));
  OK(sprig_study_save(study, "report.json"));
  OK(sprig_study_report(&json, study));
  EXPECT_TEXT(json, read_file("report.json"));
  EXPECT_PART("\"dataset\": \"c\\nd\"", json);
  sprig_free(json);
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_study_save(study, "absent/report.json"));
  OK(sprig_study_free(&study));
  assert_int_equal(0, leave_folder(NULL));
}

static sprig_status study_and_report(sprig_graph graph) {
  sprig_study study = NULL;
  char *json = NULL;
  sprig_study_options options = on_two_ranks(&(script){0});
  SPRIG_TRY(sprig_study_new(&study, "act", act, &options));
  sprig_status status = sprig_study_run(study, graph, "star");
  if (status == GrB_SUCCESS) status = sprig_study_report(&json, study);
  sprig_free(json);
  sprig_study_free(&study);
  return status;
}

static void attempt_study(int variant) {
  (void)variant;
  sprig_graph graph = star();
  (void)RUNS_OUT(study_and_report(graph));
}

TEST(running_out_of_memory_leaks_nothing) {
  fail_allocations_apart(attempt_study, 0, testing_cuda() ? 11 : 1);
}
