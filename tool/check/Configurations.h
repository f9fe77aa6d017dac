// Analyses a file in as many configurations as it takes to see all of its CUDA code.
#pragma once

#include "tool/check/AnalyseUnit.h"

namespace cuvet {

/// Adds to `outcome`. Fails only if the file cannot be parsed at all.
llvm::Error analyseEachWay(const UnitAnalyser &analyser, Outcome &outcome);

} // namespace cuvet
