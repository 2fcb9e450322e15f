// GrB_apply, whose result shares its input's structure.
#include "primitives/graphblas/apply.h"

#include "kernels/runtime/trace.h"
#include "primitives/graphblas/mapping.h"

// Whether the result is iso. A user-defined function may have side effects, so it is called on
// every entry.
static bool gives_one_value(const sp_map *map, const sp_matrix *A) {
  if (sp_reads_coordinate(&map->op) || map->op.function) return false;
  return A->values.iso || !(map->bound_is_x ? sp_reads_y(&map->op) : sp_reads_x(&map->op));
}

static bool has_own_kernel(const sp_map *map) {
  return map->bound_is_x ? map->op.code == SP_POW : sp_is_function(map->op.code);
}

sp_status sp_apply_function(sp_operation *operation, sp_matrix *T, sp_function function) {
  if (T->nvals == 0) return SP_OK;
  sp_values from = T->values;
  int64_t count = from.iso ? 1 : sp_positions(T);
  SP_TRY(sp_new_values(&operation->scope, &T->values, from.type, count));
  T->values.iso = from.iso;
  sp_trace_kernel("function");
  return operation->kernels->map_function(T->values, from, count, function);
}

static sp_status map_function(sp_operation *operation, sp_matrix *T, const sp_map *map,
                              const void *handle) {
  sp_function function = {.code = map->op.code, .y = map->bound.f};
  if (map->bound_is_x) function.code = SP_POW_OF_BOUND;
  if (function.code == SP_CLIP) {
    const sp_clip *clip = handle;
    function = (sp_function){SP_CLIP, clip->low, clip->high};
  }
  SP_TRY(sp_convert(operation, T, map->op.z));
  return sp_apply_function(operation, T, function);
}

sp_status sp_apply_map(sp_operation *operation, sp_matrix *T, const sp_map *map) {
  bool copies =
      map->op.code == SP_IDENTITY || map->op.code == (map->bound_is_x ? SP_SECOND : SP_FIRST);
  if (T->nvals == 0 || copies) return sp_convert(operation, T, map->op.z);
  sp_matrix A = *T;
  bool iso = gives_one_value(map, &A);
  if (iso) A = (sp_matrix){SP_FULL, .nrows = 1, .ncols = 1, .nvals = 1, .values = A.values};
  SP_TRY(sp_new_values(&operation->scope, &T->values, map->op.z, sp_positions(&A)));
  T->values.iso = iso;
  sp_trace_kernel("map");
  return operation->kernels->map(T->values, &A, map);
}

static sp_status apply(sp_operation *operation, sp_write_back output, sp_mapping mapping) {
  sp_map map;
  sp_hyper T;
  SP_TRY(sp_start_mapping(operation, &map, &T, output, mapping, false));
  SP_TRY(sp_narrow_hyper(operation, &T, &output));
  SP_TRY(sp_needs_row_indices(&T, &map) ? sp_map_listed_rows(operation, &T, &map)
         : has_own_kernel(&map)         ? map_function(operation, &T.stored, &map, mapping.op)
                                        : sp_apply_map(operation, &T.stored, &map));
  return sp_write_mapped(operation, output, T, mapping, &map);
}

static GrB_Info run_on_whole(sp_write_back output, sp_mapping mapping) {
  sp_operation operation = {.name = "GrB_apply", .runs_source = true};
  return SP_RUN(&operation, output.C, apply(&operation, output, mapping));
}

static GrB_Info run(sp_write_back output, sp_mapping mapping) {
  return sp_run_mapping(output, mapping, run_on_whole);
}

#define DEFINE_UNARY(Kind)                                                                         \
  GrB_Info GrB_##Kind##_apply(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum, GrB_UnaryOp op,   \
                              GrB_##Kind A, GrB_Descriptor desc) {                                 \
    return run(SP_OUTPUT(Kind, C, Mask, accum, desc),                                              \
               (sp_mapping){.op = op, .op_kind = SP_IS_UnaryOp, .input = A});                      \
  }
DEFINE_UNARY(Vector)
DEFINE_UNARY(Matrix)

#define DEFINE_BUILT_IN(T, ctype) SP_FOR_BOTH_KINDS(DEFINE, T, ctype, SP_BOUND_VALUE)
#define DEFINE(Kind, T, Value, BOUND)                                                              \
  GrB_Info GrB_##Kind##_apply_BinaryOp1st_##T(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum,   \
                                              GrB_BinaryOp op, Value x, GrB_##Kind A,              \
                                              GrB_Descriptor desc) {                               \
    return run(SP_OUTPUT(Kind, C, Mask, accum, desc),                                              \
               (sp_mapping){op, SP_IS_BinaryOp, A, BOUND(T, x), true});                            \
  }                                                                                                \
  GrB_Info GrB_##Kind##_apply_BinaryOp2nd_##T(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum,   \
                                              GrB_BinaryOp op, GrB_##Kind A, Value y,              \
                                              GrB_Descriptor desc) {                               \
    return run(SP_OUTPUT(Kind, C, Mask, accum, desc),                                              \
               (sp_mapping){op, SP_IS_BinaryOp, A, BOUND(T, y), false});                           \
  }                                                                                                \
  GrB_Info GrB_##Kind##_apply_IndexOp_##T(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum,       \
                                          GrB_IndexUnaryOp op, GrB_##Kind A, Value y,              \
                                          GrB_Descriptor desc) {                                   \
    return run(SP_OUTPUT(Kind, C, Mask, accum, desc),                                              \
               (sp_mapping){op, SP_IS_IndexUnaryOp, A, BOUND(T, y), false});                       \
  }
SP_FOR_BOUND_FORMS(DEFINE)
