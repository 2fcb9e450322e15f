// sprig_select_by_ends and sprig_membership.
#include "primitives/fused/labels.h"

#include <inttypes.h>

#include "lib/execution/gather.h"
#include "primitives/distributed/divided_matrix.h"
#include "primitives/graphblas/divided_calls.h"
#include "sprig/fused.h"

sp_status sp_include_square(sp_operation *operation, GrB_Matrix A) {
  SP_TRY(sp_check_object(A, SP_IS_Matrix, "the matrix"));
  sp_container *input = SP_CONTAINER(A);
  SP_TRY(sp_check_square_shape(input->nrows, input->ncols));
  SP_TRY(sp_check_cast(input->type, sp_built_in(SP_FP64), "the matrix"));
  return sp_include(operation, input);
}

sp_status sp_include_per_vertex(sp_operation *operation, GrB_Vector v, const char *what,
                                int64_t n) {
  SP_TRY(sp_check_object(v, SP_IS_Vector, what));
  if (v->container.ncols != n)
    return SP_FAIL(GrB_DIMENSION_MISMATCH,
                   "%s has size %" PRId64 ", but the matrix has %" PRId64 " rows", what,
                   v->container.ncols, n);
  SP_TRY(sp_check_cast(v->container.type, sp_built_in(SP_INT64), what));
  return sp_include(operation, SP_CONTAINER(v));
}

sp_status sp_copy_per_vertex(sp_operation *operation, sp_values *values, GrB_Vector v, int type,
                             int64_t fill) {
  sp_matrix all = sp_full_matrix(1, v->container.ncols, (sp_values){0}), given;
  SP_TRY(sp_view(operation, &given, SP_CONTAINER(v), false));
  SP_TRY(sp_convert(operation, &given, sp_built_in(type)));
  all.values = given.values;
  if (given.nvals < all.nvals) {
    SP_TRY(sp_new_constant(operation, &all.values, sp_integer(fill), sp_built_in(type)));
    SP_TRY(sp_merge_into(operation, &all, given, NULL));
  }
  SP_TRY(sp_expand_values(operation, &all));
  *values = all.values;
  return SP_OK;
}

sp_status sp_check_labels(GrB_Vector labels) {
  SP_CHECK(Vector, labels);
  sp_type type = labels->container.type;
  if (sp_is_float(type) || type.size < sizeof(int32_t))
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "labels must be integers of 32 or 64 bits");
  uint64_t most; // A negative label wraps round to be the greatest.
  SP_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_UINT64, labels, NULL));
  if (most == 0 || most < (uint64_t)labels->container.ncols) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "the label %" PRId64 " is not among the %" PRId64 " indices",
                 (int64_t)most, labels->container.ncols);
}

static sp_status find_rule(sp_ends_rule *rule, GrB_BinaryOp compare) {
  *rule = (sp_ends_rule){true, true, true};
  if (!compare) return SP_OK;
  SP_CHECK(BinaryOp, compare);
  sp_opcode code = compare->op.code;
  if (code < SP_EQ || code > SP_LE || compare->op.x.code != SP_INT64)
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "labels need a comparison of INT64, such as GrB_EQ_INT64");
  *rule = (sp_ends_rule){code == SP_LT || code == SP_LE || code == SP_NE,
                         code == SP_EQ || code == SP_LE || code == SP_GE,
                         code == SP_GT || code == SP_GE || code == SP_NE};
  return SP_OK;
}

static sp_status select_by_ends(sp_operation *operation, GrB_Matrix C, GrB_Matrix A,
                                GrB_BinaryOp compare, GrB_Vector labels) {
  sp_write_back output = SP_OUTPUT(Matrix, C, NULL, NULL, NULL);
  SP_TRY(sp_check_output(output));
  sp_ends_rule rule;
  SP_TRY(find_rule(&rule, compare));
  SP_TRY(sp_include_square(operation, A));
  int64_t n = A->container.nrows;
  SP_TRY(sp_include_per_vertex(operation, labels, "the vector of labels", n));
  SP_TRY(sp_start_for(operation, output, n, n, A->container.type));
  sp_matrix T, dense;
  SP_TRY(sp_view_dense_vector(operation, &dense, SP_CONTAINER(labels), sp_built_in(SP_INT64)));
  SP_TRY(sp_view(operation, &T, SP_CONTAINER(A), false));
  if (dense.nvals == 0 || T.nvals == 0)
    return sp_write_output(operation, output, sp_empty_matrix(n, n, T.values.type));
  bool *passing, symmetric = A->container.symmetric && rule.less == rule.greater;
  SP_TRY(sp_compress(operation, &T));
  SP_TRY(SP_NEW(&operation->scope, passing, T.nvals));
  SP_TRY(operation->kernels->mark_by_ends(passing, &T, &dense, rule));
  SP_TRY(sp_keep_entries(operation, &T, &(sp_filter){.verdicts = passing}));
  SP_TRY(sp_write_output(operation, output, T));
  if (symmetric) sp_note_symmetric(output);
  return SP_OK;
}

typedef struct {
  GrB_BinaryOp compare;
  GrB_Vector labels;
} ends_test;

static sp_status select_from_whole(void *C, const GrB_Matrix *A, const void *context) {
  const ends_test *test = context;
  sp_operation operation = {.name = "select by ends"};
  return SP_RUN(&operation, C, select_by_ends(&operation, C, *A, test->compare, test->labels));
}

sprig_status sprig_select_by_ends(GrB_Matrix C, GrB_Matrix A, GrB_BinaryOp compare,
                                  GrB_Vector labels) {
  ends_test test = {compare, labels};
  if (!sp_is_divided(A)) return select_from_whole(C, &A, &test);
  return sp_map_divided_rows(SP_OUTPUT(Matrix, C, NULL, NULL, NULL),
                             (sp_row_call){{A}, .run = select_from_whole, .context = &test});
}

static sp_status drop_unused_labels(sp_operation *operation, sp_matrix *P) {
  sp_indices kept;
  sp_matrix used = sp_full_matrix(1, P->ncols, (sp_values){.type = sp_built_in(SP_BOOL)});
  SP_TRY(sp_scope_new_zeroed(&operation->scope, &used.values.data, used.ncols, sizeof(bool)));
  SP_TRY(operation->kernels->mark_indices(used.values.data, P->columns, P->nvals));
  SP_TRY(sp_keep_true_entries(operation, &used));
  SP_TRY(sp_indices_of_vector(operation, &kept, used));
  return sp_rename_columns(operation, P, kept, sp_consecutive(0, kept.count), kept.count);
}

// The labels, stood up as a column, have P's offsets, and their values are its columns.
static sp_status make_membership(sp_operation *operation, GrB_Matrix *result, GrB_Vector labels,
                                 bool compact) {
  sp_type real = sp_built_in(SP_FP64);
  int64_t n = labels->container.ncols;
  sp_matrix P;
  SP_TRY(sp_include(operation, SP_CONTAINER(labels)));
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view_dense_vector(operation, &P, SP_CONTAINER(labels), sp_built_in(SP_INT32)));
  if (P.nvals == 0) {
    P = sp_empty_matrix(n, compact ? 0 : n, real);
    return sp_publish_matrix(result, operation, &P);
  }
  SP_TRY(sp_transpose(operation, &P));
  SP_TRY(sp_compress(operation, &P));
  if (P.values.iso) SP_TRY(sp_expand_values(operation, &P));
  P.columns = P.values.data;
  P.ncols = n;
  SP_TRY(sp_new_constant(operation, &P.values, sp_real(1), real));
  if (compact) SP_TRY(drop_unused_labels(operation, &P));
  return sp_publish_matrix(result, operation, &P);
}

sprig_status sprig_membership(GrB_Matrix *P, GrB_Vector labels, bool compact) {
  SP_REQUIRE(P);
  SP_TRY(sp_check_labels(labels));
  sp_operation operation = {.name = "membership"};
  return SP_RUN(&operation, NULL, make_membership(&operation, P, labels, compact));
}
