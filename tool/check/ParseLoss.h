// Decides whether a unit's errors and missing headers cost any CUDA code, and says what they did.
#pragma once

#include "tool/check/Outcome.h"
#include "tool/frontend/Parse.h"

namespace cuvet {

/// Adds the unit's gaps with their causes, or else remarks. Its program must be linked.
void assessParseLoss(const frontend::Unit &unit, bool suggestsFlags, Outcome &outcome);

} // namespace cuvet
