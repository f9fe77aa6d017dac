// The engine's assertions. They stay on in a release: a file whose analysis stops is reported as
// skipped, which is better than an answer from a broken state.
#pragma once

#include <llvm/Support/ErrorHandling.h>

namespace cuvet::engine {

inline void invariant(bool holds, const char *claim) {
  if (!holds) [[unlikely]]
    llvm::reportFatalInternalError(claim);
}

} // namespace cuvet::engine
