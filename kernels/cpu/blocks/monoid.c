#include "kernels/cpu/blocks/monoid.h"

#include "kernels/common/spmv/spmv.h"
#include "kernels/common/user_functions.h"
#include "kernels/cpu/parallel.h"

// clang-format off
#define FOR_MONOIDS(X)                                                                             \
  SP_ON_BITS_AND_FLOATS(X, PLUS) SP_ON_NUMBERS(X, MIN) SP_ON_NUMBERS(X, MAX)                       \
  SP_ON_BITS_AND_FLOATS(X, ANY) SP_ON_FLOATS(X, TIMES) SP_ON_BITS(X, BOR)                          \
  X(BAND, UINT8, uint8_t) X(BXOR, UINT8, uint8_t)
// clang-format on

// Each gives what sp_evaluate does, in a form that compiles without an unpredictable branch.
#define ADD_PLUS(sum, term) ((sum) + (term))
#define ADD_TIMES(sum, term) ((sum) * (term))
#define ADD_MIN(sum, term) (IS_NAN(term) ? (sum) : (sum) < (term) ? (sum) : (term))
#define ADD_MAX(sum, term) (IS_NAN(term) ? (sum) : (sum) > (term) ? (sum) : (term))
#define ADD_ANY(sum, term) (term)
#define ADD_BOR(sum, term) ((sum) | (term))
#define ADD_BAND(sum, term) ((sum) & (term))
#define ADD_BXOR(sum, term) ((sum) ^ (term))
#define IS_NAN(x) _Generic(x, float : isnan((float)(x)), double : isnan((double)(x)), default : 0)

// Runs a statement for each lane `l` of a strip, in a form that keeps the strip in registers.
#define FOR_LANES(statement)                                                                       \
  SP_PRAGMA(GCC unroll 2)                                                                          \
  for (int half = 0; half < LANES; half += LANES / 2) {                                            \
    SP_PRAGMA(omp simd)                                                                            \
    for (int l = half; l < half + LANES / 2; l++) (statement);                                     \
  }

// clang-format off
#define DEFINE_LOOPS(op, T, ctype)                                                                 \
  static void add_scattered_##op##_##T(const sp_monoid *monoid, sp_sums sums,                      \
                                       const int32_t *slots, const void *terms, int count) {       \
    typedef ctype number;                                                                          \
    (void)monoid;                                                                                  \
    number *values = (number *)sums.values;                                                        \
    SP_PRAGMA(GCC unroll 4)                                                                        \
    for (int k = 0; k < count; k++) {                                                              \
      int32_t slot = slots[k];                                                                     \
      number term = ((const number *)terms)[k];                                                    \
      values[slot] = ADD_##op(values[slot], term);                                                 \
      sums.present[slot] = true;                                                                   \
    }                                                                                              \
  }                                                                                                \
                                                                                                   \
  static SP_VECTORISED void add_rows_##op##_##T(const sp_monoid *monoid, sp_sums sums,             \
                                                const sp_row_terms *given) {                       \
    typedef ctype number;                                                                          \
    enum { LANES = SP_STRIP_BYTES / sizeof(number) };                                              \
    (void)monoid;                                                                                  \
    const sp_row_terms rows = *given;                                                              \
    bool reorders = !(rows.in_order && rounds(SP_##op, SP_##T));                                   \
    const number *next = rows.terms;                                                               \
    for (int64_t i = 0, p = rows.first; i < rows.nrows; i++) {                                     \
      int64_t count = sp_min(rows.offsets[i + 1], rows.end) - p;                                   \
      const number *end = next + count;                                                            \
      number sum = ((number *)sums.values)[i];                                                     \
      if (reorders && count >= (int64_t)2 * LANES) {                                               \
        number lanes[LANES];                                                                       \
        memcpy(lanes, next, sizeof lanes);                                                         \
        for (next += LANES; end - next >= LANES; next += LANES) {                                  \
          FOR_LANES(lanes[l] = ADD_##op(lanes[l], next[l]))                                        \
        }                                                                                          \
        for (int l = 0; l < LANES; l++) sum = ADD_##op(sum, lanes[l]);                             \
      }                                                                                            \
      for (; next < end; next++) sum = ADD_##op(sum, *next);                                       \
      ((number *)sums.values)[i] = sum;                                                            \
      sums.present[i] |= count > 0;                                                                \
      p += count;                                                                                  \
    }                                                                                              \
  }                                                                                                \
                                                                                                   \
  static void add_picked_##op##_##T(sp_sums sums, const sp_row_terms *given,                       \
                                    const int32_t *picks) {                                        \
    typedef ctype number;                                                                          \
    const sp_row_terms rows = *given;                                                              \
    for (int64_t i = 0, p = rows.first; i < rows.nrows; i++) {                                     \
      int64_t end = rows.offsets[i + 1];                                                           \
      number sum = ((number *)sums.values)[i];                                                     \
      sums.present[i] |= p < end;                                                                  \
      for (; p < end; p++) sum = ADD_##op(sum, ((const number *)rows.terms)[picks[p]]);            \
      ((number *)sums.values)[i] = sum;                                                            \
    }                                                                                              \
  }                                                                                                \
                                                                                                   \
  static SP_VECTORISED void add_strips_##op##_##T(sp_strip *sums, const sp_row_terms *given) {     \
    typedef ctype number;                                                                          \
    enum { LANES = SP_STRIP_BYTES / sizeof(number) };                                              \
    const sp_row_terms rows = *given;                                                              \
    const number *next = rows.terms;                                                               \
    for (int64_t i = 0, p = rows.first; i < rows.nrows; i++) {                                     \
      number *restrict lanes = (number *)&sums[i];                                                 \
      for (int64_t end = sp_min(rows.offsets[i + 1], rows.end); p < end; p++, next += LANES) {     \
        FOR_LANES(lanes[l] = ADD_##op(lanes[l], next[l]))                                          \
      }                                                                                            \
    }                                                                                              \
  }
// clang-format on

static inline bool rounds(sp_opcode code, int type) {
  return (code == SP_PLUS || code == SP_TIMES) && sp_is_float(sp_built_in(type));
}

FOR_MONOIDS(DEFINE_LOOPS)

// Adds a term by any operator. `room` is for the result of the caller's function, which may write
// it before it has read its operands.
static inline void add_term(const sp_operator *op, sp_sums sums, int64_t slot, const void *term,
                            void *room) {
  size_t size = op->z.size;
  void *sum = sums.values + slot * size;
  if (!sums.present[slot]) {
    sp_copy_bytes(sum, term, size);
    sums.present[slot] = true;
  } else if (op->function) {
    ((sp_binary_function *)op->function)(room, sum, term);
    sp_copy_bytes(sum, room, size);
  } else {
    sp_type type = sp_built_in(op->z.code);
    sp_operator built_in = sp_operator_on(op->code, type);
    sp_store(sum, type, sp_call(&built_in, sp_load(sum, type), sp_load(term, type), room));
  }
}

static void add_scattered(const sp_monoid *monoid, sp_sums sums, const int32_t *slots,
                          const void *terms, int count) {
  const sp_operator op = monoid->op;
  SP_ROOM(room, op.z, 1);
  for (int k = 0; k < count; k++)
    add_term(&op, sums, slots[k], (const char *)terms + (size_t)k * op.z.size, room);
}

static void add_rows(const sp_monoid *monoid, sp_sums sums, const sp_row_terms *rows) {
  const sp_operator op = monoid->op;
  const char *term = rows->terms;
  SP_ROOM(room, op.z, 1);
  for (int64_t i = 0, p = rows->first; i < rows->nrows; i++)
    for (int64_t end = sp_min(rows->offsets[i + 1], rows->end); p < end; p++, term += op.z.size)
      add_term(&op, sums, i, term, room);
}

// As add_rows, for the caller's function. Its results alternate between two rooms, so that only a
// row's last is copied.
static void call_on_rows(const sp_monoid *monoid, sp_sums sums, const sp_row_terms *rows) {
  sp_binary_function *function = (sp_binary_function *)monoid->op.function;
  size_t size = monoid->op.z.size;
  SP_ROOM(one, monoid->op.z, 1);
  SP_ROOM(other, monoid->op.z, 1);
  void *rooms[] = {one, other};
  const char *term = rows->terms;
  for (int64_t i = 0, p = rows->first; i < rows->nrows; i++) {
    int64_t end = sp_min(rows->offsets[i + 1], rows->end);
    if (p == end) continue;
    const void *sum = sums.values + i * size;
    if (!sums.present[i]) {
      sum = term;
      term += size;
      p++;
    }
    for (; p < end; p++, term += size) {
      function(rooms[p & 1], sum, term);
      sum = rooms[p & 1];
    }
    sp_copy_bytes(sums.values + i * size, sum, size);
    sums.present[i] = true;
  }
}

// NaN loses to any number, and adding minus zero keeps the sign of a zero.
static sp_value neutral_of(sp_opcode code, sp_type type) {
  if (sp_is_float(type)) return sp_real(code == SP_PLUS ? -0.0 : code == SP_TIMES ? 1 : NAN);
  if (code == SP_MIN) return sp_largest_integer(type);
  return code == SP_MAX ? sp_smallest_integer(type) : sp_integer(code == SP_BAND ? UINT64_MAX : 0);
}

sp_monoid sp_new_monoid(const sp_operator *op) {
#define CASE(name, T, ctype)                                                                       \
  case SP_LOOP_KEY(SP_##name, SP_##T):                                                             \
    return (sp_monoid){                                                                            \
        *op,                                                                                       \
        add_scattered_##name##_##T,                                                                \
        add_rows_##name##_##T,                                                                     \
        add_picked_##name##_##T,                                                                   \
        add_strips_##name##_##T,                                                                   \
        true,                                                                                      \
        sp_cast(neutral_of(SP_##name, sp_built_in(SP_##T)), sp_built_in(SP_##T), op->z)};
  switch (sp_loop_key(op)) {
    FOR_MONOIDS(CASE)
  default:
    return (sp_monoid){*op, add_scattered, op->function ? call_on_rows : add_rows,
                       .is_compiled = false};
  }
}

bool sp_is_terminal(const sp_monoid *monoid, sp_sums sums, int64_t slot) {
  const sp_operator *op = &monoid->op;
  if (!monoid->is_compiled || !sums.present[slot]) return false;
  sp_value sum = sp_load(sums.values + slot * op->z.size, op->z);
  if (sp_can_stop_early(op)) return sp_is_final(op, sum);
  if (sp_is_float(op->z)) return false;
  if (op->code == SP_MIN) return sum.u == sp_smallest_integer(op->z).u;
  return op->code == SP_MAX && sum.u == sp_largest_integer(op->z).u;
}

bool sp_may_end_soon(const sp_monoid *monoid) {
  const sp_operator *op = &monoid->op;
  bool is_unsigned = !sp_is_float(op->z) && !sp_is_signed(op->z);
  return monoid->is_compiled && (sp_can_stop_early(op) || (op->code == SP_MIN && is_unsigned));
}

void sp_clear_sums(const sp_monoid *monoid, sp_sums sums, sp_picks at, int64_t count) {
  sp_type truth = sp_built_in(SP_BOOL), type = monoid->op.z;
  max_align_t room;
  sp_transfer((sp_values){sums.present, truth, false}, at,
              sp_constant_values(&room, sp_integer(false), truth), SP_FROM(0), count);
  if (monoid->is_compiled)
    sp_transfer((sp_values){sums.values, type, false}, at,
                sp_constant_values(&room, monoid->neutral, type), SP_FROM(0), count);
}
