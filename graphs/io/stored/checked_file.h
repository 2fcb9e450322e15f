// Reads and verifies parts of a .sprig file, although its checksum covers only the whole file. One
// process verifies the checksum, and records a hash of each block as it goes. With those hashes,
// any process can verify just the blocks that it reads, even from another copy of the file.
#ifndef SPRIG_GRAPHS_IO_STORED_CHECKED_FILE_H
#define SPRIG_GRAPHS_IO_STORED_CHECKED_FILE_H

#include "lib/support.h"

typedef struct {
  int descriptor;
  uint64_t length, blocks, *hashes;
  char *block;
} sp_checked_file;

#define SP_CLOSED_FILE ((sp_checked_file){.descriptor = -1})

// The failure of the functions below if the bytes cannot be read, or are not those expected. One
// process may still be able to read the whole file in the usual way.
#define SP_NOT_IN_PARTS(why) SP_FAIL(GrB_NOT_IMPLEMENTED, why ", so it cannot be read in parts")
#define SP_NOT_STORED SP_NOT_IN_PARTS("the input is not an uncompressed .sprig file")
#define SP_OTHER_FILE SP_NOT_IN_PARTS("the file is not the one that rank 0 verified")

// Opens only a regular file. The caller closes it even after a failure.
sprig_status sp_checked_open(sp_checked_file *file, const char *path);
void sp_checked_close(sp_checked_file *file);

// Reads bytes without verifying them.
sprig_status sp_checked_peek(void *to, const sp_checked_file *file, uint64_t start, uint64_t bytes);
// Reads the whole file, records the hash of each block, and says whether the checksum in its last 8
// bytes is right. The file's length must be a positive multiple of 8.
sprig_status sp_checked_survey(bool *is_intact, const sp_checked_file *file);
// Reads bytes, and verifies each block that they lie in against its hash.
sprig_status sp_checked_read(void *to, const sp_checked_file *file, uint64_t start, uint64_t bytes);

#endif
