// Generates graphs: Graph500's Kronecker graph (directed or not), a graph with uniformly random
// edges, a road-like 2D grid that lacks 30% of its edges, and a 27-point stencil on a 3D grid.
#include "graphs/generators/random.h"
#include "graphs/generators/recipes.h"

enum { HEAVIEST_WEIGHT = 255 };

// The weight is a hash of the edge's two ends, so every copy of an edge, in either direction, has
// the same weight.
static double weight_between(uint64_t u, uint64_t v, uint64_t seed) {
  sp_random random = sp_random_stream(seed, SP_DRAW_WEIGHT, u < v ? u << 31 | v : v << 31 | u);
  return (double)(1 + sp_random_below(&random, HEAVIEST_WEIGHT));
}

// Stores edge number `edge` in both directions.
static void set_edge(const sp_triples *triples, int64_t edge, uint64_t u, uint64_t v,
                     uint64_t seed) {
  double weight = weight_between(u, v, seed);
  sp_triples_set(triples, 2 * edge, u, v, weight);
  sp_triples_set(triples, 2 * edge + 1, v, u, weight);
}

static sprig_status make_room(sp_triples *triples, int64_t vertices, int64_t entries) {
  triples->row_count = triples->column_count = vertices;
  triples->count = entries;
  return sp_triples_reserve(triples, triples->count);
}

// R-MAT: at each level the edge falls in one quadrant, with chances of 0.57, 0.19, 0.19 and 0.05.
static void descend_quadrants(uint64_t *u, uint64_t *v, int scale, sp_random random) {
  enum { A = 65536 * 57 / 100, AB = 65536 * 76 / 100, ABC = 65536 * 95 / 100 };
  uint64_t bits = 0;
  *u = *v = 0;
  for (int level = 0; level < scale; level++, bits >>= 16) {
    if (level % 4 == 0) bits = sp_random_bits(&random);
    int draw = (uint16_t)bits, quadrant = (draw >= A) + (draw >= AB) + (draw >= ABC);
    *u = 2 * *u + quadrant / 2;
    *v = 2 * *v + quadrant % 2;
  }
}

sprig_status sp_make_kronecker(sp_triples *triples, int scale, int64_t edges, bool directed,
                               uint64_t seed, sp_slice slice) {
  sp_range own = sp_range_of_slice(edges, slice);
  int64_t vertices = INT64_C(1) << scale, count = sp_range_length(own);
  SP_TRY(make_room(triples, vertices, directed ? count : 2 * count));
  uint32_t *shuffled = sp_malloc(vertices, sizeof *shuffled);
  if (!shuffled) return GrB_OUT_OF_MEMORY;
  sp_random_order(shuffled, vertices, sp_random_stream(seed, SP_DRAW_ROW_ORDER, 0));

#pragma omp parallel for num_threads(sp_threads_for(count))
  for (int64_t edge = 0; edge < count; edge++) {
    uint64_t u, v;
    descend_quadrants(&u, &v, scale, sp_random_stream(seed, SP_DRAW_ENTRIES, own.begin + edge));
    u = shuffled[u];
    v = shuffled[v];
    if (directed)
      sp_triples_set(triples, edge, u, v, weight_between(u, v, seed));
    else
      set_edge(triples, edge, u, v, seed);
  }
  sp_free(shuffled);
  return GrB_SUCCESS;
}

sprig_status sp_make_uniform(sp_triples *triples, int scale, int64_t edges, uint64_t seed,
                             sp_slice slice) {
  sp_range own = sp_range_of_slice(edges, slice);
  int64_t vertices = INT64_C(1) << scale, count = sp_range_length(own);
  SP_TRY(make_room(triples, vertices, 2 * count));

#pragma omp parallel for num_threads(sp_threads_for(count))
  for (int64_t edge = 0; edge < count; edge++) {
    sp_random random = sp_random_stream(seed, SP_DRAW_ENTRIES, own.begin + edge);
    uint64_t u = sp_random_below(&random, vertices), v = sp_random_below(&random, vertices);
    set_edge(triples, edge, u, v, seed);
  }
  return GrB_SUCCESS;
}

// Counts the edges that run east and south from one row of the grid. Unless `triples` is NULL, it
// also stores them, from number `first` on.
static int64_t grid_row_edges(const sp_triples *triples, int64_t first, int64_t y, int64_t side,
                              uint64_t seed) {
  sp_random random = sp_random_stream(seed, SP_DRAW_ENTRIES, y);
  int64_t edge = first;
  for (int64_t x = 0; x < side; x++) {
    const int64_t here = y * side + x, neighbours[] = {here + 1, here + side};
    const bool inside[] = {x + 1 < side, y + 1 < side};
    for (int way = 0; way < 2; way++) {
      if (!inside[way] || sp_random_fraction(&random) >= 0.7) continue;
      if (triples) set_edge(triples, edge, here, neighbours[way], seed);
      edge++;
    }
  }
  return edge - first;
}

sprig_status sp_make_road(sp_triples *triples, int side, uint64_t seed, sp_slice slice) {
  sp_range own = sp_range_of_slice(side, slice);
  int64_t rows = sp_range_length(own), *first_edge = sp_calloc(rows + 1, sizeof *first_edge);
  if (!first_edge) return GrB_OUT_OF_MEMORY;

#pragma omp parallel for num_threads(sp_threads_for(rows *side))
  for (int64_t k = 0; k < rows; k++)
    first_edge[k + 1] = grid_row_edges(NULL, 0, own.begin + k, side, seed);
  for (int64_t k = 0; k < rows; k++) first_edge[k + 1] += first_edge[k];

  sprig_status status = make_room(triples, (int64_t)side * side, 2 * first_edge[rows]);
  if (status == GrB_SUCCESS) {
#pragma omp parallel for num_threads(sp_threads_for(rows *side))
    for (int64_t k = 0; k < rows; k++)
      grid_row_edges(triples, first_edge[k], own.begin + k, side, seed);
  }
  sp_free(first_edge);
  return status;
}

// The neighbours of a coordinate along one axis of the stencil's grid, itself included: `count`
// points, from `first` to `last`. `before` is the sum of the counts of all lower coordinates, from
// which each thread computes where a vertex's entries start.
typedef struct {
  int64_t first, last, count, before;
} reach;

static reach reach_of(int64_t at, int64_t side) {
  int64_t first = at > 0 ? at - 1 : 0, last = at + 1 < side ? at + 1 : at;
  return (reach){first, last, last - first + 1, at > 0 ? 3 * at - 1 : 0};
}

sprig_status sp_make_stencil(sp_triples *triples, int64_t side, uint64_t seed, sp_slice slice) {
  // Each slice gets a range of whole planes of constant z.
  sp_range planes = sp_range_of_slice(side, slice);
  int64_t plane = side * side, line = 3 * side - 2;
  int64_t before = sp_min(reach_of(planes.begin, side).before, line);
  int64_t through = sp_min(reach_of(planes.end, side).before, line);
  SP_TRY(make_room(triples, plane * side, (through - before) * line * line));

#pragma omp parallel for num_threads(sp_threads_for(triples->count))
  for (int64_t u = planes.begin * plane; u < planes.end * plane; u++) {
    reach x = reach_of(u % side, side), y = reach_of(u / side % side, side),
          z = reach_of(u / plane, side);
    int64_t next =
        (z.before - before) * line * line + z.count * (y.before * line + y.count * x.before);
    for (int64_t k = z.first; k <= z.last; k++)
      for (int64_t j = y.first; j <= y.last; j++)
        for (int64_t i = x.first; i <= x.last; i++) {
          int64_t v = (k * side + j) * side + i;
          sp_triples_set(triples, next++, u, v, weight_between(u, v, seed));
        }
  }
  return GrB_SUCCESS;
}
