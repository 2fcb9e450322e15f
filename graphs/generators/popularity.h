// Drawing users or items by a popularity that is log-normal up to a cap. The C library's exp may
// differ in its last bit from one machine to the next, so this code uses only operations
// that IEEE 754 defines exactly.
#ifndef SPRIG_GRAPHS_GENERATORS_POPULARITY_H
#define SPRIG_GRAPHS_GENERATORS_POPULARITY_H

#include "graphs/generators/random.h"

double sp_portable_exp(double x);

// Evenly spaced quantiles of the standard normal, shuffled. NULL if memory runs out.
double *sp_shuffled_quantiles(int count, sp_random random);

typedef struct {
  double *cdf; // The probability of drawing one of 0 to i.
  int *guide;  // guide[s] is the first i with cdf[i] > s / slots.
  int64_t slots;
} sp_popularity;

// Gives each of `count` users or items the weight 1 / (exp(-skew z) + 1 / cap), where z is one of
// the shuffled quantiles. The caller frees the result even after a failure.
sprig_status sp_popularity_new(sp_popularity *popularity, int count, double skew, double cap,
                               sp_random random);
void sp_popularity_free(const sp_popularity *popularity);

// Inverse transform sampling. The guide table lets the linear search start near the answer.
static inline int sp_popularity_draw(const sp_popularity *popularity, sp_random *random) {
  double share = sp_random_fraction(random);
  int i = popularity->guide[(int64_t)(share * (double)popularity->slots)];
  while (popularity->cdf[i] <= share) i++;
  return i;
}

#endif
