// `cuvet run`.
#pragma once

#include "tool/Options.h"
#include "tool/run/Machine.h"
#include "tool/run/Observations.h"

namespace cuvet {

llvm::Expected<Report> runProgram(const Options &options);

namespace run {

/// Refuses an input file that the program could not be given.
llvm::Error checkInput(const Options &options);

/// Runs `options.program` under the shim. Every launch of a suspect is patched. When the report
/// goes to the standard output, `keepsOutputFree` sends the program's to the standard error.
llvm::Expected<Observations> observe(const Options &options, const Machine &machine,
                                     const std::set<std::string> &suspects, bool keepsOutputFree);

} // namespace run
} // namespace cuvet
