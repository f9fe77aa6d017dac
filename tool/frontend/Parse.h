// The way into the front end: a source file goes in, and a program grows by one unit.
#pragma once

#include "checks/ir/Program.h"
#include "tool/frontend/Setup.h"
#include "tool/project/Project.h"

namespace cuvet::frontend {

struct Unit {
  /// The program that was given, with this unit added.
  ir::Program program;
  std::vector<Note> errors;
  /// The errors may come from a clash with a header that the file does not include.
  bool mayClash = false;
  std::vector<std::string> missingHeaders;
  /// CUDA code that parsed, but could not be lowered.
  std::vector<Note> gaps;
};

/// Fails if Clang does not accept the user's compiler flags.
llvm::Error checkFlags(const Setup &setup);

/// Fails only if the file cannot be read as source at all.
llvm::Expected<Unit> parse(const std::string &path, const ir::Program &program, const Setup &setup,
                           Project &project);

} // namespace cuvet::frontend
