// Moves and casts many values at a time.
//
// The CPU's kernels work a *block* at a time, as a column store does. A kernel first lists the
// positions of some hundreds of entries, in code that knows no type. Short typed loops then gather
// those values, apply an operator to them and store or sum the results, all within the first cache.
// So the code grows with the sum of the kernels, types and operators, and not with their product.
#ifndef SPRIG_KERNELS_CPU_BLOCKS_ARRAYS_H
#define SPRIG_KERNELS_CPU_BLOCKS_ARRAYS_H

#include "kernels/common/values.h"

// Compiles a function for AVX2 as well, and lets the loader choose. Both give the same bits. Clang,
// which builds only the checks, would run ThreadSanitizer's code before that has started.
#if defined(__x86_64__) && !defined(__clang__)
#define SP_VECTORISED __attribute__((flatten, target_clones("avx2", "default")))
// For dense products, which alone gain from AVX-512.
#define SP_WIDELY_VECTORISED __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define SP_VECTORISED __attribute__((flatten))
#define SP_WIDELY_VECTORISED SP_VECTORISED
#endif

// The most values in a block.
enum { SP_BLOCK = 256 };

// Room for a block of any built-in type.
typedef struct {
  _Alignas(64) char bytes[SP_BLOCK * sizeof(sp_value)];
} sp_block_room;

// Declares `name` as room for `count` values of a type, which may be the caller's and of any size.
#define SP_ROOM(name, type, count)                                                                 \
  max_align_t name[(size_t)(count) * (type).size / sizeof(max_align_t) + 1]

// A block of a large type is shorter, so that it takes little of the stack.
static inline int sp_block_length(sp_type type) {
  enum { MOST_BYTES = 32 * SP_BLOCK };
  return type.size <= MOST_BYTES / SP_BLOCK ? SP_BLOCK : (int)sp_max(MOST_BYTES / type.size, 1);
}

// Positions in an array: `first` plus each number of a list, or without one, from `first` on.
typedef struct {
  int64_t first;
  const int32_t *narrow;
  const int64_t *wide;
  bool repeats; // All are `first`.
} sp_picks;

#define SP_FROM(position) ((sp_picks){.first = (position)})
#define SP_ONLY(position) ((sp_picks){.first = (position), .repeats = true})
#define SP_AMONG(position, list) ((sp_picks){.first = (position), .narrow = (list)})
#define SP_AT(list) ((sp_picks){.wide = (list)})

static inline bool sp_is_span(sp_picks at) {
  return !at.narrow && !at.wide && !at.repeats;
}

static inline int64_t sp_pick(sp_picks at, int64_t k) {
  return at.first + (at.narrow ? at.narrow[k] : at.wide ? at.wide[k] : at.repeats ? 0 : k);
}

// The picks after the first `count`.
static inline sp_picks sp_picks_after(sp_picks at, int64_t count) {
  if (sp_is_span(at)) at.first += count;
  if (at.narrow) at.narrow += count;
  if (at.wide) at.wide += count;
  return at;
}

// As memcpy, with no call for the usual sizes of a value.
static inline void sp_copy_bytes(void *to, const void *from, size_t size) {
  if (size == 8)
    memcpy(to, from, 8);
  else if (size == 4)
    memcpy(to, from, 4);
  else if (size == 16)
    memcpy(to, from, 16);
  else
    memcpy(to, from, size);
}

// A word that is filled with a value of a built-in type.
static inline uint64_t sp_repeated_bits(const void *value, size_t size) {
  if (size == 8) return sp_load(value, sp_built_in(SP_UINT64)).u;
  if (size == 4) return sp_load(value, sp_built_in(SP_UINT32)).u * 0x0000000100000001;
  if (size == 2) return sp_load(value, sp_built_in(SP_UINT16)).u * 0x0001000100010001;
  return sp_load(value, sp_built_in(SP_UINT8)).u * 0x0101010101010101;
}

SP_SPECIALISED void sp_fill_words(char *to, uint64_t word, int count) {
#pragma GCC unroll 8
  for (int k = 0; k < count; k++) memcpy(to + k * sizeof word, &word, sizeof word);
}

// An iso array of x. A value of a built-in type is stored in `room`.
static inline sp_values sp_constant_values(max_align_t *room, sp_value x, sp_type type) {
  if (sp_is_user(type)) return (sp_values){(void *)x.at, type, true};
  if (type.code != SP_UNUSED) sp_store(room, type, x);
  return (sp_values){room, type, true};
}

// Copies the picked values to consecutive places, and casts them to `type`.
void sp_gather(void *to, sp_type type, sp_values from, sp_picks at, int64_t count);
// The same, but if `from` holds them in that form already, it returns where and leaves `room`
// alone.
const void *sp_gathered(void *room, sp_type type, sp_values from, sp_picks at, int64_t count);
// Copies, and casts, values between any picks, of which `to_at` does not repeat.
void sp_transfer(sp_values to, sp_picks to_at, sp_values from, sp_picks from_at, int64_t count);

// Sets each flag where x and y both have the wanted value. They are read as bytes, since one may be
// a bitmap's unused value, which holds anything.
static inline void sp_and_flags(bool *to, const bool *x, bool wanted_x, const bool *y,
                                bool wanted_y, int64_t count) {
  uint8_t flip_x = !wanted_x, flip_y = !wanted_y;
#pragma omp simd
  for (int64_t k = 0; k < count; k++)
    ((uint8_t *)to)[k] = (((const uint8_t *)x)[k] ^ flip_x) & (((const uint8_t *)y)[k] ^ flip_y);
}

// Lists the indices of the flags that are set, and returns how many there are.
int sp_list_flags(int32_t *list, const bool *flags, int count);
int64_t sp_count_flags(const bool *flags, int64_t count);

#endif
