// Reads a .sprig file in parallel: each rank reads only its own rows of the matrix.
#ifndef SPRIG_GRAPHS_IO_STORED_PARTS_H
#define SPRIG_GRAPHS_IO_STORED_PARTS_H

#include "graphs/graph.h"
#include "graphs/io/stored/checked_file.h"
#include "graphs/io/stored/layout.h"
#include "primitives/distributed/collective.h"
#include "primitives/distributed/partition.h"

// How every file begins, since the matrix is the first section.
typedef struct {
  sp_stored_header header;
  uint64_t tag, size;
  sp_blob_header matrix;
} sp_stored_head;

typedef struct {
  sp_checked_file file;
  sp_stored_head head;
  sp_partition partition; // Of the matrix's rows, with about as many entries for each rank.
} sp_stored_parts;

#define SP_NO_STORED_PARTS ((sp_stored_parts){.file = SP_CLOSED_FILE})

// Step 1, on rank 0 only: verifies the file in one pass, and fills the new graph `outline` with
// everything but the matrix. Fails with SPRIG_BAD_FILE, without naming the file, if it is damaged.
sprig_status sp_survey_stored(sp_stored_parts *parts, sprig_graph outline, const char *path);

// Step 2, on every rank: sets parts->partition, and reads this rank's rows.
sprig_status sp_read_stored_rows(GrB_Matrix *rows, sp_stored_parts *parts,
                                 sp_collective *collective, const char *path);

static inline void sp_close_stored_parts(sp_stored_parts *parts) {
  sp_checked_close(&parts->file);
}

#endif
