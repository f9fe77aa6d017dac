// Allocating and releasing, for the calls that do so beside other things.
#pragma once

#include "runtime/cpu/api/Device.h"

namespace cuvet::runtime::cpu {

cudaError_t allocate(Call &call, void **pointer, std::uint64_t size, Space space);
/// Waits for the device first. Null is nothing to free.
cudaError_t release(Call &call, void *pointer, std::initializer_list<Space> spaces);

} // namespace cuvet::runtime::cpu
