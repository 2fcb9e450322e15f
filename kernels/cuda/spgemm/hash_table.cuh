// The hash table in shared memory, with linear probing, in which a block sums a sparse row of an
// SpGEMM, and the sort that puts its entries in order.
#ifndef SPRIG_KERNELS_CUDA_SPGEMM_HASH_TABLE_CUH
#define SPRIG_KERNELS_CUDA_SPGEMM_HASH_TABLE_CUH

#include "kernels/common/spgemm/column_hash.h"
#include "kernels/cuda/spgemm/shared_cells.cuh"
#include "kernels/cuda/warp_collectives.cuh"

namespace sprig {

// A table of class c is for 2^c keys, which fill half of it. It has a cell and a key for each slot,
// and for sorting two 16-bit indices for each entry and a bucket for every two.
inline size_t hash_table_bytes(int table_class, size_t cell_bytes) {
  return (2 * (cell_bytes + sizeof(int32_t)) + 2 * sizeof(uint16_t) + sizeof(int32_t) / 2)
         << table_class;
}

// A table's keys, which come after its cells.
struct HashKeys {
  static constexpr int NO_KEY = -1;
  int bits, count;
  int *keys;

  __device__ HashKeys(int table_class, int cell_bytes)
      : bits(table_class + 1), count(1 << bits),
        keys((int *)(dynamic_shared<char>() + count * cell_bytes)) {}

  __device__ void clear() const {
    for (int quad = threadIdx.x; quad < count / 4; quad += blockDim.x)
      ((int4 *)keys)[quad] = {NO_KEY, NO_KEY, NO_KEY, NO_KEY};
    __syncthreads();
  }

  // Gives a column's slot, and calls note_new() if it had none.
  template <class NoteNew> __device__ int claim(int column, NoteNew note_new) const {
    for (int slot = sp_hash_column(column, bits);; slot = (slot + 1) & (count - 1)) {
      int key = atomicCAS(&keys[slot], NO_KEY, column);
      if (key == NO_KEY) note_new();
      if (key == NO_KEY || key == column) return slot;
    }
  }
};

// To an epilogue, the table's cells are those of all its slots, in no order.
template <class Cell> struct HashTable : HashKeys {
  SharedCells<Cell> cells;

  __device__ explicit HashTable(int table_class)
      : HashKeys(table_class, SharedCells<Cell>::BYTES_EACH), cells(count) {}

  __device__ int column(int slot) const { return keys[slot]; }
  __device__ Cell cell(int slot) const { return cells.get(slot); }

  __device__ void clear(Cell empty) const {
    for (int slot = threadIdx.x; slot < count; slot += blockDim.x) cells.set(slot, empty);
    HashKeys::clear();
  }
};

// A table's entries by ascending column. The whole block constructs it.
//
// It is a bucket sort: slots are distributed into buckets of equal width, and each entry then finds
// its place by counting the lesser keys in its bucket. If columns cluster, so that a bucket has too
// many, the block sorts them all together instead.
template <class Cell> struct SortedCells {
  static constexpr int MOST_IN_A_BUCKET = 128;
  HashTable<Cell> table;
  uint16_t *slots;
  int count;

  struct Buckets {
    int *ends, count, lowest;
    float scale;

    __device__ int of(int key) const { return min((int)((key - lowest) * scale), count - 1); }
  };

  __device__ explicit SortedCells(HashTable<Cell> from)
      : table(from), slots((uint16_t *)(from.keys + from.count)) {
    uint16_t *by_bucket = slots + table.count / 2;
    Buckets buckets = empty_buckets((int *)(slots + table.count));
    for_each_key([&](int, int key) { atomicAdd(&buckets.ends[buckets.of(key)], 1); });
    bool crowded = turn_sizes_into_starts(buckets);
    if (crowded) by_bucket = slots;
    for_each_key(
        [&](int slot, int key) { by_bucket[atomicAdd(&buckets.ends[buckets.of(key)], 1)] = slot; });
    count = buckets.ends[buckets.count - 1];
    if (crowded)
      block_sort(slots, count, [&](int x, int y) { return table.keys[x] < table.keys[y]; });
    else
      rank_within(buckets, by_bucket);
    __syncthreads();
  }

  __device__ int column(int index) const { return table.keys[slots[index]]; }
  __device__ Cell cell(int index) const { return table.cell(slots[index]); }

private:
  template <class Visit> __device__ void for_each_key(Visit visit) const {
    for (int slot = threadIdx.x; slot < table.count; slot += blockDim.x)
      if (int key = table.keys[slot]; key != table.NO_KEY) visit(slot, key);
    __syncthreads();
  }

  // They span the table's keys, which in a banded matrix are few of its columns.
  __device__ Buckets empty_buckets(int *ends) const {
    struct Range {
      unsigned lowest; // As such, NO_KEY is above every key.
      int highest;
    } range = {(unsigned)table.NO_KEY, table.NO_KEY};
    auto joined = [](Range x, Range y) {
      return Range{min(x.lowest, y.lowest), max(x.highest, y.highest)};
    };
    int buckets = table.count / 4;
    for (int b = threadIdx.x; b < buckets; b += blockDim.x) ends[b] = 0;
    for (int quad = threadIdx.x; quad < table.count / 4; quad += blockDim.x) {
      int4 loaded = ((const int4 *)table.keys)[quad];
      int keys[] = {loaded.x, loaded.y, loaded.z, loaded.w};
      for (int key : keys) range = joined(range, {(unsigned)key, key});
    }
    range = block_extreme(range, joined);
    return {ends, buckets, (int)range.lowest,
            __fdividef(buckets, range.highest - range.lowest + 1)};
  }

  // Says whether any bucket is crowded.
  __device__ static bool turn_sizes_into_starts(Buckets buckets) {
    int share = max(buckets.count >> (__ffs(blockDim.x) - 1), 1);
    int first = threadIdx.x * share, past = min(first + share, buckets.count), own = 0;
    bool crowded = false;
    for (int b = first; b < past; b++) own += buckets.ends[b];
    for (int b = first, next = block_exclusive_scan(own); b < past; b++) {
      int size = buckets.ends[b];
      crowded |= size > MOST_IN_A_BUCKET;
      buckets.ends[b] = next;
      next += size;
    }
    return __syncthreads_or(crowded);
  }

  __device__ void rank_within(Buckets buckets, const uint16_t *by_bucket) const {
    for (int index = threadIdx.x; index < count; index += blockDim.x) {
      int slot = by_bucket[index], key = table.keys[slot], b = buckets.of(key);
      int rank = b > 0 ? buckets.ends[b - 1] : 0;
      for (int other = rank, end = buckets.ends[b]; other < end; other++)
        rank += table.keys[by_bucket[other]] < key;
      slots[rank] = slot;
    }
  }
};

} // namespace sprig

#endif
