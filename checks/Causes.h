// One fault gives one finding: those that are only its effects are dropped.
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
};

struct Fault {
  Finding finding;
  About about;
};

std::vector<Finding> withoutEffects(std::vector<Fault> faults);

} // namespace cuvet
