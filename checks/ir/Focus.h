// The file that is being checked, which a parse or a walk looks at more closely than at the others.
#pragma once

#include "checks/finding/Fields.h"

#include <set>

namespace cuvet::ir {

/// Work comes out the same for all subjects that it never asked about, and can be shared among
/// them. So ask last, when the answer is known to matter.
struct Focus {
  bool isOn(const std::string &path) { return *asked.insert(path).first == subject; }

  [[nodiscard]] bool serves(const std::string &other) const {
    return other == subject || (!asked.contains(other) && !asked.contains(subject));
  }

  std::string subject;
  std::set<std::string> asked;
  CUVET_FIELDS(subject, asked)
};

} // namespace cuvet::ir
