// Standard error: the summary, warnings, and on a terminal the progress of long work.
#ifndef SPRIG_APPS_CLI_MESSAGES_H
#define SPRIG_APPS_CLI_MESSAGES_H

#include <stdint.h>

#include "util/span.h"

// Unless quiet, lets notes through and starts to show progress once a second has passed.
void sp_start_messages(bool quiet);
// Ranks other than 0 call this instead. It silences notes and warnings, which rank 0 prints.
void sp_leave_messages_to_leader(void);

// Each prints one line.
void sp_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void sp_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Says why the last call failed, even on a rank that gives no warnings.
void sp_tell_failure(void);

// `activity` must outlive the progress. A negative fraction is an unknown one.
void sp_show_progress(const char *activity, double fraction);
// Shows an activity with the fraction that the library's calls report, until another is shown.
void sp_follow_progress(const char *activity);
// The same for a call with many sources. It ignores what each single search reports.
void sp_follow_sources(const char *activity);
// Erases the line of progress, and shows no more.
void sp_end_progress(void);

// What a message calls an input.
static inline const char *sp_name_of_path(const char *path) {
  return strcmp(path, "-") == 0 ? "standard input" : path;
}

static inline const char *sp_plural(int64_t count) {
  return count == 1 ? "" : "s";
}

static inline const char *sp_vertices_word(int64_t count) {
  return count == 1 ? "vertex" : "vertices";
}

#endif
