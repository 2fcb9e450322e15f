// Calls a user-defined operator, converting between sp_value and the C types that it takes.
#include "kernels/common/operators.h"

#include "kernels/common/user_functions.h"

// The address of a value in its C type. A built-in value is stored in `room` for that.
static const void *as_argument(sp_value value, sp_type type, max_align_t *room) {
  if (sp_is_user(type)) return value.at;
  if (type.code != SP_UNUSED) sp_store(room, type, value);
  return room;
}

sp_value sp_call_user(const sp_operator *op, sp_value x, sp_value y, sp_coordinate coordinate,
                      void *room) {
  // The result has storage of its own, so a function may write it before reading its operands.
  max_align_t x_room, y_room, z[op->z.size / sizeof(max_align_t) + 1];
  const void *first = as_argument(x, op->x, &x_room), *second = as_argument(y, op->y, &y_room);
  if (op->code == SP_USER_UNARY)
    ((sp_unary_function *)op->function)(z, first);
  else if (op->code == SP_USER_BINARY)
    ((sp_binary_function *)op->function)(z, first, second);
  else
    ((sp_index_function *)op->function)(z, first, (uint64_t)coordinate.row,
                                        (uint64_t)coordinate.column, second);
  if (sp_is_user(op->z)) return (sp_value){.at = memcpy(room, z, op->z.size)};
  return sp_integer(sp_load(z, op->z).u);
}
