// What a project says of its own functions whose bodies are out of sight.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace cuvet::ir {

enum class Role : std::uint8_t {
  AllocatesDevice,
  AllocatesManaged,
  AllocatesPinned,
  AllocatesHost,
  Frees,
  ChecksErrors
};

/// By qualified name.
using Roles = std::map<std::string, Role, std::less<>>;

} // namespace cuvet::ir
