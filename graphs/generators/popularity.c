#include "graphs/generators/popularity.h"

#include <math.h>

// Newton's method for each quantile starts from the previous one. It restarts from zero after this
// many, so that threads can share the work without changing the result.
enum { QUANTILES_IN_A_CHAIN = 1 << 17 };

enum { FEWEST_SLOTS = 1 << 17 };

double sp_portable_exp(double x) {
  double doublings = floor(x / M_LN2), rest = x - doublings * M_LN2, sum = 1;
  for (int n = 18; n > 0; n--) sum = 1 + sum * rest / n;
  return ldexp(sum, (int)doublings);
}

// Newton's method from `z`, on Phi(z) = 1/2 + phi(z) (z + z^3 / 3 + z^5 / (3 5) + ...).
static double normal_quantile(double probability, double z) {
  for (double step = 1; fabs(step) > 1e-7;) {
    double density = sp_portable_exp(-z * z / 2) / sqrt(2 * M_PI), series = 0, term = z;
    for (int n = 3; series + term != series; n += 2) {
      series += term;
      term *= z * z / n;
    }
    step = (probability - 0.5) / density - series;
    z += step;
  }
  return z;
}

double *sp_shuffled_quantiles(int count, sp_random random) {
  uint32_t *order = sp_malloc(count, sizeof *order);
  double *quantiles = order ? sp_malloc(count, sizeof *quantiles) : NULL;
  if (quantiles) {
    sp_random_order(order, count, random);
#pragma omp parallel for schedule(dynamic) num_threads(sp_threads_for(count))
    for (int64_t first = count / 2; first < count; first += QUANTILES_IN_A_CHAIN) {
      double z = 0;
      for (int64_t i = first; i < count && i < first + QUANTILES_IN_A_CHAIN; i++) {
        z = normal_quantile(((double)i + 0.5) / count, z);
        quantiles[order[count - 1 - i]] = -z;
        quantiles[order[i]] = z;
      }
    }
  }
  sp_free(order);
  return quantiles;
}

sprig_status sp_popularity_new(sp_popularity *popularity, int count, double skew, double cap,
                               sp_random random) {
  int64_t slots = FEWEST_SLOTS;
  while (slots < count) slots *= 2;
  double *shares = sp_shuffled_quantiles(count, random);
  int *guide = shares ? sp_malloc(slots, sizeof *guide) : NULL;
  *popularity = (sp_popularity){shares, guide, slots};
  if (!guide) return GrB_OUT_OF_MEMORY;

#pragma omp parallel for num_threads(sp_threads_for(count))
  for (int i = 0; i < count; i++) shares[i] = 1 / (sp_portable_exp(-skew * shares[i]) + 1 / cap);
  for (int i = 1; i < count; i++) shares[i] += shares[i - 1];
  for (int i = 0; i < count; i++) shares[i] /= shares[count - 1];
  for (int64_t slot = 0, i = 0; slot < slots; slot++) {
    while (shares[i] <= (double)slot / (double)slots) i++;
    guide[slot] = (int)i;
  }
  return GrB_SUCCESS;
}

void sp_popularity_free(const sp_popularity *popularity) {
  sp_free(popularity->cdf);
  sp_free(popularity->guide);
}
