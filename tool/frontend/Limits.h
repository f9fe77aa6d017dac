// Gives up on a file whose macros or templates grow without end, long before its time or memory
// would.
#pragma once

#include <clang/Sema/Sema.h>

namespace cuvet::frontend {

/// Past a limit, the process ends with a fatal error that names it.
void limitExpansions(clang::Preprocessor &preprocessor);
void limitInstantiations(clang::Sema &sema);

} // namespace cuvet::frontend
