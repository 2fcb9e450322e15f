// GrB_mxv and GrB_vxm. A product either *pulls* into each output from a dense vector (SpMV), or
// *pushes* a sparse vector's entries along their rows (SpMSpV), whichever is less work.
#include <inttypes.h>

#include "kernels/runtime/trace.h"
#include "lib/execution/gather.h"
#include "lib/execution/transposes.h"
#include "lib/execution/tuning.h"
#include "primitives/graphblas/dense_vector.h"
#include "primitives/graphblas/factors.h"
#include "primitives/graphblas/spmv_plans.h"

typedef struct {
  sp_container *matrix, *vector;
  bool pulls_transpose; // Pulling reads the transpose's rows, and pushing the matrix's own.
  int64_t outputs;
  sp_spmv_op product;
} multiplication;

static double admitted_outputs(sp_write_back output, int64_t outputs) {
  if (!output.mask) return (double)outputs;
  int64_t nvals = output.mask->storage.shape.nvals;
  if (!sp_asks(output.desc, SP_COMPLEMENT)) return (double)nvals;
  return (double)(outputs - nvals);
}

static bool lists_few_outputs(sp_write_back output) {
  if (!output.mask || sp_asks(output.desc, SP_COMPLEMENT)) return false;
  const sp_matrix *mask = &output.mask->storage.shape;
  return mask->format == SP_CSR && mask->nvals < mask->ncols / SP_THIN_MASK_RATIO;
}

typedef struct {
  double push, pull;
} costs;

// Estimates both directions from the mean degrees.
static costs estimate(const multiplication *m, sp_write_back output) {
  double nvals = (double)m->matrix->storage.shape.nvals;
  int64_t inputs = m->vector->ncols, active = m->vector->storage.shape.nvals;
  double push = SP_PUSH_COST * nvals * (double)active / (double)sp_max(inputs, 1);
  double pull = nvals * admitted_outputs(output, m->outputs) / (double)sp_max(m->outputs, 1);
  if (sp_can_stop_early(&m->product.semiring.add)) pull /= SP_EARLY_EXIT_SAVING;
  if (!m->product.listed) pull += (double)m->outputs / SP_PUSH_COST;
  if (!sp_is_dense(&m->vector->storage.shape)) pull += (double)inputs / SP_PUSH_COST;
  return (costs){push, pull};
}

// The CPU's push reads a full matrix as it lies, by rows or by columns.
static bool stays_full(const multiplication *m, sp_memory_space space) {
  return space == SP_HOST && m->matrix->storage.shape.format == SP_FULL &&
         !sp_reads_coordinate(&m->product.semiring.multiply);
}

static bool chooses_pull(const multiplication *m, costs cost, sp_memory_space space) {
  double nvals = (double)m->matrix->storage.shape.nvals;
  int64_t inputs = m->vector->ncols, active = m->vector->storage.shape.nvals;
  if (sp_forced_direction() != SP_DIRECTION_AUTO) return sp_forced_direction() == SP_PULL;
  if (stays_full(m, space)) return false;
  // A bitmap is read along its lines, unless it is on a GPU, which transposes cheaply.
  const sp_matrix *stored = &m->matrix->storage.shape;
  if (space == SP_HOST && sp_is_dense(stored)) return stored->by_column == m->pulls_transpose;
  // On a GPU only a pull adds in the same order every time, which iterations on full vectors rely
  // on. The CPU's push gives the same bits, and spares a transpose that would be used only once.
  if (active == inputs && inputs > 1 && (double)m->outputs <= SP_PUSH_COST * nvals)
    return space == SP_DEVICE || !m->pulls_transpose || sp_transpose_repays(m->matrix, space);
  bool pulls = cost.pull < cost.push + (space == SP_DEVICE ? SP_PUSH_LAUNCH_COST : 0);
  return pulls != m->pulls_transpose || sp_transpose_repays(m->matrix, space) ? pulls : !pulls;
}

static sp_status view_dense_input(sp_operation *operation, sp_matrix *u, const multiplication *m) {
  const sp_operator *multiply = &m->product.semiring.multiply;
  bool vector_first = m->product.vector_first;
  bool read = vector_first ? sp_reads_x(multiply) : sp_reads_y(multiply);
  sp_type type = !read ? m->vector->type : vector_first ? multiply->x : multiply->y;
  SP_TRY(sp_view_dense_vector(operation, u, m->vector, type));
  // The kernels that sum floats need a value at each index, so they cannot read an iso vector.
  bool sums = operation->scope.space == SP_DEVICE || m->product.semiring.add.code == SP_PLUS;
  return read && u->values.iso && sp_is_float(type) && sums && !m->product.listed
             ? sp_expand_values(operation, u)
             : SP_OK;
}

static sp_status pull(sp_operation *operation, sp_matrix *T, const multiplication *m) {
  sp_matrix A, u;
  sp_trace_kernel("pull");
  SP_TRY(view_dense_input(operation, &u, m));
  SP_TRY(sp_view(operation, &A, m->matrix, m->pulls_transpose));
  SP_TRY(sp_compress(operation, &A));
  SP_TRY(sp_spmv_with_plan(operation, T, m->matrix, m->pulls_transpose, &A, &u, &m->product));
  if (!m->product.listed) return SP_OK;

  sp_matrix by_mask_entry = *T;
  *T = m->product.mask.mask;
  T->values = by_mask_entry.values;
  return sp_keep_entries(operation, T, &(sp_filter){.verdicts = by_mask_entry.present});
}

static sp_status push(sp_operation *operation, sp_matrix *T, const multiplication *m) {
  sp_matrix A, u;
  sp_trace_kernel("push");
  // Seen as a pull would see it, a full vector gives the same result.
  bool full = m->vector->storage.shape.format == SP_FULL && operation->scope.space == SP_HOST;
  SP_TRY(full ? view_dense_input(operation, &u, m) : sp_view(operation, &u, m->vector, false));
  SP_TRY(sp_compress(operation, &u));
  SP_TRY(sp_view(operation, &A, m->matrix, !m->pulls_transpose));
  if (!stays_full(m, operation->scope.space)) SP_TRY(sp_compress(operation, &A));
  return operation->kernels->spmspv(&operation->scope, T, &A, &u, &m->product);
}

// Whether the matrix or its transpose is hypersparse, so that a pull would cost a dimension.
static bool is_hypersparse(const sp_operation *operation, const multiplication *m) {
  int64_t longer = sp_max(m->matrix->nrows, m->matrix->ncols);
  return sp_lists_rows(operation, longer, m->matrix->storage.shape.nvals) &&
         sp_forced_direction() == SP_DIRECTION_AUTO;
}

// SECONDI would give a row's place in the list. So u's values become the rows' indices, and the
// operator passes those on.
static sp_status give_row_indices(sp_operation *operation, sp_matrix *u, sp_spmv_op *product,
                                  const sp_hyper *A) {
  sp_operator *multiply = &product->semiring.multiply;
  sp_matrix numbered = *u;
  SP_TRY(sp_embed_columns(operation, &numbered, A->rows, A->nrows));
  SP_TRY(sp_number_entries(operation, &numbered, multiply->z, true));
  u->values = numbered.values;
  *multiply = sp_operator_on(product->vector_first ? SP_FIRST : SP_SECOND, multiply->z);
  return SP_OK;
}

static sp_status push_listed_rows(sp_operation *operation, sp_matrix *T, const multiplication *m) {
  sp_hyper A;
  sp_matrix u;
  sp_trace_kernel("push");
  SP_TRY(sp_view_hyper(operation, &A, m->matrix, !m->pulls_transpose));
  SP_TRY(sp_compress(operation, &A.stored));
  SP_TRY(sp_view(operation, &u, m->vector, false));
  if (sp_is_hypersparse(&A)) SP_TRY(sp_keep_columns(operation, &u, A.rows));
  SP_TRY(sp_compress(operation, &u));
  if (u.nvals == 0) return SP_OK;
  sp_spmv_op product = m->product;
  if (product.semiring.multiply.code == SP_SECONDI)
    SP_TRY(give_row_indices(operation, &u, &product, &A));
  return operation->kernels->spmspv(&operation->scope, T, &A.stored, &u, &product);
}

// Mean degrees misjudge a few vertices that have very many edges, as a search soon meets in a
// skewed graph. A push counts them before it begins, so it is told how many would make a pull the
// cheaper.
static sp_status push_or_pull(sp_operation *operation, sp_matrix *T, multiplication *m,
                              costs cost) {
  if (is_hypersparse(operation, m)) return push_listed_rows(operation, T, m);
  if (chooses_pull(m, cost, operation->scope.space)) return pull(operation, T, m);
  if (sp_forced_direction() == SP_DIRECTION_AUTO &&
      (!m->pulls_transpose || sp_transpose_is_free(m->matrix)))
    m->product.most_products = 1 + (int64_t)(cost.pull / SP_PUSH_COST);
  SP_TRY(push(operation, T, m));
  return T->nvals == SP_DECLINED ? pull(operation, T, m) : SP_OK;
}

static sp_status check(multiplication *m, sp_write_back output, GrB_Semiring semiring, GrB_Matrix A,
                       GrB_Vector u, bool vector_first) {
  sp_input input;
  SP_TRY(sp_check_output(output));
  SP_CHECK(Semiring, semiring);
  SP_CHECK(Vector, u);
  SP_TRY(sp_check_input(&input, A, SP_IS_Matrix, output.desc,
                        vector_first ? SP_TRANSPOSE_SECOND : SP_TRANSPOSE_FIRST));
  *m = (multiplication){input.container,
                        SP_CONTAINER(u),
                        input.transposed != vector_first,
                        vector_first ? input.ncols : input.nrows,
                        {semiring->semiring, .vector_first = vector_first}};
  if (m->vector->ncols != (vector_first ? input.nrows : input.ncols))
    return SP_FAIL(GrB_DIMENSION_MISMATCH,
                   "a vector of size %" PRId64 " cannot multiply %" PRId64 " x %" PRId64
                   " from the %s",
                   m->vector->ncols, input.nrows, input.ncols, vector_first ? "left" : "right");
  const sp_operator *multiply = &semiring->semiring.multiply;
  SP_TRY(sp_check_cast(m->matrix->type, vector_first ? multiply->y : multiply->x, "the matrix"));
  return sp_check_cast(m->vector->type, vector_first ? multiply->x : multiply->y, "the vector");
}

static sp_status multiply(sp_operation *operation, sp_write_back output, GrB_Semiring semiring,
                          GrB_Matrix A, GrB_Vector u, bool vector_first) {
  multiplication m;
  SP_TRY(check(&m, output, semiring, A, u, vector_first));
  sp_include_operator(operation, &m.product.semiring.add);
  sp_include_operator(operation, &m.product.semiring.multiply);
  SP_TRY(sp_include(operation, m.matrix));
  SP_TRY(sp_include(operation, m.vector));
  if (output.mask) SP_TRY(sp_materialize(output.mask));
  m.product.listed = lists_few_outputs(output);
  costs cost = estimate(&m, output);
  sp_estimate_work(operation, (int64_t)fmin(cost.push, cost.pull));

  sp_matrix T = sp_empty_matrix(1, m.outputs, m.product.semiring.add.z);
  SP_TRY(sp_start_for(operation, output, 1, m.outputs, T.values.type));
  if (output.mask) {
    sp_write_rule rule;
    SP_TRY(sp_view_rule(operation, &rule, output, sp_output_rows(output)));
    bool admits_all = rule.target.complemented && rule.target.mask.nvals == 0;
    m.product.masked = !admits_all || operation->scope.space != SP_HOST;
    output.mask_applied = true;
    m.product.mask = rule.target;
  }
  if (m.matrix->storage.shape.nvals > 0 && m.vector->storage.shape.nvals > 0 &&
      !sp_admits_nothing(operation, output))
    SP_TRY(push_or_pull(operation, &T, &m, cost));
  return sp_write_output(operation, output, T);
}

static GrB_Info run(sp_mxv_arguments a) {
  if (sp_is_divided(a.A)) return a.A->container.divided->mxv(a);
  sp_operation operation = {.name = a.vector_first ? "GrB_vxm" : "GrB_mxv", .runs_source = true};
  sp_write_back output = SP_OUTPUT(Vector, a.w, a.mask, a.accum, a.desc);
  return SP_RUN(&operation, a.w,
                multiply(&operation, output, a.semiring, a.A, a.u, a.vector_first));
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                 GrB_Matrix A, GrB_Vector u, GrB_Descriptor desc) {
  return run((sp_mxv_arguments){w, mask, accum, semiring, A, u, desc, false});
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring,
                 GrB_Vector u, GrB_Matrix A, GrB_Descriptor desc) {
  return run((sp_mxv_arguments){w, mask, accum, semiring, A, u, desc, true});
}
