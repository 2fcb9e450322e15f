// The last step of every operation, C<Mask> = accum(C, T), and the checks that it needs.
#ifndef SPRIG_PRIMITIVES_GRAPHBLAS_OUTPUT_H
#define SPRIG_PRIMITIVES_GRAPHBLAS_OUTPUT_H

#include "lib/execution/operands.h"
#include "lib/execution/write_back.h"
#include "lib/objects/descriptor.h"

typedef struct {
  sp_kind kind;
  sp_container *C, *mask;
  GrB_BinaryOp accum;
  GrB_Descriptor desc;
  bool mask_applied; // The kernel has left out of the result whatever the mask excludes.
  bool partial;      // The result is for a region, outside which the old entries stay.
  sp_region region;  // That region, once the operation has started.
  bool covers;       // The result has an entry wherever the mask and the region admit one.
  bool of_constant;  // It is one value, so no input limits the positions that are visited.
  bool deferred;     // The result joins the output's pending updates.
} sp_write_back;

#define SP_OUTPUT(Kind, C, mask, accum, desc)                                                      \
  ((sp_write_back){SP_IS_##Kind, SP_CONTAINER(C), SP_CONTAINER(mask), accum, desc,                 \
                   .partial = false})

// An input, with its dimensions after any transposition that the descriptor asks for.
typedef struct {
  sp_container *container;
  bool transposed;
  int64_t nrows, ncols;
} sp_input;

static inline sp_input sp_transposed(sp_input X) {
  return (sp_input){X.container, !X.transposed, X.ncols, X.nrows};
}

static inline bool sp_are_transposes(sp_input X, sp_input Y) {
  return X.container == Y.container && X.transposed != Y.transposed;
}

// Checks the handles of the output, mask, accumulator and descriptor. Call it first.
sp_status sp_check_output(sp_write_back output);
// Checks an input's handle. `flag` is the one that transposes it, which a vector ignores.
sp_status sp_check_input(sp_input *input, void *handle, sp_kind kind, GrB_Descriptor desc,
                         sp_flag flag);
sp_status sp_check_input_shape(sp_input input, const char *what, int64_t nrows, int64_t ncols);
sp_status sp_check_shape(sp_container *A, const char *what, int64_t nrows, int64_t ncols);

// Checks that values of a type can be stored, through an accumulator if there is one.
sp_status sp_check_accumulation(sp_type to, GrB_BinaryOp accum, sp_type from);
// Checks that the mask has this shape, and includes it and the accumulator in the operation.
sp_status sp_include_rule(sp_operation *operation, sp_write_back output, int64_t nrows,
                          int64_t ncols);
// Sets `deferred` if the mask is so much sparser than a sparse output that deferring the write is
// quicker. The operation may then view the output only if it also includes it as an input.
sp_status sp_consider_deferring(sp_write_back *output);
// Checks that a result of this shape and type suits the output, and then starts the operation.
sp_status sp_start_for(sp_operation *operation, sp_write_back output, int64_t nrows, int64_t ncols,
                       sp_type type);

// Whether the result simply replaces the output, whose old entries are then never read.
bool sp_overwrites(sp_write_back output);
// Notes that the result which has just been written equals its transpose.
void sp_note_symmetric(sp_write_back output);
// Likewise if it has no entry on its diagonal.
void sp_note_loopless(sp_write_back output);
// Whether a glance shows that the mask admits nothing, so that the CPU need compute no result.
bool sp_admits_nothing(const sp_operation *operation, sp_write_back output);
// Gives the rule for writing these ascending rows of the output, as a matrix of their own. It has a
// view of the mask in the operation's memory space.
sp_status sp_view_rule(sp_operation *operation, sp_write_rule *rule, sp_write_back output,
                       sp_indices rows);
// All rows of the output.
static inline sp_indices sp_output_rows(sp_write_back output) {
  return sp_consecutive(0, output.C->nrows);
}
// Restricts a dense input of the output's shape to a sparse mask, so that an element-wise operation
// takes time that follows the mask. The CPU also restricts a sparse input that has more entries.
// Sets `mask_applied` if it does.
sp_status sp_narrow_to_mask(sp_operation *operation, sp_matrix *A, sp_write_back *output);
sp_status sp_narrow_hyper(sp_operation *operation, sp_hyper *input, sp_write_back *output);

// These may write a dense output in place, so views of it that were taken earlier are then stale.
sp_status sp_write_output(sp_operation *operation, sp_write_back output, sp_matrix T);
sp_status sp_write_hyper(sp_operation *operation, sp_write_back output, sp_hyper T);

#endif
