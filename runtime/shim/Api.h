// Turns the program's calls into events.
#pragma once

#include "runtime/shim/Transfer.h"
#include "runtime/shim/Vendor.h"
#include "runtime/track/Events.h"

namespace cuvet::runtime {

void onApiCall(bool isRuntime, Sanitizer_CallbackId id, const Sanitizer_CallbackData &data);
void onLaunchBegun(const Sanitizer_LaunchData &data);

void onTransfer(const Rows &target, const Rows &source);
/// Whether the nodes that the driver announces now are only being uploaded, or are watched.
bool isGraphAccountedFor();

/// The program's call that this thread is in, whatever the driver is doing for it.
struct OuterCall {
  std::string name;
  Caller caller;
};
OuterCall outerCall();

} // namespace cuvet::runtime
