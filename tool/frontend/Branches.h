// Finds the CUDA code that `#if` left out, and what would take it in.
#pragma once

#include "checks/ir/Focus.h"
#include "tool/frontend/Configuration.h"
#include "tool/frontend/Transcript.h"

namespace cuvet::frontend {

/// The branches of the subject that have a launch, a copy or GPU code, and those of any
/// file that make CUDA calls on the host side only. If `areMacrosGiven`, a branch that needs
/// another macro is no part of the build, and is not owed.
std::vector<LeftOut> findLeftOut(Transcript &transcript, ir::Focus &focus, bool areMacrosGiven);

} // namespace cuvet::frontend
