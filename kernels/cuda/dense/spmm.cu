// SpMM: sparse times dense, by chunks or by panels. Only the longest row is found
// beforehand, so a matrix that changes between calls costs little more.
#include <atomic>

#include "kernels/cuda/dense/dense_route.cuh"
#include "kernels/cuda/dense/even_rows.cuh"
#include "kernels/cuda/dense/full_factors.cuh"
#include "kernels/cuda/dense/real_spmm.cuh"
#include "kernels/cuda/dense/spmm_chunks.cuh"
#include "kernels/cuda/dense/spmm_panels.cuh"
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

// The lanes that read a row of B together in sum_rows. A narrow group has a pack for each, and
// shares a row of A with the rest of its warp. The others have WIDE_PACKS, and a row each.
enum GroupWidth { NARROW = 8, HALF_WARP = WARP / 2, WHOLE_WARP = WARP };

// The kernels for each kind of product. Converting FP16 takes the registers of a second pack.
template <class Product> struct RealKernels {
  using Spmm = Product;
  static constexpr int WIDE_PACKS = Spmm::LENGTH == Pack<__half>::LENGTH ? 1 : 2;

  template <int LANES> auto chunks() const { return sum_chunks<Spmm, Group<LANES>>; }
  auto finish() const { return finish_rows<Spmm>; }
  auto panels(GroupWidth width) const {
    if (width == NARROW) return sum_rows<Spmm, NARROW, 1, true>;
    return width == HALF_WARP ? sum_rows<Spmm, HALF_WARP, WIDE_PACKS, false>
                              : sum_rows<Spmm, WARP, WIDE_PACKS, false>;
  }
  // C may be the caller's memory.
  sp_status load() const {
    static std::atomic<bool> is_loaded;
    if (!is_loaded) SP_TRY(load_kernel(finish_rows<Spmm>));
    is_loaded = true;
    return SP_OK;
  }
};

#define CHUNKS "kernels/cuda/dense/spmm_chunks.cuh"
#define PANELS "kernels/cuda/dense/spmm_panels.cuh"
SP_SPECIALISE(CHUNKS_BY_4, Unlisted, CHUNKS, sum_chunks<SemiringSpmm<Algebra>, Group<4>>);
SP_SPECIALISE(CHUNKS_BY_8, Unlisted, CHUNKS, sum_chunks<SemiringSpmm<Algebra>, Group<8>>);
SP_SPECIALISE(CHUNKS_BY_16, Unlisted, CHUNKS, sum_chunks<SemiringSpmm<Algebra>, Group<16>>);
SP_SPECIALISE(FINISH_ROWS, Unlisted, CHUNKS, finish_rows<SemiringSpmm<Algebra>>);
SP_SPECIALISE(NARROW_PANELS, Unlisted, PANELS, sum_rows<SemiringSpmm<Algebra>, 8, 1, true>);
SP_SPECIALISE(HALF_WARP_PANELS, Unlisted, PANELS, sum_rows<SemiringSpmm<Algebra>, 16, 2, false>);
SP_SPECIALISE(WARP_PANELS, Unlisted, PANELS, sum_rows<SemiringSpmm<Algebra>, WARP, 2, false>);

struct SemiringKernels {
  using Spmm = SemiringSpmm<AnyAlgebra>;
  static constexpr int WIDE_PACKS = 2;
  int64_t terms;

  template <int LANES> auto chunks() const {
    return LANES == 4 ? CHUNKS_BY_4(terms) : LANES == 8 ? CHUNKS_BY_8(terms) : CHUNKS_BY_16(terms);
  }
  auto finish() const { return FINISH_ROWS(terms); }
  auto panels(GroupWidth width) const {
    if (width == NARROW) return NARROW_PANELS(terms);
    return width == HALF_WARP ? HALF_WARP_PANELS(terms) : WARP_PANELS(terms);
  }
  sp_status load() const { return SP_OK; }
};

template <int LANES, class Kernels>
sp_status by_chunks(sp_scope *scope, Kernels kernels, typename Kernels::Spmm m) {
  const sp_matrix &A = m.A;
  int64_t tiles = sp_divide_up(m.B.packs, LANES);
  // A group waits for memory at each row's end, so a few short rows go to more groups.
  bool few_and_short = A.nvals <= SHORT_SPMM_ROW * A.nrows && A.nvals * tiles < FEW_SPMM_ENTRIES;
  m.bits = chunk_bits(A.nvals * tiles, LANES, few_and_short ? 3 : 5, 10);
  int64_t chunks = sp_divide_up(A.nvals, 1 << m.bits);
  m.blocks_per_tile = sp_divide_up(chunks * LANES, BLOCK);
  SP_TRY(sp_scope_new(scope, &m.parts, 2 * chunks * m.B.packs,
                      sizeof(typename Kernels::Spmm::Summed)));
  SP_TRY(SP_NEW(scope, m.cut_rows, chunks));
  SP_TRY(kernels.load());
  sp_trace_kernel("chunks");
  int64_t blocks = m.blocks_per_tile * tiles;
  m.emptying_blocks = m.leaves_empty_rows ? 0 : sp_divide_up(A.nrows, BLOCK);
  SP_TRY(launch(kernels.template chunks<LANES>(), {m.emptying_blocks + blocks}, m));
  return launch(kernels.finish(), {blocks}, m, sp_bits_for(LANES));
}

template <class Kernels>
sp_status by_panels(Kernels kernels, typename Kernels::Spmm m, GroupWidth width, int most_warps) {
  int64_t tiles = sp_divide_up(m.B.packs, width == NARROW ? NARROW : width * Kernels::WIDE_PACKS);
  int64_t down = sp_divide_up(m.A.nrows, width == HALF_WARP ? 2 : 1);
  // A small product has at most a block for each multiprocessor.
  int64_t share = sp_divide_up(down, sp_max(sp_device()->multiprocessors / tiles, 1));
  int warps = (int)sp_min(sp_max(share, FEWEST_PANEL_WARPS), most_warps);
  m.blocks_per_tile = sp_divide_up(down, warps);
  sp_trace_kernel("panels");
  return launch(kernels.panels(width), {m.blocks_per_tile * tiles, warps * WARP}, m);
}

// Whether a warp may take a whole row of this length, which must delay the product by no more than
// a few times its cost.
bool bears_row(int64_t entries, const sp_matrix &A, int64_t length, int entries_at_once) {
  return entries * SPMM_ROW_STEP_COST / entries_at_once <
         (double)A.nvals * length + SPMM_LAUNCH_COST;
}

template <class Kernels>
sp_status gather(sp_scope *scope, Kernels kernels, typename Kernels::Spmm m, int64_t ncols) {
  constexpr int WIDE = WARP * Kernels::WIDE_PACKS;
  const sp_matrix &A = m.A;
  sp_trace_kernel("spmm");
  int64_t packs = m.B.packs;
  sp_dense_strategy forced = sp_forced_dense_strategy();
  double density = (double)A.nvals / A.nrows / A.ncols;
  GroupWidth widest = 4 * packs > 3 * WIDE ? WHOLE_WARP : 8 * packs > 3 * WIDE ? HALF_WARP : NARROW;
  if (forced == SP_DENSE_PANELS) return by_panels(kernels, m, widest, WARP);
  bool is_dense = density >= LEAST_PANEL_DENSITY;
  // In a mesh, rows that run side by side share rows of B.
  int64_t shortest = widest == NARROW ? SHORTEST_SHARED_ROWS : SHORTEST_EVEN_ROWS;
  bool may_be_mesh = A.nvals >= shortest * A.nrows && (widest != NARROW || packs % NARROW == 0) &&
                     (double)A.nvals * packs >= PACKS_WORTH_A_WAIT;
  RowLengths rows = {};
  if (!forced && packs >= NARROW && (is_dense || may_be_mesh))
    SP_TRY(judge_rows(&rows, scope, A, packs));
  if (rows.are_even && bears_row(rows.longest, A, ncols, WARP)) {
    bool fills_gpu = A.nrows * packs / WIDE >= 8 * sp_device()->multiprocessors;
    int warps = is_dense ? WARP : EVEN_ROW_WARPS;
    if (widest == NARROW || !fills_gpu || !bears_row(rows.longest, A, ncols, 2 * NARROW))
      return by_panels(kernels, m, NARROW, warps);
    return by_panels(kernels, m, density >= LEAST_WIDE_PANEL_DENSITY ? widest : HALF_WARP, warps);
  }
  if (packs <= 4) return by_chunks<4>(scope, kernels, m);
  return packs <= 8 ? by_chunks<8>(scope, kernels, m) : by_chunks<16>(scope, kernels, m);
}

} // namespace

sp_status sp_cuda_spmm(sp_scope *scope, const sp_dense_epilogue *to, const sp_matrix *A,
                       const sp_dense *B) {
  // A dense copy in FP16 must not round A.
  bool exact = B->values.type.code != SP_FP16 || A->values.type.code == SP_FP16;
  if (exact && dense_route_repays(*A, B->ncols, B->values.type))
    return spmm_as_dense(scope, *to, *A, *B);
  sp_dense_epilogue linear = *to;
  linear.relu = false;
  return with_real(B->values.type, [&](auto real) {
    using Real = decltype(real);
    if (sp_takes_plain_sums(&linear) && takes_packs(to->C, *B) &&
        A->values.type.code == B->values.type.code)
      return gather(scope, RealKernels<PlainSpmm<Real>>(), {*to, *A, *B}, B->ncols);
    return gather(scope, RealKernels<RealSpmm<Real>>(), {*to, *A, *B}, B->ncols);
  });
}

sp_status sprig::spmm_over_semiring(sp_scope *scope, sp_matrix *C, const sp_matrix &A,
                                    const sp_matrix &B, const sp_semiring &semiring) {
  SemiringKernels::Spmm m = {};
  const sp_signature &signature = m.algebra.signature = product_signature(semiring);
  sp_values sums;
  SP_TRY(lay_out_packs(scope, &m.B, B, signature.right, signature));
  SP_TRY(sp_new_values(scope, &sums, signature.result, A.nrows * B.ncols));
  *C = sp_full_matrix(A.nrows, B.ncols, sums);
  m.A = A;
  m.C = sums.data;
  m.ncols = B.ncols;
  m.leaves_empty_rows = true;
  return gather(scope, SemiringKernels{A.nvals * B.ncols}, m, B.ncols);
}
