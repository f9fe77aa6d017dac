// Takes nvcc's command line, and builds for the CPU device with the system's g++.
#pragma once

#include <llvm/Support/Error.h>

namespace cuvet::cpu {

llvm::Error standInForNvcc(const std::vector<std::string> &arguments);

/// The path of g++ or gcc, or an error that says how to get it.
llvm::Expected<std::string> findCompiler(llvm::StringRef name);

} // namespace cuvet::cpu
