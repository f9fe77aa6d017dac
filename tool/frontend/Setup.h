// Where the headers are, and the compiler arguments that every parse starts from.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cuvet::frontend {

struct Setup {
  /// `cudaPath` is a toolkit's folder, "none", or empty to look for one in the usual places.
  static llvm::Expected<Setup> find(llvm::StringRef cudaPath, bool useCache,
                                    std::vector<std::string> userFlags);

  /// The arguments that decide what a precompiled header holds.
  [[nodiscard]] std::vector<std::string> baseArguments() const;

  /// The headers that are installed with cuvet.
  std::string resources;
  /// Empty when cuvet's own declarations stand in for a toolkit.
  std::string toolkit;
  /// Empty when nothing is to be cached.
  std::string cache;
  std::vector<std::string> userFlags;
};

} // namespace cuvet::frontend
