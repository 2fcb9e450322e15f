// Peels items, which are vertices by their edges or edges by their triangles, in rounds. An item is
// found when its support has fallen to the level, and keeps that support. It goes in the next
// round, and takes one from each item that it supported.
//
// Kabir and Madduri, "Parallel k-core decomposition on multicore platforms", IPDPSW 2017, and
// "Shared-memory graph truss decomposition", HiPC 2017.
#ifndef SPRIG_KERNELS_COMMON_TRAVERSAL_PEELING_H
#define SPRIG_KERNELS_COMMON_TRAVERSAL_PEELING_H

#include "kernels/common/matrix.h"
#include "kernels/common/traversal/shared_words.h"

enum { SP_NO_ITEM = -1 };

typedef struct {
  sp_matrix S; // For edges it is symmetric, and its INT32 values number them.
  int64_t items;
  int32_t *supports;
  int64_t level; // The items with more support than this remain.

  // The job may stop before a level when so few remain, or after so many rounds of one level.
  int64_t few_items, most_rounds;

  // For edges only.
  const uint64_t *tails;
  const int32_t *heads;
  uint32_t *rounds; // In which each goes, or 0 until it is found.
  uint32_t round;
} sp_peeling;

// The rows of an edge's ends, in S. A vertex has only the first.
typedef struct {
  int64_t shorter, shorter_end, longer, longer_end;
} sp_item_rows;

SP_INLINE sp_item_rows sp_rows_of_item(const sp_peeling *job, int32_t item) {
  const int64_t *x = job->S.offsets + (job->tails ? (int64_t)job->tails[item] : item);
  const int64_t *y = job->tails ? job->S.offsets + job->heads[item] : x;
  bool x_is_shorter = x[1] - x[0] <= y[1] - y[0];
  const int64_t *shorter = x_is_shorter ? x : y, *longer = x_is_shorter ? y : x;
  sp_item_rows rows = {shorter[0], shorter[1], longer[0], longer[1]};
  return rows;
}

SP_INLINE int32_t sp_find_item(const sp_peeling *job, int32_t item) {
  if (job->rounds) SP_STORE(uint32_t, &job->rounds[item], job->round + 1);
  return item;
}

// Takes one from an item that remains, and returns it if it is thereby found.
SP_INLINE int32_t sp_weaken(const sp_peeling *job, int32_t item) {
  int32_t *support = &job->supports[item];
  if (SP_LOAD(int32_t, support) <= job->level) return SP_NO_ITEM;
  int64_t before = SP_ADD_INT32(support, -1);
  if (before <= job->level) SP_ADD_INT32(support, 1); // Another thread found it first.
  return before == job->level + 1 ? sp_find_item(job, item) : (int32_t)SP_NO_ITEM;
}

SP_INLINE int32_t sp_edge_at(const sp_peeling *job, int64_t position) {
  return ((const int32_t *)job->S.values.data)[position];
}

// The rounds until an edge goes: 0 if it does now, and less if it has gone.
SP_INLINE int sp_rounds_left(const sp_peeling *job, int32_t edge) {
  uint32_t round = SP_LOAD(uint32_t, &job->rounds[edge]);
  return round == 0 || round > job->round ? 1 : round == job->round ? 0 : -1;
}

// `edge` goes, and breaks its triangle with `side` and `third`, neither of which has gone. That
// weakens `side`. If `third` goes too, the lower of the two does this.
SP_INLINE int32_t sp_break_triangle(const sp_peeling *job, int32_t edge, int32_t side,
                                    int32_t third) {
  if (third < edge && sp_rounds_left(job, third) == 0) return SP_NO_ITEM;
  return sp_weaken(job, side);
}

#endif
