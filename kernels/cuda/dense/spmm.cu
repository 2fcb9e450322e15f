// SpMM: sparse times dense, by the kernels of spmm_kernels.cuh. Nothing is planned or sorted
// beforehand, so a matrix that changes between calls costs no more.
#include "kernels/cuda/dense/dense_route.cuh"
#include "kernels/cuda/dense/full_factors.cuh"
#include "kernels/cuda/dense/packs.cuh"
#include "kernels/cuda/dense/spmm_kernels.cuh"
#include "kernels/cuda/product_signature.cuh"
#include "kernels/cuda/structure/rows.cuh"
#include "kernels/cuda/tuning.cuh"
#include "kernels/runtime/strategy.h"
#include "kernels/runtime/trace.h"

using namespace sprig;

namespace {

// PLUS_TIMES of floats, with fused multiply-adds, FP16 and an epilogue.
template <class Real> struct RealSpmm {
  static constexpr int LENGTH = Pack<Real>::LENGTH, PARTS_AT_ONCE = 8, RESIDENT_BLOCKS = 3;
  static constexpr bool ZERO_ADDS_NOTHING = true;
  using Scalar = SumOf<Real>;
  using Loaded = Pack<Real>;
  using Summed = Sums<Real>;

  sp_matrix A;
  PackedRows<Real> B;
  sp_dense_epilogue to;
  // `plain` if C takes the sums unchanged, and `packed` if C has B's type and takes whole packs.
  bool plain, packed;
  // If C is packed and so is the old matrix, that is read by packs, and `to` has the rest.
  const Real *old = nullptr;
  int64_t old_step = 0;
  double alpha = 1;
  int bits = 0;
  unsigned blocks_per_tile = 0;
  void *parts = nullptr;

  RealSpmm(const sp_dense_epilogue &to, const sp_matrix &A, const sp_dense &B)
      : A(A), B(B), to(to), plain(sp_takes_plain_sums(&to)),
        packed(to.C.values.type.code == B.values.type.code && sp_is_packed(&to.C)) {
    if (!packed || !to.old.values.data || to.old.values.iso ||
        to.old.values.type.code != B.values.type.code || !sp_is_packed(&to.old))
      return;
    old = (const Real *)to.old.values.data;
    old_step = to.old.row_step;
    alpha = to.alpha;
    this->to.alpha = 1;
    this->to.old.values.data = nullptr;
  }

  __device__ Scalar value(int64_t p) const { return value_at<Real>(A, p); }
  __device__ Loaded load(unsigned row, unsigned pack) const { return B.load(row, pack); }

  __device__ Summed no_sums() const { return {}; }
  __device__ void add_multiple(Summed &sums, Scalar value, const Loaded &pack) const {
    for (int k = 0; k < LENGTH; k++)
      sums.reals[k] = fma(value, (Scalar)pack.reals[k], sums.reals[k]);
  }
  template <int BATCH>
  __device__ void add_multiples(Summed &sums, const Scalar (&values)[BATCH],
                                const Loaded (&packs)[BATCH], int from, int until) const {
#pragma unroll
    for (int j = 0; j < BATCH; j++)
      if (j >= from && j < until) add_multiple(sums, values[j], packs[j]);
  }
  __device__ void add(Summed &sums, const Summed &more) const {
    for (int k = 0; k < LENGTH; k++) sums.reals[k] += more.reals[k];
  }

  __device__ Summed load_part(int64_t index) const {
    return ((const Summed *)parts)[index];
  }
  __device__ void store_part(int64_t index, const Summed &sums) const {
    ((Summed *)parts)[index] = sums;
  }
  __device__ void deliver(int64_t row, unsigned pack, const Summed &sums) const {
    int64_t first = (int64_t)pack * LENGTH;
    Pack<Real> finished = {};
    if (old) finished = *(const Pack<Real> *)(old + row * old_step + first);
#pragma unroll
    for (int k = 0; k < LENGTH; k++) {
      if (!packed) {
        if (first + k < to.C.ncols) sp_deliver_sum(&to, row, first + k, sums.reals[k]);
      } else if (plain) {
        finished.reals[k] = sums.reals[k];
      } else {
        double sum = sums.reals[k];
        if (old) sum = alpha * sum + to.beta * (Scalar)finished.reals[k];
        finished.reals[k] = sp_finished_sum(&to, row, first + k, sum);
      }
    }
    if (packed) *(Pack<Real> *)((Real *)to.C.values.data + row * to.C.row_step + first) = finished;
  }
};

constexpr int NARROW = 8;

// The packs that a warp reads of one row of B at a time: NARROW, WARP, or WARP times WIDE_PACKS.
enum PanelWidth { NARROW_PANEL, WARP_PANEL, WIDE_PANEL };

// The kernels for each kind of product. Converting FP16 takes the registers of a second pack.
template <class Real> struct RealKernels {
  using Spmm = RealSpmm<Real>;
  static constexpr int WIDE_PACKS = sizeof(Real) == 2 ? 1 : 2;

  template <int LANES> auto chunks() const { return sum_chunks<Spmm, Group<LANES>>; }
  auto finish() const { return finish_rows<Spmm>; }
  auto panels(PanelWidth width) const {
    if (width == NARROW_PANEL) return sum_rows<Spmm, NARROW, 1>;
    return width == WARP_PANEL ? sum_rows<Spmm, WARP, 1> : sum_rows<Spmm, WARP, WIDE_PACKS>;
  }
  // C may be the caller's memory.
  sp_status load() const { return load_kernel(finish_rows<Spmm>); }
};

#define HEADER "kernels/cuda/dense/spmm_kernels.cuh"
SP_SPECIALISE(CHUNKS_BY_4, Unlisted, HEADER, sum_chunks<SemiringSpmm<Algebra>, Group<4>>);
SP_SPECIALISE(CHUNKS_BY_8, Unlisted, HEADER, sum_chunks<SemiringSpmm<Algebra>, Group<8>>);
SP_SPECIALISE(CHUNKS_BY_16, Unlisted, HEADER, sum_chunks<SemiringSpmm<Algebra>, Group<16>>);
SP_SPECIALISE(FINISH_ROWS, Unlisted, HEADER, finish_rows<SemiringSpmm<Algebra>>);
SP_SPECIALISE(NARROW_PANELS, Unlisted, HEADER, sum_rows<SemiringSpmm<Algebra>, 8, 1>);
SP_SPECIALISE(WARP_PANELS, Unlisted, HEADER, sum_rows<SemiringSpmm<Algebra>, WARP, 1>);
SP_SPECIALISE(WIDE_PANELS, Unlisted, HEADER, sum_rows<SemiringSpmm<Algebra>, WARP, 2>);

struct SemiringKernels {
  using Spmm = SemiringSpmm<AnyAlgebra>;
  static constexpr int WIDE_PACKS = 2;
  int64_t terms;

  template <int LANES> auto chunks() const {
    return LANES == 4 ? CHUNKS_BY_4(terms) : LANES == 8 ? CHUNKS_BY_8(terms) : CHUNKS_BY_16(terms);
  }
  auto finish() const { return FINISH_ROWS(terms); }
  auto panels(PanelWidth width) const {
    if (width == NARROW_PANEL) return NARROW_PANELS(terms);
    return width == WARP_PANEL ? WARP_PANELS(terms) : WIDE_PANELS(terms);
  }
  sp_status load() const { return SP_OK; }
};

template <int LANES, class Kernels>
sp_status by_chunks(sp_scope *scope, Kernels kernels, typename Kernels::Spmm m) {
  const sp_matrix &A = m.A;
  int64_t tiles = sp_divide_up(m.B.packs, LANES);
  m.bits = chunk_bits(A.nvals * tiles, LANES, 5, 10);
  int64_t chunks = sp_divide_up(A.nvals, 1 << m.bits);
  m.blocks_per_tile = sp_divide_up(chunks * LANES, BLOCK);
  SP_TRY(sp_scope_new(scope, &m.parts, 2 * chunks * m.B.packs,
                      sizeof(typename Kernels::Spmm::Summed)));
  SP_TRY(kernels.load());
  sp_trace_kernel("chunks");
  SP_TRY(launch(kernels.template chunks<LANES>(), {m.blocks_per_tile * tiles}, m));

  // With few rows, filling the GPU takes a lane for every pack. With many, fewer lanes check them
  // faster.
  int lane_bits = sp_bits_for(sp_min(m.B.packs, sp_max(SPMM_FINISHING_THREADS / A.nrows, 8)));
  return launch(kernels.finish(), {sp_divide_up(A.nrows << lane_bits, BLOCK)}, m, lane_bits);
}

template <class Kernels>
sp_status by_panels(Kernels kernels, typename Kernels::Spmm m, PanelWidth width) {
  const int packs[] = {NARROW, WARP, WARP * Kernels::WIDE_PACKS};
  int64_t tiles = sp_divide_up(m.B.packs, packs[width]);
  int64_t share = sp_divide_up(m.A.nrows * tiles, sp_device()->multiprocessors);
  int warps = (int)sp_min(sp_max(share, 4), width == NARROW_PANEL ? 8 : 32);
  m.blocks_per_tile = sp_divide_up(m.A.nrows, warps);
  sp_trace_kernel("panels");
  return launch(kernels.panels(width), {m.blocks_per_tile * tiles, warps * WARP}, m);
}

// Whether a warp may take a whole row. The host does not know the rows' lengths, so it assumes a
// full row, and asks that one would delay the product by no more than a few times its cost.
bool bears_full_row(const sp_matrix &A, int64_t length, int entries_at_once) {
  return A.ncols * SPMM_ROW_STEP_COST / entries_at_once <
         (double)A.nvals * length + SPMM_LAUNCH_COST;
}

// Rows of even length need no balancing, and in a mesh those that run side by side share rows of B.
sp_status has_even_rows(bool *even, sp_matrix A, int64_t ncols) {
  int64_t mean = A.nvals / A.nrows;
  *even = mean >= SHORTEST_EVEN_ROWS && (double)A.nvals * ncols >= SPMM_TERMS_WORTH_A_WAIT;
  return *even ? rows_are_within(even, A, MOST_EVEN_ROW_RATIO * mean) : SP_OK;
}

template <class Kernels>
sp_status gather(sp_scope *scope, Kernels kernels, typename Kernels::Spmm m, int64_t ncols) {
  constexpr int WIDE = WARP * Kernels::WIDE_PACKS;
  const sp_matrix &A = m.A;
  sp_trace_kernel("spmm");
  int64_t packs = m.B.packs;
  sp_dense_strategy forced = sp_forced_dense_strategy();
  bool dense_enough = A.nvals >= LEAST_SPMM_PANEL_DENSITY * A.nrows * A.ncols && packs >= NARROW;
  PanelWidth widest = 4 * packs > 3 * WIDE   ? WIDE_PANEL
                      : 4 * packs > 3 * WARP ? WARP_PANEL
                                             : NARROW_PANEL;
  if (forced == SP_DENSE_PANELS) return by_panels(kernels, m, widest);
  if (!forced && dense_enough && bears_full_row(A, ncols, WARP)) {
    bool fills_gpu = A.nrows * packs / WIDE >= 8 * sp_device()->multiprocessors;
    bool wide = widest == WIDE_PANEL && bears_full_row(A, ncols, 4) && fills_gpu;
    return by_panels(kernels, m, wide ? WIDE_PANEL : NARROW_PANEL);
  }
  bool even = false;
  if (!forced && widest != NARROW_PANEL) SP_TRY(has_even_rows(&even, A, ncols));
  if (even) return by_panels(kernels, m, widest);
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
  return with_real(B->values.type, [&](auto real) {
    using Real = decltype(real);
    return gather(scope, RealKernels<Real>(), RealSpmm<Real>(*to, *A, *B), B->ncols);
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
  return gather(scope, SemiringKernels{A.nvals * B.ncols}, m, B.ncols);
}
