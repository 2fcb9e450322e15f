// Launches the kernels of intersect_kernels.cuh, which find the terms of a masked SpGEMM.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_INTERSECT_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_INTERSECT_CUH

#include "kernels/cuda/aligned.cuh"
#include "kernels/cuda/cancel_chunks.cuh"
#include "kernels/cuda/specialise.cuh"
#include "kernels/cuda/spgemm/intersect_kernels.cuh"
#include "kernels/runtime/trace.h"

namespace sprig {

// The parts of the long rows, by whether they are hubs.
struct RowParts {
  RowPart *of[2];
  int64_t counts[2];
};

static sp_status list_parts(sp_scope *scope, RowParts *listed, Intersections in) {
  int64_t entries = in.held.nvals + in.walked.nvals;
  RowParts parts;
  Counter *totals;
  SP_TRY(SP_NEW(scope, parts.of[false], entries / SHORT_ROW + in.walked.nvals / WALKED_PER_PART));
  SP_TRY(SP_NEW(scope, parts.of[true],
                in.held.nvals / LEAST_HUB_LENGTH + in.walked.nvals / WALKED_PER_HUB_PART));
  SP_TRY(SP_NEW_ZEROED(scope, totals, 2));
  SP_TRY(for_each(in.held.nrows, [=] __device__(int64_t i) {
    Span held = in.row_of(in.held, i), walked = in.row_of(in.walked, i);
    int own = in.parts_of(held, walked);
    if (own <= 0) return;
    bool hub = in.is_hub(held, walked);
    RowPart *first = (hub ? parts.of[true] : parts.of[false]) + atomicAdd(&totals[hub], own);
    for (int number = 0; number < own; number++) first[number] = {(int32_t)i, number};
  }));
  *listed = parts;
  return sp_scope_read(scope, listed->counts, totals, sizeof parts.counts);
}

static size_t most_bitmap_bytes() {
  return sp_device()->shared_bytes_per_block - sizeof(int64_t) * WARP;
}

// Each window of a bitmap costs a search in every row of B that is read.
static int bitmap_words_for(int64_t ncols) {
  int64_t words = sp_divide_up(ncols, HeldHub::WORD_BITS);
  int64_t most = most_bitmap_bytes() / HeldHub::BYTES_PER_WORD;
  return words <= MOST_HUB_WINDOWS * most ? sp_min(words, most) : 0;
}

// Estimates from a sample whether holding the longer row of each dot product would repay
// transposing the mask.
static sp_status splitting_pays(bool *pays, Intersections in) {
  constexpr int64_t SAMPLES = 1 << 14;
  int64_t nvals = in.walked.nvals, stride = nvals / SAMPLES | 1, saved = 0;
  double cost = (double)nvals * READS_PER_TRANSPOSED_ENTRY + READS_PER_SPLIT;
  if (in.by_dots && (double)nvals * in.B.ncols > cost)
    SP_TRY(count_if(&saved, nvals / stride, [=] __device__(int64_t n) {
      Span held =
          in.row_of(in.held, sp_seek_row(in.walked.offsets, 0, in.walked.nrows - 1, n * stride));
      Span read = in.row_of(in.B, in.walked.columns[n * stride]);
      int64_t own = held.end - held.begin, other = read.end - read.begin;
      int64_t unsplit = sp_bisecting_pays(other, own) ? SP_READS_PER_BISECTION * own : other;
      return unsplit - SPLIT_READ_COST * sp_min(own, other);
    }));
  *pays = (double)saved * stride > cost &&
          sp_device_can_spare((double)BYTES_PER_TRANSPOSED_ENTRY * nvals);
  return SP_OK;
}

// Gives the half of some dot products that holds the rows of B'.
static sp_status second_half(sp_scope *scope, Intersections *second, Intersections first) {
  sp_matrix numbered = first.walked;
  int64_t *positions;
  SP_TRY(SP_NEW(scope, positions, numbered.nvals));
  SP_TRY(for_each(numbered.nvals, [=] __device__(int64_t p) { positions[p] = p; }));
  numbered.values = {positions, sp_built_in(SP_INT64), false};
  *second = {first.B, {}, first.held, true, SECOND_HALF, first.bitmap_words};
  SP_TRY(sp_cuda_transpose(scope, &second->walked, &numbered));
  sp_scope_drop(scope, positions);
  return SP_OK;
}

static sp_status count_chunks(int *chunks, Intersections intersections) {
  CancelChunkSize size = cancel_chunk_size();
  int64_t most = sp_min(intersections.walked.nvals / WALKED_PER_PART / size.blocks, INT32_MAX);
  int64_t products = 0;
  if (sp_progress_is_watched() && most > 1)
    SP_TRY(count_if(&products, intersections.walked.nvals, [=] __device__(int64_t p) {
      Span span = Intersections::row_of(intersections.B, intersections.walked.columns[p]);
      return span.end - span.begin;
    }));
  *chunks = sp_max(sp_min(products / size.products, most), 1);
  return SP_OK;
}

// The kernels for one epilogue.
template <class Short, class Long, class Hubs> struct IntersectKernels {
  Short short_rows;
  Long long_rows;
  Hubs hubs; // It has been granted most_bitmap_bytes().
};

template <class Epilogue, class Kernels>
sp_status intersect(sp_scope *scope, Intersections in, Epilogue epilogue, Kernels kernels) {
  RowParts parts;
  Counter *claimed;
  CancelChunk chunk = {};
  int64_t claims = sp_divide_up(in.held.nrows, ROWS_PER_CLAIM);
  SP_TRY(align_for_wide_loads(scope, &in.B.columns, in.B.nvals, sizeof(int32_t)));
  SP_TRY(count_chunks(&chunk.count, in));
  SP_TRY(SP_NEW_ZEROED(scope, claimed, 2 * chunk.count));
  SP_TRY(list_parts(scope, &parts, in));
  if (parts.counts[true] > 0) sp_trace_kernel("hubs");
  for (; chunk.number < chunk.count; chunk.number++, claimed += 2) {
    if (chunk.count > 1) SP_TRY(start_cancel_chunk(chunk.number, chunk.count));
    Grid of_hubs = {sp_min(chunk.share_of(parts.counts[true]), 2 * sp_device()->multiprocessors),
                    MOST_THREADS, (size_t)in.bitmap_words * HeldHub::BYTES_PER_WORD};
    SP_TRY(launch(kernels.hubs, of_hubs, epilogue, in, parts.of[true], parts.counts[true], claimed,
                  chunk));
    SP_TRY(launch(kernels.long_rows, {chunk.share_of(parts.counts[false])}, epilogue, in,
                  parts.of[false], chunk));
    SP_TRY(launch(kernels.short_rows, striding_grid(chunk.share_of(claims) * WARP), epilogue, in,
                  claimed + 1, chunk));
  }
  return SP_OK;
}

template <class Epilogue, class Short, class Long, class Hubs>
sp_status for_each_term(sp_scope *scope, const sp_masked_operands &spgemm, Epilogue epilogue,
                        Short short_rows, Long long_rows, Hubs hubs) {
  IntersectKernels<Short, Long, Hubs> kernels = {short_rows, long_rows, hubs};
  Intersections first = {*sp_held_matrix(&spgemm),
                         *sp_walked_matrix(&spgemm),
                         spgemm.B,
                         spgemm.by_dots,
                         UNSPLIT,
                         bitmap_words_for(spgemm.B.ncols)};
  bool splits;
  SP_TRY(splitting_pays(&splits, first));
  if (!splits) return intersect(scope, first, epilogue, kernels);
  Intersections second;
  sp_trace_kernel("longer-held");
  first.half = FIRST_HALF;
  SP_TRY(second_half(scope, &second, first));
  SP_TRY(intersect(scope, first, epilogue, kernels));
  return intersect(scope, second, epilogue, kernels);
}

// For an epilogue that is not specialised.
template <class Epilogue>
sp_status for_each_term(sp_scope *scope, const sp_masked_operands &spgemm, Epilogue epilogue) {
  SP_TRY(grant_shared_memory(&intersect_hubs<Epilogue>, most_bitmap_bytes()));
  return for_each_term(scope, spgemm, epilogue, &intersect_short_rows<Epilogue>,
                       &intersect_long_rows<Epilogue>, &intersect_hubs<Epilogue>);
}

} // namespace sprig

#endif
