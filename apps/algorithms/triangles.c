// Triangle counting by a masked product. Each edge is given one direction, so that the matrix U has
// no cycle. A triangle is then a single path i -> k -> j beside an edge i -> j, which is one term
// of U U under the mask U.
//
// Wolf et al., "Fast linear algebra-based triangle counting with KokkosKernels", HPEC 2017.
#include "apps/algorithms/edges.h"

// Ordering by degree pays once the largest is this many times the mean.
enum { SKEW = 4 };

// What counting needs for a while. It is freed in one place, so each step may fail at any call.
typedef struct {
  GrB_Index vertices;
  GrB_Matrix S, U, C;
  GrB_Vector degrees, at_vertex;
  GrB_Scalar total;
} temporaries;

// S = pattern(A + A')
static sprig_status drop_directions(temporaries *t, sprig_graph graph) {
  GrB_Matrix A;
  bool symmetric;
  SPRIG_TRY(sprig_graph_is_symmetric(&symmetric, graph));
  SPRIG_TRY(sp_refuse_divided(graph));
  SPRIG_TRY(sprig_graph_adjacency(&A, graph, 0));
  SPRIG_TRY(GrB_Matrix_nrows(&t->vertices, A));
  SPRIG_TRY(GrB_Matrix_new(&t->S, GrB_BOOL, t->vertices, t->vertices));
  if (!symmetric) {
    SPRIG_TRY(GrB_eWiseAdd(t->S, NULL, NULL, GrB_LOR, A, A, GrB_DESC_T1));
    A = t->S;
  }
  return GrB_apply(t->S, NULL, NULL, GrB_ONEB_BOOL, A, true, NULL);
}

// degrees = S 1
static sprig_status has_hubs(bool *skewed, temporaries *t) {
  GrB_Index entries;
  double largest;
  SPRIG_TRY(GrB_Matrix_nvals(&entries, t->S));
  SPRIG_TRY(GrB_Vector_new(&t->degrees, GrB_INT32, t->vertices));
  SPRIG_TRY(GrB_reduce(t->degrees, NULL, NULL, GrB_PLUS_MONOID_INT32, t->S, NULL));
  SPRIG_TRY(GrB_reduce(&largest, NULL, GrB_MAX_MONOID_INT32, t->degrees, NULL));
  *skewed = largest * (double)t->vertices > SKEW * (double)entries;
  return GrB_SUCCESS;
}

// U = the edges of S towards the higher degree, which leaves hubs short rows, or else triu(S, 1)
static sprig_status orient(temporaries *t) {
  bool skewed;
  SPRIG_TRY(has_hubs(&skewed, t));
  if (skewed) return sprig_orient_by_degree(&t->U, t->S);
  SPRIG_TRY(GrB_Matrix_new(&t->U, GrB_BOOL, t->vertices, t->vertices));
  return GrB_select(t->U, NULL, NULL, GrB_TRIU, t->S, (int64_t)1, NULL);
}

// at_vertex += C 1, or C' 1
static sprig_status credit(temporaries *t, GrB_Descriptor transposing) {
  return GrB_reduce(t->at_vertex, NULL, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, t->C, transposing);
}

static sprig_status count_at_vertices(uint64_t *triangles, temporaries *t) {
  GrB_Matrix U = t->U;
  SPRIG_TRY(GrB_Vector_new(&t->at_vertex, GrB_INT64, t->vertices));
  SPRIG_TRY(GrB_Matrix_new(&t->C, GrB_INT32, t->vertices, t->vertices));
  SPRIG_TRY(GrB_assign(t->at_vertex, NULL, NULL, (int64_t)0, GrB_ALL, t->vertices, NULL));

  // C<U> = U U counts each triangle at (i, j), its first and last vertices
  SPRIG_TRY(GrB_mxm(t->C, U, NULL, GxB_PLUS_PAIR_INT32, U, U, GrB_DESC_RS));
  SPRIG_TRY(credit(t, NULL));
  SPRIG_TRY(GrB_reduce(triangles, NULL, GrB_PLUS_MONOID_UINT64, t->at_vertex, NULL));
  SPRIG_TRY(credit(t, GrB_DESC_T0));

  // C<U> = U U' counts it at (i, k), its first and middle ones
  SPRIG_TRY(GrB_mxm(t->C, U, NULL, GxB_PLUS_PAIR_INT32, U, U, GrB_DESC_RST1));
  return credit(t, GrB_DESC_T0);
}

// triangles = sum(C), where C<U> = U U
static sprig_status count_in_all(uint64_t *triangles, temporaries *t) {
  GrB_Matrix U = t->U;
  SPRIG_TRY(GrB_Scalar_new(&t->total, GrB_UINT64));
  SPRIG_TRY(sprig_mxm_reduce(t->total, GrB_PLUS_MONOID_UINT64, U, GxB_PLUS_PAIR_UINT64, U, U,
                             GrB_DESC_S));
  GrB_Info found = GrB_Scalar_extractElement(triangles, t->total);
  return found == GrB_NO_VALUE ? GrB_SUCCESS : found;
}

static sprig_status count(uint64_t *triangles, temporaries *t, sprig_graph graph, bool per_vertex) {
  SPRIG_TRY(drop_directions(t, graph));
  SPRIG_TRY(orient(t));
  SPRIG_TRY(GrB_free(&t->S));
  return per_vertex ? count_at_vertices(triangles, t) : count_in_all(triangles, t);
}

sprig_status sprig_triangles(uint64_t *triangles, GrB_Vector *per_vertex, sprig_graph graph,
                             const sprig_triangles_options *options) {
  REFUSE_RESERVED(options);
  REQUIRE(triangles);
  uint64_t total = 0;
  temporaries t = {0};
  sprig_status status = count(&total, &t, graph, per_vertex != NULL);
  if (status == GrB_SUCCESS) *triangles = total;
  GrB_free(&t.S);
  GrB_free(&t.U);
  GrB_free(&t.C);
  GrB_free(&t.degrees);
  GrB_free(&t.total);
  return sp_give_vector(per_vertex, t.at_vertex, status);
}
