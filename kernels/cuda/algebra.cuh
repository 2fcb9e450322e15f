// An Algebra is the operators and types that a kernel is a template over. It is either Compiled,
// where they are constants, or Interpreted, where they are read from its sp_signature. Both have:
//
//   Left, Right, Sum      the multiply's operands and result, as they are held in registers
//   lefts(), rights()     readers of the operands' arrays, which cast (see values.cuh)
//   sums(), results()     readers and writers of arrays of sums, and of the result's array
//   multiply(l, r, at)    a term. Only operators of positions read the coordinate `at`.
//   add(x, y)             the monoid
//   with_multiply(use)    calls use(op), where op has apply(x, y), which is never flipped. A loop
//                         within `use` then looks at an interpreted operator only once.
//   with_monoid(use)      the same for the monoid, whose op also has described()
//   pinned()              the signature, in constants if it is compiled
//   NEUTRAL               whether the monoid is known, when compiling, to have an sp_neutral
//
// All have the layout of an sp_signature, and keep values in memory at their own width. So the host
// prepares the same arguments whichever runs, and one may read what another wrote.
#ifndef SPRIG_KERNELS_CUDA_ALGEBRA_CUH
#define SPRIG_KERNELS_CUDA_ALGEBRA_CUH

#include "kernels/cuda/values.cuh"

namespace sprig {

// An operator whose meaning is in kernels/common/operators.h, or in the caller's User::call.
template <int CODE, int Z_TYPE, int X_TYPE = Z_TYPE, int Y_TYPE = Z_TYPE, class User = void>
struct Operator {
  static constexpr int OPCODE = CODE, Z = Z_TYPE, X = X_TYPE, Y = Y_TYPE;
  static constexpr bool BUILT_IN = std::is_same_v<User, void>;

  __host__ __device__ static sp_operator described() {
    sp_operator op = sp_operator_on((sp_opcode)CODE, sp_numbered_type(Z));
    op.x = sp_numbered_type(X);
    op.y = sp_numbered_type(Y);
    // Shared code asks only whether there is one.
    if constexpr (!BUILT_IN) op.function = (void (*)())1;
    return op;
  }

  __device__ static Value<Z> apply(Value<X> x, Value<Y> y, sp_coordinate at = {}) {
    sp_operator op = described();
    if constexpr (!BUILT_IN) {
      Value<Z> z;
      User::call(&z, &x, at.row, at.column, &y);
      return z;
    } else if constexpr (CODE == SP_FIRST) {
      return x;
    } else if constexpr (CODE == SP_SECOND || CODE == SP_ANY) {
      return y;
    } else {
      sp_value z = sp_call_at(&op, widened(x, op.x), widened(y, op.y), at, nullptr);
      return narrowed<Value<Z>>(z, op.z);
    }
  }
};

// Makes a program's own operator the one that the headers of kernels/common/ call.
#define SP_DEFINE_CALL_USER(Op)                                                                    \
  sp_value sp_call_user(const sp_operator *, sp_value x, sp_value y, sp_coordinate at,             \
                        void *room) {                                                              \
    return sprig::call_widened<Op>(x, y, at, room);                                                \
  }

template <class Op>
__device__ sp_value call_widened(sp_value x, sp_value y, sp_coordinate at, void *room) {
  using Z = Value<Op::Z>;
  sp_operator op = Op::described();
  Z z = Op::apply(narrowed<Value<Op::X>>(x, op.x), narrowed<Value<Op::Y>>(y, op.y), at);
  if constexpr (IS_USERS<Z>)
    return widened(*(Z *)room = z, op.z);
  else
    return widened(z, op.z);
}

// The monoid of a kernel that sums nothing.
using NoMonoid = Operator<SP_FIRST, SP_UNUSED>;

// LEFT, RIGHT and RESULT are the types that are stored.
template <class Add, class Multiply, int LEFT, int RIGHT, int RESULT, bool FLIPPED = false>
struct Compiled {
  static constexpr int LEFT_USED = FLIPPED ? Multiply::Y : Multiply::X;
  static constexpr int RIGHT_USED = FLIPPED ? Multiply::X : Multiply::Y;
  static constexpr bool COMPILED = true, NEUTRAL = SP_HAS_NEUTRAL(Add::OPCODE);
  using Left = Value<LEFT_USED>;
  using Right = Value<RIGHT_USED>;
  using Sum = Value<Multiply::Z>;
  sp_signature signature;

  __device__ TypedArrays<LEFT, LEFT_USED> lefts() const { return {}; }
  __device__ TypedArrays<RIGHT, RIGHT_USED> rights() const { return {}; }
  __device__ TypedArrays<Multiply::Z, Multiply::Z> sums() const { return {}; }
  __device__ TypedArrays<RESULT, Multiply::Z> results() const { return {}; }

  __device__ Sum multiply(Left left, Right right, sp_coordinate at = {}) const {
    if constexpr (FLIPPED)
      return Multiply::apply(right, left, at);
    else
      return Multiply::apply(left, right, at);
  }
  __device__ Sum add(Sum x, Sum y) const { return Add::apply(x, y); }
  template <class Use> __device__ auto with_multiply(Use use) const { return use(Multiply()); }
  template <class Use> __device__ auto with_monoid(Use use) const { return use(Add()); }

  __host__ __device__ sp_signature pinned() const {
    sp_signature constants = signature;
    constants.add = Add::described();
    constants.multiply = Multiply::described();
    constants.flipped = FLIPPED;
    constants.left = sp_numbered_type(LEFT);
    constants.right = sp_numbered_type(RIGHT);
    constants.result = sp_numbered_type(RESULT);
    if (NEUTRAL) constants.identity = sp_neutral(&constants.add);
    return constants;
  }
};

// Every thread takes the same branch, so a shortcut costs a few instructions.
template <class Word> struct Interpreted {
  static constexpr bool COMPILED = false, NEUTRAL = false;
  static constexpr int REAL = sizeof(Word) == 4 ? SP_FP32 : SP_FP64;
  static constexpr int SIGNED = sizeof(Word) == 4 ? SP_INT32 : SP_INT64;
  static constexpr int UNSIGNED = sizeof(Word) == 4 ? SP_UINT32 : SP_UINT64;
  using Left = Word;
  using Right = Word;
  using Sum = Word;
  using Arrays = InterpretedArrays<Word>;
  sp_signature signature;

  __device__ Arrays lefts() const { return {signature.left, sp_left_operand(&signature)}; }
  __device__ Arrays rights() const { return {signature.right, sp_right_operand(&signature)}; }
  __device__ Arrays sums() const { return {signature.multiply.z, signature.multiply.z}; }
  __device__ Arrays results() const { return {signature.result, signature.multiply.z}; }
  __device__ const sp_signature &pinned() const { return signature; }

  __device__ __noinline__ static Word add_any(sp_opcode code, int type, Word x, Word y) {
    sp_operator op = sp_operator_on(code, sp_built_in(type));
    return narrowed<Word>(sp_evaluate(&op, widened(x, op.z), widened(y, op.z)), op.z);
  }
  __device__ __noinline__ static Word multiply_any(sp_opcode code, int z_type, int x_type,
                                                   int y_type, Word x, Word y, sp_coordinate at) {
    sp_operator op = sp_operator_on(code, sp_built_in(z_type));
    op.x = sp_built_in(x_type);
    op.y = sp_built_in(y_type);
    return narrowed<Word>(sp_call_at(&op, widened(x, op.x), widened(y, op.y), at, nullptr), op.z);
  }

  template <int CODE, int TYPE> struct Shortcut {
    __device__ static sp_operator described() { return Operator<CODE, TYPE>::described(); }
    __device__ static Word apply(Word x, Word y, sp_coordinate = {}) {
      return bits_as<Word>(
          Operator<CODE, TYPE>::apply(bits_as<Value<TYPE>>(x), bits_as<Value<TYPE>>(y)));
    }
  };
  struct Constant {
    Word value;
    __device__ Word apply(Word, Word, sp_coordinate = {}) const { return value; }
  };
  struct OtherMultiply {
    const sp_operator &op;
    __device__ Word apply(Word x, Word y, sp_coordinate at = {}) const {
      return multiply_any(op.code, op.z.code, op.x.code, op.y.code, x, y, at);
    }
  };
  struct OtherMonoid {
    const sp_operator &op;
    __device__ sp_operator described() const { return op; }
    __device__ Word apply(Word x, Word y) const { return add_any(op.code, op.z.code, x, y); }
  };

#define SP_CASE(kind, code)                                                                        \
  case SP_##kind##_##code: return use(Shortcut<SP_##code, kind>());

  template <class Use> __device__ auto with_multiply(Use use) const {
    const sp_operator &op = signature.multiply;
    switch (signature.multiply_shortcut) {
      SP_FOR_MONOID_SHORTCUTS(SP_CASE)
      SP_FOR_OTHER_SHORTCUTS(SP_CASE)
    case SP_GIVES_ONE: return use(Constant{sp_is_float(op.z) ? bits_as<Word>(Value<REAL>(1)) : 1});
    default: return use(OtherMultiply{op});
    }
  }
  template <class Use> __device__ auto with_monoid(Use use) const {
    switch (signature.add_shortcut) {
      SP_FOR_MONOID_SHORTCUTS(SP_CASE)
    default: return use(OtherMonoid{signature.add});
    }
  }

#undef SP_CASE

  __device__ Word multiply(Word left, Word right, sp_coordinate at = {}) const {
    Word x = signature.flipped ? right : left, y = signature.flipped ? left : right;
    return with_multiply([&](auto op) { return op.apply(x, y, at); });
  }
  __device__ Word add(Word x, Word y) const {
    return with_monoid([&](auto op) { return op.apply(x, y); });
  }
};

// What the host passes for a kernel's Algebra, whichever instance will run.
using AnyAlgebra = Interpreted<uint64_t>;

} // namespace sprig

#endif
