// The thresholds of the runtime, and those that both back ends share. Each back end's own are in
// kernels/cpu/tuning.h and kernels/cuda/tuning.cuh. They change speed and memory use only.
#ifndef SPRIG_KERNELS_RUNTIME_TUNING_H
#define SPRIG_KERNELS_RUNTIME_TUNING_H

enum {
  // Waking an OpenMP thread takes some microseconds, so each gets at least this many simple steps.
  SP_WORK_PER_THREAD = 1 << 14,
  // An empty parallel region takes microseconds, unless a thread has to wait for a core, which
  // takes a time slice of some milliseconds. Each thread then gets about that much work.
  SP_CONTENDED_REGION_MICROSECONDS = 500,
  SP_WORK_PER_CONTENDED_THREAD = 1 << 23,
  // Looking costs two such regions, which stays near a hundredth of the time either way.
  SP_MS_BETWEEN_LOOKS = 10,
  SP_MS_BETWEEN_CONTENDED_LOOKS = 1000,
  // From this size a host block asks for huge pages, since it holds a whole one wherever it starts.
  SP_HUGE_PAGE_BLOCK_BYTES = 4 << 20,

  // The block cache holds a loop's temporaries. A larger block's kernels dwarf the cost of the
  // pool.
  SP_MOST_CACHED_BLOCKS = 32,
  SP_MOST_CACHED_BLOCK_BYTES = 8 << 20,
  // malloc keeps smaller blocks by itself.
  SP_LEAST_CACHED_HOST_BLOCK_BYTES = 128 << 10,
  SP_MOST_CACHED_HOST_BYTES = 64 << 20,

  // A copy to or from the GPU goes through two pinned buffers of this size, if it is large enough
  // to wake the threads that fill them. Pinning more would take longer than it saves.
  SP_PINNED_BUFFER_BYTES = 8 << 20,
  SP_FEWEST_BYTES_THROUGH_BUFFERS = 4 << 20,
  // The first piece is filled and the last moved with nothing beside them, so a copy has this many,
  // unless they would be too short to repay a wait.
  SP_PIECES_PER_COPY = 3,
  SP_LEAST_PIECE_BYTES = 2 << 20,

  // A GPU kernel is compiled for an unlisted signature once it has interpreted this many terms.
  // One run seldom repays the few tenths of a second, but the cache on disk keeps the kernel for
  // all later ones. Looking there takes some milliseconds, and so is done sooner.
  SP_WORK_WORTH_COMPILING = 1 << 26,
  SP_WORK_WORTH_LOADING = 1 << 24,
  // Less work than this takes as long as its launch however it is run, and so is not counted.
  SP_WORK_ABOVE_A_LAUNCH = 1 << 18,
  // The cache on disk holds a few thousand kernels.
  SP_MOST_CACHED_KERNEL_BYTES = 128 << 20,

  // BFS pulls once the frontier has more than 1 / alpha of the unvisited edges. Beamer's paper and
  // the GAP suite give it this name, and GAP this value.
  SP_BFS_ALPHA = 15,
  // On ranks it also pulls if the frontier has one in this many of the vertices that a rank
  // touches.
  SP_HALO_PER_PULLED_SOURCE = 32,

  // In the CPU's SpMSpV every thread searches every row for its own columns, so it needs this many
  // entries of each.
  SP_ROW_ENTRIES_PER_THREAD = 4,

  // Masked SpGEMM bisects a row of B, and does not read it through, if it is longer than the first
  // of these plus the second for each column sought. A search takes about 16 dependent loads.
  SP_LEAST_BISECTED_LENGTH = 1024,
  SP_READS_PER_BISECTION = 16,
};

#endif
