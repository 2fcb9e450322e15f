#include "tests/bench/measure.h"

enum { SLOW_MS = 1000, VERY_SLOW_MS = 10000 };

static sprig_status time_once(double *ms, trial subject, bool first) {
  if (subject.prepare) SP_TRY(subject.prepare(subject.state, first));
  double start = sp_seconds();
  SP_TRY(subject.run(subject.state));
  *ms = 1e3 * (sp_seconds() - start);
  return GrB_SUCCESS;
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

void summarise(timing *timed, double *ms, int runs) {
  timed->first_ms = *ms++;
  qsort(ms, runs, sizeof *ms, ascending);
  timed->median_ms = (ms[(runs - 1) / 2] + ms[runs / 2]) / 2;
  timed->least_ms = ms[0];
  timed->most_ms = ms[runs - 1];
}

void divide_timing(timing *timed, int steps) {
  timed->median_ms /= steps;
  timed->least_ms /= steps;
  timed->most_ms /= steps;
}

sprig_status time_runs(double *ms, trial subject, int runs) {
  for (int run = 0; run < runs; run++) SP_TRY(time_once(&ms[run], subject, run == 0));
  return GrB_SUCCESS;
}

static sprig_status time_and_summarise(timing *timed, double *ms, trial subject, int runs) {
  SP_TRY(time_once(&ms[0], subject, true));
  ms[1] = ms[0];
  if (ms[0] <= VERY_SLOW_MS) SP_TRY(time_once(&ms[1], subject, false));
  if (ms[1] > SLOW_MS || (subject.give_up_ms > 0 && ms[1] > subject.give_up_ms)) runs = 1;
  for (int run = 2; run <= runs; run++) SP_TRY(time_once(&ms[run], subject, false));
  summarise(timed, ms, runs);
  return GrB_SUCCESS;
}

sprig_status measure(timing *timed, trial subject, int runs) {
  double *ms;
  SP_TRY(ALLOCATE(ms, runs + 1));
  sprig_status status = time_and_summarise(timed, ms, subject, runs);
  free(ms);
  return status;
}
