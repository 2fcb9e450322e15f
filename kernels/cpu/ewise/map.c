// Casts, fills, compares and maps arrays of values, leaving the structure as it is.
#include "kernels/cpu/blocks/walk.h"

sp_status sp_cpu_cast(sp_values to, sp_values from, int64_t count) {
  int parts = sp_threads_for(count);
  SP_PARALLEL_PARTS(parts)
  for (int part = 0; part < parts; part++) {
    int64_t first = sp_part_start(count, part, parts);
    sp_transfer(to, SP_FROM(first), from, SP_FROM(first),
                sp_part_start(count, part + 1, parts) - first);
  }
  return SP_OK;
}

sp_status sp_cpu_fill(sp_values to, sp_value x, int64_t count) {
  max_align_t room;
  return sp_cpu_cast(to, sp_constant_values(&room, x, to.type), count);
}

// All values are equal if and only if the array equals itself shifted by one.
sp_status sp_cpu_all_equal(bool *equal, sp_values values, int64_t count) {
  *equal = memcmp(values.data, sp_address(values, 1), (size_t)(count - 1) * values.type.size) == 0;
  return SP_OK;
}

static sp_status map_listed_rows(sp_values to, const sp_matrix *A, const sp_map *map) {
#pragma omp parallel for num_threads(sp_threads_for(A->nvals)) schedule(guided)
  for (int64_t i = 0; i < A->nrows; i++)
    for (int64_t p = A->offsets[i]; p < A->offsets[i + 1]; p++)
      sp_store_map_as(SP_UNUSED, to, map, A->values, p,
                      (sp_coordinate){sp_index_at(map->rows, i), A->columns[p]});
  return SP_OK;
}

sp_status sp_cpu_map(sp_values to, const sp_matrix *A, const sp_map *map) {
  if (map->rows.count > 0) return map_listed_rows(to, A, map);
  max_align_t room;
  sp_evaluator evaluator = sp_map_evaluator(&room, map, A->values);
  bool by_blocks = A->present || sp_reads_coordinate(&map->op);
  int parts = sp_parts_of(A);
  SP_PARALLEL_PARTS(parts)
  for (int part = 0; part < parts; part++) {
    sp_walk at;
    sp_start_walk(&at, A, part, parts);
    sp_picks all = SP_FROM(at.first);
    if (!by_blocks) sp_evaluate_into(to, all, &evaluator, all, all, NULL, at.end - at.first);
    while (by_blocks && sp_walk_on(&at)) sp_map_block(to, at.first, map, &at);
  }
  return SP_OK;
}
