// GrB_reduce: each row of a matrix into a vector, or all entries into one value.
#include "kernels/runtime/trace.h"
#include "lib/execution/gather.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "lib/objects/scalar.h"
#include "primitives/graphblas/divided_calls.h"

// The operator of a reduction: a monoid, or a binary operator that serves as one.
typedef struct {
  const void *handle;
  sp_kind kind;
} reducer;

#define BY_MONOID(monoid) ((reducer){monoid, SP_IS_Monoid})
#define BY_OPERATOR(op) ((reducer){op, SP_IS_BinaryOp})

static sp_status find_operator(sp_operator *op, reducer by) {
  SP_TRY(sp_check_object(by.handle, by.kind, "the monoid or operator"));
  *op = by.kind == SP_IS_Monoid ? ((const struct GrB_Monoid_opaque *)by.handle)->op
                                : ((const struct GrB_BinaryOp_opaque *)by.handle)->op;
  return sp_check_folds(op, "the operator");
}

// Checks that the operator can reduce the input, and includes both in the operation.
static sp_status prepare(sp_operation *operation, sp_operator *op, reducer by,
                         sp_container *input) {
  SP_TRY(find_operator(op, by));
  SP_TRY(sp_check_cast(input->type, op->z, "the input"));
  sp_include_operator(operation, op);
  return sp_include(operation, input);
}

static sp_status reduce_each_row(sp_operation *operation, sp_matrix *w, sp_matrix A,
                                 const sp_operator *op) {
  *w = sp_empty_matrix(1, A.nrows, op->z);
  if (A.nvals == 0) return SP_OK;
  sp_trace_kernel("reduce");
  return operation->kernels->reduce_rows(&operation->scope, w, &A, op);
}

// w = ones A, which SpMSpV computes with no transpose, and on the CPU in the order of the rows.
static sp_status push_ones(sp_operation *operation, sp_matrix *w, sp_matrix A,
                           const sp_operator *op) {
  // As a product of floats it is summed in FP64, so that a long column keeps its small terms.
  bool sums = op->code == SP_PLUS && sp_is_float(op->z);
  sp_spmv_op product = {{*op, .multiply = sp_operator_on(sums ? SP_TIMES : SP_SECOND, op->z)},
                        .vector_first = true};
  sp_matrix ones = sp_full_matrix(1, A.nrows, A.values);
  SP_TRY(sp_convert(operation, &A, op->z));
  SP_TRY(sp_new_constant(operation, &ones.values, sp_real(1), sp_built_in(SP_FP64)));
  if (sums) SP_TRY(sp_convert(operation, &ones, op->z));
  if (sums) SP_TRY(sp_expand_values(operation, &ones));
  SP_TRY(sp_compress(operation, &ones));
  sp_trace_kernel("push");
  return operation->kernels->spmspv(&operation->scope, w, &A, &ones, &product);
}

// Reduces each row of an input. Where that is each column of a sparse matrix, a transpose would
// cost more than the reduction. A cached one is used only if the sums cannot then round otherwise.
static sp_status reduce_input(sp_operation *operation, sp_matrix *w, sp_input input,
                              const sp_operator *op) {
  sp_container *stored = input.container;
  const sp_matrix *shape = &stored->storage.shape;
  bool by_columns =
      input.transposed && !stored->symmetric && shape->format == SP_CSR && shape->nvals > 0;
  bool rounds = sp_is_float(op->z) && !sp_is_idempotent(op);
  by_columns &= rounds || !sp_transpose_is_free(stored);
  bool sorts = by_columns && sp_is_hollow(stored->ncols, shape->nvals);
  // The GPU pushes in no fixed order.
  bool pushes = by_columns && (operation->scope.space == SP_HOST || !(rounds || sp_is_user(op->z)));
  sp_hyper A;
  SP_TRY(sp_view_hyper(operation, &A, stored, input.transposed && !sorts && !pushes));
  if (sorts) return sp_fold_columns(operation, w, A.stored, op);
  if (pushes) return push_ones(operation, w, A.stored, op);
  SP_TRY(reduce_each_row(operation, w, A.stored, op));
  return sp_embed_columns(operation, w, A.rows, A.nrows);
}

// Whether a mask lists so few rows that only those should be read.
static bool lists_few_rows(sp_write_back output, sp_input input, sp_memory_space space) {
  if (!output.mask || sp_asks(output.desc, SP_COMPLEMENT)) return false;
  const sp_matrix *mask = &output.mask->storage.shape, *A = &input.container->storage.shape;
  bool can_pick = A->format == SP_CSR ? !input.transposed : space == SP_HOST && sp_is_dense(A);
  return can_pick && mask->format == SP_CSR &&
         mask->nvals < mask->ncols / (space == SP_HOST ? SP_LISTED_PART_RATIO : SP_THIN_MASK_RATIO);
}

static sp_status reduce_listed_rows(sp_operation *operation, sp_matrix *w, sp_input input,
                                    sp_container *listing, const sp_operator *op) {
  sp_matrix mask, sums;
  sp_hyper A;
  SP_TRY(sp_view(operation, &mask, listing, false));
  SP_TRY(sp_view_hyper(operation, &A, input.container, input.transposed));
  SP_TRY(sp_store_rows(operation, &A, (sp_indices){mask.nvals, 0, mask.columns}));
  SP_TRY(reduce_each_row(operation, &sums, A.stored, op));
  *w = sp_empty_matrix(1, input.nrows, op->z);
  if (sums.nvals == 0) return SP_OK;
  *w = mask;
  w->values = sums.values;
  return sums.present ? sp_keep_entries(operation, w, &(sp_filter){.verdicts = sums.present})
                      : SP_OK;
}

static sp_status reduce_rows(sp_operation *operation, sp_write_back output, reducer by,
                             GrB_Matrix A) {
  sp_input input;
  sp_operator op;
  sp_matrix T;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_input(&input, A, SP_IS_Matrix, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(prepare(operation, &op, by, input.container));
  SP_TRY(sp_start_for(operation, output, 1, input.nrows, op.z));
  if (sp_admits_nothing(operation, output))
    return sp_write_output(operation, output, sp_empty_matrix(1, input.nrows, op.z));
  SP_TRY(lists_few_rows(output, input, operation->scope.space)
             ? reduce_listed_rows(operation, &T, input, output.mask, &op)
             : reduce_input(operation, &T, input, &op));
  return sp_write_output(operation, output, T);
}

static GrB_Info run_on_whole_rows(sp_write_back output, reducer by, GrB_Matrix A) {
  sp_operation operation = {.name = "GrB_reduce", .runs_source = true};
  return SP_RUN(&operation, output.C, reduce_rows(&operation, output, by, A));
}

static sp_status run_on_part(void *w, const GrB_Matrix *parts, const void *by) {
  return run_on_whole_rows(SP_OUTPUT(Vector, w, NULL, NULL, NULL), *(const reducer *)by, parts[0]);
}

static GrB_Info run_on_rows(sp_write_back output, reducer by, GrB_Matrix A) {
  if (!sp_is_divided(A)) return run_on_whole_rows(output, by, A);
  sp_operator op;
  SP_TRY(find_operator(&op, by));
  return sp_fold_divided_rows(
      output, op.z,
      (sp_row_call){{A}, {sp_asks(output.desc, SP_TRANSPOSE_FIRST)}, run_on_part, .context = &by});
}

GrB_Info GrB_Matrix_reduce_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                                  GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc) {
  return run_on_rows(SP_OUTPUT(Vector, w, mask, accum, desc), BY_MONOID(monoid), A);
}

GrB_Info GrB_Matrix_reduce_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum,
                                    GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
  return run_on_rows(SP_OUTPUT(Vector, w, mask, accum, desc), BY_OPERATOR(op), A);
}

// Where a single value goes: a GrB_Scalar, or else the caller's variable.
typedef struct {
  bool is_scalar;
  GrB_Scalar scalar;
  sp_values variable;
  GrB_BinaryOp accum;
  GrB_Descriptor desc;
} destination;

static void deliver(destination to, sp_value total, sp_type type) {
  if (to.accum && (!to.scalar || to.scalar->present)) {
    const sp_operator *accum = &to.accum->op;
    total = sp_call(accum, sp_read(to.variable, 0, accum->x), sp_cast(total, type, accum->y),
                    to.variable.data);
    type = accum->z;
  }
  sp_write(to.variable, 0, total, type);
  if (to.scalar) to.scalar->present = true;
}

static void deliver_nothing(destination to, reducer by, sp_type type) {
  if (!to.scalar)
    deliver(to, ((const struct GrB_Monoid_opaque *)by.handle)->identity, type);
  else if (!to.accum)
    to.scalar->present = false;
}

static sp_status check_destination(destination *to) {
  if (to->is_scalar) {
    SP_TRY(sp_check_object(to->scalar, SP_IS_Scalar, "the output"));
    to->variable = (sp_values){.data = to->scalar->value, .type = to->scalar->type};
  }
  if (!to->variable.data) return SP_FAIL(GrB_NULL_POINTER, "the output must not be NULL");
  if (to->accum) SP_TRY(sp_check_object(to->accum, SP_IS_BinaryOp, "the accumulator"));
  return to->desc ? sp_check_object(to->desc, SP_IS_Descriptor, "the descriptor") : SP_OK;
}

static sp_status reduce_all(sp_operation *operation, destination to, reducer by, void *input,
                            sp_kind kind) {
  sp_operator op;
  SP_TRY(check_destination(&to));
  SP_TRY(sp_check_object(input, kind, "the input"));
  SP_TRY(prepare(operation, &op, by, input));
  if (to.variable.type.code == SP_UDT && sp_is_user(op.z)) to.variable.type = op.z;
  SP_TRY(sp_check_accumulation(to.variable.type, to.accum, op.z));

  sp_hyper A;
  SP_TRY(sp_start(operation));
  SP_TRY(sp_view_hyper(operation, &A, input, false));
  if (A.stored.nvals > 0) {
    sp_value total;
    max_align_t room[SP_LARGEST_GPU_TYPE / sizeof(max_align_t)];
    SP_TRY(sp_reduce_to_value(operation, &total, A.stored, &op, room));
    deliver(to, total, op.z);
  } else {
    deliver_nothing(to, by, op.z);
  }
  return SP_OK;
}

static sp_status reduce_divided(destination to, reducer by, GrB_Matrix A) {
  GrB_Monoid monoid = (GrB_Monoid)by.handle;
  sp_value total;
  bool present;
  SP_TRY(check_destination(&to));
  SP_CHECK(Monoid, monoid);
  SP_TRY(sp_check_accumulation(to.variable.type, to.accum, monoid->op.z));
  SP_TRY(A->container.divided->reduce(&total, &present, monoid, A));
  if (present)
    deliver(to, total, monoid->op.z);
  else
    deliver_nothing(to, by, monoid->op.z);
  return SP_OK;
}

static GrB_Info run_on_all(destination to, reducer by, void *input, sp_kind kind) {
  if (kind == SP_IS_Matrix && by.kind == SP_IS_Monoid && sp_is_divided(input))
    return reduce_divided(to, by, input);
  sp_operation operation = {.name = "GrB_reduce", .runs_source = true};
  return SP_RUN(&operation, to.scalar, reduce_all(&operation, to, by, input, kind));
}

#define TO_SCALAR ((destination){.is_scalar = true, .scalar = s, .accum = accum, .desc = desc})
#define DEFINE_TO_SCALAR(Kind)                                                                     \
  GrB_Info GrB_##Kind##_reduce_Monoid_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid,  \
                                             GrB_##Kind A, GrB_Descriptor desc) {                  \
    return run_on_all(TO_SCALAR, BY_MONOID(monoid), A, SP_IS_##Kind);                              \
  }                                                                                                \
  GrB_Info GrB_##Kind##_reduce_BinaryOp_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_BinaryOp op,  \
                                               GrB_##Kind A, GrB_Descriptor desc) {                \
    return run_on_all(TO_SCALAR, BY_OPERATOR(op), A, SP_IS_##Kind);                                \
  }
DEFINE_TO_SCALAR(Vector)
DEFINE_TO_SCALAR(Matrix)

#define DEFINE_TO_VARIABLE(Kind, T, Element)                                                       \
  GrB_Info GrB_##Kind##_reduce_##T(Element *value, GrB_BinaryOp accum, GrB_Monoid monoid,          \
                                   GrB_##Kind A, GrB_Descriptor desc) {                            \
    destination to = {false, NULL, {value, sp_built_in(SP_##T), false}, accum, desc};              \
    return run_on_all(to, BY_MONOID(monoid), A, SP_IS_##Kind);                                     \
  }
#define DEFINE_BUILT_IN(T, ctype) DEFINE(T, ctype, ctype)
#define DEFINE(T, Value, Element)                                                                  \
  DEFINE_TO_VARIABLE(Vector, T, Element) DEFINE_TO_VARIABLE(Matrix, T, Element)
SP_FOR_SUFFIXES(DEFINE)
