// What `.gitignore` files leave out. git itself is not asked: it may be absent, and it runs
// commands that a repository's own configuration names.
#pragma once

#include <llvm/Support/MemoryBuffer.h>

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

  /// Whether the repository has the file, or one below the folder, whatever the rules say.
  [[nodiscard]] bool isTracked(llvm::StringRef path, bool isFolder) const;

private:
  struct Rule {
    std::size_t folderLength = 0;
    std::vector<std::string> pattern;
    bool isException = false;
    bool isForFolders = false;
  };
  std::vector<Rule> rules;
  std::shared_ptr<llvm::MemoryBuffer> index;
  std::size_t rootLength = 0;
};

} // namespace cuvet
