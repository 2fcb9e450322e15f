// Kernels for learning, other than products.
#ifndef SPRIG_KERNELS_TABLE_LEARNING_H
#define SPRIG_KERNELS_TABLE_LEARNING_H

#include "kernels/common/ewise/broadcast.h"
#include "kernels/common/learning/adam.h"
#include "kernels/common/learning/functions.h"
#include "kernels/common/learning/random.h"
#include "kernels/common/reduce/summary.h"

SP_BEGIN_C

// Maps `count` values into an array that is allocated already. Both are FP32 or both FP64.
typedef sp_status sp_map_function_kernel(sp_values to, sp_values from, int64_t count,
                                         sp_function function);
// Calls sp_broadcast_at for each position of the matrix, which is in any format.
typedef sp_status sp_broadcast_kernel(const sp_broadcasting *broadcast);
// Summarises each row of A, in any format, into w, which is allocated already. If w is a bitmap it
// gets an entry for each row that has any, and they are counted. If it is full the other rows get
// zero, and the host waits for nothing.
typedef sp_status sp_summarise_kernel(sp_scope *scope, sp_matrix *w, const sp_matrix *A,
                                      const sp_summary *summary);
// Calls sp_softmax_at for each position of A, which is in any format.
typedef sp_status sp_softmax_kernel(const sp_matrix *A, const sp_softmax *softmax);

// Fills the values of T, in any format, which are allocated already. Unless `factors` is NULL, each
// is multiplied by the number of its type at the same position there.
typedef sp_status sp_draw_kernel(const sp_matrix *T, const sp_distribution *distribution,
                                 const void *factors);
// Changes the parameters and both moments in place.
typedef sp_status sp_adam_kernel(const sp_adam *adam);

SP_END_C

// clang-format off
#define SP_FOR_LEARNING_KERNELS(X)                                                                 \
  X(map_function) X(broadcast) X(summarise) X(softmax) X(draw) X(adam)
// clang-format on

#endif
