// Says which barrier or fence a race lacks, and where.
#pragma once

#include "checks/engine/races/Race.h"
#include "checks/ir/Program.h"

namespace cuvet {

struct RaceAdvice {
  std::string help;
  /// A place that was meant to order the two accesses, and why it does not.
  ir::SiteId site = 0;
  std::string note;
};

/// Gives nothing unless a flag was meant to order the two.
std::optional<RaceAdvice> adviceForHandoff(const engine::Race &race);
/// For a race of a write with a read or an atomic. One barrier may cure `others` too.
RaceAdvice adviceFor(const ir::Program &program, const engine::Race &race,
                     llvm::ArrayRef<engine::Race> others);

} // namespace cuvet
