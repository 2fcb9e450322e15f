// Finds the entries of a local matrix whose sources are other ranks' vertices.
#include "lib/execution/matrix_ops.h"
#include "lib/execution/operands.h"
#include "lib/execution/tuning.h"
#include "primitives/distributed/lists.h"
#include "primitives/distributed/local_matrix.h"

// crossings(i) = the entries of row i whose source is another rank's vertex, if it has any
static sp_status count_crossings(GrB_Vector crossings, const sp_local_matrix *local, sp_range own) {
  GrB_Vector vertices = local->sources.vertices, others;
  SP_TRY(GrB_Vector_new(&others, GrB_INT32, (GrB_Index)local->sources.size));
  sp_status status = GrB_select(others, NULL, NULL, GrB_VALUELT_INT64, vertices, own.begin, NULL);
  if (status == SP_OK)
    status = GrB_select(others, NULL, GrB_FIRST_INT32, GrB_VALUEGE_INT64, vertices, own.end, NULL);
  if (status == SP_OK)
    status = GrB_mxv(crossings, NULL, NULL, GxB_PLUS_PAIR_INT64, local->entries, others, NULL);
  GrB_free(&others);
  return status;
}

static sp_status list_entries(sp_operation *operation, GrB_Vector *list,
                              const sp_collective *collective, GrB_Vector v) {
  sp_matrix entries;
  SP_TRY(sp_include(operation, SP_CONTAINER(v)));
  SP_TRY(sp_start_with(collective, operation));
  SP_TRY(sp_view(operation, &entries, SP_CONTAINER(v), false));
  SP_TRY(sp_compress(operation, &entries));
  return sp_publish_list(list, operation, entries.columns, entries.nvals);
}

// This spoils the crossings.
static sp_status find_border(sp_local_matrix *local, const sp_collective *collective,
                             GrB_Vector crossings) {
  GrB_Index rows;
  int64_t longest;
  SP_TRY(GrB_Vector_nvals(&rows, crossings));
  if (sp_comm_memory_space(collective->comm) != SP_DEVICE || rows == 0 ||
      (int64_t)rows * SP_ROWS_PER_BORDER_ROW > crossings->container.ncols)
    return SP_OK;
  SP_TRY(GrB_eWiseMult(crossings, NULL, NULL, GrB_SECOND_INT64, crossings, local->share_lengths,
                       NULL));
  SP_TRY(GrB_reduce(&longest, NULL, GrB_MAX_MONOID_INT64, crossings, NULL));
  if (longest > SP_LONGEST_BORDER_ROW) return SP_OK;
  sp_operation operation = {.name = "list border"};
  return sp_finish(&operation, NULL,
                   list_entries(&operation, &local->border, collective, crossings));
}

sp_status sp_survey_crossings(int64_t *count, sp_local_matrix *local,
                              const sp_collective *collective, sp_range own) {
  GrB_Vector crossings;
  SP_TRY(GrB_Vector_new(&crossings, GrB_INT64, (GrB_Index)sp_range_length(own)));
  sp_status status = count_crossings(crossings, local, own);
  if (status == SP_OK) status = GrB_reduce(count, NULL, GrB_PLUS_MONOID_INT64, crossings, NULL);
  if (status == SP_OK) status = find_border(local, collective, crossings);
  GrB_free(&crossings);
  return status;
}
