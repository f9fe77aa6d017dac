// What any one thread of a launch does, in terms of the sizes and of its own indices.
#pragma once

#include "checks/engine/Access.h"
#include "checks/engine/symbolic/Symbols.h"

namespace cuvet::engine {

using Conditions = llvm::SmallVector<const Term *, 4>;

/// The last barrier that a thread has passed: its number, then the rounds of the loops round it.
using BarrierPhase = std::array<const Term *, 4>;

/// Where a thread is: the tests that led there, and the definitions that hold by then.
struct Circumstances {
  ir::SiteId site = 0;
  Conditions guards;
  llvm::SmallVector<ir::SiteId, 4> guardSites;
  std::size_t loopsLeft = 0;
};

struct SymbolicAccess : Circumstances {
  Access::Kind kind = Access::Kind::Load;
  Scope scope = Scope::Device;
  /// Without one it is an index into a row or a member, whose length is `extent`.
  ObjectId object = 0;
  const Term *offset = nullptr;
  std::int64_t bytes = 0;
  /// Null for a buffer that only a caller out of sight knows.
  const Term *extent = nullptr;
  BarrierPhase phase{};
  /// What a store stores, if that is known; a fraction as its bits.
  const Term *value = nullptr;
  std::int64_t alignment = 1;
};

/// Arithmetic in 32 bits, whose result is taken to fit.
struct Narrow : Circumstances {
  const Term *value = nullptr;
  ir::Scalar type;
  /// The result is at once converted to 64 bits.
  bool isWidened = false;
};

/// It holds for every thread, but matters only where an atom with one of these ranks does.
struct Definition {
  std::uint32_t firstRank = 0;
  std::uint32_t endRank = 0;
  const Term *condition = nullptr;
};

/// A thread returns from a loop in which it steps through elements by the size of the grid.
struct EarlyReturn {
  ir::SiteId test = 0;
  ir::SiteId loop = 0;
  /// It is in a round that is not its last.
  Circumstances circumstances;
};

struct Summary {
  std::vector<SymbolicAccess> accesses;
  std::vector<Narrow> narrows;
  /// Of the phase in which a round begins.
  std::vector<Definition> phases;
  /// Of the round in which a loop is left; they hold only after that loop.
  std::vector<Definition> exits;
  /// All threads of a block come to the same barriers if they agree on these.
  Conditions steering;
  /// The quotients and remainders of sizes that the kernel computes.
  Conditions divisions;
  /// The products that it computes in 32 bits, and where.
  llvm::MapVector<const Term *, ir::SiteId> products;
  /// The guards at which the threads that fail return.
  Conditions survivals;
  std::vector<EarlyReturn> earlyReturns;
  /// Something was not followed, so the lists may lack anything.
  bool isIncomplete = false;
  /// The buffers that code was given which was not followed, and 0 for such code itself.
  llvm::SmallDenseSet<ObjectId> overlooked;

  /// Whether some guard has it.
  [[nodiscard]] bool tests(const Term *size) const {
    return llvm::any_of(accesses, [&](const SymbolicAccess &access) {
      return llvm::any_of(access.guards, [&](const Term *guard) { return hasPart(guard, size); });
    });
  }
  /// Whether some index or guard has it.
  [[nodiscard]] bool uses(const Term *size) const {
    return tests(size) || llvm::any_of(accesses, [&](const SymbolicAccess &access) {
             return hasPart(access.offset, size);
           });
  }
};

} // namespace cuvet::engine
