// Plans a halo: each rank lists the vertices that it touches, and sends each owner its part of the
// list, which becomes a range of that rank's outbox.
#include "lib/execution/gather.h"
#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "primitives/distributed/halo.h"
#include "primitives/distributed/lists.h"

// Sets both sides' ranges, and makes the list of the outbox's vertices.
static sp_status ask_owners(sp_operation *operation, int32_t **slots, sp_halo *halo,
                            const sp_matrix *touched, sp_collective *collective,
                            const sp_partition *partition) {
  sp_requests requests;
  SP_TRY(sp_count_requests(operation, &requests, touched, collective, partition));
  size_t bytes = (size_t)(collective->size + 1) * sizeof *halo->touched.starts;
  memcpy(halo->touched.starts, requests.wanted_starts, bytes);
  memcpy(halo->outbox.starts, requests.asked_starts, bytes);
  halo->size = touched->nvals;
  halo->outbox_size = halo->outbox.starts[collective->size];
  if (halo->outbox_size > INT32_MAX)
    return SP_FAIL(GrB_INVALID_VALUE,
                   "a rank would send over 2^31 - 1 values; lay the graph on a grid");

  SP_TRY(sp_swap_numbers(collective, halo->outbox.far_starts, halo->touched.starts));
  SP_TRY(sp_swap_numbers(collective, halo->touched.far_starts, halo->outbox.starts));
  SP_TRY(sp_send_requests(operation, &requests, collective));
  *slots = requests.asked;
  return SP_OK;
}

static sp_status publish_routes(sp_operation *operation, sp_halo *halo, int ranks) {
  int64_t both[2 * SP_MOST_RANKS + 1];
  sp_matrix routes = sp_full_matrix(1, 2 * ranks + 1, (sp_values){.type = sp_built_in(SP_INT64)});
  memcpy(both, halo->outbox.starts, (size_t)(ranks + 1) * sizeof *both);
  memcpy(both + ranks + 1, halo->outbox.far_starts, (size_t)ranks * sizeof *both);
  SP_TRY(
      sp_scope_copy_in(&operation->scope, &routes.values.data, both, routes.nvals, sizeof *both));
  return sp_publish_vector(&halo->routes, operation, &routes);
}

// readers(slots(s), s) = true
static sp_status make_readers(sp_operation *operation, sp_halo *halo, int32_t *slots, int64_t own) {
  sp_values ones;
  SP_TRY(sp_new_constant(operation, &ones, sp_integer(true), sp_built_in(SP_BOOL)));
  sp_matrix readers = sp_empty_matrix(own, 0, ones.type);
  if (halo->outbox_size > 0) {
    readers = sp_full_matrix(halo->outbox_size, 1, ones);
    SP_TRY(sp_compress(operation, &readers)); // For offsets that give each row one entry.
    readers.ncols = own;
    readers.columns = slots;
    SP_TRY(sp_transpose(operation, &readers));
  }
  return sp_publish_matrix(&halo->readers, operation, &readers);
}

static sp_status plan(sp_operation *operation, sp_halo *halo, GrB_Matrix *matrix, int64_t first,
                      sp_collective *collective, const sp_partition *partition) {
  sp_matrix A, touched, exported;
  int32_t *slots;
  int64_t own = sp_range_length(sp_rows_of(partition, collective->rank));
  SP_TRY(sp_include(operation, SP_CONTAINER(*matrix)));
  SP_TRY(sp_start_with(collective, operation));
  SP_TRY(sp_view(operation, &A, SP_CONTAINER(*matrix), false));
  SP_TRY(sp_narrow_to_touched(operation, &touched, &A));
  SP_TRY(sp_rename_columns(operation, &touched, sp_consecutive(0, touched.ncols),
                           sp_consecutive(first, touched.ncols), sp_all_rows(partition)));
  SP_TRY(ask_owners(operation, &slots, halo, &touched, collective, partition));

  const int64_t *to_self = halo->outbox.starts + collective->rank;
  sp_indices to_others[] = {{to_self[0], 0, slots},
                            {halo->outbox_size - to_self[1], 0, slots + to_self[1]}};
  SP_TRY(sp_set_of(operation, &exported, own, to_others));
  SP_TRY(sp_publish_vector(&halo->exported, operation, &exported));
  SP_TRY(sp_publish_list(&halo->vertices, operation, touched.columns, halo->size));
  SP_TRY(sp_publish_list(&halo->slots, operation, slots, halo->outbox_size));
  SP_TRY(publish_routes(operation, halo, collective->size));
  SP_TRY(make_readers(operation, halo, slots, own));
  return sp_publish_matrix(matrix, operation, &A);
}

sp_status sp_halo_new(sp_halo *halo, GrB_Matrix *A, int64_t first, sp_collective *collective,
                      const sp_partition *partition) {
  sp_operation operation = {.name = "plan halo"};
  GrB_Matrix old = *A;
  sp_status status =
      sp_finish(&operation, NULL, plan(&operation, halo, A, first, collective, partition));
  if (*A != old) GrB_free(&old);
  return status;
}

sp_status sp_halo_dup(sp_halo *copy, const sp_halo *halo) {
  if (!halo->readers) return SP_OK;
  *copy = (sp_halo){halo->size, halo->outbox_size, halo->touched, .outbox = halo->outbox};
  SP_TRY(GrB_Vector_dup(&copy->vertices, halo->vertices));
  SP_TRY(GrB_Vector_dup(&copy->slots, halo->slots));
  SP_TRY(GrB_Vector_dup(&copy->routes, halo->routes));
  SP_TRY(GrB_Vector_dup(&copy->exported, halo->exported));
  return GrB_Matrix_dup(&copy->readers, halo->readers);
}

void sp_halo_free(sp_halo *halo) {
  GrB_free(&halo->vertices);
  GrB_free(&halo->slots);
  GrB_free(&halo->routes);
  GrB_free(&halo->readers);
  GrB_free(&halo->exported);
  *halo = (sp_halo){0};
}
