#include "primitives/distributed/local_matrix.h"

#include <math.h>

#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "primitives/distributed/grid.h"
#include "primitives/distributed/lists.h"

// How many of a side's values go to other ranks, or come from them.
static double traffic_of(const sp_halo_side *side, const sp_collective *collective) {
  const int64_t *own = side->starts + collective->rank;
  return (double)(side->starts[collective->size] - (own[1] - own[0]));
}

// Judges the layout by rows, which `local` has. On a grid, each vertex that is now exported would
// go to at most the other ranks of its column, and get sums from at most those of its row.
static sp_status judge_rows(sp_local_matrix *local, bool *grid_is_faster, sp_collective *collective,
                            GrB_Matrix share, sp_range own) {
  const sp_halo *halo = &local->sources;
  sp_grid grid = sp_grid_of(collective->size);
  GrB_Index entries, exported;
  int64_t crossings;
  SP_TRY(GrB_Matrix_nvals(&entries, share));
  SP_TRY(sp_survey_crossings(&crossings, local, collective, own));
  SP_TRY(GrB_Vector_nvals(&exported, halo->exported));
  double by_rows =
      fmax(traffic_of(&halo->touched, collective), traffic_of(&halo->outbox, collective));
  double on_grid = (double)exported * (grid.rows - 1 + grid.columns - 1);
  sp_memory_space space = sp_comm_memory_space(collective->comm);
  bool is_cramped = !sp_has_room_to_transpose(SP_CONTAINER(share), space);

  enum { ENTRIES, CROSSINGS, CRAMPED };
  sp_totals all = {.sums = {(double)entries, (double)crossings, is_cramped},
                   .minima = {-by_rows, -on_grid}};
  SP_TRY(sp_agree_on_totals(collective, &all));
  double saving = all.minima[1] - all.minima[0]; // From the busiest link of one to the other's.
  double cost = space == SP_DEVICE ? SP_VALUES_PER_FOLD : SP_HOST_VALUES_PER_FOLD;
  local->has_locality = SP_ENTRIES_PER_CROSSING * all.sums[CROSSINGS] <= all.sums[ENTRIES];
  *grid_is_faster = !local->has_locality && all.sums[CRAMPED] == 0 && saving > cost;
  return SP_OK;
}

static sp_status transpose(GrB_Matrix *A) {
  GrB_Matrix old = *A;
  const sp_container *shape = SP_CONTAINER(old);
  SP_TRY(sp_container_new(A, SP_IS_Matrix, shape->type, (GrB_Index)shape->ncols,
                          (GrB_Index)shape->nrows));
  sp_status status = GrB_transpose(*A, NULL, NULL, old, NULL);
  GrB_free(&old);
  return status;
}

static sp_status lay_on_grid(sp_local_matrix *local, sp_collective *collective,
                             const sp_partition *partition, GrB_Matrix share) {
  int64_t first_target;
  local->on_grid = true;
  SP_TRY(sp_deal_to_grid(&local->entries, &first_target, collective, partition, share));
  SP_TRY(sp_halo_new(&local->sources, &local->entries, 0, collective, partition));
  SP_TRY(transpose(&local->entries));
  SP_TRY(sp_halo_new(&local->targets, &local->entries, first_target, collective, partition));
  return transpose(&local->entries);
}

static void free_layout(sp_local_matrix *local) {
  GrB_free(&local->entries);
  GrB_free(&local->border);
  sp_halo_free(&local->sources);
  sp_halo_free(&local->targets);
}

static sp_status lay_out(sp_local_matrix *local, sp_collective *collective,
                         const sp_partition *partition, GrB_Matrix share, sprig_layout layout) {
  bool has_grid = sp_grid_of(collective->size).columns > 1, grid_is_faster;
  if (has_grid && layout == SPRIG_LAYOUT_GRID)
    return lay_on_grid(local, collective, partition, share);

  SP_TRY(GrB_Matrix_dup(&local->entries, share));
  SP_TRY(sp_halo_new(&local->sources, &local->entries, 0, collective, partition));
  SP_TRY(judge_rows(local, &grid_is_faster, collective, share,
                    sp_rows_of(partition, collective->rank)));
  if (!has_grid || layout == SPRIG_LAYOUT_ROWS || !grid_is_faster) return SP_OK;
  free_layout(local);
  return lay_on_grid(local, collective, partition, share);
}

// On a grid, or with a halo several times its own vertices, a rank would hold over twice what its
// entries take. So what an iteration does not read waits on the host until another call does.
static sp_status spare_gpu_memory(const sp_local_matrix *local, GrB_Matrix share) {
  if (!local->on_grid && local->sources.size <= SP_HALO_PER_OWN_VERTEX * share->container.nrows)
    return SP_OK;
  const sp_container *idle[] = {SP_CONTAINER(share), SP_CONTAINER(local->sources.vertices),
                                SP_CONTAINER(local->sources.readers),
                                SP_CONTAINER(local->targets.vertices)};
  for (size_t i = 0; i < SP_LENGTH(idle) && idle[i]; i++)
    SP_TRY(sp_storage_spill(&idle[i]->storage, &local->entries->container.storage));
  return SP_OK;
}

sp_status sp_local_matrix_new(sp_local_matrix *local, sp_collective *collective,
                              const sp_partition *partition, GrB_Matrix share,
                              sprig_layout layout) {
  SP_TRY(sp_check_alike(collective, layout, 0));
  SP_TRY(sp_count_rows(&local->share_lengths, share, false));
  SP_TRY(lay_out(local, collective, partition, share, layout));
  return spare_gpu_memory(local, share);
}

sp_status sp_local_matrix_dup_plan(sp_local_matrix *copy, const sp_local_matrix *local) {
  copy->on_grid = local->on_grid;
  copy->has_locality = local->has_locality;
  if (local->border) SP_TRY(GrB_Vector_dup(&copy->border, local->border));
  SP_TRY(GrB_Vector_dup(&copy->share_lengths, local->share_lengths));
  SP_TRY(sp_halo_dup(&copy->sources, &local->sources));
  return sp_halo_dup(&copy->targets, &local->targets);
}

void sp_local_matrix_free(sp_local_matrix *local) {
  free_layout(local);
  GrB_free(&local->share_lengths);
}
