// GrB_kronecker. Under a sparse mask that is smaller than the product, it costs the mask.
#include "primitives/graphblas/output.h"

// Row a of A and row b of B make row a nrows(B) + b of the product, which has no others.
static sp_status multiply_listed_rows(sp_operation *operation, sp_hyper *T, sp_hyper A, sp_hyper B,
                                      sp_operator op) {
  SP_TRY(sp_drop_empty_rows(operation, &A));
  SP_TRY(sp_drop_empty_rows(operation, &B));
  sp_matrix a, b, rows;
  SP_TRY(sp_vector_of_indices(operation, &a, A.rows, A.nrows));
  SP_TRY(sp_vector_of_indices(operation, &b, B.rows, B.nrows));
  SP_TRY(
      sp_kronecker_product(operation, &rows, a, b, sp_operator_on(SP_FIRST, a.values.type), NULL));
  SP_TRY(sp_indices_of_vector(operation, &T->rows, rows));
  return sp_kronecker_product(operation, &T->stored, A.stored, B.stored, op, NULL);
}

static sp_status multiply(sp_operation *operation, sp_hyper *T, sp_hyper A, sp_hyper B,
                          sp_operator op, sp_write_back output) {
  int64_t nvals = A.stored.nvals * B.stored.nvals;
  if (nvals == 0) return SP_OK;
  if (sp_lists_rows(operation, T->nrows, nvals) && !sp_reads_coordinate(&op))
    return multiply_listed_rows(operation, T, A, B, op);

  sp_write_rule rule;
  T->rows = sp_output_rows(output);
  SP_TRY(sp_view_rule(operation, &rule, output, T->rows));
  SP_TRY(sp_store_all_rows(operation, &A));
  SP_TRY(sp_store_all_rows(operation, &B));
  const sp_matrix *mask = &rule.target.mask;
  bool within_mask = sp_follows_sparse_mask(&rule.target) && mask->nvals < nvals;
  return sp_kronecker_product(operation, &T->stored, A.stored, B.stored, op,
                              within_mask ? mask : NULL);
}

static sp_status kronecker(sp_operation *operation, sp_write_back output, const void *algebra,
                           sp_kind algebra_kind, GrB_Matrix left, GrB_Matrix right) {
  sp_input first, second;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_object(algebra, algebra_kind, "the operator"));
  SP_TRY(sp_check_input(&first, left, SP_IS_Matrix, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_input(&second, right, SP_IS_Matrix, output.desc, SP_TRANSPOSE_SECOND));
  sp_operator op = sp_operator_of(algebra, false);
  SP_TRY(sp_check_cast(first.container->type, op.x, "input A"));
  SP_TRY(sp_check_cast(second.container->type, op.y, "input B"));
  int64_t nrows = first.nrows * second.nrows, ncols = first.ncols * second.ncols;
  SP_TRY(sp_check_shape(output.C, "the output", nrows, ncols));
  sp_include_operator(operation, &op);
  SP_TRY(sp_include(operation, first.container));
  SP_TRY(sp_include(operation, second.container));
  if (!output.mask || sp_asks(output.desc, SP_COMPLEMENT))
    operation->demand.work +=
        first.container->storage.shape.nvals * second.container->storage.shape.nvals;
  SP_TRY(sp_start_for(operation, output, nrows, ncols, op.z));

  sp_hyper A, B, T = sp_empty_hyper(operation, nrows, ncols, op.z);
  SP_TRY(sp_view_hyper(operation, &A, first.container, first.transposed));
  SP_TRY(sp_view_hyper(operation, &B, second.container, second.transposed));
  SP_TRY(multiply(operation, &T, A, B, op, output));
  return sp_write_hyper(operation, output, T);
}

#define DEFINE(Op)                                                                                 \
  GrB_Info GrB_Matrix_kronecker_##Op(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum,            \
                                     GrB_##Op op, GrB_Matrix A, GrB_Matrix B,                      \
                                     GrB_Descriptor desc) {                                        \
    sp_operation operation = {.name = "GrB_kronecker", .runs_source = true};                       \
    sp_write_back output = SP_OUTPUT(Matrix, C, Mask, accum, desc);                                \
    return SP_RUN(&operation, C, kronecker(&operation, output, op, SP_IS_##Op, A, B));             \
  }
DEFINE(BinaryOp)
DEFINE(Monoid)
DEFINE(Semiring)
