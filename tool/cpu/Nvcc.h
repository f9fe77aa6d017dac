// Takes nvcc's command line, and builds for the CPU device with the system's g++.
#pragma once

#include <llvm/Support/Error.h>

namespace cuvet::cpu {

llvm::Error standInForNvcc(const std::vector<std::string> &arguments);

} // namespace cuvet::cpu
