// A call or a launch that no walk followed may start a kernel in ways of its own.
#pragma once

#include "checks/engine/host/HostWalk.h"

namespace cuvet::engine {

/// Such a kernel is at most sampled, unless its launcher is proved right for any arguments.
void doubtUnfollowedLaunches(HostWalk &host);

} // namespace cuvet::engine
