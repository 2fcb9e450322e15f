// Ratings in delimited text, as people have them.
#include "graphs/io/text/record.h"
#include "tests/graphs/reading.h"

#define SAME .expected = "1,10=5 1,20=4.5 2,10=0"

static void every_dialect_gives_the_same_ratings(void **state) {
  (void)state;
  static const reading_case cases[] = {
      {"ratings.csv",
       "userId,movieId,rating,timestamp\n1,10,5.0,964982703\n1,20,4.5,964981247\n2,10,0,"
       "964982224\n",
       SAME},
      {"ratings.dat", "1::10::5::978300760\n1::20::4.5::978302109\n2::10::0::978301968\n", SAME},
      {"u.data", "2\t10\t0\t881250949\n1\t20\t4.5\t891717742\n1\t10\t5\t878887116\n", SAME},
      {"pipes", "1|10|5\n1|20|4.5\n2|10|0\n", SAME},
      {"mixed blanks", " 1  10\t5\n1 20 4.5 \n2\t \t10 0\n", SAME},
      {"runs of tabs", "1\t\t10\t\t5\n1\t\t20\t\t4.5\n2\t\t10\t\t0\n", SAME},
      {"indented by tabs", "\t1\t10\t5\n\t1\t20\t4.5\n\t2\t10\t0\n", SAME},
      {"padding", "1, 10, 5\n1 ,20 , 4.5\n2, 10, 0\n", SAME},
      {"quotes", "\"1\";\"10\";\"5\"\n\"1\";\"20\";\"4.5\"\n\"2\";\"10\";\"0\"\n", SAME},
      {"decimal commas", "1;10;5,0\n1;20;4,5\n2;10;0,0\n", SAME},
      {"decimal commas among spaces", "1 10 5,0\n1 20 4,5\n2 10 0,0\n", SAME},
      {"quoted decimal commas", "1,10,5\n1,20,\"4,5\"\n2,10,0\n", SAME},
      {"exponents and signs", "1,10,+5.\n1,20,45e-1\n2,10,.0\n", SAME},
      {"CRLF", "1,10,5\r\n1,20,4.5\r\n2,10,0\r\n", SAME},
      {"CR CR LF", "1,10,5\r\r\n1,20,4.5\r\r\n2,10,0\r\r\n", SAME},
      {"CR", "1,10,5\r1,20,4.5\r2,10,0\r", SAME},
      {"CR, and LF at the end", "1 10 5\r1 20 4.5\r2 10 0\n", SAME},
      {"every line break", "1,10,5\r1,20,4.5\r\n2,10\r,0\n", SAME},
      {"no last line break", "1,10,5\n1,20,4.5\n2,10,0", SAME},
      {"byte-order mark", "\xef\xbb\xbfitem,user,rating\n10,1,5\n20,1,4.5\n10,2,0\n", SAME},
      {"comments", "# by, \"me\n1,10,5\n\n% more\n1,20,4.5\n,,\n  \n2,10,0\n#", SAME},
      {"separators at the end", "1,10,5,\n1,20,4.5,\n2,10,0,\n", SAME},
      {"ids from a spreadsheet", "1.0,10.0,5\n1,20.00,4.5\n2.0,10,0\n", SAME},
      {"a review of two lines",
       "user,item,rating,text\n1,10,5,\"a\n3,3,3,\"\"b\"\"\"\n1,20,4.5,\n2,10,0,c\n", SAME},
      {"a delimiter for each row", "1,10,5\n1;20;4,5\n2\t10 0\n", SAME},
      {"another delimiter in the header", "item,user,rating\n10\t1\t5\n20\t1\t4.5\n10\t2\t0\n",
       SAME},
      {"two delimiters in one row", "1,10,5\n1|20 4.5\n2,10,0\n", SAME},
      {"two delimiters in every row", "1,10;5\n1,20;4.5\n2,10;0\n", SAME},
      {"pasted from Markdown", "```csv\n1,10,5\n1,20,4.5\n2,10,0\n```\n", SAME},
      {"other comments", "// Mine\n1 10 5 # good\n1 20 4.5\n2 10 0 #\n", SAME},
      {"NetworkX's attributes",
       "1 10 {'weight': 5, 'a': 1}\n1 20 {'a': 'b c', 'weight': 4.5}\n2 10 {'weight': 0, 'a': 1}\n",
       SAME},
      {"no attributes", "1 10 {}\n1 20 {'a': 3}\n", .expected = "1,10=1 1,20=1"},
      {"a delimiter of the caller's", "1~10~5\n1~20~4.5\n2~10~0\n", SAME, {.delimiter = "~"}},
      {"a delimiter by name", "1\t10\t5\n1\t20\t4.5\n2\t10\t0\n", SAME, {.delimiter = "tab"}},
  };
  expect_entries("r.txt", cases, LENGTH(cases));
}

static void other_delimiters_may_come_after_the_first_rows(void **state) {
  (void)state;
  FILE *file = create_file("r.txt");
  for (int i = 0; i < 100; i++) fputs("1\t10\t5\n", file);
  fputs("1\t\t20\t4.5\n2 10\t0\nann,heat,3\n", file);
  close_file(file);
  sprig_graph graph = read_graph("r.txt", NULL);
  EXPECT_TEXT("1,10=5 1,20=4.5 2,10=0 ann,heat=3", spell_graph(graph));
  assert_int_equal(graph->reading.tally.other_delimiters, 3);
}

static void headers_choose_the_columns(void **state) {
  (void)state;
  static const reading_case cases[] = {
      {"any order and spelling", "Rating,Movie ID,user_id\n5,10,1\n4.5,20,1\n0,10,2\n", SAME},
      {"unfamiliar names", "who,what,liking\n1,10,5\n1,20,4.5\n2,10,0\n", SAME},
      {"one familiar name", "film,critic,liking\n10,1,5\n20,1,4.5\n10,2,0\n", SAME},
      {"an index from pandas", ",who,what,liking\n0,1,10,5\n1,1,20,4.5\n2,2,10,0\n", SAME},
      {"no names from pandas", ",0,1,2\n0,1,10,5\n1,1,20,4.5\n2,2,10,0\n", SAME},
      {"row names from R", "\"item\" \"user\" \"x\"\n\"1\" 10 1 5\n\"2\" 20 1 4.5\n\"3\" 10 2 0\n",
       SAME},
      {"names with spaces among spaces", "Movie ID User ID Rating\n10 1 5\n20 1 4.5\n10 2 0\n",
       SAME},
      {"a title with a comma", "Ratings, 2020\n1,10,5\n1,20,4.5\n2,10,0\n", SAME},
      {"a title as wide as the header", "My own list\nitem user rating\n10 1 5\n20 1 4.5\n10 2 0\n",
       SAME},
      {"joined in another spelling",
       "user_id,item,rating\n1,10,5\n\"UserId\",Item,Rating\n1,20,4.5\n2,10,0\n", SAME},
      {"names above names", "person,friend\nann,bob\n", .expected = "ann,bob=1"},
      {"such words as ids", "head,tail\ntail,wing\n", .expected = "head,tail=1 tail,wing=1"},
      {"an id beside a title", "user,movie,movie_id,stars\n1,A,10,5\n1,B,20,4.5\n2,A,10,0\n", SAME},
      {"titles above", "My ratings\nSaved,2020\n\nuser,item,rating\n1,10,5\n1,20,4.5\n2,10,0\n",
       SAME},
      {"Excel's hint", "sep=;\n1;10;5\n1;20;4.5\n2;10;0\n", SAME},
      {"a header in a comment", "# item user rating\n10 1 5\n20 1 4.5\n10 2 0\n", SAME},
      {"two files joined", "user,item,rating\n1,10,5\n1,20,4.5\nuser,item,rating\n2,10,0\n", SAME},
      {"by name", "a,b,c,d\n5,10,x,1\n4.5,20,x,1\n0,10,x,2\n", SAME, {.columns = "d,B,a"}},
      {"by position", "5,10,1\n4.5,20,1,x\n0,10,2\n", SAME, {.columns = "3,2,1"}},
      {"a header of numbers",
       "7,8,9\n1,10,5\n1,20,4.5\n2,10,0\n",
       SAME,
       {.header = SPRIG_HEADER_PRESENT}},
      {"data that looks like one",
       "user,item\nb,c\n",
       "b,c=1 user,item=1",
       {.header = SPRIG_HEADER_ABSENT}},
      {"a time is no rating", "user,item,timestamp\n1,10,964982703\n", .expected = "1,10=1"},
      {"nor is a tag", "user,item,tag\n1,10,funny\n", .expected = "1,10=1"},
      {"two columns asked for", "1,10,5\n", "1,10=1", {.columns = "1,2"}},
      {"letters are not names", "a,b\nb,c\n", .expected = "a,b=1 b,c=1"},
      {"nor is an id that recurs", "u,A\nu,1\nu,2\n", .expected = "u,1=1 u,2=1 u,A=1"},
      {"nor is an ISBN", "ann,12X\nbob,123\n", .expected = "ann,12X=1 bob,123=1"},
      {"only a header", "user,item,rating\n", .expected = ""},
  };
  expect_entries("r.txt", cases, LENGTH(cases));
}

static void ids_come_out_as_they_went_in_and_in_order(void **state) {
  (void)state;
  static const reading_case cases[] = {
      {"numeric order", "1,10\n1,9\n1,0\n", .expected = "1,0=1 1,9=1 1,10=1"},
      {"each side by itself", "10,10\n9,9\n9,x\n9,10\n", .expected = "9,10=1 9,9=1 9,x=1 10,10=1"},
      {"leading zeros", "1,7\n1,007\n1,10\n", .expected = "1,007=1 1,10=1 1,7=1"},
      {"signed", "1,9223372036854775807\n1,-7\n1,3\n1,-9223372036854775808\n",
       .expected = "1,-9223372036854775808=1 1,-7=1 1,3=1 1,9223372036854775807=1"},
      {"unsigned", "1,18446744073709551615\n1,2\n", .expected = "1,2=1 1,18446744073709551615=1"},
      {"past 64 bits", "1,18446744073709551616\n1,2\n",
       .expected = "1,18446744073709551616=1 1,2=1"},
      {"not plain", "1,-0\n1,+1\n1,0\n", .expected = "1,+1=1 1,-0=1 1,0=1"},
      {"fractions", "1,12.0\n1,12.5\n", .expected = "1,12.0=1 1,12.5=1"},
      {"perhaps thousands", "1;1.000\n1;1\n", .expected = "1,1=1 1,1.000=1"},
      {"spaces", "Ann Lee\tHeat 2\t5\n", .expected = "Ann Lee,Heat 2=5"},
      {"doubled quotes", "1,\"a \"\"b\"\", c\"\n", .expected = "1,a \"b\", c=1"},
      {"backslashes", "1;\"\\\"88\\\"\";5\n1;\"a\\b\";4\n", .expected = "1,\"88\"=5 1,a\\b=4"},
      {"quotes as text", "1\t\"Al\" Y\n1\t12\" mix\n", .expected = "1,\"Al\" Y=1 1,12\" mix=1"},
      {"guarded formulas", "1,'=A1\n1,''@x\n1,'tis\n", .expected = "1,'@x=1 1,'tis=1 1,=A1=1"},
      {"a quoted comment mark", "\"#a\",1\n", .expected = "#a,1=1"},
  };
  expect_entries("r.txt", cases, LENGTH(cases));
}

static void ratings_are_exact_and_the_last_stands(void **state) {
  (void)state;
  static const reading_case cases[] = {
      {"a tenth", "1,1,4\n1,2,0.1\n", .expected = "1,1=4 1,2=0.1"},
      {"past 24 bits", "1,1,16777217\n", .expected = "1,1=16777217"},
      {"past FP32's range", "1,1,-1e300\n", .expected = "1,1=-1e+300"},
      {"many digits", "1,1,3.14159265358979323846\n", .expected = "1,1=3.14159265358979"},
      {"a comma known to be decimal", "1;1;1,250\n1;2;4,5\n", .expected = "1,1=1.25 1,2=4.5"},
      {"repeats", "1,1,5\n1,2,1\n1,1,2\n1,1,3\n", .expected = "1,1=3 1,2=1"},
  };
  expect_entries("r.txt", cases, LENGTH(cases));
  assert_int_equal(read_graph("r.txt", NULL)->reading.tally.repeats, 2);
}

static void bad_lines_are_named(void **state) {
  (void)state;
  const reading_case cases[] = {
      {"a lone id", "1 2\n2 3\n7\n",
       .expected = "r.txt, line 3: expected 2 fields, as above, but found 1 in '7'"},
      {"a lone id first", "7\n1 2\n2 3\n", .expected = "'7', could hold counts"},
      {"lines count, not rows", "# a\r\n\r\n1,2,3\r\n1,3,x\r\n",
       .expected = "line 4: expected a number"},
      {"a cut file", "1,2,3.5,964982703\n1,3,3", .expected = "line 2: expected 4 fields"},
      {"a cut row with a space", "a,b\nAnn Lee\nc,d\n", .expected = "line 2: expected 2 fields"},
      {"a cut row with a comma", "1;2;3\n1;4,5\n2;2;3\n", .expected = "line 2: expected 3 fields"},
      {"another delimiter than was given", "1,2\n1;3\n", "line 2: expected 2", {.delimiter = ","}},
      {"counts above a cut file", "3 3 4\n1 2\n2 3\n", .expected = "--header "},
      {"an endless first line", format_text("1,2,%*d", SP_LONGEST_ROW, 1),
       .expected = "line 1: expected a row of at most 16777216 bytes"},
      {"an endless row",
       format_text("1,2,3,\"\n%*d\n%*d\"\n", SP_LONGEST_ROW / 2, 1, SP_LONGEST_ROW / 2, 1),
       "line 1: expected a row of at most",
       {.delimiter = ","}},
      {"a stray comma", "user,item,rating\n1,2,4\n1,3,4,5\n",
       .expected = "line 3: expected 3 fields"},
      {"a rating that comes late", "1,2\n1,3,4\n", .expected = "line 2: expected 2 fields"},
      {"no rating", "1,2,3\n1,3,\n", .expected = "give --columns 1,2"},
      {"not a number", "1,2,3\n1,3,NaN\n", .expected = "line 2: expected a number"},
      {"infinity first", "1,2,inf\n1,3,4\n2,3,4\n", .expected = "line 1: expected a"},
      {"a missing rating first", "1,2,NA\n1,3,4\n2,3,4\n", .expected = "line 1: expected a"},
      {"hexadecimal", "1,1,1\n1,2,0x10\n", .expected = "line 2: expected a number"},
      {"thousands by comma", "1;2;1,250\n", .expected = "line 1: expected a rating without"},
      {"thousands by point", "1;1;4,5\n1;2;1.250\n",
       .expected = "line 2: expected a rating without"},
      {"no item", "1,2,3\n1,,3\n", .expected = "line 2: expected an item's id in column 2"},
      {"an open quote", "1,2\n1,\"3\n1,4\n", .expected = "line 2: expected a closing quote"},
      {"an id of two lines", "1,2\n1,\"3\n4\"\n",
       .expected = "line 2: expected an item's id of one line"},
      {"an endless id",
       format_text("1,x%*d\n", SPRIG_ID_CAPACITY, 1),
       "under 4096 bytes",
       {.delimiter = ","}},
      {"controls in a message", "1,1,1\n1,2,\033[2J\n", .expected = "found '?[2J'"},
      {"a missing column",
       "user,item\n1,2\n",
       "r.txt: expected a header with the column 'film'",
       {.columns = "user,film"}},
      {"a column past the end", "1,2\n", "line 1: expected 5 fields", {.columns = "1,5"}},
      {"a failed download", "<!doctype html>\n<html lang=en>\n", .expected = "a web page"},
      {"nothing", "", .expected = "has none"},
      {"gzip", "\x1f\x8b\x08", .expected = "gzip"},
  };
  expect_refusals("r.txt", SPRIG_BAD_FILE, cases, LENGTH(cases));
}

static void bad_options_are_refused(void **state) {
  (void)state;
  static const reading_case cases[] = {
      {"one column", "1,2\n", "two or three", {.columns = "1"}},
      {"column zero", "1,2\n", "positions from 1", {.columns = "0,1"}},
      {"a column twice", "1,2\n", "twice", {.columns = "2,2"}},
      {"a long delimiter", "1,2\n", "delimiter", {.delimiter = ",,"}},
      {"an option from the future", "1,2\n", "lacks", {.reserved = {1}}},
  };
  expect_refusals("r.txt", GrB_INVALID_VALUE, cases, LENGTH(cases));
}

static void the_graph_checks_its_arguments(void **state) {
  (void)state;
  sprig_graph none = NULL;
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_graph_read_ratings(&none, "absent.csv", NULL));
  EXPECT_PART("absent.csv", sprig_last_error());
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_graph_read_ratings(&none, ".", NULL));
  EXPECT_STATUS(GrB_NULL_POINTER, sprig_graph_read_ratings(&none, NULL, NULL));
  OK(sprig_graph_free(&none));

  write_file("r.txt", "123,4\n");
  sprig_graph graph = read_graph("r.txt", NULL);
  char id[4];
  OK(sprig_graph_row_id(id, 4, graph, 0));
  EXPECT_STATUS(GrB_INSUFFICIENT_SPACE, sprig_graph_row_id(id, 3, graph, 0));
  EXPECT_STATUS(GrB_INVALID_INDEX, sprig_graph_column_id(id, 4, graph, 1));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(every_dialect_gives_the_same_ratings),
      TEST_IN_FOLDER(other_delimiters_may_come_after_the_first_rows),
      TEST_IN_FOLDER(headers_choose_the_columns),
      TEST_IN_FOLDER(ids_come_out_as_they_went_in_and_in_order),
      TEST_IN_FOLDER(ratings_are_exact_and_the_last_stands),
      TEST_IN_FOLDER(bad_lines_are_named),
      TEST_IN_FOLDER(bad_options_are_refused),
      TEST_IN_FOLDER(the_graph_checks_its_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
