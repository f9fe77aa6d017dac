// The lines of a git working tree that have changed since it branched from a revision.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

namespace cuvet {

class Changes {
public:
  /// For the repository that holds `path`.
  static llvm::Expected<Changes> since(const std::string &revision, llvm::StringRef path);

  /// Removes the findings that have neither their place nor a note in a changed line.
  llvm::Expected<std::vector<Finding>> takeUntouched(std::vector<Finding> &findings);

private:
  struct File {
    /// Its path at the revision; empty if it is new.
    std::string origin;
    /// The first and last line of each change, once they have been asked for.
    std::optional<std::vector<std::pair<unsigned, unsigned>>> spans;
  };

  [[nodiscard]] llvm::Expected<std::string> git(std::initializer_list<llvm::StringRef> words) const;
  llvm::Error listFiles();
  llvm::Expected<bool> touch(const Place &place);

  std::string root;
  std::string base;
  /// By their paths from the root.
  llvm::StringMap<File> files;
};

} // namespace cuvet
