#include "primitives/distributed/vxm.h"

#include "kernels/runtime/trace.h"
#include "lib/execution/matrix_ops.h"
#include "primitives/distributed/vectors.h"
#include "primitives/graphblas/spmv_plans.h"

static bool gives_sources(const sp_vxm *product) {
  return product->semiring->semiring.multiply.code == SP_SECONDI;
}

// The GPU multiplies all rows while the other ranks' values are on their way. The few rows that
// read those come out as garbage, and are multiplied again. So the matrix need not be split.
static sp_status multiply_while_sending(sp_operation *operation, sp_vxm *product,
                                        sp_totals *totals) {
  const sp_local_matrix *local = product->A->local;
  sp_collective *collective = &product->A->collective;
  sp_container *edges = SP_CONTAINER(product->edges);
  sp_matrix A, u, border, w;
  SP_TRY(sp_include(operation, edges));
  SP_TRY(sp_include(operation, SP_CONTAINER(product->u)));
  SP_TRY(sp_start_with(collective, operation));
  SP_TRY(sp_view(operation, &A, edges, false));
  SP_TRY(sp_compress(operation, &A));
  SP_TRY(sp_view(operation, &border, SP_CONTAINER(local->border), false));
  SP_TRY(sp_view(operation, &u, SP_CONTAINER(product->u), false));
  SP_TRY(sp_pack_values(operation, &u, product->semiring->semiring.multiply.x));

  sp_halo_values halo;
  sp_spmv_op spmv = {product->semiring->semiring, .vector_first = true};
  sp_trace_kernel("overlap");
  SP_TRY(sp_pack_outbox(operation, &halo, collective, &local->sources, &u));
  SP_TRY(sp_spmv_with_plan(operation, &w, edges, false, &A, &halo.arrived, &spmv));
  SP_TRY(sp_send_values(collective, &halo, totals));

  spmv.listed = spmv.amends = true;
  spmv.mask.mask = (sp_matrix){SP_CSR, .nvals = border.nvals, .columns = border.values.data};
  SP_TRY(operation->kernels->spmv(&operation->scope, &w, &A, &halo.arrived, &spmv, NULL));
  return sp_commit(operation, SP_CONTAINER(product->ahead), &w);
}

static sp_status send_with_overlap(sp_vxm *product, sp_totals *totals) {
  sp_operation operation = {.name = "halo exchange and product"};
  if (!product->ahead)
    SP_TRY(sp_container_new(&product->ahead, SP_IS_Vector, product->semiring->semiring.add.z, 1,
                            product->A->own_n));
  return sp_finish(&operation, NULL, multiply_while_sending(&operation, product, totals));
}

sp_status sp_vxm_send(sp_vxm *product, GrB_Vector u, sp_totals *totals) {
  const sp_local_matrix *local = product->A->local;
  product->u = u;
  if (!local) return SP_OK;
  if (product->is_full && local->border) return send_with_overlap(product, totals);
  bool is_read = !gives_sources(product) && sp_reads_x(&product->semiring->semiring.multiply);
  sp_cargo cargo = !is_read ? SP_SEND_PATTERN : product->is_full ? SP_SEND_VALUES : SP_SEND_ENTRIES;
  return sp_halo_expand(&product->at_sources, &product->A->collective, &local->sources, u, cargo,
                        totals);
}

// w<!visited, replace> = at_sources edges'
static sp_status multiply_here(GrB_Vector w, GrB_Vector visited, sp_vxm *product) {
  GrB_Descriptor desc = visited ? GrB_DESC_RSCT1 : GrB_DESC_T1;
  if (!gives_sources(product))
    return GrB_vxm(w, visited, NULL, product->semiring, product->at_sources, product->edges, desc);

  // SECONDI would give a source's number in the halo. So the vector carries its true number.
  struct GrB_Semiring_opaque add_first = sp_passing_on(product->semiring->semiring);
  const sp_halo *halo = &product->A->local->sources;
  GrB_Vector numbered;
  SP_TRY(GrB_Vector_new(&numbered, GrB_INT32, (GrB_Index)halo->size));
  sp_status status = GrB_eWiseMult(numbered, NULL, NULL, GrB_SECOND_INT32, product->at_sources,
                                   halo->vertices, NULL);
  if (status == SP_OK)
    status = GrB_vxm(w, visited, NULL, &add_first, numbered, product->edges, desc);
  GrB_free(&numbered);
  return status;
}

// A rank is not told which of its targets have been visited, but those that it had terms for have.
static sp_status multiply_on_grid(GrB_Vector w, GrB_Vector visited, sp_vxm *product) {
  const sp_semiring *semiring = &product->semiring->semiring;
  const sp_halo *targets = &product->A->local->targets;
  GrB_Index size = (GrB_Index)targets->size, nvals;
  if (!product->at_targets)
    SP_TRY(sp_container_new(&product->at_targets, SP_IS_Vector, semiring->add.z, 1, size));
  if (visited && !product->produced) SP_TRY(GrB_Vector_new(&product->produced, GrB_BOOL, size));

  GrB_Vector terms = product->at_targets;
  SP_TRY(multiply_here(terms, product->produced, product));
  if (visited) SP_TRY(GrB_assign(product->produced, terms, NULL, true, GrB_ALL, size, GrB_DESC_S));
  SP_TRY(GrB_Vector_nvals(&nvals, terms));
  if (product->is_full && nvals < size)
    SP_TRY(GrB_assign(terms, terms, NULL, 0, GrB_ALL, size, GrB_DESC_SC));
  return sp_halo_fold(w, visited, &product->A->collective, targets, semiring, terms,
                      product->is_full ? SP_SEND_VALUES : SP_SEND_ENTRIES);
}

sp_status sp_vxm_multiply(GrB_Vector w, GrB_Vector visited, sp_vxm *product) {
  const sp_local_matrix *local = product->A->local;
  if (product->ahead)
    return GrB_assign(w, NULL, NULL, product->ahead, GrB_ALL, product->A->own_n, NULL);
  if (local) return (local->on_grid ? multiply_on_grid : multiply_here)(w, visited, product);
  return GrB_vxm(w, visited, NULL, product->semiring, product->u, product->edges,
                 visited ? GrB_DESC_RSC : NULL);
}

void sp_vxm_free(sp_vxm *product) {
  GrB_free(&product->at_sources);
  GrB_free(&product->ahead);
  GrB_free(&product->at_targets);
  GrB_free(&product->produced);
}
