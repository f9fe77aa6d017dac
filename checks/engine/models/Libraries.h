// What cuBLAS, cuFFT, cuRAND and their kin do with the arrays that they are given.
#pragma once

#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {

/// For a call that takes its turn in a stream.
LibraryWork workOf(Invocation &call);

/// Adds the sizes and the arrays of a call of cuBLAS.
void describeBlas(Invocation &call, LibraryWork &work);
/// An array of which only the argument is known.
LibraryWork::Operand operandAt(Invocation &call, std::size_t position);

} // namespace cuvet::engine
