#include "primitives/distributed/quantiles.h"

#include "lib/execution/tuning.h"
#include "primitives/distributed/agreement.h"

// Where the rows may be cut, and the work before each such place. Quantile q gives places 2q + 1
// and 2q + 2, and the first and last are the ends.
typedef struct {
  int64_t quantiles, count;
  int64_t *rows, *work;
} places;

// `own_work` is this rank's range of the total.
static void place_own_quantiles(const places *p, const int64_t *before, sp_range own,
                                sp_range own_work, int64_t total) {
  for (int64_t q = 0; q < p->quantiles; q++) {
    int64_t quantile = sp_part_start(total, q, p->quantiles);
    if (quantile < own_work.begin || quantile >= own_work.end) continue;
    int64_t row = sp_seek_row(before, 0, sp_range_length(own) - 1, quantile - own_work.begin);
    for (int after = 0; after < 2; after++) {
      p->rows[2 * q + 1 + after] = own.begin + row + after;
      p->work[2 * q + 1 + after] = own_work.begin + before[row + after];
    }
  }
}

static sp_status cut(sp_partition *partition, sp_collective *collective, const places *p,
                     const int64_t *before, sp_range own, int64_t all_rows) {
  int64_t work = before[sp_range_length(own)], earlier = 0, total = 0;
  SP_TRY(sp_agree_status(collective, (sp_note){SP_ABOUT_WORK, {all_rows}, .nvals = work}));
  for (int r = 0; r < collective->size; r++) {
    if (r == collective->rank) earlier = total;
    total += collective->notes[r].nvals;
  }
  place_own_quantiles(p, before, own, (sp_range){earlier, earlier + work}, total);
  SP_TRY(sp_all_reduce(collective->comm, SP_HOST, p->rows, 2 * p->count, sp_built_in(SP_INT64),
                       SP_SUM));
  p->rows[p->count - 1] = all_rows;
  p->work[p->count - 1] = total;
  // A heavy row holds several quantiles, so its places are out of order.
  for (int64_t i = 1; i < p->count; i++) {
    p->rows[i] = sp_max(p->rows[i], p->rows[i - 1]);
    p->work[i] = sp_max(p->work[i], p->work[i - 1]);
  }
  sp_cut_by_work(partition, collective->size, p->work, (sp_range){0, p->count - 1});
  for (int r = 0; r <= collective->size; r++) partition->starts[r] = p->rows[partition->starts[r]];
  return SP_OK;
}

sp_status sp_cut_at_quantiles(sp_partition *partition, sp_collective *collective,
                              const int64_t *before, sp_range own, int64_t all_rows) {
  places p = {.quantiles = (int64_t)SP_QUANTILES_PER_RANK * collective->size};
  p.count = 2 * p.quantiles + 2;
  p.rows = sp_calloc(2 * (size_t)p.count, sizeof *p.rows);
  if (!p.rows) return SP_OUT_OF_MEMORY;
  p.work = p.rows + p.count;
  sp_status status = cut(partition, collective, &p, before, own, all_rows);
  sp_free(p.rows);
  return status;
}
