// What a container knows of itself if its entries are divided among ranks. The rest is in
// primitives/distributed/divided_matrix.h.
#ifndef SPRIG_LIB_OBJECTS_DIVIDED_H
#define SPRIG_LIB_OBJECTS_DIVIDED_H

#include "kernels/common/operators.h"
#include "lib/support.h"

// The arguments of GrB_mxv, or of GrB_vxm if the vector comes first.
typedef struct {
  GrB_Vector w, mask;
  GrB_BinaryOp accum;
  GrB_Semiring semiring;
  GrB_Matrix A;
  GrB_Vector u;
  GrB_Descriptor desc;
  bool vector_first;
} sp_mxv_arguments;

// A call that makes each row of its result from that row of its inputs, which are divided.
typedef struct {
  GrB_Matrix inputs[2]; // The second may be NULL.
  bool transposed[2];
  // The ordinary call, with no mask, accumulator or transposition, on a rank's parts of the inputs.
  sp_status (*run)(void *result, const GrB_Matrix *parts, const void *context);
  const void *context;
  bool maps_values; // It keeps the pattern and reads no index, so parts may have any numbering.
} sp_row_call;

// Where such a call's vector goes, which has `type` until then.
typedef struct {
  GrB_Vector w, mask;
  GrB_BinaryOp accum;
  GrB_Descriptor desc;
  sp_type type;
} sp_vector_output;

typedef struct sp_divided {
  int64_t nvals; // On all ranks.
  sp_status (*mxv)(sp_mxv_arguments arguments);
  // The total is not `present` if A has no entries.
  sp_status (*reduce)(sp_value *total, bool *present, GrB_Monoid monoid, GrB_Matrix A);
  // Makes C, which has been checked, a matrix that is divided as the inputs are.
  sp_status (*map_rows)(GrB_Matrix C, const sp_row_call *call);
  // Gives every rank the whole vector.
  sp_status (*fold_rows)(sp_vector_output output, const sp_row_call *call);
  void (*release)(const struct sp_divided *divided);
  bool is_result; // Then the container owns this, and otherwise a graph does.
} sp_divided;

#endif
