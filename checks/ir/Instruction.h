// The instruction set: a register machine whose code is laid out in source order.
#pragma once

#include "checks/finding/Fields.h"

#include <cstdint>
#include <limits>

namespace cuvet::ir {

/// Indices into the tables of a Program. Entry 0 of each table stands for "none".
using TypeId = std::uint32_t;
using SiteId = std::uint32_t;
using FunctionId = std::uint32_t;
using VariableId = std::uint32_t;
using UnitId = std::uint16_t;

/// A register of the current frame or, when negative, the complement of a constant's index.
using Operand = std::int32_t;
inline constexpr Operand noOperand = std::numeric_limits<Operand>::max();

/// Register 0 holds a function's scalar result, or the address at which to build its result.
inline constexpr Operand resultRegister = 0;
inline constexpr Operand firstParameter = 1;

struct Scalar {
  enum class Kind : std::uint8_t { None, Bool, Signed, Unsigned, Real, Pointer };
  Kind kind = Kind::None;
  std::uint8_t bytes = 0;

  CUVET_FIELDS(kind, bytes)
  [[nodiscard]] bool isReal() const { return kind == Kind::Real; }
  bool operator==(const Scalar &) const = default;
};

inline constexpr Scalar boolScalar{Scalar::Kind::Bool, 1};
inline constexpr Scalar intScalar{Scalar::Kind::Signed, 4};
inline constexpr Scalar longScalar{Scalar::Kind::Signed, 8};
inline constexpr Scalar doubleScalar{Scalar::Kind::Real, 8};
inline constexpr Scalar pointerScalar{Scalar::Kind::Pointer, 8};

enum class Arithmetic : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Minimum,
  Maximum,
  Power,
  // These ignore their second operand.
  Ceiling,
  Floor,
  Round,
  SquareRoot,
  Log2,
  ToReal,
  ToInteger,
  // Comparisons come last.
  Equal,
  NotEqual,
  Less,
  LessEqual,
};

inline bool isComparison(Arithmetic operation) { return operation >= Arithmetic::Equal; }

/// The built-in variables of a kernel; each has three axes.
enum class Builtin : std::uint8_t { ThreadIndex, BlockIndex, BlockSize, GridSize };

enum class Op : std::uint8_t {
  Move,       ///< result = a
  Compute,    ///< result = a `arithmetic` b, both of type `scalar`
  Convert,    ///< result = a, from `source` to `scalar`
  Offset,     ///< result = a + b * `number` bytes; a row or a member has its length in `index`
  Local,      ///< result = address of a fresh variable `index`, of a elements if a is given
  Global,     ///< result = address of the variable `index`
  Builtin,    ///< result = axis `number` of the built-in variable `index`
  Load,       ///< result = *a
  Store,      ///< *a = b
  Copy,       ///< *a = *b, an object of type `index`
  Zero,       ///< the `number` bytes at a become zero
  Unknown,    ///< result = a value that the front end could not work out
  Unset,      ///< result = the value of a variable that has no initialiser
  Jump,       ///< go to `target`; `number` is 1 for a `return` statement
  Branch,     ///< go to `target` if a, else to `otherwise`; `index` is the loop that it may leave
  EnterLoop,  ///< loop `index` begins
  RepeatLoop, ///< the back edge of loop `index`
  Call,       ///< result = the call `index`
  Return,     ///< the last instruction of every function
};

struct Instruction {
  Op op = Op::Unknown;
  Arithmetic arithmetic = Arithmetic::Add;
  Scalar scalar;
  Scalar source;
  bool isVolatile = false;
  /// Paths may meet here.
  bool isJoin = false;
  /// The registers below this one are in use when the instruction starts.
  Operand live = 0;
  Operand result = noOperand;
  Operand a = noOperand;
  Operand b = noOperand;
  std::uint32_t index = 0;
  std::uint32_t target = 0;
  std::uint32_t otherwise = 0;
  SiteId site = 0;
  /// For a copy by assignment: its right side, while `site` is its left. For a product of ints:
  /// itself.
  SiteId sourceSite = 0;
  std::int64_t number = 0;
  CUVET_FIELDS(op, arithmetic, scalar, source, isVolatile, isJoin, live, result, a, b, index,
               target, otherwise, site, sourceSite, number)
};

} // namespace cuvet::ir
