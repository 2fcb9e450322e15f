// Makes communicators: chooses the transport and the GPU.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/runtime/c_locale.h"
#include "kernels/runtime/device.h"
#include "lib/comm/endpoint.h"
#include "lib/comm/nccl_calls.h"
#include "lib/comm/rendezvous.h"
#include "lib/comm/transports.h"
#include "lib/execution/context.h"

enum { DEFAULT_DEADLINE_SECONDS = 300 };

sp_status sp_check_rank(int rank, int size) {
  if (size < 1 || size > SP_MOST_RANKS)
    return SP_FAIL(GrB_INVALID_VALUE, "there may be 1 to %d ranks, not %d", SP_MOST_RANKS, size);
  if (rank >= 0 && rank < size) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "there is no rank %d among %d", rank, size);
}

// Fills in the defaults that do not depend on the job.
static sp_status read_options(sprig_comm_options *options, const sprig_comm_options *given) {
  *options = given ? *given : (sprig_comm_options){0};
  SP_TRY(sp_check_reserved(options->reserved, sizeof options->reserved / sizeof(uint64_t)));
  if (isnan(options->deadline_seconds) || options->deadline_seconds < 0)
    return SP_FAIL(GrB_INVALID_VALUE, "the deadline cannot be %g s", options->deadline_seconds);
  if (options->deadline_seconds > 0) return SP_OK;
  const char *text = getenv("SPRIG_DEADLINE");
  char *end = NULL;
  options->deadline_seconds =
      text && *text ? strtod_l(text, &end, sp_c_locale()) : DEFAULT_DEADLINE_SECONDS;
  if (options->deadline_seconds > 0 && !(end && *end)) return SP_OK;
  return SP_FAIL(GrB_INVALID_VALUE, "SPRIG_DEADLINE is \"%s\", but must be seconds above 0", text);
}

// NCCL refuses two ranks on one GPU unless it takes them for different machines, between which it
// then uses sockets.
sp_status sp_prepare_to_share(int *sharers, const sp_job *job) {
  int gpus;
  SP_TRY(sp_device_count(&gpus));
  *sharers = (job->local_size + gpus - 1) / gpus;
  if (*sharers == 1) return SP_OK;
  char name[32];
  (void)snprintf(name, sizeof name, "sprig-rank-%d", job->rank);
  if (setenv("NCCL_HOSTID", name, true) == 0 && setenv("NCCL_IB_DISABLE", "1", true) == 0 &&
      (job->local_size < job->size || setenv("NCCL_SOCKET_IFNAME", "lo", true) == 0))
    return SP_OK;
  return SP_FAIL(SP_OUT_OF_MEMORY, "out of host memory for NCCL's variables");
}

static sp_status choose_gpu(const sp_job *job, const sprig_comm_options *options) {
  if (options->device || options->has_device) return sp_device_choose(options->device);
  int gpus;
  SP_TRY(sp_device_count(&gpus));
  return sp_device_choose(job->local_rank % gpus);
}

static sp_status open_by_id(sprig_comm comm, const sprig_comm_id *id, int sharers) {
  uint64_t name;
  if (sp_is_local_id(&name, id) != (comm->space == SP_HOST))
    return SP_FAIL(GrB_INVALID_VALUE, "rank %d is on the %s, but its id was made for other ranks",
                   comm->rank, comm->space == SP_HOST ? "CPU" : "GPU");
  return comm->space == SP_HOST ? sp_open_local(comm, name) : sp_open_nccl(comm, id, sharers);
}

// What is slow comes before the rendezvous, since NCCL will not wait long for rank 0 after it.
static sp_status open_transport(sprig_comm comm, const sprig_comm_id *id, const sp_job *job,
                                const sprig_comm_options *options) {
  bool on_gpu = comm->space == SP_DEVICE;
  if (comm->size == 1) return SP_OK;
  if (!on_gpu && job->local_size < job->size)
    return SP_FAIL(GrB_INVALID_VALUE, "CPU ranks must all be on one machine");
  int sharers = 1;
  if (on_gpu && options->oversubscribe) SP_TRY(sp_prepare_to_share(&sharers, job));
  if (!job->address) return open_by_id(comm, id, sharers);
  if (on_gpu) SP_TRY(sp_load_nccl());
  sp_rendezvous rendezvous;
  sp_status status = sp_rendezvous_begin(&rendezvous, comm, job);
  if (status == SP_OK) status = open_by_id(comm, &rendezvous.id, sharers);
  sp_rendezvous_end(&rendezvous);
  return status;
}

sp_status sp_join(sprig_comm *comm, const sprig_comm_id *id, const sp_job *job,
                  const sprig_comm_options *options) {
  sprig_comm_options resolved;
  sp_memory_space space;
  sprig_comm made;
  SP_TRY(read_options(&resolved, options));
  SP_TRY(sp_check_rank(job->rank, job->size));
  SP_TRY(sp_memory_space_of_ranks(&space));
  if (space == SP_DEVICE) SP_TRY(choose_gpu(job, &resolved));
  SP_TRY(sp_comm_new(&made, job->rank, job->size, space, resolved.deadline_seconds));
  made->check_ranks = job->check_ranks;
  made->launcher = job->context;
  return sp_comm_publish(comm, made, open_transport(made, id, job, &resolved));
}

sprig_status sprig_comm_from_id(sprig_comm *comm, const sprig_comm_id *id, int rank, int size,
                                const sprig_comm_options *options) {
  SP_REQUIRE(comm);
  SP_REQUIRE(id);
  sp_job job = {.rank = rank, .size = size, .local_rank = rank, .local_size = size};
  return sp_join(comm, id, &job, options);
}

sprig_status sprig_comm_from_nccl(sprig_comm *comm, void *nccl_comm,
                                  const sprig_comm_options *options) {
  SP_REQUIRE(comm);
  SP_REQUIRE(nccl_comm);
  sprig_comm_options resolved;
  SP_TRY(read_options(&resolved, options));
  SP_TRY(sp_load_nccl());
  int rank, size, device;
  SP_TRY(sp_nccl_check(sp_nccl.CommUserRank(nccl_comm, &rank), "to give a rank"));
  SP_TRY(sp_nccl_check(sp_nccl.CommCount(nccl_comm, &size), "to count ranks"));
  SP_TRY(sp_nccl_check(sp_nccl.CommCuDevice(nccl_comm, &device), "to name a GPU"));
  SP_TRY(sp_check_rank(rank, size));
  SP_TRY(sp_device_choose(device));
  sprig_comm made;
  SP_TRY(sp_comm_new(&made, rank, size, SP_DEVICE, resolved.deadline_seconds));
  return sp_comm_publish(comm, made, size > 1 ? sp_open_nccl_beside(made, nccl_comm) : SP_OK);
}

static sp_status open_within(sprig_comm part, sprig_comm whole) {
  if (whole->space == SP_DEVICE) return sp_open_nccl_within(part, whole);
  uint64_t name = 0;
  if (whole->rank == 0) SP_TRY(sp_make_secret(&name));
  SP_TRY(sp_broadcast(whole, SP_HOST, &name, sizeof name, 0));
  return part ? sp_open_local(part, name) : SP_OK;
}

sp_status sp_join_first_ranks(sprig_comm *part, sprig_comm whole, int size) {
  *part = NULL;
  sprig_comm made = NULL;
  sp_status status = SP_OK;
  if (whole->rank < size)
    status = sp_comm_new(&made, whole->rank, size, whole->space, whole->deadline);
  status = sp_agree(whole, status, NULL, NULL, 0);
  if (made) made->waiting_since = sp_seconds();
  if (status == SP_OK) status = sp_comm_end_if_failed(whole, open_within(made, whole));
  return made ? sp_comm_publish(part, made, status) : status;
}
