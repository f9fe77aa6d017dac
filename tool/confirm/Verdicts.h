// Reads a run against the static findings.
#pragma once

#include "tool/run/Observations.h"

namespace cuvet::confirm {

/// Gives each of the report's findings a verdict, and adds the run's summary and other findings.
void merge(Report &report, run::Observations seen);

} // namespace cuvet::confirm
