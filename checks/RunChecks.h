// The way into the checks: a linked program goes in, findings come out.
#pragma once

#include "checks/finding/Shape.h"
#include "checks/ir/Focus.h"
#include "checks/ir/Program.h"

#include <set>

namespace cuvet {

struct CheckResult {
  std::vector<Finding> findings;
  /// The code that could not be analysed, and why.
  std::vector<Note> gaps;
  ir::Focus focus;
  CUVET_FIELDS(findings, gaps, focus)
};

CheckResult runChecks(const ir::Program &program, const std::set<std::string> &enabled,
                      const StatedShape &stated);

} // namespace cuvet
