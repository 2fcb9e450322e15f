// The results of a study's function, and when two of them agree.
#include "graphs/study/study.h"
#include "lib/comm/collectives.h"

void sp_result_free(sprig_study_result *result) {
  GrB_free(&result->vector);
  for (size_t i = 0; i < SP_LENGTH(result->shares); i++) GrB_free(&result->shares[i]);
  *result = (sprig_study_result){0};
}

sprig_status sp_result_finish(const sprig_study_result *result) {
  if (!result->vector && !result->shares[0] && !result->shares[1])
    return SP_FAIL(GrB_INVALID_VALUE, "the study's function made no vector or share to compare");
  if (result->vector) SP_TRY(GrB_Vector_wait(result->vector, GrB_MATERIALIZE));
  for (size_t i = 0; i < SP_LENGTH(result->shares); i++)
    if (result->shares[i]) SP_TRY(GrB_Matrix_wait(result->shares[i], GrB_MATERIALIZE));
  return sp_check_reserved(result->reserved, SP_LENGTH(result->reserved));
}

typedef struct {
  GrB_Index nrows, ncols, nvals;
} shape;

static sprig_status find_shape(shape *s, GrB_Matrix A) {
  SP_TRY(GrB_Matrix_nrows(&s->nrows, A));
  SP_TRY(GrB_Matrix_ncols(&s->ncols, A));
  return GrB_Matrix_nvals(&s->nvals, A);
}

// A and B have `nvals` entries each, and D is empty.
static sprig_status compare_values(bool *close, GrB_Matrix D, GrB_Matrix A, GrB_Matrix B,
                                   GrB_Index nvals, double tolerance) {
  GrB_Index in_both;
  bool differ;
  SP_TRY(GrB_eWiseMult(D, NULL, NULL, GrB_NE_FP64, A, B, NULL));
  SP_TRY(GrB_Matrix_nvals(&in_both, D));
  SP_TRY(GrB_reduce(&differ, NULL, GrB_LOR_MONOID_BOOL, D, NULL));
  *close = in_both == nvals;
  if (!*close || !differ) return GrB_SUCCESS;

  // D<D> = |A - B|. The mask leaves out equal infinities, whose difference is NaN.
  double distance;
  SP_TRY(GrB_eWiseMult(D, D, NULL, GrB_MINUS_FP64, A, B, GrB_DESC_R));
  SP_TRY(GrB_apply(D, NULL, NULL, GrB_ABS_FP64, D, NULL));
  SP_TRY(GrB_reduce(&distance, NULL, GrB_PLUS_MONOID_FP64, D, NULL));
  *close = distance <= tolerance;
  return GrB_SUCCESS;
}

// Sets *agrees to false if the matrices differ, and never to true.
static sprig_status compare_matrices(bool *agrees, GrB_Matrix A, GrB_Matrix B, double tolerance) {
  shape a, b;
  if (!A || !B) {
    *agrees &= A == B;
    return GrB_SUCCESS;
  }
  SP_TRY(find_shape(&a, A));
  SP_TRY(find_shape(&b, B));
  *agrees &= a.nrows == b.nrows && a.ncols == b.ncols && a.nvals == b.nvals;
  if (!*agrees) return GrB_SUCCESS;
  GrB_Matrix D;
  SP_TRY(GrB_Matrix_new(&D, GrB_FP64, a.nrows, a.ncols));
  sprig_status status = compare_values(agrees, D, A, B, a.nvals, tolerance);
  GrB_free(&D);
  return status;
}

// Gathers a divided matrix on rank 0, and compares it there. `share` is NULL if there is no matrix.
static sprig_status compare_shares(bool *agrees, GrB_Matrix share, GrB_Matrix expected,
                                   double tolerance, sprig_comm comm) {
  GrB_Matrix whole = NULL;
  if (share) SP_TRY(sprig_gather_matrix(&whole, share, 0, comm));
  sprig_status status =
      sp_comm_rank(comm) == 0 ? compare_matrices(agrees, whole, expected, tolerance) : GrB_SUCCESS;
  GrB_free(&whole);
  return status;
}

// Makes a matrix of one column, unless v is NULL. The caller frees it even after a failure.
static sprig_status as_column(GrB_Matrix *column, GrB_Vector v) {
  GrB_Index size;
  if (!v) return GrB_SUCCESS;
  SP_TRY(GrB_Vector_size(&size, v));
  SP_TRY(GrB_Matrix_new(column, GrB_FP64, size, 1));
  return GrB_Col_assign(*column, NULL, NULL, v, GrB_ALL, size, 0, NULL);
}

// Compares each rank's whole vector, if it has one, with that of rank 0. They are columns.
static sprig_status compare_copies(bool *agrees, GrB_Matrix own, double tolerance,
                                   sprig_comm comm) {
  GrB_Matrix nothing = NULL, first = NULL;
  bool is_close = true, all[SPRIG_MOST_STUDY_RANKS];
  sprig_status status = GrB_Matrix_new(&nothing, GrB_FP64, 0, 1);
  if (status == GrB_SUCCESS)
    status = sprig_gather_matrix(&first, own && sp_comm_rank(comm) == 0 ? own : nothing,
                                 SPRIG_EVERY_RANK, comm);
  if (status == GrB_SUCCESS) {
    if (own) status = compare_matrices(&is_close, own, first, tolerance);
    status = sp_agree(comm, status, all, &is_close, sizeof is_close);
  }
  if (status == GrB_SUCCESS) *agrees &= !memchr(all, false, (size_t)sp_comm_size(comm));
  GrB_free(&nothing);
  GrB_free(&first);
  return status;
}

static sprig_status compare_vectors(bool *agrees, const sprig_study_result *result,
                                    GrB_Vector expected, double tolerance, sprig_comm comm) {
  GrB_Matrix U = NULL, V = NULL;
  sprig_status status = as_column(&U, result->vector);
  if (status == GrB_SUCCESS) status = as_column(&V, expected);
  if (status == GrB_SUCCESS)
    status = result->is_vector_divided ? compare_shares(agrees, U, V, tolerance, comm)
                                       : compare_copies(agrees, U, tolerance, comm);
  if (status == GrB_SUCCESS && !result->is_vector_divided && sp_comm_rank(comm) == 0)
    status = compare_matrices(agrees, U, V, tolerance);
  GrB_free(&U);
  GrB_free(&V);
  return status;
}

sprig_status sp_compare_results(bool *agrees, const sprig_study_result *result,
                                const sprig_study_result *expected, double tolerance,
                                sprig_comm comm) {
  static const sprig_study_result nothing;
  if (!expected) expected = &nothing;
  *agrees = true;
  for (size_t i = 0; i < SP_LENGTH(result->shares); i++)
    SP_TRY(compare_shares(agrees, result->shares[i], expected->shares[i], tolerance, comm));
  return compare_vectors(agrees, result, expected->vector, tolerance, comm);
}
