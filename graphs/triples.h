// The entries of a matrix in the order they were read or made, repeats and all.
#ifndef SPRIG_GRAPHS_TRIPLES_H
#define SPRIG_GRAPHS_TRIPLES_H

#include <math.h>

#include "lib/support.h"
#include "sprig/graph.h"

typedef struct {
  GrB_Index row_count, column_count;
  int64_t count;
  GrB_Index *rows, *columns;
  float *narrow_values; // At most one of these two is set.
  double *wide_values;
} sp_triples;

// Makes room for `capacity` entries, keeping those there. New triples have narrow values.
sprig_status sp_triples_reserve(sp_triples *triples, int64_t capacity);

// Discards the values, and makes room for `capacity` wide ones.
sprig_status sp_triples_widen(sp_triples *triples, int64_t capacity);

// Makes wide values narrow if FP32 holds every one exactly.
sprig_status sp_triples_narrow(sp_triples *triples);

// Moves `count` entries from position `from` to position `to`. The ranges may overlap.
void sp_triples_move(sp_triples *triples, int64_t to, int64_t from, int64_t count);

// Follows each entry off the diagonal with its transpose, whose value is multiplied by `sign`.
sprig_status sp_triples_mirror(sp_triples *triples, double sign);

// Fails with GrB_INVALID_VALUE for a number that is no sprig_repeat.
sprig_status sp_check_repeat(sprig_repeat repeat);

// The operator that merges repeated values, which is FP64 if they are wide or summed.
GrB_BinaryOp sp_repeat_merger(sprig_repeat repeat, bool wide);

// Makes a matrix of the values' type, or FP64 if they are summed. SPRIG_REPEAT_AUTO keeps the last.
sprig_status sp_triples_build(GrB_Matrix *matrix, const sp_triples *triples, sprig_repeat repeat);

// Fills empty triples with a matrix's entries, in row order. The caller frees them even after a
// failure.
sprig_status sp_triples_extract(sp_triples *triples, GrB_Matrix matrix, bool wide);

void sp_triples_free(sp_triples *triples);

static inline double sp_triples_value(const sp_triples *triples, int64_t at) {
  return triples->wide_values ? triples->wide_values[at] : triples->narrow_values[at];
}

static inline bool sp_fits_fp32(double value) {
  return (float)value == value || isnan(value);
}

// Stores an entry, and says whether its value was kept exactly.
static inline bool sp_triples_set(const sp_triples *triples, int64_t at, GrB_Index row,
                                  GrB_Index column, double value) {
  triples->rows[at] = row;
  triples->columns[at] = column;
  if (triples->wide_values) {
    triples->wide_values[at] = value;
    return true;
  }
  triples->narrow_values[at] = (float)value;
  return sp_fits_fp32(value);
}

#endif
