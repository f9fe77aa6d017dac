// Who made a call.
#pragma once

#include "runtime/track/Events.h"

#include <memory>
#include <optional>

namespace cuvet::runtime {

struct LoadedObject {
  std::string path;
  /// What was added to its addresses when it was loaded.
  Address bias = 0;
  bool isProgram = false;
};

/// The program or library that has this address in one of its segments.
std::optional<LoadedObject> objectAt(Address address);

/// The site of the one call that returns to this address.
SiteId siteOfCall(Address returnAddress);

struct Stack {
  struct Call {
    Address returnAddress = 0;
    /// The calling function's stack pointer. Its variables lie between this and the next call's.
    Address stackPointer = 0;
  };
  /// Innermost first.
  std::vector<Call> calls;
  Caller caller;
};

std::shared_ptr<const Stack> currentStack();

} // namespace cuvet::runtime
