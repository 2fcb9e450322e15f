// A sparse matrix is merged with the result. A dense one is updated in place, by visiting the
// positions of the result, the mask or the region, whichever has the fewest that cover every
// change.
#include "lib/execution/write_back.h"

#include "kernels/runtime/host.h"
#include "kernels/runtime/trace.h"
#include "lib/execution/indexing.h"
#include "lib/execution/tuning.h"

static bool has_mask(const sp_filter *target) {
  return !target->complemented || target->mask.nvals > 0;
}

static sp_filter mask_alone(sp_filter target) {
  target.region.limited = false;
  return target;
}

static int64_t positions_in(const sp_region *region, const sp_matrix *C) {
  return region->limited ? region->rows.count * region->columns.count : C->nrows * C->ncols;
}

// Whether the two share an array so that writing C at one coordinate could change `other` at
// another.
static bool overlaps(const sp_matrix *C, const sp_matrix *other) {
  bool shares_flags = C->present && C->present == other->present;
  bool shares_values = C->values.data == other->values.data;
  if (shares_values && other->values.iso) return true;
  return (shares_flags || shares_values) && !sp_aligned(C, other);
}

static bool claim(sp_operation *operation, const void *array, sp_buffer *owned) {
  sp_scope *scope = &operation->scope;
  return owned && sp_buffer_address(owned, scope->space) == array && sp_scope_claim(scope, owned);
}

static sp_status copy_flags(sp_operation *operation, sp_matrix *C) {
  sp_values old = {C->present, sp_built_in(SP_BOOL), false}, flags;
  C->format = SP_BITMAP;
  SP_TRY(sp_new_values(&operation->scope, &flags, old.type, sp_positions(C)));
  C->present = flags.data;
  sp_trace_kernel("copy");
  if (old.data) return operation->kernels->cast(flags, old, sp_positions(C));
  return operation->kernels->fill(flags, sp_integer(true), sp_positions(C));
}

// Makes C a dense matrix whose arrays nothing else reads, by copying those that are shared.
static sp_status make_writable(sp_operation *operation, sp_matrix *C, const sp_storage *owner,
                               const sp_matrix *T, const sp_update *update) {
  if (!sp_is_dense(C)) {
    SP_TRY(sp_spread(operation, C));
    return C->values.iso ? sp_expand_values(operation, C) : SP_OK;
  }
  bool may_claim = owner && !overlaps(C, T) && !overlaps(C, &update->target.mask);
  if (T->nvals > 0 &&
      (C->values.iso || !may_claim || !claim(operation, C->values.data, owner->values)))
    SP_TRY(sp_expand_values(operation, C));
  bool needs_flags =
      C->present ? !may_claim || !claim(operation, C->present, owner->present) : update->removes;
  return needs_flags ? copy_flags(operation, C) : SP_OK;
}

static sp_status choose_visits(sp_operation *operation, sp_update *update, const sp_matrix *C,
                               sp_matrix *T) {
  sp_filter *target = &update->target;
  sp_matrix *visited = &update->visited;
  *visited = sp_full_matrix(C->nrows, C->ncols, C->values);
  visited->by_column = C->by_column;
  if (!update->removes && T->format == SP_CSR) *visited = *T;
  if (sp_follows_sparse_mask(target) && target->mask.nvals < visited->nvals)
    *visited = target->mask;
  // On the CPU a listed position costs several dense ones.
  bool dearer = operation->scope.space == SP_HOST && sp_is_dense(visited);
  if (positions_in(&target->region, C) < visited->nvals / (dearer ? SP_LISTED_PART_RATIO : 1)) {
    sp_hyper region = sp_with_all_rows(*visited);
    SP_TRY(sp_fill_region(operation, &region, (sp_values){.iso = true}, target->region));
    SP_TRY(sp_store_all_rows(operation, &region));
    *visited = region.stored;
  }
  if (!sp_is_dense(visited)) return SP_OK;

  // When every position is visited, converting to bitmaps is quicker than searching CSR each time.
  if (T->format == SP_CSR && T->nvals > 0) SP_TRY(sp_spread(operation, T));
  return target->mask.format == SP_CSR ? sp_spread(operation, &target->mask) : SP_OK;
}

// Deletes the entries in a region of a bitmap on the host.
static void clear_region(sp_matrix *C, sp_region region) {
  sp_indices lines = C->by_column ? region.columns : region.rows;
  sp_indices along = C->by_column ? region.rows : region.columns;
  int64_t length = C->by_column ? C->nrows : C->ncols, lost = 0;
#pragma omp parallel for reduction(+ : lost) num_threads(sp_threads_for(lines.count *along.count))
  for (int64_t i = 0; i < lines.count; i++) {
    bool *present = C->present + sp_index_at(lines, i) * length;
    for (int64_t k = 0; k < along.count; k++) {
      bool *flag = present + sp_index_at(along, k);
      lost += *flag;
      *flag = false;
    }
  }
  C->nvals -= lost;
}

static sp_status update_dense(sp_operation *operation, sp_matrix *C, const sp_storage *owner,
                              sp_matrix T, const sp_write_rule *rule, bool removes) {
  sp_type type = C->values.type;
  sp_update update = {.target = rule->target, .removes = removes, .ewise.unites = true};
  sp_ewise_op *ewise = &update.ewise;
  ewise->op = rule->accum ? *rule->accum : sp_operator_on(SP_SECOND, type);
  ewise->sole_type = sp_ewise_sole_type(ewise, type, type, T.values.type);
  if (rule->mask_applied && !removes) update.target = sp_plain_rule().target;
  SP_TRY(make_writable(operation, C, owner, &T, &update));
  // The CPU empties a region first, so that only the result's entries remain to be visited.
  if (operation->scope.space == SP_HOST && removes && update.target.region.limited &&
      !has_mask(&update.target) && !sp_is_dense(&T)) {
    clear_region(C, update.target.region);
    sp_trace_kernel("update");
    if (T.nvals == 0) return SP_OK;
    update.removes = false;
    update.target = sp_plain_rule().target;
  }
  SP_TRY(choose_visits(operation, &update, C, &T));
  if (update.visited.nvals == 0) return SP_OK;
  sp_trace_kernel("update");
  return operation->kernels->update(C, &T, &update);
}

// Drops the entries of C that are lost whatever the result holds.
static sp_status drop_replaced(sp_operation *operation, sp_matrix *C, const sp_write_rule *rule) {
  sp_filter mask = mask_alone(rule->target);
  if (has_mask(&mask) && !rule->replace) return SP_OK;
  if (!rule->accum && !rule->target.region.limited)
    *C = sp_empty_matrix(C->nrows, C->ncols, C->values.type);
  return has_mask(&mask) ? sp_keep_entries(operation, C, &mask) : SP_OK;
}

// A full matrix must become a bitmap to lose entries. Under a sparse mask it is cheaper to check
// whether the result has an entry wherever the mask admits one, in which case nothing is lost.
static sp_status check_cover(sp_operation *operation, sp_matrix *T, sp_write_rule *rule) {
  sp_filter *target = &rule->target;
  if (!target->structural) SP_TRY(sp_keep_true_entries(operation, &target->mask));
  target->structural = true;
  sp_filter mask = mask_alone(*target);
  if (!rule->mask_applied) SP_TRY(sp_keep_entries(operation, T, &mask));
  rule->mask_applied = true;
  rule->covers = T->nvals == target->mask.nvals;
  return SP_OK;
}

static bool may_remove(const sp_matrix *C, const sp_matrix *T, const sp_write_rule *rule) {
  return !rule->accum && !rule->covers && T->nvals < positions_in(&rule->target.region, C);
}

bool sp_becomes_bitmap(const sp_matrix *C, int64_t written) {
  int64_t ratio =
      written <= C->nvals / SP_BITMAP_RATIO ? SP_BITMAP_RATIO_FOR_SMALL_WRITES : SP_BITMAP_RATIO;
  return C->nrows == 1 && C->nvals + written >= C->ncols / ratio;
}

static bool turns_dense(const sp_matrix *C, const sp_matrix *T, sp_memory_space space) {
  if (C->nvals == 0 || T->nvals == 0) return false;
  // The CPU's union copies a full result faster than an update inserts it.
  if (space == SP_HOST && T->format == SP_FULL) return false;
  return sp_is_dense(T) || sp_becomes_bitmap(C, T->nvals) ||
         (C->nrows <= C->ncols / SP_WIDE_MATRIX_RATIO &&
          C->nvals + T->nvals >= C->nrows * C->ncols / SP_WIDE_BITMAP_RATIO);
}

sp_status sp_write_by_rule(sp_operation *operation, sp_matrix *C, const sp_storage *owner,
                           sp_matrix T, sp_write_rule rule) {
  SP_TRY(drop_replaced(operation, C, &rule));
  if (C->format == SP_FULL && may_remove(C, &T, &rule) && sp_follows_sparse_mask(&rule.target))
    SP_TRY(check_cover(operation, &T, &rule));
  sp_filter mask = mask_alone(rule.target);
  bool removes = may_remove(C, &T, &rule);
  if (T.nvals == 0) T = sp_empty_matrix(T.nrows, T.ncols, T.values.type);
  if (T.nvals == 0 && !removes) return SP_OK;
  if (sp_is_dense(C) && C->nvals > 0) return update_dense(operation, C, owner, T, &rule, removes);

  if (has_mask(&mask) && !rule.mask_applied) SP_TRY(sp_keep_entries(operation, &T, &mask));
  rule.mask_applied = true;
  if (turns_dense(C, &T, operation->scope.space))
    return update_dense(operation, C, owner, T, &rule, removes);
  rule.target.inverted = true;
  if (removes) SP_TRY(sp_keep_entries(operation, C, &rule.target));
  return sp_merge_into(operation, C, T, rule.accum);
}
