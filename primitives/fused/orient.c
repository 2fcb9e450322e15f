// sprig_orient_by_degree. A row's length is its degree, so one pass over the entries decides them.
#include "primitives/fused/labels.h"
#include "sprig/fused.h"

static sp_status orient(sp_operation *operation, GrB_Matrix *U, GrB_Matrix A) {
  SP_REQUIRE(U);
  SP_TRY(sp_include_square(operation, A));
  SP_TRY(sp_start(operation));
  sp_matrix edges;
  SP_TRY(sp_view(operation, &edges, SP_CONTAINER(A), false));
  SP_TRY(sp_compress(operation, &edges));
  if (edges.nvals > 0) {
    bool *ascends;
    SP_TRY(SP_NEW(&operation->scope, ascends, edges.nvals));
    SP_TRY(operation->kernels->mark_ascending(ascends, &edges));
    SP_TRY(sp_keep_entries(operation, &edges, &(sp_filter){.verdicts = ascends}));
  }
  return sp_publish_matrix(U, operation, &edges);
}

sprig_status sprig_orient_by_degree(GrB_Matrix *U, GrB_Matrix A) {
  sp_operation operation = {.name = "orient by degree"};
  return SP_RUN(&operation, NULL, orient(&operation, U, A));
}
