// Makes the plan of runs.cuh: lists the rows that have entries, ranks the columns by degree if that
// pays, and codes the entries.
#include "kernels/cuda/rank_bitmap.cuh"
#include "kernels/cuda/spmv/runs.cuh"
#include "kernels/cuda/tuning.cuh"

namespace sprig {

static sp_status list_filled_rows(sp_scope *scope, sp_spmv_plan *result, sp_matrix A) {
  sp_spmv_plan plan = *result;
  int64_t runs = sp_divide_up(A.nvals, RUN);
  RankBitmap filled;
  SP_TRY(filled.allocate(scope, A.nrows));
  SP_TRY(for_each(A.nrows,
                  [=] __device__(int64_t i) { filled.set(i, A.offsets[i] < A.offsets[i + 1]); }));
  SP_TRY(filled.count(scope, &plan.filled_count));
  if (plan.filled_count < A.nrows) {
    SP_TRY(SP_NEW(scope, plan.filled, plan.filled_count));
    SP_TRY(SP_NEW(scope, plan.present, A.nrows));
    SP_TRY(for_each(A.nrows, [=] __device__(int64_t i) {
      plan.present[i] = filled.has(i);
      if (filled.has(i)) plan.filled[filled.rank(i)] = i;
    }));
  }
  SP_TRY(SP_NEW(scope, plan.first_rows, runs + 1));
  *result = plan;
  return for_each(runs + 1, [=] __device__(int64_t run) {
    plan.first_rows[run] = filled.rank(sp_seek_row(A.offsets, 0, A.nrows, run * RUN));
  });
}

// Ranks the columns by degree. Leaves *ranks NULL unless those that fit shared memory have a fair
// share of the entries.
static sp_status rank_columns(sp_scope *scope, int32_t **ranks, sp_spmv_plan *plan, sp_matrix A) {
  uint32_t *degrees, *keys;
  int64_t *order, hot_entries, excess;
  SP_TRY(SP_NEW_ZEROED(scope, degrees, A.ncols));
  // With many entries to a column, a sample will do. No column is then known to be empty.
  int64_t step = A.nvals >= SAMPLED_COLUMN_DEGREE * A.ncols ? DEGREE_SAMPLE_STEP : 1;
  int64_t samples = step > 1 ? A.nvals / (step * WARP) * WARP : A.nvals;
  SP_TRY(for_each(samples, [=] __device__(int64_t s) {
    atomicAdd(&degrees[A.columns[s / WARP * WARP * step + s % WARP]], 1);
  }));
  // If each hot column had `modest` entries, they would have half of what is needed. Even degrees
  // lack the other half, which spares them the sort.
  int64_t hot = sp_min(shared_bytes_beside_cache() / sizeof(float), A.ncols);
  int64_t needed = LEAST_HOT_SHARE * samples, modest = needed / 2 / hot;
  SP_TRY(count_if(&excess, A.ncols,
                  [=] __device__(int64_t k) { return sp_max(degrees[k] - modest, 0); }));
  if (excess < needed / 2) return SP_OK;

  SP_TRY(SP_NEW(scope, keys, A.ncols));
  SP_TRY(SP_NEW(scope, order, A.ncols));
  SP_TRY(count_if(&plan->ranked_count, A.ncols, [=] __device__(int64_t k) {
    keys[k] = A.nrows - degrees[k];
    order[k] = k;
    return degrees[k] > 0 || step > 1;
  }));
  SP_TRY(sort_pairs(scope, &keys, &order, A.ncols, 0, sp_bits_for(A.nrows + 1)));
  sp_scope_drop(scope, keys);
  SP_TRY(
      count_if(&hot_entries, hot, [=] __device__(int64_t rank) { return degrees[order[rank]]; }));
  if (hot_entries < needed) return SP_OK;

  SP_TRY(SP_NEW(scope, plan->ranked, plan->ranked_count));
  int32_t *ranked = plan->ranked, *rank_of = (int32_t *)degrees;
  *ranks = rank_of;
  SP_TRY(for_each(plan->ranked_count, [=] __device__(int64_t rank) {
    ranked[rank] = order[rank];
    rank_of[order[rank]] = rank;
  }));
  sp_scope_drop(scope, order);
  return SP_OK;
}

sp_status make_runs(sp_scope *scope, sp_spmv_plan *plan, sp_matrix A) {
  int32_t *ranks = nullptr;
  SP_TRY(list_filled_rows(scope, plan, A));
  if (A.ncols > LEAST_RANKED_COLUMNS && A.nvals >= LEAST_RANKED_ENTRIES)
    SP_TRY(rank_columns(scope, &ranks, plan, A));

  int64_t padded = sp_divide_up(A.nvals, RUN) * RUN;
  SP_TRY(SP_NEW(scope, plan->codes, padded));
  uint32_t *codes = plan->codes;
  SP_TRY(for_each(padded, [=] __device__(int64_t a) {
    codes[a] = a >= A.nvals ? 0 : ranks ? ranks[A.columns[a]] : A.columns[a];
  }));
  return for_each(A.nrows, [=] __device__(int64_t i) {
    if (A.offsets[i] < A.offsets[i + 1]) codes[A.offsets[i + 1] - 1] |= ENDS_ROW;
  });
}

} // namespace sprig
