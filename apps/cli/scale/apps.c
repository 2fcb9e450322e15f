#include "apps/cli/scale/apps.h"

#include "apps/cli/commands.h"
#include "apps/cli/commands/pagerank.h"

// PageRank's sums round differently on each count of ranks. The other apps' results are exact.
static const double pagerank_tolerance = 1e-6;

static const sp_options *options_of(const sprig_study_input *input) {
  return &((const sp_run *)input->context)->options;
}

static sprig_status check_projection(const sp_options *options) {
  if (options->source)
    return SP_FAIL(SP_BAD_USAGE, "scale times the whole projection, so it takes no --source");
  if (options->count_only)
    return SP_FAIL(SP_BAD_USAGE, "scale times the projection itself, so it takes no --count-only");
  const char *partitions = options->scale.partitions;
  if (partitions && strcmp(partitions, sprig_study_partition_name(SPRIG_PARTITION_WORK)) != 0)
    return SP_FAIL(SP_BAD_USAGE, "a projection is always divided by work, so it takes no other "
                                 "--partition");
  return GrB_SUCCESS;
}

static sprig_status pose_projection(GrB_Matrix *ratings, sprig_project_options *asked,
                                    const sprig_study_input *input) {
  *asked = options_of(input)->project;
  asked->comm = input->comm;
  return sprig_graph_adjacency(ratings, input->graph, sp_project_uses(asked));
}

static sprig_status project(sprig_study_result *result, const sprig_study_input *input) {
  GrB_Matrix ratings, *shared = options_of(input)->with_shared ? &result->shares[1] : NULL;
  sprig_project_options asked;
  SP_TRY(pose_projection(&ratings, &asked, input));
  return sprig_project(&result->shares[0], shared, ratings, &asked);
}

static sprig_status share_of_products(sprig_share *share, const sprig_study_input *input) {
  GrB_Matrix ratings;
  sprig_project_options asked;
  sprig_projection projection;
  SP_TRY(pose_projection(&ratings, &asked, input));
  SP_TRY(sprig_projection_new(&projection, ratings, &asked));
  sprig_status status = sprig_blocks_share(share, projection);
  sprig_projection_free(&projection);
  return status;
}

static sprig_status rank_pages(sprig_study_result *result, const sprig_study_input *input) {
  sprig_convergence end = {0};
  sp_options asked = *options_of(input);
  result->is_vector_divided = asked.pagerank.keep_divided = true;
  sprig_status status = sp_pagerank_as_asked(&result->vector, &end, input->graph, &asked);
  result->iterations = end.iterations;
  return status;
}

// This spoils the degrees.
static sprig_status find_busiest(GrB_Index *vertex, GrB_Vector degrees) {
  int64_t most;
  SP_TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_INT64, degrees, NULL));
  if (most < 1) return SP_FAIL(SPRIG_BAD_FILE, "the graph has no edges to search");
  SP_TRY(GrB_select(degrees, NULL, NULL, GrB_VALUEEQ_INT64, degrees, most, NULL));
  SP_TRY(GrB_apply(degrees, NULL, NULL, GrB_ROWINDEX_INT64, degrees, (int64_t)0, NULL));
  return GrB_reduce(vertex, NULL, GrB_MIN_MONOID_UINT64, degrees, NULL);
}

// Without --source, the first vertex of the highest degree.
static sprig_status choose_source(GrB_Index *source, sprig_graph whole, void *run) {
  const char *id = ((const sp_run *)run)->options.source;
  if (id) return sprig_graph_find_vertex(source, whole, id);
  GrB_Vector degrees;
  SP_TRY(sprig_graph_degrees(&degrees, whole, SPRIG_OUT));
  sprig_status status = find_busiest(source, degrees);
  GrB_free(&degrees);
  return status;
}

// The parents are timed but not compared, since a vertex may have several to choose from.
static sprig_status search(sprig_study_result *result, const sprig_study_input *input) {
  GrB_Vector parents;
  sprig_bfs_options asked = options_of(input)->bfs;
  result->is_vector_divided = asked.keep_divided = true;
  SP_TRY(sprig_bfs(&result->vector, &parents, input->graph, input->source, &asked));
  return GrB_free(&parents);
}

static sprig_status check_distances(const sp_options *options) {
  if (options->parents)
    return SP_FAIL(SP_BAD_USAGE, "sssp cannot divide the work of --parents among ranks");
  return sp_check_sssp_options(options);
}

static sprig_status find_distances(sprig_study_result *result, const sprig_study_input *input) {
  sprig_sssp_options asked = options_of(input)->sssp;
  result->is_vector_divided = asked.keep_divided = true;
  return sprig_sssp(&result->vector, input->graph, input->source, &asked);
}

static sprig_status check_components(const sp_options *options) {
  if (!options->strong) return GrB_SUCCESS;
  return SP_FAIL(SP_BAD_USAGE, "--strong cannot divide its work among ranks");
}

static sprig_status label_components(sprig_study_result *result, const sprig_study_input *input) {
  return sprig_components(&result->vector, input->graph, NULL);
}

bool sp_find_scaled_app(sp_scaled_app *app, const char *name, const sp_options *options) {
  bool weighted = options->pagerank.weighted;
  const sp_scaled_app apps[] = {
      {"project", project, .study = {.find_share = share_of_products, .work = "products"},
       SPRIG_AS_RATINGS, SPRIG_WEIGHTS_ANY, sp_project_uses(&options->project), check_projection},
      {"pagerank", rank_pages, .study = {.tolerance = pagerank_tolerance}, SPRIG_AS_GRAPH,
       weighted ? SPRIG_WEIGHTS_FINITE_NONNEGATIVE : SPRIG_WEIGHTS_ANY,
       SPRIG_USES_DIRECTION | (weighted ? SPRIG_USES_WEIGHTS : 0), sp_check_pagerank_options},
      {"bfs", search, .study = {.choose_source = choose_source}, SPRIG_AS_GRAPH, SPRIG_WEIGHTS_ANY,
       SPRIG_USES_DIRECTION},
      {"sssp", find_distances, .study = {.choose_source = choose_source}, SPRIG_AS_GRAPH,
       SPRIG_WEIGHTS_NONNEGATIVE, SPRIG_USES_DIRECTION | SPRIG_USES_LENGTHS, check_distances},
      {"components", label_components, .purpose = SPRIG_AS_GRAPH,
       .check_options = check_components},
  };
  for (size_t i = 0; name && i < SP_LENGTH(apps); i++) {
    if (strcmp(name, apps[i].name) != 0) continue;
    *app = apps[i];
    return true;
  }
  return false;
}
