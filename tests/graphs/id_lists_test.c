// What a program reads beside its graph: lists of ids, and rows in their order.
#include <inttypes.h>

#include "tests/graphs/reading.h"

static sprig_graph ratings_of(const char *text) {
  write_file("r.csv", text);
  return read_graph("r.csv", NULL);
}

// Such as "7=0@1 x=?@2": id, index and line. It frees the list.
static const char *spell_ids(sprig_listed_id *ids, uint64_t count) {
  const char *text = "";
  for (const sprig_listed_id *id = ids; id < ids + count; id++)
    text = format_text("%s%s%s=%s@%" PRIu64, text, *text ? " " : "", id->id,
                       id->index == SPRIG_NO_INDEX ? "?" : format_text("%" PRIu64, id->index),
                       id->line);
  sprig_free(ids);
  return text;
}

static void a_list_is_split_unless_it_is_one_id(void **state) {
  (void)state;
  sprig_graph graph = ratings_of("user,item\n1,\"a,b\"\n1,=c\n2,d\n");
  const char *cases[][2] = {{"a,b", "a,b=1@1"},
                            {"d, \"a,b\",new", "d=2@1 a,b=1@1 new=?@1"},
                            {"item:d,'=c", "d=2@1 =c=0@1"}};
  sprig_listed_id *ids;
  uint64_t count;
  for (int i = 0; i < LENGTH(cases); i++) {
    OK(sprig_graph_parse_ids(&ids, &count, graph, SPRIG_ITEM_IDS, cases[i][0]));
    EXPECT_TEXT(cases[i][1], spell_ids(ids, count));
  }
  EXPECT_STATUS(GrB_INVALID_VALUE,
                sprig_graph_parse_ids(&ids, &count, graph, SPRIG_VERTEX_IDS, "d"));
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_graph_parse_ids(&ids, &count, NULL, SPRIG_ITEM_IDS, "d"));
}

static void a_file_has_an_id_a_line_or_a_column_of_them(void **state) {
  (void)state;
  sprig_graph graph = ratings_of("user,item\n7,1\n9,1\n");
  const struct {
    const char *text, *expected;
    bool is_refused, lists;
  } cases[] = {
      {"9\r\n\r\n# two\r\n\"7\"\r\n8\r\n", .expected = "9=1@1 7=0@4 8=?@5"},
      {"userId\nuser:9\n", .expected = "9=1@2"},
      {"movieId;userId\n7;9\n;\n", .expected = "9=1@2"},
      {"Our users,\n,\nname,userId\nAnn,9\n", .expected = "9=1@4"},
      {"sep=;\ruserId;name\r7;Ann\r", .expected = "7=0@3"},
      {"userId,note\n9,\"one\ntwo\"\n7,three\n", .expected = "9=1@2 7=0@4"},
      {"8\nuserId\n7\n", "line 2: expected a user's number alone", .is_refused = true},
      {"7,9\n9\n", "7=0@1 9=1@1 9=1@2", .lists = true},
      {"7\n7,9\n", "line 2: expected a user's number alone", .is_refused = true},
      {"user\n", "expected users", .is_refused = true},
  };
  for (int i = 0; i < LENGTH(cases); i++) {
    describe_case("%s", cases[i].text);
    write_file("u.txt", cases[i].text);
    sprig_listed_id *ids;
    uint64_t count;
    EXPECT_STATUS(cases[i].is_refused ? SPRIG_BAD_FILE : GrB_SUCCESS,
                  sprig_graph_read_ids(&ids, &count, graph, SPRIG_USER_IDS, "u.txt",
                                       &(sprig_id_file_options){.lists = cases[i].lists}));
    if (cases[i].is_refused)
      EXPECT_PART(cases[i].expected, sprig_last_error());
    else
      EXPECT_TEXT(cases[i].expected, spell_ids(ids, count));
  }
}

static void entries_keep_their_order_and_repeats(void **state) {
  (void)state;
  write_file("t.csv", "user,item,rating\n9,b,1\n7,a,2\n9,b,3\n");
  const struct {
    sprig_graph_options options;
    const char *expected;
  } cases[] = {{{.purpose = SPRIG_AS_RATINGS}, " 1,1=1 0,0=2 1,1=3"},
               {{.purpose = SPRIG_AS_GRAPH}, " 1,3=1 0,2=2 1,3=3"},
               {{.sides = SPRIG_SIDES_ONE, .undirected = true}, " 1,3=1 0,2=2 1,3=3"}};
  for (int c = 0; c < LENGTH(cases); c++) {
    sprig_entries entries;
    sprig_graph ids;
    OK(sprig_read_entries(&entries, &ids, "t.csv", &cases[c].options));
    const char *text = "";
    for (uint64_t i = 0; i < entries.count; i++)
      text = format_text("%s %" PRIu64 ",%" PRIu64 "=%g", text, entries.rows[i], entries.columns[i],
                         entries.values[i]);
    OK(sprig_entries_free(&entries));
    EXPECT_TEXT(cases[c].expected, text);
    EXPECT_TEXT("", spell_graph(keep_graph(ids)));
    sprig_shape shape;
    OK(sprig_graph_shape(&shape, ids));
    assert_int_equal(shape.vertices, 4);
  }
}

static void each_rule_for_repeats_has_its_operator(void **state) {
  (void)state;
  const GrB_BinaryOp expected[] = {GrB_SECOND_FP64, GrB_MIN_FP64, GrB_SECOND_FP64, GrB_PLUS_FP64,
                                   GrB_MAX_FP64};
  GrB_BinaryOp merge;
  for (int repeat = 0; repeat < LENGTH(expected); repeat++) {
    OK(sprig_repeat_operator(&merge, repeat));
    assert_ptr_equal(merge, expected[repeat]);
  }
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_repeat_operator(&merge, LENGTH(expected)));
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_repeat_operator(NULL, SPRIG_REPEAT_SUM));
}

static sprig_status read_both(const char *path) {
  sprig_entries entries;
  sprig_graph graph;
  SP_TRY(sprig_read_entries(&entries, &graph, path, NULL));
  sprig_listed_id *ids = NULL;
  uint64_t count;
  sprig_status status = sprig_graph_read_ids(&ids, &count, graph, SPRIG_USER_IDS, path, NULL);
  sprig_free(ids);
  sprig_entries_free(&entries);
  sprig_graph_free(&graph);
  return status;
}

static void running_out_of_memory_leaks_nothing(void **state) {
  (void)state;
  write_file("t.csv", "user,item,rating\n\"a\"\"b\",1,1\nc,2,2\n");
  fail_each_allocation(read_both, "t.csv");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(a_list_is_split_unless_it_is_one_id),
      TEST_IN_FOLDER(a_file_has_an_id_a_line_or_a_column_of_them),
      TEST_IN_FOLDER(entries_keep_their_order_and_repeats),
      cmocka_unit_test(each_rule_for_repeats_has_its_operator),
      TEST_IN_FOLDER(running_out_of_memory_leaks_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
