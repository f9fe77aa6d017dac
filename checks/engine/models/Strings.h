// What the models know of text.
#pragma once

#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {

/// The characters of an argument that is a C string or a std::string, if all are known.
std::optional<std::string> knownString(Invocation &call, std::size_t index);

} // namespace cuvet::engine
