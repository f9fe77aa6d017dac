// A submission, or the starter, laid out as a project in a folder of its own.
#pragma once

#include "tool/Options.h"
#include "tool/grade/intake/Names.h"
#include "tool/report/Report.h"

namespace cuvet::grade {

/// Paths that come out of it start at its folder, and so say nothing of this machine.
class Bench {
public:
  /// Copies `files` into a new folder, and adds those of the starter that they do not replace.
  static llvm::Expected<Bench> lay(std::string root, const StarterFiles &files,
                                   const StarterFiles &starter);

  struct Source {
    /// A file's, or a cell's.
    std::string path;
    llvm::StringRef text;
  };
  /// Those of a file: itself, a notebook's cells, or none.
  std::vector<Source> sourcesIn(const std::string &file);
  /// Empty if it is no text of the project.
  llvm::StringRef textAt(llvm::StringRef path);
  /// Covers the names and contents of the files that are not the starter's.
  [[nodiscard]] std::string digest() const;

  /// Keeps its parses until it is graded.
  [[nodiscard]] std::string cacheFolder() const { return root + ".cache"; }

  /// Checks the files, with no setting from the project and no sight beyond it.
  [[nodiscard]] llvm::Expected<Report> check(llvm::ArrayRef<std::string> files,
                                             Options options) const;

  std::string root;
  /// The files that are not the starter's, byte for byte.
  std::set<std::string> own;
  std::set<std::string> all;

private:
  Texts texts;
};

/// Makes the paths below `root` start there, in places and in wording alike.
void makeRelative(std::string &text, llvm::StringRef root);
void makeRelative(Finding &finding, llvm::StringRef root);

} // namespace cuvet::grade
