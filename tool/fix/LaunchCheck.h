// The edits that put a test of cudaGetLastError after a launch, in the project's own manner.
#pragma once

#include "tool/fix/Surroundings.h"

namespace cuvet {

/// `kernel` is the launch's first token. Gives none unless the launch is a statement of host code,
/// and its function has a fitting way to stop or to pass on the error.
std::vector<Edit> checkLaunch(const SourceText &source, std::size_t kernel,
                              Surroundings &surroundings);

} // namespace cuvet
