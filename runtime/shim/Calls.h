// What each runtime and driver function does, and how to read its arguments.
#pragma once

#include "runtime/shim/Vendor.h"
#include "runtime/track/Events.h"

namespace cuvet::runtime {

/// What a call's arguments ask for. Each kind of call fills in its own part.
struct Request {
  Side target;
  Side source;
  /// As in Returned.
  Address address = 0;
  std::uint64_t size = 0;
  Triple grid{};
  Triple block{};
  std::uint64_t sharedBytes = 0;
  /// What a launch through the runtime names: a host function, or a kernel's handle.
  Address entry = 0;
  /// Only the driver's launches have these.
  CUfunction function = nullptr;
  void **arguments = nullptr;
  void **packedArguments = nullptr;
  /// Where cuLaunchKernel will read `sharedBytes` from.
  unsigned *sharedBytesPlace = nullptr;
};

struct CallInfo {
  enum class Kind : std::uint8_t {
    Other,
    /// It may fail as a way of answering.
    Query,
    Allocate,
    MeasureMemory,
    Free,
    Copy,
    Launch,
    /// Its kernel's shape and arguments are not read, so it cannot be watched.
    DeprecatedLaunch,
    LastError,
    ErrorText,
    BeginCapture,
    EndCapture,
    Graph,
    /// It lets device memory be written without a copy or a kernel.
    Share
  };
  /// Without the suffixes of versions and of per-thread streams.
  std::string name;
  Kind kind = Kind::Other;
  /// Null if the arguments are not read.
  Request (*decode)(const void *parameters) = nullptr;
};

const CallInfo &describeCall(bool isRuntime, Sanitizer_CallbackId id, const char *name);

} // namespace cuvet::runtime
