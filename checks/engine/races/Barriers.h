// Whether barriers put one of two threads' accesses before the other.
#pragma once

#include "checks/engine/races/Rule.h"

namespace cuvet::engine {

/// Gives nothing if no barrier does, or may.
std::optional<Acquittal> excuseByBarriers(const AccessLog::Entry &a, const AccessLog::Entry &b);
/// A shuffle or vote of both threads that lies between the two; 0 if there is none.
ir::SiteId convergenceBetween(const AccessLog::Entry &a, const AccessLog::Entry &b);

} // namespace cuvet::engine
