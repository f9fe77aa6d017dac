// Runs a submission's programs under the checks, inside the sandbox.
#pragma once

#include "tool/grade/trial/Job.h"
#include "tool/run/Machine.h"

namespace cuvet::grade {

/// Runs each once, with the rubric's input. Both functions take over the standard output and error.
void runPrograms(Reply &reply, const Job &job, const run::Machine &machine,
                 llvm::ArrayRef<std::string> programs);

/// A fault that several tests show is one finding.
void runTests(Reply &reply, const Job &job, const run::Machine &machine,
              const std::string &program);

} // namespace cuvet::grade
