// Patches a module for the launches that are to be watched, and restores it for the others. All of
// that needs an idle GPU.
#pragma once

#include "runtime/shim/Watch.h"

namespace cuvet::runtime {

class Patcher {
public:
  explicit Patcher(Written &written) : written(written) {}

  /// Sets the flight, or returns why the launch cannot be patched.
  std::optional<Excuse> install(const Order &order, std::shared_ptr<Flight> &flight);
  [[nodiscard]] bool hasPatched() const { return !patched.empty(); }
  void restore();
  [[nodiscard]] bool holdsMuch() const;
  /// Gives large shadows back, so that the program can have the memory.
  void shrink();

private:
  SanitizerResult patch(const std::shared_ptr<Module> &module);

  Written &written;
  std::vector<std::unique_ptr<Shadow>> shadows;
  /// Why patches could not be loaded into a context.
  std::map<const Shadow *, Excuse> refusals;
  std::vector<std::shared_ptr<Module>> patched;
};

} // namespace cuvet::runtime
