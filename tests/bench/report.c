#include "tests/bench/report.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sprig/backend.h"

static double gigabytes(uint64_t bytes) {
  return (double)bytes / 1e9;
}

static void print_processor(void) {
  char line[256], name[128] = "an unnamed processor";
  FILE *facts = fopen("/proc/cpuinfo", "r");
  if (facts) {
    while (fgets(line, sizeof line, facts))
      if (sscanf(line, "model name : %127[^\n]", name) == 1) break;
    (void)fclose(facts);
  }
  printf("Host: %s, %d threads, %.0f GB\n", name, sp_max_threads(), gigabytes(sp_host_memory()));
}

sprig_status report_machine(const settings *chosen) {
  printf("Sprig %s on the %s back end\n", sprig_version(), chosen->on_gpu ? "CUDA" : "CPU");
  print_processor();
  if (chosen->on_gpu) {
    sprig_device gpu;
    SP_TRY(sprig_get_device(&gpu, 0));
    printf("GPU: %s, %d multiprocessors, %.0f GB, driver for CUDA %d.%d, runtime %d.%d\n", gpu.name,
           gpu.multiprocessors, gigabytes(gpu.memory_bytes), gpu.driver_version / 1000,
           gpu.driver_version % 1000 / 10, gpu.runtime_version / 1000,
           gpu.runtime_version % 1000 / 10);
    printf("Targets are for an H200; this GPU is allowed %g times their milliseconds.\n",
           time_allowance());
  } else {
    puts("Only the cpu- jobs have a peer and targets in this run, as the others' need a GPU.");
  }
  printf("Seed %" PRIu64 ". Times are the median (and range) of %d runs after the first, or fewer "
         "of a slow call. Memory is "
         "the %s's peak, with inputs and result.\n",
         chosen->seed, chosen->runs, chosen->on_gpu ? "GPU" : "host");
  return GrB_SUCCESS;
}

static void begin_line(const char *subject) {
  printf("  %-9s ", subject);
}

void report(const char *subject, const char *format, ...) {
  begin_line(subject);
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  putchar('\n');
}

void report_sizes(const csr *left, const csr *right, int64_t kept) {
  report("Sizes",
         "%" PRId64 " entries in, %.3g products, %" PRId64 " entries out in %" PRId64 " rows",
         right->entries, (double)csr_products(left, right), kept, left->rows);
}

void report_failure(const char *subject, sprig_status status) {
  const char *kind = status == PEER_MISSING   ? "missing"
                     : status == WRONG_RESULT ? "WRONG"
                                              : "FAILED";
  report(subject, "%s: %s", kind, sp_last_error());
}

static void begin_timing(const char *subject, const timing *timed) {
  begin_line(subject);
  printf("%9.3f ms (%.3f to %.3f), first %.1f ms, %.2f GB; ", timed->median_ms, timed->least_ms,
         timed->most_ms, timed->first_ms, gigabytes(timed->peak_bytes));
}

void report_sprig(const timing *timed, const char *check) {
  begin_timing("Sprig", timed);
  puts(check);
}

void report_sampled(const timing *timed, int64_t stride) {
  char extent[64] = "every entry is right";
  if (stride > 1)
    snprintf(extent, sizeof extent, "one row in %" PRId64 " is checked, and right", stride);
  report_sprig(timed, extent);
}

void report_peer(outcome *found, const char *name, sprig_status status, const timing *peer) {
  if (status) {
    report_failure(name, status);
    found->peer_failed |= status != PEER_MISSING;
    return;
  }
  begin_timing(name, peer);
  printf("agrees; %.2fx Sprig's time\n", peer->median_ms / found->sprig.median_ms);
  report("", "%s", peer->setting);
}

double time_allowance(void) {
  sprig_device gpu;
  return sprig_get_device(&gpu, 0) == GrB_SUCCESS && strstr(gpu.name, "H100") ? H100_ALLOWANCE : 1;
}

static bool report_limit(const char *level, double found, double limit, const char *unit) {
  bool met = found <= limit;
  report(level, "%g %s: %s, at %.3f %s", limit, unit, met ? "met" : "MISSED", found, unit);
  return met;
}

static bool report_ratio(const char *level, double wanted, const char *peer, double ratio) {
  report(level, "%gx %s: %s, at %.2fx", wanted, peer, ratio >= wanted ? "met" : "MISSED", ratio);
  return ratio >= wanted;
}

static bool report_modularity(const char *level, double wanted, double found) {
  report(level, "modularity %g: %s, at %.4f", wanted, found >= wanted ? "met" : "MISSED", found);
  return found >= wanted;
}

static bool report_beside_cusparse(const char *level, double wanted, const outcome *found,
                                   double recorded_ms) {
  if (found->cusparse.median_ms == 0) {
    report(level, "%gx cuSPARSE: not judged without it", wanted);
    if (recorded_ms > 0) report("", "by its recorded time, about %.3f ms", recorded_ms / wanted);
    return true;
  }
  return report_ratio(level, wanted, "cuSPARSE",
                      found->cusparse.median_ms / found->sprig.median_ms);
}

static bool report_target(const char *level, target wanted, const job *task, const outcome *found,
                          double allowance) {
  bool met = true;
  if (wanted.times_cusparse > 0)
    met &= report_beside_cusparse(level, wanted.times_cusparse, found,
                                  allowance * task->recorded_cusparse_ms);
  if (wanted.each_times_cusparse > 0 && found->cusparse.median_ms > 0)
    met &= report_ratio(level, wanted.each_times_cusparse, "cuSPARSE in each case",
                        found->worst_times_cusparse);
  if (wanted.modularity > 0) met &= report_modularity(level, wanted.modularity, found->modularity);
  if (wanted.times_suitesparse > 0)
    met &= report_ratio(level, wanted.times_suitesparse, "SuiteSparse",
                        found->suitesparse.median_ms / found->sprig.median_ms);
  if (wanted.times_copy > 0 && found->copy.median_ms > 0)
    met &= report_limit(level, found->sprig.median_ms / found->copy.median_ms, wanted.times_copy,
                        "times a copy");
  if (wanted.times_twin > 0)
    met &= report_limit(level, found->sprig.median_ms / found->twin.median_ms, wanted.times_twin,
                        "times its twin");
  if (wanted.interpreter_slowdown > 0)
    met &= report_limit(level, found->interpreted.median_ms / found->sprig.median_ms,
                        wanted.interpreter_slowdown, "times as long if interpreted");
  if (wanted.first_ms > 0)
    met &= report_limit(level, found->sprig.first_ms, wanted.first_ms, "ms at first");
  if (wanted.ms > 0)
    met &= report_limit(level, found->sprig.median_ms, allowance * wanted.ms, "ms");
  if (wanted.gigabytes > 0)
    met &= report_limit(level, gigabytes(found->sprig.peak_bytes), wanted.gigabytes, "GB");
  return met;
}

bool report_targets(const job *task, const outcome *found, double allowance) {
  bool met = report_target("Required", task->required, task, found, allowance);
  report_target("Goal", task->goal, task, found, allowance);
  return met;
}

void report_figure(double figure, int width, int decimals) {
  if (figure > 0)
    printf(" %*.*f", width, decimals, figure);
  else
    printf(" %*s", width, "-");
}

static const char *verdict_in_words(const job_record *record) {
  if (record->result == JOB_FAILED) return "FAILED";
  if (record->result == JOB_MISSED_REQUIRED) return "MISSED a required figure";
  if (record->found.skipped) return "skipped";
  return record->found.judged ? "right, and missed no required figure" : "right";
}

// A job has at most one of them.
static double peer_ms_of(const outcome *found) {
  return fmax(found->cusparse.median_ms, fmax(found->suitesparse.median_ms, found->copy.median_ms));
}

void report_summary(const job_record *records, int count) {
  printf("\n%-30s %10s %10s %10s %7s %10s %6s\n", "Job", "ms", "First, ms", "Peer, ms", "Ratio",
         "Floor, ms", "GB");
  for (const job_record *record = records; record < records + count; record++) {
    double ms = record->found.sprig.median_ms;
    double peer_ms = peer_ms_of(&record->found);
    printf("%-30s", record->task->name);
    report_figure(ms, 10, 3);
    report_figure(record->found.sprig.first_ms, 10, 1);
    report_figure(peer_ms, 10, 3);
    report_figure(ms > 0 ? peer_ms / ms : 0, 7, 2);
    report_figure(record->found.floor_ms, 10, 3);
    report_figure(gigabytes(record->found.sprig.peak_bytes), 6, 2);
    printf("  %s\n", verdict_in_words(record));
  }
}
