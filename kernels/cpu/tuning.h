// The CPU back end's thresholds and cost constants, each with its reason. They choose among methods
// and divide work among threads, and change no result but for the rounding of sums. Sizes that fix
// the layout of a loop stand beside that loop. The cpu- jobs of tests/bench exercise these.
#ifndef SPRIG_KERNELS_CPU_TUNING_H
#define SPRIG_KERNELS_CPU_TUNING_H

// Threads.
enum {
  // Rows are handed to threads this many at a time, so that the shared counter is seldom touched.
  SP_ROWS_PER_CLAIM = 256,
  // Uneven work is cut into this many parts a thread, so that a slow part delays the end little.
  SP_PARTS_PER_THREAD = 16,
  // Visiting an edge of a frontier misses the cache, and so costs this many simple steps.
  SP_STEPS_PER_FRONTIER_EDGE = 4,
};

// Blocks of values.
enum {
  // From this length a run of terms is computed by itself. The four calls that this takes cost
  // about what copying so many terms does, or listing and gathering the second number.
  SP_SHORTEST_DIRECT_RUN = 192,
  SP_SHORTEST_DIRECT_ROW = 32,
  // Likewise, dense rows up to this width are reduced several to a call.
  SP_WIDEST_BATCHED_ROWS = 64,
  // From this many rows, a full matrix that lies by columns is reduced a column at a time.
  SP_FEWEST_ROWS_SIDE_BY_SIDE = 16,
  // A table of ranks is made if it has at most this many cells for each search. Clearing them costs
  // less than one bisection.
  SP_RANK_CELLS_PER_SEARCH = 32,
  // From this mean length, a triangle is cut from each row by bisection and not found by flags.
  SP_SHORTEST_CUT_ROWS = 6,
  // From this mean length, rows are copied by a call each and not gathered.
  SP_SHORTEST_COPIED_ROWS = 4,
  // From this mean length a transpose loops over each row, whose mispredicted end then costs
  // little.
  SP_SHORTEST_SCATTERED_ROWS = 10,
};

// Element-wise operations on sparse matrices.
enum {
  // A union copies the runs of the larger matrix whole if their mean length is at least this. Each
  // costs a search and two calls, which is about so many steps of a merge.
  SP_SHORTEST_SPLICED_RUNS = 8,
  SP_ENTRIES_COPIED_PER_STEP = 8,
};

// SpGEMM.
enum {
  // Scanning this many slots of a dense accumulator costs about what hashing and sorting one
  // product does. A row with fewer columns than that for each product is summed densely.
  SP_SLOTS_PER_HASHED_PRODUCT = 16,
  // Up to this many products a row is sorted outright. The time is quadratic, in vector
  // instructions.
  SP_MOST_LIGHT_PRODUCTS = 32,
  // Where rows may be marked, scanning must beat setting and finding two bits, which is cheaper.
  SP_SLOTS_PER_MARKED_PRODUCT = 2,
  // Rows may be marked if a thread's slots fit a share of the last cache, and all threads together
  // have at most so many for each product, since they must be cleared first.
  SP_MOST_MARKED_BYTES = 4 << 20,
  SP_MARKED_SLOTS_PER_PRODUCT = 4,
  // Finding the marks reads a word for every 4,096 columns. A row with more for each product is
  // hashed.
  SP_MARK_WORDS_PER_PRODUCT = 8,
  // Up to this many entries, a hash table has four slots for each, and still fits the second cache.
  SP_MOST_LOOSELY_HASHED = 1 << 12,
  // A strip of a full factor's row costs about as much as this many single terms.
  SP_NARROWEST_STRIP = 4,
  // Many products may make few entries, so a hash table starts no larger than this and grows.
  SP_FIRST_HASH_CAPACITY = 1 << 18,
  SP_HASH_GROWTH = 4,
  // A batch of rows this small grows within the caches and the heap. There is a limit on their
  // number since each has arrays of its own.
  SP_PRODUCTS_PER_BATCH = 1 << 18,
  SP_MOST_SMALL_BATCHES = 4096,
  // Masked SpGEMM gives each thread a lookup table over all columns, unless together they would
  // have more than this many cells for each entry of the operands.
  SP_LOOKUP_CELLS_PER_ENTRY = 8,
  // A table too long for the second cache must have an entry for every few of its own cells.
  SP_MOST_CACHED_LOOKUP_CELLS = 1 << 17,
  SP_UNCACHED_CELLS_PER_ENTRY = 2,
};

// Cancelling. Threads wait for each other after each chunk. So a thread's share of one lasts some
// milliseconds, and is several times the heaviest row, which would otherwise keep the rest waiting.
enum {
  SP_MOST_CANCEL_CHUNKS = 256,
  SP_LEAST_PRODUCTS_PER_SHARE = 1 << 21,
  SP_HEAVIEST_ROWS_PER_SHARE = 4,
};

// SpMV.
enum {
  // Seeking one of the vector's entries in a row costs about as much as reading this many.
  SP_ENTRIES_PER_SOUGHT_COLUMN = 32,
  // A sum of truth values is first looked at after this many entries. That costs more for each term
  // than taking whole rows, so with a full vector the mean row must be longer than the second.
  SP_FIRST_TERMS_TRIED = 4,
  SP_FEWEST_TERMS_SPARED = 16,
  // Other sums that may end soon are looked at only in rows this long, where that costs little.
  SP_SHORTEST_ROW_IN_ROUNDS = 128,
};

// Local moving: a slot for each of so many groups fits a thread's cache.
enum { SP_MOST_UNHASHED_GROUPS = 1 << 17 };

// Peeling: seeking an entry of one row in another, in simple steps.
enum { SP_STEPS_PER_PEELED_ENTRY = 8 };
// Fewer threads than this peel vertices no faster than one, which needs no atomics.
enum { SP_LEAST_PEELING_THREADS = 4 };

// SpMSpV.
enum {
  // Sorting a term costs about as much as clearing and scanning this many outputs.
  SP_OUTPUTS_PER_SORTED_PRODUCT = 64,
  // Dealing the terms out first needs this many threads to do as much as one does without.
  SP_THREADS_PER_DEALING = 4,
  // A term that calls the caller's functions costs as much as this many others.
  SP_STEPS_PER_CALLED_TERM = 4,
  // A full matrix is read along its lines, unless fewer than this many values would share a call.
  SP_SHORTEST_LINE = 16,
};

// Sorting.
enum {
  // This many keys, their order and a copy of both take 1 MiB, which fits a core's cache.
  SP_CACHED_KEYS = 1 << 15,
  // Up to this length, comparing all pairs beats the three passes of a radix sort.
  SP_MOST_SORTED_BY_COUNTING = 128,
};

// Near-far shortest paths.
enum {
  // A band starts so wide that a vertex has about this many edges that are shorter.
  SP_EDGES_WITHIN_A_BAND = 2,
  // The costs that decide whether it widens, in visits to a vertex of the far pile: relaxing an
  // edge, and the parallel region of one pass over the frontier.
  SP_RELAXATION_COST = 4,
  SP_NEAR_FAR_LEVEL_COST = 256,
};

#endif
