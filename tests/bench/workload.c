#include "tests/bench/workload.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "graphs/generators/random.h"
#include "graphs/generators/workload.h"
#include "primitives/fused/hints.h"

typedef struct {
  char name[PATH_MAX];
  uint64_t seed;
  GrB_Matrix matrix;
  csr on_host, transposed; // Empty until they are asked for.
} workload;

static workload kept;

bool workload_is_file(const char *name) {
  return strchr(name, '/');
}

static sprig_status copy_as_fp32(GrB_Matrix *copy, sprig_graph graph) {
  GrB_Matrix adjacency;
  GrB_Index size;
  SP_TRY(sprig_graph_matrix(&adjacency, graph));
  SP_TRY(GrB_Matrix_nrows(&size, adjacency));
  SP_TRY(GrB_Matrix_new(copy, GrB_FP32, size, size));
  return GrB_Matrix_select_INT64(*copy, NULL, NULL, GrB_OFFDIAG, adjacency, 0, NULL);
}

// Like a generated graph, it is undirected and has no loops.
static sprig_status read_graph(GrB_Matrix *matrix, const char *path) {
  sprig_graph graph;
  SP_TRY(sprig_graph_read(&graph, path, &(sprig_graph_options){.undirected = true}));
  sprig_status status = copy_as_fp32(matrix, graph);
  sprig_graph_free(&graph);
  return status;
}

double workload_fraction(int64_t u, int64_t v) {
  sp_random random = sp_random_stream(kept.seed, SP_DRAW_WEIGHT, sp_min(u, v) << 31 | sp_max(u, v));
  return 1 - sp_random_fraction(&random);
}

// Each of 2^scale rows draws 8 columns, and drops any repeat.
static sprig_status scatter(GrB_Matrix *matrix, int scale, uint64_t seed) {
  GrB_Index size = UINT64_C(1) << scale, count = 8 * size, *rows = NULL, *columns = NULL;
  float *ones = NULL;
  sp_random random = sp_random_stream(seed, SP_DRAW_ENTRIES, 0);
  sprig_status status = ALLOCATE(rows, count);
  if (!status) status = ALLOCATE(columns, count);
  if (!status) status = ALLOCATE(ones, count);
  for (GrB_Index p = 0; !status && p < count; p++) {
    rows[p] = p / 8;
    columns[p] = sp_random_below(&random, size);
    ones[p] = 1;
  }
  if (!status) status = GrB_Matrix_new(matrix, GrB_FP32, size, size);
  if (!status) status = GrB_Matrix_build_FP32(*matrix, rows, columns, ones, count, GrB_FIRST_FP32);
  free(rows);
  free(columns);
  free(ones);
  return status;
}

static sprig_status make(GrB_Matrix *matrix, const char *name, uint64_t seed) {
  static const char scattered[] = "scatter-";
  if (workload_is_file(name)) return read_graph(matrix, name);
  if (strncmp(name, scattered, strlen(scattered)) != 0) return sp_generate(matrix, name, seed);
  char *end;
  long scale = strtol(name + strlen(scattered), &end, 10);
  if (!*end && scale >= 1 && scale <= 30) return scatter(matrix, (int)scale, seed);
  return SP_FAIL(GrB_INVALID_VALUE, "expected scatter-S, with S from 1 to 30, not '%s'", name);
}

sprig_status workload_open(GrB_Matrix *copy, const char *name, uint64_t seed) {
  if (!kept.matrix || strcmp(kept.name, name) != 0 || kept.seed != seed) {
    workload_forget();
    SP_TRY(make(&kept.matrix, name, seed));
    snprintf(kept.name, sizeof kept.name, "%s", name);
    kept.seed = seed;
  }
  return GrB_Matrix_dup(copy, kept.matrix);
}

sprig_status workload_on_host(const csr **A) {
  sprig_status status =
      kept.on_host.offsets ? GrB_SUCCESS : csr_extract(&kept.on_host, kept.matrix);
  if (status) csr_free(&kept.on_host);
  *A = &kept.on_host;
  return status;
}

sprig_status workload_transposed(const csr **transpose) {
  const csr *A;
  SP_TRY(workload_on_host(&A));
  sprig_status status = kept.transposed.offsets ? GrB_SUCCESS : csr_transpose(&kept.transposed, A);
  if (status) csr_free(&kept.transposed);
  *transpose = &kept.transposed;
  return status;
}

sprig_status workload_revalue(GrB_Matrix *copy, csr *on_host, entry_value *value) {
  const csr *A;
  SP_TRY(workload_on_host(&A));
  SP_TRY(csr_revalue(on_host, A, value, NULL));
  SP_TRY(GrB_Matrix_free(copy));
  return csr_to_matrix(copy, on_host);
}

sprig_status workload_as_graph(sprig_graph *graph, const csr **on_host, GrB_Matrix copy) {
  SP_TRY(sp_declare_symmetric(copy));
  SP_TRY(workload_on_host(on_host));
  return sprig_graph_from_matrix(graph, copy, NULL);
}

void workload_forget(void) {
  GrB_Matrix_free(&kept.matrix);
  csr_free(&kept.on_host);
  csr_free(&kept.transposed);
  kept = (workload){0};
}
