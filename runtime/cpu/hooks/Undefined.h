// The compiler's check of indices, which is for the arrays that have no stamps.
#pragma once

#include <cuvet/device.h>

namespace cuvet::runtime::cpu {

/// An index into a shared array or a device variable may run from one row into the next, and its
/// address is checked anyway. The compiler tells only an array's length, so that has to do.
void noteExtents(const __cuvet::Extents &extents);

} // namespace cuvet::runtime::cpu
