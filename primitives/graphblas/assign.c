// GrB_assign. The input is embedded in a matrix of the output's shape, which is then written like
// any other result, except that entries outside the listed region stay.
#include "lib/execution/indexing.h"
#include "lib/objects/scalar.h"
#include "primitives/graphblas/mapping.h"
#include "primitives/graphblas/small_assign.h"

// The region of the output that a call's index lists select.
typedef struct {
  sp_index_list rows, columns;
  sp_placement placement;
} assigned_region;

static bool may_leave_some_out(const sp_index_list *list) {
  return !list->ascending || list->count < list->size;
}

// Finds the region, and confines the write to it. The operation must have started.
static sp_status locate(sp_operation *operation, assigned_region *part, sp_write_back *output) {
  SP_TRY(sp_plan_placement(operation, &part->placement, &part->rows, &part->columns));
  output->region = part->placement.region;
  return SP_OK;
}

static sp_status start(sp_operation *operation, assigned_region *part, sp_write_back *output,
                       sp_type type) {
  output->partial = may_leave_some_out(&part->rows) || may_leave_some_out(&part->columns);
  sp_include_list(operation, &part->rows);
  sp_include_list(operation, &part->columns);
  SP_TRY(sp_consider_deferring(output));
  SP_TRY(sp_start_for(operation, *output, output->C->nrows, output->C->ncols, type));
  return locate(operation, part, output);
}

static sp_status assign_object(sp_operation *operation, sp_write_back output, void *A,
                               sp_given_indices rows, sp_given_indices columns) {
  sp_input input;
  assigned_region part;
  sp_hyper T;
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_input(&input, A, output.kind, output.desc, SP_TRANSPOSE_FIRST));
  SP_TRY(sp_check_list(&part.rows, rows, output.C->nrows, input.nrows));
  SP_TRY(sp_check_list(&part.columns, columns, output.C->ncols, input.ncols));
  SP_TRY(sp_include(operation, input.container));
  bool done;
  sp_assignment call = {&part.rows, &part.columns, .transposed = input.transposed};
  SP_TRY(sp_try_small_assign_from(&done, output, call, input.container));
  if (done) return SP_OK;

  SP_TRY(start(operation, &part, &output, input.container->type));
  SP_TRY(sp_view_hyper(operation, &T, input.container, input.transposed));
  SP_TRY(sp_put_in_place(operation, &T, &part.placement));
  return sp_write_hyper(operation, output, T);
}

// Makes T hold a value throughout the region, or only where a mask with fewer entries admits it.
static sp_status fill_with_constant(sp_operation *operation, sp_hyper *T, sp_values value,
                                    sp_write_back *output) {
  sp_region region = output->region;
  int64_t positions = region.rows.count * region.columns.count;
  sp_hyper mask = *T;
  bool follows_mask = output->mask && !sp_asks(output->desc, SP_COMPLEMENT);
  if (follows_mask) SP_TRY(sp_view_hyper(operation, &mask, output->mask, false));
  output->covers = true;
  if (!follows_mask || sp_is_dense(&mask.stored) || mask.stored.nvals >= positions) {
    SP_TRY(sp_check_constant_entries(positions));
    return sp_fill_region(operation, T, value, region);
  }
  *T = mask;
  T->stored = sp_full_matrix(mask.rows.count, mask.stored.ncols, value);
  if (!region.limited && !sp_is_hypersparse(T)) return SP_OK;

  sp_write_rule rule;
  SP_TRY(sp_view_rule(operation, &rule, *output, T->rows));
  sp_filter inside = sp_plain_rule().target;
  inside.region = rule.target.region;
  rule.target.region.limited = false;
  output->mask_applied = true;
  SP_TRY(sp_keep_entries(operation, &T->stored, &rule.target));
  return region.limited ? sp_keep_entries(operation, &T->stored, &inside) : SP_OK;
}

// Gives the constant's type and address. The address is NULL for an empty GrB_Scalar.
static sp_status check_constant(sp_argument *x, sp_bound constant, sp_type output_type) {
  if (constant.in_scalar) {
    GrB_Scalar s = constant.scalar;
    SP_CHECK(Scalar, s);
    *x = (sp_argument){s->present ? s->value : NULL, s->type};
    return SP_OK;
  }
  *x = constant.value;
  if (x->type.code == SP_UDT && sp_is_user(output_type)) x->type = output_type;
  return x->at ? SP_OK : SP_FAIL(GrB_NULL_POINTER, "the value must not be NULL");
}

static sp_status assign_constant(sp_operation *operation, sp_write_back output, sp_bound constant,
                                 sp_given_indices rows, sp_given_indices columns) {
  sp_argument x;
  assigned_region part;
  SP_TRY(sp_check_output(output));
  SP_TRY(check_constant(&x, constant, output.C->type));
  SP_TRY(sp_check_list(&part.rows, rows, output.C->nrows, SP_ANY_EXTENT));
  SP_TRY(sp_check_list(&part.columns, columns, output.C->ncols, SP_ANY_EXTENT));
  bool done;
  sp_assignment call = {&part.rows, &part.columns,
                        .A = sp_empty_matrix(part.rows.count, part.columns.count, x.type)};
  if (x.at)
    call.A = sp_full_matrix(call.A.nrows, call.A.ncols, (sp_values){(void *)x.at, x.type, true});
  SP_TRY(sp_try_small_assign(&done, output, &call));
  if (done) return SP_OK;

  output.of_constant = true;
  sp_include_values(operation, x.type, 1, SP_MEMORY_SPACES);
  SP_TRY(start(operation, &part, &output, x.type));

  sp_hyper T = sp_empty_hyper(operation, output.C->nrows, output.C->ncols, x.type);
  if (x.at) {
    // Without an accumulator, the value can be cast to the output's type once, here.
    sp_type type = output.accum ? x.type : output.C->type;
    sp_values value;
    SP_TRY(sp_new_constant(operation, &value, sp_cast(sp_load(x.at, x.type), x.type, type), type));
    SP_TRY(fill_with_constant(operation, &T, value, &output));
  }
  return sp_write_hyper(operation, output, T);
}

// A row or a column of a matrix.
typedef struct {
  GrB_Index index;
  bool is_column;
  sp_given_indices along;
} matrix_line;

// The mask and GrB_REPLACE apply only to the row or column. So it is extracted, assigned to as a
// vector, and written back whole.
static sp_status rewrite_line(sp_operation *operation, sp_write_back output, sp_matrix T,
                              sp_index_list across, bool is_column) {
  sp_index_list along = sp_consecutive_list(0, T.ncols, T.ncols);
  assigned_region whole = {.rows = is_column ? along : across,
                           .columns = is_column ? across : along};
  sp_hyper line;
  sp_write_rule rule;
  SP_TRY(sp_view_hyper(operation, &line, output.C, false));
  SP_TRY(sp_extract(operation, &line, &whole.rows, &whole.columns));
  if (is_column) SP_TRY(sp_transpose_any(operation, &line));
  SP_TRY(sp_store_all_rows(operation, &line));
  SP_TRY(sp_view_rule(operation, &rule, output, line.rows));
  SP_TRY(sp_write_by_rule(operation, &line.stored, NULL, T, rule));
  if (is_column) SP_TRY(sp_transpose_any(operation, &line));

  sp_write_back plain = {.kind = SP_IS_Matrix, .C = output.C, .partial = true};
  SP_TRY(locate(operation, &whole, &plain));
  SP_TRY(sp_put_in_place(operation, &line, &whole.placement));
  return sp_write_hyper(operation, plain, line);
}

static sp_status assign_line(sp_operation *operation, sp_write_back output, GrB_Vector mask,
                             GrB_Vector u, matrix_line line) {
  SP_TRY(sp_check_output(output));
  SP_CHECK_OPTIONAL(Vector, mask);
  SP_CHECK(Vector, u);
  output.mask = SP_CONTAINER(mask);
  sp_container *C = output.C, *input = SP_CONTAINER(u);
  int64_t length = line.is_column ? C->nrows : C->ncols;
  sp_index_list across;
  assigned_region part = {.rows = sp_consecutive_list(0, 1, 1)};
  SP_TRY(sp_check_index(&across, line.index, line.is_column ? C->ncols : C->nrows));
  SP_TRY(sp_check_list(&part.columns, line.along, length, input->ncols));
  SP_TRY(sp_check_accumulation(C->type, output.accum, input->type));
  SP_TRY(sp_include_rule(operation, output, 1, length));
  SP_TRY(sp_include(operation, input));
  bool done;
  sp_assignment call = {line.is_column ? &part.columns : &across,
                        line.is_column ? &across : &part.columns, .transposed = line.is_column};
  SP_TRY(sp_try_small_assign_from(&done, output, call, input));
  if (done) return SP_OK;

  SP_TRY(sp_include(operation, C));
  sp_include_list(operation, &part.columns);
  SP_TRY(sp_start(operation));

  sp_hyper T;
  SP_TRY(locate(operation, &part, &output));
  SP_TRY(sp_view_hyper(operation, &T, input, false));
  SP_TRY(sp_put_in_place(operation, &T, &part.placement));
  return rewrite_line(operation, output, T.stored, across, line.is_column);
}

static GrB_Info run_object(sp_write_back output, void *A, sp_given_indices rows,
                           sp_given_indices columns) {
  sp_operation operation = {.name = "GrB_assign", .runs_source = true};
  return SP_RUN(&operation, output.C, assign_object(&operation, output, A, rows, columns));
}

static GrB_Info run_constant(sp_write_back output, sp_bound x, sp_given_indices rows,
                             sp_given_indices columns) {
  sp_operation operation = {.name = "GrB_assign", .runs_source = true};
  return SP_RUN(&operation, output.C, assign_constant(&operation, output, x, rows, columns));
}

static GrB_Info run_line(sp_write_back output, GrB_Vector mask, GrB_Vector u, matrix_line line) {
  sp_operation operation = {.name = "GrB_assign", .runs_source = true};
  return SP_RUN(&operation, output.C, assign_line(&operation, output, mask, u, line));
}

GrB_Info GrB_Vector_assign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                           const GrB_Index *indices, GrB_Index n, GrB_Descriptor desc) {
  return run_object(SP_OUTPUT(Vector, w, mask, accum, desc), u, SP_ONLY_ROW, SP_GIVEN(indices, n));
}

GrB_Info GrB_Matrix_assign(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A,
                           const GrB_Index *rows, GrB_Index m, const GrB_Index *columns,
                           GrB_Index n, GrB_Descriptor desc) {
  return run_object(SP_OUTPUT(Matrix, C, Mask, accum, desc), A, SP_GIVEN(rows, m),
                    SP_GIVEN(columns, n));
}

GrB_Info GrB_Row_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                        GrB_Index row, const GrB_Index *columns, GrB_Index n, GrB_Descriptor desc) {
  return run_line(SP_OUTPUT(Matrix, C, NULL, accum, desc), mask, u,
                  (matrix_line){row, false, SP_GIVEN(columns, n)});
}

GrB_Info GrB_Col_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                        const GrB_Index *rows, GrB_Index m, GrB_Index column, GrB_Descriptor desc) {
  return run_line(SP_OUTPUT(Matrix, C, NULL, accum, desc), mask, u,
                  (matrix_line){column, true, SP_GIVEN(rows, m)});
}

#define DEFINE_BUILT_IN(T, ctype) DEFINE(T, ctype, SP_BOUND_VALUE)
#define DEFINE(T, Value, BOUND)                                                                    \
  GrB_Info GrB_Vector_assign_##T(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, Value x,       \
                                 const GrB_Index *indices, GrB_Index n, GrB_Descriptor desc) {     \
    return run_constant(SP_OUTPUT(Vector, w, mask, accum, desc), BOUND(T, x), SP_ONLY_ROW,         \
                        SP_GIVEN(indices, n));                                                     \
  }                                                                                                \
  GrB_Info GrB_Matrix_assign_##T(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, Value x,       \
                                 const GrB_Index *rows, GrB_Index m, const GrB_Index *columns,     \
                                 GrB_Index n, GrB_Descriptor desc) {                               \
    return run_constant(SP_OUTPUT(Matrix, C, Mask, accum, desc), BOUND(T, x), SP_GIVEN(rows, m),   \
                        SP_GIVEN(columns, n));                                                     \
  }
SPRIG_FOR_TYPES(DEFINE_BUILT_IN)
DEFINE(UDT, const void *, SP_BOUND_VALUE)
DEFINE(Scalar, GrB_Scalar, SP_BOUND_SCALAR)
