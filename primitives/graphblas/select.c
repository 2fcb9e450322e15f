// GrB_select.
#include "primitives/graphblas/mapping.h"

static sp_status select_entries(sp_operation *operation, sp_write_back output, sp_mapping mapping) {
  sp_map test;
  sp_hyper T;
  SP_TRY(sp_start_mapping(operation, &test, &T, output, mapping, true));
  SP_TRY(sp_narrow_hyper(operation, &T, &output));
  if (!sp_drops_loops(&test) || !SP_CONTAINER(mapping.input)->loopless)
    SP_TRY(sp_keep_passing(operation, &T, &test));
  return sp_write_mapped(operation, output, T, mapping, &test);
}

static GrB_Info run_on_whole(sp_write_back output, sp_mapping mapping) {
  sp_operation operation = {.name = "GrB_select", .runs_source = true};
  return SP_RUN(&operation, output.C, select_entries(&operation, output, mapping));
}

#define DEFINE_BUILT_IN(T, ctype) SP_FOR_BOTH_KINDS(DEFINE, T, ctype, SP_BOUND_VALUE)
#define DEFINE(Kind, T, Value, BOUND)                                                              \
  GrB_Info GrB_##Kind##_select_##T(GrB_##Kind C, GrB_##Kind Mask, GrB_BinaryOp accum,              \
                                   GrB_IndexUnaryOp op, GrB_##Kind A, Value y,                     \
                                   GrB_Descriptor desc) {                                          \
    return sp_run_mapping(SP_OUTPUT(Kind, C, Mask, accum, desc),                                   \
                          (sp_mapping){op, SP_IS_IndexUnaryOp, A, BOUND(T, y), false},             \
                          run_on_whole);                                                           \
  }
SP_FOR_BOUND_FORMS(DEFINE)
