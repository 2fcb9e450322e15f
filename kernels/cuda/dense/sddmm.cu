// SDDMM: the dot product of a row of X and a row of Y at each entry of a mask. Warps take equal
// chunks of the entries, in sddmm_kernels.cuh. For floats and a denser mask, blocks take panels of
// it whose rows of Y fit the L1 cache.
#include "kernels/cuda/dense/dense_route.cuh"
#include "kernels/cuda/dense/even_rows.cuh"
#include "kernels/cuda/dense/full_factors.cuh"
#include "kernels/cuda/dense/packs.cuh"
#include "kernels/cuda/dense/sddmm_kernels.cuh"
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

// PLUS_TIMES of floats, with fused multiply-adds, FP16 and an epilogue. Padding is zero, and so
// adds nothing.
template <class Real> struct RealSddmm {
  using Sum = SumOf<Real>;
  using Rights = Pack<Real>;
  sp_sddmm_epilogue to;
  PackedRows<Real> X, Y;
  // The dot products are stored as they are.
  bool plain = to.alpha == 1 && to.beta == 0 && !to.scaled && to.values.type.size == sizeof(Sum);

  __host__ __device__ const sp_matrix &mask() const { return to.mask; }
  __device__ Pack<Real> load_x(unsigned row, unsigned pack) const {
    return X.load_by_index(row, pack);
  }
  __device__ Pack<Real> load_y(unsigned row, unsigned pack) const {
    return Y.load_by_index(row, pack);
  }

  __device__ Sum no_sum() const { return 0; }
  __device__ Sum add(Sum x, Sum y) const { return x + y; }
  __device__ Sum add_products(Sum sum, const Pack<Real> &x, const Pack<Real> &y,
                              unsigned = 0) const {
    for (int k = 0; k < Pack<Real>::LENGTH; k++) sum = fma((Sum)x.reals[k], (Sum)y.reals[k], sum);
    return sum;
  }
  __device__ void deliver(int64_t position, Sum dot) const {
    if (plain)
      cub::ThreadStore<cub::STORE_CS>((Sum *)to.values.data + position, dot);
    else
      sp_deliver_dot(&to, position, dot);
  }
};

#define HEADER "kernels/cuda/dense/sddmm_kernels.cuh"
SP_SPECIALISE(DOTS_BY_4, Unlisted, HEADER, dot_chunks<SemiringSddmm<Algebra>, Group<4>>);
SP_SPECIALISE(DOTS_BY_8, Unlisted, HEADER, dot_chunks<SemiringSddmm<Algebra>, Group<8>>);
SP_SPECIALISE(DOTS_BY_WARP, Unlisted, HEADER, dot_chunks<SemiringSddmm<Algebra>, Group<WARP>>);

// It takes the kernels for groups of 4, 8 and 32 lanes.
template <class Sddmm, class Kernel>
sp_status by_chunks(const Sddmm &m, Kernel by_4, Kernel by_8, Kernel by_warp) {
  bool wide = m.X.packs >= 2 * WARP;
  int bits = chunk_bits(m.mask().nvals, WARP, wide ? 3 : 5, 9);
  int64_t chunks = sp_divide_up(m.mask().nvals, 1 << bits);
  Kernel kernel = wide ? by_warp : m.X.packs > 4 ? by_8 : by_4;
  sp_trace_kernel("chunks");
  return launch(kernel, {sp_divide_up(chunks * WARP, BLOCK)}, m, bits);
}

// A "stretch" is the part of the dense rows that a warp reads at once: PACKS packs for each lane.
// It is loaded for AT_ONCE entries together. More of either would cost registers, and so occupancy.
constexpr int PACKS = 2, AT_ONCE = 2, STRETCH = WARP * PACKS;

// The dot products over one stretch, for up to WARP entries of one row. Each lane passes one
// entry's column, and gets that entry's sum.
template <class Real>
__device__ SumOf<Real> dot_stretch(const RealSddmm<Real> &m, const Pack<Real> (&x)[PACKS],
                                   unsigned own_pack, int column, int entries) {
  using Warp = Group<WARP>;
  const PackedRows<Real> &Y = m.Y;
  // Packs past the row's end stay zero. Those of missing entries go into sums that no lane takes.
  Pack<Real> y[AT_ONCE][PACKS] = {};
  SumOf<Real> dot = 0;
#pragma unroll 1
  for (int batch = 0; batch < entries; batch += Warp::BATCH) {
    SumOf<Real> dots[Warp::BATCH] = {};
#pragma unroll
    for (int first = 0; first < Warp::BATCH; first += AT_ONCE) {
      if (batch + first >= entries) break;
#pragma unroll
      for (int j = 0; j < AT_ONCE; j++) {
        const Pack<Real> *packs = Y.at(Warp::share(column, batch + first + j), own_pack);
        for (int p = 0; p < PACKS; p++)
          if (batch + first + j < entries && own_pack + p * WARP < Y.packs)
            y[j][p] = load_pack(packs + p * WARP);
      }
#pragma unroll
      for (int p = 0; p < PACKS; p++)
        for (int j = 0; j < AT_ONCE; j++)
          dots[first + j] = m.add_products(dots[first + j], x[p], y[j][p]);
    }
    SumOf<Real> total = total_for_turn<Warp>(m, dots);
    if (lane() - Warp::turn() == batch) dot = total;
  }
  return dot;
}

// A block takes a rectangle of the mask, and computes its dot products a stretch at a time, so that
// what it reads of Y stays in the L1 cache.
struct Panels {
  unsigned columns, blocks_down;
  int rows_per_warp;
};

template <class Real>
__global__ void __launch_bounds__(MOST_THREADS, 1)
    dot_panels(const __grid_constant__ RealSddmm<Real> m, Panels panels, SumOf<Real> *so_far) {
  const sp_matrix &mask = m.mask();
  const PackedRows<Real> &X = m.X;
  int64_t panel = blockIdx.x / panels.blocks_down;
  int64_t first_row = (blockIdx.x % panels.blocks_down * warps() + warp()) * panels.rows_per_warp;
  // Two lanes find where each row enters and leaves the panel.
  int64_t own_row = first_row + lane() / 2, bound = 0;
  if (lane() / 2 < panels.rows_per_warp && own_row < mask.nrows)
    bound = sp_seek_column(mask.columns, mask.offsets[own_row], mask.offsets[own_row + 1],
                           (panel + lane() % 2) * panels.columns);

  for (unsigned first = 0; first < X.packs; first += STRETCH) {
    for (int r = 0; r < panels.rows_per_warp; r++) {
      int64_t position = from_lane(bound, 2 * r);
      int left = (int)(from_lane(bound, 2 * r + 1) - position);
      if (left == 0) continue;
      Pack<Real> x[PACKS] = {};
      for (int p = 0; p < PACKS; p++)
        if (first + lane() + p * WARP < X.packs)
          x[p] = X.load(first_row + r, first + lane() + p * WARP);
      for (position += lane(); left > 0; left -= WARP, position += WARP) {
        bool owns = lane() < left;
        int column = owns ? mask.columns[position] : 0;
        SumOf<Real> dot = owns && first > 0 ? so_far[position] : 0;
        dot += dot_stretch(m, x, first + lane(), column, min(left, WARP));
        if (owns && first + STRETCH >= X.packs)
          m.deliver(position, dot);
        else if (owns)
          so_far[position] = dot;
      }
    }
    __syncthreads();
  }
}

template <class Real> sp_status by_panels(sp_scope *scope, const RealSddmm<Real> &m) {
  constexpr int WARPS = MOST_THREADS / WARP;
  const sp_matrix &mask = m.mask();
  const PackedRows<Real> &X = m.X;
  int64_t multiprocessors = sp_device()->multiprocessors;
  int64_t stretch_bytes = sp_min(X.packs, STRETCH) * SP_PACK_BYTES;
  // The L1 cache is the memory that would otherwise be shared memory.
  int64_t panel_bytes = sp_device()->shared_bytes_per_multiprocessor * SDDMM_PANEL_PER_CACHE;
  int64_t across = sp_divide_up(mask.ncols * stretch_bytes, panel_bytes);
  Panels panels;
  panels.rows_per_warp =
      (int)sp_min(sp_divide_up(mask.nrows * across, multiprocessors * WARPS), WARP / 2);
  panels.blocks_down = sp_divide_up(mask.nrows, panels.rows_per_warp * WARPS);
  // The panels are narrowed until they fill the last wave of blocks.
  int64_t rounds = sp_divide_up(panels.blocks_down * across, multiprocessors);
  panels.columns = sp_divide_up(mask.ncols, rounds * multiprocessors / panels.blocks_down);
  across = sp_divide_up(mask.ncols, panels.columns);

  SumOf<Real> *so_far = nullptr;
  if (X.packs > STRETCH) SP_TRY(SP_NEW(scope, so_far, mask.nvals));
  sp_trace_kernel("panels");
  return launch(dot_panels<Real>, {across * panels.blocks_down, MOST_THREADS}, m, panels, so_far);
}

template <class Real> sp_status sample(sp_scope *scope, const RealSddmm<Real> &m) {
  using Sddmm = RealSddmm<Real>;
  const sp_matrix &mask = m.mask();
  const PackedRows<Real> &X = m.X;
  sp_dense_strategy forced = sp_forced_dense_strategy();
  bool repays = mask.nvals >= LEAST_PANEL_DENSITY * mask.nrows * mask.ncols && X.packs >= WARP &&
                (double)mask.nvals * X.packs * Pack<Real>::LENGTH >= LEAST_SDDMM_PANEL_TERMS;
  RowLengths rows = {};
  if (forced == SP_DENSE_AUTO && repays) SP_TRY(judge_rows(&rows, scope, mask, X.packs));
  if (forced == SP_DENSE_AUTO ? rows.are_even : forced == SP_DENSE_PANELS && X.packs > 0)
    return by_panels(scope, m);
  return by_chunks(m, &dot_chunks<Sddmm, Group<4>>, &dot_chunks<Sddmm, Group<8>>,
                   &dot_chunks<Sddmm, Group<WARP>>);
}

} // namespace

sp_status sp_cuda_sddmm(sp_scope *scope, const sp_sddmm_epilogue *to, const sp_dense *X,
                        const sp_dense *Y) {
  if (dense_route_repays(to->mask, X->ncols, X->values.type))
    return sddmm_as_dense(scope, *to, *X, *Y);
  sp_trace_kernel("sddmm");
  return with_real(X->values.type, [&](auto real) {
    using Rows = PackedRows<decltype(real)>;
    return sample(scope, RealSddmm<decltype(real)>{*to, Rows(*X), Rows(*Y)});
  });
}

sp_status sprig::sddmm_over_semiring(sp_scope *scope, sp_values *sums, const sp_matrix &mask,
                                     const sp_matrix &X, const sp_matrix &Y,
                                     const sp_semiring &semiring) {
  SemiringSddmm<AnyAlgebra> m = {{product_signature(semiring)}, mask, {}, {}, X.ncols};
  const sp_signature &signature = m.algebra.signature;
  SP_TRY(lay_out_packs(scope, &m.X, X, signature.left, signature));
  SP_TRY(lay_out_packs(scope, &m.Y, Y, signature.right, signature));
  SP_TRY(sp_new_values(scope, sums, signature.result, mask.nvals));
  m.sums.values = *sums;
  int64_t terms = mask.nvals * X.ncols;
  sp_trace_kernel("sddmm");
  return by_chunks(m, DOTS_BY_4(terms), DOTS_BY_8(terms), DOTS_BY_WARP(terms));
}
