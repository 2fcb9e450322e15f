#include "primitives/graphblas/mapping.h"

#include "lib/objects/scalar.h"
#include "primitives/graphblas/divided_calls.h"

static const sp_operator *operator_of(sp_mapping mapping) {
  if (mapping.op_kind == SP_IS_UnaryOp) return &((const struct GrB_UnaryOp_opaque *)mapping.op)->op;
  if (mapping.op_kind == SP_IS_BinaryOp)
    return &((const struct GrB_BinaryOp_opaque *)mapping.op)->op;
  return &((const struct GrB_IndexUnaryOp_opaque *)mapping.op)->op;
}

static sp_status bind(sp_map *map, sp_bound bound) {
  if (bound.in_scalar) SP_TRY(sp_scalar_argument(&bound.value, bound.scalar));
  return sp_take_argument(&map->bound, bound.value, map->bound_is_x ? map->op.x : map->op.y);
}

// When the first operand is bound, the standard counts the matrix as the second input.
static sp_flag transposing(sp_mapping mapping) {
  return mapping.bound_is_x ? SP_TRANSPOSE_SECOND : SP_TRANSPOSE_FIRST;
}

typedef struct {
  sp_mapping mapping;
  sp_mapping_call *run_on_whole;
} divided_mapping;

static sp_status run_on_part(void *C, const GrB_Matrix *parts, const void *context) {
  divided_mapping call = *(const divided_mapping *)context;
  call.mapping.input = parts[0];
  return call.run_on_whole(SP_OUTPUT(Matrix, C, NULL, NULL, NULL), call.mapping);
}

GrB_Info sp_run_mapping(sp_write_back output, sp_mapping mapping, sp_mapping_call *run_on_whole) {
  if (output.kind != SP_IS_Matrix || !sp_is_divided(mapping.input))
    return run_on_whole(output, mapping);
  return sp_map_divided_rows(output, (sp_row_call){{mapping.input},
                                                   {sp_asks(output.desc, transposing(mapping))},
                                                   run_on_part,
                                                   &(divided_mapping){mapping, run_on_whole},
                                                   mapping.op_kind != SP_IS_IndexUnaryOp});
}

sp_status sp_start_mapping(sp_operation *operation, sp_map *map, sp_hyper *A, sp_write_back output,
                           sp_mapping mapping, bool selects) {
  SP_TRY(sp_check_output(output));
  SP_TRY(sp_check_object(mapping.op, mapping.op_kind, "the operator"));
  sp_input input;
  SP_TRY(sp_check_input(&input, mapping.input, output.kind, output.desc, transposing(mapping)));
  *map = (sp_map){.op = *operator_of(mapping),
                  .bound_is_x = mapping.bound_is_x,
                  .on_vector = output.kind == SP_IS_Vector};
  sp_type type = input.container->type;
  SP_TRY(sp_check_cast(type, map->bound_is_x ? map->op.y : map->op.x, "the input"));
  if (mapping.op_kind != SP_IS_UnaryOp) SP_TRY(bind(map, mapping.bound));
  if (selects) SP_TRY(sp_check_cast(map->op.z, sp_built_in(SP_BOOL), "the operator's result"));

  sp_include_operator(operation, &map->op);
  SP_TRY(sp_include(operation, input.container));
  SP_TRY(sp_start_for(operation, output, input.nrows, input.ncols, selects ? type : map->op.z));
  sp_type bound = map->bound_is_x ? map->op.x : map->op.y;
  if (sp_is_user(bound))
    SP_TRY(sp_scope_borrow(&operation->scope, &map->bound.at, map->bound.at, 1, bound.size));
  return sp_view_hyper(operation, A, input.container, input.transposed);
}

bool sp_drops_loops(const sp_map *map) {
  return map->op.code == SP_OFFDIAG && map->bound.i == 0 && !map->on_vector;
}

// A user's function might draw random numbers.
static bool keeps_symmetry(const sp_map *map) {
  return sp_drops_loops(map) ||
         (!sp_reads_coordinate(&map->op) && map->op.code < SP_USER_INDEX_UNARY);
}

sp_status sp_write_mapped(sp_operation *operation, sp_write_back output, sp_hyper T,
                          sp_mapping mapping, const sp_map *map) {
  const sp_container *input = mapping.input;
  bool symmetric = input->symmetric && keeps_symmetry(map), loopless = input->loopless;
  SP_TRY(sp_write_hyper(operation, output, T));
  if (symmetric) sp_note_symmetric(output);
  if (loopless) sp_note_loopless(output);
  return SP_OK;
}

sp_status sp_map_listed_rows(sp_operation *operation, sp_hyper *A, const sp_map *map) {
  const sp_matrix from = A->stored;
  sp_map by_list = *map;
  by_list.rows = A->rows;
  SP_TRY(sp_new_values(&operation->scope, &A->stored.values, map->op.z, from.nvals));
  return operation->kernels->map(A->stored.values, &from, &by_list);
}

sp_status sp_keep_passing(sp_operation *operation, sp_hyper *A, const sp_map *test) {
  if (!sp_needs_row_indices(A, test))
    return sp_keep_entries(operation, &A->stored, &(sp_filter){.test = *test});
  sp_hyper verdicts = *A;
  SP_TRY(sp_map_listed_rows(operation, &verdicts, test));
  SP_TRY(sp_convert(operation, &verdicts.stored, sp_built_in(SP_BOOL)));
  return sp_keep_entries(operation, &A->stored,
                         &(sp_filter){.verdicts = verdicts.stored.values.data});
}
