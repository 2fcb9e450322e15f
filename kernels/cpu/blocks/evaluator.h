// Applies any operator to a block of operands.
#ifndef SPRIG_KERNELS_CPU_BLOCKS_EVALUATOR_H
#define SPRIG_KERNELS_CPU_BLOCKS_EVALUATOR_H

#include "kernels/cpu/blocks/arrays.h"
#include "kernels/cpu/blocks/operator_loops.h"

// An operator and the arrays of its operands, in any types that cast to its own. Threads share it.
typedef struct {
  sp_operator op;
  sp_values x, y;
  sp_operator_loop *loop;
  int length; // The most results in one block.
} sp_evaluator;

sp_evaluator sp_new_evaluator(const sp_operator *op, sp_values x, sp_values y);

// Returns the results for `count` pairs of picks, which are in `room` or in an operand's array.
// `at` has their coordinates, and may be NULL for an operator that reads none.
const void *sp_evaluate_block(const sp_evaluator *evaluator, void *room, sp_picks x, sp_picks y,
                              const sp_coordinate *at, int count);

// Stores any number of results, cast to the type of `to`. A result may replace its own operand.
void sp_evaluate_into(sp_values to, sp_picks to_at, const sp_evaluator *evaluator, sp_picks x,
                      sp_picks y, const sp_coordinate *at, int64_t count);

// Whether all results are the same, because no operand that is read varies.
static inline bool sp_is_constant(const sp_evaluator *evaluator) {
  const sp_operator *op = &evaluator->op;
  return !op->function && !sp_reads_coordinate(op) && (evaluator->x.iso || !sp_reads_x(op)) &&
         (evaluator->y.iso || !sp_reads_y(op));
}

#endif
