// What `.gitignore` files leave out. The rules are read here, since they also hold outside a
// repository and serve the configuration's `exclude`.
#pragma once

#include <llvm/Support/Error.h>

#include <memory>
#include <string>
#include <vector>

namespace cuvet {

/// Paths are absolute.
class Ignores {
public:
  /// The rules that hold for a folder's entries: its own, and those above it in its repository.
  static Ignores within(llvm::StringRef folder);

  /// Adds the rules of a folder that is directly below the one that these are for.
  void enter(llvm::StringRef folder);
  void add(llvm::StringRef folder, llvm::StringRef rules);
  [[nodiscard]] bool excludes(llvm::StringRef path, bool isFolder) const;

  /// Whether the repository has the file, or one below the folder, whatever the rules say. Fails,
  /// the first time, if git cannot tell.
  [[nodiscard]] llvm::Expected<bool> isTracked(llvm::StringRef path, bool isFolder) const;

private:
  struct Rule {
    std::size_t folderLength = 0;
    std::vector<std::string> pattern;
    bool isException = false;
    bool isForFolders = false;
  };
  struct Repository {
    std::string root;
    /// Sorted, and asked for when first needed.
    std::optional<std::vector<std::string>> tracked;
  };
  std::vector<Rule> rules;
  std::shared_ptr<Repository> repository;
};

} // namespace cuvet
