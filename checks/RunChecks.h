// The way into the checks: a linked program goes in, findings come out.
#pragma once

#include "checks/finding/KernelAccount.h"
#include "checks/finding/Shape.h"
#include "checks/ir/Focus.h"
#include "checks/ir/Program.h"

#include <llvm/Support/raw_ostream.h>

#include <set>

namespace cuvet {

struct CheckResult {
  std::vector<Finding> findings;
  /// The code that could not be analysed, and why.
  std::vector<Note> gaps;
  /// One for each kernel of the subject that has a body, and for each other that was launched.
  std::vector<KernelAccount> kernels;
  ir::Focus focus;
  CUVET_FIELDS(findings, gaps, kernels, focus)
};

/// `solver` is the path of Z3, without which less is proved. The walks tell their steps to `trace`,
/// if there is one.
CheckResult runChecks(const ir::Program &program, const std::set<CheckId> &enabled,
                      const StatedShape &stated, const std::string &solver = "",
                      llvm::raw_ostream *trace = nullptr);

} // namespace cuvet
