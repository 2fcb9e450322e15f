// Top-k SpGEMM. Rows are summed as in spgemm.cu, and then scored, thresholded and cut while still
// in shared memory, so the entries that are dropped are never stored.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_TOPK_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_TOPK_CUH

#include "kernels/cuda/spgemm/count.cuh"
#include "kernels/cuda/spgemm/cut_epilogue.cuh"
#include "kernels/cuda/spgemm/run.cuh"
#include "kernels/cuda/spgemm/topk_epilogue.cuh"
#include "kernels/cuda/spgemm/write_epilogue.cuh"

namespace sprig {

struct ScoredArrays {
  int32_t *columns, *shared;
  double *scores;

  __device__ void store(int64_t position, sp_candidate candidate) const {
    columns[position] = candidate.column;
    scores[position] = candidate.score;
    if (shared) shared[position] = candidate.shared;
  }
};

// The cells that pass the thresholds, and reach their row's cut if it has one, are entries.
template <class Sum> struct ScoredEntries {
  Scorer<Sum> scorer;
  ScoredArrays arrays;
  const sp_candidate *cuts;

  __device__ int first_column(int row) const { return scorer.first_column(row); }
  __device__ bool keeps_all() const { return false; }

  __device__ bool keeps(int row, int column, typename Sum::Cell cell) const {
    double least = scorer.scoring.rule.min_score;
    if (!scorer.is_eligible(row, column, cell)) return false;
    sp_candidate cut = cuts ? cuts[row] : sp_no_candidate();
    if (least == -INFINITY && cut.score == -INFINITY && cut.column == INT32_MAX) return true;
    sp_candidate own = scorer.judge(row, column, cell);
    return own.score >= least && !sp_ranks_before(cut, own);
  }

  __device__ void write(int64_t position, int row, int column, typename Sum::Cell cell) const {
    arrays.store(position, scorer.judge(row, column, cell));
  }
};

// ScoredEntries for the plain projection: each pair once, with its count. A pass spends most of its
// instructions on cells, so leaving out the tests for other rules pays.
struct CountedPairs {
  uint32_t min_shared;
  int first_row;
  ScoredArrays arrays;

  static bool serves(const sp_score_rule &rule) {
    return rule.formula == SP_SCORE_COUNT && rule.upper_only && rule.min_score == -INFINITY;
  }

  __device__ int first_column(int row) const { return first_row + row + 1; }
  __device__ bool keeps_all() const { return false; }

  __device__ bool keeps(int row, int column, uint32_t cell) const {
    return cell >= min_shared && column >= first_column(row);
  }

  __device__ void write(int64_t position, int, int column, uint32_t cell) const {
    arrays.store(position, {(double)cell, column, (int32_t)cell});
  }
};

inline sp_status new_arrays(sp_scope *scope, ScoredArrays *arrays, sp_topk_result *C,
                            sp_score_output output) {
  int64_t entries = C->scores.nvals;
  SP_TRY(sp_new_columns(scope, &C->scores, entries));
  SP_TRY(sp_new_values(scope, &C->scores.values, C->scores.values.type, entries));
  if (output == SP_WANT_SCORES_AND_SHARED)
    SP_TRY(sp_new_values(scope, &C->shared, C->shared.type, entries));
  *arrays = {C->scores.columns, (int32_t *)C->shared.data, (double *)C->scores.values.data};
  return SP_OK;
}

template <class Sum, class Entries>
sp_status count_rows(int64_t *lengths, const Spgemm<Sum> &spgemm, Entries entries) {
  WriteEpilogue<Entries> count = {entries, lengths, true};
  if constexpr (std::is_same_v<Entries, CountedPairs>)
    if (entries.min_shared == 1) {
      SP_TRY(count_dense_rows(lengths, spgemm, {{}, (int64_t)entries.first_row + 1}));
      return spgemm.run_hashed(count);
    }
  return spgemm.run(count);
}

// Sets the offsets and the number of entries that the result will have.
template <class Sum, class Entries>
sp_status count_entries(sp_matrix *C, const Spgemm<Sum> &spgemm, Entries entries, int64_t top) {
  int64_t *lengths;
  SP_TRY(SP_NEW_ZEROED(spgemm.scope, lengths, C->nrows + 1));
  SP_TRY(count_rows(lengths, spgemm, entries));
  if (top > 0)
    SP_TRY(for_each(C->nrows, [=] __device__(int64_t i) { lengths[i] = sp_min(lengths[i], top); }));
  C->offsets = lengths;
  return exclusive_scan(spgemm.scope, lengths, C->nrows, &C->nvals);
}

// Sets offsets that leave room for each row's best k, without summing anything.
static inline sp_status bound_entries(sp_scope *scope, sp_matrix *C, const sp_row_work *work,
                                      int64_t k) {
  int64_t *lengths;
  SP_TRY(SP_NEW(scope, lengths, C->nrows + 1));
  SP_TRY(
      for_each(C->nrows, [=] __device__(int64_t i) { lengths[i] = sp_min(work[i].products, k); }));
  C->offsets = lengths;
  return exclusive_scan(scope, lengths, C->nrows, &C->nvals);
}

// A sum has a cheap ceiling only if it is a cosine's, and needs no rescoring.
template <class Sum>
sp_status round_sizes(sp_scope *scope, Scorer<Sum> *scorer, const sp_matrix &C) {
  const sp_scoring &scoring = scorer->scoring;
  const double *sizes = scoring.sizes;
  bool cosine = scoring.rule.formula == (scorer->COUNTS ? SP_SCORE_COSINE : SP_SCORE_SUM_COSINE);
  if (!sizes || (!scorer->COUNTS && (!cosine || scoring.rescoring))) return SP_OK;
  int64_t count = sp_max(C.ncols, scoring.first_size + C.nrows);
  float *rounded;
  SP_TRY(SP_NEW(scope, rounded, count));
  scorer->rough_sizes = rounded;
  return for_each(count, [=] __device__(int64_t i) {
    rounded[i] = cosine && sizes[i] > 0 ? rsqrt(sizes[i]) : sizes[i];
  });
}

// Writes each row's best k into room that is left for them, and then closes the gaps.
template <class Sum>
sp_status keep_best(sp_topk_result *C, const Spgemm<Sum> &spgemm, Scorer<Sum> scorer) {
  sp_scope *scope = spgemm.scope;
  sp_matrix *scores = &C->scores;
  const sp_scoring &scoring = scorer.scoring;
  SP_TRY(bound_entries(scope, scores, spgemm.plan.work, scoring.rule.top));
  const int64_t *slots = scores->offsets;
  sp_candidate *kept;
  int64_t *offsets;
  SP_TRY(SP_NEW(scope, kept, scores->nvals));
  SP_TRY(SP_NEW_ZEROED(scope, offsets, scores->nrows + 1));
  SP_TRY(spgemm.run(TopkEpilogue<Sum>{{scorer, (int)scoring.rule.top, offsets}, slots, kept}));

  ScoredArrays arrays;
  scores->offsets = offsets;
  SP_TRY(exclusive_scan(scope, offsets, scores->nrows, &scores->nvals));
  SP_TRY(new_arrays(scope, &arrays, C, scoring.rule.output));
  return for_each_entry(*scores, [=] __device__(int64_t p, int64_t row) {
    arrays.store(p, kept[slots[row] + p - offsets[row]]);
  });
}

template <class Sum, class Entries>
sp_status write_counted(sp_topk_result *C, const Spgemm<Sum> &spgemm, Entries entries,
                        sp_score_output output) {
  SP_TRY(new_arrays(spgemm.scope, &entries.arrays, C, output));
  return spgemm.run(WriteEpilogue<Entries>{entries, C->scores.offsets, false});
}

// Finds each row's cut and length, and then writes the entries that reach it.
template <class Sum>
sp_status cut_and_write(sp_topk_result *C, const Spgemm<Sum> &spgemm, Scorer<Sum> scorer) {
  const sp_score_rule &rule = scorer.scoring.rule;
  sp_matrix *scores = &C->scores;
  sp_candidate *cuts;
  SP_TRY(SP_NEW(spgemm.scope, cuts, scores->nrows));
  SP_TRY(SP_NEW_ZEROED(spgemm.scope, scores->offsets, scores->nrows + 1));
  SP_TRY(spgemm.run(CutEpilogue<Sum>{{scorer, (int)rule.top, scores->offsets}, cuts}));
  SP_TRY(exclusive_scan(spgemm.scope, scores->offsets, scores->nrows, &scores->nvals));
  return write_counted(C, spgemm, ScoredEntries<Sum>{scorer, {}, cuts}, rule.output);
}

template <class Sum, class Entries>
sp_status fill_result(sp_topk_result *C, Spgemm<Sum> spgemm, Scorer<Sum> scorer, Entries entries) {
  const sp_score_rule &rule = scorer.scoring.rule;
  bool stores = rule.output != SP_WANT_COUNT, ranks = stores && rule.top > 0;
  bool one_pass = !stores || (ranks && rule.top <= MOST_KEPT_IN_ONE_PASS);
  SP_TRY(spgemm.start({rule.min_shared, !one_pass, !rule.top && !sp_has_threshold(&rule)}));
  if (ranks) {
    SP_TRY(round_sizes(spgemm.scope, &scorer, C->scores));
    return one_pass ? keep_best(C, spgemm, scorer) : cut_and_write(C, spgemm, scorer);
  }
  SP_TRY(count_entries(&C->scores, spgemm, entries, rule.top));
  return stores ? write_counted(C, spgemm, entries, rule.output) : SP_OK;
}

template <class Sum>
sp_status spgemm_topk(sp_topk_result *C, Spgemm<Sum> spgemm, const sp_scoring &scoring) {
  Scorer<Sum> scorer = {scoring, spgemm.factors.sum, nullptr};
  if constexpr (Scorer<Sum>::COUNTS)
    if (CountedPairs::serves(scoring.rule))
      return fill_result(
          C, spgemm, scorer,
          CountedPairs{(uint32_t)scoring.rule.min_shared, (int)scoring.first_row, {}});
  return fill_result(C, spgemm, scorer, ScoredEntries<Sum>{scorer, {}, nullptr});
}

// For the formulas that score sums. It has a file of its own, so that the two compile side by side.
sp_status topk_of_sums(sp_scope *scope, sp_topk_result *C, sp_matrix A, sp_matrix B,
                       const sp_scoring &scoring);

} // namespace sprig

#endif
