// Finds the CUDA code that `#if` left out, and what would take it in.
#pragma once

#include "tool/frontend/Configuration.h"
#include "tool/frontend/Transcript.h"

namespace cuvet::frontend {

/// The branches of `subject` that have a launch, a kernel or code for another GPU, and those of any
/// file that make CUDA calls on the host side only. If `areMacrosGiven`, one that is not defined is
/// meant not to be.
std::vector<LeftOut> findLeftOut(Transcript &transcript, llvm::StringRef subject,
                                 bool areMacrosGiven);

} // namespace cuvet::frontend
