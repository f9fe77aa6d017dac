// One further run, made for a witness, and the verdict that it gives.
#pragma once

#include "tool/run/Machine.h"
#include "tool/run/Observations.h"

namespace cuvet::confirm {

/// Runs `options.program` with `input` as its standard input, and counts that in the summary.
llvm::Expected<run::Observations> runTrial(Options options, const std::string &input,
                                           const Finding &finding, const run::Machine &machine,
                                           RunSummary &summary);

/// The finding with the verdict of that run, and a note that says what was run.
Finding judgedBy(Finding finding, run::Observations seen, const std::string &whatRan);

} // namespace cuvet::confirm
