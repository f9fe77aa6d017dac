// Finds the pairs of a walk's accesses that meet at one address, and puts them to the rule.
#pragma once

#include "checks/engine/Audit.h"
#include "checks/engine/races/AccessLog.h"

namespace cuvet::engine {

/// The clearest race for each object and pair of sites. The audit learns of every pair that was not
/// judged, or was excused without proof.
std::vector<Race> findRaces(World &world, const KernelRun &run, const AccessLog &log, Audit &audit);

} // namespace cuvet::engine
