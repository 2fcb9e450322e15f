// The per-entry logic of GrB_apply and GrB_select: mapping an entry by an operator, and deciding
// whether a filter keeps it.
#ifndef SPRIG_KERNELS_COMMON_EWISE_APPLY_H
#define SPRIG_KERNELS_COMMON_EWISE_APPLY_H

#include "kernels/common/hot_types.h"
#include "kernels/common/structure/indices.h"

// An operator applied to entries, with its other operand fixed. It is not POW, which is among the
// functions of kernels/common/learning/functions.h.
typedef struct {
  sp_operator op;
  sp_value bound; // Cast to that operand's type.
  bool bound_is_x;
  // The standard passes a vector's index as the row, but it is stored as the column.
  bool on_vector;
  sp_indices rows; // The indices of the rows, if it is hypersparse. Only the kernel `map` reads it.
} sp_map;

SP_SPECIALISED sp_value sp_map_as(int hot, const sp_map *map, sp_values values, int64_t position,
                                  sp_coordinate coordinate, void *room) {
  sp_coordinate swapped = {coordinate.column, coordinate.row};
  sp_type type = sp_pinned(map->bound_is_x ? map->op.y : map->op.x, hot);
  sp_value entry = sp_read(sp_pinned_values(values, hot), position, type);
  sp_value x = map->bound_is_x ? map->bound : entry, y = map->bound_is_x ? entry : map->bound;
  if (hot != SP_UNUSED) return sp_call_pinned(hot, &map->op, x, y, coordinate, room);
  return sp_call_without_pow(&map->op, x, y, map->on_vector ? swapped : coordinate, room);
}

SP_SPECIALISED void sp_store_map_as(int hot, sp_values to, const sp_map *map, sp_values values,
                                    int64_t position, sp_coordinate coordinate) {
  to = sp_pinned_values(to, hot);
  void *at = sp_address(to, position);
  sp_store(at, to.type, sp_map_as(hot, map, values, position, coordinate, at));
}

// Maps an entry, and stores the result at the same position of `to`. `sole_type` is from
// sp_sole_type.
SP_INLINE SP_FLATTENED void sp_map_entry(int sole_type, sp_values to, const sp_map *map,
                                         sp_values values, int64_t position,
                                         sp_coordinate coordinate) {
  SP_FOR_TYPE(sole_type, sp_store_map_as, to, map, values, position, coordinate);
}

// Chooses entries in one of three ways: by `verdicts` if there are any, by a mask and a region if
// `by_mask`, or else where the map `test` gives true.
typedef struct {
  bool by_mask;
  sp_map test;
  sp_matrix mask;
  bool structural, complemented;
  const bool *verdicts; // One for each position, or NULL.
  sp_region region;
  bool inverted; // It keeps the entries that the mask and the region do not choose.
} sp_filter;

// Whether the mask allows a coordinate. `found` is its position in the mask, or -1.
SP_INLINE bool sp_mask_admits(const sp_filter *filter, int64_t found) {
  sp_type truth = sp_built_in(SP_BOOL);
  bool set = found >= 0 && (filter->structural || sp_read(filter->mask.values, found, truth).u);
  return set != filter->complemented;
}

SP_SPECIALISED bool sp_passes_as(int hot, const sp_map *test, sp_values values, int64_t position,
                                 sp_coordinate coordinate) {
  sp_value result = sp_map_as(hot, test, values, position, coordinate, NULL);
  return hot == SP_UNUSED ? sp_cast(result, test->op.z, sp_built_in(SP_BOOL)).u : result.u;
}

SP_INLINE SP_FLATTENED bool sp_filter_keeps(const sp_filter *filter, sp_values values,
                                            int64_t position, sp_coordinate coordinate) {
  if (filter->verdicts) return filter->verdicts[position];
  if (filter->by_mask) {
    bool chosen = sp_in_region(&filter->region, coordinate) &&
                  sp_mask_admits(filter, sp_find(&filter->mask, coordinate));
    return chosen != filter->inverted;
  }
  const sp_operator *op = &filter->test.op;
  bool compares = op->code >= SP_EQ && op->code <= SP_LE && op->x.code == values.type.code;
  int hot = compares ? op->x.code : SP_UNUSED;
  return SP_FOR_TYPE(hot, sp_passes_as, &filter->test, values, position, coordinate);
}

#endif
