// Launches: which are rejected, and how one is run and reported.
#pragma once

#include "runtime/cpu/api/Kernels.h"
#include "runtime/cpu/api/Streams.h"

namespace cuvet::runtime::cpu {

/// The status with which CUDA answers the launch's shape.
cudaError_t checkShape(const KernelCall &call);

/// `hasLastError` is for a launch whose status the program has to fetch.
Task taskOf(KernelCall call, bool hasLastError);

} // namespace cuvet::runtime::cpu
