// The list of submitters in Gradescope's export.
#pragma once

#include "tool/grade/intake/Platforms.h"

#include <llvm/Support/Error.h>

#include <map>

namespace cuvet::grade {

inline constexpr llvm::StringLiteral gradescopeIndex = "submission_metadata.yml";

/// The students of each submission's folder.
llvm::Expected<std::map<std::string, std::vector<Student>>>
gradescopeStudents(const std::string &path);

} // namespace cuvet::grade
