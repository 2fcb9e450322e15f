// Threads print and compress a piece each. Deflate streams that end in a flush can be joined.
#include "tests/bench/ratings_file.h"

#include <minizip/zip.h>
#include <zlib.h>

#include "tests/bench/programs.h"

enum { FIRST_SECOND = 789652009, SECONDS = 638131993 }; // From 1995 to 2015.
enum { PIECE_LINES = 1 << 17, PIECE_BYTES = 64 * PIECE_LINES };
enum { LEVEL = 4 }; // The quickest that matches as the default does.

typedef struct {
  char text[PIECE_BYTES];
  Bytef packed[PIECE_BYTES];
  int length, packed_length;
  uLong checksum;
} piece;

typedef struct {
  FILE *plain; // Or else `zip`.
  zipFile zip;
  int64_t bytes;
  uLong checksum;
} destination;

static void print_piece(piece *own, const csr *A, int64_t begin, int64_t end) {
  own->length = begin ? 0 : snprintf(own->text, PIECE_BYTES, "userId,movieId,rating,timestamp\n");
  for (int64_t p = begin, user = 0; p < end; p++) {
    while (p >= A->offsets[user + 1]) user++;
    int tenths = (int)(10 * A->values[p]);
    own->length += snprintf(own->text + own->length, PIECE_BYTES - own->length,
                            "%" PRId64 ",%d,%d.%d,%d\n", user + 1, A->indices[p] + 1, tenths / 10,
                            tenths % 10, FIRST_SECOND + (int)(sp_mix(p) % SECONDS));
  }
}

static bool pack_piece(piece *own, bool last) {
  z_stream stream = {.next_in = (Bytef *)own->text,
                     .avail_in = own->length,
                     .next_out = own->packed,
                     .avail_out = PIECE_BYTES};
  if (deflateInit2(&stream, LEVEL, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    return false;
  bool packed = deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH) == (last ? Z_STREAM_END : Z_OK);
  own->packed_length = (int)stream.total_out;
  own->checksum = crc32(0, (Bytef *)own->text, own->length);
  deflateEnd(&stream);
  return packed;
}

static bool append_piece(destination *to, const piece *own) {
  to->bytes += own->length;
  if (to->plain) return fwrite(own->text, own->length, 1, to->plain) == 1;
  to->checksum = crc32_combine(to->checksum, own->checksum, own->length);
  return zipWriteInFileInZip(to->zip, own->packed, own->packed_length) == ZIP_OK;
}

static bool write_pieces(destination *to, const csr *A, int64_t entries) {
  int64_t last = entries > 0 ? (entries - 1) / PIECE_LINES : 0;
  bool written = true;
#pragma omp parallel for ordered schedule(dynamic)
  for (int64_t k = 0; k <= last; k++) {
    piece *own = malloc(sizeof *own);
    if (own) print_piece(own, A, k * PIECE_LINES, sp_min((k + 1) * PIECE_LINES, entries));
    bool ready = own && (to->plain || pack_piece(own, k == last));
#pragma omp ordered
    written = written && ready && append_piece(to, own);
    free(own);
  }
  return written;
}

static bool write_member(destination *to, const csr *A, int64_t entries) {
  enum { RAW = 1, ZIP64 = 1 };
  return zipOpenNewFileInZip2_64(to->zip, "ratings.csv", NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                 LEVEL, RAW, ZIP64) == ZIP_OK &&
         write_pieces(to, A, entries) &&
         zipCloseFileInZipRaw64(to->zip, to->bytes, to->checksum) == ZIP_OK;
}

sprig_status save_ratings(int64_t *bytes, const char *path, const csr *A, int64_t entries,
                          bool zipped) {
  destination to = {.plain = zipped ? NULL : fopen(path, "w"),
                    .zip = zipped ? zipOpen64(path, APPEND_STATUS_CREATE) : NULL};
  if (!to.plain && !to.zip) return cannot("write", path);
  bool written = to.plain ? write_pieces(&to, A, entries) : write_member(&to, A, entries);
  written &= to.plain ? fclose(to.plain) == 0 : zipClose(to.zip, NULL) == ZIP_OK;
  *bytes = to.bytes;
  return written ? GrB_SUCCESS : cannot("write", path);
}
