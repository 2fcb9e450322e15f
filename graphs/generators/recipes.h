// The generators behind the workloads. Each fills empty triples with one slice of the workload's
// entries. The caller frees the triples even after a failure.
#ifndef SPRIG_GRAPHS_GENERATORS_RECIPES_H
#define SPRIG_GRAPHS_GENERATORS_RECIPES_H

#include "graphs/generators/workload.h"
#include "graphs/triples.h"
#include "kernels/common/matrix.h"
#include "primitives/distributed/partition.h"

// Divides `count` edges, users or rows evenly among the slices, and returns this slice's range.
static inline sp_range sp_range_of_slice(int64_t count, sp_slice slice) {
  return (sp_range){sp_part_start(count, slice.index, slice.count),
                    sp_part_start(count, slice.index + 1, slice.count)};
}

// These two may give loops and repeated edges.
sprig_status sp_make_kronecker(sp_triples *triples, int scale, int64_t edges, bool directed,
                               uint64_t seed, sp_slice slice);
sprig_status sp_make_uniform(sp_triples *triples, int scale, int64_t edges, uint64_t seed,
                             sp_slice slice);

sprig_status sp_make_road(sp_triples *triples, int side, uint64_t seed, sp_slice slice);
sprig_status sp_make_stencil(sp_triples *triples, int64_t side, uint64_t seed, sp_slice slice);

// With z a quantile of the standard normal, a user rates min(most, 20 + exp(mu + sigma z)) items,
// and an item's popularity is 1 / (exp(-skew z) + 1 / cap).
typedef struct {
  int users, items;
  double mu, sigma;
  int most;
  double skew, cap;
} sp_population;

enum { SP_MOST_GENERATED_ITEMS = 1 << 15 };

// Makes the ratings of the population's first `users` users.
sprig_status sp_make_ratings(sp_triples *triples, const sp_population *population, int users,
                             uint64_t seed, sp_slice slice);

// `draws` pairs of a user and an item, which may repeat. The two are drawn independently, each with
// the weight 1 / (exp(-s z) + exp(-2.6 s)), where s is the skew of its side.
typedef struct {
  int64_t users, items, draws;
  double user_skew, item_skew;
} sp_catalogue;

sprig_status sp_make_catalogue(sp_triples *triples, const sp_catalogue *catalogue, uint64_t seed,
                               sp_slice slice);

#endif
