// Symbolic integers: polynomials over atoms, and conditions on them.
#pragma once

#include "checks/engine/value/Fold.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <deque>

namespace cuvet::engine {

struct Interval {
  static constexpr std::int64_t infinity = std::int64_t{1} << 62U;
  std::int64_t low = -infinity;
  std::int64_t high = infinity;

  [[nodiscard]] bool isEmpty() const { return low > high; }
  [[nodiscard]] bool isPoint() const { return low == high; }
  [[nodiscard]] bool contains(Interval other) const {
    return low <= other.low && other.high <= high;
  }
  [[nodiscard]] Interval intersect(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  /// The range of `this + factor * other`.
  [[nodiscard]] Interval plus(std::int64_t factor, Interval other) const;
};

/// Terms are immutable and in normal form, so two are equal exactly when their hashes are.
struct Term {
  enum class Kind : std::uint8_t {
    Atom,
    Sum,       ///< `constant` plus each operand times its coefficient
    Product,   ///< of the operands
    Operation, ///< `operation` on two operands, where no polynomial says it
    Select,    ///< operand 0 ? operand 1 : operand 2
    Within,    ///< the condition that operand 0 lies in `bounds`
    Not,
    All,
  };
  /// Where an atom's value comes from.
  enum Origin : std::uint8_t {
    /// The user chooses it when running the program.
    Input = 1U << 0U,
    /// `argc`: its least value selects the program's own defaults.
    ArgumentCount = 1U << 1U,
    /// Data or a parameter, which may be related to other atoms in ways that are out of sight.
    Opaque = 1U << 2U,
    /// The program computes it, but the walk has lost track of how.
    Lost = 1U << 3U,
  };

  Kind kind = Kind::Atom;
  ir::Arithmetic operation = ir::Arithmetic::Add;
  ir::Scalar type;
  /// The origins of all atoms inside.
  std::uint8_t origins = 0;
  /// The number of nodes, counting shared ones each time.
  std::uint32_t size = 1;
  /// Where an input is read; or for an opaque atom, the loop that reads that many items.
  ir::SiteId site = 0;
  std::uint64_t hash = 0;
  std::int64_t constant = 0;
  Interval range;
  Interval bounds;
  llvm::SmallVector<const Term *, 2> operands;
  llvm::SmallVector<std::int64_t, 2> coefficients;

  [[nodiscard]] bool isConstant() const { return kind == Kind::Sum && operands.empty(); }
  [[nodiscard]] bool isCondition() const { return kind >= Kind::Within; }
  [[nodiscard]] bool isLengthOfInput() const { return origins == Opaque && site != 0; }
  /// Appends the atoms inside that `atoms` lacks.
  void collectAtoms(llvm::SmallVectorImpl<const Term *> &atoms) const;
};

/// Makes and owns terms. Integers here are mathematical: they do not wrap.
class Terms {
public:
  const Term *constant(std::int64_t value);
  const Term *atom(std::uint64_t identity, Term::Origin origin, Interval range = {},
                   ir::SiteId site = 0);
  /// `a + factor * b`
  const Term *add(const Term *a, const Term *b, std::int64_t factor = 1);
  const Term *multiply(const Term *a, const Term *b);
  const Term *compute(ir::Arithmetic operation, ir::Scalar type, const Term *a, const Term *b);
  const Term *select(const Term *condition, const Term *a, const Term *b);

  const Term *within(const Term *term, Interval bounds);
  const Term *isTrue(const Term *term) { return negate(within(term, {0, 0})); }
  const Term *negate(const Term *condition);
  const Term *all(llvm::ArrayRef<const Term *> conditions);
  const Term *either(const Term *a, const Term *b) { return negate(all({negate(a), negate(b)})); }

  /// A polynomial whose coefficients overflow becomes a new atom, rather than wrap as a program's
  /// sum does.
  bool isExact = false;

private:
  struct Polynomial;
  const Term *intern(Term term);
  const Term *sum(Polynomial polynomial);
  const Term *divide(const Term *a, std::int64_t divisor, ir::Arithmetic operation);
  const Term *opaque(ir::Arithmetic operation, ir::Scalar type, const Term *a, const Term *b);

  std::array<const Term *, 2> truthValues{};
  std::uint64_t overflows = 0;
  std::deque<Term> storage;
  llvm::DenseMap<std::uint64_t, const Term *> byHash;
};

} // namespace cuvet::engine
