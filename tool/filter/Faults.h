// The single faults that findings stand for. Whatever accepts one of them leaves the others.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringRef.h>

namespace cuvet {

class Faults {
public:
  struct Fault : Finding {
    bool isAccepted = false;
    /// It is merged into a finding of its check that mentions it in a note.
    bool isMentioned = false;
  };
  /// Indices into `all`.
  struct Group {
    /// The fault at the finding's own place.
    std::size_t first = 0;
    /// Those that its notes gather.
    std::vector<std::size_t> listed;
    /// Those that are not shown.
    std::vector<std::size_t> merged;
  };

  explicit Faults(std::vector<Finding> findings);

  /// The findings without the accepted faults. Where a finding's first is accepted, the next of
  /// each check takes its place.
  [[nodiscard]] std::vector<Finding> remaining() const;
  /// The findings whose first fault is accepted.
  [[nodiscard]] unsigned acceptedFindings() const;

  /// Each fault once, with no others listed, merged or mentioned.
  std::vector<Fault> all;
  /// One for each finding.
  std::vector<Group> groups;

private:
  [[nodiscard]] std::optional<Finding> withoutAccepted(Finding finding, const Group &group) const;

  std::vector<Finding> findings;
};

/// Whether a file holds one of the faults that a finding stands for, or what leads to it.
bool hasPartIn(const Finding &finding, llvm::StringRef path);

} // namespace cuvet
