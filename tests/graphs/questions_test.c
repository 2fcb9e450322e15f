// Tables that could mean two things: what is taken, what is asked, and where the advice leads.
#include "tests/graphs/graph_cases.h"

#define RING "1 2\n2 3\n3 4\n4 1\n"
#define RING_ENTRIES "1,2=1 2,3=1 3,4=1 4,1=1"
#define TRUST "1,2,8,1400000000\n2,1,-4,1400000100\n"
#define STATIONS "stop1,stop2,route,time\n1,2,9,1\n2,3,9,5\n"
#define COLUMNS(list) .answer.read.columns = (list)

typedef struct {
  const char *about, *text;
  const char *entries;        // What is read, given the answer if there is a question.
  const char *offer;          // Flags that the question must offer, or NULL if there is none.
  sprig_graph_options answer; // The same as options.
  const char *vertices;       // In id order, if they are to be checked.
} table_case;

static sprig_status read_and_lend(sprig_graph *graph, const sprig_graph_options *options,
                                  bool as_ratings) {
  *graph = NULL;
  SP_TRY(as_ratings ? sprig_graph_read_ratings(graph, "t.txt", options ? &options->read : NULL)
                    : sprig_graph_read(graph, "t.txt", options));
  GrB_Matrix matrix;
  return sprig_graph_matrix(&matrix, keep_graph(*graph));
}

static void expect_cases(const table_case *cases, int count, bool as_ratings) {
  for (const table_case *c = cases; c < cases + count; c++) {
    describe_case("%s", c->about);
    write_file("t.txt", c->text);
    sprig_graph graph;
    if (c->offer) {
      EXPECT_STATUS(SPRIG_BAD_FILE, read_and_lend(&graph, NULL, as_ratings));
      EXPECT_PART(c->offer, sprig_last_error());
    }
    OK(read_and_lend(&graph, &c->answer, as_ratings));
    EXPECT_TEXT(c->entries, spell_graph(graph));
    if (c->vertices) EXPECT_TEXT(c->vertices, spell_vertices(graph));
  }
}

#define EXPECT_GRAPHS(cases) expect_cases(cases, LENGTH(cases), false)
#define EXPECT_RATINGS(cases) expect_cases(cases, LENGTH(cases), true)

static void a_question_shows_the_rows_and_each_reading(void **state) {
  (void)state;
  write_file("t.txt", STATIONS);
  sprig_graph graph;
  EXPECT_STATUS(SPRIG_BAD_FILE, read_and_lend(&graph, NULL, false));
  EXPECT_TEXT("t.txt: more than one column could be the weight.\n"
              "    1      2      3      4\n"
              "    stop1  stop2  route  time\n"
              "    1      2      9      1\n"
              "    2      3      9      5\n"
              "  Give one of:\n"
              "    --columns 1,2,3             for the weights in 'route'\n"
              "    --columns 1,2,4             for the weights in 'time'\n"
              "    --columns 1,2               for no weights",
              sprig_last_error());
}

static void what_a_table_declares_is_obeyed(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"RecBole", "user_id:token\titem_id:token\trating:float\ttimestamp:float\n1\t1\t4\t9e8\n",
       .entries = "user:1,item:1=4 item:1,user:1=4"},
      {"RecBole's triples", "head_id:token\trelation_id:token\ttail_id:token\n1\t7\t2\n",
       .entries = "1,2=1"},
      {"Neo4j", ":END_ID(P),:START_ID(P),:TYPE,cost:int\n1,2,KNOWS,3\n", .entries = "2,1=3"},
      {"SNAP", "# Undirected graph: g.txt\n# Nodes: 2 Edges: 1\n1\t2\n", .entries = "1,2=1 2,1=1"},
      {"a later comment", "# Friends\n# An undirected network\n1 2\n", .entries = "1,2=1 2,1=1"},
      {"SNAP overruled", "# Undirected graph\n1 2\n", "1,2=1", .answer.directed = true},
      {"Gephi", "Source,Target,Type,Id,Weight\nA,B,Undirected,7,2\n", .entries = "A,B=2 B,A=2"},
      {"Gephi, mixed", "Source,Target,Type\nA,B,Directed\nB,C,Undirected\n",
       .entries = "A,B=1 B,C=1 C,B=1"},
      {"origins", "DEST_PORT,ORIGIN_PORT,count\nB,A,3\n", .entries = "A,B=3"},
      {"trips", "start_time,end_station_id,start_station_id,start_lat\n09:00,2,1,\n",
       .entries = "1,2=1"},
      {"twins", "hero1,hero2\nann,bob\n", .entries = "ann,bob=1"},
      {"no twins", "node1,node2\nnode3,node1\n", .entries = "node1,node2=1 node3,node1=1"},
      {"the only candidate", "from,to,time\nA,B,10\n", .entries = "A,B=10"},
      {"a time that is none", "from,to,time\nA,B,1400000000\n", .entries = "A,B=1"},
      {"a named weight", "from,to,lanes,weight\nA,B,2,7\n", .entries = "A,B=7"},
      {"a remark", "# Unweighted, undirected\n1 2\n", .entries = "1,2=1 2,1=1"},
      {"a column of truths", "from,to,directed\n1,2,false\n", .entries = "1,2=1 2,1=1"},
      {"triples", "subject,predicate,object\na,p,b\n", .entries = "a,b=1"},
      {"citations", "cited,citing\n1,2\n", .entries = "2,1=1"},
      {"contacts", "t,i,j\n20,1,2\n", .entries = "1,2=1"},
      {"words above dates", "clerk,boss,since\nann,bob,2020-01-01\n", .entries = "ann,bob=1"},
      {"roads that are not indented",
       "<END OF METADATA>\n~\tinit_node\tterm_node\tlength\t;\n1\t2\t6\t;\n", .entries = "1,2=6"},
      {"DIMACS's edges", "c\np edge 3 1\nn 1 9\ne 1 2\n", "1,2=1 2,1=1", .vertices = "1 2 3"},
      {"counted from both ends", "p col 2 2\ne 1 2\n", .entries = "1,2=1 2,1=1"},
      {"capacities", "p max 2 2\nn 1 s\nn 2 t\na 1 2 3\na 1 2 4\n", .entries = "1,2=7"},
      {"senders", "kind,send_col,receive_col\nx,1,2\n", .entries = "1,2=1"},
      {"roads below their metadata",
       "<NUMBER OF NODES> 2\t\t\n<ORIGINAL HEADER>~\tFrom\tTo\n<END OF METADATA>\t\t\n\n"
       "~\tinit_node\tterm_node\tlength\t;\n\t1\t2\t6\t;\n\t2\t1\t7\t;\n",
       .entries = "1,2=6 2,1=7"},
      {"Markdown", "| from | to |\n|:---|---|\n| A | B |\n", "A,B=1", .vertices = "A B"},
      {"a database",
       "+---+---+---+\n| src | dst | km |\n+---+---+---+\n| -1 | 2 | 3 |\n+---+---+---+\n",
       .entries = "-1,2=3"},
      {"an arrow", "1 -> 2\n", .entries = "1,2=1"},
      {"a line", "a -- b\n", .entries = "a,b=1 b,a=1"},
      {"a line overruled", "a -- b\n", "a,b=1", .answer.directed = true},
      {"a line between sides", "a -- b\n", "user:a,item:b=1 item:b,user:a=1",
       .answer.sides = SPRIG_SIDES_TWO},
      {"mixed arrows", "1 -> 2\n2 <-> 3\n", .entries = "1,2=1 2,3=1 3,2=1"},
  };
  EXPECT_GRAPHS(cases);
}

static void a_quantity_is_not_passed_over(void **state) {
  (void)state;
  static const char *const cells[] = {"10%", "-$4.50", "4 €", "3 USD", "12ms", "\"1,200.5\""};
  for (int i = 0; i < LENGTH(cells); i++) {
    describe_case("%s", cells[i]);
    write_file("t.txt", format_text("from,to,stake\nA,B,%s\n", cells[i]));
    sprig_graph graph;
    EXPECT_STATUS(SPRIG_BAD_FILE, read_and_lend(&graph, NULL, false));
    EXPECT_PART("write a plain number, or to read no weights, give --columns 1,2",
                sprig_last_error());
    OK(read_and_lend(&graph, &(sprig_graph_options){.read.ignore_weights = true}, false));
    EXPECT_TEXT("A,B=1", spell_graph(graph));
  }
  static const table_case codes[] = {{"a code", "from,to,bus\nA,B,10A\n", .entries = "A,B=1"}};
  EXPECT_GRAPHS(codes);
}

static void konect_gives_the_meaning_of_its_weights(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"unweighted", "% asym unweighted\n1 2 7 100\n", .entries = "1,2=1"},
      {"multiple edges", "% asym positive\n1 2\n1 2\n2 1\n", .entries = "1,2=2 2,1=1"},
      {"ratings", "% asym multiweighted\n1 2 5\n1 2 3\n", .entries = "1,2=3"},
      {"removed", "% asym dynamic\n1 2 1 1\n2 3 1 2\n2 3 -1 3\n", "1,2=1", .vertices = "1 2 3"},
      {"out of order", "% asym dynamic\n1 2 +1 9\n1 2 +1 1\n1 2 -1 5\n", .entries = "1,2=1"},
      {"from the other end", "% sym dynamic\n1 2 1 1\n2 1 -1 1\n", .entries = ""},
      {"sizes", "% asym unweighted\n% 1 4 4\n1 3\n", "1,3=1", .vertices = "1 2 3 4"},
  };
  EXPECT_GRAPHS(cases);
}

static void a_first_row_may_hold_counts(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"vertices and edges", "5 4\n" RING, RING_ENTRIES, .vertices = "1 2 3 4 5"},
      {"from zero", "5 4\n0 1\n1 2\n2 3\n3 0\n", "0,1=1 1,2=1 2,3=1 3,0=1",
       .vertices = "0 1 2 3 4"},
      {"on two lines", "3\n1\n1 2\n", "1,2=1", .vertices = "1 2 3"},
      {"edges", "4\n" RING, RING_ENTRIES, .vertices = "1 2 3 4"},
      {"as in Matrix Market", "4 4 4\n" RING, .entries = RING_ENTRIES},
      {"above weights", "2 1\n1 2 0.5\n", .entries = "1,2=0.5"},
      {"belied by an id", "1 4\n" RING, .entries = "1,2=1 1,4=1 2,3=1 3,4=1 4,1=1"},
      {"too few rows to tell", "4 2\n1 2\n2 3\n", "1,2=1 2,3=1", "--header", .vertices = "1 2 3 4",
       .answer.read.header = SPRIG_HEADER_PRESENT},
      {"above a cut file", "4 9\n" RING, RING_ENTRIES " 4,9=1", "--no-header",
       .answer.read.header = SPRIG_HEADER_ABSENT},
      {"only vertices", "6\n" RING, RING_ENTRIES, "--header", .vertices = "1 2 3 4 5 6",
       .answer.read.header = SPRIG_HEADER_PRESENT},
  };
  EXPECT_GRAPHS(cases);
}

static void a_first_row_may_be_a_header(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"ids that never recur", "p,q\na,b\nb,c\n", "a,b=1 b,c=1", "--header",
       .answer.read.header = SPRIG_HEADER_PRESENT},
      {"or a lone pair", "p,q\na,b\n", "a,b=1 p,q=1", "--no-header",
       .answer.read.header = SPRIG_HEADER_ABSENT},
      {"ids of one pattern", "x1y,x2y\nx3y,x4y\n", .entries = "x1y,x2y=1 x3y,x4y=1"},
      {"pandas", "0,1,2\n7,8,5\n", "7,8=5", "--header", .answer.read.header = SPRIG_HEADER_PRESENT},
      {"pandas above text", "0,1\na,b\n", .entries = "a,b=1"},
  };
  EXPECT_GRAPHS(cases);
}

static void ids_are_asked_for_unless_one_pair_stands_out(void **state) {
  (void)state;
  static const table_case ratings[] = {
      {"row numbers", "0,7,8,5\n1,7,9,4\n2,8,8,3\n", "7,8=5 7,9=4 8,8=3", "--columns 2,3,4",
       COLUMNS("2,3,4")},
      {"a till", "2021-05-01,09:00,1,Tea\n2021-05-01,09:00,1,Bun\n", "1,Bun=1 1,Tea=1",
       "--columns 3,4 ", COLUMNS("3,4")},
      {"invoices", "OrderNo,StockCode,Text,Quantity,CustomerID\n5,1A,MUG,2,7\n", "5,1A=2",
       "--columns 1,2,4", COLUMNS("1,2,4")},
      {"two kinds of item", "user,artist,track\n1,2,3\n", "1,3=1", "--columns 1,3", COLUMNS("1,3")},
      {"an unfamiliar key", "visit_id,user,venue\n1,5,6\n2,5,7\n3,5,8\n", "5,6=1 5,7=1 5,8=1",
       "--columns 2,3", COLUMNS("2,3")},
      {"numbered items", "Item1,Item2,Item3\ntea,jam,rye\nbun,,\n",
       "1,jam=1 1,rye=1 1,tea=1 2,bun=1", "--input-format baskets --header",
       .answer.read = {.format = SPRIG_FORMAT_BASKETS, .header = SPRIG_HEADER_PRESENT}},
      {"truths", "tea,jam,bun\nTrue,False,True\nFalse,True,False\n", "1,bun=1 1,tea=1 2,jam=1",
       "--input-format matrix", .answer.read.format = SPRIG_FORMAT_MATRIX},
      {"truths beside row numbers", ",tea,jam\n0,TRUE,FALSE\n1,TRUE,TRUE\n",
       "0,tea=1 1,jam=1 1,tea=1", "--input-format matrix",
       .answer.read.format = SPRIG_FORMAT_MATRIX},
      {"lists under a plural", "order,items\n1,\"jam,tea\"\n", "1,jam,tea=1", "explode",
       COLUMNS("1,2")},
      {"lists in brackets", "user,seen\n1,\"[5, 6]\"\n", "1,[5, 6]=1", "--columns 1,2 ",
       COLUMNS("1,2")},
      {"a comma in a name", "user,artist\n1,\"Doe, Jo\"\n", .entries = "1,Doe, Jo=1"},
      {"two named ids", "userID,placeID,rating,food_rating\nU1,10,2,1\n", .entries = "U1,10=2"},
      {"the key of a row", "id,follower_id,followee_id\n1,5,6\n4,5,7\n", .entries = "5,6=1 5,7=1"},
      {"one familiar", "id,user_id,venue_id,stars\n1,5,6,4\n", .entries = "5,6=4"},
      {"no other id", "id,friend,weight\n1,5,6\n2,5,7\n", .entries = "1,5=6 2,5=7"},
      {"the key of a rating", "ratingid,user,item,stars\n9,5,6,4\n", .entries = "5,6=4"},
      {"a rating all the same", "user,item,shopId,paid\n5,6,7,8\n", .entries = "5,6=8"},
      {"mixed delimiters", "1,10;5\n", .entries = "1,10=5"},
  };
  EXPECT_RATINGS(ratings);
  static const table_case graphs[] = {
      {"routes", "XA,1,AAA,11,BBB,12,,0\nXA,1,BBB,12,CCC,13,Y,0\n", "AAA,BBB=1 BBB,CCC=1",
       "--columns 3,5", COLUMNS("3,5")},
      {"an id's number, which is no weight", "x,A,B,8\ny,C,B,8\nx,B,A,7\ny,C,A,7\n",
       "A,B=1 B,A=1 C,A=1 C,B=1", "--columns 2,3 ", COLUMNS("2,3")},
      {"nominations", "id,pick1,pick2,pick3\n1,2,3,\n2,1,,\n", "1,2=1 1,3=1 2,1=1",
       "--input-format adjacency --header",
       .answer.read = {.format = SPRIG_FORMAT_ADJACENCY, .header = SPRIG_HEADER_PRESENT}},
      {"triples", "ann likes bob\nbob hates cy\n", "ann,bob=1 bob,cy=1", "--columns 1,3",
       COLUMNS("1,3")},
      {"a source of data", "drug,target,source_db\nx,y,z\n", "x,y=1", "--columns 1,2",
       COLUMNS("1,2")},
      {"years", "node1,node2,start,end\n1,2,1990,1995\n", "1,2=1", "--columns 1,2", COLUMNS("1,2")},
      {"a time first", "1300000020 1 2\n1300000040 2 3\n", "1,2=1 2,3=1", "--columns 2,3",
       COLUMNS("2,3")},
      {"a relation between numbers", "1 is 2\n2 is 3\n3 is 1\n", "1,2=1 2,3=1 3,1=1",
       "--columns 1,3", COLUMNS("1,3")},
      {"airports or cities", "origin_port,origin_city,dest_port,dest_city\nA,X,B,Y\n", "A,B=1",
       "--columns 1,3", COLUMNS("1,3")},
      {"a weight after the ids", "a b 0.5 x\nb c 1.5 y\n", .entries = "a,b=0.5 b,c=1.5"},
  };
  EXPECT_GRAPHS(graphs);
}

static void weights_are_asked_for_unless_one_column_stands_out(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"two numbers", STATIONS, "1,2=1 2,3=5", "--columns 1,2,4", COLUMNS("1,2,4")},
      {"scores", "protein1 protein2 fusion combined_score\np q 0 900\n", "p,q=900",
       "--columns 1,2,4", COLUMNS("1,2,4")},
      {"ties", "ego,alter,friend_tie,work_tie\n1,2,3,4\n", "1,2=3", "--columns 1,2,3",
       COLUMNS("1,2,3")},
      {"Unix times", "1 2 1100000000\n2 3 1100000500\n", "1,2=1 2,3=1", "--columns 1,2 ",
       COLUMNS("1,2")},
      {"a date", "1,2,2020-01-31\n", .entries = "1,2=1"},
      {"a weight and a time", "1 2 0.5 1100000000\n", "1,2=0.5", .answer.sides = SPRIG_SIDES_ONE},
  };
  EXPECT_GRAPHS(cases);
}

static void sides_are_asked_for_where_ids_would_merge(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"trust", TRUST, "1,2=8 2,1=-4", "--no-bipartite", .answer.sides = SPRIG_SIDES_ONE},
      {"other ids at each end", "ann,tea,4,1400000000\n",
       .entries = "user:ann,item:tea=4 item:tea,user:ann=4"},
      {"ml-100k by its times", "1\t1\t4\t881250949\n",
       .entries = "user:1,item:1=4 item:1,user:1=4"},
      {"two kinds of number", "student_id,course_id\n1,1\n", "user:1,item:1=1 item:1,user:1=1",
       "--bipartite", .answer.sides = SPRIG_SIDES_TWO},
      {"Neo4j's sets", ":START_ID(Cook),:END_ID(Dish)\n1,1\n", "user:1,item:1=1 item:1,user:1=1",
       "--bipartite", .answer.sides = SPRIG_SIDES_TWO},
      {"shared names", "employee,manager,years\nann,bob,1\nbob,cy,2\n",
       .entries = "ann,bob=1 bob,cy=2"},
      {"friends", "user_id,friend_id\n1,2\n2,1\n", .entries = "1,2=1 2,1=1"},
      {"related things", "product_id,related_product_id\n1,2\n2,1\n", .entries = "1,2=1 2,1=1"},
  };
  EXPECT_GRAPHS(cases);
}

static void repeats_are_asked_about_where_they_could_add_up(void **state) {
  (void)state;
  static const table_case graphs[] = {
      {"sum", "1 2 5\n1 2 5\n", "1,2=10", "--duplicates sum", .answer.repeat = SPRIG_REPEAT_SUM},
      {"max", "1 2 7\n1 2 5\n", "1,2=7", "--duplicates max",
       .answer.repeat = SPRIG_REPEAT_HEAVIEST},
      {"past FP32", "1 2 16777216\n1 2 1\n", "1,2=16777217", .answer.repeat = SPRIG_REPEAT_SUM},
      {"no weights", "1 2\n1 2\n", .entries = "1,2=1"},
      {"counted", "1 2\n1 2\n", "1,2=2", .answer.repeat = SPRIG_REPEAT_SUM},
      {"from both ends", "a,b,weight\n1,2,5\n2,1,5\n2,3,1\n", .entries = "1,2=5 2,1=5 2,3=1 3,2=1"},
      {"all from both ends, summed", "a,b,weight\n1,2,5\n2,1,5\n2,2,3\n", "1,2=5 2,1=5 2,2=3",
       .answer.repeat = SPRIG_REPEAT_SUM},
      {"twice from each end", "a,b,weight\n1,2,5\n2,1,5\n1,2,5\n2,1,5\n", "1,2=5 2,1=5",
       "--duplicates last", .answer.repeat = SPRIG_REPEAT_LAST},
      {"weights swapped", "a,b,weight\n1,2,5\n2,1,6\n2,3,6\n3,2,5\n", "1,2=6 2,1=6 2,3=5 3,2=5",
       "--duplicates last", .answer.repeat = SPRIG_REPEAT_LAST},
      {"two flows", "a,b,weight\n1,2,5\n2,1,6\n2,2,3\n", "1,2=11 2,1=11 2,2=3", "--duplicates sum",
       .answer.repeat = SPRIG_REPEAT_SUM},
      {"twice from one end", "a,b,weight\n1,2,5\n1,2,5\n", "1,2=5 2,1=5", "--duplicates last",
       .answer.repeat = SPRIG_REPEAT_LAST},
  };
  EXPECT_GRAPHS(graphs);
  static const table_case ratings[] = {
      {"ratings", "user,item,rating\n1,2,5\n1,2,3\n", .entries = "1,2=3"},
      {"a bare table", "1,2,5\n1,2,3\n", .entries = "1,2=3"},
      {"plays", "user,artist,plays\n1,a,100\n1,a,1\n", "1,a=101", "--duplicates sum",
       .answer.read.repeat = SPRIG_REPEAT_SUM},
      {"pairs from both ends", "a,b,weight\n1,2,5\n2,1,5\n", .entries = "1,2=5 2,1=5"},
  };
  EXPECT_RATINGS(ratings);
}

static void no_row_or_id_is_lost(void **state) {
  (void)state;
  static const table_case cases[] = {
      {"hashtags", "from,to\n#a,#b\nc,#a\n", .entries = "#a,#b=1 c,#a=1"},
      {"only hashtags first", "tag,word,n\n#a,b,1\n#c,b,2\n", .entries = "#a,b=1 #c,b=2"},
      {"a row or a comment", "from,to\na,b\n#b,c\n", "#b,c=1 a,b=1", "--no-comments",
       .answer.read.comments = SPRIG_COMMENTS_ABSENT},
      {"said to be a comment", "from,to\na,b\n#b,c\n", "a,b=1", "--comments",
       .answer.read.comments = SPRIG_COMMENTS_PRESENT},
      {"numbers commented out", "1,2\n#2,3\n", .entries = "1,2=1"},
      {"R's exponents", "\"from\",\"to\"\n99999,1e+05\n100000,1.2e+07\n",
       .entries = "99999,100000=1 100000,12000000=1"},
      {"apostrophes of their own", "from,to\n'@a,b\n@a,c\n", .entries = "'@a,b=1 @a,c=1"},
      {"stray quotes", "from\tto\tnote\n1\t2\t\"Hi\n2\t3\tok\n3\t4\t12\"\n",
       .entries = "1,2=1 2,3=1 3,4=1"},
      {"gaps", "1,2,5\n1,NA,4\n,3,1\n2,1,\n", "1,2=5", "line 2", .answer.read.skip_missing = true},
      {"a gap among words", "from,to\nann,null\n", "ann,null=1", "--no-skip-missing",
       .answer.read.keep_missing = true},
      {"Namibia", "from,to\nZA,NA\nNA,AO\nAO,ZA\n", .entries = "AO,ZA=1 NA,AO=1 ZA,NA=1"},
      {"in quotes", "from,to\nann,bob\nann,\"NA\"\n", .entries = "ann,NA=1 ann,bob=1"},
      {"rounded", "1,2\n1,9.78E+12\n", "1,2=1", "spreadsheet", .answer.read.skip_missing = true},
  };
  EXPECT_GRAPHS(cases);
  static const reading_case refused[] = {
      {"tuples", "(1, 2)\n(2, 3)\n", .expected = "line 1: expected a plain row"},
      {"a total", "0,0\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,0\n8,0\n9,0\nTotal,0\n",
       .expected = "line 11: expected a number like the other ids"},
      {"two spellings", "1;1250\n2;1,250\n", .expected = "line 2: the id '1,250' is also written"},
      {"a weight past FP64", "1,2,9007199254740993\n", .expected = "holds exactly"},
  };
  expect_refusals("t.txt", SPRIG_BAD_FILE, refused, LENGTH(refused));
}

static sprig_graph read_default(const char *text) {
  write_file("t.txt", text);
  sprig_graph graph = NULL;
  OK(sprig_graph_read(&graph, "t.txt", NULL));
  return keep_graph(graph);
}

static void only_what_is_used_is_asked_about(void **state) {
  (void)state;
  GrB_Matrix A;
  sprig_graph graph = read_default(STATIONS);
  OK(sprig_graph_adjacency(&A, graph, SPRIG_USES_DIRECTION));
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_graph_adjacency(&A, graph, SPRIG_USES_LENGTHS));
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_graph_save("t.sprig", graph));
  EXPECT_STATUS(GrB_INVALID_VALUE, sprig_graph_adjacency(&A, graph, 16));

  graph = read_default("1 2 3\n1 2 1\n1 2 2\n");
  OK(sprig_graph_adjacency(&A, graph, SPRIG_USES_LENGTHS));
  assert_true(entries_of(A).wide_values[0] == 1);
  sprig_reading reading;
  OK(sprig_graph_reading(&reading, graph));
  assert_int_equal(reading.tally.repeats, 2);
  EXPECT_PART("--duplicates", reading.open_repeats);
  assert_null(reading.open_weights);

  const char *path = "";
  for (int v = 0; v < 100; v++) path = format_text("%s%d %d\n", path, v, v + 1);
  graph = read_default(path);
  OK(sprig_graph_adjacency(&A, graph, SPRIG_USES_WEIGHTS));
  EXPECT_STATUS(SPRIG_BAD_FILE, sprig_graph_adjacency(&A, graph, SPRIG_USES_DIRECTION));
  EXPECT_PART("--undirected", sprig_last_error());
  OK(sprig_graph_matrix(&A, read_default(format_text("# Directed graph\n%s", path))));

  static const reading_case unused[] = {
      {"a gap", "1,2,5\n2,3,NA\n", "1,2=1 2,3=1", {.ignore_weights = true, .skip_missing = true}},
      {"units", "from,to,length\n1,2,5 km\n", "1,2=1", {.ignore_weights = true}},
  };
  expect_entries("t.txt", unused, LENGTH(unused));
}

static void flags_are_no_ends(void **state) {
  (void)state;
  const char *text = "talker,hearer,from_all,to_all\n";
  for (int i = 0; i < 64; i++) text = format_text("%s%d,%d,0,%d\n", text, i, i + 1, i % 2);
  expect_bad_graph_files(&(graph_file){"flags", text, .expected = "--columns 1,2"}, 1);
}

// Each of n vertices is joined to the next few around a ring, so that no edge has its reverse.
static const char *ring_below(const char *header, int n, int neighbours, bool reversed) {
  for (int v = 0; v < n; v++)
    for (int step = 1; step <= neighbours; step++) {
      int next = (v + step) % n;
      header = format_text("%s%d,%d\n", header, reversed ? next : v, reversed ? v : next);
    }
  return header;
}

static void edges_without_reverses_may_be_undirected(void **state) {
  (void)state;
  const char *fans = "gene_a,gene_b\n1,0\n";
  for (int v = 2; v < 300; v++) fans = format_text("%s%d,%d\n", fans, v % 2, v);
  const graph_file doubtful[] = {
      {"dense", ring_below("Source,Target\n", 30, 5, false), .expected = "no reverses"},
      {"twins", ring_below("stop1,stop2\n1,0\n", 120, 1, false), .expected = "named alike"},
      {"fewer sources than vertices", fans, .expected = "named alike"},
  };
  expect_open_questions(SPRIG_USES_DIRECTION, doubtful, LENGTH(doubtful));

  const char *plain[] = {
      ring_below("Source,Target\n", 120, 1, false), // Chance would give none either.
      ring_below("V1,V2\n", 120, 1, false),
      ring_below("Source,Target\n1,0\n", 30, 5, false),
      ring_below("sender,receiver\n", 30, 5, false),
      ring_below(ring_below("", 120, 1, false), 120, 1, false),
      ring_below(ring_below("user1,user2\n", 120, 2, false), 120, 1, true),
      ring_below(ring_below("gene1,gene2\n", 900, 5, false), 900, 5, true), // They come late.
  };
  for (int i = 0; i < LENGTH(plain); i++) {
    describe_case("list %d", i);
    GrB_Matrix A;
    OK(sprig_graph_matrix(&A, read_default(plain[i])));
  }
  read_without_memory(doubtful[0].text);
}

// Of 12 people, 1 knows 2 and 2 knows 3, and 4 works with 5.
static const char *survey_of(const char *names, bool has_diagonal, bool has_lower) {
  const char *text = format_text("ego,alter,%s\n", names);
  for (int u = 1; u <= 12; u++)
    for (int v = 1; v <= 12; v++) {
      if ((u == v && !has_diagonal) || (u > v && !has_lower)) continue;
      text = format_text("%s%d,%d,%d%s\n", text, u, v, u < 3 && v == u + 1 ? 5 : 0,
                         !strchr(names, ',') ? ""
                         : u == 4 && v == 5  ? ",1"
                                             : ",0");
    }
  return text;
}

static void zeros_are_asked_about_where_every_pair_has_a_row(void **state) {
  (void)state;
  const char *square = survey_of("knows", true, true);
  const table_case cases[] = {
      {"a square", square, "1,2=5 2,3=5", "--skip-missing", .answer.read.skip_missing = true,
       .vertices = "1 2 3 4 5 6 7 8 9 10 11 12"},
      {"without using weights", square, "1,2=1 2,3=1",
       .answer.read = {.skip_missing = true, .ignore_weights = true}},
      {"no diagonal", survey_of("knows", false, true), "1,2=5 2,3=5", "--skip-missing",
       .answer.read.skip_missing = true},
      {"a triangle", survey_of("knows", false, false), "1,2=5 2,3=5", "--skip-missing",
       .answer.read.skip_missing = true},
      {"two relations", survey_of("knows,works", true, true), "4,5=1",
       "--columns 1,2,4 --skip-missing", .answer.read = {.columns = "1,2,4", .skip_missing = true}},
  };
  EXPECT_GRAPHS(cases);
  graph_file kept = {"kept", square, .options.read.keep_missing = true};
  assert_int_equal(read_graph_file(&kept)->edges, 144);
  assert_int_equal(read_default(format_text("%s1,13,0\n", square))->edges, 145);

  const char *distances = "";
  for (int i = 0; i < 81; i++)
    distances = format_text("%s%d %d %d\n", distances, i / 9, i % 9, i / 9 == i % 9 ? 0 : i);
  assert_int_equal(read_default(distances)->edges, 81);
}

static void running_out_of_memory_leaks_nothing(void **state) {
  (void)state;
  static const char *const texts[] = {"Source,Target,Type,w\nA,B,Directed,1\nB,C,Undirected,2\n",
                                      "% sym dynamic\n% 2 3 3\n1 2 1 1\n2 3 1 2\n",
                                      "a,b,weight\n1,2,5\n2,1,4\n", "ann,tea,4,1400000000\n"};
  for (int i = 0; i < LENGTH(texts); i++) read_without_memory(texts[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST_IN_FOLDER(a_question_shows_the_rows_and_each_reading),
      TEST_IN_FOLDER(what_a_table_declares_is_obeyed),
      TEST_IN_FOLDER(a_quantity_is_not_passed_over),
      TEST_IN_FOLDER(konect_gives_the_meaning_of_its_weights),
      TEST_IN_FOLDER(a_first_row_may_hold_counts),
      TEST_IN_FOLDER(a_first_row_may_be_a_header),
      TEST_IN_FOLDER(ids_are_asked_for_unless_one_pair_stands_out),
      TEST_IN_FOLDER(weights_are_asked_for_unless_one_column_stands_out),
      TEST_IN_FOLDER(sides_are_asked_for_where_ids_would_merge),
      TEST_IN_FOLDER(repeats_are_asked_about_where_they_could_add_up),
      TEST_IN_FOLDER(no_row_or_id_is_lost),
      TEST_IN_FOLDER(only_what_is_used_is_asked_about),
      TEST_IN_FOLDER(flags_are_no_ends),
      TEST_IN_FOLDER(edges_without_reverses_may_be_undirected),
      TEST_IN_FOLDER(zeros_are_asked_about_where_every_pair_has_a_row),
      TEST_IN_FOLDER(running_out_of_memory_leaks_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
