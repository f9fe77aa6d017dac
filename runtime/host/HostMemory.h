// What the process has at an address that is not CUDA's.
#pragma once

#include "runtime/host/Stacks.h"

namespace cuvet::runtime {

/// Looks in the heap, the caller's stack and the global variables, which is quick.
Whereabouts locate(Address address, const Stack &stack);

/// Also reads the system's list of the process's memory.
Whereabouts locateOnHost(Address address, const Stack &stack);

/// Has `hook` called if the pointer is given to `free` or `delete`; null ends that.
void guardAgainstFree(Address pointer, void (*hook)(void *));

/// The CUDA allocations that the program's global variables lead to, also through heap blocks.
/// Their destructors run after CUDA has shut down, so whether they would free them cannot be seen.
std::vector<Address> heldByGlobals();

} // namespace cuvet::runtime
