// Analyses a file in as many configurations as it takes to see all of its CUDA code.
#pragma once

#include "tool/Options.h"
#include "tool/check/Outcome.h"
#include "tool/frontend/Parse.h"

namespace cuvet {

/// Adds to `outcome`. Fails only if the file cannot be parsed at all.
llvm::Error analyseEachWay(const Subject &subject, const frontend::Setup &setup, Project &project,
                           const Options &options, Outcome &outcome);

} // namespace cuvet
