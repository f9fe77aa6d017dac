// A watched launch, or a graph's, from its preparation until its reports have been read.
#pragma once

#include "runtime/shim/Calls.h"
#include "runtime/shim/Footprints.h"

namespace cuvet::runtime {

class Flight {
public:
  explicit Flight(std::shared_ptr<Context> context) : context(std::move(context)) {}
  virtual ~Flight() = default;

  /// The driver is about to start a kernel. Returns why that cannot be watched after all, if so.
  virtual std::optional<Excuse> begin(const Sanitizer_LaunchData & /*data*/) {
    return std::nullopt;
  }
  /// The call has returned.
  virtual void leave() {}
  /// Posts what has been reported so far. `status` is the GPU's, once the work has ended.
  virtual void collect(std::optional<Status> status) = 0;

  const std::shared_ptr<Context> context;
  /// What a launch has used, once it has ended, if that was asked for.
  std::vector<Span> footprint;
};

/// One launch that is about to be made.
struct Order {
  const Launched &launch;
  const char *mangled;
  const Request &request;
  std::shared_ptr<Context> context;
  std::shared_ptr<const Stack> stack;
  /// A static finding is about its kernel.
  bool isSuspect = false;
  Footprints::Need need{};
};

} // namespace cuvet::runtime
