#include "kernels/cpu/blocks/evaluator.h"

#include "kernels/common/user_functions.h"

sp_evaluator sp_new_evaluator(const sp_operator *op, sp_values x, sp_values y) {
  return (sp_evaluator){*op, x, y, sp_loop_of(op), sp_block_length(op->z)};
}

// An operand's values, in the operator's type. Those of the caller's type stay where they are.
typedef struct {
  sp_values values;
  sp_picks at;
} operand;

static operand fetch(sp_block_room *room, sp_type type, sp_values from, sp_picks at, int count,
                     bool is_read) {
  if (!is_read) return (operand){{room, type, true}, SP_FROM(0)};
  if (sp_is_user(type)) return (operand){from, at};
  return (operand){{(void *)sp_gathered(room, type, from, at, count), type, false}, SP_FROM(0)};
}

static inline const void *address_of(const operand *of, int k) {
  return sp_address(of->values, sp_pick(of->at, k));
}

static void list_addresses(const char **addresses, const operand *of, int count) {
  const char *first = sp_address(of->values, of->at.first);
  int64_t step = of->values.iso || of->at.repeats ? 0 : (int64_t)of->values.type.size;
  if (of->at.narrow)
    for (int k = 0; k < count; k++) addresses[k] = first + of->at.narrow[k] * step;
  else if (of->at.wide)
    for (int k = 0; k < count; k++) addresses[k] = first + of->at.wide[k] * step;
  else
    for (int k = 0; k < count; k++) addresses[k] = first + k * step;
}

static void call_function(char *z, const sp_operator *op, operand x, operand y,
                          const sp_coordinate *at, int count) {
  size_t size = op->z.size;
  const char *first[SP_BLOCK], *second[SP_BLOCK];
  list_addresses(first, &x, count);
  list_addresses(second, &y, count);
  if (op->code == SP_USER_BINARY) {
    sp_binary_function *function = (sp_binary_function *)op->function;
    for (int k = 0; k < count; k++) function(z + k * size, first[k], second[k]);
  } else if (op->code == SP_USER_UNARY) {
    sp_unary_function *function = (sp_unary_function *)op->function;
    for (int k = 0; k < count; k++) function(z + k * size, first[k]);
  } else {
    sp_index_function *function = (sp_index_function *)op->function;
    for (int k = 0; k < count; k++) {
      sp_coordinate place = at ? at[k] : (sp_coordinate){0, 0};
      function(z + k * size, first[k], (uint64_t)place.row, (uint64_t)place.column, second[k]);
    }
  }
}

static void interpret(char *z, const sp_operator *op, operand x, operand y, const sp_coordinate *at,
                      int count) {
  bool reads_x = sp_reads_x(op), reads_y = sp_reads_y(op);
  for (int k = 0; k < count; k++, z += op->z.size) {
    sp_value first = reads_x ? sp_load(address_of(&x, k), op->x) : sp_integer(0);
    sp_value second = reads_y ? sp_load(address_of(&y, k), op->y) : sp_integer(0);
    sp_store(z, op->z, sp_call_at(op, first, second, at ? at[k] : (sp_coordinate){0, 0}, z));
  }
}

const void *sp_evaluate_block(const sp_evaluator *evaluator, void *room, sp_picks x, sp_picks y,
                              const sp_coordinate *at, int count) {
  const sp_operator *op = &evaluator->op;
  if (op->code == SP_FIRST || op->code == SP_IDENTITY)
    return sp_gathered(room, op->z, evaluator->x, x, count);
  if (op->code == SP_SECOND || op->code == SP_ANY)
    return sp_gathered(room, op->z, evaluator->y, y, count);

  bool constant = sp_is_constant(evaluator);
  int computed = constant ? 1 : count;
  sp_block_room x_room, y_room;
  operand first = fetch(&x_room, op->x, evaluator->x, x, computed, sp_reads_x(op));
  operand second = fetch(&y_room, op->y, evaluator->y, y, computed, sp_reads_y(op));
  if (evaluator->loop)
    evaluator->loop(room, first.values.data, second.values.data, computed);
  else if (op->function)
    call_function(room, op, first, second, at, count);
  else
    interpret(room, op, first, second, at, computed);
  if (constant)
    sp_gather((char *)room + op->z.size, op->z, (sp_values){room, op->z, true}, x, count - 1);
  return room;
}

static bool lies_ready(sp_values values, sp_picks at, sp_type type) {
  return sp_is_span(at) && !values.iso && values.type.code == type.code;
}

// Stores the results of a compiled loop side by side. An operand that has one value is repeated
// once, for all the blocks.
static void run_loop(char *z, const sp_evaluator *evaluator, sp_picks x, sp_picks y,
                     int64_t count) {
  const sp_operator *op = &evaluator->op;
  if (lies_ready(evaluator->x, x, op->x) && lies_ready(evaluator->y, y, op->y)) {
    evaluator->loop(z, sp_address(evaluator->x, x.first), sp_address(evaluator->y, y.first), count);
    return;
  }
  bool x_varies = !evaluator->x.iso && !x.repeats, y_varies = !evaluator->y.iso && !y.repeats;
  sp_block_room x_room, y_room;
  operand first, second;
  for (int64_t done = 0; done < count; done += SP_BLOCK) {
    int some = (int)sp_min(SP_BLOCK, count - done);
    if (done == 0 || x_varies)
      first = fetch(&x_room, op->x, evaluator->x, sp_picks_after(x, done), some, sp_reads_x(op));
    if (done == 0 || y_varies)
      second = fetch(&y_room, op->y, evaluator->y, sp_picks_after(y, done), some, sp_reads_y(op));
    evaluator->loop(z + done * op->z.size, first.values.data, second.values.data, some);
  }
}

void sp_evaluate_into(sp_values to, sp_picks to_at, const sp_evaluator *evaluator, sp_picks x,
                      sp_picks y, const sp_coordinate *at, int64_t count) {
  sp_type type = evaluator->op.z;
  if (sp_is_span(to_at) && to.type.code == type.code && evaluator->loop) {
    run_loop(sp_address(to, to_at.first), evaluator, x, y, count);
    return;
  }
  // The caller's function may write its result before it has read its operands.
  SP_ROOM(room, type, evaluator->length);
  for (int64_t done = 0; done < count; done += evaluator->length) {
    int some = (int)sp_min(evaluator->length, count - done);
    const void *results = sp_evaluate_block(evaluator, room, sp_picks_after(x, done),
                                            sp_picks_after(y, done), at ? at + done : NULL, some);
    sp_transfer(to, sp_picks_after(to_at, done), (sp_values){(void *)results, type, false},
                SP_FROM(0), some);
  }
}
