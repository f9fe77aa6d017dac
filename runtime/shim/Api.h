// Turns the program's calls into events.
#pragma once

#include "runtime/shim/Vendor.h"
#include "runtime/track/Events.h"

namespace cuvet::runtime {

void onApiCall(bool isRuntime, Sanitizer_CallbackId id, const Sanitizer_CallbackData &data);
void onLaunchBegun(const Sanitizer_LaunchData &data);

/// The program's call that this thread is in, whatever the driver is doing for it.
struct OuterCall {
  std::string name;
  Caller caller;
};
OuterCall outerCall();

} // namespace cuvet::runtime
