// Races at addresses that are not known as numbers.
#pragma once

#include "checks/engine/Audit.h"
#include "checks/engine/races/Rule.h"

namespace cuvet::engine {

/// Tells the audit of each access to one object that may meet another, for all that their addresses
/// show. With `isPerBlock` only threads of one block can meet.
void auditUnplaced(llvm::ArrayRef<AccessLog::Entry> entries, bool isPerBlock, Audit &audit);

/// Indices that come from data are taken to be unique, unless the program shows otherwise: there
/// are more updates than elements, the indices are random, or other accesses sweep the whole
/// object.
std::vector<Race> racesAtDataIndices(llvm::ArrayRef<AccessLog::Entry> entries, const RaceRule &rule,
                                     const KernelRun &run, bool isShared,
                                     std::optional<std::int64_t> extent);

} // namespace cuvet::engine
