// Lets tests force the kernel strategies that small inputs would never reach.
#ifndef SPRIG_KERNELS_RUNTIME_STRATEGY_H
#define SPRIG_KERNELS_RUNTIME_STRATEGY_H

#include "kernels/runtime/portable.h"

SP_BEGIN_C

// How an SpGEMM accumulates its rows, with the name that the trace shows. The CPU has "hash" and
// "dense", and runs "dense" for the rest.
typedef enum {
  SP_SPGEMM_AUTO,
  SP_SPGEMM_HASH,         // "hash": every row that fits a hash table.
  SP_SPGEMM_DENSE,        // "dense": a cell for every column.
  SP_SPGEMM_TILED,        // "tiled": dense, 64 columns at a time, with B's tiles found in a table.
  SP_SPGEMM_SEARCHED,     // "searched": tiled, with B's tiles found by bisection.
  SP_SPGEMM_HASHED_TILES, // "hashed-tiles": every row, in tiles that fit a table for 64 columns.
  // From here on, every dense row is staged.
  SP_SPGEMM_STAGED,      // "staged": dense rows are computed once and kept in global memory.
  SP_SPGEMM_SPLIT,       // "split": staged, with each row divided among blocks.
  SP_SPGEMM_DENSE_BLOCK, // "dense block": staged, with some terms on the tensor cores if they are
                         // integers.
  SP_SPGEMM_STRATEGIES,
} sp_spgemm_strategy;

void sp_force_spgemm_strategy(sp_spgemm_strategy strategy);
sp_spgemm_strategy sp_forced_spgemm_strategy(void);

// How a product is confined to a mask. kernels/common/spgemm/masked.h describes the methods.
typedef enum {
  SP_MASKED_AUTO,
  SP_MASKED_ROWS, // "masked-rows"
  SP_MASKED_DOTS, // "masked-dots"
  SP_MASKED_STRATEGIES,
} sp_masked_strategy;

void sp_force_masked_strategy(sp_masked_strategy strategy);
sp_masked_strategy sp_forced_masked_strategy(void);

// How a GPU computes SpMM and SDDMM. The CPU always takes chunks.
typedef enum {
  SP_DENSE_AUTO,
  SP_DENSE_CHUNKS, // "chunks": in equal shares of the entries.
  SP_DENSE_PANELS, // "panels": a block keeps to a part of the dense matrix that fits its cache.
  SP_DENSE_CUBLAS, // "cublas": as if no entry were missing.
  SP_DENSE_STRATEGIES,
} sp_dense_strategy;

void sp_force_dense_strategy(sp_dense_strategy strategy);
sp_dense_strategy sp_forced_dense_strategy(void);

// Which plan a GPU makes for a matrix that is multiplied by full vectors.
typedef enum {
  SP_SPMV_AUTO,
  SP_SPMV_RUNS,   // "planned": from the second product on, even with a mask or a bitmap vector.
  SP_SPMV_PANELS, // "panels": from the second product on, whatever the matrix.
} sp_spmv_strategy;

void sp_force_spmv_strategy(sp_spmv_strategy strategy);
sp_spmv_strategy sp_forced_spmv_strategy(void);

// Which instance of a specialised kernel the GPU runs. The trace names any but a listed one.
typedef enum {
  SP_KERNELS_AUTO,
  SP_KERNELS_COMPILED,    // "compiled": by NVRTC, in this process.
  SP_KERNELS_CACHED,      // "cached": read from the disk, where it is first put if it is missing.
  SP_KERNELS_INTERPRETED, // "interpreted", unless it has types or operators of the caller's.
  SP_KERNEL_STRATEGIES,
} sp_kernel_strategy;

void sp_force_kernel_strategy(sp_kernel_strategy strategy);
sp_kernel_strategy sp_forced_kernel_strategy(void);

// Makes a GPU report to a progress callback after very little work.
void sp_force_short_chunks(bool forced);
bool sp_forces_short_chunks(void);

SP_END_C

#endif
