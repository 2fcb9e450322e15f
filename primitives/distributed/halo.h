// A rank's *halo* is the set of vertices that its entries touch, its own among them, numbered from
// zero in ascending order. Its *outbox* has a slot for each of its own vertices in each rank's
// halo. The exchange between the two is planned once, as PETSc's VecScatter is, so that a rank
// sends and holds only the values that are needed.
#ifndef SPRIG_PRIMITIVES_DISTRIBUTED_HALO_H
#define SPRIG_PRIMITIVES_DISTRIBUTED_HALO_H

#include "lib/objects/algebra.h"
#include "primitives/distributed/requests.h"

// A halo or an outbox has a range for each rank, which matches a range of that rank's other side.
typedef struct {
  int64_t starts[SP_MOST_RANKS + 1];
  int64_t far_starts[SP_MOST_RANKS];
} sp_halo_side;

typedef struct {
  int64_t size, outbox_size;
  sp_halo_side touched, outbox;
  GrB_Vector vertices; // INT32, full: each vertex of the halo, as the whole matrix numbers it.
  GrB_Vector slots;    // INT32, full: the own vertex of each slot of the outbox.
  GrB_Vector routes;   // INT64, full: the outbox's starts and then its far starts, for kernels.
  GrB_Matrix readers;  // The same as a pattern, with a row for each own vertex.
  GrB_Vector exported; // A pattern: the own vertices that are in another rank's halo.
} sp_halo;

// halo_plan.c. The columns of A are the vertices from `first` on. This plans the halo of those that
// have entries, and replaces A by a matrix that has only them. The halo starts as zeros, and must
// be freed even after a failure.
sp_status sp_halo_new(sp_halo *halo, GrB_Matrix *A, int64_t first, sp_collective *collective,
                      const sp_partition *partition);
// The copy starts as zeros too, and shares the arrays.
sp_status sp_halo_dup(sp_halo *copy, const sp_halo *halo);
void sp_halo_free(sp_halo *halo);

// What an exchange sends. It is the same on every rank.
typedef enum {
  SP_SEND_ENTRIES,
  SP_SEND_PATTERN, // The values that arrive are all true.
  SP_SEND_VALUES,  // Every rank's vector is full.
} sp_cargo;

// halo_exchange.c. Replaces *w, which may be NULL, by the halo's entries of a divided vector, of
// which u is this rank's part. `totals` may be NULL, and are otherwise folded over the ranks.
sp_status sp_halo_expand(GrB_Vector *w, sp_collective *collective, const sp_halo *halo,
                         GrB_Vector u, sp_cargo cargo, sp_totals *totals);

// The reverse: every rank has a term in u for some vertices of its halo, and w gets the sums for
// this rank's own vertices, except those in the pattern `skipped`, which may be NULL.
sp_status sp_halo_fold(GrB_Vector w, GrB_Vector skipped, sp_collective *collective,
                       const sp_halo *halo, const sp_semiring *adding, GrB_Vector u,
                       sp_cargo cargo);

// halo_values.c has the steps of such an exchange for full vectors, within one operation.
typedef struct {
  sp_matrix arrived;
  sp_segment received[SP_MOST_RANKS], sent[SP_MOST_RANKS];
  bool overlaps;
} sp_halo_values;

// Makes room for what arrives on one side, when each rank sends an array that is laid out as the
// other.
sp_status sp_address_values(sp_operation *operation, sp_halo_values *values, int ranks,
                            sp_values sent, const sp_halo_side *from, const sp_halo_side *to);
// The same from the outbox, which it fills from this rank's part v. The halo then has this rank's
// own values, and the exchange overlaps whatever the GPU is given before it.
sp_status sp_pack_outbox(sp_operation *operation, sp_halo_values *values,
                         const sp_collective *collective, const sp_halo *halo, const sp_matrix *v);
sp_status sp_send_values(sp_collective *collective, const sp_halo_values *values,
                         sp_totals *totals);

// The semiring that passes on a vector's values in GrB_vxm, and adds as `adding` does.
static inline struct GrB_Semiring_opaque sp_passing_on(sp_semiring adding) {
  adding.multiply = sp_operator_on(SP_FIRST, adding.add.z);
  return (struct GrB_Semiring_opaque){SP_OBJECT(Semiring), adding};
}

#endif
