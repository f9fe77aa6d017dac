// Finds the macro or function with which a project, or its framework, checks CUDA calls.
#pragma once

#include "tool/fix/Enclosure.h"

namespace cuvet {

/// A statement such as `CHECK(cudaGetLastError());` that may follow the launch at a token; empty if
/// nothing is sure to compile there, and to stop or pass on the error as that function may.
std::string checkingCall(const SourceText &source, std::size_t token, const Enclosure &function,
                         Surroundings &surroundings);

} // namespace cuvet
