// The CUDA back end's thresholds and cost constants, each with its reason or measurement. They
// choose among methods, and change no result but for the rounding of sums. Measurements are from
// Hopper, by tests/bench. Sizes that fix the layout of a kernel stand beside that kernel.
#ifndef SPRIG_KERNELS_CUDA_TUNING_CUH
#define SPRIG_KERNELS_CUDA_TUNING_CUH

#include <stdint.h>

namespace sprig {

// ---- Launches

// A grid-stride loop takes this many blocks a multiprocessor: four waves, which even out its end.
constexpr int STRIDING_BLOCKS_PER_MULTIPROCESSOR = 32;
// The work between two calls of a progress callback. It is long beside the wait that ends it: a
// callback adds at most 6% to a product and 1% to a search.
constexpr int64_t CANCEL_CHUNK_PRODUCTS = (int64_t)1 << 32, CANCEL_CHUNK_LEVELS = 1 << 10;
// Such a chunk has at least a full wave of blocks.
constexpr int64_t CANCEL_CHUNK_BLOCKS_PER_MULTIPROCESSOR = 8;

// ---- Specialising

// Interpreting costs a product of a matrix and a vector more than it does element-wise work or a
// reduction, which memory bounds. So this many of their entries count as one term towards
// compiling.
constexpr int64_t ENTRIES_PER_TERM = 8;

// ---- SpGEMM: hashed, dense or staged rows

// A diagonal factor with more rows than this for each entry is taken as any other.
constexpr int64_t MOST_ROWS_PER_DIAGONAL_ENTRY = 16;
// Hashing and sorting a product costs about as much as clearing and scanning this many cells.
constexpr int64_t CELLS_PER_HASHED_PRODUCT = 16;
// The launches for hashed rows cost about as much as clearing and scanning this many cells.
constexpr int64_t CELLS_WORTH_HASHING = 1 << 25;
// From this many hashed products, it repays a wait to learn how small the tables may be.
constexpr int64_t HASHED_PRODUCTS_WORTH_A_WAIT = 1 << 25;
// A warp that sums light rows takes more in turn as long as this many warps have some.
constexpr int64_t LEAST_LIGHT_WARPS = 1 << 15;
// A hub's row would keep one block counting long after the others, so blocks share out its tiles.
constexpr int64_t TILES_PER_COUNTED_PART = 4, MOST_COUNTED_PARTS = 1 << 20;
// Storing and reloading a cell costs about as much as summing this many products again.
constexpr int64_t PRODUCTS_PER_STAGED_CELL = 8;
// With fewer products, a row is not worth staging, and a part of a row is not worth a block.
constexpr int64_t LEAST_STAGED_PRODUCTS = 1 << 14, LEAST_PART_PRODUCTS = 1 << 18;
// Staged rows may take as much memory as the result will, within these bounds. The least is higher
// for rows of the dense block, which save far more time.
constexpr int64_t LEAST_STAGING_BYTES = 64 << 20, LEAST_DENSE_BLOCK_BYTES = 512 << 20;
constexpr int64_t MOST_STAGING_BYTES = 1 << 30;
// A table of where each row of B enters each tile is made if it is no larger than this, or than B.
constexpr int64_t SMALL_TILE_TABLE = 1 << 22;
// From this many entries, the FP32 epilogue repays the wait to read its unit from the GPU.
constexpr int64_t ENTRIES_WORTH_A_WAIT = 1 << 12;
// Up to this k, top-k SpGEMM sorts lists of candidates. Above, a second pass costs less than that.
constexpr int64_t MOST_KEPT_IN_ONE_PASS = 128;
// The candidate lists of all top-k blocks together. Past it, fewer blocks run.
constexpr int64_t MOST_LIST_BYTES = 256 << 20;

// ---- SpGEMM: integers and tensor cores

// Below these, checking whether values can be quantized costs more than integer sums save.
constexpr int64_t LEAST_QUANTIZED_ENTRIES = 1 << 18, LEAST_QUANTIZED_PRODUCTS_PER_ROW = 64;
// With fewer products, sampling them and waiting for the sample costs what a dense block saves.
constexpr int64_t LEAST_PRODUCTS_FOR_DENSE_BLOCK = 400000000;
// Measured, in the time of one sparse product: a dense term for each bit of its operands, a cell
// that passes through global memory, an entry that is made dense, and the extra launches.
constexpr double DENSE_BIT_COST = 6e-4, STAGED_CELL_COST = 10, DENSE_ENTRY_COST = 12;
constexpr double DENSE_BLOCK_LAUNCH_COST = 4e7;
// Blackwell has no one-bit tensor instruction. In its place nvcc 13.0 calls a routine that
// unpacks the bits for eight 8-bit instructions. This is estimated from that code, and not
// measured.
constexpr double EMULATED_BIT_SLOWDOWN = 32;
// The dense copies of A and B together. They also stay within an eighth of the budget.
constexpr int64_t MOST_DENSE_OPERAND_BYTES = 256 << 20;

// ---- Masked SpGEMM

// A hub's bitmap may cover the columns in up to this many windows.
constexpr int64_t MOST_HUB_WINDOWS = 8;
// Splitting dot products by their longer row costs as much as reading so many entries of B: for
// each entry of the mask, which is transposed, and for the second half's launches.
constexpr int64_t READS_PER_TRANSPOSED_ENTRY = 64, READS_PER_SPLIT = 1 << 24;
// Each read then costs so many, since the rows that are read are shorter.
constexpr int64_t SPLIT_READ_COST = 2;
// The peak memory of that transpose.
constexpr int64_t BYTES_PER_TRANSPOSED_ENTRY = 40;

// ---- SpMV and SpMSpV

// A plan is made once the products so far would have repaid it, since as many may follow. On the
// scale-22 graphs, runs take 1 to 4 ms to make. Panels take 30 ms and save 0.7 ms a product, or
// with hot columns take 20 ms and save 0.2 ms.
constexpr int64_t PRODUCTS_BEFORE_RUNS = 1, PRODUCTS_BEFORE_PANELS = 32;
constexpr int64_t PRODUCTS_BEFORE_HOT_PANELS = 128;
// Within both of these, one launch that folds each row is quicker than the two of runs.
constexpr int64_t MOST_LIGHT_ENTRIES = 1 << 20, LONGEST_LIGHT_ROW = 64;
// With hot columns, panels gain nothing unless the vector is this many times what shared memory
// holds.
constexpr int64_t LEAST_COLUMNS_PER_HOT_COLUMN = 16;
// Columns are ranked by degree only above these. Below, the cache holds the whole vector, or
// loading shared memory costs more than it saves.
constexpr int64_t LEAST_RANKED_COLUMNS = 100000, LEAST_RANKED_ENTRIES = 1000000;
// From this mean degree, the columns are ranked by one in so many stretches of the entries.
constexpr int64_t SAMPLED_COLUMN_DEGREE = 16, DEGREE_SAMPLE_STEP = 5;
// The ranking is kept if the columns that fit shared memory have at least this share of the
// entries.
constexpr double LEAST_HOT_SHARE = 0.25;
// With fewer steps, a panel ends before it has made up for its start.
constexpr int64_t LEAST_PANEL_STEPS = 32;
// Where a sum can stop early, a lane takes this many terms of its row before its warp helps, and
// about one term in this many is read.
constexpr int64_t TERMS_SEARCHED_ALONE = 16, SEARCH_SAVING = 8;
// SpMSpV sorts its terms if that costs less than a cell for each output. In bytes of cells cleared
// and scanned: the launches of a sort, and each term sorted. A few terms take 0.25 ms by sorting,
// and 0.11 ms with 8 MB of cells.
constexpr int64_t CELL_BYTES_PER_SORT = 32 << 20, CELL_BYTES_PER_SORTED_PRODUCT = 512;

// ---- GEMM, SpMM and SDDMM

// Within both of these GEMM is a plain kernel, since opening cuBLAS takes longer than thousands of
// them.
constexpr double SMALL_GEMM_DEPTH = 256, SMALL_GEMM_TERMS = 1 << 22;
// Measured, in the time of one gathered term: a term of cuBLAS's, an element of the dense copy of
// the sparse matrix, and the extra launches. FP64's is a guess, for GPUs that are slow at it.
constexpr double GEMM_TERM_COST_FP16 = 0.01, GEMM_TERM_COST_FP32 = 0.2, GEMM_TERM_COST_FP64 = 0.5;
constexpr double DENSE_COPY_COST = 10, DENSE_ROUTE_LAUNCH_COST = 6e7;
// In the same unit: a warp's step along one row of SpMM, and a launch.
constexpr double SPMM_ROW_STEP_COST = 3e5, SPMM_LAUNCH_COST = 7e7;
// Below this density, a block's rows have too few columns in common for panels to stay in cache.
// Below the second, SpMM's blocks take twice the rows and half the columns, to have more in common.
constexpr double LEAST_PANEL_DENSITY = 1.0 / 64, LEAST_WIDE_PANEL_DENSITY = 1.0 / 20;
// The warps in a block of panels. Meshes do best with small blocks, which overlap their starts.
constexpr int FEWEST_PANEL_WARPS = 4, EVEN_ROW_WARPS = 8;
// The rows of a block move through SDDMM's panel together, so it may be this much of the L1 cache.
constexpr double SDDMM_PANEL_PER_CACHE = 1.75;
// With fewer terms, finding where rows enter a panel takes longer than SDDMM saves by it.
constexpr double LEAST_SDDMM_PANEL_TERMS = 1e7;
// Rows are even if none has more than so many times the mean, and so many entries more. Finding out
// takes a wait, but only once for a pattern. Fewer packs than this take no longer than a launch.
constexpr int64_t MOST_EVEN_ROW_RATIO = 3, EVEN_ROW_SLACK = 32;
constexpr double PACKS_WORTH_A_WAIT = 5e5;
// Even rows of a sparser matrix go to panels from the first mean length, or from the second if the
// narrow groups of a warp share each.
constexpr int64_t SHORTEST_EVEN_ROWS = 8, SHORTEST_SHARED_ROWS = 16;
// Fewer entries leave the GPU idle in SpMM's usual chunks. Rows up to this mean length are short.
constexpr int64_t FEW_SPMM_ENTRIES = 1 << 16, SHORT_SPMM_ROW = 4;

// ---- Traversals

// A small graph takes a block for every this many vertices and edges, which makes barriers cheaper.
constexpr int64_t GRAPH_SIZE_PER_BLOCK = 1 << 14;
// In a pull, a lane checks this many edges of its vertex. Its whole warp then shares the rest.
constexpr int EDGES_PULLED_ALONE = 32;
// Near-far's bands are wider below this mean degree, where paths are long and levels many.
constexpr double NARROW_BAND_DEGREE = 28;
// The costs that decide whether a band widens, in visits to a vertex of the far pile: a span of
// edges, and a level, which is mostly its barrier.
constexpr int64_t EDGE_SPAN_COST = 256, NEAR_FAR_LEVEL_COST = 1 << 17;
// A band also widens if it takes no more than these, with the level that splits the pile.
constexpr int64_t MOST_LEVELS_IN_TAIL_BAND = 3, MOST_TAIL_BAND_COST = 1 << 24;

} // namespace sprig

#endif
