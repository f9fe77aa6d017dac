// How git working trees differ from an earlier revision.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/project/Texts.h"

#include <map>

namespace cuvet {

class Changes {
public:
  /// Since the repositories that hold the paths, and their submodules, branched from a revision.
  static llvm::Expected<Changes> since(llvm::StringRef revision, llvm::ArrayRef<std::string> paths);

  /// The canonical paths of the files that are changed or new.
  [[nodiscard]] std::vector<std::string> changedFiles() const;
  /// A file's path at the revision; empty if it is new.
  [[nodiscard]] std::string originOf(llvm::StringRef path) const;
  /// Where a place was at the revision; nothing if its line has changed. The lines of a changed
  /// notebook all have.
  std::optional<Place> originOf(const Place &place);
  /// Whether a place's line has changed, or lines beside it have gone.
  bool touch(const Place &place);
  /// It lasts as long as this object stays where it is.
  Texts::Revision revision();

private:
  struct Hunk {
    /// For no lines, the line before them.
    unsigned first = 0;
    unsigned count = 0;
    unsigned countBefore = 0;
  };
  struct File {
    std::string root;
    std::string commit;
    /// Its path from the root at the revision; empty if it is new.
    std::string origin;
    bool isRemoved = false;
    bool wasLink = false;
    /// These two are filled in when they are first asked for.
    std::optional<std::vector<Hunk>> hunks;
    std::optional<std::string> earlierText;
  };

  llvm::Error addRepository(const std::string &root, const std::string &commit);
  std::optional<llvm::StringRef> earlierTextOf(llvm::StringRef path, unsigned linksLeft);
  /// Null if the whole file counts as changed.
  const std::vector<Hunk> *hunksAt(const Place &place);

  /// By their canonical paths, or for links by their own.
  std::map<std::string, File, std::less<>> files;
};

} // namespace cuvet
