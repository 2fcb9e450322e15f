#include "primitives/graphblas/divided_calls.h"

static sp_status check_can_be_sent(sp_type type) {
  if (!sp_is_user(type)) return SP_OK;
  return SP_FAIL(GrB_DOMAIN_MISMATCH, "a result that ranks share must have a built-in type");
}

sp_status sp_map_divided_rows(sp_write_back output, sp_row_call call) {
  sp_container *C = output.C;
  SP_TRY(sp_check_output(output));
  if (output.mask || output.accum || sp_asks(output.desc, SP_COMPLEMENT))
    return SP_FAIL(GrB_INVALID_VALUE, "a divided result takes no mask or accumulator");
  if (!C->divided || !C->divided->is_result) SP_TRY(sp_check_owned(C, "be divided"));
  SP_TRY(check_can_be_sent(C->type));
  return call.inputs[0]->container.divided->map_rows((GrB_Matrix)C, &call);
}

sp_status sp_fold_divided_rows(sp_write_back output, sp_type result, sp_row_call call) {
  SP_TRY(sp_check_output(output));
  SP_TRY(check_can_be_sent(result));
  sp_vector_output to = {(GrB_Vector)output.C, (GrB_Vector)output.mask, output.accum, output.desc,
                         result};
  return call.inputs[0]->container.divided->fold_rows(to, &call);
}
