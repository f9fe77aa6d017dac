// Builds the user's sources so that a run can be read against them.
#pragma once

#include "tool/Options.h"
#include "tool/run/Machine.h"

namespace cuvet::confirm {

struct Built {
  std::string program;
  /// What the user should know of how it was built.
  std::vector<std::string> notices;
};

/// nvcc hands its arguments to a shell, in double quotes, and takes commas for lists.
bool isSafeForNvcc(llvm::StringRef path);

/// The line of a failed build's message that says most.
std::string firstCause(llvm::StringRef failure);

llvm::Expected<Built> build(const std::string &nvcc, llvm::ArrayRef<std::string> sources,
                            const Options &options, const run::Machine &machine);

/// Whether sources whose build has failed are no program at all.
bool lacksMain(const std::string &nvcc, llvm::ArrayRef<std::string> sources, const Options &options,
               const run::Machine &machine, llvm::StringRef failure);

} // namespace cuvet::confirm
