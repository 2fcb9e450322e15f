// Seeded random numbers (SplitMix64). Each user or edge draws from a stream of its own, so what it
// gets does not depend on which thread makes it.
#ifndef SPRIG_GRAPHS_GENERATORS_RANDOM_H
#define SPRIG_GRAPHS_GENERATORS_RANDOM_H

#include <stdint.h>

#include "lib/support.h"

typedef struct {
  uint64_t state;
} sp_random;

// What the numbers are for. Each purpose has its own streams.
typedef enum {
  SP_DRAW_ROW_ORDER,
  SP_DRAW_COLUMN_ORDER,
  SP_DRAW_ENTRIES,
  SP_DRAW_WEIGHT,
  SP_DRAW_PURPOSES,
} sp_draw;

static inline sp_random sp_random_stream(uint64_t seed, sp_draw purpose, uint64_t index) {
  return (sp_random){sp_mix(sp_mix(~seed) + index * SP_DRAW_PURPOSES + purpose)};
}

static inline uint64_t sp_random_bits(sp_random *random) {
  random->state += 0x9e3779b97f4a7c15;
  return sp_mix(random->state);
}

static inline uint64_t sp_random_below(sp_random *random, uint64_t limit) {
  return (uint64_t)((unsigned __int128)sp_random_bits(random) * limit >> 64);
}

// In [0, 1).
static inline double sp_random_fraction(sp_random *random) {
  return (double)(sp_random_bits(random) >> 11) * 0x1p-53;
}

// Fills `order` with a permutation of 0 to count - 1, by the inside-out Fisher-Yates shuffle.
static inline void sp_random_order(uint32_t *order, uint32_t count, sp_random random) {
  for (uint32_t i = 0; i < count; i++) {
    uint64_t j = sp_random_below(&random, i + 1);
    if (j != i) order[i] = order[j];
    order[j] = i;
  }
}

#endif
