// Kinds of file, and the files below a folder.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/Twine.h>

#include <string>
#include <vector>

namespace cuvet {

bool isHeader(llvm::StringRef path);
/// `.cu` or `.cuh`.
bool isCudaFile(llvm::StringRef path);
/// C, C++ or CUDA, headers included.
bool isSource(llvm::StringRef path);
/// Absolute, and without `.` or `..`. A link is resolved only where `..` follows it, which leads
/// out of the link's target.
std::string absolutePath(llvm::StringRef path);
/// The same for all the ways to a file, whether or not it exists.
std::string canonicalPath(llvm::StringRef path);

/// The same, but a link to a file stays itself.
std::string entryPath(llvm::StringRef path);

/// Whether a path is a folder's, or goes on from it. Neither is looked up.
bool isWithin(llvm::StringRef path, llvm::StringRef folder);

/// An absolute path, from the current folder if it is below that.
std::string shortPath(llvm::StringRef path);
/// An absolute path as seen from an absolute folder.
std::string relativePath(llvm::StringRef path, llvm::StringRef folder);

/// How many folders up from `file` the first one that also holds `other` is.
std::size_t distance(llvm::StringRef file, llvm::StringRef other);
/// The file's name in an `#include`, whichever its slashes.
llvm::StringRef lastName(llvm::StringRef spelling);

/// The paths of what a folder holds, sorted; none if it cannot be read.
std::vector<std::string> entriesIn(const llvm::Twine &folder);

struct Walk {
  /// Visits the absolute paths of the files below a folder until `visit` returns false. It leaves
  /// out what is hidden or ignored by git, and follows no link to a folder.
  void through(llvm::StringRef folder, llvm::function_ref<bool(llvm::StringRef)> visit);

  /// A file to reach however it is hidden, along with the files round it.
  std::string wanted;
  std::vector<std::string> unreadable;
  /// Whether git's rules left out anything.
  bool hasIgnored = false;
  /// Why git could not say which of that it tracks all the same, if so.
  std::string gitFailure;
};

} // namespace cuvet
