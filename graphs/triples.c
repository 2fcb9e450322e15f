#include "graphs/triples.h"

#include <string.h>

sprig_status sp_triples_reserve(sp_triples *triples, int64_t capacity) {
  GrB_Index *rows = sp_realloc(triples->rows, capacity, sizeof *rows);
  if (!rows) return GrB_OUT_OF_MEMORY;
  triples->rows = rows;

  GrB_Index *columns = sp_realloc(triples->columns, capacity, sizeof *columns);
  if (!columns) return GrB_OUT_OF_MEMORY;
  triples->columns = columns;

  if (triples->wide_values) {
    double *values = sp_realloc(triples->wide_values, capacity, sizeof *values);
    if (!values) return GrB_OUT_OF_MEMORY;
    triples->wide_values = values;
  } else {
    float *values = sp_realloc(triples->narrow_values, capacity, sizeof *values);
    if (!values) return GrB_OUT_OF_MEMORY;
    triples->narrow_values = values;
  }
  return GrB_SUCCESS;
}

static void free_values(sp_triples *triples) {
  sp_free(triples->narrow_values);
  sp_free(triples->wide_values);
  triples->narrow_values = NULL;
  triples->wide_values = NULL;
}

sprig_status sp_triples_widen(sp_triples *triples, int64_t capacity) {
  free_values(triples);
  triples->wide_values = sp_malloc(capacity, sizeof *triples->wide_values);
  return triples->wide_values ? GrB_SUCCESS : GrB_OUT_OF_MEMORY;
}

sprig_status sp_triples_narrow(sp_triples *triples) {
  const double *wide = triples->wide_values;
  if (!wide) return GrB_SUCCESS;
  for (int64_t i = 0; i < triples->count; i++)
    if (!sp_fits_fp32(wide[i])) return GrB_SUCCESS;
  float *narrow = sp_malloc(triples->count, sizeof *narrow);
  if (!narrow) return GrB_OUT_OF_MEMORY;
  for (int64_t i = 0; i < triples->count; i++) narrow[i] = (float)wide[i];
  free_values(triples);
  triples->narrow_values = narrow;
  return GrB_SUCCESS;
}

void sp_triples_move(sp_triples *triples, int64_t to, int64_t from, int64_t count) {
  if (to == from) return;
  memmove(triples->rows + to, triples->rows + from, count * sizeof(GrB_Index));
  memmove(triples->columns + to, triples->columns + from, count * sizeof(GrB_Index));
  if (triples->wide_values)
    memmove(triples->wide_values + to, triples->wide_values + from, count * sizeof(double));
  else
    memmove(triples->narrow_values + to, triples->narrow_values + from, count * sizeof(float));
}

sprig_status sp_triples_mirror(sp_triples *triples, double sign) {
  int64_t listed = triples->count, to = listed;
  for (int64_t i = 0; i < listed; i++) to += triples->rows[i] != triples->columns[i];
  SP_TRY(sp_triples_reserve(triples, to));
  triples->count = to;
  for (int64_t i = listed - 1; i >= 0; i--) {
    GrB_Index u = triples->rows[i], v = triples->columns[i];
    double value = sp_triples_value(triples, i);
    if (u != v) sp_triples_set(triples, --to, v, u, sign * value);
    sp_triples_set(triples, --to, u, v, value);
  }
  return GrB_SUCCESS;
}

GrB_BinaryOp sp_repeat_merger(sprig_repeat repeat, bool wide) {
  switch (repeat) {
  case SPRIG_REPEAT_SUM: return GrB_PLUS_FP64;
  case SPRIG_REPEAT_LIGHTEST: return wide ? GrB_MIN_FP64 : GrB_MIN_FP32;
  case SPRIG_REPEAT_HEAVIEST: return wide ? GrB_MAX_FP64 : GrB_MAX_FP32;
  default: return wide ? GrB_SECOND_FP64 : GrB_SECOND_FP32;
  }
}

sprig_status sp_check_repeat(sprig_repeat repeat) {
  if ((unsigned)repeat <= SPRIG_REPEAT_HEAVIEST) return GrB_SUCCESS;
  return SP_FAIL(GrB_INVALID_VALUE, "%d is not a sprig_repeat", (int)repeat);
}

sprig_status sprig_repeat_operator(GrB_BinaryOp *merge, sprig_repeat repeat) {
  SP_REQUIRE(merge);
  SP_TRY(sp_check_repeat(repeat));
  *merge = sp_repeat_merger(repeat, true);
  return GrB_SUCCESS;
}

sprig_status sp_triples_build(GrB_Matrix *matrix, const sp_triples *triples, sprig_repeat repeat) {
  bool wide = triples->wide_values;
  GrB_Matrix built = NULL;
  SP_TRY(GrB_Matrix_new(&built, wide || repeat == SPRIG_REPEAT_SUM ? GrB_FP64 : GrB_FP32,
                        triples->row_count, triples->column_count));
  sprig_status status =
      wide ? GrB_Matrix_build_FP64(built, triples->rows, triples->columns, triples->wide_values,
                                   triples->count, sp_repeat_merger(repeat, wide))
           : GrB_Matrix_build_FP32(built, triples->rows, triples->columns, triples->narrow_values,
                                   triples->count, sp_repeat_merger(repeat, wide));
  if (status == GrB_SUCCESS)
    *matrix = built;
  else
    GrB_free(&built);
  return status;
}

sprig_status sp_triples_extract(sp_triples *triples, GrB_Matrix matrix, bool wide) {
  GrB_Index count;
  SP_TRY(GrB_Matrix_nrows(&triples->row_count, matrix));
  SP_TRY(GrB_Matrix_ncols(&triples->column_count, matrix));
  SP_TRY(GrB_Matrix_nvals(&count, matrix));
  triples->count = (int64_t)count;
  if (wide) SP_TRY(sp_triples_widen(triples, triples->count));
  SP_TRY(sp_triples_reserve(triples, triples->count));
  return wide ? GrB_Matrix_extractTuples_FP64(triples->rows, triples->columns, triples->wide_values,
                                              &count, matrix)
              : GrB_Matrix_extractTuples_FP32(triples->rows, triples->columns,
                                              triples->narrow_values, &count, matrix);
}

void sp_triples_free(sp_triples *triples) {
  sp_free(triples->rows);
  sp_free(triples->columns);
  free_values(triples);
  *triples = (sp_triples){0};
}
