// A forest that many threads join at once without locks, for both back ends.
//
// A parent is never higher than its child, so no cycle can form and a root is its tree's lowest
// vertex. Only a root is ever given a new tree, by compare-and-swap. Every other write moves a
// vertex to one of its ancestors, and does no harm if it is lost.
//
// The kernels follow Afforest (Sutton, Ben-Nun and Barak, IPDPS 2018): two edges of each vertex
// form most of a giant component, a sample finds it, and its other edges need not be read.
#ifndef SPRIG_KERNELS_COMMON_TRAVERSAL_UNION_FIND_H
#define SPRIG_KERNELS_COMMON_TRAVERSAL_UNION_FIND_H

#include "kernels/common/matrix.h"
#include "kernels/common/traversal/shared_words.h"

enum { SP_SAMPLED_VERTICES = 128 };

SP_INLINE int32_t sp_parent(const int32_t *parents, int32_t v) {
  return SP_LOAD(int32_t, &parents[v]);
}

SP_INLINE void sp_set_parent(int32_t *parents, int32_t v, int32_t ancestor) {
  SP_STORE(int32_t, &parents[v], ancestor);
}

// Puts a root under a lower vertex. Fails if another thread has moved it first.
SP_INLINE bool sp_hook(int32_t *parents, int32_t root, int32_t lower) {
#ifdef __CUDA_ARCH__
  return atomicCAS(&parents[root], root, lower) == root;
#else
  return __sync_bool_compare_and_swap(&parents[root], root, lower);
#endif
}

// Halves the path on its way up.
SP_INLINE int32_t sp_find_root(int32_t *parents, int32_t v) {
  for (int32_t parent; (parent = sp_parent(parents, v)) != v;) {
    int32_t grandparent = sp_parent(parents, parent);
    if (grandparent == parent) return parent;
    sp_set_parent(parents, v, grandparent);
    v = grandparent;
  }
  return v;
}

SP_INLINE void sp_join(int32_t *parents, int32_t u, int32_t v) {
  // Most edges end here, without a visit to the one root that they all share.
  if (sp_parent(parents, u) == sp_parent(parents, v)) return;
  do {
    u = sp_find_root(parents, u);
    v = sp_find_root(parents, v);
  } while (u != v && !sp_hook(parents, u > v ? u : v, u > v ? v : u));
}

// The column of a row's entry, counted from zero, or the row itself if it has too few.
SP_INLINE int32_t sp_neighbour(const sp_matrix *A, int64_t row, int entry) {
  int64_t position = A->offsets[row] + entry;
  return position < A->offsets[row + 1] ? A->columns[position] : (int32_t)row;
}

// A vertex's initial parent: the lower of itself and its first neighbour. That needs no atomics.
SP_INLINE int32_t sp_first_parent(const sp_matrix *A, int64_t row) {
  return (int32_t)sp_min(row, sp_neighbour(A, row, 0));
}

// Multiples of the golden ratio spread evenly over the vertices.
SP_INLINE int32_t sp_sampled_root(const int32_t *roots, int64_t vertices, uint32_t sample) {
  return roots[(uint64_t)(sample * 2654435769U) * (uint64_t)vertices >> 32];
}

// Packs a sample's root in the low half, and the number of samples with that root in the high half.
// So the largest vote names the largest tree.
SP_INLINE uint64_t sp_vote(const int32_t *roots, int64_t vertices, uint32_t sample) {
  int32_t root = sp_sampled_root(roots, vertices, sample);
  uint64_t agreeing = 0;
  for (uint32_t other = 0; other < SP_SAMPLED_VERTICES; other++)
    agreeing += sp_sampled_root(roots, vertices, other) == root;
  return agreeing << 32 | (uint32_t)root;
}

#endif
