// sprig cores, truss, clustering, similarity, forest, backbone, communities and modularity.
#include "tests/cli/shell.h"
#include "tests/support/environment.h"

// Two triangles, and a heavy bridge from c to d.
#define BARBELL "from,to,weight\na,b,1\nb,c,2\nc,a,3\nc,d,30\nd,e,1\ne,f,1\nf,d,1\n"

static void each_command_prints_its_table(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"communities", "vertex,community\na,a\nb,a\nc,a\nd,d\ne,d\nf,d\n"},
      {"truss --k 3", "a,b,truss\na,b,3\na,c,3\nb,c,3\nd,e,3\nd,f,3\ne,f,3\n"},
      {"communities --method louvain --resolution 0.1 --seed 3",
       "vertex,community\na,a\nb,a\nc,a\nd,a\ne,a\nf,a\n"},
      {"communities --method propagation --iterations 1",
       "vertex,community\na,b\nb,a\nc,a\nd,c\ne,d\nf,d\n"},
      {"cores", "vertex,core\na,2\nb,2\nc,2\nd,2\ne,2\nf,2\n"},
      {"truss --k 4", "a,b,truss\n"},
      {"components --strong", "vertex,component\na,a\nb,a\nc,a\nd,d\ne,d\nf,d\n"},
      {"similarity --weight count",
       "a,b,weight\na,b,1\na,c,1\nb,c,1\nc,d,0\nd,e,1\nd,f,1\ne,f,1\n"},
      {"similarity --pairs pairs", "a,b,weight\nd,a,0.25\na,f,0\nd,a,0.25\nb,b,1\n"},
      {"forest", "a,b,weight\na,b,1\nb,c,2\nc,d,30\nd,e,1\nd,f,1\n"},
      {"forest --maximum", "a,b,weight\na,c,3\nb,c,2\nc,d,30\nd,e,1\nd,f,1\n"},
      {"backbone", "a,b,weight,p\nc,d,30,0.00390625\n"},
      {"backbone --titles titles", "a,b,weight,p,a_title,b_title\nc,d,30,0.00390625,Sea,Dee\n"},
      {"clustering",
       "vertex,clustering\na,0.5\nb,0.5\nc,0.1666666667\nd,0.1666666667\ne,0.5\nf,0.5\n"},
      {"modularity --labels labels", "modularity\n0.3571428571\n"},
  };
  write_file("g", BARBELL);
  write_file("pairs", "source,target\nd,a\na,f\nd,a\nb,b\n");
  write_file("titles", "id,title\na,Ay\nb,Bee\nc,Sea\nd,Dee\n");
  write_file("labels", "vertex,label\nf,x\na,y\nb,y\nc,y\nd,x\ne,x\n");
  for (int i = 0; i < by_effort(LENGTH(cases), 2); i++)
    expect_close(cases[i][1], output_of(format_text("sprig %s g", cases[i][0])), 1e-9);
}

static void reported_modularity_is_that_of_the_table(void **state) {
  (void)state;
  write_file("g", BARBELL);
  const char *table = output_of("sprig communities g --weighted --report report.json | "
                                "sprig modularity g --weighted --labels -");
  expect_close(format_text("modularity\n%.17g\n", reported("modularity")), table, 1e-12);
  assert_int_equal(reported("communities"), 3);
}

static void mistakes_are_explained(void **state) {
  (void)state;
  static const mistake mistakes[] = {
      {2, "sprig communities g --resolution 0", "above 0"},
      {2, "sprig communities g --iterations 3", "--method propagation"},
      {2, "sprig communities g --method propagation --seed 1", "takes no"},
      {2, "sprig communities g --plot g.png", ".svg"},
      {2, "sprig backbone g --alpha 0", "--alpha"},
      {2, "sprig backbone g --format mtx", "two values"},
      {2, "sprig modularity g", "--labels"},
      {2, "sprig components g --strong --gpus 2 --backend cpu", "--strong"},
      {2, "cp g p; sprig similarity g --pairs p -o p", "overwritten"},
      {1, "printf 'u,v\\na,z\\n' | sprig similarity g --pairs -", "'z'"},
      {1, "printf 'a,b\\nc,\\n' | sprig similarity g --pairs -", "fill it in, or remove the row"},
      {1, "printf ',u,v\\n0,a,b\\n' | sprig similarity g --pairs -", "remove the column"},
      {1, ": | sprig similarity g --pairs -", "standard input: expected pairs"},
      {1, "echo u,v >p; sprig similarity g --pairs p", "p: expected pairs"},
      {1, "printf 'a,1\\nb,\\n' | sprig modularity g --labels -", "fill it in"},
      {1, "printf 'a,1\\nb,1\\n' | sprig modularity g --labels -", "'c' has no label"},
      {1, "printf 'a,1\\na,2\\n' | sprig modularity g --labels -", "'a' has two labels"},
      {1, "echo 1 2 -1 | sprig communities - --weighted", "negative"},
  };
  write_file("g", BARBELL);
  expect_explained(mistakes, LENGTH(mistakes));
}

static void a_picture_keeps_titles_as_text(void **state) {
  (void)state;
  write_file("g", BARBELL);
  write_file("titles", "id,title\na,<b>&\nb,Bee\nc,Sea\nd,Dee\n");
  output_of("sprig communities g --titles titles --plot g.svg");
  const char *svg = read_file("g.svg");
  EXPECT_PART("6 vertices, in 2 communities. Modularity 0.357.", svg);
  EXPECT_PART(">&lt;b&gt;&amp;</text>", svg);
  EXPECT_PART(">f</text>", svg);
  EXPECT_TEXT("7\n", output_of("grep -c '<path' g.svg"));
}

static void a_picture_has_room_for_any_graph(void **state) {
  (void)state;
  skip_at_low_effort();
  output_of("sprig communities gen:road-50 --plot g.svg");
  EXPECT_PART("The best-connected 2000 of 2500 vertices", read_file("g.svg"));
  EXPECT_TEXT("2000\n", output_of("grep -c '<title>' g.svg"));
  for (int vertices = 0; vertices <= 300; vertices += 300) {
    output_of(format_text("printf '%%%%%%%%MatrixMarket matrix coordinate pattern general\\n"
                          "%d %d 0\\n' | sprig communities - --plot g.svg && ! grep -i nan g.svg",
                          vertices, vertices));
    EXPECT_PART(format_text("in %d communities", vertices), read_file("g.svg"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(each_command_prints_its_table),
      TEST_IN_FOLDER(reported_modularity_is_that_of_the_table),
      TEST_IN_FOLDER(mistakes_are_explained),
      TEST_IN_FOLDER(a_picture_keeps_titles_as_text),
      TEST_IN_FOLDER(a_picture_has_room_for_any_graph),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
