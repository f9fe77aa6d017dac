// nvcc reads a file twice, with `__CUDA_ARCH__` and without. The CPU device compiles one text.
#pragma once

#include <string>

namespace cuvet::cpu {

/// Whether a file that went into this preprocessed text names `__CUDA_ARCH__`.
bool asksWhichSide(const std::string &text);

/// The device's text, in which the host's functions have their bodies from the host's text, and
/// functions of both sides choose between the two as they run.
std::string joinSides(const std::string &deviceText, const std::string &hostText);

} // namespace cuvet::cpu
