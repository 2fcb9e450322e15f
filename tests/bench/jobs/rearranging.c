// Calls that keep every entry and compute nothing: a transpose, a permutation, and the ways between
// a matrix and tuples. Tuples are given in no order.
#include "graphs/generators/random.h"
#include "kernels/runtime/device.h"
#include "kernels/runtime/memory.h"
#include "tests/bench/matrix_call.h"
#include "tests/bench/report.h"
#include "tests/bench/verify.h"
#include "tests/bench/watch.h"
#include "tests/bench/workload.h"

typedef enum { TRANSPOSE, PERMUTE, BUILD, EXTRACT, FROM_EDGES, FROM_DEVICE } call_kind;

typedef struct {
  call_kind kind;
  const csr *A;
  GrB_Matrix *input, result;
  sprig_graph graph;
  GrB_Index *rows, *columns;
  float *values;
  double *weights;     // In place of those, for a graph.
  GrB_Index *names;    // The input's index for each of the result's, if they differ.
  uint64_t *on_device; // The rows, the columns and the weights, end to end.
  csr found;
} rearrangement;

static bool makes_graph(const rearrangement *r) {
  return r->kind == FROM_EDGES || r->kind == FROM_DEVICE;
}

static sprig_status make_permutation(rearrangement *r, uint64_t seed) {
  uint32_t *order;
  SP_TRY(ALLOCATE(r->names, r->A->rows));
  SP_TRY(ALLOCATE(order, r->A->rows));
  sp_random_order(order, (uint32_t)r->A->rows, (sp_random){seed});
  for (int64_t i = 0; i < r->A->rows; i++) r->names[i] = order[i];
  free(order);
  return GrB_SUCCESS;
}

static sprig_status make_tuples(rearrangement *r) {
  // A prime above any count, so that its multiples reach every place once.
  const uint64_t step = (UINT64_C(1) << 63) - 25;
  const csr *A = r->A;
  SP_TRY(ALLOCATE(r->rows, A->entries));
  SP_TRY(ALLOCATE(r->columns, A->entries));
  SP_TRY(makes_graph(r) ? ALLOCATE(r->weights, A->entries) : ALLOCATE(r->values, A->entries));
  if (r->kind == EXTRACT) return GrB_SUCCESS;
#pragma omp parallel for schedule(dynamic, 256)
  for (int64_t row = 0; row < A->rows; row++)
    for (int64_t p = A->offsets[row]; p < A->offsets[row + 1]; p++) {
      uint64_t place = (uint64_t)((unsigned __int128)p * step % A->entries);
      r->rows[place] = row;
      r->columns[place] = A->indices[p];
      if (r->weights)
        r->weights[place] = A->values[p];
      else
        r->values[place] = A->values[p];
    }
  return GrB_SUCCESS;
}

static size_t device_bytes(const rearrangement *r) {
  return 3 * r->A->entries * sizeof *r->on_device;
}

static sprig_status copy_to_device(rearrangement *r) {
  const void *arrays[] = {r->rows, r->columns, r->weights};
  SP_TRY(sp_allocate((void **)&r->on_device, SP_DEVICE, device_bytes(r)));
  for (int k = 0; k < 3; k++)
    SP_TRY(sp_device_copy(r->on_device + k * r->A->entries, SP_DEVICE, arrays[k],
                          device_bytes(r) / 3));
  return GrB_SUCCESS;
}

static sprig_status prepare(void *state, bool first) {
  (void)first;
  rearrangement *r = state;
  SP_TRY(GrB_Matrix_free(&r->result));
  SP_TRY(sprig_graph_free(&r->graph));
  return renew_matrix(r->input);
}

static sprig_status make_graph(rearrangement *r) {
  GrB_Matrix lent;
  uint64_t count = r->A->entries, *there = r->on_device;
  SP_TRY(there ? sprig_graph_from_edges(&r->graph, there, there + count,
                                        (double *)(there + 2 * count), count,
                                        &(sprig_graph_options){.on_device = true})
               : sprig_graph_from_edges(&r->graph, r->rows, r->columns, r->weights, count, NULL));
  SP_TRY(sprig_graph_matrix(&lent, r->graph));
  return GrB_Matrix_wait(lent, GrB_MATERIALIZE);
}

static sprig_status call(void *state) {
  rearrangement *r = state;
  GrB_Index rows = r->A->rows, count = r->A->entries;
  if (makes_graph(r)) return make_graph(r);
  if (r->kind == TRANSPOSE) return transpose_of(&r->result, *r->input);
  if (r->kind == EXTRACT)
    return GrB_Matrix_extractTuples_FP32(r->rows, r->columns, r->values, &count, *r->input);
  SP_TRY(GrB_Matrix_new(&r->result, GrB_FP32, rows, r->A->columns));
  SP_TRY(r->kind == BUILD ? GrB_Matrix_build_FP32(r->result, r->rows, r->columns, r->values, count,
                                                  GrB_PLUS_FP32)
                          : GrB_Matrix_extract(r->result, NULL, NULL, *r->input, r->names, rows,
                                               r->names, rows, NULL));
  return GrB_Matrix_wait(r->result, GrB_MATERIALIZE);
}

static sprig_status take_tuples(rearrangement *r) {
  SP_TRY(csr_new(&r->found, r->A->rows, r->A->columns, r->A->entries));
#pragma omp parallel for
  for (int64_t p = 0; p < r->A->entries; p++) {
    r->found.indices[p] = (int32_t)r->columns[p];
    r->found.values[p] = r->values[p];
  }
  return csr_set_offsets(&r->found, r->rows);
}

static sprig_status take_graph(rearrangement *r) {
  GrB_Matrix lent;
  SP_TRY(sprig_graph_matrix(&lent, r->graph));
  SP_TRY(csr_extract(&r->found, lent));
  SP_TRY(ALLOCATE(r->names, r->found.rows));
  for (int64_t v = 0; v < r->found.rows; v++)
    SP_TRY(sprig_graph_vertex_number(&r->names[v], r->graph, v));
  return GrB_SUCCESS;
}

static sprig_status time_and_check(timing *timed, rearrangement *r, const settings *chosen) {
  SP_TRY(workload_on_host(&r->A));
  if (r->kind != TRANSPOSE)
    SP_TRY(r->kind == PERMUTE ? make_permutation(r, chosen->seed) : make_tuples(r));
  if (r->kind == FROM_DEVICE && chosen->on_gpu) SP_TRY(copy_to_device(r));
  SP_TRY(measure_sprig(timed, (trial){.prepare = prepare, .run = call, .state = r}, chosen));
  SP_TRY(makes_graph(r)       ? take_graph(r)
         : r->kind == EXTRACT ? take_tuples(r)
                              : csr_extract(&r->found, r->result));
  SP_TRY(verify_rearranged(&r->found, r->names, r->kind == TRANSPOSE, r->A));
  report("Sizes", "%" PRId64 " entries in %" PRId64 " rows", r->found.entries, r->found.rows);
  report_sprig(timed, "the entries are in order, and have the input's digest");
  return GrB_SUCCESS;
}

static sprig_status run(outcome *found, GrB_Matrix *input, const settings *chosen) {
  rearrangement r = {.kind = chosen->variant, .input = input};
  sprig_status status = time_and_check(&found->sprig, &r, chosen);
  GrB_Matrix_free(&r.result);
  sprig_graph_free(&r.graph);
  if (r.on_device) sp_deallocate(r.on_device, SP_DEVICE, device_bytes(&r));
  free(r.rows);
  free(r.columns);
  free(r.values);
  free(r.weights);
  free(r.names);
  csr_free(&r.found);
  return status;
}

// clang-format off
const job rearranging_jobs[] = {
    {"shape-transpose", "GrB_transpose", "rmat-22", run, .variant = TRANSPOSE, MS_ON_H100(4, 2)},
    {"shape-permute", "both sides permuted by GrB_extract", "rmat-22", run,
     .variant = PERMUTE, MS_ON_H100(12, 6)},
    {"shape-build", "GrB_Matrix_build of tuples on the host", "rmat-22", run,
     .variant = BUILD, MS_ON_H100(90, 40)},
    {"shape-extract-tuples", "GrB_Matrix_extractTuples to the host", "rmat-22", run,
     .variant = EXTRACT, MS_ON_H100(70, 35)},
    {"shape-from-edges", "sprig_graph_from_edges of tuples on the host", "rmat-22", run,
     .variant = FROM_EDGES, MS_ON_H100(180, 70)},
    {"algorithm-from-edges", "sprig_graph_from_edges of tuples on the GPU", "kron-22", run,
     .variant = FROM_DEVICE, BESIDE_CUGRAPH(30, 1.5, 3)},
    {0},
};
// clang-format on
