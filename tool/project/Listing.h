// Where a file's project ends, and the sources that it has.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <algorithm>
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
  [[nodiscard]] bool has(llvm::StringRef file) const {
    return std::ranges::binary_search(paths, file.str());
  }

  /// The C, C++ and CUDA files, sorted.
  std::vector<std::string> paths;
  std::vector<std::string> notebooks;
  bool isComplete = true;
};

} // namespace cuvet
