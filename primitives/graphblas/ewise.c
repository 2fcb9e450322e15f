// GrB_eWiseAdd, GxB_eWiseUnion and GrB_eWiseMult: the union and the intersection of two matrices or
// vectors.
#include "lib/objects/scalar.h"
#include "primitives/graphblas/divided_calls.h"
#include "primitives/graphblas/output.h"

typedef struct {
  const void *algebra; // A binary operator, a monoid or a semiring.
  sp_kind algebra_kind;
  void *A, *B;
  bool unites;
  const GrB_Scalar *defaults; // NULL, or what stands in for a missing entry of A, and of B.
} ewise_call;

static sp_status check_operands(sp_input A, sp_input B, const sp_ewise_op *ewise) {
  SP_TRY(sp_check_cast(A.container->type, ewise->op.x, "input A"));
  SP_TRY(sp_check_cast(B.container->type, ewise->op.y, "input B"));
  if (ewise->unites) {
    SP_TRY(sp_check_cast(A.container->type, ewise->op.z, "a lone entry of A"));
    SP_TRY(sp_check_cast(B.container->type, ewise->op.z, "a lone entry of B"));
  }
  return sp_check_input_shape(B, "input B", A.nrows, A.ncols);
}

// C = C + B is the same as C += B, which updates a dense C in place, in time that follows B.
static bool accumulates_into_first(sp_write_back output, sp_input A, const sp_ewise_op *ewise) {
  return ewise->unites && sp_overwrites(output) && A.container == output.C && !A.transposed &&
         output.C->type.code == ewise->op.z.code && !sp_reads_coordinate(&ewise->op);
}

// Applies a sparse mask to the inputs beforehand. For an intersection it is enough to mask one
// input, whereas a union needs both masked.
static sp_status narrow_to_mask(sp_operation *operation, sp_hyper *A, sp_hyper *B,
                                sp_write_back *output, bool unites) {
  if (!unites) {
    const sp_matrix *a = &A->stored, *b = &B->stored;
    bool b_leads = !sp_is_dense(b) && (sp_is_dense(a) || b->nvals < a->nvals);
    return sp_narrow_hyper(operation, b_leads ? B : A, output);
  }
  sp_write_back for_a = *output, for_b = *output;
  SP_TRY(sp_narrow_hyper(operation, A, &for_a));
  SP_TRY(sp_narrow_hyper(operation, B, &for_b));
  output->mask_applied = for_a.mask_applied && for_b.mask_applied;
  return SP_OK;
}

static sp_status take_default(sp_value *value, GrB_Scalar scalar, sp_type type) {
  sp_argument argument;
  SP_TRY(sp_scalar_argument(&argument, scalar));
  return sp_take_argument(value, argument, type);
}

// Casts A to `type`, and gives it the value x wherever only `other` has an entry.
static sp_status fill_gaps(sp_operation *operation, sp_matrix *A, sp_matrix other, sp_value x,
                           sp_type type) {
  bool unread = type.code == SP_UNUSED;
  if (unread) type = sp_built_in(SP_BOOL);
  SP_TRY(sp_new_constant(operation, &other.values, unread ? sp_integer(0) : x, type));
  if (unread) A->values = other.values;
  return sp_ewise(operation, A, type, *A, other,
                  (sp_ewise_op){.op = sp_operator_on(SP_FIRST, type), .unites = true});
}

// Gives both inputs the pattern of their union. With the same arrays for it, they are then paired
// by position.
static sp_status fill_both(sp_operation *operation, sp_matrix *A, sp_matrix *B,
                           const sp_value defaults[2], const sp_operator *op) {
  sp_matrix original = *A;
  SP_TRY(fill_gaps(operation, A, *B, defaults[0], op->x));
  SP_TRY(fill_gaps(operation, B, original, defaults[1], op->y));
  if (A->format == SP_CSR && B->format == SP_CSR) {
    B->offsets = A->offsets;
    B->columns = A->columns;
  }
  return SP_OK;
}

// Gives both inputs the rows in which the result can have entries.
static sp_status match_rows(sp_operation *operation, sp_hyper *A, sp_hyper *B, bool unites,
                            const sp_operator *op) {
  if (sp_reads_coordinate(op)) { // The kernel takes a row's position for its index.
    SP_TRY(sp_store_all_rows(operation, A));
    return sp_store_all_rows(operation, B);
  }
  return unites ? sp_unite_rows(operation, A, B) : sp_take_fewer_rows(operation, A, B);
}

static sp_status ewise_operation(sp_operation *operation, sp_write_back output, ewise_call call) {
  sp_input first, second;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_object(call.algebra, call.algebra_kind, "the operator"));
  SP_TRY(sp_check_input(&first, call.A, output.kind, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_input(&second, call.B, output.kind, output.desc, SP_TRANSPOSE_SECOND));
  sp_ewise_op ewise = {.op = sp_operator_of(call.algebra, call.unites),
                       .unites = call.unites && !call.defaults,
                       .on_vector = output.kind == SP_IS_Vector};
  SP_TRY(check_operands(first, second, &ewise));
  sp_value defaults[2] = {0};
  for (int k = 0; call.defaults && k < 2; k++)
    SP_TRY(take_default(&defaults[k], call.defaults[k], k == 0 ? ewise.op.x : ewise.op.y));
  sp_include_operator(operation, &ewise.op);
  SP_TRY(sp_include(operation, first.container));
  SP_TRY(sp_include(operation, second.container));
  operation->searches_dense = !call.unites && (!sp_is_dense(&first.container->storage.shape) ||
                                               !sp_is_dense(&second.container->storage.shape));
  SP_TRY(sp_start_for(operation, output, first.nrows, first.ncols, ewise.op.z));

  sp_hyper A, B;
  SP_TRY(sp_view_hyper(operation, &B, second.container, second.transposed));
  if (accumulates_into_first(output, first, &ewise)) {
    output.accum = &(struct GrB_BinaryOp_opaque){.op = ewise.op};
    return sp_write_hyper(operation, output, B);
  }
  SP_TRY(sp_view_hyper(operation, &A, first.container, first.transposed));
  SP_TRY(narrow_to_mask(operation, &A, &B, &output, call.unites));
  SP_TRY(match_rows(operation, &A, &B, call.unites, &ewise.op));
  if (call.defaults) SP_TRY(fill_both(operation, &A.stored, &B.stored, defaults, &ewise.op));
  sp_hyper T = A;
  SP_TRY(sp_ewise(operation, &T.stored, ewise.op.z, A.stored, B.stored, ewise));
  return sp_write_hyper(operation, output, T);
}

static GrB_Info run_on_whole(sp_write_back output, ewise_call call) {
  sp_operation operation = {.name = call.defaults ? "GxB_eWiseUnion"
                                    : call.unites ? "GrB_eWiseAdd"
                                                  : "GrB_eWiseMult",
                            .runs_source = true};
  return SP_RUN(&operation, output.C, ewise_operation(&operation, output, call));
}

static sp_status run_on_parts(void *C, const GrB_Matrix *parts, const void *context) {
  ewise_call call = *(const ewise_call *)context;
  call.A = parts[0];
  call.B = parts[1];
  return run_on_whole(SP_OUTPUT(Matrix, C, NULL, NULL, NULL), call);
}

static GrB_Info run(sp_write_back output, ewise_call call) {
  if (output.kind != SP_IS_Matrix || !sp_is_divided(call.A) || !sp_is_divided(call.B))
    return run_on_whole(output, call);
  sp_row_call by_rows = {
      {call.A, call.B},
      {sp_asks(output.desc, SP_TRANSPOSE_FIRST), sp_asks(output.desc, SP_TRANSPOSE_SECOND)},
      run_on_parts,
      .context = &call};
  return sp_map_divided_rows(output, by_rows);
}

#define DEFINE_CALL(Kind, method, Op, unites)                                                      \
  GrB_Info GrB_##Kind##_##method##_##Op(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum,         \
                                        GrB_##Op op, GrB_##Kind A, GrB_##Kind B,                   \
                                        GrB_Descriptor desc) {                                     \
    return run(SP_OUTPUT(Kind, C, Mask, accum, desc),                                              \
               (ewise_call){op, SP_IS_##Op, A, B, unites, NULL});                                  \
  }
#define DEFINE_FOR(Kind, Op)                                                                       \
  DEFINE_CALL(Kind, eWiseAdd, Op, true) DEFINE_CALL(Kind, eWiseMult, Op, false)
#define DEFINE(Op) DEFINE_FOR(Vector, Op) DEFINE_FOR(Matrix, Op)
DEFINE(BinaryOp)
DEFINE(Monoid)
DEFINE(Semiring)

#define DEFINE_UNION(Kind)                                                                         \
  GrB_Info GxB_##Kind##_eWiseUnion(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum,              \
                                   GrB_BinaryOp op, GrB_##Kind A, GrB_Scalar alpha, GrB_##Kind B,  \
                                   GrB_Scalar beta, GrB_Descriptor desc) {                         \
    return run(SP_OUTPUT(Kind, C, Mask, accum, desc),                                              \
               (ewise_call){op, SP_IS_BinaryOp, A, B, true, (GrB_Scalar[]){alpha, beta}});         \
  }
DEFINE_UNION(Vector)
DEFINE_UNION(Matrix)
