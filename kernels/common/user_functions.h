// The signatures of the functions behind user-defined operators. Only the host calls them.
#ifndef SPRIG_KERNELS_COMMON_USER_FUNCTIONS_H
#define SPRIG_KERNELS_COMMON_USER_FUNCTIONS_H

#include <stdint.h>

typedef void sp_unary_function(void *z, const void *x);
typedef void sp_binary_function(void *z, const void *x, const void *y);
typedef void sp_index_function(void *z, const void *x, uint64_t row, uint64_t column,
                               const void *y);

#endif
