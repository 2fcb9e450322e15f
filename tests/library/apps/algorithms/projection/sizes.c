// Projections whose rows outgrow a hash table, shared memory or a small selection.
#include "tests/library/harness/projections.h"
#include "tests/library/harness/strategies.h"
#include "tests/library/harness/suite.h"

// One weight for each kind of sum that the kernels keep.
static const model_weight sampled_weights[] = {COSINE, NEWMAN, RATING_COSINE};
static const char *const sampled_weight_names[] = {"cosine", "newman", "rating-cosine"};

// Every user rates the first, middle and last item, and a few of a pool that spans all items. Those
// three have thousands of neighbours while the pairs stay few.
static model_matrix *with_hubs(int users, int items, int pool) {
  model_matrix *ratings = model_new(TYPE_FP32, users, items);
  for (int u = 0; u < users; u++) {
    const int hubs[] = {0, items / 2, items - 1};
    for (int k = 0; k < 23; k++) {
      int item = k < LENGTH(hubs) ? hubs[k] : random_below(pool) * (items / pool);
      put(ratings, u, item, (1 + random_below(10)) / 2.0);
    }
  }
  return ratings;
}

static void check_tops_on_strategies(const model_matrix *ratings, model_weight weight,
                                     const uint64_t *tops, int top_count, int strategies) {
  projection_case prepared =
      prepare(ratings, (sprig_project_options){.weight = library_weight(weight)});
  REPEAT (k, top_count) {
    prepared.options.top = tops[k];
    pair_list expected = expected_pairs(&prepared);
    REPEAT (strategy, strategies) {
      sp_force_spgemm_strategy(strategy);
      pair_list found = project(prepared.ratings, prepared.options);
      describe_more(", strategy %s", strategy_names[strategy]);
      expect_pairs(found, expected, 0);
    }
  }
}

TEST_EACH(large_top_of_long_rows, int w, sampled_weight_names) {
  static const uint64_t tops[] = {1025, 10, 0, 128, 129, 2500, 4097};
  model_matrix *ratings = low_effort() ? with_hubs(90, 2000, 2000) : with_hubs(400, 9000, 9000);
  check_tops_on_strategies(ratings, sampled_weights[w], tops, by_effort(LENGTH(tops), 2), 1);
}

TEST_EACH(large_top_on_every_strategy, int w, sampled_weight_names) {
  skip_at_low_effort();
  check_tops_on_strategies(with_hubs(120, 2000, 2000), sampled_weights[w], (uint64_t[]){300, 1100},
                           2, SP_SPGEMM_STRATEGIES);
}

// Half stars are summed as small integers, and these cannot be. Their sums carry and borrow.
TEST(signed_fractions_on_every_strategy) {
  model_matrix *ratings = with_hubs(by_effort(60, 20), 600, 600);
  FOR_ENTRIES (ratings, u, i) put(ratings, u, i, (random_below(20001) - 10000) / 4096.0);
  check_tops_on_strategies(ratings, RATING_COSINE, (uint64_t[]){150, 5, 0}, by_effort(3, 1),
                           SP_SPGEMM_STRATEGIES);
}

TEST_EACH(rows_of_70000_items, int w, sampled_weight_names) {
  check_tops_on_strategies(with_hubs(by_effort(250, 20), 70000, 7000), sampled_weights[w],
                           (uint64_t[]){10, 0}, 2, by_effort(SP_SPGEMM_STRATEGIES, 1));
}

TEST_EACH(rows_of_330001_items, int w, sampled_weight_names) {
  skip_at_low_effort();
  check_tops_on_strategies(with_hubs(250, 330001, 7000), sampled_weights[w],
                           (uint64_t[]){10, 0, 2000}, 3, 1);
}

// Counts pass 16 bits, and three rows hold nearly all the work.
TEST_EACH(items_with_70000_raters, int w, sampled_weight_names) {
  skip_at_low_effort();
  model_matrix *ratings = model_new(TYPE_FP32, 70000, 40);
  for (int u = 0; u < ratings->rows; u++)
    for (int k = 0; k < 4; k++)
      put(ratings, u, k < 3 ? k : random_below(40), (1 + random_below(10)) / 2.0);
  check_tops_on_strategies(ratings, sampled_weights[w], (uint64_t[]){0, 5}, 2,
                           SP_SPGEMM_STRATEGIES);
}
