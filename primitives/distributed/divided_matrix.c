#include "primitives/distributed/divided_matrix.h"

#include "primitives/distributed/blocks.h"
#include "primitives/distributed/divide.h"
#include "primitives/distributed/mxv.h"
#include "primitives/distributed/vectors.h"

// The rows are counted on the way, while each is still on one rank.
static sp_status transpose_shares(sp_divided_matrix *made, sp_collective *collective,
                                  GrB_Matrix rows, const sprig_divide_options *options) {
  SP_TRY(sp_count_rows(&made->row_lengths, rows, false));
  SP_TRY(sp_make_whole(&made->row_lengths, collective, &made->partition));
  SP_TRY(sp_divide_transpose(&made->share, &made->partition, collective, rows, options));
  return sp_narrow_vector(&made->row_lengths, sp_rows_of(&made->partition, collective->rank));
}

static sp_status make_share(sp_divided_matrix *made, sp_collective *collective, GrB_Matrix rows,
                            bool symmetric, const sprig_divide_options *options) {
  SP_TRY(sp_divide(&made->share, &made->partition, collective, rows, symmetric ? options : NULL));
  SP_TRY(sp_check_square_shape(sp_all_rows(&made->partition), made->share->container.ncols));
  if (symmetric) return SP_OK;
  GrB_Matrix own_rows = made->share;
  made->share = NULL;
  sp_status status = transpose_shares(made, collective, own_rows, options);
  GrB_free(&own_rows);
  return status;
}

static sp_status multiply(sp_mxv_arguments arguments) {
  const sp_divided_matrix *A = sp_divided_of(arguments.A);
  SP_TRY(sp_settle_divided(arguments.A));
  arguments.A = A->share;
  return sp_mxv_on_whole_vectors(arguments, !A->row_lengths, &A->partition, A->comm);
}

static void release(const sp_divided *divided) {
  sp_divided_matrix_free(&(sp_divided_matrix *){(sp_divided_matrix *)divided});
}

sp_status sp_divided_matrix_new(sp_divided_matrix **divided, sp_collective *collective,
                                GrB_Matrix rows, bool symmetric,
                                const sprig_divide_options *options) {
  sp_divided_matrix *made = *divided = sp_calloc(1, sizeof *made);
  if (!made) return SP_OUT_OF_MEMORY;
  made->comm = collective->comm;
  sprig_divide_options of_rows = options ? *options : (sprig_divide_options){0};
  sprig_layout layout = made->layout = of_rows.layout;
  if ((unsigned)layout > SPRIG_LAYOUT_GRID)
    return SP_FAIL(GrB_INVALID_VALUE, "%d is not a layout", (int)layout);
  of_rows.layout = SPRIG_LAYOUT_ROWS;
  SP_TRY(make_share(made, collective, rows, symmetric, &of_rows));
  SP_TRY(sp_local_matrix_new(&made->local, collective, &made->partition, made->share, layout));

  GrB_Index n = (GrB_Index)sp_all_rows(&made->partition), nvals;
  SP_TRY(GrB_Matrix_nvals(&nvals, made->share));
  SP_TRY(sp_sum_counts(collective, &nvals));
  SP_TRY(sp_container_new(&made->handle, SP_IS_Matrix, made->share->container.type, n, n));
  made->base = (sp_divided){(int64_t)nvals, multiply, sp_reduce_divided, sp_map_rows, sp_fold_rows,
                            release,        false};
  made->handle->container.divided = &made->base;
  return SP_OK;
}

void sp_divided_matrix_free(sp_divided_matrix **divided) {
  if (!*divided) return;
  GrB_free(&(*divided)->handle);
  GrB_free(&(*divided)->rows);
  GrB_free(&(*divided)->share);
  GrB_free(&(*divided)->row_lengths);
  sp_local_matrix_free(&(*divided)->local);
  sp_free(*divided);
  *divided = NULL;
}
