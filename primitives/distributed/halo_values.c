// Moves a full vector's values between the ranks' outboxes and their halos. The plan has the sizes,
// and the indices need not be sent.
#include "lib/execution/operands.h"
#include "primitives/distributed/halo.h"

sp_status sp_address_values(sp_operation *operation, sp_halo_values *values, int ranks,
                            sp_values sent, const sp_halo_side *from, const sp_halo_side *to) {
  sp_matrix *w = &values->arrived;
  values->overlaps = false;
  *w = sp_full_matrix(1, to->starts[ranks], sent);
  SP_TRY(sp_new_values(&operation->scope, &w->values, sent.type, w->ncols));
  for (int r = 0; r < ranks; r++) {
    values->received[r] =
        sp_segment_of(w->values.data, to->starts[r], to->starts[r + 1], sent.type.size);
    values->sent[r] =
        sp_segment_of(sent.data, from->starts[r], from->starts[r + 1], sent.type.size);
  }
  return SP_OK;
}

// to = v(slots), for a range of the slots
static sp_status gather(sp_operation *operation, void *to, const sp_matrix *v,
                        const sp_matrix *slots, int64_t begin, int64_t end) {
  if (begin == end) return SP_OK;
  sp_matrix part = sp_full_matrix(1, end - begin, (sp_values){to, v->values.type, false});
  return operation->kernels->look_up(
      &part, v, sp_consecutive(0, 1),
      (sp_indices){end - begin, 0, sp_address(slots->values, begin)});
}

sp_status sp_pack_outbox(sp_operation *operation, sp_halo_values *values,
                         const sp_collective *collective, const sp_halo *halo, const sp_matrix *v) {
  int rank = collective->rank;
  const int64_t *own = halo->outbox.starts + rank;
  sp_matrix slots;
  sp_values outbox;
  SP_TRY(sp_view(operation, &slots, SP_CONTAINER(halo->slots), false));
  SP_TRY(sp_new_values(&operation->scope, &outbox, v->values.type, slots.ncols));
  SP_TRY(sp_address_values(operation, values, collective->size, outbox, &halo->outbox,
                           &halo->touched));
  SP_TRY(gather(operation, outbox.data, v, &slots, 0, own[0]));
  SP_TRY(gather(operation, sp_address(outbox, own[1]), v, &slots, own[1], slots.ncols));
  SP_TRY(sp_comm_mark_ready(collective->comm));
  values->overlaps = true;

  // What a rank would send itself goes straight to its halo.
  void *to_self = values->received[rank].data;
  values->received[rank] = values->sent[rank] = (sp_segment){0};
  return gather(operation, to_self, v, &slots, own[0], own[1]);
}

sp_status sp_send_values(sp_collective *collective, const sp_halo_values *values,
                         sp_totals *totals) {
  sp_note note = {SP_ABOUT_HALO, .extents = {SP_SEND_VALUES, values->arrived.values.type.code}};
  if (totals) note.totals = *totals;
  SP_TRY(sp_agree_and_exchange(collective, note,
                               &(sp_exchange){values->received, values->sent, values->overlaps}));
  if (totals) *totals = sp_agreed_totals(collective);
  return SP_OK;
}
