// Core numbers, by peeling. At level k = 1, 2, ... the vertices of degree at most k are removed,
// with their edges, which may bring others down to k. A vertex's result is the level that removes
// it.
//
// That alone would take a round for every two vertices of a path. But at level k, a vertex of
// degree k + 1 goes as soon as any neighbour does, so a connected set of them all go together. When
// a level drags on, union-find looks for such sets.
#include "apps/algorithms/edges.h"

// A search for such sets takes a few passes over the graph. So the number of rounds between
// searches doubles each time, up to one round for every ENTRIES_PER_ROUND entries and vertices. By
// then the rounds cost a CPU about as much as the search.
enum { ENTRIES_PER_ROUND = 512, FIRST_WAIT = 128 };

// Lowers to the level the degrees of the sets that lose a member.
static sprig_status doom_chains(GrB_Vector degrees, GrB_Matrix S, GrB_Index n, int32_t level) {
  LOCAL_VECTOR(fragile, GrB_INT32, n);
  LOCAL_MATRIX(among, GrB_BOOL, n, n);
  OWNED_VECTOR sets = NULL;
  OWNED_MATRIX P = NULL;
  SPRIG_TRY(GrB_select(fragile, NULL, NULL, GrB_VALUELE_INT32, degrees, level + 1, NULL));
  SPRIG_TRY(sprig_select_by_ends(among, S, NULL, fragile));
  SPRIG_TRY(sprig_union_find(&sets, among));
  SPRIG_TRY(sprig_membership(&P, sets, false));

  // Each fragile vertex takes the least degree in its set.
  LOCAL_VECTOR(least, GrB_INT32, n);
  SPRIG_TRY(GrB_vxm(least, NULL, NULL, GrB_MIN_FIRST_SEMIRING_INT32, fragile, P, NULL));
  return GrB_mxv(degrees, NULL, GrB_MIN_INT32, GrB_MIN_SECOND_SEMIRING_INT32, P, least, NULL);
}

// Takes the vertices that have gone, and their edges, from the degrees.
static sprig_status resume(GrB_Vector degrees, GrB_Vector gone, GrB_Matrix S, GrB_Index n) {
  int32_t level;
  SPRIG_TRY(GrB_reduce(&level, NULL, GrB_MAX_MONOID_INT32, gone, NULL));
  SPRIG_TRY(GrB_apply(degrees, gone, NULL, GrB_IDENTITY_INT32, degrees, GrB_DESC_RSC));
  SPRIG_TRY(GrB_vxm(degrees, degrees, GrB_MINUS_INT32, GxB_PLUS_PAIR_INT32, gone, S, GrB_DESC_S));
  SPRIG_TRY(GrB_apply(degrees, NULL, NULL, GrB_MAX_INT32, degrees, level, NULL));
  return doom_chains(degrees, S, n, level);
}

sprig_status sprig_cores(GrB_Vector *cores, sprig_graph graph, const sprig_cores_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(cores);
  OWNED_MATRIX S = NULL;
  GrB_Index n, entries, done = 0;
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sp_undirected_pattern(&S, &n, graph));
  SPRIG_TRY(GrB_Matrix_nvals(&entries, S));
  LOCAL_VECTOR(levels, GrB_INT32, n);
  LOCAL_VECTOR(degrees, GrB_INT32, n);
  SPRIG_TRY(GrB_assign(degrees, NULL, NULL, 0, GrB_ALL, n, NULL));
  SPRIG_TRY(GrB_reduce(degrees, NULL, GrB_PLUS_INT32, GrB_PLUS_MONOID_INT32, S, NULL));
  for (uint64_t wait = FIRST_WAIT; done < n;) {
    OWNED_VECTOR gone = NULL;
    SPRIG_TRY(sprig_peel_vertices(&gone, degrees, S, wait));
    SPRIG_TRY(GrB_eWiseAdd(levels, NULL, NULL, GrB_FIRST_INT32, levels, gone, NULL));
    SPRIG_TRY(GrB_Vector_nvals(&done, levels));
    if (done < n) SPRIG_TRY(resume(degrees, gone, S, n));
    if (wait < (entries + n) / ENTRIES_PER_ROUND) wait *= 2;
  }
  return HAND_OVER(cores, levels);
}
