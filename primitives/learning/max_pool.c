// sprig_max_pool and its gradient. Both gather a value for each entry of P and each channel, and
// then reduce each row of P, or of its transpose. So neither needs atomics, and sums have one
// order.
#include <inttypes.h>

#include "primitives/graphblas/factors.h"
#include "primitives/learning/summary.h"
#include "sprig/convolution.h"

static sp_status check_count(const char *what, int64_t count) {
  if (count <= (int64_t)GrB_INDEX_MAX + 1) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "there are %" PRId64 " %s, but the limit is %" PRIu64, count,
                 what, GrB_INDEX_MAX + 1);
}

// Includes the factors of P X, or of P' G.
static sp_status include(sp_operation *operation, sp_factor_inputs *factors, GrB_Matrix P,
                         GrB_Matrix dense, const char *name, GrB_Descriptor desc) {
  SP_TRY(sp_check_object(P, SP_IS_Matrix, "P"));
  SP_TRY(sp_check_object(dense, SP_IS_Matrix, name));
  SP_TRY(sp_check_cast(dense->container.type, sp_built_in(SP_FP64), name));
  SP_TRY(sp_check_cast(P->container.type, sp_built_in(SP_FP64), "P"));
  const sp_container *windows = &P->container, *cells = &dense->container;
  if (cells->nrows != (desc ? windows->nrows : windows->ncols))
    return SP_FAIL(GrB_DIMENSION_MISMATCH,
                   "%s is %" PRId64 " x %" PRId64
                   ", but needs a row for each %s of P, which is %" PRId64 " x %" PRId64,
                   name, cells->nrows, cells->ncols, desc ? "row" : "column", windows->nrows,
                   windows->ncols);
  SP_TRY(sp_include_factors(operation, factors, P, dense, desc));
  return check_count("entries in P", P->container.storage.shape.nvals);
}

// Makes the matrix with a row for each channel of each window, channel by channel, that holds the
// window's values. Its columns count pixels from 1, so that the zero of an empty row is no pixel.
static sp_status list_candidates(sp_operation *operation, sp_matrix *candidates, sp_matrix P,
                                 sp_matrix X) {
  int64_t channels = X.ncols;
  SP_TRY(sp_transpose(operation, &X));
  SP_TRY(sp_gather_cells(operation, &X, sp_consecutive(0, channels),
                         (sp_indices){P.nvals, 0, P.columns}));

  sp_matrix pixels = sp_array_view(P.columns, P.nvals, SP_INT32), offsets;
  SP_TRY(sp_combine_scalar(operation, &pixels, SP_PLUS, sp_integer(1)));
  P.columns = pixels.values.data;
  P.ncols++;
  // The Kronecker product with a column of ones stacks copies of P.
  SP_TRY(sp_new_constant(operation, &P.values, sp_integer(true), sp_built_in(SP_BOOL)));
  SP_TRY(sp_new_sequence(operation, &offsets, channels + 1, SP_INT64));
  sp_matrix ones = {SP_CSR,
                    .nrows = channels,
                    .ncols = 1,
                    .nvals = channels,
                    .offsets = offsets.values.data,
                    .values = P.values};
  SP_TRY(SP_NEW_ZEROED(&operation->scope, ones.columns, channels));
  SP_TRY(sp_kronecker_product(operation, candidates, ones, P,
                              sp_operator_on(SP_FIRST, P.values.type), NULL));
  candidates->values = X.values;
  return SP_OK;
}

// Fills the full matrix T, by column, with the best value of each row of candidates, or its column.
static sp_status find_best(sp_operation *operation, sp_matrix *T, const sp_matrix *candidates,
                           bool gives_column) {
  const double *best;
  SP_TRY(sp_summarise_rows(operation, &best, candidates,
                           (sp_summary){SP_BEST_ENTRY, .gives_column = gives_column}));
  T->values = sp_array_view(best, T->nvals, gives_column ? SP_INT64 : SP_FP64).values;
  T->by_column = true;
  return gives_column ? sp_combine_scalar(operation, T, SP_MINUS, sp_integer(1)) : SP_OK;
}

// `positions` may be NULL.
static sp_status pool(sp_operation *operation, sp_matrix *Y, sp_matrix *positions,
                      sp_factor_inputs factors) {
  sp_matrix P, X, candidates;
  sp_container *images = factors.B.container;
  SP_TRY(sp_view_factor(operation, &P, factors.A, sp_built_in(SP_UNUSED), false));
  SP_TRY(sp_new_filled(operation, Y, P.nrows, images->ncols, 0));
  if (positions) SP_TRY(sp_new_filled(operation, positions, P.nrows, images->ncols, -1));
  if (P.nvals == 0 || Y->nvals == 0) return SP_OK;

  // Either order will do, so X keeps its own.
  sp_matrix like = sp_full_matrix(images->nrows, images->ncols,
                                  (sp_values){.type = sp_real_type_for(images->type)});
  like.by_column = images->storage.shape.by_column;
  SP_TRY(sp_view_like(operation, &X, factors.B, &like));
  SP_TRY(list_candidates(operation, &candidates, P, X));
  SP_TRY(find_best(operation, Y, &candidates, false));
  return positions ? find_best(operation, positions, &candidates, true) : SP_OK;
}

static sp_status check_positions(GrB_Matrix Positions, int64_t windows, int64_t channels) {
  SP_TRY(sp_check_object(Positions, SP_IS_Matrix, "Positions"));
  sp_container *positions = &Positions->container;
  if (positions->type.code != SP_INT32 && positions->type.code != SP_INT64)
    return SP_FAIL(GrB_DOMAIN_MISMATCH, "Positions must be of INT32 or INT64");
  return sp_check_like((sp_input){positions, false, positions->nrows, positions->ncols},
                       "Positions", (sp_input){NULL, false, windows, channels}, "the pooled image");
}

static sp_status max_pool(sp_operation *operation, GrB_Matrix Y, GrB_Matrix Positions, GrB_Matrix P,
                          GrB_Matrix X) {
  sp_write_back output = sp_whole_output(Y);
  sp_factor_inputs factors;
  SP_TRY(sp_check_output(output));
  SP_TRY(include(operation, &factors, P, X, "X", NULL));
  int64_t windows = factors.A.nrows, channels = factors.B.ncols;
  SP_TRY(check_count("cells in Y", windows * channels));
  if (Positions) {
    SP_TRY(check_positions(Positions, windows, channels));
    // It is written last, which then cannot fail.
    SP_TRY(sp_check_not_divided(&Positions->container));
    if (Positions == Y || Positions->container.ownership != SP_OWNED)
      return SP_FAIL(GrB_INVALID_VALUE, "Positions must be neither Y nor wrapped");
  }
  SP_TRY(sp_start_for(operation, output, windows, channels, sp_built_in(SP_FP64)));

  sp_matrix maxima, positions;
  SP_TRY(pool(operation, &maxima, Positions ? &positions : NULL, factors));
  if (Positions) SP_TRY(sp_convert(operation, &positions, Positions->container.type));
  SP_TRY(sp_write_output(operation, output, maxima));
  return Positions ? sp_commit(operation, &Positions->container, &positions) : SP_OK;
}

sprig_status sprig_max_pool(GrB_Matrix Y, GrB_Matrix Positions, GrB_Matrix P, GrB_Matrix X) {
  sp_operation operation = {.name = "sprig_max_pool"};
  return SP_RUN(&operation, Y, max_pool(&operation, Y, Positions, P, X));
}

// Each pixel sums G over those of its windows that it won. `factors` are P' and G.
static sp_status unpool(sp_operation *operation, sp_matrix *T, sp_factor_inputs factors,
                        sp_container *positions) {
  sp_matrix covers, winners, won;
  sp_type index = positions->type;
  SP_TRY(sp_view_factor(operation, &covers, factors.A, sp_built_in(SP_UNUSED), false));
  if (covers.nvals == 0 || positions->ncols == 0)
    return sp_new_filled(operation, T, covers.nrows, positions->ncols, 0);

  sp_indices windows = {covers.nvals, 0, covers.columns};
  sp_indices channels = sp_consecutive(0, positions->ncols);
  sp_matrix like = sp_full_matrix(positions->nrows, positions->ncols, (sp_values){.type = index});
  like.by_column = positions->storage.shape.by_column;
  SP_TRY(sp_view(operation, &winners, positions, false));
  SP_TRY(sp_conform(operation, &winners, &like, -1));
  SP_TRY(sp_gather_cells(operation, &winners, windows, channels));
  SP_TRY(sp_number_entries(operation, &covers, index, false));
  sp_broadcasting is_winner = {winners, sp_as_one_row(&covers),
                               .ewise.op = {SP_EQ, sp_built_in(SP_BOOL), index, index, NULL, NULL}};
  SP_TRY(sp_broadcast_entries(operation, &won, &is_winner));

  sp_container *G = factors.B.container;
  SP_TRY(sp_view_full(operation, T, G, sp_real_type_for(G->type)));
  SP_TRY(sp_gather_cells(operation, T, windows, channels));
  SP_TRY(sp_zero_unless(operation, T, won.values.data));
  return sp_sum_segments(operation, T, covers.offsets, covers.nrows);
}

static sp_status max_pool_gradient(sp_operation *operation, sp_write_back output, GrB_Matrix G,
                                   GrB_Matrix P, GrB_Matrix Positions) {
  sp_factor_inputs factors;
  sp_matrix T;
  SP_TRY(sp_check_output(output));
  SP_TRY(include(operation, &factors, P, G, "G", GrB_DESC_T0));
  SP_TRY(check_positions(Positions, factors.B.nrows, factors.B.ncols));
  SP_TRY(sp_include(operation, &Positions->container));
  SP_TRY(sp_start_for(operation, output, factors.A.nrows, factors.B.ncols, sp_built_in(SP_FP64)));
  SP_TRY(unpool(operation, &T, factors, &Positions->container));
  return sp_write_output(operation, output, T);
}

sprig_status sprig_max_pool_gradient(GrB_Matrix C, GrB_Matrix G, GrB_Matrix P,
                                     GrB_Matrix Positions) {
  sp_operation operation = {.name = "sprig_max_pool_gradient"};
  return SP_RUN(&operation, C, max_pool_gradient(&operation, sp_whole_output(C), G, P, Positions));
}
