// The middle field of a row such as "a -> b" or "a -- b", which says which ways the edge runs.
#ifndef SPRIG_GRAPHS_IO_TABLES_ARROWS_H
#define SPRIG_GRAPHS_IO_TABLES_ARROWS_H

#include "util/span.h"

static inline bool sp_is_two_way_arrow(sp_span cell) {
  return sp_spells(cell, "--") || sp_spells(cell, "<->");
}

static inline bool sp_is_arrow(sp_span cell) {
  return sp_spells(cell, "->") || sp_spells(cell, "=>") || sp_is_two_way_arrow(cell);
}

#endif
