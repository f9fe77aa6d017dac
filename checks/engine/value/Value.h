// What a register or a memory cell holds.
#pragma once

#include "checks/engine/value/Term.h"

#include <bit>

namespace cuvet::engine {

using ObjectId = std::uint32_t;

/// A number, known or not. With an `object` it is a pointer, and the number is its byte offset.
struct Value {
  enum class Kind : std::uint8_t { Unknown, Integer, Real, Symbolic, Function };
  /// Each flag but `Unwritten` passes to everything computed from the value.
  enum Flag : std::uint16_t { // NOLINT(performance-enum-size): as wide as `flags`
    /// The walk lost track of it: an equal identity does not prove an equal value.
    Lost = 1U << 0U,
    /// A different identity does not suggest a different value.
    Blurred = 1U << 1U,
    /// It came from an atomic, a vote or a volatile load, by which threads agree who goes next.
    Agreed = 1U << 2U,
    /// It passed through memory that the running kernel wrote.
    Relayed = 1U << 3U,
    /// It was computed from the thread's or block's index, other than by reading memory there.
    Positional = 1U << 4U,
    /// It is a sum of a size and a plain number.
    Mixed = 1U << 5U,
    /// It is the host's own address for a `__device__` or `__constant__` variable.
    Shadow = 1U << 6U,
    /// It is what memory holds before anything is stored there, or a plain copy of that.
    Unwritten = 1U << 7U,
    /// It comes from a file or a generator of random numbers, so the program has not arranged it.
    Arbitrary = 1U << 8U,
    /// It comes from a generator of random numbers, so that many such values repeat.
    Random = 1U << 9U,
    /// It says whether a file or a stream has more to give.
    MoreInput = 1U << 10U,
    /// It was converted in a way that may have changed it, which its term does not show.
    Converted = 1U << 11U,
    /// It compares fractions, which its term treats as if neither could be a NaN.
    Fractional = 1U << 12U,
    /// It is one of several pointers, and which is not known.
    Chosen = 1U << 13U,
    /// It is a bound that `min` or `max` gave in place of an index of the thread's own.
    Clamped = 1U << 14U,
    /// It is what it is because a CUDA call, an allocation or an `fopen` is taken to succeed.
    Presumed = 1U << 15U,
  };

  Kind kind = Kind::Unknown;
  std::uint16_t flags = 0;
  /// The `sizeof` that this size was computed from.
  ir::UnitId unit = 0;
  /// In a kernel: the number of an `UnwrittenRead` that it was computed from, or 0.
  std::uint16_t garbage = 0;
  /// A Bloom filter of what it was computed from: statuses on the host, addresses in a kernel.
  std::uint32_t marks = 0;
  ObjectId object = 0;
  /// The integer, the double, the term's address, the function, or an unknown value's identity.
  std::int64_t bits = 0;

  static Value integer(std::int64_t number) { return {.kind = Kind::Integer, .bits = number}; }
  /// In a kernel the identities of integers add and scale as the numbers do; see Calculator.h.
  static Value unknown(std::uint64_t identity, std::uint16_t flags = 0) {
    return {.flags = flags, .bits = static_cast<std::int64_t>(identity)};
  }
  static Value pointer(ObjectId object) { return {.kind = Kind::Integer, .object = object}; }
  static Value of(const Term *term) {
    return term->isConstant()
               ? integer(term->constant)
               : Value{.kind = Kind::Symbolic, .bits = std::bit_cast<std::int64_t>(term)};
  }

  [[nodiscard]] bool isInteger() const { return kind == Kind::Integer && object == 0; }
  [[nodiscard]] bool isKnown() const { return kind == Kind::Integer || kind == Kind::Real; }
  [[nodiscard]] bool isSymbolic() const { return kind == Kind::Symbolic; }
  [[nodiscard]] bool isUnknown() const { return kind == Kind::Unknown; }
  [[nodiscard]] bool has(unsigned anyOf) const { return (flags & anyOf) != 0; }
  [[nodiscard]] const Term *term() const { return std::bit_cast<const Term *>(bits); }

  [[nodiscard]] Value offset() const { return into(0); }
  [[nodiscard]] Value into(ObjectId base) const {
    Value result = *this;
    result.object = base;
    return result;
  }
  /// This value, also carrying the flags and marks of `source`.
  [[nodiscard]] Value from(const Value &source) const {
    Value result = *this;
    result.flags |= source.flags & ~Unwritten;
    result.marks |= source.marks;
    result.garbage = garbage != 0 ? garbage : source.garbage;
    return result;
  }
  [[nodiscard]] Value without(Flag flag) const {
    Value result = *this;
    result.flags &= ~flag;
    return result;
  }

  [[nodiscard]] std::uint64_t identity() const {
    std::uint64_t number = bits;
    if (isSymbolic())
      number = term()->hash;
    else if (!isUnknown())
      number = mix(static_cast<unsigned>(kind), bits);
    return object ? mix(object, number) : number;
  }
  [[nodiscard]] bool sameAs(const Value &other) const {
    return kind == other.kind && bits == other.bits && object == other.object;
  }
};

} // namespace cuvet::engine
