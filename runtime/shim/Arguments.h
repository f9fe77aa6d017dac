// A launch's arguments, and what they say of its strays.
#pragma once

#include "runtime/shim/Calls.h"
#include "runtime/shim/Inventory.h"

namespace cuvet::runtime {

/// A copy of each parameter's bytes.
struct Arguments {
  Arguments() = default;
  Arguments(const std::vector<Parameter> &parameters, const Request &request);

  /// 0 if the parameter has no such bytes. It counts from 0.
  [[nodiscard]] Address pointerAt(std::size_t parameter, std::size_t offset) const;
  /// All that may be pointers.
  [[nodiscard]] std::vector<Argument> words() const;
  /// Finds out what lies where the launch has strayed to.
  void locateStrays(KernelWatched &watched, const Stack &stack, const Context &context) const;

  std::vector<std::string> values;
};

} // namespace cuvet::runtime
