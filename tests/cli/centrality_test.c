// sprig centrality, and the options of bfs, sssp and pagerank for many sources and for one path.
#include "tests/cli/shell.h"
#include "tests/support/environment.h"

// Two ways from a to d, of which that by b is shorter, and on to e.
#define DIAMOND "from,to,weight\na,b,1\na,c,2\nb,d,1\nc,d,2\nd,e,0.5\n"

static void each_command_prints_its_table(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"centrality --method betweenness", "vertex,score\na,0\nb,1\nc,1\nd,3\ne,0\n"},
      {"sssp --sources s --parents --max-distance 2",
       "source,vertex,distance,parent\nd,d,0,d\nd,e,0.5,d\na,a,0,a\na,b,1,a\na,c,2,a\na,d,2,b\n"},
      {"centrality --method betweenness --weighted --top 2", "vertex,score\nd,3\nb,2\n"},
      {"centrality --method betweenness --sources s", "vertex,score\na,0\nb,2\nc,2\nd,4\ne,0\n"},
      {"centrality --method betweenness --samples 9 --seed 1 --top 1", "vertex,score\nd,3\n"},
      {"centrality --method degree", "vertex,score\na,2\nb,2\nc,2\nd,3\ne,1\n"},
      {"centrality --method degree --weighted --top 1", "vertex,score\nc,4\n"},
      {"centrality --method harmonic --top 2", "vertex,score\nd,2.5\ne,2.3333333\n"},
      {"centrality --method harmonic --weighted --top 1", "vertex,score\ne,3.4666667\n"},
      {"centrality --method eigenvector --undirected --top 1", "vertex,score\nd,0.5573454\n"},
      {"centrality --method katz --alpha 1 --top 1", "vertex,score\ne,0.7171372\n"},
      {"bfs --sources s --max-depth 1",
       "source,vertex,level,parent\nd,d,0,d\nd,e,1,d\na,a,0,a\na,b,1,a\na,c,1,a\n"},
      {"bfs --source c --target e", "vertex,level,parent\nc,0,c\nd,1,c\ne,2,d\n"},
      {"bfs --source c --target c", "vertex,level,parent\nc,0,c\n"},
      {"bfs --source c --target a", "vertex,level,parent\n"},
      {"sssp --source e --target a --undirected", "vertex,distance\ne,0\nd,0.5\nb,1.5\na,2.5\n"},
      {"sssp --source b --parents", "vertex,distance,parent\na,,\nb,0,b\nc,,\nd,1,b\ne,1.5,d\n"},
      {"sssp --source a --max-distance 0", "vertex,distance\na,0\nb,\nc,\nd,\ne,\n"},
      {"sssp --sources s --target b --format tsv", "source\tvertex\tdistance\na\ta\t0\na\tb\t1\n"},
      {"pagerank --personalize-each s --top 1 --damping 0.5 --titles titles",
       "source,vertex,score,title\nd,d,0.6666667,Dee\na,a,0.5333333,Ay\n"},
      {"pagerank --personalize a=3,e --top 2 --damping 0", "vertex,score\na,0.75\ne,0.25\n"},
      {"pagerank --personalize-each lists --top 2 --damping 0 --precision single",
       "source,vertex,score\ne,a,0.9\ne,e,0.1\nb,b,0.5\nb,c,0.5\n"},
  };
  write_file("g", DIAMOND);
  write_file("s", "d\na\n");
  write_file("lists", "e, a=9\nb,c\n");
  write_file("titles", "id,title\na,Ay\nd,Dee\n");
  for (int i = 0; i < by_effort(LENGTH(cases), 2); i++)
    expect_close(cases[i][1], output_of(format_text("sprig %s g", cases[i][0])), 1e-6);
}

static void hubs_lead_to_authorities(void **state) {
  (void)state;
  write_file("g", "from,to\nx,y\nx,z\nw,z\n");
  expect_close("vertex,score\nx,0.618034\n", output_of("sprig centrality g --method hubs --top 1"),
               1e-6);
  expect_close("vertex,score\nz,0.618034\n",
               output_of("sprig centrality g --method authorities --top 1"), 1e-6);
}

static void sources_may_be_written_in_many_ways(void **state) {
  (void)state;
  static const char *const files[] = {"vertex\r\n\r\n\"x, y\"\r\n  -b \r\n", "# two\nx, y\n'-b",
                                      "score,vertex\n2,\"x, y\"\n,\n1,'-b\n",
                                      "id\tname\nx, y\tEx\n-b\tBee\n"};
  write_file("g", "from,to\n\"x, y\",-b\n-b,c\n");
  for (int i = 0; i < by_effort(LENGTH(files), 1); i++) {
    write_file("s", files[i]);
    EXPECT_TEXT("source,vertex,distance\n\"x, y\",\"x, y\",0\n'-b,'-b,0\n",
                output_of("sprig sssp g --sources s --max-distance 0"));
  }
}

static void one_side_is_kept_for_each_source(void **state) {
  (void)state;
  write_file("r", SMALL_TABLE);
  write_file("s", "user:4\nitem:10\n");
  EXPECT_TEXT(
      "source,vertex,level,parent\nuser:4,4,0,user:4\nitem:10,1,1,item:10\nitem:10,2,1,item:10\n",
      output_of("sprig bfs r --sources s --only users --max-depth 1"));
  EXPECT_TEXT(
      "source,vertex\nuser:4,40\nitem:10,10\n",
      output_of("sprig pagerank r --personalize-each s --only items --top 1 | cut -d, -f1,2"));
  EXPECT_TEXT(
      "vertex,level\n2,0\n3,2\n",
      output_of("sprig bfs r --source user:2 --target user:3 --only users | cut -d, -f1,2"));
}

static void batches_give_what_single_runs_do(void **state) {
  (void)state;
  skip_at_low_effort();
  output_of("sprig convert gen:kron-7 -o g.sprig && seq 100 >s");
  const char *all =
      output_of("sprig sssp g.sprig --sources s --report report.json | sed -n 's/^90,//p'");
  EXPECT_TEXT(output_of("sprig sssp g.sprig --source 90 | sed '1d; /,$/d'"), all);
  assert_int_equal(reported("sources"), 100);
}

static void mistakes_are_explained(void **state) {
  (void)state;
  static const mistake mistakes[] = {
      {2, "sprig centrality g", "needs a --method"},
      {2, "sprig centrality g --method katz --samples 2", "betweenness or harmonic"},
      {2, "sprig centrality g --method harmonic --samples 2 --sources s", "both"},
      {2, "sprig centrality g --method harmonic --seed 2", "--samples"},
      {2, "sprig centrality g --method hubs --alpha 2", "--method katz"},
      {2, "sprig centrality g --method katz --alpha 0", "above 0"},
      {2, "sprig centrality g --method degree --tolerance 1", "eigenvector"},
      {2, "sprig centrality g --method hubs --tolerance 0", "above 0"},
      {3, "sprig centrality g --undirected --method katz --alpha 1", "below about 0.468"},
      {3, "sprig centrality g --undirected --method eigenvector --max-iterations 2",
       "not converged"},
      {3, "sprig pagerank g --personalize-each s --max-iterations 2", "not converged"},
      {1, "printf 'from,to,weight\\na,b,0\\n' | sprig centrality - --method betweenness --weighted",
       "above 0"},
      {2, "sprig bfs g --source a --sources s", "both"},
      {2, "sprig pagerank g --personalize a --personalize-each s", "both"},
      {2, "sprig pagerank g --personalize a=0", "above 0"},
      {2, "sprig sssp g --source a --max-distance -1", "at least 0"},
      {2, "sprig sssp g --source a --parents --gpus 2 --backend cpu", "with --gpus 1"},
      {2, "sprig bfs g --sources s --gpus 2 --backend cpu", "with --gpus 1"},
      {2, "sprig bfs g --sources s --format graphml", "no place"},
      {2, "sprig bfs g --sources s -o s", "overwritten"},
      {2, "sprig scale bfs g --sources s", "takes no --sources"},
      {1, "sprig bfs g --source a --target z", "--target"},
      {1, "printf 'z\\na\\n' | sprig bfs g --sources -", "'z'"},
      {1, "printf 'a\\nb,c\\n' | sprig bfs g --sources -", "line 2"},
      {1, "printf 'id\\n' | sprig centrality g --method harmonic --sources -", "has none"},
      {1, "printf 'a\\n#N/A\\n' | sprig bfs g --sources -", "'#N/A'"},
      {1, "printf 'a=x\\n' | sprig pagerank g --personalize-each -", "'x'"},
      {0, "sprig sssp g --source a --target e --max-distance 1", "no path within the limit"},
  };
  write_file("g", DIAMOND);
  write_file("s", "a\n");
  expect_explained(mistakes, LENGTH(mistakes));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(each_command_prints_its_table),
      TEST_IN_FOLDER(hubs_lead_to_authorities),
      TEST_IN_FOLDER(sources_may_be_written_in_many_ways),
      TEST_IN_FOLDER(one_side_is_kept_for_each_source),
      TEST_IN_FOLDER(batches_give_what_single_runs_do),
      TEST_IN_FOLDER(mistakes_are_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
