// Builds a submission's programs.
#pragma once

#include "tool/grade/trial/Job.h"
#include "tool/run/Machine.h"

namespace cuvet::grade {

/// Copies the submission to `root`, without its leftovers and with a file at each cell's path, and
/// makes that the current folder.
llvm::Error layOut(const Job &job, const std::string &root);

/// Gives those that were built, and tells the trial of the others.
std::vector<std::string> buildPrograms(const Job &job, const run::Machine &machine,
                                       const std::string &root, Trial &trial);

} // namespace cuvet::grade
