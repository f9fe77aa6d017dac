// Parses and walks for one file. A project's files need many of the same, such as those of a
// program for each of its headers, so each is done once and then comes from the cache.
#pragma once

#include "checks/RunChecks.h"
#include "tool/Options.h"
#include "tool/check/Cache.h"
#include "tool/frontend/Parse.h"

namespace cuvet {

struct SharedWork {
  struct Unit : frontend::Unit {
    /// Of all that its program is made from.
    std::string digest;
  };

  [[nodiscard]] llvm::Expected<Unit> parse(const std::string &path,
                                           const frontend::Configuration &configuration) const;
  /// The unit's program must be linked.
  [[nodiscard]] CheckResult runChecks(const Unit &unit) const;

  /// Round the file that is being checked.
  Project &project;
  const frontend::Setup &setup;
  const Options &options;
  Cache &cache;
};

} // namespace cuvet
