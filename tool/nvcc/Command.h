// `cuvet nvcc` for a GPU: nvcc itself does the build, and cuvet comes in after its `cicc`, which
// turns C++ into PTX.
#pragma once

#include <llvm/Support/Error.h>

namespace cuvet::nvcc {

/// The hidden command by which nvcc calls back.
inline constexpr const char *ciccCommand = "--as-cicc";
/// Names the nvcc to use, in place of the first on the PATH.
inline constexpr const char *nvccVariable = "CUVET_NVCC";

/// The start of the warning for a build that succeeds only so.
inline constexpr const char *withoutChecks = "the checks were not compiled in";

/// These return the compiler's exit status. A first argument that names an nvcc is the one to use,
/// as when cuvet is CMake's compiler launcher.
llvm::Expected<int> buildWithChecks(std::vector<std::string> arguments);
llvm::Expected<int> standInForCicc(std::vector<std::string> arguments);

} // namespace cuvet::nvcc
