// Works out what each pointer must hold that a caller out of sight has given.
//
// It is the furthest that the kernel's guards let an access go. A caller cannot know the size of a
// block, so a grid that is rounded up counts only as far as the size that it was rounded from.
#pragma once

#include "checks/engine/symbolic/Questions.h"

namespace cuvet::engine {

/// In bytes, for each buffer whose accesses all have a limit in the caller's own sizes. The
/// assumptions are added to the questions'.
Lengths inferLengths(Questions &questions);

/// A number that was worked out from data, and may have wrapped, is put back as it was written.
const Term *inTermsOfData(Questions &questions, const Term *term);

/// If the access is to such a buffer, at an index or in a row that was read from another: the bytes
/// that each datum is multiplied by.
std::optional<Conditions> rowsOfData(Questions &questions, const SymbolicAccess &access);
/// What is then assumed.
std::string describeDataIndex(Questions &questions, const SymbolicAccess &access, const Term *row);
/// As in "'x' holds n floats".
std::string describeLength(SymbolicWalk &walk, ObjectId object, const Term *bytes);
/// In quotes, as the caller or else the kernel has it.
std::string nameOf(const SymbolicWalk &walk, ObjectId buffer);

} // namespace cuvet::engine
