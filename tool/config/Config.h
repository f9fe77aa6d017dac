// A project's `.cuvet.yaml`.
#pragma once

#include "checks/finding/Finding.h"
#include "checks/ir/Role.h"
#include "tool/config/Choices.h"
#include "tool/project/Ignores.h"
#include "tool/project/Texts.h"

namespace cuvet {

struct Config {
  /// The error names the file and the line.
  static llvm::Expected<Config> read(const std::string &path, const Texts &texts = {});

  /// Whether it leaves out a file, or a folder above that.
  [[nodiscard]] bool excludes(llvm::StringRef file) const;

  /// Where its relative paths start.
  std::string folder;
  Choices choices;
  std::map<CheckId, Severity> severities;
  Ignores exclusions;
  /// As on nvcc's command line.
  std::vector<std::string> compilerFlags;
  ir::Roles roles;
  unsigned gpu = 0;
};

} // namespace cuvet
