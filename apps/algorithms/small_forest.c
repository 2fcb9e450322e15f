// Finishes a minimum spanning forest on one thread (serial.h). It takes the same rounds as
// forest.c, on a list of edges that shrinks as the trees merge, and so needs no sort.
#include "apps/algorithms/forest.h"

typedef struct {
  GrB_Index count;
  GrB_Index *low, *high; // The ends.
  double *weights;
} edge_list;

// An edge between two trees, and its place in a list of edges.
typedef struct {
  int32_t trees[2], edge;
} tree_link;

static void add_edge(edge_list *chosen, const edge_list *edges, GrB_Index e, double weight) {
  chosen->low[chosen->count] = edges->low[e];
  chosen->high[chosen->count] = edges->high[e];
  chosen->weights[chosen->count++] = weight;
}

static int32_t root_of(int32_t *parents, int32_t tree) {
  while (parents[tree] != tree) tree = parents[tree] = parents[parents[tree]];
  return tree;
}

// One round over links in the order of their ends, among trees that are numbered below `*trees`.
// Adds to the chosen edges, numbers the merged trees from zero, and drops the links within one.
static sprig_status join_trees(edge_list *chosen, tree_link *links, int32_t *count, int32_t *trees,
                               const edge_list *edges) {
  LOCAL_ARRAY(best, int32_t, *trees); // The index of each tree's best link, plus 1.
  LOCAL_ARRAY(lightest, double, *trees);
  LOCAL_ARRAY(parents, int32_t, *trees);
  for (int32_t t = 0; t < *trees; t++) parents[t] = t, lightest[t] = INFINITY;
  for (int32_t e = *count - 1; e >= 0; e--)
    for (int end = 0; end < 2; end++) {
      int32_t t = links[e].trees[end];
      double weight = edges->weights[links[e].edge];
      bool wins = weight <= lightest[t];
      best[t] = wins ? e + 1 : best[t];
      lightest[t] = wins ? weight : lightest[t];
    }
  for (int32_t t = 0; t < *trees; t++) {
    if (!best[t]) continue;
    const tree_link *taken = &links[best[t] - 1];
    int32_t other = taken->trees[0] + taken->trees[1] - t;
    if (best[other] == best[t] && other > t) continue; // Both chose it.
    parents[t] = other;
    add_edge(chosen, edges, taken->edge, lightest[t]);
  }
  int32_t *numbers = best, merged = 0, kept = 0;
  for (int32_t t = 0; t < *trees; t++)
    if (parents[t] == t && best[t]) numbers[t] = merged++;
  for (int32_t t = 0; t < *trees; t++) numbers[t] = numbers[root_of(parents, t)];
  for (int32_t e = 0; e < *count; e++) {
    tree_link next = links[e];
    for (int end = 0; end < 2; end++) next.trees[end] = numbers[next.trees[end]];
    links[kept] = next;
    kept += next.trees[0] != next.trees[1];
  }
  *count = kept;
  *trees = merged;
  return GrB_SUCCESS;
}

// Among edges of one weight, each is taken unless the earlier ones have joined its ends.
static void take_in_order(edge_list *chosen, edge_list edges, int32_t *parents, double weight) {
  for (GrB_Index e = 0; e < edges.count;) {
    GrB_Index low = edges.low[e];
    for (int32_t root = root_of(parents, (int32_t)low); e < edges.count && edges.low[e] == low;
         e++) {
      if (parents[edges.high[e]] == root) continue;
      int32_t other = root_of(parents, (int32_t)edges.high[e]);
      if (other != root) add_edge(chosen, &edges, e, weight);
      // The lower root stays, so that a large tree seldom gets a new one.
      int32_t lower = other < root ? other : root;
      parents[other] = parents[root] = parents[edges.high[e]] = lower;
      root = lower;
    }
  }
}

static sprig_status list_edges(edge_list *chosen, GrB_Matrix R, GrB_Vector trees, GrB_Index n) {
  GrB_Index nvals;
  double lightest, heaviest;
  SPRIG_TRY(GrB_select(R, NULL, NULL, GrB_TRIU, R, (int64_t)1, NULL));
  SPRIG_TRY(GrB_Matrix_nvals(&nvals, R));
  SPRIG_TRY(GrB_reduce(&lightest, NULL, GrB_MIN_MONOID_FP64, R, NULL));
  SPRIG_TRY(GrB_reduce(&heaviest, NULL, GrB_MAX_MONOID_FP64, R, NULL));
  bool differ = lightest < heaviest;
  LOCAL_ARRAY(low, GrB_Index, nvals);
  LOCAL_ARRAY(high, GrB_Index, nvals);
  LOCAL_ARRAY(weights, double, differ ? nvals : 0);
  LOCAL_ARRAY(tree_of, int32_t, n);
  SPRIG_TRY(GrB_Matrix_extractTuples_FP64(low, high, differ ? weights : NULL, &nvals, R));
  SPRIG_TRY(GrB_Vector_extractTuples_INT32(NULL, tree_of, &n, trees));
  edge_list edges = {nvals, low, high, weights};
  chosen->count = 0;
  if (!differ) {
    take_in_order(chosen, edges, tree_of, lightest);
    return GrB_SUCCESS;
  }
  LOCAL_ARRAY(links, tree_link, nvals);
  int32_t count = (int32_t)nvals, tree_count = (int32_t)n;
  for (int32_t e = 0; e < count; e++)
    links[e] = (tree_link){{tree_of[low[e]], tree_of[high[e]]}, e};
  while (count > 0) SPRIG_TRY(join_trees(chosen, links, &count, &tree_count, &edges));
  return GrB_SUCCESS;
}

sprig_status sp_finish_forest(GrB_Matrix *chosen, GrB_Matrix R, GrB_Vector trees, GrB_Index n) {
  LOCAL_ARRAY(low, GrB_Index, n);
  LOCAL_ARRAY(high, GrB_Index, n);
  LOCAL_ARRAY(weights, double, n);
  edge_list edges = {0, low, high, weights};
  SPRIG_TRY(list_edges(&edges, R, trees, n));
  SPRIG_TRY(GrB_Matrix_new(chosen, GrB_FP64, n, n));
  return GrB_Matrix_build(*chosen, low, high, weights, edges.count, NULL);
}
