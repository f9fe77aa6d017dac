// Whether two threads' accesses can really meet: not ordered by a barrier, and both allowed to
// happen.
#pragma once

#include "checks/engine/Observer.h"

namespace cuvet {

/// An access, kept after its event.
struct PastAccess {
  explicit PastAccess(const engine::Access &access);

  engine::Thread thread;
  ir::SiteId site = 0;
  ir::SiteId caller = 0;
  bool isUpdate = false;
  engine::Value value;
  llvm::SmallVector<engine::Fact, 0> guards;
};

/// Whether nothing that the walk saw, or may have missed, puts one before the other.
bool areUnordered(const PastAccess &a, const PastAccess &b);

enum class Likelihood : std::uint8_t {
  /// Their guards may well let only one of them through.
  Doubtful,
  /// Both happen for ordinary data.
  ForSomeData,
  Certain,
};

/// `marks` are those of the address that both access.
Likelihood likelihoodOfBoth(const PastAccess &a, const PastAccess &b, std::uint32_t marks);

} // namespace cuvet
