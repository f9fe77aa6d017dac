// Where the headers are, and the flags that files are parsed with.
#pragma once

#include "tool/frontend/flags/CompileCommands.h"

namespace cuvet::frontend {

struct Setup {
  /// `cudaPath` is a toolkit's folder, "none", or empty to look for one in the usual places.
  static llvm::Expected<Setup> find(llvm::StringRef cudaPath, bool useCache);

  /// The arguments that decide what a precompiled header holds.
  [[nodiscard]] std::vector<std::string> baseArguments() const;
  /// The environment's say in where headers are found, for the cache's keys.
  static std::string includeVariables();

  /// The headers that are installed with cuvet.
  std::string resources;
  /// Empty when cuvet's own declarations stand in for a toolkit.
  std::string toolkit;
  /// Empty when nothing is to be cached.
  std::string cache;
  /// The user's own, which win over those of the build.
  Flags flags;
  CompileCommands commands;
};

} // namespace cuvet::frontend
