// The bytes of a serialized matrix, which docs/serialization.md lays out. Users store them, so
// nothing here may change: another layout is another version.
#ifndef SPRIG_PRIMITIVES_INTERCHANGE_BLOB_H
#define SPRIG_PRIMITIVES_INTERCHANGE_BLOB_H

#include "kernels/common/matrix.h"
#include "lib/support.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are copied as they lie");

#define SP_BLOB_MAGIC "\x89SprigM\n"
// Version 2 is written only for a hypersparse matrix.
enum { SP_BLOB_ALL_ROWS = 1, SP_BLOB_LISTED_ROWS = 2 };

typedef struct {
  char magic[8];
  uint64_t version, length; // Every version has these three fields, and ends in the checksum.
  uint64_t type, value_size;
  uint64_t nrows, ncols, nvals, values;
  uint64_t listed_rows; // Only version 2 has this field.
} sp_blob_header;

// Each part is padded with zeros to a whole number of words.
enum {
  SP_BLOB_ROWS,
  SP_BLOB_OFFSETS,
  SP_BLOB_COLUMNS,
  SP_BLOB_VALUES,
  SP_BLOB_CHECKSUM,
  SP_BLOB_PARTS
};

typedef struct {
  uint64_t start, bytes;
} sp_blob_part;

// Finds the parts of a blob whose dimensions are in range. Returns its length, or 0 if its counts
// are too large for any memory.
uint64_t sp_lay_out_blob(sp_blob_part parts[SP_BLOB_PARTS], const sp_blob_header *header);

uint64_t sp_blob_code_of(sp_type type);
// Returns SP_FIRST_USER_TYPE for any user-defined type, and SP_UNUSED for an unknown code.
int sp_type_of_blob_code(uint64_t code);

// GrB_Matrix_deserialize, for bytes that a checksum of the caller's covers.
sp_status sp_deserialize_within_checksum(GrB_Matrix *A, const void *bytes, uint64_t size);

// XXH64, with a seed of zero.
uint64_t sp_checksum(const void *bytes, uint64_t length);

#endif
