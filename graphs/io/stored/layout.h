// The bytes of a .sprig file, which docs/sprig-file.md lays out. Users store them, so nothing here
// may change: another layout is another version.
#ifndef SPRIG_GRAPHS_IO_STORED_LAYOUT_H
#define SPRIG_GRAPHS_IO_STORED_LAYOUT_H

#include "GraphBLAS.h"
#include "primitives/interchange/blob.h"

#define SP_STORED_MAGIC "\x89SprigG\n"
enum { SP_STORED_VERSION = 1, SP_WORD = 8 };

typedef struct {
  char magic[8];
  uint64_t version, length; // Every version has these three fields, and ends in a checksum.
  uint64_t kind, weighted, edges;
} sp_stored_header;

enum { SP_STORED_DIRECTED = 0, SP_STORED_UNDIRECTED = 1, SP_STORED_BIPARTITE = 2 };

// A section is a tag, a size in bytes, and its contents, padded with zeros to a whole word. A
// reader skips unknown tags from SP_FIRST_SKIPPABLE_SECTION up, and refuses lower ones.
enum {
  SP_MATRIX_SECTION = 1,
  SP_ROW_IDS_SECTION = 2,
  SP_COLUMN_IDS_SECTION = 3,
  SP_LIGHTER_SECTION = 4,
  SP_TITLES_SECTION = 5,
  SP_LABELS_SECTION = 6,
  SP_KNOWN_SECTIONS = 7,
  SP_FIRST_SKIPPABLE_SECTION = 256,
  SP_BALLAST_SECTION = 256,
  SP_FIRST_ATTACHED_SECTION = 512,
};

// The first word of a section of ids. The first two kinds are consecutive, and are not listed.
enum {
  SP_STORED_FROM_ONE = 0,
  SP_STORED_FROM_ZERO = 1,
  SP_STORED_UNSIGNED = 2,
  SP_STORED_SIGNED = 3,
  SP_STORED_TEXT = 4,
};

// The shortest file that may hold a matrix of this size. Empty rows and equal values take memory
// but no room in a file, so without this rule a tiny file could demand gigabytes.
static inline uint64_t sp_least_stored_length(uint64_t rows, uint64_t columns, uint64_t entries) {
  enum { FREE_COUNT = 1 << 24, COUNT_PER_BYTE = 16 };
  int64_t count = sp_max(sp_max((int64_t)rows, (int64_t)columns), (int64_t)entries);
  return sp_divide_up(sp_max(count - FREE_COUNT, 0), COUNT_PER_BYTE);
}

// Raises *least to the matrix's sp_least_stored_length, if that is greater.
static inline sp_status sp_raise_least_length(uint64_t *least, GrB_Matrix matrix) {
  GrB_Index rows, columns, entries;
  SP_TRY(GrB_Matrix_nrows(&rows, matrix));
  SP_TRY(GrB_Matrix_ncols(&columns, matrix));
  SP_TRY(GrB_Matrix_nvals(&entries, matrix));
  *least = sp_max((int64_t)*least, (int64_t)sp_least_stored_length(rows, columns, entries));
  return GrB_SUCCESS;
}

static inline uint64_t sp_padding_after(uint64_t bytes) {
  return (SP_WORD - bytes % SP_WORD) % SP_WORD;
}

#endif
