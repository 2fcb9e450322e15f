// A counter-based generator: each entry's value depends only on the seed and its coordinate. It
// uses only integer arithmetic and operations that IEEE 754 rounds exactly, so both back ends give
// the same bits.
#ifndef SPRIG_KERNELS_COMMON_LEARNING_RANDOM_H
#define SPRIG_KERNELS_COMMON_LEARNING_RANDOM_H

#include "kernels/common/reals.h"
#include "kernels/runtime/mix.h"

// A value is shift + scale * x, for a standard normal x or a uniform one in [0, 1).
typedef struct {
  uint64_t seed;
  bool normal;
  double shift, scale;
  // Bounds in the result's type, which keep a rounded value within the range.
  double least, most;
} sp_distribution;

// The next number of a SplitMix64 stream, in [0, 1).
SP_INLINE double sp_next_fraction(uint64_t *state) {
  *state += 0x9E3779B97F4A7C15ULL;
  return (double)(sp_mix(*state) >> 11) * 0x1p-53;
}

// The logarithm of a positive normal number, since those of libm and CUDA differ in the last bit.
// With x = 2^e m and m near 1, log m is the series of 2 atanh((m - 1) / (m + 1)).
SP_INLINE double sp_portable_log(double x) {
  double power = sp_binade(x * M_SQRT2), s = (x - power) / (x + power), series = 0;
  const double inverse_odds[] = {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                 1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
  for (size_t k = 0; k < SP_LENGTH(inverse_odds); k++) series = series * (s * s) + inverse_odds[k];
  int exponent = (int)(sp_real(power).u >> 52) - 1023;
  return exponent * M_LN2 + 2 * s * series;
}

// Marsaglia's polar method, which needs no sine.
SP_INLINE double sp_next_normal(uint64_t *state) {
  double x, square;
  do {
    x = 2 * sp_next_fraction(state) - 1;
    double y = 2 * sp_next_fraction(state) - 1;
    square = x * x + y * y;
  } while (square >= 1 || square == 0);
  return x * sqrt(-2 * sp_portable_log(square) / square);
}

// The value of a coordinate, from a stream of its own.
SP_INLINE double sp_draw_at(sp_coordinate coordinate, const sp_distribution *distribution) {
  uint64_t key = (uint64_t)coordinate.row << 32 | (uint64_t)coordinate.column;
  uint64_t state = sp_mix(sp_mix(~distribution->seed) + sp_mix(key));
  double x = distribution->normal ? sp_next_normal(&state) : sp_next_fraction(&state);
  x = distribution->shift + distribution->scale * x;
  return x < distribution->least  ? distribution->least
         : x > distribution->most ? distribution->most
                                  : x;
}

#endif
