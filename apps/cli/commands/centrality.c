// sprig centrality.
#include <inttypes.h>

#include "apps/cli/commands.h"
#include "apps/cli/commands/seeds.h"
#include "apps/cli/commands/vertex_command.h"

#define DEFAULT_ALPHA 0.1 // NetworkX's.

static bool goes_by_paths(sp_centrality_method method) {
  return method == SP_BETWEENNESS || method == SP_HARMONIC;
}

static sprig_status check_options(const sp_options *options) {
  const sp_centrality_options *c = &options->centrality;
  if (!c->method)
    return SP_FAIL(SP_BAD_USAGE, "centrality needs a --method: degree, betweenness, harmonic, "
                                 "eigenvector, katz, hubs or authorities");
  if ((c->samples || options->vertex_file) && !goes_by_paths(c->method))
    return SP_FAIL(SP_BAD_USAGE,
                   "--samples and --sources are for --method betweenness or harmonic");
  if (c->samples && options->vertex_file)
    return SP_FAIL(SP_BAD_USAGE, "--samples and --sources cannot both be meant");
  if (c->has_seed && !c->samples) return SP_FAIL(SP_BAD_USAGE, "--seed is for --samples");
  if (c->has_alpha && c->method != SP_KATZ)
    return SP_FAIL(SP_BAD_USAGE, "--alpha is for --method katz");
  if (c->has_alpha && c->alpha <= 0) return SP_FAIL(SP_BAD_USAGE, "--alpha must be above 0");
  if ((options->has_tolerance || c->max_iterations) && c->method < SP_EIGENVECTOR)
    return SP_FAIL(SP_BAD_USAGE, "--tolerance and --max-iterations are for --method eigenvector, "
                                 "katz, hubs or authorities");
  if (options->has_tolerance && c->tolerance <= 0)
    return SP_FAIL(SP_BAD_USAGE, "--tolerance must be above 0");
  return GrB_SUCCESS;
}

static sprig_status search_from(GrB_Vector *scores, sp_seeds *seeds, sp_run *run) {
  const sp_centrality_options *c = &run->options.centrality;
  if (run->options.vertex_file) SP_TRY(sp_read_seeds(seeds, run, "--sources", false));
  sprig_path_centrality_options asked = {.weighted = c->weighted,
                                         .samples = c->samples,
                                         .seed = c->seed,
                                         .sources = seeds->vertices,
                                         .source_count = seeds->count};
  sp_follow_sources("Searching");
  return c->method == SP_BETWEENNESS ? sprig_betweenness_centrality(scores, run->graph, &asked)
                                     : sprig_harmonic_centrality(scores, run->graph, &asked);
}

static sprig_status iterate(GrB_Vector *scores, sp_run *run) {
  const sp_centrality_options *c = &run->options.centrality;
  sprig_spectral_options asked = {
      .weighted = c->weighted, .tolerance = c->tolerance, .max_iterations = c->max_iterations};
  sprig_convergence end;
  sprig_status status;
  if (c->method == SP_EIGENVECTOR)
    status = sprig_eigenvector_centrality(scores, &end, run->graph, &asked);
  else if (c->method == SP_KATZ)
    status = sprig_katz_centrality(scores, &end, run->graph,
                                   c->has_alpha ? c->alpha : DEFAULT_ALPHA, &asked);
  else
    status = sprig_hits(c->method == SP_HUBS ? scores : NULL, c->method == SP_HUBS ? NULL : scores,
                        &end, run->graph, &asked);
  if (status < GrB_SUCCESS) return status;

  if (status == SPRIG_NOT_CONVERGED)
    sp_warn("not converged: %s; %s", sprig_last_error(),
            c->method == SP_KATZ ? "lower --alpha" : "raise --max-iterations or --tolerance");
  else
    sp_note("Converged in %" PRIu64 " iteration%s, with a residual of %.3g.", end.iterations,
            sp_plural((int64_t)end.iterations), end.residual);
  sp_report_count(run, "iterations", end.iterations);
  sp_report_real(run, "residual", end.residual);
  return status;
}

static sprig_status compute(GrB_Vector *scores, sp_run *run) {
  const sp_centrality_options *c = &run->options.centrality;
  sp_tell_weights(run, c->weighted);
  if (c->method == SP_DEGREE)
    return sprig_degree_centrality(scores, run->graph,
                                   &(sprig_degree_options){.weighted = c->weighted});
  if (!goes_by_paths(c->method)) return iterate(scores, run);
  sp_seeds seeds = {0};
  sprig_status status = search_from(scores, &seeds, run);
  sp_free_seeds(&seeds);
  return status;
}

sprig_status sp_centrality_command(sp_run *run) {
  const sp_centrality_options *c = &run->options.centrality;
  SP_TRY(check_options(&run->options));
  if (run->ranks.comm && c->method < SP_EIGENVECTOR)
    return SP_FAIL(SP_BAD_USAGE, "only eigenvector, katz, hubs and authorities can divide their "
                                 "work among ranks; run it on one, with --gpus 1");
  sp_vertex_command command = {.activity = "Ranking",
                               .uses = SPRIG_USES_DIRECTION,
                               .columns = {{.name = "score"}},
                               .compute = compute};
  if (c->weighted) {
    bool are_lengths = goes_by_paths(c->method);
    command.uses |= are_lengths ? SPRIG_USES_LENGTHS : SPRIG_USES_WEIGHTS;
    command.weights = are_lengths              ? SPRIG_WEIGHTS_NONNEGATIVE
                      : c->method == SP_DEGREE ? SPRIG_WEIGHTS_FINITE
                                               : SPRIG_WEIGHTS_FINITE_NONNEGATIVE;
  }
  return sp_run_vertex_command(run, &command);
}
