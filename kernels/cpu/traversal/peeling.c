// Peels vertices or edges (common/traversal/peeling.h), with a thread for each item that goes.
#include "kernels/cpu/parallel.h"
#include "kernels/runtime/progress.h"

typedef struct {
  int32_t *items;
  int64_t count;
} item_list;

static void add_found(item_list *found, int32_t item) {
  if (item != SP_NO_ITEM) found->items[SP_ADD_INT64(&found->count, 1)] = item;
}

// Doubles its steps, so that it costs the logarithm of the distance.
static int64_t gallop(const int32_t *columns, int64_t from, int64_t end, int32_t column) {
  int64_t step = 1;
  for (; from + step < end && columns[from + step] < column; step *= 2) from += step;
  return sp_seek_column(columns, from, sp_min(from + step, end), column);
}

static void remove_edge(sp_peeling job, item_list *found, int32_t edge) {
  const int32_t *columns = job.S.columns;
  sp_item_rows rows = sp_rows_of_item(&job, edge);
  for (int64_t p = rows.shorter, q = rows.longer; p < rows.shorter_end; p++) {
    int32_t x = sp_edge_at(&job, p);
    if (sp_rounds_left(&job, x) < 0) continue;
    q = gallop(columns, q, rows.longer_end, columns[p]);
    if (q == rows.longer_end) return;
    int32_t y = sp_edge_at(&job, q);
    if (columns[q] != columns[p] || sp_rounds_left(&job, y) < 0) continue;
    add_found(found, sp_break_triangle(&job, edge, x, y));
    add_found(found, sp_break_triangle(&job, edge, y, x));
  }
}

static void remove_vertex(sp_peeling job, item_list *found, int32_t vertex) {
  for (int64_t p = job.S.offsets[vertex]; p < job.S.offsets[vertex + 1]; p++)
    add_found(found, sp_weaken(&job, job.S.columns[p]));
}

// One thread needs no atomics, nor any branch on a support. It may write one item past the list.
static void remove_vertices_alone(sp_peeling job, item_list *found, int64_t begin) {
  int64_t count = found->count;
  for (int64_t k = begin; k < found->count; k++) {
    const int64_t *row = job.S.offsets + found->items[k];
    for (int64_t p = row[0]; p < row[1]; p++) {
      int32_t v = found->items[count] = job.S.columns[p], support = job.supports[v];
      count += support == job.level + 1;
      job.supports[v] = support - (support > job.level);
    }
  }
  found->count = count;
}

// Removes the items that have been found, from `begin` on, and adds those that this finds.
static void take_round(const sp_peeling *job, item_list *found, int64_t begin) {
  int64_t end = found->count, steps = 0;
  for (int64_t k = begin; k < end; k++) {
    sp_item_rows rows = sp_rows_of_item(job, found->items[k]);
    steps += (job->tails ? SP_STEPS_PER_PEELED_ENTRY : 1) * (rows.shorter_end - rows.shorter);
  }
  int threads = sp_threads_for(steps);
  if (!job->tails && threads < SP_LEAST_PEELING_THREADS) {
    remove_vertices_alone(*job, found, begin);
    return;
  }
#pragma omp parallel for schedule(guided) num_threads(threads)
  for (int64_t k = begin; k < end; k++)
    (job->tails ? remove_edge : remove_vertex)(*job, found, found->items[k]);
}

// Drops from the list the items that have gone, and returns the least support of the others.
static int32_t drop_gone(const sp_peeling *job, item_list *left) {
  int64_t kept = 0;
  int32_t least = INT32_MAX;
  for (int64_t k = 0; k < left->count; k++) {
    int32_t item = left->items[kept] = left->items[k], support = job->supports[item];
    kept += support > job->level;
    least = support > job->level && support < least ? support : least;
  }
  left->count = kept;
  return least;
}

sp_status sp_cpu_peel(sp_scope *scope, sp_peeling *job) {
  item_list found = {0}, left = {.count = job->items}; // `found` is in the order of the rounds.
  SP_TRY(SP_NEW(scope, found.items, job->items + 1));
  SP_TRY(SP_NEW(scope, left.items, job->items));
  for (int32_t item = 0; item < job->items; item++) left.items[item] = item;
  for (;;) {
    int32_t least = drop_gone(job, &left);
    if (left.count <= job->few_items) return SP_OK;
    job->level = least;
    int64_t gone = found.count, all = gone + left.count;
    for (int64_t k = 0; k < left.count; k++)
      if (job->supports[left.items[k]] == least)
        found.items[found.count++] = sp_find_item(job, left.items[k]);
    for (int64_t rounds = 0; gone < found.count; rounds++) {
      SP_TRY(sp_progress("peeling", (uint64_t)gone, (uint64_t)all));
      if (rounds == job->most_rounds || found.count == all) return SP_OK;
      int64_t end = found.count;
      job->round++;
      take_round(job, &found, gone);
      gone = end;
    }
  }
}
