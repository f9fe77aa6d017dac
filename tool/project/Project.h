// The tree of files round a source file: where its headers, callers and callees are looked for.
#pragma once

#include "tool/project/Texts.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SetVector.h>

#include <optional>

namespace cuvet {

class Project {
public:
  using Paths = llvm::SetVector<llvm::StringRef>;
  /// `givenFolder` is the folder that the user named to reach the file, if any. The `cells` of the
  /// file's notebook come before any file on disk, in the order given.
  Project(Texts &texts, std::string file, llvm::StringRef givenFolder,
          std::vector<std::string> cells = {});
  /// The same project round another of its files. It still has this file, listed or not.
  Project seenFrom(const std::string &other);

  /// Its C, C++ and CUDA files, those nearest to the file first. Listed on first use.
  llvm::ArrayRef<std::string> sources();
  /// Whether `sources` lists all that there are.
  bool isComplete();
  /// The nearest header that an include of this name could mean, whatever its case and slashes.
  std::optional<std::string> findHeader(llvm::StringRef spelling);
  /// The cell that is meant by a path which an include in another has led to.
  std::optional<std::string> findCell(llvm::StringRef wanted);
  /// Whether a file has an `#include "..."` of something that is not in the project.
  bool lacksHeader(llvm::StringRef source);
  /// The wanted files, and those that seem to include one, directly or not.
  Paths filesThatSee(llvm::function_ref<bool(llvm::StringRef)> isWanted);
  /// Those that seem to include a file, which need be no source.
  std::vector<llvm::StringRef> directIncluders(llvm::StringRef included);
  /// The files that seem to include the file, directly or not, and that nothing includes. Those
  /// that are compiled come first, and then the nearest.
  std::vector<std::string> includers();
  /// The file's text, and that of the headers in its folder that it seems to include.
  std::string textWithNeighbours();
  /// Whether a makefile or script in the folders round the file passes `-DNAME` to a compiler.
  bool isDefinedByBuild(llvm::StringRef name);
  /// From the file's own to the project's outermost.
  [[nodiscard]] std::vector<std::string> folders() const;
  /// The files that may say how the file is built.
  llvm::ArrayRef<std::string> buildScripts();

  Texts &texts;
  const std::string root;
  const std::string file;
  /// The sources that no listing has.
  const std::vector<std::string> cells;

private:
  Project(const Project &whole, std::string file, std::vector<std::string> cells)
      : texts(whole.texts), root(whole.root), file(std::move(file)), cells(std::move(cells)) {}
  /// Whether a header has only constants, and lies beside a program other than the file's.
  bool holdsOtherSettings(llvm::StringRef header);
  std::optional<std::vector<std::string>> listed;
  std::optional<std::vector<std::string>> scripts;
  /// By the last name that they give, in lower case: each `#include`'s file and spelling.
  llvm::StringMap<std::vector<std::pair<llvm::StringRef, llvm::StringRef>>> includes;
  bool areIncludesRead = false;
  bool complete = true;
};

} // namespace cuvet
