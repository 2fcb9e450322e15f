// The partitioner, against an exhaustive search and on ratings whose work is uneven.
#include "lib/comm/laps.h"
#include "lib/comm/simulated_transport.h"
#include "lib/execution/tuning.h"
#include "primitives/distributed/quantiles.h"
#include "tests/graphs/files.h"
#include "tests/library/harness/objects.h"
#include "tests/library/harness/suite.h"

// The least that the busiest of some ranks can have of the rows from `first` on.
static int64_t best_possible(const int64_t *before, int first, int rows, int ranks) {
  int64_t best = before[rows] - before[first];
  for (int cut = first + 1; ranks > 1 && cut < rows; cut++)
    best = sp_min(best,
                  sp_max(before[cut] - before[first], best_possible(before, cut, rows, ranks - 1)));
  return best;
}

TEST(no_cut_leaves_the_busiest_rank_less) {
  REPEAT (round, 300) {
    int rows = random_below(13), ranks = 1 + random_below(6), first = random_below(rows / 3 + 1);
    int64_t *before = scratch(rows + 1, sizeof *before), busiest = 0;
    for (int i = 0; i < rows; i++)
      before[i + 1] = before[i] + ((int64_t)random_below(4) << (random_chance(0.1) ? 40 : 0));
    sp_partition partition;
    sp_cut_by_work(&partition, ranks, before, (sp_range){first, rows});
    EXPECT(partition.starts[0] == first && sp_all_rows(&partition) == rows, "rows were lost");
    for (int r = 0; r < ranks; r++) {
      sp_range own = sp_rows_of(&partition, r);
      EXPECT(own.begin <= own.end && partition.work[r] == before[own.end] - before[own.begin],
             "rank %d has the wrong work", r);
      busiest = sp_max(busiest, partition.work[r]);
    }
    EXPECT(busiest == best_possible(before, first, rows, ranks), "round %d is not the best", round);
  }
}

typedef struct {
  const int64_t *before;
  sp_partition held, found[3];
} weighed_rows;

static sp_status cut_own_rows(sprig_comm comm, void *context) {
  weighed_rows *all = context;
  sp_collective collective = sp_collective_of(comm);
  sp_range own = sp_rows_of(&all->held, collective.rank);
  int64_t *before = sp_malloc((size_t)sp_range_length(own) + 1, sizeof *before);
  for (int64_t i = own.begin; i <= own.end; i++)
    before[i - own.begin] = all->before[i] - all->before[own.begin];
  sp_status status = sp_cut_at_quantiles(&all->found[collective.rank], &collective, before, own,
                                         sp_all_rows(&all->held));
  sp_free(before);
  return sp_finish_collective(&collective, status);
}

TEST(a_cut_at_quantiles_is_nearly_the_best) {
  REPEAT (round, 40) {
    int rows = 1 + random_below(9000),
        held_by_first = random_chance(0.3) ? rows : random_below(rows);
    int64_t *before = scratch(rows + 1, sizeof *before), busiest = 0, best = 0;
    for (int i = 0; i < rows && round > 0; i++)
      before[i + 1] = before[i] + ((int64_t)random_below(4) << (random_chance(0.001) ? round : 0));
    weighed_rows all = {before, .held = {3, .starts = {0, held_by_first, held_by_first, rows}}};
    sp_partition exact, *found = all.found;
    sp_cut_by_work(&exact, 3, before, (sp_range){0, rows});
    OK(sp_simulate_ranks(3, cut_own_rows, &all));
    EXPECT(found->starts[0] == 0 && sp_all_rows(found) == rows, "rows were lost");
    for (int r = 0; r < 3; r++) {
      sp_range own = sp_rows_of(found, r);
      assert_memory_equal(found[r].starts, found->starts, 4 * sizeof *found->starts);
      assert_int_equal(found->work[r], before[own.end] - before[own.begin]);
      busiest = sp_max(busiest, found->work[r]);
      best = sp_max(best, exact.work[r]);
    }
    EXPECT(busiest <= best + 1 + before[rows] / 3 / SP_QUANTILES_PER_RANK,
           "round %d is far from the best", round);
  }
}

enum { RANKS = 16 };

typedef struct {
  GrB_Matrix whole;
  sprig_share shares[RANKS];
  uint64_t last_peak;
} tall_matrix;

static sp_status divide_tall(sprig_comm comm, void *context) {
  tall_matrix *tall = context;
  int rank = sp_comm_rank(comm);
  GrB_Matrix share = NULL;
  sp_lap lap = {0};
  SP_TRY(sp_comm_stats_start(comm));
  sp_status status = sp_lap_begin(comm);
  if (status == SP_OK)
    status = sprig_divide(&share, &tall->shares[rank], rank ? NULL : tall->whole, NULL, comm);
  if (status == SP_OK) status = sp_lap_end(&lap, comm);
  if (rank == RANKS - 1) tall->last_peak = lap.own_peak_bytes;
  GrB_free(&share);
  sp_comm_stats_stop(comm);
  return status;
}

TEST(dividing_many_rows_takes_no_array_for_them_all) {
  enum { ROWS = 2 * SP_MOST_ROWS_CUT_EXACTLY };
  tall_matrix tall = {.whole = new_matrix(GrB_BOOL, ROWS, 2)};
  GrB_Index first = 0;
  OK(GrB_assign(tall.whole, NULL, NULL, true, GrB_ALL, ROWS, &first, 1, NULL));
  OK(sp_simulate_ranks(RANKS, divide_tall, &tall));
  for (int r = 0; r < RANKS; r++) assert_int_equal(tall.shares[r].work, ROWS / RANKS);
  assert_in_range(tall.last_peak, 1, 2 * ROWS);
}

// Counts the products of each item's row from the ratings themselves.
static uint64_t *products_by_item(GrB_Matrix ratings, GrB_Index users, GrB_Index items) {
  GrB_Index count = entries_of(ratings);
  GrB_Index *user = scratch(count, sizeof *user), *item = scratch(count, sizeof *item);
  uint64_t *degrees = scratch(users, sizeof *degrees), *products = scratch(items, sizeof *products);
  OK(GrB_Matrix_extractTuples_BOOL(user, item, NULL, &count, ratings));
  for (GrB_Index p = 0; p < count; p++) degrees[user[p]]++;
  for (GrB_Index p = 0; p < count; p++) products[item[p]] += degrees[user[p]];
  return products;
}

static double imbalance(const uint64_t *work) {
  uint64_t total = 0, most = 0;
  for (int r = 0; r < RANKS; r++) {
    total += work[r];
    if (work[r] > most) most = work[r];
  }
  return (double)most * RANKS / (double)total;
}

typedef struct {
  GrB_Matrix ratings;
  sprig_share *shares;
} sharing;

static sp_status find_share(sprig_comm comm, void *context) {
  const sharing *all = context;
  sprig_projection projection;
  SP_TRY(sprig_projection_new(&projection, all->ratings, &(sprig_project_options){.comm = comm}));
  sp_status status = sprig_blocks_share(&all->shares[sp_comm_rank(comm)], projection);
  sprig_projection_free(&projection);
  return status;
}

// Gives the imbalance that an equal number of rows for each rank would have.
static double expect_even_projection(const char *input) {
  sprig_graph graph;
  GrB_Matrix ratings;
  GrB_Index users, items, next = 0;
  OK(sprig_graph_read_ratings(&graph, input, NULL));
  OK(sprig_graph_matrix(&ratings, keep_graph(graph)));
  OK(GrB_Matrix_nrows(&users, ratings));
  OK(GrB_Matrix_ncols(&items, ratings));
  const uint64_t *products = products_by_item(ratings, users, items);

  sprig_share shares[RANKS];
  uint64_t by_products[RANKS] = {0}, by_rows[RANKS] = {0};
  OK(sp_simulate_ranks(RANKS, find_share, &(sharing){ratings, shares}));
  for (int r = 0; r < RANKS; r++) {
    EXPECT(shares[r].first_row == next, "rank %d does not follow the one before", r);
    for (; next < shares[r].first_row + shares[r].rows; next++) {
      by_products[r] += products[next];
      by_rows[next * RANKS / items] += products[next];
    }
    EXPECT(shares[r].work == by_products[r], "rank %d has other work than it says", r);
  }
  EXPECT(next == items, "rows were lost");
  print_message("The imbalance is %.3f, and by rows it would be %.2f\n", imbalance(by_products),
                imbalance(by_rows));
  EXPECT(imbalance(by_products) <= 1.1, "that is too much");
  return imbalance(by_rows);
}

TEST(projection_of_twenty_million_ratings_is_even) {
  skip_at_low_effort();
  expect_even_projection("gen:ratings-20m");
}

static const char *const real_ratings[] = {"ml-latest-small/ratings.csv",
                                           "lastfm-hetrec/user_artists.dat"};

TEST_EACH(projection_is_even_where_popular_items_sit_together, int file, real_ratings) {
  EXPECT(expect_even_projection(real_file(real_ratings[file])) > 1.5, "the file is too easy");
}
