// What a call of one of NVIDIA's libraries does to the order of the GPU's work.
#pragma once

#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {

enum class Waits : std::uint8_t { Nothing, Queues, Stream, Everything };

/// Nothing if Waits.def does not list the function.
std::optional<Waits> waitsOf(llvm::StringRef function);

/// Tells the checks of the work and the waits of a library call that has no model.
void orderWork(Invocation &call);

} // namespace cuvet::engine
