// The text of source files, wherever it is kept: on disk, in a notebook, or on standard input.
#pragma once

#include "tool/project/Listing.h"
#include "tool/project/Notebook.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/MemoryBuffer.h>

#include <functional>
#include <map>

namespace cuvet {

class Texts {
public:
  /// The text lasts as long as this object, and is followed by a null character. The error says why
  /// the file cannot be source, as in "it is binary".
  llvm::Expected<llvm::StringRef> read(llvm::StringRef path);
  /// Empty if the file cannot be source.
  llvm::StringRef at(llvm::StringRef path);

  /// Makes standard input stand in for a file, which need not exist.
  llvm::Error takeStandardInput(llvm::StringRef path);
  /// Makes a text stand in for a file.
  void hold(llvm::StringRef path, std::string text) { held[path] = std::move(text); }
  /// Reads a notebook, so that its cells can be read by their paths.
  llvm::Expected<std::vector<Cell>> openNotebook(llvm::StringRef path);
  /// The text that is not on disk, if the file is of that kind.
  [[nodiscard]] std::optional<llvm::StringRef> heldAt(llvm::StringRef path) const;
  /// The sources of the project that a file is in, which are listed only once.
  const Listing &listing(const std::string &root, llvm::StringRef file);

  /// Makes the files read as they were at an earlier revision.
  struct Revision {
    /// A file's text then, or nothing if it has not changed.
    std::function<std::optional<llvm::StringRef>(llvm::StringRef)> textOf;
    /// The canonical paths of the files that have gone since.
    std::vector<std::string> removed;
  } revision;
  [[nodiscard]] bool isEarlier() const { return revision.textOf != nullptr; }

  /// If it is not empty, the only folder that the code may include from, beside those that the
  /// compiler is told to search.
  std::string boundary;

  /// What has been looked at, whether or not it was there. A cached result rests on all of it.
  struct Consulted {
    llvm::StringSet<> files;
    /// The list of the project's sources.
    bool hasListing = false;
    /// Something that is not listed was looked at too, so no result can be kept.
    bool hasUnlisted = false;
  } consulted;

private:
  llvm::StringMap<std::string> held;
  llvm::StringMap<std::shared_ptr<llvm::MemoryBuffer>> loaded;
  std::map<std::pair<std::string, std::string>, Listing> listings;
};

/// Refuses a file that it would not be safe to start reading.
llvm::Error checkSourceFile(llvm::StringRef path, bool isRegular, std::uint64_t bytes);

/// Without their line ends or a byte-order mark.
std::vector<llvm::StringRef> linesOf(llvm::StringRef text);

} // namespace cuvet
