// Times a public call that makes one matrix from another.
#ifndef SPRIG_TESTS_BENCH_MATRIX_CALL_H
#define SPRIG_TESTS_BENCH_MATRIX_CALL_H

#include "tests/bench/job.h"

typedef sprig_status matrix_call(GrB_Matrix *result, GrB_Matrix input, const void *context);

typedef enum { NOTHING_CACHED, TRANSPOSE_CACHED } head_start;

// Each run gets a new copy of *input that lies where the back end works, and so has none of the
// plans of the run before. The first run has no transpose either. The last run's *result is the
// caller's to check and, even after a failure, to free.
sprig_status measure_call(timing *timed, GrB_Matrix *result, matrix_call *call, const void *context,
                          GrB_Matrix *input, head_start cached, const settings *chosen);

// Replaces an FP32 matrix with such a copy.
sprig_status renew_matrix(GrB_Matrix *A);

// Makes an FP32 matrix, which is the caller's to free even after a failure.
sprig_status transpose_of(GrB_Matrix *transpose, GrB_Matrix A);

// Sets every value of an FP32 matrix to 1.
sprig_status set_to_ones(GrB_Matrix A);

#endif
