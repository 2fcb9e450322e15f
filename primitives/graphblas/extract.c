// GrB_extract: the part of a matrix or a vector that lists of indices pick.
#include <math.h>

#include "lib/execution/indexing.h"
#include "lib/execution/tuning.h"
#include "primitives/graphblas/output.h"

// Writes A(rows, columns) to the output. If `turned`, it is one column, and becomes a vector.
static sp_status extract(sp_operation *operation, sp_write_back output, sp_input input,
                         const sp_index_list *rows, const sp_index_list *columns, bool turned) {
  sp_include_list(operation, rows);
  sp_include_list(operation, columns);
  SP_TRY(sp_include(operation, input.container));
  const sp_matrix *stored = &input.container->storage.shape;
  if (!columns->ascending && stored->format == SP_CSR) { // The rows taken are transposed twice.
    double share = fmin((double)rows->count / (double)input.nrows, 1);
    operation->demand.work += (int64_t)(2 * SP_STEPS_PER_TUPLE * share * (double)stored->nvals);
  }
  SP_TRY(sp_start_for(operation, output, output.C->nrows, output.C->ncols, input.container->type));
  sp_hyper T = sp_empty_hyper(operation, output.C->nrows, output.C->ncols, input.container->type);
  if (sp_admits_nothing(operation, output)) return sp_write_hyper(operation, output, T);
  SP_TRY(sp_view_hyper(operation, &T, input.container, input.transposed));
  SP_TRY(sp_extract(operation, &T, rows, columns));
  if (turned) SP_TRY(sp_transpose_any(operation, &T));
  SP_TRY(sp_compress_if_thin(operation, &T.stored));
  return sp_write_hyper(operation, output, T);
}

static sp_status extract_block(sp_operation *operation, sp_write_back output, void *A,
                               sp_given_indices given_rows, sp_given_indices given_columns) {
  sp_input input;
  sp_index_list rows, columns;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_input(&input, A, output.kind, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_list(&rows, given_rows, input.nrows, output.C->nrows));
  // An induced subgraph or a permutation has one list for both sides.
  columns = rows;
  if (given_columns.array != given_rows.array || given_columns.count != given_rows.count ||
      input.ncols != input.nrows || output.C->ncols != output.C->nrows)
    SP_TRY(sp_check_list(&columns, given_columns, input.ncols, output.C->ncols));
  return extract(operation, output, input, &rows, &columns, false);
}

static sp_status extract_column(sp_operation *operation, sp_write_back output, GrB_Matrix A,
                                sp_given_indices given, GrB_Index index) {
  sp_input input;
  sp_index_list along, line;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_input(&input, A, SP_IS_Matrix, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_index(&line, index, input.ncols));
  SP_TRY(sp_check_list(&along, given, input.nrows, output.C->ncols));
  // A column of the transpose is a stored row, so nothing is transposed.
  sp_input stored = {input.container, false, input.container->nrows, input.container->ncols};
  if (input.transposed) return extract(operation, output, stored, &line, &along, false);
  return extract(operation, output, stored, &along, &line, true);
}

static GrB_Info run(sp_write_back output, void *A, sp_given_indices rows,
                    sp_given_indices columns) {
  sp_operation operation = {.name = "GrB_extract", .runs_source = true};
  return SP_RUN(&operation, output.C, extract_block(&operation, output, A, rows, columns));
}

GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                            const GrB_Index *indices, GrB_Index n, GrB_Descriptor desc) {
  return run(SP_OUTPUT(Vector, w, mask, accum, desc), u, SP_ONLY_ROW, SP_GIVEN(indices, n));
}

GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A,
                            const GrB_Index *rows, GrB_Index m, const GrB_Index *columns,
                            GrB_Index n, GrB_Descriptor desc) {
  return run(SP_OUTPUT(Matrix, C, Mask, accum, desc), A, SP_GIVEN(rows, m), SP_GIVEN(columns, n));
}

GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                         const GrB_Index *rows, GrB_Index m, GrB_Index column,
                         GrB_Descriptor desc) {
  sp_operation operation = {.name = "GrB_extract", .runs_source = true};
  sp_write_back output = SP_OUTPUT(Vector, w, mask, accum, desc);
  return SP_RUN(&operation, w, extract_column(&operation, output, A, SP_GIVEN(rows, m), column));
}
