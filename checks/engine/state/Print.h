// A path as text, for the trace and for tests.
#pragma once

#include "checks/engine/state/Path.h"
#include "checks/engine/value/Print.h"

namespace cuvet::engine {

/// A line for each call that it is in, each fact, and each object with its first few cells.
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Path &path);

} // namespace cuvet::engine
