#include "apps/cli/warm_up.h"

#include <math.h>
#include <sys/stat.h>

#include "graphs/io/archives/members.h"

// Sizes of input, in bytes. Below the last two, the CPU would finish the work before a GPU had
// started. Ratings take far more work for their size than graphs.
enum { SLOW_TO_READ = 8 << 20, RATINGS_WORTH_A_GPU = 128 << 20, EDGES_WORTH_A_GPU = 256 << 20 };

// Gives 0, and so no warm-up, for a pipe, which has no size, and for a study, which times its own
// start.
static int64_t input_bytes(const sp_options *options) {
  if (!options->input || (options->groups & SP_SCALE_OPTIONS)) return 0;
  sp_bytes path = {0};
  sp_member member;
  bool in_folder = sp_find_in_folder(&path, &member, options->input, SP_DATA_MEMBER) == GrB_SUCCESS;
  struct stat facts;
  bool known = stat(in_folder ? path.data : options->input, &facts) == 0;
  sp_bytes_free(&path);
  return known ? facts.st_size : 0;
}

sprig_status sp_choose_backend(const sp_options *options) {
  // sp_find_ranks has recorded the choice. Setting it would wait for the GPU before reading begins.
  bool can_wait = options->backend == SPRIG_BACKEND_CUDA && input_bytes(options) >= SLOW_TO_READ;
  return options->has_backend && !can_wait ? sprig_set_backend(options->backend) : GrB_SUCCESS;
}

static bool is_worthwhile(const sp_options *options, sprig_purpose purpose) {
  sprig_backend backend;
  if (sprig_get_backend(&backend) != GrB_SUCCESS) return false; // The first operation says why.
  int64_t bytes = input_bytes(options);
  if (backend == SPRIG_BACKEND_CUDA) return bytes >= SLOW_TO_READ;
  return backend == SPRIG_BACKEND_AUTO && purpose != SPRIG_AS_EITHER &&
         bytes >= (purpose == SPRIG_AS_RATINGS ? RATINGS_WORTH_A_GPU : EDGES_WORTH_A_GPU);
}

// Announcing unlimited work starts the GPU. If that fails, the first operation that needs it says
// why.
static void *start_gpu(void *nothing) {
  (void)sprig_expect_work(INFINITY);
  return nothing;
}

void sp_begin_warm_up(sp_warm_up *warm_up, const sp_options *options, sprig_purpose purpose) {
  warm_up->running = is_worthwhile(options, purpose) &&
                     pthread_create(&warm_up->thread, NULL, start_gpu, NULL) == 0;
}

void sp_end_warm_up(sp_warm_up *warm_up) {
  pthread_join(warm_up->thread, NULL);
  warm_up->running = false;
}
