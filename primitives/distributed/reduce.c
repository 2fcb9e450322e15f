// Reductions of divided matrices and vectors. Each rank folds its share, and the ranks' results are
// folded in their order, so every rank gets the same bits.
#include "lib/objects/scalar.h"
#include "primitives/distributed/collective_write.h"
#include "primitives/distributed/divided_matrix.h"
#include "primitives/distributed/global_shape.h"
#include "primitives/distributed/vectors.h"

static sp_status check_monoid(GrB_Monoid monoid) {
  SP_CHECK(Monoid, monoid);
  return sp_check_cast(monoid->op.z, sp_built_in(SP_FP64), "a value that ranks send");
}

static sp_status reduce_columns(sp_collective_write *write, GrB_Vector w, GrB_Monoid monoid,
                                GrB_Matrix A) {
  sp_global_shape outputs;
  SP_TRY(sp_begin_collective_write(write, w, SP_IS_Vector));
  SP_TRY(check_monoid(monoid));
  SP_TRY(sp_vector_global_shape(&outputs, &write->collective, w));
  SP_TRY(sp_container_new(&write->vector, SP_IS_Vector, monoid->op.z, 1,
                          (GrB_Index)sp_all_rows(&outputs.partition)));
  SP_TRY(GrB_reduce(write->vector, NULL, NULL, monoid, A, GrB_DESC_T0));
  SP_TRY(sp_sum_to_shares(&write->vector, &write->collective, &outputs.partition, &monoid->op));
  return GrB_assign(w, NULL, NULL, write->vector, GrB_ALL, (GrB_Index)w->container.ncols, NULL);
}

sprig_status sprig_divided_reduce_columns(GrB_Vector w, GrB_Monoid monoid, GrB_Matrix A,
                                          sprig_comm comm) {
  SP_REQUIRE(comm);
  sp_collective_write write = {.collective = sp_collective_of(comm)};
  return sp_end_collective_write(&write, reduce_columns(&write, w, monoid, A));
}

typedef struct {
  sp_value value;
  bool present;
} total;

static sp_status fold_share(total *own, GrB_Monoid monoid, void *share, sp_kind kind) {
  GrB_Scalar s;
  SP_TRY(GrB_Scalar_new(&s, &(struct GrB_Type_opaque){SP_OBJECT(Type), monoid->op.z}));
  sp_status status = kind == SP_IS_Matrix
                         ? GrB_Matrix_reduce_Monoid_Scalar(s, NULL, monoid, share, NULL)
                         : GrB_Vector_reduce_Monoid_Scalar(s, NULL, monoid, share, NULL);
  if (s->present) *own = (total){sp_load(s->value, s->type), true};
  GrB_free(&s);
  return status;
}

static sp_status fold(total *all, sp_collective *collective, GrB_Monoid monoid, void *share,
                      sp_kind kind) {
  SP_TRY(fold_share(all, monoid, share, kind));
  return sp_fold_ranks(collective, &all->value, &all->present, &monoid->op);
}

sp_status sp_reduce_divided(sp_value *value, bool *present, GrB_Monoid monoid, GrB_Matrix A) {
  const sp_divided_matrix *divided = sp_divided_of(A);
  sp_collective collective = sp_collective_of(divided->comm);
  total all = {.present = false};
  sp_status status = check_monoid(monoid);
  GrB_Matrix own = divided->rows ? divided->rows : divided->share;
  if (status == SP_OK) status = fold(&all, &collective, monoid, own, SP_IS_Matrix);
  *value = all.value;
  *present = all.present;
  return sp_finish_collective(&collective, status);
}

static sp_status check_result(GrB_Scalar s, GrB_Monoid monoid) {
  SP_CHECK(Scalar, s);
  SP_TRY(check_monoid(monoid));
  return sp_check_cast(monoid->op.z, s->type, "the result");
}

static sprig_status reduce_all(GrB_Scalar s, GrB_Monoid monoid, void *share, sp_kind kind,
                               sprig_comm comm) {
  SP_REQUIRE(comm);
  sp_collective collective = sp_collective_of(comm);
  total all = {.present = false};
  sp_status status = check_result(s, monoid);
  if (status == SP_OK) status = fold(&all, &collective, monoid, share, kind);
  SP_TRY(sp_finish_collective(&collective, status));
  s->present = all.present;
  sp_store(s->value, s->type, sp_cast(all.value, monoid->op.z, s->type));
  return SP_OK;
}

sprig_status sprig_divided_reduce_matrix(GrB_Scalar s, GrB_Monoid monoid, GrB_Matrix A,
                                         sprig_comm comm) {
  return reduce_all(s, monoid, A, SP_IS_Matrix, comm);
}

sprig_status sprig_divided_reduce_vector(GrB_Scalar s, GrB_Monoid monoid, GrB_Vector u,
                                         sprig_comm comm) {
  return reduce_all(s, monoid, u, SP_IS_Vector, comm);
}
