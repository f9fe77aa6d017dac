// One fault gives one finding: those that seem to be its effects or its twins are merged into it.
#pragma once

#include "checks/engine/value/Value.h"
#include "checks/finding/Finding.h"

namespace cuvet {

/// What a finding has in common with its causes and effects.
struct About {
  llvm::SmallVector<engine::ObjectId, 2> objects;
  /// The launch or the copy.
  ir::SiteId site = 0;
  /// It explains even the findings that would usually explain it.
  bool isRootCause = false;
  /// If it is not 0, the first of a check's findings that have this value stands for them all.
  std::uint64_t likeness = 0;
};

struct Fault {
  Finding finding;
  About about;
};

std::vector<Finding> mergeByCause(std::vector<Fault> faults);

} // namespace cuvet
