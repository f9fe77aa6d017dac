// memcpy-size at run time.
#pragma once

#include "tool/run/Observations.h"
#include "tool/run/Places.h"

namespace cuvet::run {

/// Adds the log's copies to the result, and a finding for each that overran a buffer.
void judgeCopies(Observations &result, const ProcessLog &log, Places &places);

} // namespace cuvet::run
