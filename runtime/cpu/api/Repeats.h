// Programs time a kernel by launching it hundreds of times. Once a launch has left all memory as it
// was, the same launch right after it would do the very same, and is not run again.
#pragma once

#include "runtime/cpu/threads/Grid.h"

namespace cuvet::runtime::cpu {

/// For a launch that has just run in parallel, and so printed nothing and did nothing wrong.
void rememberLaunch(const Grid &grid);

/// Whether the launch that is about to run need not. It then takes over the last one's stamps.
bool skipRepeat(const KernelCall &call);

} // namespace cuvet::runtime::cpu
