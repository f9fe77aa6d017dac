// The way into the checks: a linked program goes in, findings come out.
#pragma once

#include "checks/ir/Program.h"

#include <optional>
#include <set>

namespace cuvet {

struct CheckResult {
  std::vector<Finding> findings;
  /// The code that could not be analysed, and why.
  std::vector<Note> gaps;
};

/// `doubt` says why some of the project's callers of the subject may not be linked in, if so.
CheckResult runChecks(const ir::Program &program, const std::set<std::string> &enabled,
                      const std::optional<std::string> &doubt);

} // namespace cuvet
