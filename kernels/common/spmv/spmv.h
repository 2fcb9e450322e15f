// What SpMV and SpMSpV share on both back ends: the mask, the term of one entry, and the plan that
// the GPU keeps for a matrix. SpMV "pulls" each output from a dense vector, and SpMSpV "pushes" a
// sparse vector along its rows.
#ifndef SPRIG_KERNELS_COMMON_SPMV_SPMV_H
#define SPRIG_KERNELS_COMMON_SPMV_SPMV_H

#include "kernels/common/ewise/apply.h"
#include "kernels/common/semiring.h"

typedef struct {
  sp_semiring semiring;
  bool vector_first; // As in GrB_vxm, the vector is the multiply's x.
  bool masked;
  sp_filter mask;
  // If set, SpMV computes only the rows that a sparse mask lists, and has an output for each in
  // turn.
  bool listed;
  // On a GPU, the listed rows' sums may instead replace theirs in a product that is given.
  bool amends;
  // Unless this is zero, SpMSpV may decline a vector whose rows have more entries than this.
  int64_t most_products;
} sp_spmv_op;

// It then gives this as the result's number of entries.
enum { SP_DECLINED = -1 };

SP_INLINE bool sp_admits(const sp_spmv_op *spmv, int64_t output) {
  sp_coordinate coordinate = {0, output};
  return !spmv->masked || sp_mask_admits(&spmv->mask, sp_find(&spmv->mask.mask, coordinate));
}

SP_INLINE int64_t sp_spmv_outputs(const sp_spmv_op *spmv, const sp_matrix *A) {
  return spmv->listed ? spmv->mask.mask.nvals : A->nrows;
}

SP_INLINE int64_t sp_spmv_row(const sp_spmv_op *spmv, int64_t output) {
  return spmv->listed ? spmv->mask.mask.columns[output] : output;
}

// What a multiply of positions reads, for the term that joins index `input` of u to index `output`
// of the result.
SP_INLINE sp_coordinate sp_spmv_coordinate(sp_opcode multiply, const sp_spmv_op *spmv,
                                           int64_t input, int64_t output) {
  sp_coordinate coordinate = {multiply == SP_SECONDI ? input : spmv->vector_first ? 0 : output, 0};
  return coordinate;
}

// The term that A(a) and u(p) give. It joins index `input` of u to index `output` of the result.
SP_INLINE sp_value sp_spmv_term(const sp_spmv_op *spmv, sp_values A, int64_t a, sp_values u,
                                int64_t p, int64_t input, int64_t output, void *room) {
  const sp_operator *op = &spmv->semiring.multiply;
  bool vector_first = spmv->vector_first;
  sp_value x = {0}, y = {0};
  if (sp_reads_x(op)) x = vector_first ? sp_read(u, p, op->x) : sp_read(A, a, op->x);
  if (sp_reads_y(op)) y = vector_first ? sp_read(A, a, op->y) : sp_read(u, p, op->y);
  return sp_call_at(op, x, y, sp_spmv_coordinate(op->code, spmv, input, output), room);
}

// Whether a sum commonly reaches a terminal value, which no further term changes.
SP_INLINE bool sp_can_stop_early(const sp_operator *add) {
  return add->code == SP_ANY || (add->z.code == SP_BOOL && sp_is_idempotent(add));
}

// Whether such a sum has reached its terminal value.
SP_INLINE bool sp_is_final(const sp_operator *add, sp_value sum) {
  return add->code == SP_ANY || sp_evaluate(add, sum, sp_integer(!sum.u)).u == sum.u;
}

SP_INLINE bool sp_reads_matrix(const sp_spmv_op *spmv) {
  const sp_operator *op = &spmv->semiring.multiply;
  return spmv->vector_first ? sp_reads_y(op) : sp_reads_x(op);
}

// Whether it is PLUS_TIMES in the floating type that A and u already have. A multiply that only
// takes u's value counts too, with A as all ones.
static inline bool sp_is_linear(const sp_spmv_op *spmv, const sp_matrix *A, const sp_matrix *u) {
  const sp_operator *add = &spmv->semiring.add, *multiply = &spmv->semiring.multiply;
  if (add->code != SP_PLUS || !sp_is_float(add->z)) return false;
  if (u->values.iso || u->values.type.code != add->z.code) return false;
  if (multiply->code == (spmv->vector_first ? SP_FIRST : SP_SECOND)) return true;
  return multiply->code == SP_TIMES && (A->values.iso || A->values.type.code == add->z.code);
}

// In such a product, whether A's entries have weights of their own. If not, they share
// sp_common_factor.
SP_INLINE bool sp_is_weighted(const sp_spmv_op *spmv, const sp_matrix *A) {
  return sp_reads_matrix(spmv) && !A->values.iso;
}

SP_INLINE double sp_common_factor(const sp_spmv_op *spmv, const sp_matrix *A) {
  return sp_reads_matrix(spmv) ? sp_read(A->values, 0, spmv->semiring.add.z).f : 1;
}

// A matrix's entries as kernels/cuda/spmv/panels.cuh arranges them.
typedef struct {
  int64_t count, nrows, steps; // The panels, and the subrows and steps of each.
  int64_t later_subrows;       // The subrows that are not the first of their row.
  int64_t sum_bytes;           // The size of the sums that the panels were made for.
  int64_t *starts;             // Where each step of each panel starts in the arrays below.
  int32_t *columns;
  uint16_t *slots;         // Each entry's subrow, within its panel.
  void *weights;           // NULL if they were made for an unweighted product.
  int64_t *subrows_before; // For each row, the later subrows of the rows before it.
} sp_spmv_panels;

enum { SP_PLAN_NONE, SP_PLAN_FIRST, SP_PLAN_FINAL };

// What the GPU keeps about a matrix that is multiplied by dense vectors again and again.
typedef struct {
  int64_t products; // The SpMVs before this one.
  int stage;        // The kernel raises it when it changes the plan.
  bool *present;    // The rows that have entries. NULL if all do.
  int64_t filled_count;
  bool is_light; // It is small and has only short rows, so that balancing them would not repay a
                 // launch.

  // For SpMV by runs, which is planned first.
  uint32_t *codes;     // Each entry's column or its rank, and a flag if it ends its row.
  int32_t *first_rows; // For each run of entries, how many filled rows end before it.
  int32_t *filled;     // `present` as a list.
  int32_t *ranked;     // The columns that have entries, busiest first. NULL if none stand out.
  int64_t ranked_count;

  // If there are panels, they serve products of the type and weighting that they were made for.
  sp_spmv_panels panels;
  bool values_may_change; // The caller owns them, so a plan must not copy them.
} sp_spmv_plan;

#endif
