// The launches whose accesses a run did not see.
#pragma once

#include "tool/run/Observations.h"

namespace cuvet::run {

/// Says, for each reason, how many launches were not watched and what would watch them. The totals
/// must have been added.
void noteUnwatched(Observations &result, llvm::ArrayRef<ProcessLog> logs);

} // namespace cuvet::run
