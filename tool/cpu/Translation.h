// Turns preprocessed CUDA into C++ for the CPU device, line for line.
#pragma once

#include <string>

namespace cuvet::cpu {

/// runtime/cpu/include/cuvet/translation.h has what the result calls.
std::string translate(const std::string &text);

} // namespace cuvet::cpu
