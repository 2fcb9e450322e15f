// Scaling studies: a function of the caller's, timed on one device and on several counts of ranks,
// as `sprig scale` times Sprig's own. docs/scaling.md gives the method and the model.
//
// A count is *measured* where a communicator has a GPU for each of its ranks. Any other is
// *modelled*: its ranks are threads of rank 0 that take turns on its device, and their exchange is
// reckoned from its bytes. A study is for one thread at a time, and other threads should leave the
// library alone while it runs. It resets the peaks of sprig_get_usage.
#ifndef SPRIG_STUDY_H
#define SPRIG_STUDY_H

#include "divided.h"
#include "progress.h"
#include "write.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sprig_study_opaque *sprig_study;

enum { SPRIG_MOST_STUDY_RANKS = 256, SPRIG_MOST_STUDY_REPEATS = 100 };

// The model's link by default: GB/s for each rank, and microseconds for each collective.
#define SPRIG_STUDY_BANDWIDTH 300.0
#define SPRIG_STUDY_LATENCY 10.0

// What one rank is given.
typedef struct {
  // As sprig_graph_divide leaves it. The *ordinary path*, which is the baseline, has the whole
  // graph and no communicator.
  sprig_graph graph;
  sprig_comm comm;
  GrB_Index source; // From `choose_source`, or else 0.
  void *context;
  uint64_t reserved[4];
} sprig_study_input;

// What one rank makes. It starts as zeros, and the study frees it. At least one object is needed,
// since each count's are compared with those of the ordinary path.
typedef struct {
  GrB_Vector vector; // Whole on every rank, or with the flag this rank's part.
  bool is_vector_divided;
  GrB_Matrix shares[2]; // This rank's rows of up to two divided matrices.
  uint64_t iterations;  // If there are any, for the report.
  uint64_t reserved[4];
} sprig_study_result;

// The function that is timed. Every rank calls it, and it must not edit the graph. It may return
// SPRIG_NOT_CONVERGED. Modelled ranks are threads, of which one runs at a time, and all of them
// have the same context.
typedef sprig_status sprig_study_function(sprig_study_result *result,
                                          const sprig_study_input *input);

// How a graph is dealt out. Each rank owns consecutive vertices.
typedef enum {
  SPRIG_PARTITION_WORK = 0, // About the same number of entries.
  SPRIG_PARTITION_ROWS = 1, // The same number of rows.
  SPRIG_PARTITION_GRID = 2, // As the first, with the edges in SPRIG_LAYOUT_GRID.
} sprig_study_partition;

// The partition's name in a study's table and report: "work", "rows" or "grid". It is NULL for any
// other value.
const char *sprig_study_partition_name(sprig_study_partition partition);

typedef struct {
  void *context; // The caller's, and only passed on to the callbacks.

  // Counts of ranks, in any order. Default: 1, 2, 4 and 8.
  const int *ranks;
  uint64_t rank_count;
  // Each count is tried with each of these. Default: SPRIG_PARTITION_WORK.
  const sprig_study_partition *partitions;
  uint64_t partition_count;
  uint64_t repeats; // Timed runs for each. Default: 7.

  // Results agree if they have the same entries and, as FP64, the absolute differences of the
  // values add up to no more than this. Default: 0.
  double tolerance;

  // The model's link: from 1e-9 GB/s up, and from 0 to 1e12 microseconds. Each applies if it is
  // not zero, or if its flag is set.
  double bandwidth, latency;
  bool has_bandwidth, has_latency;

  // Counts up to its size run on its first ranks, unless they share GPUs. Every rank then makes a
  // study with the same function. Default: all counts are modelled.
  sprig_comm comm;

  // Makes the study one of weak scaling. On rank 0, in each round, it must make the input for a
  // count above 1, which the study frees. `name` is the input's, with "x4" after it for 4 ranks.
  sprig_status (*grow)(sprig_graph *grown, const char *name, int ranks, void *context);

  // Is called untimed on rank 0, for a function that starts from a vertex.
  sprig_status (*choose_source)(GrB_Index *source, sprig_graph whole, void *context);

  // Is called untimed on every rank, for a function that divides the work itself, as one on ratings
  // must. `work` names what it counts. Default: sprig_graph_share, and "entries".
  sprig_status (*find_share)(sprig_share *share, const sprig_study_input *input);
  const char *work;

  // Is called on rank 0 between runs, and may cancel. The thread's own callback should be removed,
  // since it would slow the runs that are measured.
  sprig_progress_callback progress;

  uint64_t reserved[8];
} sprig_study_options;

// Makes a study with no rows, which the caller frees. `name` is the function's, for the table.
// Until it is freed, the back end is `cuda` if there is a GPU and `cpu` was not chosen, and
// otherwise `cpu`.
sprig_status sprig_study_new(sprig_study *study, const char *name, sprig_study_function *function,
                             const sprig_study_options *options);

// Times the function on a whole graph or on ratings, and adds a row for each partition and count.
// Each row and repeat takes a division and two or three runs. Besides the graph, only one count's
// shares and the result to expect are held at a time.
//
// With a communicator it is collective, and only rank 0's graph and name are read. The others wait
// for rank 0 without a deadline, and get no rows. A failure adds no row, and ends the communicator.
// Fails as the callbacks do, and with GrB_INVALID_VALUE for a graph that is divided, for a function
// that makes no result, and for ratings with a partition other than by work.
sprig_status sprig_study_run(sprig_study study, sprig_graph graph, const char *name);

// docs/scale.md defines the figures. The text lasts until the study is freed.
typedef struct {
  const char *dataset, *device;
  int ranks;
  sprig_study_partition partition;
  bool measured, agrees;
  bool gave_up; // The function returned SPRIG_NOT_CONVERGED.
  double time_ms, min_ms, max_ms;
  double speedup, efficiency, imbalance, edges_per_second;
  uint64_t edges, collectives, bytes_sent, peak_bytes, iterations;
  uint64_t reserved[8];
} sprig_study_row;

// Rows are in the order of the inputs, then of the partitions, and then of rising counts. Returns
// GrB_NO_VALUE past the last.
sprig_status sprig_study_get_row(sprig_study_row *row, sprig_study study, uint64_t index);

// Writes the rows as the table of `sprig scale`. Fails with GrB_INVALID_VALUE unless the writer's
// format is CSV, TSV, JSON lines or a preview, which then has every row.
sprig_status sprig_write_study(sprig_writer writer, sprig_study study);

// Saves the report as JSON, which `sprig scale --from` draws. The file appears whole or not at all,
// and "-" is standard output. Fails with SPRIG_BAD_FILE, or with GrB_INVALID_VALUE without rows.
sprig_status sprig_study_save(sprig_study study, const char *path);

// Makes the same report as text, which the caller frees with sprig_free.
sprig_status sprig_study_report(char **json, sprig_study study);

// Frees a study, before its communicator, and sets the handle to NULL, which it ignores.
sprig_status sprig_study_free(sprig_study *study);

#ifdef __cplusplus
}
#endif

#endif
