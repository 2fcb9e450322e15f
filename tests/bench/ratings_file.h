// A workload saved as MovieLens saves its ratings, with ids from 1.
#ifndef SPRIG_TESTS_BENCH_RATINGS_FILE_H
#define SPRIG_TESTS_BENCH_RATINGS_FILE_H

#include "tests/bench/csr.h"

// Saves the first `entries` as CSV, which if `zipped` is the one member of a zip. Gives the bytes
// of that text.
sprig_status save_ratings(int64_t *bytes, const char *path, const csr *A, int64_t entries,
                          bool zipped);

#endif
