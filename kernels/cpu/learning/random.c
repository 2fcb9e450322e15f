// Fills a matrix with random values, each of which depends only on the seed and its coordinate.
#include "kernels/cpu/sweep.h"

// The values that are drawn, and then clipped and multiplied while they are in cache.
enum { BLOCK = 1024 };

// Dropout clips every value, to either end at random, so branches would be mispredicted half the
// time. This loop has none. Rounding keeps the order of values, so it may come before clipping.
SP_SPECIALISED void clip(bool single, sp_values values, int64_t begin, int64_t end,
                         const sp_distribution *bounds, const void *factors) {
#define CLIP(Real)                                                                                 \
  Real *x = values.data, least = (Real)bounds->least, most = (Real)bounds->most;                   \
  SP_PRAGMA(omp simd)                                                                              \
  for (int64_t p = begin; p < end; p++) {                                                          \
    Real raised = x[p] < least ? least : x[p];                                                     \
    x[p] = raised > most ? most : raised;                                                          \
  }                                                                                                \
  if (!factors) return;                                                                            \
  SP_PRAGMA(omp simd)                                                                              \
  for (int64_t p = begin; p < end; p++) x[p] *= ((const Real *)factors)[p];
  if (single) {
    CLIP(float)
  } else {
    CLIP(double)
  }
}

static SP_FLATTENED void draw_part(sp_matrix T, sp_distribution given, const void *factors,
                                   int part, int parts) {
  bool single = T.values.type.code == SP_FP32;
  sp_distribution unbounded = given;
  unbounded.least = -INFINITY;
  unbounded.most = INFINITY;
  sp_sweep at = sp_start_sweep(&T, part, parts);
  for (int64_t begin = at.position + 1; begin < at.end; begin += BLOCK) {
    int64_t end = sp_min(begin + BLOCK, at.end);
    while (at.position + 1 < end && sp_sweep_on(&at, &T))
      sp_store_real(T.values.data, at.position, sp_draw_at(at.coordinate, &unbounded), single);
    clip(single, T.values, begin, end, &given, factors);
  }
}

sp_status sp_cpu_draw(const sp_matrix *T, const sp_distribution *distribution,
                      const void *factors) {
  int parts = sp_parts_of(T);
  SP_PARALLEL_PARTS(parts)
  for (int part = 0; part < parts; part++) draw_part(*T, *distribution, factors, part, parts);
  return SP_OK;
}
