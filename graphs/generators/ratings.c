// Generates ratings in half stars, in two ways. A *population* imitates MovieLens: each user rates
// a log-normal number of items, drawn by a popularity that is log-normal up to a cap. A *catalogue*
// draws both the user and the item of each rating by such a popularity.
#include <math.h>

#include "graphs/generators/popularity.h"
#include "graphs/generators/recipes.h"

enum { FEWEST_RATINGS = 20, HALF_STARS = 10 };

// In a catalogue, popularity levels off this many standard deviations above the median.
static const double CAPPED_FROM = 2.6;

typedef struct {
  int64_t *first_rating; // The index of each user's first rating. The last element is the total.
  sp_popularity items;
} sampler;

static double draw_stars(sp_random *random) {
  return (double)(1 + sp_random_below(random, HALF_STARS)) / 2;
}

static sprig_status choose_activity(sampler *tables, const sp_population *population,
                                    uint64_t seed) {
  tables->first_rating = sp_calloc(population->users + 1, sizeof *tables->first_rating);
  if (!tables->first_rating) return GrB_OUT_OF_MEMORY;
  double *z =
      sp_shuffled_quantiles(population->users, sp_random_stream(seed, SP_DRAW_ROW_ORDER, 0));
  if (!z) return GrB_OUT_OF_MEMORY;
  for (int user = 0; user < population->users; user++) {
    double wanted = FEWEST_RATINGS + sp_portable_exp(population->mu + population->sigma * z[user]);
    tables->first_rating[user + 1] =
        tables->first_rating[user] + (int64_t)fmin(population->most, wanted);
  }
  sp_free(z);
  return GrB_SUCCESS;
}

// Draws one user's items without replacement, by drawing again after a repeat. `skipped` is the
// number of ratings in earlier slices, which the triples do not hold.
static void rate(const sp_triples *triples, const sampler *tables, int user, int64_t skipped,
                 uint64_t seed) {
  sp_random random = sp_random_stream(seed, SP_DRAW_ENTRIES, user);
  int64_t next = tables->first_rating[user] - skipped,
          end = tables->first_rating[user + 1] - skipped;
  uint64_t chosen[SP_MOST_GENERATED_ITEMS / 64] = {0};
  for (int64_t missing = end - next; missing > 0;) {
    int item = sp_popularity_draw(&tables->items, &random);
    uint64_t bit = UINT64_C(1) << item % 64;
    missing -= !(chosen[item / 64] & bit);
    chosen[item / 64] |= bit;
  }
  for (int word = 0; next < end; word++)
    for (uint64_t bits = chosen[word]; bits; bits &= bits - 1)
      sp_triples_set(triples, next++, user, 64 * word + __builtin_ctzll(bits), draw_stars(&random));
}

static sprig_status rate_all(sp_triples *triples, const sampler *tables, sp_range users,
                             uint64_t seed) {
  int64_t skipped = tables->first_rating[users.begin];
  triples->count = tables->first_rating[users.end] - skipped;
  SP_TRY(sp_triples_reserve(triples, triples->count));
#pragma omp parallel for schedule(dynamic, 64) num_threads(sp_threads_for(triples->count))
  for (int64_t user = users.begin; user < users.end; user++)
    rate(triples, tables, (int)user, skipped, seed);
  return GrB_SUCCESS;
}

sprig_status sp_make_ratings(sp_triples *triples, const sp_population *population, int users,
                             uint64_t seed, sp_slice slice) {
  triples->row_count = users;
  triples->column_count = population->items;
  sampler tables = {0};
  sprig_status status = choose_activity(&tables, population, seed);
  if (status == GrB_SUCCESS)
    status = sp_popularity_new(&tables.items, population->items, population->skew, population->cap,
                               sp_random_stream(seed, SP_DRAW_COLUMN_ORDER, 0));
  if (status == GrB_SUCCESS)
    status = rate_all(triples, &tables, sp_range_of_slice(users, slice), seed);
  sp_free(tables.first_rating);
  sp_popularity_free(&tables.items);
  return status;
}

static sprig_status rank_side(sp_popularity *side, int64_t count, double skew, sp_random random) {
  return sp_popularity_new(side, (int)count, skew, sp_portable_exp(CAPPED_FROM * skew), random);
}

static sprig_status draw_pairs(sp_triples *triples, const sp_popularity *users,
                               const sp_popularity *items, sp_range draws, uint64_t seed) {
  triples->count = sp_range_length(draws);
  SP_TRY(sp_triples_reserve(triples, triples->count));
#pragma omp parallel for num_threads(sp_threads_for(triples->count))
  for (int64_t at = 0; at < triples->count; at++) {
    sp_random random = sp_random_stream(seed, SP_DRAW_ENTRIES, draws.begin + at);
    int user = sp_popularity_draw(users, &random), item = sp_popularity_draw(items, &random);
    sp_triples_set(triples, at, user, item, draw_stars(&random));
  }
  return GrB_SUCCESS;
}

sprig_status sp_make_catalogue(sp_triples *triples, const sp_catalogue *catalogue, uint64_t seed,
                               sp_slice slice) {
  triples->row_count = catalogue->users;
  triples->column_count = catalogue->items;
  sp_popularity users = {0}, items = {0};
  sprig_status status = rank_side(&users, catalogue->users, catalogue->user_skew,
                                  sp_random_stream(seed, SP_DRAW_ROW_ORDER, 0));
  if (status == GrB_SUCCESS)
    status = rank_side(&items, catalogue->items, catalogue->item_skew,
                       sp_random_stream(seed, SP_DRAW_COLUMN_ORDER, 0));
  if (status == GrB_SUCCESS)
    status = draw_pairs(triples, &users, &items, sp_range_of_slice(catalogue->draws, slice), seed);
  sp_popularity_free(&users);
  sp_popularity_free(&items);
  return status;
}
