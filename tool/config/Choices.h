// The names and values that both the command line and a configuration file take.
#pragma once

#include "checks/finding/Catalogue.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <map>
#include <set>
#include <string>

namespace cuvet {

/// Checks that were turned on or off by name.
using Choices = std::map<CheckId, bool>;

/// The checks that a list of checks, groups and `all` stands for. Commas separate them.
llvm::Expected<std::vector<CheckId>> checksNamed(llvm::StringRef list);

llvm::Error choose(Choices &choices, llvm::StringRef list, bool isEnabled);

/// The defaults, changed by each of the choices in turn.
std::set<CheckId> enabledChecks(llvm::ArrayRef<Choices> choices);

/// The error for a name that is no check's, which suggests the nearest one.
llvm::Error unknownCheck(llvm::StringRef name);

llvm::StringRef nearestName(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> names);

/// Takes the compute capability that `setting` gave, as a number and as a flag of nvcc's.
llvm::Error chooseGpu(llvm::StringRef setting, llvm::StringRef value, unsigned &gpu,
                      std::vector<std::string> &compilerFlags);

} // namespace cuvet
