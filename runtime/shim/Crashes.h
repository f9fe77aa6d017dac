// Explains the crash of host code that follows a pointer to device memory.
#pragma once

namespace cuvet::runtime {

/// The program still crashes as it would have. One that handles the signal itself is left alone.
void explainCrashes();

} // namespace cuvet::runtime
