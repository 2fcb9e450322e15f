// The .sprig file. Those in version1/ were made from docs/sprig-file.md by a separate program. They
// stand for what users have stored, so they must never be changed.
#include <math.h>
#include <unistd.h>

#include "graphs/io/stored/layout.h"
#include "tests/graphs/packing.h"

static const char *stored(const char *name) {
  return path_from_start(format_text("tests/graphs/version1/%s.sprig", name));
}

static sprig_graph read_as(const char *path, sprig_graph_options options) {
  sprig_graph graph = NULL;
  OK(sprig_graph_read(&graph, path, &options));
  return keep_graph(graph);
}

static sprig_graph saved_and_read(sprig_graph graph) {
  OK(sprig_graph_save("g.sprig", graph));
  return read_as("g.sprig", (sprig_graph_options){0});
}

static void expect_ratings(const char *path) {
  sprig_graph graph = read_graph(path, NULL);
  EXPECT_TEXT("7,007=5 7,é=0.5 18446744073709551615,a,b=0", spell_graph(graph));
  char title[32];
  OK(sprig_graph_title(title, sizeof title, graph, 0));
  EXPECT_TEXT("Café (1995)", title);
  assert_int_equal(graph->titles.titled, 2);
}

static void expect_samples(const char *path) {
  sprig_graph graph = read_graph(path, NULL);
  EXPECT_PART("1,0=-3 2,1=", spell_graph(graph));
  int64_t value;
  OK(GrB_Matrix_extractElement_INT64(&value, graph->matrix, 1, 1));
  assert_int_equal(value, (INT64_C(1) << 53) + 1);
  GrB_Vector labels;
  OK(sprig_graph_labels(&labels, graph));
  EXPECT_STATUS(GrB_NO_VALUE, GrB_Vector_extractElement_INT64(&value, labels, 0));
  OK(GrB_Vector_extractElement_INT64(&value, labels, 1));
  assert_int_equal(value, -1);
}

static void version_1_still_opens(void **state) {
  (void)state;
  expect_ratings(stored("ratings"));
  expect_samples(stored("samples"));
  assert_int_equal(read_as(stored("ratings"), (sprig_graph_options){0})->kind, SP_BIPARTITE);

  sprig_graph graph = read_as(stored("undirected"), (sprig_graph_options){0});
  EXPECT_TEXT("-5,0=0.1 0,-5=0.1 0,12=9 12,0=9 12,12=1", spell_graph(graph));
  assert_true(graph->kind == SP_UNDIRECTED && graph->edges == 3 && graph->reading.has_values);
  graph = read_as(stored("undirected"), (sprig_graph_options){.repeat = SPRIG_REPEAT_LIGHTEST});
  EXPECT_TEXT("-5,0=0.1 0,-5=0.1 0,12=2 12,0=2 12,12=1", spell_graph(graph));

  graph = read_as(stored("directed"), (sprig_graph_options){0});
  EXPECT_TEXT("1,2=1 2,3=1", spell_graph(graph));
  EXPECT_TEXT("1 2 3 4", spell_vertices(graph));
  assert_true(graph->kind == SP_DIRECTED && !graph->reading.has_values);
}

static void a_bipartite_graph_keeps_its_lightest_weights(void **state) {
  (void)state;
  write_file("r.csv", "user,item,rating\n1,10,2\n2,20,4\n2,30,1\n1,10,5\n");
  sprig_graph graph = read_as("r.csv", (sprig_graph_options){0});
  const char *last = spell_graph(graph);
  EXPECT_TEXT(last, spell_graph(saved_and_read(graph)));
  sprig_graph_options lightest = {.repeat = SPRIG_REPEAT_LIGHTEST};
  const char *expected = spell_graph(read_as("r.csv", lightest));
  assert_string_not_equal(expected, last);
  EXPECT_TEXT(expected, spell_graph(read_as("g.sprig", lightest)));
}

static void what_is_saved_comes_back(void **state) {
  (void)state;
  saved_and_read(read_graph(stored("ratings"), NULL));
  expect_ratings("g.sprig");
  saved_and_read(read_as(stored("ratings"), (sprig_graph_options){0}));
  expect_ratings(put("g", as_gzip(bytes_of_file("g.sprig"))));
  saved_and_read(read_graph(stored("samples"), NULL));
  expect_samples("g.sprig");

  const uint64_t from[] = {70, 70, 900}, to[] = {900, 5, 900};
  const double weights[] = {0.1, INFINITY, NAN};
  const sprig_graph_options kinds[] = {{0}, {.undirected = true}, {.sides = SPRIG_SIDES_TWO}};
  for (int k = 0; k < LENGTH(kinds); k++)
    for (uint64_t count = 0; count <= 3; count += 3) {
      sprig_graph graph;
      OK(sprig_graph_from_edges(&graph, from, to, weights, count, &kinds[k]));
      sprig_graph copy = saved_and_read(keep_graph(graph));
      EXPECT_TEXT(spell_graph(graph), spell_graph(copy));
      assert_true(copy->kind == graph->kind && copy->edges == graph->edges);
    }
}

static void a_graph_of_a_matrix_keeps_its_type(void **state) {
  (void)state;
  GrB_Matrix matrix;
  sprig_graph graph;
  read_graph(stored("ratings"), NULL); // Starts the library.
  OK(GrB_Matrix_new(&matrix, GrB_UINT8, 2, 2));
  OK(GrB_Matrix_assign_UINT8(matrix, NULL, NULL, 7, GrB_ALL, 2, GrB_ALL, 2, NULL));
  OK(sprig_graph_from_matrix(&graph, matrix, &(sprig_matrix_options){.symmetric = true}));
  OK(GrB_free(&matrix));
  sprig_graph copy = saved_and_read(keep_graph(graph));
  EXPECT_TEXT("0,0=7 0,1=7 1,0=7 1,1=7", spell_graph(copy));
  GrB_Type type;
  OK(GxB_Matrix_type(&type, copy->matrix));
  assert_true(type == GrB_UINT8 && copy->kind == SP_UNDIRECTED && copy->edges == 3);
}

static void another_kind_is_what_the_list_would_give(void **state) {
  (void)state;
  static const char *const lists[] = {
      "10,x,1\n9,10,2\n10,9,3\n", "-1,5,1\n7,5,2\n7,-1,3\n",
      "%%MatrixMarket matrix coordinate real general\n4 4 1\n2 3 5\n",
      "%%MatrixMarket matrix coordinate real general\n2 4 1\n2 3 5\n"};
  for (int i = 0; i < LENGTH(lists); i++)
    for (int saved = SPRIG_SIDES_ONE; saved <= SPRIG_SIDES_TWO; saved++) {
      describe_case("%s saved with %d sides", lists[i], saved);
      write_file("list", lists[i]);
      OK(sprig_graph_save("g", read_as("list", (sprig_graph_options){.sides = saved})));
      EXPECT_TEXT(spell_graph(read_graph("list", NULL)), spell_graph(read_graph("g", NULL)));
      // The last one's empty rows are more once it has been made square.
      for (int sides = SPRIG_SIDES_ONE; sides <= (i == 3 ? saved : SPRIG_SIDES_TWO); sides++) {
        sprig_graph_options options = {.sides = sides, .undirected = i > 0};
        EXPECT_TEXT(spell_graph(read_as("list", options)), spell_graph(read_as("g", options)));
        EXPECT_TEXT(spell_vertices(read_as("list", options)),
                    spell_vertices(read_as("g", options)));
      }
    }
}

static void cuts_and_damage_are_refused(void **state) {
  (void)state;
  sp_span file = bytes_of_file(stored("ratings"));
  expect_damage_found(file, SP_WORD - 1);
  EXPECT_PART("cut short", refusal_of(put("g", (sp_span){file.begin, file.end - SP_WORD})));
  EXPECT_PART("damaged", refusal_of(put("g", joined(file, file))));
}

// With one word changed, and the checksum made right again.
static const char *forged(const char *path, size_t place, uint64_t word) {
  sp_span file = bytes_of_file(path);
  char *bytes = (char *)file.begin;
  memcpy(bytes + place, &word, SP_WORD);
  word = sp_checksum(bytes, sp_length(file) - SP_WORD);
  memcpy(bytes + sp_length(file) - SP_WORD, &word, SP_WORD);
  return put("forged", file);
}

static void a_right_checksum_is_not_enough(void **state) {
  (void)state;
  // In ratings.sprig the sections of row ids, column ids and titles begin at these bytes.
  enum { ROWS = 200, COLUMNS = 240, TITLES = 296 };
  static const struct {
    size_t place;
    uint64_t word;
    const char *message;
  } cases[] = {
      {8, 2, "of version 2"},
      {24, 3, "its header"},
      {24, 0, "not those of its kind"},
      {40, 4, "4 edges in 3 entries"},
      {56, UINT64_MAX, "too long"},
      {104, 3, "the serialized matrix is inconsistent"},
      {ROWS, 1, "out of order"},
      {ROWS + 16, 0, "no known kind"},
      {ROWS + 32, 7, "ids are out of order"},
      {COLUMNS + 24, 0, "cannot be an id"},
      {COLUMNS + 32, 7, "not UTF-8"},
      {COLUMNS + 40, UINT64_C(1) << 40, "out of its place"},
      {TITLES, 7, "a section 7"},
      {TITLES + 32, 12, "bytes follow"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    EXPECT_PART(cases[i].message,
                refusal_of(forged(stored("ratings"), cases[i].place, cases[i].word)));
}

static void a_short_file_cannot_claim_billions(void **state) {
  (void)state;
  enum { VERTICES = 1 << 25, COUNTED_BYTES = 168 };
  GrB_Matrix matrix;
  sprig_graph graph;
  read_graph(stored("ratings"), NULL); // Starts the library.
  OK(GrB_Matrix_new(&matrix, GrB_BOOL, VERTICES, VERTICES));
  OK(sprig_graph_from_matrix(&graph, matrix, NULL));
  OK(GrB_free(&matrix));
  assert_int_equal(sp_vertex_count(saved_and_read(keep_graph(graph))), VERTICES);

  // The same file without its ballast.
  const char *bytes = bytes_of_file("g.sprig").begin;
  put("g", (sp_span){bytes, bytes + COUNTED_BYTES + SP_WORD});
  EXPECT_PART("too short for", refusal_of(forged("g", 16, COUNTED_BYTES + SP_WORD)));
}

static sprig_status attempt_copy(const char *path) {
  sprig_graph graph = NULL;
  sprig_graph_options options = {.repeat = SPRIG_REPEAT_LIGHTEST};
  sprig_status status = sprig_graph_read(&graph, path, &options);
  if (status == GrB_SUCCESS) status = sprig_graph_save("copy", graph);
  sprig_graph_free(&graph);
  options.sides = SPRIG_SIDES_ONE;
  if (status == GrB_SUCCESS) status = sprig_graph_read(&graph, path, &options);
  sprig_graph_free(&graph);
  return status == GrB_SUCCESS ? attempt_ratings(path) : status;
}

static void failures_leave_nothing(void **state) {
  (void)state;
  static const char *const names[] = {"ratings", "undirected", "samples"};
  for (int i = 0; i < LENGTH(names); i++) fail_each_allocation(attempt_copy, stored(names[i]));
  sprig_graph graph = read_graph(stored("ratings"), NULL);
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_graph_save("absent/g", graph));
  EXPECT_PART("cannot write absent/g", sprig_last_error());
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_graph_save("g", NULL));
  assert_int_not_equal(access("g", F_OK), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(version_1_still_opens),
      TEST_IN_FOLDER(a_bipartite_graph_keeps_its_lightest_weights),
      TEST_IN_FOLDER(what_is_saved_comes_back),
      TEST_IN_FOLDER(a_graph_of_a_matrix_keeps_its_type),
      TEST_IN_FOLDER(another_kind_is_what_the_list_would_give),
      TEST_IN_FOLDER(cuts_and_damage_are_refused),
      TEST_IN_FOLDER(a_right_checksum_is_not_enough),
      TEST_IN_FOLDER(a_short_file_cannot_claim_billions),
      TEST_IN_FOLDER(failures_leave_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
