// Standard names that a file uses without their headers. An ordinary parse forgives that.
#pragma once

#include "tool/frontend/Parse.h"

namespace cuvet::frontend {

/// The first error for each header that is lacking. `unit` is the file's parse with the same
/// arguments, and has neither errors nor missing headers.
std::vector<Note> findMissingIncludes(const Unit &unit, const std::string &path, const Setup &setup,
                                      Project &project, const Configuration &configuration);

/// The standard header that a name is a slip for, as `stdoi.h` and `iostream.h` are.
std::optional<std::string> standardHeaderLike(llvm::StringRef name);

} // namespace cuvet::frontend
