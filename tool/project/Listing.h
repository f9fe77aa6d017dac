// Where a file's project ends, and the sources that it has.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cuvet {

/// The git repository that holds a folder; empty if none does.
llvm::StringRef repositoryOf(llvm::StringRef folder);

/// The outermost folder of the project that holds `folder`. `givenFolder` is the one that the user
/// named to reach it, if any.
llvm::StringRef rootAbove(llvm::StringRef folder, llvm::StringRef givenFolder);

struct Listing {
  /// `wanted` is a file to reach however it is hidden.
  static Listing of(llvm::StringRef root, llvm::StringRef wanted);

  /// The C, C++ and CUDA files, sorted.
  std::vector<std::string> paths;
  bool isComplete = true;
};

} // namespace cuvet
