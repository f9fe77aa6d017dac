// Atomics, volatile accesses and fences: what they publish and acquire, and when their thread
// yields.
#pragma once

#include "runtime/cpu/threads/Worker.h"

namespace cuvet::runtime::cpu {

/// The other lanes get a turn first, so code for warps in lockstep computes what it does on a GPU.
void touchVolatile(Worker &worker, const Access &access);

void fence(Worker &worker, __cuvet::Scope scope);

/// The atomic itself is made between these two.
void beginAtomic(Worker &worker, Address address, Address code, __cuvet::Atomic how);
void endAtomic(Worker &worker, bool hasChanged);

} // namespace cuvet::runtime::cpu
