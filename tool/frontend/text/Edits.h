// Changes to files that exist only in memory. Each overwrites as many bytes as it has, so lines and
// columns stay those of the user's file.
#pragma once

#include <map>
#include <string>

namespace cuvet::frontend {

/// By absolute path, then by offset.
using Edits = std::map<std::string, std::map<unsigned, std::string>>;

} // namespace cuvet::frontend
