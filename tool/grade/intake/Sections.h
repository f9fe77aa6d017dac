// Tells a folder of students from one student's folder of exercises.
#pragma once

#include "tool/grade/intake/Names.h"

namespace cuvet::grade {

/// As `sec1` and `Section B` do.
bool soundsLikeSection(llvm::StringRef name);

/// Finds the names that submissions have in common.
void compareLayouts(std::vector<Submission> &submissions);

/// Why a submission may be the work of several students, if it may. The inventory is arranged.
std::optional<std::string> signOfSeveralStudents(const Submission &submission,
                                                 const Inventory &inventory,
                                                 const StarterFiles &starter);

} // namespace cuvet::grade
