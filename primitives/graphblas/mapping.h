// What GrB_apply and GrB_select share: an operator that is applied to each entry of one input, with
// its other operand bound to a value or a scalar.
#ifndef SPRIG_PRIMITIVES_GRAPHBLAS_MAPPING_H
#define SPRIG_PRIMITIVES_GRAPHBLAS_MAPPING_H

#include "primitives/graphblas/output.h"

// A C value, or a GrB_Scalar.
typedef struct {
  bool in_scalar;
  sp_argument value;
  GrB_Scalar scalar;
} sp_bound;

#define SP_BOUND_VALUE(T, x) ((sp_bound){.value = SP_ARGUMENT(T, x)})
#define SP_BOUND_SCALAR(T, s) ((sp_bound){.in_scalar = true, .scalar = (s)})

typedef struct {
  const void *op;
  sp_kind op_kind;
  void *input;
  sp_bound bound; // Unless the operator is unary.
  bool bound_is_x;
} sp_mapping;

// Checks the call, starts its operation, and gives the operator and a view of the input. The result
// has the input's type if the call `selects`, and otherwise the operator's.
sp_status sp_start_mapping(sp_operation *operation, sp_map *map, sp_hyper *A, sp_write_back output,
                           sp_mapping mapping, bool selects);

// Writes the result, which is known to be symmetric if the input was and the map keeps it so.
sp_status sp_write_mapped(sp_operation *operation, sp_write_back output, sp_hyper T,
                          sp_mapping mapping, const sp_map *map);

// A kernel would give a positional operator a stored row's place in the list, and not its index.
static inline bool sp_needs_row_indices(const sp_hyper *A, const sp_map *map) {
  return sp_is_hypersparse(A) && A->stored.nvals > 0 && sp_reads_coordinate(&map->op);
}

// Maps the values of such a matrix, which must be CSR.
sp_status sp_map_listed_rows(sp_operation *operation, sp_hyper *A, const sp_map *map);
// Keeps the entries of any matrix for which a map gives true.
sp_status sp_keep_passing(sp_operation *operation, sp_hyper *A, const sp_map *test);

// Expands X(Kind, T, Value, BOUND) for each form of a call that binds an operand.
#define SP_FOR_BOUND_FORMS(X)                                                                      \
  SPRIG_FOR_TYPES(X##_BUILT_IN)                                                                    \
  SP_FOR_BOTH_KINDS(X, UDT, const void *, SP_BOUND_VALUE)                                          \
  SP_FOR_BOTH_KINDS(X, Scalar, GrB_Scalar, SP_BOUND_SCALAR)
#define SP_FOR_BOTH_KINDS(X, ...) X(Vector, __VA_ARGS__) X(Matrix, __VA_ARGS__)

// Makes the call, or has each rank make it on its part of a divided input.
typedef GrB_Info sp_mapping_call(sp_write_back output, sp_mapping mapping);
GrB_Info sp_run_mapping(sp_write_back output, sp_mapping mapping, sp_mapping_call *run_on_whole);

// Whether a test passes just the entries off the main diagonal.
bool sp_drops_loops(const sp_map *map);

#endif
