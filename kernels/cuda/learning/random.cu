// Fills a matrix with random values, each of which depends only on the seed and its coordinate.
#include "kernels/cuda/coordinates.cuh"

using namespace sprig;

sp_status sp_cuda_draw(const sp_matrix *T, const sp_distribution *how, const void *factors) {
  void *to = T->values.data;
  bool single = T->values.type.code == SP_FP32;
  sp_distribution distribution = *how;
  return for_each_coordinate(*T, [=] __device__(int64_t p, sp_coordinate coordinate) {
    double factor = factors ? sp_load_real(factors, p, single) : 1;
    double x = sp_draw_at(coordinate, &distribution);
    sp_store_real(to, p, factor * (single ? (float)x : x), single);
  });
}
