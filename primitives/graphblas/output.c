#include "primitives/graphblas/output.h"

#include <inttypes.h>

#include "lib/execution/tuning.h"

sp_status sp_check_output(sp_write_back output) {
  SP_TRY(sp_check_object(output.C, output.kind, "the output"));
  SP_TRY(sp_check_not_lent(output.C));
  if (output.mask) SP_TRY(sp_check_object(output.mask, output.kind, "the mask"));
  if (output.accum) SP_TRY(sp_check_object(output.accum, SP_IS_BinaryOp, "the accumulator"));
  return output.desc ? sp_check_object(output.desc, SP_IS_Descriptor, "the descriptor") : SP_OK;
}

sp_status sp_check_input(sp_input *input, void *handle, sp_kind kind, GrB_Descriptor desc,
                         sp_flag flag) {
  SP_TRY(sp_check_object(handle, kind, flag == SP_TRANSPOSE_FIRST ? "the input" : "input B"));
  sp_container *A = handle;
  bool transposed = kind == SP_IS_Matrix && sp_asks(desc, flag);
  *input = transposed ? (sp_input){A, true, A->ncols, A->nrows}
                      : (sp_input){A, false, A->nrows, A->ncols};
  return SP_OK;
}

sp_status sp_check_accumulation(sp_type to, GrB_BinaryOp accum, sp_type from) {
  SP_TRY(sp_check_cast(from, to, "the result"));
  if (!accum) return SP_OK;
  SP_TRY(sp_check_reads_values(&accum->op, "the accumulator"));
  SP_TRY(sp_check_cast(to, accum->op.x, "the accumulator's first operand"));
  SP_TRY(sp_check_cast(from, accum->op.y, "the accumulator's second operand"));
  return sp_check_cast(accum->op.z, to, "the accumulator's result");
}

sp_status sp_check_input_shape(sp_input input, const char *what, int64_t nrows, int64_t ncols) {
  if (input.nrows == nrows && input.ncols == ncols) return SP_OK;
  if (input.container->writable.object.kind == SP_IS_Vector)
    return SP_FAIL(GrB_DIMENSION_MISMATCH, "%s has size %" PRId64 ", but the result %" PRId64, what,
                   input.ncols, ncols);
  return SP_FAIL(GrB_DIMENSION_MISMATCH,
                 "%s is %" PRId64 " x %" PRId64 ", but the result is %" PRId64 " x %" PRId64, what,
                 input.nrows, input.ncols, nrows, ncols);
}

sp_status sp_check_shape(sp_container *A, const char *what, int64_t nrows, int64_t ncols) {
  return sp_check_input_shape((sp_input){A, false, A->nrows, A->ncols}, what, nrows, ncols);
}

static bool is_masked(sp_write_back output) {
  return output.mask || sp_asks(output.desc, SP_COMPLEMENT);
}

bool sp_overwrites(sp_write_back output) {
  return !output.accum && !output.partial && !is_masked(output);
}

// The caller may change wrapped arrays at any time.
static bool stays_as_written(sp_write_back output) {
  return sp_overwrites(output) && output.C->ownership == SP_OWNED;
}

void sp_note_symmetric(sp_write_back output) {
  output.C->symmetric = stays_as_written(output);
}

void sp_note_loopless(sp_write_back output) {
  output.C->loopless = stays_as_written(output);
}

bool sp_admits_nothing(const sp_operation *operation, sp_write_back output) {
  if (!output.mask || operation->scope.space != SP_HOST) return false;
  const sp_storage *storage = &output.mask->storage;
  const sp_matrix *mask = &storage->shape;
  if (!sp_asks(output.desc, SP_COMPLEMENT)) return mask->nvals == 0;
  if (mask->format != SP_FULL) return false;
  if (sp_asks(output.desc, SP_STRUCTURE)) return true;
  sp_values values = {sp_buffer_address(storage->values, SP_HOST), mask->values.type, true};
  return mask->values.iso && values.data && sp_read(values, 0, sp_built_in(SP_BOOL)).u;
}

static bool reads_old_entries(sp_write_back output) {
  return output.accum || output.partial || (is_masked(output) && !sp_asks(output.desc, SP_REPLACE));
}

sp_status sp_include_rule(sp_operation *operation, sp_write_back output, int64_t nrows,
                          int64_t ncols) {
  if (output.accum) sp_include_operator(operation, &output.accum->op);
  if (!output.mask) return SP_OK;
  if (!sp_asks(output.desc, SP_STRUCTURE))
    SP_TRY(sp_check_cast(output.mask->type, sp_built_in(SP_BOOL), "the mask"));
  SP_TRY(sp_check_shape(output.mask, "the mask", nrows, ncols));
  SP_TRY(sp_include(operation, output.mask));
  operation->searches_dense |=
      !sp_asks(output.desc, SP_COMPLEMENT) && !sp_is_dense(&output.mask->storage.shape);
  return SP_OK;
}

sp_status sp_consider_deferring(sp_write_back *output) {
  if (!output->mask || sp_asks(output->desc, SP_COMPLEMENT) || sp_asks(output->desc, SP_REPLACE))
    return SP_OK;
  SP_TRY(sp_materialize(output->mask));
  const sp_matrix *mask = &output->mask->storage.shape;
  return sp_is_dense(mask) ? SP_OK : sp_should_defer(&output->deferred, output->C, mask->nvals);
}

sp_status sp_start_for(sp_operation *operation, sp_write_back output, int64_t nrows, int64_t ncols,
                       sp_type type) {
  SP_TRY(sp_check_accumulation(output.C->type, output.accum, type));
  SP_TRY(sp_check_shape(output.C, "the output", nrows, ncols));
  // Only a constant makes it visit every position of a dense mask or output.
  operation->searches_dense |= operation->dense_work == 0 && !output.of_constant;
  SP_TRY(sp_include_rule(operation, output, nrows, ncols));
  if (output.deferred)
    sp_include_searched(operation, output.C);
  else if (reads_old_entries(output))
    SP_TRY(sp_include(operation, output.C));
  return sp_start(operation);
}

sp_status sp_view_rule(sp_operation *operation, sp_write_rule *rule, sp_write_back output,
                       sp_indices rows) {
  *rule = sp_plain_rule();
  rule->accum = output.accum ? &output.accum->op : NULL;
  rule->replace = sp_asks(output.desc, SP_REPLACE);
  rule->mask_applied = output.mask_applied;
  rule->covers = output.covers;
  sp_filter *target = &rule->target;
  target->region = output.region;
  if (output.region.limited && rows.count < output.C->nrows)
    SP_TRY(sp_rank_among(operation, &target->region.rows, rows));
  target->structural = sp_asks(output.desc, SP_STRUCTURE);
  // The lack of a mask admits everything, as the complement of an empty mask does.
  target->complemented = sp_asks(output.desc, SP_COMPLEMENT) == (output.mask != NULL);
  if (!output.mask) return SP_OK;
  SP_TRY(sp_view_rows(operation, &target->mask, output.mask, rows));
  // The structure of a full mask is the complement of an empty one's, which need not be read.
  sp_matrix *mask = &target->mask;
  if (operation->scope.space == SP_HOST && target->structural && mask->format == SP_FULL) {
    *mask = sp_empty_matrix(mask->nrows, mask->ncols, mask->values.type);
    target->complemented = !target->complemented;
  }
  return SP_OK;
}

sp_status sp_narrow_hyper(sp_operation *operation, sp_hyper *input, sp_write_back *output) {
  sp_matrix *A = &input->stored;
  if (!sp_is_dense(A) && operation->scope.space != SP_HOST) return SP_OK;
  sp_write_rule rule;
  SP_TRY(sp_view_rule(operation, &rule, *output, input->rows));
  if (!sp_follows_sparse_mask(&rule.target)) return SP_OK;
  if (!sp_is_dense(A) && rule.target.mask.nvals > A->nvals / SP_NARROWING_MASK_RATIO) return SP_OK;
  output->mask_applied = true;
  return sp_keep_entries(operation, A, &rule.target);
}

sp_status sp_narrow_to_mask(sp_operation *operation, sp_matrix *A, sp_write_back *output) {
  sp_hyper input = sp_with_all_rows(*A);
  SP_TRY(sp_narrow_hyper(operation, &input, output));
  *A = input.stored;
  return SP_OK;
}

sp_status sp_write_hyper(sp_operation *operation, sp_write_back output, sp_hyper T) {
  sp_write_rule rule;
  if (output.deferred) {
    SP_TRY(sp_store_all_rows(operation, &T));
    SP_TRY(sp_view_rule(operation, &rule, output, T.rows));
    return sp_commit_deferred(operation, output.C, T.stored, &rule);
  }
  sp_hyper C = sp_empty_hyper(operation, T.nrows, T.stored.ncols, output.C->type);
  if (reads_old_entries(output)) SP_TRY(sp_view_hyper(operation, &C, output.C, false));
  SP_TRY(sp_unite_rows(operation, &C, &T));
  SP_TRY(sp_view_rule(operation, &rule, output, C.rows));
  SP_TRY(sp_write_by_rule(operation, &C.stored, &output.C->storage, T.stored, rule));
  return sp_commit_hyper(operation, output.C, C);
}

sp_status sp_write_output(sp_operation *operation, sp_write_back output, sp_matrix T) {
  return sp_write_hyper(operation, output, sp_with_all_rows(T));
}
