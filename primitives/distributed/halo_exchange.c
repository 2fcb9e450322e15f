// Moves a vector's entries between the ranks' outboxes and their halos. The sender gives each entry
// its index on the other side, so what arrives, end to end, is a sparse vector already.
#include "lib/execution/gather.h"
#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "lib/execution/tuning.h"
#include "primitives/distributed/halo.h"
#include "primitives/distributed/vectors.h"

typedef struct {
  sp_collective *collective;
  const sp_halo_side *from, *to;
  sp_cargo cargo;
  sp_totals *totals;
  const sp_halo *packed; // If it is not NULL, the vector to send first fills its outbox.
} transfer;

static sp_status agree(const transfer *t, const sp_matrix *v, int32_t *from, const int32_t *to) {
  sp_note note = {SP_ABOUT_HALO, {t->cargo, v->values.type.code}, .nvals = v->nvals};
  if (t->totals) note.totals = *t->totals;
  SP_TRY(sp_agree_on_counts(t->collective, note, from, to));
  if (t->totals) *t->totals = sp_agreed_totals(t->collective);
  return SP_OK;
}

static bool anyone_sends(const sp_collective *collective) {
  for (int r = 0; r < collective->size; r++)
    if (collective->notes[r].nvals > 0) return true;
  return false;
}

static sp_status send_values(sp_operation *operation, sp_matrix *w, sp_matrix v,
                             const transfer *t) {
  sp_halo_values values;
  SP_TRY(t->packed ? sp_pack_outbox(operation, &values, t->collective, t->packed, &v)
                   : sp_address_values(operation, &values, t->collective->size, v.values, t->from,
                                       t->to));
  *w = values.arrived;
  return sp_send_values(t->collective, &values, t->totals);
}

static sp_status send_entries(sp_operation *operation, sp_matrix *w, sp_matrix v,
                              const transfer *t) {
  sp_scope *scope = &operation->scope;
  sprig_comm comm = t->collective->comm;
  int ranks = t->collective->size;
  int64_t sent[SP_MOST_RANKS + 1], received[SP_MOST_RANKS + 1] = {0};
  int32_t *routed, from[SP_MOST_RANKS], to[SP_MOST_RANKS];
  SP_TRY(sp_route(operation, &routed, sent, &v,
                  (sp_routes){ranks, t->from->starts, t->from->far_starts}));
  // Making room for the most that could arrive, before that is known, saves a second agreement.
  *w = sp_full_matrix(1, t->to->starts[ranks], v.values);
  if (t->cargo == SP_SEND_ENTRIES)
    SP_TRY(sp_new_values(scope, &w->values, v.values.type, w->ncols));
  SP_TRY(SP_NEW(scope, w->offsets, 2));
  SP_TRY(sp_new_columns(scope, w, w->ncols));

  for (int r = 0; r < ranks; r++) to[r] = (int32_t)(sent[r + 1] - sent[r]);
  SP_TRY(agree(t, &v, from, to));
  for (int r = 0; r < ranks; r++) received[r + 1] = received[r] + from[r];
  w->nvals = received[ranks];
  if (!anyone_sends(t->collective)) return SP_OK;
  SP_TRY(sp_all_to_all_at(comm, scope->space, w->columns, received, routed, sent, sizeof *routed));
  if (t->cargo == SP_SEND_ENTRIES)
    SP_TRY(sp_all_to_all_at(comm, scope->space, w->values.data, received, v.values.data, sent,
                            v.values.type.size));
  return sp_scope_write(scope, w->offsets, (int64_t[]){0, w->nvals}, 2 * sizeof *w->offsets);
}

// v = v(slots)
static sp_status fill_outbox(sp_operation *operation, sp_matrix *v, GrB_Vector slots) {
  sp_matrix list;
  SP_TRY(sp_view(operation, &list, SP_CONTAINER(slots), false));
  if (v->nvals > 0 && list.nvals > 0)
    return sp_look_up(operation, v, sp_consecutive(0, 1),
                      (sp_indices){list.nvals, 0, list.values.data});
  *v = sp_empty_matrix(1, list.ncols, v->values.type);
  return SP_OK;
}

static sp_status move(sp_operation *operation, GrB_Vector *arrived, GrB_Vector u,
                      const transfer *t) {
  sp_matrix v, w;
  SP_TRY(sp_include(operation, SP_CONTAINER(u)));
  SP_TRY(sp_start_with(t->collective, operation));
  SP_TRY(sp_view(operation, &v, SP_CONTAINER(u), false));
  bool has_values = t->cargo != SP_SEND_PATTERN;
  if (!has_values)
    SP_TRY(sp_new_constant(operation, &v.values, sp_integer(true), sp_built_in(SP_BOOL)));
  if (t->cargo != SP_SEND_VALUES) {
    if (t->packed) SP_TRY(fill_outbox(operation, &v, t->packed->slots));
    SP_TRY(sp_compress(operation, &v));
  }
  if (has_values) SP_TRY(sp_pack_values(operation, &v, v.values.type));
  SP_TRY((t->cargo == SP_SEND_VALUES ? send_values : send_entries)(operation, &w, v, t));
  return sp_publish_vector(arrived, operation, &w);
}

static sp_status run(GrB_Vector *arrived, GrB_Vector u, const transfer *t) {
  sp_operation operation = {.name = "halo exchange"};
  return sp_finish(&operation, NULL, move(&operation, arrived, u, t));
}

// outbox = u ANY.FIRST readers, in time that follows u's entries
static sp_status push_to_outbox(GrB_Vector *outbox, const sp_halo *halo, GrB_Vector u,
                                sp_cargo cargo) {
  sp_type type = cargo == SP_SEND_PATTERN ? sp_built_in(SP_BOOL) : u->container.type;
  struct GrB_Semiring_opaque any_first =
      sp_passing_on((sp_semiring){.add = sp_operator_on(SP_ANY, type)});
  SP_TRY(sp_container_new(outbox, SP_IS_Vector, type, 1, (GrB_Index)halo->outbox_size));
  return GrB_vxm(*outbox, NULL, NULL, cargo == SP_SEND_PATTERN ? GxB_ANY_PAIR_BOOL : &any_first, u,
                 halo->readers, NULL);
}

sp_status sp_halo_expand(GrB_Vector *w, sp_collective *collective, const sp_halo *halo,
                         GrB_Vector u, sp_cargo cargo, sp_totals *totals) {
  GrB_Index nvals;
  GrB_Vector outbox = NULL;
  SP_TRY(GrB_free(w));
  SP_TRY(GrB_Vector_nvals(&nvals, u));
  transfer t = {collective, &halo->outbox, &halo->touched, cargo, totals, halo};
  if ((int64_t)nvals * SP_OUTBOX_PUSH_RATIO >= u->container.ncols) return run(w, u, &t);

  t.packed = NULL;
  sp_status status = push_to_outbox(&outbox, halo, u, cargo);
  if (status == SP_OK) status = run(w, outbox, &t);
  GrB_free(&outbox);
  return status;
}

sp_status sp_halo_fold(GrB_Vector w, GrB_Vector skipped, sp_collective *collective,
                       const sp_halo *halo, const sp_semiring *adding, GrB_Vector u,
                       sp_cargo cargo) {
  struct GrB_Semiring_opaque add_first = sp_passing_on(*adding);
  GrB_Vector terms = NULL;
  SP_TRY(run(&terms, u, &(transfer){collective, &halo->touched, &halo->outbox, .cargo = cargo}));
  sp_status status = GrB_vxm(w, skipped, NULL, &add_first, terms, halo->readers,
                             skipped ? GrB_DESC_RSCT1 : GrB_DESC_T1);
  GrB_free(&terms);
  return status;
}
