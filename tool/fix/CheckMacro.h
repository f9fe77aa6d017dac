// Finds the macro or function with which a project checks the status of its CUDA calls.
#pragma once

#include "tool/fix/Surroundings.h"

namespace cuvet {

/// A statement such as `CHECK(cudaGetLastError());` that may stand at a token; empty if the project
/// has nothing that is sure to fit there.
std::string checkingCall(const SourceText &source, std::size_t token, Surroundings &surroundings);

} // namespace cuvet
