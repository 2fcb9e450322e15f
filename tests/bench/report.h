// What the benchmarks print, and how they judge a figure against its target.
#ifndef SPRIG_TESTS_BENCH_REPORT_H
#define SPRIG_TESTS_BENCH_REPORT_H

#include "tests/bench/csr.h"
#include "tests/bench/job.h"

// The hardware, the software and the method.
sprig_status report_machine(const settings *chosen);

// Prints one line of a job's report.
void report(const char *subject, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The work in left x right, and the entries that were kept of it.
void report_sizes(const csr *left, const csr *right, int64_t kept);

// These two give the last error as the cause of a failure.
void report_failure(const char *subject, sprig_status status);
void report_peer(outcome *found, const char *name, sprig_status status, const timing *peer);

// `check` says how the result was found to be right.
void report_sprig(const timing *timed, const char *check);
void report_sampled(const timing *timed, int64_t stride);

// What the targets' times are multiplied by on the GPU in use.
double time_allowance(void);

// Returns false if a required figure was missed.
bool report_targets(const job *task, const outcome *found, double allowance);

// Prints a cell of a table, which is a dash for zero.
void report_figure(double figure, int width, int decimals);

// A table of one line a job.
void report_summary(const job_record *records, int count);

#endif
