// The command line of a program, where the user has stated it.
#pragma once

#include "checks/ir/Program.h"

namespace cuvet::ir {

/// Adds `argv` and its strings to a linked program, as variables. `words` lacks the program's name.
void giveArguments(Program &program, const std::vector<std::string> &words);

struct GivenArguments {
  VariableId table = 0;
  /// With the program's name first. There are none unless they were given.
  std::vector<VariableId> strings;
};

GivenArguments argumentsOf(const Program &program);

} // namespace cuvet::ir
