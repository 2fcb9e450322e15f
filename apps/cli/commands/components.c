// sprig components.
#include "apps/cli/commands.h"
#include "apps/cli/commands/vertex_command.h"

static sprig_status find_components(GrB_Vector *components, sp_run *run) {
  if (run->options.strong) return sprig_strong_components(components, run->graph, NULL);
  return sprig_components(components, run->graph, NULL);
}

static sprig_status tell_sizes(sp_run *run, GrB_Vector components) {
  return sp_tell_groups(run, components, "component", "components");
}

sprig_status sp_components_command(sp_run *run) {
  bool strong = run->options.strong;
  if (strong && run->ranks.comm)
    return SP_FAIL(SP_BAD_USAGE,
                   "--strong cannot divide its work among ranks; run it on one, with --gpus 1");
  const sp_vertex_command command = {
      .activity = "Connecting",
      .uses = strong ? SPRIG_USES_DIRECTION : 0,
      .columns = {{"component", .holds_vertices = true}},
      .compute = find_components,
      .summarise = tell_sizes,
  };
  return sp_run_vertex_command(run, &command);
}
