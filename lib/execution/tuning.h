// The thresholds and cost constants by which an operation chooses its back end, storage format and
// kernel, each with its reason. Those inside the kernels are in the tuning headers under kernels/.
#ifndef SPRIG_LIB_EXECUTION_TUNING_H
#define SPRIG_LIB_EXECUTION_TUNING_H

// Choosing a back end. Work is counted in steps of about a nanosecond on one core.
enum {
  // Starting a GPU takes 0.3 s, which is also what 16 threads take to build and search a matrix of
  // so many entries. Under `auto` it begins in the background at a quarter of either.
  SP_GPU_START_STEPS = 300000000,
  SP_ENTRIES_WORTH_A_START = 24000000,
  // A matrix of so many is copied as soon as such a start ends.
  SP_ENTRIES_WORTH_AN_EARLY_UPLOAD = 1 << 20,
  // A start holds up every first touch of a page, so work beside it takes this many times as long.
  SP_SLOWDOWN_BESIDE_A_START = 4,
  // Sparse work waits for memory, so no number of threads is taken to be faster than so many.
  SP_MOST_THREAD_GAIN = 8,
  // Then an operation with this much work runs on it. An H100 draws level with 16 threads near
  // 8,000 steps and is three times as fast here, which leaves a margin for moving the operands.
  SP_STEPS_WORTH_LAUNCHING = 65536,
  // Copying an entry across, and perhaps a result back, takes as long as all threads take for
  // these.
  SP_STEPS_PER_COPIED_ENTRY = 8,
  // A gain that is carried forward has this limit, so that a thousand small operations undo it.
  SP_MOST_REMEMBERED_STEPS = 1 << 26,
  // The work of reading an entry, and of building from a tuple: a step for each bit of a key.
  SP_STEPS_PER_ENTRY = 4,
  SP_STEPS_PER_TUPLE = 16,
};

// Choosing a format, by the positions for each entry.
enum {
  // Above this, a bitmap is stored as CSR.
  SP_THIN_BITMAP_RATIO = 256,
  // From this down, a sparse vector that is written becomes a bitmap. It does so sooner under small
  // writes, for which a merge costs far more than they add.
  SP_BITMAP_RATIO = 64,
  SP_BITMAP_RATIO_FOR_SMALL_WRITES = 1024,
  // With this many columns for each row, a matrix is taken for several vectors. It
  // becomes a bitmap when it is written from the second ratio down, which is lower since it is
  // larger.
  SP_WIDE_MATRIX_RATIO = 64,
  SP_WIDE_BITMAP_RATIO = 16,
};

// Deferring writes.
enum {
  // Pending tuples are merged once they number the first of these, plus one for every few stored
  // entries and rows. So merging costs a constant for each.
  SP_FEWEST_TUPLES_TO_MERGE = 4096,
  SP_STORED_PER_TUPLE = 4,
  // Copying a sparse matrix to the host costs roughly this many merges on the GPU. A dense one is
  // updated there in place, and a launch costs roughly the copying of so many entries.
  SP_MERGES_PER_COPY = 16,
  SP_ENTRIES_COPIED_PER_LAUNCH = 16384,
  // A pending update makes several passes over the rows, and has launches of its own, where a merge
  // makes one pass over the entries. So it pays only in a matrix this large, and with this many
  // entries for each row and each entry written.
  SP_FEWEST_ENTRIES_TO_DEFER = 1 << 12,
  SP_ENTRIES_PER_DEFERRED_STEP = 8,
  // Assigning one element on the host costs about as much as copying this many in a rebuild.
  SP_COPIES_PER_ELEMENT_WRITE = 32,
  // Above these counts the kernels win anyway. They update a dense output in place.
  SP_MOST_ELEMENT_WRITES = 1 << 16,
  SP_MOST_ELEMENT_WRITES_IF_DENSE = 16,
};

// Choosing a kernel.
enum {
  // Element-wise: searching for an entry costs about this many steps of a merge.
  SP_MERGE_STEPS_PER_SEARCH = 16,
  // The CPU masks a sparse input beforehand if it has this many entries for each of the mask's,
  // and masks a product afterwards if a complemented mask has so many for each term.
  SP_NARROWING_MASK_RATIO = 2,
  // It visits only an assign's region, or the rows that a reduction's mask lists, if they are at
  // most one part in this many.
  SP_LISTED_PART_RATIO = 4,

  // SpMV or SpMSpV, in edges pulled: pushing along an edge, and on a GPU the several more launches
  // and the extra wait of a push.
  SP_PUSH_COST = 4,
  SP_PUSH_LAUNCH_COST = 3000000,
  // The rows of a wide matrix are pushed or pulled on the CPU if they have a term for every so many
  // inputs and outputs. Pushing then costs the second of these.
  SP_CELLS_PER_FRONTIER_TERM = 4,
  SP_HOST_PUSH_COST = 2,
  // On one thread, that is about this many times as fast as SpGEMM.
  SP_FRONTIER_GAIN = 2,
  // On a GPU such a row costs about as much as this many products in one block of SpGEMM, of which
  // so many run at once. SpGEMM wins if it can hash each row whole, or if the columns are few.
  SP_PRODUCTS_PER_FRONTIER_ROW = 1 << 11,
  SP_FEWEST_FRONTIER_PRODUCTS = 1 << 13,
  SP_ROWS_SUMMED_AT_ONCE = 128,
  SP_FEWEST_FRONTIER_COLUMNS = 1 << 17,
  // Transposing values of 24 bytes took 750 ms on 16 threads, and then saved under 80 a product.
  SP_VALUE_BYTES_PER_WISH = 2,
  // A pull that can stop at its first term reads about one edge in this many.
  SP_EARLY_EXIT_SAVING = 4,
  // A pull visits only the mask's entries if fewer than one position in this many has one.
  SP_THIN_MASK_RATIO = 16,
  // With a mask or a bitmap vector a planned pull has two more launches and a wait, which a matrix
  // of this many entries repays. It computes every row at about three times the speed, so it is
  // used if the mask admits one row in this many.
  SP_ENTRIES_WORTH_PLANNING_WITH_GAPS = 1 << 20,
  SP_PLANNED_MASK_RATIO = 2,

  // Masked SpGEMM by rows or by dot products, in the time to read and look up one entry of B.
  SP_COST_OF_FINDING_A_ROW = 8,
  SP_COST_OF_TRANSPOSING_AN_ENTRY = 16,

  // On the CPU, a product with a full factor is computed whole if the mask has an entry at one
  // position in this many. A term then costs about that much less than one that is looked up.
  SP_DENSE_MASK_RATIO = 12,
  // A narrow row gains less: it costs this many dot products, but at most one for two columns.
  SP_DOTS_PER_NARROW_ROW = 2,
  // It casts B's values as it reads them, unless the product has a term for one in this many.
  SP_UNREAD_FACTOR_RATIO = 4,
  // A dimension is hollow if it has more than this many indices for each entry, and an array over
  // it would not fit a cache. Sorting the entries then costs less than such an array.
  SP_HOLLOW_RATIO = 32,
  SP_SHORTEST_HOLLOW_DIMENSION = 1 << 16,
  // A GPU passes over fewer offsets than these in the time of the launches that a list takes.
  SP_FEWEST_LISTED_ROWS_ON_GPU = 1 << 23,
  // A sparse vector is made a bitmap to be searched for one index in this many, or more.
  SP_POSITIONS_PER_SEARCH = 64,

  // SpMM: if fewer than one row in this many has entries, the result is smaller as a sparse matrix.
  SP_FEW_FILLED_ROWS_RATIO = 8,
  // A dense left factor with at least this many rows repays transposing a sparse right factor.
  SP_ROWS_WORTH_TRANSPOSING = 8,
};

// Fused operations.
enum {
  // A step of a fixpoint's loop costs its frontier's entries, and this many more for its calls.
  SP_FIXPOINT_STEP_COST = 256,
  // The fixpoint's kernels cannot stop at a bound or a target. Its loop can, but is several times
  // slower for each vertex. So it goes first, until it has visited one vertex in this many.
  SP_VERTICES_PER_LOOP_COST = 16,
  // The work of an entry, over all the sweeps of local moving or all the rounds of peeling.
  SP_STEPS_PER_MOVED_ENTRY = 16,
  SP_STEPS_PER_PEELED_EDGE = 256,
  // A top-k SpGEMM reports its progress up to this many times. Each step has at least 2 to these
  // powers of products, lest its threads or launches go to waste.
  SP_MOST_PROGRESS_STEPS = 64,
  SP_CPU_STEP_PRODUCT_BITS = 22,
  SP_GPU_STEP_PRODUCT_BITS = 36,
};

// Divided matrices.
enum {
  // A vector is pushed into the outbox if fewer than one vertex in this many has an entry.
  // Otherwise each slot looks its vertex up.
  SP_OUTBOX_PUSH_RATIO = 16,
  // A product on a grid has two more collectives and another kernel. By the default model, they
  // take as long as sending and packing so many FP32 values. CPU ranks' sockets are taken to carry
  // a twentieth of that in the time.
  SP_VALUES_PER_FOLD = 2000000,
  SP_HOST_VALUES_PER_FOLD = 100000,
  // Rows that read other ranks' values are multiplied twice, by a warp each, so that the product
  // can overlap the exchange. That pays for at most one row in so many, none longer than this.
  SP_ROWS_PER_BORDER_ROW = 64,
  SP_LONGEST_BORDER_ROW = 1024,
  // A larger halo takes about a third as much memory as a skewed graph's entries and their plan.
  SP_HALO_PER_OWN_VERTEX = 4,
  // The best cut takes every rank 16 bytes for each row of the whole. Past so many rows, it is
  // found among quantiles of the work instead, to one part in this many of a rank's.
  SP_MOST_ROWS_CUT_EXACTLY = 1 << 20,
  SP_QUANTILES_PER_RANK = 256,
  // A share that is larger than this, and only on the host, is cut and sent from there.
  SP_BULKY_BYTES = 256 << 20,
  // Gathering all of a right factor needs no lists and no reply, so a product does that once a
  // reply would be this much of it.
  SP_MOST_REPLY_PERCENT = 87,
  // A search goes on alone between exchanges if at most one edge in this many leaves its rank.
  SP_ENTRIES_PER_CROSSING = 4,
  // It starts again a level at a time if it needs more rounds than these.
  SP_LOCAL_ROUNDS = 128,
  SP_LOCAL_ROUNDS_PER_RANK = 8,
  // A bucket of shortest paths widens while it has under one in this many of the waiting vertices.
  SP_WAITING_PER_RELAXED = 4,
};

#endif
