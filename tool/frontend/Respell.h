// Mends the launch brackets that nvcc accepts and Clang does not.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cuvet::frontend {

/// Closes up `<< <` and `>> >`, as Visual Studio formats them, without moving anything else.
/// Gives nothing if there is no launch. `text` must be followed by a null character.
std::optional<std::string> respellLaunches(llvm::StringRef text);

} // namespace cuvet::frontend
