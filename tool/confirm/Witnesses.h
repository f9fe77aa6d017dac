// Runs each finding's own witness, where the user's run is not there to judge it or did not show
// it.
#pragma once

#include "tool/report/Report.h"
#include "tool/run/Machine.h"

namespace cuvet::confirm {

/// For sources without a `main`: writes, builds and runs a program for each finding, and gives the
/// report its verdicts and its summary. Nothing else that these programs do is reported.
llvm::Error runWitnessCalls(Report &report, const std::string &nvcc,
                            llvm::ArrayRef<std::string> sources, const Options &options,
                            const run::Machine &machine);

/// Runs `options.program` again for each finding that its first run did not confirm, with the
/// witness's arguments and typed numbers.
llvm::Error runWitnessInputs(Report &report, const Options &options, const run::Machine &machine);

} // namespace cuvet::confirm
