// The command line of `cuvet check`.
#pragma once

#include "tool/check/Workers.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <set>

namespace cuvet {

struct CheckOptions {
  enum class Format : std::uint8_t { Text, Json };

  /// `arguments` start with the command's name.
  static llvm::Expected<CheckOptions> parse(llvm::ArrayRef<char *> arguments);

  std::vector<std::string> paths;
  std::vector<std::string> compilerFlags;
  std::set<std::string> checks;
  Format format = Format::Text;
  std::string output = "-";
  std::string cudaPath;
  WorkerLimits limits;
  bool useCache = true;
  bool wantsHelp = false;
};

/// The error for a name that is no check's, which suggests the nearest one.
llvm::Error unknownCheck(llvm::StringRef name);

} // namespace cuvet
